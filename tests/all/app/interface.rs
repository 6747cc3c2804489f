//! The controls, driven by their labels.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tickscope::formats::built_in;
use tickscope::sim::{Cost, Draw, FrameRecord, Settings};

use super::support::{MS, SECOND, TestApp, User, app};

fn first_screen() -> Harness<'static, TestApp> {
    app(built_in::first_screen())
}

/// What the running lane itself has, not what the controls show.
fn lane(app: &Harness<TestApp>, lane: usize) -> Settings {
    *app.bench().run().tracks()[lane].head().lane().settings()
}

fn frames(app: &Harness<TestApp>) -> Vec<FrameRecord> {
    app.bench().run().selected_track().trace().records().iter().copied().collect()
}

#[test]
fn typed_values_reach_the_lane() {
    let mut app = first_screen();
    for (page, label, text) in [
        ("Loop", "Tick rate", "59.94"),
        ("Loop", "Catch-up cap", "300"),
        ("Loop", "Tick cost", "250 us"),
        ("Loop", "Time scale", "0.5x"),
        ("Events", "Allowance", "3"),
        ("Events", "Jobs a frame", "4"),
        ("Machine", "Render cost", "4ms"),
        ("Machine", "Frame limit", "24 fps"),
    ] {
        app.more(page);
        app.enter(&format!("{label} value"), text);
    }
    let set = lane(&app, 0);
    assert_eq!(
        (set.tick_hz, set.max_ticks, set.tick_cost, set.time_scale),
        (59.94, Some(300), Cost::fixed(250_000), 0.5)
    );
    assert_eq!(
        (set.allowance, set.max_jobs, set.render_cost, set.frame_limit),
        (3 * MS, Some(4), Cost::fixed(4 * MS), Some(24.0))
    );
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let mut app = first_screen();
    app.enter("Tick rate value", "20000");
    assert!(
        app.sees("Tick rate must be a number from 1 to 10,000") && lane(&app, 0).tick_hz == 20.0
    );
    app.enter("Tick rate value", "200");
    assert!(!app.sees("Tick rate must"));
}

#[test]
fn sliders_switches_and_menus_reach_the_lane() {
    let mut app = first_screen();
    app.get_by_label("Tick rate").set_value_accesskit(144.0);
    app.click("More controls");
    app.click("latest");
    app.click("Catch-up cap on");
    assert_eq!(
        (lane(&app, 0).tick_hz, lane(&app, 0).draw, lane(&app, 0).max_ticks),
        (144.0, Draw::Latest, None)
    );
    app.click("Catch-up cap on");
    assert_eq!(lane(&app, 0).max_ticks, Some(8));
    app.choose(&["Policy", "More policies", "step-limit"]);
    assert!(app.sees("Discard pending") && app.sees("Largest delta"));
    app.click("Policy");
    app.click("tickable");
    assert!(app.get_by_label("Catch-up cap").accesskit_node().is_disabled());
    app.click("Process ticks");
    app.run_steps(10);
    assert!(frames(&app).iter().rev().take(8).all(|frame| frame.ticks == 0));
}

#[test]
fn stall_spiral_protect_and_reset() {
    let mut app = first_screen();
    // The stall is 1,002 ms, which would make a 21st tick due if the accumulator were nearly full.
    app.run_steps(1);
    app.click("Stall 1 s");
    assert!(app.sees("so 20 ticks came due. 8 ran and 12 were dropped: 600 ms lost for good"));
    app.click("Spiral");
    app.run_steps(20);
    assert!(app.sees("safety valve") && app.bench().run().is_paused());
    assert!(app.sees("Below 30 fps it slows the game."));
    app.click("Protect: cap 2");
    assert_eq!(
        (lane(&app, 0).max_ticks, lane(&app, 0).tick_cost, app.bench().run().is_paused()),
        (Some(2), Cost::fixed(25 * MS), false)
    );
    app.choose(&["Edit", "Reset the first screen"]);
    assert_eq!((lane(&app, 0).tick_hz, lane(&app, 0).max_ticks), (20.0, Some(8)));
}

