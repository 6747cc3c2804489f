//! `tickscope shot`: the whole screen, with no window.

use super::arguments::{CapturePart, ShotArguments};
use super::terminal;
use crate::formats::Failure;
use crate::formats::image::{Animation, Image};
use crate::formats::output::Output;
use crate::formats::scenario::Opened;
use crate::screen::render::{Canvas, Gpu, Renderer, Textures};
use crate::screen::ui::Notices;
use crate::screen::{Screen, theme};
use crate::sim::time::{self, MILLISECOND, SECOND, readable};
use crate::sim::{Mode, Nanos};
use crate::study::capture::Capture;
use crate::study::{Command, Unhurried, Workbench};

const MOST_GIF_FRAMES: Nanos = 3_000;
/// The layout takes a few passes to settle: one for the zoom, and one for what sizes itself.
const SETTLING_PASSES: usize = 3;

/// A screen that draws into a texture.
pub struct Studio {
    pub screen: Screen,
    pub renderer: Renderer,
    pub canvas: Canvas,
    notices: Notices,
    scale: f32,
    /// In seconds, for the interface's own movements.
    pub clock: f64,
}

impl Studio {
    pub fn new(gpu: Gpu, size: [u32; 2], scale: f32) -> Self {
        let renderer = Renderer::new(gpu, Canvas::FORMAT, &Textures::default());
        Self {
            screen: Screen::default(),
            canvas: Canvas::new(&renderer, size),
            renderer,
            notices: Notices { lessons: crate::desktop::lesson_entries(), ..Notices::default() },
            scale,
            clock: 0.0,
        }
    }

    /// One pass of the interface, and the commands that draw it.
    pub fn encode(&mut self, bench: &Workbench) -> Vec<wgpu::CommandBuffer> {
        let [width, height] = self.canvas.size;
        let points = egui::vec2(width as f32, height as f32)
            / (self.scale * self.screen.context.zoom_factor());
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            time: Some(self.clock),
            ..Default::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        let mut drawing = self.screen.pass(bench, &self.notices, input).drawing;
        self.renderer.take_textures(&mut drawing);
        self.renderer.encode(&drawing, bench, &self.canvas.view, self.canvas.size)
    }

    pub fn settle(&mut self, bench: &Workbench) {
        (0..SETTLING_PASSES).for_each(|_| drop(self.encode(bench)));
    }

    pub fn picture(&mut self, bench: &Workbench) -> Result<Image, String> {
        let commands = self.encode(bench);
        self.renderer.gpu.queue.submit(commands);
        self.canvas.read(&self.renderer.gpu)
    }
}

