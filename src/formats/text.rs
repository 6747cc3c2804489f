//! Text as people really save it.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Strips a byte-order mark, and turns UTF-16 into UTF-8. Other bytes pass as they are.
pub fn decoded(mut source: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    // UTF-16 with no mark shows in its zero bytes, and is given one.
    let mark: &[u8] = match start[..] {
        [1..=0x7F, 0, 1..=0x7F, 0] => &[0xFF, 0xFE],
        [0, 1..=0x7F, 0, 1..=0x7F] => &[0xFE, 0xFF],
        _ => &[],
    };
    Ok(DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(mark.chain(Cursor::new(start)).chain(source)))
}

/// Text that is not UTF-8 was saved by an older Windows program, in its Western code page.
pub fn string(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}
