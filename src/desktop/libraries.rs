//! Says what is missing before winit, which would panic over it, finds out.

use super::WindowError;

#[cfg(any(windows, target_os = "macos"))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on other systems")]
pub fn check() -> Result<(), WindowError> {
    Ok(())
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn check() -> Result<(), WindowError> {
    /// Each library with its Debian package.
    const WAYLAND: &[(&str, &str)] =
        &[("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND
    } else if is_set("DISPLAY") {
        X11
    } else {
        return Err(WindowError::NoDisplay);
    };
    // SAFETY: loading runs a library's initialisers, and winit is about to load these very ones.
    #[expect(unsafe_code, reason = "only loading a library shows that it can be loaded")]
    let is_missing = |&(library, _): &(&str, &str)| {
        unsafe { libloading::Library::new(library) }.map(std::mem::forget).is_err()
    };
    let (libraries, packages): (Vec<_>, Vec<_>) = needed.iter().copied().filter(is_missing).unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    Err(WindowError::MissingLibraries { libraries, packages })
}
