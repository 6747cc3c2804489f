//! What the window writes and says of sweeps, stills, answers and files that it cannot read.

use egui::Key as Keyboard;
use tickscope::analysis::{Summary, Verdict};
use tickscope::app::{Command, Purpose, Question, Request};
use tickscope::sim::{Key, Value};

use super::editor::Editor;
use super::support::{SECOND, User, app_on, column, folder, scenario, summaries, tickscope};

/// The stall makes 12 ticks of 50 ms due, after the file has changed the cap.
const CHANGED_CAP: &str = "version = 1
lane.tick_hz = 20
change = { at = '1s', max_ticks = 4 }
hitch = { at = '3s', length = '600ms' }
";

#[test]
fn a_sweep_holds_each_value_through_the_files_own_changes_and_says_so() {
    let folder = folder(&[("mine.toml", CHANGED_CAP)]);
    let ran = tickscope(folder.path(), "sweep mine.toml --vary max_ticks=2,8,12 --csv -");
    assert_eq!(column(&ran.out, "lost_ms"), [500.0, 200.0, 0.0]);
    assert!(ran.err.contains("the timed changes of max_ticks are left out"), "{}", ran.err);
    let ran = tickscope(folder.path(), "sweep mine.toml --vary tick_cost=0ms --csv -");
    assert_eq!((column(&ran.out, "lost_ms"), &ran.err[..]), (vec![400.0], ""));
}

#[test]
fn a_sweep_also_leaves_out_a_change_of_policy_that_would_reset_what_it_varies() {
    let folder =
        folder(&[("mine.toml", &CHANGED_CAP.replace("max_ticks = 4", "policy = 'godot'"))]);
    let ran = tickscope(folder.path(), "sweep mine.toml --vary max_ticks=2,8,12 --csv -");
    assert_eq!(column(&ran.out, "lost_ms"), [500.0, 200.0, 0.0]);
    assert!(ran.err.contains("the timed changes of policy are left out"), "{}", ran.err);
}

#[test]
fn a_sweep_of_the_tick_rate_keeps_a_change_of_policy_which_leaves_that_rate_alone() {
    let folder = folder(&[("mine.toml", &CHANGED_CAP.replace("max_ticks = 4", "policy = 'bevy'"))]);
    let ran = tickscope(folder.path(), "sweep mine.toml --vary tick_hz=20 --csv -");
    // Bevy clamps the frame of 617 ms to 250 ms.
    assert_eq!(column(&ran.out, "lost_ms")[0].round(), 367.0);
    assert!(!ran.err.contains("left out"), "{}", ran.err);
}

#[test]
fn the_windows_sweep_is_exported_as_the_command_writes_it() {
    let mut editor = Editor::new(CHANGED_CAP);
    let app = &mut editor.app;
    app.choose(&["View", "Sweep"]);
    app.enter("Rows values", "20");
    app.enter("Columns values", "2,8,12");
    app.click("Run sweep");
    app.wait_until(|app| app.sees("max_ticks = "));
    assert!(!app.sees("Out of date"));
    let path = editor.path.with_file_name("sweep.csv");
    app.click("Export as CSV");
    app.enter("Path", &path.display().to_string());
    app.wait_until(|app| app.sees("Wrote "));
    let arguments = "sweep mine.toml --vary tick_hz=20 --vary max_ticks=2,8,12 --csv -";
    let ran = tickscope(path.parent().unwrap(), arguments);
    assert_eq!(std::fs::read_to_string(path).unwrap(), ran.out);
}

#[test]
fn a_saved_change_can_be_deleted_from_the_file() {
    let mut editor = Editor::new(CHANGED_CAP);
    editor.app.choose(&["A change at 1 s: cap 4", "Delete"]);
    assert_eq!(editor.save(), CHANGED_CAP.replace("change = { at = '1s', max_ticks = 4 }\n", ""));
}

#[test]
fn a_still_is_taken_with_no_message_over_it() {
    let mut editor = Editor::new("version = 1");
    editor.app.command(Command::Set(Key::TickHz, Value::Number(30.0)));
    editor.app.shortcut(Keyboard::Z);
    assert!(editor.app.shell().notices.message.is_some());
    editor.app.request(Request::UsePath(Purpose::Still, editor.path.with_extension("png")));
    assert!(editor.app.shell().notices.message.is_none());
}

#[test]
fn an_answer_is_named_for_its_homework_and_its_student() {
    let mut app = app_on("title = 'Lose nothing!'\neditable = ['tick_hz']\nexpect.lost_ms = 0");
    for (student, wanted) in
        [("", "lose-nothing-answer.toml"), ("Zoë ../Ng", "lose-nothing-zoë-ng.toml")]
    {
        app.enter("Your name", student);
        app.click("Save my answer as…");
        let question = app.shell().notices.question.clone();
        assert!(
            matches!(&question, Some(Question::Path { usual, .. }) if usual == wanted),
            "{question:?}"
        );
        app.click("Cancel");
    }
}

#[test]
fn the_graphs_of_homework_keep_its_whole_run_in_view_when_it_ends() {
    for duration in [10, 25] {
        let mut app = app_on(&format!(
            "duration = '{duration}s'\neditable = ['tick_hz']\nexpect.lost_ms = 0\nhitch = {{ at = '1s', length = '300ms' }}"
        ));
        app.command(Command::Seek(duration * SECOND - SECOND / 2));
        app.command(Command::Pause(false));
        app.run_steps(60);
        assert!(app.bench().run().is_over() && app.sees("A stall of 300 ms at 1 s"), "{duration}");
    }
}

#[test]
fn a_near_miss_has_just_the_decimals_that_tell_it_from_the_limit() {
    // The one long frame is 7 refreshes at 60 Hz, which is 116.666… ms.
    let homework = scenario(
        "hitch = { at = '1s', length = '100ms' }\nexpect.longest_frame_ms = { min = 117 }",
    );
    let lanes: Vec<Summary> = summaries(&homework);
    assert_eq!(Verdict::on_expectations(&homework, &lanes).goals[0].found, "now 116.7 ms");
}

#[test]
fn only_text_is_told_to_be_saved_as_utf_8() {
    let folder = folder(&[]);
    let unmarked: Vec<u8> = "version = 1\n".bytes().flat_map(|byte| [byte, 0]).collect();
    let png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01";
    for (bytes, is_text) in [(&unmarked[..], true), (&png[..], false)] {
        std::fs::write(folder.path().join("file"), bytes).unwrap();
        for command in ["run file", "inspect file"] {
            let ran = tickscope(folder.path(), command);
            assert_eq!(ran.status, Some(2));
            assert_eq!(
                (ran.err.contains("UTF-8"), ran.err.contains("not text")),
                (is_text, !is_text)
            );
        }
    }
}
