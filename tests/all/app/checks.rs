//! The seven checks, on loops whose verdicts and figures are worked out by hand, and the command.

use tickscope::analysis::checks::{CheckOutcome, Report, Trial};
use tickscope::document::Check;
use tickscope::formats::built_in::{self, STARTING_POINTS};

use super::support::{
    SECOND, checked, failed_checks, folder, json, near, scripted, starting_point, tickscope,
};

fn report_on(script: &str) -> Report {
    checked(&scripted("", script)).unwrap()
}

fn on_display(report: &Report, hz: f64) -> tickscope::analysis::checks::DisplayFigures {
    *report.displays.iter().find(|display| display.refresh_hz == hz).unwrap()
}

#[test]
fn each_starting_point_fails_just_the_checks_that_its_rule_implies() {
    let verdicts = [
        ("tick-a-frame", "speed smooth"),
        ("variable-step", "away step"),
        ("fps-limit", "speed pictures smooth"),
        ("set-interval", "speed smooth"),
        ("set-timeout", "speed smooth"),
        ("uncapped", "overload away clock smooth"),
        ("fixed-step", ""),
        ("native-frame-skip", "away"),
        ("native-fixed-step", ""),
    ];
    assert_eq!(verdicts.len(), STARTING_POINTS.len());
    for (name, wanted) in verdicts {
        let report = report_on(&starting_point(name));
        assert_eq!(failed_checks(&report), wanted, "{name}");
        for finding in report.outcomes.iter().filter_map(|outcome| outcome.result.as_ref().err()) {
            assert!(built_in::lesson(finding.cause.lesson).is_some(), "{finding}");
        }
    }
}

#[test]
fn the_figures_are_those_of_hand_arithmetic() {
    let of = |name: &str| report_on(&starting_point(name));
    for display in of("tick-a-frame").displays {
        near(display.speed, display.refresh_hz / 60.0, 1e-5);
        near(display.shown_fps, display.refresh_hz, 1e-5);
    }
    // Its interval is 16 ms. A timeout waits that long after 2 ms of drawing.
    for (name, period) in [("set-interval", 16.0), ("set-timeout", 18.0)] {
        for display in of(name).displays {
            near(display.speed, 1_000.0 / 60.0 / period, 1e-5);
        }
    }
    // One delta in three reads as 16.6 ms at 60 Hz. The limit takes two refreshes at 75, and three at 144.
    let limited = of("fps-limit");
    for (hz, fps) in [(60.0, 40.0), (75.0, 37.5), (144.0, 48.0)] {
        near(on_display(&limited, hz).shown_fps, fps, 1e-3);
    }
    // At 144 Hz, 60 pictures move 9.72 ms too far, and the other 84 move 6.94 ms too little.
    near(on_display(&of("uncapped"), 144.0).judder_ms, 8.1, 0.01);
    assert!(of("fixed-step").displays.iter().all(|display| display.judder_ms < 0.1));
    // The first second back has 59 frames of five ticks of 40 ms.
    assert!(of("native-frame-skip").outcome(Check::Away).text().contains("on by 11.8 s"));
    assert!(of("variable-step").outcome(Check::Away).text().contains("one tick of 30 s"));
}

#[test]
fn a_wrong_speed_is_told_with_its_likely_cause() {
    let fixed = starting_point("fixed-step");
    let twice = starting_point("tick-a-frame") + "requestAnimationFrame(loop);";
    let stopping = fixed.replace(
        "  requestAnimationFrame(loop);",
        "  if (now < 5000) requestAnimationFrame(loop);",
    );
    for (script, words) in [
        (
            starting_point("tick-a-frame"),
            "runs at 240% on a 144 Hz display. Its speed goes from 50% at 30 Hz to 400% at 240 Hz. It ticks once for each picture",
        ),
        (starting_point("set-interval"), "104.2% on every display. It trusts setInterval"),
        (starting_point("set-timeout"), "92.6% on every display. It trusts setTimeout"),
        (twice, "the same number of ticks for every picture"),
        (
            // Thirty frames of 7 ticks make 210 of the 256 that a second needs.
            fixed.replace("1 / 60", "1 / 256").replace("CAP = 8", "CAP = 7"),
            "82% on a 30 Hz display. Its speed goes from 82% at 30 Hz to 100% at",
        ),
        (
            fixed.replace("1 / 60", "1 / 300"),
            "Raise the cap or the clamp. See the lesson cap-too-low.",
        ),
        (
            fixed.replace("saved -= STEP", "saved = 0"),
            "left over after a frame's ticks is thrown away",
        ),
        (
            fixed.replace("scope.tick(STEP)", "scope.tick(2 * STEP)"),
            "The ticks add up to another time",
        ),
        (stopping, "The loop stops at 5 s"),
    ] {
        let text = report_on(&script).outcome(Check::Speed).text();
        assert!(text.contains(words), "{text}");
    }
}

