//! The model machine against its reference vectors, and against the rule as the manual letters it.

use std::fmt::Write;
use std::path::Path;

use proptest::prelude::*;
use tickscope::document::Scenario;
use tickscope::machine::MachineSpec;
use tickscope::sim::{FrameRecord, Present, Settings};
use tickscope::units::Nanos;

use super::support::{MS, SECOND, cells, frames, scenario, seeded, tickscope};

#[test]
fn every_vector_matches_row_for_row() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors/pipeline");
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> = files.filter(|path| path.extension().unwrap() == "toml").collect();
    assert_eq!(scenarios.len(), 15);
    for path in scenarios {
        let name = path.file_name().unwrap().to_str().unwrap();
        let ours = tickscope(&folder, &format!("run {name} --csv -")).out;
        let theirs = std::fs::read_to_string(path.with_extension("csv")).unwrap();
        for column in ["time_ns", "shown_ns", "discarded"] {
            assert_eq!(cells(&ours, column), cells(&theirs, column), "{name}: {column}");
        }
    }
}

/// The keys of a machine with a display, as the inside of a TOML table.
pub fn machine() -> impl Strategy<Value = String> {
    let cost = || {
        prop_oneof![
            (50..25_000).prop_map(|us| format!("{us}us")),
            (50..9_000, 9_000..30_000).prop_map(|(least, most)| format!("{least}us..{most}us")),
        ]
    };
    let any_of = |choices: &'static [&'static str]| prop::sample::select(choices);
    let display = (any_of(&Present::NAMES[..4]), any_of(&["30", "60", "144"]), any::<bool>());
    let work = (cost(), prop_oneof![Just("0ms".to_owned()), cost()], 1..=4);
    let pacing = (
        any_of(&["'none'", "'none'", "24", "50", "141"]),
        any_of(&["sleep", "deadline", "present"]),
        any_of(&["0ms", "1ms", "15.625ms"]),
        any_of(&["none", "none", "0ms", "2ms"]),
        any_of(&["integer", "display"]),
    );
    (display, work, pacing).prop_map(|((present, hz, compositor), (cpu, gpu, queue), pacing)| {
        let (limit, limiter, step, margin, clock) = pacing;
        format!(
            "present = '{present}', refresh_hz = {hz}, compositor = {compositor}, render_cost = '{cpu}', \
             gpu_cost = '{gpu}', queue = {queue}, frame_limit = {limit}, limiter = '{limiter}', \
             sleep_step = '{step}', just_in_time = '{margin}', clock = '{clock}'"
        )
    })
}

