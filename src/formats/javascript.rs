//! A built-in loop as a script, for the user to change.

use crate::sim::{Draw, PolicyName, Settings};

/// A script that ticks and draws as that lane does. `None` if its policy is too long to read as
/// one, or if it scales or smooths its deltas.
pub fn script(settings: &Settings) -> Option<String> {
    let is_plain = settings.smooth_frames == 1 && settings.time_scale.total_cmp(&1.0).is_eq();
    let ticking = ticking(settings).filter(|_| is_plain)?;
    let has_alpha = settings.policy.spec().has_alpha;
    let name = settings.policy.name();
    let mut lines = vec![format!("// The {name} loop. Times are whole nanoseconds.")];
    if ticking.iter().any(|line| line.contains("PERIOD")) {
        lines.push(format!("const PERIOD = {};", settings.period()));
    }
    lines.extend(settings.max_ticks.map(|cap| format!("const CAP = {cap};")));
    lines.extend(settings.max_delta.map(|largest| format!("const LARGEST_DELTA = {largest};")));
    lines.push("let last = null;".into());
    lines.extend(has_alpha.then(|| "let held = 0;".into()));
    lines.push("while (scope.running()) {".into());

    let mut frame = vec![
        "const now = Math.round(performance.now() * 1e6);",
        "let delta = now - (last ?? now);",
        "last = now;",
    ];
    frame.extend(settings.max_delta.map(|_| "delta = Math.min(delta, LARGEST_DELTA);"));
    frame.extend(ticking);
    frame.push(match (settings.draw, has_alpha) {
        (Draw::Latest, _) | (Draw::Interpolate, false) => "scope.draw();",
        (Draw::Interpolate, true) => "scope.draw(Math.min(held / PERIOD, 1));",
        (Draw::Extrapolate, true) => "scope.draw(1 + Math.min(held / PERIOD, 1));",
        (Draw::Extrapolate, false) => "scope.draw(2);",
    });
    lines.extend(frame.iter().map(|line| format!("  {line}")));
    lines.push("}\n".into());
    Some(lines.join("\n"))
}

/// The lines that turn a delta into ticks.
fn ticking(settings: &Settings) -> Option<Vec<&'static str>> {
    const EVERY_TICK: &str = "while (held >= PERIOD) {";
    const BODY: [&str; 3] = ["  scope.tick(PERIOD / 1e9);", "  held -= PERIOD;", "}"];
    let has_a_cap = settings.max_ticks.is_some();
    let head: &[&str] = match settings.policy {
        PolicyName::CatchUp if has_a_cap => &[
            "const due = Math.floor(held / PERIOD);",
            "if (due > CAP) held -= (due - CAP) * PERIOD;",
            EVERY_TICK,
        ],
        PolicyName::KeepBacklog if has_a_cap => {
            &["for (let n = 0; n < CAP && held >= PERIOD; n++) {"]
        }
        PolicyName::CatchUp
        | PolicyName::KeepBacklog
        | PolicyName::Gaffer
        | PolicyName::Bevy
        | PolicyName::Unity => &[EVERY_TICK],
        PolicyName::Variable | PolicyName::UnrealDefault => {
            return Some(vec!["if (delta > 0) scope.tick(delta / 1e9);"]);
        }
        _ => return None,
    };
    Some([&["held += delta;"], head, &BODY].concat())
}
