//! The event loop: when to draw, and when to rest.

mod redraw;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::display::Display;
use super::pacer::Pacer;
use super::window::{CHECK_EVERY, Frame};
use super::{Launch, Shell};
use crate::formats::Failure;
use crate::formats::output::Output;
use crate::formats::recording::Recording;
use crate::screen::Screen;
use crate::screen::render::{Gpu, Textures};

/// The loop's own timers are rough, so it wakes this early and waits out the rest precisely.
const WAKE_EARLY: Duration = Duration::from_millis(if cfg!(windows) { 3 } else { 1 });

pub enum Wake {
    AccessKit(accesskit_winit::Event),
    /// A background task has news.
    Task,
}

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::AccessKit(event)
    }
}

/// What exists only while the system lets the app have a window. The display is dropped first.
struct Open {
    display: Option<Display>,
    instance: wgpu::Instance,
    input: egui_winit::State,
    frame: Frame,
    /// What is drawn, in pixels.
    size: [u32; 2],
}

pub struct App {
    shell: Shell,
    screen: Screen,
    textures: Textures,
    open: Option<Open>,
    proxy: EventLoopProxy<Wake>,
    failure: Option<Failure>,
    recoveries: u32,

    pacer: Pacer,
    epoch: Instant,
    last_start: Option<Instant>,
    /// The next frame may not start before this.
    due: Instant,
    /// When the interface wants another pass, even though nothing is running.
    wanted: Option<Instant>,
    asked_to_redraw: Option<Instant>,

    /// From the first frame.
    quit_after: Option<Duration>,
    quit_at: Option<Instant>,
    lose_device_at: Option<Instant>,
    screenshot: Option<Output>,
}

impl App {
    pub fn new(
        launch: Launch,
        recording: Option<Recording>,
        proxy: EventLoopProxy<Wake>,
    ) -> Result<Self, Failure> {
        let (waker, epoch) = (proxy.clone(), Instant::now());
        let mut shell = Shell::new(
            launch.opened,
            launch.capture,
            launch.overrides,
            Arc::new(move || _ = waker.send_event(Wake::Task)),
        );
        shell.record(recording);
        Ok(Self {
            shell,
            screen: Screen::default(),
            textures: Textures::default(),
            open: None,
            proxy,
            failure: None,
            recoveries: 0,
            pacer: Pacer::default(),
            epoch,
            last_start: None,
            due: epoch,
            wanted: Some(epoch),
            asked_to_redraw: None,
            quit_after: launch.quit_after,
            quit_at: None,
            lose_device_at: launch.lose_device_after.map(|delay| epoch + delay),
            screenshot: launch.screenshot.as_deref().map(Output::create).transpose()?,
        })
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<Open, String> {
        let frame = Frame::new(event_loop)?;
        // Without the display's handle, the OpenGL fallback finds no adapter.
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(event_loop.owned_display_handle()),
        ));
        let display = Display::new(&instance, &frame.window, &self.textures)?;
        let (scale, largest) =
            (frame.window.scale_factor() as f32, display.renderer.gpu.largest_side() as usize);
        let mut input = egui_winit::State::new(
            self.screen.context.clone(),
            egui::ViewportId::ROOT,
            event_loop,
            Some(scale),
            None,
            Some(largest.min(4_096)),
        );
        input.init_accesskit(event_loop, &frame.window, self.proxy.clone());
        frame.window.set_visible(true);
        self.pacer.state_rate(frame.stated_hz());
        Ok(Open { display: Some(display), instance, input, frame, size: [1, 1] })
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, why: String) {
        self.failure.get_or_insert(Failure::Computer(why));
        event_loop.exit();
    }

    fn want_a_pass(&mut self) {
        self.wanted = Some(self.epoch);
    }
}

impl ApplicationHandler<Wake> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open_window(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(why) => self.fail(event_loop, why),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(mut open) = self.open.take() else { return };
        open.frame.notice(&event);
        if event != WindowEvent::RedrawRequested
            && open.input.on_window_event(&open.frame.window, &event).repaint
        {
            self.want_a_pass();
        }
        match event {
            WindowEvent::RedrawRequested => {
                self.redraw(&mut open).unwrap_or_else(|why| self.fail(event_loop, why));
            }
            WindowEvent::CloseRequested => self.shell.ask_to_quit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.shell.open_path(&path),
            WindowEvent::Moved(_)
            | WindowEvent::Resized(_)
            | WindowEvent::Focused(_)
            | WindowEvent::ScaleFactorChanged { .. } => {
                self.pacer.state_rate(open.frame.stated_hz());
                self.shell.notices.about.clear();
            }
            _ => {}
        }
        self.open = Some(open);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        if let (Wake::AccessKit(event), Some(open)) = (wake, &mut self.open) {
            match event.window_event {
                accesskit_winit::WindowEvent::InitialTreeRequested => {
                    self.screen.context.enable_accesskit();
                }
                accesskit_winit::WindowEvent::ActionRequested(request) => {
                    open.input.on_accesskit_action_request(request);
                }
                accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                    self.screen.context.disable_accesskit();
                }
            }
        }
        self.want_a_pass();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.shell.is_done() || self.quit_at.is_some_and(|at| now >= at) {
            return event_loop.exit();
        }
        let Some(open) = &mut self.open else { return };
        let next = if open.frame.is_hidden(now) {
            self.shell.bench.interrupt();
            self.asked_to_redraw = None;
            self.quit_at = self.quit_at.or(self.quit_after.map(|delay| now + delay));
            Some(now + CHECK_EVERY)
        } else {
            let wanted = if self.shell.bench.is_busy() { Some(now) } else { self.wanted };
            match wanted.map(|wanted| wanted.max(self.due.checked_sub(WAKE_EARLY).unwrap_or(now))) {
                Some(next) if next <= now => {
                    self.asked_to_redraw.get_or_insert(now);
                    open.frame.window.request_redraw();
                    None
                }
                next => next,
            }
        };
        event_loop.set_control_flow(
            next.into_iter()
                .chain(self.quit_at)
                .min()
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    /// GPU objects must go while the display connection is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let (Some(mut open), Some(output), None) =
            (self.open.take(), self.screenshot.take(), &self.failure)
        {
            self.failure = self.save_screenshot(&mut open, output).err();
        }
        // When macOS quits the app the loop never returns, so the last rows are written here.
        self.failure = self.failure.take().or(self.shell.finish().err());
    }
}
