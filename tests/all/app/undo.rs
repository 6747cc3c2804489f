//! Undo, redo and what a restart keeps.

use egui::Key as Keyboard;
use egui_kittest::kittest::Queryable;
use tickscope::app::{Command, Departure, Workbench};
use tickscope::document::{Opened, Origin};
use tickscope::formats::built_in;
use tickscope::sim::{Disturbance, FrameRecord, Key, Move, Value};

use super::support::{
    MS, Pretend, SECOND, User, app, open, records, scenario, scripts, settle, workbench,
};

const STALL: Command = Command::Disturb(Disturbance::Hitch { length: SECOND });

fn tick_rate(hz: f64) -> Command {
    Command::Set(Key::TickHz, Value::Number(hz))
}

#[test]
fn the_keys_and_the_menu_undo_and_redo() {
    let mut app = app(built_in::first_screen());
    app.enter("Tick rate value", "30");
    app.enter("Tick rate value", "40");
    app.shortcut(Keyboard::Z);
    assert!(app.settings(0).tick_hz == 30.0 && app.sees("Undid: tick rate"));
    app.click("Edit");
    app.click("Undo tick rate");
    assert_eq!(app.settings(0).tick_hz, 20.0);
    app.shortcut(Keyboard::Z);
    assert!(app.sees("There is nothing to undo"));
    app.key_press_modifiers(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT, Keyboard::Z);
    app.run_steps(3);
    assert_eq!(app.settings(0).tick_hz, 30.0);
    app.click("Edit");
    app.click("Redo tick rate");
    assert_eq!(app.settings(0).tick_hz, 40.0);
}

#[test]
fn a_drag_is_one_step_and_the_next_drag_another() {
    let mut app = app(built_in::first_screen());
    let slider = app.get_by_label("Tick rate").rect();
    let mut rates = vec![20.0];
    for shares in [[0.6, 0.7, 0.8], [0.3, 0.2, 0.1]] {
        app.drag(&shares.map(|share| slider.lerp_inside([share, 0.5])));
        rates.push(app.settings(0).tick_hz);
    }
    assert!(rates[1] > 60.0 && rates[2] < 5.0, "{rates:?}");
    assert_eq!(app.bench().document().scenario().schedule.changes.len(), 6);
    for wanted in [rates[1], rates[0]] {
        app.shortcut(Keyboard::Z);
        assert_eq!(app.settings(0).tick_hz, wanted);
    }
    assert_eq!(app.bench().stack().undo_label(), None);
}

#[test]
fn typing_a_name_is_one_step() {
    let mut app = app(built_in::first_screen());
    app.click("More controls");
    app.click("Compare with a second loop");
    app.click("Lane name");
    for letter in ["a", "b", "c"] {
        app.event(egui::Event::Text(letter.into()));
        app.run_steps(2);
    }
    app.press(Keyboard::Enter);
    assert_eq!(app.bench().run().scenario().lane_names(), ["catch-up", "abc"]);
    app.shortcut(Keyboard::Z);
    assert_eq!(app.bench().run().scenario().lane_names(), ["catch-up", "catch-up 2"]);
}

#[test]
fn in_the_model_an_undo_runs_the_past_again() {
    let mut bench = workbench(scenario("lane.tick_hz = 20"));
    settle(&mut bench, Command::Seek(SECOND));
    bench.apply(STALL).unwrap();
    // The frame takes 61 refreshes, so 20 ticks are due and the cap of 8 drops 12.
    assert_eq!(settle(&mut bench, Command::Seek(5 * SECOND)).total_dropped_ticks, 12);
    let undone = settle(&mut bench, Command::Undo);
    assert_eq!((undone.end, undone.frame, undone.total_dropped_ticks), (5 * SECOND, 299, 0));
    assert_eq!(settle(&mut bench, Command::Redo).total_dropped_ticks, 12);
}

