//! From a TOML document to a scenario.

use super::fields::{Field, Fields, Read};
use super::{VERSION, steps};
use crate::sim::events::{Change, Disturbance, Event, Schedule, Valve};
use crate::sim::expect::{Bound, Expect};
use crate::sim::{Key, LaneSpec, Mode, Nanos, Scenario, Setting, Settings, limits};
use crate::study::summary::{self, CHECKSUM};
use crate::world::{SceneSpec, scenes};

const TOP_KEYS: &[&str] = &[
    "version",
    "title",
    "seed",
    "duration",
    "machine",
    "scene",
    "lane",
    "hitch",
    "work",
    "press",
    "clock_jump",
    "change",
    "valve",
    "expect",
    "step",
];

pub fn scenario(top: &toml_edit::Table) -> Read<Scenario> {
    let top = Fields::top(top);
    // The version goes first: a later one may have keys that this one has never heard of.
    if let Some(version) = top.get("version")
        && version.text()? != VERSION.to_string()
    {
        return version.fault(format!(
            "is {}, and this tickscope reads only version {VERSION}",
            version.text()?
        ));
    }
    top.only(TOP_KEYS)?;
    if top.get("version").is_none() {
        return top
            .fault(format!("a scenario file must start with the line `version = {VERSION}`"));
    }

    let mut scenario = Scenario::default();
    scenario.title = top.optional("title", Field::text)?.unwrap_or_default();
    scenario.seed = top.optional("seed", Field::large_count)?.unwrap_or(scenario.seed);
    scenario.duration =
        top.optional("duration", |field| field.time(1, limits::SPAN))?.unwrap_or(scenario.duration);
    if let Some(machine) = top.optional("machine", Field::table)? {
        machine.only(&key_names(&["mode"], Key::is_machine))?;
        scenario.mode = machine
            .optional("mode", |field| field.word(Mode::NAMES))?
            .and_then(Mode::named)
            .unwrap_or_default();
        scenario.machine = settings(machine)?;
    }
    scenario.scene = top.optional("scene", |field| scene(field.table()?))?.unwrap_or_default();
    read_lanes(top, &mut scenario)?;
    read_events(top, &mut scenario)?;
    read_changes(top, &mut scenario)?;

    let lanes = scenario.lane_names();
    scenario.valves = top.each("valve", |table| valve(table, &lanes))?;
    scenario.expects = top.each("expect", |table| {
        let bounds = bounds(table, &["lane"], &scenario)?;
        Ok(Expect { lane: table.optional("lane", |field| field.lane(&lanes))?, bounds })
    })?;
    scenario.steps = top.each("step", |table| steps::step(table, &scenario))?;
    Ok(scenario)
}

