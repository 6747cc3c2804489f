//! Scripts that go wrong, by accident or on purpose.

use tickscope::app::{Command, Request};
use tickscope::formats::built_in;
use tickscope::run::slices;
use tickscope::script::{MistakeKind, ScriptLog};
use tickscope::{desktop, interpreter};

use super::support::{User, app, scenario, script_log, scripted, starting_point};

/// Each script, with the words that name the limit which it passes. The browser's tests use them too.
fn hostile() -> Vec<(String, String)> {
    serde_json::from_str(include_str!("../../scripts/hostile.json")).unwrap()
}

/// A busy computer may pass the time limit before it has counted up to another.
fn names_the_limit(message: &str, limit: &str) -> bool {
    message.contains(limit) || message.contains("time limit")
}

#[test]
fn the_usual_mistakes_get_their_line_and_a_plain_sentence() {
    let in_a_frame = |line: &str| {
        format!(
            "let last = 0;\nfunction frame(now) {{\n  {line}\n  requestAnimationFrame(frame);\n}}\nframe();"
        )
    };
    for (script, line, words) in [
        (in_a_frame("update(now);"), Some(3), "update is not defined. Call scope.tick(seconds)"),
        (in_a_frame("render();"), Some(3), "render is not defined. Call scope.draw()"),
        (in_a_frame("scope.tik(1);"), Some(3), "scope.tik is not a function."),
        (
            in_a_frame("scope.tick(1000 / 60);"),
            Some(3),
            "given 16.7, which looks like milliseconds",
        ),
        (
            in_a_frame("scope.tick((now - last) / 1000);"),
            Some(3),
            "NaN. That often comes from a first call with no timestamp",
        ),
        (
            in_a_frame("scope.tick((Date.now() - last) / 1000);"),
            Some(3),
            "far more than has passed",
        ),
        (
            in_a_frame("scope.tick();"),
            Some(3),
            "length in seconds, such as 1 / 60, and was given nothing.",
        ),
        (
            in_a_frame("scope.draw(1 / 0);"),
            Some(3),
            "takes an alpha from 0 to 1, and was given Infinity.",
        ),
        (in_a_frame("let delta: number = 0;"), Some(3), "looks like TypeScript"),
        (in_a_frame("double delta = 0;"), Some(3), "a type from C, C# or Java"),
        (
            in_a_frame("if (!last) scope.tik(last);"),
            Some(3),
            "TypeError: scope.tik is not a function.",
        ),
        (
            in_a_frame("this.update(now / 1000);"),
            Some(3),
            "this.update is not a function. A method",
        ),
        (
            in_a_frame(&format!("{}(;", "last = void 0;".repeat(30))),
            Some(3),
            "JavaScript: unexpected",
        ),
        (in_a_frame("new Image();"), Some(3), "no page or canvas"),
        (in_a_frame("public void run() {}"), Some(3), "a type from C, C# or Java"),
        (in_a_frame("last = System.nanoTime();"), Some(3), "Read the clock with performance.now()"),
        (
            in_a_frame("last = lastUpdate;"),
            Some(3),
            "lastUpdate is not defined. Check its spelling",
        ),
        (
            in_a_frame("scope.tick(performance.now() / 1000); scope.draw();"),
            Some(3),
            "all the time since the start",
        ),
        (
            starting_point("uncapped").replace("1000 / 60", "1 / 60").replace(" / 1000", ""),
            Some(10),
            "milliseconds compared with a step in seconds",
        ),
        (in_a_frame("document.getElementById('c');"), Some(3), "no page or canvas"),
        (
            in_a_frame("(async () => { await 1; missing(); })();"),
            Some(3),
            "missing is not defined.",
        ),
        (in_a_frame("setTimeout(scope.draw(), 1);"), Some(3), "Write its name alone"),
        (in_a_frame("scope.draw();"), None, "never ticks"),
        (in_a_frame("scope.tick(1 / 60);"), None, "never draws"),
        (in_a_frame(""), None, "never ticks or draws"),
        ("for (;;) performance.now();".into(), None, "never ticks or draws"),
        ("scope.tick(1 / 60); scope.draw();".into(), None, "never asks for another frame"),
        ("function frame() {\n".into(), Some(2), "has been left open"),
        ("export function frame() {}".into(), Some(1), "no modules"),
        (String::new(), None, "ends without ticking or drawing"),
    ] {
        let mistake = script_log("", &script).mistake.clone().expect(&script);
        assert!(mistake.text.contains(words), "{script}\n{mistake}");
        assert_eq!(mistake.place.map(|place| place.line), line, "{script}\n{mistake}");
    }
}

