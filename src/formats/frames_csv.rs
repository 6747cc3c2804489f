//! One row for each frame of each lane.

use std::io::{self, Write};

use crate::sim::{FrameRecord, Ledger};
use crate::units::Nanos;

pub const HEADER: &str = "lane,frame,time_ns,delta_ns,due,pending,ticks,backlog,alpha,jobs,work_ns,deferred,\
dropped_ticks,elapsed_ns,simulated_ns,held_ns,dropped_ns,clamped_ns,adjusted_ns,shown_ns,drawn_ns,\
injected_ns,physics_ns,app_ns,submitted_ns,gpu_done_ns,discarded\n";

/// A lane that shows nothing for longer than this has its rows written without waiting any more.
const MOST_ROWS_HELD: usize = 1 << 16;

/// A cell that starts with one of these is a formula to a spreadsheet. The apostrophe is among
/// them so that the guard can be taken off again.
const RISKY: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A user's text as a cell that stays text.
pub fn text_cell(text: &str) -> String {
    let guard =
        if text.starts_with(RISKY) || text.trim_start().starts_with(RISKY) { "'" } else { "" };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(RISKY)).unwrap_or(cell)
}

/// Writes one lane's rows. That of a frame which was never shown gives the time of the picture
/// that took its place, and so is held back until that comes.
#[derive(Debug)]
pub struct LaneRows {
    cell: String,
    unshown: Vec<FrameRecord>,
}

impl LaneRows {
    pub fn new(name: &str) -> Self {
        Self { cell: text_cell(name), unshown: Vec::new() }
    }

    pub fn add(&mut self, out: &mut dyn Write, record: &FrameRecord) -> io::Result<()> {
        let Some(shown) = record.shown else {
            self.unshown.push(*record);
            return if self.unshown.len() < MOST_ROWS_HELD { Ok(()) } else { self.finish(out) };
        };
        for earlier in self.unshown.drain(..) {
            write_row(out, &self.cell, &earlier, shown)?;
        }
        write_row(out, &self.cell, record, shown)
    }

    /// Writes the rows that no picture has followed, each with its own flip.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for record in self.unshown.drain(..) {
            write_row(out, &self.cell, &record, record.flip())?;
        }
        Ok(())
    }
}

fn write_row(out: &mut dyn Write, lane: &str, row: &FrameRecord, shown: Nanos) -> io::Result<()> {
    let FrameRecord { frame, start, pending, ticks, backlog, alpha, .. } = row;
    let FrameRecord { jobs, deferred, total, spent, .. } = row;
    let (delta, due) = (row.delta(), row.due());
    write!(out, "{lane},{frame},{start},{delta},{due},{pending},{ticks},{backlog},{alpha},")?;
    write!(out, "{jobs},{},{deferred},{},", spent.jobs, row.total_dropped_ticks)?;
    let Ledger { elapsed, simulated, held, dropped, clamped, adjusted } = total;
    write!(out, "{elapsed},{simulated},{held},{dropped},{clamped},{adjusted},")?;
    write!(out, "{shown},{},{},{},{},", row.drawn, spent.injected(), spent.physics, spent.app)?;
    // These two columns are only ever the model's.
    match row.journey.filter(|journey| journey.present.is_some()) {
        Some(journey) => write!(out, "{},{},", journey.submitted, journey.gpu_done)?,
        None => out.write_all(b",,")?,
    }
    out.write_all(if row.shown.is_some() { b"0\n" } else { b"1\n" })
}
