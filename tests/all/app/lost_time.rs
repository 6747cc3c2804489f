//! The time that a game lost, from its own log.

use serde_json::Value;
use tickscope::analysis::sentence;
use tickscope::run::Remark;
use tickscope::sim::FrameRecord;

use super::own_logs::logs;
use super::own_ticks::replay;
use super::support::{MS, folder, json, modelled, near, tickscope};

const RECORDED: &str = "policy = 'recorded'";

fn log(name: &str) -> String {
    std::fs::read_to_string(logs().join("own").join(name)).unwrap()
}

fn lane(log: &str, flags: &str) -> (Value, String) {
    let arguments = format!("run --capture g.csv --set policy=recorded --json {flags}");
    let ran = tickscope(folder(&[("g.csv", log)]).path(), &arguments);
    (json(&ran)["lanes"][0].clone(), ran.err)
}

fn lost(log: &str) -> i64 {
    replay(RECORDED, log).last().unwrap().total.lost()
}

#[test]
fn two_real_games_lost_what_their_ticks_fell_behind() {
    for (name, wanted) in
        [("godot.csv", 1_009.0), ("love.csv", 830.0), ("uneven.csv", 0.0), ("fast.csv", 0.0)]
    {
        let inspected = json(&tickscope(&logs(), &format!("inspect own/{name} --json")));
        let found = &lane(&log(name), "").0["lost_ms"];
        near(found.as_f64().unwrap(), wanted, if wanted > 0.0 { 16.6 } else { 0.0 });
        assert_eq!(inspected["lost_ms"], *found);
    }
}

#[test]
fn the_loss_is_in_the_frames_that_stalled_and_the_sentence_has_it() {
    for (name, stalls) in [("godot.csv", 4), ("love.csv", 5)] {
        let records = replay(RECORDED, &log(name));
        let lossy: Vec<&FrameRecord> = records.iter().filter(|own| own.books.lost() != 0).collect();
        assert!(
            lossy.len() == stalls && lossy.iter().all(|own| own.delta() > 300 * MS),
            "{lossy:?}"
        );
    }
    let records = replay(RECORDED, &log("godot.csv"));
    for stall in records.iter().filter(|record| record.delta() > 300 * MS) {
        assert_eq!((stall.due(), stall.ticks), (24, 8));
        let said = sentence::about(&Remark::about(stall), None, false);
        assert!(said.contains("so 24 ticks came due. The game ran 8, and lost 2"), "{said}");
    }
}

#[test]
fn a_model_lanes_deltas_ticks_and_period_give_back_its_lost_time() {
    let stalls = "hitch = [{ at = '1s', length = '1003ms' }, { at = '4s', length = '371ms' }, { at = '6s', length = '90ms' }]";
    for policy in ["catch-up", "unity", "godot", "bevy", "keep-backlog"] {
        for machine in [
            "refresh_hz = 60",
            "refresh_hz = 144",
            "vsync = false, render_cost = '3ms..30ms'",
            "tick_cost = '22ms'",
        ] {
            let records =
                modelled(&format!("{stalls}\nlane = {{ policy = '{policy}', {machine} }}"));
            let rows =
                records.iter().map(|own| format!("{},{},{}\n", own.delta(), own.ticks, own.period));
            let found = lost(&format!("delta_ns,ticks,period_ns\n{}", rows.collect::<String>()));
            let last = records.last().unwrap();
            // What a lane still owes at the end has not been made up either.
            let wanted = last.total.lost() + last.backlog as i64 * last.period;
            assert!(
                (found - wanted).abs() < last.period,
                "{policy}, {machine}: {found} for {wanted}"
            );
        }
    }
}

