//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::drafts::Draft;
use crate::app::FileError;

/// As many links as Linux follows before it takes them for a loop.
const MOST_LINKS: usize = 40;

/// Somewhere to write. Dropped before it is [published](Self::publish), it leaves the old file alone.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call it.
pub fn name_of(path: &Path) -> String {
    if is_standard_output(path) { "standard output".into() } else { path.display().to_string() }
}

/// Replaces a file with whatever `fill` writes.
pub fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let mut output = Output::create(path)?;
    output.write(fill)?;
    output.publish()
}

pub fn print(text: &str) -> Result<(), FileError> {
    replace(Path::new("-"), |out| out.write_all(text.as_bytes()))
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let name = name_of(path);
        let (sink, draft) = open(path).map_err(|error| failure(&name, error))?;
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, sink), draft })
    }

    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        fill(&mut self.writer).map_err(|error| failure(&self.name, error))
    }

    /// Puts what has been written in the old file's place. Writing may go on afterwards.
    pub fn publish(&mut self) -> Result<(), FileError> {
        self.flush_and_rename().map_err(|error| failure(&self.name, error))
    }

    fn flush_and_rename(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        self.draft.take().map_or(Ok(()), Draft::publish)
    }
}

/// The file that writing to `path` makes or replaces, under its one true name. A link is followed
/// even if it leads to nothing yet, so that it stays a link.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = fs::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(fs::canonicalize(&path).unwrap_or(folder.join(name))),
        }
    }
    fs::canonicalize(path)
}

fn open(path: &Path) -> io::Result<(Box<dyn Write + Send>, Option<Draft>)> {
    if is_standard_output(path) {
        return Ok((Box::new(io::stdout()), None));
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, and a folder gives its own error.
        return Ok((Box::new(File::options().write(true).open(path)?), None));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let (file, draft) = Draft::create(destination(path)?)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((Box::new(file), Some(draft)))
}

fn failure(name: &str, error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::BrokenPipe => FileError::ClosedPipe,
        io::ErrorKind::NotFound => FileError::NoFolder(name.into()),
        _ => FileError::Write(name.into(), error),
    }
}
