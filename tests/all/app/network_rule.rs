//! A client and its server, against the rule in `docs/network.md`.

use std::collections::HashSet;

use proptest::prelude::*;
use tickscope::sim::MissReason;

use super::support::{
    MS, SECOND, figure, measured, modelled, near, run_to_end, scenario, seeded, summaries,
};

const WAYS_TO_STEER: [&str; 4] = ["none", "snap", "step", "slew"];
const FIGURES: [&str; 5] =
    ["missed_inputs", "starved_frames", "lead_ticks", "corrections", "replayed_ticks"];
const HITCH: &str = "hitch = { at = '2s', length = '250ms' }";

/// A case, the keys of its network, and for each way to steer its missed inputs, starved frames and lead.
type Row = (&'static str, &'static str, [(u32, u32, f64); 4]);

/// These values come from implementations that were written apart from this one.
#[rustfmt::skip]
const TABLE: [Row; 8] = [
    ("duration = '20s'", "", [(0, 0, 5.0); 4]),
    ("duration = '600s'", "drift_ppm = -100", [(25_992, 0, 1.4), (63, 0, 4.4), (2_706, 0, 4.0), (0, 0, 5.0)]),
    ("duration = '20s'\nhitch = { at = '2s', length = '250ms' }", "", [(1_075, 0, -3.0), (14, 0, 5.0), (364, 0, 4.02), (84, 0, 5.0)]),
    ("duration = '20s'\nhitch = { at = '2s', length = '250ms' }\nlane.max_ticks = 'none'", "", [(14, 0, 5.0); 4]),
    ("duration = '20s'\nchange = { at = '2s', delay = '120ms' }", "", [(1_076, 4, 5.0), (48, 4, 9.0), (176, 4, 8.22), (59, 4, 9.2)]),
    ("duration = '20s'\nhitch = { at = '2s', length = '5s' }", "", [(1_075, 0, -288.0), (299, 0, 5.0), (299, 0, 5.0), (299, 0, 5.0)]),
    ("duration = '20s'\noutage = { at = '2s', length = '300ms' }", "", [(17, 12, 5.0); 4]),
    ("duration = '20s'\nmachine.refresh_hz = 30", "margin = 1", [(598, 0, 4.0); 4]),
];

#[test]
fn every_cell_of_the_table_holds_in_the_game_and_in_any_other_scene() {
    for (case, keys, cells) in TABLE {
        for (sync, (missed, starved, lead)) in WAYS_TO_STEER.into_iter().zip(cells) {
            for scene in ["scene.bodies = 0", "scene.kind = 'platformer'"] {
                let text = format!("{case}\n{scene}\n[network]\nsync = '{sync}'\n{keys}");
                let summary = &summaries(&scenario(&text))[0];
                let counts = [FIGURES[0], FIGURES[1]].map(|name| figure(summary, name) as u32);
                assert_eq!(counts, [missed, starved], "{text}");
                near(figure(summary, "lead_ticks"), lead, 0.005);
            }
        }
    }
}

/// A link with no luck in it, and what happens to it. Times are in nanoseconds.
#[derive(Debug, Clone)]
struct Case {
    tick_hz: i64,
    refresh_hz: i64,
    cap: i64,
    tick_cost: i64,
    sync: &'static str,
    margin: i64,
    resend: i64,
    send_every: i64,
    interp: i64,
    drift_ppm: i64,
    /// The delay before 2 s, and from then on.
    delays: (i64, i64),
    /// Each has its time and its length.
    hitch: (i64, i64),
    outage: (i64, i64),
}

/// When a message arrives, and when it would have with no outage. Messages arrive in this order.
type Arrival = (i64, i64);

const DURATION: i64 = 6 * SECOND;

fn cases() -> impl Strategy<Value = Case> {
    let rates = || prop::sample::select(vec![20_i64, 30, 50, 60, 64, 144]);
    let lane = (rates(), rates(), 1..12_i64, prop::sample::select(vec![0, 0, MS, 3 * MS]));
    let client = (
        prop::sample::select(WAYS_TO_STEER.to_vec()),
        0..6_i64,
        0..4_i64,
        1..6_i64,
        0..200 * MS,
        -3_000..3_000_i64,
    );
    let trouble = || (0..4 * SECOND, MS..700 * MS);
    (lane, client, (0..300 * MS, 0..300 * MS), trouble(), trouble()).prop_map(
        |(lane, client, delays, hitch, outage)| {
            let (tick_hz, refresh_hz, cap, tick_cost) = lane;
            let (sync, margin, resend, send_every, interp, drift_ppm) = client;
            Case {
                tick_hz,
                refresh_hz,
                cap,
                tick_cost,
                sync,
                margin,
                resend,
                send_every,
                interp,
                drift_ppm,
                delays,
                hitch,
                outage,
            }
        },
    )
}

