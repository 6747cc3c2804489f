//! `tickscope shot`: the whole screen, with no window.

use super::studio::Studio;
use super::{CapturePart, Failure, ShotArguments, UsageError, inputs, progress};
use crate::app::{Command, CommandError, Workbench};
use crate::desktop;
use crate::desktop::SystemClock;
use crate::desktop::output::Output;
use crate::document::{Diagram, Part};
use crate::formats::image::Animation;
use crate::machine::{DisplayRate, Host, MachineSpec, Mode};
use crate::screen::render::{Gpu, GpuError};
use crate::screen::theme;
use crate::units::{MILLISECOND, Nanos, Progress, SECOND, time};

const MOST_GIF_FRAMES: Nanos = 3_000;
/// A GIF counts its delays in these.
const HUNDREDTH: Nanos = 10 * MILLISECOND;

pub fn shot(arguments: &ShotArguments) -> Result<(), Failure> {
    let wanted = if arguments.to.is_some() { "gif" } else { "png" };
    if arguments.out.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(wanted)) {
        return Err(UsageError::WrongExtension.into());
    }
    inputs::guard(arguments.subject.files().chain(&arguments.compare), &[Some(&arguments.out)])?;
    let mut bench = stage(arguments)?;
    let at = moment(&bench, arguments)?;
    let hundredths = (100.0 / arguments.fps).round() as u16;
    let frames = arguments.to.map(|to| {
        ((to - at) as f64 / bench.run().transport().speed()) as Nanos
            / (Nanos::from(hundredths) * HUNDREDTH)
    });
    if frames.is_some_and(|frames| !(1..=MOST_GIF_FRAMES).contains(&frames)) {
        return Err(UsageError::GifLength.into());
    }
    let mut output = Output::create(&arguments.out)?;

    let gpu = Gpu::headless()?;
    if arguments.size.iter().any(|&side| side > gpu.largest_side()) {
        return Err(GpuError::TooLarge(gpu.largest_side()).into());
    }
    let mut studio = Studio::new(gpu, arguments.size, arguments.scale as f32);
    let done = Progress::default();
    progress::shown("Running", || done.share(), || go_to(&mut bench, at, &done))?;
    dress(&mut studio, &bench, arguments);
    if let Some(frames) = frames {
        let done = Progress::default();
        let work = || animate(&mut studio, &mut bench, frames, hundredths, &done);
        let gif = progress::shown("Drawing", || done.share(), work)?;
        output.write(|out| out.write_all(&gif))?;
    } else {
        let image = studio.picture(&bench)?;
        output.write(|out| image.write_png(out))?;
    }
    Ok(output.publish()?)
}

fn stage(arguments: &ShotArguments) -> Result<Workbench, Failure> {
    let other = arguments.compare.as_deref();
    let mut arrival = arguments.subject.load_to_show(Some(&CapturePart::default()), other)?;
    let opened = &mut arrival.opened;
    let machine = MachineSpec::offline(arrival.captures.loaded.clone());
    arguments.subject.warn(&opened.scenario, &machine);
    opened.scenario.mode = Mode::Model;
    let steps = opened.scenario.steps.len();
    match arguments.step {
        Some(0) => opened.scenario.steps.clear(),
        Some(step) if step > steps => return Err(UsageError::NoSuchStep { step, steps }.into()),
        _ => {}
    }
    let mut bench = Workbench::new(arrival, desktop::scripts(0));
    bench.apply(Command::RunScripts)?;
    if let Some(step) = arguments.step {
        bench.apply(Command::GoToStep(step.saturating_sub(1)))?;
    }
    bench.apply(Command::Begin(None))?;
    Ok(bench)
}

/// The moment of the still, or of the animation's first frame.
fn moment(bench: &Workbench, arguments: &ShotArguments) -> Result<Nanos, UsageError> {
    let run = bench.run();
    let length = run.machine().length(run.scenario().duration);
    let step_end = bench.lesson().and_then(|lesson| lesson.step().play_to);
    let at = match arguments.at {
        Some(at) => at,
        None if arguments.to.is_some() => run.playhead(),
        None => step_end.unwrap_or(length.min(run.playhead() + 4 * SECOND)),
    };
    if at.max(arguments.to.unwrap_or(0)) > length {
        return Err(UsageError::PastTheEnd(length));
    }
    Ok(at)
}

/// The lanes go there a real frame's work at a time, as they would in the window.
fn go_to(bench: &mut Workbench, time: Nanos, done: &Progress) -> Result<(), CommandError> {
    bench.apply(Command::Seek(time))?;
    let clock = SystemClock::default();
    loop {
        bench.update(&mut Host::new(&clock, DisplayRate::default()), 0)?;
        if !bench.is_busy() {
            return Ok(());
        }
        let tracks = bench.run().tracks();
        let reached = tracks.iter().map(|track| track.head().lane().record().worked_through());
        done.set(reached.sum(), bench.run().transport().horizon() * tracks.len() as Nanos);
    }
}

fn dress(studio: &mut Studio, bench: &Workbench, arguments: &ShotArguments) {
    let view = &mut studio.screen.interface.view;
    view.follow(bench);
    view.theme = if arguments.light { &theme::LIGHT } else { &theme::DARK };
    view.is_presenting = arguments.presenter;
    for &part in &arguments.show {
        view.reveal(part);
    }
    if let Some(span) = arguments.span {
        view.range.span = span as Nanos;
    }
    let has_its_own_range =
        bench.lesson().is_some() || bench.session().captures().replayed().is_some();
    if arguments.span.is_some() || !has_its_own_range {
        view.range.start = (bench.run().playhead() - view.range.span).max(0);
    }
    if view.range.is_close() {
        view.close_range = view.range;
    }
    view.is_examining = view.drawer.is_some();
    if let Some(capture) = bench.run().machine().capture() {
        let wants_pipeline = arguments.show.contains(&Part::Diagram(Diagram::Pipeline));
        if wants_pipeline {
            view.captures.open_near(capture, capture.part().start + bench.run().playhead());
        }
        let is_about_loops =
            !arguments.show.is_empty() || arguments.span.is_some() || arguments.to.is_some();
        view.captures.shows_loops =
            !wants_pipeline && (view.captures.shows_loops || is_about_loops);
    }
    studio.settle(bench);
}

fn animate(
    studio: &mut Studio,
    bench: &mut Workbench,
    frames: Nanos,
    hundredths: u16,
    done: &Progress,
) -> Result<Vec<u8>, Failure> {
    let mut animation = Animation::new(studio.canvas.size).map_err(Failure::Gif)?;
    let start = bench.run().playhead();
    let each = Nanos::from(hundredths) * HUNDREDTH;
    for frame in 0..frames {
        done.set(frame, frames);
        let time = start + time::scaled(frame * each, bench.run().transport().speed());
        go_to(bench, time, &Progress::default())?;
        if !bench.run().is_over() {
            bench.apply(Command::Pause(false))?;
        }
        studio.clock += time::seconds(each);
        animation.add(studio.picture(bench)?, hundredths).map_err(Failure::Gif)?;
    }
    animation.finish().map_err(Failure::Gif)
}
