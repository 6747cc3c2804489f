use super::spec::key;
use super::{Annotation, Carry, OWN, PLAIN, Policy, PolicySpec, listing};
use crate::sim::{Key, Ledger, LoggedTicks, Settings, Value};
use crate::units::Nanos;

pub static SPEC: PolicySpec = PolicySpec {
    group: OWN,
    about: "No rule: the ticks, drops and jobs that the game itself wrote in its log.",
    keys: &[key(Key::TickHz, Value::None)],
    is_logged: true,
    listing: &[
        listing::READ_CLOCK,
        listing::FILL,
        ("held -= row.dropped * period", Annotation::Dropped),
        ("repeat row.ticks times:", Annotation::Pending),
        listing::REMEMBER,
        listing::TICK,
        listing::DRAIN,
        ("# what the row can't explain", Annotation::Adjusted),
        ("alpha = row.alpha", Annotation::Alpha),
        ("run_jobs(row.jobs)", Annotation::Jobs),
        listing::DRAW,
    ],
    build: |settings, carry| Box::new(Recorded::new(settings.period(), carry)),
    ..PLAIN
};

#[derive(Debug, Clone)]
struct Recorded {
    row: LoggedTicks,
    /// What it will hold once the row's ticks have run.
    left_over: Nanos,
}

impl Recorded {
    fn new(period: Nanos, carry: Option<Carry>) -> Self {
        let row = LoggedTicks { ticks: 0, dropped: 0, alpha: None, period, jobs: None };
        let part_of_a_tick = carry.map(|carry| Carry { backlog: 0, ..carry });
        Self { row, left_over: Carry::held(part_of_a_tick, period) }
    }
}

impl Policy for Recorded {
    fn read_log(&mut self, frame: LoggedTicks) {
        self.row = frame;
    }

    fn begin(&mut self, delta: Nanos, _: &Settings, books: &mut Ledger) {
        let LoggedTicks { ticks, dropped, alpha, period, .. } = self.row;
        let unspent = self.left_over + delta - (ticks + dropped) as Nanos * period;
        self.left_over = match alpha {
            // An alpha that agrees to within its rounding explains everything.
            Some(alpha) if (alpha - unspent as f64 / period as f64).abs() > 1e-5 => {
                (alpha * period as f64).round() as Nanos
            }
            Some(_) => unspent.clamp(0, period),
            None => unspent.clamp(0, period - 1),
        };
        books.dropped += dropped as Nanos * period;
        books.adjusted += unspent - self.left_over;
    }

    fn next_tick(&mut self) -> Option<Nanos> {
        self.row.ticks = self.row.ticks.checked_sub(1)?;
        Some(self.row.period)
    }

    fn period(&self) -> Nanos {
        self.row.period
    }

    fn held(&self) -> Nanos {
        self.row.ticks as Nanos * self.row.period + self.left_over
    }

    fn queued(&self) -> u64 {
        self.row.ticks
    }
}
