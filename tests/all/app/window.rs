//! The real binary in a real window, on a display server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::support::{Ran, binary, cells, column, folder, tickscope};

const CALM: &str = "version = 1\nmachine.mode = 'live'\nlane.tick_hz = 20\n";

/// A program that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Desktop {
    app: Option<Running>,
    _server: Running,
    display: (&'static str, String),
    folder: tempfile::TempDir,
    /// Two windows at once would stall each other.
    _turn: MutexGuard<'static, ()>,
}

fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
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

    fn x11() -> Self {
        Self::x11_of_size("1400x900")
    }

    fn x11_of_size(size: &str) -> Self {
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

    fn wayland() -> Self {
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

    fn start(mut self, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let errors = std::fs::File::create(self.folder.path().join("errors.txt")).unwrap();
        let mut command = binary(self.folder.path(), &format!("{arguments} --csv frames.csv"));
        self.app = Some(Running(
            command
                .env(self.display.0, &self.display.1)
                .envs(environment.iter().copied())
                .stderr(errors)
                .spawn()
                .unwrap(),
        ));
        self.wait_for_frames(5);
        self
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("errors.txt")).unwrap()
    }

    /// The whole rows so far.
    fn csv(&self) -> String {
        let text =
            std::fs::read_to_string(self.folder.path().join("frames.csv")).unwrap_or_default();
        text[..text.rfind('\n').map_or(0, |end| end + 1)].into()
    }

    fn wait_for_frames(&self, more: usize) {
        let wanted = self.csv().lines().count() + more;
        wait_for("the next frame", || self.csv().lines().count() > wanted);
    }

    /// `%` is the app's window. Returns what it printed.
    fn xdotool(&self, arguments: &str) -> String {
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

    fn pid(&self) -> u32 {
        self.app.as_ref().unwrap().0.id()
    }

    fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.pid())])
                .status()
                .unwrap()
                .success()
        );
    }

    fn finish(&mut self) -> String {
        let app = &mut self.app.as_mut().unwrap().0;
        wait_for("the exit", || app.try_wait().unwrap().is_some());
        let status = app.wait().unwrap();
        assert!(status.success(), "{}", self.errors());
        let csv = self.csv();
        assert!(
            (1..).zip(column(&csv, "frame")).all(|(row, frame)| frame == f64::from(row)),
            "the run is not intact"
        );
        csv
    }

    fn quit(&mut self) -> String {
        self.xdotool("windowfocus % key ctrl+q");
        self.finish()
    }

    /// Its size, once it is seen to show green bodies and white text.
    fn screenshot(&self) -> (u32, u32) {
        let mut reader = png::Decoder::new(BufReader::new(
            std::fs::File::open(self.folder.path().join("last.png")).unwrap(),
        ))
        .read_info()
        .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels.chunks(3).filter(|pixel| *pixel == [0x00, 0x9E, 0x73]).count() > 1_000);
        assert!(
            pixels.chunks(3).filter(|pixel| pixel.iter().all(|&channel| channel > 200)).count()
                > 1_000
        );
        reader.info().size()
    }

    /// Leaves out the pages of files, which the system takes back as it likes.
    fn resident_kb(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.pid())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_stall_key_freezes_the_window_and_the_recording_replays() {
    let mut desktop = Desktop::x11().start("calm.toml --quit-after 5s", &[]);
    desktop.xdotool("windowfocus % key s");
    let csv = desktop.finish();

    let row = column(&csv, "injected_ns").iter().position(|&spent| spent >= 1e9).unwrap() + 1;
    let [delta, due, ticks, dropped] =
        ["delta_ns", "due", "ticks", "dropped_ticks"].map(|name| column(&csv, name));
    assert!(delta[row] >= 1e9 && due[row] >= 20.0);
    assert_eq!((ticks[row], dropped[row] - dropped[row - 1]), (8.0, due[row] - 8.0));
    let replay = tickscope(desktop.folder.path(), "run calm.toml --capture frames.csv --csv -").out;
    for name in ["ticks", "alpha"] {
        assert_eq!(cells(&replay, name), cells(&csv, name));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_survives_resizes_and_unmapping() {
    let mut desktop = Desktop::x11().start("calm.toml --screenshot last.png", &[]);
    for size in ["1 1", "17000 300", "2 900", "1400 3", "300 17000", "640 400"] {
        desktop.xdotool(&format!("windowsize % {size}"));
        desktop.wait_for_frames(2);
    }
    desktop.xdotool(
        &(0..60)
            .map(|step| format!("windowsize % {} {}", 1 + step * 37 % 1_300, 1 + step * 53 % 800))
            .collect::<Vec<_>>()
            .join(" "),
    );
    desktop.xdotool("windowunmap --sync %");
    wait_for("a rest", || {
        let before = desktop.csv();
        std::thread::sleep(Duration::from_secs(1));
        desktop.csv() == before
    });
    desktop.xdotool("windowmap --sync % windowsize % 1000 600");
    desktop.wait_for_frames(10);
    desktop.quit();
    assert_eq!(desktop.screenshot(), (1_000, 600));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_run_outlives_its_device() {
    let mut desktop =
        Desktop::x11().start("calm.toml --lose-device-after 1s --screenshot last.png", &[]);
    wait_for("the loss", || desktop.errors().contains("The graphics device was reset"));
    desktop.wait_for_frames(10);
    desktop.quit();
    assert_eq!(desktop.errors().matches("was reset").count(), 1);
    assert_eq!(desktop.screenshot(), (1_280, 720));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_a_small_monitor() {
    // 32 points of the width are left, and 112 of the height.
    for (monitor, scale, wanted) in
        [("1366x768", "1", (1_280, 656)), ("1920x1080", "1.5", (1_872, 912))]
    {
        let mut desktop = Desktop::x11_of_size(monitor).start(
            "calm.toml --quit-after 1s --screenshot last.png",
            &[("WINIT_X11_SCALE_FACTOR", scale)],
        );
        desktop.finish();
        assert_eq!(desktop.screenshot(), wanted);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_follows_a_change_of_scale_factor() {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode};
    use x11rb::wrapper::ConnectionExt;

    let mut desktop = Desktop::x11().start("calm.toml --screenshot last.png", &[]);
    let (server, screen) = x11rb::connect(Some(&desktop.display.1)).unwrap();
    let root = server.setup().roots[screen].root;
    // With no settings daemon to listen to, winit hears of it only through its own window.
    for window in [vec![root], server.query_tree(root).unwrap().reply().unwrap().children].concat()
    {
        let (name, dpi) = (AtomEnum::RESOURCE_MANAGER, b"Xft.dpi:\t144\n");
        server
            .change_property8(PropMode::REPLACE, window, name, AtomEnum::STRING, dpi)
            .unwrap()
            .check()
            .unwrap();
    }
    desktop.wait_for_frames(20);
    desktop.quit();
    assert_eq!(desktop.screenshot(), (1_920, 1_080));
}

#[test]
#[ignore = "needs Xvfb and Mesa's EGL"]
fn opengl_works_at_scale_factor_2() {
    let mut desktop = Desktop::x11_of_size("2880x1800").start(
        "calm.toml --quit-after 1.5s --screenshot last.png",
        &[("WGPU_BACKEND", "gl"), ("WINIT_X11_SCALE_FACTOR", "2")],
    );
    desktop.finish();
    assert_eq!(desktop.screenshot(), (2_560, 1_440));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_recording_outlives_a_kill() {
    let mut desktop = Desktop::x11().start("calm.toml", &[]);
    // The title tells that the stall is over, since the file must not be looked at until the kill.
    for (key, is_edited) in [("s", true), ("ctrl+z", false), ("j", true), ("ctrl+z", false)] {
        desktop.xdotool(&format!("windowfocus % key {key}"));
        wait_for("the title", || desktop.xdotool("getwindowname %").contains('*') == is_edited);
    }
    std::thread::sleep(Duration::from_millis(200));
    desktop.signal("KILL");
    assert!(!desktop.app.take().unwrap().0.wait().unwrap().success());
    assert!(column(&desktop.csv(), "injected_ns").iter().any(|&spent| spent >= 1e9));
    assert_eq!(tickscope(desktop.folder.path(), "inspect frames.csv").status, Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_cannot_open_leaves_an_older_recording_whole() {
    let desktop = Desktop::x11();
    std::fs::write(desktop.folder.path().join("frames.csv"), "precious\n").unwrap();
    let mut command = binary(desktop.folder.path(), "--csv frames.csv");
    let ran: Ran = command
        .env("DISPLAY", &desktop.display.1)
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap()
        .into();
    assert!(ran.status == Some(3) && ran.err.contains("no graphics adapter"), "{}", ran.err);
    assert_eq!(desktop.csv(), "precious\n");
}

#[test]
#[ignore = "long; needs weston"]
fn soak_wayland_works() {
    let mut desktop =
        Desktop::wayland().start("calm.toml --quit-after 4s --screenshot last.png", &[]);
    assert!(desktop.finish().lines().count() > 40);
    assert_eq!(desktop.screenshot(), (1_280, 720));
}

#[test]
#[ignore = "long; needs Xvfb and xdotool"]
fn soak_ten_seconds_of_sigstop_show_as_one_long_frame() {
    let mut desktop = Desktop::x11().start("calm.toml", &[]);
    desktop.signal("STOP");
    std::thread::sleep(Duration::from_secs(10));
    desktop.signal("CONT");
    desktop.wait_for_frames(10);
    let csv = desktop.quit();
    assert_eq!(column(&csv, "delta_ns").iter().filter(|&&delta| delta > 9e9).count(), 1);
    assert!(*column(&csv, "dropped_ticks").last().unwrap() >= 190.0);
}

#[test]
#[ignore = "long; needs Xvfb"]
fn soak_memory_is_flat_over_20_live_minutes() {
    let desktop = Desktop::x11().start("", &[]);
    let minutes: Vec<_> = (0..21)
        .map(|_| {
            std::thread::sleep(Duration::from_mins(1));
            desktop.resident_kb() / 1024.0
        })
        .collect();
    println!("heap and other anonymous MB, by the minute: {minutes:.1?}");
    assert!(minutes[20] < minutes[0] + 4.0, "{minutes:?}");
}
