//! The menus, the bars around the stage, the dialogs and the keys.

pub mod dialogs;
pub mod keys;
pub mod menus;
pub mod status;
pub mod transport;
