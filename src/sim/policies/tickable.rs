use super::spec::key;
use super::{
    Annotation, Carry, LIBRARY, LibraryType, Overload, PLAIN, Policy, PolicySpec, listing,
};
use crate::sim::{Key, Ledger, Settings, Value};
use crate::timing::tick_ahead::TickAhead;
use crate::units::{Nanos, time};

pub static SPEC: PolicySpec = PolicySpec {
    group: LIBRARY,
    about: "TickList: ticks run ahead of time and none is ever dropped, so the picture has no lag.",
    keys: &[key(Key::TickHz, Value::Number(31.25)), key(Key::ProcessTicks, Value::Flag(true))],
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("while held > 0:", Annotation::Pending),
        ("  process_tick()", Annotation::Ticks),
        listing::DRAIN,
        ("alpha = 1 + held / period", Annotation::Alpha),
        ("interpolate_tick(1 - alpha)", Annotation::Nothing),
        ("advance_time(delta)", Annotation::Delta),
        listing::JOBS,
        listing::DRAW,
    ],
    overload: Overload::KeepsEveryTick,
    library_type: Some(LibraryType::TickList),
    build: |settings, carry| Box::new(Ahead::new(settings.period(), carry)),
    ..PLAIN
};

#[derive(Debug, Clone)]
struct Ahead {
    clock: TickAhead,
    queued: u64,
}

impl Ahead {
    fn new(period: Nanos, carry: Option<Carry>) -> Self {
        let mut clock = TickAhead::new(time::duration(period));
        if let Some(carry) = carry {
            // The tick that this makes due is the one that the old policy ran last.
            clock.advance(time::duration(
                ((carry.fraction * period as f64).round() as Nanos).max(1),
            ));
        }
        Self { clock, queued: carry.unwrap_or_default().backlog }
    }
}

impl Policy for Ahead {
    fn begin(&mut self, delta: Nanos, settings: &Settings, books: &mut Ledger) {
        if settings.process_ticks {
            self.queued += self.clock.advance(time::duration(delta)) as u64;
        } else {
            books.adjusted += delta;
        }
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.queued = self.queued.checked_sub(1)?;
        Some(self.period())
    }

    fn period(&self) -> Nanos {
        time::nanos(self.clock.period())
    }

    fn held(&self) -> Nanos {
        self.queued as Nanos * self.period() - time::nanos(self.clock.until_next_tick())
    }

    fn queued(&self) -> u64 {
        self.queued
    }

    /// Its tick is due as soon as the last one's lead has been passed.
    fn lacks(&self) -> Nanos {
        1 - self.held()
    }

    fn ticks_held(&self) -> f64 {
        1.0 + self.held() as f64 / self.period() as f64
    }

    fn alpha(&self) -> f32 {
        1.0 - self.clock.delta()
    }
}
