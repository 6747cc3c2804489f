//! The table of keys. Files, `--set`, sweeps, the controls and the manual's test all read it.

use super::fields::FieldType;
use super::key_spec::{Accessors, KeySpec, Section, UsedBy, key};
use crate::names;
use crate::sim::{
    ClockKind, Draw, Input, Kind, Limiter, PolicyName, Present, Steering, Value, ValueError, limits,
};
use crate::units::{DAY, MICROSECOND, MILLISECOND, SECOND};
use crate::world::Easing;
use crate::world::scenes::{cannon, follower, wall, wrap};

pub type Setting = (Key, Value);

macro_rules! field {
    ($name:ident) => {
        Accessors {
            get: |settings| settings.$name.to_value(),
            set: |settings, value| {
                settings.$name = FieldType::from_value(value).expect("the key accepts the value");
            },
        }
    };
}

/// Makes the enum [`Key`] and its table from one list, so that they cannot disagree.
macro_rules! keys {
    ($($key:ident => $spec:expr),+ $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Key { $($key),+ }

        static TABLE: &[(Key, KeySpec)] = &[$((Key::$key, $spec)),+];
    };
}

/// It has no value while it is left to a log.
const TICK_RATE: Accessors = Accessors {
    get: |settings| if settings.infers_rate { Value::None } else { settings.tick_hz.to_value() },
    set: |settings, value| {
        settings.infers_rate = value == Value::None;
        settings.tick_hz = value.number().unwrap_or(settings.tick_hz);
    },
};

const MS: f64 = MILLISECOND as f64;
const USUAL_RATES: &str = "30,50,60,120,240";
const USUAL_COUNTS: &str = "1,2,3,4,6,8,12,16,24,32";
const USUAL_TIMES: &str = "1ms,2ms,4ms,8ms,16ms";
const USUAL_FACTORS: &str = "0.25,0.5,1,2";

