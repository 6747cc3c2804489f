//! The numbers on the screen, and which frame each is about.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use tickscope::analysis::Summary;
use tickscope::app::Command;
use tickscope::document::{Graph, Part};
use tickscope::formats::built_in;
use tickscope::machine::Clock;
use tickscope::units::Nanos;

use super::support::{
    MS, SECOND, TestApp, User, app, app_on, capture_of, figure, near, scenario, summaries,
};

type App = Harness<'static, TestApp>;

fn replay(app: &mut App, deltas: &[Nanos]) {
    let capture = capture_of(deltas).capture().cloned().map(Box::new);
    app.command(Command::UseCapture(capture));
    app.click("Loops");
    app.command(Command::Pause(true));
}

#[track_caller]
fn paints(app: &App, words: &str) {
    assert!(
        app.painted().iter().any(|text| text == words),
        "{words} is not in {:?}",
        app.painted()
    );
}

#[test]
fn a_captures_first_frame_is_in_the_graph_and_its_last_is_there_once() {
    let mut app = app_on("");
    replay(&mut app, &[&[700 * MS][..], &[10 * MS; 100]].concat());
    paints(&app, "700 ms");

    replay(&mut app, &[&[10 * MS; 100][..], &[700 * MS]].concat());
    app.command(Command::Seek(10 * SECOND));
    assert!(app.sees("Frame time: not in the file"));
    // The picture before it was 16.7 ms behind when its frame began, 10 ms before the long one.
    let summary = Summary::of(app.bench().run().selected_track().head());
    near(figure(&summary, "max_age_ms"), 726.7, 0.1);
}

#[test]
fn a_captures_figures_and_worst_frames_follow_the_part() {
    let mut app = app_on("");
    replay(&mut app, &[&[5 * SECOND][..], &[10 * MS; 97], &[30 * MS], &[20 * MS; 50]].concat());
    assert!(app.sees("149 frames in 7 s") && app.sees("5 s at 5 s"));
    app.command(Command::ChoosePart(5 * SECOND..6 * SECOND));
    assert!(app.sees("from 5 s to 6 s: 98 frames in 1 s, 98 fps, 1% low 33.3 fps"));
    assert!(app.sees("30 ms at 1 s") && !app.sees("5 s at 5 s") && !app.sees("20 ms at"));
}

#[test]
fn the_animation_errors_label_is_its_larger_magnitude() {
    // At 60 Hz, Unity is 3.3 ms ahead in five frames and 16.7 behind in the sixth. Bevy is 1 ms
    // behind in fourteen, and 14.6 ahead in the fifteenth.
    for (policy, label) in [("unity", "−16.7 ms"), ("bevy", "14.6 ms")] {
        let mut app = app_on(&format!("lane.policy = '{policy}'"));
        app.state_mut().interface.view.reveal(Part::Graph(Graph::Error));
        app.command(Command::Seek(SECOND + 5 * MS));
        paints(&app, label);
    }
}

#[test]
fn the_picture_ages_through_a_freeze_though_no_time_is_lost() {
    const FREEZE: &str =
        "lane = { tick_hz = 20, max_ticks = 'none' }\nhitch = { at = '2s', length = '1s' }";
    let summary = &summaries(&scenario(FREEZE))[0];
    near(figure(summary, "lag_ms"), 50.0, 0.001);
    // A tick of lag, the frame before, and the long frame's 61 refreshes.
    near(figure(summary, "max_age_ms"), 50.0 + 62.0 * 1e3 / 60.0, 0.001);

    let mut app = app_on(FREEZE);
    app.state_mut().interface.view.reveal(Part::Graph(Graph::Lag));
    app.command(Command::Seek(2_500 * MS));
    paints(&app, "567 ms");
    assert!(app.sees("Lag: up to 83.3 ms"), "the frame before the long one");
    app.command(Command::Seek(4 * SECOND));
    paints(&app, "1,083 ms");
    app.press(Keyboard::ArrowLeft);
    assert!(app.sees("Lag: up to 83.3 ms"));
}

#[test]
fn while_playing_the_gauge_the_sentence_and_the_graphs_are_about_the_one_frame_that_is_marked() {
    let mut app = app_on("lane.tick_hz = 20\nhitch = { at = '1s', length = '990ms' }");
    app.run_steps(195);
    assert!(app.sees("At 2 s: the frame before took 1 s, so 20 ticks came due"));
    assert!(app.sees("8 ticks ran, 12 dropped") && app.sees("Pending: 20 ticks due, 8 ran"));
    assert!(
        app.sees("Frame time: 1 s, then 16.7 ms") && app.sees("Dropped: 12 ticks in all, 600 ms")
    );
    assert!(!app.painted().contains(&"now".into()));
}

