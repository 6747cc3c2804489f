//! The real binary in a real window.

use std::time::Duration;

use super::display_server::{Desktop, wait_for};
use super::support::{Ran, binary, cells, column, tickscope};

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

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_makes_the_hero_jump_and_the_saved_run_replays_it() {
    // The pointer rests at the start, and has taken over, so the autopilot makes no jump.
    const GAME: &str =
        "version = 1\nmachine.mode = 'live'\nscene.kind = 'platformer'\nplay.aims = '0:100'\n";
    let desktop = Desktop::x11();
    std::fs::write(desktop.folder.path().join("game.toml"), GAME).unwrap();
    let mut desktop = desktop.start("game.toml", &[]);
    let replay = |desktop: &Desktop| {
        let ran = tickscope(desktop.folder.path(), "run game.toml --capture frames.csv --json");
        let lane = &serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["lanes"][0];
        ["presses", "jump_height_m"].map(|name| (lane[name].as_f64().unwrap() * 100.0).round())
    };
    desktop.xdotool("windowfocus % mousemove --window % 290 150");
    desktop.wait_for_frames(5);
    desktop.xdotool("click 1");
    desktop.wait_for_frames(60);
    desktop.xdotool("key ctrl+s");
    desktop.wait_for_frames(5);
    desktop.quit();
    // One press, and 0.19 + 0.18 + … + 0.01 metres.
    assert_eq!(replay(&desktop), [100.0, 190.0]);
}