/// A loop on animation callbacks, whose frames do this with their `delta`, in seconds.
fn each_frame(body: &str) -> String {
    format!(
        "let last = 0, saved = 0; const STEP = 1 / 60;
         function frame(now) {{
           const delta = Math.min((now - last) / 1000, 0.1); last = now;
           {body}
           requestAnimationFrame(frame);
         }}
         requestAnimationFrame(frame);"
    )
}

#[test]
fn a_cause_is_one_that_the_loop_really_has() {
    const TICKS: &str =
        "saved += delta; while (saved >= STEP) { scope.tick(STEP); saved -= STEP; }";
    let sound = each_frame(&format!("{TICKS} scope.draw(saved / STEP);"));
    let on_a_timer = sound
        .replace("function frame(now) {", "function frame() { const now = performance.now();")
        .replacen("requestAnimationFrame(frame);", "", 1)
        .replace("requestAnimationFrame(frame);", "setInterval(frame, 1000 / 60);");
    let with_if = sound.replace("while (saved", "if (saved").replace("saved / STEP", "");
    let only_if_ticked =
        each_frame(&format!("const due = saved + delta >= STEP; {TICKS} if (due) scope.draw();"));
    let every = |ms: u32, tick: &str| {
        format!("setInterval(() => {{ scope.tick({tick}); scope.draw(); }}, {ms});")
    };
    let limited_to_30 = "let then = 0;
        requestAnimationFrame(function frame(now) {
          requestAnimationFrame(frame);
          if (now - then <= 1000 / 30) return;
          then = now - ((now - then) % (1000 / 30));
          scope.tick(1 / 30);
          scope.draw();
        });";
    let sleeping = "while (scope.running()) { scope.tick(STEP); scope.draw(); scope.sleep(16); }";
    let by_remainder = limited_to_30.replace("30", "60").replace("<=", "<");
    let on_every_other_refresh =
        each_frame("if (saved++ % 2) { scope.tick(1 / 30); scope.draw(); }");
    let in_mixed_units = each_frame(
        "saved += delta; while (saved >= 8) { scope.tick(0.008); saved -= 8; } scope.draw();",
    );
    for (script, check, words) in [
        (by_remainder, Check::Speed, "with % still loses whole ticks"),
        (on_every_other_refresh, Check::Speed, "It ticks once for each picture"),
        (in_mixed_units.clone(), Check::Speed, "a thousand times too slow"),
        (each_frame("scope.tick(STEP / 1000); scope.draw();"), Check::Speed, "a thousand times"),
        (in_mixed_units, Check::Away, "even if nobody leaves"),
        (with_if.replace("1 / 60", "1 / 250"), Check::Speed, "at most one tick a frame"),
        (with_more_loops_on_return(3), Check::Away, "has started a second loop"),
        (starting_point("native-frame-skip"), Check::Away, "the ticks that it has missed"),
        (starting_point("tick-a-frame"), Check::Smooth, "speed is wrong on that display"),
        (on_a_timer, Check::Smooth, "Draw from requestAnimationFrame"),
        (sound.replace("saved / STEP", ""), Check::Smooth, "Give scope.draw an alpha"),
        (
            sound.replace("saved / STEP", "1 - saved / STEP"),
            Check::Smooth,
            "not at the right place",
        ),
        (with_if, Check::Speed, "at most one tick a frame"),
        (
            each_frame("scope.tick(Math.min(delta, 0.02)); scope.draw();"),
            Check::Speed,
            "or the clamp",
        ),
        (only_if_ticked.clone(), Check::Smooth, "Draw on every refresh, between the last two"),
        (
            each_frame("scope.tick(delta); scope.draw(); now = performance.now(); last = now;"),
            Check::Speed,
            "some time is left out",
        ),
        (starting_point("fps-limit"), Check::Speed, "66.7% on a 60 Hz display"),
        (starting_point("fps-limit"), Check::Speed, "throws away the time that is left over"),
        (
            each_frame(
                "saved += delta; if (saved > 0.0334) { saved %= 1 / 30; scope.tick(1 / 30); } scope.draw();",
            ),
            Check::Speed,
            "at most one tick a frame",
        ),
        (limited_to_30.into(), Check::Speed, "skips each refresh that comes a little early"),
        (only_if_ticked, Check::Pictures, "draws only in a frame that has run a tick"),
        (
            starting_point("fps-limit"),
            Check::Pictures,
            "skips each refresh that comes a little early",
        ),
        (sleeping.replace("STEP", "1 / 60"), Check::Pictures, "waits as well as the display does"),
        (sound.replace("(now - last) / 1000", "now - last"), Check::Speed, "divide it by 1000"),
        (every(60, "1 / 60"), Check::Speed, "setInterval, and a tick of 16.7 ms comes every 60 ms"),
        (every(16, "1 / 60"), Check::Speed, "milliseconds, so a tick of 16.7 ms comes every 16 ms"),
        (every(1_000, "1"), Check::Overload, "Even an ordinary frame"),
        (starting_point("uncapped"), Check::Overload, "leaves the next with more ticks"),
        (each_frame("scope.tick(0.1); scope.draw();"), Check::Away, "in every other second too"),
    ] {
        let outcome = report_on(&script).outcome(check).clone();
        assert!(!outcome.holds() && outcome.text().contains(words), "{script}\n{}", outcome.text());
    }
    let costly = checked(&scripted("machine.render_cost = '7ms..12ms'", &sound)).unwrap();
    let text = costly.outcome(Check::Smooth).text();
    assert!(text.contains("longer than one refresh") && !text.contains("queue"), "{text}");
}

