//! The app's platform in a browser. `site/` has the page that loads it.

mod address;
mod background;
mod canvas;
mod clock;
mod downloads;
mod event_loop;
mod files;
mod glyphs;
mod launch;
mod listeners;
mod local_storage;
mod outline;
mod page;
mod page_window;
mod platform;
mod script_worker;
mod settling;
mod wake;

use background::Background;
use canvas::{Api, CanvasWindow};
use clock::PageClock;
use downloads::Downloads;
use files::Files;
use listeners::LastFrame;
use wake::{Wake, Waker};
