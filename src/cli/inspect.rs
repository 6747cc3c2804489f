//! `tickscope inspect`.

use super::arguments::InspectArguments;
use super::failure::Failure;
use super::inputs::load_capture;
use super::terminal;
use crate::desktop::output;
use crate::formats::json;
use crate::machine::Capture;
use crate::units::numbers::{counted, rounded, with_decimals};
use crate::units::time::readable;

pub fn inspect(arguments: &InspectArguments) -> Result<(), Failure> {
    let capture = load_capture(&arguments.capture, arguments.stream, &arguments.part)?;
    let part = capture.figures();
    if arguments.json {
        for note in capture.notes().iter().skip(1) {
            terminal::note(note);
        }
        return Ok(output::print(&json::capture(&capture))?);
    }
    let mut lines: Vec<String> =
        capture.notes().iter().map(|note| terminal::printable(note)).collect();
    lines.push(format!(
        "\n{} in {}: {} fps on average, 1% low {} fps.\n\nThe longest:",
        counted(part.frames as u64, if capture.sampled { "row" } else { "frame" }),
        readable(part.total),
        rounded(part.average_fps()),
        rounded(part.low_1_fps)
    ));
    lines.extend(
        part.worst
            .iter()
            .take(5)
            .map(|&(end, length)| format!("{:>10}, ending at {}", readable(length), readable(end))),
    );
    let streams =
        if capture.streams.len() > 1 { format!("\n{}", streams(&capture)) } else { String::new() };
    Ok(output::print(&format!("{}\n{streams}", lines.join("\n")))?)
}

fn streams(capture: &Capture) -> String {
    let mut rows = vec![["stream", "frames", "fps", "longest", "name"].map(String::from).to_vec()];
    rows.extend(capture.streams.iter().enumerate().map(|(index, stream)| {
        let number = format!("{}{}", if index == capture.chosen { "* " } else { "" }, index + 1);
        vec![
            number,
            with_decimals(stream.deltas.len() as f64, 0),
            rounded(stream.figures.average_fps()),
            readable(stream.figures.longest()),
            stream.name.clone(),
        ]
    }));
    terminal::table(&rows, |column| column == 4)
}