#[test]
fn a_tick_that_is_as_long_as_the_time_away_or_a_leap_of_the_clock_is_no_mistake() {
    let by_date = starting_point("variable-step").replace("performance.now()", "Date.now()");
    let by_date =
        by_date.replace("function loop(now) {", "function loop() { const now = Date.now();");
    for mishap in ["away = { at = '1s', length = '5s' }", "clock_jump = { at = '1s', by = '1h' }"] {
        assert_eq!(script_log(mishap, &by_date).mistake, None);
    }
}

#[test]
fn the_window_goes_on_drawing_through_each_hostile_script_and_the_next_one_runs() {
    let mut app = app(built_in::your_loop());
    app.wait_for_checks();
    for (script, limit) in hostile() {
        app.command(Command::SetScript(0, script.as_str().into()));
        let before = app.bench().run().playhead();
        app.step();
        assert_ne!(app.bench().run().playhead(), before, "{script}");
        app.wait_until(|app| !app.bench().run().is_waiting_for_a_script());
        let script_state = app.bench().run().script(0).unwrap();
        let message = script_state.answer().unwrap().mistake.as_ref().unwrap().to_string();
        assert!(names_the_limit(&message, &limit), "{script}: {message}");
        assert!(script_state.shows_an_earlier_script());
    }
    app.command(Command::SetScript(0, "".into()));
    app.request(Request::OfferScript(0, starting_point("fixed-step").into()));
    app.wait_for_checks();
    assert!(app.sees("All seven checks hold."));
}

/// With no watchdog, a limit that had stopped counting could not hide behind the time limit.
#[test]
fn the_interpreter_itself_ends_each_script_whose_limit_it_counts() {
    let try_all = || {
        for (script, limit) in hostile().into_iter().filter(|(_, limit)| limit != "time limit") {
            let job = scenario(&scripted("", &script)).script_job(0).unwrap();
            let log = interpreter::answer(&postcard::to_stdvec(&job).unwrap(), || ()).unwrap();
            let mistake = postcard::from_bytes::<ScriptLog>(&log).unwrap().mistake.unwrap();
            assert!(mistake.text.contains(&limit), "{script}: {mistake}");
        }
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(try_all).unwrap().join().unwrap();
}

#[test]
fn an_interpreter_that_cannot_be_started_is_no_fault_of_the_scripts() {
    let scripts = desktop::scripts_run_by(Ok("no-such-program".into()), 1);
    let job = scenario(&scripted("", "")).script_job(0).unwrap();
    let mistake = slices::without_pause(scripts.run(&job)).mistake.clone().unwrap();
    assert!(
        mistake.kind == MistakeKind::NoInterpreter
            && mistake.text.contains("could not be started: no-such-program")
    );
}

#[cfg(target_os = "linux")]
mod processes {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::super::support::{Ran, binary, folder};
    use super::{hostile, names_the_limit};

    /// The processes whose working folder is this one.
    fn working_in(folder: &std::path::Path) -> usize {
        let is_there = |entry: &std::fs::DirEntry| {
            entry.path().join("cwd").read_link().is_ok_and(|own| own == folder)
        };
        std::fs::read_dir("/proc").unwrap().flatten().filter(is_there).count()
    }

    #[track_caller]
    fn wait_for(what: &str, is_so: impl Fn() -> bool) {
        let happens = (0..1_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_so()
        });
        assert!(happens, "it never happened: {what}");
    }

    /// Each process may have a gigabyte of addresses, and ten seconds of a core.
    #[test]
    fn each_hostile_script_ends_in_a_message_under_a_cap_on_memory_and_time() {
        for (script, limit) in hostile() {
            let folder = folder(&[("hostile.js", &script)]);
            let mut capped = Command::new("sh");
            capped.args(["-c", "ulimit -v 1000000; ulimit -t 10; exec \"$0\" run hostile.js"]);
            capped.arg(env!("CARGO_BIN_EXE_tickscope")).current_dir(folder.path());
            let ran = Ran::from(capped.output().unwrap());
            assert!(
                ran.status == Some(2) && names_the_limit(&ran.err, &limit),
                "{script}: {}",
                ran.err
            );
            wait_for("no process is left", || working_in(folder.path()) == 0);
        }
    }

    #[test]
    fn an_interpreter_that_is_stuck_in_a_built_in_ends_with_an_app_that_is_killed() {
        let folder =
            folder(&[("stuck.js", "const all = new Array(2e6).fill(0); for (;;) all.indexOf(1);")]);
        let mut app = binary(folder.path(), "run stuck.js").stderr(Stdio::null()).spawn().unwrap();
        wait_for("the interpreter starts", || working_in(folder.path()) >= 2);
        app.kill().unwrap();
        app.wait().unwrap();
        wait_for("the interpreter ends", || working_in(folder.path()) == 0);
    }
}
