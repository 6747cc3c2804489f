//! What a sweep advises: the engine takes it, and it does what the sentence says.

use proptest::prelude::*;
use tickscope::analysis::{Sweep, SweepAxis};
use tickscope::document::Scenario;
use tickscope::machine::MachineSpec;
use tickscope::run::slices::Sliced;
use tickscope::sim::{FrameRecord, Key, PolicyName, Settings, Value};
use tickscope::units::{Nanos, time};

use super::support::{
    MS, SECOND, capture_of, folder, frames, scenario, scripts, seeded, tickscope,
};

/// Each policy that has a limit, with the name of each limit and what it is to us.
const LIMITS: [(&str, &[(&str, Key)]); 10] = [
    ("catch-up", &[("max_ticks", Key::MaxTicks)]),
    ("step-limit", &[("max_delta", Key::MaxDelta), ("max_ticks", Key::MaxTicks)]),
    ("gaffer", &[("max_delta", Key::MaxDelta)]),
    ("glaiel", &[("max_ticks", Key::MaxTicks)]),
    ("bevy", &[("Time<Virtual> max_delta", Key::MaxDelta)]),
    ("godot", &[("max_physics_steps_per_frame", Key::MaxTicks)]),
    ("unity", &[("Time.maximumDeltaTime", Key::MaxDelta)]),
    ("unreal-default", &[("Max Physics Delta Time", Key::MaxDelta)]),
    ("unreal", &[("Max Substeps", Key::MaxTicks)]),
    ("monogame", &[("MaxElapsedTime", Key::MaxDelta)]),
];

/// From the engines' own setters, editors and manuals.
fn engine_takes(settings: &Settings) -> bool {
    let tick = 1e9 / settings.tick_hz;
    let clamp = settings.max_delta.map(|clamp| clamp as f64);
    match settings.policy {
        PolicyName::Unity => clamp.is_some_and(|clamp| clamp >= tick.floor()),
        PolicyName::MonoGame => clamp.is_some_and(|clamp| clamp >= (tick / 100.0).round() * 100.0),
        // `Duration::MAX` switches its clamp off.
        PolicyName::Bevy => clamp.is_none_or(|clamp| clamp > 0.0),
        PolicyName::Godot => settings.max_ticks.is_some_and(|cap| cap > 0),
        PolicyName::Unreal => settings.max_ticks.is_some_and(|cap| (1..=16).contains(&cap)),
        PolicyName::UnrealDefault => clamp.is_some_and(|clamp| (1.3e6..=1e9).contains(&clamp)),
        _ => true,
    }
}

fn advice(scenario: &Scenario, machine: &MachineSpec, varied: Key) -> String {
    let values = vec![Settings::defaults(scenario.lanes[0].policy()).get(varied)];
    let sweep = Sweep::new(
        scenario,
        0,
        machine.clone(),
        vec![SweepAxis { key: varied, values }],
        scripts(),
    )
    .unwrap();
    sweep.advise();
    sweep.advice().unwrap().into()
}

/// The word that follows those.
fn word_after(text: &str, words: &str) -> Option<String> {
    let word = text.split_once(words)?.1.split([' ', ':']).next()?;
    Some(word.trim_end_matches('.').replace(',', ""))
}

fn number_after(text: &str, words: &str) -> Option<f64> {
    Some(word_after(text, words)?.parse().unwrap())
}

/// The scenario as someone would set it who read the sentence.
fn following(advice: &str, mut scenario: Scenario, limits: &[(&str, Key)]) -> Scenario {
    for &(name, key) in limits {
        let word = word_after(advice, &format!("{name} = ")).unwrap();
        let unit = if key == Key::MaxDelta && word != "none" { "ms" } else { "" };
        scenario.give(0, &[(key, key.parse(&format!("{word}{unit}")).unwrap())]);
    }
    scenario
}

fn lossy(frames: &[FrameRecord]) -> impl Iterator<Item = &FrameRecord> {
    frames.iter().filter(|frame| frame.books.lost() > 0)
}

fn loses_in_few_enough(frames: &[FrameRecord]) -> bool {
    let losses: Vec<Nanos> = lossy(frames)
        .filter(|frame| frame.delta() < SECOND)
        .map(|frame| frame.books.lost())
        .collect();
    let elapsed = frames.last().unwrap().total.elapsed;
    losses.len() <= frames.len() / 1_000 && losses.iter().sum::<Nanos>() <= elapsed / 1_000
}

