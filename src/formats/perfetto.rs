//! Chrome's trace format, which Perfetto opens: a process for each lane, with a track for its CPU
//! and, where the machine knows them, for its GPU and its display.

use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use super::FrameWriter;
use crate::sim::{FrameRecord, Journey};
use crate::units::{Nanos, time};

/// A frame with more ticks shows them as one slice.
const MOST_TICK_SLICES: u64 = 64;
/// A CPU's track has its lane's number, and the others have these added.
const GPU_TRACKS: usize = 100;
const DISPLAY_TRACKS: usize = 200;

/// The format counts in microseconds; three decimals keep every nanosecond.
#[derive(derive_more::Display)]
#[display("{}.{:03}", _0 / 1_000, _0 % 1_000)]
struct Micros(Nanos);

#[derive(Debug, Clone, Copy)]
struct TrackId {
    pid: usize,
    tid: usize,
}

impl TrackId {
    fn of(lane: usize, offset: usize) -> Self {
        Self { pid: lane + 1, tid: lane + 1 + offset }
    }

    fn naming(self, kind: &str, name: &str) -> String {
        let Self { pid, tid } = self;
        json!({ "ph": "M", "name": kind, "pid": pid, "tid": tid, "args": { "name": name } })
            .to_string()
    }

    fn slice(
        self,
        out: &mut dyn Write,
        name: &str,
        (from, to): (Nanos, Nanos),
        args: fmt::Arguments,
    ) -> io::Result<()> {
        let Self { pid, tid } = self;
        write!(
            out,
            ",\n{{\"ph\":\"X\",\"name\":\"{name}\",\"pid\":{pid},\"tid\":{tid},\"ts\":{},\"dur\":{},\"args\":{{{args}}}}}",
            Micros(from),
            Micros(to - from)
        )
    }
}

/// A picture's slice is written once the next picture says how long it stayed.
#[derive(Debug, Clone, Copy)]
struct OnScreen {
    frame: u64,
    since: Nanos,
    latency: Nanos,
    /// How long it stays if it is the last.
    one_refresh: Nanos,
}

#[derive(Debug, Default)]
struct LaneState {
    name: String,
    are_tracks_named: bool,
    on_screen: Option<OnScreen>,
}

#[derive(Debug)]
pub struct TraceWriter {
    lanes: Vec<LaneState>,
}

impl FrameWriter for TraceWriter {
    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.lanes.iter().enumerate().flat_map(|(lane, LaneState { name, .. })| {
            ["process_name", "thread_name"].map(|kind| TrackId::of(lane, 0).naming(kind, name))
        });
        let names = names.collect::<Vec<_>>().join(",\n");
        write!(out, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{names}")
    }

    fn add(&mut self, out: &mut dyn Write, lane: usize, record: &FrameRecord) -> io::Result<()> {
        write_cpu(out, TrackId::of(lane, 0), record)?;
        write_counters(out, lane + 1, record)?;
        match record.modelled_picture() {
            Some(journey) => self.write_journey(out, lane, record, journey),
            None => Ok(()),
        }
    }

    fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for (lane, state) in self.lanes.iter().enumerate() {
            if let Some(last) = state.on_screen {
                write_picture(out, lane, last, last.since + last.one_refresh)?;
            }
        }
        out.write_all(b"\n]}\n")
    }
}

impl TraceWriter {
    pub fn new(names: &[String]) -> Self {
        let lane = |name: &String| LaneState { name: name.clone(), ..LaneState::default() };
        Self { lanes: names.iter().map(lane).collect() }
    }

    fn write_journey(
        &mut self,
        out: &mut dyn Write,
        lane: usize,
        record: &FrameRecord,
        journey: Journey,
    ) -> io::Result<()> {
        let state = &mut self.lanes[lane];
        let gpu = TrackId::of(lane, GPU_TRACKS);
        if !state.are_tracks_named {
            state.are_tracks_named = true;
            let display = TrackId::of(lane, DISPLAY_TRACKS);
            write!(out, ",\n{}", gpu.naming("thread_name", "GPU"))?;
            write!(out, ",\n{}", display.naming("thread_name", "display"))?;
        }
        let frame = record.frame;
        if journey.gpu_done > journey.gpu_start {
            let args = format_args!("\"frame\":{frame},\"discarded\":{}", record.shown.is_none());
            gpu.slice(out, "gpu", (journey.gpu_start, journey.gpu_done), args)?;
        }
        let Some(since) = record.shown else { return Ok(()) };
        let one_refresh = time::period_of(record.refresh_hz.into());
        let picture = OnScreen { frame, since, latency: since - record.start, one_refresh };
        match state.on_screen.replace(picture) {
            Some(last) => write_picture(out, lane, last, since),
            None => Ok(()),
        }
    }
}

fn write_picture(out: &mut dyn Write, lane: usize, picture: OnScreen, to: Nanos) -> io::Result<()> {
    let OnScreen { frame, since, latency, .. } = picture;
    let args = format_args!("\"frame\":{frame},\"latency_ms\":{}", time::millis(latency));
    TrackId::of(lane, DISPLAY_TRACKS).slice(out, "shown", (since, to), args)
}

fn write_cpu(out: &mut dyn Write, track: TrackId, record: &FrameRecord) -> io::Result<()> {
    let FrameRecord { frame, start, end, ticks, dropped_ticks, jobs, alpha, spent, .. } = *record;
    let args = format_args!(
        "\"frame\":{frame},\"ticks\":{ticks},\"dropped\":{dropped_ticks},\"alpha\":{alpha}"
    );
    track.slice(out, "frame", (start, end), args)?;
    // A replayed frame may be shorter than its costs, and slices must nest.
    let mut part = |name: &str, from: Nanos, length: Nanos, args: fmt::Arguments| {
        let to = from.saturating_add(length).min(end);
        if to > from {
            track.slice(out, name, (from, to), args)?;
        }
        io::Result::Ok(to)
    };
    let ticking = record.tick_work();
    let ticks_start =
        part("replay", start, spent.replay, format_args!("\"count\":{}", record.replayed()))?;
    let mut now = part("ticks", ticks_start, ticking, format_args!("\"count\":{ticks}"))?;
    if (2..=MOST_TICK_SLICES).contains(&ticks) {
        let each = ticking / ticks as Nanos;
        for tick in 0..ticks as Nanos {
            part("tick", ticks_start + tick * each, each, format_args!(""))?;
        }
    }
    now = part("jobs", now, spent.jobs, format_args!("\"count\":{jobs}"))?;
    for (name, length) in [("render", spent.render), ("hitch", spent.hitch), ("app", spent.app)] {
        now = part(name, now, length, format_args!(""))?;
    }
    Ok(())
}

fn write_counters(out: &mut dyn Write, pid: usize, record: &FrameRecord) -> io::Result<()> {
    let mut counter = |name: &str, value: &dyn fmt::Display| {
        write!(
            out,
            ",\n{{\"ph\":\"C\",\"name\":\"{name}\",\"pid\":{pid},\"ts\":{},\"args\":{{\"value\":{value}}}}}",
            Micros(record.start)
        )
    };
    counter("pending", &record.pending)?;
    counter("dropped_ticks", &record.total_dropped_ticks)?;
    counter("deferred", &record.deferred)?;
    if let Some(network) = record.network {
        counter("lead_ticks", &record.in_ticks(network.lead))?;
        counter("missed_inputs", &network.missed)?;
        counter("starved", &u8::from(network.is_starved))?;
    }
    Ok(())
}
