//! Keeps the address bar on the screen that is in view, and makes Back, Forward and a reload lead
//! to the screens that their entries were made for.

use std::path::Path;

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::page;
use crate::app::{Request, Shell, sharing};
use crate::document::{Opened, OpeningId, Origin, Page, file_name};
use crate::formats::link::{self, LinkError};
use crate::formats::{scenario, text};

const VERSION: u32 = 1;

/// What the browser keeps with each entry of its history, even through a reload.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct HistoryEntry {
    version: u32,
    /// Tells this load of the page from an earlier one, whose sessions are gone.
    #[serde(rename = "page")]
    load: String,
    opening: u64,
    /// The text of the scenario as the user last downloaded it, or else as they picked it.
    #[serde(rename = "downloaded")]
    file_text: Option<String>,
    /// The name of that file, since the page cannot read it again.
    #[serde(default)]
    file_name: Option<String>,
    /// The lesson's step, from 0.
    #[serde(default)]
    step: Option<usize>,
    /// Whether that step had been left for all the controls.
    #[serde(default)]
    has_all_controls: bool,
}

/// Where in its session the address and its entry lead.
#[derive(Clone, Copy)]
pub struct Destination {
    pub step: Option<usize>,
    pub has_all_controls: bool,
    pub page: Option<Page>,
}

pub fn destination() -> Destination {
    let entry = present_entry();
    Destination {
        step: entry.as_ref().and_then(|entry| entry.step),
        has_all_controls: entry.is_some_and(|entry| entry.has_all_controls),
        page: named_page(),
    }
}

/// The page's address, up to the `#`.
pub fn site() -> Option<String> {
    let whole = page::window().location().href().ok()?;
    whole.split('#').next().map(String::from)
}

/// The page that the address names.
fn named_page() -> Option<Page> {
    link::page_in(&hash()?)
}

/// What the address and its entry stand for, as the user last downloaded it. `None` is the first screen.
pub fn open() -> Result<Option<Opened>, LinkError> {
    let linked = match hash().map(|text| link::open(&text)) {
        Some(Err(LinkError::Empty)) if named_page().is_some() => None,
        other => other.transpose()?,
    };
    let Some(HistoryEntry { file_text: Some(text), file_name, step, .. }) = present_entry() else {
        return Ok(linked);
    };
    let Some(mut opened) = linked else {
        let name = file_name.unwrap_or_else(|| "scenario.toml".into());
        let mut opened = scenario::open(text.into_bytes(), Path::new(&name))?;
        opened.origin.first_step = step.unwrap_or(0);
        return Ok(Some(opened));
    };
    opened.scenario = scenario::parse(&text, "the scenario that you downloaded")?;
    opened.origin.written = Some(text.into_bytes());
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

fn this_load() -> String {
    page::window().performance().map(|clock| clock.time_origin().to_string()).unwrap_or_default()
}

/// What a user would call one screen. Each has an entry in the history.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    opening: OpeningId,
    step: Option<usize>,
    has_all_controls: bool,
    page: Option<Page>,
}

#[derive(Default)]
pub struct AddressBar {
    /// The place and the download that the history was last told of.
    written: Option<(Place, Option<Vec<u8>>)>,
    visit: Visit,
}

/// What the user has done with the history since it was last told of the screen.
#[derive(Clone, Copy, Default, PartialEq)]
enum Visit {
    #[default]
    Stayed,
    Moved,
    /// They went to another entry, and then chose to keep their work on the screen.
    CalledOff,
}

impl AddressBar {
    /// What brings the session of the entry that the user has gone to, unless it is open already.
    pub fn request_for_move(&mut self, shell: &Shell) -> Result<Option<Request>, LinkError> {
        self.visit = Visit::Moved;
        let own_entry = present_entry().filter(|entry| entry.load == this_load());
        Ok(match own_entry.map(|entry| OpeningId(entry.opening)) {
            Some(opening) if opening == shell.bench.document().opening() => None,
            Some(opening) if shell.bench.stack().has(opening) => Some(Request::Return(opening)),
            _ => {
                Some(open()?.map_or(Request::FirstScreen, |opened| Request::Open(Box::new(opened))))
            }
        })
    }

    /// The entry that the user went to stays as it is, and the screen gets a new one after it.
    pub fn call_off_move(&mut self) {
        self.visit = Visit::CalledOff;
    }

    /// Gives another opening, step or page an entry of its own, which Back returns from.
    pub fn follow(&mut self, shell: &Shell, page: Option<Page>) {
        // Until the user has answered, it is not known which session the entry will stand for.
        if shell.notices.question.is_some() {
            return;
        }
        let session = shell.bench.session();
        let (document, step) = (session.document(), sharing::step_of(session));
        let has_all_controls = session.left_step().is_some();
        let place = Place { opening: document.opening(), step, has_all_controls, page };
        let download = &document.origin().written;
        let is_unchanged =
            self.written.as_ref().is_some_and(|own| own.0 == place && own.1 == *download);
        if is_unchanged && self.visit == Visit::Stayed {
            return;
        }
        let fragment = link::with_page(sharing::address(session), page);
        let wanted_hash = fragment.map(|own| format!("#{own}"));
        // A link that could not be opened at the start stays in the bar, to be mended.
        let is_first = self.written.is_none();
        let wanted_hash = if is_first { wanted_hash.or_else(hash) } else { wanted_hash };
        let needs_an_entry = match self.visit {
            Visit::Stayed => self.written.as_ref().is_some_and(|written| written.0 != place),
            Visit::Moved => false,
            Visit::CalledOff => true,
        };
        *self = Self { written: Some((place, download.clone())), visit: Visit::Stayed };

        let state = JsValue::from(serde_json::to_string(&entry(place, document.origin())).ok());
        let (Ok(history), Some(site)) = (page::window().history(), site()) else { return };
        let address = site + &wanted_hash.unwrap_or_default();
        // A sandboxed iframe is refused these, and has no bar to keep up.
        _ = if needs_an_entry && !is_in_an_iframe() {
            history.push_state_with_url(&state, "", Some(&address))
        } else {
            history.replace_state_with_url(&state, "", Some(&address))
        };
    }
}

fn entry(place: Place, origin: &Origin) -> HistoryEntry {
    HistoryEntry {
        version: VERSION,
        load: this_load(),
        opening: place.opening.0,
        file_text: (origin.path.is_some() || origin.written.is_some())
            .then(|| text::string(origin.on_disk())),
        file_name: origin.path.as_deref().map(file_name),
        step: place.step,
        has_all_controls: place.has_all_controls,
    }
}

/// There, Back belongs to the page around it.
pub fn is_in_an_iframe() -> bool {
    let window = page::window();
    !matches!(window.top(), Ok(Some(top)) if top == window)
}
