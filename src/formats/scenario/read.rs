//! From a TOML document to a scenario.

use super::bounds::goals;
use super::fields::{Field, Fields, Read};
use super::lanes::{check_network_use, check_use, key_names, no_use, settings, starting_settings};
use super::{play, steps};
use crate::document::{BODIES, DURATIONS, Expect, InvalidScenario, LaneSpec, Part, Scenario};
use crate::machine::Mode;
use crate::sim::{Change, Disturbance, Event, Key, Value, Valve, When, limits};
use crate::units::Nanos;
use crate::world::{SceneSpec, scenes};

pub const VERSION: i64 = 1;

const TOP_KEYS: &[&str] = &[
    "version",
    "title",
    "about",
    "show",
    "editable",
    "seed",
    "duration",
    "machine",
    "network",
    "scene",
    "lane",
    "hitch",
    "away",
    "work",
    "press",
    "clock_jump",
    "outage",
    "change",
    "valve",
    "play",
    "expect",
    "step",
];

pub fn scenario(top: &toml_edit::Table) -> Read<Scenario> {
    let top = Fields::top(top);
    // The version goes first: a later one may have keys that this one has never heard of.
    if let Some(version) = top.get("version")
        && version.text()? != VERSION.to_string()
    {
        let found = version.text()?;
        return version
            .fault(format!("is {found}, and this tickscope reads only version {VERSION}"));
    }
    top.only(TOP_KEYS)?;
    if top.get("version").is_none() {
        return top
            .fault(format!("a scenario file must start with the line `version = {VERSION}`"));
    }

    let mut scenario = Scenario::default();
    scenario.title = top.optional("title", Field::text)?.unwrap_or_default();
    scenario.about = top.optional("about", Field::text)?.unwrap_or_default();
    scenario.show = top.optional("show", extras)?.unwrap_or_default();
    scenario.seed = top.optional("seed", Field::large_count)?.unwrap_or(scenario.seed);
    let duration = top.optional("duration", |field| field.of_kind(DURATIONS))?;
    scenario.duration = duration.and_then(Value::time).unwrap_or(scenario.duration);
    if let Some(machine) = top.optional("machine", Field::table)? {
        machine.only(&key_names(&["mode"], Key::is_machine))?;
        scenario.mode = machine
            .optional("mode", |field| field.one_of(Mode::ALL.iter().copied(), Mode::name))?
            .unwrap_or_default();
        scenario.machine = starting_settings(machine, &scenario.starting_settings(0))?;
    }
    if let Some(network) = top.optional("network", Field::table)? {
        scenario.network = Some(settings(network.only(&key_names(&[], Key::is_network))?)?);
    }
    scenario.scene = top.optional("scene", |field| scene(field.table()?))?.unwrap_or_default();
    top.optional("editable", |field| read_editable(field, &mut scenario))?;
    read_lanes(top, &mut scenario)?;
    read_events(top, &mut scenario)?;
    read_changes(top, &mut scenario)?;

    let lanes = scenario.lane_names();
    scenario.schedule.add_valves(&top.each("valve", |table| valve(table, &lanes))?);
    if let Some(field) = top.get("play") {
        if scenario.scene.kind.autopilot.is_none() {
            let scene = scenario.scene.kind.name;
            return field.fault(format!("is of no use to scene {scene}, which has no pointer"));
        }
        scenario.schedule.play = play::read(field.table()?)?.into();
    }
    scenario.expects = top.each("expect", |table| {
        let (bounds, checks) = goals(table, &["lane"], &scenario)?;
        Ok(Expect { lane: table.optional("lane", |field| field.lane(&lanes))?, bounds, checks })
    })?;
    scenario.steps = top.each("step", |table| steps::step(table, &scenario))?;
    top.optional("editable", |field| check_homework(field, &scenario))?;
    Ok(scenario)
}

fn extras(field: Field) -> Read<Vec<Part>> {
    let extra = |entry: Field| entry.one_of(Part::all().filter(|part| part.is_extra()), Part::name);
    field.list().into_iter().map(extra).collect()
}

fn read_editable(field: Field, scenario: &mut Scenario) -> Read<()> {
    let choices = Key::all().map(Some).chain([None]);
    for entry in field.list() {
        match entry.one_of(choices.clone(), |key| key.map_or("script", Key::name))? {
            Some(key) if scenario.editable.contains(&key) => {}
            Some(key) => scenario.editable.push(key),
            None => scenario.is_script_editable = true,
        }
    }
    Ok(())
}