#[test]
fn a_game_that_ticks_once_a_frame_has_no_speed_until_its_rate_is_given() {
    let full = log("fast.csv");
    near(lane(&full, "").0["speed"].as_f64().unwrap(), 1.2, 1e-3);
    let cut: Vec<String> =
        full.lines().map(|line| line.split(',').take(2).collect::<Vec<_>>().join(",")).collect();
    let (unknown, notes) = lane(&cut.join("\n"), "");
    assert_eq!((unknown.get("speed"), unknown.get("lost_ms")), (None, None));
    assert!(notes.contains("period_ns") && notes.contains("--set tick_hz="), "{notes}");
    near(lane(&cut.join("\n"), "--set tick_hz=60").0["speed"].as_f64().unwrap(), 1.2, 1e-3);
    // At 90 Hz, its 720 ticks cover 8 of the 10 seconds.
    near(lane(&cut.join("\n"), "--set tick_hz=90").0["lost_ms"].as_f64().unwrap(), 2_000.0, 11.2);
}

#[test]
fn a_slow_patch_or_a_catch_up_does_not_pull_an_inferred_rate_away() {
    let patch = |until: &str| {
        format!("hitch = {{ at = '20s', length = '35ms', every = '40ms', until = '{until}' }}")
    };
    for (lane, events) in [
        ("max_ticks = 2", patch("20.5s")),
        ("max_ticks = 2", patch("21.5s")),
        ("max_ticks = 1, tick_hz = 50", patch("25s")),
        (
            "policy = 'keep-backlog'",
            "hitch = { at = '5s', length = '900ms', every = '20s' }".into(),
        ),
    ] {
        let records = modelled(&format!("duration = '60s'\n{events}\nlane = {{ {lane} }}"));
        let rows: Vec<String> =
            records.iter().map(|own| format!("{},{}\n", own.delta(), own.ticks)).collect();
        let found =
            *replay(RECORDED, &format!("delta_ns,ticks\n{}", rows.concat())).last().unwrap();
        let wanted = records.last().unwrap();
        assert!(found.knows_its_rate() && found.period == wanted.period, "{lane}: {found:?}");
        assert!(
            (found.total.lost() - wanted.total.lost()).abs() <= wanted.period,
            "{lane}: {found:?}"
        );
    }
}

#[test]
fn no_rate_is_inferred_from_a_game_whose_ordinary_frames_hit_its_cap() {
    let records = modelled(
        "duration = '30s'\nlane = { max_ticks = 2, tick_hz = 100, vsync = false, render_cost = '5ms..45ms' }",
    );
    let rows: Vec<String> =
        records.iter().map(|own| format!("{},{}\n", own.delta(), own.ticks)).collect();
    assert_eq!(lane(&format!("delta_ns,ticks\n{}", rows.concat()), "").0.get("lost_ms"), None);
}

#[test]
fn frames_at_the_cap_give_no_rate_even_if_they_are_most_of_the_log() {
    // The game keeps 60 Hz for four seconds. Then its cap of 2 holds it to 40 ticks a second.
    let keeping_up = format!("{}16.667,0\n16.667,2\n", "16.667,1\n".repeat(58)).repeat(4);
    let log = format!("delta_ms,ticks\n{keeping_up}{}", "50,2\n".repeat(1_200));
    assert_eq!(lane(&log, "").0.get("lost_ms"), None);
}

#[test]
fn godots_slow_motion_and_a_pause_with_no_ticks_can_share_a_log() {
    let [calm, slow, paused] = ["20,1,1\n", "20,1,0.5\n", "20,0,0\n"].map(|row| row.repeat(100));
    for middle in [format!("{slow}{slow}{paused}"), format!("{paused}{paused}{calm}{slow}")] {
        assert_eq!(
            lost(&format!("delta_ms,ticks,time_scale\n{calm}{middle}{calm}500,5,1\n{calm}")),
            400 * MS
        );
    }
}

#[test]
fn a_pause_or_slow_motion_is_no_loss_and_hides_none() {
    let stall = "500,5,1\n";
    let calm = "20,1,1\n".repeat(50);
    // Most engines run fewer ticks. Godot runs as many as ever, and shortens them.
    for (scaled, game_time) in [
        ("20,0,0\n20,0,0\n", 0),
        ("20,0,0.5\n20,1,0.5\n", 1_000),
        ("20,1,0.5\n20,1,0.5\n", 1_000),
        ("20,3,3\n20,3,3\n", 6_000),
    ] {
        let text =
            format!("delta_ms,ticks,time_scale\n{calm}{}{calm}{stall}{calm}", scaled.repeat(50));
        let total = replay(RECORDED, &text).last().unwrap().total;
        assert_eq!(total.lost(), 400 * MS, "{scaled}");
        // It takes a few ticks to show which of the two an engine does.
        near((total.simulated / MS) as f64, 3_100.0 + f64::from(game_time), 40.0);
    }
}

