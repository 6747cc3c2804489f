//! What was taken from a capture's file, and what was not.

use crate::capture::{Capture, Contents, Detail};
use crate::units::counted;

/// Each note is one line.
pub fn about(capture: &Capture) -> Vec<String> {
    let Contents { format, streams, skipped, .. } = &capture.contents;
    let heading = &capture.stream().heading;
    let stream = match streams.len() {
        1 => String::new(),
        count => format!(", stream {} of {count} ({})", capture.chosen() + 1, heading.name),
    };
    // One format is named after the unit that it has unless the user gives another.
    let source =
        if *format == "milliseconds" { "Read".into() } else { format!("Read as {format},") };
    let mut notes = vec![format!("{source} from {}{stream}.", heading.column)];
    for (why, rows) in skipped {
        notes.push(format!("Skipped {}: {why}.", counted(*rows, "row")));
    }
    notes.extend(on_display(capture));
    notes.extend(capture.warnings().into_iter().map(|warning| format!("Warning: {warning}")));
    notes
}

fn on_display(capture: &Capture) -> Vec<String> {
    let Some(display) = &capture.figures().display else {
        let note = "No frame in it reached the screen, so it has no display side.";
        return capture.frames().has(Detail::WasShown).then(|| note.into()).into_iter().collect();
    };
    let mut notes = Vec::new();
    notes.extend(capture.latency_origin().map(|origin| format!("Latency runs from {origin}.")));
    if display.shown_out_of_order > 0 {
        let times = counted(display.shown_out_of_order, "shown time");
        notes.push(format!("Held {times} that went backwards at the one before."));
    }
    if display.wrapped_errors > 0 {
        let errors = counted(display.wrapped_errors, "animation error");
        notes.push(format!("Left out {errors} of over an hour, which had wrapped round."));
    }
    notes
}