fn check_homework(field: Field, scenario: &Scenario) -> Read<()> {
    if !scenario.is_homework() {
        field.fault("must name a key, as in editable = [\"tick_hz\"]")
    } else if scenario.is_script_editable && !scenario.has_scripts() {
        field.fault("names the script, and no [[lane]] has one")
    } else if scenario.expects.is_empty() {
        field.fault("makes this homework, which needs an [[expect]] table for its goals")
    } else if !scenario.steps.is_empty() {
        field.fault("makes this homework, which cannot also have a lesson's [[step]] tables")
    } else {
        Ok(())
    }
}

fn scene(table: Fields) -> Read<SceneSpec> {
    table.only(&["kind", "bodies", "stop_at_tick"])?;
    let default = SceneSpec::default();
    let kind = table
        .optional("kind", |field| field.check(scenes::named(&field.text()?)))?
        .unwrap_or(default.kind);
    if !kind.crowd
        && let Some(bodies) = table.get("bodies")
    {
        return bodies
            .fault(format!("is of no use to scene {}, which has a cast of its own", kind.name));
    }
    let bodies = table.optional("bodies", |field| field.of_kind(BODIES))?.and_then(Value::number);
    let bodies = bodies.map_or(default.bodies, |count| count as u32);
    let stop_at_tick = table.optional("stop_at_tick", Field::large_count)?;
    Ok(SceneSpec { kind, bodies, stop_at_tick })
}

fn read_lanes(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let tables = top.each("lane", Ok)?;
    if let Some(extra) = tables.get(limits::LANES) {
        return extra
            .fault(format!("this is one [[lane]] too many: the limit is {}", limits::LANES));
    }
    if !tables.is_empty() {
        scenario.lanes = top.each("lane", |table| lane(table, scenario))?;
    }
    let Err(why) = scenario.check() else { return Ok(()) };
    let lane = why.place().map_or(0, |(lane, _)| lane);
    if let Some(field) = cause_on_a_network(why, top, tables.get(lane).copied()) {
        return field.fault_in_full(why);
    }
    if !matches!(why, InvalidScenario::TooCheapARender { .. }) {
        return tables.get(lane).unwrap_or(&top).fault(why.to_string());
    }
    let own = tables.get(lane).and_then(|table| table.get("render_cost").or(table.get("machine")));
    let shared =
        top.optional("machine", Field::table)?.and_then(|machine| machine.get("render_cost"));
    match own.or(shared) {
        Some(field) => field.fault(format!("would let a frame take no time: {why}")),
        None => top.fault(why.to_string()),
    }
}

/// The key that does not go with `[network]`, in the lane's table or else in `[machine]`.
fn cause_on_a_network<'a>(
    why: InvalidScenario,
    top: Fields<'a>,
    lane: Option<Fields<'a>>,
) -> Option<Field<'a>> {
    let name = match why {
        InvalidScenario::MisfitOnANetwork { misfit, .. } => misfit.key.name(),
        InvalidScenario::NetworkIsLive => "mode",
        _ => return None,
    };
    let machine_of = |table: Fields<'a>| table.get("machine")?.table().ok();
    let tables = [lane, lane.and_then(machine_of), machine_of(top)];
    tables.into_iter().flatten().find_map(|table| table.get(name))
}

/// `scenario` has its machine, its network and its editable keys, and no lanes of its own yet.
fn lane(table: Fields, scenario: &Scenario) -> Read<LaneSpec> {
    table.only(&key_names(&["name", "script", "machine", "network"], |_| true))?;
    let name = table.optional("name", |field| match field.text()? {
        name if name.trim().is_empty() || name.chars().count() > limits::NAME => {
            field.fault(format!("must have 1 to {} characters", limits::NAME))
        }
        name => Ok(name),
    })?;
    let script = table.optional("script", |field| match table.get("policy") {
        Some(_) => field.fault("takes the place of a policy, so the lane cannot have both"),
        None => Ok(field.text()?.into()),
    })?;
    let given = starting_settings(table, &scenario.starting_settings(0))?;
    let lane = LaneSpec { name, given, script };
    check_network_use(table, scenario.has_a_network())?;
    // An answer keeps the teacher's keys, whichever policy the learner has chosen.
    if !scenario.editable.contains(&Key::Policy) {
        check_use(table, &[scenario.defaults(lane.policy())])?;
    }
    Ok(lane)
}

