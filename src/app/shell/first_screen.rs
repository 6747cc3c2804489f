//! Keeps the lanes that the user has set up on the first screen, from one launch to the next.

use super::leaving::Leaving;
use crate::app::{Arrival, Departure, Workbench};
use crate::document::{OpeningId, Scenario};
use crate::formats::built_in;
use crate::formats::scenario::{self, ScenarioError};

#[derive(Default)]
pub(super) struct KeptFirstScreen {
    kept: Option<Scenario>,
    /// What the preferences hold. A text that cannot be read stays until the user sets up another.
    text: Option<String>,
    /// The opening whose work that is, if it was made or restored since the launch.
    opening: Option<OpeningId>,
    /// Whether the preferences are being stored. If they are not, quitting has to ask.
    is_stored: bool,
}

impl KeptFirstScreen {
    /// Takes up what an earlier launch has kept.
    pub fn recall(&mut self, text: Option<&str>) -> Result<(), ScenarioError> {
        self.is_stored = true;
        self.text = text.map(String::from);
        let parse = |text: &str| scenario::parse(text, "the first screen that was kept");
        self.kept = text.map(parse).transpose()?;
        Ok(())
    }

    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn note_storing_has_failed(&mut self) {
        self.is_stored = false;
    }

    /// The opening whose work will be there next time, so that nobody need ask about it.
    pub fn stored_opening(&self) -> Option<OpeningId> {
        if self.is_stored { self.opening } else { None }
    }

    /// The way to the first screen as the user has set it up. From that screen, `resets` makes it
    /// the way to a clean one.
    pub fn way_there(&self, bench: &Workbench, resets: bool) -> Leaving {
        let is_there = is_plain_first_screen(bench);
        let departure = match self.opening {
            _ if is_there && resets => Departure::Open(Box::new(built_in::first_screen().into())),
            Some(opening) if !is_there && bench.stack().has(opening) => Departure::Return(opening),
            _ => Departure::Open(Box::new(self.arrival())),
        };
        // The new first screen takes the place of this one, which only undo need remember.
        match self.stored_opening() {
            Some(replaced) if is_there => Leaving::from(departure).without_saving(replaced),
            _ => departure.into(),
        }
    }

    /// What is to take the place of the first screen that the app has started with, if anything.
    pub fn arrival_at_launch(&self, bench: &Workbench) -> Option<Arrival> {
        (self.kept.is_some() && is_plain_first_screen(bench)).then(|| self.arrival())
    }

    /// Keeps the first screen's settings, if it is open and they amount to more than a few sliders.
    pub fn follow(&mut self, bench: &Workbench) {
        if !is_plain_first_screen(bench) {
            // A first screen that has been saved is a file from then on.
            self.opening.take_if(|opening| *opening == bench.document().opening());
            return;
        }
        let settings = bench.document().restarted();
        let wanted = settings.is_set_up(bench.document().saved()).then_some(settings);
        if wanted != self.kept.as_ref() {
            let bytes = wanted.and_then(|wanted| scenario::to_save(wanted, &[]).ok());
            self.text = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into());
            self.kept = self.text.as_ref().and(wanted.cloned());
        }
        self.opening = self.kept.is_some().then_some(bench.document().opening());
    }

    fn arrival(&self) -> Arrival {
        Arrival { restored: self.kept.clone(), ..built_in::first_screen().into() }
    }
}

/// What `--set` has made of the first screen is for that launch alone.
fn is_plain_first_screen(bench: &Workbench) -> bool {
    let origin = bench.document().origin();
    origin.is_first_screen && origin.overrides.is_empty()
}
