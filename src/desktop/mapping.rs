//! Whether an X11 window is mapped. Minimising it or leaving its workspace unmaps it, and winit
//! does not say so.

use winit::window::Window;

#[cfg(any(windows, target_os = "macos"))]
pub fn watch(_: &Window) -> impl Fn() -> bool + use<> {
    || true
}

/// Returns a question to ask at any time. Where there is no telling, its answer is yes.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn watch(window: &Window) -> impl Fn() -> bool + use<> {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::protocol::xproto::{ConnectionExt, MapState};

    let watched = match window.window_handle().map(|handle| handle.as_raw()) {
        Ok(RawWindowHandle::Xlib(handle)) => {
            x11rb::connect(None).ok().map(|(server, _)| (server, handle.window as u32))
        }
        _ => None,
    };
    move || {
        let attributes = watched
            .as_ref()
            .and_then(|(server, window)| server.get_window_attributes(*window).ok()?.reply().ok());
        attributes.is_none_or(|attributes| attributes.map_state == MapState::VIEWABLE)
    }
}
