//! Commands, time travel and the safety valve.

use tickscope::app::{Arrival, Captures, Command, Workbench};
use tickscope::document::Opened;
use tickscope::formats::built_in;
use tickscope::machine::{Host, MachineSpec, Mode};
use tickscope::run::{Direction, Landmark, Motion, Series};
use tickscope::sim::{Disturbance, FrameRecord, Key, Value, limits};
use tickscope::units::Nanos;

use super::support::{
    FRAME, MS, Pretend, SECOND, capture_of, frames, near, records, saved_and_read, scenario,
    scripts, settle, workbench,
};

const STALL: Command = Command::Disturb(Disturbance::Hitch { length: SECOND });

fn first_screen(mode: Mode) -> Workbench {
    let mut scenario = built_in::first_screen().scenario;
    scenario.mode = mode;
    workbench(scenario)
}

fn checksum(bench: &Workbench) -> u64 {
    bench.run().selected_track().picture().world.unwrap().checksum()
}

#[test]
fn spiral_makes_model_frames_grow_and_protect_settles_them() {
    let mut bench = first_screen(Mode::Model);
    settle(&mut bench, Command::Seek(6_500 * MS));
    bench.apply(Command::Spiral).unwrap();
    let long = settle(&mut bench, Command::Seek(12 * SECOND));
    assert!(long.delta() > SECOND / 2);
    near(long.length() as f64 / long.delta() as f64, 1.5, 0.05);
    bench.apply(Command::Protect).unwrap();
    let settled = settle(&mut bench, Command::Seek(20 * SECOND));
    // Two ticks of 25 ms and the render end on the fourth refresh: 15 frames a second.
    assert_eq!(settled.ticks, 2);
    near(settled.delta() as f64, 4e9 / 60.0, 1.0);
}

#[test]
fn the_valve_ends_a_live_spiral_and_pauses() {
    let (mut bench, mut host) = (first_screen(Mode::Live), Pretend::default());
    host.run(&mut bench, 10);
    bench.apply(Command::Spiral).unwrap();
    host.run(&mut bench, 40);
    let last = *records(&bench, 0).last().unwrap();
    assert!(bench.run().transport().motion() == Motion::Tripped && last.valve_opened);
    assert_eq!((last.ticks, last.total.unaccounted()), (80, 0), "2 s of 25 ms ticks");
    assert!(last.dropped_ticks > 0);
    bench.apply(Command::Protect).unwrap();
    host.run(&mut bench, 10);
    assert!(!bench.run().is_paused() && records(&bench, 0).last().unwrap().ticks == 2);
}

#[test]
fn the_valve_counts_the_physics_of_every_lane() {
    let mut bench = workbench(scenario(
        "machine.mode = 'live'\nscene.bodies = 0\nlane = [{}, { tick_hz = 10000, max_ticks = 'none' }]",
    ));
    // Each tick reads the clock three times: for the valve, and before and after its physics.
    let mut host = Pretend::slow(10 * MS);
    host.run(&mut bench, 2);
    assert_eq!(bench.run().transport().motion(), Motion::Tripped);
    assert!((limits::VALVE..limits::VALVE + 100 * MS).contains(&host.busy()), "{}", host.busy());
}

#[test]
fn time_spent_paused_or_hidden_is_not_given_to_the_lanes() {
    let (mut bench, mut host) = (first_screen(Mode::Live), Pretend::default());
    host.run(&mut bench, 10);
    bench.run_mut().end_frame_uncounted();
    bench.update(&mut Host::frozen(), 60 * SECOND).unwrap();
    bench.apply(Command::Pause(true)).unwrap();
    bench.update(&mut Host::frozen(), 60 * SECOND).unwrap();
    let before = records(&bench, 0).len();
    bench.apply(Command::StepFrame(Direction::Forward)).unwrap();
    bench.update(&mut Host::frozen(), 60 * SECOND).unwrap();
    assert_eq!(records(&bench, 0).len(), before + 1);
    bench.apply(Command::Pause(false)).unwrap();
    bench.update(&mut Host::frozen(), 60 * SECOND).unwrap();
    host.run(&mut bench, 3);
    assert!(records(&bench, 0).iter().all(|frame| (frame.delta() - FRAME).abs() <= 1));
}

