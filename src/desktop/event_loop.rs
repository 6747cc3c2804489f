//! winit calls these methods as things happen. They decide when to run a frame, and when to rest.

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::dialogs::DialogParent;
use super::holds::HoldWatch;
use super::open_window::OpenWindow;
use super::settings_file::SettingsWriter;
use super::{CHECK_EVERY, Output, SystemClock, WindowError};
use crate::app::{App, Request, TIMER_SLACK};
use crate::machine::Clock;
use crate::units::{MILLISECOND, Nanos};

/// A hidden window on Wayland is told nothing; it only has its redraws withheld, at least this long.
const WITHHELD: Nanos = 250 * MILLISECOND;
/// The system may ask for a redraw at any time. One that comes earlier than this is not waited out.
const LONGEST_WAIT: Nanos = 20 * TIMER_SLACK;

#[derive(derive_more::From)]
pub enum Wake {
    AccessKit(accesskit_winit::Event),
    /// A background task has a result.
    Task,
}

pub struct Handler {
    app: App,
    clock: SystemClock,
    /// It exists only while the system lets the app have a window.
    open: Option<OpenWindow>,
    proxy: EventLoopProxy<Wake>,
    failure: Option<WindowError>,
    /// When the interface wants another pass, even though nothing is running.
    pass_wanted_at: Option<Nanos>,
    asked_to_redraw_at: Option<Nanos>,
    holds: HoldWatch,
    dialog_parent: DialogParent,
    settings: SettingsWriter,

    /// This counts from the first frame.
    pub quit_after: Option<Nanos>,
    quit_at: Option<Nanos>,
    pub lose_device_at: Option<Nanos>,
    pub screenshot: Option<Output>,
}

impl Handler {
    pub fn new(
        mut app: App,
        clock: SystemClock,
        proxy: EventLoopProxy<Wake>,
        dialog_parent: DialogParent,
    ) -> Self {
        let settings = SettingsWriter::open();
        app.shell.recall(settings.latest());
        Self {
            app,
            clock,
            open: None,
            proxy,
            failure: None,
            pass_wanted_at: Some(0),
            asked_to_redraw_at: None,
            holds: HoldWatch::default(),
            dialog_parent,
            settings,
            quit_after: None,
            quit_at: None,
            lose_device_at: None,
            screenshot: None,
        }
    }

    pub fn finish(self) -> Result<(), WindowError> {
        self.failure.map_or(Ok(()), Err)
    }

    fn redraw(&mut self) -> Result<(), WindowError> {
        let Some(open) = &mut self.open else { return Ok(()) };
        let now = self.clock.now();
        let was_withheld =
            self.asked_to_redraw_at.take().is_some_and(|asked| now > asked + WITHHELD);
        if open.window.is_wayland {
            if was_withheld {
                self.app.rest();
            }
            // It sends no event when the window enters a display.
            self.app.pacer.state_rate(open.window.stated_hz());
        }
        if open.window.is_hidden(now) || self.app.due() > now + LONGEST_WAIT {
            return Ok(());
        }
        if self.lose_device_at.take_if(|at| now >= *at).is_some() {
            open.destroy_device();
        }

        self.app.frame(|shell, pace| open.draw(shell, pace))?;

        let shell = &mut self.app.shell;
        let system = || format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
        open.painter.update_about(&mut shell.notices, &self.app.pacer, system);
        open.show_title(shell.title());
        self.pass_wanted_at =
            if shell.is_working() { Some(now) } else { open.painter.pass_wanted_at };
        self.start_countdown();
        self.store_preferences(false);
        Ok(())
    }

    /// Once the app is leaving, this waits until the preferences have been written or have failed.
    fn store_preferences(&mut self, is_leaving: bool) {
        if let Some(open) = &self.open {
            let window_size = open.window.chosen_size.or(self.settings.latest().window_size);
            self.settings.store(open.painter.preferences(&self.app.shell, window_size));
        }
        if is_leaving {
            self.settings.settle();
        }
        while let Some(error) = self.settings.next_error() {
            self.app.shell.report_store_error(&error);
            self.want_a_pass();
        }
    }