/// A loop that ticks once a frame, and is started so many more times when the player comes back.
fn with_more_loops_on_return(count: usize) -> String {
    let start = "requestAnimationFrame(loop);".repeat(count);
    starting_point("tick-a-frame") + &format!("addEventListener('focus', () => {{ {start} }});")
}

#[test]
fn the_overload_ends_at_12_s_even_for_a_loop_that_draws_nothing_meanwhile() {
    let script = "let due = 0;
        while (scope.running()) {
          while (performance.now() >= due) { scope.tick(0.02); due += 20; }
          scope.draw();
        }";
    // From 2 s, 334 ticks of 30 ms pass the end of the overload, and the rest cost nothing.
    let text = report_on(script).outcome(Check::Overload).text();
    assert!(text.contains("stays for 10 s") && text.contains("more ticks to run"), "{text}");
}

#[test]
fn a_loop_that_races_within_the_limit_after_time_away_is_told_so() {
    let two_a_frame = starting_point("native-frame-skip")
        .replace("= 40", "= 1000 / 60")
        .replace("CAP = 5", "CAP = 2");
    let one_of_20_ms_a_frame =
        starting_point("native-frame-skip").replace("= 40", "= 20").replace("CAP = 5", "CAP = 1");
    for (script, words) in [
        (two_a_frame, "goes on at 200% speed"),
        (one_of_20_ms_a_frame, "goes on at 120% speed"),
        // Three ticks in each of 60 frames are just the 3 s that the check allows.
        (with_more_loops_on_return(2), "goes on at 300% speed"),
    ] {
        let outcome = report_on(&script).outcome(Check::Away).clone();
        assert!(outcome.holds() && outcome.text().contains(words), "{outcome:?}");
    }
    assert!(
        !report_on(&starting_point("fixed-step"))
            .outcome(Check::Away)
            .text()
            .contains("goes on at")
    );
}

#[test]
fn a_loop_that_stands_still_on_fast_displays_has_the_wrong_speed_and_no_mistake() {
    let report = report_on(&each_frame("if (delta >= 0.016) scope.tick(STEP); scope.draw();"));
    assert_eq!([60.0, 75.0, 144.0].map(|hz| on_display(&report, hz).speed), [1.0, 0.0, 0.0]);
    assert!(report.outcome(Check::Speed).text().starts_with("The game runs at 0% on a 144 Hz"));
}

#[test]
fn no_check_of_the_pictures_holds_for_a_loop_that_stops_drawing() {
    let report = report_on(&each_frame("scope.tick(delta); if (now < 500) scope.draw();"));
    assert_eq!(failed_checks(&report), "pictures overload away step smooth");
    let draws_once =
        "setInterval(() => scope.tick(0.02), 20); requestAnimationFrame(() => scope.draw());";
    assert!(checked(&scripted("", draws_once)).unwrap_err().text.contains("draws only once"));
}

