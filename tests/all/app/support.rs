//! What several test modules share.

use std::cell::Cell;
use std::convert::Infallible;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use proptest::test_runner::{Config, RngSeed};
use tickscope::analysis::checks::{Checked, Checker, Report};
use tickscope::analysis::{Summary, figures};
use tickscope::app::{
    App, Command, CommandError, Departure, Drawn, Intent, PlatformKind, Request, Shell, Workbench,
};
use tickscope::desktop;
use tickscope::document::{Opened, Scenario};
use tickscope::formats::{built_in, capture, scenario};
use tickscope::machine::{Clock, DisplayRate, Host, MachineSpec};
use tickscope::run::{Runner, slices};
use tickscope::screen::fonts;
use tickscope::screen::ui::Interface;
use tickscope::script::{ScriptLog, Scripts};
use tickscope::sim::{FrameRecord, PolicyName, Settings};
use tickscope::units::Nanos;

use super::sandbox::Sandbox;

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

/// The real interpreter, in processes that all the tests share.
pub fn scripts() -> Scripts {
    static SCRIPTS: LazyLock<Scripts> =
        LazyLock::new(|| desktop::scripts_run_by(Ok(env!("CARGO_BIN_EXE_tickscope").into()), 3));
    SCRIPTS.clone()
}

/// A workbench on a scenario that has no file.
pub fn workbench(scenario: Scenario) -> Workbench {
    Workbench::new(Opened { scenario, ..Opened::default() }, scripts())
}

pub fn open(bench: &mut Workbench, opened: Opened) {
    bench.leave(&Departure::Open(Box::new(opened.into())), &[], &[]).unwrap();
}

/// The scenario that would be read from the file that Save would write.
#[track_caller]
pub fn saved_and_read(bench: &Workbench) -> Scenario {
    let bytes =
        scenario::to_save(&bench.session().to_save(), &bench.document().origin().bytes).unwrap();
    scenario::open(bytes, Path::new("saved.toml")).unwrap().scenario
}

pub fn records(bench: &Workbench, lane: usize) -> Vec<FrameRecord> {
    bench.run().tracks()[lane].trace().records().iter().copied().collect()
}

/// Applies a command, lets the lanes follow it, and returns the frame on the screen.
#[track_caller]
pub fn settle(bench: &mut Workbench, command: Command) -> FrameRecord {
    bench.apply(command).unwrap();
    bench.update(&mut Host::frozen(), 0).unwrap();
    *bench.run().selected_track().picture().record
}

pub fn frames(scenario: &Scenario, lane: usize, machine: &MachineSpec) -> Vec<FrameRecord> {
    let mut runner =
        slices::without_pause(Runner::prepare(scenario, lane, false, machine, &scripts()));
    std::iter::from_fn(|| runner.next_frame(scenario, |_| false).copied()).collect()
}

/// Of a lane's world once that frame has run.
pub fn checksum_after(scenario: &Scenario, lane: usize, frame: u64) -> u64 {
    let mut runner = Runner::offline(scenario, lane, true, &MachineSpec::Model);
    while runner.next_frame(scenario, |record| record.frame > frame).is_some() {}
    runner.lane().world().unwrap().checksum()
}

pub fn modelled(text: &str) -> Vec<FrameRecord> {
    frames(&scenario(text), 0, &MachineSpec::Model)
}

/// A scenario file with one lane that has this script, after those other lines.
pub fn scripted(lines: &str, script: &str) -> String {
    format!("{lines}\n[[lane]]\nscript = '''\n{script}'''\n")
}

/// What the interpreter makes of such a scenario.
pub fn script_log(lines: &str, script: &str) -> Arc<ScriptLog> {
    slices::without_pause(scripts().run(&scenario(&scripted(lines, script)).script_job(0).unwrap()))
}

/// What the checks find in the first lane of a scenario file, less its first line.
pub fn checked(text: &str) -> Checked {
    slices::without_pause(Checker::new(&scenario(text), &scripts()).check(0)).clone()
}

/// The names of the checks that do not hold.
pub fn failed_checks(report: &Report) -> String {
    let failed = report.outcomes.iter().filter(|outcome| !outcome.holds());
    failed.map(|outcome| outcome.check.name()).collect::<Vec<_>>().join(" ")
}

