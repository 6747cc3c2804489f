//! A lesson's `[[step]]` tables.

use super::fields::{Field, Fields, Read, find_lane};
use super::read;
use crate::sim::keys::Kind;
use crate::sim::step::{Part, Piece, Prose, Question, Step, Task};
use crate::sim::{Key, LaneSpec, Scenario, Settings, limits, names, time};
use crate::study::{SPEEDS, summary};

const KEYS: &[&str] = &[
    "title", "text", "then", "lanes", "select", "show", "point", "from", "play_to", "speed",
    "span", "choices", "answer", "goal", "smallest", "solution",
];

pub fn step(table: Fields, scenario: &Scenario) -> Read<Step> {
    table.only(KEYS)?;
    let names = scenario.lane_names();
    let lanes = table.optional("lanes", |field| {
        field.list().into_iter().map(|entry| entry.lane(&names)).collect::<Read<Vec<_>>>()
    })?;
    let mut lanes =
        lanes.filter(|lanes| !lanes.is_empty()).unwrap_or_else(|| (0..names.len()).collect());
    let select = table.optional("select", |field| field.lane(&names))?.unwrap_or(lanes[0]);
    lanes.push(select);
    lanes.sort_unstable();
    lanes.dedup();

    let point = table.optional("point", part)?;
    let mut show = table
        .optional("show", |field| field.list().into_iter().map(part).collect::<Read<Vec<_>>>())?
        .unwrap_or_default();
    show.extend(point.filter(|point| !show.contains(point)));
    let from = table.optional("from", |field| field.time(0, scenario.duration))?.unwrap_or(0);
    let play_to = table.optional("play_to", |field| field.time(from, scenario.duration))?;
    if let Some(field) = table.get("then").or(table.get("goal")).filter(|_| play_to.is_none()) {
        return field.fault("needs the key \"play_to\", the moment that it is about");
    }
    Ok(Step {
        title: table.optional("title", Field::text)?.unwrap_or_default(),
        text: prose(table.require("text")?, scenario)?,
        then: table.optional("then", |field| prose(field, scenario))?.unwrap_or_default(),
        speed: table
            .optional("speed", |field| field.number(*SPEEDS.start(), *SPEEDS.end()))?
            .unwrap_or(1.0),
        span: table.optional("span", |field| field.time(time::MILLISECOND, limits::SPAN))?,
        question: question(table)?,
        task: task(table, scenario, select)?,
        lanes,
        select,
        show,
        point,
        from,
        play_to,
    })
}

fn part(field: Field) -> Read<Part> {
    let name = field.word(&Part::all().map(Part::name).collect::<Vec<_>>())?;
    Part::all().find(|part| part.name() == name).map_or_else(|| field.fault("is unknown"), Ok)
}

fn question(table: Fields) -> Read<Option<Question>> {
    if table.get("choices").or(table.get("answer")).is_none() {
        return Ok(None);
    }
    let listed = table.require("choices")?;
    let choices = listed.list().into_iter().map(Field::text).collect::<Read<Vec<_>>>()?;
    if !(2..=6).contains(&choices.len()) {
        return listed.fault("must be a list of 2 to 6 answers");
    }
    let answer = table.require("answer")?.count(1, choices.len() as u32)? as usize - 1;
    Ok(Some(Question { choices, answer }))
}

fn task(table: Fields, scenario: &Scenario, lane: usize) -> Read<Option<Task>> {
    if table.get("goal").or(table.get("solution")).or(table.get("smallest")).is_none() {
        return Ok(None);
    }
    let goal = read::bounds(table.require("goal")?.table()?, &[], scenario)?;
    let counts = read::key_names(&[], |key| matches!(key.spec().kind, Kind::Count(..)));
    let smallest = table.optional("smallest", |field| field.word(&counts))?.and_then(Key::named);
    let given = table.require("solution")?.table()?.only(&read::key_names(&[], |_| true))?;
    let solution = read::settings(given)?;
    let mut solved: LaneSpec = scenario.lanes[lane].clone();
    solved.give_all(&solution);
    read::check_use(given, &[Settings::defaults(solved.policy())])?;
    Ok(Some(Task { goal, smallest, solution }))
}

/// Text in which `{lane.figure}` and `{lane.key}` are filled from the run, and `{{` is a brace.
fn prose(field: Field, scenario: &Scenario) -> Read<Prose> {
    let text = field.text()?;
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while let Some((before, after)) = rest.split_once('{') {
        pieces.push(Piece::Words(before.into()));
        if let Some(after) = after.strip_prefix('{') {
            pieces.push(Piece::Words("{".into()));
            rest = after;
        } else if let Some((place, after)) = after.split_once('}') {
            pieces.push(field.check(
                placeholder(place, scenario).map_err(|why| format!("has {{{place}}}, whose {why}")),
            )?);
            rest = after;
        } else {
            return field.fault("has a { with no }; write {{ for a brace");
        }
    }
    pieces.push(Piece::Words(rest.into()));
    pieces.retain(|piece| *piece != Piece::Words(String::new()));
    Ok(Prose(pieces))
}

fn placeholder(place: &str, scenario: &Scenario) -> Result<Piece, String> {
    let (lane, name) = match place.rsplit_once('.') {
        Some((lane, name)) => {
            (find_lane(lane, &scenario.lane_names()).map_err(|why| format!("lane {why}"))?, name)
        }
        None => (0, place),
    };
    let allowed = read::key_names(&summary::figure_names(scenario.scene.kind), |_| true);
    let name = names::choose(name, &allowed).map_err(|why| format!("figure {why}"))?;
    Ok(Key::named(name).map_or(Piece::Figure { lane, name }, |key| Piece::Setting { lane, key }))
}
