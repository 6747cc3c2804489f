//! The page around the canvas. The names here are those of elements in `site/index.html`.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Document, HtmlDialogElement, HtmlElement, HtmlTextAreaElement, Window};

pub fn window() -> Window {
    web_sys::window().expect("the app is started by a page")
}

pub fn document() -> Document {
    window().document().expect("the app is started by a page")
}

pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("the page has it").unchecked_into()
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("it is a tag of HTML").unchecked_into()
}

pub fn user_agent() -> String {
    window().navigator().user_agent().unwrap_or_default()
}

pub fn is_used_by_touch() -> bool {
    window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

/// What a browser's error says.
pub fn describe(error: &JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map_or("no reason was given".into(), |error| error.message().into())
}

/// Takes away what was said while the app was loading.
pub fn show_app() {
    element::<HtmlElement>("notice").set_hidden(true);
}

/// Covers the app with a message.
pub fn show_failure(text: &str, can_retry: bool) {
    element::<HtmlElement>("notice-text").set_text_content(Some(text));
    element::<HtmlElement>("progress").set_hidden(true);
    element::<HtmlElement>("retry").set_hidden(!can_retry);
    element::<HtmlElement>("notice").set_hidden(false);
}

pub fn set_title(title: &str) {
    if document().title() != title {
        document().set_title(title);
    }
}

/// All that a page can tell of which display it is on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ScreenShape {
    width: i32,
    height: i32,
}

pub fn screen_shape() -> ScreenShape {
    let Ok(screen) = window().screen() else { return ScreenShape::default() };
    let [width, height] = [screen.width(), screen.height()].map(Result::unwrap_or_default);
    ScreenShape { width, height }
}

pub fn is_full_screen() -> bool {
    document().fullscreen_element().is_some()
}

/// An iframe or a phone may not allow it, and then nothing happens.
pub fn set_full_screen(is_wanted: bool) {
    let document = document();
    match document.document_element() {
        Some(root) if is_wanted && document.fullscreen_enabled() => _ = root.request_fullscreen(),
        _ if !is_wanted && is_full_screen() => document.exit_fullscreen(),
        _ => {}
    }
}

/// An iframe, or a site without HTTPS, may be refused the clipboard. The user then copies it.
pub fn copy(text: String, on_refusal: impl FnOnce() + 'static) {
    spawn_local(async move {
        let clipboard = window().navigator().clipboard();
        if clipboard.is_undefined() || JsFuture::from(clipboard.write_text(&text)).await.is_err() {
            let field: HtmlTextAreaElement = element("copy-text");
            field.set_value(&text);
            _ = element::<HtmlDialogElement>("copy").show_modal();
            field.select();
            on_refusal();
        }
    });
}
