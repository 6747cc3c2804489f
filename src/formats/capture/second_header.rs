//! A newer build of a game may add its rows to an old log, under a header with other columns.
//! No one layout reads such a file, so it is refused.

use super::cells::{Row, Splitter};
use super::header::{Header, Kind, Meaning};
use super::{CaptureError, Parsed, lines};

pub struct SecondHeader<'a> {
    /// `None` unless the file is a delimited table with a header.
    own: Option<&'a Header>,
    /// The line before, in quotes, if it was another header.
    just_seen: Option<String>,
}

impl<'a> SecondHeader<'a> {
    pub fn new(splitter: &Splitter, header: &'a Header) -> Self {
        let has_one = matches!(splitter, Splitter::Delimited(..)) && !header.0.is_empty();
        Self { own: has_one.then_some(header), just_seen: None }
    }

    /// Fails at the first row of numbers under another header.
    #[inline]
    pub fn check(&mut self, line: &[u8], row: &Row) -> Parsed<()> {
        let Some(own) = self.own else { return Ok(()) };
        let has_a_number = || (0..row.len()).any(|column| row.has_a_number(column));
        if let Some(header) = self.just_seen.take()
            && has_a_number()
        {
            return Err(CaptureError::ColumnsChange(header));
        }
        if line.last().is_some_and(u8::is_ascii_digit) || has_a_number() {
            return Ok(());
        }
        let names = row.as_header().0;
        let says_frame_time = names.iter().any(|name| Meaning::of(name).kind == Kind::FrameTime);
        // The file's own header may have had a line of units added to its names.
        let is_the_same = names.len() == own.0.len()
            && names.iter().zip(&own.0).all(|(name, whole)| whole.starts_with(name.as_str()));
        let is_a_title = names.len() == 1 && own.0.len() > 1;
        if says_frame_time && !is_the_same && !is_a_title {
            self.just_seen = Some(lines::quotation(line));
        }
        Ok(())
    }
}
