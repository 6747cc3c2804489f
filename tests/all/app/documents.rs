//! Opening, saving, reloading and exporting from the window.

use std::path::Path;

use egui_kittest::Harness;

use tickscope::analysis::Summary;
use tickscope::app::{Purpose, Request};
use tickscope::desktop::files;
use tickscope::formats::built_in;

use super::support::{TestApp, User, app, column, figure, folder};

const MINE: &str = "# Mine.\nversion = 1\n\n[[lane]]\ntick_hz = 30\n";

fn type_path(app: &mut Harness<TestApp>, purpose: Purpose, path: &Path) {
    app.request(Request::TypePath(purpose));
    app.run_steps(2);
    app.enter("Path", path.to_str().unwrap());
}

#[test]
fn a_failed_open_leaves_what_was_open() {
    let folder = folder(&[
        ("bad.toml", "version = 1\nsead = 1"),
        ("bad.csv", "no frames"),
        ("good.toml", MINE),
    ]);
    let mut app = app(built_in::first_screen());
    let run = app.bench().run().journal().run_number();
    type_path(&mut app, Purpose::Open, &folder.path().join("bad.toml"));
    assert!(app.sees("line 2: unknown key"));
    app.enter("Path", folder.path().join("bad.csv").to_str().unwrap());
    app.wait_until(|app| app.sees("not a capture"));
    assert_eq!((app.bench().run().journal().run_number(), app.settings(0).tick_hz), (run, 20.0));
    type_path(&mut app, Purpose::Open, &folder.path().join("good.toml"));
    assert_eq!(app.settings(0).tick_hz, 30.0);
}

#[test]
fn leaving_an_edited_file_asks_first_and_saves_what_was_done() {
    let folder = folder(&[("mine.toml", MINE)]);
    let path = folder.path().join("mine.toml");
    let mut app = app(files::open_scenario(&path).unwrap());
    app.press(egui::Key::S);
    for (answer, leaves) in [("Cancel", false), ("Save", true)] {
        app.request(Request::Quit);
        app.run_steps(3);
        app.click(answer);
        assert_eq!(app.state().app.shell.is_done(), leaves);
    }
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(
        saved.starts_with(MINE) && saved.contains("[[hitch]]") && saved.contains("length = \"1s\""),
        "{saved}"
    );
}

#[test]
fn a_file_that_changes_is_read_again_unless_that_would_lose_something() {
    let folder = folder(&[("mine.toml", MINE)]);
    let path = folder.path().join("mine.toml");
    let mut app = app(files::open_scenario(&path).unwrap());
    std::fs::write(&path, MINE.replace("30", "144")).unwrap();
    app.wait_until(|app| app.settings(0).tick_hz == 144.0);
    std::fs::write(&path, MINE.replace("30", "0")).unwrap();
    app.wait_until(|app| app.sees("line 5"));
    app.enter("Tick rate value", "50");
    std::fs::write(&path, MINE).unwrap();
    app.wait_until(|app| app.sees("changed on disk"));
    assert_eq!(app.settings(0).tick_hz, 50.0);
}

#[test]
fn with_no_system_dialog_save_asks_for_a_path_and_offers_a_name() {
    let mut app = app(built_in::first_screen());
    app.shortcut(egui::Key::S);
    app.enter("Path", "");
    let path = app.bench().document().origin().path.clone().unwrap();
    assert!(path.is_file() && path.ends_with("scenario.toml"), "{path:?}");
    assert!(!Path::new("scenario.toml").exists(), "it was written into the checkout");
    type_path(&mut app, Purpose::SaveAs, Path::new("anna"));
    assert!(path.with_file_name("anna.toml").is_file());
}

#[test]
fn exports_hold_the_run_and_ask_before_replacing() {
    let folder = folder(&[("frames.csv", "old")]);
    let mut app = app(built_in::first_screen());
    app.run_steps(30);
    app.press(egui::Key::Space);
    let frames = app.bench().run().selected_track().trace().records().len();
    let mut export = |purpose, name: &str| {
        type_path(&mut app, purpose, &folder.path().join(name));
        if purpose == Purpose::Csv {
            app.click("Replace");
        }
        app.wait_until(|app| app.sees("Wrote") && app.sees(name));
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    assert_eq!(column(&export(Purpose::Csv, "frames.csv"), "frame").len(), frames);
    assert!(export(Purpose::Json, "summary.json").contains(&format!("\"frames\": {frames},")));
    assert_eq!(
        export(Purpose::Perfetto, "trace.json").matches("\"name\":\"frame\"").count(),
        frames
    );
}

#[test]
fn a_lane_that_is_still_catching_up_with_a_capture_has_no_frame_as_long_as_the_rest_of_it() {
    // These frames last for five and a half minutes.
    let capture = format!("frame_time_ms\n{}", "16\n17\n".repeat(10_000));
    let folder =
        folder(&[("mine.toml", "version = 1\nlane.tick_hz = 300\n"), ("game.csv", &capture)]);
    let mut app =
        app(tickscope::desktop::files::open_scenario(&folder.path().join("mine.toml")).unwrap());
    app.state().clock.each_reading.set(11_000);
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.bench().run().machine().capture().is_some());
    for _ in 0..60 {
        app.run_steps(1);
        let painted = app.painted();
        let is_minutes = |words: &&String| words.ends_with("min");
        assert_eq!(painted.iter().find(is_minutes), None);
    }
    assert!(!app.bench().run().has_reached_horizon());
}

#[test]
fn a_dropped_capture_plays_through_three_engines() {
    let folder = folder(&[("game.csv", &format!("{0}1000\n{0}", "20\n".repeat(50)))]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.sees("101 frames in 3 s"));
    app.run_steps(2);
    assert_eq!(app.bench().run().scenario().lane_names(), ["unity", "godot", "bevy"]);
    assert_eq!(figure(&Summary::of(app.bench().run().tracks()[2].head()), "lost_ms"), 750.0);
    app.click("Loops");
    app.click("1 s at 2 s");
    assert!(app.sees("the frame before took 1 s, 667 ms of it clamped off"));
    app.click("Live");
    assert!(app.bench().run().transport().follows_clock() && app.sees("Capture"));
}