#[test]
fn an_undo_reaches_an_edit_that_has_left_the_history() {
    let mut bench = workbench(scenario("duration = '1h'\nscene.bodies = 0\nlane.tick_hz = 20"));
    bench.apply(STALL).unwrap();
    assert_eq!(settle(&mut bench, Command::Seek(1_200 * SECOND)).total_dropped_ticks, 12);
    assert!(bench.run().history_start() > 60 * SECOND);
    let undone = settle(&mut bench, Command::Undo);
    assert_eq!((undone.end, undone.total_dropped_ticks), (1_200 * SECOND, 0));
}

#[test]
fn live_an_undo_changes_the_future_and_not_what_happened() {
    let mut bench = workbench(scenario("machine.mode = 'live'\nlane.tick_hz = 20"));
    let mut computer = Pretend::default();
    for command in
        [tick_rate(50.0), Command::Repeat(Disturbance::Hitch { length: 40 * MS }, Some(200 * MS))]
    {
        bench.apply(command).unwrap();
        computer.run(&mut bench, 30);
    }
    bench.apply(Command::Pause(true)).unwrap();
    let happened = records(&bench, 0);
    assert!(happened.iter().any(|frame| frame.spent.hitch > 0 && frame.period == 20 * MS));

    for command in [Command::Undo, Command::Undo, Command::Pause(false)] {
        bench.apply(command).unwrap();
    }
    computer.run(&mut bench, 60);
    let all = records(&bench, 0);
    let (past, since) = all.split_at(happened.len());
    assert!(past == happened && since.len() == 59);
    assert!(since.iter().all(|frame| frame.spent.hitch == 0 && frame.period == 50 * MS));
    assert!(!bench.document().is_edited());
}

#[test]
fn a_restart_keeps_settings_drops_unsaved_stalls_and_can_be_undone() {
    let opened = scenario("hitch = { at = '3s', length = '100ms' }");
    let mut bench = workbench(opened.clone());
    for command in [Command::Seek(SECOND), tick_rate(30.0), STALL] {
        settle(&mut bench, command);
    }
    let before = bench.session().to_save();
    bench.apply(Command::Restart).unwrap();
    let restarted = bench.session().to_save();
    assert_eq!(
        (restarted.starting_settings(0).tick_hz, restarted.schedule),
        (30.0, opened.schedule)
    );
    bench.apply(Command::Undo).unwrap();
    assert_eq!(bench.session().to_save(), before);
}

#[test]
fn a_setting_that_is_put_back_while_time_stands_still_is_no_edit() {
    let mut bench = workbench(scenario(""));
    for command in [Command::Seek(SECOND), tick_rate(30.0), tick_rate(45.0), tick_rate(60.0)] {
        settle(&mut bench, command);
    }
    assert!(!bench.document().is_edited());
}

#[test]
fn what_a_learner_tries_can_be_undone_within_the_step() {
    let mut bench = Workbench::new(built_in::lesson("stall").unwrap().open(), scripts());
    for command in [Command::GoToStep(3), Command::ShowSolution] {
        settle(&mut bench, command);
    }
    assert!(bench.session().grader().verdict().unwrap().is_done());
    settle(&mut bench, Command::Undo);
    assert!(!bench.session().grader().verdict().unwrap().is_done());
    assert_eq!((bench.lesson().unwrap().index(), bench.run().settings(2).max_ticks), (3, Some(8)));
}

fn save(bench: &mut Workbench) {
    bench.mark_saved(Origin::default());
}

#[test]
fn a_restart_keeps_a_setting_that_a_saved_change_would_override() {
    for (present, wanted) in [(90.0, [90.0, 30.0, 90.0]), (60.0, [60.0, 30.0, 60.0])] {
        let mut bench = workbench(scenario(""));
        for command in [Command::Seek(2 * SECOND), tick_rate(30.0)] {
            settle(&mut bench, command);
        }
        save(&mut bench);
        for command in [Command::Seek(4 * SECOND), tick_rate(present), Command::Restart] {
            settle(&mut bench, command);
        }
        let restarted = bench.session().to_save();
        assert_eq!(
            [1, 3, 5].map(|second| restarted.settings_at(0, second * SECOND).tick_hz),
            wanted
        );
    }
}

