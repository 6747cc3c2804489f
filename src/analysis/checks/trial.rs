//! The runs that a loop is tried on.

use std::ops::Range;

use crate::document::{Check, Scenario};
use crate::machine::Mode;
use crate::sim::{Change, Disturbance, Event, Key, Schedule, Value, When, limits};
use crate::units::{HOUR, MICROSECOND, Nanos, SECOND, period_of, readable};

pub(super) const DISPLAYS: [f64; 8] = [30.0, 59.94, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0];
/// Each mishap happens on this display.
pub(super) const USUAL_HZ: f64 = 60.0;
/// Most players who have a faster display have this.
pub(super) const FAST_HZ: f64 = 144.0;
/// A loop gets a second to settle on a display before it is measured.
pub(super) const MEASURED: Range<Nanos> = SECOND..11 * SECOND;
pub(super) const MISHAP_AT: Nanos = 2 * SECOND;
pub(super) const OVERLOAD_ENDS: Nanos = 12 * SECOND;
pub(super) const BACK_AT: Nanos = 32 * SECOND;
/// A browser's clock is this coarse.
const SCRIPTS_CLOCK_STEP: Nanos = 100 * MICROSECOND;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trial {
    /// An ordinary run on a display of that rate.
    Display(f64),
    /// For ten seconds, each tick costs this much.
    Overload(Nanos),
    Away,
    Clock,
}

impl Trial {
    /// The trial that shows a check in most loops, for as long as this one has not been checked.
    pub fn usual_for(check: Check) -> Self {
        match check {
            Check::Speed | Check::Pictures | Check::Smooth => Self::Display(FAST_HZ),
            Check::Step => Self::Display(DISPLAYS[0]),
            Check::Overload => Self::overloading(period_of(USUAL_HZ)),
            Check::Away => Self::Away,
            Check::Clock => Self::Clock,
        }
    }

    /// The trial in which a tick of that length costs one and a half times as much.
    pub(super) fn overloading(tick: Nanos) -> Self {
        Self::Overload((tick * 3 / 2).min(limits::COST))
    }

    /// The part of the trial that is worth watching.
    pub fn highlight(self) -> Range<Nanos> {
        (if self == Self::Away { BACK_AT - SECOND } else { 0 })..self.duration()
    }

    /// The scenario with this trial's display and events in the place of its own. Its lanes keep
    /// their costs. The checks are about the loop alone, so it has no network.
    pub fn of(self, original: &Scenario) -> Scenario {
        let mut scenario = Scenario {
            duration: self.duration(),
            mode: Mode::Model,
            network: None,
            schedule: Schedule::default(),
            ..original.clone()
        };
        let hz = if let Self::Display(hz) = self { hz } else { USUAL_HZ };
        for (lane, spec) in original.lanes.iter().enumerate() {
            let settings = original.settings_at(lane, 0);
            scenario.start_with(lane, &settings.all().collect::<Vec<_>>());
            scenario.give(lane, &[(Key::RefreshHz, Value::Number(hz))]);
            if spec.script.is_some() && settings.clock_step == 0 {
                scenario.give(lane, &[(Key::ClockStep, Value::Time(SCRIPTS_CLOCK_STEP))]);
            }
            if let Self::Overload(cost) = self {
                let usual = settings.get(Key::TickCost);
                for (at, cost) in [(MISHAP_AT, Value::Time(cost)), (OVERLOAD_ENDS, usual)] {
                    let change = Change::new(at, Some(lane), vec![(Key::TickCost, cost)]);
                    scenario.schedule.add_change(change);
                }
            }
        }
        let event = self.mishap().map(|what| Event { what, when: When::once(MISHAP_AT) });
        scenario.schedule.events.extend(event);
        scenario
    }

    /// What happens in it, in words that can follow "the run".
    pub fn describe(self) -> String {
        match self {
            Self::Display(hz) => format!("on a {hz} Hz display"),
            Self::Overload(cost) => {
                format!("with ticks that cost {} from 2 s to 12 s", readable(cost))
            }
            Self::Away => "with the player away from 2 s to 32 s".into(),
            Self::Clock => "with the clock set back an hour at 2 s".into(),
        }
    }

    fn duration(self) -> Nanos {
        match self {
            // A slow tick that is under way at the end of the measuring must still come.
            Self::Display(_) => MEASURED.end + SECOND,
            Self::Overload(_) => 22 * SECOND,
            Self::Away => 36 * SECOND,
            Self::Clock => 6 * SECOND,
        }
    }

    fn mishap(self) -> Option<Disturbance> {
        match self {
            Self::Display(_) | Self::Overload(_) => None,
            Self::Away => Some(Disturbance::Away { length: BACK_AT - MISHAP_AT }),
            Self::Clock => Some(Disturbance::ClockJump { by: -HOUR }),
        }
    }
}
