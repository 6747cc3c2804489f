//! The platformer, and playing it.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::analysis::Summary;
use tickscope::app::{Command, Workbench};
use tickscope::document::Origin;
use tickscope::formats::{built_in, scenario as files};
use tickscope::machine::Host;
use tickscope::run::Runner;
use tickscope::sim::{Key, Move, Value};
use tickscope::world::{Body, Paint};

use super::support::{
    MS, Pretend, SECOND, TestApp, User, app, app_in_lesson, app_on, capture_of, figure, near,
    records, run_to_end, saved_and_read, scenario, settle, summaries, workbench,
};

const GAME: &str = "scene.kind = 'platformer'\n";

fn hero(bench: &Workbench, lane: usize) -> Body {
    bench.run().tracks()[lane].picture().world.unwrap().bodies()[0]
}

fn checksum(bench: &Workbench) -> u64 {
    bench.run().selected_track().picture().world.unwrap().checksum()
}

/// A place in the first scene, in metres from the left.
fn point(app: &Harness<TestApp>, metres: f32) -> egui::Pos2 {
    app.state().interface.scenes()[0].arena.lerp_inside([metres / 10.0, 0.3])
}

/// Back and forth over the gap, with a jump now and then.
fn play(bench: &mut Workbench, computer: &mut Pretend, frames: u16) {
    for frame in 0..frames {
        bench.apply(Command::Steer(Move::Aim((frame * 7).abs_diff(600) % 1_000))).unwrap();
        if frame % 37 == 0 {
            bench.apply(Command::Steer(Move::Press)).unwrap();
        }
        computer.run(bench, 1);
    }
}

#[test]
fn a_jump_is_the_sum_of_its_steps() {
    // At 20 Hz it rises at 10.2, 8.4, … 1.2 m/s for 1/20 s each, and at 6 Hz once at 6 m/s.
    for (hz, height) in [(6, 1.0), (20, 1.71), (60, 1.9)] {
        let summary = &summaries(&scenario(&format!("{GAME}lane.tick_hz = {hz}")))[0];
        near(figure(summary, "jump_height_m"), height, 1e-4);
    }
}

#[test]
fn the_autopilot_gets_the_flag_in_every_lap_at_any_usual_rate() {
    for hz in [6, 10, 20, 30, 60, 144] {
        let summary =
            &summaries(&scenario(&format!("duration = '32s'\n{GAME}lane.tick_hz = {hz}")))[0];
        assert_eq!(["flags", "falls"].map(|name| figure(summary, name)), [4.0, 0.0], "{hz} Hz");
    }
}

#[test]
fn one_jump_reaches_the_ledge_or_clears_the_gap_in_one_lane_and_not_in_the_next() {
    let ledge = scenario(&format!(
        "duration = '3.5s'\n{GAME}lane = [{{ tick_hz = 39 }}, {{ tick_hz = 40 }}]"
    ));
    assert_eq!(
        summaries(&ledge).iter().map(|lane| figure(lane, "flags")).collect::<Vec<_>>(),
        [0.0, 1.0]
    );

    // From a standing start at 0.4 m, a foothold at 4.22 m must be reached at 6 m/s. The jump lasts
    // 0.65 s at 60 Hz, which is enough, and 0.6 s at 5 Hz.
    let gap = scenario(&format!(
        "duration = '3s'\n{GAME}lane = [{{ tick_hz = 60 }}, {{ tick_hz = 5 }}]\n\
         play = {{ aims = '0:40 1000:500', presses = '1000' }}"
    ));
    assert_eq!(
        summaries(&gap).iter().map(|lane| figure(lane, "falls")).collect::<Vec<_>>(),
        [0.0, 1.0]
    );
}

#[test]
fn there_is_a_bat_for_each_millisecond_by_which_a_tick_is_expensive() {
    let mut bench = workbench(scenario(&format!(
        "{GAME}lane.tick_cost = '5ms'\nchange = [{{ at = '1s', tick_cost = '12ms' }}, {{ at = '4s', tick_cost = '0ms' }}]"
    )));
    let bats = [900, 3_000, 9_000].map(|ms| {
        settle(&mut bench, Command::Seek(ms * MS));
        let actors = bench.run().selected_track().picture().world.unwrap().shapes().actors;
        // A body, two wings and two ears.
        actors.iter().filter(|shape| shape.paint == Paint::Enemy).count() / 5
    });
    assert_eq!(bats, [0, 7, 0]);
}

