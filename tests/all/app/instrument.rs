//! The first screen: its layout, its one moment, the spiral's story and presenter mode.

use egui::accesskit::Role;
use egui::{Key as Keyboard, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tickscope::app::{Command, PlatformKind};
use tickscope::formats::built_in;
use tickscope::machine::Mode;
use tickscope::sim::{Cost, Key, Value};

use super::hands::{AROUND, Hand, on_a_phone};
use super::support::{MS, SECOND, TestApp, User, app, app_in, app_in_lesson, app_on, capture_of};

type App = Harness<'static, TestApp>;

fn first_screen() -> App {
    app(built_in::first_screen())
}

/// Every button, slider and field, but for the marks, which scroll with the graphs.
fn controls(app: &App) -> Vec<(String, Rect)> {
    let roles = [Role::Button, Role::Slider, Role::CheckBox, Role::SpinButton, Role::ComboBox];
    let nodes = app.query_all_by(|node| roles.contains(&node.role()));
    let named = nodes.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect()));
    let is_drawn =
        |name: &str| ["A ", "View of", "Frames of"].iter().any(|own| name.starts_with(own));
    named.filter(|(name, _)| !is_drawn(name)).collect()
}

/// Each control that was there is still in its place, under its name.
#[track_caller]
fn assert_none_has_moved(before: &[(String, Rect)], app: &App, after_what: &str) {
    let now = controls(app);
    // A handle goes with its line, and the one button for playing and pausing is meant to change.
    let is_free = |name: &str| name.ends_with(" line") || ["Pause", "Play"].contains(&name);
    for control in before.iter().filter(|(name, _)| !is_free(name)) {
        assert!(now.contains(control), "after {after_what}, {control:?} is not among {now:?}");
    }
}

#[test]
fn the_scene_has_a_quarter_of_the_window_and_there_are_fewer_controls_than_the_32_of_old() {
    let mut app = first_screen();
    // With the harness's margin, the app's own room is then 1280×720.
    assert!(app.state().interface.scenes()[0].arena.area() >= 0.25 * 1_280.0 * 720.0);
    assert!(app.get_by_label("Frames of catch-up").rect().height() > 4.0 * 150.0);
    assert!(controls(&app).len() <= 27, "{:?}", controls(&app));
    app.click("View");
    assert!(app.sees("Presenter mode") && !app.sees("Lag graph") && !app.sees("Larger"));
}

#[test]
fn no_button_moves_or_changes_its_meaning_whatever_is_pressed() {
    for mut app in [first_screen(), on_a_phone(first_screen())] {
        let is_wide = app.sees("More controls");
        let before = controls(&app);
        let presses =
            ["Stall 1 s", "Spiral", "Spiral", "Protect: cap 2", "Back to normal", "Pause", "Play"];
        let drawers = ["More controls", "Machine", "Frames of catch-up", "Close the drawer"];
        for label in presses.iter().chain(drawers.iter().filter(|_| is_wide)) {
            app.click(label);
            app.run_steps(20);
            assert_none_has_moved(&before, &app, label);
        }
    }
}

#[test]
fn a_spiral_tells_its_cause_its_growth_its_cure_its_price_and_the_way_back() {
    let mut app = first_screen();
    app.run_steps(10);
    app.click("Spiral");
    app.run_steps(3);
    assert!(app.sees("A spiral of death") && app.sees("each frame is longer than the last"));
    assert!(app.sees("One tick covers 16.7 ms, but it costs 25 ms"));
    app.run_steps(20);
    assert!(app.sees("The safety valve stopped the spiral") && app.sees("A game would have hung"));
    let graphs = app.get_by_label("Frames of catch-up").rect();
    let (protect, back) =
        (app.get_by_label("Protect: cap 2").rect(), app.get_by_label("Back to normal").rect());
    assert!(!graphs.intersects(protect.union(back)));

    // The second half of a double click must not start the spiral again, or leave it.
    for _ in 0..2 {
        Hand::Mouse.drag(&mut app, protect.center(), Vec2::ZERO);
    }
    app.run_steps(60);
    // Two ticks of 25 ms, four jobs of 0.45 ms and a render of 1 ms cover 33.3 ms.
    assert!(app.sees("Protected, but the game runs slow") && app.sees("2 ticks in 52.8 ms"));
    assert!(app.sees("at 63% speed") && app.get_by_label("Back to normal").rect() == back);

    app.click("Back to normal");
    let lane = app.settings(0);
    assert_eq!((lane.tick_hz, lane.max_ticks, lane.tick_cost), (20.0, Some(8), Cost::fixed(MS)));
    app.run_steps(70);
    assert!(app.sees("The loop keeps up"));
}

