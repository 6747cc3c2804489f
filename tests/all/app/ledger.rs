//! What holds in every frame, whatever the policy and whatever is done to it.

use proptest::prelude::*;
use tickscope::document::Scenario;
use tickscope::machine::MachineSpec;
use tickscope::sim::{Change, Cost, Disturbance, Event, Key, PolicyName, Setting, Value, When};

use super::support::{MS, SECOND, capture_of, frames, modelled, rules, scenario, seeded};

fn setting() -> impl Strategy<Value = Setting> {
    let or_none = |key: Key, value: BoxedStrategy<Value>| {
        prop_oneof![Just(Value::None), value].prop_map(move |value| (key, value))
    };
    prop_oneof![
        3 => prop::sample::select(rules()).prop_map(|name| (Key::Policy, Value::Word(name))),
        3 => prop_oneof![1.0..200.0, Just(10_000.0)].prop_map(|hz| (Key::TickHz, Value::Number(hz))),
        1 => prop_oneof![Just(0.0), Just(1.0), 0.0..4.0].prop_map(|scale| (Key::TimeScale, Value::Number(scale))),
        1 => or_none(Key::MaxTicks, (1..20_u32).prop_map(|cap| Value::Number(cap.into())).boxed()),
        1 => or_none(Key::MaxDelta, (MS..SECOND).prop_map(Value::Time).boxed()),
        2 => (1..=64_u32).prop_map(|frames| (Key::SmoothFrames, Value::Number(frames.into()))),
        1 => any::<bool>().prop_map(|on| (Key::ProcessTicks, Value::Flag(on))),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_ledger_balances_and_alpha_stays_in_range(
        policy in prop::sample::select(rules()),
        changes in prop::collection::vec((0..6 * SECOND, setting(), any::<bool>()), 0..8),
        deltas in prop::collection::vec(prop_oneof![1 => Just(0), 20 => 0..40 * MS, 1 => 0..2 * SECOND], 120),
    ) {
        let mut scenario = Scenario::default();
        scenario.give(0, &[(Key::Policy, Value::Word(policy))]);
        scenario.schedule.changes = changes.into_iter().map(|(at, setting, discard_pending)| Change { at, lane: None, settings: vec![setting], discard_pending }).collect();
        scenario.schedule.changes.sort_by_key(|change| change.at);
        let mut elapsed = 0;
        let mut was_godot = policy == "godot";
        for (frame, delta) in frames(&scenario, 0, &capture_of(&deltas)).iter().zip(&deltas) {
            elapsed += delta;
            prop_assert_eq!(frame.total.elapsed, elapsed);
            // Only Godot's rule is defined in floats, and may round by a nanosecond.
            let is_godot = scenario.settings_at(0, frame.start).policy == PolicyName::Godot;
            prop_assert!(frame.books.unaccounted().abs() <= i64::from(is_godot || was_godot), "{:?}", frame);
            was_godot = is_godot;
            prop_assert!(frame.books.dropped >= 0 && frame.books.clamped >= 0 && frame.books.simulated >= 0, "{:?}", frame);
            prop_assert!((0.0..=1.0).contains(&frame.alpha), "{:?}", frame);
        }
    }

    #[test]
    fn a_job_queue_always_drains(bursts in prop::collection::vec((1..60_u32, 0..30 * MS), 1..4), allowance in 0..5 * MS) {
        let mut scenario = Scenario::default();
        scenario.give(0, &[(Key::Allowance, Value::Time(allowance))]);
        scenario.schedule.events = bursts.iter().map(|&(jobs, cost)| Event { what: Disturbance::Work { jobs, cost: Cost::fixed(cost) }, when: When::once(0) }).collect();
        let frames = frames(&scenario, 0, &MachineSpec::Model);
        prop_assert!(frames.iter().all(|frame| frame.deferred == 0 || frame.jobs > 0));
        prop_assert_eq!(frames.iter().map(|frame| frame.jobs).sum::<u32>(), bursts.iter().map(|burst| burst.0).sum::<u32>());
    }
}

#[test]
fn kinds_of_job_take_turns_at_going_first() {
    let frames = modelled(
        "lane.allowance = '1ms'\nwork = [{ at = '0s', jobs = 50, cost = '3ms' }, { at = '0s', jobs = 50, cost = '5ms' }]",
    );
    assert_eq!(
        frames[..4].iter().map(|frame| frame.spent.jobs / MS).collect::<Vec<_>>(),
        [3, 5, 3, 5]
    );
}

#[test]
fn a_backlog_survives_a_change_of_policy_or_is_booked() {
    // Of 205 ms at 100 Hz, 8 ticks run. 12 wait, with half a tick more, and then 1 ms passes.
    const HELD: i64 = 125 * MS;
    for policy in rules() {
        let text = format!(
            "lane = {{ policy = 'keep-backlog', tick_hz = 100 }}\nchange = {{ at = '205.5ms', policy = '{policy}' }}"
        );
        let frames = frames(&scenario(&text), 0, &capture_of(&[205 * MS, MS]));
        assert_eq!((frames[0].backlog, frames[0].total.held), (12, HELD));
        let next = frames[1];
        let has_an_accumulator =
            !["frame-locked", "variable", "semi-fixed", "unreal", "unreal-default"]
                .contains(&policy);
        if has_an_accumulator {
            // Glaiel's average of deltas starts at a whole tick, and Godot borrows the rest of one.
            let adds_a_tick = ["glaiel", "godot"].contains(&policy);
            assert_eq!(next.due(), 12 + u64::from(adds_a_tick), "{policy}");
        } else {
            let invented = if policy == "frame-locked" { 9 * MS } else { 0 };
            assert_eq!((next.ticks, next.books.adjusted), (1, HELD - invented), "{policy}");
        }
    }
}
