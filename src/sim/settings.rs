use super::policies::{self, PolicySpec};
use super::time::{self, MILLISECOND, Nanos};
use super::{Key, Setting, Value, limits};

/// An enum whose variants have names in files. The first is its default.
macro_rules! named_choice {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const NAMES: &[&str] = &[$($word),+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == word)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }
    };
}
pub(super) use named_choice;

named_choice!(Draw { Interpolate = "interpolate", Latest = "latest", Extrapolate = "extrapolate" });
named_choice!(Input { Latched = "latched", PerFrame = "per-frame" });
named_choice!(Clock { Integer = "integer", Float = "f32" });

/// The value of every [`Key`] for one lane at one time.
#[derive(Debug, Clone, Copy, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    pub policy: &'static PolicySpec,
    pub tick_hz: f64,
    pub max_ticks: Option<u32>,
    pub max_delta: Option<Nanos>,
    pub jitter_fix: f64,
    pub process_ticks: bool,
    pub tick_cost: Nanos,
    pub time_scale: f64,
    pub draw: Draw,
    pub allowance: Nanos,
    pub max_jobs: Option<u32>,
    pub input: Input,
    pub reset_previous: bool,
    pub swept: bool,
    pub refresh_hz: f64,
    pub vsync: bool,
    pub frame_limit: Option<f64>,
    pub render_cost: Nanos,
    pub timer_noise: Nanos,
    pub clock: Clock,
    pub uptime: Nanos,
}

impl Settings {
    pub fn defaults(policy: &'static PolicySpec) -> Self {
        let mut settings = Self {
            policy,
            tick_hz: 60.0,
            max_ticks: None,
            max_delta: None,
            jitter_fix: 0.0,
            process_ticks: true,
            tick_cost: 0,
            time_scale: 1.0,
            draw: Draw::default(),
            allowance: 0,
            max_jobs: None,
            input: Input::default(),
            reset_previous: false,
            swept: false,
            refresh_hz: 60.0,
            vsync: true,
            frame_limit: None,
            render_cost: 2 * MILLISECOND,
            timer_noise: 0,
            clock: Clock::default(),
            uptime: 0,
        };
        policy.keys.iter().for_each(|own| settings.set(own.key, own.default));
        settings
    }

    pub fn uses(&self, key: Key) -> bool {
        !key.depends_on_policy() || self.policy.key(key).is_some()
    }

    pub fn get(&self, key: Key) -> Value {
        let count =
            |count: Option<u32>| count.map_or(Value::None, |count| Value::Number(count.into()));
        match key {
            Key::Policy => Value::Word(self.policy.name),
            Key::TickHz => Value::Number(self.tick_hz),
            Key::MaxTicks => count(self.max_ticks),
            Key::MaxDelta => self.max_delta.map_or(Value::None, Value::Time),
            Key::JitterFix => Value::Number(self.jitter_fix),
            Key::ProcessTicks => Value::Flag(self.process_ticks),
            Key::TickCost => Value::Time(self.tick_cost),
            Key::TimeScale => Value::Number(self.time_scale),
            Key::Draw => Value::Word(self.draw.name()),
            Key::Allowance => Value::Time(self.allowance),
            Key::MaxJobs => count(self.max_jobs),
            Key::Input => Value::Word(self.input.name()),
            Key::ResetPrevious => Value::Flag(self.reset_previous),
            Key::Swept => Value::Flag(self.swept),
            Key::RefreshHz => Value::Number(self.refresh_hz),
            Key::Vsync => Value::Flag(self.vsync),
            Key::FrameLimit => self.frame_limit.map_or(Value::None, Value::Number),
            Key::RenderCost => Value::Time(self.render_cost),
            Key::TimerNoise => Value::Time(self.timer_noise),
            Key::Clock => Value::Word(self.clock.name()),
            Key::Uptime => Value::Time(self.uptime),
        }
    }

    /// Takes a value that the key [accepts](Key::accepts). A key that the policy has no use for
    /// is passed over.
    pub fn set(&mut self, key: Key, value: Value) {
        if !self.uses(key) {
            return;
        }
        match (key, value) {
            (Key::Policy, Value::Word(name)) => {
                self.adopt(policies::named(name).unwrap_or(self.policy));
            }
            (Key::TickHz, Value::Number(hz)) => self.tick_hz = hz,
            (Key::MaxTicks, _) => self.max_ticks = value.number().map(|count| count as u32),
            (Key::MaxDelta, _) => self.max_delta = value.time(),
            (Key::JitterFix, Value::Number(fix)) => self.jitter_fix = fix,
            (Key::ProcessTicks, Value::Flag(on)) => self.process_ticks = on,
            (Key::TickCost, Value::Time(cost)) => self.tick_cost = cost,
            (Key::TimeScale, Value::Number(scale)) => self.time_scale = scale,
            (Key::Draw, Value::Word(name)) => self.draw = Draw::named(name).unwrap_or_default(),
            (Key::Allowance, Value::Time(allowance)) => self.allowance = allowance,
            (Key::MaxJobs, _) => self.max_jobs = value.number().map(|count| count as u32),
            (Key::Input, Value::Word(name)) => self.input = Input::named(name).unwrap_or_default(),
            (Key::ResetPrevious, Value::Flag(on)) => self.reset_previous = on,
            (Key::Swept, Value::Flag(on)) => self.swept = on,
            (Key::RefreshHz, Value::Number(hz)) => self.refresh_hz = hz,
            (Key::Vsync, Value::Flag(on)) => self.vsync = on,
            (Key::FrameLimit, _) => self.frame_limit = value.number(),
            (Key::RenderCost, Value::Time(cost)) => self.render_cost = cost,
            (Key::TimerNoise, Value::Time(noise)) => self.timer_noise = noise,
            (Key::Clock, Value::Word(name)) => self.clock = Clock::named(name).unwrap_or_default(),
            (Key::Uptime, Value::Time(uptime)) => self.uptime = uptime,
            _ => unreachable!("{key:?} does not accept {value:?}"),
        }
    }

    /// In order, so a policy should come before its own keys.
    pub fn set_all<'a>(&mut self, settings: impl IntoIterator<Item = &'a Setting>) {
        settings.into_iter().for_each(|&(key, value)| self.set(key, value));
    }

    /// A new policy takes its own defaults, except for the tick rate.
    fn adopt(&mut self, policy: &'static PolicySpec) {
        if policy != self.policy {
            let Self { max_ticks, max_delta, jitter_fix, process_ticks, .. } =
                Self::defaults(policy);
            *self = Self { policy, max_ticks, max_delta, jitter_fix, process_ticks, ..*self };
        }
    }

    pub fn period(&self) -> Nanos {
        time::period_of(self.tick_hz)
    }

    /// The share of real time that the ticks' cost takes. From 1 up, the loop can never catch up.
    pub fn load(&self) -> f64 {
        let pace = if self.policy.scales_step { 1.0 } else { self.time_scale };
        if self.uses(Key::TickHz) {
            pace * self.tick_cost as f64 / self.period() as f64
        } else {
            0.0
        }
    }

    /// Whether a frame could take no time at all.
    pub fn renders_too_cheaply(&self) -> bool {
        !self.vsync && self.render_cost < limits::LEAST_RENDER_COST_UNSYNCED
    }
}