/// The source of the starting point that has this file name.
pub fn starting_point(name: &str) -> String {
    std::fs::read_to_string(format!("{}/assets/loops/{name}.js", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The names of the policies that need no log to follow.
pub fn rules() -> Vec<&'static str> {
    let rules = PolicyName::ALL.iter().filter(|policy| !policy.spec().is_logged);
    rules.map(|policy| policy.name()).collect()
}

pub fn capture_of(deltas: &[Nanos]) -> MachineSpec {
    let rows: Vec<_> = deltas.iter().map(Nanos::to_string).collect();
    MachineSpec::Capture(
        capture::read(format!("delta_ns\n{}\n", rows.join("\n")).as_bytes()).unwrap(),
    )
}

/// One lane with these keys, on these deltas.
pub fn replayed(keys: &str, deltas: &[Nanos]) -> Vec<FrameRecord> {
    frames(&scenario(&format!("lane = {{ {keys} }}")), 0, &capture_of(deltas))
}

pub fn run_to_end(runner: &mut Runner, scenario: &Scenario) {
    while runner.next_frame(scenario, |_| false).is_some() {}
}

pub fn summaries(scenario: &Scenario) -> Vec<Summary> {
    let summary = |lane| {
        let mut runner = slices::without_pause(Runner::prepare(
            scenario,
            lane,
            true,
            &MachineSpec::Model,
            &scripts(),
        ));
        run_to_end(&mut runner, scenario);
        Summary::with_checksum(&runner)
    };
    (0..scenario.lanes.len()).map(summary).collect()
}

#[track_caller]
pub fn figure(summary: &Summary, name: &str) -> f64 {
    summary.figures.iter().find(|(figure, _)| figure.name == name).unwrap().1
}

/// A figure of the first lane of a modelled run, if it has that figure.
pub fn maybe_measured(text: &str, name: &str) -> Option<f64> {
    summaries(&scenario(text))[0].get(figures::named(name))
}

#[track_caller]
pub fn measured(text: &str, name: &str) -> f64 {
    figure(&summaries(&scenario(text))[0], name)
}

/// Why a scenario file, less its first line, is refused.
#[track_caller]
pub fn refusal(text: &str) -> String {
    scenario::parse(&format!("version = 1\n{text}"), "test.toml").unwrap_err().to_string()
}

/// A clock that moves only when it is waited on, and by `each_reading` when it is read. That is
/// then what each tick's physics seems to take.
#[derive(Clone, Default)]
pub struct PretendClock {
    now: Rc<Cell<Nanos>>,
    pub each_reading: Rc<Cell<Nanos>>,
}

impl Clock for PretendClock {
    fn now(&self) -> Nanos {
        self.now.replace(self.now.get() + self.each_reading.get())
    }

    fn wait_until(&self, deadline: Nanos) {
        self.now.set(self.now.get().max(deadline));
    }
}

/// A computer on such a clock, whose real frames are each as long as a refresh or as their own work.
#[derive(Default)]
pub struct Pretend {
    clock: PretendClock,
    last_start: Nanos,
}

impl Pretend {
    pub fn slow(each_reading: Nanos) -> Self {
        let computer = Self::default();
        computer.clock.each_reading.set(each_reading);
        computer
    }

    pub fn frame(&mut self, bench: &mut Workbench) -> Result<(), CommandError> {
        self.clock.wait_until(self.last_start + FRAME);
        let mut host = Host::new(&self.clock, DisplayRate::default());
        let delta = host.frame_start() - self.last_start;
        self.last_start = host.frame_start();
        bench.update(&mut host, delta)
    }

    #[track_caller]
    pub fn run(&mut self, bench: &mut Workbench, frames: usize) {
        for _ in 0..frames {
            self.frame(bench).unwrap();
        }
    }

    /// How long the last frame worked.
    pub fn busy(&self) -> Nanos {
        self.clock.now.get() - self.last_start
    }
}

pub struct TestApp {
    pub app: App,
    pub interface: Interface,
    pub clock: PretendClock,
}

/// The whole app but for its window: the same frame, shell, panels and files, on a pretend clock.
pub fn app(opened: Opened) -> Harness<'static, TestApp> {
    app_in(PlatformKind::Desktop, opened)
}

/// Starts the app on a platform that says it is of this kind.
pub fn app_in(kind: PlatformKind, opened: Opened) -> Harness<'static, TestApp> {
    let clock = PretendClock::default();
    let mut platform = Sandbox::new(clock.clone());
    platform.kind = kind;
    let shell = Shell::new(Workbench::new(opened, scripts()), Box::new(platform));
    let state = TestApp { app: App::new(shell), interface: Interface::default(), clock };
    let frame = |ui: &mut egui::Ui, state: &mut TestApp| {
        // The harness makes its own context, and fonts come into force a pass later.
        if ui.ctx().cumulative_pass_nr() == 0 {
            return fonts::install(ui.ctx(), &fonts::WHOLE);
        }
        let Ok(()) = state.app.frame(|shell, _| {
            let intents = state.interface.show(ui, &shell.bench, &shell.notices);
            Ok::<_, Infallible>(Drawn { intents, ..Drawn::default() })
        });
    };
    let mut harness = Harness::builder()
        .with_size([1296.0, 736.0])
        .with_step_dt(1.0 / 60.0)
        .build_ui_state(frame, state);
    harness.run_steps(3);
    harness
}

