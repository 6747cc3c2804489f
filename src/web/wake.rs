//! What wakes the event loop, besides the canvas's own events.

use winit::event_loop::EventLoopProxy;

use crate::screen::render::GpuError;
use crate::window::Display;

pub enum Wake {
    Connected(Result<Box<Display>, GpuError>),
    /// The GPU has caught up in the settling of that number, and the display has this rate.
    Settled(u64, Option<f64>),
    /// The rate of frames that had come too fast for the old one.
    Measured(Option<f64>),
    /// The user wants another try at the graphics.
    Retry,
    /// The user has changed the address, or gone back.
    AddressChanged,
    /// Another tab has changed what the site has stored.
    StorageChanged,
    FullScreenChanged,
    VisibilityChanged,
    CopyRefused,
    OutlineWanted,
    Input(egui::Event),
    /// Something has happened that the next frame will find.
    Frame,
}

#[derive(Clone)]
pub struct Waker(pub EventLoopProxy<Wake>);

impl Waker {
    pub fn send(&self, wake: Wake) {
        // The loop never ends.
        _ = self.0.send_event(wake);
    }
}