#[test]
fn hitches_and_bursts_repeat_as_asked() {
    let mut app = first_screen();
    app.more("Events");
    app.click("Burst every on");
    app.enter("Burst size value", "3");
    app.click("Burst now");
    app.enter("Stall length value", "50ms");
    app.enter("Stall every value", "0.5s");
    app.run_steps(100);
    assert_eq!(frames(&app).iter().map(|frame| frame.jobs).sum::<u32>(), 3);
    assert_eq!(frames(&app).iter().filter(|frame| frame.spent.hitch == 50 * MS).count(), 3);
}

#[test]
fn the_keyboard_pauses_steps_and_restarts() {
    let mut app = first_screen();
    app.run_steps(20);
    app.press(Keyboard::Space);
    let frame = |app: &Harness<TestApp>| app.bench().run().selected_track().picture().record.frame;
    let paused_at = frame(&app);
    for key in [Keyboard::ArrowRight, Keyboard::ArrowLeft, Keyboard::ArrowLeft, Keyboard::I] {
        app.press(key);
    }
    assert!(
        frame(&app) == paused_at - 1 && app.sees(&format!("Frame {} of catch-up", paused_at - 1))
    );
    app.press(Keyboard::R);
    assert!(frame(&app) < 6 && !app.bench().run().is_paused());
    app.press(Keyboard::F1);
    assert!(app.sees("Presenter mode"));
}

#[test]
fn a_control_acts_on_the_selected_lane_or_on_all() {
    let mut app = first_screen();
    app.click("Model");
    app.click("More controls");
    app.click("Compare with a second loop");
    app.enter("Catch-up cap value", "2");
    app.click("Edit all");
    app.enter("Tick rate value", "30");
    app.enter("Lane name", "tight one");
    assert_eq!(
        [0, 1].map(|index| (lane(&app, index).max_ticks, lane(&app, index).tick_hz)),
        [(Some(8), 30.0), (Some(2), 30.0)]
    );
    app.click("Table");
    assert!(app.sees("tight one: frames"));
    app.click("Lane 1");
    app.click("Remove");
    assert_eq!(app.bench().run().scenario().lane_names(), ["tight one"]);
}

#[test]
fn clicking_a_graph_opens_that_frame_in_the_inspector() {
    let mut app = first_screen();
    app.run_steps(400);
    app.click("Frames of catch-up");
    assert!(
        app.bench().run().is_paused()
            && (app.bench().run().playhead() - 5 * SECOND).abs() < 50 * MS
            && app.sees("Held before")
    );
    app.click("Code");
    app.key_press_modifiers(egui::Modifiers::SHIFT, Keyboard::ArrowRight);
    app.run_steps(3);
    assert!(app.sees("tick(period) 1 of 1"));
    app.get_by_label("Copy as Rust").click();
    app.step();
    assert!(app.output().platform_output.commands.iter().any(|command| matches!(command, egui::OutputCommand::CopyText(text) if text.contains("FrameClock::new(20)"))));
}

#[test]
fn a_cell_of_the_heat_map_opens_as_a_lane() {
    let mut app = first_screen();
    app.click("Model");
    app.choose(&["View", "Sweep"]);
    app.enter("Rows values", "30,40,50");
    app.enter("Columns values", "2..4");
    app.click("Run sweep");
    app.wait_until(|app| app.sees("it slows the game"));
    app.click("Heat map");
    assert_eq!((lane(&app, 1).tick_hz, lane(&app, 1).max_ticks), (40.0, Some(3)));
}

#[test]
fn the_words_keep_a_frames_own_length_apart_from_its_delta() {
    let mut app = first_screen();
    app.click("Model");
    app.press(Keyboard::N);
    assert!(app.sees("This one took 617 ms, 600 ms of it a hitch."));
    app.press(Keyboard::ArrowRight);
    assert!(app.sees("the frame before took 617 ms, so 12 ticks came due: 8 ran, 4 dropped. This one took 16.7 ms."));
    app.press(Keyboard::C);
    app.key_press_modifiers(egui::Modifiers::SHIFT, Keyboard::ArrowLeft);
    app.run_steps(3);
    assert!(app.sees("Tick 7 of the 8") && app.sees("due = floor(held / period) 12 ticks"));
}
