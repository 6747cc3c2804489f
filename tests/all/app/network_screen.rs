//! A client on the screen: its words, its controls and its picture.

use tickscope::app::Command;
use tickscope::document::{Diagram, Part};
use tickscope::formats::built_in;
use tickscope::sim::Steering;

use super::support::{MS, SECOND, TestApp, User, app, app_on};

const CLIENT: &str = "duration = '60s'\nscene.kind = 'platformer'\n[network]\n";

#[track_caller]
fn paints(app: &egui_kittest::Harness<TestApp>, words: &str) {
    let painted = app.painted();
    assert!(painted.iter().any(|text| text.contains(words)), "no \"{words}\" in {painted:?}");
}

#[test]
fn a_player_stalls_sees_late_inputs_from_then_on_and_steers_back() {
    let mut app = app_on(CLIENT);
    app.run_steps(60);
    assert!(app.sees("Inputs reach the server in time") && app.sees("5 ticks ahead of its server"));
    paints(&app, "you, on the server");
    paints(&app, "other player");

    // The stall drops 5 ticks.
    app.click("Stall 200 ms");
    app.run_steps(240);
    assert!(app.sees("The server is missing inputs") && app.sees("It does not steer"));
    assert!(app.sees("Lead: lead 0, needs 4"));

    app.press(egui::Key::ArrowLeft);
    assert!(app.sees("The server is missing inputs") && app.sees("the client's lead was 0 ticks"));
    app.command(Command::Pause(false));

    app.click("slew");
    app.run_steps(240);
    assert_eq!(app.settings(0).sync, Steering::Slew);
    assert!(app.sees("Inputs reach the server in time") && app.sees("Lead: lead 5, needs 4"));
}

#[test]
fn the_picture_marks_each_missed_input_with_its_reason_even_while_the_client_is_stalled() {
    let mut app =
        app_on(&format!("hitch = {{ at = '2s', length = '250ms' }}\n{CLIENT}sync = 'snap'"));
    app.state_mut().interface.view.reveal(Part::Diagram(Diagram::Packets));
    app.command(Command::Pause(true));
    // The client's last input is for tick 125, and by now the server has run tick 132.
    app.command(Command::Seek(2 * SECOND + 210 * MS));
    paints(&app, "missed: 7 late");
    app.command(Command::Seek(2 * SECOND + 500 * MS));
    for words in [
        "a stall of 250 ms",
        "drops 8, jumps 8 on",
        "8 jumped over",
        "missed: 6 late and 8 jumped over",
    ] {
        paints(&app, words);
    }
}

#[test]
fn the_picture_of_any_link_stays_in_its_window_and_has_a_bounded_number_of_shapes() {
    for (lines, size) in [
        (
            "lane.tick_hz = 1000\noutage = { at = '1s', length = '1h' }\nnetwork.send_every = 1",
            [1_296.0, 736.0],
        ),
        (
            "lane = [{ tick_hz = 1 }, { tick_hz = 10000, max_ticks = 'none' }]\nnetwork.delay = '5s'",
            [1_296.0, 736.0],
        ),
        (
            "lane.machine = { vsync = false, render_cost = '50us' }\nnetwork = { delay = '0ms', margin = 0 }",
            [390.0, 844.0],
        ),
        (
            "hitch = { at = '1s', length = '20h' }\nnetwork = { loss = 0.5, jitter = '5s', sync = 'snap' }",
            [500.0, 320.0],
        ),
        (
            "lane = [{}, {}, {}, {}, {}, {}]\noutage = { at = '0s', length = '1ms', every = '2ms' }\n[network]",
            [800.0, 500.0],
        ),
    ] {
        let mut app = app_on(&format!("scene.kind = 'platformer'\n{lines}"));
        app.set_size(size.into());
        app.state_mut().interface.view.reveal(Part::Diagram(Diagram::Packets));
        for time in [0, 3 * SECOND, 9 * SECOND] {
            app.command(Command::Seek(time));
            assert!(app.sees("The client and its server. "), "{lines}");
            let shapes = &app.output().shapes;
            assert!(shapes.len() < 20_000, "{lines}: {} shapes", shapes.len());
            for clipped in shapes.iter().filter(|own| matches!(own.shape, egui::Shape::Text(_))) {
                let seen = clipped.shape.visual_bounding_rect().intersect(clipped.clip_rect);
                assert!(
                    !seen.is_positive() || app.ctx.content_rect().contains_rect(seen),
                    "{lines}"
                );
            }
        }
    }
}

#[test]
fn with_no_network_nothing_about_one_is_offered() {
    let is_about_one = |text: &String| {
        ["Network", "Steering", "Lead", "server"].iter().any(|word| text.contains(word))
    };
    let mut first = app(built_in::first_screen());
    first.more("Machine");
    first.choose(&["View", "Pictures"]);
    assert!(first.sees("From the CPU to the screen"));
    assert_eq!(first.painted().into_iter().find(is_about_one), None);

    let mut client = app_on(CLIENT);
    client.more("Network");
    client.enter("Delay value", "80");
    assert_eq!(client.settings(0).delay, 80 * MS);
    client.click("Show the packets");
    assert!(client.sees("The client and its server"));
}

#[test]
fn during_a_stall_the_words_and_the_graph_count_what_the_server_has_missed_so_far() {
    let mut app = app_on(&format!("hitch = {{ at = '2s', length = '2s' }}\n{CLIENT}"));
    app.command(Command::Seek(3 * SECOND));
    app.command(Command::Pause(false));
    app.run_steps(20);
    assert!(app.sees("The server is missing inputs") && app.sees("The client is stalled"));
    // The client's last input is for tick 125.
    let missed = app.bench().run().playhead() / 16_666_666 - 125;
    let counts = |missed: i64| {
        app.sees(&format!("{missed} late")) && app.sees(&format!("{missed} inputs in all"))
    };
    assert!(counts(missed), "{missed}: {:?}", app.painted());
}

#[test]
fn a_client_at_any_tick_rate_can_spiral_and_come_back() {
    let mut app = app_on(CLIENT);
    app.enter("Tick rate value", "50");
    app.run_steps(90);
    app.click("Spiral");
    assert_eq!((app.settings(0).tick_hz, app.settings(0).tick_cost.mean()), (50.0, 30 * MS));
    app.command(Command::Recover);
    assert_eq!((app.settings(0).tick_cost.mean(), app.settings(0).max_ticks), (0, Some(8)));
}

#[test]
fn the_story_names_an_outage_and_forgets_it_once_inputs_are_in_time_again() {
    let mut app = app_on(CLIENT);
    app.click("Outage");
    app.run_steps(12);
    assert!(app.sees("The server is missing inputs") && app.sees("An outage has held up"));
    app.run_steps(120);
    assert!(app.sees("Inputs reach the server in time") && !app.sees("An outage has held up"));
}
