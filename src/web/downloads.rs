//! Writing a file, which in a browser is offering it for download.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::page;
use crate::app::FileError;
use crate::document::file_name;

#[derive(Default)]
pub struct Downloads {
    /// The browser keeps a download's bytes until its address is given up, and may be slow to start.
    last_address: RefCell<Option<String>>,
}

impl Downloads {
    pub fn offer(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let name = file_name(path);
        let address = address_of(bytes).map_err(|error| {
            FileError::Write(name.clone(), io::Error::other(page::describe(&error)))
        })?;
        let link: HtmlAnchorElement = page::create("a");
        link.set_href(&address);
        link.set_download(&name);
        link.click();
        if let Some(earlier) = self.last_address.replace(Some(address)) {
            _ = Url::revoke_object_url(&earlier);
        }
        Ok(())
    }
}

fn address_of(bytes: &[u8]) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    // With a type of text, some browsers would add .txt to the name.
    options.set_type("application/octet-stream");
    let parts = Array::of1(&Uint8Array::from(bytes));
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(
        &parts, &options,
    )?)
}
