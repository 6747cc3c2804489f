//! A user's own loop, in JavaScript: what the interpreter is asked, what it answers, and how a lane
//! replays that answer. The interpreter itself runs elsewhere, where it can be given up.

mod hindsight;
mod job;
pub mod limits;
mod log;
mod mistake;
mod replay;
mod requests;
mod watchdog;

pub use job::{ScriptJob, ScriptSource};
pub use log::{Console, Driver, ScriptFrame, ScriptLog};
pub use mistake::{Mistake, MistakeKind, Place, SandboxFailure};
pub use replay::ScriptReplay;
pub use requests::{ScriptRequest, Scripts};
pub use watchdog::Watchdog;
