//! Each policy against its engine's running code, or against worked figures.

use std::time::Duration;

use proptest::prelude::*;

use tickscope::formats::rust;
use tickscope::sim::{FrameRecord, PolicyName, Settings};
use tickscope::units::Nanos;
use tickscope::units::time;

use super::support::{MS, SECOND, folder, modelled, near, replayed, rules, scenario, seeded};
use crate::vectors::{Row, rows};

fn against(name: &str, keys: &str, check: impl Fn(&Row, &FrameRecord)) {
    let rows = rows(name);
    let deltas: Vec<_> = rows.iter().map(|row| time::nanos(row.micros("delta_us"))).collect();
    let frames = replayed(keys, &deltas);
    assert_eq!(frames.len(), rows.len());
    for (row, frame) in rows.iter().zip(&frames) {
        row.is("ticks", frame.ticks);
        check(row, frame);
    }
}

#[test]
fn the_library_policies_reproduce_their_vectors() {
    let alpha = |row: &Row, frame: &FrameRecord| row.is_near("alpha", frame.alpha, 1e-6);
    against("frame-clock-60hz-cap8", "policy = 'catch-up'", alpha);
    against("frame-clock-100hz-cap4", "tick_hz = 100, max_ticks = 4", alpha);
}

#[test]
fn bevy_reproduces_its_vector() {
    against("bevy", "policy = 'bevy'", |row, frame| row.is_near("alpha", frame.alpha, 1e-6));
}

#[test]
fn godot_reproduces_its_vectors() {
    for (name, keys) in
        [("godot", "policy = 'godot'"), ("godot-no-jitter-fix", "policy = 'godot', jitter_fix = 0")]
    {
        against(name, keys, |row, frame| {
            row.is_near("alpha", frame.alpha, 1e-6);
            row.is_near("process_step", frame.reported, 1e-8);
        });
    }
}

#[test]
fn glaiel_reproduces_its_vector() {
    against("glaiel", "policy = 'glaiel'", |row, frame| {
        row.is_near("alpha", frame.alpha, 1e-6);
        row.is_near("variable_step", frame.reported, 1e-8);
    });
}

#[test]
fn monogame_reproduces_its_vector() {
    against("monogame", "policy = 'monogame'", |row, frame| {
        row.is_near("alpha", frame.total.held as f64 / frame.period as f64, 1e-6);
        row.is("running_slowly", frame.reported as u64);
        row.is("drawn", u64::from(frame.ticks > 0));
    });
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn bevy_agrees_with_bevy_time(
        deltas in prop::collection::vec(prop_oneof![9 => 0..40 * MS, 1 => 0..2 * SECOND], 200),
        scale in prop_oneof![Just(1.0), Just(0.0), 0.01..8.0],
    ) {
        use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
        let mut app = bevy_app::App::new();
        app.add_plugins(TimePlugin);
        app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed_f64(scale);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.update();
        for frame in replayed(&format!("policy = 'bevy', time_scale = {scale}"), &deltas) {
            app.insert_resource(TimeUpdateStrategy::ManualDuration(time::duration(frame.delta())));
            app.update();
            let theirs = app.world().resource::<Time<Fixed>>();
            prop_assert_eq!((time::nanos(theirs.elapsed()), time::nanos(theirs.overstep())), (frame.total.simulated, frame.total.held));
            prop_assert!((theirs.overstep_fraction() - frame.alpha).abs() < 1e-6);
        }
    }
}

/// The table in Unity's manual, "Handling variation in time".
#[test]
fn unity_gives_the_game_times_of_its_manual() {
    let deltas = [18, 18, 18, 17, 18, 18, 1016, 17, 17, 18, 18, 18, 18, 18, 18].map(|ms| ms * MS);
    let game_times: Vec<_> = replayed("policy = 'unity'", &deltas)
        .iter()
        .map(|frame| (frame.total.simulated + frame.total.held) / MS)
        .collect();
    assert_eq!(game_times, [18, 36, 54, 71, 89, 107, 440, 457, 474, 492, 510, 528, 546, 564, 582]);
}

#[test]
fn substeps_share_or_finish_the_frame() {
    let steps = |keys: &str, delta: Nanos| {
        replayed(keys, &[delta])
            .iter()
            .map(|frame| (frame.ticks, frame.books.simulated, frame.alpha))
            .next()
            .unwrap()
    };
    // Epic's own example.
    assert_eq!(steps("policy = 'unreal', tick_hz = 40", 50 * MS), (2, 50 * MS, 1.0));
    assert_eq!(steps("policy = 'unreal', tick_hz = 40", 51 * MS), (3, 51 * MS, 1.0));
    assert_eq!(steps("policy = 'semi-fixed'", 40 * MS), (3, 40 * MS, 1.0));
    assert_eq!(steps("policy = 'variable'", 40 * MS), (1, 40 * MS, 1.0));
    for policy in ["unreal", "semi-fixed"] {
        assert!(
            modelled(&format!("lane.policy = '{policy}'")).iter().all(|frame| frame.ticks == 1),
            "{policy} splits a 60 Hz frame"
        );
    }
}

