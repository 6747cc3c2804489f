//! A session that another has replaced, as it waits on the undo stack.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use super::{Captures, Session, Setup};
use crate::capture::Stream;
use crate::document::{Document, OpenFile};
use crate::run::Run;

#[derive(Debug)]
pub struct PutAside {
    setup: Setup,
    /// Without its run, the session starts again from the beginning.
    run: Option<Run>,
    /// Whether it holds work that was not saved, and that the user has not been asked about.
    needs_saving: bool,
    /// What the user is told on coming back, if something had to be let go.
    loss: Option<&'static str>,
    run_bytes: usize,
}

impl PutAside {
    pub fn new(session: Session, was_discarded: bool) -> Self {
        let setup = session.snapshot();
        let mut run = session.into_run();
        run.put_aside();
        // A step is always played from its start, and a followed file lets go of its old rows.
        let can_go_on = setup.lesson.is_none() && run.machine().feed().is_none();
        let may_be_missed = !setup.is_superseded || setup.has_unsaved_play();
        Self {
            needs_saving: !was_discarded && may_be_missed && setup.needs_saving(&setup.play),
            loss: None,
            run_bytes: run.bytes(),
            run: can_go_on.then_some(run),
            setup,
        }
    }

    pub fn document(&self) -> &Document {
        &self.setup.document
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn needs_saving(&self) -> bool {
        self.needs_saving
    }

    pub fn note_discarded(&mut self) {
        self.needs_saving = false;
    }

    /// The bytes that it needs to bring the user's work back, without its captures and its run.
    pub fn essential_bytes(&self) -> usize {
        size_of::<Self>() + self.setup.document.bytes() + self.setup.play.bytes()
    }

    /// The user has saved another state of the same opening, which replaces this one's edits.
    pub fn follow_save(&mut self, file: Rc<OpenFile>) {
        self.setup.document.follow_save(file);
        self.setup.is_superseded = true;
        self.needs_saving &= self.setup.has_unsaved_play();
    }

    /// Puts its session in the place of `open`, and the run goes with it. Returns the session that
    /// was open, and a sentence about anything that could not be brought back.
    pub fn replace(&mut self, open: &mut Session) -> (Session, Option<&'static str>) {
        open.run_mut().conclude();
        let mut setup = self.setup.clone();
        if setup.captures.loaded.is_none() {
            setup.captures = open.captures().for_next_opening(false);
        }
        let session = if let Some(mut run) = self.run.take() {
            run.take_up();
            Session::with_run(setup, run)
        } else {
            let mut session = Session::start(setup, open.run().journal().clone());
            session.keep_view_of(open);
            session
        };
        (std::mem::replace(open, session), self.loss)
    }

    /// The bytes of its run, and of those of its captures that are not `counted` already.
    pub fn spare_bytes(&self, counted: &mut HashSet<*const Stream>) -> usize {
        let uncounted =
            self.setup.captures.streams().filter(|own| counted.insert(Arc::as_ptr(own)));
        let run = if self.run.is_some() { self.run_bytes } else { 0 };
        run + uncounted.map(|stream| stream.frames.bytes()).sum::<usize>()
    }

    /// Lets go of its run, and then of its captures, until what is left fits in `room`. Returns the
    /// bytes that it keeps, and adds the captures that it keeps to `counted`.
    pub fn shrink_to(&mut self, room: usize, counted: &mut HashSet<*const Stream>) -> usize {
        if self.spare_bytes(&mut counted.clone()) > room && self.run.take().is_some() {
            self.loss = Some("Its frames were let go to save memory, so it starts again.");
        }
        if self.spare_bytes(&mut counted.clone()) > room {
            if self.setup.captures.is_replayed {
                self.loss = Some("Its capture was let go to save memory, and can be opened again.");
            }
            self.setup.captures = Captures::default();
        }
        self.spare_bytes(counted)
    }
}
