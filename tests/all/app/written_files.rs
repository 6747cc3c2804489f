//! A file that is written keeps what it should, and replaces nothing that it should not.

use egui::Key as Keyboard;
use tickscope::app::{Purpose, Request};

use super::editor::{Editor, PLAIN};
use super::support::{User, binary, folder, tickscope};

#[test]
fn a_save_keeps_line_ends_and_a_byte_order_mark() {
    for (mark, end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n")] {
        let text = mark.to_owned() + &PLAIN.replace('\n', end);
        let mut editor = Editor::new(&text);
        editor.app.press(Keyboard::S);
        let saved = editor.save();
        assert!(saved.starts_with(&text) && saved.len() > text.len(), "{saved:?}");
        assert_eq!(saved.matches(end).count(), saved.matches('\n').count());
    }
}

#[test]
fn the_shortcut_for_save_as_asks_for_a_name_and_leaves_the_open_file_alone() {
    let mut editor = Editor::new(PLAIN);
    editor.app.press(Keyboard::S);
    editor.app.key_press_modifiers(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, Keyboard::S);
    editor.app.wait_until(|app| app.sees("Save scenario as"));
    assert!(editor.is_starred() && editor.on_disk() == PLAIN);
}

#[test]
fn comments_stay_in_a_file_with_flat_keys_or_a_single_table() {
    let flat = include_str!("../../documents/flat-keys.toml");
    let mut editor = Editor::with_overrides(flat, &["refresh_hz=30".into()]);
    editor.save();
    editor.app.click("Overwrite");
    assert_eq!(editor.on_disk(), flat.replace("144", "30"));

    let mut editor = Editor::new(include_str!("../../documents/single-table.toml"));
    editor.app.press(Keyboard::P);
    editor.app.press(Keyboard::R);
    let saved = editor.save();
    assert!(!editor.is_starred(), "it was saved with no question");
    for comment in ["# top note", "# The one lane.\n[lane]", "# why fifty", "# why four"] {
        assert!(saved.contains(comment), "{saved}");
    }
}

#[test]
#[cfg(unix)]
fn one_file_under_two_names_is_refused_and_a_dangling_link_is_written_through() {
    let folder = folder(&[("s.toml", PLAIN)]);
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("d")).unwrap();
    std::os::unix::fs::symlink("../z", path("d/link")).unwrap();
    std::os::unix::fs::symlink(".", path("here")).unwrap();
    for other_name in ["d/../z", "./z", "d/link", "here/z"] {
        let ran = tickscope(folder.path(), &format!("run s.toml --csv z --perfetto {other_name}"));
        assert!(
            ran.status == Some(2) && ran.err.contains("already an input or an output"),
            "{}",
            ran.err
        );
    }
    assert_eq!(tickscope(folder.path(), "run s.toml --csv d/link").status, Some(0));
    assert!(path("d/link").is_symlink());
    assert!(std::fs::read_to_string(path("z")).unwrap().starts_with("lane,frame,"));
}

#[test]
#[cfg(unix)]
fn a_signal_during_a_run_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder(&[("old.csv", "precious")]);
        let files = || folder.path().read_dir().unwrap().count();
        let mut command =
            binary(folder.path(), "run stall --set duration=24h --csv old.csv --perfetto new.json");
        let mut child = heeding_interrupts(&mut command).spawn().unwrap();
        while files() < 3 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        let kill = format!("kill -{name} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(files(), 1);
        assert_eq!(std::fs::read_to_string(folder.path().join("old.csv")).unwrap(), "precious");
    }
}

/// Tests that a shell started in the background ignore Ctrl+C, and so would their children.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal's action can only be reset between fork and exec")]
fn heeding_interrupts(command: &mut std::process::Command) -> &mut std::process::Command {
    use std::os::unix::process::CommandExt;

    // SAFETY: `signal` is async-signal-safe.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    }
}

#[test]
fn an_export_replaces_an_earlier_export_and_never_a_scenario_or_a_capture() {
    let homework = include_str!("../../documents/policy-homework.toml");
    let precious = [
        ("game.csv", "Application,ProcessID,msBetweenPresents\ngame.exe,7,16.5\ngame.exe,7,17\n"),
        ("bare.txt", "16\n17\n"),
        ("capframex.json", "{\"Hash\":\"1\",\"Runs\":[]}"),
        ("own.csv", "tick_hz,frames,frame_time_ms\n60,1,16\n60,2,17\n"),
        ("other.json", "{\"format\":\"theirs\",\"times\":[16,17]}"),
        ("ann.toml", homework),
        ("broken.toml", "version ="),
        ("scenario.txt", PLAIN),
        ("mistaken.txt", "version = 1\nlane.tick_hz ="),
    ];
    let folder =
        folder(&[&precious[..], &[("week.toml", homework), ("bob.toml", homework)]].concat());
    let mut editor = Editor::new(PLAIN);
    for (name, text) in precious {
        for command in ["--csv", "mark week.toml bob.toml --csv", "run stall --perfetto"] {
            let ran = tickscope(folder.path(), &format!("{command} {name}"));
            assert!(
                ran.status == Some(2) && ran.err.contains("an export never replaces"),
                "{}",
                ran.err
            );
        }
        editor.app.request(Request::UsePath(Purpose::Csv, folder.path().join(name)));
        editor.app.run_steps(3);
        assert!(editor.app.sees("an export never replaces"), "{name}");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    let exports = [
        "run stall --csv",
        "run stall --perfetto",
        "sweep stall --vary max_ticks=1..12 --csv",
        "mark week.toml bob.toml --csv",
        "run stall --csv",
    ];
    for command in exports {
        let ran = tickscope(folder.path(), &format!("{command} export"));
        assert_eq!(ran.status, Some(0), "{command}: {}", ran.err);
    }
}
