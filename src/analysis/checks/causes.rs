//! Guesses why a check on the displays has failed, from the shape of the runs.

use std::ops::Range;

use super::display_run::{DisplayRun, SPEED_TOLERANCE};
use super::trial::MEASURED;
use crate::analysis::Cause;
use crate::script::Driver;
use crate::units::{MILLISECOND, Nanos, SECOND, moment, readable, seconds};

const TICK_BY_THE_CLOCK: &str = "Measure the time that has passed, and tick by that.";
const LIMIT_SKIPS_REFRESHES: &str = "A limit on the frame rate skips each refresh that comes a little early, and the next one comes much too late. Draw on every refresh, or carry all of the time that is left over. Carrying it with % still loses whole frames.";

/// `all` goes from the slowest display to the fastest. `is_even` says that the speed is one on all.
pub(super) fn of_wrong_speed(all: &[DisplayRun], shown: &DisplayRun, is_even: bool) -> Cause {
    const MOST_TICKS_TRIED: u64 = 16;
    /// The range is wide, since a loop that ticks once a frame is also up to four times off.
    const A_THOUSANDTH: Range<f64> = 0.0004..0.005;
    let seen = &shown.seen;
    if let Some(cause) = of_a_stop(shown) {
        return cause;
    }
    if seen.usual_tick(&MEASURED).is_some_and(|tick| seen.settings.tick_cost.mean() >= tick) {
        return Cause::new(
            "A tick costs more time than it covers, so no loop could keep up.",
            "spiral",
        );
    }
    if all.iter().all(|own| A_THOUSANDTH.contains(&own.figures.speed)) {
        return Cause::new(
            "That is about a thousand times too slow, so seconds may be mixed up with milliseconds.",
            "accumulator",
        );
    }
    if are_only_slow_displays_slow(all) {
        return of_too_few_ticks(all);
    }
    if let Some(cause) = of_a_clamp_that_always_bites(all) {
        return cause;
    }
    let always_has_ticks_a_picture = |ticks| all.iter().all(|own| own.has_ticks_a_picture(ticks));
    let skips_refreshes =
        |own: &DisplayRun| own.misses_refreshes() && of_slow_frames(own).is_none();
    let is_limited =
        seen.drawn_by == Some(Driver::AnimationFrame) && all.iter().any(skips_refreshes);
    let is_never_fast = all.iter().all(|own| own.figures.speed <= 1.0 + SPEED_TOLERANCE);
    let cause = match (seen.ticked_by, seen.usual_tick(&MEASURED)) {
        (Some(timer @ (Driver::Interval | Driver::Timeout)), Some(tick)) if is_even => {
            of_a_trusted_timer(timer, tick, shown.figures.speed)
        }
        _ if is_even => "The ticks add up to another time than the clock has counted.".into(),
        _ if !has_a_fixed_tick(all) => {
            return Cause::new(
                "Its ticks follow the clock, but some time is left out or counted twice. Read the clock once in a frame, and keep that very reading for the next.",
                "accumulator",
            );
        }
        _ if always_has_ticks_a_picture(1) && is_never_fast && is_limited => {
            return Cause::new(
                "It skips frames until a tick is due, and then throws away the time that is left over. Carrying it with % still loses whole ticks. Save up all of the time, tick in a while loop until it is spent, and draw in every frame.",
                "accumulator",
            );
        }
        _ if always_has_ticks_a_picture(1) && is_never_fast => return of_too_few_ticks(all),
        _ if always_has_ticks_a_picture(1) => {
            "It ticks once for each picture, however long that picture took.".into()
        }
        _ if (2..=MOST_TICKS_TRIED).any(always_has_ticks_a_picture) => {
            "It runs the same number of ticks for every picture, however long that picture took."
                .into()
        }
        _ => {
            return Cause::new(
                "The time that is left over after a frame's ticks is thrown away, or counted twice. Keep it in a variable, and add the next frame's time to it.",
                "accumulator",
            );
        }
    };
    Cause::new(format!("{cause} {TICK_BY_THE_CLOCK}"), "accumulator")
}

/// `all` is as above, and `shown` is the display that gets too few.
pub(super) fn of_fewer_pictures(all: &[DisplayRun], shown: &DisplayRun) -> Cause {
    if let Some(cause) = of_a_stop(shown).or_else(|| of_slow_frames(shown)) {
        return cause;
    }
    let seen = &shown.seen;
    let keeps_time = !all.iter().any(DisplayRun::has_the_wrong_speed);
    let text = if keeps_time && has_a_fixed_tick(all) && seen.has_a_tick_in_every_picture() {
        "It draws only in a frame that has run a tick, and on this display the ticks fall unevenly. Draw on every refresh, with an alpha."
    } else if !seen.is_a_page() {
        "The loop waits as well as the display does, so a frame just misses its refresh and takes the next. Let the draw do the waiting."
    } else {
        LIMIT_SKIPS_REFRESHES
    };
    Cause::new(text, "limiters")
}

