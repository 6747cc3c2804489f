//! Draws the screen into the window, and gives the interface the window's input.

use std::io::Write;
use std::time::Duration;

use egui_winit::accesskit_winit;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::display::{Acquired, Display};
use super::output::Output;
use super::window::OsWindow;
use super::{SystemClock, SystemFonts, WindowError};
use crate::app::{Drawn, Notices, Pacer, Presenting, Shell, Workbench};
use crate::formats::image::Image;
use crate::formats::preferences::Preferences;
use crate::machine::Clock;
use crate::screen::render::GpuError;
use crate::screen::render::{Canvas, Gpu, Textures};
use crate::screen::{Drawing, Screen};
use crate::units::Nanos;
use crate::units::numbers::with_decimals;
use crate::units::time;

/// So many new devices in a row that never showed a frame mean that none will.
const MOST_RECOVERIES: u32 = 5;
const DEVICE_WAS_RESET: &str = "The graphics device was reset. The run goes on.";

/// The display is dropped before the window that it draws in.
pub struct Painter {
    /// `None` between the loss of a device and the next frame.
    display: Option<Display>,
    instance: wgpu::Instance,
    input: egui_winit::State,
    pub window: OsWindow,
    screen: Screen,
    fonts: SystemFonts,
    /// A copy of the interface's textures, from which a new device starts.
    textures: Textures,
    clock: SystemClock,
    recoveries: u32,
    pass_wanted_at: Option<Nanos>,
    described_mode: Option<wgpu::PresentMode>,
}

