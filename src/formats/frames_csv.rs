//! One row for each frame of each lane.

use std::io::{self, Write};

use super::FrameWriter;
use crate::document::Scenario;
use crate::sim::{FrameRecord, Ledger, NetworkFrame};
use crate::units::Nanos;

const HEADER: &str = "lane,frame,time_ns,delta_ns,due,pending,ticks,backlog,alpha,jobs,work_ns,deferred,\
dropped_ticks,elapsed_ns,simulated_ns,held_ns,dropped_ns,clamped_ns,adjusted_ns,shown_ns,drawn_ns,\
injected_ns,physics_ns,app_ns,submitted_ns,gpu_done_ns,discarded,period_ns,interpolated,time_scale";
/// These follow the others, if the lanes are clients.
const NETWORK_HEADER: &str =
    ",client_tick,lead_ns,speed_ppm,jumped_ticks,missed_inputs,corrected,replayed_ticks,starved";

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

/// The row of a frame which was never shown gives the time of the picture that took its place, and
/// so is held back until that comes.
#[derive(Debug, Default)]
pub struct CsvWriter {
    /// Each lane's name as a cell, and its frames that are held back.
    lanes: Vec<(String, Vec<FrameRecord>)>,
    has_a_network: bool,
}

impl CsvWriter {
    /// For lanes of those names, which have no network.
    pub fn new(names: &[String]) -> Self {
        let lanes = names.iter().map(|name| (text_cell(name), Vec::new())).collect();
        Self { lanes, has_a_network: false }
    }

    pub fn of(scenario: &Scenario) -> Self {
        Self { has_a_network: scenario.has_a_network(), ..Self::new(&scenario.lane_names()) }
    }
}

impl FrameWriter for CsvWriter {
    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEADER}{}", if self.has_a_network { NETWORK_HEADER } else { "" })
    }

    fn add(&mut self, out: &mut dyn Write, lane: usize, record: &FrameRecord) -> io::Result<()> {
        let (name, unshown) = &mut self.lanes[lane];
        if record.shown.is_none() && unshown.len() + 1 < MOST_ROWS_HELD {
            unshown.push(*record);
            return Ok(());
        }
        for earlier in unshown.drain(..) {
            write_row(out, name, &earlier, record.shown)?;
        }
        write_row(out, name, record, record.shown)
    }

    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for (name, unshown) in &mut self.lanes {
            for record in unshown.drain(..) {
                write_row(out, name, &record, None)?;
            }
        }
        Ok(())
    }
}

/// A row that no picture has followed gives the time of its own flip.
fn write_row(
    out: &mut dyn Write,
    lane: &str,
    row: &FrameRecord,
    shown: Option<Nanos>,
) -> io::Result<()> {
    let shown = shown.unwrap_or_else(|| row.flip());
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
    out.write_all(if row.shown.is_some() { b"0," } else { b"1," })?;
    if let Some(length) = row.tick_length() {
        write!(out, "{length}")?;
    }
    let interpolated = row.interpolates.map_or("", |does| if does { "1" } else { "0" });
    write!(out, ",{interpolated},{}", row.time_scale)?;
    if let Some(network) = row.network {
        let NetworkFrame { tick, lead, speed_ppm, jumped, missed, replayed, .. } = network;
        let [corrected, starved] = [network.is_corrected, network.is_starved].map(u8::from);
        write!(
            out,
            ",{tick},{lead},{speed_ppm},{jumped},{missed},{corrected},{replayed},{starved}"
        )?;
    }
    writeln!(out)
}
