//! A small game: run to the pointer, jump the gap, and reach the flag on the high ledge.

mod bats;
mod game;
mod level;
mod movement;
mod other_player;

pub use game::KIND;
pub use level::TILES;
pub use other_player::other_player;