/// Two seconds on that machine, with a hitch, and with others taking its place at those times.
pub fn run_of(machine: &str, changes: &[(Nanos, String)]) -> String {
    let mut text = format!(
        "duration = '2s'\nmachine = {{ {machine} }}\nhitch = {{ at = '0.7s', length = '40ms' }}\n"
    );
    for (at, machine) in changes {
        writeln!(text, "[[change]]\nat = '{at}ns'\nmachine = {{ {machine} }}").unwrap();
    }
    text
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Lettered {
    s: Nanos,
    u: Nanos,
    g: Nanos,
    v: Nanos,
    f: Nanos,
}

/// The rule of `docs/pipeline.md`, for frames of these costs from frame 0 on.
fn by_the_rule(set: &Settings, costs: &[(Nanos, Nanos)]) -> Vec<Lettered> {
    let hz = set.refresh_hz as Nanos;
    let sleep = |now: Nanos, until: Nanos| match set.sleep_step {
        _ if until <= now => now,
        0 => until,
        step => (until + step - 1) / step * step,
    };
    let limit = set.frame_limit.map(|limit| (SECOND / limit as Nanos, set.limiter.name()));
    let mut done: Vec<Lettered> = Vec::new();
    let mut deadline = 0;
    for (n, &(cpu, gpu)) in costs.iter().enumerate() {
        let last = done.last().copied().unwrap_or_default();
        let show = |x: Nanos| match set.present {
            Present::Immediate => x,
            Present::Vrr => x.max(last.v + SECOND / hz),
            _ => refresh(x.max(last.v + 1), hz),
        };
        let freed = n.checked_sub(set.queue as usize).map_or(0, |slot| done[slot].f);
        let mut s = last.u.max(freed);
        match limit.filter(|_| n > 0) {
            Some((period, "sleep")) => s = sleep(s, last.s + period),
            Some((period, "deadline")) => {
                deadline = deadline.max(last.s - period) + period;
                s = sleep(s, deadline);
            }
            _ => {}
        }
        if let Some(margin) = set.just_in_time.filter(|_| n > 0) {
            let (cpu, gpu) = costs[n - 1];
            s = s.max(show((s + cpu).max(last.g) + gpu + margin) - margin - gpu - cpu);
        }
        let u = match limit {
            Some((period, "present")) => sleep(s + cpu, s + period),
            _ => s + cpu,
        };
        let g = u.max(last.g) + gpu;
        let is_mailbox = set.present == Present::Mailbox;
        let v = if is_mailbox { refresh(g, hz) } else { show(g) };
        done.push(Lettered { s, u, g, v, f: if is_mailbox { g } else { v } });
    }
    done
}

fn refresh(time: Nanos, hz: Nanos) -> Nanos {
    (0..10 * hz).map(|count| count * SECOND / hz).find(|&refresh| refresh >= time).unwrap()
}

/// With frame 0's, which no record holds. The scenario's seed is 1.
fn costs(set: &Settings, records: &[FrameRecord]) -> Vec<(Nanos, Nanos)> {
    use tickscope::sim::{CostSampler, Payment};
    let costs = CostSampler { seed: 1 };
    let first = (
        costs.sample(set.render_cost, Payment::Render { frame: 0 }),
        costs.sample(set.gpu_cost, Payment::Gpu { frame: 0 }),
    );
    let own = |record: &FrameRecord| {
        let journey = record.journey.unwrap();
        (record.spent.total(), journey.gpu_done - journey.gpu_start)
    };
    std::iter::once(first).chain(records.iter().map(own)).collect()
}

fn modelled(scenario: &Scenario) -> Vec<FrameRecord> {
    frames(scenario, 0, &MachineSpec::Model)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_machine_follows_the_rule_and_keeps_within_its_queue(machine in machine()) {
        let scenario = scenario(&run_of(&machine, &[]));
        let set = scenario.starting_settings(0);
        let records = modelled(&scenario);
        let wanted = by_the_rule(&set, &costs(&set, &records));
        let is_composited = set.compositor && matches!(set.present, Present::Fifo | Present::Mailbox);
        for (n, record) in (1..).zip(&records) {
            let Lettered { s, u, g, v, .. } = wanted[n];
            let is_replaced = set.present == Present::Mailbox && wanted.get(n + 1).is_some_and(|next| next.v == v);
            let reported = if is_composited { refresh(v + 1, set.refresh_hz as Nanos) } else { v };
            let journey = record.journey.unwrap();
            prop_assert_eq!(
                (record.start, journey.submitted, journey.gpu_done, record.shown),
                (s, u, g, (!is_replaced).then_some(reported))
            );

            let slot_freed = n.checked_sub(set.queue as usize).map_or(0, |slot| wanted[slot].f);
            let reading = if set.clock.name() == "display" { slot_freed } else { s };
            prop_assert_eq!(record.total.elapsed, reading);
            let holding_a_slot = wanted[..=n].iter().filter(|frame| frame.f > record.start).count();
            prop_assert!(holding_a_slot <= set.queue as usize);
        }
    }

    #[test]
    fn through_any_changes_frames_keep_their_order_and_the_ledger_balances(
        first in machine(),
        changes in prop::collection::vec((0..2 * SECOND, prop_oneof![5 => machine(), 1 => Just("present = 'none'".to_owned())]), 1..8),
        policy in prop::sample::select(&["catch-up", "monogame", "tickable"][..]),
        smooth_frames in 1..10,
    ) {
        let lane = format!("lane = {{ policy = '{policy}', smooth_frames = {smooth_frames} }}\n");
        let records = modelled(&scenario(&(lane + &run_of(&first, &changes))));
        prop_assert!(records[records.len() - 1].start >= 2 * SECOND);
        for record in &records {
            let journey = record.journey.unwrap();
            let times = [record.start + 1, journey.submitted, journey.gpu_start, journey.gpu_done, journey.flip];
            prop_assert!(times.is_sorted() && journey.submitted <= record.end, "{:?}", record);
            prop_assert!(record.shown.is_none_or(|shown| shown == journey.flip));
            prop_assert_eq!(record.books.unaccounted(), 0);
            prop_assert!(record.total.elapsed <= record.start && record.length() < 400 * MS);
        }
        for (earlier, later) in records.iter().zip(&records[1..]) {
            prop_assert_eq!((earlier.frame + 1, earlier.end), (later.frame, later.start));
            prop_assert!(earlier.flip() <= later.flip());
            let is_fifo = later.journey.unwrap().present == Some(Present::Fifo);
            prop_assert!(!is_fifo || earlier.flip() < later.flip());
        }
        let last_picture = records.iter().rfind(|record| record.drew_a_picture()).unwrap();
        prop_assert!(last_picture.shown.is_some());
    }
}
