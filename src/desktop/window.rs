//! The window itself: its making, its icon, and whether it can be seen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Icon, Window};

const NAME: &str = "tickscope";
const ICON: &[u8] = include_bytes!("../../assets/tickscope.png");
/// X11 says nothing when a window is minimised, so an unfocused one is asked this often.
pub const CHECK_EVERY: Duration = Duration::from_millis(500);

#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct Frame {
    pub window: Arc<Window>,
    pub is_wayland: bool,
    pub size: PhysicalSize<u32>,
    title: String,
    is_full_screen: bool,
    is_occluded: bool,
    is_minimised: bool,
    is_mapped: Box<dyn Fn() -> bool>,
    checked: Instant,
}

impl Frame {
    /// It starts hidden, which AccessKit needs.
    pub fn new(event_loop: &ActiveEventLoop) -> Result<Self, String> {
        let attributes = Window::default_attributes()
            .with_title(NAME)
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_visible(false)
            .with_window_icon(icon());
        #[cfg(not(any(windows, target_os = "macos")))]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, NAME, NAME);
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| format!("cannot open a window: {error}"))?;
        let is_wayland = window
            .display_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)));
        Ok(Self {
            size: window.inner_size(),
            is_mapped: Box::new(super::mapping::watch(&window)),
            window: Arc::new(window),
            is_wayland,
            title: String::new(),
            is_full_screen: false,
            is_occluded: false,
            is_minimised: false,
            checked: Instant::now(),
        })
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Occluded(is_occluded) => {
                (self.is_occluded, self.is_minimised) = (*is_occluded, false);
            }
            // Minimising gives a size of zero on Windows.
            WindowEvent::Resized(size) => {
                (self.size, self.is_minimised) = (*size, size.width == 0 || size.height == 0);
            }
            WindowEvent::Focused(true) => self.is_minimised = false,
            _ => {}
        }
    }

    /// Takes the window for minimised until the next check, since its surface has nothing to draw on.
    pub fn rest(&mut self) {
        (self.is_minimised, self.checked) = (true, Instant::now());
    }

    pub fn is_hidden(&mut self, now: Instant) -> bool {
        if now >= self.checked + CHECK_EVERY {
            self.checked = now;
            let is_away = || self.window.is_minimized() == Some(true) || !(self.is_mapped)();
            self.size = self.window.inner_size();
            self.is_minimised = self.size.width == 0 || (!self.window.has_focus() && is_away());
        }
        self.is_occluded || self.is_minimised
    }

    pub fn stated_hz(&self) -> Option<f64> {
        Some(f64::from(self.window.current_monitor()?.refresh_rate_millihertz()?) / 1e3)
    }

    pub fn show_state(&mut self, subject: Option<String>, is_full_screen: bool) {
        let title = subject.map_or(NAME.into(), |subject| format!("{subject} - {NAME}"));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            self.window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let info = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, info.width, info.height).ok()
}