/// The table in `docs/policies.md` says the same.
#[test]
fn a_one_second_frame_in_every_policy() {
    let table = include_str!("../../../docs/policies.md");
    let wanted = [
        ("catch-up", 8, 867),
        ("step-limit", 5, 900),
        ("frame-locked", 1, 0),
        ("tickable", 32, 0),
        ("variable", 1, 0),
        ("keep-backlog", 8, 0),
        ("semi-fixed", 60, 0),
        ("gaffer", 25, 750),
        ("glaiel", 0, 983),
        ("bevy", 16, 750),
        ("godot", 8, 867),
        ("unity", 16, 667),
        ("unreal-default", 1, 967),
        ("unreal", 6, 900),
        ("monogame", 29, 500),
    ];
    assert_eq!(wanted.map(|row| row.0).to_vec(), rules());
    for (name, ticks, lost_ms) in wanted {
        let frame = replayed(&format!("policy = '{name}'"), &[SECOND])[0];
        assert_eq!(frame.ticks, ticks, "{name}");
        near(time::millis(frame.books.lost()), f64::from(lost_ms), 0.5);
        assert!(table.contains(&format!("| `{name}` |")), "{name} is not documented");
    }
}

#[test]
fn keep_backlog_pays_its_debt_at_the_cap() {
    let frames =
        replayed("policy = 'keep-backlog', tick_hz = 100", &[200 * MS, 10 * MS, 10 * MS, 10 * MS]);
    assert_eq!(
        frames.iter().map(|frame| (frame.ticks, frame.backlog)).collect::<Vec<_>>(),
        [(8, 12), (8, 5), (6, 0), (1, 0)]
    );
}

#[test]
fn time_scale_changes_the_step_only_where_the_engine_does() {
    for (policy, ticks) in [("godot", 60), ("frame-locked", 60), ("catch-up", 120)] {
        let last = *modelled(&format!(
            "duration = '1s'\nlane = {{ policy = '{policy}', time_scale = 2 }}"
        ))
        .last()
        .unwrap();
        near(last.total_ticks as f64, f64::from(ticks), 1.0);
        near(time::seconds(last.total.simulated), 2.0, 0.04);
    }
}

#[test]
fn copied_rust_compiles_and_moves_as_far_as_its_settings_say() {
    let root = env!("CARGO_MANIFEST_DIR");
    let folder = folder(&[]);
    let rustc = |arguments: &[&str]| {
        let output = std::process::Command::new("rustc")
            .args(["--edition=2024", "-Dwarnings", "-L."])
            .args(arguments)
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    rustc(&["--crate-type=lib", "--crate-name=tickscope", &format!("{root}/src/lib.rs")]);
    let has_rust = |policy: &&PolicyName| rust::program(&Settings::defaults(**policy)).is_some();
    let with_rust: Vec<_> =
        PolicyName::ALL.iter().filter(has_rust).map(|policy| policy.name()).collect();
    assert_eq!(with_rust.len(), 4);
    for name in with_rust {
        // 60 frames of 20 ms, at 2 m/s. Interpolation draws one tick behind, but for `tickable`,
        // which runs ahead; and `frame-locked` runs a tick a frame, whatever the time.
        let cases = [
            ("tick_hz = 50", if name == "tickable" || name == "frame-locked" { 2.4 } else { 2.36 }),
            (
                "tick_hz = 62.5, time_scale = 2, draw = 'latest', allowance = '450us', smooth_frames = 3",
                if name == "frame-locked" { 60.0 * 0.032 * 2.0 } else { 4.8 },
            ),
        ];
        for (case, (keys, metres)) in cases.iter().enumerate() {
            let file = format!("{name}-{case}");
            let settings =
                scenario(&format!("lane = {{ policy = '{name}', {keys} }}")).starting_settings(0);
            let program = on_a_pretend_clock(&rust::program(&settings).unwrap());
            std::fs::write(folder.path().join(format!("{file}.rs")), program).unwrap();
            rustc(&["--extern=tickscope", &format!("{file}.rs")]);
            let printed =
                std::process::Command::new(folder.path().join(file)).output().unwrap().stdout;
            let last: f64 =
                str::from_utf8(&printed).unwrap().lines().last().unwrap().parse().unwrap();
            assert!((last - metres).abs() < 0.002, "{name}, {keys}: {last}");
        }
    }
}

/// Each frame then takes exactly 20 ms, and no real time.
fn on_a_pretend_clock(program: &str) -> String {
    let swaps = [
        ("let now = time.now();", "let now = last + Duration::from_millis(20);"),
        ("sleep(Duration::from_millis(16))", "sleep(Duration::ZERO)"),
    ];
    swaps.into_iter().fold(program.into(), |program: String, (real, pretend)| {
        assert!(program.contains(real), "{real}");
        program.replace(real, pretend)
    })
}
