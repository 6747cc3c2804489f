//! The model machine against arithmetic.

use tickscope::machine::MachineSpec;
use tickscope::run::Runner;
use tickscope::sim::{FrameRecord, LaneFault};
use tickscope::units::time;

use super::support::{MS, SECOND, modelled, near, rules, run_to_end, scenario, summaries};

fn figure(text: &str, name: &str) -> f64 {
    super::support::figure(&summaries(&scenario(&format!("scene.bodies = 0\n{text}")))[0], name)
}

#[test]
fn frames_settle_at_r_over_one_minus_the_load() {
    let fps = figure(
        "duration = '60s'\nmachine = { vsync = false, render_cost = '4ms' }\nlane = { tick_hz = 100, tick_cost = '6ms' }",
        "average_fps",
    );
    near(1e3 / fps, 4.0 / (1.0 - 0.6), 0.01);
}

#[test]
fn overload_grows_each_frame_by_the_load_until_a_cap_settles_it() {
    let overloaded = |cap: &str| {
        modelled(&format!(
            "duration = '60s'\nmachine.vsync = false\nlane = {{ tick_hz = 100, tick_cost = '15ms', max_ticks = {cap} }}"
        ))
    };
    let free = overloaded("'none'");
    for pair in free[free.len() - 5..].windows(2) {
        near(pair[1].delta() as f64 / pair[0].delta() as f64, 1.5, 0.01);
    }
    assert!(overloaded("3")[30..].iter().all(|frame| frame.delta() == 2 * MS + 3 * 15 * MS));
}

#[test]
fn a_cap_of_8_holds_1000_hz_to_48_percent() {
    near(figure("lane.tick_hz = 1000", "speed"), 0.48, 1e-9);
}

#[test]
fn six_jobs_of_300_us_fit_an_allowance_of_2_ms() {
    let frames =
        modelled("lane.allowance = '2ms'\nwork = { at = '1s', jobs = 200, cost = '300us' }");
    let jobs: Vec<_> = frames.iter().map(|frame| frame.jobs).filter(|&jobs| jobs > 0).collect();
    assert_eq!(jobs, [vec![6; 33], vec![2]].concat());
}

#[test]
fn interpolation_has_no_judder_and_latest_repeats_one_frame_in_six() {
    near(figure("machine.refresh_hz = 120\nlane.tick_hz = 100", "judder_ms"), 0.0, 1e-5);
    let frames = modelled("machine.refresh_hz = 120\nlane = { tick_hz = 100, draw = 'latest' }");
    // Frame 0 draws the time 0.
    let drawn: Vec<_> = [0].into_iter().chain(frames.iter().map(|frame| frame.drawn)).collect();
    let repeats = drawn.windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert_eq!((frames.len(), repeats), (1_200, 200));
}

#[test]
fn refreshes_fall_on_the_floor_of_their_exact_times() {
    let starts: Vec<_> =
        modelled("machine.refresh_hz = 59.94").iter().map(|frame| frame.start).collect();
    assert!((1..).zip(starts).all(|(refresh, start)| start == refresh * 100 * SECOND / 5_994));
}

#[test]
fn a_hitch_lands_once_in_the_first_frame_at_or_after_its_time() {
    let frames =
        modelled("hitch = { at = '1s', length = '500ms', every = '100ms', until = '1.45s' }");
    let stalled: Vec<_> = frames
        .iter()
        .filter(|frame| frame.spent.hitch > 0)
        .map(|frame| (frame.start, frame.spent.hitch))
        .collect();
    // 502 ms of work end on refresh 91; the four repeats that fell due meanwhile land as one.
    assert_eq!(stalled, [(SECOND, 500 * MS), (1_516_666_666, 500 * MS)]);
}

#[test]
fn the_run_ends_with_the_first_frame_at_or_after_its_duration() {
    let last = *modelled("duration = '1s'\nhitch = { at = '0.9s', length = '5s' }").last().unwrap();
    near(time::seconds(last.delta()), 5.0167, 1e-4);
}

#[test]
fn a_lane_that_passes_a_limit_ends_and_says_why() {
    let cases = [
        ("hitch = { at = '0s', length = '24h' }", LaneFault::DeltaTooLong),
        (
            "lane.max_jobs = 1\nwork = { at = '0s', jobs = 1000000, cost = '1us', every = '1s' }",
            LaneFault::QueueTooLong,
        ),
    ];
    for (text, ending) in cases {
        let scenario = scenario(text);
        let mut runner = Runner::offline(&scenario, 0, false, &MachineSpec::Model);
        run_to_end(&mut runner, &scenario);
        assert_eq!(runner.fault(), Some(ending));
    }
}

#[test]
fn a_change_of_rate_or_policy_does_not_move_alpha() {
    for change in
        ["tick_hz = 7", "policy = 'gaffer'", "policy = 'step-limit'", "policy = 'tickable'"]
    {
        // With time standing still, only the change could move it.
        let frames = modelled(&format!(
            "lane.tick_hz = 13\nchange = [{{ at = '1.1s', time_scale = 0 }}, {{ at = '2s', {change} }}]"
        ));
        let alpha_at =
            |time| frames.iter().find(|frame: &&FrameRecord| frame.start >= time).unwrap().alpha;
        assert!(alpha_at(1_500 * MS) > 0.05);
        near(alpha_at(3 * SECOND).into(), alpha_at(1_500 * MS).into(), 1e-5);
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for policy in rules() {
        let scenario = scenario(&format!(
            "duration = '60s'\nlane = {{ policy = '{policy}', allowance = '2ms' }}\nwork = {{ at = '0s', jobs = 50, cost = '300us', every = '1s' }}"
        ));
        let mut runner = Runner::offline(&scenario, 0, true, &MachineSpec::Model);
        let mut run = |frames: usize| {
            for _ in 0..frames {
                assert!(runner.next_frame(&scenario, |_| false).is_some());
            }
        };
        run(120);
        assert_eq!(allocation_counter::measure(|| run(600)).count_total, 0, "{policy}");
    }
}