/// A minute of a 60 Hz game on a display of that rate. A frame after ten seconds is longer by the
/// stall, in seconds, and the game drops all of that time.
fn rounded_log(unit: &str, decimals: usize, refresh_hz: f64, stall: f64) -> String {
    let in_a_second = if unit == "ms" { 1e3 } else { 1.0 };
    let ticks_by = |frame: u32| (f64::from(frame) * 60.0 / refresh_hz + 0.01).floor();
    let row = |frame: u32| {
        let stall = if frame == 10 * refresh_hz as u32 { stall } else { 0.0 };
        let delta = (1.0 / refresh_hz + stall) * in_a_second;
        format!("{delta:.decimals$},{},60\n", ticks_by(frame + 1) - ticks_by(frame))
    };
    let rows: String = (0..60 * refresh_hz as u32).map(row).collect();
    format!("delta_{unit},ticks,tick_hz\n{rows}")
}

#[test]
fn rounded_deltas_neither_make_a_loss_nor_hide_one() {
    for refresh_hz in [30.0, 59.94, 60.0, 75.0, 120.0, 144.0, 165.0, 240.0] {
        for (unit, decimals) in [("ms", 1), ("ms", 2), ("s", 3), ("s", 4)] {
            let case = format!("{refresh_hz} Hz, in {unit} with {decimals} decimals");
            assert_eq!(lost(&rounded_log(unit, decimals, refresh_hz, 0.0)), 0, "{case}");
            let found = lost(&rounded_log(unit, decimals, refresh_hz, 0.5));
            assert!((found - 500 * MS).abs() <= 17 * MS, "{case}: {found}");
        }
    }
}

#[test]
fn rounded_deltas_are_no_loss_when_a_stall_is_made_up_or_the_rate_is_a_flag() {
    // The stall's 30 ticks are run over five frames.
    let calm = "16.7,1\n".repeat(600);
    let log = format!("dt,ticks\n{}", format!("{calm}500.0,6\n{}", "16.7,7\n".repeat(4)).repeat(6));
    assert_eq!(lane(&log, "--set tick_hz=60").0["lost_ms"], 0.0);
}

#[test]
fn a_slowness_that_rounding_does_not_explain_is_lost() {
    // Each of 3,000 frames runs one tick of 16.667 ms.
    for (delta, wanted) in [("16.8", 400), ("16.70", 100), ("16.683", 49), ("17", 1_000)] {
        let found =
            lost(&format!("delta_ms,ticks,tick_hz\n{}", format!("{delta},1,60\n").repeat(3_000)));
        assert!((found - wanted * MS).abs() <= 17 * MS, "{delta}: {found}");
    }
    let row = |frame: u32| format!("{:.1},1,60\n", f64::from(frame) * 16.7);
    let stamps: String = (0..=3_000).map(row).collect();
    let found = lost(&format!("time_ms,ticks,tick_hz\n{stamps}"));
    assert!((found - 100 * MS).abs() <= 17 * MS, "{found}");
}