#[test]
fn rewinding_gives_the_world_that_running_gave() {
    for mode in [Mode::Model, Mode::Live] {
        let (mut bench, mut host, mut seen) = (first_screen(mode), Pretend::default(), Vec::new());
        for round in 0..12 {
            host.run(&mut bench, 97);
            seen.push((bench.run().selected_track().picture().record.frame, checksum(&bench)));
            bench
                .apply(if round % 2 == 0 {
                    STALL
                } else {
                    Command::Set(Key::TickHz, Value::Number(f64::from(20 + 7 * round)))
                })
                .unwrap();
        }
        bench.apply(Command::Pause(true)).unwrap();
        for (frame, wanted) in seen.into_iter().rev() {
            let shown = bench.run().selected_track().trace().get(frame).unwrap().end;
            assert_eq!(
                (settle(&mut bench, Command::Seek(shown)).frame, checksum(&bench)),
                (frame, wanted),
                "{mode:?}"
            );
        }
    }
}

#[test]
fn a_control_moved_in_the_past_reruns_from_there() {
    let mut bench = first_screen(Mode::Model);
    // 617 ms make 12 ticks due.
    assert_eq!(settle(&mut bench, Command::Seek(5 * SECOND)).total_dropped_ticks, 4);
    settle(&mut bench, Command::Seek(2 * SECOND));
    settle(&mut bench, Command::Set(Key::MaxTicks, Value::Number(2.0)));
    assert_eq!(bench.run().playhead(), 2 * SECOND);
    assert_eq!(records(&bench, 0).last().unwrap().total_dropped_ticks, 10);
}

#[test]
fn steps_and_jumps_go_both_ways() {
    let mut bench = first_screen(Mode::Model);
    let hitch = settle(&mut bench, Command::Jump(Landmark::Hitch, Direction::Forward));
    assert_eq!((hitch.start, hitch.spent.hitch), (3 * SECOND, 600 * MS));
    for wanted in [1, 2, 3] {
        settle(&mut bench, Command::StepTick(Direction::Forward));
        assert_eq!(
            bench.run().selected_track().runner().lane().world().unwrap().ticks(),
            hitch.total_ticks + wanted
        );
    }
    settle(&mut bench, Command::StepTick(Direction::Back));
    assert_eq!(bench.run().selected_track().runner().lane().record().ticks, 2);
    assert_eq!(settle(&mut bench, Command::StepFrame(Direction::Forward)).dropped_ticks, 4);
    assert_eq!(settle(&mut bench, Command::StepFrame(Direction::Back)).frame, hitch.frame);
    settle(&mut bench, Command::Seek(8 * SECOND));
    assert_eq!(
        settle(&mut bench, Command::Jump(Landmark::Drop, Direction::Back)).frame,
        hitch.frame + 1
    );
    assert_eq!(
        settle(&mut bench, Command::Jump(Landmark::Worst, Direction::Back)).frame,
        hitch.frame
    );
}

fn play_about(mode: Mode) -> Workbench {
    let (mut bench, mut host) = (first_screen(mode), Pretend::default());
    let commands = [
        Command::AddLane(0, vec![(Key::Policy, Value::Word("godot"))]),
        STALL,
        Command::Set(Key::TickHz, Value::Number(47.5)),
        Command::Select(0),
        Command::Repeat(Disturbance::Hitch { length: 70 * MS }, Some(400 * MS)),
        Command::Set(Key::Policy, Value::Word("step-limit")),
        Command::DiscardPending,
        Command::Repeat(Disturbance::Hitch { length: 70 * MS }, None),
        Command::Spiral,
        Command::Protect,
    ];
    for command in commands {
        bench.apply(command).unwrap();
        host.run(&mut bench, 45);
    }
    bench.apply(Command::Pause(true)).unwrap();
    bench
}

#[test]
fn a_saved_model_run_replays_exactly() {
    let bench = play_about(Mode::Model);
    let mut saved = saved_and_read(&bench);
    saved.duration = 30 * SECOND;
    for lane in 0..2 {
        let lived = records(&bench, lane);
        assert_eq!(frames(&saved, lane, &MachineSpec::Model)[..lived.len()], lived);
    }
}

#[test]
fn a_saved_live_run_replays_with_its_deltas_valve_and_all() {
    let bench = play_about(Mode::Live);
    let saved = saved_and_read(&bench);
    assert!(!saved.schedule.valves.is_empty());
    let outcome = |frames: &[FrameRecord]| {
        frames.iter().map(|frame| (frame.ticks, frame.alpha, frame.total)).collect::<Vec<_>>()
    };
    for lane in 0..2 {
        let lived = records(&bench, lane);
        let deltas: Vec<Nanos> = lived.iter().map(FrameRecord::delta).collect();
        assert_eq!(outcome(&frames(&saved, lane, &capture_of(&deltas))), outcome(&lived));
    }
}

