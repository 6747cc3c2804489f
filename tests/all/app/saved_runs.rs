//! Whatever was done to a modelled run, it is the run of the file that Save would write.

use proptest::prelude::*;
use tickscope::app::{Command, Workbench};
use tickscope::document::{Origin, Scenario};
use tickscope::machine::{MachineSpec, Mode};
use tickscope::run::{Direction, Landmark, Runner};
use tickscope::sim::{Cost, Disturbance, FULL_WIDTH, Key, Kind, Move, Present, Setting, Value};
use tickscope::units::Nanos;
use tickscope::world::{SceneSpec, scenes};

use super::support::{
    MS, Pretend, SECOND, checksum_after, records, saved_and_read, scenario, seeded, settle,
    workbench,
};

const BUSY_FILE: &str = "duration = '6s'
scene.bodies = 3
lane = [{ tick_cost = '1ms', allowance = '2ms' }, { policy = 'step-limit', refresh_hz = 144, timer_noise = '1ms' }]
hitch = [{ at = '1s', length = '200ms' }, { at = '2s', length = '50ms', every = '700ms', until = '5s' }]
work = { at = '0.5s', jobs = 40, cost = '400us', every = '2s' }
change = [{ at = '3s', max_ticks = 2 }, { at = '4s', lane = 'step-limit', max_delta = '40ms', discard_pending = true }]";

#[derive(Debug, Clone)]
enum Act {
    Do(Command),
    /// So many real frames pass, on a computer that is fast or that cannot keep up.
    Wait {
        frames: usize,
        is_slow: bool,
    },
    Save,
}

fn setting() -> impl Strategy<Value = Setting> {
    let choices = |key: Key| {
        let spec = key.spec();
        let mut values = match spec.kind {
            Kind::Flag => vec![Value::Flag(true), Value::Flag(false)],
            Kind::Word(words) => words.iter().map(|word| Value::Word(word)).collect(),
            Kind::Number(..) => [0.5, 2.0, 24.0, 59.94].map(Value::Number).into(),
            Kind::Count(..) => [1.0, 3.0, 20.0].map(Value::Number).into(),
            Kind::Time(..) => [0, MS, 7 * MS, 30 * MS].map(Value::Time).into(),
            Kind::Cost => [(0, 0), (MS, MS), (2 * MS, 12 * MS), (30 * MS, 30 * MS)]
                .map(|(least, most)| Cost { least, most }.into())
                .into(),
        };
        values.extend(spec.when_on.map(|_| Value::None));
        prop::sample::select(values).prop_map(move |value| (key, value))
    };
    let keys: Vec<_> = Key::all().chain([Key::Policy, Key::TickHz, Key::MaxTicks]).collect();
    prop::sample::select(keys).prop_flat_map(choices)
}

fn command() -> impl Strategy<Value = Command> {
    let disturbance = || {
        prop_oneof![
            (MS..SECOND).prop_map(|length| Disturbance::Hitch { length }),
            (1..50_u32, 0..2 * MS, 1..3_i64).prop_map(|(jobs, least, times)| Disturbance::Work {
                jobs,
                cost: Cost { least, most: times * least }
            }),
            Just(Disturbance::Press),
        ]
    };
    let direction = || prop_oneof![Just(Direction::Back), Just(Direction::Forward)];
    let scene = |kind| Command::SetScene(SceneSpec { kind, bodies: 2, stop_at_tick: None });
    prop_oneof![
        8 => setting().prop_map(|(key, value)| Command::Set(key, value)),
        4 => disturbance().prop_map(Command::Disturb),
        2 => (disturbance(), prop::option::of(200 * MS..2 * SECOND)).prop_map(|(what, every)| Command::Repeat(what, every)),
        8 => (0..7 * SECOND).prop_map(Command::Seek),
        2 => direction().prop_map(Command::StepFrame),
        2 => direction().prop_map(Command::StepTick),
        1 => direction().prop_map(|direction| Command::Jump(Landmark::Hitch, direction)),
        2 => any::<bool>().prop_map(Command::Pause),
        2 => Just(Command::Restart),
        5 => Just(Command::Undo),
        3 => Just(Command::Redo),
        2 => prop::sample::select(vec![Command::Spiral, Command::Protect, Command::DiscardPending]),
        2 => (0..3_usize).prop_map(Command::Select),
        1 => any::<bool>().prop_map(Command::EditAll),
        1 => (SECOND..8 * SECOND).prop_map(Command::SetDuration),
        1 => (0..2_usize, setting()).prop_map(|(lane, setting)| Command::AddLane(lane, vec![setting])),
        1 => (0..3_usize).prop_map(Command::RemoveLane),
        1 => prop::sample::select(scenes::ALL).prop_map(scene),
        1 => Just(scene(&scenes::platformer::KIND)),
        4 => prop::option::of(0..=FULL_WIDTH).prop_map(|aim| Command::Steer(aim.map_or(Move::Press, Move::Aim))),
        1 => (1..300_u64, 0..90 * MS).prop_map(|(frame, length)| Command::Stretch(frame, length)),
    ]
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        14 => command().prop_map(Act::Do),
        8 => (1..20_usize, any::<bool>()).prop_map(|(frames, is_slow)| Act::Wait { frames, is_slow }),
        1 => Just(Act::Save),
    ]
}

