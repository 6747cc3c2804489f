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
        "another window has set up the first screen too, so these lanes will not be remembered"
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
    /// The first screen as this window read it, or last wrote it. Any other is another window's.
    own_first_screen: Option<String>,
    may_write_first_screen: bool,
    /// The store gives up at its first failure, so that the user is told only once.
    has_failed: bool,
}

impl<S: Storage> PreferenceStore<S> {
    pub fn new(storage: S) -> Self {
        Self { storage, own_first_screen: None, may_write_first_screen: true, has_failed: false }
    }

    pub fn load(&mut self) -> Result<Preferences, StoreError> {
        let preferences = self.read()?;
        self.own_first_screen.clone_from(&preferences.first_screen);
        Ok(preferences)
    }

    /// Writes the preferences, with whatever another window has stored since they were loaded.
    pub fn store(&mut self, preferences: Preferences) -> Result<(), StoreError> {
        if self.has_failed {
            return Ok(());
        }
        let stored = self.merge_and_write(preferences);
        self.has_failed = matches!(stored, Err(StoreError::Later(..) | StoreError::File(_)));
        stored
    }

    fn read(&self) -> Result<Preferences, StoreError> {
        let Some(bytes) = self.storage.read()? else { return Ok(Preferences::default()) };
        Preferences::read(&bytes).map_err(|why| match why {
            PreferencesError::Later => StoreError::Later(self.storage.name(), why),
            PreferencesError::Damaged(_) => StoreError::Damaged(self.storage.name(), why),
        })
    }

    fn merge_and_write(&mut self, mut preferences: Preferences) -> Result<(), StoreError> {
        let stored = match self.read() {
            Err(StoreError::Damaged(..)) => {
                self.storage.set_aside().map(|()| Preferences::default())?
            }
            stored => stored?,
        };
        preferences.lessons.merge(&stored.lessons);

        let is_changed_here = preferences.first_screen != self.own_first_screen;
        let is_anothers =
            stored.first_screen.is_some() && stored.first_screen != self.own_first_screen;
        let has_lost_its_place = self.may_write_first_screen && is_changed_here && is_anothers;
        self.may_write_first_screen &= !has_lost_its_place;
        if is_changed_here && self.may_write_first_screen {
            self.own_first_screen.clone_from(&preferences.first_screen);
        } else {
            preferences.first_screen = stored.first_screen;
        }
        self.storage.write(&preferences.to_bytes())?;
        if has_lost_its_place { Err(StoreError::FirstScreenTaken) } else { Ok(()) }
    }
}
