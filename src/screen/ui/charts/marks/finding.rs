//! Which marks are in view, and where each one goes.

use std::ops::Range;

use super::mark::{Mark, MarkId, WIDTH};
use crate::screen::ui::{Cx, TimeAxis};
use crate::sim::{Change, Key, Setting, Timed, When};
use crate::units::{MILLISECOND, Nanos};

/// Changes of one key that are closer than this were made in one drag, and share a mark.
const ONE_DRAG: Nanos = 400 * MILLISECOND;
/// So many marks may stand side by side for nearly one time. Zooming in shows any others.
const MOST_TOGETHER: u8 = 3;

/// The marks, from left to right.
pub fn in_view(cx: &Cx, lanes: &[usize], axis: &TimeAxis) -> Vec<Mark> {
    let span = axis.span();
    let schedule = cx.run.schedule();
    let slot_time = (WIDTH / axis.pixel) as Nanos * axis.resolution;
    let mut slots = vec![0_u8; ((span.end - span.start) / slot_time) as usize + 2];
    let mut marks = Vec::new();
    let mut add = |at: Nanos, id: MarkId, timed: &dyn Fn() -> Timed| {
        let taken = &mut slots[(at / slot_time - span.start / slot_time) as usize];
        if *taken < MOST_TOGETHER {
            *taken += 1;
            marks.push(Mark { timed: timed(), at, x: axis.x(at), id });
        }
    };

    let mut index = 0;
    while index < schedule.changes.len() {
        let together = first_drag(&schedule.changes[index..]);
        let at = together[0].at;
        if span.contains(&at) && together.iter().any(|change| is_worth_a_mark(cx, change, lanes)) {
            add(at, MarkId::Changes { index }, &|| Timed::Changes(together.into()));
        }
        index += together.len();
    }
    for (index, &event) in schedule.events.iter().enumerate() {
        if event.what.moves_time() && cx.capture.is_some() {
            continue;
        }
        for at in times_in(event.when, &span, slot_time) {
            add(at, MarkId::Event { index, after_first: at - event.when.at }, &|| {
                Timed::Event(event)
            });
        }
    }
    side_by_side(marks, axis)
}

/// A repeat that comes too often to be drawn gets a mark in every other slot.
fn times_in(when: When, span: &Range<Nanos>, slot_time: Nanos) -> impl Iterator<Item = Nanos> {
    let is_too_often = when.every.is_some_and(|every| every < slot_time);
    let gap = if is_too_often { 2 * slot_time } else { 1 };
    let after = move |time: Nanos| when.next_after((time.div_euclid(gap) + 1) * gap - 1);
    let times = std::iter::successors(after(span.start - 1), move |&time| after(time));
    times.take_while(|&time| time < span.end)
}

/// The first of these changes, with those that the same drag made after it. A drag begins in all
/// of its lanes at once.
fn first_drag(changes: &[Change]) -> &[Change] {
    let first = &changes[0];
    let at_once = &changes[..changes.partition_point(|change| change.at == first.at)];
    let key_of = |&(key, _): &Setting| key;
    let goes_on = |pair: &&[Change]| {
        let [earlier, later] = pair else { return false };
        later.at - earlier.at < ONE_DRAG
            && later.settings.iter().map(key_of).eq(first.settings.iter().map(key_of))
            && at_once.iter().any(|change| change.lane == later.lane)
    };
    &changes[..=changes.windows(2).take_while(goes_on).count()]
}

/// A live run notes its display's rate as a change, which the user did not make.
fn is_worth_a_mark(cx: &Cx, change: &Change, lanes: &[usize]) -> bool {
    let is_measured = cx.is_live && matches!(change.settings[..], [(Key::RefreshHz, _)]);
    !is_measured && lanes.iter().any(|&lane| change.reaches(lane))
}

/// Moves each mark a little to the right if it would cover the one before, or else leaves it out.
fn side_by_side(mut marks: Vec<Mark>, axis: &TimeAxis) -> Vec<Mark> {
    marks.sort_by_key(|mark| mark.at);
    let mut free_from = f32::MIN;
    marks.retain_mut(|mark| {
        let x = mark.x.max(free_from);
        let fits = x - mark.x < f32::from(MOST_TOGETHER) * WIDTH && x < axis.across.max + WIDTH;
        if fits {
            mark.x = x;
            free_from = x + WIDTH;
        }
        fits
    });
    marks
}
