//! A page's event loop: its timers, its animation callbacks, and whether its tab is hidden.
//! `docs/your-loop.md` gives the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::due_events::DueEvents;
use crate::machine::{refresh_by, refresh_from};
use crate::script::Driver;
use crate::sim::{Disturbance, Event};
use crate::units::{MILLISECOND, Nanos, SECOND};

/// An interval is never shorter than this, and nor is a timer that is nested deeper than `FREE_DEPTH`.
const LEAST_DELAY: Nanos = 4 * MILLISECOND;
const FREE_DEPTH: u32 = 5;

/// Names a timer or an animation callback. They are given out in order, from 1.
pub(super) type CallbackId = u32;

#[derive(Debug)]
pub(super) enum PageTask {
    Timer {
        id: CallbackId,
        repeats: bool,
    },
    /// These callbacks run together, and are told of the refresh at that time.
    AnimationFrame {
        ids: BTreeSet<CallbackId>,
        refresh: Nanos,
    },
    /// The tab has been hidden, or shown again.
    Visibility {
        is_hidden: bool,
    },
    /// An event of the schedule has come, and has changed nothing that the script can see.
    Nothing,
}

impl PageTask {
    pub fn driver(&self) -> Driver {
        match self {
            Self::Timer { repeats: true, .. } => Driver::Interval,
            Self::Timer { repeats: false, .. } => Driver::Timeout,
            Self::AnimationFrame { .. } => Driver::AnimationFrame,
            Self::Visibility { .. } | Self::Nothing => Driver::Other,
        }
    }
}

/// Of tasks that are due at the same time, the first kind here goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TaskKind {
    Visibility,
    Timer,
    AnimationFrame,
}

struct Timer {
    due: Nanos,
    interval: Option<Nanos>,
    /// How many timers it was set within, itself included.
    depth: u32,
}

pub(super) struct Page {
    last_id: CallbackId,
    timers: BTreeMap<CallbackId, Timer>,
    timers_by_time: BTreeSet<(Nanos, CallbackId)>,
    /// The depth of the timer that is running, or zero.
    depth: u32,
    animation_callbacks: BTreeSet<CallbackId>,
    /// Animation callbacks wait for the first refresh that is not before this time.
    animates_from: Nanos,
    aways: DueEvents,
    hidden_until: Option<Nanos>,
}

impl Page {
    pub fn new(events: &[Event]) -> Self {
        Self {
            last_id: 0,
            timers: BTreeMap::new(),
            timers_by_time: BTreeSet::new(),
            depth: 0,
            animation_callbacks: BTreeSet::new(),
            animates_from: 0,
            aways: DueEvents::of(events, |what| matches!(what, Disturbance::Away { .. })),
            hidden_until: None,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden_until.is_some()
    }

    pub fn waiting_callbacks(&self) -> usize {
        self.timers.len() + self.animation_callbacks.len()
    }

    pub fn set_timer(&mut self, now: Nanos, milliseconds: i32, repeats: bool) -> CallbackId {
        let least = if repeats || self.depth > FREE_DEPTH { LEAST_DELAY } else { 0 };
        let delay = (Nanos::from(milliseconds) * MILLISECOND).max(least);
        let id = self.next_id();
        let interval = repeats.then_some(delay);
        self.add_timer(id, Timer { due: now + delay, interval, depth: self.depth + 1 });
        id
    }

    pub fn clear_timer(&mut self, id: CallbackId) {
        if let Some(timer) = self.timers.remove(&id) {
            self.timers_by_time.remove(&(timer.due, id));
        }
    }

    pub fn request_frame(&mut self) -> CallbackId {
        let id = self.next_id();
        self.animation_callbacks.insert(id);
        id
    }

    pub fn cancel_frame(&mut self, id: CallbackId) {
        self.animation_callbacks.remove(&id);
    }

    /// Takes the times away that are due for a native game, and returns how long they stall it.
    pub fn take_aways_as_stall(&mut self, now: Nanos) -> Nanos {
        self.aways.take(now).filter_map(|due| due.what.stall()).fold(0, Nanos::saturating_add)
    }

    /// When the next task can start, if the thread is free at `now`.
    pub fn next_start(&self, now: Nanos, refresh_hz: f64) -> Option<Nanos> {
        Some(self.earliest(refresh_hz)?.0.max(now))
    }

    /// Takes the task that is due earliest, to run it at `now`.
    pub fn take_task(&mut self, now: Nanos, refresh_hz: f64) -> Option<PageTask> {
        self.depth = 0;
        match self.earliest(refresh_hz)?.1 {
            TaskKind::Visibility => Some(self.follow_aways(now)),
            TaskKind::Timer => self.take_timer(now),
            TaskKind::AnimationFrame => {
                self.animates_from = now + 1;
                let ids = std::mem::take(&mut self.animation_callbacks);
                Some(PageTask::AnimationFrame { ids, refresh: refresh_by(now, refresh_hz) })
            }
        }
    }

    fn next_id(&mut self) -> CallbackId {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    fn add_timer(&mut self, id: CallbackId, timer: Timer) {
        self.timers_by_time.insert((timer.due, id));
        self.timers.insert(id, timer);
    }

    fn earliest(&self, refresh_hz: f64) -> Option<(Nanos, TaskKind)> {
        let visibility = self.aways.next_time().into_iter().chain(self.hidden_until).min();
        let timer = self.timers_by_time.first().map(|&(due, _)| {
            if self.is_hidden() { (due + SECOND - 1) / SECOND * SECOND } else { due }
        });
        let is_animating = !self.animation_callbacks.is_empty() && !self.is_hidden();
        let frame = is_animating.then(|| refresh_from(self.animates_from, refresh_hz));
        let kinds = [
            (visibility, TaskKind::Visibility),
            (timer, TaskKind::Timer),
            (frame, TaskKind::AnimationFrame),
        ];
        kinds.into_iter().filter_map(|(due, kind)| Some((due?, kind))).min()
    }

    fn take_timer(&mut self, now: Nanos) -> Option<PageTask> {
        let (_, id) = self.timers_by_time.pop_first()?;
        let timer = self.timers.remove(&id)?;
        self.depth = timer.depth;
        if let Some(interval) = timer.interval {
            // An interval keeps its rhythm, and skips the times that it has missed.
            let due = now + interval - (now - timer.due) % interval;
            self.add_timer(id, Timer { due, depth: timer.depth.saturating_add(1), ..timer });
        }
        Some(PageTask::Timer { id, repeats: timer.interval.is_some() })
    }

    fn follow_aways(&mut self, now: Nanos) -> PageTask {
        let was_hidden = self.is_hidden();
        let ends = self.aways.take(now).filter_map(|due| Some(due.at + due.what.stall()?));
        self.hidden_until = ends.chain(self.hidden_until).max().filter(|&until| until > now);
        if was_hidden == self.is_hidden() {
            return PageTask::Nothing;
        }
        self.animates_from = self.animates_from.max(now);
        PageTask::Visibility { is_hidden: self.is_hidden() }
    }
}