#[test]
fn at_the_end_of_the_spirals_first_step_all_are_about_one_frame() {
    let mut app = app(built_in::lesson("spiral").unwrap().open());
    app.command(Command::Begin(None));
    let end = app.bench().lesson().unwrap().step().play_to.unwrap();
    app.command(Command::Seek(end));
    // The step itself leaves the sentence out.
    app.command(Command::LeaveLesson);
    let shown = *app.bench().run().selected_track().picture().record;
    let ticks = shown.ticks;
    assert!(ticks > 20);
    for words in [
        format!("Pending: {ticks} ticks due"),
        "A spiral of death".into(),
        format!("{} ms.", (shown.delta() + MS / 2) / MS),
    ] {
        assert!(app.sees(&words), "{words} is not in {:?}", app.painted());
    }
}

#[test]
fn clamped_time_counts_beside_the_dropped_graph_and_a_new_limit_does_not_claim_it() {
    let mut app = app_on("lane.policy = 'bevy'");
    replay(&mut app, &[10 * MS, 650 * MS, 10 * MS, 10 * MS, 10 * MS]);
    app.command(Command::Seek(680 * MS));
    assert!(app.sees("Dropped: 400 ms in all") && app.sees("400 ms was clamped off"));
    app.enter("Largest delta value", "700ms");
    assert!(app.sees("hold from the next frame on") && app.sees("400 ms was clamped off"));
}

#[test]
fn a_frame_that_a_drag_of_the_window_made_long_says_so() {
    let mut app = app_on("machine.mode = 'live'");
    app.run_steps(10);
    let clock = app.state().clock.clone();
    clock.wait_until(clock.now() + SECOND);
    app.state_mut().app.note_window_held();
    app.run_steps(3);
    assert!(app.sees("while a window is dragged, so 60 ticks came due"));
    paints(&app, "held by the system");

    app.press(Keyboard::S);
    app.run_steps(3);
    assert!(app.sees("the frame before took") && !app.sees("dragged"));
}

#[test]
fn a_sweep_says_when_it_is_out_of_date_and_the_next_has_the_new_hitch() {
    let mut app = app_on("");
    app.choose(&["View", "Sweep"]);
    let run = |app: &mut App, advice: &str| {
        app.click("Run sweep");
        app.wait_until(|app| app.sees(advice));
        assert!(!app.sees("Out of date"));
    };
    run(&mut app, "Keep max_ticks = 8: it loses no time in this run");
    app.press(Keyboard::S);
    assert!(app.sees("Out of date") && !app.sees("Keep max_ticks"));
    run(&mut app, "only in 1 pause");

    for deltas in [[10 * MS; 9], [20 * MS; 9]] {
        replay(&mut app, &deltas);
        app.click("Sweep");
        assert!(app.sees("Out of date"));
        run(&mut app, "loses no time in this run");
    }
}

#[test]
fn with_a_capture_the_refresh_rate_can_be_set_for_a_policy_that_reads_it() {
    for (policy, can_be_set) in [("catch-up", false), ("glaiel", true)] {
        let mut app = app_on(&format!("lane.policy = '{policy}'"));
        replay(&mut app, &[7 * MS; 50]);
        assert_eq!(app.sees("Refresh rate"), can_be_set);
        if can_be_set {
            app.enter("Refresh rate value", "144");
            assert_eq!(app.settings(0).refresh_hz, 144.0);
        }
    }
}

#[test]
#[ignore = "needs fonts for these scripts"]
fn letters_that_the_built_in_fonts_lack_come_from_the_system() {
    const SAMPLES: [&str; 5] = ["固定步长", "ひらがな", "한국어", "עברית", "→"];
    let has_each = |context: egui::Context| {
        let mut found = [false; 5];
        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            let font = egui::FontId::proportional(14.0);
            found = SAMPLES.map(|text| ui.fonts_mut(|fonts| fonts.has_glyphs(&font, text)));
        });
        output.textures_delta.clear();
        found
    };
    assert_eq!(has_each(egui::Context::default()), [false; 5]);
    let context = egui::Context::default();
    tickscope::desktop::add_system_fonts(&context, || ());
    assert_eq!(has_each(context), [true; 5]);
}