impl Case {
    fn text(&self) -> String {
        let Self {
            tick_hz,
            refresh_hz,
            cap,
            tick_cost,
            sync,
            margin,
            resend,
            send_every,
            interp,
            drift_ppm,
            ..
        } = self;
        let Self { delays: (delay, later_delay), hitch, outage, .. } = self;
        format!(
            "duration = '{DURATION}ns'\nscene.bodies = 0
            lane = {{ tick_hz = {tick_hz}, refresh_hz = {refresh_hz}, max_ticks = {cap}, tick_cost = '{tick_cost}ns' }}
            hitch = {{ at = '{}ns', length = '{}ns' }}\noutage = {{ at = '{}ns', length = '{}ns' }}
            change = {{ at = '2s', network = {{ delay = '{later_delay}ns' }} }}
            [network]\ndelay = '{delay}ns'\nsync = '{sync}'\nmargin = {margin}\nresend = {resend}
            send_every = {send_every}\ninterp = '{interp}ns'\ndrift_ppm = {drift_ppm}",
            hitch.0, hitch.1, outage.0, outage.1
        )
    }

    fn arrival(&self, sent: i64) -> Arrival {
        let due = sent + if sent < 2 * SECOND { self.delays.0 } else { self.delays.1 };
        let (start, end) = (self.outage.0, self.outage.0 + self.outage.1);
        (if (start..end).contains(&due) { end } else { due }, due)
    }

    /// The speed of the next frame, and the ticks to jump.
    fn steer(&self, error: i64, h: i64) -> (i64, i64) {
        let jump = (0, (error + h / 2).div_euclid(h));
        match self.sync {
            "snap" if error.abs() > h => jump,
            "step" | "slew" if error.abs() > 10 * h => jump,
            "step" if error > h => (20_000, 0),
            "step" if error < -h => (-40_000, 0),
            "slew" => ((error * 100_000).div_euclid(h).clamp(-100_000, 100_000), 0),
            _ => (0, 0),
        }
    }

