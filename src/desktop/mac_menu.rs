//! winit's own menu has Hide and the rest that a Mac's user expects. Only its Quit will not do: that
//! ends the app at once, without asking about an unsaved file.

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

/// Call it once the window is open. Quit then comes as a request to close that.
pub fn make_quit_close_the_window() {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let app = NSApplication::sharedApplication(main_thread);
    let app_menu = app.mainMenu().and_then(|bar| bar.itemAtIndex(0)?.submenu());
    let (Some(app_menu), Some(window)) = (app_menu, app.windows().firstObject()) else { return };
    for item in app_menu.itemArray() {
        if item.action() == Some(sel!(terminate:)) {
            // SAFETY: every window answers to this action, and the item holds its target weakly.
            #[expect(
                unsafe_code,
                reason = "a target and its action are not checked against each other"
            )]
            unsafe {
                item.setTarget(Some(&window));
                item.setAction(Some(sel!(performClose:)));
            }
        }
    }
}
