//! The window: winit's loop, the surface, the real clock, and the user's files.

#![expect(clippy::disallowed_methods, reason = "this is where the real clock is read")]

mod app;
mod display;
mod libraries;
mod live;
mod mapping;
pub mod pacer;
mod shell;
mod window;

use std::path::PathBuf;
use std::time::Duration;

use winit::event_loop::EventLoop;

pub use live::LiveMachine;
pub use shell::{Shell, lesson_entries};

use crate::formats::Failure;
use crate::formats::recording::Recording;
use crate::formats::scenario::Opened;
use crate::study::capture::Capture;

pub struct Launch {
    pub opened: Opened,
    pub capture: Option<Capture>,
    /// `--set`, which a reloaded file gets too.
    pub overrides: Vec<String>,
    pub quit_after: Option<Duration>,
    pub csv: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub lose_device_after: Option<Duration>,
}

pub fn run(launch: Launch) -> Result<(), Failure> {
    libraries::check().map_err(Failure::Computer)?;
    let mut builder = EventLoop::with_user_event();
    // The default menu's Quit ends the app without asking about an unsaved file.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop =
        builder.build().map_err(|error| Failure::Computer(libraries::no_display(&error)))?;
    let recording = launch.csv.as_deref().map(Recording::start).transpose()?;
    let mut app = app::App::new(launch, recording, event_loop.create_proxy())?;
    let ran = event_loop.run_app(&mut app).map_err(|error| {
        Failure::Computer(format!("the connection to the display was lost: {error}"))
    });
    ran.and(app.finish())
}
