//! From a scenario to a TOML document.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

use super::play;
use super::read::VERSION;
use crate::document::{Bound, Check, LessonStep, Part, Piece, Prose, Scenario};
use crate::sim::{Disturbance, Event, Key, Setting, Value};
use crate::units::{Nanos, time};

type Pair = (&'static str, toml_edit::Value);

pub fn document(scenario: &Scenario) -> DocumentMut {
    let names = scenario.lane_names();
    let lane = |lane: Option<usize>| lane.map(|lane| entry("lane", &names[lane]));
    let mut top = table([
        entry("version", VERSION),
        entry("title", &scenario.title),
        ("seed", large(scenario.seed)),
        at("duration", scenario.duration),
    ]);
    top.extend(description(scenario));
    let mode = [entry("mode", scenario.mode.name())].into_iter();
    top["machine"] = Item::Table(table(mode.chain(scenario.machine.iter().map(setting))));
    if let Some(network) = &scenario.network {
        top["network"] = Item::Table(table(network.iter().map(setting)));
    }
    let scene = scenario.scene;
    let bodies = scene.kind.crowd.then(|| entry("bodies", i64::from(scene.bodies)));
    let stop = scene.stop_at_tick.map(|tick| ("stop_at_tick", large(tick)));
    top["scene"] =
        Item::Table(table([entry("kind", scene.kind.name)].into_iter().chain(bodies).chain(stop)));

    let mut add = |name: &str, entries: Vec<Pair>| {
        let tables = top.entry(name).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        if let Some(tables) = tables.as_array_of_tables_mut() {
            tables.push(table(entries));
        }
    };
    for spec in &scenario.lanes {
        let name = spec.name.iter().map(|name| entry("name", name));
        let script = spec.script.iter().map(|script| entry("script", &**script));
        add("lane", name.chain(settings(&spec.given)).chain(script).collect());
    }
    for (name, entries) in scenario.schedule.events.iter().map(event) {
        add(name, entries);
    }
    // A change made in the past can leave a later one with a key that the new policy lacks.
    let mut lanes = scenario.all_starting_settings();
    for change in &scenario.schedule.changes {
        let reached = change.apply_to(&mut lanes);
        let mut useful = change.settings.clone();
        useful.retain(|&(key, _)| reached.iter().any(|lane| lane.uses(key)));
        let discard = (change.discard_pending
            && reached.iter().any(|lane| lane.policy.spec().discards))
        .then(|| entry("discard_pending", true));
        if !useful.is_empty() || discard.is_some() {
            let heading = [at("at", change.at)].into_iter().chain(lane(change.lane));
            add("change", heading.chain(useful.iter().map(setting)).chain(discard).collect());
        }
    }
    for valve in &scenario.schedule.valves {
        let heading = [at("at", valve.at), entry("lane", &names[valve.lane])];
        let cut = [("ticks", large(valve.ticks)), entry("jobs", i64::from(valve.jobs))];
        add("valve", [heading, cut].concat());
    }
    for expect in &scenario.expects {
        let bounds = expect.bounds.iter().map(|own| bound(own, &names));
        add(
            "expect",
            lane(expect.lane).into_iter().chain(bounds).chain(checks(&expect.checks)).collect(),
        );
    }
    for own in &scenario.steps {
        add("step", step(own, scenario, &names));
    }
    if !scenario.schedule.play.is_empty() {
        let lists = play::write(&scenario.schedule.play);
        top["play"] = Item::Table(table(lists.map(|(name, words)| entry(name, words))));
    }
    top.into()
}

/// The keys of the top level that most files do without.
fn description(scenario: &Scenario) -> Vec<Pair> {
    let mut entries = Vec::new();
    if !scenario.about.is_empty() {
        entries.push(entry("about", &scenario.about));
    }
    if !scenario.show.is_empty() {
        entries.push(entry("show", parts(&scenario.show)));
    }
    if scenario.is_homework() {
        let keys: Array = scenario.editable_names().into_iter().collect();
        entries.push(entry("editable", keys));
    }
    entries
}

fn checks(checks: &[Check]) -> Option<Pair> {
    let names: Array = checks.iter().map(|check| check.name()).collect();
    (!checks.is_empty()).then(|| entry("checks", names))
}

fn parts(parts: &[Part]) -> Array {
    parts.iter().map(|part| part.name()).collect()
}

fn table(entries: impl IntoIterator<Item = Pair>) -> Table {
    entries.into_iter().collect()
}

fn inline(entries: impl IntoIterator<Item = Pair>) -> InlineTable {
    entries.into_iter().collect()
}

fn entry(name: &'static str, value: impl Into<toml_edit::Value>) -> Pair {
    (name, value.into())
}

fn at(name: &'static str, time: Nanos) -> Pair {
    entry(name, time::exact(time))
}

fn large(count: u64) -> toml_edit::Value {
    i64::try_from(count).map_or_else(|_| count.to_string().into(), Into::into)
}

fn number(number: f64) -> toml_edit::Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn setting(&(key, value): &Setting) -> Pair {
    match value {
        Value::Number(value) => (key.name(), number(value)),
        Value::Flag(flag) => entry(key.name(), flag),
        _ => entry(key.name(), value.exact()),
    }
}

fn settings(given: &[Setting]) -> impl Iterator<Item = Pair> {
    let inner = |name: &'static str, belongs: fn(Key) -> bool| {
        let table = inline(given.iter().filter(|&&(key, _)| belongs(key)).map(setting));
        (!table.is_empty()).then(|| entry(name, table))
    };
    let own = given.iter().filter(|(key, _)| !key.is_machine() && !key.is_network()).map(setting);
    own.chain(inner("machine", Key::is_machine)).chain(inner("network", Key::is_network))
}