pub fn key_names(others: &[&'static str], wanted: impl Fn(Key) -> bool) -> Vec<&'static str> {
    others.iter().copied().chain(Key::all().filter(|&key| wanted(key)).map(Key::name)).collect()
}

/// Every setting in the table, and in a `machine` table within it. The policy comes first.
pub fn settings(table: Fields) -> Read<Vec<Setting>> {
    let machine =
        table.optional("machine", |field| field.table()?.only(&key_names(&[], Key::is_machine)))?;
    let mut settings = Vec::new();
    for key in Key::all() {
        match (table.get(key.name()), machine.and_then(|machine| machine.get(key.name()))) {
            (Some(field), Some(_)) => return field.fault("is given twice"),
            (Some(field), None) | (None, Some(field)) => settings.push((key, field.setting(key)?)),
            (None, None) => {}
        }
    }
    Ok(settings)
}

/// Refuses a key that none of these lanes has a use for.
pub fn check_use(table: Fields, lanes: &[Settings]) -> Read<()> {
    let Some(key) = Key::all()
        .find(|&key| table.get(key.name()).is_some() && !lanes.iter().any(|lane| lane.uses(key)))
    else {
        return Ok(());
    };
    table.require(key.name())?.fault(no_use(lanes))
}

/// Goes after the name of a key.
pub fn no_use(lanes: &[Settings]) -> String {
    let [Settings { policy, .. }] = lanes else {
        return "is of no use to any lane's policy".into();
    };
    let own: Vec<_> = policy.keys.iter().map(|own| own.key.name()).collect();
    let has = if own.is_empty() {
        "has no keys of its own".into()
    } else {
        format!("has {}", own.join(", "))
    };
    format!("is of no use to policy {}, which {has}", policy.name)
}

fn scene(table: Fields) -> Read<SceneSpec> {
    table.only(&["kind", "bodies", "stop_at_tick"])?;
    let default = SceneSpec::default();
    let kind = table
        .optional("kind", |field| field.check(scenes::named(&field.text()?)))?
        .unwrap_or(default.kind);
    if let Some(bodies) = table.get("bodies").filter(|_| !kind.crowd) {
        return bodies
            .fault(format!("is of no use to scene {}, which has a cast of its own", kind.name));
    }
    let bodies =
        table.optional("bodies", |field| field.count(0, limits::BODIES))?.unwrap_or(default.bodies);
    Ok(SceneSpec {
        kind,
        bodies,
        stop_at_tick: table.optional("stop_at_tick", Field::large_count)?,
    })
}

fn read_lanes(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let tables = top.each("lane", Ok)?;
    if let Some(extra) = tables.get(limits::LANES) {
        return extra
            .fault(format!("this is one [[lane]] too many: the limit is {}", limits::LANES));
    }
    if !tables.is_empty() {
        scenario.lanes = top.each("lane", lane)?;
    }
    let Some((lane, _)) = scenario.too_cheap_a_render() else { return Ok(()) };
    let own = tables.get(lane).and_then(|table| table.get("render_cost").or(table.get("machine")));
    let shared =
        top.optional("machine", Field::table)?.and_then(|machine| machine.get("render_cost"));
    own.or(shared).map_or_else(
        || top.fault(TOO_CHEAP.into()),
        |field| field.fault(format!("would let a frame take no time: {TOO_CHEAP}")),
    )
}

pub const TOO_CHEAP: &str = "with vsync off, render_cost must be at least 50 µs";

fn lane(table: Fields) -> Read<LaneSpec> {
    table.only(&key_names(&["name", "machine"], |_| true))?;
    let name = table.optional("name", |field| match field.text()? {
        name if name.trim().is_empty() || name.chars().count() > limits::NAME => {
            field.fault(format!("must have 1 to {} characters", limits::NAME))
        }
        name => Ok(name),
    })?;
    let lane = LaneSpec { name, given: settings(table)? };
    check_use(table, &[Settings::defaults(lane.policy())])?;
    Ok(lane)
}

fn read_events(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let live = scenario.mode == Mode::Live;
    let mut read = |name: &str, own_keys: &[&str], what: &dyn Fn(Fields) -> Read<Disturbance>| {
        let allowed = [&["at"], own_keys, &["every", "until"]].concat();
        scenario.events.extend(top.each(name, |table| {
            Ok(Event { when: schedule(table.only(&allowed)?)?, what: what(table)? })
        })?);
        Ok(())
    };
    read("hitch", &["length"], &|table| match table.require("length")?.time(1, limits::SPAN)? {
        length if live && length > limits::COST => table
            .require("length")?
            .fault("must be at most 3 s in live mode, and 24 h in the model"),
        length => Ok(Disturbance::Hitch { length }),
    })?;
    read("work", &["jobs", "cost"], &|table| {
        Ok(Disturbance::Work {
            jobs: table.require("jobs")?.count(1, limits::JOBS_WAITING)?,
            cost: table.require("cost")?.time(0, limits::COST)?,
        })
    })?;
    read("press", &[], &|_| Ok(Disturbance::Press))?;
    read("clock_jump", &["by"], &|table| {
        Ok(Disturbance::ClockJump { by: table.require("by")?.time(-limits::SPAN, limits::SPAN)? })
    })
}

fn moment(table: Fields) -> Read<Nanos> {
    table.require("at")?.time(0, limits::LATEST)
}

fn schedule(table: Fields) -> Read<Schedule> {
    let at = moment(table)?;
    let every = table.optional("every", |field| field.time(1, limits::LATEST))?;
    let until = table.optional("until", |field| {
        if every.is_some() {
            field.time(at + 1, limits::LATEST)
        } else {
            field.fault("needs the key \"every\"")
        }
    })?;
    Ok(Schedule { at, every, until })
}

fn read_changes(top: Fields, scenario: &mut Scenario) -> Read<()> {
    let names = scenario.lane_names();
    let allowed = key_names(&["at", "lane", "machine", "discard_pending"], |_| true);
    let mut changes = top.each("change", |table| {
        table.only(&allowed)?;
        let lane = table.optional("lane", |field| field.lane(&names))?;
        let discard_pending = table.optional("discard_pending", Field::flag)?.unwrap_or(false);
        Ok((
            Change { at: moment(table)?, lane, settings: settings(table)?, discard_pending },
            table,
        ))
    })?;
    changes.sort_by_key(|(change, _)| change.at);

    let mut lanes: Vec<_> = (0..names.len()).map(|lane| scenario.starting_settings(lane)).collect();
    for (change, table) in &changes {
        if change.settings.is_empty() && !change.discard_pending {
            return table.fault(
                "this [[change]] changes nothing: give it a key of a lane or of the machine".into(),
            );
        }
        let reached = change.apply_to(&mut lanes);
        check_use(*table, reached)?;
        if change.discard_pending && !reached.iter().any(|lane| lane.policy.discards) {
            return table.require("discard_pending")?.fault(no_use(reached));
        }
    }
    scenario.changes = changes.iter().map(|(change, _)| change.clone()).collect();
    let culprit = scenario.too_cheap_a_render().and_then(|(lane, at)| {
        changes.iter().find(|(change, _)| change.at == at && change.reaches(lane))
    });
    culprit.map_or(Ok(()), |(_, table)| table.fault(TOO_CHEAP.into()))
}

fn valve(table: Fields, lanes: &[String]) -> Read<Valve> {
    table.only(&["at", "lane", "ticks", "jobs"])?;
    let (ticks, jobs) =
        (table.require("ticks")?.large_count()?, table.require("jobs")?.count(0, u32::MAX)?);
    Ok(Valve { at: moment(table)?, lane: table.require("lane")?.lane(lanes)?, ticks, jobs })
}

/// The limits on summary figures in a table that may also have the keys `others`.
pub fn bounds(table: Fields, others: &[&'static str], scenario: &Scenario) -> Read<Vec<Bound>> {
    let (figures, lanes) = (summary::figure_names(scenario.scene.kind), scenario.lane_names());
    table.only(&[others, &figures].concat())?;
    let given =
        figures.iter().filter_map(|&figure| Some(bound(table.get(figure)?, figure, &lanes)));
    let bounds = given.collect::<Read<Vec<_>>>()?;
    if bounds.is_empty() {
        table.fault("this table must limit a figure, as in dropped_ticks = { max = 0 }".into())
    } else {
        Ok(bounds)
    }
}

fn bound(field: Field, figure: &'static str, lanes: &[String]) -> Read<Bound> {
    let number = |field: Field| field.number(-1e18, 1e18);
    if !field.is_table() && figure != CHECKSUM {
        let exact = Some(number(field)?);
        return Ok(Bound { figure, min: exact, max: exact, ..Bound::default() });
    }
    let allowed = ["min", "max", "same_as", "differs_from"];
    let table = field.table()?.only(&allowed[if figure == CHECKSUM { 2 } else { 0 }..])?;
    let lane = |name: &str| table.optional(name, |field| field.lane(lanes));
    let (min, max) = (table.optional("min", number)?, table.optional("max", number)?);
    let bound =
        Bound { figure, min, max, same_as: lane("same_as")?, differs_from: lane("differs_from")? };
    match (min, max) {
        (Some(min), Some(max)) if min > max => field.fault("has a min above its max"),
        _ if table.all().next().is_none() => field.fault("needs min, max, same_as or differs_from"),
        _ => Ok(bound),
    }
}
