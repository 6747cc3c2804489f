//! A lesson's `[[step]]` tables.

use super::bounds::goals;
use super::fields::{Field, Fields, Read, find_lane};
use super::lanes::{check_use, key_names, settings};
use crate::analysis::figures;
use crate::document::{Extreme, LessonStep, Part, Piece, Prediction, Prose, Scenario, Task};
use crate::names::{self, UnknownName};
use crate::sim::{Key, Kind, limits};
use crate::units::time;

const KEYS: &[&str] = &[
    "title", "text", "then", "lanes", "select", "show", "point", "from", "play_to", "speed",
    "span", "repeat", "choices", "answer", "reasons", "goal", "smallest", "largest", "solution",
    "hint", "lines",
];

pub fn step(table: Fields, scenario: &Scenario) -> Read<LessonStep> {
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
    let mut show = table.optional("show", parts)?.unwrap_or_default();
    show.extend(point.filter(|point| !show.contains(point)));
    if show.iter().filter(|part| matches!(part, Part::Diagram(_))).count() > 1 {
        return table.require("show")?.fault("has two pictures, and a step has room for one");
    }
    let from = table.optional("from", |field| field.time(0, scenario.duration))?.unwrap_or(0);
    let play_to = table.optional("play_to", |field| field.time(from, scenario.duration))?;
    let about_the_end = ["then", "goal", "repeat"].into_iter().find_map(|key| table.get(key));
    if play_to.is_none()
        && let Some(field) = about_the_end
    {
        return field.fault("needs the key \"play_to\", the moment that it is about");
    }
    Ok(LessonStep {
        title: table.optional("title", Field::text)?.unwrap_or_default(),
        text: prose(table.require("text")?, scenario)?,
        then: table.optional("then", |field| prose(field, scenario))?.unwrap_or_default(),
        repeats: table.optional("repeat", Field::flag)?.unwrap_or(false),
        speed: table
            .optional("speed", |field| {
                field.number(*limits::SPEEDS.start(), *limits::SPEEDS.end())
            })?
            .unwrap_or(1.0),
        span: table.optional("span", |field| field.time(time::MILLISECOND, limits::SPAN))?,
        prediction: prediction(table)?,
        task: task(table, scenario, select)?,
        lanes,
        select,
        show,
        point,
        from,
        play_to,
    })
}

fn parts(field: Field) -> Read<Vec<Part>> {
    field.list().into_iter().map(part).collect()
}

fn part(field: Field) -> Read<Part> {
    field.one_of(Part::all(), Part::name)
}

fn prediction(table: Fields) -> Read<Option<Prediction>> {
    if table.get("choices").or(table.get("answer")).or(table.get("reasons")).is_none() {
        return Ok(None);
    }
    let listed = table.require("choices")?;
    let choices = listed.list().into_iter().map(Field::text).collect::<Read<Vec<_>>>()?;
    if !(2..=6).contains(&choices.len()) {
        return listed.fault("must be a list of 2 to 6 answers");
    }
    let answer = table.require("answer")?.count(1, choices.len() as u32)? as usize - 1;
    let reasons = table.optional("reasons", |field| {
        let reasons = field.list().into_iter().map(Field::text).collect::<Read<Vec<_>>>()?;
        if reasons.len() == choices.len() {
            Ok(reasons)
        } else {
            field.fault("must have one entry for each choice, with \"\" for the right one")
        }
    })?;
    Ok(Some(Prediction { choices, answer, reasons: reasons.unwrap_or_default() }))
}