/// `has_one_tick_length` says that the loop's ticks are all alike on every display.
pub(super) fn of_judder(shown: &DisplayRun, has_one_tick_length: bool) -> Cause {
    let (seen, figures) = (&shown.seen, shown.figures);
    let from_the_speed_ms = 1e3 * shown.speed_error() / figures.shown_fps;
    if shown.has_the_wrong_speed() && from_the_speed_ms >= figures.judder_ms / 2.0 {
        let text = "The game's speed is wrong on that display, so mend that first.";
        return Cause::new(text, "accumulator");
    }
    if matches!(seen.drawn_by, Some(Driver::Interval | Driver::Timeout)) {
        let text = "A timer draws the pictures, and it does not keep step with the display. Draw from requestAnimationFrame.";
        return Cause::new(text, "vsync");
    }
    if shown.misses_refreshes() {
        let text = if seen.interpolates || !has_one_tick_length {
            "Some refreshes get no new picture, so a picture is not shown when the loop expects. Draw on every refresh."
        } else {
            "Some refreshes get no new picture, and each picture shows the latest tick. Draw on every refresh, between the last two ticks."
        };
        return of_slow_frames(shown).unwrap_or(Cause::new(text, "vsync"));
    }
    let text = match (seen.interpolates, seen.settings.is_scripted()) {
        (false, _) if !has_one_tick_length => {
            "The ticks are not as long as the time between the pictures. Tick by the time that each frame has really taken."
        }
        (false, true) => {
            "Each picture shows the latest tick, and ticks do not fall evenly on frames. Give scope.draw an alpha: the time left over, divided by a tick's length."
        }
        (false, false) => {
            "Each picture shows the latest tick, and ticks do not fall evenly on frames. Draw between the last two states."
        }
        (true, _) => {
            "The pictures are drawn between two ticks, but not at the right place. Alpha must be the time left over after the ticks, divided by a tick's length."
        }
    };
    Cause::new(text, "alpha")
}

/// For a display that gets no ticks, or no pictures, while it is measured.
pub(super) fn of_standing_still(shown: &DisplayRun) -> Cause {
    let text = "Either the loop asks for no further frame, or a condition in it is never true on that display.";
    of_a_stop(shown).unwrap_or(Cause::new(text, "accumulator"))
}

/// About a script that had nothing left to run at that time.
pub(super) fn stop_in_words(at: Nanos) -> String {
    format!("The loop stops at {}, since it asks for no further frame.", moment(at))
}

fn of_a_stop(shown: &DisplayRun) -> Option<Cause> {
    Some(Cause::new(stop_in_words(shown.seen.stopped_at?), "accumulator"))
}

fn of_slow_frames(shown: &DisplayRun) -> Option<Cause> {
    let settings = &shown.seen.settings;
    let work = settings.render_cost.most + settings.gpu_cost.most + settings.tick_cost.most;
    let text = if shown.seen.is_a_page() {
        "A frame's work takes longer than one refresh, so some refreshes get no picture. Make the frames cheaper."
    } else {
        "A frame's work takes longer than one refresh, so it waits for the one after. Make the frames cheaper, or let more of them queue."
    };
    (seconds(work) * shown.hz() > 1.0).then(|| Cause::new(text, "vsync"))
}

fn has_a_fixed_tick(all: &[DisplayRun]) -> bool {
    let mut ticking = all.iter().filter(|own| own.usual_tick() > 0);
    ticking.next().is_none_or(|first| ticking.all(|own| own.has_the_tick_of(first)))
}

fn are_only_slow_displays_slow(all: &[DisplayRun]) -> bool {
    let Some(first_right) = all.iter().position(|own| !own.has_the_wrong_speed()) else {
        return false;
    };
    let (slow, fast) = all.split_at(first_right);
    slow.iter().all(|own| own.figures.speed < 1.0)
        && !fast.iter().any(DisplayRun::has_the_wrong_speed)
}

/// A delta in milliseconds is always over a clamp in seconds, so every frame covers the whole clamp.
fn of_a_clamp_that_always_bites(all: &[DisplayRun]) -> Option<Cause> {
    /// In seconds. Hardly any clamp is shorter, and hardly any tick is longer.
    const SHORTEST_CLAMP: f64 = 0.045;
    let covered = |own: &DisplayRun| own.figures.speed / own.figures.shown_fps;
    let clamp = covered(&all[0]);
    let is_alike = |own: &DisplayRun| (covered(own) / clamp - 1.0).abs() < 0.1;
    (clamp > SHORTEST_CLAMP && all.iter().all(|own| is_alike(own) && !own.misses_refreshes())).then(|| {
        let text = format!(
            "Every frame moves the game on by {}, however long it took. If that is your clamp, the delta is still in milliseconds, so divide it by 1000.",
            readable((clamp * SECOND as f64) as Nanos)
        );
        Cause::new(text, "accumulator")
    })
}

fn of_too_few_ticks(all: &[DisplayRun]) -> Cause {
    if has_a_fixed_tick(all) && all.iter().all(|own| own.seen.most_ticks_in_a_frame <= 1) {
        let speed_at_a_tick_a_refresh = seconds(all[0].usual_tick()) * all[0].hz();
        if speed_at_a_tick_a_refresh > 1.0 - SPEED_TOLERANCE && all[0].misses_refreshes() {
            return Cause::new(LIMIT_SKIPS_REFRESHES, "limiters");
        }
        let text = "It runs at most one tick a frame, and on a slow display some frames need more. Save up the time, and tick in a while loop until it is spent.";
        return Cause::new(text, "accumulator");
    }
    let text = "On a slow display, a frame needs more ticks or more time than the loop lets it have. Raise the cap or the clamp.";
    Cause::new(text, "cap-too-low")
}

fn of_a_trusted_timer(timer: Driver, tick: Nanos, speed: f64) -> String {
    let gap = ((tick as f64 / speed) as Nanos).min(1_000 * SECOND);
    let figures = format!("a tick of {} comes every {}", readable(tick), readable(gap));
    match timer {
        Driver::Interval if (1..MILLISECOND).contains(&(tick - gap)) => {
            format!(
                "It trusts setInterval, whose delay is cut to whole milliseconds, so {figures}."
            )
        }
        Driver::Interval => format!("It trusts setInterval, and {figures}."),
        _ => format!(
            "It trusts setTimeout, and {figures}. A timer waits for whole milliseconds, and for at least 4. The frame's own work may come on top."
        ),
    }
}
