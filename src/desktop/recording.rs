//! Frames as CSV while they happen. A thread writes them, so that a slow disk causes no hitch.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::Output;
use crate::app::FileError;
use crate::formats::FrameWriter;
use crate::formats::frames_csv::CsvWriter;
use crate::run::Logged;

pub struct Recording {
    frames: Sender<Vec<Logged>>,
    writer: JoinHandle<Result<(), FileError>>,
}

impl Recording {
    pub fn start(path: &Path) -> Result<Self, FileError> {
        let mut output = Output::create(path)?;
        output.write(|out| CsvWriter::default().begin(out))?;
        // A window that fails to open must not cost the user an older recording.
        if !path.exists() {
            output.publish()?;
        }
        let (frames, received) = mpsc::channel();
        Ok(Self { frames, writer: thread::spawn(move || write_all(output, &received)) })
    }

    /// Returns whether the recording is still going. If not, [`Self::finish`] says why.
    pub fn add(&self, logged: Vec<Logged>) -> bool {
        !self.writer.is_finished() && (logged.is_empty() || self.frames.send(logged).is_ok())
    }

    pub fn finish(self) -> Result<(), FileError> {
        drop(self.frames);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn write_all(mut output: Output, received: &Receiver<Vec<Logged>>) -> Result<(), FileError> {
    let mut rows = CsvWriter::default();
    let mut runs = 1;
    let mut run_has_rows = false;
    for batch in received {
        for entry in batch {
            match entry {
                Logged::Run(lanes) => {
                    // A lane's rows stay in order, because each later run has lanes of its own.
                    if run_has_rows {
                        runs += 1;
                        run_has_rows = false;
                    }
                    output.write(|out| rows.flush(out))?;
                    let names: Vec<String> = lanes.iter().map(|name| name_in(runs, name)).collect();
                    rows = CsvWriter::new(&names);
                }
                Logged::Frame(lane, record) => {
                    run_has_rows = true;
                    output.write(|out| rows.add(out, lane, &record))?;
                }
            }
        }
        if runs > 1 || run_has_rows {
            // Whatever kills the app, the system has these rows.
            output.publish()?;
        }
    }
    if run_has_rows {
        output.write(|out| rows.flush(out))?;
        output.publish()?;
    }
    Ok(())
}

fn name_in(run: u32, name: &str) -> String {
    if run == 1 { name.to_owned() } else { format!("{name} (run {run})") }
}
