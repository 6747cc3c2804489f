//! What an edit does to a scenario's schedule: in the run in which it was made, and in a later one.

use super::Scenario;
use crate::sim::{Change, Disturbance, Event, Key, Schedule, Setting, Timed, When};
use crate::units::Nanos;

/// A second change at the same moment replaces the first. Otherwise a drag while time stands
/// still would leave a change for every pixel.
pub(super) fn set(scenario: &mut Scenario, at: Nanos, lane: usize, settings: &[Setting]) {
    let mut settings = settings.to_vec();
    if let Some(replaced) = same_change(&scenario.schedule, at, lane, &settings) {
        scenario.schedule.changes.remove(replaced);
        settings = scenario.settings_at(lane, at).differences(settings);
    }
    if !settings.is_empty() {
        scenario.schedule.add_change(Change::new(at, Some(lane), settings));
    }
}

/// The scenario's own changes stay. Where one of them overrides the new settings before the moment
/// at which they were made, they are made again at that moment, so the run comes to the same place.
pub(super) fn set_from_start(
    scenario: &mut Scenario,
    at: Nanos,
    lane: usize,
    settings: &[Setting],
) {
    let old_start = scenario.lanes[lane].clone();
    scenario.start_with(lane, settings);
    if scenario.check_lane(lane).is_err() {
        scenario.lanes[lane] = old_start;
    }
    let overridden = scenario.settings_at(lane, at).differences(settings.iter().copied());
    set(scenario, at, lane, &overridden);
}

/// The change stays even where it now changes nothing. A drag passes through the value from before
/// it, and must go on moving the same stretch of the line.
pub(super) fn revise(scenario: &mut Scenario, at: Nanos, lane: usize, (key, value): Setting) {
    let Some(index) = scenario.schedule.last_change_of(key, lane, at) else {
        return scenario.start_with(lane, &[(key, value)]);
    };
    let changes = &mut scenario.schedule.changes;
    let is_its_own = changes[index].lane.is_some() || scenario.lanes.len() == 1;
    match changes[index].settings.iter_mut().find(|(own, _)| *own == key) {
        Some(setting) if is_its_own => setting.1 = value,
        _ => changes
            .insert(index + 1, Change::new(changes[index].at, Some(lane), vec![(key, value)])),
    }
}

/// The lane's latest change, if it sets the same keys at the same moment. A change of policy is
/// never one, since it also resets other keys.
fn same_change(schedule: &Schedule, at: Nanos, lane: usize, settings: &[Setting]) -> Option<usize> {
    let keys = |settings: &[Setting]| settings.iter().map(|(key, _)| *key).collect::<Vec<_>>();
    let so_far = schedule.changes_in(-1, at);
    let index = so_far.iter().rposition(|change| change.at < at || change.reaches(lane))?;
    let latest = &so_far[index];
    let is_the_same = latest.at == at
        && latest.lane == Some(lane)
        && !latest.discard_pending
        && keys(&latest.settings) == keys(settings)
        && !keys(settings).contains(&Key::Policy);
    is_the_same.then_some(index)
}

pub(super) fn repeat(schedule: &mut Schedule, now: Nanos, what: Disturbance, every: Option<Nanos>) {
    let mut new = every.map(|every| When { at: now + every, every: Some(every), until: None });
    let mut place = schedule.events.len();
    if let Some(index) = schedule.find_repeating(what, now) {
        let old = schedule.events[index].when;
        // The new one keeps the old one's rhythm and its end, where it can.
        if let Some(new) = &mut new {
            if old.every == every {
                new.at = old.next_after(now - 1).unwrap_or(new.at);
            }
            new.until = old.until.filter(|&until| until > new.at);
        }
        if old.at < now {
            schedule.events[index].when.until = Some(now);
        } else {
            schedule.events.remove(index);
            place = index;
        }
    }
    if let Some(when) = new {
        schedule.events.insert(place, Event { what, when });
    }
}

pub(super) fn stretch(schedule: &mut Schedule, after: Nanos, at: Nanos, length: Nanos) {
    schedule.events.retain(|event| {
        let is_a_hitch = matches!(event.what, Disturbance::Hitch { .. });
        !(is_a_hitch && event.when.every.is_none() && event.when.count(after, at) > 0)
    });
    if length > 0 {
        schedule.events.push(Event { what: Disturbance::Hitch { length }, when: When::once(at) });
    }
}

/// The scenario of a restart may not have the same event. A repeat that the user switched on begins
/// earlier there, so it is found by its kind and interval. A stall that they made is not there at
/// all, and is added once they have moved it.
pub(super) fn reschedule_from_start(scenario: &mut Scenario, timed: &Timed, start: Option<Nanos>) {
    let schedule = &mut scenario.schedule;
    if let Timed::Event(event) = timed
        && !timed.is_in(schedule)
    {
        let is_the_same_repeat = |own: &&mut Event| {
            own.when.every.is_some() && (own.what, own.when.every) == (event.what, event.when.every)
        };
        match schedule.events.iter_mut().find(is_the_same_repeat) {
            Some(own) => *own = *event,
            None if event.when.every.is_none() => schedule.events.push(*event),
            // The user has since ended this repeat, or replaced it.
            None => {}
        }
    }
    timed.reschedule(schedule, start);
}

/// A later run holds the user's changes from its start. When some have been deleted from this run,
/// the later one starts as this run does, unless it would then end otherwise.
pub(super) fn forget_from_start(restarted: &mut Scenario, current: &Scenario, deleted: &[Change]) {
    for lane in 0..current.lanes.len() {
        let reaching = deleted.iter().filter(|change| change.reaches(lane));
        let keys: Vec<Key> =
            reaching.flat_map(|change| &change.settings).map(|&(key, _)| key).collect();
        let at_the_end = current.settings_at(lane, Nanos::MAX);
        let is_affected = |(key, _): &Setting| keys.contains(key) || keys.contains(&Key::Policy);
        let at_the_start: Vec<_> =
            current.starting_settings(lane).all().filter(is_affected).collect();
        restarted.start_with(lane, &at_the_start);
        let wanted = at_the_end.all().filter(is_affected);
        let lacking = restarted.settings_at(lane, Nanos::MAX).differences(wanted);
        restarted.start_with(lane, &lacking);
    }
}
