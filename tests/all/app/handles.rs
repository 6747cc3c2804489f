//! The limits' handles and the ruler's marks, by pointer, finger and keys.

use egui::{Key as Keyboard, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::app::Command;
use tickscope::formats::built_in;
use tickscope::sim::{Disturbance, Key, Value};
use tickscope::units::Nanos;

use super::hands::{Hand, on_a_phone};
use super::support::{MS, SECOND, TestApp, User, app, app_in_lesson, app_on, saved_and_read};

type App = Harness<'static, TestApp>;

/// The stall makes a frame of 617 ms, in which 12 ticks of 50 ms come due.
const STALL: &str = "lane = { tick_hz = 20, max_ticks = 8, allowance = '2ms' }
hitch = { at = '3s', length = '600ms' }";
const CAP: &str = "Catch-up cap line";

/// Paused at 5 s, on the model, in the layout that suits the hand.
fn after_the_stall(text: &str, hand: Hand) -> App {
    let app = app_on(text);
    let mut app = if hand == Hand::Finger { on_a_phone(app) } else { app };
    app.command(Command::Seek(5 * SECOND));
    app
}

fn centre(app: &App, label: &str) -> Pos2 {
    app.get_by_label_contains(label).rect().center()
}

fn lost(app: &App) -> Nanos {
    app.bench().run().selected_track().last_frame().total.lost()
}

fn hitch_times(app: &App) -> Vec<Nanos> {
    let events = app.bench().run().schedule().events.iter();
    let hitches = events.filter(|event| matches!(event.what, Disturbance::Hitch { .. }));
    hitches.map(|event| event.when.at).collect()
}

/// How far the handle moves when its key is given a value that is so much higher.
fn way_to(app: &mut App, label: &str, key: Key, value: Value) -> Vec2 {
    let from = centre(app, label);
    app.command(Command::Revise(key, value));
    let to = centre(app, label);
    app.command(Command::Undo);
    to - from
}

/// The graphs span ten seconds.
fn a_second_along(app: &App) -> Vec2 {
    vec2(app.get_by_label("Frames of catch-up").rect().width() / 10.0, 0.0)
}

#[test]
fn in_the_model_a_drag_of_the_cap_changes_what_the_stall_lost_and_is_one_undo() {
    for hand in Hand::BOTH {
        let mut app = after_the_stall(STALL, hand);
        assert_eq!(lost(&app), 200 * MS);
        let two_ticks_up = way_to(&mut app, CAP, Key::MaxTicks, Value::Number(10.0));
        assert!(two_ticks_up.y < -5.0, "{two_ticks_up:?}");
        let handle = centre(&app, CAP);
        hand.drag(&mut app, handle, two_ticks_up);
        assert_eq!((app.settings(0).max_ticks, lost(&app)), (Some(10), 100 * MS), "{hand:?}");
        assert!(app.sees("A frame of 617 ms cost the game 100 ms"));
        let saved = saved_and_read(app.bench());
        assert!(
            saved.schedule.changes.is_empty() && saved.starting_settings(0).max_ticks == Some(10)
        );

        app.shortcut(Keyboard::Z);
        assert_eq!((lost(&app), app.bench().stack().undo_label()), (200 * MS, None));
    }
}

#[test]
fn the_line_itself_can_be_dragged_and_stops_at_one_tick() {
    let mut app = after_the_stall(STALL, Hand::Mouse);
    let on_the_line = centre(&app, CAP) - vec2(150.0, 0.0);
    Hand::Mouse.drag(&mut app, on_the_line, vec2(0.0, 300.0));
    assert_eq!((app.settings(0).max_ticks, lost(&app)), (Some(1), 550 * MS));
    assert_eq!(app.bench().run().playhead(), 5 * SECOND);
}

#[test]
fn a_handle_moves_only_the_stretch_of_its_line_that_the_playhead_is_in() {
    let text = format!(
        "{STALL}\nchange = [{{ at = '2s', max_ticks = 4 }}, {{ at = '7s', max_ticks = 2 }}]"
    );
    let mut app = after_the_stall(&text, Hand::Mouse);
    app.get_by_label(CAP).focus();
    app.run_steps(2);
    app.press(Keyboard::ArrowUp);
    let scenario = app.bench().run().scenario();
    let caps = [1, 3, 8].map(|second| scenario.settings_at(0, second * SECOND).max_ticks);
    assert_eq!((caps, lost(&app)), ([Some(8), Some(5), Some(2)], 350 * MS));
}

#[test]
fn live_the_past_stays_and_the_story_says_what_the_new_cap_would_have_lost() {
    let mut app = app(built_in::first_screen());
    app.run_steps(200);
    assert_eq!(lost(&app), 200 * MS);
    app.get_by_label(CAP).focus();
    app.run_steps(2);
    for (key, cap, words) in [
        (Keyboard::ArrowUp, 9, "With cap 9 it would have lost 150 ms"),
        (Keyboard::ArrowDown, 8, "Drag the yellow cap"),
        (Keyboard::ArrowDown, 7, "With cap 7 it would have lost 250 ms"),
    ] {
        app.press(key);
        assert_eq!((app.settings(0).max_ticks, lost(&app)), (Some(cap), 200 * MS));
        assert!(app.sees(words) && app.sees("cost the game 200 ms"), "{words}");
    }
}

#[test]
fn the_allowance_follows_a_drag_and_the_keys() {
    for hand in Hand::BOTH {
        let mut app = after_the_stall(STALL, hand);
        let handle = centre(&app, "Allowance line");
        hand.drag(&mut app, handle, vec2(0.0, 200.0));
        assert_eq!(app.settings(0).allowance, MS / 10, "{hand:?}");
        app.get_by_label("Allowance line").focus();
        app.run_steps(2);
        app.press(Keyboard::ArrowUp);
        assert_eq!(app.settings(0).allowance, 6 * MS / 10);
    }
}

#[test]
fn a_cap_that_is_off_can_be_pulled_down_from_the_top() {
    let mut app = after_the_stall("lane.max_ticks = 'none'", Hand::Mouse);
    let handle = centre(&app, CAP);
    Hand::Mouse.drag(&mut app, handle, vec2(0.0, 400.0));
    assert_eq!(app.settings(0).max_ticks, Some(1));
}

#[test]
fn an_exercise_has_handles_only_for_what_it_lets_the_learner_change_and_its_marks_stay() {
    let app = app_on(&format!("editable = ['allowance']\nexpect.lost_ms = 0\n{STALL}"));
    assert!(app.sees("Allowance line") && !app.sees(CAP));
    assert!(app.sees("A stall of 600 ms at 3 s") && !app.sees("Add a mark"));
    let mut app = app_in_lesson("stall", 1);
    assert!(!app.sees(CAP) && !app.sees("Add a mark"));
    app.command(Command::Place(Disturbance::Press, SECOND));
    assert!(!app.bench().document().is_edited());
}

#[test]
fn a_mark_is_dragged_along_the_ruler_in_one_undo_and_a_restart_keeps_it_there() {
    for hand in Hand::BOTH {
        let mut app = after_the_stall(STALL, hand);
        let (mark, second) = (centre(&app, "A stall of 600 ms at 3 s"), a_second_along(&app));
        hand.drag(&mut app, mark, 3.0 * second);
        let [at] = hitch_times(&app)[..] else { panic!("{:?}", hitch_times(&app)) };
        assert!((at - 6 * SECOND).abs() <= 100 * MS, "{hand:?}: {at}");
        assert_eq!(lost(&app), 0, "it is now after the playhead");
        app.command(Command::Restart);
        assert_eq!(hitch_times(&app), [at]);
        app.shortcut(Keyboard::Z);
        app.shortcut(Keyboard::Z);
        assert_eq!((hitch_times(&app), lost(&app)), (vec![3 * SECOND], 200 * MS));
        assert_eq!(app.bench().stack().undo_label(), None);
    }
}

#[test]
fn a_mark_is_read_deleted_and_added_by_a_click_or_a_tap() {
    for hand in Hand::BOTH {
        let mut app = after_the_stall(STALL, hand);
        let (mark, second) = (centre(&app, "A stall of 600 ms at 3 s"), a_second_along(&app));
        hand.drag(&mut app, mark, Vec2::ZERO);
        assert!(app.painted().contains(&"A stall of 600 ms at 3 s".into()));
        let delete = centre(&app, "Delete");
        hand.drag(&mut app, delete, Vec2::ZERO);
        assert_eq!((hitch_times(&app), lost(&app)), (vec![], 0), "{hand:?}");

        let on_the_row = vec2(0.0, if hand == Hand::Finger { -11.0 } else { 0.0 });
        hand.drag(&mut app, mark - second + on_the_row, Vec2::ZERO);
        let add = centre(&app, "Add a stall at");
        hand.drag(&mut app, add, Vec2::ZERO);
        let [at] = hitch_times(&app)[..] else { panic!("{:?}", hitch_times(&app)) };
        // A second's stall makes 20 ticks due, of which 8 run.
        assert!((at - 2 * SECOND).abs() <= 100 * MS && lost(&app) == 600 * MS, "{hand:?}: {at}");
        app.command(Command::Restart);
        assert_eq!(hitch_times(&app), [at]);
    }
}

#[test]
fn the_keys_alone_add_move_and_delete_a_mark() {
    let mut app = after_the_stall("", Hand::Mouse);
    for label in ["Add a mark", "Add a stall at 5 s"] {
        app.get_by_label(label).focus();
        app.run_steps(2);
        app.press(Keyboard::Enter);
    }
    app.get_by_label("A stall of 1 s at 5 s").focus();
    app.run_steps(2);
    for key in [Keyboard::ArrowLeft, Keyboard::ArrowLeft, Keyboard::ArrowLeft, Keyboard::ArrowRight]
    {
        app.press(key);
    }
    assert_eq!((hitch_times(&app), app.bench().run().playhead()), (vec![4_800 * MS], 5 * SECOND));
    for key in [Keyboard::Enter, Keyboard::Escape, Keyboard::Delete] {
        app.press(key);
    }
    assert!(hitch_times(&app).is_empty());
}

#[test]
fn a_repeat_moves_and_goes_as_a_whole() {
    let mut app =
        after_the_stall("hitch = { at = '1s', length = '50ms', every = '3s' }", Hand::Mouse);
    app.get_by_label("A stall of 50 ms at 4 s, one of every 3 s").focus();
    app.run_steps(2);
    app.press(Keyboard::ArrowRight);
    assert!(hitch_times(&app) == [1_100 * MS] && app.sees("A stall of 50 ms at 7.1 s"));
    app.choose(&["A stall of 50 ms at 7.1 s", "Delete all"]);
    assert!(hitch_times(&app).is_empty());
}

#[test]
fn a_drag_of_a_slider_is_one_mark_and_deleting_it_also_takes_it_from_a_restart() {
    let mut app = app_on(STALL);
    app.run_steps(30);
    let slider = app.get_by_label("Tick rate").rect().center();
    Hand::Mouse.drag(&mut app, slider, vec2(40.0, 0.0));
    assert!(app.bench().run().schedule().changes.len() > 1 && app.settings(0).tick_hz > 20.0);
    app.choose(&["A change at", "Delete"]);
    assert!(app.bench().run().schedule().changes.is_empty());
    app.command(Command::Restart);
    assert_eq!(app.settings(0).tick_hz, 20.0);
}

#[test]
fn live_a_mark_can_be_read_and_not_moved() {
    let mut app = app(built_in::first_screen());
    let mark = centre(&app, "A stall of 600 ms at 3 s");
    Hand::Mouse.drag(&mut app, mark, vec2(60.0, 0.0));
    app.click("A stall of 600 ms at 3 s");
    assert!(hitch_times(&app) == [3 * SECOND] && app.sees("Switch to Model to move or delete it"));
}

#[test]
fn a_drag_through_the_value_from_before_a_change_leaves_the_start_alone() {
    let mut app =
        after_the_stall(&format!("{STALL}\nchange = {{ at = '2s', max_ticks = 4 }}"), Hand::Mouse);
    for cap in 5..=12 {
        app.command(Command::Revise(Key::MaxTicks, Value::Number(cap.into())));
    }
    let scenario = app.bench().run().scenario();
    let caps = [1, 3].map(|second| scenario.settings_at(0, second * SECOND).max_ticks);
    assert_eq!(caps, [Some(8), Some(12)]);
}

#[test]
fn a_cap_that_is_above_the_scale_rises_when_it_is_dragged_up() {
    let mut app = after_the_stall("lane.max_ticks = 60", Hand::Mouse);
    let handle = centre(&app, CAP);
    Hand::Mouse.drag(&mut app, handle, vec2(0.0, -15.0));
    assert!(app.settings(0).max_ticks.is_some_and(|cap| (61..=70).contains(&cap)));
}

#[test]
fn two_lanes_changes_have_a_mark_each_unless_they_were_made_together() {
    let lanes = "lane = [{ name = 'a' }, { name = 'b' }]";
    let changes = "change = [{ at = '2s', lane = 'a', max_ticks = 4 }, { at = '2.3s', lane = 'b', max_ticks = 5 }]";
    let mut app = after_the_stall(&format!("{lanes}\n{changes}"), Hand::Mouse);
    app.choose(&["A change at 2 s in a: cap 4", "Delete"]);
    assert_eq!([0, 1].map(|lane| app.settings(lane).max_ticks), [Some(8), Some(5)]);
}

#[test]
fn a_restart_has_neither_a_deleted_change_nor_a_repeat_that_was_replaced() {
    let events = "change = { at = '2s', max_ticks = 4 }\nhitch = { at = '1s', length = '20ms', every = '3s' }";
    let mut app = after_the_stall(events, Hand::Mouse);
    app.command(Command::Set(Key::MaxTicks, Value::Number(12.0)));
    app.command(Command::Repeat(Disturbance::Hitch { length: 20 * MS }, Some(2 * SECOND)));
    app.choose(&["A change at 5 s: cap 12", "Delete"]);
    app.get_by_label_contains("A stall of 20 ms at 1 s").focus();
    app.run_steps(2);
    app.press(Keyboard::ArrowRight);
    app.command(Command::Restart);
    assert_eq!((app.settings(0).max_ticks, hitch_times(&app).len()), (Some(8), 1));
}

#[test]
fn the_cap_beside_the_stalls_ticks_is_dragged_too_live_and_in_the_model() {
    for (mut app, words) in [
        (after_the_stall(STALL, Hand::Mouse), "cost the game 400 ms"),
        (app(built_in::first_screen()), "With cap 4 it would have lost 400 ms"),
    ] {
        app.run_steps(200);
        // The row is as long as the 12 ticks that were due, and the cap is after the eighth.
        let knob = centre(&app, "Cap on the ticks");
        let row_ends = app.get_by_label_contains("8 ticks ran").rect().right();
        Hand::Mouse.drag(&mut app, knob, vec2(knob.x - row_ends, 0.0));
        assert!(app.settings(0).max_ticks == Some(4) && app.sees(words), "{words}");
    }
}

#[test]
fn a_handle_stays_under_the_pointer_when_a_stall_would_rescale_its_graph() {
    let mut app = app_on("lane = { tick_hz = 60, max_ticks = 8 }");
    let handle = centre(&app, CAP);
    app.hover_at(handle);
    app.run_steps(2);
    app.press(Keyboard::S);
    app.run_steps(80);
    assert!(app.sees("cost the game") && centre(&app, CAP) == handle);
    app.hover_at(handle - vec2(600.0, 0.0));
    app.run_steps(3);
    assert!(centre(&app, CAP).y > handle.y + 20.0);
}

#[test]
fn the_cap_on_the_ticks_stays_under_the_pointer_to_the_end_of_its_row() {
    let mut app = after_the_stall(STALL, Hand::Mouse);
    let knob = centre(&app, "Cap on the ticks");
    let to_the_end = vec2(app.get_by_label_contains("8 ticks ran").rect().right() - knob.x, 0.0);
    Hand::Mouse.go_down(&mut app, knob);
    Hand::Mouse.slide(&mut app, knob, to_the_end);
    assert_eq!(app.settings(0).max_ticks, Some(12));
    assert!(centre(&app, "Cap on the ticks").distance(knob + to_the_end) < 2.0);
}

#[test]
fn a_drag_that_comes_back_to_its_start_leaves_the_limit_as_it_was() {
    for (text, label) in
        [("lane.max_ticks = 'none'", CAP), ("lane.allowance = '1.25ms'", "Allowance line")]
    {
        let mut app = after_the_stall(text, Hand::Mouse);
        let (before, handle, down) = (app.settings(0), centre(&app, label), vec2(0.0, 30.0));
        Hand::Mouse.go_down(&mut app, handle);
        Hand::Mouse.slide(&mut app, handle, down);
        assert_ne!(app.settings(0), before);
        Hand::Mouse.slide(&mut app, handle + down, -down);
        Hand::Mouse.come_up(&mut app, handle);
        assert_eq!(app.settings(0), before);
    }
}

#[test]
fn the_delete_key_deletes_a_mark_whose_menu_is_open() {
    let mut app = after_the_stall(STALL, Hand::Mouse);
    let mark = centre(&app, "A stall of 600 ms at 3 s");
    Hand::Mouse.drag(&mut app, mark, Vec2::ZERO);
    app.press(Keyboard::Delete);
    assert!(hitch_times(&app).is_empty() && !egui::Popup::is_any_open(&app.ctx));
}