// The policy is first, since it decides which of the others are of use. The rest are in the order
// of their controls.
keys! {
    Policy => KeySpec {
        help: "The rule that turns a frame's time into ticks.",
        kind: Kind::Word(PolicyName::CHOICES),
        default: Value::Word(PolicyName::CatchUp.name()),
        section: Section::More,
        title: Some("{}"),
        ..key("policy", "Policy", field!(policy))
    },
    TickHz => KeySpec {
        help: "How many times a second the world is stepped.",
        kind: Kind::Number(*limits::TICK_RATES.start(), *limits::TICK_RATES.end()),
        unit: " Hz",
        default: Value::Number(60.0),
        used_by: UsedBy::SomePolicies,
        slider: (1.0, 1_000.0),
        sweep: USUAL_RATES,
        title: Some("{} ticks"),
        ..key("tick_hz", "Tick rate", TICK_RATE)
    },
    MaxTicks => KeySpec {
        help: "The most ticks that one frame may run. It stops a spiral of death, at the price of lost time.",
        kind: Kind::Count(1, u32::MAX),
        when_on: Some(Value::Number(8.0)),
        used_by: UsedBy::SomePolicies,
        slider: (1.0, 64.0),
        sweep: USUAL_COUNTS,
        title: Some("cap {}"),
        title_when_off: Some("no cap"),
        ..key("max_ticks", "Catch-up cap", field!(max_ticks))
    },
    MaxDelta => KeySpec {
        help: "A longer frame counts as only this long. The rest is clamped off, and lost.",
        kind: Kind::Time(MICROSECOND, limits::SPAN),
        when_on: Some(Value::Time(250 * MILLISECOND)),
        used_by: UsedBy::SomePolicies,
        section: Section::LoopIfUsed,
        slider: (10.0 * MS, 2_000.0 * MS),
        sweep: "50ms..400ms:50ms",
        ..key("max_delta", "Largest delta", field!(max_delta))
    },
    JitterFix => KeySpec {
        help: "How much of a tick Godot may borrow to keep the ticks in each frame regular.",
        kind: Kind::Number(0.0, 2.0),
        default: Value::Number(0.0),
        used_by: UsedBy::SomePolicies,
        section: Section::LoopIfUsed,
        slider: (0.0, 2.0),
        sweep: USUAL_FACTORS,
        ..key("jitter_fix", "Jitter fix", field!(jitter_fix))
    },
    ProcessTicks => KeySpec {
        help: "Off, the world gets no ticks. What is driven by advance_time keeps moving.",
        kind: Kind::Flag,
        default: Value::Flag(true),
        used_by: UsedBy::SomePolicies,
        section: Section::LoopIfUsed,
        ..key("process_ticks", "Process ticks", field!(process_ticks))
    },
    TickCost => KeySpec {
        help: "How long the computer works on one tick. Above the tick's period, it can never catch up. Type 3..5 for a cost that varies.",
        kind: Kind::Cost,
        default: Value::Time(0),
        section: Section::More,
        slider: (0.0, 200.0 * MS),
        sweep: USUAL_TIMES,
        ..key("tick_cost", "Tick cost", field!(tick_cost))
    },
    Draw => KeySpec {
        help: "Where bodies are drawn between ticks: at the latest state, blended by alpha, or guessed ahead.",
        kind: Kind::Word(Draw::NAMES),
        default: Value::Word(Draw::Interpolate.name()),
        section: Section::More,
        title: Some("{}"),
        ..key("draw", "Draw", field!(draw))
    },
    TimeScale => KeySpec {
        help: "The game's own slow motion or fast forward: seconds of game time for each real one.",
        kind: Kind::Number(0.0, 100.0),
        unit: "×",
        default: Value::Number(1.0),
        section: Section::More,
        slider: (0.0, 10.0),
        sweep: USUAL_FACTORS,
        ..key("time_scale", "Time scale", field!(time_scale))
    },
    SmoothFrames => KeySpec {
        help: "The loop is given the mean of this many deltas. That evens them out, and makes a real hitch felt for longer.",
        kind: Kind::Count(1, limits::SMOOTHED_FRAMES),
        default: Value::Number(1.0),
        section: Section::More,
        slider: (1.0, limits::SMOOTHED_FRAMES as f64),
        sweep: "1,2,4,8,16,32,64",
        title: Some("mean of {} deltas"),
        ..key("smooth_frames", "Smooth frames", field!(smooth_frames))
    },
    Allowance => KeySpec {
        help: "The time that a frame may spend on jobs. The rest wait, though one always runs. Zero is no limit.",
        kind: Kind::Time(0, limits::SPAN),
        default: Value::Time(0),
        zero: Some("no limit"),
        section: Section::Budget,
        slider: (0.0, 20.0 * MS),
        sweep: USUAL_TIMES,
        title_when_off: Some("no time limit"),
        ..key("allowance", "Allowance", field!(allowance))
    },
    MaxJobs => KeySpec {
        help: "A budget by count, to compare with the allowance, which is by time.",
        kind: Kind::Count(1, limits::JOBS_WAITING),
        when_on: Some(Value::Number(8.0)),
        section: Section::Jobs,
        slider: (1.0, 1_000.0),
        sweep: USUAL_COUNTS,
        title: Some("{} jobs a frame"),
        title_when_off: Some("any number of jobs"),
        ..key("max_jobs", "Jobs a frame", field!(max_jobs))
    },
    Input => KeySpec {
        help: "A latched press waits for the next tick. A per-frame one is true for one frame, whatever ticks that runs.",
        kind: Kind::Word(Input::NAMES),
        default: Value::Word(Input::Latched.name()),
        used_by: UsedBy::Scene(&cannon::KIND),
        section: Section::Scene,
        ..key("input", "Input", field!(input))
    },
    ResetPrevious => KeySpec {
        help: "A body that teleports takes its previous state along, so that it is not blended across the gap.",
        kind: Kind::Flag,
        default: Value::Flag(false),
        used_by: UsedBy::Scene(&wrap::KIND),
        section: Section::Scene,
        ..key("reset_previous", "Move previous too", field!(reset_previous))
    },
    Swept => KeySpec {
        help: "Test a shot's whole path in a tick against the wall, not just where it ends.",
        kind: Kind::Flag,
        default: Value::Flag(false),
        used_by: UsedBy::Scene(&wall::KIND),
        section: Section::Scene,
        ..key("swept", "Swept collision", field!(swept))
    },
    Easing => KeySpec {
        help: "Close a tenth of the distance in each tick, or a tenth in each 1/60 s however long the ticks are.",
        kind: Kind::Word(Easing::NAMES),
        default: Value::Word(Easing::Lerp.name()),
        used_by: UsedBy::Scene(&follower::KIND),
        section: Section::Scene,
        ..key("easing", "Easing", field!(easing))
    },
    RefreshHz => KeySpec {
        help: "How many times a second the game's display shows a picture. With variable refresh, this is the most.",
        kind: Kind::Number(1.0, 1_000.0),
        unit: " Hz",
        default: Value::Number(60.0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Display,
        slider: (10.0, 500.0),
        sweep: USUAL_RATES,
        title: Some("{} display"),
        ..key("refresh_hz", "Refresh rate", field!(refresh_hz))
    },
    Present => KeySpec {
        help: "How a finished frame reaches the screen.",
        kind: Kind::Word(Present::NAMES),
        default: Value::Word(Present::Fifo.name()),
        used_by: UsedBy::ModelledMachine,
        section: Section::Display,
        ..key("present", "Present", field!(present))
    },
    Vsync => KeySpec {
        help: "A finished frame waits for the display's next refresh. Off is the same as presenting immediately.",
        kind: Kind::Flag,
        default: Value::Flag(true),
        used_by: UsedBy::Machine,
        section: Section::Display,
        ..key("vsync", "Vsync", Accessors {
            get: |settings| Value::Flag(settings.vsync()),
            set: |settings, value| {
                settings.present = settings.present.with_vsync(value == Value::Flag(true));
            },
        })
    },
    Compositor => KeySpec {
        help: "The desktop holds each frame for one more refresh, as it does for a game in a window.",
        kind: Kind::Flag,
        default: Value::Flag(false),
        used_by: UsedBy::ModelledMachine,
        section: Section::Display,
        ..key("compositor", "Compositor", field!(compositor))
    },
    EventCost => KeySpec {
        help: "How long the CPU handles input and window events after it wakes, before it reads the clock. Type 0..3 for a cost that varies.",
        kind: Kind::Cost,
        default: Value::Time(0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Work,
        slider: (0.0, 20.0 * MS),
        sweep: "0ms,1ms,2ms,4ms,8ms",
        ..key("event_cost", "Event cost", field!(event_cost))
    },
    RenderCost => KeySpec {
        help: "How long the CPU works on drawing each frame. Type 9..15 for a cost that varies.",
        kind: Kind::Cost,
        default: Value::Time(2 * MILLISECOND),
        used_by: UsedBy::Machine,
        section: Section::Work,
        slider: (0.0, 200.0 * MS),
        sweep: USUAL_TIMES,
        ..key("render_cost", "Render cost", field!(render_cost))
    },
    GpuCost => KeySpec {
        help: "How long the GPU works on each frame, once the CPU has handed it over. Type 9..15 for a cost that varies.",
        kind: Kind::Cost,
        default: Value::Time(0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Work,
        slider: (0.0, 200.0 * MS),
        sweep: USUAL_TIMES,
        noun: Some("GPU cost"),
        ..key("gpu_cost", "GPU cost", field!(gpu_cost))
    },
    Queue => KeySpec {
        help: "How many frames may be on their way to the screen at once. More keep the CPU and the GPU busy together, and each adds latency.",
        kind: Kind::Count(1, limits::QUEUE),
        default: Value::Number(1.0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Work,
        slider: (1.0, limits::QUEUE as f64),
        sweep: "1..4",
        ..key("queue", "Queue", field!(queue))
    },
    FrameLimit => KeySpec {
        help: "The most frames a second. A frame that finishes early waits.",
        kind: Kind::Number(1.0, 1_000.0),
        unit: " fps",
        when_on: Some(Value::Number(30.0)),
        used_by: UsedBy::Machine,
        section: Section::Pacing,
        slider: (5.0, 500.0),
        sweep: USUAL_RATES,
        ..key("frame_limit", "Frame limit", field!(frame_limit))
    },
    Limiter => KeySpec {
        help: "How the frame limit waits: for a period after the last start, for a deadline that makes up for oversleeping, or just before presenting.",
        kind: Kind::Word(Limiter::NAMES),
        default: Value::Word(Limiter::Sleep.name()),
        used_by: UsedBy::Machine,
        section: Section::Pacing,
        title: Some("{} limiter"),
        ..key("limiter", "Limiter", field!(limiter))
    },
    SleepStep => KeySpec {
        help: "A sleep ends only on a multiple of this. Windows' old timer has steps of 15.625 ms.",
        kind: Kind::Time(0, SECOND),
        default: Value::Time(0),
        zero: Some("exact"),
        used_by: UsedBy::ModelledMachine,
        section: Section::Pacing,
        slider: (0.0, 20.0 * MS),
        sweep: "0ms,1ms,4ms,15.625ms",
        title_when_off: Some("exact sleep"),
        ..key("sleep_step", "Sleep step", field!(sleep_step))
    },
    JustInTime => KeySpec {
        help: "Start each frame as late as will still make the next refresh, with this much to spare.",
        kind: Kind::Time(0, SECOND),
        when_on: Some(Value::Time(MILLISECOND)),
        used_by: UsedBy::ModelledMachine,
        section: Section::Pacing,
        slider: (0.0, 16.0 * MS),
        sweep: "none,0ms,1ms,2ms,4ms,8ms",
        noun: Some("just-in-time margin"),
        ..key("just_in_time", "Just in time", field!(just_in_time))
    },
    TimerNoise => KeySpec {
        help: "Each reading of the modelled clock is wrong by up to this much. The frames themselves don't move.",
        kind: Kind::Time(0, SECOND),
        default: Value::Time(0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Clock,
        slider: (0.0, 20.0 * MS),
        sweep: USUAL_TIMES,
        ..key("timer_noise", "Timer noise", field!(timer_noise))
    },
    ClockStep => KeySpec {
        help: "Each reading of the modelled clock is rounded down to a multiple of this. Many timers count whole milliseconds. The frames themselves don't move, so look at the animation error.",
        kind: Kind::Time(0, SECOND),
        default: Value::Time(0),
        zero: Some("exact"),
        used_by: UsedBy::ModelledMachine,
        section: Section::Clock,
        slider: (0.0, 20.0 * MS),
        sweep: "0ms,1ms,4ms,15.625ms",
        title_when_off: Some("exact clock"),
        ..key("clock_step", "Clock step", field!(clock_step))
    },
    Clock => KeySpec {
        help: "How the modelled game keeps its time: as an integer, summed in a 32-bit float, or by when the display took a frame.",
        kind: Kind::Word(ClockKind::NAMES),
        default: Value::Word(ClockKind::Integer.name()),
        used_by: UsedBy::ModelledMachine,
        section: Section::Clock,
        ..key("clock", "Clock", field!(clock))
    },
    Uptime => KeySpec {
        help: "How long the modelled game had been running. The longer, the coarser a float's steps.",
        kind: Kind::Time(0, limits::LATEST),
        default: Value::Time(0),
        used_by: UsedBy::ModelledMachine,
        section: Section::Clock,
        slider: (0.0, 30.0 * DAY as f64),
        sweep: "1h,6h,1d,7d,30d",
        ..key("uptime", "Uptime", field!(uptime))
    },
    Sync => KeySpec {
        help: "How the client gets back in step with its server: never, by a jump, at one of two fixed speeds, or at a speed that follows its error.",
        kind: Kind::Word(Steering::NAMES),
        default: Value::Word(Steering::None.name()),
        used_by: UsedBy::Client,
        section: Section::Client,
        title: Some("steering {}"),
        ..key("sync", "Steering", field!(sync))
    },
    Margin => KeySpec {
        help: "How many ticks early an input should reach the server. A larger margin misses fewer inputs, and the server sees each one later.",
        kind: Kind::Count(0, limits::NETWORK_TICKS),
        default: Value::Number(2.0),
        used_by: UsedBy::Client,
        section: Section::Client,
        slider: (0.0, 16.0),
        sweep: "0..6",
        ..key("margin", "Margin", field!(margin))
    },
    Interp => KeySpec {
        help: "How far in the past other players are drawn. They stand still whenever the next snapshot is later than this allows.",
        kind: Kind::Time(0, limits::NETWORK_TIME),
        default: Value::Time(100 * MILLISECOND),
        used_by: UsedBy::Client,
        section: Section::Client,
        slider: (0.0, 500.0 * MS),
        sweep: "50ms..200ms:25ms",
        ..key("interp", "Interp", field!(interp))
    },
    Resend => KeySpec {
        help: "How many earlier inputs each packet repeats, in case their own packets were lost.",
        kind: Kind::Count(0, limits::NETWORK_TICKS),
        default: Value::Number(2.0),
        used_by: UsedBy::Client,
        section: Section::Client,
        slider: (0.0, 16.0),
        sweep: "0..4",
        ..key("resend", "Resend", field!(resend))
    },
    DriftPpm => KeySpec {
        help: "How much faster the client's clock runs than the server's, in parts per million. It holds for the whole run.",
        kind: Kind::Number(-limits::DRIFT_PPM, limits::DRIFT_PPM),
        unit: " ppm",
        default: Value::Number(0.0),
        used_by: UsedBy::Client,
        section: Section::Client,
        slider: (-500.0, 500.0),
        sweep: "-200,-100,0,100,200",
        ..key("drift_ppm", "Clock drift", field!(drift_ppm))
    },
    Delay => KeySpec {
        help: "How long a packet takes, one way. The ping is twice this.",
        kind: Kind::Time(0, limits::NETWORK_TIME),
        default: Value::Time(50 * MILLISECOND),
        used_by: UsedBy::Client,
        section: Section::Link,
        slider: (0.0, 500.0 * MS),
        sweep: "10ms,25ms,50ms,100ms,200ms",
        ..key("delay", "Delay", field!(delay))
    },
    Jitter => KeySpec {
        help: "Each packet takes up to this much longer than the delay, so one may overtake another.",
        kind: Kind::Time(0, limits::NETWORK_TIME),
        default: Value::Time(0),
        used_by: UsedBy::Client,
        section: Section::Link,
        slider: (0.0, 200.0 * MS),
        sweep: "0ms,10ms,20ms,40ms,80ms",
        ..key("jitter", "Jitter", field!(jitter))
    },
    Loss => KeySpec {
        help: "The share of packets that never arrive, from 0 to 1. A loss of 0.05 is one packet in twenty.",
        kind: Kind::Number(0.0, 1.0),
        default: Value::Number(0.0),
        used_by: UsedBy::Client,
        section: Section::Link,
        slider: (0.0, 0.5),
        sweep: "0,0.01,0.05,0.1,0.2",
        ..key("loss", "Loss", field!(loss))
    },
    SendEvery => KeySpec {
        help: "The server sends a snapshot of its world after every so many ticks.",
        kind: Kind::Count(1, limits::NETWORK_TICKS),
        default: Value::Number(3.0),
        used_by: UsedBy::Client,
        section: Section::Link,
        slider: (1.0, 16.0),
        sweep: "1,2,3,4,6",
        noun: Some("ticks between snapshots"),
        title: Some("send every {}"),
        ..key("send_every", "Send every", field!(send_every))
    },
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|(key, _)| *key)
    }

    pub fn all_in(section: Section) -> impl Iterator<Item = Self> {
        Self::all().filter(move |key| key.spec().section == section)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name() == name)
    }

    pub fn spec(self) -> &'static KeySpec {
        &TABLE[self as usize].1
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// What it is called within a sentence.
    pub fn noun(self) -> String {
        self.spec().noun.map_or_else(|| self.spec().label.to_lowercase(), String::from)
    }

    /// Whether it has to do with drawing frames, showing them or limiting their rate.
    pub fn is_about_pictures(self) -> bool {
        let is_of_the_pipeline =
            matches!(self.spec().section, Section::Display | Section::Work | Section::Pacing);
        is_of_the_pipeline && !matches!(self, Self::Present | Self::SleepStep)
    }

    /// Whether it describes the lane's machine rather than its loop.
    pub fn is_machine(self) -> bool {
        matches!(self.spec().used_by, UsedBy::Machine | UsedBy::ModelledMachine)
    }

    /// Whether it belongs in `[network]`.
    pub fn is_network(self) -> bool {
        self.spec().used_by == UsedBy::Client
    }

    /// Whether it is the cap or the clamp.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::MaxTicks | Self::MaxDelta)
    }

    /// Whether a change of policy gives this key the new policy's default. The tick rate stays as it is.
    pub fn is_reset_by_a_policy(self) -> bool {
        self.spec().used_by == UsedBy::SomePolicies && self != Self::TickHz
    }

    pub fn accepts(self, value: Value) -> bool {
        let spec = self.spec();
        spec.kind.contains(value) || (value == Value::None && spec.when_on.is_some())
    }

    /// Reads a typed value.
    pub fn parse(self, text: &str) -> Result<Value, ValueError> {
        let spec = self.spec();
        if spec.when_on.is_none() {
            return spec.kind.parse(text);
        }
        if names::find(text, &["none"]).is_some() {
            return Ok(Value::None);
        }
        spec.kind.parse(text).map_err(|error| ValueError::NorNone(Box::new(error)))
    }

    /// A value with its unit, for people.
    pub fn show(self, value: Value) -> String {
        let spec = self.spec();
        match (value, spec.zero) {
            (Value::Time(0), Some(zero)) => zero.into(),
            (Value::Number(_), _) => format!("{value}{}", spec.unit),
            _ => value.to_string(),
        }
    }

    /// A setting in a few words, for titles.
    pub fn phrase(self, value: Value) -> String {
        let spec = self.spec();
        match (value, spec.title_when_off, spec.title) {
            (Value::None | Value::Time(0), Some(title), _) => title.into(),
            (_, _, Some(title)) => title.replace("{}", &self.show(value)),
            _ => format!("{} {}", self.noun(), self.show(value)),
        }
    }
}
