//! The interpreter in a process of its own, and both ends of the pipes to it. A thread would not do:
//! nothing can stop one that is inside a slow built-in, and its crash would end the window.
//!
//! Each message is its length in four bytes, and then its bytes. The app sends a job. The
//! interpreter sends an empty message whenever it has got on, and at last the log.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use crate::interpreter;
use crate::script::{SandboxFailure, ScriptRequest, Watchdog};
use crate::units::time;

/// The hidden command that makes the program an interpreter.
pub const INTERPRETER_COMMAND: &str = "interpret-scripts";
/// This is far more than the interpreter's own limit, since its parser does not count every call.
const STACK_BYTES: usize = 16 << 20;

pub(super) struct ScriptProcess {
    child: Child,
    input: ChildStdin,
    messages: Receiver<Vec<u8>>,
}

impl ScriptProcess {
    pub fn start(program: &Path) -> Result<Self, SandboxFailure> {
        let mut command = Command::new(program);
        // A script's `Date` is in UTC, as it is in a browser's interpreter.
        command.arg(INTERPRETER_COMMAND).env("TZ", "UTC0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let unavailable =
            |why| SandboxFailure::Unavailable(format!("{}: {why}", program.display()));
        let mut child = command.spawn().map_err(unavailable)?;
        let (input, mut output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            while receive(&mut output).is_ok_and(|message| sender.send(message).is_ok()) {}
        });
        Ok(Self { child, input, messages })
    }

    /// Returns the bytes of the log. After a failure, the process must not be used again.
    pub fn run(&mut self, request: &ScriptRequest) -> Result<Vec<u8>, SandboxFailure> {
        let mut watchdog = Watchdog::default();
        let has_ended = |watchdog: &Watchdog| watchdog.explain_end("its process ended at once");
        send(&mut self.input, request.job()).map_err(|_| has_ended(&watchdog))?;
        loop {
            let since = Instant::now();
            let message = self.messages.recv_timeout(time::duration(Watchdog::LOOK_EVERY));
            match message {
                Ok(log) if !log.is_empty() => return Ok(log),
                Ok(_) => watchdog.hear_progress(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(has_ended(&watchdog)),
            }
            watchdog.look(time::nanos(since.elapsed()), request.is_wanted())?;
        }
    }
}

impl Drop for ScriptProcess {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Is the interpreter's end. The process ends as soon as the app does, even in the middle of a job.
pub fn interpret_scripts() -> io::Result<()> {
    let (sender, jobs) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let answer = |job: Vec<u8>| {
            let log = interpreter::answer(&job, || _ = send(&mut io::stdout(), &[]));
            log.is_ok_and(|log| send(&mut io::stdout(), &log).is_ok())
        };
        _ = std::panic::catch_unwind(move || jobs.into_iter().all(answer));
        process::exit(1);
    })?;
    while receive(&mut io::stdin()).is_ok_and(|job| sender.send(job).is_ok()) {}
    Ok(())
}

fn send(pipe: &mut impl Write, message: &[u8]) -> io::Result<()> {
    pipe.write_all(&(message.len() as u32).to_le_bytes())?;
    pipe.write_all(message)?;
    pipe.flush()
}

fn receive(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    let mut message = vec![0; u32::from_le_bytes(length) as usize];
    pipe.read_exact(&mut message)?;
    Ok(message)
}
