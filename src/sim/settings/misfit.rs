//! The settings that a client on a network cannot have, or cannot change.

use crate::sim::{ClockKind, Key, PolicyName, Present, Settings, Value};

const HAS_ITS_OWN_CLOCK: &str = "A client's clock is exact, apart from its drift_ppm.";

/// Each of these keys must have this value, for this reason.
const REQUIRED: [(Key, Value, &str); 6] = [
    (
        Key::Policy,
        Value::Word(PolicyName::CatchUp.name()),
        "A client steers a FrameClock, so its policy must be catch-up.",
    ),
    (Key::TimeScale, Value::Number(1.0), "A client must keep to its server's time."),
    (Key::SmoothFrames, Value::Number(1.0), "A client steers by each frame's own delta."),
    (Key::TimerNoise, Value::Time(0), HAS_ITS_OWN_CLOCK),
    (Key::ClockStep, Value::Time(0), HAS_ITS_OWN_CLOCK),
    (Key::Clock, Value::Word(ClockKind::Integer.name()), HAS_ITS_OWN_CLOCK),
];

/// A setting that does not go with a network.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("{} = {value} does not go with [network]. {why}", key.name())]
pub struct Misfit {
    pub key: Key,
    value: Value,
    why: &'static str,
}

impl Key {
    /// Why a client has no choice of this key's value, if it has none.
    pub fn why_fixed_for_a_client(self) -> Option<&'static str> {
        REQUIRED.iter().find(|&&(key, ..)| key == self).map(|&(.., why)| why)
    }

    /// Whether a client and its server count by it from the start, so that it cannot change later.
    pub fn is_for_a_clients_whole_run(self) -> bool {
        matches!(self, Self::TickHz | Self::DriftPpm)
    }
}

impl Settings {
    /// The first setting that this lane cannot have because it is a client.
    pub fn misfit(&self) -> Option<Misfit> {
        if !self.is_a_client {
            return None;
        }
        let misfit = |key: Key, why| Misfit { key, value: self.get(key), why };
        if self.present == Present::None {
            return Some(misfit(Key::Present, "A client has a display, and a server of its own."));
        }
        let wrong = REQUIRED.iter().find(|&&(key, required, _)| self.get(key) != required);
        wrong.map(|&(key, _, why)| misfit(key, why))
    }
}
