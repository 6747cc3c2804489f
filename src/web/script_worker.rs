//! The interpreter in a Worker, which is ended if a script does not get on. The Worker is started,
//! and fetches the interpreter, only when a script is first run.

use std::cell::RefCell;
use std::collections::VecDeque;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlScriptElement, MessageEvent, Url, Worker};

use super::{PageClock, page};
use crate::machine::Clock;
use crate::script::{SandboxFailure, ScriptRequest, Scripts, Watchdog};
use crate::units::{MILLISECOND, Nanos};

const SOURCE: &str = include_str!("../../site/worker.js");

thread_local! {
    /// A page has one thread, and a `Scripts` must be free to go to any.
    static QUEUE: RefCell<Queue> = RefCell::default();
}

pub fn scripts() -> Scripts {
    Scripts::new(|request| {
        QUEUE.with_borrow_mut(|queue| {
            queue.waiting.push_back(request);
            queue.start_next();
        });
    })
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<ScriptRequest>,
    running: Option<Running>,
    worker: Option<ScriptWorker>,
    clock: PageClock,
}

struct Running {
    request: ScriptRequest,
    watchdog: Watchdog,
    last_look: Nanos,
    /// A hidden tab draws no frames, so the looks need a timer of their own.
    _looks: Interval,
}

impl Queue {
    fn start_next(&mut self) {
        while self.running.is_none()
            && let Some(request) = self.waiting.pop_front()
        {
            if !request.is_wanted() {
                continue;
            }
            if let Err(error) = self.send(request.job()) {
                request.answer(Err(SandboxFailure::Unavailable(page::describe(&error))));
                continue;
            }
            let look = || QUEUE.with_borrow_mut(Self::look);
            self.running = Some(Running {
                request,
                watchdog: Watchdog::default(),
                last_look: self.clock.now(),
                _looks: Interval::new((Watchdog::LOOK_EVERY / MILLISECOND) as u32, look),
            });
        }
    }

    fn send(&mut self, job: &[u8]) -> Result<(), JsValue> {
        let worker = self.worker.take().map_or_else(ScriptWorker::start, Ok)?;
        // The Worker finds its files beside the page's own script, and asks for the same build.
        let loader = page::element::<HtmlScriptElement>("loader").src();
        worker.handle.post_message(&Array::of2(&loader.into(), &Uint8Array::from(job)))?;
        self.worker = Some(worker);
        Ok(())
    }

    /// The Worker sends null when it has got on, the log when it is done, and a text if it fails.
    fn hear(&mut self, message: &JsValue) {
        let Some(running) = &mut self.running else { return };
        if let Some(log) = message.dyn_ref::<Uint8Array>() {
            self.finish(Ok(log.to_vec()));
        } else if let Some(why) = message.as_string() {
            let failure = running.watchdog.explain_end(&why);
            self.finish(Err(failure));
        } else {
            running.watchdog.hear_progress();
        }
    }

    fn look(&mut self) {
        let Some(running) = &mut self.running else { return };
        let now = self.clock.now();
        let passed = now - std::mem::replace(&mut running.last_look, now);
        if let Err(failure) = running.watchdog.look(passed, running.request.is_wanted()) {
            self.finish(Err(failure));
        }
    }

    fn finish(&mut self, answer: Result<Vec<u8>, SandboxFailure>) {
        if answer.is_err() {
            self.worker = None;
        }
        if let Some(running) = self.running.take() {
            running.request.answer(answer);
        }
        self.start_next();
    }
}

/// Dropping it ends the Worker.
struct ScriptWorker {
    handle: Worker,
    address: String,
    _listeners: [EventListener; 2],
}

impl ScriptWorker {
    fn start() -> Result<Self, JsValue> {
        // A sandboxed iframe may not start a Worker from a file, and may start one from a blob.
        let blob = Blob::new_with_str_sequence(&Array::of1(&SOURCE.into()))?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let handle = Worker::new(&address)?;
        let hear = |message: JsValue| QUEUE.with_borrow_mut(|queue| queue.hear(&message));
        let on_message = EventListener::new(&handle, "message", move |event| {
            hear(event.unchecked_ref::<MessageEvent>().data());
        });
        let on_error =
            EventListener::new(&handle, "error", move |_| hear("its Worker failed".into()));
        Ok(Self { handle, address, _listeners: [on_message, on_error] })
    }
}

impl Drop for ScriptWorker {
    fn drop(&mut self) {
        self.handle.terminate();
        _ = Url::revoke_object_url(&self.address);
    }
}
