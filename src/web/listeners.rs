//! The page's events that winit does not pass on, and which keys the browser keeps.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, Event, EventTarget, KeyboardEvent};

use super::{Background, Files, Wake, Waker, address, page};
use crate::app::Purpose;

/// The panels use these keys with Ctrl or Command. Any other shortcut is the browser's.
const SHORTCUTS: [&str; 9] = ["a", "o", "s", "y", "z", "=", "+", "-", "0"];

/// What a listener must know at once, as it stood in the last frame.
#[derive(Default)]
pub struct LastFrame {
    pub has_unsaved_work: Cell<bool>,
    pub has_focused_control: Cell<bool>,
}

/// They last as long as the page.
pub fn add(waker: &Waker, files: Rc<Files>, background: Rc<Background>, last: &Rc<LastFrame>) {
    let window = page::window();
    let document = page::document();
    let stage: EventTarget = page::element("stage");
    let wake_on = |target: &EventTarget, name: &'static str, wake: fn() -> Wake| {
        let waker = waker.clone();
        listen(target, name, move |_| waker.send(wake()));
    };
    wake_on(&window, "popstate", || Wake::AddressChanged);
    wake_on(&window, "storage", || Wake::StorageChanged);
    wake_on(&document, "fullscreenchange", || Wake::FullScreenChanged);
    wake_on(&document, "visibilitychange", || Wake::VisibilityChanged);
    wake_on(&page::element("retry"), "click", || Wake::Retry);
    wake_on(&page::element("read-aloud"), "click", || Wake::OutlineWanted);

    let before_the_canvas =
        EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&stage, "wheel", before_the_canvas, share_the_wheel).forget();
    listen(&stage, "contextmenu", Event::prevent_default);
    let last_frame = last.clone();
    listen(&stage, "keydown", move |event| {
        let has_focused_control = last_frame.has_focused_control.get();
        if should_be_kept_from_the_browser(event.unchecked_ref(), has_focused_control) {
            event.prevent_default();
        }
    });

    let on_paste = waker.clone();
    listen(&document, "paste", move |event| {
        let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
        if let Some(text) = pasted.and_then(|data| data.get_data("text").ok()) {
            on_paste.send(Wake::Input(egui::Event::Paste(text)));
        }
    });

    // Left to itself, the browser would show the file in the app's place.
    listen(&document, "dragover", Event::prevent_default);
    listen(&document, "drop", move |event| {
        event.prevent_default();
        let dropped = event.unchecked_ref::<DragEvent>().data_transfer();
        if let Some(file) = dropped.and_then(|data| data.files()?.get(0)) {
            files.take(Purpose::Open, file);
        }
    });

    let last_frame = last.clone();
    listen(&window, "beforeunload", move |event| {
        if last_frame.has_unsaved_work.get() {
            // The browser then asks the user, and the page waits for the answer.
            event.prevent_default();
            background.note_page_held();
        }
    });
}

fn listen(target: &EventTarget, name: &'static str, act: impl FnMut(&Event) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, act).forget();
}

/// A reader who has not clicked in an iframe is scrolling the page around it.
fn share_the_wheel(event: &Event) {
    if address::is_in_an_iframe() && page::document().has_focus() == Ok(false) {
        event.stop_propagation();
    } else {
        event.prevent_default();
    }
}

fn should_be_kept_from_the_browser(event: &KeyboardEvent, has_focused_control: bool) -> bool {
    let key = event.key();
    let function_key = key.strip_prefix('F').and_then(|number| number.parse::<u8>().ok());
    if event.alt_key() {
        false
    } else if event.ctrl_key() || event.meta_key() {
        SHORTCUTS.contains(&key.to_lowercase().as_str())
    } else if let Some(number) = function_key {
        number <= 2
    } else if key == "Tab" {
        // Escape and then Shift+Tab is the keyboard's way out of the canvas.
        has_focused_control || !event.shift_key()
    } else {
        !key.starts_with("Browser")
    }
}
