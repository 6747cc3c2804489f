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
    /// A frame's timestamp may lie a little before a reading of the clock that was taken earlier.
    const SLIGHTLY_BACK: Nanos = 100 * MILLISECOND;
    let given = format!("scope.tick was given {}", rounded(seconds));
    let length = (seconds * SECOND as f64).round() as Nanos;
    if (-SLIGHTLY_BACK..0).contains(&length) {
        return Ok(0);
    }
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
    } else if (length - passed).abs() < passed / 10 {
        Err(format!(
            "{given} seconds, which is all the time since the start. Does each frame store its own time as the last one?"
        ))
    } else if seconds < 1_000.0 {
        Err(format!("{given}, which looks like milliseconds. It takes seconds, so divide by 1000."))
    } else {
        Err(format!(
            "{given} seconds, which is far more than has passed. Does the last time start at 0, and not at the clock's first reading?"
        ))
    }
}

/// For a script that has ticked through `simulated` in a flood of ticks, while `passed` went by.
pub(super) fn advice_on_many_ticks(simulated: Nanos, passed: Nanos) -> &'static str {
    if passed > SECOND / 2 && (900..1_100).contains(&(simulated / passed)) {
        "The game runs 1,000 times too fast. Is a time in milliseconds compared with a step in seconds?"
    } else {
        "Does each tick take its length off the time that is left?"
    }
}

/// About an argument of one of `scope`'s functions that is no finite number.
pub(super) fn bad_number(function: &str, wanted: &str, found: &str) -> String {
    match found {
        "NaN" => format!("scope.{function} was given NaN. {NO_TIMESTAMP}"),
        _ => format!("scope.{function} takes {wanted}, and was given {found}."),
    }
}

/// How often a script has drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Draws {
    Never,
    Once,
    Again,
}

