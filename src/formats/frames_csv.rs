//! One row for each frame of each lane.

use std::io::{self, Write};

use crate::sim::FrameRecord;

pub const HEADER: &str = "lane,frame,time_ns,delta_ns,due,pending,ticks,backlog,alpha,jobs,work_ns,deferred,\
dropped_ticks,elapsed_ns,simulated_ns,held_ns,dropped_ns,clamped_ns,adjusted_ns,shown_ns,drawn_ns,\
injected_ns,physics_ns,app_ns\n";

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

/// `lane` is already a [`text_cell`].
pub fn write_row(out: &mut dyn Write, lane: &str, record: &FrameRecord) -> io::Result<()> {
    let FrameRecord {
        frame,
        start,
        pending,
        ticks,
        backlog,
        alpha,
        jobs,
        deferred,
        total,
        spent,
        ..
    } = record;
    write!(
        out,
        "{lane},{frame},{start},{},{},{pending},{ticks},{backlog},{alpha},",
        record.delta(),
        record.due()
    )?;
    write!(out, "{jobs},{},{deferred},{},", spent.jobs, record.total_dropped_ticks)?;
    write!(
        out,
        "{},{},{},{},{},{},",
        total.elapsed, total.simulated, total.held, total.dropped, total.clamped, total.adjusted
    )?;
    writeln!(
        out,
        "{},{},{},{},{}",
        record.shown.unwrap_or(record.end),
        record.drawn,
        spent.injected(),
        spent.physics,
        spent.app
    )
}
