//! Text as people really save it.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// For a file with zero bytes in it. It goes after the file's name.
pub const NOT_TEXT: &str =
    "it is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8";

/// The detector takes its hint as a country's domain. With none, it reads `250µs` as Chinese.
const WESTERN: &[u8] = b"fr";

/// Strips a byte-order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass as they are.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Text in whatever encoding its byte-order mark names, or else it seems to have.
pub fn string(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0.into_owned()
}
