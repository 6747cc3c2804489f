//! What several test modules share.

use std::path::Path;
use std::sync::Arc;

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use proptest::test_runner::{Config, RngSeed};
use tickscope::desktop::Shell;
use tickscope::formats::scenario::{self, Opened};
use tickscope::screen::ui::Interface;
use tickscope::sim::{FrameRecord, Machine, Nanos, Scenario};
use tickscope::study::{Host, Runner, Source, Summary, Workbench};

pub const MS: Nanos = 1_000_000;
pub const SECOND: Nanos = 1_000 * MS;
pub const FRAME: Nanos = 16_666_667;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn near(actual: f64, wanted: f64, tolerance: f64) {
    assert!((actual - wanted).abs() <= tolerance, "{actual} is not {wanted} ± {tolerance}");
}

/// A scenario file, less its first line.
#[track_caller]
pub fn scenario(text: &str) -> Scenario {
    scenario::parse(&format!("version = 1\n{text}"), "test.toml").unwrap()
}

pub fn frames(scenario: &Scenario, lane: usize, source: Source) -> Vec<FrameRecord> {
    let mut runner = Runner::new(scenario, lane, false, source);
    std::iter::from_fn(|| runner.frame(scenario, source, |_| false).copied()).collect()
}

pub fn modelled(text: &str) -> Vec<FrameRecord> {
    frames(&scenario(text), 0, Source::Model)
}

/// One lane with these keys, on these deltas.
pub fn replayed(keys: &str, deltas: &[Nanos]) -> Vec<FrameRecord> {
    frames(&scenario(&format!("lane = {{ {keys} }}")), 0, Source::Capture(deltas))
}

pub fn summaries(scenario: &Scenario) -> Vec<Summary> {
    let summary = |lane| {
        let mut runner = Runner::new(scenario, lane, true, Source::Model);
        runner.run_out(scenario, Source::Model);
        runner.summary(true)
    };
    (0..scenario.lanes.len()).map(summary).collect()
}

/// A computer whose clock moves only when something is spent. Each tick's physics takes `physics`.
#[derive(Default)]
pub struct Pretend {
    pub busy: Nanos,
    pub physics: Nanos,
}

impl Machine for Pretend {
    fn spend(&mut self, cost: Nanos) -> Nanos {
        self.busy += cost;
        cost
    }

    fn work(&mut self, work: impl FnOnce()) -> Nanos {
        work();
        self.spend(self.physics)
    }
}

impl Host for Pretend {
    fn busy(&self) -> Nanos {
        self.busy
    }

    fn refresh_hz(&self) -> f64 {
        60.0
    }
}

impl Pretend {
    /// Real frames, each as long as a refresh or as its own work.
    pub fn run(&mut self, bench: &mut Workbench, frames: usize) {
        for _ in 0..frames {
            let delta = std::mem::take(&mut self.busy).max(FRAME);
            bench.update(self, delta, 60.0);
        }
    }
}

pub struct App {
    pub shell: Shell,
    pub interface: Interface,
    pub host: Pretend,
}

/// The whole app but for its window.
pub fn app(opened: Opened) -> Harness<'static, App> {
    let state = App {
        shell: Shell::new(opened, None, Vec::new(), Arc::new(|| ())),
        interface: Interface::default(),
        host: Pretend::default(),
    };
    let frame = |ui: &mut egui::Ui, app: &mut App| {
        app.host.run(&mut app.shell.bench, 1);
        app.shell.poll();
        let intents = app.interface.show(ui, &app.shell.bench, &app.shell.notices);
        intents.into_iter().for_each(|intent| app.shell.carry_out(intent));
    };
    let mut harness = Harness::builder()
        .with_size([1296.0, 736.0])
        .with_step_dt(1.0 / 60.0)
        .build_ui_state(frame, state);
    harness.run_steps(3);
    harness
}

pub trait User {
    fn bench(&self) -> &Workbench;
    fn click(&mut self, label: &str);
    fn press(&mut self, key: egui::Key);
    /// Types into a field, and presses Enter.
    fn enter(&mut self, label: &str, text: &str);
    fn sees(&self, words: &str) -> bool;
    /// For what another thread does.
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool);
}

impl User for Harness<'_, App> {
    fn bench(&self) -> &Workbench {
        &self.state().shell.bench
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        let is_control = |node: &egui_kittest::Node| {
            egui_kittest::kittest::NodeT::accesskit_node(node).role() != Role::Label
        };
        self.query_all_by_label(label)
            .find(is_control)
            .unwrap_or_else(|| self.get_by_label_contains(label))
            .click();
        self.run_steps(3);
    }

    fn press(&mut self, key: egui::Key) {
        self.key_press(key);
        self.run_steps(3);
    }

    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) {
        self.get_by_label(label).focus();
        self.run_steps(2);
        self.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.event(egui::Event::Text(text.into()));
        self.press(egui::Key::Enter);
    }

    fn sees(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let waited = (0..3_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.step();
            done(self)
        });
        assert!(
            waited,
            "it never happened; the message is {:?}",
            self.state().shell.notices.message
        );
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn binary(folder: &Path, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tickscope"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_RUNTIME_DIR", folder);
    command
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub fn tickscope(folder: &Path, arguments: &str) -> Ran {
    binary(folder, arguments).output().unwrap().into()
}

/// A temporary folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// One column of a CSV.
pub fn cells(text: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let index = reader.headers().unwrap().iter().position(|own| own == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

pub fn column(text: &str, name: &str) -> Vec<f64> {
    cells(text, name).iter().map(|cell| cell.parse().unwrap()).collect()
}
