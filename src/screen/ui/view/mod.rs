//! What the user has chosen to see. None of it affects a run.

pub mod axis;
pub mod capture_view;
mod choices;
pub mod sweep_form;
pub mod transitions;

pub use choices::{Dialog, Drawer, LEAST_SIZE, Page, TABS, Tab, View};
