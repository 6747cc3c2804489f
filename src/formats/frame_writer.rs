//! What the formats that hold every frame have in common.

use std::io::{self, Write};

use crate::sim::FrameRecord;

/// Writes frames as they come, so that none need be kept.
pub trait FrameWriter: Send {
    /// Writes what comes before the frames.
    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()>;

    fn add(&mut self, out: &mut dyn Write, lane: usize, record: &FrameRecord) -> io::Result<()>;

    /// Writes the frames that it has held back, since none is going to follow them.
    fn flush(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes what comes after the frames.
    fn end(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
