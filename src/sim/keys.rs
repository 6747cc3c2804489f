//! Every setting of a lane: its name, range and meaning. Files, controls and sweeps all read this.

use std::fmt;

use super::time::{self, MICROSECOND, Nanos, SECOND};
use super::{Clock, Draw, Input, limits, names, policies};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Policy,
    TickHz,
    MaxTicks,
    MaxDelta,
    JitterFix,
    ProcessTicks,
    TickCost,
    TimeScale,
    Draw,
    Allowance,
    MaxJobs,
    Input,
    ResetPrevious,
    Swept,
    RefreshHz,
    Vsync,
    FrameLimit,
    RenderCost,
    TimerNoise,
    Clock,
    Uptime,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    Number(f64),
    Time(Nanos),
    Flag(bool),
    Word(&'static str),
    /// A limit that is switched off.
    None,
}

pub type Setting = (Key, Value);

/// The values that a key takes. Ranges include both ends.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Number(f64, f64),
    Count(u32, u32),
    Time(Nanos, Nanos),
    Flag,
    Word(fn() -> Vec<&'static str>),
}

#[derive(Debug)]
pub struct KeySpec {
    pub key: Key,
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub about: &'static str,
}

const fn spec(
    key: Key,
    name: &'static str,
    label: &'static str,
    kind: Kind,
    about: &'static str,
) -> KeySpec {
    KeySpec { key, name, label, kind, about }
}

/// In the order of [`Key`].
#[rustfmt::skip]
static SPECS: [KeySpec; 21] = [
    spec(Key::Policy, "policy", "Policy", Kind::Word(policies::names),
        "The rule that turns a frame's time into ticks."),
    spec(Key::TickHz, "tick_hz", "Tick rate", Kind::Number(1.0, 10_000.0),
        "How many times a second the world is stepped."),
    spec(Key::MaxTicks, "max_ticks", "Catch-up cap", Kind::Count(1, u32::MAX),
        "The most ticks that one frame may run. It stops a spiral of death, at the price of lost time."),
    spec(Key::MaxDelta, "max_delta", "Largest delta", Kind::Time(MICROSECOND, limits::SPAN),
        "A longer frame counts as only this long. The rest is clamped off, and lost."),
    spec(Key::JitterFix, "jitter_fix", "Jitter fix", Kind::Number(0.0, 2.0),
        "How much of a tick Godot may borrow to keep the ticks in each frame regular."),
    spec(Key::ProcessTicks, "process_ticks", "Process ticks", Kind::Flag,
        "Off, the world gets no ticks. What is driven by advance_time keeps moving."),
    spec(Key::TickCost, "tick_cost", "Tick cost", Kind::Time(0, limits::COST),
        "How long the computer works on one tick. Above the tick's period, it can never catch up."),
    spec(Key::TimeScale, "time_scale", "Time scale", Kind::Number(0.0, 100.0),
        "The game's own slow motion or fast forward: seconds of game time for each real one."),
    spec(Key::Draw, "draw", "Draw", Kind::Word(|| Draw::NAMES.into()),
        "Where bodies are drawn between ticks: at the latest state, blended by alpha, or guessed ahead."),
    spec(Key::Allowance, "allowance", "Allowance", Kind::Time(0, limits::SPAN),
        "The time that a frame may spend on jobs. The rest wait, though one always runs. Zero is no limit."),
    spec(Key::MaxJobs, "max_jobs", "Jobs a frame", Kind::Count(1, limits::JOBS_WAITING),
        "A budget by count, to compare with the allowance, which is by time."),
    spec(Key::Input, "input", "Input", Kind::Word(|| Input::NAMES.into()),
        "A latched press waits for the next tick. A per-frame one is true for one frame, whatever ticks that runs."),
    spec(Key::ResetPrevious, "reset_previous", "Move previous too", Kind::Flag,
        "A body that teleports takes its previous state along, so that it is not blended across the gap."),
    spec(Key::Swept, "swept", "Swept collision", Kind::Flag,
        "Test a shot's whole path in a tick against the wall, not just where it ends."),
    spec(Key::RefreshHz, "refresh_hz", "Refresh rate", Kind::Number(1.0, 1_000.0),
        "How many times a second the modelled display shows a picture."),
    spec(Key::Vsync, "vsync", "Vsync", Kind::Flag,
        "A finished frame waits for the display's next refresh."),
    spec(Key::FrameLimit, "frame_limit", "Frame limit", Kind::Number(1.0, 1_000.0),
        "The most frames a second. A frame that finishes early waits."),
    spec(Key::RenderCost, "render_cost", "Render cost", Kind::Time(0, limits::COST),
        "How long the computer works on drawing each frame."),
    spec(Key::TimerNoise, "timer_noise", "Timer noise", Kind::Time(0, SECOND),
        "Each reading of the modelled clock is wrong by up to this much. The frames themselves don't move."),
    spec(Key::Clock, "clock", "Clock", Kind::Word(|| Clock::NAMES.into()),
        "How the modelled game keeps its time: as an integer, or summed in a 32-bit float."),
    spec(Key::Uptime, "uptime", "Uptime", Kind::Time(0, limits::LATEST),
        "How long the modelled game had been running. The longer, the coarser a float's steps."),
];

