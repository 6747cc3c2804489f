//! Seeded random use, extremes included.

use std::time::Instant;

use egui::Key as Keyboard;
use tickscope::desktop::LiveMachine;
use tickscope::formats::scenario::{self as file, Opened};
use tickscope::formats::{built_in, capture};
use tickscope::screen::ui::{Intent, Request};
use tickscope::sim::events::Disturbance;
use tickscope::sim::keys::Kind;
use tickscope::sim::{Key, Machine, Mode, Nanos, Value, limits};
use tickscope::study::{Command, Direction, Host, Landmark, Workbench};
use tickscope::world::random::Random;
use tickscope::world::{SceneSpec, scenes};

use super::support::{FRAME, MS, SECOND, User, app, scenario};

struct Monkey(Random);

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn time(&mut self) -> Nanos {
        let any = self.0.below(1 << 40) as Nanos >> self.below(30);
        self.pick(&[any, any, any, any, 0, 1, -1, 3 * SECOND, limits::SPAN, Nanos::MAX, Nanos::MIN])
    }

    fn number(&mut self) -> f64 {
        let any = f64::from(self.0.between(0.0, 120.0));
        self.pick(&[
            any,
            any.round(),
            2.0,
            0.0,
            1.0,
            -1.0,
            100.0,
            10_000.0,
            1e-300,
            1e300,
            f64::NAN,
            u32::MAX.into(),
        ])
    }

    fn setting(&mut self) -> (Key, Value) {
        let key = self.pick(&Key::all().chain([Key::Policy, Key::TickHz]).collect::<Vec<_>>());
        let value = match key.spec().kind {
            _ if self.below(8) == 0 => Value::None,
            Kind::Number(..) | Kind::Count(..) => Value::Number(self.number()),
            Kind::Time(..) => Value::Time(self.time()),
            Kind::Flag => Value::Flag(self.pick(&[true, false])),
            Kind::Word(words) => Value::Word(self.pick(&words())),
        };
        (key, value)
    }

    fn command(&mut self) -> Command {
        let (direction, lane) = (self.pick(&[Direction::Back, Direction::Forward]), self.below(7));
        let (hitch, work) = (
            Disturbance::Hitch { length: self.time() },
            Disturbance::Work { jobs: self.number() as u32, cost: self.time() },
        );
        let what = self.pick(&[hitch, work, Disturbance::Press]);
        match self.below(40) {
            0 => Command::Spiral,
            1 => Command::Protect,
            2 => Command::DiscardPending,
            3 | 4 => Command::Disturb(what),
            5 => Command::Repeat(what, Some(self.time()).filter(|_| lane > 2)),
            6 => Command::Restart,
            7 => Command::UseMode(self.pick(Mode::ALL)),
            8 if lane == 0 => Command::UseCapture(Some(Box::new(
                capture::read("delta_ms\n16\n0\n900\n17\n5\n".as_bytes()).unwrap(),
            ))),
            8 if lane == 1 => Command::ChoosePart(self.time()..self.time()),
            8 => Command::ChooseStream(lane - 1),
            9 => Command::SetScene(SceneSpec {
                kind: self.pick(scenes::ALL),
                bodies: self.pick(&[0, 1, 3, 20, u32::MAX]),
                stop_at_tick: None,
            }),
            10 => Command::AddLane(lane, vec![self.setting()]),
            11 => Command::RemoveLane(lane),
            12 => Command::RenameLane(lane, self.pick(&["", "a", "a 2", "=\"\n{x}"]).into()),
            13 => Command::SetDuration(self.time()),
            14 | 15 => Command::Select(lane),
            16 => Command::EditAll(lane > 3),
            17..=20 => Command::Pause(lane == 0),
            21 => Command::SetSpeed(self.number()),
            22 => Command::Seek(self.time()),
            23 => Command::StepFrame(direction),
            24 | 25 => Command::StepTick(direction),
            26 => Command::Jump(
                self.pick(&[Landmark::Hitch, Landmark::Drop, Landmark::Worst]),
                direction,
            ),
            27 => Command::GoToStep(lane),
            28 => Command::Guess(lane),
            29 => Command::ShowSolution,
            _ => {
                let (key, value) = self.setting();
                Command::Set(key, value)
            }
        }
    }
}

/// Each look at the clock takes 100 µs, so that everything that heeds it ends.
#[derive(Default)]
struct Ticking(std::cell::Cell<Nanos>);

impl Machine for Ticking {
    fn spend(&mut self, cost: Nanos) -> Nanos {
        *self.0.get_mut() += cost;
        cost
    }
}

impl Host for Ticking {
    fn busy(&self) -> Nanos {
        self.0.replace(self.0.get() + MS / 10)
    }

    fn refresh_hz(&self) -> f64 {
        60.0
    }
}

fn check(bench: &Workbench) {
    for track in bench.tracks() {
        let picture = track.picture();
        assert!(
            picture.record.total.unaccounted().unsigned_abs() <= picture.record.frame,
            "{:?}",
            picture.record
        );
        assert!((0.0..=1.0).contains(&picture.record.alpha));
        assert!(
            picture
                .world
                .unwrap()
                .bodies()
                .iter()
                .all(|body| body.position.is_finite() && body.velocity.is_finite())
        );
        let summary = track.head().summary(false);
        assert!(summary.figures.iter().all(|(_, value)| value.is_finite()), "{summary:?}");
    }
}

