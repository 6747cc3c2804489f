//! Tells which tool wrote a table from its header.

use super::{
    BETWEEN, CaptureError, Frameless, Header, Line, PLAIN, PRESENTMON_2, Parsed, Rule, TableLayout,
    UNREAL,
};
use crate::units::{MICROSECOND, MILLISECOND, Nanos, SECOND};

const PLAIN_COLUMNS: [(&str, Nanos); 4] =
    [("delta_ns", 1), ("delta_us", MICROSECOND), ("delta_ms", MILLISECOND), ("delta_s", SECOND)];

/// `None` if no line is a known header.
pub fn recognise(lines: &[Line]) -> Option<Parsed<TableLayout>> {
    let mut after_comments = false;
    for line in lines {
        let headers = line.as_headers();
        if let Some(layout) = headers.iter().find_map(|header| layout_of(header, after_comments)) {
            return Some(layout.map(|layout| TableLayout { first_row: line.end, ..layout }));
        }
        after_comments |= line.is_a_comment();
    }
    None
}

fn layout_of(header: &Header, after_comments: bool) -> Option<Parsed<TableLayout>> {
    let layout = |format: &'static str, column: &str| TableLayout::of(header, format, column);
    let has = |names: &[&str]| header.has(names);
    Some(if let Some(&(name, unit)) = PLAIN_COLUMNS.iter().find(|(name, _)| has(&[name])) {
        layout(PLAIN, name).map(|layout| TableLayout { unit, ..layout })
    } else if after_comments && has(&[BETWEEN]) {
        layout("capframex-csv", BETWEEN)
    } else if has(&["GPU", "CPU", "Resolution", "SwapChainAddress"]) {
        layout("frameview", BETWEEN)
    } else if has(&["Motherboard", "SwapChainAddress"]) {
        layout("ocat", BETWEEN)
    } else if has(&["PresentRuntime", BETWEEN]) {
        layout("presentmon-newest", BETWEEN)
    } else if has(&["SwapChainAddress", "CPUBusy"]) {
        match if has(&["FrameTime"]) { None } else { header.find("CPUWait") } {
            Some(wait) => layout(PRESENTMON_2, "CPUBusy").map(|layout| TableLayout {
                rule: Rule::Plus(wait),
                column_name: "CPUBusy + CPUWait".into(),
                ..layout
            }),
            None => layout(PRESENTMON_2, "FrameTime"),
        }
    } else if has(&["Runtime", "Dropped"]) || has(&[BETWEEN]) {
        layout("presentmon-v1", BETWEEN)
    } else if let (Some(column), true) = (header.find("FrameTime"), is_unreals(header)) {
        // It repeats names, and the first of each is the frame's own.
        Ok(TableLayout::at(header, UNREAL, column))
    } else if let Some(kind) = summary(header) {
        Err(CaptureError::Frameless(kind))
    } else if let Some(fps) = header.find("fps")
        && (has(&["frametime"]) || has(&["cpu_load"]))
    {
        let rule = Rule::MangoHud { fps, elapsed: header.find("elapsed") };
        layout("mangohud", "frametime").map(|layout| TableLayout {
            rule,
            stream: Vec::new(),
            ..layout
        })
    } else if has(&["Frame", "Time (ms)"]) {
        layout("fraps", "Time (ms)").map(|layout| TableLayout { rule: Rule::Cumulative, ..layout })
    } else {
        return None;
    })
}

fn is_unreals(header: &Header) -> bool {
    let threads = ["GameThreadTime", "RenderThreadTime"];
    header.cells[0] == "EVENTS" || threads.iter().any(|name| header.has(&[name]))
}

fn summary(header: &Header) -> Option<Frameless> {
    let is_ocats = header.cells.iter().any(|cell| cell.starts_with("Average FPS ("));
    if header.has(&["Frames", "Time (ms)", "Avg"]) {
        Some(Frameless::FrapsSummary)
    } else {
        let is_one =
            header.has(&["Log Name", "Avg FPS"]) || header.has(&["Average FPS"]) || is_ocats;
        is_one.then_some(Frameless::Summary)
    }
}

/// The files of tools that are in no table, or in one that would pass for a log of frames.
pub fn frameless(lines: &[Line]) -> Option<Frameless> {
    lines.iter().find_map(|line| {
        let text = String::from_utf8_lossy(line.text).to_lowercase();
        let has = |words: &[&str]| words.iter().all(|word| text.contains(word));
        if has(&["hardware monitoring log"]) {
            Some(Frameless::Afterburner)
        } else if has(&["benchmark completed", "frames rendered"]) {
            Some(Frameless::RtssSummary)
        } else {
            has(&["frames:", "- time:", "- avg:"]).then_some(Frameless::FrapsSummary)
        }
    })
}
