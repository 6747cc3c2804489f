//! What the commands say to a person at a terminal.

use super::support::{folder, tickscope};

#[test]
fn a_key_with_no_effect_is_warned_about_and_one_with_an_effect_is_not() {
    let folder = folder(&[
        ("c.csv", "7\n7\n7\n"),
        (
            "two.toml",
            "version = 1\nlane = [{ policy = 'glaiel' }, { policy = 'bevy', refresh_hz = 144 }]",
        ),
        ("fast.toml", "version = 1\nmachine.refresh_hz = 144"),
        ("later.toml", "version = 1\nlane.uptime = '1d'\nchange = { at = '1s', clock = 'f32' }"),
    ]);
    for (arguments, idle_key) in [
        ("run --capture c.csv --set refresh_hz=144", Some("refresh_hz")),
        ("run fast.toml --capture c.csv", Some("refresh_hz")),
        ("run fast.toml --capture c.csv --set policy=glaiel", None),
        ("run fast.toml --set vsync=false", Some("refresh_hz")),
        ("run --capture c.csv --set duration=1s", Some("duration")),
        ("run --set mode=live", Some("mode")),
        ("run --set mode=model", None),
        ("run --capture c.csv --set mode=model", Some("mode")),
        ("run --set kind=jump --set bodies=3", Some("bodies")),
        ("run --set swept=true", Some("swept")),
        ("run --set swept=true --set kind=wall", None),
        ("run --set allowance=2ms", Some("allowance")),
        ("run --set uptime=1d", Some("uptime")),
        ("run later.toml", None),
        ("run --set policy=monogame --set draw=latest", Some("draw")),
        ("run --set frame_limit=200", Some("frame_limit")),
        ("run --set frame_limit=30", None),
        ("run two.toml --capture c.csv", Some("in lane \"bevy\", refresh_hz")),
        ("sweep --capture c.csv --vary render_cost=1ms,2ms", Some("render_cost")),
        ("sweep --set uptime=1d --vary clock=integer,f32", None),
    ] {
        let ran = tickscope(folder.path(), arguments);
        let warned: Vec<_> = ran
            .err
            .lines()
            .filter_map(|line| line.strip_prefix("Warning: ")?.split_once(" has no effect"))
            .map(|(key, _)| key)
            .collect();
        assert_eq!((ran.status, warned), (Some(0), Vec::from_iter(idle_key)), "{arguments}");
    }
}

#[test]
fn wide_letters_keep_a_table_straight() {
    let folder =
        folder(&[("s.toml", "version = 1\nlane = [{ name = '固定步长' }, { name = 'b' }]")]);
    let table = tickscope(folder.path(), "run s.toml").out;
    let lines: Vec<_> = table.lines().collect();
    // Each of the four takes two columns.
    assert_eq!(lines[0].chars().count() + 4, lines[1].len(), "{table}");
    assert_eq!(lines[0].split_once('固').unwrap().0.len() + 8, lines[1].find("600").unwrap() + 3);
}

#[test]
fn no_control_character_from_a_file_reaches_the_terminal() {
    let folder = folder(&[
        ("key.toml", "version = 1\n\"\\u001b[2J\" = 1"),
        ("value.toml", "version = 1\nlane.policy = \"\\u001b[2J\\u009b\""),
        ("name.toml", "version = 1\nlane.name = \"\\u001b[2J\"\nexpect.ticks = 0"),
        ("title.csv", "fps \u{1b}c\n60\n61\n"),
        ("streams.csv", "lane,delta_ms\n\u{1b}[2J,16\nb,17\n"),
    ]);
    for arguments in [
        "run key.toml",
        "run value.toml",
        "run name.toml",
        "inspect title.csv",
        "inspect streams.csv",
    ] {
        let ran = tickscope(folder.path(), arguments);
        let printed = ran.out + &ran.err;
        assert!(printed.contains("[2J") || printed.contains(r"\u{1b}c"), "{arguments}: {printed}");
        assert!(
            !printed.contains(|letter: char| letter.is_control() && letter != '\n'),
            "{printed:?}"
        );
    }
}

/// Each of these takes many seconds, and is ended once it has said how far it has come.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a graphics adapter, and util-linux's script for a terminal"]
fn long_work_shows_its_progress_while_it_is_still_in_its_first_cell_or_frame() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    // The frame that catches up is the last, so any share short of the whole comes from within it.
    let long_frames = "version = 1\nduration = '22h'\nhitch = { at = '0s', length = '23h' }
        lane = { tick_hz = 10000, max_ticks = 'none' }";
    let folder = folder(&[("long.toml", long_frames)]);
    for (arguments, doing) in [
        ("run long.toml", "Running"),
        ("sweep long.toml --vary tick_hz=9000,10000", "Sweeping"),
        ("shot --set duration=24h --at 23h --out a.png", "Running"),
    ] {
        let command = format!("exec '{}' {arguments}", env!("CARGO_BIN_EXE_tickscope"));
        let mut terminal = Command::new("script")
            .args(["-qfc", &command, "/dev/null"])
            .current_dir(folder.path())
            .env("TERM", "xterm")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("script");
        let mut screen = terminal.stdout.take().unwrap();
        let mut seen = String::new();
        let is_part_way =
            |seen: &str| (1..100).any(|percent| seen.contains(&format!(" {percent}% after")));
        while !is_part_way(&seen) {
            let mut bytes = [0; 4_096];
            let count = screen.read(&mut bytes).unwrap();
            assert!(count > 0, "{arguments} ended, and showed {seen:?}");
            seen += &String::from_utf8_lossy(&bytes[..count]);
        }
        assert!(seen.contains(doing), "{seen:?}");
        terminal.kill().unwrap();
        terminal.wait().unwrap();
    }
}
