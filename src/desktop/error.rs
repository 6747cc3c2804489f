//! Why the window could not open, or could not go on.

use crate::app::FileError;
use crate::screen::render::GpuError;

const ADVICE: &str = "Start tickscope from a desktop, or under Xvfb with `xvfb-run`. \
                      `tickscope run` and `tickscope shot` need no display";

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {ADVICE}")]
    NoDisplay,
    #[error("cannot open the display: {}. {ADVICE}", without_source_location(.0))]
    BadDisplay(winit::error::EventLoopError),
    #[error(
        "the window needs {}. On Debian and Ubuntu: sudo apt install {}",
        libraries.join(", "),
        packages.join(" ")
    )]
    MissingLibraries { libraries: Vec<&'static str>, packages: Vec<&'static str> },
    #[error("cannot open a window: {0}")]
    NoWindow(#[from] winit::error::OsError),
    #[error("the connection to the display was lost: {0}")]
    DisplayLost(winit::error::EventLoopError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    File(#[from] FileError),
}

fn without_source_location(error: &winit::error::EventLoopError) -> String {
    let text = error.to_string();
    text.rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into()
}