#[test]
fn a_played_run_rewinds_saves_and_reopens_to_the_same_checksum() {
    let text = format!(
        "{GAME}hitch = {{ at = '2s', length = '300ms' }}\nlane = [{{}}, {{ policy = 'variable', refresh_hz = 144 }}]"
    );
    let mut bench = workbench(scenario(&text));
    let mut computer = Pretend::default();
    computer.run(&mut bench, 45);
    play(&mut bench, &mut computer, 200);
    // Taking over in the past forgets what was played after it.
    settle(&mut bench, Command::Seek(3 * SECOND));
    play(&mut bench, &mut computer, 100);
    let end = bench.run().playhead();
    let played = checksum(&bench);
    settle(&mut bench, Command::Seek(SECOND));
    assert_ne!(checksum(&bench), played);
    settle(&mut bench, Command::Seek(end));
    assert_eq!(checksum(&bench), played);

    settle(&mut bench, Command::Seek(20 * SECOND));
    let on_screen: Vec<_> =
        bench.run().tracks().iter().map(|track| Summary::with_checksum(track.head())).collect();
    assert_eq!(summaries(&saved_and_read(&bench)), on_screen);
    assert_ne!(summaries(&scenario(&text))[0].checksum, on_screen[0].checksum);
}

#[test]
fn a_live_played_run_replays_with_its_frames() {
    let mut bench = workbench(scenario(&format!("machine.mode = 'live'\n{GAME}")));
    let mut computer = Pretend::slow(MS / 7);
    computer.run(&mut bench, 20);
    play(&mut bench, &mut computer, 150);
    bench.apply(Command::Pause(true)).unwrap();
    let deltas: Vec<_> =
        records(&bench, 0).iter().map(tickscope::sim::FrameRecord::delta).collect();
    let saved = saved_and_read(&bench);
    let mut replay = Runner::offline(&saved, 0, true, &capture_of(&deltas));
    run_to_end(&mut replay, &saved);
    assert_eq!(replay.lane().presses().total, 5);
    assert_eq!(replay.lane().world().unwrap().checksum(), checksum(&bench));
}

#[test]
fn play_is_outside_undo_and_is_work_to_be_saved() {
    let mut bench = workbench(scenario(GAME));
    let mut computer = Pretend::default();
    bench.apply(Command::Set(Key::TickHz, Value::Number(30.0))).unwrap();
    play(&mut bench, &mut computer, 50);
    let played = bench.session().to_save().schedule.play;
    assert_eq!((bench.stack().undo_label().unwrap(), played.presses.len()), ("tick rate", 2));
    bench.apply(Command::Undo).unwrap();
    assert!(bench.stack().undo_label().is_none() && bench.session().has_changes_outside_a_step());
    assert_eq!(bench.session().to_save().schedule.play, played);

    bench.mark_saved(Origin::default());
    assert!(!bench.session().has_changes_outside_a_step());
    play(&mut bench, &mut computer, 50);
    bench.apply(Command::Restart).unwrap();
    assert_eq!(bench.session().to_save().schedule.play, played);
}

#[test]
fn a_quarter_of_an_hour_of_restless_play_fits_a_file() {
    let mut played = scenario(GAME);
    let play = std::sync::Arc::make_mut(&mut played.schedule.play);
    // The pointer moves in every millisecond, and there are five clicks a second.
    for ms in 0..15 * 60 * 1_000 {
        let aim = Move::Aim(if ms / 10 % 2 == 0 { 1_000 } else { 999 });
        for made in [Some(aim), (ms % 200 == 0).then_some(Move::Press)].into_iter().flatten() {
            play.take_over(ms * MS, made);
        }
    }
    assert_eq!((play.aims.len(), play.presses.len()), (90_000, 4_500));
    let bytes = files::to_save(&played, b"").unwrap();
    assert!(files::open(bytes, "played.toml".as_ref()).unwrap().scenario == played);
}

