//! Keeps the preferences in a platform's storage. Nothing that is wrong with them stops the app.

use super::FileError;
use crate::formats::preferences::{KeptScreen, Preferences, PreferencesError};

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
    /// It names at least one screen.
    #[error("{} was changed outside this window, so what you have set up on it here will not be remembered", .0[0])]
    Taken(Vec<KeptScreen>),
    #[error("settings and progress are not being remembered: {0}")]
    File(#[from] FileError),
}

impl StoreError {
    /// Whether the user's work on that screen is no longer being stored.
    pub fn affects(&self, screen: KeptScreen) -> bool {
        match self {
            Self::Damaged(..) => false,
            Self::Taken(screens) => screens.contains(&screen),
            Self::Later(..) | Self::File(_) => true,
        }
    }
}

pub struct PreferenceStore<S> {
    storage: S,
    /// The preferences as this window read them, or last handed them over.
    own: Preferences,
    /// Once another window has changed one of these screens, that window keeps it.
    taken: Vec<KeptScreen>,
    /// The store gives up at its first failure, so that the user is told only once.
    has_failed: bool,
}

impl<S: Storage> PreferenceStore<S> {
    pub fn new(storage: S) -> Self {
        Self { storage, own: Preferences::default(), taken: Vec::new(), has_failed: false }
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

    /// Fails if a screen that this window has stored is no longer there.
    pub fn check(&mut self) -> Result<(), StoreError> {
        let mut stored_here = KeptScreen::ALL.to_vec();
        stored_here
            .retain(|screen| self.own.kept[*screen].is_some() && !self.taken.contains(screen));
        if stored_here.is_empty() || self.has_failed {
            return Ok(());
        }
        let stored = self.read().unwrap_or_default().kept;
        stored_here.retain(|&screen| stored[screen] != self.own.kept[screen]);
        self.give_up(stored_here)
    }

    /// Leaves those screens to another window, and fails if there are any.
    fn give_up(&mut self, screens: Vec<KeptScreen>) -> Result<(), StoreError> {
        self.taken.extend(&screens);
        if screens.is_empty() { Ok(()) } else { Err(StoreError::Taken(screens)) }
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
                Preferences { kept: before.kept.clone(), ..Preferences::default() }
            }
            stored => stored?,
        };
        preferences.lessons.merge(&stored.lessons);

        let mut conflicts = Vec::new();
        for screen in KeptScreen::ALL {
            let is_changed_here = preferences.kept[screen] != before.kept[screen];
            let was_changed_elsewhere =
                stored.kept[screen].is_some() && stored.kept[screen] != before.kept[screen];
            let is_taken = self.taken.contains(&screen);
            if is_changed_here && was_changed_elsewhere && !is_taken {
                conflicts.push(screen);
            }
            if !is_changed_here || was_changed_elsewhere || is_taken {
                preferences.kept[screen].clone_from(&stored.kept[screen]);
            }
        }
        self.storage.write(&preferences.to_bytes())?;
        self.give_up(conflicts)
    }
}