fn read_events(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let longest_hitch = scenario.mode.longest_hitch();
    let mut read = |name: &str, own_keys: &[&str], what: &dyn Fn(Fields) -> Read<Disturbance>| {
        let allowed = [&["at"], own_keys, &["every", "until"]].concat();
        let events = top.each(name, |table| {
            let event = Event { when: when(table.only(&allowed)?)?, what: what(table)? };
            scenario.check_event(event).or_else(|why| table.fault(why.to_string()))?;
            Ok(event)
        })?;
        scenario.schedule.events.extend(events);
        Ok(())
    };
    let length = |table: Fields| match table.require("length")?.time(1, limits::SPAN)? {
        length if length > longest_hitch => table
            .require("length")?
            .fault("must be at most 3 s in live mode, and 24 h in the model"),
        length => Ok(length),
    };
    read("hitch", &["length"], &|table| Ok(Disturbance::Hitch { length: length(table)? }))?;
    read("away", &["length"], &|table| Ok(Disturbance::Away { length: length(table)? }))?;
    read("work", &["jobs", "cost"], &|table| {
        let jobs = table.require("jobs")?.count(1, limits::JOBS_WAITING)?;
        Ok(Disturbance::Work { jobs, cost: table.require("cost")?.cost()? })
    })?;
    read("press", &[], &|_| Ok(Disturbance::Press))?;
    read("clock_jump", &["by"], &|table| {
        Ok(Disturbance::ClockJump { by: table.require("by")?.time(-limits::SPAN, limits::SPAN)? })
    })?;
    read("outage", &["length"], &|table| {
        let length = table.require("length")?.time(limits::SHORTEST_OUTAGE, limits::SPAN)?;
        Ok(Disturbance::Outage { length })
    })
}

fn moment(table: Fields) -> Read<Nanos> {
    table.require("at")?.time(0, limits::LATEST)
}

fn when(table: Fields) -> Read<When> {
    let at = moment(table)?;
    let every = table.optional("every", |field| field.time(1, limits::LATEST))?;
    let until = table.optional("until", |field| {
        if every.is_some() {
            field.time(at + 1, limits::LATEST)
        } else {
            field.fault("needs the key \"every\"")
        }
    })?;
    Ok(When { at, every, until })
}

fn read_changes(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let names = scenario.lane_names();
    let allowed = key_names(&["at", "lane", "machine", "network", "discard_pending"], |_| true);
    let mut changes = top.each("change", |table| {
        table.only(&allowed)?;
        check_network_use(table, scenario.has_a_network())?;
        let lane = table.optional("lane", |field| field.lane(&names))?;
        let discard_pending = table.optional("discard_pending", Field::flag)?.unwrap_or(false);
        let change =
            Change { at: moment(table)?, lane, settings: settings(table)?, discard_pending };
        Ok((change, table))
    })?;
    changes.sort_by_key(|(change, _)| change.at);

    let mut lanes = scenario.all_starting_settings();
    for (change, table) in &changes {
        if change.settings.is_empty() && !change.discard_pending {
            return table.fault(
                "this [[change]] changes nothing: give it a key of a lane or of the machine".into(),
            );
        }
        let reached = change.apply_to(&mut lanes);
        check_use(*table, reached)?;
        if change.discard_pending && !reached.iter().any(|lane| lane.policy.spec().discards) {
            return table.require("discard_pending")?.fault(no_use(reached));
        }
    }
    scenario.schedule.changes = changes.iter().map(|(change, _)| change.clone()).collect();
    let Err(why) = scenario.check() else { return Ok(()) };
    let is_to_blame = |change: &Change| {
        why.place().is_some_and(|(lane, at)| change.at == at && change.reaches(lane))
    };
    match changes.iter().find(|(change, _)| is_to_blame(change)) {
        Some((_, table)) => table.fault(why.to_string()),
        None => top.fault(why.to_string()),
    }
}

fn valve(table: Fields, lanes: &[String]) -> Read<Valve> {
    table.only(&["at", "lane", "ticks", "jobs"])?;
    let ticks = table.require("ticks")?.large_count()?;
    let jobs = table.require("jobs")?.count(0, u32::MAX)?;
    Ok(Valve { at: moment(table)?, lane: table.require("lane")?.lane(lanes)?, ticks, jobs })
}
