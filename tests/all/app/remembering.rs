//! The settings file.

use std::path::PathBuf;

use serde_json::{Value, json};
use tickscope::formats::preferences::Preferences;

use super::display_server::{Desktop, wait_for};
use super::support::{folder, tickscope};

const REMEMBERED: &str = r#"{ "version": 1, "light_theme": true, "zoom": 1.2, "window_size": [900, 600],
    "lessons": { "alpha": { "step": 2, "done": true } } }"#;

fn path(desktop: &Desktop) -> PathBuf {
    desktop.folder.path().join("tickscope/settings.json")
}

fn with_settings(text: &str) -> Desktop {
    let desktop = Desktop::x11();
    std::fs::create_dir(path(&desktop).parent().unwrap()).unwrap();
    std::fs::write(path(&desktop), text).unwrap();
    desktop
}

fn stored(desktop: &Desktop) -> Value {
    let text = std::fs::read_to_string(path(desktop)).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    let clean = Preferences::read(REMEMBERED.as_bytes()).unwrap();
    assert_eq!((clean.light_theme, clean.zoom, clean.window_size), (true, 1.2, Some([900, 600])));
    assert!(clean.lessons.is_done("alpha") && !clean.lessons.is_done("stall"));
    let from_notepad = format!("\u{feff}{}", REMEMBERED.replace('\n', "\r\n"));
    assert_eq!(Preferences::read(from_notepad.as_bytes()).unwrap(), clean);
    assert_eq!(Preferences::read(br#"{ "version": 1 }"#).unwrap(), Preferences::default());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_opens_as_it_was_left_and_adds_to_the_progress() {
    let mut desktop = with_settings(REMEMBERED).start("variable-step --screenshot last.png", &[]);
    assert!(desktop.xdotool("getwindowgeometry %").contains("900x600"));
    desktop.xdotool("windowfocus % windowsize % 1000 640 key ctrl+0 key Next");
    let wanted = json!({
        "version": 1, "light_theme": true, "zoom": 1.0, "window_size": [1000, 640],
        "lessons": { "alpha": { "step": 2, "done": true }, "variable-step": { "step": 1, "done": false, "unanswered": [1, 2, 4] } }
    });
    wait_for("the new settings", || stored(&desktop) == wanted);
    desktop.xdotool("key ctrl+q");
    desktop.wait_for_exit();
    let (_, pixels) = desktop.last_picture();
    assert!(pixels.chunks(3).filter(|pixel| *pixel == [255; 3]).count() > 1_000 * 640 / 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_damaged_file_is_kept_aside_and_a_later_or_unwritable_one_is_left_alone() {
    let run = |desktop: Desktop| {
        let mut desktop = desktop.start("variable-step --quit-after 1s", &[]);
        desktop.wait_for_exit();
        desktop
    };
    let damaged = run(with_settings("{ \"version\": 1, \"zoo"));
    assert_eq!(stored(&damaged)["lessons"]["variable-step"]["step"], 0);
    let kept = std::fs::read_to_string(path(&damaged).with_file_name("settings.damaged.json"));
    assert_eq!(kept.unwrap(), "{ \"version\": 1, \"zoo");
    drop(damaged);

    let later = run(with_settings(r#"{ "version": 2, "zoom": "large" }"#));
    assert_eq!(stored(&later), json!({ "version": 2, "zoom": "large" }));
    drop(later);

    let blocked = Desktop::x11();
    std::fs::write(blocked.folder.path().join("tickscope"), "a file").unwrap();
    let blocked = run(blocked);
    assert_eq!(std::fs::read_to_string(blocked.folder.path().join("tickscope")).unwrap(), "a file");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn run_and_shot_neither_read_nor_write_it() {
    let folder = folder(&[]);
    let shot = || {
        assert_eq!(
            tickscope(folder.path(), "shot alpha --size 640x400 --out a.png").status,
            Some(0)
        );
        std::fs::read(folder.path().join("a.png")).unwrap()
    };
    let plain = shot();
    assert_eq!(tickscope(folder.path(), "run alpha").status, Some(0));
    // This fails if either has made it.
    std::fs::create_dir(folder.path().join("tickscope")).unwrap();
    std::fs::write(folder.path().join("tickscope/settings.json"), REMEMBERED).unwrap();
    assert!(shot() == plain);
}
