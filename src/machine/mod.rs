//! What gives a lane its time and shows its frames: the model, and the replay of a log of frames.

mod capture_log;
mod contract;
mod host;
mod limiter;
mod live;
mod model;
mod model_clock;
mod pipeline;
mod presets;
mod refresh;
mod replay;
mod spec;
mod work;

pub use contract::{Machine, NextFrame};
pub use host::{Clock, Deadline, DisplayRate, FrozenClock, Host};
pub use limiter::FrameLimit;
pub use live::LiveFeed;
pub use model_clock::ModelClock;
pub use pipeline::{Pipeline, Submission, sleep};
pub use presets::{PRESETS, Preset};
pub use refresh::{refresh_by, refresh_from};
pub use spec::{MachineSpec, Mode};
pub use work::Work;
