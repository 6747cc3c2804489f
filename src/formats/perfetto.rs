//! Chrome's trace format, which Perfetto opens: a process for each lane.

use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use crate::sim::FrameRecord;
use crate::units::Nanos;

/// A frame with more ticks shows them as one slice.
const MOST_TICK_SLICES: u64 = 64;

/// The format counts in microseconds; three decimals keep every nanosecond.
struct Micros(Nanos);

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1_000, self.0 % 1_000)
    }
}

pub fn begin(out: &mut dyn Write, lanes: &[String]) -> io::Result<()> {
    let names = (1..).zip(lanes).flat_map(|(pid, name)| {
        ["process_name", "thread_name"].map(|kind| {
            json!({ "ph": "M", "name": kind, "pid": pid, "tid": pid, "args": { "name": name } })
                .to_string()
        })
    });
    write!(
        out,
        "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}",
        names.collect::<Vec<_>>().join(",\n")
    )
}

pub fn write_frame(out: &mut dyn Write, lane: usize, record: &FrameRecord) -> io::Result<()> {
    let FrameRecord { frame, start, end, ticks, pending, jobs, deferred, alpha, spent, .. } =
        *record;
    let pid = lane + 1;
    // A replayed frame may be shorter than its costs, and slices must nest.
    let mut slice = |name: &str, from: Nanos, length: Nanos, args: fmt::Arguments| {
        let to = from.saturating_add(length).min(end);
        let from = from.min(end);
        if to > from || name == "frame" {
            write!(
                out,
                ",\n{{\"ph\":\"X\",\"name\":\"{name}\",\"pid\":{pid},\"tid\":{pid},\"ts\":{},\"dur\":{},\"args\":{{{args}}}}}",
                Micros(from),
                Micros(to - from)
            )?;
        }
        io::Result::Ok(to)
    };
    slice(
        "frame",
        start,
        end - start,
        format_args!(
            "\"frame\":{frame},\"ticks\":{ticks},\"dropped\":{},\"alpha\":{alpha}",
            record.dropped_ticks
        ),
    )?;
    let ticking = record.tick_work();
    let mut now = slice("ticks", start, ticking, format_args!("\"count\":{ticks}"))?;
    if (2..=MOST_TICK_SLICES).contains(&ticks) {
        let each = ticking / ticks as Nanos;
        for tick in 0..ticks as Nanos {
            slice("tick", start + tick * each, each, format_args!(""))?;
        }
    }
    now = slice("jobs", now, spent.jobs, format_args!("\"count\":{jobs}"))?;
    for (name, length) in [("render", spent.render), ("hitch", spent.hitch), ("app", spent.app)] {
        now = slice(name, now, length, format_args!(""))?;
    }
    for (name, value) in [
        ("pending", pending),
        ("dropped_ticks", record.total_dropped_ticks),
        ("deferred", deferred.into()),
    ] {
        write!(
            out,
            ",\n{{\"ph\":\"C\",\"name\":\"{name}\",\"pid\":{pid},\"ts\":{},\"args\":{{\"value\":{value}}}}}",
            Micros(start)
        )?;
    }
    Ok(())
}

pub fn end(out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"\n]}\n")
}