pub(super) fn shot(arguments: &ShotArguments) -> Result<(), Failure> {
    let has_extension = |wanted: &str| {
        arguments.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let fits = if arguments.to.is_some() { has_extension("gif") } else { has_extension("png") };
    if !fits && arguments.out.extension().is_some() {
        return Err(Failure::Input("--out must be a .png file, or a .gif file with --to".into()));
    }
    arguments.subject.guard(&[&Some(arguments.out.clone())])?;
    let (mut bench, lesson) = stage(arguments)?;
    let step_end = bench.lesson().and_then(|lesson| lesson.step().play_to);
    let length = bench.replayed().map_or(bench.scenario().duration, Capture::length);
    let at = arguments.at.unwrap_or(if arguments.to.is_some() {
        bench.playhead()
    } else {
        step_end.unwrap_or(length.min(bench.playhead() + 4 * SECOND))
    });
    if at.max(arguments.to.unwrap_or(0)) > length {
        return Err(Failure::Input(format!(
            "the run ends at {}; choose an earlier moment, or --set duration",
            readable(length)
        )));
    }
    let hundredths = (100.0 / arguments.fps).round() as u16;
    let frames = arguments.to.map(|to| {
        ((to - at) as f64 / bench.speed()) as Nanos / (Nanos::from(hundredths) * 10 * MILLISECOND)
    });
    if frames.is_some_and(|frames| !(1..=MOST_GIF_FRAMES).contains(&frames)) {
        return Err(Failure::Input(
            "--to must come after --at, by 1 to 3,000 frames of the GIF".into(),
        ));
    }
    let mut output = Output::create(&arguments.out)?;

    let gpu = Gpu::headless().map_err(Failure::Computer)?;
    if arguments.size.iter().any(|&side| side > gpu.largest_side()) {
        return Err(Failure::Computer(format!(
            "this adapter draws at most {} pixels a side",
            gpu.largest_side()
        )));
    }
    let mut studio = Studio::new(gpu, arguments.size, arguments.scale as f32);
    studio.notices.lesson = lesson;
    go_to(&mut bench, at)?;
    dress(&mut studio, &bench, arguments);
    if let Some(frames) = frames {
        let gif = animate(&mut studio, &mut bench, frames, hundredths)?;
        output.write(|out| out.write_all(&gif))?;
    } else {
        let image = studio.picture(&bench).map_err(Failure::Computer)?;
        output.write(|out| image.write_png(out))?;
    }
    output.publish()
}

fn stage(arguments: &ShotArguments) -> Result<(Workbench, Option<&'static str>), String> {
    let (Opened { mut scenario, lesson, .. }, capture) =
        arguments.subject.load(&CapturePart::default(), Some(Opened::first_screen))?;
    scenario.mode = Mode::Model;
    match arguments.step {
        Some(0) => scenario.steps.clear(),
        Some(step) if step > scenario.steps.len() => {
            return Err(format!(
                "there is no step {step}; the scenario has {}",
                scenario.steps.len()
            ));
        }
        _ => {}
    }
    let mut bench = Workbench::new(scenario, capture);
    bench.apply(Command::GoToStep(arguments.step.unwrap_or(1).saturating_sub(1)))?;
    if let Some(answer) = bench
        .lesson()
        .and_then(|lesson| lesson.step().question.as_ref())
        .map(|question| question.answer)
    {
        bench.apply(Command::Guess(answer))?;
    }
    Ok((bench, lesson))
}

fn go_to(bench: &mut Workbench, time: Nanos) -> Result<(), String> {
    bench.apply(Command::Seek(time))?;
    bench.update(&mut Unhurried, 0, 60.0);
    Ok(())
}

fn dress(studio: &mut Studio, bench: &Workbench, arguments: &ShotArguments) {
    let view = &mut studio.screen.interface.view;
    view.follow(bench, &studio.notices);
    (view.theme, view.is_presenting) =
        (if arguments.light { &theme::LIGHT } else { &theme::DARK }, arguments.presenter);
    arguments.show.iter().for_each(|&part| view.reveal(part));
    if let Some(span) = arguments.span {
        (view.window.start, view.window.span) =
            ((bench.playhead() - span as Nanos).max(0), span as Nanos);
    } else if bench.lesson().is_none() && bench.replayed().is_none() {
        view.window.start = (bench.playhead() - view.window.span).max(0);
    }
    view.is_examining = view.drawer.is_some();
    studio.settle(bench);
}

fn animate(
    studio: &mut Studio,
    bench: &mut Workbench,
    frames: Nanos,
    hundredths: u16,
) -> Result<Vec<u8>, Failure> {
    let failed =
        |error: std::io::Error| Failure::Computer(format!("the GIF cannot be encoded: {error}"));
    let mut animation = Animation::new(studio.canvas.size).map_err(failed)?;
    let (progress, start, each) = (
        terminal::progress(frames as u64),
        bench.playhead(),
        Nanos::from(hundredths) * 10 * MILLISECOND,
    );
    for frame in progress.wrap_iter(0..frames) {
        go_to(bench, start + time::scaled(frame * each, bench.speed()))?;
        if !bench.is_over() {
            bench.apply(Command::Pause(false))?;
        }
        studio.clock += time::seconds(each);
        animation
            .add(studio.picture(bench).map_err(Failure::Computer)?, hundredths)
            .map_err(failed)?;
    }
    animation.finish().map_err(failed)
}
