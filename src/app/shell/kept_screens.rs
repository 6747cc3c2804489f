//! Keeps the user's work on the built-in screens from one launch to the next: the lanes that they
//! have set up on the first screen, and the code that they have typed.

use super::leaving::Leaving;
use crate::app::{Arrival, Departure, StoreError, Workbench};
use crate::document::{Document, Opened, OpeningId, Origin, Scenario};
use crate::formats::built_in;
use crate::formats::preferences::{KeptScreen, KeptTexts};
use crate::formats::scenario::{self, ScenarioError};

#[derive(Default)]
pub(super) struct KeptScreens {
    /// What the preferences hold. A text that cannot be read stays until the user sets up another.
    texts: KeptTexts,
    /// It has an entry for each of [`KeptScreen::ALL`].
    work: [KeptWork; KeptScreen::ALL.len()],
}

#[derive(Default)]
struct KeptWork {
    scenario: Option<Scenario>,
    /// The opening whose work that is, if it was made or restored since the launch.
    opening: Option<OpeningId>,
    /// Whether the preferences are storing it. If they are not, quitting has to ask.
    is_stored: bool,
}

impl KeptScreens {
    /// Takes up what an earlier launch has kept. A text that cannot be read does not stop the others.
    pub fn recall(&mut self, texts: &KeptTexts) -> Result<(), ScenarioError> {
        self.texts = texts.clone();
        let mut outcome = Ok(());
        for (screen, work) in KeptScreen::ALL.into_iter().zip(&mut self.work) {
            work.is_stored = true;
            let parse = |text: &str| scenario::parse(text, &format!("{screen} that was kept"));
            match texts[screen].as_deref().map(parse).transpose() {
                Ok(scenario) => work.scenario = scenario,
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    pub fn texts(&self) -> &KeptTexts {
        &self.texts
    }

    /// Notes what is no longer being stored. Returns whether that includes work of this window's.
    pub fn note_store_error(&mut self, error: &StoreError) -> bool {
        let stored_before = self.stored_openings();
        for (screen, work) in KeptScreen::ALL.into_iter().zip(&mut self.work) {
            work.is_stored &= !error.affects(screen);
        }
        self.stored_openings() != stored_before
    }

    /// The openings whose work will be there next time, so that nobody need ask about it.
    pub fn stored_openings(&self) -> Vec<OpeningId> {
        self.work.iter().filter(|work| work.is_stored).filter_map(|work| work.opening).collect()
    }

    /// The way to a built-in screen as the user has left it. From the first screen, `resets` makes
    /// it the way to a clean one.
    pub fn way_to(&self, opened: Opened, bench: &Workbench, resets: bool) -> Leaving {
        let screen = screen_of(&opened.origin);
        let is_there = screen_of(bench.document().origin()) == screen;
        match screen.and_then(|screen| self.work[screen as usize].opening) {
            Some(opening) if !is_there && bench.stack().has(opening) => {
                Departure::Return(opening).into()
            }
            _ if is_there && resets => self.replacing(opened.into()),
            _ => self.opening(opened.into()),
        }
    }

    /// The way to open anything. If it is a screen that is kept, it gets the user's work.
    pub fn opening(&self, mut arrival: Arrival) -> Leaving {
        arrival.restored = arrival.restored.or_else(|| self.restored(&arrival.opened));
        self.replacing(arrival)
    }

    /// What is to take the place of the screen that the app has started with, if anything.
    pub fn arrival_at_launch(&self, bench: &Workbench) -> Option<Arrival> {
        let document = bench.document();
        let opened =
            Opened { scenario: document.saved().clone(), origin: document.origin().clone() };
        Some(Arrival { restored: Some(self.restored(&opened)?), ..opened.into() })
    }

    /// Keeps the work on the open screen, if it is one that is kept.
    pub fn follow(&mut self, bench: &Workbench) {
        let document = bench.document();
        let Some(screen) = screen_of(document.origin()) else {
            // A screen that has been saved is a file from then on.
            for work in &mut self.work {
                work.opening.take_if(|opening| *opening == document.opening());
            }
            return;
        };
        let work = &mut self.work[screen as usize];
        let wanted = work_to_keep(screen, document);
        if wanted != work.scenario {
            let bytes = wanted.as_ref().map(|own| scenario::to_save(own, &[])).transpose();
            let Ok(bytes) = bytes else {
                // The earlier work stays stored, and quitting asks about this.
                work.opening = None;
                return;
            };
            self.texts[screen] = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into());
            work.scenario = wanted;
        }
        let is_all_kept = screen != KeptScreen::WriteIt || !document.is_set_up_beyond_scripts();
        work.opening = (work.scenario.is_some() && is_all_kept).then_some(document.opening());
    }

    fn restored(&self, opened: &Opened) -> Option<Scenario> {
        let screen = screen_of(&opened.origin)?;
        let kept = self.work[screen as usize].scenario.as_ref()?;
        if screen != KeptScreen::WriteIt {
            return Some(kept.clone());
        }
        let mut lesson = opened.scenario.clone();
        lesson.take_scripts_of(kept);
        Some(lesson)
    }

    /// A new opening of a kept screen takes the place of the last, which only undo need remember.
    fn replacing(&self, arrival: Arrival) -> Leaving {
        let work = screen_of(&arrival.opened.origin).map(|screen| &self.work[screen as usize]);
        let leaving = Leaving::from(Departure::Open(Box::new(arrival)));
        match work.filter(|work| work.is_stored).and_then(|work| work.opening) {
            Some(replaced) => leaving.without_saving(replaced),
            None => leaving,
        }
    }
}

/// What `--set` has made of a screen is for that launch alone.
fn screen_of(origin: &Origin) -> Option<KeptScreen> {
    if !origin.overrides.is_empty() || origin.is_a_users() {
        None
    } else if origin.is_first_screen {
        Some(KeptScreen::First)
    } else if origin.is_your_loop {
        Some(KeptScreen::YourLoop)
    } else {
        (origin.lesson == Some(built_in::WRITING_LESSON)).then_some(KeptScreen::WriteIt)
    }
}

/// A few sliders are not worth keeping. A later release may change the lesson's steps, so only its
/// lanes are kept.
fn work_to_keep(screen: KeptScreen, document: &Document) -> Option<Scenario> {
    let settings = document.restarted();
    if screen == KeptScreen::WriteIt {
        let lanes = || Scenario { lanes: settings.lanes.clone(), ..Scenario::default() };
        document.has_edited_scripts().then(lanes)
    } else {
        settings.is_set_up(document.saved()).then(|| settings.clone())
    }
}
