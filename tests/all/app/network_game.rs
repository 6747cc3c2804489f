//! The game on a network: corrections, the other player, rewinding and memory.

use proptest::prelude::*;
use tickscope::app::Command;
use tickscope::machine::MachineSpec;
use tickscope::run::Runner;
use tickscope::sim::{Disturbance, Key, Timed, Value};

use super::support::{
    MS, SECOND, figure, frames, near, records, run_to_end, saved_and_read, scenario, seeded,
    settle, summaries, workbench,
};

const GAME: &str = "scene.kind = 'platformer'\n";

/// A bad link and a stall, which are both over after 4 s.
fn troubles() -> impl Strategy<Value = String> {
    let sync = prop::sample::select(vec!["snap", "step", "slew"]);
    let link = (0..400_u32, 0..80_u32, 0..30_u32, 0..3_u32, 1..5_u32);
    (sync, link, 500..3_000_u32, 150..900_u32, 1..1_000_u64).prop_map(|(sync, link, at, length, seed)| {
        let (delay, jitter, loss, resend, send_every) = link;
        format!(
            "{GAME}seed = {seed}\nduration = '20s'\nhitch = {{ at = '{at}ms', length = '{length}ms' }}
            outage = {{ at = '{length}ms', length = '200ms' }}
            change = {{ at = '4s', delay = '40ms', jitter = '0ms', loss = 0 }}
            [network]\nsync = '{sync}'\nmargin = 3\ndelay = '{delay}ms'\njitter = '{jitter}ms'
            loss = 0.{loss:02}\nresend = {resend}\nsend_every = {send_every}"
        )
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The checksum has the hero's whole path in it, so it is equal only if every tick was.
    #[test]
    fn once_inputs_are_in_time_again_the_corrected_world_is_the_servers(text in troubles()) {
        let scenario = scenario(&text);
        let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
        let mut clients = std::collections::HashMap::new();
        let (mut compared, mut corrections) = (0, 0);
        while let Some(&frame) = runner.next_frame(&scenario, |_| false) {
            let network = frame.network.unwrap();
            corrections += u32::from(network.is_corrected);
            if frame.start < 15 * SECOND {
                continue;
            }
            prop_assert_eq!(network.missed, 0);
            clients.insert(network.tick, runner.lane().world().unwrap().checksum());
            let server = runner.network().unwrap().server();
            if let Some(&checksum) = clients.get(&server.tick()) {
                prop_assert_eq!(checksum, server.world().unwrap().checksum());
                compared += 1;
            }
        }
        prop_assert!(corrections > 0 && compared > 200, "{corrections} and {compared}");
    }

    #[test]
    fn timing_never_depends_on_the_world(text in troubles()) {
        let scenario = scenario(&text);
        let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
        let with_world: Vec<_> = std::iter::from_fn(|| runner.next_frame(&scenario, |_| false).copied()).collect();
        prop_assert!(with_world == frames(&scenario, 0, &MachineSpec::Model));
    }

    #[test]
    fn a_rewound_run_equals_a_fresh_one(text in troubles(), times in prop::collection::vec(0..19_000_i64, 4)) {
        let scenario = scenario(&format!("{text}\n[lane]\ntick_cost = '0ms..1ms'"));
        let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
        let (mut fresh, mut checksums) = (Vec::new(), Vec::new());
        while let Some(&frame) = runner.next_frame(&scenario, |_| false) {
            fresh.push(frame);
            checksums.push(runner.lane().world().unwrap().checksum());
        }
        let mut bench = workbench(scenario.clone());
        settle(&mut bench, Command::Seek(20 * SECOND));
        for time in times {
            let shown = settle(&mut bench, Command::Seek(100 * MS + time * MS));
            let track = bench.run().selected_track();
            prop_assert_eq!(track.picture().world.unwrap().checksum(), checksums[shown.frame as usize - 1]);
            let own = track.runner().lane().record();
            prop_assert_eq!(own.network.unwrap().total_missed, fresh[own.frame as usize - 1].network.unwrap().total_missed);
        }
        let kept = records(&bench, 0);
        prop_assert!(kept[..] == fresh[..kept.len()]);
    }
}

/// The player stands still, and presses once at that time. Returns the highest that the client ever
/// had the hero, and the highest jump that is left in its world at the end.
fn jump_after_a_stall(sync: &str) -> (f32, f64) {
    let scenario = scenario(&format!(
        "{GAME}duration = '6s'\nplay = {{ aims = '0:100', presses = '4000' }}
        hitch = {{ at = '1s', length = '200ms' }}\nnetwork = {{ delay = '100ms', sync = '{sync}' }}"
    ));
    let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
    let mut highest = 0.0_f32;
    while runner.next_frame(&scenario, |_| false).is_some() {
        highest = highest.max(runner.lane().world().unwrap().lead().unwrap().position.y - 1.3);
    }
    (highest, figure(&summaries(&scenario)[0], "jump_height_m"))
}

#[test]
fn a_jump_that_the_server_missed_is_seen_and_then_taken_back_and_steering_cures_that() {
    // The news takes 9 to 11 ticks. The hero rises 0.19 m in the first and 0.01 m less in each, so 1.35 to 1.54 m.
    let (seen, left) = jump_after_a_stall("none");
    assert!((1.3..1.6).contains(&seen) && left == 0.0, "{seen} and {left}");
    let (seen, left) = jump_after_a_stall("slew");
    near(seen.into(), 1.9, 0.001);
    near(left, 1.9, 0.001);
}

/// The other player's step in each frame from 1 s to 2.4 s, while they run left, and whether it was starved.
fn steps_of_the_other_player(lines: &str) -> Vec<(f32, bool)> {
    let scenario = scenario(&format!("{GAME}duration = '2.4s'\nnetwork = {{}}\n{lines}"));
    let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
    let mut places = Vec::new();
    while let Some(&frame) = runner.next_frame(&scenario, |_| false) {
        let place = runner.lane().world().unwrap().online().other_player.unwrap().centre.x;
        places.push((place, frame.network.unwrap().is_starved));
    }
    places[60..].windows(2).map(|pair| (pair[0].0 - pair[1].0, pair[0].1 && pair[1].1)).collect()
}

#[test]
fn the_other_player_runs_evenly_between_snapshots_and_stands_still_while_frames_are_starved() {
    // They cross 9 m in 2.5 s.
    for (step, _) in steps_of_the_other_player("") {
        near(step.into(), 3.6 / 60.0, 1e-4);
    }
    let held_up = steps_of_the_other_player("outage = { at = '1.5s', length = '300ms' }");
    let starved: Vec<f32> = held_up.iter().filter(|step| step.1).map(|step| step.0).collect();
    // The table has 12 starved frames for this outage.
    assert_eq!(starved, [0.0; 11]);
}

#[test]
fn edits_of_a_network_land_in_the_past_too_and_the_saved_file_is_the_run_on_the_screen() {
    let opened = scenario(&format!(
        "{GAME}network.jitter = '20ms'\noutage = {{ at = '6s', length = '300ms' }}"
    ));
    let mut bench = workbench(opened.clone());
    let agrees_with_its_file = |bench: &mut tickscope::app::Workbench| {
        settle(bench, Command::Seek(9 * SECOND));
        let (kept, fresh) =
            (records(bench, 0), frames(&saved_and_read(bench), 0, &MachineSpec::Model));
        assert!(kept.len() > 400 && kept[..] == fresh[..kept.len()]);
    };
    let outage = Timed::Event(opened.schedule.events[0]);
    let edits = [
        Command::Disturb(Disturbance::Hitch { length: 200 * MS }),
        Command::Set(Key::Sync, Value::Word("slew")),
        Command::Set(Key::Delay, Value::Time(120 * MS)),
        Command::Disturb(Disturbance::Outage { length: 100 * MS }),
        Command::Reschedule(outage, Some(SECOND + 7 * MS)),
        Command::Set(Key::TickHz, Value::Number(50.0)),
        Command::Set(Key::DriftPpm, Value::Number(-900.0)),
    ];
    for (number, edit) in (0..).zip(edits.clone()) {
        settle(&mut bench, Command::Seek(2 * SECOND + number * 333 * MS));
        settle(&mut bench, edit);
        agrees_with_its_file(&mut bench);
    }
    assert_eq!(bench.run().scenario().starting_settings(0).tick_hz, 50.0);
    for _ in edits {
        settle(&mut bench, Command::Undo);
        agrees_with_its_file(&mut bench);
    }
    assert_eq!(*bench.document().scenario(), opened);
}

#[test]
fn a_runner_holds_no_more_after_a_hundred_minutes_than_after_ten() {
    for link in ["sync = 'slew', jitter = '40ms', loss = 0.05", "loss = 1", "drift_ppm = -100"] {
        let held_after = |minutes: u32| {
            let scenario =
                scenario(&format!("{GAME}duration = '{minutes}min'\nnetwork = {{ {link} }}"));
            let run = || {
                run_to_end(
                    &mut Runner::offline(&scenario, 0, true, &MachineSpec::Model),
                    &scenario,
                );
            };
            allocation_counter::measure(run).bytes_max
        };
        let (short, long) = (held_after(10), held_after(100));
        assert!(long < short + short / 10, "{link}: {short} bytes, and then {long}");
    }
}

#[test]
fn a_jump_back_that_undoes_a_jump_forward_leaves_the_world_as_the_servers() {
    let both = summaries(&scenario(&format!(
        "{GAME}network = {{ sync = 'snap', margin = 5 }}\nlane = [{{ name = 'a' }}, {{ name = 'b' }}]
        play = {{ aims = '0:100 1500:900', presses = '1800' }}\nscene.stop_at_tick = 300
        change = [{{ at = '2s', lane = 'b', margin = 10 }}, {{ at = '2.01s', margin = 3 }}]"
    )));
    assert_eq!(both.iter().map(|lane| figure(lane, "corrections")).sum::<f64>(), 0.0);
    assert_eq!(both[0].checksum, both[1].checksum);
}
