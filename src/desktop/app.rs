//! The event loop, and the one real frame.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::display::{Acquired, Display};
use super::pacer::{Pace, Pacer};
use super::window::{CHECK_EVERY, Frame};
use super::{Launch, LiveMachine, Shell, live};
use crate::formats::Failure;
use crate::formats::image::Image;
use crate::formats::output::Output;
use crate::formats::recording::Recording;
use crate::screen::render::{Canvas, Gpu, Textures};
use crate::screen::{Drawing, Screen};
use crate::sim::{Nanos, time};
use crate::study::Host;

/// The loop's own timers are rough, so it wakes this early and waits out the rest precisely.
const WAKE_EARLY: Duration = Duration::from_millis(if cfg!(windows) { 3 } else { 1 });
/// A hidden window on Wayland is told nothing; it only has its redraws withheld, at least this long.
const WITHHELD: Duration = Duration::from_millis(250);
/// So many new devices in a row that never showed a frame mean that none will.
const MOST_RECOVERIES: u32 = 5;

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
    /// In pixels, for this frame. Asking X11 takes a round trip.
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

    fn pace(&self) -> Pace {
        let (bench, usual) = (&self.shell.bench, Pace { vsync: true, limit: None });
        let settings = bench.selected_track().head().lane().settings();
        if bench.is_running_live() {
            Pace { vsync: settings.vsync, limit: settings.frame_limit }
        } else {
            usual
        }
    }

    fn redraw(&mut self, open: &mut Open) -> Result<(), String> {
        let now = Instant::now();
        if self
            .asked_to_redraw
            .take()
            .is_some_and(|asked| open.frame.is_wayland && now > asked + WITHHELD)
        {
            self.shell.bench.interrupt();
        }
        if open.frame.is_hidden(now) || self.due > now + 20 * WAKE_EARLY {
            return Ok(());
        }
        if open.frame.is_wayland {
            // It sends no event when the window enters a display.
            self.pacer.state_rate(open.frame.stated_hz());
        }
        live::wait_until(self.due);
        let mut host = LiveMachine::starting_now(self.pacer.nominal_hz());
        let delta = self
            .last_start
            .replace(host.frame_start)
            .map_or(0, |last| time::nanos(host.frame_start - last));
        if self.shell.bench.is_busy() && delta > 0 {
            self.pacer.observe(delta, self.pace());
        }
        self.shell.bench.update(&mut host, delta, self.pacer.real_hz());
        self.shell.poll();

        if open.display.is_none() {
            // Making a device takes a while, and that is no hitch of the loop under study.
            self.shell.bench.interrupt();
        }
        let input = self.take_input(open)?;
        let mut pass = self.screen.pass(&self.shell.bench, &self.shell.notices, input);
        open.input.handle_platform_output(&open.frame.window, pass.platform);
        let waited = self.draw(open, &mut pass.drawing)?;
        if self.shell.wants_still() {
            let still = self.still(open, &pass.drawing);
            self.shell.save_still(still);
        }
        self.shell.bench.charge_app((host.busy() - host.lanes_took - waited).max(0));

        let is_settled = pass.intents.is_empty() && !self.shell.is_working();
        self.wanted =
            if is_settled { Instant::now().checked_add(pass.repaint_after) } else { Some(now) };
        pass.intents.into_iter().for_each(|intent| self.shell.carry_out(intent));
        open.frame.show_state(self.shell.subject(), self.screen.interface.view.is_presenting);
        self.quit_at = self.quit_at.or(self.quit_after.map(|delay| Instant::now() + delay));
        let since_epoch = |instant: Instant| time::nanos(instant - self.epoch);
        let was_due =
            if host.frame_start > self.due + 2 * WAKE_EARLY { host.frame_start } else { self.due };
        self.due = self.epoch
            + time::duration(self.pacer.next_start(
                since_epoch(was_due),
                since_epoch(Instant::now()),
                self.pace(),
            ));
        Ok(())
    }

    /// Also replaces a display that was lost.
    fn take_input(&mut self, open: &mut Open) -> Result<egui::RawInput, String> {
        if let Some(display) = open
            .display
            .as_ref()
            .filter(|_| self.lose_device_at.take_if(|at| Instant::now() >= *at).is_some())
        {
            display.renderer.gpu.device.destroy();
        }
        let display = match &mut open.display {
            Some(display) => display,
            lost => lost.insert(Display::new(&open.instance, &open.frame.window, &self.textures)?),
        };
        let mut input = open.input.take_egui_input(&open.frame.window);
        let scale = egui_winit::pixels_per_point(&self.screen.context, &open.frame.window);
        open.size =
            display.fit(input.screen_rect.map_or(egui::Vec2::ZERO, |rect| rect.size() * scale));
        let points = egui::Vec2::from(open.size.map(|side| side as f32)) / scale;
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        Ok(input)
    }

    /// Returns how long it spent waiting for the display, rasterising and presenting.
    fn draw(&mut self, open: &mut Open, drawing: &mut Drawing) -> Result<Nanos, String> {
        self.textures.follow(&drawing.textures);
        let Some(display) = &mut open.display else { return Ok(0) };
        display.renderer.take_textures(drawing);
        let (size, mode, start) = (open.size, display.present_mode(), Instant::now());
        let texture = match display.acquire(size, self.pace().vsync) {
            Acquired::Texture(texture) => texture,
            Acquired::Skipped => return Ok(time::nanos(start.elapsed())),
            Acquired::Hidden => {
                self.shell.bench.interrupt();
                open.frame.rest();
                return Ok(time::nanos(start.elapsed()));
            }
            Acquired::Lost => return self.lose_display(open).map(|()| 0),
        };
        let waited = start.elapsed();
        let commands = display.renderer.encode(
            drawing,
            &self.shell.bench,
            &texture.texture.create_view(&wgpu::TextureViewDescriptor::default()),
            size,
        );
        let submitted = Instant::now();
        display.renderer.gpu.queue.submit(commands);
        // On Wayland this holds the next redraw back until the display is ready, even with vsync off.
        if self.pace().vsync {
            open.frame.window.pre_present_notify();
        }
        display.renderer.gpu.queue.present(texture);
        if display.renderer.gpu.trouble().is_none() {
            self.recoveries = 0;
        }
        if mode != display.present_mode() || self.shell.notices.about.is_empty() {
            self.shell.notices.about = about(display, &self.pacer);
        }
        Ok(time::nanos(waited + submitted.elapsed()))
    }

    fn lose_display(&mut self, open: &mut Open) -> Result<(), String> {
        let why = open
            .display
            .take()
            .and_then(|display| display.renderer.gpu.trouble().map(str::to_owned))
            .unwrap_or("the surface was lost".into());
        self.recoveries += 1;
        self.shell.notices.about.clear();
        self.shell.bench.interrupt();
        self.shell.say("The graphics device was reset. The run goes on.".into());
        if self.recoveries > MOST_RECOVERIES {
            Err(format!("drawing keeps failing: {why}"))
        } else {
            Ok(())
        }
    }

    fn still(&self, open: &mut Open, drawing: &Drawing) -> Result<Image, String> {
        let display = open.display.as_mut().ok_or("the graphics device is gone")?;
        let canvas = Canvas::new(&display.renderer, open.size);
        let commands =
            display.renderer.encode(drawing, &self.shell.bench, &canvas.view, canvas.size);
        display.renderer.gpu.queue.submit(commands);
        canvas.read(&display.renderer.gpu)
    }

    fn save_screenshot(&mut self, open: &mut Open, mut output: Output) -> Result<(), Failure> {
        let input = self.take_input(open).map_err(Failure::Computer)?;
        let mut drawing = self.screen.pass(&self.shell.bench, &self.shell.notices, input).drawing;
        open.display.iter_mut().for_each(|display| display.renderer.take_textures(&mut drawing));
        let image = self.still(open, &drawing).map_err(Failure::Computer)?;
        output.write(|out| image.write_png(out))?;
        output.publish()
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, why: String) {
        self.failure.get_or_insert(Failure::Computer(why));
        event_loop.exit();
    }

    fn want_a_pass(&mut self) {
        self.wanted = Some(self.epoch);
    }
}

fn about(display: &Display, pacer: &Pacer) -> String {
    format!(
        "tickscope {} on {} {}\nAdapter: {}\nPresent mode: {:?}, at {} Hz{}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH,
        display.renderer.gpu.describe(),
        display.present_mode(),
        time::with_decimals(pacer.real_hz(), 2),
        if pacer.paces_itself() { ", paced by the app" } else { "" }
    )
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
