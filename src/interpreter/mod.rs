//! Runs a script on the model machine, with QuickJS. Both platforms run this same code, apart from
//! the app: a desktop in a process of its own, and a browser in a Worker.

mod bindings;
mod clock;
mod due_events;
mod engine;
mod explain;
mod host;
mod page;
mod recorder;
mod usage;

use crate::script::ScriptJob;

/// Takes the bytes of a job, and returns those of its log. It calls `report` when it starts, and
/// then as the model's time passes.
pub fn answer(job: &[u8], report: impl Fn() + 'static) -> postcard::Result<Vec<u8>> {
    report();
    let job: ScriptJob = postcard::from_bytes(job)?;
    postcard::to_stdvec(&engine::run(&job, Box::new(report)))
}
