//! The app, apart from what it looks like and what it runs on. It reaches clocks, files and
//! threads only through a [`Platform`].

mod command;
mod door;
mod edits;
mod frame;
mod grader;
mod intent;
mod lesson_player;
mod notices;
mod pacer;
mod platform;
mod preference_store;
mod purpose;
mod session;
mod shell;
mod workbench;

pub use command::{Command, CommandError};
pub use door::{Departure, Unsaved};
pub use frame::{App, Drawn, Presenting, TIMER_SLACK};
pub use grader::Grader;
pub use intent::{Intent, Request};
pub use lesson_player::LessonPlayer;
pub use notices::{Message, Notices, Question};
pub use pacer::{Pace, Pacer, refresh_rate};
pub use platform::{
    BackgroundTask, FileError, Fill, OpenError, Platform, PlatformKind, TaskResult,
};
pub use preference_store::{PreferenceStore, Storage, StoreError};
pub use purpose::Purpose;
pub use session::{Arrival, Captures, Gesture, Session, ShownCheck, UndoStack};
pub use shell::{FollowRequest, Shell, sharing};
pub use workbench::{EditOptions, Workbench};
