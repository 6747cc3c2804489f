//! Keeps the address bar on the lesson's step, or on the link that is open.

use wasm_bindgen::JsValue;

use super::page;
use crate::app::Shell;

/// The page's address, up to the `#`.
pub fn site() -> Option<String> {
    let whole = page::window().location().href().ok()?;
    whole.split('#').next().map(String::from)
}

/// From the `#` on, if anything follows one.
pub fn link() -> Option<String> {
    page::window().location().hash().ok().filter(|hash| !hash.is_empty())
}

pub struct AddressBar {
    fragment: Option<String>,
    opening: u64,
    /// Whether the user has changed it since it was last written.
    is_stale: bool,
}

impl AddressBar {
    /// A link that could not be opened stays in the bar, to be mended.
    pub fn new(shell: &Shell) -> Self {
        Self { fragment: None, opening: shell.bench.openings(), is_stale: false }
    }

    /// The shell has been asked to open what the user put there, and may have declined.
    pub fn note_change(&mut self, shell: &Shell) {
        self.opening = shell.bench.openings();
        self.is_stale = true;
    }

    /// Another lesson is a page that Back returns from, and another step is not.
    pub fn follow(&mut self, shell: &Shell) {
        let fragment = shell.address();
        let is_another_document = self.opening != shell.bench.openings();
        if fragment == self.fragment && !is_another_document && !self.is_stale {
            return;
        }
        let hash = fragment.as_ref().map(|fragment| format!("#{fragment}"));
        self.fragment = fragment;
        self.is_stale = false;
        self.opening = shell.bench.openings();
        let (Ok(history), Some(site)) = (page::window().history(), site()) else { return };
        if hash == link() {
            return;
        }
        let address = site + &hash.unwrap_or_default();
        // A sandboxed iframe is refused these, and has no bar to keep up.
        _ = if is_another_document && !is_in_an_iframe() {
            history.push_state_with_url(&JsValue::NULL, "", Some(&address))
        } else {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&address))
        };
    }
}

/// There, Back belongs to the page around it.
pub fn is_in_an_iframe() -> bool {
    let window = page::window();
    !matches!(window.top(), Ok(Some(top)) if top == window)
}
