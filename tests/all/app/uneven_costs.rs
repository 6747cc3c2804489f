//! Costs that vary, deltas that are smoothed, and sweeps over them.

use tickscope::machine::MachineSpec;
use tickscope::sim::{Cost, FrameRecord, Key, Value};
use tickscope::units::Nanos;

use super::support::{
    MS, folder, frames, measured, modelled, near, refusal, replayed, scenario, tickscope,
};

#[test]
fn a_range_is_read_as_people_write_it_and_written_back_exactly() {
    let range = Value::Range(Cost { least: 9 * MS, most: 15 * MS });
    for text in ["9ms..15ms", "9..15ms", " 9 ms .. 15 MS ", "9000us..=0.015s", "9–15 ms"] {
        assert_eq!(Key::GpuCost.parse(text), Ok(range), "{text}");
    }
    assert_eq!((range.exact(), range.to_string()), ("9ms..15ms".into(), "9–15 ms".into()));
    assert_eq!(Key::TickCost.parse("2ms..2ms"), Ok(Value::Time(2 * MS)));
    for (text, why) in [
        ("machine.gpu_cost = '15ms..9ms'", "runs backwards"),
        ("lane.tick_cost = '1ms..4s'", "to 3 s"),
        ("lane.tick_cost = '-1ms..1ms'", "from 0 ms"),
        ("lane.tick_cost = '1ms..'", "is not a duration"),
        ("lane.tick_cost = '1..2'", "is not a duration"),
        ("lane.allowance = '1ms..2ms'", "is not a duration"),
        ("machine = { vsync = false, render_cost = '0ms..2ms' }", "at least 50 µs"),
    ] {
        assert!(refusal(text).contains(why), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_range_is_drawn_evenly_and_by_the_seed() {
    let renders = |seed: u32| {
        let text = format!("seed = {seed}\nduration = '100s'\nmachine.render_cost = '9ms..15ms'");
        modelled(&text).iter().map(|frame| frame.spent.render).collect::<Vec<_>>()
    };
    let costs = renders(1);
    assert!(costs.iter().all(|cost| (9 * MS..=15 * MS).contains(cost)));
    // A sixth of 6,000, give or take three and a half standard deviations.
    for millisecond in 9..15 {
        near(costs.iter().filter(|&&cost| cost / MS == millisecond).count() as f64, 1_000.0, 100.0);
    }
    assert!(costs == renders(1) && costs != renders(2));
}

#[test]
fn the_same_frame_tick_or_job_costs_the_same_in_every_lane() {
    let scenario = scenario(
        "machine = { render_cost = '1ms..2ms', gpu_cost = '1ms..2ms' }
        work = { at = '0s', jobs = 40, cost = '0.1ms..1ms', every = '3s' }
        lane = [{ tick_cost = '1ms..3ms' }, { tick_cost = '1ms..3ms', refresh_hz = 20, max_jobs = 3 }]",
    );
    let [fast, slow] = [0, 1].map(|lane| frames(&scenario, lane, &MachineSpec::Model));
    let own = |frame: &FrameRecord| {
        (frame.spent.render, frame.journey.map(|journey| journey.gpu_done - journey.gpu_start))
    };
    assert!(fast.iter().zip(&slow).all(|(a, b)| own(a) == own(b)));
    assert!(fast.iter().all(|frame| Some(own(frame).0) != own(frame).1));
    let ticks = |frames: &[FrameRecord]| -> Nanos {
        let early = frames.iter().filter(|frame| frame.total_ticks <= 120);
        early.map(|frame| frame.spent.ticks).sum()
    };
    let jobs = |frames: &[FrameRecord]| frames.iter().map(|frame| frame.spent.jobs).sum::<Nanos>();
    assert_eq!((ticks(&fast), jobs(&fast)), (ticks(&slow), jobs(&slow)));
}

#[test]
fn a_jobs_wait_runs_from_its_arrival_and_counts_before_it_is_over() {
    let wait =
        |rest: &str| measured(&format!("machine.refresh_hz = 50\n{rest}"), "max_job_wait_ms");
    // The tenth runs second in the frame at 100 ms.
    assert_eq!(wait("lane.max_jobs = 2\nwork = { at = '5ms', jobs = 10, cost = '1ms' }"), 96.0);
    // The only frame, at 20 ms, runs the job that came at 15 ms.
    let two =
        "work = [{ at = '15ms', jobs = 1, cost = '1ms' }, { at = '5ms', jobs = 1, cost = '2ms' }]";
    assert_eq!(wait(&format!("duration = '20ms'\nlane.max_jobs = 1\n{two}")), 15.0);
}

#[test]
fn smoothing_gives_the_policy_the_mean_and_books_the_difference() {
    let deltas = [10, 20, 30, 10, 100, 10].map(|ms| ms * MS);
    let frames = replayed("policy = 'variable', smooth_frames = 2", &deltas);
    let in_ms = |of: fn(&FrameRecord) -> Nanos| {
        frames.iter().map(|frame| of(frame) / MS).collect::<Vec<_>>()
    };
    assert_eq!(in_ms(FrameRecord::delta), [10, 20, 30, 10, 100, 10]);
    assert_eq!(in_ms(|frame| frame.books.simulated), [10, 15, 25, 20, 55, 55]);
    assert_eq!(in_ms(|frame| frame.books.adjusted), [0, 5, 5, -10, 45, -45]);
}

#[test]
fn a_sweep_of_the_allowance_sets_missed_refreshes_against_the_longest_wait() {
    let text = "version = 1\nduration = '30s'\nmachine.render_cost = '9ms..15ms'\n\
                work = { at = '1s', jobs = 200, cost = '0.1ms..0.5ms', every = '5s' }";
    let folder = folder(&[("jobs.toml", text)]);
    let printed = tickscope(folder.path(), "sweep jobs.toml --vary allowance=1ms..6ms").out;
    let rows: Vec<Vec<&str>> =
        printed.lines().take(7).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0][..3], ["allowance", "missed_refreshes", "max_job_wait_ms"]);
    assert!(!printed.contains("clamped_ms"));
    let number =
        |row: &Vec<&str>, place: usize| row[place].replace(',', "").parse::<f64>().unwrap();
    let [missed, waits] =
        [2, 3].map(|place| rows[1..].iter().map(|row| number(row, place)).collect::<Vec<_>>());
    // 15 ms, and 1 ms with a job's overshoot, fit in a refresh.
    assert!(missed[0] == 0.0 && missed[5] > 10.0, "{missed:?}");
    assert!(waits.is_sorted_by(|a, b| a >= b) && waits[0] > 3.0 * waits[5], "{waits:?}");
}

#[test]
fn a_range_in_a_sweep_is_a_list_of_fixed_costs() {
    let printed = tickscope(folder(&[]).path(), "sweep --vary gpu_cost=14ms..15ms").out;
    let rows: Vec<Vec<&str>> =
        printed.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0][..4], ["gpu_cost", "average_fps", "shown_fps", "latency_ms"]);
    assert_eq!(rows[1][..5], ["14", "ms", "60", "60", "16.7"]);
    assert_eq!(rows[2][..5], ["15", "ms", "30", "30", "33.3"]);
}
