//! The panel beside the stage that explains one frame.

pub mod code;
pub mod inspector;