#[test]
fn a_loop_may_start_when_the_page_has_loaded_or_from_a_timer() {
    let sound = starting_point("fixed-step");
    let unstarted = sound.strip_suffix("requestAnimationFrame(loop);\n").unwrap();
    let start = "() => requestAnimationFrame(loop)";
    for line in [
        format!("window.onload = {start};"),
        format!("addEventListener('load', {start});"),
        format!("document.addEventListener('DOMContentLoaded', {start});"),
    ] {
        assert_eq!(failed_checks(&report_on(&format!("{unstarted}{line}"))), "", "{line}");
    }
    // The first timestamp is that of the latest refresh, which is before this reading.
    let late = each_frame("scope.tick(delta); scope.draw();");
    let late = late.strip_suffix("requestAnimationFrame(frame);").unwrap().to_owned()
        + "setTimeout(() => { last = performance.now(); requestAnimationFrame(frame); }, 510);";
    assert_eq!(failed_checks(&report_on(&late)), "step");
}

#[test]
fn slow_ticks_that_keep_time_have_the_right_speed() {
    // Ten seconds hold 14 or 15 of these ticks, and either count is over 2% off.
    let report = report_on(&starting_point("fixed-step").replace("1 / 60", "0.69"));
    assert!(report.displays.iter().all(|display| (display.speed - 1.0).abs() < 0.005));
}

#[test]
fn a_lane_keeps_its_costs_and_loses_its_events() {
    let script = starting_point("fixed-step");
    let events = "hitch = { at = '3s', length = '5s' }\nchange = { at = '2s', render_cost = '1s' }";
    assert_eq!(checked(&scripted(events, &script)), checked(&scripted("", &script)));
    // Frames of 15 ms fit a refresh at 60 Hz, and take two at 75.
    let costly = checked("machine.render_cost = '15ms'").unwrap();
    assert_eq!(
        (failed_checks(&costly), on_display(&costly, 75.0).shown_fps),
        ("pictures".into(), 37.5)
    );
    assert!(costly.outcome(Check::Pictures).text().ends_with("See the lesson vsync."));
}

#[test]
fn built_in_policies_are_checked_alike() {
    for (keys, wanted) in [
        ("policy = 'catch-up'", ""),
        ("policy = 'catch-up', max_ticks = 'none'", "overload away"),
        ("policy = 'keep-backlog'", "away"),
        ("policy = 'variable'", "away step"),
        ("policy = 'frame-locked'", "speed smooth"),
        ("policy = 'unity'", "smooth"),
    ] {
        assert_eq!(
            failed_checks(&checked(&format!("lane = {{ {keys} }}")).unwrap()),
            wanted,
            "{keys}"
        );
    }
}

#[test]
fn a_script_that_throws_or_stops_in_a_mishap_fails_only_that_check() {
    let by_date = starting_point("variable-step")
        .replace("performance.now()", "Date.now()")
        .replace("function loop(now) {", "function loop() {\n  const now = Date.now();")
        .replace("tick(delta)", "tick(Math.min(delta, 0.1))");
    let report = report_on(&by_date);
    assert_eq!(failed_checks(&report), "clock step");
    let finding = report.outcome(Check::Clock).result.clone().unwrap_err();
    assert!(
        finding.cause.text.starts_with("Line 7, column")
            && finding.cause.text.contains("cannot go back")
    );
    assert_eq!((finding.at, report.outcome(Check::Clock).trial), (2 * SECOND, Trial::Clock));

    let never_wakes = starting_point("fixed-step")
        .replace("requestAnimationFrame(loop)", "id = requestAnimationFrame(loop)")
        + "document.addEventListener('visibilitychange', () => cancelAnimationFrame(id));";
    let report = report_on(&never_wakes);
    assert_eq!(failed_checks(&report), "away");
    assert!(report.outcome(Check::Away).text().contains("does not go on"));
}

