//! Plain sentences for the mistakes that people really make in a loop.

use crate::script::{Place, limits};
use crate::sim;
use crate::units::{MILLISECOND, Nanos, SECOND, readable, rounded};

const NO_TIMESTAMP: &str = "That often comes from a first call with no timestamp, or a variable with no first value. Start with requestAnimationFrame(frame), not frame().";
/// The name that the engine is told for the script, and gives in a stack trace.
pub(super) const FILE_NAME: &str = "your script";

/// The length of a tick of so many seconds, unless no loop could mean that. The script has ticked
/// through `simulated` before, and has seen at most `passed` go by.
pub(super) fn tick_length(seconds: f64, simulated: Nanos, passed: Nanos) -> Result<Nanos, String> {
    /// Ticks in milliseconds make a game 1,000 times too fast, and hardly anything else makes it this.
    const TOO_FAST: Nanos = 100;
    let given = format!("scope.tick was given {}", rounded(seconds));
    let length = (seconds * SECOND as f64).round() as Nanos;
    if length < 0 {
        return Err(format!(
            "scope.tick was given {}, and time cannot go back. Use Math.max(0, …) on the delta.",
            readable(length)
        ));
    }
    let most = TOO_FAST.saturating_mul(passed + 100 * MILLISECOND);
    if length < SECOND || (length <= sim::limits::SPAN && simulated.saturating_add(length) <= most)
    {
        Ok(length)
    } else if seconds < 1_000.0 {
        Err(format!("{given}, which looks like milliseconds. It takes seconds, so divide by 1000."))
    } else {
        Err(format!(
            "{given} seconds, which is far more than has passed. Does the last time start at 0, and not at the clock's first reading?"
        ))
    }
}

/// About an argument of one of `scope`'s functions that is no finite number.
pub(super) fn bad_number(function: &str, wanted: &str, found: &str) -> String {
    match found {
        "NaN" => format!("scope.{function} was given NaN. {NO_TIMESTAMP}"),
        _ => format!("scope.{function} takes {wanted}, and was given {found}."),
    }
}

/// What a script that ran without an error has left out, if anything.
pub(super) fn omission(
    has_ticked: bool,
    has_drawn: bool,
    stopped_at: Option<Nanos>,
) -> Option<&'static str> {
    let has_stopped_at_once = stopped_at.is_some_and(|at| at < SECOND);
    Some(match (has_ticked, has_drawn, has_stopped_at_once) {
        (false, false, true) => {
            "The script ends without ticking or drawing. Call scope.tick(seconds) and scope.draw() in a function, and start it with requestAnimationFrame."
        }
        (_, _, true) => {
            "The loop stops at once, since it never asks for another frame. Call requestAnimationFrame again inside the frame's function."
        }
        (false, false, false) => {
            "The loop runs, but never ticks or draws. Call scope.tick(seconds) where your game updates, and scope.draw() where it draws."
        }
        (false, true, false) => {
            "The loop draws, but never ticks. Call scope.tick(seconds) where your game updates. If you do, its time may be NaN, from a first call with no timestamp."
        }
        (true, false, false) => "The loop ticks, but never draws. Call scope.draw() once a frame.",
        (true, true, false) => return None,
    })
}

/// The innermost place in the script that a stack trace names.
pub(super) fn place_in(stack: &str) -> Option<Place> {
    let (_, rest) = stack.split_once(&format!("{FILE_NAME}:"))?;
    let mut numbers = rest.split(|letter: char| !letter.is_ascii_digit());
    let line = numbers.next()?.parse().ok()?;
    Some(Place { line, column: numbers.next()?.parse().unwrap_or(1) })
}

/// About an error of that name and message, which was thrown at that column of that line.
pub(super) fn error(name: &str, message: &str, line: &str, column: usize) -> String {
    let mut message = shortened(message);
    if let ("not a function", Some(callee)) = (message.as_str(), callee_at(line, column)) {
        message = format!("{} is not a function", shortened(callee));
    }
    if message == "out of memory" || message == "string too long" {
        return out_of_memory();
    }
    if message.contains("call stack") || message.contains("stack overflow") {
        return "The script passed its limit on nested calls. Does a function call itself? To go on in the next frame, write requestAnimationFrame(frame), not frame().".into();
    }
    match (name, message.strip_suffix(" is not defined")) {
        ("SyntaxError", _) => syntax_error(&message, line),
        ("ReferenceError", Some(missing)) => format!("{message}. {}", advice_on_missing(missing)),
        ("TypeError", _)
            if ["document.", "canvas", "ctx."].iter().any(|own| line.contains(own)) =>
        {
            format!("{name}: {message}. {NO_PAGE}")
        }
        _ => format!("{name}: {}.", message.trim_end_matches('.')),
    }
}

