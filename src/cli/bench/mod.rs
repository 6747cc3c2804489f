//! `tickscope bench`: the app's own figures, on this computer.

mod captures;
mod compute;
mod frames;
mod measure;
mod network;
mod scripts;

use serde_json::{Map, json};

use super::failure::Failure;
use super::{progress, terminal};
use crate::desktop::output;
use crate::screen::render::Gpu;
use crate::units::{Progress, with_decimals};
use measure::Measurement;

type Benchmark<'a> = &'a dyn Fn() -> Result<Vec<Measurement>, Failure>;

pub fn bench(as_json: bool) -> Result<(), Failure> {
    if cfg!(debug_assertions) {
        terminal::note("This is a debug build; its figures say little.");
    }
    let gpu = Gpu::headless()
        .inspect_err(|why| terminal::note(&format!("Frames are not measured: {why}.")))
        .ok();
    let parts: [Benchmark; 10] = [
        &|| gpu.as_ref().map_or(Ok(Vec::new()), frames::measure),
        &|| gpu.as_ref().map_or(Ok(Vec::new()), scripts::typing),
        &|| Ok(scripts::checking()),
        &|| Ok(compute::ticks()),
        &|| Ok(compute::loops()),
        &|| Ok(compute::events()),
        &|| Ok(network::measure()),
        &|| Ok(compute::injected_costs()),
        &|| Ok(captures::reading()),
        &|| Ok(captures::finding()),
    ];
    let done = Progress::default();
    let measure = |(before, part): (i64, &Benchmark)| {
        done.set(before, parts.len() as i64);
        part()
    };
    let work = || (0..).zip(&parts).map(measure).collect::<Result<Vec<_>, _>>();
    let figures = progress::shown("Measuring", || done.share(), work)?;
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
    let row =
        |own: &Measurement| vec![own.name.into(), with_decimals(own.value, 3), own.about.into()];
    let rows: Vec<_> = figures.iter().flatten().map(row).collect();
    let table = terminal::table(&rows, |column| column != 1);
    let adapter = adapter.as_deref().unwrap_or("no adapter");
    Ok(output::print(&format!("{threads} threads; {adapter}\n\n{table}"))?)
}
