//! The course: its page, a lesson, homework, and their goals.

pub mod catalogue;
pub mod goals;
pub mod homework;
pub mod lesson;
pub mod question;
pub mod recap;
