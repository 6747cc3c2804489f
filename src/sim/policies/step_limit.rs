use std::time::Duration;

use super::spec::key;
use super::{Annotation, Carry, LIBRARY, LibraryType, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::units::{MILLISECOND, Nanos, time};
use crate::{StepClock, TimeMode, TimeSettings};

pub static SPEC: PolicySpec = PolicySpec {
    group: LIBRARY,
    about: "StepClock: clamps a long frame, limits its steps, and keeps one step of what is left.",
    keys: &[
        key(Key::TickHz, Value::Number(60.0)),
        key(Key::MaxTicks, Value::Number(5.0)),
        key(Key::MaxDelta, Value::Time(250 * MILLISECOND)),
    ],
    listing: &[
        listing::READ_CLOCK,
        listing::CLAMP,
        listing::FILL,
        ("while held >= period, to cap:", Annotation::Pending),
        listing::REMEMBER,
        listing::TICK,
        listing::DRAIN,
        ("if the cap was reached:", Annotation::Nothing),
        ("  held = min(held, period)", Annotation::Dropped),
        listing::ALPHA,
        listing::JOBS,
        listing::DRAW,
    ],
    discards: true,
    library_type: Some(LibraryType::StepClock(TimeMode::RealTime)),
    build: |settings, carry| {
        Box::new(Stepper::new(settings, TimeMode::RealTime, Carry::held(carry, settings.period())))
    },
    ..PLAIN
};

#[derive(Debug, Clone)]
pub(super) struct Stepper(StepClock);

impl Stepper {
    pub fn new(settings: &Settings, mode: TimeMode, held: Nanos) -> Self {
        let mut clock = StepClock::new(time_settings(settings, mode))
            .expect("the keys' ranges lie within the clock's");
        clock.hold(time::duration(held));
        Self(clock)
    }
}

fn time_settings(settings: &Settings, mode: TimeMode) -> TimeSettings {
    TimeSettings {
        tick_hz: settings.tick_hz,
        max_steps_per_frame: settings.max_ticks.unwrap_or(u32::MAX),
        max_frame_delta: settings.max_delta.map_or(Duration::MAX, time::duration),
        mode,
    }
}

impl Policy for Stepper {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        let wanted = time_settings(settings, self.0.mode());
        self.0.set_limits(wanted.max_steps_per_frame, wanted.max_frame_delta);
        let counted = self.0.clamp_elapsed(time::duration(delta));
        self.0.begin_frame(counted);
        books.clamped += delta - time::nanos(counted);
        books.adjusted += time::nanos(counted) - time::nanos(self.0.delta());
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.0.try_step().map(|step| time::nanos(step.fixed_delta))
    }

    fn end(&mut self, books: &mut Ledger) {
        let before = time::nanos(self.0.dropped());
        self.0.end_steps();
        books.dropped += time::nanos(self.0.dropped()) - before;
    }

    fn set_rate(&mut self, settings: &Settings) -> bool {
        self.0.set_tick_hz(settings.tick_hz).is_ok()
    }

    fn period(&self) -> Nanos {
        time::nanos(self.0.fixed_delta())
    }

    fn held(&self) -> Nanos {
        time::nanos(self.0.pending())
    }

    fn alpha(&self) -> f32 {
        self.0.blend()
    }

    fn discard_pending(&mut self) {
        self.0.discard_pending();
    }
}
