//! Background work, on a page's one thread.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use super::{Wake, Waker};
use crate::analysis::Sweep;
use crate::app::TaskResult;
use crate::run::slices::Sliced;

pub struct Background {
    waker: Waker,
    results: RefCell<VecDeque<TaskResult>>,
    sweep: RefCell<Option<(Arc<Sweep>, Sliced<'static, ()>)>>,
    has_held_the_page: Cell<bool>,
}

impl Background {
    pub fn new(waker: Waker) -> Self {
        Self {
            waker,
            results: RefCell::default(),
            sweep: RefCell::default(),
            has_held_the_page: Cell::new(false),
        }
    }

    pub fn send(&self, result: TaskResult) {
        self.results.borrow_mut().push_back(result);
        self.waker.send(Wake::Frame);
    }

    pub fn next_result(&self) -> Option<TaskResult> {
        self.results.borrow_mut().pop_front()
    }

    /// Says that the page has stood still between two frames, through no fault of the lanes.
    pub fn note_page_held(&self) {
        self.has_held_the_page.set(true);
    }

    /// Whether that has happened since the last call.
    pub fn was_page_held(&self) -> bool {
        self.has_held_the_page.take()
    }

    pub fn start_sweep(&self, sweep: Arc<Sweep>) {
        let own = sweep.clone();
        let work = Sliced::new(async move { own.run_in_slices().await });
        self.sweep.replace(Some((sweep, work)));
    }

    pub fn is_sweeping(&self) -> bool {
        self.sweep.borrow().is_some()
    }

    pub fn sweep_until(&self, is_out_of_time: impl Fn() -> bool) {
        let mut under_way = self.sweep.borrow_mut();
        let Some((sweep, work)) = &mut *under_way else { return };
        if sweep.is_cancelled() || work.work(is_out_of_time).is_some() {
            *under_way = None;
        }
    }
}
