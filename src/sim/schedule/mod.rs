//! Everything that happens to the lanes at a set time: events, changes and play.

pub mod arrivals;
pub mod events;
pub mod play;
pub mod timed;
pub mod timetable;
