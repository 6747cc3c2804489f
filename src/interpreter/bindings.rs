//! The functions through which a script reaches its host.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::function::Opt;
use rquickjs::{Coerced, Ctx, Exception, Function, Object, Result, Value};

use super::explain;
use super::host::{ScriptHost, ScriptStop};
use super::page::CallbackId;
use crate::script::{Place, ScriptJob, limits};
use crate::units::Nanos;
use crate::world::random::Random;

/// The host, and whether it has stopped the script. The engine and every function share one.
pub(super) struct SharedHost {
    pub host: RefCell<ScriptHost>,
    /// A halt holds even if the script catches its error.
    halt: RefCell<Option<(ScriptStop, Option<Place>)>>,
    report: Box<dyn Fn()>,
    next_report: RefCell<Nanos>,
}

impl SharedHost {
    pub fn new(job: &ScriptJob, report: Box<dyn Fn()>) -> Self {
        Self {
            host: ScriptHost::new(job).into(),
            halt: RefCell::default(),
            report,
            next_report: limits::REPORT_EVERY.into(),
        }
    }

    pub fn has_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    /// Only the first halt counts, but a later one may bring the place that it lacked.
    pub fn halt(&self, why: ScriptStop, place: Option<Place>) {
        let mut halt = self.halt.borrow_mut();
        let (_, known_place) = halt.get_or_insert((why, None));
        *known_place = known_place.or(place);
    }

    /// What the script did wrong, if that is why it was halted.
    pub fn take_mistake(&self) -> Option<(String, Option<Place>)> {
        match self.halt.take()? {
            (ScriptStop::Mistake(text), place) => Some((text, place)),
            (ScriptStop::RunIsOver, _) => None,
        }
    }

    /// Tells the platform that the run is getting on, if it has got far enough for that.
    pub fn report_progress(&self) {
        let now = self.host.borrow().now();
        if now >= *self.next_report.borrow() {
            self.next_report.replace(now + limits::REPORT_EVERY);
            (self.report)();
        }
    }

    /// Has the host do something for the script. If the host refuses, this throws.
    fn ask<T>(
        &self,
        context: &Ctx,
        act: impl FnOnce(&mut ScriptHost) -> std::result::Result<T, ScriptStop>,
    ) -> Result<T> {
        let why = if self.has_halted() {
            ScriptStop::RunIsOver
        } else {
            let done = act(&mut self.host.borrow_mut());
            self.report_progress();
            match done {
                Ok(value) => return Ok(value),
                Err(why) => why,
            }
        };
        let error = Exception::from_message(context.clone(), "the run has ended")?;
        self.halt(why, error.stack().as_deref().and_then(explain::place_in));
        Err(error.throw())
    }
}

/// The object that `assets/script/globals.js` builds a script's globals from.
pub(super) fn host_object<'js>(
    context: &Ctx<'js>,
    shared: &Rc<SharedHost>,
    seed: u64,
) -> Result<Object<'js>> {
    let object = Object::new(context.clone())?;
    macro_rules! bind {
        ($name:literal, |$host:ident $(, $argument:ident: $type:ty)*| $body:expr) => {{
            let shared = shared.clone();
            let function = move |context: Ctx<'js> $(, $argument: $type)*| {
                shared.ask(&context, |$host| $body)
            };
            object.set($name, Function::new(context.clone(), function)?)?;
        }};
    }
    bind!("tick", |host, seconds: Opt<Value<'js>>| {
        host.tick(number(
            seconds.0.as_ref(),
            "tick",
            "the tick's length in seconds, such as 1 / 60",
        )?)
    });
    bind!("draw", |host, alpha: Opt<Value<'js>>| {
        let alpha = alpha.0.filter(|alpha| !alpha.is_undefined());
        host.draw(alpha.map_or(Ok(1.0), |own| number(Some(&own), "draw", "an alpha from 0 to 1"))?)
    });
    bind!("sleep", |host, time: Opt<Value<'js>>| {
        host.sleep(number(time.0.as_ref(), "sleep", "a time in milliseconds")?)
    });
    bind!("running", |host| Ok(host.is_running()));
    bind!("readClock", |host| host.check_overtime().map(|()| host.read_clock()));
    bind!("readDate", |host| host.check_overtime().map(|()| host.read_date()));
    bind!("setTimer", |host, delay: Coerced<i32>, repeats: bool| host.set_timer(delay.0, repeats));
    bind!("requestFrame", |host| host.request_frame());
    bind!("clearTimer", |host, id: CallbackId| {
        host.clear_timer(id);
        Ok(())
    });
    bind!("cancelFrame", |host, id: CallbackId| {
        host.cancel_frame(id);
        Ok(())
    });
    bind!("log", |host, line: String| host.log(&line));
    object.set("math", math_object(context, seed)?)?;
    Ok(object)
}

/// `wanted` says what the function of that name takes.
fn number(value: Option<&Value>, function: &str, wanted: &str) -> std::result::Result<f64, String> {
    let found = match value.map(|value| (value.as_number(), value)) {
        Some((Some(number), _)) if number.is_finite() => return Ok(number),
        Some((Some(number), _)) if number.is_nan() => "NaN",
        Some((Some(_), _)) => "Infinity",
        Some((None, value)) if value.is_undefined() => "undefined",
        Some((None, value)) if value.is_string() => "a string",
        Some((None, _)) => "something that is no number",
        None => "nothing",
    };
    Err(explain::bad_number(function, wanted, found))
}

/// What takes the place of parts of `Math`. Each platform's own C library would round these
/// functions in its own way, and a script must give the same results on all.
fn math_object<'js>(context: &Ctx<'js>, seed: u64) -> Result<Object<'js>> {
    type OfOne = fn(f64) -> f64;
    #[rustfmt::skip]
    const OF_ONE: [(&str, OfOne); 19] = [
        ("sin", libm::sin), ("cos", libm::cos), ("tan", libm::tan),
        ("asin", libm::asin), ("acos", libm::acos), ("atan", libm::atan),
        ("sinh", libm::sinh), ("cosh", libm::cosh), ("tanh", libm::tanh),
        ("asinh", libm::asinh), ("acosh", libm::acosh), ("atanh", libm::atanh),
        ("exp", libm::exp), ("expm1", libm::expm1), ("cbrt", libm::cbrt),
        ("log", libm::log), ("log2", libm::log2), ("log10", libm::log10), ("log1p", libm::log1p),
    ];
    let or_nan = |number: Opt<Coerced<f64>>| number.0.map_or(f64::NAN, |own| own.0);
    let math = Object::new(context.clone())?;
    for (name, function) in OF_ONE {
        math.set(name, Function::new(context.clone(), move |x| function(or_nan(x)))?)?;
    }
    let atan2 = move |y, x| libm::atan2(or_nan(y), or_nan(x));
    math.set("atan2", Function::new(context.clone(), atan2)?)?;
    let random = RefCell::new(Random::new(seed));
    let next_random = move || {
        const STEPS: u64 = 1 << f64::MANTISSA_DIGITS;
        random.borrow_mut().below(STEPS) as f64 / STEPS as f64
    };
    math.set("random", Function::new(context.clone(), next_random)?)?;
    Ok(math)
}
