//! The pictures that lessons are built around: their numbers, and what can be dragged in them.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::app::Command;
use tickscope::document::{Diagram, Part};
use tickscope::world::scenes;

use super::support::{MS, SECOND, TestApp, User, app_in_lesson, app_on};

fn drag_by(app: &mut Harness<TestApp>, label: &str, points: f32) {
    let from = app.get_by_label(label).rect().center();
    app.drag(&[from, from + egui::vec2(points / 2.0, 0.0), from + egui::vec2(points, 0.0)]);
}

#[track_caller]
fn sees(app: &Harness<TestApp>, words: &str) {
    assert!(app.sees(words), "{words} is not in {:?}", app.painted());
}

#[test]
fn the_arcs_are_the_lanes_own_jumps() {
    let mut app = app_in_lesson("variable-step", 2);
    app.press(Keyboard::PageDown);
    app.press(Keyboard::PageDown);
    sees(&app, "144 fps: 1.96 m. 60 fps: 1.90 m. 20 fps: 1.71 m");
    // (12 − 36 × 0.05) × 0.05, against 12 × 0.05 − 18 × 0.05².
    assert!(app.painted().concat().contains("one step of 50\u{a0}ms, it is 45\u{a0}mm too low"));
}

#[test]
fn dragging_a_frames_edge_moves_ticks_to_another_frame_and_is_one_undo() {
    let mut app = app_on(
        "show = 'rulers'\nmachine = { vsync = false, render_cost = '10ms' }\nlane.tick_hz = 40",
    );
    app.command(Command::Seek(85 * MS));
    // Ticks fall due at 25, 50 and 75 ms.
    sees(&app, "Ticks in each frame: 0, 0, 1, 0, 1, 0, 0, 1. 5 ms left over");
    let [second, third] =
        [2, 3].map(|frame| app.get_by_label(&format!("Edge of frame {frame}")).rect().center().x);
    // From 20 ms to 55, and the next ones are then at 65 and 75.
    drag_by(&mut app, "Edge of frame 2", 3.55 * (third - second));
    sees(&app, "Ticks in each frame: 0, 2, 0, 1. 0 ms left over");
    app.shortcut(Keyboard::Z);
    sees(&app, "Ticks in each frame: 0, 0, 1, 0, 1, 0, 0, 1.");
    assert!(app.bench().stack().undo_label().is_none());

    app.get_by_label("Edge of frame 2").focus();
    app.run_steps(2);
    for _ in 0..5 {
        app.press(Keyboard::ArrowRight);
    }
    sees(&app, "Ticks in each frame: 0, 1, 0, 0, 1, 0, 1.");
}

#[test]
fn dragging_alpha_stays_within_the_tick_and_the_formula_follows() {
    let mut app = app_in_lesson("alpha", 2);
    // The pointer leaves 1 m at 0.5 s at 4.505 m/s. The ticks at 4/6 s and 5/6 s follow it there.
    sees(&app, "2.05 = 1.75 + 0.40 * (2.50 - 1.75)");
    assert!(app.painted().iter().any(|words| words == "really at 2.80: 167 ms ahead"));
    drag_by(&mut app, "Alpha in this tick", 600.0);
    sees(&app, "2.43 = 1.75 + 0.90 * (2.50 - 1.75)");
    drag_by(&mut app, "Alpha in this tick", -600.0);
    sees(&app, "1.75 = 1.75 + 0.00 * (2.50 - 1.75)");
}

#[test]
fn the_clocks_part_in_a_stall_and_only_a_cap_keeps_them_apart() {
    let mut app = app_on(
        "show = 'clocks'\nhitch = { at = '1s', length = '990ms' }\n\
         lane = [{ name = 'a', max_ticks = 'none' }, { name = 'b', max_ticks = 6 }]",
    );
    for (time, words) in [
        (900 * MS, "a: The clocks agree. b: The clocks agree"),
        (1_500 * MS, "a: The game is 500 ms behind. b: The game is 500 ms behind"),
        (5 * SECOND, "a: The clocks agree. b: 900 ms behind, for ever"),
    ] {
        app.command(Command::Seek(time));
        sees(&app, words);
    }
    drag_by(&mut app, "Time", -100.0);
    assert_eq!(app.bench().run().playhead(), 4_600 * MS);
}