#[test]
fn a_loop_is_called_protected_only_once_its_frames_have_reached_its_cap() {
    let mut app = app_on("lane = { tick_cost = '25ms', max_ticks = 60 }");
    app.command(Command::Seek(700 * MS));
    assert!(app.sees("A spiral of death") && !app.sees("100% speed"));
    app.command(Command::Seek(9 * SECOND));
    assert!(app.sees("Protected, but the game runs slow"));
    app.press(Keyboard::P);
    assert_eq!(app.bench().run().settings_to_edit(0).max_ticks, Some(2));
}

#[test]
fn in_a_spiral_the_world_runs_only_as_fast_as_its_ticks_can() {
    let mut app = app_on("duration = '1min'\nlane = { tick_cost = '25ms', max_ticks = 'none' }");
    app.command(Command::Seek(30 * SECOND));
    // Ticks of 25 ms are 40 a second, and each covers a sixtieth.
    assert!(app.sees("40 ticks/s · 67% speed"), "{:?}", app.painted());
}

#[test]
fn a_protected_loops_speed_is_its_ticks_over_its_frames_length_in_every_frame() {
    // With no vsync, a frame is two ticks of 26 ms and a render of 2 ms. The ticks cover 33.3 ms.
    let mut app = app_on("lane = { tick_cost = '26ms', max_ticks = 2, vsync = false }");
    for tenth in 20..40 {
        app.command(Command::Seek(tenth * SECOND / 10));
        assert!(app.sees("2 ticks in 54 ms") && app.sees("at 62% speed"), "{:?}", app.painted());
    }
}

#[test]
fn a_spirals_growth_leaves_out_the_jump_that_a_stall_made() {
    let spiral = "lane = { tick_cost = '25ms', max_ticks = 'none' }";
    let mut app = app_on(&format!("{spiral}\nhitch = {{ at = '100ms', length = '600ms' }}"));
    app.command(Command::Seek(3_800 * MS));
    let painted = app.painted().concat();
    let (_, lengths) = painted.split_once("longer than the last: ").unwrap();
    let first: f64 = lengths.split(' ').next().unwrap().parse().unwrap();
    assert!(first > 600.0, "{lengths}");
}

#[test]
fn a_stall_is_not_announced_over_a_spiral_until_its_frame_is_next() {
    let spiral = "lane = { tick_cost = '25ms', max_ticks = 'none' }";
    let text = format!("{spiral}\nhitch = {{ at = '3s', length = '600ms' }}");
    let mut app = app_on(&text);
    app.command(Command::UseMode(Mode::Live));
    app.run_steps(4);
    while !app.painted().concat().contains("Stalling for 600 ms") {
        assert!(!app.painted().concat().contains("A planned stall"));
        assert!(app.bench().run().playhead() < 3 * SECOND);
        app.step();
    }
    app.step();
    assert_eq!(app.bench().run().selected_track().head().lane().record().spent.hitch, 600 * MS);
}

#[test]
fn the_way_back_is_to_what_the_user_had_set_even_after_a_restart() {
    let mut app = first_screen();
    app.enter("Tick rate value", "30");
    for key in [Keyboard::P, Keyboard::P, Keyboard::P] {
        app.press(key);
    }
    assert_eq!((app.settings(0).tick_hz, app.settings(0).max_ticks), (30.0, Some(8)));
    for command in [Command::Spiral, Command::Restart, Command::Recover] {
        app.command(command);
    }
    assert_eq!((app.settings(0).tick_hz, app.settings(0).tick_cost), (30.0, Cost::fixed(MS)));

    // A file that was always overloaded gets ticks that cost half of their 20 ms.
    let mut app = app_on("lane = { tick_hz = 50, tick_cost = '30ms' }");
    app.click("Back to normal");
    assert_eq!(app.settings(0).tick_cost, Cost::fixed(10 * MS));
}

#[test]
fn everything_describes_the_frame_that_is_pointed_at_until_the_pointer_rests() {
    let mut app = app_on("lane.tick_hz = 20\nhitch = { at = '3s', length = '600ms' }");
    app.run_steps(300);
    app.press(Keyboard::I);
    let is_about_the_stall = |app: &App| {
        ["At 3.62 s:", "8 ticks ran, 4 dropped", "Pending: 12 ticks due", "less 4 ticks dropped"]
            .map(|words| app.sees(words))
    };
    assert_eq!(is_about_the_stall(&app), [true; 4]);
    assert!(app.painted().contains(&"3.62 s".into()));

    let graphs = app.get_by_label("Frames of catch-up").rect();
    app.hover_at(graphs.lerp_inside([0.33, 0.1]));
    app.run_steps(3);
    assert_eq!(is_about_the_stall(&app), [false; 4]);
    assert!(app.sees("At 3 s:") && app.sees("Frame time: 617 ms") && app.sees("Dropped: none"));
    app.run_steps(100);
    assert_eq!(is_about_the_stall(&app), [true; 4]);
}

