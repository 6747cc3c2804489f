//! The example's real loop, piped into the real window.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use super::display_server::{Desktop, Running, wait_for};
use super::support::{cells, column};

/// The example runs for so many seconds, and stalls after one.
fn pipe(seconds: &str, arguments: &str) -> (Running, Desktop) {
    let desktop = Desktop::x11();
    let example = Path::new(env!("CARGO_BIN_EXE_tickscope")).with_file_name("examples/probe");
    let mut command = Command::new(example);
    command.arg(seconds).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut game = Running(command.spawn().expect("cargo test builds it, unless given --test"));
    std::fs::write(
        desktop.folder.path().join("probe.toml"),
        include_str!("../../../examples/probe.toml"),
    )
    .unwrap();
    let output = game.0.stdout.take().unwrap().into();
    (game, desktop.start_with_input(&format!("{arguments} --capture - --follow"), &[], output))
}

/// The ticks that it says it ran and dropped, once it has ended well.
fn own_counts(game: &mut Running) -> [f64; 2] {
    let mut said = String::new();
    game.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
    assert!(game.0.wait().unwrap().success(), "{said}");
    let numbers: Vec<f64> = said.split(' ').filter_map(|word| word.parse().ok()).collect();
    numbers.try_into().expect(&said)
}

/// One column of the rows of one lane.
fn of_lane(csv: &str, lane: &str, name: &str) -> Vec<f64> {
    let rows = cells(csv, "lane").into_iter().zip(column(csv, name));
    rows.filter(|(own, _)| own == lane).map(|(_, value)| value).collect()
}

fn counts(csv: &str, lane: &str) -> [f64; 2] {
    let dropped = of_lane(csv, lane, "dropped_ticks").last().copied().unwrap_or(0.0);
    [of_lane(csv, lane, "ticks").iter().sum(), dropped]
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_followed_run_has_the_examples_own_counts_and_outlives_it() {
    const OWN: &str = "the game itself, cap 8";
    let (mut game, mut desktop) = pipe("3", "probe.toml");
    let [ticks, dropped] = own_counts(&mut game);
    assert!(dropped >= 7.0, "a stall of 250 ms owes 15 ticks");
    wait_for("the last row", || counts(&desktop.csv(), OWN)[0] >= ticks);
    desktop.xdotool("windowfocus % key ctrl+q");
    desktop.wait_for_exit();

    let csv = desktop.csv();
    assert_eq!(counts(&csv, OWN), [ticks, dropped]);
    assert_eq!(
        of_lane(&csv, OWN, "jobs").iter().sum::<f64>()
            + of_lane(&csv, OWN, "deferred").last().unwrap(),
        300.0
    );
    let [higher_ticks, higher_dropped] = counts(&csv, "with a cap of 16");
    assert!(higher_dropped < dropped && higher_ticks + higher_dropped == ticks + dropped);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_game_goes_on_when_the_window_closes() {
    let (mut game, mut desktop) = pipe("4", "");
    desktop.quit();
    assert!(game.0.try_wait().unwrap().is_none(), "the window waited for it");
    let [ticks, dropped] = own_counts(&mut game);
    assert!(ticks + dropped > 200.0, "four seconds owe 240");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_goes_on_when_the_game_is_killed() {
    let (game, mut desktop) = pipe("60", "");
    drop(game);
    assert!(counts(&desktop.quit(), "recorded")[0] >= 4.0);
    assert_eq!(desktop.errors(), "");
}
