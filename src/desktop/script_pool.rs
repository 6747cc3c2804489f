//! The threads that hand scripts to the interpreter. Each looks after one process.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::{env, io, thread};

use super::script_process::ScriptProcess;
use crate::script::{SandboxFailure, ScriptRequest, Scripts};

/// A check has eight runs at once, and each is short, so more processes would gain little.
const MOST_PROCESSES: usize = 4;

/// Runs scripts in copies of this program, on all cores but `cores_to_leave`.
pub fn scripts(cores_to_leave: usize) -> Scripts {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    scripts_run_by(
        env::current_exe(),
        cores.saturating_sub(cores_to_leave).clamp(1, MOST_PROCESSES),
    )
}

/// Runs scripts in so many copies of a tickscope program. None is started until it is needed.
pub fn scripts_run_by(program: io::Result<PathBuf>, processes: usize) -> Scripts {
    let program = program.map_err(|why| SandboxFailure::Unavailable(why.to_string()));
    let queue: LazyLock<Sender<ScriptRequest>, _> = LazyLock::new(move || {
        let (queue, requests) = mpsc::channel();
        let requests = Arc::new(Mutex::new(requests));
        for _ in 0..processes {
            let (program, requests) = (program.clone(), requests.clone());
            thread::spawn(move || serve(program.as_deref(), &requests));
        }
        queue
    });
    // The threads last for as long as the queue does, so a request cannot be refused.
    Scripts::new(move |request| _ = queue.send(request))
}

fn serve(program: Result<&Path, &SandboxFailure>, requests: &Mutex<Receiver<ScriptRequest>>) {
    let next = || requests.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let mut idle: Option<ScriptProcess> = None;
    for request in std::iter::from_fn(next).filter(ScriptRequest::is_wanted) {
        let start = || ScriptProcess::start(program.map_err(Clone::clone)?);
        let answer = idle.take().map_or_else(start, Ok).and_then(|mut process| {
            // A process that has not answered is dropped here, which kills it.
            let log = process.run(&request)?;
            idle = Some(process);
            Ok(log)
        });
        request.answer(answer);
    }
}
