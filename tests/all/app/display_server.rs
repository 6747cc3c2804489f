//! A display server of the test's own, with the real binary on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::support::{Ran, binary, column, folder};

const CALM: &str = "version = 1\nmachine.mode = 'live'\nlane.tick_hz = 20\n";

/// A program that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub app: Option<Running>,
    _server: Running,
    pub display: (&'static str, String),
    pub folder: tempfile::TempDir,
    /// Two windows at once would stall each other.
    _turn: MutexGuard<'static, ()>,
}

pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    assert!(
        (0..1_200).any(|_| done() || {
            std::thread::sleep(Duration::from_millis(50));
            false
        }),
        "{what} never came"
    );
}

impl Desktop {
    fn new(server: impl FnOnce(&std::path::Path) -> (Child, (&'static str, String))) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, folder) =
            (TURN.lock().unwrap_or_else(PoisonError::into_inner), folder(&[("calm.toml", CALM)]));
        let (server, display) = server(folder.path());
        Self { app: None, _server: Running(server), display, folder, _turn: turn }
    }

    pub fn x11() -> Self {
        Self::x11_of_size("1400x900")
    }

    pub fn x11_of_size(size: &str) -> Self {
        Self::new(|_| {
            let arguments = format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset");
            let mut server = Command::new("Xvfb")
                .args(arguments.split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb");
            let number =
                BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
            (server, ("DISPLAY", format!(":{number}")))
        })
    }

    pub fn wayland() -> Self {
        Self::new(|folder| {
            let arguments = [
                "--backend=headless-backend.so",
                "--socket=test",
                "--width=1400",
                "--height=900",
                "--idle-time=0",
            ];
            let server = Command::new("weston")
                .args(arguments)
                .env("XDG_RUNTIME_DIR", folder)
                .stderr(Stdio::null())
                .spawn()
                .expect("weston");
            wait_for("weston", || folder.join("test").exists());
            (server, ("WAYLAND_DISPLAY", "test".into()))
        })
    }

    pub fn start(self, arguments: &str, environment: &[(&str, &str)]) -> Self {
        self.start_with_input(arguments, environment, Stdio::null())
    }

    pub fn start_with_input(
        mut self,
        arguments: &str,
        environment: &[(&str, &str)],
        input: Stdio,
    ) -> Self {
        let errors = std::fs::File::create(self.folder.path().join("errors.txt")).unwrap();
        let mut command = binary(self.folder.path(), &format!("{arguments} --csv frames.csv"));
        self.app = Some(Running(
            command
                .env(self.display.0, &self.display.1)
                .envs(environment.iter().copied())
                .stdin(input)
                .stderr(errors)
                .spawn()
                .unwrap(),
        ));
        self.wait_for_frames(5);
        self
    }

    pub fn errors(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("errors.txt")).unwrap()
    }

    /// The whole rows so far.
    pub fn csv(&self) -> String {
        let text =
            std::fs::read_to_string(self.folder.path().join("frames.csv")).unwrap_or_default();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].into()
    }

    pub fn wait_for_frames(&self, more: usize) {
        let wanted = self.csv().lines().count() + more;
        wait_for("the next frame", || self.csv().lines().count() > wanted);
    }

    /// `%` is the app's window. Returns what it printed.
    pub fn xdotool(&self, arguments: &str) -> String {
        let run = |arguments: &str| -> Ran {
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display.1)
                .output()
                .expect("xdotool")
                .into()
        };
        let window = run("search --class tickscope").out;
        let ran = run(&arguments.replace('%', window.trim()));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        ran.out
    }

    pub fn pid(&self) -> u32 {
        self.app.as_ref().unwrap().0.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.pid())])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn wait_for_exit(&mut self) {
        let app = &mut self.app.as_mut().unwrap().0;
        wait_for("the exit", || app.try_wait().unwrap().is_some());
        let status = app.wait().unwrap();
        assert!(status.success(), "{}", self.errors());
    }

    /// Returns the recording of a run of one lane.
    pub fn finish(&mut self) -> String {
        self.wait_for_exit();
        let csv = self.csv();
        assert!(
            (1..).zip(column(&csv, "frame")).all(|(row, frame)| frame == f64::from(row)),
            "the run is not intact"
        );
        csv
    }

    pub fn quit(&mut self) -> String {
        self.xdotool("windowfocus % key ctrl+q");
        self.finish()
    }

    /// Its size and its pixels.
    pub fn last_picture(&self) -> ((u32, u32), Vec<u8>) {
        let mut reader = png::Decoder::new(BufReader::new(
            std::fs::File::open(self.folder.path().join("last.png")).unwrap(),
        ))
        .read_info()
        .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        (reader.info().size(), pixels)
    }

    /// Its size, once it is seen to show green bodies and white text.
    pub fn screenshot(&self) -> (u32, u32) {
        let (size, pixels) = self.last_picture();
        assert!(pixels.chunks(3).filter(|pixel| *pixel == [0x00, 0x9E, 0x73]).count() > 1_000);
        assert!(
            pixels.chunks(3).filter(|pixel| pixel.iter().all(|&channel| channel > 200)).count()
                > 1_000
        );
        size
    }

    /// Leaves out the pages of files, which the system takes back as it likes.
    pub fn resident_kb(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.pid())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }
}
