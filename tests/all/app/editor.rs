//! Drives the app on a scenario file of its own.

use std::path::PathBuf;

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::app::{Command, Intent};
use tickscope::desktop::files;
use tickscope::formats::scenario::overrides;

use super::support::{TestApp, User, app, folder};

pub const PLAIN: &str =
    "version = 1\nduration = \"5s\"\n\n[[hitch]] # mine\nat = \"2s\"\nlength = \"500ms\"\n";

/// The app, with a file of its own open.
pub struct Editor {
    pub app: Harness<'static, TestApp>,
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self::with_overrides(text, &[])
    }

    pub fn with_overrides(text: &str, set: &[String]) -> Self {
        let folder = folder(&[("mine.toml", text)]);
        let path = folder.path().join("mine.toml");
        let opened = overrides::apply(files::open_scenario(&path).unwrap(), set).unwrap();
        Self { app: app(opened), path, _folder: folder }
    }

    /// Presses Ctrl+S, and returns what is then on disk.
    pub fn save(&mut self) -> String {
        self.app.shortcut(Keyboard::S);
        self.on_disk()
    }

    pub fn on_disk(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    pub fn is_starred(&self) -> bool {
        self.app.state().app.shell.title().contains('*')
    }

    pub fn send(&mut self, command: Command) {
        self.app.shell().carry_out(Intent::Command(command));
        self.app.run_steps(3);
    }

    pub fn show_duration(&mut self) -> egui::Rect {
        self.app.set_size(egui::vec2(1_296.0, 1_000.0));
        self.app.run_steps(3);
        for label in ["All controls", "Machine"] {
            self.app.click(label);
        }
        self.app.run_steps(30);
        self.app.get_by_label("Duration").rect()
    }
}