impl Key {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        SPECS.iter().map(|spec| spec.key)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name() == name)
    }

    pub fn spec(self) -> &'static KeySpec {
        &SPECS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// Whether it describes the lane's machine rather than its loop.
    pub fn is_machine(self) -> bool {
        self as usize >= Self::RefreshHz as usize
    }

    /// Whether only some policies have a use for it.
    pub fn depends_on_policy(self) -> bool {
        matches!(
            self,
            Self::TickHz | Self::MaxTicks | Self::MaxDelta | Self::JitterFix | Self::ProcessTicks
        )
    }

    pub fn may_be_none(self) -> bool {
        matches!(self, Self::MaxTicks | Self::MaxDelta | Self::MaxJobs | Self::FrameLimit)
    }

    pub fn accepts(self, value: Value) -> bool {
        self.spec().kind.contains(value) || (value == Value::None && self.may_be_none())
    }

    /// Reads a typed value. The error goes after the key's name.
    pub fn parse(self, text: &str) -> Result<Value, String> {
        match names::find(text, &["none"]) {
            Some(_) if self.may_be_none() => Ok(Value::None),
            _ => self.spec().kind.parse(text).map_err(|why| {
                if self.may_be_none() { why + " (\"none\" switches it off)" } else { why }
            }),
        }
    }

    /// A value with its unit, for people.
    pub fn show(self, value: Value) -> String {
        match (self, value) {
            (Self::TickHz | Self::RefreshHz, Value::Number(_)) => format!("{value} Hz"),
            (Self::FrameLimit, Value::Number(_)) => format!("{value} fps"),
            (Self::TimeScale, _) => format!("{value}×"),
            (Self::Allowance, Value::Time(0)) => "no limit".into(),
            _ => value.to_string(),
        }
    }

    /// A setting in a few words, for titles.
    pub fn phrase(self, value: Value) -> String {
        let shown = self.show(value);
        match (self, value) {
            (Self::Policy | Self::Draw, _) => shown,
            (Self::TickHz, _) => format!("{shown} ticks"),
            (Self::RefreshHz, _) => format!("{shown} display"),
            (Self::MaxTicks, Value::None) => "no cap".into(),
            (Self::MaxTicks, _) => format!("cap {shown}"),
            (Self::Allowance, Value::Time(0)) => "no time limit".into(),
            (Self::MaxJobs, Value::None) => "any number of jobs".into(),
            (Self::MaxJobs, _) => format!("{shown} jobs a frame"),
            _ => format!("{} {shown}", self.spec().label.to_lowercase()),
        }
    }
}

impl Kind {
    /// Reads a typed value. The error goes after the name of whatever it is for.
    pub fn parse(self, text: &str) -> Result<Value, String> {
        let text = text.trim();
        let value = match self {
            Self::Number(..) | Self::Count(..) => {
                text.parse().ok().map(|number: f64| Value::Number(number + 0.0))
            }
            Self::Time(..) if text == "0" => Some(Value::Time(0)),
            Self::Time(..) => Some(Value::Time(
                time::parse(text).map_err(|why| format!("must be {self}, but {why}"))?,
            )),
            Self::Flag => names::find(text, &["true", "on", "false", "off"])
                .map(|word| Value::Flag(matches!(word, "true" | "on"))),
            Self::Word(words) => Some(Value::Word(names::choose(text, &words())?)),
        };
        value
            .filter(|&value| self.contains(value))
            .ok_or_else(|| format!("must be {self}, not \"{text}\""))
    }

    pub fn contains(self, value: Value) -> bool {
        match (self, value) {
            (Self::Number(low, high), Value::Number(number)) => (low..=high).contains(&number),
            (Self::Count(low, high), Value::Number(number)) => {
                number.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&number)
            }
            (Self::Time(low, high), Value::Time(time)) => (low..=high).contains(&time),
            (Self::Flag, Value::Flag(_)) => true,
            (Self::Word(words), Value::Word(word)) => words().contains(&word),
            _ => false,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |number: f64| time::with_decimals(number, 3);
        match *self {
            Self::Number(low, high) => {
                write!(f, "a number from {} to {}", number(low), number(high))
            }
            Self::Count(low, high) => {
                write!(f, "a whole number from {low} to {}", number(high.into()))
            }
            Self::Time(low, high) => {
                write!(f, "a duration from {} to {}", time::readable(low), time::readable(high))
            }
            Self::Flag => f.write_str("true or false"),
            Self::Word(words) => write!(f, "one of {}", words().join(", ")),
        }
    }
}

impl Value {
    /// A number as it is, a time in nanoseconds, a flag as 0 or 1.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Time(time) => Some(time as f64),
            Self::Flag(flag) => Some(u8::from(flag).into()),
            Self::Word(_) | Self::None => None,
        }
    }

    /// Written so that [`Key::parse`] gives it back exactly.
    pub fn exact(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Time(time) => time::exact(time),
            Self::Flag(flag) => flag.to_string(),
            Self::Word(_) | Self::None => self.to_string(),
        }
    }

    pub fn time(self) -> Option<Nanos> {
        if let Self::Time(time) = self { Some(time) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => f.write_str(&time::with_decimals(number, 3)),
            Self::Time(time) => f.write_str(&time::readable(time)),
            Self::Flag(flag) => f.write_str(if flag { "on" } else { "off" }),
            Self::Word(word) => f.write_str(word),
            Self::None => f.write_str("none"),
        }
    }
}