#[test]
fn bad_play_is_refused_by_its_word() {
    for (text, why) in [
        (format!("{GAME}play.aims = '10:5 10:1001'"), "aims has \"10:1001\" as word 2"),
        (format!("{GAME}play.presses = '10 -3'"), "presses has \"-3\" as word 2"),
        (format!("{GAME}play.presses = '5 31536000000'"), "presses passes a year at word 2"),
        ("play.presses = '10'".into(), "play is of no use to scene balls"),
    ] {
        let error = files::parse(&format!("version = 1\n{text}"), "x").unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn the_pointer_steers_every_lane_but_only_after_a_click() {
    let mut app = app_on(&format!("{GAME}lane = [{{}}, {{ tick_hz = 30 }}]"));
    app.hover_at(point(&app, 2.0));
    app.run_steps(10);
    assert_eq!(hero(app.bench(), 0).position.x, 1.0, "the autopilot waits for half a second");
    app.drag(&[point(&app, 2.0)]);
    app.run_steps(6);
    assert!([0, 1].iter().all(|&lane| hero(app.bench(), lane).position.y > 2.0));
    app.hover_at(point(&app, 0.5));
    app.run_steps(120);
    for lane in [0, 1] {
        assert!(hero(app.bench(), lane).position.abs_diff_eq([0.5, 1.3].into(), 0.01));
    }
}

#[test]
fn the_game_can_be_played_live_from_the_first_screen_with_the_keyboard_alone() {
    let mut app = app(built_in::first_screen());
    app.more("Scene");
    app.click("World");
    app.click("platformer");
    app.get_by_label("Play in: View of catch-up").focus();
    app.run_steps(2);
    app.press(Keyboard::ArrowRight);
    app.run_steps(20);
    near(hero(app.bench(), 0).position.x.into(), 2.0, 0.01);
    app.press(Keyboard::F);
    app.run_steps(6);
    assert!(hero(app.bench(), 0).position.y > 2.0 && app.bench().run().transport().follows_clock());
}

#[test]
fn a_step_with_a_conclusion_to_come_cannot_be_played_in_and_a_loop_keeps_its_player() {
    let mut app = app_in_lesson("variable-step", 2);
    app.press(Keyboard::F);
    app.drag(&[point(&app, 2.0)]);
    assert!(app.bench().lesson().unwrap().is_waiting() && !app.bench().run().is_steered());

    let mut told = app_in_lesson("accumulator", 1);
    told.click("Play this step");
    told.press(Keyboard::F);
    told.press(Keyboard::PageDown);
    assert!(told.sees("The number that holds it is the accumulator."));

    app.command(Command::GoToStep(0));
    app.drag(&[point(&app, 2.5)]);
    let bench = &mut app.shell().bench;
    Pretend::default().run(bench, 35 * 60);
    bench.update(&mut Host::frozen(), 0).unwrap();
    assert!(bench.run().playhead() < 5 * SECOND, "it has come round");
    assert!(bench.run().schedule().play.presses.is_empty());
    near(hero(bench, 1).position.x.into(), 2.5, 0.01);
}

#[test]
fn play_is_not_lost_to_a_click_after_the_end_or_to_a_restart() {
    let mut bench = workbench(scenario(&format!("duration = '1s'\n{GAME}")));
    let mut computer = Pretend::default();
    play(&mut bench, &mut computer, 120);
    let played = bench.session().to_save().schedule.play;
    assert!(bench.run().is_over() && played.presses.len() == 2 && played.start() == Some(0));
    bench.apply(Command::Restart).unwrap();
    assert!(bench.session().to_save().schedule.play.is_empty());
    bench.apply(Command::Undo).unwrap();
    assert_eq!(bench.session().to_save().schedule.play, played);
}

#[test]
fn undo_brings_back_what_was_played_with_all_the_controls() {
    let mut app = app_in_lesson("variable-step", 1);
    app.click("All controls");
    app.press(Keyboard::F);
    app.click("Back to the lesson, step 1");
    app.shortcut(Keyboard::Z);
    assert!(
        app.bench().lesson().is_none()
            && app.bench().session().to_save().schedule.play.presses.len() == 1
    );
}

#[test]
fn a_step_loops_even_if_it_lasts_as_long_as_the_run() {
    let mut bench = workbench(scenario(
        "duration = '1s'\nstep = { text = 'x', repeat = true, play_to = '1s' }",
    ));
    Pretend::default().run(&mut bench, 90);
    assert!(!bench.run().is_paused() && bench.run().playhead() < SECOND / 2 + 50 * MS);
}
