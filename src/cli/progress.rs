//! A bar on the terminal, for work that turns out to be long.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that is done sooner shows nothing.
const FIRST_SHOWN_AFTER: Duration = Duration::from_millis(500);
const SHOWN_EVERY: Duration = Duration::from_millis(100);
const STEPS: u64 = 1_000;

/// Does the work. Meanwhile another thread asks for its share, from 0 to 1, and draws the bar, so
/// that no part of the work can hold that up. It shows only on a terminal.
pub fn shown<T>(doing: &str, share: impl Fn() -> f32 + Send, work: impl FnOnce() -> T) -> T {
    beside(work, format!("{doing} {{bar:40}} {{percent}}% after {{elapsed}}"), share)
}

/// Does work whose size is not known, beside a spinner.
pub fn shown_without_share<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    beside(work, format!("{doing} {{spinner}} {{elapsed}}"), || 0.0)
}

fn beside<T>(work: impl FnOnce() -> T, template: String, share: impl Fn() -> f32 + Send) -> T {
    std::thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel();
        scope.spawn(move || draw(&template, share, &done));
        work()
    })
}

fn draw(template: &str, share: impl Fn() -> f32, done: &Receiver<()>) {
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = ProgressBar::new(STEPS).with_style(style);
    let mut wait = FIRST_SHOWN_AFTER;
    while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        bar.set_position((share() * STEPS as f32) as u64);
        bar.tick();
        wait = SHOWN_EVERY;
    }
    bar.finish_and_clear();
}