fn event(event: &Event) -> (&'static str, Vec<Pair>) {
    let (name, own) = match event.what {
        Disturbance::Hitch { length } => ("hitch", vec![at("length", length)]),
        Disturbance::Work { jobs, cost } => {
            ("work", vec![entry("jobs", i64::from(jobs)), entry("cost", cost.exact())])
        }
        Disturbance::Away { length } => ("away", vec![at("length", length)]),
        Disturbance::Outage { length } => ("outage", vec![at("length", length)]),
        Disturbance::Press => ("press", Vec::new()),
        Disturbance::ClockJump { by } => ("clock_jump", vec![at("by", by)]),
    };
    let every = event.when.every.map(|every| at("every", every));
    let repeats = every.into_iter().chain(event.when.until.map(|until| at("until", until)));
    (name, [at("at", event.when.at)].into_iter().chain(own).chain(repeats).collect())
}

fn bound(bound: &Bound, lanes: &[String]) -> Pair {
    let limits = [
        bound.min.map(|min| ("min", number(min))),
        bound.max.map(|max| ("max", number(max))),
        bound.same_as.map(|lane| entry("same_as", &lanes[lane])),
        bound.differs_from.map(|lane| entry("differs_from", &lanes[lane])),
    ];
    entry(bound.figure.name, inline(limits.into_iter().flatten()))
}

fn step(step: &LessonStep, scenario: &Scenario, lanes: &[String]) -> Vec<Pair> {
    let mut entries = vec![
        entry("title", &step.title),
        entry("text", prose(&step.text, lanes)),
        entry("lanes", step.lanes.iter().map(|&lane| &lanes[lane]).collect::<Array>()),
        entry("select", &lanes[step.select]),
        entry("show", parts(&step.show)),
        at("from", step.from),
        ("speed", number(step.speed)),
    ];
    entries.extend(step.point.map(|part| entry("point", part.name())));
    entries.extend(step.span.map(|span| at("span", span)));
    entries.extend(step.repeats.then(|| entry("repeat", true)));
    if let Some(end) = step.play_to {
        entries.extend([at("play_to", end), entry("then", prose(&step.then, lanes))]);
    }
    if let Some(prediction) = &step.prediction {
        entries.extend([
            entry("choices", prediction.choices.iter().collect::<Array>()),
            entry("answer", prediction.answer as i64 + 1),
        ]);
        if !prediction.reasons.is_empty() {
            entries.push(entry("reasons", prediction.reasons.iter().collect::<Array>()));
        }
    }
    if let Some(task) = &step.task {
        let bounds = task.goal.iter().map(|own| bound(own, lanes));
        entries.push(entry("goal", inline(bounds.chain(checks(&task.checks)))));
        entries.extend(task.extreme.map(|(extreme, key)| entry(extreme.name(), key.name())));
        // The lane may have been given a policy that lacks one of these keys.
        let mut solved = scenario.starting_settings(step.select);
        solved.set_all(&task.solution);
        let solution = task.solution.iter().filter(|(key, _)| solved.uses(*key));
        let script = task.script.iter().map(|script| entry("script", &**script));
        entries.push(entry("solution", inline(solution.map(setting).chain(script))));
        if !task.hint.is_empty() {
            entries.push(entry("hint", &task.hint));
        }
        if !task.lines.is_empty() {
            entries.push(entry("lines", task.lines.iter().collect::<Array>()));
        }
    }
    entries
}

fn prose(prose: &Prose, lanes: &[String]) -> String {
    let piece = |piece: &Piece| match *piece {
        Piece::Words(ref words) => words.replace('{', "{{"),
        Piece::Figure { lane, figure } => format!("{{{}.{}}}", lanes[lane], figure.name),
        Piece::Setting { lane, key } => format!("{{{}.{}}}", lanes[lane], key.name()),
    };
    prose.0.iter().map(piece).collect()
}
