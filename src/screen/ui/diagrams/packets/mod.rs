//! A client's frames above, its server's ticks below, and what passes between them.

mod client_row;
mod key;
mod lane_view;
mod lines;
mod picture;
mod server_row;
mod traced;

pub use picture::show;
