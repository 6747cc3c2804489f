//! The pipeline in the window: the scene, rewinding, the picture, the Machine panel and live runs.

use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use proptest::prelude::*;
use tickscope::app::{Command, Workbench};
use tickscope::document::{Diagram, Graph, Part};
use tickscope::machine::MachineSpec;
use tickscope::run::Direction;
use tickscope::sim::{Cost, Disturbance, FrameRecord, Key, Move, Present, Value};
use tickscope::units::Nanos;

use super::pipeline_rule::{machine, run_of};
use super::support::{
    MS, Pretend, SECOND, TestApp, User, app_on, checksum_after, frames, near, records,
    saved_and_read, scenario, seeded, settle, workbench,
};

/// Everything that is drawn of the scene, with the frame that it is of.
fn on_screen(bench: &Workbench) -> (u64, String) {
    let picture = bench.run().selected_track().picture();
    let world = picture.world.unwrap();
    let dots: Vec<_> = world.trail().dots().collect();
    (picture.record.frame, format!("{:x} {:?} {dots:?}", world.checksum(), world.blend()))
}

fn shown_by(records: &[FrameRecord], time: Nanos) -> u64 {
    let is_shown = |record: &&FrameRecord| record.shown.is_some_and(|shown| shown <= time);
    records.iter().rfind(is_shown).map_or(0, |record| record.frame)
}

fn is_disabled(app: &Harness<'static, TestApp>, label: &str) -> bool {
    let is_a_control =
        |node: &egui_kittest::Node| node.accesskit_node().role() != egui::accesskit::Role::Label;
    app.query_all_by_label(label).find(is_a_control).unwrap().accesskit_node().is_disabled()
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Ticks are many, so that there are checkpoints to rewind from.
    #[test]
    fn the_scene_is_the_frame_on_the_display_and_rewinds_bit_for_bit(
        first in machine(),
        change in (0..2 * SECOND, machine()),
        policy in prop::sample::select(&["gaffer", "monogame"][..]),
    ) {
        let hz = if policy == "gaffer" { 6_000 } else { 45 };
        let lane = format!("scene.bodies = 2\nlane = {{ policy = '{policy}', tick_hz = {hz}, tick_cost = '10us' }}\n");
        let scenario = scenario(&(lane + &run_of(&first, &[change])));
        let wanted = frames(&scenario, 0, &MachineSpec::Model);
        let mut bench = workbench(scenario.clone());
        let times: Vec<Nanos> = (0..180).map(|step| step * 11 * MS).collect();
        let mut forwards = Vec::new();
        for &time in &times {
            settle(&mut bench, Command::Seek(time));
            forwards.push(on_screen(&bench));
            prop_assert_eq!(on_screen(&bench).0, shown_by(&wanted, time), "at {}", time);
        }
        let picture = bench.run().selected_track().picture();
        prop_assert_eq!(picture.world.unwrap().checksum(), checksum_after(&scenario, 0, picture.record.frame));
        for (&time, seen) in times.iter().zip(&forwards).rev() {
            settle(&mut bench, Command::Seek(time));
            prop_assert_eq!(&on_screen(&bench), seen, "back at {}", time);
        }
    }

    #[test]
    fn an_edit_with_frames_in_flight_gives_the_run_of_the_saved_file(
        machine in machine(),
        times in prop::collection::vec(0..2 * SECOND, 1..6),
    ) {
        let lane = "scene.bodies = 0\nlane = { tick_hz = 6000, max_ticks = 'none' }\n".to_owned();
        let mut bench = workbench(scenario(&(lane + &run_of(&machine, &[]))));
        for time in times {
            settle(&mut bench, Command::Seek(3 * SECOND));
            settle(&mut bench, Command::Seek(time));
            settle(&mut bench, Command::Disturb(Disturbance::Hitch { length: 9 * MS }));
            let wanted = frames(&saved_and_read(&bench), 0, &MachineSpec::Model);
            prop_assert_eq!(on_screen(&bench).0, shown_by(&wanted, time));
        }
        settle(&mut bench, Command::Seek(3 * SECOND));
        settle(&mut bench, Command::SetDuration(2_500 * MS));
        settle(&mut bench, Command::Seek(4 * SECOND));
        let wanted = frames(&saved_and_read(&bench), 0, &MachineSpec::Model);
        prop_assert_eq!(on_screen(&bench).0, wanted.len() as u64);
        prop_assert_eq!(records(&bench, 0), wanted);
    }
}

