//! The window itself: its making, its icon, and whether it can be seen.

use std::sync::Arc;

use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Icon, Window};

use super::placement;
use crate::units::{MILLISECOND, Nanos};

const NAME: &str = "tickscope";
const ICON: &[u8] = include_bytes!("../../assets/tickscope.png");
/// X11 says nothing when a window is minimised, so an unfocused one is asked this often.
pub const CHECK_EVERY: Nanos = 500 * MILLISECOND;

pub struct OsWindow {
    pub handle: Arc<Window>,
    pub is_wayland: bool,
    pub size: PhysicalSize<u32>,
    /// In logical pixels, once it has been resized.
    pub chosen_size: Option<[u32; 2]>,
    title: String,
    is_full_screen: bool,
    visibility: Visibility,
    is_mapped: Box<dyn Fn() -> bool>,
    checked_at: Nanos,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Visible,
    /// Until an event or the next check says otherwise.
    Minimised,
    /// Until the system says otherwise.
    Occluded,
}

impl OsWindow {
    /// It starts hidden, which AccessKit needs.
    pub fn new(
        event_loop: &ActiveEventLoop,
        now: Nanos,
        wanted_size: Option<[u32; 2]>,
    ) -> Result<Self, winit::error::OsError> {
        let attributes = placement::fit(Window::default_attributes(), event_loop, wanted_size);
        let attributes = attributes.with_title(NAME).with_visible(false).with_window_icon(icon());
        #[cfg(not(any(windows, target_os = "macos")))]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, NAME, NAME);
        let window = event_loop.create_window(attributes)?;
        let is_wayland = window
            .display_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawDisplayHandle::Wayland(_)));
        Ok(Self {
            size: window.inner_size(),
            is_mapped: Box::new(super::mapping::watch(&window)),
            handle: Arc::new(window),
            is_wayland,
            chosen_size: None,
            title: String::new(),
            is_full_screen: false,
            visibility: Visibility::Visible,
            checked_at: now,
        })
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(true) => self.visibility = Visibility::Occluded,
            WindowEvent::Occluded(false) => self.visibility = Visibility::Visible,
            WindowEvent::Resized(size) => {
                self.note_choice_of(size);
                self.size = size;
                // Minimising gives a size of zero on Windows.
                self.note_minimised(size.width == 0 || size.height == 0);
            }
            WindowEvent::Focused(true) => self.note_minimised(false),
            _ => {}
        }
    }

    /// Takes the window for minimised until the next check, since its surface has nothing to draw on.
    pub fn rest(&mut self, now: Nanos) {
        self.note_minimised(true);
        self.checked_at = now;
    }

    pub fn is_hidden(&mut self, now: Nanos) -> bool {
        if now >= self.checked_at + CHECK_EVERY {
            self.checked_at = now;
            self.size = self.handle.inner_size();
            let is_away = !self.handle.has_focus()
                && (self.handle.is_minimized() == Some(true) || !(self.is_mapped)());
            self.note_minimised(self.size.width == 0 || is_away);
        }
        self.visibility != Visibility::Visible
    }

    pub fn stated_hz(&self) -> Option<f64> {
        Some(f64::from(self.handle.current_monitor()?.refresh_rate_millihertz()?) / 1e3)
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.handle.set_title(&title);
            self.title = title;
        }
    }

    pub fn set_full_screen(&mut self, is_full_screen: bool) {
        if is_full_screen != self.is_full_screen {
            self.handle.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
            self.is_full_screen = is_full_screen;
        }
    }

    /// Filling the screen is no size to open with.
    fn note_choice_of(&mut self, size: PhysicalSize<u32>) {
        let fills_screen = self.is_full_screen || self.handle.is_maximized();
        if size != self.size && size.width > 0 && size.height > 0 && !fills_screen {
            self.chosen_size = Some(size.to_logical::<u32>(self.handle.scale_factor()).into());
        }
    }

    fn note_minimised(&mut self, is_minimised: bool) {
        if self.visibility != Visibility::Occluded {
            self.visibility =
                if is_minimised { Visibility::Minimised } else { Visibility::Visible };
        }
    }
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let info = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, info.width, info.height).ok()
}
