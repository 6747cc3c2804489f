//! A lane's settings: the table of keys, their values, and the fields that a frame reads.

pub mod cap_and_clamp;
pub mod choices;
pub mod cost;
pub mod fields;
pub mod key_spec;
pub mod keys;
pub mod misfit;
pub mod tuning;
pub mod value;
