//! A robot's hand on the pointer. It keeps to the clock and never looks at the screen, so every
//! lane gets the same input from it, as from a person.

use crate::units::{MILLISECOND, Nanos};

/// One lap, which repeats. Times are in milliseconds.
#[derive(Debug)]
pub struct Autopilot {
    /// Where the pointer is at each time, in metres. It moves evenly between them. The first is at
    /// time 0, and the last ends the lap.
    pub route: &'static [(i64, f32)],
    pub presses: &'static [i64],
}

impl Autopilot {
    pub fn aim(&self, time: Nanos) -> f32 {
        let time = time.rem_euclid(self.lap());
        let next = self.route.partition_point(|&(at, _)| at * MILLISECOND <= time);
        let (left_at, from) = self.route[next - 1];
        let (arrives_at, to) = self.route[next];
        let leg = (arrives_at - left_at) * MILLISECOND;
        let share = (time - left_at * MILLISECOND) as f32 / leg as f32;
        from + (to - from) * share
    }

    /// How many presses it has made by then, that moment included.
    pub fn presses_by(&self, time: Nanos) -> u64 {
        let time = time.max(0);
        let in_this_lap = self.presses.partition_point(|&at| at * MILLISECOND <= time % self.lap());
        (time / self.lap()) as u64 * self.presses.len() as u64 + in_this_lap as u64
    }

    /// When it makes the press of that number, counted from 0.
    pub fn press_time(&self, number: u64) -> Nanos {
        let in_a_lap = self.presses.len() as u64;
        (number / in_a_lap) as Nanos * self.lap()
            + self.presses[(number % in_a_lap) as usize] * MILLISECOND
    }

    fn lap(&self) -> Nanos {
        self.route[self.route.len() - 1].0 * MILLISECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_moves_evenly_and_presses_in_every_lap() {
        let robot = Autopilot { route: &[(0, 1.0), (100, 3.0), (200, 1.0)], presses: &[50, 150] };
        assert_eq!([0, 50, 100, 250].map(|ms| robot.aim(ms * MILLISECOND) as u8), [1, 2, 3, 2]);
        assert_eq!([49, 50, 199, 450].map(|ms| robot.presses_by(ms * MILLISECOND)), [0, 1, 2, 5]);
        assert_eq!([0, 1, 4].map(|number| robot.press_time(number) / MILLISECOND), [50, 150, 450]);
    }
}