    /// The five figures by the manual's rule, with plain lists and none of the app's code.
    fn by_the_rule(&self) -> [f64; 5] {
        let h = SECOND / self.tick_hz;
        let clock = |time: i64| time + (time * self.drift_ppm).div_euclid(1_000_000);
        let (mut out, mut back) = (self.delays.0, -self.delays.0);
        let (mut tick, mut held) = (out / h + self.margin, out % h);
        let mut inputs: HashSet<i64> = (1..=tick).collect();
        let mut packets: Vec<(Arrival, i64, i64, i64)> = Vec::new();
        let mut snapshots: Vec<(Arrival, i64, i64, Option<i64>)> = Vec::new();
        let (mut k, mut missed, mut echo) = (0, 0, None);
        let (mut before, mut speed, mut oldest, mut newest, mut heard) = (0, 0, tick + 1, None, 0);
        let (mut starved, mut corrections, mut replayed) = (0, 0, 0);
        let (mut refresh, mut has_stalled) = (1, false);
        loop {
            let t = refresh * SECOND / self.refresh_hz;
            while (k + 1) * h <= t {
                k += 1;
                packets.sort_by_key(|&(arrival, _, _, _)| arrival);
                for ((at, _), stamp, first, last) in packets.extract_if(.., |own| own.0.0 <= k * h)
                {
                    inputs.extend(first..=last);
                    echo = Some(at - stamp);
                }
                missed += i64::from(!inputs.contains(&k));
                if k % self.send_every == 0 {
                    snapshots.push((self.arrival(k * h), k, missed, echo.take()));
                }
            }
            snapshots.sort_unstable();
            for ((at, _), k, missed, echo) in snapshots.extract_if(.., |own| own.0.0 <= t) {
                back += (k * h - clock(at) - back).div_euclid(8);
                out += echo.map_or(0, |echo: i64| (echo - out).div_euclid(8));
                newest = newest.max(Some((k, missed)));
            }
            let now = clock(t);
            held += now - before + ((now - before) * speed).div_euclid(1_000_000);
            held -= (held / h - self.cap).max(0) * h;
            before = now;
            let jump;
            (speed, jump) = self.steer(now + out + self.margin * h - (tick * h + held), h);
            tick += jump;
            oldest = if jump == 0 { oldest } else { tick + 1 };
            let mut ticks_paid = held / h;
            if let Some((k, missed)) = newest.filter(|&(_, missed)| missed > heard) {
                heard = missed;
                corrections += 1;
                replayed += (tick - k).max(0);
                ticks_paid += (tick - k).max(0);
            }
            if held >= h {
                packets.push((
                    self.arrival(t),
                    now,
                    oldest.max(tick + 1 - self.resend),
                    tick + held / h,
                ));
                (tick, held) = (tick + held / h, held % h);
            }
            starved += i64::from(newest.is_some_and(|(k, _)| now + back - self.interp > k * h));
            if t >= DURATION {
                let lead = (tick * h + held - t) as f64 / h as f64;
                return [
                    missed as f64,
                    starved as f64,
                    lead,
                    f64::from(corrections),
                    replayed as f64,
                ];
            }
            let stalls = !has_stalled && t >= self.hitch.0;
            has_stalled |= stalls;
            let end =
                t + ticks_paid * self.tick_cost + 2 * MS + if stalls { self.hitch.1 } else { 0 };
            while refresh * SECOND / self.refresh_hz < end {
                refresh += 1;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_link_gives_the_rules_figures(case in cases()) {
        let summary = &summaries(&scenario(&case.text()))[0];
        prop_assert_eq!(FIGURES.map(|name| figure(summary, name)), case.by_the_rule());
    }

    #[test]
    fn the_ledger_adds_up_under_steering(case in cases()) {
        let frames = modelled(&format!("{}\njitter = '30ms'\nloss = 0.1", case.text()));
        for pair in frames.windows(2) {
            let (before, frame) = (&pair[0], &pair[1]);
            prop_assert_eq!((frame.books.unaccounted(), frame.total.unaccounted()), (0, 0));
            let speed = i64::from(before.network.unwrap().speed_ppm);
            prop_assert_eq!(frame.books.adjusted, -(frame.delta() * speed).div_euclid(1_000_000));
            prop_assert_eq!(frame.books.simulated, frame.ticks as i64 * frame.period);
        }
    }

    /// An input waits for less than a frame, so a margin of a frame and a tick is enough.
    #[test]
    fn on_a_clean_link_no_input_is_missed(case in cases()) {
        let Case { tick_hz, refresh_hz, sync, resend, send_every, delays: (delay, _), .. } = case;
        let margin = tick_hz / refresh_hz + 2;
        let frames = modelled(&format!(
            "lane = {{ tick_hz = {tick_hz}, refresh_hz = {refresh_hz} }}
            network = {{ sync = '{sync}', margin = {margin}, resend = {resend}, send_every = {send_every}, delay = '{delay}ns' }}"
        ));
        prop_assert!(frames.iter().all(|frame| frame.network.unwrap().missed == 0));
    }
}

#[test]
fn loss_and_jitter_are_as_likely_as_they_say_and_alike_in_every_lane() {
    let lanes =
        "duration = '600s'\nscene.bodies = 0\nlane = [{}, { draw = 'latest' }]\n[network]\n";
    let missed = |keys: &str| {
        let both = summaries(&scenario(&format!("{lanes}{keys}")));
        assert_eq!(figure(&both[0], "missed_inputs"), figure(&both[1], "missed_inputs"));
        figure(&both[0], "missed_inputs") / 36_000.0
    };
    near(missed("loss = 0.1\nresend = 0"), 0.1, 0.005);
    // An input is lost only with its one copy, which is still a tick early.
    near(missed("loss = 0.1\nresend = 1"), 0.01, 0.002);
    // The client aims at the middle of the jitter, and one tick earlier. That leaves 1/3 too slow.
    near(missed("jitter = '100ms'\nmargin = 1\nresend = 0"), 1.0 / 3.0, 0.01);
    assert_eq!(missed("loss = 1"), (36_000.0 - 5.0) / 36_000.0);
}

#[test]
fn each_missed_input_is_counted_under_its_reason() {
    let reasons = |text: &str| {
        let scenario = scenario(text);
        let mut runner = tickscope::run::Runner::offline(
            &scenario,
            0,
            false,
            &tickscope::machine::MachineSpec::Model,
        );
        run_to_end(&mut runner, &scenario);
        MissReason::ALL.map(|reason| runner.network().unwrap().server().missed_because(reason))
    };
    // The snap skips the 8 ticks that were dropped, and they are among the table's 14.
    assert_eq!(reasons(&format!("{HITCH}\nnetwork.sync = 'snap'")), [6, 0, 8]);
    assert_eq!(reasons(&format!("{HITCH}\nnetwork.sync = 'slew'")), [84, 0, 0]);
    assert_eq!(reasons("network.loss = 1"), [0, 595, 0]);
}

#[test]
fn outages_that_overlap_or_touch_hold_packets_up_like_one() {
    let missed =
        |outages: &str| measured(&format!("network = {{}}\noutage = [{outages}]"), "missed_inputs");
    for two in [
        "{ at = '2s', length = '100ms' }, { at = '2.1s', length = '200ms' }",
        "{ at = '2.1s', length = '200ms' }, { at = '2s', length = '150ms' }",
        "{ at = '2s', length = '300ms' }, { at = '2.1s', length = '50ms' }",
    ] {
        assert_eq!(missed(two), 17.0, "{two}");
    }
    assert_eq!(missed("{ at = '2s', length = '300ms', every = '2s', until = '7s' }"), 3.0 * 17.0);
}

#[test]
fn a_client_ends_with_a_reason_before_it_can_fill_the_memory() {
    let why = |text: &str| {
        summaries(&scenario(&format!("duration = '1h'\nscene.bodies = 0\n{text}")))[0].why_ended()
    };
    let silent = why("network = {}\noutage = { at = '1s', length = '1h' }");
    assert_eq!(silent.unwrap(), "more than 100,000 packets were on their way");
    let in_the_last_frame = why(
        "network = {}\noutage = { at = '1s', length = '9h' }\nhitch = { at = '1s', length = '8h' }",
    );
    assert_eq!(in_the_last_frame.unwrap(), "more than 100,000 packets were on their way");
    let hasty = why("network.drift_ppm = 100000\nlane = { tick_hz = 400 }");
    assert_eq!(hasty.unwrap(), "it was more than 100,000 ticks ahead of its server");
}
