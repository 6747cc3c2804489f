//! A short rest from drawing, in which the GPU catches up and the display's rate is measured.
//! A browser compiles shaders in another process, and the wait would come some frames later, as a
//! hitch. It states no rate, and only frames that do nothing are sure to come at each refresh.

use std::sync::{Arc, OnceLock};

use js_sys::Promise;
use wasm_bindgen_futures::JsFuture;

use super::{clock, page};
use crate::app::refresh_rate;
use crate::screen::render::Gpu;
use crate::units::{MILLISECOND, Nanos};

/// A lost context never finishes its work.
const MOST_REFRESHES_TO_WAIT: u32 = 180;
const FEWEST_REFRESHES: usize = 10;
/// Over this long, a clock in whole milliseconds gets 120 Hz right.
const SHORTEST_MEASURE: Nanos = 250 * MILLISECOND;

/// Returns the display's rate.
pub async fn settle(gpu: &Gpu) -> Option<f64> {
    let is_idle = Arc::new(OnceLock::new());
    let done = is_idle.clone();
    gpu.queue.on_submitted_work_done(move || _ = done.set(()));
    for _ in 0..MOST_REFRESHES_TO_WAIT {
        next_refresh().await;
        if gpu.device.poll(wgpu::PollType::Poll).is_err() || is_idle.get().is_some() {
            break;
        }
    }
    measure_rate().await
}

/// Frames may go on meanwhile, if a quarter of them are on time.
pub async fn measure_rate() -> Option<f64> {
    let first = next_refresh().await;
    let mut moments = vec![first];
    while moments.len() < FEWEST_REFRESHES || moments[moments.len() - 1] < first + SHORTEST_MEASURE
    {
        moments.push(next_refresh().await);
    }
    refresh_rate(&moments)
}

/// Returns its time. None comes while the page is hidden.
pub async fn next_refresh() -> Nanos {
    let refresh = Promise::new(&mut |resolve, _| {
        _ = page::window().request_animation_frame(&resolve);
    });
    let time = JsFuture::from(refresh).await.ok().and_then(|time| time.as_f64());
    clock::from_millis(time.unwrap_or_default())
}