/// The name that is called at a column of a line, such as `scope.tik`. QuickJS does not give it.
fn callee_at(line: &str, column: usize) -> Option<&str> {
    let is_other = |letter: char| !letter.is_ascii_alphanumeric() && !"_$.".contains(letter);
    let (before, after) = line.split_at_checked(column.checked_sub(1)?)?;
    let start = before.len() - before.rsplit(is_other).next()?.len();
    let (callee, rest) = line[start..].split_at(before.len() - start + after.find(is_other)?);
    (rest.starts_with('(') && !callee.is_empty() && !callee.starts_with('.')).then_some(callee)
}

pub(super) fn never_returns(limit: Nanos) -> String {
    format!(
        "This callback never returns, so the page can show nothing. It passed the limit of {} for one callback. Do one frame in it, and ask for the next with requestAnimationFrame.",
        readable(limit)
    )
}

pub(super) fn out_of_memory() -> String {
    format!("The script passed its memory limit of {} MiB.", limits::MEMORY_BYTES >> 20)
}

/// A stranger chose these words, so only so many of them are kept, on one line.
pub(super) fn shortened(text: &str) -> String {
    let kept: String = text.chars().take(limits::LINE_CHARACTERS).collect();
    let more = if kept.len() < text.len() { "…" } else { "" };
    kept.replace(char::is_control, " ") + more
}

const NO_PAGE: &str = "A script has no page or canvas here. Delete that line, and call scope.draw() where your game draws.";

fn advice_on_missing(name: &str) -> &'static str {
    let name = name.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if has_any(&["update", "simulat", "integrate", "physics", "logic"])
        || ["tick", "step", "move"].contains(&name.as_str())
    {
        "Call scope.tick(seconds) where your game updates."
    } else if has_any(&["render", "draw", "paint", "display"]) {
        "Call scope.draw() where your game draws, or scope.draw(alpha) if it interpolates."
    } else if has_any(&["canvas", "ctx", "context"]) {
        NO_PAGE
    } else if ["running", "quit", "done", "isrunning"].contains(&name.as_str()) {
        "Write while (scope.running()) for a loop of your own."
    } else if has_any(&["sleep", "delay"]) {
        "Call scope.sleep(milliseconds) to wait."
    } else if has_any(&["input", "event"]) {
        "The game here needs no input, so you can delete that call."
    } else if ["require", "fetch", "process", "module"].contains(&name.as_str()) {
        "A script has no files, network or modules."
    } else if name.starts_with("get") && has_any(&["time", "ticks"]) {
        "Read the clock with performance.now(), which gives milliseconds."
    } else {
        "Check its spelling, or declare it with let."
    }
}

fn syntax_error(message: &str, line: &str) -> String {
    const C_TYPES: [&str; 8] =
        ["int", "long", "float", "double", "void", "bool", "auto", "boolean"];
    let words: Vec<&str> = line.split([' ', '\t', '(']).filter(|word| !word.is_empty()).collect();
    let packed = line.replace(' ', "");
    let has_typescript = [":number", ":void", ":boolean", ":string", ":any", ":DOMHighRes"]
        .iter()
        .any(|annotation| packed.contains(annotation))
        || matches!(words.first(), Some(&("interface" | "type" | "private" | "public" | "enum")));
    let advice = if matches!(words.first(), Some(&("import" | "export"))) {
        "A script has no modules, so delete import and export."
    } else if has_typescript {
        "This looks like TypeScript. Delete the types, such as \": number\"."
    } else if words.iter().any(|word| C_TYPES.contains(word)) {
        "This looks like a type from C, C# or Java. Write let in place of a variable's type, and function in place of a function's."
    } else if words.contains(&"await") {
        "await works only inside an async function."
    } else if line.contains(['“', '”', '‘', '’']) {
        "Use straight quotes."
    } else if message.ends_with("''") || message.contains("end of") {
        return "The script ends too early. A bracket or a quote has been left open.".into();
    } else {
        return format!("This is not valid JavaScript: {message}.");
    };
    format!("This is not valid JavaScript. {advice}")
}