#[test]
fn the_wall_clock_runs_on_through_one_long_frame_after_another() {
    let mut app = app_on(
        "show = 'clocks'\nhitch = { at = '2s', length = '2.8s' }\n\
         lane = { present = 'none', tick_hz = 20, tick_cost = '30ms', max_ticks = 'none' }",
    );
    // The stalled frame ends at 4.83 s. By 6 s, 39 more ticks have begun, after those of 2 s.
    app.command(Command::Seek(6 * SECOND));
    sees(&app, "The game is 2.05 s behind");

    let mut earlier = 0.0;
    for time in (1_900..9_500).step_by(37) {
        app.command(Command::Seek(time * MS));
        let painted = app.painted();
        let name = painted.iter().position(|words| words == "wall clock").unwrap();
        let wall: f64 = painted[name + 1].trim_end_matches(" s").parse().unwrap();
        assert!(wall >= earlier && time as f64 / 1e3 - wall < 0.8, "{wall} at {time}");
        earlier = wall;
    }
}

#[test]
fn the_spirals_bars_are_its_frames() {
    let mut app = app_in_lesson("spiral", 1);
    app.press(Keyboard::PageDown);
    app.press(Keyboard::PageDown);
    // Each is 25 ms for every refresh of the one before, plus 2 ms, up to the next refresh.
    sees(
        &app,
        "16.7 ms, 33.3 ms, 66.7 ms, 117 ms, 183 ms, 283 ms, 433 ms, 667 ms, 1,017 ms, 1,530 ms",
    );
}

#[test]
fn dragging_the_allowance_packs_more_jobs_until_the_box_overflows() {
    let mut app = app_in_lesson("work-budget", 3);
    app.command(Command::Seek(1_105 * MS));
    sees(&app, "1 job, 6 ms of work: it fits. 144 jobs waiting");
    app.enter("Allowance value", "12ms");
    sees(&app, "6 jobs, 16 ms of work: it fits. 114 jobs waiting");
    drag_by(&mut app, "Allowance in the frame", 100.0);
    assert!((14 * MS..16 * MS).contains(&app.settings(2).allowance));
    // A late frame makes a second tick due.
    sees(&app, "7 jobs, 20 ms of work: too much");
}

#[test]
fn a_stalled_frame_does_not_fit_and_a_clamped_one_says_what_it_counted_as() {
    let mut app =
        app_on("show = 'packing'\nlane.policy = 'bevy'\nhitch = { at = '1s', length = '990ms' }");
    app.command(Command::Seek(2 * SECOND));
    sees(&app, "992 ms of work: too much");
    app.state_mut().interface.view.reveal(Part::Diagram(Diagram::Rulers));
    app.command(Command::Seek(2_030 * MS));
    assert!(app.painted().contains(&"1 s, counted as 250 ms".to_owned()), "{:?}", app.painted());
}

#[test]
fn the_five_lines_carry_one_frames_numbers() {
    let mut app = app_on("show = 'loop'\nmachine.refresh_hz = 50\nlane.tick_hz = 40");
    app.command(Command::Seek(40 * MS));
    sees(&app, "accumulator += frame_time 0 ms + 20 ms = 20 ms");
    sees(&app, "tick() does not run");
    app.click("Run the next frame");
    sees(&app, "20 ms + 20 ms = 40 ms");
    sees(&app, "tick() runs 1 time. accumulator -= TICK 15 ms left over");
}

#[test]
fn any_scenario_can_show_any_picture_in_any_window() {
    const LANES: &str = "lane = [{ tick_hz = 10000 }, { policy = 'tickable', time_scale = 0 }, { policy = 'variable' },
        { policy = 'godot', time_scale = 100 }, { tick_hz = 1, draw = 'extrapolate' }, { tick_cost = '3s' }]
        work = { at = '0s', jobs = 100000, cost = '1us' }\nclock_jump = { at = '1s', by = '-1h' }";
    for (index, scene) in scenes::ALL.iter().enumerate() {
        let mode = ["live", "model"][index % 2];
        let mut app =
            app_on(&format!("machine.mode = '{mode}'\nscene.kind = '{}'\n{LANES}", scene.name));
        app.set_size([[500.0, 320.0], [1_296.0, 736.0], [800.0, 500.0]][index % 3].into());
        for &diagram in Diagram::ALL {
            app.state_mut().interface.view.reveal(Part::Diagram(diagram));
            app.command(Command::Seek([0, 2 * SECOND][diagram as usize % 2]));
            app.command(Command::Select((index + diagram as usize) % 6));
            assert_eq!(app.query_all_by_role(egui::accesskit::Role::Image).count(), 1);
        }
    }
}

#[test]
fn a_picture_outlasts_a_sudden_change_from_a_large_window_to_an_upright_one() {
    let mut app = app_in_lesson("alpha", 3);
    for pixels in [[3_840.0, 2_160.0], [1_080.0, 1_920.0], [3_840.0, 2_160.0], [1_000.0, 1_600.0]] {
        // The harness takes its size in points, at the zoom that suited the last size.
        let points = egui::Vec2::from(pixels) / app.ctx.zoom_factor();
        app.set_size(points);
        app.run_steps(3);
        sees(&app, "Between two ticks");
    }
}