#[test]
fn a_real_loss_is_not_taken_for_rounding_and_rounding_makes_none_elsewhere() {
    let rows = |row: &str, count: usize| row.replace(' ', "\n").repeat(count);
    let at_60 = |count: usize| rows("0.017,1,60,1 ", count);
    let at_120 = |count: usize| rows("0.008,0,60,1 0.008,1,60,1 ", count);
    // A clock of whole milliseconds gives 18 frames of a 144 Hz display as 125 ms, with 9 ticks at 72 Hz.
    let at_144 = rows("0.007,0,72,1 0.007,1,72,1 ", 8) + "0.007,0,72,1\n0.006,1,72,1\n";
    for (case, log, wanted) in [
        ("a freeze", rows("0.020,0,50,1 ", 60) + &rows("0.020,1,50,1 ", 3_000), 1_200),
        ("a pause", at_120(900) + &rows("0.008,0,60,0 ", 3_600) + &at_120(900), 0),
        ("a stall and a pause", at_60(600) + "0.6,6,60,1\n" + &rows("0.017,0,60,0 ", 3_600), 500),
        ("a clock of milliseconds", at_144.repeat(480), 0),
        ("a new tick rate", rows("0.010,1,100,1 ", 3_000) + &rows("0.010,1,98,1 ", 2), 0),
        ("missed refreshes", rows("0.008,0,60,1 0.008,1,60,1 0.017,1,60,1 ", 1_800), 0),
        ("half the frame rate", at_60(600) + &rows("0.033,2,60,1 ", 2_400), 0),
        (
            "frames that are no refreshes",
            rows(&("0.017,1,60,1 ".repeat(47) + "0.025,1,60,1 0.025,2,60,1 "), 70),
            0,
        ),
        ("tenths of a second at a cap", rows("0.1,4,60,1 ", 300), 10_000),
        ("units in the cells", rows("0.017s,1,60,1 ", 3_000), 0),
        ("all the digits", rows("0.017000,1,60,1 ", 3_000), 1_000),
        ("one row with more digits", at_60(3_000) + "0.0167,1,60,1\n" + &at_60(100), 0),
    ] {
        let found = lost(&format!("delta_s,ticks,tick_hz,time_scale\n{log}"));
        assert!((found - wanted * MS).abs() < MS, "{case}: {found}");
    }
}

#[test]
fn a_warning_gives_the_error_of_rounded_deltas_and_says_whether_it_was_undone() {
    let notes =
        |rows: &str, count: usize| lane(&format!("dt,ticks,tick_hz\n{}", rows.repeat(count)), "").1;
    // Each of 1,500 frames is written a third of a millisecond too long.
    let undone = notes("0.017,1,60\n", 1_500);
    assert!(undone.contains("nearest 1 ms, with errors that add up to about 500 ms"), "{undone}");
    assert!(undone.contains("The lost time allows for that"), "{undone}");
    let left = notes("0.017,1,90\n", 1_500);
    assert!(left.contains("the lost time may be off by that much"), "{left}");
    let from_a_clock = "0.017,1,60\n0.016,1,60\n0.017,1,60\n";
    for rows in [from_a_clock, "17,1,60\n", "0.017000,1,60\n", "0.050,3,60\n", "16.667,1,60\n"] {
        assert!(!notes(rows, 1_500).contains("rounded"), "{rows}");
    }
}

#[test]
fn the_warning_names_the_display_that_it_assumed_and_the_frames_that_it_left() {
    let notes = |rows: String| lane(&format!("dt,ticks,tick_hz\n{rows}"), "").1;
    let at_60 = "0.017,1,60\n".repeat(1_800);
    let steady = notes(at_60.clone() + "0.500,8,60\n");
    assert!(steady.contains("refreshes of a 60 Hz display"), "{steady}");
    assert!(!steady.contains("left as written"), "{steady}");

    // Twelve frames at 144 fps have five ticks. Each delta may be off by half a millisecond.
    let at_144 = ("0.007,0,60\n".repeat(7) + &"0.007,1,60\n".repeat(5)).repeat(100);
    let mixed = notes(at_60 + &at_144);
    assert!(mixed.contains("errors that add up to about 600 ms"), "{mixed}");
    assert!(mixed.contains("The other 1,200 frames are left as written"), "{mixed}");
    assert!(mixed.contains("off by up to 600 ms"), "{mixed}");
}

#[test]
fn the_warning_claims_no_correction_of_a_lost_time_that_is_not_known() {
    // With one tick in each frame and no rate given, the tick rate cannot be known.
    let calm = "33.3,1\n".repeat(900);
    let notes = lane(&format!("delta_ms,ticks\n{calm}500.0,1\n{calm}"), "").1;
    assert!(notes.contains("rounded") && !notes.contains("allows for that"), "{notes}");
}
