//! Keeps the address bar on the lesson's step, or on the link that is open, and makes Back and
//! Forward lead to the sessions that their entries were made for.

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::page;
use crate::app::{Request, Shell, sharing};
use crate::document::{Opened, OpeningId};
use crate::formats::link::{self, LinkError};
use crate::formats::scenario;

const VERSION: u32 = 1;

/// What the browser keeps with each entry of its history, even through a reload.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct HistoryEntry {
    version: u32,
    /// Tells this load of the page from an earlier one, whose sessions are gone.
    page: String,
    opening: u64,
    /// The text of the scenario as the user last downloaded it.
    downloaded: Option<String>,
}

/// The page's address, up to the `#`.
pub fn site() -> Option<String> {
    let whole = page::window().location().href().ok()?;
    whole.split('#').next().map(String::from)
}

/// What the address names, as the user last downloaded it. `None` if it names nothing.
pub fn open() -> Result<Option<Opened>, LinkError> {
    let Some(mut opened) = hash().map(|text| link::open(&text)).transpose()? else {
        return Ok(None);
    };
    if let Some(text) = present_entry().and_then(|entry| entry.downloaded) {
        opened.scenario = scenario::parse(&text, "the scenario that you downloaded")?;
        opened.origin.written = Some(text.into_bytes());
    }
    Ok(Some(opened))
}

/// The address from the `#` on, if anything follows one.
fn hash() -> Option<String> {
    page::window().location().hash().ok().filter(|hash| !hash.is_empty())
}

fn present_entry() -> Option<HistoryEntry> {
    let text = page::window().history().ok()?.state().ok()?.as_string()?;
    serde_json::from_str(&text).ok().filter(|entry: &HistoryEntry| entry.version == VERSION)
}

fn this_page() -> String {
    page::window().performance().map(|clock| clock.time_origin().to_string()).unwrap_or_default()
}

#[derive(Default)]
pub struct AddressBar {
    /// The opening, the fragment and the download that the history was last told of.
    written: Option<(OpeningId, Option<String>, Option<Vec<u8>>)>,
    /// Whether the user has gone to another entry since then.
    has_moved: bool,
}

impl AddressBar {
    /// What the user wants, having changed the address or gone back or forward.
    pub fn request_for_change(&mut self, shell: &Shell) -> Result<Option<Request>, LinkError> {
        self.has_moved = true;
        let own_entry = present_entry().filter(|entry| entry.page == this_page());
        Ok(match own_entry.map(|entry| OpeningId(entry.opening)) {
            Some(opening) if opening == shell.bench.document().opening() => None,
            Some(opening) if shell.bench.stack().has(opening) => Some(Request::Return(opening)),
            _ => {
                Some(open()?.map_or(Request::FirstScreen, |opened| Request::Open(Box::new(opened))))
            }
        })
    }

    /// Another opening is a page that Back returns from, and another step is not.
    pub fn follow(&mut self, shell: &Shell) {
        // Until the user has answered, it is not known which session the entry will stand for.
        if shell.notices.question.is_some() {
            return;
        }
        let document = shell.bench.document();
        let (opening, download) = (document.opening(), &document.origin().written);
        let fragment = sharing::address(shell.bench.session());
        let is_unchanged = self.written.as_ref().is_some_and(|written| {
            written.0 == opening && written.1 == fragment && written.2 == *download
        });
        if is_unchanged && !self.has_moved {
            return;
        }
        // A link that could not be opened at the start stays in the bar, to be mended.
        let is_first = self.written.is_none();
        let wanted_hash = fragment.as_ref().map(|own| format!("#{own}"));
        let wanted_hash = if is_first { wanted_hash.or_else(hash) } else { wanted_hash };
        let is_new_page = self.written.as_ref().is_some_and(|written| written.0 != opening)
            && !self.has_moved
            && !is_in_an_iframe();
        *self = Self { written: Some((opening, fragment, download.clone())), has_moved: false };

        let downloaded = download.as_ref().map(|bytes| String::from_utf8_lossy(bytes).into());
        let entry =
            HistoryEntry { version: VERSION, page: this_page(), opening: opening.0, downloaded };
        let state = JsValue::from(serde_json::to_string(&entry).ok());
        let (Ok(history), Some(site)) = (page::window().history(), site()) else { return };
        let address = site + &wanted_hash.unwrap_or_default();
        // A sandboxed iframe is refused these, and has no bar to keep up.
        _ = if is_new_page {
            history.push_state_with_url(&state, "", Some(&address))
        } else {
            history.replace_state_with_url(&state, "", Some(&address))
        };
    }
}

/// There, Back belongs to the page around it.
pub fn is_in_an_iframe() -> bool {
    let window = page::window();
    !matches!(window.top(), Ok(Some(top)) if top == window)
}
