//! Keeps the preferences in a platform's storage. Nothing that is wrong with them stops the app.

use super::FileError;
use crate::formats::preferences::{Preferences, PreferencesError};

/// Where a platform keeps the bytes of the preferences.
pub trait Storage {
    /// What it is called in a message.
    fn name(&self) -> String;

    /// `None` if nothing has been stored.
    fn read(&self) -> Result<Option<Vec<u8>>, FileError>;

    fn write(&self, bytes: &[u8]) -> Result<(), FileError>;

    /// Keeps damaged bytes under another name, where the user can still find them.
    fn set_aside(&self) -> Result<(), FileError>;
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0} {1}, so it is left alone and nothing will be remembered")]
    Later(String, PreferencesError),
    #[error("{0} {1}, so the usual settings are used; a copy of it will be kept")]
    Damaged(String, PreferencesError),
    #[error(
        "the first screen was changed outside this window, so these lanes will not be remembered"
    )]
    FirstScreenTaken,
    #[error("settings and progress are not being remembered: {0}")]
    File(#[from] FileError),
}

impl StoreError {
    /// Whether what the user sets up in this window is stored all the same.
    pub fn is_harmless(&self) -> bool {
        matches!(self, Self::Damaged(..))
    }
}

pub struct PreferenceStore<S> {
    storage: S,
    /// The preferences as this window read them, or last handed them over.
    own: Preferences,
    /// Once another window has changed the first screen, that window keeps it.
    is_first_screen_taken: bool,
    /// The store gives up at its first failure, so that the user is told only once.
    has_failed: bool,
}

impl<S: Storage> PreferenceStore<S> {
    pub fn new(storage: S) -> Self {
        Self {
            storage,
            own: Preferences::default(),
            is_first_screen_taken: false,
            has_failed: false,
        }
    }

    pub fn load(&mut self) -> Result<Preferences, StoreError> {
        self.own = self.read()?;
        Ok(self.own.clone())
    }

    pub fn own(&self) -> &Preferences {
        &self.own
    }

    /// Writes the preferences if they are new, with whatever another window has stored meanwhile.
    pub fn store(&mut self, preferences: Preferences) -> Result<(), StoreError> {
        if self.has_failed || preferences == self.own {
            return Ok(());
        }
        let stored = self.merge_and_write(preferences);
        self.has_failed = matches!(stored, Err(StoreError::Later(..) | StoreError::File(_)));
        stored
    }

    /// Fails if the first screen that this window has stored is no longer there.
    pub fn check(&mut self) -> Result<(), StoreError> {
        let own = &self.own.first_screen;
        let is_stored = own.is_some() && !self.is_first_screen_taken && !self.has_failed;
        if is_stored && !self.read().is_ok_and(|stored| stored.first_screen == *own) {
            self.is_first_screen_taken = true;
            return Err(StoreError::FirstScreenTaken);
        }
        Ok(())
    }

    fn read(&self) -> Result<Preferences, StoreError> {
        let Some(bytes) = self.storage.read()? else { return Ok(Preferences::default()) };
        Preferences::read(&bytes).map_err(|why| match why {
            PreferencesError::Later => StoreError::Later(self.storage.name(), why),
            PreferencesError::Damaged(_) => StoreError::Damaged(self.storage.name(), why),
        })
    }

    fn merge_and_write(&mut self, mut preferences: Preferences) -> Result<(), StoreError> {
        let before = std::mem::replace(&mut self.own, preferences.clone());
        let stored = match self.read() {
            Err(StoreError::Damaged(..)) => {
                self.storage.set_aside()?;
                Preferences { first_screen: before.first_screen.clone(), ..Preferences::default() }
            }
            stored => stored?,
        };
        preferences.lessons.merge(&stored.lessons);

        let is_changed_here = preferences.first_screen != before.first_screen;
        let was_changed_elsewhere =
            stored.first_screen.is_some() && stored.first_screen != before.first_screen;
        let is_a_new_conflict =
            is_changed_here && was_changed_elsewhere && !self.is_first_screen_taken;
        self.is_first_screen_taken |= is_a_new_conflict;
        if !is_changed_here || self.is_first_screen_taken {
            preferences.first_screen = stored.first_screen;
        }
        self.storage.write(&preferences.to_bytes())?;
        if is_a_new_conflict { Err(StoreError::FirstScreenTaken) } else { Ok(()) }
    }
}
