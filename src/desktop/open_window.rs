//! The window with its painter, joined to the desktop's fonts, clipboard and screen readers.

use std::io::Write;

use egui_winit::accesskit_winit;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::{OsWindow, Output, WindowError, add_system_fonts};
use crate::app::{Drawn, Presenting, Shell};
use crate::formats::preferences::Preferences;
use crate::screen::fonts;
use crate::screen::render::{Gpu, GpuError};
use crate::units::Nanos;
use crate::window::{DEVICE_WAS_RESET, Display, Painted, Painter, Presented};

/// The painter is dropped before the window that it draws in.
pub struct OpenWindow {
    pub painter: Painter,
    instance: wgpu::Instance,
    pub window: OsWindow,
}

impl OpenWindow {
    pub fn new<T: From<accesskit_winit::Event> + Send>(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<T>,
        now: Nanos,
        preferences: &Preferences,
    ) -> Result<Self, WindowError> {
        let window = OsWindow::new(event_loop, now, preferences.window_size)?;
        // Without the display's handle, the OpenGL fallback finds no adapter.
        let handle = Box::new(event_loop.owned_display_handle());
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let painter = Painter::new(event_loop, preferences, &fonts::WHOLE);
        add_system_fonts(&painter.screen.context, painter.slow_work_reporter());
        let mut open = Self { painter, instance, window };
        open.connect()?;
        open.painter.input.init_accesskit(event_loop, &open.window.handle, proxy);
        open.window.handle.set_visible(true);
        Ok(open)
    }

    pub fn draw(&mut self, shell: &mut Shell, presenting: Presenting) -> Result<Drawn, GpuError> {
        let needs_a_device = self.painter.gpu().is_none();
        if needs_a_device {
            self.connect()?;
        }
        let Painted { mut drawn, presented, output } =
            self.painter.draw(&self.window.handle, self.window.size, shell, presenting)?;
        drawn.had_slow_work |= needs_a_device;
        self.painter.input.handle_platform_output(&self.window.handle, output);
        match presented {
            Presented::Shown | Presented::Skipped => {}
            Presented::Hidden => self.window.rest(shell.now()),
            // The message in the window fades, and this is worth having in a bug report.
            Presented::Lost => _ = writeln!(std::io::stderr(), "{DEVICE_WAS_RESET}"),
        }
        Ok(drawn)
    }

    /// Returns whether the interface needs a pass because of it.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        self.window.notice(event);
        self.painter.input.on_window_event(&self.window.handle, event).repaint
    }

    pub fn take_screen_reader_event(&mut self, event: accesskit_winit::WindowEvent) {
        match event {
            accesskit_winit::WindowEvent::InitialTreeRequested => {
                self.painter.screen.context.enable_accesskit();
            }
            accesskit_winit::WindowEvent::ActionRequested(request) => {
                self.painter.input.on_accesskit_action_request(request);
            }
            accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                self.painter.screen.context.disable_accesskit();
            }
        }
    }

    pub fn show_title(&mut self, title: String) {
        self.window.set_title(title);
        self.window.set_full_screen(self.painter.screen.interface.view.is_presenting);
    }

    /// To test the recovery.
    pub fn destroy_device(&self) {
        if let Some(gpu) = self.painter.gpu() {
            gpu.device.destroy();
        }
    }

    pub fn save_screenshot(&mut self, shell: &Shell, mut file: Output) -> Result<(), WindowError> {
        if self.painter.gpu().is_none() {
            self.connect()?;
        }
        let image = self.painter.screenshot(&self.window.handle, self.window.size, shell)?;
        file.write(|out| image.write_png(out))?;
        Ok(file.publish()?)
    }

    fn connect(&mut self) -> Result<(), GpuError> {
        let textures = self.painter.textures();
        let display = Display::new(&self.instance, &self.window.handle, &textures);
        self.painter.attach(pollster::block_on(display)?);
        Ok(())
    }
}
