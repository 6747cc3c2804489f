//! Keeps the settings in the browser's storage, as a desktop keeps them in a file.

use web_sys::Storage;

use super::page;
use crate::formats::preferences::{Preferences, PreferencesError};

const KEY: &str = "tickscope.settings";
const DAMAGED_KEY: &str = "tickscope.settings.damaged";

#[derive(Debug, thiserror::Error)]
pub enum MemoryError {
    #[error("This browser will not store settings for this page, so progress is not remembered.")]
    Refused,
    #[error("The stored settings are from a later tickscope, so progress is not remembered.")]
    Later,
}

pub struct Memory {
    /// As they were read, or last stored.
    pub preferences: Preferences,
    has_failed: bool,
}

impl Memory {
    pub fn open() -> Self {
        let stored = storage().and_then(|storage| read(&storage));
        Self { preferences: stored.unwrap_or_default(), has_failed: false }
    }

    /// It gives up at the first failure, so that is said only once.
    pub fn store(&mut self) -> Result<(), MemoryError> {
        if self.has_failed {
            return Ok(());
        }
        write(self.preferences.clone()).inspect_err(|_| self.has_failed = true)
    }
}

fn storage() -> Result<Storage, MemoryError> {
    page::window().local_storage().ok().flatten().ok_or(MemoryError::Refused)
}

/// With none, or with damaged ones, the usual ones.
fn read(storage: &Storage) -> Result<Preferences, MemoryError> {
    let stored = storage.get_item(KEY).map_err(|_| MemoryError::Refused)?;
    let Some(text) = stored else { return Ok(Preferences::default()) };
    match Preferences::read(text.as_bytes()) {
        Ok(preferences) => Ok(preferences),
        Err(PreferencesError::Later) => Err(MemoryError::Later),
        Err(PreferencesError::Damaged(_)) => {
            storage.set_item(DAMAGED_KEY, &text).map_err(|_| MemoryError::Refused)?;
            Ok(Preferences::default())
        }
    }
}

fn write(mut preferences: Preferences) -> Result<(), MemoryError> {
    let storage = storage()?;
    // Another tab may have got further.
    preferences.lessons.merge(&read(&storage)?.lessons);
    let mut bytes = Vec::new();
    preferences.write(&mut bytes).map_err(|_| MemoryError::Refused)?;
    storage.set_item(KEY, &String::from_utf8_lossy(&bytes)).map_err(|_| MemoryError::Refused)
}