#[test]
fn a_jump_reaches_the_screen_two_refreshes_later_through_a_full_queue() {
    let text =
        "scene.kind = 'platformer'\nlane = [{ draw = 'latest' }, { draw = 'latest', queue = 3 }]";
    let mut bench = workbench(scenario(text));
    settle(&mut bench, Command::Seek(205 * MS));
    settle(&mut bench, Command::Steer(Move::Press));
    let mut takes_off = |lane: usize| {
        (206..300).find(|&ms| {
            settle(&mut bench, Command::Seek(ms * MS));
            let hero = bench.run().tracks()[lane].picture().world.unwrap().lead().unwrap();
            hero.position.y > hero.previous.y
        })
    };
    // The frame that starts at 216.7 ms sees the press.
    assert_eq!([takes_off(0), takes_off(1)], [Some(234), Some(267)]);
}

#[test]
fn stepping_goes_frame_by_frame_whatever_is_on_the_screen() {
    for machine in ["queue = 3", "present = 'mailbox', render_cost = '5ms'"] {
        let mut bench = workbench(scenario(&format!("machine = {{ {machine} }}")));
        settle(&mut bench, Command::Seek(0));
        let mut step = |direction: Direction| {
            settle(&mut bench, Command::StepFrame(direction));
            bench.run().selected_track().last_frame().frame
        };
        assert_eq!([Direction::Forward; 7].map(&mut step), [1, 2, 3, 4, 5, 6, 7]);
        assert_eq!([Direction::Back; 7].map(&mut step), [6, 5, 4, 3, 2, 1, 0]);
    }
}

#[test]
fn a_frame_that_was_never_shown_leaves_no_dot() {
    let text = "scene.bodies = 1\nmachine = { present = 'mailbox', render_cost = '5ms' }";
    let mut bench = workbench(scenario(text));
    settle(&mut bench, Command::Seek(101 * MS));
    // The picture that the run starts with, and those of six refreshes.
    assert_eq!(bench.run().selected_track().picture().world.unwrap().trail().dots().count(), 7);
}

#[test]
fn the_picture_traces_a_press_and_marks_repeats() {
    let mut app = app_on(
        "show = 'pipeline'\nmachine = { render_cost = '5ms', gpu_cost = '12ms' }\npress.at = '1.01s'",
    );
    app.command(Command::Seek(1_100 * MS));
    // Frame 31 starts at 1,033.3 ms, and is shown at 1,066.7.
    assert!(app.sees("30 pictures a second · latency 33.3 ms: this press shows after 56.7 ms"));
    assert!(app.sees("It waits 23.3 ms for a tick, in frame 31"));
    let painted = app.painted();
    assert!(
        painted.contains(&"31 again".into()) && painted.contains(&"frame 32".into()),
        "{painted:?}"
    );
}

#[test]
fn a_pause_brings_the_picture_from_its_still_to_the_playhead() {
    let mut app = app_on("show = 'pipeline'\nmachine.gpu_cost = '5ms'");
    app.command(Command::Seek(2_500 * MS));
    app.command(Command::Pause(false));
    app.run_steps(3);
    assert!(app.painted().iter().any(|words| words.starts_with("A still")));
    app.command(Command::Pause(true));
    let on_screen = app.bench().run().selected_track().picture().record.frame;
    assert!(app.painted().contains(&(on_screen - 1).to_string()), "{:?}", app.painted());
}

#[test]
fn the_timeline_becomes_the_pipeline_when_a_lane_has_one() {
    let mut app = app_on("");
    app.command(Command::Seek(SECOND));
    for _ in 0..5 {
        app.press(egui::Key::Z);
    }
    assert!(app.painted().contains(&"Accumulator".into()));
    app.command(Command::Set(Key::Queue, Value::Number(2.0)));
    assert!(
        app.painted().contains(&"queue".into()) && !app.painted().contains(&"Accumulator".into())
    );
}

