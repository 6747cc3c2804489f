//! The library's log of a game's frames.

use std::io::{self, Write};
use std::time::Duration;

use tickscope::{FrameClock, FrameLog, FrameRow, FrameWorkBudget};

/// Counts its writes, and fails from one of them on.
struct Pipe {
    writes: usize,
    breaks_at: usize,
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(bytes.ends_with(b"\n"));
        self.writes += 1;
        if self.writes < self.breaks_at {
            Ok(bytes.len())
        } else {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_row_is_one_write_and_allocates_nothing() {
    let mut pipe = Pipe { writes: 0, breaks_at: usize::MAX };
    let mut log = FrameLog::new(&mut pipe);
    let mut clock = FrameClock::new(60);
    let budget = FrameWorkBudget::default();
    let counted = allocation_counter::measure(|| {
        for frame in 0..100 {
            clock.update(Duration::from_millis(frame * frame));
            log.record(FrameRow::of_clock(&clock).with_jobs(&budget, 3));
        }
    });
    assert_eq!((counted.count_total, pipe.writes), (0, 100));
}

#[test]
fn after_a_failure_it_writes_no_more() {
    let mut pipe = Pipe { writes: 0, breaks_at: 3 };
    let mut log = FrameLog::new(&mut pipe);
    for _ in 0..10 {
        log.record(&FrameClock::new(60));
    }
    assert_eq!(log.error().map(io::Error::kind), Some(io::ErrorKind::BrokenPipe));
    assert_eq!(pipe.writes, 3);
}

#[test]
fn the_largest_row_fits() {
    let mut row = FrameRow::new(Duration::MAX, u32::MAX);
    row.dropped_ticks = Some(u64::MAX);
    row.alpha = Some(f32::MIN);
    row.period = Some(Duration::MAX);
    row.jobs = Some(u32::MAX);
    row.work = Some(Duration::MAX);
    row.deferred = Some(usize::MAX);
    let mut csv = Vec::new();
    let mut log = FrameLog::new(&mut csv);
    log.record(row);
    assert!(log.error().is_none());
    assert!(csv.ends_with(format!(",{}\n", usize::MAX).as_bytes()));
}

#[test]
fn a_row_has_the_ticks_that_ran_and_not_those_that_were_due() {
    let mut clock = FrameClock::new(100);
    clock.update(Duration::ZERO);
    let mut ticks = Vec::new();
    // The last timestamp goes backwards.
    for (now, most) in [(50, 2), (60, 1), (55, 9)] {
        clock.update(Duration::from_millis(now));
        for _ in 0..most {
            _ = clock.consume_tick();
        }
        ticks.push(FrameRow::of_clock(&clock).ticks);
    }
    assert_eq!(ticks, [2, 1, 3]);
}
