//! A lane with a script has no rule of its own. It replays the script's log as it would a game's.

use super::recorded::Recorded;
use super::{Annotation, OWN, PLAIN, PolicySpec, listing};
use crate::sim::Key;

pub static SPEC: PolicySpec = PolicySpec {
    group: OWN,
    about: "The script decides when the world ticks, and when it is drawn.",
    ignores: &[
        Key::Policy,
        Key::Draw,
        Key::TimeScale,
        Key::SmoothFrames,
        Key::Allowance,
        Key::MaxJobs,
        Key::Clock,
        Key::Uptime,
    ],
    is_logged: true,
    has_due_times: false,
    listing: &[
        listing::READ_CLOCK,
        ("scope.tick(seconds)", Annotation::Ticks),
        ("# what is never made up is lost", Annotation::Dropped),
        ("scope.draw(alpha)", Annotation::Alpha),
    ],
    build: |settings, carry| Box::new(Recorded::new(settings.period(), carry)),
    ..PLAIN
};