#[test]
fn a_preset_sets_the_whole_machine_and_is_one_undo() {
    let mut app = app_on("machine = { timer_noise = '1ms', vsync = false }");
    app.set_size(egui::vec2(1_296.0, 1_600.0));
    app.state_mut().interface.view.zoom = 0.8;
    app.run_steps(3);
    app.more("Machine");
    let before = app.settings(0);
    app.click("Variable refresh");
    let set = app.settings(0);
    assert_eq!(
        (set.present, set.queue, set.frame_limit, set.timer_noise),
        (Present::Vrr, 3, Some(141.0), 0)
    );
    app.shortcut(egui::Key::Z);
    assert_eq!(app.settings(0), before);

    app.click("Server");
    assert!(is_disabled(&app, "GPU cost") && !is_disabled(&app, "Sleep step"));
    app.shortcut(egui::Key::Z);

    app.enter("GPU cost value", "9..15");
    assert_eq!(app.settings(0).gpu_cost, Cost { least: 9 * MS, most: 15 * MS });
    assert_eq!(
        saved_and_read(app.bench()).settings_at(0, 9 * SECOND).gpu_cost,
        app.settings(0).gpu_cost
    );
}

#[test]
fn a_sweep_of_one_key_has_a_column_for_each_figure_that_it_is_about() {
    let mut app = app_on("work = { at = '1s', jobs = 100, cost = '0.1ms..1ms' }");
    app.command(Command::Pause(true));
    app.choose(&["View", "Sweep"]);
    app.click("Rows");
    app.get_by_role_and_label(egui::accesskit::Role::Button, "Allowance").click();
    app.run_steps(3);
    app.click("Run sweep");
    app.wait_until(|app| app.painted().contains(&"longest job wait ms".into()));
    assert!(app.painted().contains(&"missed refreshes".into()));
}

const LIVE: &str = "scene.bodies = 0\n[machine]\nmode = 'live'\n";

#[test]
fn live_the_models_keys_are_disabled_and_no_latency_is_claimed() {
    let mut app = app_on(&format!("{LIVE}present = 'none'\nqueue = 3\ngpu_cost = '30ms'"));
    app.set_size(egui::vec2(1_296.0, 1_600.0));
    app.run_steps(3);
    app.more("Machine");
    assert!(app.sees("this computer's own GPU, display and clock"));
    for (label, wanted) in [
        ("Queue", true),
        ("GPU cost", true),
        ("Present", true),
        ("Vsync", false),
        ("Frame limit", false),
    ] {
        assert_eq!(is_disabled(&app, label), wanted, "{label}");
    }
    app.state_mut().interface.view.reveal(Part::Graph(Graph::Latency));
    app.run_steps(30);
    assert!(app.sees("Latency: not known"));
    app.state_mut().interface.view.reveal(Part::Diagram(Diagram::Pipeline));
    app.run_steps(2);
    assert!(app.sees("Only the model knows when its GPU is done"));
    let last = *records(app.bench(), 0).last().unwrap();
    assert_eq!((last.journey, last.spent.render, last.delta()), (None, 2 * MS, 16_666_666));
}

#[test]
fn live_a_range_is_really_spent_and_deltas_are_smoothed() {
    let text = format!(
        "lane = {{ policy = 'variable', smooth_frames = 2 }}\n{LIVE}render_cost = '20ms..30ms'"
    );
    let mut bench = workbench(scenario(&text));
    Pretend::default().run(&mut bench, 40);
    let records = records(&bench, 0);
    for pair in records[1..].windows(2) {
        assert_eq!(pair[1].delta(), pair[0].spent.render);
        assert_ne!(pair[1].delta(), pair[0].delta());
        near(pair[1].books.simulated as f64, (pair[0].delta() + pair[1].delta()) as f64 / 2.0, 1.0);
    }
}

#[test]
fn live_a_deadline_makes_up_for_a_long_frame_and_a_sleep_does_not() {
    for (limiter, after) in [("sleep", 20), ("present", 20), ("deadline", 7)] {
        let hitch = "hitch = { at = '200ms', length = '31ms' }";
        let mut app = app_on(&format!(
            "{hitch}\n{LIVE}vsync = false\nframe_limit = 50\nlimiter = '{limiter}'"
        ));
        app.run_steps(25);
        let lengths: Vec<Nanos> =
            records(app.bench(), 0).iter().map(|frame| frame.length() / MS).collect();
        let long = lengths.iter().position(|&length| length == 33).unwrap();
        assert_eq!(lengths[long - 1..long + 3], [20, 33, after, 20], "{limiter}");
    }
}