fn command_monkey(commands: usize) {
    let mut monkey = Monkey(Random::new(1));
    let mut bench = Workbench::new(Opened::first_screen().unwrap().scenario, None);
    let mut host = Ticking::default();
    for count in 0..commands {
        if monkey.below(150) == 0 {
            let lesson = &built_in::LESSONS[monkey.below(built_in::LESSONS.len())];
            bench.open(
                if count % 3 == 0 { Opened::lesson(lesson) } else { Opened::first_screen() }
                    .unwrap()
                    .scenario,
                false,
            );
        }
        _ = bench.apply(monkey.command());
        for _ in 0..monkey.below(4) {
            let delta = host.0.take().max(FRAME);
            bench.update(&mut host, delta, 60.0);
            // The valve, then the tick or job that passed it, the render and a hitch.
            assert!(host.0.get() < limits::VALVE + 3 * limits::COST + SECOND);
        }
        check(&bench);
        if count % 20 == 0 {
            file::to_save(&bench.to_save(), "").unwrap();
        }
    }
}

fn interface_monkey(actions: usize) {
    const KEYS: [Keyboard; 22] = {
        use Keyboard::{
            ArrowLeft, ArrowRight, B, C, Enter, Escape, F, F1, F5, I, J, L, N, P, PageDown, PageUp,
            R, S, Space, Tab, X, Z,
        };
        [
            ArrowLeft, ArrowRight, B, C, Enter, Escape, F, F1, F5, I, J, L, N, P, PageDown, PageUp,
            R, S, Space, Tab, X, Z,
        ]
    };
    let mut monkey = Monkey(Random::new(2));
    let mut app = app(Opened::first_screen().unwrap());
    app.state_mut().host.physics = 20 * MS;
    for _ in 0..actions {
        let targets = app.ctx.interactive_rects_last_pass();
        // The File menu would open the system's dialogs, and write files.
        let targets: Vec<_> =
            targets.into_iter().filter(|rect| rect.left() > 60.0 || rect.top() > 40.0).collect();
        let Some(&rect) = targets.get(monkey.below(targets.len().max(1))) else {
            return app.run_steps(1);
        };
        let at = rect.lerp_inside([monkey.0.between(0.0, 1.0), monkey.0.between(0.0, 1.0)]);
        match monkey.below(20) {
            0..=10 => {
                app.hover_at(at);
                app.drag_at(at);
                app.drop_at(at + egui::vec2(monkey.pick(&[0.0, 0.0, 0.0, 40.0, -300.0]), 0.0));
            }
            11..=14 => app.key_press(monkey.pick(&KEYS)),
            15 | 16 => app.event(egui::Event::Text(
                monkey.pick(&["0", "-1", "1e99", "nan", "3", "20ms", "24h", "none", "µ"]).into(),
            )),
            17 => {
                app.hover_at(at);
                let delta = egui::vec2(
                    monkey.pick(&[0.0, 500.0]),
                    monkey.pick(&[-9_000.0, -90.0, 300.0, 9_000.0]),
                );
                app.event(egui::Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Point,
                    delta,
                    phase: egui::TouchPhase::Move,
                    source: egui::MouseWheelSource::Wheel,
                    modifiers: egui::Modifiers::NONE,
                });
            }
            18 => {
                _ = app.set_size(
                    monkey
                        .pick(&[[800.0, 500.0], [1296.0, 736.0], [420.0, 900.0], [3840.0, 2160.0]])
                        .into(),
                );
            }
            _ if monkey.below(6) == 0 => {
                app.state_mut().shell.carry_out(Intent::Request(Request::Reset));
            }
            _ => {}
        }
        app.step();
        check(app.bench());
    }
}

#[test]
fn a_monkey_sends_commands() {
    command_monkey(3_000);
}

#[test]
fn a_monkey_clicks_and_types() {
    interface_monkey(600);
}

#[test]
#[ignore = "long"]
fn soak_a_monkey_sends_100_000_commands() {
    command_monkey(100_000);
}

#[test]
#[ignore = "long"]
fn soak_a_monkey_clicks_and_types_20_000_times() {
    interface_monkey(20_000);
}

#[test]
#[ignore = "long"]
fn soak_a_million_bodies_at_10_000_hz_give_control_back() {
    for mode in ["live", "model"] {
        let mut bench = Workbench::new(
            scenario(&format!(
                "machine.mode = '{mode}'\nscene.bodies = 1000000\nlane = {{ tick_hz = 10000, max_ticks = 'none' }}"
            )),
            None,
        );
        for _ in 0..8 {
            let start = Instant::now();
            bench.update(&mut LiveMachine::starting_now(60.0), FRAME, 60.0);
            assert!(start.elapsed().as_secs() < 4, "{mode}");
        }
        assert!(bench.valve_is_open() || bench.is_slowed(), "{mode}");
        check(&bench);
    }
}