#[test]
fn a_setting_that_could_not_hold_from_the_start_keeps_its_time() {
    let mut bench = workbench(scenario("change = { at = '1s', render_cost = '0ms' }"));
    for command in
        [Command::Seek(2 * SECOND), Command::Set(Key::Vsync, Value::Flag(false)), Command::Restart]
    {
        settle(&mut bench, command);
    }
    let restarted = bench.session().to_save();
    assert_eq!(
        [1, 3].map(|second| restarted.settings_at(0, second * SECOND).vsync()),
        [true, false]
    );
}

#[test]
fn a_restart_leaves_off_the_repeat_that_was_switched_off_and_keeps_an_earlier_one() {
    let earlier = "{ at = '0.5s', length = '20ms', every = '0.5s', until = '2s' }";
    let mut bench = workbench(scenario(&format!(
        "hitch = [{earlier}, {{ at = '2s', length = '40ms', every = '0.5s' }}]"
    )));
    let off = Command::Repeat(Disturbance::Hitch { length: 40 * MS }, None);
    for command in [Command::Seek(4 * SECOND), off, Command::Restart] {
        settle(&mut bench, command);
    }
    assert_eq!(bench.session().to_save(), scenario(&format!("hitch = {earlier}")));
}

#[test]
fn an_edit_that_a_restart_had_rewritten_was_not_saved_as_it_was_made() {
    let mut bench = workbench(scenario(""));
    for command in [Command::Seek(SECOND), tick_rate(30.0), Command::Restart, STALL] {
        settle(&mut bench, command);
    }
    save(&mut bench);
    for command in [Command::Undo, Command::Undo, Command::Restart] {
        settle(&mut bench, command);
    }
    assert_eq!(bench.session().to_save(), scenario("lane.tick_hz = 30"));
}

#[test]
fn saving_a_live_run_leaves_undo_and_redo_alone_and_they_leave_its_measurements() {
    let mut bench = workbench(scenario("duration = '1s'\nmachine.mode = 'live'"));
    bench.apply(Command::Spiral).unwrap();
    Pretend::default().run(&mut bench, 30);
    for command in [tick_rate(30.0), tick_rate(40.0), Command::Undo] {
        bench.apply(command).unwrap();
    }
    save(&mut bench);
    assert!(!bench.document().is_edited());
    for (command, wanted) in [(Command::Redo, 40.0), (Command::Undo, 30.0), (Command::Undo, 60.0)] {
        bench.apply(command).unwrap();
        assert_eq!(
            (bench.run().settings(0).tick_hz, bench.session().to_save().schedule.valves.len()),
            (wanted, 1)
        );
    }
}

#[test]
fn a_lesson_that_was_left_does_not_come_back_to_hide_its_edits() {
    let mut bench = workbench(scenario(""));
    bench.apply(STALL).unwrap();
    open(&mut bench, built_in::lesson("stall").unwrap().open());
    for command in
        [Command::LeaveLesson, STALL, Command::Undo, Command::Undo, Command::Redo, Command::Redo]
    {
        settle(&mut bench, command);
    }
    assert!(bench.session().has_changes_outside_a_step() && bench.run().tracks().len() == 3);
}

#[test]
fn a_step_starts_as_it_was_written_and_undo_goes_back_to_what_was_tried_in_the_last() {
    let mut bench = Workbench::new(built_in::lesson("stall").unwrap().open(), scripts());
    for command in [tick_rate(30.0), Command::Restart, Command::Undo] {
        settle(&mut bench, command);
    }
    assert_eq!(bench.run().settings(0).tick_hz, 30.0);
    settle(&mut bench, Command::GoToStep(1));
    assert_eq!(bench.run().settings(0).tick_hz, 60.0);
    for command in [Command::GoToStep(2), Command::Undo] {
        settle(&mut bench, command);
    }
    assert_eq!((bench.run().settings(0).tick_hz, bench.lesson().unwrap().index()), (30.0, 0));
}