impl Painter {
    pub fn open<T: From<accesskit_winit::Event> + Send>(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<T>,
        clock: SystemClock,
        preferences: &Preferences,
    ) -> Result<Self, WindowError> {
        let window = OsWindow::new(event_loop, clock.now(), preferences.window_size)?;
        // Without the display's handle, the OpenGL fallback finds no adapter.
        let handle = Box::new(event_loop.owned_display_handle());
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle));
        let textures = Textures::default();
        let display = Display::new(&instance, &window.handle, &textures)?;
        let mut screen = Screen::default();
        screen.interface.view.prefer(preferences);
        let fonts = SystemFonts::add_to(&screen.context);
        let mut input = egui_winit::State::new(
            screen.context.clone(),
            egui::ViewportId::ROOT,
            event_loop,
            Some(window.handle.scale_factor() as f32),
            None,
            Some(display.renderer.gpu.largest_side().min(4_096) as usize),
        );
        input.init_accesskit(event_loop, &window.handle, proxy);
        window.handle.set_visible(true);
        Ok(Self {
            display: Some(display),
            instance,
            input,
            window,
            screen,
            fonts,
            textures,
            clock,
            recoveries: 0,
            pass_wanted_at: None,
            described_mode: None,
        })
    }

    /// Lays out the panels, and puts them on the screen with the scenes.
    pub fn draw(
        &mut self,
        shell: &mut Shell,
        presenting: Presenting,
    ) -> Result<Drawn, WindowError> {
        if self.display.is_none() {
            // Making a device takes a while, and that is no hitch of the loop under study.
            shell.bench.interrupt();
        }
        let input = self.take_input()?;
        let mut pass = self.screen.pass(&shell.bench, &shell.notices, input);
        if self.fonts.was_searched() {
            shell.bench.interrupt();
        }
        self.input.handle_platform_output(&self.window.handle, pass.platform);
        self.take_textures(&mut pass.drawing);
        let waited = self.present(&pass.drawing, shell, presenting)?;
        if shell.wants_still() {
            let still = self.still(&pass.drawing, &shell.bench);
            shell.save_still(still);
        }

        // What the user asked for shows in the next pass.
        let delay = if pass.intents.is_empty() { pass.repaint_after } else { Duration::ZERO };
        self.pass_wanted_at = self.clock.now().checked_add(time::nanos(delay));
        Ok(Drawn { intents: pass.intents, waited })
    }

    /// When the interface wants another pass, even if nothing happens.
    pub fn pass_wanted_at(&self) -> Option<Nanos> {
        self.pass_wanted_at
    }

    /// Returns whether the interface needs a pass because of it.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        self.window.notice(event);
        self.input.on_window_event(&self.window.handle, event).repaint
    }

    pub fn take_screen_reader_event(&mut self, event: accesskit_winit::WindowEvent) {
        match event {
            accesskit_winit::WindowEvent::InitialTreeRequested => {
                self.screen.context.enable_accesskit();
            }
            accesskit_winit::WindowEvent::ActionRequested(request) => {
                self.input.on_accesskit_action_request(request);
            }
            accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                self.screen.context.disable_accesskit();
            }
        }
    }

    pub fn show_subject(&mut self, subject: Option<String>) {
        self.window.set_subject(subject);
        self.window.set_full_screen(self.screen.interface.view.is_presenting);
    }

    /// Writes in what the user has chosen. Returns whether any of it is new.
    pub fn update_preferences(&self, preferences: &mut Preferences) -> bool {
        let view = &self.screen.interface.view;
        let before = (preferences.light_theme, preferences.zoom.to_bits(), preferences.window_size);
        preferences.light_theme = !view.theme.is_dark;
        preferences.zoom = view.zoom;
        preferences.window_size = self.window.chosen_size.or(preferences.window_size);
        before != (preferences.light_theme, preferences.zoom.to_bits(), preferences.window_size)
    }

    /// Fills in the About text, if it is empty or the present mode has changed.
    pub fn update_about(&mut self, notices: &mut Notices, pacer: &Pacer) {
        let Some(display) = &self.display else { return };
        if self.described_mode == Some(display.present_mode()) && !notices.about.is_empty() {
            return;
        }
        self.described_mode = Some(display.present_mode());
        notices.about = format!(
            "tickscope {} on {} {}\nAdapter: {}\nPresent mode: {:?}, at {} Hz{}",
            env!("CARGO_PKG_VERSION"),
            std::env::consts::OS,
            std::env::consts::ARCH,
            display.renderer.gpu.describe(),
            display.present_mode(),
            with_decimals(pacer.rate().measured_hz, 2),
            if pacer.paces_itself() { ", paced by the app" } else { "" }
        );
    }

    /// To test the recovery.
    pub fn destroy_device(&self) {
        if let Some(display) = &self.display {
            display.renderer.gpu.device.destroy();
        }
    }

    pub fn save_screenshot(
        &mut self,
        shell: &Shell,
        mut output: Output,
    ) -> Result<(), WindowError> {
        let input = self.take_input()?;
        let mut drawing = self.screen.pass(&shell.bench, &shell.notices, input).drawing;
        self.take_textures(&mut drawing);
        let image = self.still(&drawing, &shell.bench)?;
        output.write(|out| image.write_png(out))?;
        Ok(output.publish()?)
    }

    /// Also replaces a display that was lost.
    fn take_input(&mut self) -> Result<egui::RawInput, WindowError> {
        let display = match &mut self.display {
            Some(display) => display,
            lost => lost.insert(Display::new(&self.instance, &self.window.handle, &self.textures)?),
        };
        // egui-winit would fill these in too, but it asks for the size, which is a round trip on X11.
        let mut input = self.input.egui_input_mut().take();
        input.time = Some(time::seconds(self.clock.now()));
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.window.handle.scale_factor() as f32);
        let scale = egui_winit::pixels_per_point(&self.screen.context, &self.window.handle);
        let pixels = display.fit(self.window.size).map(|side| side as f32);
        input.screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::from(pixels) / scale));
        Ok(input)
    }

    fn take_textures(&mut self, drawing: &mut Drawing) {
        self.textures.follow(&drawing.textures);
        if let Some(display) = &mut self.display {
            display.renderer.take_textures(drawing);
        }
    }

    /// Returns how long it spent waiting for the display, rasterising and presenting.
    fn present(
        &mut self,
        drawing: &Drawing,
        shell: &mut Shell,
        presenting: Presenting,
    ) -> Result<Nanos, WindowError> {
        let Some(display) = &mut self.display else { return Ok(0) };
        let size = display.fit(self.window.size);
        let before_acquiring = self.clock.now();
        let acquired = display.acquire(size, presenting.vsync);
        let waited = self.clock.now() - before_acquiring;
        let texture = match acquired {
            Acquired::Texture(texture) => texture,
            Acquired::Skipped => return Ok(waited),
            Acquired::Hidden => {
                shell.bench.interrupt();
                self.window.rest(self.clock.now());
                return Ok(waited);
            }
            Acquired::Lost => {
                self.lose_display(shell)?;
                return Ok(waited);
            }
        };
        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor::default());
        let commands = display.renderer.encode(drawing, shell.bench.run(), &target, size);

        let before_submitting = self.clock.now();
        let gpu = &display.renderer.gpu;
        gpu.queue.submit(commands);
        if let Some(time) = presenting.not_before {
            self.clock.wait_until(time);
        }
        // On Wayland this holds the next redraw back until the display is ready, even with vsync off.
        if presenting.vsync {
            self.window.handle.pre_present_notify();
        }
        gpu.queue.present(texture);
        if gpu.trouble().is_none() {
            self.recoveries = 0;
        }
        Ok(waited + self.clock.now() - before_submitting)
    }

    fn lose_display(&mut self, shell: &mut Shell) -> Result<(), WindowError> {
        let lost = self.display.take();
        self.recoveries += 1;
        if self.recoveries > MOST_RECOVERIES {
            let trouble = lost.as_ref().and_then(|display| display.renderer.gpu.trouble());
            return Err(WindowError::KeepsFailing(
                trouble.unwrap_or("the surface was lost").into(),
            ));
        }
        self.described_mode = None;
        shell.bench.interrupt();
        shell.say(DEVICE_WAS_RESET.into());
        // The message in the window fades, and this is worth having in a bug report.
        _ = writeln!(std::io::stderr(), "{DEVICE_WAS_RESET}");
        Ok(())
    }

    fn still(&mut self, drawing: &Drawing, bench: &Workbench) -> Result<Image, GpuError> {
        let Some(display) = &mut self.display else {
            return Err(GpuError::Failed("the graphics device is gone".into()));
        };
        let canvas = Canvas::new(&display.renderer, display.fit(self.window.size));
        let commands = display.renderer.encode(drawing, bench.run(), &canvas.view, canvas.size);
        display.renderer.gpu.queue.submit(commands);
        canvas.read(&display.renderer.gpu)
    }
}