fn task(table: Fields, scenario: &Scenario, lane: usize) -> Read<Option<Task>> {
    if ["goal", "solution", "smallest", "largest", "hint", "lines"]
        .iter()
        .all(|key| table.get(key).is_none())
    {
        return Ok(None);
    }
    let (goal, checks) = goals(table.require("goal")?.table()?, &[], scenario)?;
    let given = table.require("solution")?.table()?.only(&key_names(&["script"], |_| true))?;
    let solution = settings(given)?;
    let mut solved = scenario.starting_settings(lane);
    solved.set_all(&solution);
    check_use(given, &[solved])?;
    let script = given.optional("script", |field| match scenario.lanes[lane].script {
        Some(_) => field.text(),
        None => field.fault("is of no use to this step's lane, which has a policy"),
    })?;
    let lines = table.optional("lines", |field| lines(field, script.as_deref()))?;
    Ok(Some(Task {
        goal,
        extreme: extreme(table)?,
        solution,
        checks,
        hint: table.optional("hint", Field::text)?.unwrap_or_default(),
        script: script.map(Into::into),
        lines: lines.unwrap_or_default(),
    }))
}

fn lines(field: Field, script: Option<&str>) -> Read<Vec<String>> {
    let choices = field.list().into_iter().map(Field::text).collect::<Read<Vec<_>>>()?;
    let is_right = |lines: &&String| script.is_some_and(|script| script.contains(*lines));
    if (2..=6).contains(&choices.len()) && choices.iter().filter(is_right).count() == 1 {
        Ok(choices)
    } else {
        field.fault("must have 2 to 6 choices, of which just one is part of the solution's script")
    }
}

fn extreme(table: Fields) -> Read<Option<(Extreme, Key)>> {
    let amounts = Key::all().filter(|key| !matches!(key.spec().kind, Kind::Flag | Kind::Word(_)));
    match (table.get("smallest"), table.get("largest")) {
        (None, None) => Ok(None),
        (Some(field), None) => Ok(Some((Extreme::Smallest, field.one_of(amounts, Key::name)?))),
        (None, Some(field)) => Ok(Some((Extreme::Largest, field.one_of(amounts, Key::name)?))),
        (Some(_), Some(field)) => field.fault("cannot go with \"smallest\" in one task"),
    }
}

/// Text in which `{lane.figure}` and `{lane.key}` are filled from the run, and `{{` is a brace.
fn prose(field: Field, scenario: &Scenario) -> Read<Prose> {
    let text = field.text()?;
    let mut pieces = Vec::new();
    let mut rest = text.trim();
    while let Some((before, after)) = rest.split_once('{') {
        pieces.push(Piece::Words(before.into()));
        if let Some(after) = after.strip_prefix('{') {
            pieces.push(Piece::Words("{".into()));
            rest = after;
        } else if let Some((place, after)) = after.split_once('}') {
            pieces.push(placeholder(field, place, scenario)?);
            rest = after;
        } else {
            return field.fault("has a { with no }; write {{ for a brace");
        }
    }
    pieces.push(Piece::Words(rest.into()));
    pieces.retain(|piece| *piece != Piece::Words(String::new()));
    Ok(Prose(pieces))
}

fn placeholder(field: Field, place: &str, scenario: &Scenario) -> Read<Piece> {
    let unknown = |what: &str, why: UnknownName| format!("has {{{place}}}, whose {what} {why}");
    let (lane, name) = match place.rsplit_once('.') {
        Some((lane, name)) => {
            let lane = find_lane(lane, &scenario.lane_names()).map_err(|why| unknown("lane", why));
            (field.check(lane)?, name)
        }
        None => (0, place),
    };
    let mut figures = figures::available(scenario.scene.kind);
    let figure_names: Vec<_> = figures.clone().map(|figure| figure.name).collect();
    let name = names::choose(name, &key_names(&figure_names, |_| true));
    let name = field.check(name.map_err(|why| unknown("figure", why)))?;
    match (figures.find(|figure| figure.name == name), Key::named(name)) {
        (Some(figure), _) => Ok(Piece::Figure { lane, figure }),
        (None, Some(key)) => Ok(Piece::Setting { lane, key }),
        (None, None) => unreachable!("the name was chosen from those two lists"),
    }
}
