//! winit calls these methods as things happen. The browser decides when a frame may run.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::address::{self, AddressBar, Destination};
use super::local_storage::LocalStorage;
use super::page_window::PageWindow;
use super::{Api, Background, LastFrame, Wake, Waker, page, settling};
use crate::app::{App, Command, Pacer, PreferenceStore, Presenting, Request, Shell};
use crate::document::{OpeningId, Page};
use crate::screen::render::GpuError;
use crate::units::{MILLISECOND, Nanos, time};

/// The layout takes a few passes to settle, and each has glyphs to rasterise.
const WARMING_PASSES: u32 = 3;
/// A sweep's share of a frame, unless the run is live.
const SWEEP_TIME: Nanos = 12 * MILLISECOND;
/// A frame that is due this near to the next refresh is left to that one.
const REFRESH_SLACK: Nanos = 2 * MILLISECOND;

const LOSSES_BEFORE_WEBGL: u32 = 2;

const NO_GRAPHICS: &str = "tickscope needs WebGPU or WebGL2, and this browser gives it neither. \
                           Turn on graphics acceleration in the browser's settings, or try another browser.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Connecting,
    /// The page says why there is nothing to draw on.
    Failed,
    /// The screen is drawn, and the run stands still for so many more passes.
    Warming(u32),
    Settling,
    Running,
}

impl Stage {
    fn has_a_display(self) -> bool {
        !matches!(self, Self::Connecting | Self::Failed)
    }
}

pub struct Handler {
    app: App,
    /// It is there once winit has started.
    window: Option<PageWindow>,
    stage: Stage,
    /// How many have begun. Each follows some drawing.
    settlings: u64,
    losses: u32,
    is_hidden: bool,
    is_measuring: bool,
    pass_wanted_at: Option<Nanos>,
    /// What the last settling took the screen to be.
    screen: page::ScreenShape,
    address: AddressBar,
    /// The opening that Back or Forward would leave, while the user is asked about its work.
    move_in_question: Option<OpeningId>,
    store: PreferenceStore<LocalStorage>,
    waker: Waker,
    background: Rc<Background>,
    last_frame: Rc<LastFrame>,
}

impl Handler {
    pub fn new(
        mut app: App,
        waker: Waker,
        background: Rc<Background>,
        last_frame: Rc<LastFrame>,
    ) -> Self {
        let mut store = PreferenceStore::new(LocalStorage);
        // Many who read an embedded lesson have storage blocked. They hear of it once it matters.
        app.shell.recall(&store.load().unwrap_or_default());
        Self {
            address: AddressBar::default(),
            move_in_question: None,
            app,
            window: None,
            stage: Stage::Connecting,
            settlings: 0,
            losses: 0,
            is_hidden: false,
            is_measuring: false,
            pass_wanted_at: Some(0),
            screen: page::screen_shape(),
            store,
            waker,
            background,
            last_frame,
        }
    }

    fn redraw(&mut self) -> Result<(), GpuError> {
        let Some(window) = &mut self.window else { return Ok(()) };
        if self.is_hidden || !self.stage.has_a_display() {
            return Ok(());
        }
        if window.has_lost_its_context() {
            return window.painter.lose_display(&mut self.app.shell);
        }
        match self.stage {
            Stage::Warming(passes_left) => self.warm(passes_left)?,
            Stage::Running => self.run_frame()?,
            Stage::Connecting | Stage::Failed | Stage::Settling => return Ok(()),
        }
        self.tell_the_page();
        Ok(())
    }

