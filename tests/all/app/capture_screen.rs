//! A capture's own frames in the window.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use tickscope::app::{Command, Purpose, Request};
use tickscope::formats::built_in;
use tickscope::sim::PolicyName;

use super::own_ticks::log_of_a_stall;
use super::support::{MS, TestApp, User, app, capture_of, folder};
use super::trace;

type App = Harness<'static, TestApp>;

fn dropped(text: &str, awaited: &str) -> (TempDir, App) {
    let folder = folder(&[("game.csv", text)]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.sees(awaited));
    app.run_steps(2);
    (folder, app)
}

#[test]
fn it_opens_on_what_the_player_saw_with_no_controls_for_loops() {
    let (_folder, mut app) = dropped(&trace::presentmon_now(), "80 frames in 830 ms");
    assert!(app.sees("The player saw 3 stutters in 830 ms. The worst lasted 40 ms, at 0.44 s."));
    assert!(app.sees("never shown: 2") && app.sees("Time between pictures, counted"));
    let frames = app.get_by_label("Frames of game.csv").rect();
    assert!(frames.width() > 800.0 && frames.height() > 300.0, "{frames:?}");
    assert!(!app.sees("Tick rate") && !app.sees("Stall"));

    app.click("Loops");
    assert!(app.sees("Tick rate") && !app.sees("Stall") && !app.sees("Stall length"));
}

#[test]
fn a_stutter_opens_in_the_pipeline_picture_with_its_cause() {
    for text in [trace::presentmon_now(), trace::presentmon_2()] {
        let (_folder, mut app) = dropped(&text, "3 stutters");
        app.click("40 ms at");
        assert!(app.sees("From the CPU to the screen"));
        assert!(app.sees("stayed 40 ms, where 10 ms was usual. The CPU was busy for 36 ms"));
        let painted = app.painted();
        assert!(
            ["CPU", "GPU", "queue", "display"].iter().all(|row| painted.contains(&(*row).into()))
        );
        assert!(
            painted.iter().any(|text| text.contains("36 ms") && text.len() < 20),
            "{painted:?}"
        );

        app.press(Keyboard::N);
        assert!(app.sees("The GPU was busy for 30 ms."));
        app.press(Keyboard::N);
        assert!(app.sees("The file's times cannot tell what held it up."));
        app.press(Keyboard::N);
        assert!(app.sees("There is no later stutter"));
        app.click("Close");
        assert!(!app.sees("From the CPU to the screen"));
    }
}

#[test]
fn two_captures_share_their_part_and_can_be_swapped() {
    let (folder, mut app) = dropped(&format!("{0}50\n{0}", "10\n".repeat(50)), "1 stutter");
    let after = folder.path().join("after.csv");
    std::fs::write(&after, "20\n".repeat(100)).unwrap();
    app.request(Request::UsePath(Purpose::Compare, after));
    app.wait_until(|app| {
        app.sees("Before: 1 stutter in 1,050 ms, of up to 50 ms. After: no stutter in 2 s.")
    });
    assert!(app.sees("longest frame: 50 then 20 ms"));
    let [upper, lower] =
        ["game", "after"].map(|name| app.get_by_label(&format!("Frames of {name}.csv")).rect());
    assert!(upper.x_range() == lower.x_range() && upper.bottom() <= lower.top() + 1.0);

    app.command(Command::ChoosePart(0..400 * MS));
    assert!(app.sees("Before: no stutter in 400 ms. After: no stutter in 400 ms."));
    app.click("Swap");
    assert!(app.sees("longest frame: 20 then 10 ms"));
    let short = capture_of(&[10 * MS; 9]).capture().cloned().map(Box::new);
    app.command(Command::CompareWith(short));
    app.command(Command::ChoosePart(200 * MS..400 * MS));
    assert!(app.sees("one has no frame in the chosen part"));
    app.click("Stop comparing");
    assert!(!app.sees("Before"));
}

#[test]
fn where_several_readings_fit_it_offers_each_with_its_first_frames() {
    let text = format!("frame,cpu,whole\n{}", "1,3,450\n".repeat(10));
    let (_folder, mut app) = dropped(&text, "Which reading is right?");
    assert!(app.bench().session().captures().loaded.as_ref().is_none());
    assert!(app.sees("Read cpu, in ms\n3 ms, 3 ms, 3 ms") && app.sees("Read whole, in µs\n450 µs"));
    app.click("Read whole, in ms");
    app.wait_until(|app| app.sees("10 frames in 4.5 s"));
}

#[test]
fn a_double_click_answers_only_the_first_of_two_questions() {
    let text = format!("{0}80.0 SLOW\n{0}Worst:\n80.0\n", "20.0\n".repeat(40));
    let (_folder, mut app) = dropped(&text, "Which reading is right?");
    let place = app.get_by_label_contains("Read with all such lines").rect().center();
    app.drag(&[place]);
    // No frame is drawn while the file is read again, so the two clicks stay close in time.
    std::thread::sleep(std::time::Duration::from_secs(1));
    app.wait_until(|app| app.sees("Read with the last lines"));
    app.run_steps(2);
    assert!(app.get_by_label_contains("Read with the last lines").rect().contains(place));
    app.drag(&[place]);
    app.run_steps(60);
    app.click("Read without the last lines");
    app.wait_until(|app| app.sees("81 frames in 1,680 ms"));
}

#[test]
fn a_log_with_ticks_opens_on_the_games_own_loop_and_can_be_compared_with_a_rule() {
    let (_folder, mut app) = dropped(&log_of_a_stall(), "41 frames");
    assert_eq!(app.bench().run().scenario().lane_names(), ["recorded"]);
    app.click("Compare with a second loop");
    let second = app.settings(1);
    assert_eq!((second.policy, second.tick_hz), (PolicyName::CatchUp, 20.0));
}

#[test]
fn samples_are_not_called_frames_and_are_not_said_to_be_free_of_stutters() {
    let (_folder, app) = dropped(include_str!("../../logs/sampled.csv"), "30 samples");
    assert!(
        app.sees("cannot show stutters")
            && !app.sees("No stutter")
            && !app.sees("stutters a minute")
    );
}

#[test]
fn its_figures_can_be_exported() {
    let (folder, mut app) = dropped(&"0.02\n".repeat(50), "50 frames in 1 s");
    let path = folder.path().join("figures.json");
    app.request(Request::UsePath(Purpose::CaptureJson, path.clone()));
    app.wait_until(|app| app.sees("Wrote"));
    assert!(std::fs::read_to_string(path).unwrap().contains("\"p99_ms\": 20.0"));
}

#[test]
fn the_strip_of_the_whole_capture_has_its_first_frame_and_its_last() {
    let calm = "10\n".repeat(20_000);
    for frames in [format!("30\n{calm}"), format!("{calm}30\n")] {
        let (_folder, app) = dropped(&format!("frame_time_ms\n{frames}"), "20,001 frames");
        let strip = app.get_by_label("The whole capture").rect();
        let mut tallest = 0.0_f32;
        for clipped in &app.output().shapes {
            let egui::Shape::Mesh(mesh) = &clipped.shape else { continue };
            for corners in mesh.vertices.chunks_exact(4) {
                let bar = egui::Rect::from_two_pos(corners[0].pos, corners[3].pos);
                if strip.expand(1.0).contains_rect(bar) {
                    tallest = tallest.max(bar.height());
                }
            }
        }
        // The strip goes up to 30 ms, so only that frame fills it.
        assert!(tallest > 0.9 * strip.height(), "{tallest} of {strip}");
    }
}
