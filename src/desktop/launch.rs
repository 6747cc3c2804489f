//! Opens the window, and runs the app in it until the user leaves.

use std::path::PathBuf;

use winit::event_loop::EventLoop;

use super::event_loop::{Handler, Wake};
use super::{Desktop, Output, SystemClock, WindowError, libraries, script_pool};
use crate::app::{App, Arrival, FollowRequest, Request, Shell, Workbench};
use crate::units::Nanos;

pub struct Launch {
    pub arrival: Arrival,
    pub follow: Option<FollowRequest>,
    /// A file to open as if it had been dropped on the window.
    pub dropped: Option<PathBuf>,
    /// This counts from the first frame.
    pub quit_after: Option<Nanos>,
    pub csv: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub lose_device_after: Option<Nanos>,
}

pub fn run(launch: Launch) -> Result<(), WindowError> {
    libraries::check()?;
    let event_loop = EventLoop::with_user_event().build().map_err(WindowError::BadDisplay)?;
    let clock = SystemClock::default();
    let waker = event_loop.create_proxy();
    let mut platform = Desktop::new(clock, move || _ = waker.send_event(Wake::Task));
    if let Some(path) = &launch.csv {
        platform.record_to(path)?;
    }
    let dialog_parent = platform.dialog_parent();
    // One core is left to the window, so that no script causes a hitch in it.
    let bench = Workbench::new(launch.arrival, script_pool::scripts(1));
    let mut app = App::new(Shell::new(bench, Box::new(platform)));
    if let Some(request) = launch.follow {
        app.shell.follow(request);
    }
    if let Some(path) = launch.dropped {
        app.request(Request::OpenPath(path));
    }

    let mut handler = Handler::new(app, clock, event_loop.create_proxy(), dialog_parent);
    handler.quit_after = launch.quit_after;
    handler.lose_device_at = launch.lose_device_after;
    handler.screenshot = launch.screenshot.as_deref().map(Output::create).transpose()?;
    event_loop.run_app(&mut handler).map_err(WindowError::DisplayLost)?;
    handler.finish()
}
