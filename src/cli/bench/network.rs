//! What a server and its link add to a run.

use super::compute::run_to_end;
use super::measure::{Measurement, measurement, median, seconds};
use crate::document::Scenario;
use crate::sim::{Disturbance, Event, Key, Value, When};
use crate::units::{MILLISECOND, MINUTE, Nanos, SECOND};
use crate::world::scenes::platformer;

const ROUNDS: usize = 9;

/// A lane that stalls now and then.
fn alone(duration: Nanos, plays_the_game: bool) -> Scenario {
    let mut scenario = Scenario { duration, ..Scenario::default() };
    if plays_the_game {
        scenario.scene.kind = &platformer::KIND;
    }
    scenario.schedule.events.push(Event {
        what: Disturbance::Hitch { length: 250 * MILLISECOND },
        when: When { at: 2 * SECOND, every: Some(MINUTE), until: None },
    });
    scenario
}

/// The same lane on a bad link, where it is corrected about twice a second.
fn networked(alone: &Scenario) -> Scenario {
    let link = vec![
        (Key::Sync, Value::Word("slew")),
        (Key::Jitter, Value::Time(40 * MILLISECOND)),
        (Key::Loss, Value::Number(0.05)),
    ];
    Scenario { network: Some(link), ..alone.clone() }
}

/// As in `tickscope run`, a crowd's physics is skipped and the game's is not.
fn seconds_a_frame(scenario: &Scenario) -> f64 {
    let mut frames = 0;
    let took = seconds(|| frames = run_to_end(scenario, !scenario.scene.kind.crowd));
    took / frames as f64
}

fn share_of_the_speed(plays_the_game: bool) -> f64 {
    let alone = alone(100 * MINUTE, plays_the_game);
    let networked = networked(&alone);
    median((0..ROUNDS).map(|_| seconds_a_frame(&alone) / seconds_a_frame(&networked)))
}

pub fn measure() -> Vec<Measurement> {
    let [short, long] = [10, 100].map(|minutes| networked(&alone(minutes * MINUTE, true)));
    let took = |scenario: &Scenario| seconds(|| run_to_end(scenario, true));
    let growth = median((0..ROUNDS).map(|_| took(&long) / took(&short)));
    vec![
        measurement(
            "network_speed_ratio",
            "frames a second of a lane on a bad link, against the same lane alone",
            share_of_the_speed(false),
        ),
        measurement(
            "network_game_speed_ratio",
            "the same in the game, with its corrections",
            share_of_the_speed(true),
        ),
        measurement("network_10x_ratio", "that run's time for 100 minutes, against 10", growth),
    ]
}
