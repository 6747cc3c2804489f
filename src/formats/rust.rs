//! A whole Rust program that runs a lane's loop on the timing library.

use crate::TimeMode;
use crate::sim::policies::LibraryType;
use crate::sim::{Draw, Settings};
use crate::units::time;

/// `None` if the library has no type for the lane's policy.
pub fn program(settings: &Settings) -> Option<String> {
    Some(match settings.policy.spec().library_type? {
        LibraryType::FrameClock => frame_clock(settings),
        LibraryType::StepClock(mode) => step_clock(settings, mode),
        LibraryType::TickList => tick_list(settings),
    })
}

fn frame_clock(settings: &Settings) -> String {
    let clock = if settings.tick_hz.fract() == 0.0 {
        format!("new({})", settings.tick_hz)
    } else {
        format!("with_period({})", rust_duration(settings.period()))
    };
    let cap = settings.max_ticks.map_or("u32::MAX".into(), |cap| cap.to_string());
    let setup = &format!(
        "    let mut clock = FrameClock::{clock};
    clock.set_max_catch_up_ticks({cap});
    let mut game_time = Duration::ZERO;
    clock.update(game_time);
    let (mut previous, mut current) = (0.0, 0.0);"
    );
    let frame = "        game_time += delta;
        clock.update(game_time);
        while clock.consume_tick() {
            previous = current;
            current = tick(current, clock.tick_dt_secs() as f32);
        }
        let alpha = clock.alpha();";
    Program { imports: "FrameClock", items: "", setup, frame }.source(settings)
}

fn step_clock(settings: &Settings, mode: TimeMode) -> String {
    let (tick_hz, scale) = (settings.tick_hz, settings.time_scale);
    let steps = settings.max_ticks.map_or("u32::MAX".into(), |cap| cap.to_string());
    let largest = settings.max_delta.map_or("Duration::MAX".into(), rust_duration);
    let setup = &format!(
        "    let settings = TimeSettings {{
        tick_hz: {tick_hz:?},
        max_steps_per_frame: {steps},
        max_frame_delta: {largest},
        mode: TimeMode::{mode:?},
    }};
    let mut clock = StepClock::new(settings).expect(\"the settings are in range\");
    let (mut previous, mut current) = (0.0, 0.0);"
    );
    let scaled =
        if settings.policy.spec().scales_step { format!(" * {scale:?}") } else { String::new() };
    let frame = &format!(
        "        clock.begin_frame(clock.clamp_elapsed(delta));
        while let Some(step) = clock.try_step() {{
            previous = current;
            current = tick(current, step.fixed_delta.as_secs_f32(){scaled});
        }}
        clock.end_steps();
        let alpha = clock.blend();"
    );
    Program { imports: "StepClock, TimeMode, TimeSettings", items: "", setup, frame }
        .source(settings)
}

fn tick_list(settings: &Settings) -> String {
    let items = &format!(
        "
const PERIOD: Duration = {};

#[derive(Clone, Copy, Default)]
struct Game {{
    previous: f32,
    current: f32,
    alpha: f32,
}}

impl Tickable for Game {{
    fn process_tick(&mut self) {{
        self.previous = self.current;
        self.current = tick(self.current, PERIOD.as_secs_f32());
    }}

    fn interpolate_tick(&mut self, delta: f32) {{
        self.alpha = 1.0 - delta;
    }}

    fn advance_time(&mut self, _seconds: f32) {{}}
}}
",
        rust_duration(settings.period())
    );
    let setup = &format!(
        "    let mut list = TickList::with_period(PERIOD);
    let game = list.add(Game::default());
    list.set_process_tick(game, {});",
        settings.process_ticks
    );
    let frame = "        list.advance(delta);
        let Some(&Game { previous, current, alpha }) = list.get(game) else { break };";
    Program { imports: "TickList, Tickable", items, setup, frame }.source(settings)
}

/// The parts of a program that differ between the library's policies.
struct Program<'a> {
    imports: &'a str,
    items: &'a str,
    setup: &'a str,
    /// Runs the ticks for `delta`, and binds `previous`, `current` and `alpha`.
    frame: &'a str,
}

impl Program<'_> {
    fn source(&self, settings: &Settings) -> String {
        let Self { imports, items, setup, frame } = self;
        let scale = settings.time_scale;
        let scaled = if settings.policy.spec().scales_step || scale.to_bits() == 1.0_f64.to_bits() {
            String::new()
        } else {
            format!(".mul_f64({scale:?})")
        };
        let (recent, read_delta) = match settings.smooth_frames {
            1 => ("", format!("let delta = now.saturating_sub(last){scaled};")),
            frames => (
                "\n    let mut recent = std::collections::VecDeque::new();",
                format!(
                    "recent.push_front(now.saturating_sub(last));
        recent.truncate({frames});
        let mean = recent.iter().sum::<Duration>() / recent.len() as u32;
        let delta = mean{scaled};"
                ),
            ),
        };
        let blend = match settings.draw {
            Draw::Interpolate => "previous + (current - previous) * alpha",
            Draw::Extrapolate => "current + (current - previous) * alpha",
            Draw::Latest => "{ let _ = (previous, alpha); current }",
        };
        let allowance = rust_duration(settings.allowance);
        format!(
            "use std::time::Duration;

use tickscope::{{FrameWorkBudget, MonotonicTime, TimeSource, {imports}}};

/// One step of your game. Here the whole world is one position.
fn tick(position: f32, seconds: f32) -> f32 {{
    position + 2.0 * seconds
}}
{items}
fn main() {{
{setup}
    let mut budget = FrameWorkBudget::new({allowance}); // zero is no limit
    let mut jobs_waiting = 100;
    let time = MonotonicTime::new();
    let mut last = time.now();{recent}

    for _frame in 0..60 {{
        let now = time.now();
        {read_delta}
        last = now;

{frame}

        budget.begin_frame();
        while jobs_waiting > 0 && budget.spend(|| {{ /* one job */ }}) {{
            jobs_waiting -= 1;
        }}

        let drawn: f32 = {blend};
        println!(\"{{drawn:.3}}\");
        std::thread::sleep(Duration::from_millis(16)); // a game waits for its display here
    }}
}}
"
        )
    }
}

fn rust_duration(span: time::Nanos) -> String {
    if span % time::MILLISECOND == 0 {
        format!("Duration::from_millis({})", span / time::MILLISECOND)
    } else {
        format!("Duration::from_nanos({span})")
    }
}
