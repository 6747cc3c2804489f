//! The middle of the screen: the scenes, and what is drawn around them and over them.

pub mod arrangement;
pub mod banners;
pub mod centre;
pub mod gauge;
pub mod legend;
pub mod online;
pub mod rows;
pub mod scenery;
pub mod scenes;
pub mod steering;
pub mod tick_cells;