fn loses_at(scenario: &Scenario, fps: f64) -> bool {
    let steady = capture_of(&[(1e9 / fps) as Nanos; 200]);
    lossy(&frames(scenario, 0, &steady)).next().is_some()
}

/// A steady game with some hitches, and perhaps a loading screen.
fn captures() -> impl Strategy<Value = Vec<Nanos>> {
    let hitch = prop_oneof![4 => 20 * MS..150 * MS, 2 => 150 * MS..SECOND, 1 => SECOND..5 * SECOND];
    let hitches = prop::collection::vec((any::<prop::sample::Index>(), hitch), 0..6);
    (2 * MS..40 * MS, prop::collection::vec(0..2 * MS, 50..2_500), hitches).prop_map(
        |(usual, wobbles, hitches)| {
            let mut deltas: Vec<Nanos> = wobbles.iter().map(|wobble| usual + wobble).collect();
            for (place, length) in hitches {
                *place.get_mut(&mut deltas) = length;
            }
            deltas
        },
    )
}

#[test]
fn the_list_here_has_every_policy_with_a_limit() {
    let has_a_limit = |policy: &&PolicyName| !Settings::defaults(**policy).limits().is_empty();
    let names: Vec<_> =
        PolicyName::ALL.iter().filter(has_a_limit).map(|policy| policy.name()).collect();
    assert_eq!(names, LIMITS.map(|(policy, _)| policy));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn advice_is_taken_by_the_engine_and_does_what_it_says(
        deltas in captures(),
        tick_hz in prop::option::of(prop::sample::select(vec![2.0, 20.0, 30.0, 59.94, 120.0, 240.0])),
        time_scale in prop::sample::select(vec![1.0, 1.0, 0.5, 2.0]),
        cap in prop::option::of(prop::sample::select(vec!["1", "2", "20", "200", "none"])),
        tick_cost in prop::sample::select(vec!["0ms", "500us", "2ms"]),
        clamp in prop::option::of(prop::sample::select(vec!["1ms", "15ms", "70ms", "2s", "none"])),
    ) {
        let machine = capture_of(&deltas);
        for (policy, limits) in LIMITS {
            let mut given = scenario(&format!("lane = {{ policy = '{policy}', time_scale = {time_scale}, tick_cost = '{tick_cost}' }}"));
            given.give(0, &Vec::from_iter(tick_hz.map(|hz| (Key::TickHz, Value::Number(hz)))));
            for (key, text) in [(Key::MaxTicks, cap), (Key::MaxDelta, clamp)] {
                given.give(0, &Vec::from_iter(text.map(|text| (key, key.parse(text).unwrap()))));
            }
            check(&given, &machine, limits)?;
        }
    }
}

fn check(
    given: &Scenario,
    machine: &MachineSpec,
    limits: &[(&str, Key)],
) -> Result<(), TestCaseError> {
    let said = advice(given, machine, limits[0].1);
    let present = given.starting_settings(0);
    if said.contains("So many frames take a second or more") {
        let deltas = machine.known_deltas().unwrap();
        prop_assert!(deltas.iter().filter(|&&delta| delta >= SECOND).count() * 50 > deltas.len());
        return Ok(());
    }
    let advised = following(&said, given.clone(), limits);
    let settings = advised.starting_settings(0);
    let rerun = frames(&advised, 0, machine);
    let said = format!("{said} ({present:?})");

    prop_assert!(engine_takes(&settings), "{}", said);
    if engine_takes(&present) {
        let loses_nothing = lossy(&frames(given, 0, machine)).next().is_none();
        prop_assert!(!loses_nothing || said.starts_with("Keep"), "{}", said);
        for &(_, key) in limits {
            // A clamp is written to the microsecond.
            let size = |settings: &Settings| settings.get(key).number().unwrap_or(f64::MAX);
            prop_assert!(size(&settings) >= size(&present) * 0.9999, "{}", said);
        }
    }

    let lossy_frames = lossy(&rerun).count();
    if said.contains("loses no time in this run") {
        prop_assert_eq!(lossy_frames, 0, "{}", said);
    } else {
        prop_assert_eq!(
            loses_in_few_enough(&rerun),
            !said.contains("Raising it is no cure"),
            "{}",
            said
        );
        let (lost, count) = said.rsplit_once(" loses ").unwrap().1.split_once(" in ").unwrap();
        let lost = time::parse(&lost.replace(',', "")).unwrap();
        let lost_again = rerun.last().unwrap().total.lost();
        prop_assert!((lost - lost_again).abs() <= lost / 100 + MS / 100, "{}", said);
        prop_assert_eq!(number_after(count, ""), Some(lossy_frames as f64), "{}", said);
    }

    if said.contains("the smallest that") {
        let does_with_less = |&(_, key): &(&str, Key)| {
            let mut less = advised.clone();
            let value = match settings.get(key) {
                Value::Time(clamp) => Value::Time((clamp - MS).max(1_000)),
                Value::Number(cap) => Value::Number((cap - 1.0).max(1.0)),
                none => none,
            };
            less.give(0, &[(key, value)]);
            loses_in_few_enough(&frames(&less, 0, machine))
        };
        prop_assert!(!limits.iter().all(does_with_less), "{}", said);
    }

    if let Some(fps) = number_after(&said, "Below ") {
        // The figures are rounded.
        prop_assert!(loses_at(&advised, (fps * 0.98 - 0.005).max(0.001)), "{}", said);
        let highest = number_after(&said, "can at up to ").unwrap_or(fps);
        let is_ever_safe = !said.contains("can at any rate");
        prop_assert!(!is_ever_safe || !loses_at(&advised, highest * 1.01 + 0.01), "{}", said);
    } else {
        let is_unlimited = settings.max_ticks.is_none() && settings.max_delta.is_none();
        prop_assert!(is_unlimited && said.contains("nothing limits"), "{}", said);
    }

    if let Some(most) = number_after(&said, "catch-up frame of ") {
        prop_assert!(rerun.iter().all(|frame| frame.ticks as f64 <= most), "{}", said);
    }
    Ok(())
}