    fn note_any_hold(&mut self) {
        if self.holds.take_back(self.clock.now()) && cfg!(windows) {
            self.app.note_window_held();
        }
    }

    fn start_countdown(&mut self) {
        if let Some(delay) = self.quit_after.take() {
            self.quit_at = Some(self.clock.now() + delay);
        }
    }

    /// Asks for a redraw if one is due. Otherwise, returns when to look again, if ever.
    fn plan_next_frame(&mut self, now: Nanos) -> Option<Nanos> {
        let window = &mut self.open.as_mut()?.window;
        if window.is_hidden(now) {
            self.app.rest();
            self.app.keep_up_unseen();
            self.asked_to_redraw_at = None;
            self.start_countdown();
            return Some(now + CHECK_EVERY);
        }
        let wanted = if self.app.shell.bench.is_busy() { now } else { self.pass_wanted_at? };
        let next = wanted.max(self.app.due() - TIMER_SLACK);
        if next > now {
            return Some(next);
        }
        let asked_at = *self.asked_to_redraw_at.get_or_insert(now);
        window.handle.request_redraw();
        if now > asked_at + WITHHELD {
            self.app.keep_up_unseen();
        }
        self.app.shell.is_following().then_some(now + CHECK_EVERY)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure.get_or_insert(error);
        event_loop.exit();
    }

    fn want_a_pass(&mut self) {
        self.pass_wanted_at = Some(0);
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        self.holds.hand_over(self.clock.now());
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        let preferences = self.settings.latest();
        match OpenWindow::new(event_loop, self.proxy.clone(), self.clock.now(), preferences) {
            Ok(open) => {
                self.app.pacer.state_rate(open.window.stated_hz());
                self.dialog_parent.set(&open.window.handle);
                self.open = Some(open);
                #[cfg(target_os = "macos")]
                super::mac_menu::make_quit_close_the_window();
                #[cfg(windows)]
                super::console::close_if_ours_alone();
            }
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            self.note_any_hold();
            if let Err(error) = self.redraw() {
                self.fail(event_loop, error);
            }
            self.holds.hand_over(self.clock.now());
            return;
        }
        let Some(open) = &mut self.open else { return };
        let needs_a_pass = open.take_event(&event);
        match event {
            WindowEvent::CloseRequested => self.app.request(Request::Quit),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.app.request(Request::OpenPath(path)),
            WindowEvent::Moved(_)
            | WindowEvent::Resized(_)
            | WindowEvent::Focused(_)
            | WindowEvent::ScaleFactorChanged { .. } => {
                self.app.pacer.state_rate(open.window.stated_hz());
                self.app.shell.notices.about.clear();
            }
            _ => {}
        }
        if needs_a_pass {
            self.want_a_pass();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        if let (Wake::AccessKit(event), Some(open)) = (wake, &mut self.open) {
            open.take_screen_reader_event(event.window_event);
        }
        self.want_a_pass();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.note_any_hold();
        if self.app.shell.is_done() {
            self.store_preferences(true);
        }
        let now = self.clock.now();
        if self.app.shell.is_done() || self.quit_at.is_some_and(|at| now >= at) {
            event_loop.exit();
            return;
        }
        let wake_at = self.plan_next_frame(now).into_iter().chain(self.quit_at).min();
        event_loop.set_control_flow(match wake_at {
            Some(time) => ControlFlow::WaitUntil(self.clock.instant(time)),
            None => ControlFlow::Wait,
        });
    }

    /// GPU objects must go while the display connection is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.store_preferences(true);
        if let (Some(mut open), Some(output), None) =
            (self.open.take(), self.screenshot.take(), &self.failure)
        {
            self.failure = open.save_screenshot(&self.app.shell, output).err();
        }
        // When macOS quits the app the loop never returns, so the last rows are written here.
        if let Err(error) = self.app.shell.finish() {
            self.failure.get_or_insert(error.into());
        }
    }
}
