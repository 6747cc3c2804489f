//! Draws the screen into a window, and gives the interface the window's input.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use winit::dpi::PhysicalSize;
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::display::{Display, Presented};
use crate::app::{Drawn, Notices, Pacer, Presenting, Shell, Workbench};
use crate::formats::image::Image;
use crate::formats::preferences::Preferences;
use crate::screen::fonts::Faces;
use crate::screen::render::{Canvas, Gpu, GpuError, Readback, Textures};
use crate::screen::{Drawing, Pass, Screen};
use crate::units::{Nanos, time, with_decimals};

/// So many new devices in a row that never showed a frame mean that none will.
const MOST_RECOVERIES: u32 = 5;
const LARGEST_ATLAS: u32 = 4_096;
pub const DEVICE_WAS_RESET: &str = "The graphics device was reset. The run goes on.";

pub struct Painter {
    /// `None` until one is attached, and again once it is lost.
    display: Option<Display>,
    pub input: egui_winit::State,
    pub screen: Screen,
    /// A copy of the interface's textures, from which a new device starts.
    textures: Rc<Textures>,
    still: Option<Readback>,
    recoveries: u32,
    /// When the interface wants another pass, even if nothing happens.
    pub pass_wanted_at: Option<Nanos>,
    described_mode: Option<wgpu::PresentMode>,
    was_told_of_slow_work: Arc<AtomicBool>,
}

pub struct Painted {
    pub drawn: Drawn,
    pub presented: Presented,
    /// The cursor, copied text and the like, which each platform passes on in its own way.
    pub output: egui::PlatformOutput,
}

impl Painter {
    pub fn new(
        event_loop: &dyn HasDisplayHandle,
        preferences: &Preferences,
        faces: &Faces,
    ) -> Self {
        let mut screen = Screen::new(faces);
        screen.interface.view.prefer(preferences);
        let context = screen.context.clone();
        let input =
            egui_winit::State::new(context, egui::ViewportId::ROOT, event_loop, None, None, None);
        Self {
            display: None,
            input,
            screen,
            textures: Rc::default(),
            still: None,
            recoveries: 0,
            pass_wanted_at: None,
            described_mode: None,
            was_told_of_slow_work: Arc::default(),
        }
    }