/// A game at 100 fps, whose every hundredth frame takes this long, after a loading screen.
fn sweep(hitch_ms: u32, arguments: &str) -> String {
    let capture = format!("5000\n{}", format!("{}{hitch_ms}\n", "10\n".repeat(99)).repeat(10));
    let folder = folder(&[("c.csv", &capture)]);
    let ran = tickscope(folder.path(), &format!("sweep --capture c.csv {arguments}"));
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    ran.out + &ran.err
}

#[track_caller]
fn says(printed: &str, sentences: &[&str]) {
    assert!(sentences.iter().all(|words| printed.contains(words)), "{printed}");
}

#[test]
fn a_setting_that_loses_nothing_is_kept() {
    let unity = sweep(15, "--from 5s --set policy=unity --vary max_delta=20ms,333ms");
    says(&unity, &["Keep Time.maximumDeltaTime = 333.333 ms: it loses no time", "Below 3 fps"]);
    let godot = sweep(15, "--set policy=godot --set tick_cost=2ms --vary max_ticks=1..16");
    says(
        &godot,
        &[
            "Keep max_physics_steps_per_frame = 8",
            "1 pause",
            "Below 7.5 fps",
            "8 ticks: 16 ms",
            "new in Godot 4",
        ],
    );
}

#[test]
fn a_limit_is_raised_only_as_far_as_the_engine_goes() {
    // 190 ms is 11.4 substeps of 1/60 s, and 300 ms is 18.
    let arguments = "--set policy=unreal --vary max_ticks=6,12";
    says(&sweep(190, arguments), &["Use Max Substeps = 12, the smallest", "Below 5 fps"]);
    says(
        &sweep(300, arguments),
        &["Raising it is no cure: even Max Substeps = 16", "Below 3.75 fps"],
    );
}

#[test]
fn no_limit_is_advised_that_would_do_more_harm_than_the_hitch() {
    let unreal = sweep(900, "--set policy=unreal-default --vary max_delta=33ms,1s");
    says(
        &unreal,
        &["even Max Physics Delta Time = 100 ms", "Substepping", "single step of 100 ms"],
    );

    // At a load of 97%, each hitch's ticks make a frame nearly as long, and so on for a long time.
    let heavy = "version = 1\nduration = '60s'\nlane = { policy = 'unity', tick_cost = '19.5ms' }
        hitch = { at = '1s', length = '500ms', every = '10s' }";
    let folder = folder(&[("heavy.toml", heavy)]);
    let said = tickscope(folder.path(), "sweep heavy.toml --vary max_delta=333ms,1s").out;
    says(&said, &["Raising it is no cure"]);
    assert!(!said.contains("pause"), "{said}");

    // The second hitch lands in the frame that catches up on the first. 55 ticks of 18 ms are the
    // most that cost under a second.
    let pairs = scenario(
        "duration = '200s'\nlane = { policy = 'unity', tick_cost = '18ms' }
        hitch = [{ at = '1s', length = '800ms' }, { at = '1.5s', length = '800ms' }]",
    );
    let said = advice(&pairs, &MachineSpec::Model, Key::MaxDelta);
    says(&said, &["even Time.maximumDeltaTime = 1,100 ms", "catching up would take a second"]);

    // Two ticks and a render take three refreshes. A cap that loses nothing needs far longer frames.
    let slow =
        "sweep --set tick_cost=16ms --set render_cost=10ms --set max_ticks=2 --vary max_ticks=2";
    says(&tickscope(folder.path(), slow).out, &["the frame rate would fall from 20"]);
}

