//! Links: their format, what is refused, and sharing and opening them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use egui::Key;
use proptest::prelude::*;
use tickscope::app::{Command, LessonPlayer, PlatformKind, Request, sharing};
use tickscope::formats::built_in;
use tickscope::formats::link::{self, LinkError};
use tickscope::machine::Mode;
use tickscope::sim::{self, Value};

use super::support::{
    SECOND, User, app, app_in, app_in_lesson, app_on, capture_of, folder, json, records, scenario,
    seeded, tickscope,
};

/// Version 1 of the format, as Python's zlib and base64 pack [`STALL`]. It must open for ever.
const PACKED: &str = "1.eJwrSy0qzszPU7BVMOTKScxLBTKqFUoyk7PjM6qAbCMDHYXcxIp4kEgxkG-sUMuVkVmSnAFWl1gCpJQMi5V0FHJS89JLQKJKRqYGucVKQHUACsYatw";
const STALL: &str =
    "lane = { tick_hz = 20, max_ticks = 3 }\nhitch = { at = '1s', length = '250ms' }";

fn link_holding(bytes: &[u8]) -> String {
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6);
    format!("#scenario=1.{}", URL_SAFE_NO_PAD.encode(compressed))
}

fn link_to(text: &str) -> String {
    link_holding(format!("version = 1\n{text}").as_bytes())
}

fn refusal(link: &str) -> String {
    link::open(link).unwrap_err().to_string()
}

fn share(app: &mut impl User) -> String {
    app.request(Request::Share);
    app.shell().notices.copied.take().unwrap()
}

fn open(app: &mut impl User, link: &str) {
    app.request(Request::OpenLink(link.into()));
}

fn step(app: &impl User) -> Option<usize> {
    app.bench().lesson().map(LessonPlayer::index)
}

#[test]
fn a_link_opens_however_mail_or_a_sentence_has_treated_it() {
    let (head, tail) = PACKED.split_at(40);
    for link in [
        format!("https://example.org/a/b/?from=chat#scenario={PACKED}"),
        format!("tickscope#scenario={PACKED}"),
        format!("<https://example.org/#scenario={PACKED}>"),
        format!("(see https://example.org/#scenario={PACKED})."),
        format!("  https://example.org/#scenario={head}\r\n{tail}\n"),
        format!("https://example.org/#scenario={PACKED}&tracker=7"),
        format!("https://example.org/#scenario={head}%20{tail}"),
        format!("https%3A%2F%2Fexample.org%2F%23scenario%3D{}", PACKED.replace('.', "%2E")),
    ] {
        assert!(link::looks_like_one(&link), "{link}");
        assert_eq!(link::open(&link).unwrap().scenario, scenario(STALL), "{link}");
    }
    for link in [
        "#lesson=stall&step=2",
        "#step=2&lesson=Stall",
        "#lesson=stall&amp;step=2,",
        "_#lesson=stall&step=2_",
    ] {
        let origin = link::open(link).unwrap().origin;
        assert_eq!((origin.lesson, origin.first_step), (Some("stall"), 1), "{link}");
    }
    assert!(!link::looks_like_one("notes #3.toml"));
}

#[test]
fn every_lesson_comes_back_whole_from_a_link_and_a_cut_anywhere_is_known() {
    for lesson in built_in::LESSONS {
        let scenario = lesson.open().scenario;
        let link = format!("#{}", link::fragment_holding(&scenario, Some(1)).unwrap());
        let opened = link::open(&link).unwrap();
        assert_eq!((&opened.scenario, opened.origin.first_step), (&scenario, 1));
        assert_eq!(link::open(&format!("_{link}_")).unwrap().scenario, scenario, "in italics");
        if lesson.name == "stall" {
            for length in 0..link.len() {
                assert!(
                    refusal(&link[..length]).contains("cut short"),
                    "{length} of {}",
                    link.len()
                );
            }
        }
    }
}

