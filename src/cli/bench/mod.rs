//! `tickscope bench`: the app's own figures, on this computer.

#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod compute;
mod frames;

use std::time::Instant;

use serde_json::{Map, json};

use super::terminal;
use crate::formats::{Failure, output};
use crate::screen::render::Gpu;
use crate::sim::time::with_decimals;

struct Figure {
    name: &'static str,
    about: &'static str,
    value: f64,
}

fn figure(name: &'static str, about: &'static str, value: f64) -> Figure {
    Figure { name, about, value }
}

pub fn bench(as_json: bool) -> Result<(), Failure> {
    if cfg!(debug_assertions) {
        terminal::note("This is a debug build; its figures say little.");
    }
    let gpu = Gpu::headless()
        .inspect_err(|why| terminal::note(&format!("Frames are not measured: {why}.")))
        .ok();
    let parts: [&dyn Fn() -> Result<Vec<Figure>, String>; 5] = [
        &|| gpu.as_ref().map_or(Ok(Vec::new()), frames::measure),
        &|| Ok(compute::ticks()),
        &|| Ok(compute::loops()),
        &|| Ok(compute::injected_costs()),
        &compute::captures,
    ];
    let progress = terminal::progress(parts.len() as u64);
    let figures = progress
        .wrap_iter(parts.into_iter())
        .map(|part| part())
        .collect::<Result<Vec<_>, _>>()
        .map_err(Failure::Computer)?;
    drop(progress);

    let (adapter, threads) = (gpu.as_ref().map(Gpu::describe), rayon::current_num_threads());
    if as_json {
        let mut all = Map::from_iter([
            ("version".into(), json!(env!("CARGO_PKG_VERSION"))),
            ("adapter".into(), json!(adapter)),
            ("threads".into(), json!(threads)),
        ]);
        all.extend(
            figures.iter().flatten().map(|figure| (figure.name.into(), json!(figure.value))),
        );
        return output::print(&format!("{:#}\n", json!(all)));
    }
    let rows: Vec<_> = figures
        .iter()
        .flatten()
        .map(|figure| vec![figure.name.into(), with_decimals(figure.value, 3), figure.about.into()])
        .collect();
    output::print(&format!(
        "{threads} threads; {}\n\n{}",
        adapter.as_deref().unwrap_or("no adapter"),
        terminal::table(&rows, |column| column != 1)
    ))
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let took = start.elapsed().as_secs_f64();
    drop(result);
    took
}

fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_unstable_by(f64::total_cmp);
    samples[((samples.len() as f64 * share).ceil() as usize).clamp(1, samples.len()) - 1]
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    percentile(samples.into_iter().collect(), 0.5)
}
