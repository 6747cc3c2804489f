//! The panels. They read the workbench and plain notices, and return what the user asked for.

mod axis;
mod banners;
mod capture_bar;
mod charts;
mod code;
mod controls;
mod cx;
mod dialogs;
mod gauge;
mod inspector;
mod interface;
mod keys;
mod lane_title;
mod legend;
mod lesson;
mod menus;
mod paint;
mod scenery;
mod stage;
mod status;
mod sweep_form;
mod transitions;
mod transport;
mod view;

use cx::Cx;
pub use interface::Interface;
pub use stage::SceneView;
pub use view::{Drawer, Tab, View};
