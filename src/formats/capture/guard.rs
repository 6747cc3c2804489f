//! Stands between a file and the reader of its rows, against a quote that is never closed.

use std::io::{self, BufRead, BufReader, Read};

use super::header::is_a_line_end;

/// No row is this long, unless a stray quote has run many together.
const LONGEST_ROW: u64 = 1 << 20;

/// Where a quote that began a line has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quote {
    None,
    Open,
    /// Another would open it again, since `""` stands for one.
    JustClosed,
}

pub struct Guarded<R> {
    source: BufReader<R>,
    /// Whether a line that opens a quote is made to close it, so that it takes no rows with it.
    closes_quotes: bool,
    quote: Quote,
    last: u8,
    has_ended: bool,
    since_row: u64,
}

impl<R: Read> Guarded<R> {
    pub fn new(source: R, closes_quotes: bool) -> Self {
        Self {
            source: BufReader::with_capacity(1 << 16, source),
            closes_quotes,
            quote: Quote::None,
            last: b'\n',
            has_ended: false,
            since_row: 0,
        }
    }

    pub fn note_row(&mut self) {
        self.since_row = 0;
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn is_at_a_line_start(&self) -> bool {
        is_a_line_end(self.last)
    }

    fn read_closing_quotes(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let available = self.source.fill_buf()?;
        if self.quote == Quote::None && !available.contains(&b'"') {
            return self.source.read(buffer);
        }
        let mut before = self.last;
        let mut count = 0;
        for (place, &byte) in buffer.iter_mut().zip(available) {
            if self.quote == Quote::Open && is_a_line_end(byte) {
                *place = b'"';
                self.quote = Quote::None;
                self.source.consume(count);
                return Ok(count + 1);
            }
            self.quote = match (self.quote, byte) {
                (Quote::None, b'"') if is_a_line_end(before) => Quote::Open,
                (Quote::Open, b'"') => Quote::JustClosed,
                (Quote::JustClosed, b'"') | (Quote::Open, _) => Quote::Open,
                (Quote::None | Quote::JustClosed, _) => Quote::None,
            };
            *place = byte;
            before = byte;
            count += 1;
        }
        self.source.consume(count);
        Ok(count)
    }
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.closes_quotes {
            self.read_closing_quotes(buffer)?
        } else {
            self.source.read(buffer)?
        };
        self.last = buffer[..count].last().copied().unwrap_or(self.last);
        self.has_ended = count == 0;
        self.since_row += count as u64;
        if self.since_row > LONGEST_ROW {
            let why = "a row is longer than 1 MiB; look for a quote that is never closed";
            return Err(io::Error::other(why));
        }
        Ok(count)
    }
}
