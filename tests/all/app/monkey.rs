//! Seeded random commands, extremes included.

use tickscope::app::Command;
use tickscope::capture::Capture;
use tickscope::formats::capture;
use tickscope::machine::{Mode, PRESETS};
use tickscope::run::{Direction, Landmark};
use tickscope::sim::{
    Cost, Disturbance, FULL_WIDTH, Key, Kind, Move, Schedule, Timed, Value, limits,
};
use tickscope::units::Nanos;
use tickscope::world::random::Random;
use tickscope::world::{SceneSpec, scenes};

use super::support::SECOND;
use super::trace;

pub struct Monkey(pub Random);

impl Monkey {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn time(&mut self) -> Nanos {
        let any = self.0.below(1 << 40) as Nanos >> self.below(30);
        self.pick(&[any, any, any, any, 0, 1, -1, 3 * SECOND, limits::SPAN, Nanos::MAX, Nanos::MIN])
    }

    fn cost(&mut self) -> Cost {
        let least = self.time();
        Cost { least, most: if self.below(3) == 0 { self.time() } else { least } }
    }

    pub fn number(&mut self) -> f64 {
        let any = f64::from(self.0.between(0.0, 120.0));
        self.pick(&[
            any,
            any.round(),
            2.0,
            0.0,
            1.0,
            -1.0,
            100.0,
            10_000.0,
            1e-300,
            1e300,
            f64::NAN,
            u32::MAX.into(),
        ])
    }

    pub fn setting(&mut self) -> (Key, Value) {
        let key = self.pick(&Key::all().chain([Key::Policy, Key::TickHz]).collect::<Vec<_>>());
        let value = match key.spec().kind {
            _ if self.below(8) == 0 => Value::None,
            Kind::Number(..) | Kind::Count(..) => Value::Number(self.number()),
            Kind::Time(..) => Value::Time(self.time()),
            Kind::Cost => self.cost().into(),
            Kind::Flag => Value::Flag(self.pick(&[true, false])),
            Kind::Word(words) => Value::Word(self.pick(words)),
        };
        (key, value)
    }

    pub fn capture(&mut self) -> Box<Capture> {
        let text = match self.below(5) {
            0 => trace::presentmon_1(),
            1 => trace::presentmon_now(),
            2 => "delta_ms,ticks,alpha,jobs\n16,1,0,2\n0,0,1,0\n900,8,0.5,\n17,,2,1\n".into(),
            3 => "delta_ms\n0\n".into(),
            _ => "delta_ms\n16\n0\n900\n17\n5\n".into(),
        };
        Box::new(capture::read(text.as_bytes()).unwrap())
    }

    /// Moves or deletes something that the schedule has, if it has anything.
    pub fn reschedule(&mut self, schedule: &Schedule) -> Option<Command> {
        let events = schedule.events.iter().map(|&event| Timed::Event(event));
        let changes =
            schedule.changes.chunks(1 + self.below(2)).map(|own| Timed::Changes(own.into()));
        let all: Vec<Timed> = events.chain(changes).collect();
        let timed = all.get(self.below(all.len().max(1)))?.clone();
        Some(Command::Reschedule(timed, (self.below(3) > 0).then(|| self.time())))
    }

    pub fn command(&mut self) -> Command {
        let (direction, lane) = (self.pick(&[Direction::Back, Direction::Forward]), self.below(7));
        let (hitch, work) = (
            Disturbance::Hitch { length: self.time() },
            Disturbance::Work { jobs: self.number() as u32, cost: self.cost() },
        );
        let outage = Disturbance::Outage { length: self.time() };
        let what = self.pick(&[hitch, hitch, work, work, Disturbance::Press, outage]);
        match self.below(53) {
            0 => Command::Spiral,
            1 => Command::Protect,
            2 => Command::DiscardPending,
            3 | 4 => Command::Disturb(what),
            5 => Command::Repeat(what, Some(self.time()).filter(|_| lane > 2)),
            6 => Command::Restart,
            7 => Command::UseMode(self.pick(Mode::ALL)),
            8 if lane == 0 => Command::UseCapture(Some(self.capture())),
            8 if lane == 1 => Command::ChoosePart(self.time()..self.time()),
            8 => Command::ChooseStream(lane - 1),
            9 => Command::SetScene(SceneSpec {
                kind: self.pick(scenes::ALL),
                bodies: self.pick(&[0, 1, 3, 20, u32::MAX]),
                stop_at_tick: None,
            }),
            10 => Command::AddLane(lane, vec![self.setting()]),
            11 => Command::RemoveLane(lane),
            12 => Command::RenameLane(lane, self.pick(&["", "a", "a 2", "=\"\n{x}"]).into()),
            13 => Command::SetDuration(self.time()),
            14 | 15 => Command::Select(lane),
            16 => Command::EditAll(lane > 3),
            17..=20 => Command::Pause(lane == 0),
            21 => Command::SetSpeed(self.number()),
            22 => Command::Seek(self.time()),
            23 => Command::StepFrame(direction),
            24 | 25 => Command::StepTick(direction),
            26 => Command::Jump(
                self.pick(&[Landmark::Hitch, Landmark::Drop, Landmark::Worst]),
                direction,
            ),
            27 => Command::GoToStep(lane),
            28 => Command::Begin(lane.checked_sub(1)),
            29 => Command::ShowSolution,
            30 | 31 => Command::Undo,
            32 => Command::Redo,
            33 if lane == 0 => Command::LeaveLesson,
            34 => Command::Steer(self.pick(&[Move::Press, Move::Aim(0), Move::Aim(FULL_WIDTH)])),
            35 => Command::Stretch(lane as u64, self.time()),
            36 => Command::UsePreset(&PRESETS[self.below(PRESETS.len())]),
            37 if lane < 2 => Command::CompareWith((lane == 0).then(|| self.capture())),
            37 if lane == 2 => Command::GoToNewest,
            38 => Command::Recover,
            39 => Command::Place(what, self.time()),
            40 => {
                let (key, value) = self.setting();
                Command::Revise(self.pick(&[key, Key::MaxTicks, Key::Allowance]), value)
            }
            _ => {
                let (key, value) = self.setting();
                Command::Set(key, value)
            }
        }
    }
}