/// Starts the app on a scenario that has no file.
pub fn app_on(text: &str) -> Harness<'static, TestApp> {
    app(Opened { scenario: scenario(text), ..built_in::first_screen() })
}

/// Starts the app at a step of a built-in lesson, counted from 1.
pub fn app_in_lesson(name: &str, step: usize) -> Harness<'static, TestApp> {
    let mut app = app(built_in::lesson(name).unwrap().open());
    app.command(Command::GoToStep(step - 1));
    app
}

pub trait User {
    fn bench(&self) -> &Workbench;
    fn shell(&mut self) -> &mut Shell;
    /// The settings that the controls show.
    fn settings(&self, lane: usize) -> Settings;
    /// Has the shell carry it out, and lets the screen follow.
    fn command(&mut self, command: Command);
    /// Asks the shell for it, as an event of the system does.
    fn request(&mut self, request: Request);
    fn click(&mut self, label: &str);
    /// Clicks each in turn, as in a menu.
    fn choose(&mut self, labels: &[&str]);
    /// Opens that page of More controls.
    fn more(&mut self, page: &str);
    fn press(&mut self, key: egui::Key);
    /// With Ctrl, or a Mac's Command key.
    fn shortcut(&mut self, key: egui::Key);
    /// Presses at the first point, moves through the others, and lets go at the last.
    fn drag(&mut self, points: &[egui::Pos2]);
    /// Types into a field, and presses Enter.
    fn enter(&mut self, label: &str, text: &str);
    fn sees(&self, words: &str) -> bool;
    /// Every piece of text that was drawn, in order. The graphs' own labels are only there.
    fn painted(&self) -> Vec<String>;
    /// For what another thread does.
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool);
    /// Waits until every script has been run and checked.
    fn wait_for_checks(&mut self);
}

impl User for Harness<'_, TestApp> {
    fn bench(&self) -> &Workbench {
        &self.state().app.shell.bench
    }

    fn shell(&mut self) -> &mut Shell {
        &mut self.state_mut().app.shell
    }

    fn settings(&self, lane: usize) -> Settings {
        self.bench().run().settings(lane)
    }

    fn drag(&mut self, points: &[egui::Pos2]) {
        self.hover_at(points[0]);
        self.run_steps(1);
        self.drag_at(points[0]);
        for &point in points {
            self.hover_at(point);
            self.run_steps(2);
        }
        self.drop_at(points[points.len() - 1]);
        self.run_steps(3);
    }

    fn command(&mut self, command: Command) {
        self.shell().carry_out(Intent::Command(command));
        self.run_steps(3);
    }

    fn request(&mut self, request: Request) {
        self.state_mut().app.request(request);
    }

    fn shortcut(&mut self, key: egui::Key) {
        self.key_press_modifiers(egui::Modifiers::COMMAND, key);
        self.run_steps(3);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        let is_control = |node: &egui_kittest::Node| {
            egui_kittest::kittest::NodeT::accesskit_node(node).role() != Role::Label
        };
        loop {
            let control = self.query_all_by_label(label).find(is_control);
            let control = control.unwrap_or_else(|| self.get_by_label_contains(label));
            // A second click in one place waits, so that it is not taken for half of a double click.
            let on_top = self.ctx.layer_id_at(control.rect().center());
            if on_top.is_none_or(|layer| layer.id != egui::Id::unique("click guard")) {
                control.click();
                return self.run_steps(3);
            }
            self.step();
        }
    }

    #[track_caller]
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    #[track_caller]
    fn more(&mut self, page: &str) {
        if self.query_by_label("Loop").is_none() {
            self.click("More controls");
        }
        self.click(page);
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
        // In a lesson, a no-break space ties a number to its unit.
        let has_them = |text: String| text.replace('\u{a0}', " ").contains(words);
        let text_of = |node: &egui_kittest::kittest::AccessKitNode| {
            if node.role() == Role::Label { node.value() } else { node.label() }
        };
        self.query_all_by(|node| text_of(node).is_some_and(has_them)).next().is_some()
    }

    fn painted(&self) -> Vec<String> {
        let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        };
        self.output().shapes.iter().filter_map(text).collect()
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let waited = (0..3_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.step();
            done(self)
        });
        assert!(waited, "it never happened; the screen has {:?}", self.painted());
    }

    #[track_caller]
    fn wait_for_checks(&mut self) {
        self.wait_until(|app| {
            let session = app.bench().session();
            !session.grader().is_working() && !session.run().is_waiting_for_a_script()
        });
        self.run_steps(3);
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
        .env("XDG_CONFIG_HOME", folder)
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

#[track_caller]
pub fn json(ran: &Ran) -> serde_json::Value {
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

/// A temporary folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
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
