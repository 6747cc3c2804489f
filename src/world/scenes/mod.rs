//! A scene is one file here and one line in [`ALL`].

mod balls;
mod camera;
pub mod cannon;
pub mod follower;
pub mod gas;
mod jump;
pub mod platformer;
pub mod wall;
mod wipes;
pub mod wrap;

use super::rules::SceneKind;
use crate::names;
use crate::names::UnknownName;

/// The first is the default.
pub static ALL: &[&SceneKind] = &[
    &balls::KIND,
    &platformer::KIND,
    &gas::KIND,
    &jump::KIND,
    &cannon::KIND,
    &wrap::KIND,
    &camera::KIND,
    &wall::KIND,
    &wipes::KIND,
    &follower::KIND,
];

pub fn named(name: &str) -> Result<&'static SceneKind, UnknownName> {
    names::choose_from(name, ALL.iter().copied(), |kind| kind.name)
}