    /// Work inside a pass calls this to say that the frame's length is no hitch of the user's.
    pub fn slow_work_reporter(&self) -> impl Fn() + Send + Sync + 'static {
        let was_told = self.was_told_of_slow_work.clone();
        move || was_told.store(true, Ordering::Relaxed)
    }

    /// What a new display is to start with.
    pub fn textures(&self) -> Rc<Textures> {
        self.textures.clone()
    }

    pub fn attach(&mut self, display: Display) {
        let largest_side = display.renderer.gpu.largest_side().min(LARGEST_ATLAS);
        self.input.set_max_texture_side(largest_side as usize);
        self.display = Some(display);
    }

    /// `None` while it has no display.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.display.as_ref().map(|display| &display.renderer.gpu)
    }

    /// Lays out the panels, and puts them on the screen with the scenes.
    pub fn draw(
        &mut self,
        window: &Window,
        size: PhysicalSize<u32>,
        shell: &mut Shell,
        presenting: Presenting,
    ) -> Result<Painted, GpuError> {
        let size = self.fit(size);
        if let Some(text) = shell.notices.copied.take() {
            self.screen.context.copy_text(text);
        }
        let pass = self.pass(window, size, shell);
        let (presented, waited) = self.present(window, size, &pass.drawing, shell, presenting);
        if presented == Presented::Lost {
            self.lose_display(shell)?;
        }
        let wants_still = shell.wants_still();
        if wants_still {
            self.take_still(size, &pass.drawing, shell);
        }
        let had_slow_work = self.was_told_of_slow_work.swap(false, Ordering::Relaxed)
            || wants_still
            || matches!(presented, Presented::Hidden | Presented::Lost);

        // What the user asked for shows in the next pass.
        let delay = if pass.intents.is_empty() { pass.repaint_after } else { Duration::ZERO };
        self.pass_wanted_at = shell.now().checked_add(time::nanos(delay));
        let drawn = Drawn { intents: pass.intents, waited, had_slow_work };
        Ok(Painted { drawn, presented, output: pass.platform })
    }

    /// The preferences as the user has them now.
    pub fn preferences(&self, shell: &Shell, window_size: Option<[u32; 2]>) -> Preferences {
        let view = &self.screen.interface.view;
        Preferences {
            light_theme: !view.theme.is_dark,
            zoom: view.zoom,
            window_size,
            lessons: shell.notices.progress.clone(),
            kept: shell.kept_texts().clone(),
        }
    }

    /// Fills in the About text, if it is empty or the present mode has changed.
    pub fn update_about(
        &mut self,
        notices: &mut Notices,
        pacer: &Pacer,
        system: impl FnOnce() -> String,
    ) {
        let Some(display) = &self.display else { return };
        if self.described_mode == Some(display.present_mode()) && !notices.about.is_empty() {
            return;
        }
        self.described_mode = Some(display.present_mode());
        notices.about = format!(
            "tickscope {} on {}\nAdapter: {}\nPresent mode: {:?}, at {} Hz{}",
            env!("CARGO_PKG_VERSION"),
            system(),
            display.renderer.gpu.describe(),
            display.present_mode(),
            with_decimals(pacer.rate().measured_hz, 2),
            if pacer.paces_itself() { ", paced by the app" } else { "" }
        );
    }

    /// It waits for the GPU, so it is for a window that is closing.
    pub fn screenshot(
        &mut self,
        window: &Window,
        size: PhysicalSize<u32>,
        shell: &Shell,
    ) -> Result<Image, GpuError> {
        let size = self.fit(size);
        let drawing = self.pass(window, size, shell).drawing;
        let (canvas, gpu) = self.draw_offscreen(size, &drawing, &shell.bench)?;
        canvas.read(gpu)
    }

    pub fn lose_display(&mut self, shell: &mut Shell) -> Result<(), GpuError> {
        self.still = None;
        let lost = self.display.take();
        self.described_mode = None;
        self.recoveries += 1;
        if self.recoveries > MOST_RECOVERIES {
            let trouble = lost.as_ref().and_then(|display| display.renderer.gpu.trouble());
            return Err(GpuError::KeepsFailing(trouble.unwrap_or("the surface was lost").into()));
        }
        shell.notices.say(DEVICE_WAS_RESET);
        Ok(())
    }

    fn fit(&self, size: PhysicalSize<u32>) -> [u32; 2] {
        self.display.as_ref().map_or(size.into(), |display| display.fit(size))
    }

    fn pass(&mut self, window: &Window, size: [u32; 2], shell: &Shell) -> Pass {
        // egui-winit would fill these in too, but it asks for the size, which is a round trip on X11.
        let mut input = self.input.egui_input_mut().take();
        input.time = Some(time::seconds(shell.now()));
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(window.scale_factor() as f32);
        let scale = egui_winit::pixels_per_point(&self.screen.context, window);
        let pixels = egui::Vec2::from(size.map(|side| side as f32));
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / scale));

        let mut pass = self.screen.pass(&shell.bench, &shell.notices, input);
        Rc::make_mut(&mut self.textures).follow(&pass.drawing.textures);
        match &mut self.display {
            Some(display) => display.renderer.take_textures(&mut pass.drawing),
            None => pass.drawing.textures.clear(),
        }
        pass
    }

    /// Also returns how long it spent waiting for the display, rasterising and presenting.
    fn present(
        &mut self,
        window: &Window,
        size: [u32; 2],
        drawing: &Drawing,
        shell: &Shell,
        presenting: Presenting,
    ) -> (Presented, Nanos) {
        let Some(display) = &mut self.display else { return (Presented::Lost, 0) };
        let before_acquiring = shell.now();
        let acquired = display.acquire(size, presenting.vsync);
        let waited = shell.now() - before_acquiring;
        let texture = match acquired {
            Ok(texture) => texture,
            Err(instead) => return (instead, waited),
        };
        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor::default());
        let commands = display.renderer.encode(drawing, shell.bench.run(), &target, size);

        let before_submitting = shell.now();
        let gpu = &display.renderer.gpu;
        gpu.queue.submit(commands);
        if let Some(time) = presenting.not_before {
            shell.platform.clock().wait_until(time);
        }
        // On Wayland this holds the next redraw back until the display is ready, even with vsync off.
        if presenting.vsync {
            window.pre_present_notify();
        }
        gpu.queue.present(texture);
        if gpu.trouble().is_none() {
            self.recoveries = 0;
        }
        (Presented::Shown, waited + shell.now() - before_submitting)
    }

    /// The picture takes some frames to come back.
    fn take_still(&mut self, size: [u32; 2], drawing: &Drawing, shell: &mut Shell) {
        match (self.still.take(), self.gpu()) {
            (Some(still), Some(gpu)) if still.has_ended(gpu) => shell.save_still(still.image()),
            (Some(still), _) => self.still = Some(still),
            (None, _) => match self.draw_offscreen(size, drawing, &shell.bench) {
                Ok((canvas, gpu)) => self.still = Some(canvas.start_reading(gpu)),
                Err(error) => shell.save_still(Err(error)),
            },
        }
    }

    fn draw_offscreen(
        &mut self,
        size: [u32; 2],
        drawing: &Drawing,
        bench: &Workbench,
    ) -> Result<(Canvas, &Gpu), GpuError> {
        let Some(display) = &mut self.display else {
            return Err(GpuError::Failed("the graphics device is gone".into()));
        };
        let canvas = display.renderer.canvas(size);
        let commands = display.renderer.encode(drawing, bench.run(), &canvas.view, size);
        display.renderer.gpu.queue.submit(commands);
        Ok((canvas, &display.renderer.gpu))
    }
}