#[test]
fn model_work_is_bounded_in_a_real_frame() {
    let mut bench = workbench(scenario("lane = { tick_hz = 10000, max_ticks = 'none' }"));
    bench.apply(Command::Seek(SECOND)).unwrap();
    Pretend::slow(MS).run(&mut bench, 1);
    assert!(
        (1..10).contains(&bench.run().selected_track().head().lane().record().ticks)
            && bench.is_busy()
    );
}

#[test]
fn a_search_for_a_distant_hitch_is_spread_over_real_frames() {
    let mut bench = workbench(scenario(
        "duration = '1h'\nscene.bodies = 0\nhitch = { at = '1min', length = '1s' }",
    ));
    bench.apply(Command::Jump(Landmark::Hitch, Direction::Forward)).unwrap();
    // Each of these real frames has time for one slice, which is 17 s of the lane's frames.
    Pretend::slow(5 * MS).run(&mut bench, 3);
    assert!(bench.run().is_searching() && !bench.run().is_paused());
    Pretend::slow(MS / 100).run(&mut bench, 60);
    assert_eq!(bench.run().selected_track().picture().record.start, 60 * SECOND);
    assert!(bench.run().is_paused() && !bench.is_busy());
}

#[test]
fn a_task_is_judged_over_several_real_frames_if_need_be() {
    let mut bench = Workbench::new(built_in::lesson("stall").unwrap().open(), scripts());
    bench.apply(Command::GoToStep(3)).unwrap();
    bench.apply(Command::ShowSolution).unwrap();
    let mut computer = Pretend::slow(MS / 10);
    let mut frames_of_judging = 0;
    for _ in 0..600 {
        computer.run(&mut bench, 1);
        let is_undecided = bench.session().grader().verdict().is_none();
        frames_of_judging += u32::from(bench.run().has_reached_playhead() && is_undecided);
    }
    assert!(frames_of_judging > 1);
    assert!(bench.session().grader().verdict().unwrap().is_done());
}

#[test]
fn history_is_bounded_and_an_old_spike_never_vanishes() {
    let mut bench = workbench(scenario(
        "duration = '2h'\nscene.bodies = 0\nhitch = { at = '10s', length = '100ms' }",
    ));
    let mut bytes = |minutes: Nanos| {
        settle(&mut bench, Command::Seek(minutes * 60 * SECOND));
        bench.run().selected_track().history_bytes()
    };
    let (earlier, later) = (bytes(40), bytes(80));
    assert!(later < 36 << 20 && later < earlier + earlier / 20, "{earlier} then {later}");
    let (mut longest, mut buckets) = (0.0_f32, 0);
    bench.run().selected_track().trace().visit(&(0..4_800 * SECOND), 5 * SECOND, &mut |bucket| {
        (longest, buckets) = (longest.max(bucket[Series::Length]), buckets + 1);
    });
    near(longest.into(), 116.667, 0.001);
    assert!(buckets < 4_000);
    settle(&mut bench, Command::Seek(0));
    assert!(
        bench.run().playhead() == bench.run().history_start()
            && bench.run().playhead() > 60 * 60 * SECOND
    );
}

#[test]
#[ignore = "long"]
fn soak_memory_is_flat_over_24_modelled_hours() {
    let mut bench = first_screen(Mode::Model);
    bench.apply(Command::SetDuration(limits::SPAN)).unwrap();
    let mut grown_by = |hour: Nanos| {
        allocation_counter::measure(|| _ = settle(&mut bench, Command::Seek(hour * 3_600 * SECOND)))
            .bytes_current
    };
    let (first, rest) = (grown_by(1), grown_by(24));
    println!("the first hour took {first} bytes, and the other 23 took {rest}");
    assert!(rest < 1 << 20);
}

#[test]
fn any_moment_of_a_long_capture_can_be_reached() {
    let capture = tickscope::formats::capture::read("10\n".repeat(300_000).as_bytes()).unwrap();
    let mut bench = Workbench::new(
        Arrival {
            captures: Captures::replaying(Some(capture)),
            ..Opened { scenario: scenario("scene.bodies = 0"), ..Opened::default() }.into()
        },
        scripts(),
    );
    for seconds in [1, 2_990, 2] {
        assert_eq!(
            settle(&mut bench, Command::Seek(seconds * SECOND)).frame,
            seconds as u64 * 100 - 1
        );
    }
}

#[test]
fn twenty_minutes_of_ragged_live_frames_take_little_memory() {
    let mut bench = first_screen(Mode::Live);
    let mut random = tickscope::world::random::Random::new(1);
    let mut frame =
        || bench.update(&mut Host::frozen(), 8 * MS + random.below(20_000_000) as Nanos).unwrap();
    let grown = allocation_counter::measure(|| (0..67_000).for_each(|_| frame())).bytes_current;
    assert!(grown < 2 << 20, "{grown}");
}