#[test]
fn the_command_exits_by_faults_and_by_the_choices_that_it_is_told_to_count() {
    let [bad, sound] = ["tick-a-frame", "fixed-step"].map(starting_point);
    let jerky = sound.replace("scope.draw(saved / STEP)", "scope.draw()");
    let folder = folder(&[
        ("bad.js", &bad),
        ("sound.js", &sound),
        ("jerky.js", &jerky),
        ("wrong.js", "\nupdate();"),
    ]);
    for (arguments, status, words) in [
        ("bad.js", 1, "Failed: speed.\n"),
        ("sound.js --fail-on step --fail-on smooth", 0, ""),
        ("jerky.js --fail-on step", 0, ""),
        ("jerky.js --fail-on smooth", 1, "Failed: smooth.\n"),
        ("--set policy=variable", 1, "Failed: away.\n"),
        ("wrong.js", 2, "tickscope: wrong.js, line 2, column 1: update is not defined."),
        ("bad.js --fail-on smoth", 2, "did you mean \"smooth\""),
        ("bad.js --set policy=unity", 2, "--set policy is of no use to a script"),
        ("", 2, "name the .js file"),
    ] {
        let ran = tickscope(folder.path(), &format!("check {arguments}"));
        assert_eq!(ran.status, Some(status), "{arguments}: {}", ran.err);
        assert!(ran.err.contains(words) && ran.err.is_empty() == words.is_empty(), "{}", ran.err);
    }
    let table = tickscope(folder.path(), "check bad.js").out;
    assert!(
        table.starts_with("speed     FAILS  The game runs at 240% on a 144 Hz display."),
        "{table}"
    );
    assert!(table.contains("\nsmooth    note ") && table.contains("\nspeed        50%"), "{table}");
}

#[test]
fn json_has_each_lanes_checks_and_displays() {
    let text = scripted("version = 1\n[[lane]]\npolicy = 'unity'", &starting_point("fixed-step"));
    let folder = folder(&[("two.toml", &text)]);
    let all = json(&tickscope(folder.path(), "check two.toml --json"));
    let [unity, script] = [0, 1].map(|lane| &all["lanes"][lane]);
    assert_eq!((&unity["name"], &script["name"]), (&"unity".into(), &"script".into()));
    let names: Vec<&String> = script["checks"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["speed", "pictures", "overload", "away", "clock", "step", "smooth"]);
    assert_eq!(unity["checks"]["smooth"]["holds"], false);
    assert_eq!(unity["checks"]["step"]["text"], "Every tick is 20 ms long.");
    let rates: Vec<_> =
        (0..8).map(|place| script["displays"][place]["refresh_hz"].as_f64().unwrap()).collect();
    assert_eq!(rates, [30.0, 59.94, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0]);
    assert_eq!(script["displays"][6]["shown_fps"], 144.0);
    assert!(["speed", "judder_ms"].iter().all(|key| script["displays"][0][key].is_f64()));
}

#[test]
fn the_readme_quotes_what_the_command_prints() {
    let readme = include_str!("../../../README.md");
    let script = readme.split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = folder(&[("loop.js", script)]);
    let quoted =
        readme.split("$ tickscope check loop.js\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(
        quoted.contains("240%")
            && tickscope(folder.path(), "check loop.js").out.starts_with(quoted)
    );
}

#[test]
fn the_manuals_loop_passes_every_check() {
    let manual = include_str!("../../../docs/your-loop.md");
    let script = manual.split("```js\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(report_on(script).outcomes.iter().all(CheckOutcome::holds));
}

/// The libraries are npm's own files, from the folder that `scripts/soak` installs them in.
#[test]
#[ignore = "it needs the libraries from npm"]
fn soak_libraries_from_npm_run_unedited() {
    let modules = std::path::PathBuf::from(std::env::var("TICKSCOPE_LIBRARIES").unwrap());
    let report = |library: &str, glue: &str| {
        let folder = folder(&[("glue.js", glue)]);
        let ran = tickscope(
            folder.path(),
            &format!("check {} glue.js --json", modules.join(library).display()),
        );
        let lane =
            serde_json::from_str::<serde_json::Value>(&ran.out).expect(&ran.err)["lanes"][0].take();
        let checks = lane["checks"].as_object().unwrap().iter();
        let failed: Vec<&str> = checks
            .filter(|(_, own)| own["holds"] == false)
            .map(|(name, _)| name.as_str())
            .collect();
        (failed.join(" "), lane["displays"][3]["shown_fps"].as_f64().unwrap())
    };
    let glue = "MainLoop.setUpdate((ms) => scope.tick(ms / 1000)).setDraw(scope.draw).setMaxAllowedFPS(60).start();";
    near(report("mainloop.js/src/mainloop.js", glue).1, 37.5, 1e-3);
    let glue = "const engine = Matter.Engine.create(), runner = Matter.Runner.create();
                Matter.Events.on(engine, 'afterUpdate', (event) => scope.tick(event.delta / 1000));
                Matter.Events.on(runner, 'afterTick', () => scope.draw());
                Matter.Runner.run(runner, engine);";
    assert_eq!(report("matter-js/build/matter.js", glue).0, "smooth");
    let glue = "kontra.GameLoop({ clearCanvas: false, update: scope.tick, render: () => scope.draw() }).start();";
    assert_eq!(report("kontra/kontra.js", glue).0, "overload smooth");
}