    fn warm(&mut self, passes_left: u32) -> Result<(), GpuError> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let presenting = Presenting { vsync: true, not_before: None };
        for intent in window.draw(&mut self.app.shell, presenting)?.intents {
            self.app.shell.carry_out(intent);
        }
        if passes_left > 1 {
            self.stage = Stage::Warming(passes_left - 1);
        } else if let Some(gpu) = window.painter.gpu().cloned() {
            self.settlings += 1;
            self.stage = Stage::Settling;
            page::show_app();
            let waker = self.waker.clone();
            let number = self.settlings;
            spawn_local(
                async move { waker.send(Wake::Settled(number, settling::settle(&gpu).await)) },
            );
        }
        Ok(())
    }

    fn run_frame(&mut self) -> Result<(), GpuError> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let now = self.app.shell.now();
        let refresh = time::period_of(self.app.pacer.rate().stated_hz);
        // Only a frame limit makes a frame wait.
        if self.app.due() > now + (refresh - REFRESH_SLACK).max(0) {
            return Ok(());
        }
        if self.background.was_page_held() {
            self.app.rest();
        }
        let background = &self.background;
        self.app.frame(|shell: &mut Shell, presenting| {
            let drawn = window.draw(shell, presenting)?;
            let is_live = shell.bench.run().transport().follows_clock();
            let deadline = if is_live { now + refresh / 2 } else { shell.now() + SWEEP_TIME };
            background.sweep_until(|| shell.now() >= deadline);
            Ok(drawn)
        })?;
        let is_working = self.app.shell.is_working() || self.background.is_sweeping();
        self.pass_wanted_at = if is_working { Some(now) } else { window.painter.pass_wanted_at };
        // The window may have been moved to a display with another rate.
        if self.screen != page::screen_shape() {
            self.start_warming();
        } else if self.app.pacer.is_outrun() && !self.is_measuring {
            self.is_measuring = true;
            let waker = self.waker.clone();
            spawn_local(async move { waker.send(Wake::Measured(settling::measure_rate().await)) });
        }
        Ok(())
    }

    fn start_warming(&mut self) {
        self.app.rest();
        self.stage = Stage::Warming(WARMING_PASSES);
    }

    fn adopt_rate(&mut self, hz: Option<f64>) {
        self.app.pacer = Pacer::driven_by_display(hz.unwrap_or(self.app.pacer.rate().stated_hz));
        self.app.shell.notices.about.clear();
    }

    fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        if self.stage == Stage::Running {
            self.start_warming();
        }
    }

    /// A browser's WebGPU may give a device and then fail at whatever is drawn with it.
    fn reconnect(&mut self, event_loop: &ActiveEventLoop) {
        self.losses += 1;
        let api = if self.losses < LOSSES_BEFORE_WEBGL { Api::WebGpu } else { Api::WebGl };
        self.connect(event_loop, api);
    }

    fn tell_the_page(&mut self) {
        self.settle_move();
        let Some(PageWindow { painter, .. }) = &mut self.window else { return };
        let shell = &mut self.app.shell;
        painter.update_about(&mut shell.notices, &self.app.pacer, page::user_agent);
        if let Err(error) = self.store.store(painter.preferences(shell, None)) {
            shell.report_store_error(&error);
            self.pass_wanted_at = Some(0);
        }
        page::set_title(&shell.title());
        // The frame's commands may have opened something else, which closes the page.
        painter.screen.interface.view.follow(&shell.bench);
        self.address.follow(shell, painter.screen.interface.view.page());
        self.last_frame.has_unsaved_work.set(shell.has_unsaved_work());
        let has_focus = painter.screen.context.memory(|memory| memory.focused().is_some());
        self.last_frame.has_focused_control.set(has_focus);
    }

    fn connect(&mut self, event_loop: &ActiveEventLoop, api: Api) {
        self.app.rest();
        self.stage = Stage::Connecting;
        // A new canvas is taken to be in view, until winit says otherwise.
        self.is_hidden = false;
        if let Some(Err(error)) = self.window.as_mut().map(|window| window.reopen(event_loop, api))
        {
            self.fail(&GpuError::Failed(error.to_string()));
        }
    }

    fn fail(&mut self, error: &GpuError) {
        self.stage = Stage::Failed;
        let has_drawn = self.settlings > 0;
        let text = match error {
            GpuError::NoAdapter if !has_drawn => NO_GRAPHICS.into(),
            GpuError::NoAdapter => {
                "The browser has taken the graphics away. The run is kept.".into()
            }
            _ => format!("tickscope cannot draw, since {error}."),
        };
        page::show_failure(&text, has_drawn);
    }

    /// Goes where the address bar, Back or Forward has led.
    fn follow_the_address(&mut self) {
        let request = match self.address.request_for_move(&self.app.shell) {
            Ok(request) => request,
            Err(error) => return self.app.shell.notices.report(Err(error)),
        };
        self.show_page(None);
        let left = self.app.shell.bench.document().opening();
        if let Some(request) = request {
            self.app.request(request);
        }
        if self.app.shell.notices.question.is_some() {
            self.move_in_question = Some(left);
        } else {
            self.go_to(address::destination());
        }
    }

    /// Finishes a move that had to ask about unsaved work, once the user has answered.
    fn settle_move(&mut self) {
        let is_answered = self.app.shell.notices.question.is_none();
        let Some(left) = self.move_in_question.take_if(|_| is_answered) else { return };
        if self.app.shell.bench.document().opening() == left {
            self.address.call_off_move();
        } else {
            self.go_to(address::destination());
        }
    }

    fn go_to(&mut self, Destination { step, has_all_controls, page }: Destination) {
        if let Some(step) = step {
            let left_step = self.app.shell.bench.session().left_step();
            if left_step.is_some_and(|left| left != step || !has_all_controls) {
                self.app.request(Request::BackToLesson);
            }
            if self.app.shell.bench.lesson().is_some_and(|open| open.index() != step) {
                self.app.request(Command::GoToStep(step));
            }
            if has_all_controls {
                self.app.request(Command::LeaveLesson);
            }
        }
        self.show_page(page);
    }

    fn show_page(&mut self, page: Option<Page>) {
        let Some(window) = &mut self.window else { return };
        let view = &mut window.painter.screen.interface.view;
        view.follow(&self.app.shell.bench);
        if let Some(command) = view.show_page(page, self.app.shell.bench.run()) {
            self.app.request(command);
        }
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.window = Some(PageWindow::new(event_loop, self.store.own(), self.waker.clone()));
            self.go_to(address::destination());
            self.connect(event_loop, Api::WebGpu);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A canvas that was replaced is still heard of, as it goes out of view.
        let Some(window) = self.window.as_mut().filter(|window| window.id() == Some(id)) else {
            return;
        };
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.redraw();
                let is_lost = self.window.as_ref().is_some_and(|own| own.painter.gpu().is_none());
                match drawn {
                    Err(error) => self.fail(&error),
                    Ok(()) if is_lost && self.stage.has_a_display() => self.reconnect(event_loop),
                    Ok(()) => {}
                }
            }
            WindowEvent::Occluded(is_hidden) => self.set_hidden(is_hidden),
            event => {
                if window.take_event(&event) {
                    self.pass_wanted_at = Some(0);
                }
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        let Some(window) = &mut self.window else { return };
        self.pass_wanted_at = Some(0);
        match wake {
            Wake::Connected(Ok(display)) => {
                window.painter.attach(*display);
                self.start_warming();
            }
            Wake::Connected(Err(_)) if window.api() == Some(Api::WebGpu) => {
                self.connect(event_loop, Api::WebGl);
            }
            Wake::Connected(Err(error)) => self.fail(&error),
            Wake::Settled(number, hz)
                if self.stage == Stage::Settling && number == self.settlings =>
            {
                self.adopt_rate(hz);
                self.screen = page::screen_shape();
                self.stage = Stage::Running;
            }
            Wake::Measured(hz) => {
                self.is_measuring = false;
                // Frames that were late may have made it seem slower.
                self.adopt_rate(hz.filter(|&hz| hz > self.app.pacer.rate().stated_hz));
            }
            Wake::Retry => {
                page::show_app();
                self.reconnect(event_loop);
            }
            // winit misses the return of a page that was hidden before its canvas was first seen.
            Wake::VisibilityChanged => self.set_hidden(page::document().hidden()),
            Wake::AddressChanged => self.follow_the_address(),
            // A hidden tab draws no frame, and may be closed before it draws another.
            Wake::StorageChanged => {
                if let Err(error) = self.store.check() {
                    self.app.shell.report_store_error(&error);
                    self.tell_the_page();
                }
            }
            Wake::FullScreenChanged => window.follow_full_screen(),
            // The shell has said that it was copied.
            Wake::CopyRefused => self.app.request(Request::Dismiss),
            Wake::OutlineWanted => window.painter.screen.context.enable_accesskit(),
            Wake::Input(event) => window.painter.input.egui_input_mut().events.push(event),
            Wake::Settled(..) | Wake::Frame => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = self.app.shell.now();
        let wanted_at = match self.stage {
            _ if self.is_hidden => None,
            Stage::Connecting | Stage::Failed | Stage::Settling => None,
            Stage::Running if !self.app.shell.bench.is_busy() => self.pass_wanted_at,
            Stage::Running | Stage::Warming(..) => Some(now),
        };
        event_loop.set_control_flow(ControlFlow::Wait);
        match (wanted_at, &self.window) {
            (Some(time), _) if time > now => {
                event_loop.set_control_flow(ControlFlow::wait_duration(time::duration(time - now)));
            }
            (Some(_), Some(window)) => window.request_redraw(),
            _ => {}
        }
    }
}