#[test]
fn rare_hitches_that_lose_much_time_are_not_put_up_with() {
    // One frame in 2,000 takes 800 ms, and a cap of 8 loses 667 ms of it: 7% of the time.
    let machine = capture_of(&[&[4 * MS; 1_999][..], &[800 * MS]].concat());
    says(&advice(&scenario(""), &machine, Key::MaxTicks), &["Use max_ticks = 48"]);
}

#[test]
fn a_limit_on_all_that_is_held_has_a_rate_that_is_sure_to_slow_it_and_one_that_may() {
    // 34 ms holds two ticks, and leaves room for a frame of 17.3 ms on top of nearly another.
    let arguments = "sweep --set policy=monogame --set max_delta=34ms --vary max_delta=34ms,1s";
    says(
        &tickscope(folder(&[]).path(), arguments).out,
        &["Below 30 fps it slows the game, and can at up to 57.7 fps"],
    );
}

#[test]
fn a_limit_that_the_engine_refuses_is_named_as_such() {
    let printed = sweep(15, "--set policy=unity --set max_delta=15ms --vary max_delta=15ms,20ms");
    says(&printed, &["Warning: in the engine, Time.maximumDeltaTime is never below one tick"]);
    says(&printed, &["Use Time.maximumDeltaTime = 333.333 ms"]);
}

#[test]
fn a_sweep_of_something_else_gives_no_advice() {
    let printed = sweep(300, "--set policy=godot --vary tick_hz=30,60");
    assert!(!printed.contains("max_physics") && !printed.contains("loses"), "{printed}");
    let both = sweep(15, "--set policy=godot --vary tick_hz=30,60 --vary max_ticks=1,8");
    says(&both, &["This is for the lane's own tick_hz = 60 Hz. Keep"]);
}

#[test]
fn no_limit_is_advised_where_none_would_hold() {
    let folder = folder(&[("s.toml", "version = 1\nchange = { at = '1s', tick_hz = 30 }")]);
    for (scenario, words) in
        [("spiral", "a tick costs 25 ms and comes every 16.7 ms"), ("s.toml", "changes tick_hz")]
    {
        says(
            &tickscope(folder.path(), &format!("sweep {scenario} --vary max_ticks=1,2")).out,
            &[words],
        );
    }
    let before_the_change = "sweep s.toml --set duration=500ms --vary max_ticks=1,2";
    says(&tickscope(folder.path(), before_the_change).out, &["Keep max_ticks = 8"]);
    says(
        &sweep(300, "--set tick_cost=20ms --vary max_ticks=1,2"),
        &["cannot keep up with any limit"],
    );
}

#[test]
fn a_sweep_in_slices_finds_what_one_on_threads_does() {
    let stalls = scenario(
        "duration = '60s'\nlane.max_ticks = 2\nhitch = { at = '1s', length = '190ms', every = '5s' }",
    );
    let sweep = || {
        let axes = vec![SweepAxis::parse(Key::MaxTicks, "2,12").unwrap()];
        Sweep::new(&stalls, 0, MachineSpec::Model, axes, scripts()).unwrap()
    };
    let on_threads = sweep();
    on_threads.fill_cells(false);
    let sliced = sweep();
    let mut work = Sliced::new(sliced.run_in_slices());
    let mut shares = Vec::new();
    while work.work(|| true).is_none() {
        shares.push(sliced.share_done());
    }
    assert!(shares.is_sorted() && shares[0] < 0.25, "it stops within a cell");
    assert!(shares.iter().filter(|&&share| share == 1.0).count() > 5, "and within the advice");
    let figures = |sweep: &Sweep| -> Vec<_> {
        sweep.cells().map(|cell| cell.unwrap().figures.clone()).collect()
    };
    assert_eq!(figures(&sliced), figures(&on_threads));
    // A stalled frame takes 12 refreshes.
    assert!(sliced.advice().unwrap().contains("Use max_ticks = 12,"), "{:?}", sliced.advice());
}