/// What a script that ran without an error has left out, if anything.
pub(super) fn omission(
    has_ticked: bool,
    draws: Draws,
    stopped_at: Option<Nanos>,
) -> Option<&'static str> {
    let has_stopped_at_once = stopped_at.is_some_and(|at| at < SECOND);
    Some(match (has_ticked, draws, has_stopped_at_once) {
        (false, Draws::Never, true) => {
            "The script ends without ticking or drawing. Call scope.tick(seconds) and scope.draw() in a function, and start it with requestAnimationFrame."
        }
        (_, _, true) => {
            "The loop stops at once, since it never asks for another frame. Call requestAnimationFrame again inside the frame's function."
        }
        (false, Draws::Never, false) => {
            "The loop runs, but never ticks or draws. Call scope.tick(seconds) where your game updates, and scope.draw() where it draws."
        }
        (false, _, false) => {
            "The loop draws, but never ticks. A call of scope.tick(seconds) is missing, is never reached, or is always given 0. Are seconds mixed with milliseconds, or Date.now() with a timestamp? Is the time NaN, from a first call with no timestamp?"
        }
        (true, Draws::Never, false) => {
            "The loop ticks, but never draws. Call scope.draw() once a frame."
        }
        (true, Draws::Once, false) => {
            "The loop ticks, but draws only once. Call requestAnimationFrame again inside the function that draws."
        }
        (true, Draws::Again, false) => return None,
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
    // A line of minified code has a little of everything, so its words are no clue.
    let line = if line.len() > limits::LINE_CHARACTERS { "" } else { line };
    let mut message = shortened(message);
    let callees = callees_at(line, column);
    if message == "not a function" && !callees.is_empty() {
        message = format!("{} is not a function", shortened(&callees.join(" or ")));
    }
    if message == "out of memory" || message == "string too long" {
        return out_of_memory();
    }
    if message.contains("call stack") || message.contains("stack overflow") {
        return "The script passed its limit on nested calls. Does a function call itself? To go on in the next frame, write requestAnimationFrame(frame), not frame().".into();
    }
    match (name, message.strip_suffix(" is not defined")) {
        ("SyntaxError", _) => syntax_error(&message, line),
        ("ReferenceError", Some(missing)) => {
            format!("{message}. {}", advice_on_missing(missing, line))
        }
        ("TypeError", _)
            if ["document.", "canvas", "ctx."].iter().any(|own| line.contains(own)) =>
        {
            format!("{name}: {message}. {NO_PAGE}")
        }
        ("TypeError", _) if line.contains("this.") => {
            format!(
                "{name}: {message}. A method that is passed as a callback loses its this, unless you write this.loop.bind(this)."
            )
        }
        _ => format!("{name}: {}.", message.trim_end_matches('.')),
    }
}

/// The names that may be being called at a column of a line, such as `scope.tik`. QuickJS gives no
/// name, and its column is in the call's own name or in one of its arguments.
fn callees_at(line: &str, column: usize) -> Vec<&str> {
    const KEYWORDS: [&str; 5] = ["if", "while", "for", "switch", "function"];
    let is_other = |letter: char| !letter.is_ascii_alphanumeric() && !"_$.".contains(letter);
    let Some((before, after)) = line.split_at_checked(column.saturating_sub(1)) else {
        return Vec::new();
    };
    let mut open_brackets = Vec::new();
    for (at, letter) in before.char_indices() {
        match letter {
            '(' => open_brackets.push(at),
            ')' => _ = open_brackets.pop(),
            _ => {}
        }
    }
    let own_end = after.find(is_other).map(|at| before.len() + at);
    let own_bracket = own_end.filter(|&at| line[at..].starts_with('('));
    let name_before = |bracket: usize| line[..bracket].rsplit(is_other).next();
    let names = open_brackets.pop().into_iter().chain(own_bracket).filter_map(name_before);
    names
        .filter(|own| !own.is_empty() && !own.starts_with('.') && !KEYWORDS.contains(own))
        .collect()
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

const NO_PAGE: &str = "A script has no page or canvas here. Delete every line that uses them, and call scope.draw() in the place of all your drawing.";

/// `line` is where the name is used.
fn advice_on_missing(name: &str, line: &str) -> &'static str {
    // A variable such as lastUpdate says nothing of what its line does.
    let packed = line.replace(' ', "");
    let is_called_or_has_methods =
        ['(', '.'].iter().any(|next| packed.contains(&format!("{name}{next}")));
    let name = name.to_lowercase();
    let has_any =
        |words: &[&str]| is_called_or_has_methods && words.iter().any(|word| name.contains(word));
    if has_any(&["update", "simulat", "integrate", "physics", "logic"])
        || (is_called_or_has_methods && ["tick", "step", "move"].contains(&name.as_str()))
    {
        "Call scope.tick(seconds) where your game updates."
    } else if has_any(&["render", "draw", "paint", "display"]) {
        "Call scope.draw() where your game draws, or scope.draw(alpha) if it interpolates."
    } else if has_any(&["canvas", "ctx", "context", "image", "audio"]) {
        NO_PAGE
    } else if ["running", "quit", "done", "isrunning"].contains(&name.as_str()) {
        "Write while (scope.running()) for a loop of your own."
    } else if has_any(&["sleep", "delay"]) || name == "thread" {
        "Call scope.sleep(milliseconds) to wait."
    } else if has_any(&["input", "event"]) {
        "The game here needs no input, so you can delete that call."
    } else if ["require", "fetch", "process", "module"].contains(&name.as_str()) {
        "A script has no files, network or modules."
    } else if has_any(&["time", "ticks", "stopwatch", "clock", "system"]) {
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
    let has_a_c_type = words.iter().any(|word| C_TYPES.contains(word));
    let has_an_annotation = [":number", ":void", ":boolean", ":string", ":any", ":DOMHighRes"]
        .iter()
        .any(|annotation| packed.contains(annotation));
    let has_typescript = has_an_annotation
        || matches!(words.first(), Some(&("interface" | "type" | "private" | "public" | "enum")));
    let advice = if matches!(words.first(), Some(&("import" | "export"))) {
        "A script has no modules, so delete import and export."
    } else if has_typescript && (has_an_annotation || !has_a_c_type) {
        "This looks like TypeScript. Delete the types, such as \": number\"."
    } else if has_a_c_type {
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
