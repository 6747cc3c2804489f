//! The canvas with its painter, joined to the page's fonts, clipboard and screen readers.

use egui::OutputCommand;
use egui::os::OperatingSystem;
use winit::error::OsError;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::outline::Outline;
use super::{Api, CanvasWindow, Wake, Waker, glyphs, page};
use crate::app::{Drawn, Presenting, Shell};
use crate::formats::preferences::Preferences;
use crate::screen::render::GpuError;
use crate::window::{Painted, Painter};

pub struct PageWindow {
    pub painter: Painter,
    /// `None` until it is first opened.
    canvas: Option<CanvasWindow>,
    outline: Outline,
    was_presenting: bool,
    waker: Waker,
}

impl PageWindow {
    pub fn new(event_loop: &ActiveEventLoop, preferences: &Preferences, waker: Waker) -> Self {
        let mut painter = Painter::new(event_loop, preferences, &glyphs::FACES);
        if page::is_used_by_touch() {
            // egui scrolls by a drag only once it has seen a touch, so the first swipe would be lost.
            painter.input.egui_input_mut().events.push(egui::Event::Touch {
                device_id: egui::TouchDeviceId(0),
                id: egui::TouchId(0),
                phase: egui::TouchPhase::Cancel,
                pos: egui::Pos2::ZERO,
                force: None,
            });
        }
        // It decides between Ctrl and Command.
        painter.screen.context.set_os(OperatingSystem::from_user_agent(&page::user_agent()));
        glyphs::add_to(&painter.screen.context, painter.slow_work_reporter());
        let outline = Outline::new(waker.clone());
        Self { painter, canvas: None, outline, was_presenting: false, waker }
    }

    /// Puts a new canvas in the old one's place, since a canvas keeps the first context that it got.
    pub fn reopen(&mut self, event_loop: &ActiveEventLoop, api: Api) -> Result<(), OsError> {
        self.canvas = None;
        let textures = self.painter.textures();
        self.canvas = Some(CanvasWindow::open(event_loop, api, textures, &self.waker)?);
        Ok(())
    }

    pub fn id(&self) -> Option<WindowId> {
        self.canvas.as_ref().map(|canvas| canvas.handle.id())
    }

    pub fn api(&self) -> Option<Api> {
        self.canvas.as_ref().map(|canvas| canvas.api)
    }

    pub fn has_lost_its_context(&self) -> bool {
        self.canvas.as_ref().is_some_and(CanvasWindow::has_lost_its_context)
    }

    pub fn request_redraw(&self) {
        if let Some(canvas) = &self.canvas {
            canvas.handle.request_redraw();
        }
    }

    /// Returns whether the interface needs a pass because of it.
    pub fn take_event(&mut self, event: &WindowEvent) -> bool {
        let Some(canvas) = &self.canvas else { return false };
        self.painter.input.on_window_event(&canvas.handle, event).repaint
    }

    pub fn draw(&mut self, shell: &mut Shell, presenting: Presenting) -> Result<Drawn, GpuError> {
        let Some(canvas) = &self.canvas else { return Ok(Drawn::default()) };
        let Painted { drawn, mut output, .. } =
            self.painter.draw(&canvas.handle, canvas.size(), shell, presenting)?;
        for command in std::mem::take(&mut output.commands) {
            if let OutputCommand::CopyText(text) = command {
                let waker = self.waker.clone();
                page::copy(text, move || waker.send(Wake::CopyRefused));
            }
        }
        if let Some(update) = output.accesskit_update.take() {
            self.outline.follow(&update, self.painter.screen.context.zoom_factor());
        }
        self.painter.input.handle_platform_output(&canvas.handle, output);

        let is_presenting = self.painter.screen.interface.view.is_presenting;
        if is_presenting != self.was_presenting {
            self.was_presenting = is_presenting;
            page::set_full_screen(is_presenting);
        }
        Ok(drawn)
    }

    /// The browser keeps the Escape that ends full screen.
    pub fn follow_full_screen(&mut self) {
        if !page::is_full_screen() {
            self.painter.screen.interface.view.is_presenting = false;
        }
    }
}
