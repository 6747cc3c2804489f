//! One real frame: read the clock, run the lanes, lay out the panels, draw.

use std::time::{Duration, Instant};

use super::{App, Open, WAKE_EARLY};
use crate::desktop::display::{Acquired, Display};
use crate::desktop::pacer::{Pace, Pacer};
use crate::desktop::{LiveMachine, live};
use crate::formats::Failure;
use crate::formats::image::Image;
use crate::formats::output::Output;
use crate::screen::Drawing;
use crate::screen::render::Canvas;
use crate::sim::{Nanos, time};
use crate::study::Host;

/// A hidden window on Wayland is told nothing; it only has its redraws withheld, at least this long.
const WITHHELD: Duration = Duration::from_millis(250);
/// So many new devices in a row that never showed a frame mean that none will.
const MOST_RECOVERIES: u32 = 5;

impl App {
    fn pace(&self) -> Pace {
        let (bench, usual) = (&self.shell.bench, Pace { vsync: true, limit: None });
        let settings = bench.selected_track().head().lane().settings();
        if bench.is_running_live() {
            Pace { vsync: settings.vsync, limit: settings.frame_limit }
        } else {
            usual
        }
    }

    pub(super) fn redraw(&mut self, open: &mut Open) -> Result<(), String> {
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
        // egui-winit would fill these in too, but it asks for the size, which is a round trip on X11.
        let mut input = open.input.egui_input_mut().take();
        input.time = Some(self.epoch.elapsed().as_secs_f64());
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(open.frame.window.scale_factor() as f32);
        let scale = egui_winit::pixels_per_point(&self.screen.context, &open.frame.window);
        open.size = display.fit(open.frame.size);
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

    pub(super) fn save_screenshot(
        &mut self,
        open: &mut Open,
        mut output: Output,
    ) -> Result<(), Failure> {
        let input = self.take_input(open).map_err(Failure::Computer)?;
        let mut drawing = self.screen.pass(&self.shell.bench, &self.shell.notices, input).drawing;
        open.display.iter_mut().for_each(|display| display.renderer.take_textures(&mut drawing));
        let image = self.still(open, &drawing).map_err(Failure::Computer)?;
        output.write(|out| image.write_png(out))?;
        output.publish()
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