/// Every frame in the graphs, and the world in the picture.
fn check_against_a_fresh_run(bench: &Workbench) -> Result<(), TestCaseError> {
    let file = saved_and_read(bench);
    prop_assert_eq!(file.lanes.len(), bench.run().tracks().len());
    for (lane, track) in bench.run().tracks().iter().enumerate() {
        let picture = track.picture();
        let mut fresh = Runner::offline(&file, lane, false, &MachineSpec::Model);
        for record in records(bench, lane) {
            prop_assert_eq!(fresh.next_frame(&file, |_| false), Some(&record));
        }
        let wanted = checksum_after(&file, lane, picture.record.frame);
        prop_assert_eq!(picture.world.unwrap().checksum(), wanted);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_run_on_screen_is_a_fresh_run_of_the_saved_file(acts in prop::collection::vec(act(), 1..50)) {
        let mut bench = workbench(scenario(BUSY_FILE));
        for act in acts {
            match act {
                // Some are refused, such as an undo with nothing to undo.
                Act::Do(command) => _ = bench.apply(command),
                Act::Wait { frames, is_slow } => {
                    let mut computer = Pretend::slow(if is_slow { MS / 5 } else { 0 });
                    for _ in 0..frames {
                        _ = computer.frame(&mut bench);
                    }
                }
                Act::Save => bench.mark_saved(Origin::default()),
            }
        }
        check_against_a_fresh_run(&bench)?;
        settle(&mut bench, Command::Pause(true));
        check_against_a_fresh_run(&bench)?;
        settle(&mut bench, Command::Seek(5 * SECOND));
        prop_assert!(!records(&bench, 0).is_empty());
        check_against_a_fresh_run(&bench)?;
    }

    #[test]
    fn a_restart_comes_to_the_same_settings_and_keeps_what_was_saved(
        edits in prop::collection::vec((setting(), any::<bool>()), 1..8),
    ) {
        let mut bench = workbench(scenario("duration = '1min'\nscene.bodies = 0"));
        let mut saved = Vec::new();
        for (second, ((key, value), saves)) in (1..).zip(edits) {
            settle(&mut bench, Command::Seek(second * SECOND));
            let mut wanted = bench.run().settings(0);
            if key.accepts(value) {
                wanted.set(key, value);
            }
            // A server sleeps until its next tick is due, so it is refused a policy with no such time.
            let is_refused = wanted.present == Present::None && !wanted.policy.spec().has_due_times;
            if key.accepts(value) && !is_refused {
                settle(&mut bench, Command::Set(key, value));
            }
            if saves {
                bench.mark_saved(Origin::default());
                saved = bench.session().to_save().schedule.changes;
            }
        }
        let present = bench.run().settings(0);
        bench.apply(Command::Restart).unwrap();
        let restarted = bench.session().to_save();
        let differences = restarted.settings_at(0, 30 * SECOND).differences(present.all());
        prop_assert_eq!(differences, []);
        prop_assert!(restarted.schedule.changes.starts_with(&saved));
    }

    /// Undo changes a live run's document and its future. Its past must still be run again as it was.
    #[test]
    fn a_live_run_rewinds_to_what_was_seen_whatever_is_undone(commands in prop::collection::vec(command(), 1..20)) {
        let mut bench = workbench(Scenario { mode: Mode::Live, ..scenario(BUSY_FILE) });
        let mut computer = Pretend::default();
        let mut seen = Vec::new();
        let state = |bench: &Workbench| {
            let picture = bench.run().tracks()[0].picture();
            let again = *bench.run().tracks()[0].runner().lane().record();
            (picture.world.unwrap().checksum(), again.total, again.jobs, again.deferred)
        };
        for command in commands {
            let run_number = bench.run().journal().run_number();
            _ = bench.apply(command);
            if bench.run().journal().run_number() != run_number {
                seen.clear();
            }
            settle(&mut bench, Command::Seek(Nanos::MAX));
            bench.apply(Command::Pause(false)).unwrap();
            computer.run(&mut bench, 12);
            settle(&mut bench, Command::Pause(true));
            seen.push((bench.run().playhead(), state(&bench)));
        }
        for (time, wanted) in seen.into_iter().rev().skip(1) {
            settle(&mut bench, Command::Seek(time));
            prop_assert_eq!(state(&bench), wanted);
        }
    }
}