#[test]
fn a_bad_link_is_refused_by_its_cause() {
    for (link, cause) in [
        ("https://example.org/", "names no lesson and holds no scenario"),
        ("#lesson=stal", "\"stal\", and there is none; did you mean \"stall\"?"),
        ("#lesson=stall&step=5", "step \"5\", and its lesson has 4 steps"),
        ("#lesson=stall&step=0", "step \"0\""),
        ("#scenario=2.AAAA", "a later tickscope, in version 2"),
        ("#scenario=1.AAAAAAAA", "damaged"),
        ("#scenario=1.eJ*rSy0q", "damaged"),
        ("#scenario=one", "damaged"),
        (&link_to("lane.tick_hz = 0"), "the link's scenario, line 2: tick_hz"),
        (&link_to(&"[[lane]]\n".repeat(7)), "the link's scenario, line"),
        (&link_holding(b"version = 1\0"), "not text"),
    ] {
        assert!(refusal(link).contains(cause), "{}", refusal(link));
    }
}

#[test]
fn a_link_unpacks_to_a_mebibyte_and_no_further() {
    let of_size = |size: usize| {
        let mut text = b"version = 1\n#".to_vec();
        text.resize(size, b'x');
        link::open(&link_holding(&text))
    };
    assert!(of_size(1 << 20).is_ok());
    assert!(of_size((1 << 20) + 1).unwrap_err().to_string().contains("1 MiB"));
    assert!(matches!(of_size(32 << 20), Err(LinkError::TooLarge)));
    let endless = format!("#scenario=1.{}", "A".repeat(2 << 20));
    assert!(matches!(link::open(&endless), Err(LinkError::TooLong)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_changed_letter_never_gives_another_scenario(place in 0..PACKED.len(), letter in any::<char>()) {
        let link = format!("#scenario={}{letter}{}", &PACKED[..place], &PACKED[place + 1..]);
        if let Ok(opened) = link::open(&link) {
            prop_assert_eq!(opened.scenario, scenario(STALL));
        }
    }
}

#[test]
fn a_shared_link_gives_the_run_that_was_on_the_screen() {
    let mut sharer = app_on(STALL);
    sharer.command(Command::Seek(2 * SECOND));
    sharer.command(Command::Set(sim::Key::TickHz, Value::Number(30.0)));
    sharer.click("Stall 1 s");
    sharer.command(Command::Seek(5 * SECOND));
    sharer.click("Share");
    let link = sharer.shell().notices.copied.take().unwrap();
    assert!(link.starts_with("https://example.org/scope/#scenario=1."), "{link}");
    assert!(sharer.sees("Copied a link"));

    let mut receiver = app(built_in::first_screen());
    receiver.shortcut(Key::L);
    receiver.enter("Path", &link);
    receiver.command(Command::Seek(5 * SECOND));
    assert!(records(sharer.bench(), 0).len() > 200);
    assert_eq!(records(receiver.bench(), 0), records(sharer.bench(), 0));
    assert!(!receiver.sees("Start the course"));
}

#[test]
fn a_lesson_is_shared_by_name_until_it_is_changed() {
    let mut app = app_in_lesson("stall", 4);
    assert_eq!(share(&mut app), "https://example.org/scope/#lesson=stall&step=4");
    app.command(Command::Set(sim::Key::MaxTicks, Value::Number(62.0)));
    assert_eq!(sharing::address(app.bench().session()).unwrap(), "lesson=stall&step=4");
    let tried = share(&mut app);
    app.command(Command::LeaveLesson);
    let with_all_controls = share(&mut app);

    open(&mut app, &tried);
    let lane = app.bench().run().selected();
    assert_eq!((step(&app), app.settings(lane).max_ticks), (Some(3), Some(62)));
    app.command(Command::GoToStep(1));
    assert!(sharing::address(app.bench().session()).unwrap().starts_with("step=2&scenario=1."));
    open(&mut app, &with_all_controls);
    assert_eq!((step(&app), app.settings(lane).max_ticks), (None, Some(62)));
}

#[test]
fn a_live_link_spends_nothing_until_the_user_says_so() {
    const LIVE: &str = "machine.mode = 'live'\nhitch = { at = '0s', length = '2s' }";
    let in_a_lesson = format!("{LIVE}\n[[step]]\ntext = 'Press All controls.'");
    for (text, choice, mode) in [
        (LIVE, "Run it live", Mode::Live),
        (LIVE, "Run it on the model", Mode::Model),
        (&in_a_lesson, "Run it live", Mode::Live),
    ] {
        let mut app = app(link::open(&link_to(text)).unwrap());
        if step(&app).is_some() {
            app.click("All controls");
        }
        app.run_steps(10);
        assert!(app.shell().now() < SECOND && app.bench().run().is_paused());
        app.click(choice);
        app.run_steps(10);
        assert_eq!(app.bench().run().machine().mode(), Some(mode));
        assert_eq!(app.shell().now() > 2 * SECOND, mode == Mode::Live);
        assert!(!app.sees("This link runs live") && !app.bench().run().is_paused());
    }
}

#[test]
fn no_edit_or_undo_starts_a_live_link_that_has_not_been_run() {
    let mut app = app(link::open(&link_to("machine.mode = 'live'")).unwrap());
    for command in [
        Command::Restart,
        Command::AddLane(0, Vec::new()),
        Command::UseMode(Mode::Model),
        Command::Undo,
        Command::Undo,
    ] {
        app.command(command);
        assert!(!app.bench().run().transport().follows_clock());
    }
    app.click("Run it live");
    app.command(Command::Restart);
    assert!(app.bench().run().transport().follows_clock());
}

#[test]
fn a_link_leaves_an_open_capture_out_and_asks_before_its_changes_are_lost() {
    let mut app = app_on("");
    let capture = capture_of(&[SECOND / 50; 100]).capture().cloned();
    app.command(Command::UseCapture(capture.map(Box::new)));
    open(&mut app, &link_to(STALL));
    assert_eq!(app.bench().run().machine().mode(), Some(Mode::Model));
    app.command(Command::Set(sim::Key::TickHz, Value::Number(30.0)));
    app.shortcut(Key::Q);
    assert!(
        app.sees("The scenario from the link has changes that are not saved")
            && !app.shell().is_done()
    );
}

#[test]
fn a_pasted_link_opens_and_a_bad_one_leaves_what_was_open() {
    let mut app = app_in_lesson("alpha", 2);
    app.event(egui::Event::Paste(format!("#scenario={}", &PACKED[..50])));
    app.run_steps(3);
    assert!(app.sees("This link has been cut short"));
    assert_eq!(sharing::address(app.bench().session()).unwrap(), "lesson=alpha&step=2");
    app.event(egui::Event::Paste("https://example.org/#lesson=stall&step=3".into()));
    app.run_steps(3);
    assert!(app.sees("When the game stalls · 3 of 4"));
}

#[test]
fn commands_take_a_link_where_they_take_a_file() {
    let folder = folder(&[("a#lesson=stall", "version = 1\nlane.name = 'from the file'")]);
    let run = |what: &str| tickscope(folder.path(), &format!("run {what} --json"));
    // The stalled frame takes 16 refreshes, which is 5 ticks of 50 ms.
    let lanes = json(&run(&format!("https://example.org/#scenario={PACKED}")));
    assert_eq!(lanes["lanes"][0]["dropped_ticks"], 2);
    assert_eq!(json(&run("a#lesson=stall"))["lanes"][0]["name"], "from the file");
    for command in ["run", "--quit-after 0s"] {
        let cut = tickscope(folder.path(), &format!("{command} #scenario={}", &PACKED[..50]));
        assert_eq!(cut.status, Some(2));
        assert!(cut.err.contains("cut short"), "{}", cut.err);
    }
}

#[test]
fn what_a_browser_cannot_do_is_away_or_says_why() {
    let mut app = app_in(PlatformKind::Browser, built_in::first_screen());
    app.shortcut(Key::Q);
    app.press(Key::F5);
    assert!(!app.shell().is_done() && !app.state().interface.view.is_presenting);
    app.more("Machine");
    assert!(app.sees("a browser always has it on"));
    app.click("File");
    assert!(!app.sees("Quit") && !app.sees("typed path"));
    app.click("Open a link…");
    app.enter("Link", "game.csv");
    assert!(app.sees("names no lesson"));
}
