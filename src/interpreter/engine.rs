//! QuickJS: it evaluates the script, and then runs the page's tasks until the run is over.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use rquickjs::allocator::RustAllocator;
use rquickjs::context::EvalOptions;
use rquickjs::{Coerced, Context, Ctx, Function, Object, Result, Runtime, Value};

use super::bindings::{self, SharedHost};
use super::explain;
use super::host::ScriptStop;
use super::page::PageTask;
use crate::script::{Place, ScriptJob, ScriptLog, limits};

const GLOBALS: &str = include_str!("../../assets/script/globals.js");
/// QuickJS asks whether to go on after so many loops and calls.
const STEPS_BETWEEN_INTERRUPTS: u64 = 10_000;

/// An error in words, with its place in the script.
type Thrown = (String, Option<Place>);
/// The promises that were rejected in this task, and that nothing has caught yet. Each is known by
/// the hash of its address.
type Rejections = Rc<RefCell<Vec<(u64, Thrown)>>>;

pub(super) fn run(job: &ScriptJob, report: Box<dyn Fn()>) -> ScriptLog {
    let shared = Rc::new(SharedHost::new(job, report));
    if let Err(error) = run_in_new_engine(job, &shared) {
        shared.halt(ScriptStop::Mistake(format!("The interpreter failed: {error}.")), None);
    }
    let mistake = shared.take_mistake();
    let shared = Rc::into_inner(shared).expect("the engine has let go of its functions");
    shared.host.into_inner().finish(mistake)
}

fn run_in_new_engine(job: &ScriptJob, shared: &Rc<SharedHost>) -> Result<()> {
    // In WebAssembly, the C library's allocator cannot say how much memory is in use.
    let runtime = Runtime::new_with_alloc(RustAllocator)?;
    runtime.set_memory_limit(limits::MEMORY_BYTES);
    runtime.set_max_stack_size(limits::STACK_BYTES);
    let watcher = shared.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || {
        let counted = watcher.host.borrow_mut().count_steps(STEPS_BETWEEN_INTERRUPTS);
        if let Err(why) = counted {
            watcher.halt(why, None);
        }
        watcher.has_halted()
    })));
    let rejections = track_rejections(&runtime, job);
    Context::full(&runtime)?.with(|context| {
        let install: Function = context.eval(GLOBALS)?;
        let page: Object = install.call((bindings::host_object(&context, shared, job.seed)?,))?;
        let engine = Engine {
            finish_loading: page.get("finishLoading")?,
            call_back: page.get("callBack")?,
            set_hidden: page.get("setHidden")?,
            context,
            shared,
            rejections,
            source: &job.source,
        };
        engine.run_top_level();
        engine.run_tasks();
        Ok(())
    })
}

fn track_rejections(runtime: &Runtime, job: &ScriptJob) -> Rejections {
    let rejections = Rejections::default();
    let (own, source) = (rejections.clone(), job.source.clone());
    runtime.set_host_promise_rejection_tracker(Some(Box::new(
        move |_: Ctx, promise: Value, reason: Value, is_handled: bool| {
            let identity = BuildHasherDefault::<DefaultHasher>::new().hash_one(&promise);
            if is_handled {
                own.borrow_mut().retain(|(other, _)| *other != identity);
            } else if own.borrow().len() < limits::WAITING_CALLBACKS {
                let thrown = describe(&reason, &source);
                own.borrow_mut().push((identity, thrown));
            }
        },
    )));
    rejections
}

struct Engine<'a, 'js> {
    context: Ctx<'js>,
    shared: &'a SharedHost,
    rejections: Rejections,
    source: &'a str,
    finish_loading: Function<'js>,
    call_back: Function<'js>,
    set_hidden: Function<'js>,
}

impl Engine<'_, '_> {
    fn run_top_level(&self) {
        let mut options = EvalOptions::default();
        options.strict = false;
        options.filename = Some(explain::FILE_NAME.into());
        let evaluated = self.context.eval_with_options::<Value, _>(self.source, options);
        self.shared.host.borrow_mut().leave_top_level();
        self.settle(evaluated.is_err());
        self.callback(|| self.finish_loading.call(()));
        self.end_task();
    }

    fn run_tasks(&self) {
        while !self.shared.has_halted() {
            let Some(task) = self.shared.host.borrow_mut().begin_task() else { return };
            match task {
                PageTask::Timer { id, .. } => self.callback(|| self.call_back.call((id,))),
                PageTask::AnimationFrame { ids, refresh } => {
                    let timestamp = self.shared.host.borrow().timestamp(refresh);
                    for id in ids {
                        self.callback(|| self.call_back.call((id, timestamp)));
                    }
                }
                PageTask::Visibility { is_hidden } => {
                    self.callback(|| self.set_hidden.call((is_hidden,)));
                }
                PageTask::Nothing => self.callback(|| Ok(())),
            }
            self.end_task();
        }
    }

    fn callback(&self, call: impl FnOnce() -> Result<()>) {
        let counted = self.shared.host.borrow_mut().begin_callback();
        match counted {
            Ok(()) if !self.shared.has_halted() => self.settle(call().is_err()),
            Ok(()) => {}
            Err(why) => self.shared.halt(why, None),
        }
    }

    /// Runs the promises that the script's code has left, unless that code has thrown.
    fn settle(&self, has_thrown: bool) {
        let thrown = if has_thrown {
            self.context.catch()
        } else if let Err(error) = self.context.drain_jobs() {
            error.into_value(&self.context).unwrap_or(Value::new_null(self.context.clone()))
        } else {
            return;
        };
        let (text, place) = describe(&thrown, self.source);
        self.shared.halt(ScriptStop::Mistake(text), place);
    }

    fn end_task(&self) {
        if let Some((_, (text, place))) = self.rejections.take().into_iter().next() {
            self.shared.halt(ScriptStop::Mistake(text), place);
        }
        if !self.shared.has_halted() {
            self.shared.host.borrow_mut().end_task();
            self.shared.report_progress();
        }
    }
}

fn describe(thrown: &Value, source: &str) -> Thrown {
    let Some(error) = thrown.as_exception() else {
        // With no memory left to make an error in, QuickJS throws null.
        if thrown.is_null() {
            return (explain::out_of_memory(), None);
        }
        let words = thrown.get::<Coerced<String>>().map_or("a value".into(), |words| words.0);
        return (format!("The script threw {}.", explain::shortened(&words)), None);
    };
    let place = error.stack().as_deref().and_then(explain::place_in);
    let line = place.and_then(|place| source.lines().nth(place.line.saturating_sub(1)));
    let name = error.get::<_, String>("name").unwrap_or_else(|_| "Error".into());
    let message = error.message().unwrap_or_default();
    let column = place.map_or(0, |place| place.column);
    (explain::error(&explain::shortened(&name), &message, line.unwrap_or_default(), column), place)
}
