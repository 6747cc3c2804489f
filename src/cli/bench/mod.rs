//! `tickscope bench`: the app's own figures, on this computer.

mod compute;
mod frames;
mod measure;

use serde_json::{Map, json};

use super::failure::Failure;
use super::terminal;
use crate::desktop::output;
use crate::screen::render::Gpu;
use crate::units::numbers::with_decimals;
use measure::Measurement;

pub fn bench(as_json: bool) -> Result<(), Failure> {
    if cfg!(debug_assertions) {
        terminal::note("This is a debug build; its figures say little.");
    }
    let gpu = Gpu::headless()
        .inspect_err(|why| terminal::note(&format!("Frames are not measured: {why}.")))
        .ok();
    let parts: [&dyn Fn() -> Result<Vec<Measurement>, Failure>; 5] = [
        &|| gpu.as_ref().map_or(Ok(Vec::new()), frames::measure),
        &|| Ok(compute::ticks()),
        &|| Ok(compute::loops()),
        &|| Ok(compute::injected_costs()),
        &|| Ok(compute::captures()),
    ];
    let progress = terminal::progress(parts.len() as u64);
    let figures =
        progress.wrap_iter(parts.into_iter()).map(|part| part()).collect::<Result<Vec<_>, _>>()?;
    drop(progress);

    let adapter = gpu.as_ref().map(Gpu::describe);
    let threads = rayon::current_num_threads();
    if as_json {
        let mut all = Map::from_iter([
            ("version".into(), json!(env!("CARGO_PKG_VERSION"))),
            ("adapter".into(), json!(adapter)),
            ("threads".into(), json!(threads)),
        ]);
        all.extend(
            figures.iter().flatten().map(|figure| (figure.name.into(), json!(figure.value))),
        );
        return Ok(output::print(&format!("{:#}\n", json!(all)))?);
    }
    let rows: Vec<_> = figures
        .iter()
        .flatten()
        .map(|figure| vec![figure.name.into(), with_decimals(figure.value, 3), figure.about.into()])
        .collect();
    Ok(output::print(&format!(
        "{threads} threads; {}\n\n{}",
        adapter.as_deref().unwrap_or("no adapter"),
        terminal::table(&rows, |column| column != 1)
    ))?)
}
