//! The page's clock. Browsers round it, to between 5 µs and 1 ms.

use web_sys::Performance;

use super::page;
use crate::machine::Clock;
use crate::units::{MILLISECOND, Nanos};

#[derive(Clone, smart_default::SmartDefault)]
pub struct PageClock(
    #[default(page::window().performance().expect("every browser has it"))] Performance,
);

pub fn from_millis(millis: f64) -> Nanos {
    (millis * MILLISECOND as f64).round() as Nanos
}

impl Clock for PageClock {
    fn now(&self) -> Nanos {
        from_millis(self.0.now())
    }

    /// A page cannot sleep.
    fn wait_until(&self, deadline: Nanos) {
        while self.now() < deadline {
            std::hint::spin_loop();
        }
    }
}
