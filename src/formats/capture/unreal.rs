//! Unreal's CSV profiler. Its rows widen as columns appear, and it ends with its header and metadata.

use csv::ByteRecord;

/// The header again, or the pairs of `[name],value` after it.
pub fn is_an_ending(row: &ByteRecord, time_column: usize) -> bool {
    let is_a_key = |cell: &[u8]| cell.starts_with(b"[") && cell.ends_with(b"]");
    let cell = |column: usize| row.get(column).unwrap_or_default().trim_ascii();
    let is_metadata = cell(0).eq_ignore_ascii_case(b"[HasHeaderRowAtEnd]") || is_a_key(cell(2));
    is_metadata || cell(time_column).eq_ignore_ascii_case(b"FrameTime")
}