#[test]
fn many_lanes_have_a_row_each_on_one_time_axis_and_one_name_everywhere() {
    let lanes = "lane = [{ max_ticks = 8 }, { max_ticks = 12 }]";
    let app = app_on(lanes);
    assert!(app.painted().contains(&"catch-up 2 (cap 12)".into()), "{:?}", app.painted());
    assert_eq!(app.bench().run().scenario().lane_names()[1], "catch-up 2");

    let mut app = app_on(&"[[lane]]\n".repeat(5));
    let names = app.bench().run().scenario().lane_names();
    let row = |name: &String| app.get_by_label(&format!("Frames of {name}")).rect();
    let rows: Vec<Rect> = names.iter().map(row).collect();
    for pair in rows.windows(2) {
        assert!(pair[0].x_range() == pair[1].x_range() && pair[0].bottom() <= pair[1].top());
    }
    assert!(rows[0].height() > 90.0 && rows[0].width() > 500.0, "{:?}", rows[0]);
    assert_eq!(app.painted().iter().filter(|text| *text == "4 s").count(), 1);
    app.click("Dropped");
    assert!(app.sees("Dropped: none") && !app.sees("Pending: "));
}

#[test]
fn a_captures_loops_have_no_toy_scene_and_no_control_for_one() {
    for is_a_phone in [false, true] {
        let mut app = app(built_in::for_captures());
        let capture = capture_of(&[16 * MS; 100]).capture().cloned();
        app.command(Command::UseCapture(capture.map(Box::new)));
        let mut app = if is_a_phone { on_a_phone(app) } else { app };
        app.click("Loops");
        assert!(app.state().interface.scenes().is_empty() && app.sees("Frames of godot"));
        assert!(!["Bodies", "Scene", "Stall", "Spiral"].iter().any(|words| app.sees(words)));
        assert!(app.get_by_label("Frames").rect().bottom() < 120.0);
    }
}

#[test]
fn a_presenter_gets_larger_type_and_no_sliders_on_a_projector_and_in_a_browser() {
    let mut app = app_in(PlatformKind::Browser, built_in::first_screen());
    app.set_size(vec2(1_024.0 + AROUND, 768.0 + AROUND));
    app.run_steps(4);
    let in_pixels = |app: &App| {
        app.get_by_label("Frames of catch-up").accesskit_node().bounding_box().unwrap().area()
    };
    let usual = in_pixels(&app);
    app.press(Keyboard::T);
    app.run_steps(4);
    assert!(app.ctx.zoom_factor() >= 1.2 && in_pixels(&app) > 1.3 * usual);
    assert!(!app.sees("See how a game") && !app.sees("Stall length") && app.sees("Stall 1 s"));
    app.press(Keyboard::T);
    assert!(!app.state().interface.view.is_presenting);
}

#[test]
fn a_choice_by_keyboard_closes_its_menu_and_gives_space_back_to_the_run() {
    for (opener, entry) in [("View", "Presenter mode T"), ("View", "Light theme"), ("World", "gas")]
    {
        let mut app = first_screen();
        app.more("Scene");
        for label in [opener, entry] {
            app.get_by_label(label).focus();
            app.run_steps(2);
            app.press(Keyboard::Enter);
        }
        assert!(!egui::Popup::is_any_open(&app.ctx), "{entry}");
        app.press(Keyboard::Space);
        assert!(app.bench().run().is_paused(), "{entry}");
        assert_eq!(app.state().interface.view.is_presenting, entry == "Presenter mode T");
    }
}

#[test]
fn stall_and_spiral_at_the_end_of_a_modelled_run_lengthen_it_and_play() {
    for (button, effect) in [("Stall 1 s", "cost the game"), ("Spiral", "longer than the last")] {
        let mut app = app_on("duration = '1s'");
        app.run_steps(90);
        assert!(app.bench().run().is_over());
        app.click(button);
        app.run_steps(80);
        assert!(app.sees(effect) && app.bench().run().playhead() > 2 * SECOND, "{button}");
        app.shortcut(Keyboard::Z);
        assert!(!app.bench().document().is_edited());
    }
}

#[test]
fn a_double_click_never_presses_what_its_first_half_has_brought() {
    let mut app = app_in_lesson("stall", 2);
    app.press(Keyboard::C);
    app.press(Keyboard::C);
    assert!(app.state().interface.view.drawer.is_none());
    let skip = app.get_by_label("Skip ahead").rect().center();
    for _ in 0..2 {
        Hand::Mouse.drag(&mut app, skip, Vec2::ZERO);
    }
    assert!(app.sees("Not quite.") && app.bench().lesson().unwrap().index() == 1);
    app.run_steps(30);
    for _ in 0..2 {
        Hand::Mouse.drag(&mut app, skip, Vec2::ZERO);
    }
    assert_eq!(app.bench().lesson().unwrap().index(), 2);
}

#[test]
fn an_error_goes_once_the_user_does_anything_else() {
    for next in ["View", "Share"] {
        let mut app = first_screen();
        app.command(Command::Set(Key::TickHz, Value::Number(0.0)));
        assert!(app.sees("must be"));
        app.click(next);
        assert!(!app.sees("must be"), "{next}");
    }
}
