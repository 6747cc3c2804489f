//! The browser's storage, which holds the preferences as a desktop's file does.

use wasm_bindgen::JsValue;
use web_sys::Storage as Items;

use super::page;
use crate::app::{FileError, Storage};

const KEY: &str = "tickscope.settings";
const DAMAGED_KEY: &str = "tickscope.settings.damaged";

pub struct LocalStorage;

impl Storage for LocalStorage {
    fn name(&self) -> String {
        "the stored text of the settings".into()
    }

    fn read(&self) -> Result<Option<Vec<u8>>, FileError> {
        with_storage(|storage| Ok(storage.get_item(KEY)?.map(String::into_bytes)))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        with_storage(|storage| storage.set_item(KEY, &String::from_utf8_lossy(bytes)))
    }

    fn set_aside(&self) -> Result<(), FileError> {
        with_storage(|storage| {
            storage.set_item(DAMAGED_KEY, &storage.get_item(KEY)?.unwrap_or_default())
        })
    }
}

fn with_storage<T>(act: impl FnOnce(Items) -> Result<T, JsValue>) -> Result<T, FileError> {
    let storage = page::window().local_storage().ok().flatten();
    storage.and_then(|storage| act(storage).ok()).ok_or(FileError::StorageRefused)
}