#[test]
fn undoing_a_restart_goes_back_to_the_run_where_it_was_left() {
    let restarts: [fn(&mut Workbench); 3] = [
        |bench| bench.apply(Command::Restart).unwrap(),
        |bench| bench.apply(Command::AddLane(0, Vec::new())).unwrap(),
        |bench| open(bench, built_in::for_captures()),
    ];
    for (mode, restart) in
        ["live", "model"].into_iter().flat_map(|mode| restarts.map(|restart| (mode, restart)))
    {
        let mut bench =
            workbench(scenario(&format!("machine.mode = '{mode}'\nlane = [{{}}, {{}}]")));
        let mut computer = Pretend::default();
        for command in [Command::Select(1), STALL, tick_rate(200.0)] {
            bench.apply(command).unwrap();
            computer.run(&mut bench, 80);
        }
        let before = records(&bench, 1);
        restart(&mut bench);
        computer.run(&mut bench, 10);
        bench.apply(Command::Undo).unwrap();
        assert_eq!((bench.run().selected(), bench.run().settings(1).tick_hz), (1, 200.0), "{mode}");

        bench.apply(tick_rate(50.0)).unwrap();
        computer.run(&mut bench, 250);
        let all = records(&bench, 1);
        let (past, since) = all.split_at(before.len());
        assert!(past == before && since.len() >= 240, "{mode}");
        let is_calm = |frame: &FrameRecord| frame.period == 20 * MS && frame.delta() < 17 * MS;
        assert!(since[1..].iter().all(is_calm), "{mode}");
    }
}

#[test]
fn undo_names_what_was_done() {
    let mut bench = workbench(scenario(""));
    for (command, label) in [(Command::Spiral, "Spiral"), (Command::Protect, "Protect")] {
        settle(&mut bench, command);
        assert_eq!(bench.stack().undo_label().unwrap(), label);
    }
    open(&mut bench, built_in::lesson("stall").unwrap().open());
    open(&mut bench, built_in::first_screen());
    for label in ["opening the first screen", "opening the stall lesson", "Protect"] {
        assert_eq!(bench.stack().undo_label().unwrap(), label);
        bench.apply(Command::Undo).unwrap();
    }
}

#[test]
fn an_undo_that_is_quickly_worked_out_does_not_blame_the_physics() {
    let mut bench = workbench(scenario(""));
    let mut computer = Pretend::default();
    for command in [tick_rate(30.0), Command::Undo] {
        bench.apply(command).unwrap();
        computer.run(&mut bench, 5);
    }
    assert!(!bench.run().transport().is_slowed());
}

#[test]
fn a_full_stack_keeps_play_from_before_a_restart_beside_the_edits_that_came_after() {
    let link = |seed: u64| {
        let mut opened =
            Opened { scenario: scenario("scene.kind = 'follower'"), ..Opened::default() };
        opened.scenario.seed = seed;
        opened.origin.packed = Some(String::new());
        opened
    };
    let mut bench = Workbench::with_budget(link(0).into(), scripts(), 40_000);
    let open = |bench: &mut Workbench, seed: u64| {
        bench.leave(&Departure::Open(Box::new(link(seed).into())), &[], &[]).unwrap();
    };
    open(&mut bench, 1);
    for command in [Command::Steer(Move::Aim(250)), Command::Restart, Command::SetDuration(SECOND)]
    {
        bench.apply(command).unwrap();
    }
    for seed in 2..100 {
        open(&mut bench, seed);
    }
    while bench.run().schedule().play.is_empty() {
        bench.apply(Command::Undo).unwrap();
    }
    assert_eq!(bench.run().schedule().play.aims, [(0, 250)]);
}
