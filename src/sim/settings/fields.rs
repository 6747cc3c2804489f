//! A lane's settings as plain fields, which is how its frame reads them.

use serde::{Deserialize, Serialize};

use crate::sim::{
    ClockKind, Cost, Draw, Input, Limiter, PolicyName, Present, Steering, Value, limits,
};
use crate::units::{Nanos, time};
use crate::world::{Easing, TickInput};

/// The value of every key for one lane at one time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of its own")]
pub struct Settings {
    pub policy: PolicyName,
    pub tick_hz: f64,
    /// For a policy that follows a log: no `tick_hz` was given, so the log's own holds.
    pub infers_rate: bool,
    pub max_ticks: Option<u32>,
    pub max_delta: Option<Nanos>,
    pub jitter_fix: f64,
    pub process_ticks: bool,
    pub tick_cost: Cost,
    pub draw: Draw,
    pub time_scale: f64,
    pub smooth_frames: u32,
    pub allowance: Nanos,
    pub max_jobs: Option<u32>,
    pub input: Input,
    pub reset_previous: bool,
    pub swept: bool,
    pub easing: Easing,
    pub refresh_hz: f64,
    pub present: Present,
    pub compositor: bool,
    pub event_cost: Cost,
    pub render_cost: Cost,
    pub gpu_cost: Cost,
    pub queue: u32,
    pub frame_limit: Option<f64>,
    pub limiter: Limiter,
    pub sleep_step: Nanos,
    pub just_in_time: Option<Nanos>,
    pub timer_noise: Nanos,
    pub clock_step: Nanos,
    pub clock: ClockKind,
    pub uptime: Nanos,
    /// Whether the scenario has a `[network]`. Only then has the lane a use for the keys below.
    pub is_a_client: bool,
    pub delay: Nanos,
    pub jitter: Nanos,
    pub loss: f64,
    pub drift_ppm: f64,
    pub sync: Steering,
    pub margin: u32,
    pub resend: u32,
    pub send_every: u32,
    pub interp: Nanos,
}

impl Settings {
    pub fn period(&self) -> Nanos {
        time::period_of(self.tick_hz)
    }

    pub fn tick_input(&self, pressed: bool, aim: f32) -> TickInput {
        let Self { easing, reset_previous, swept, .. } = *self;
        let cost = time::seconds(self.tick_cost.mean()) as f32;
        TickInput { pressed, aim, cost, easing, reset_previous, swept }
    }

    /// The key `vsync` is one setting with `present`.
    pub fn vsync(&self) -> bool {
        self.present != Present::Immediate
    }

    /// Whether a modelled frame's work, its showing and the next frame's start are apart in time.
    pub fn has_a_pipeline(&self) -> bool {
        let is_in_use = self.gpu_cost.most > 0
            || self.event_cost.most > 0
            || self.queue > 1
            || matches!(self.present, Present::Mailbox | Present::Vrr)
            || self.compositor
            || self.frame_limit.is_some()
            || self.just_in_time.is_some();
        is_in_use && self.present != Present::None
    }

    /// Whether a frame could take no time at all.
    pub fn renders_too_cheaply(&self) -> bool {
        !self.vsync() && self.render_cost.least < limits::LEAST_RENDER_COST_UNSYNCED
    }
}

/// A type that a field of [`Settings`] can have.
pub trait FieldType: Sized {
    fn to_value(self) -> Value;

    /// `None` if the value is of another kind.
    fn from_value(value: Value) -> Option<Self>;
}

impl FieldType for f64 {
    fn to_value(self) -> Value {
        Value::Number(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        value.number()
    }
}

impl FieldType for u32 {
    fn to_value(self) -> Value {
        Value::Number(self.into())
    }

    fn from_value(value: Value) -> Option<Self> {
        value.number().map(|count| count as u32)
    }
}

impl FieldType for Nanos {
    fn to_value(self) -> Value {
        Value::Time(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        value.time()
    }
}

impl FieldType for Cost {
    fn to_value(self) -> Value {
        self.into()
    }

    fn from_value(value: Value) -> Option<Self> {
        value.cost()
    }
}

impl FieldType for bool {
    fn to_value(self) -> Value {
        Value::Flag(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Flag(flag) = value { Some(flag) } else { None }
    }
}

impl<T: FieldType> FieldType for Option<T> {
    fn to_value(self) -> Value {
        self.map_or(Value::None, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }
}

macro_rules! words_as_fields {
    ($($choice:ty),+) => {$(
        impl FieldType for $choice {
            fn to_value(self) -> Value {
                Value::Word(self.name())
            }

            fn from_value(value: Value) -> Option<Self> {
                Self::named(value.word()?)
            }
        }
    )+};
}

words_as_fields!(PolicyName, Draw, Input, ClockKind, Easing, Present, Limiter, Steering);
