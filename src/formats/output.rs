//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Failure;

/// Somewhere to write. Dropped before it is [published](Self::publish), it leaves the old file alone.
pub struct Output {
    name: String,
    writer: BufWriter<Sink>,
    /// The temporary file, and the one that it is to replace.
    draft: Option<(TempPath, PathBuf)>,
}

enum Sink {
    Standard(io::Stdout),
    File(File),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(out) => out.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard(out) => out.flush(),
            Self::File(file) => file.flush(),
        }
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Replaces a file with whatever `fill` writes.
pub fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut output = Output::create(path)?;
    output.write(fill)?;
    output.publish()
}

pub fn print(text: &str) -> Result<(), Failure> {
    replace(Path::new("-"), |out| out.write_all(text.as_bytes()))
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let name = if is_standard_output(path) {
            "standard output".into()
        } else {
            path.display().to_string()
        };
        let (sink, draft) = open(path).map_err(|error| failure(&name, &error))?;
        Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, sink), draft })
    }

    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        fill(&mut self.writer).map_err(|error| failure(&self.name, &error))
    }

    /// Puts what has been written in the old file's place. Writing may go on afterwards.
    pub fn publish(&mut self) -> Result<(), Failure> {
        let published =
            self.writer.flush().and_then(|()| match (self.draft.take(), self.writer.get_ref()) {
                (Some((draft, path)), Sink::File(file)) => {
                    file.sync_all().and_then(|()| Ok(draft.persist(path)?))
                }
                _ => Ok(()),
            });
        published.map_err(|error| failure(&self.name, &error))
    }
}

fn open(path: &Path) -> io::Result<(Sink, Option<(TempPath, PathBuf)>)> {
    if is_standard_output(path) {
        return Ok((Sink::Standard(io::stdout()), None));
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, and a folder gives its own error.
        return Ok((Sink::File(File::options().write(true).open(path)?), None));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    // A link stays a link, to the new contents.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("."));
    let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
    let (file, draft) =
        tempfile::Builder::new().prefix(".tickscope-").make_in(folder, create)?.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((Sink::File(file), Some((draft, path))))
}

fn failure(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        io::ErrorKind::NotFound => {
            Failure::Computer(format!("cannot write {name}: its folder does not exist"))
        }
        _ => Failure::Computer(format!("cannot write {name}: {error}")),
    }
}
