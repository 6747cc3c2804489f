//! The app, apart from what it looks like and what it runs on. It reaches clocks, files and
//! threads only through a [`Platform`].

mod command;
mod frame;
mod grader;
mod intent;
mod lesson_player;
mod pacer;
mod platform;
mod platform_kind;
mod shell;
mod workbench;

pub use command::{Command, CommandError};
pub use frame::{App, Drawn, Presenting, TIMER_SLACK};
pub use grader::Grader;
pub use intent::{Intent, LessonEntry, Message, Notices, Purpose, Question, Request};
pub use lesson_player::LessonPlayer;
pub use pacer::{Pace, Pacer, refresh_rate};
pub use platform::{BackgroundTask, FileError, Fill, OpenError, Platform, TaskResult};
pub use platform_kind::PlatformKind;
pub use shell::{FollowRequest, Shell};
pub use workbench::Workbench;
