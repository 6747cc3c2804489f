//! Your loop in the window: the editor, the checks beside it, and typed code that is never lost.

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::analysis::checks::Trial;
use tickscope::app::{Command, Request, StoreError};
use tickscope::document::Opened;
use tickscope::formats::preferences::{KeptScreen, Preferences};
use tickscope::formats::{built_in, link};
use tickscope::sim::{Key, Value};

use super::support::{SECOND, TestApp, User, app, scenario, scripted, starting_point};

type App = Harness<'static, TestApp>;

/// Starts the app with those preferences.
pub fn launch(opened: Opened, preferences: &Preferences) -> App {
    let mut app = app(opened);
    app.shell().recall(preferences);
    app.run_steps(2);
    app
}

/// The preferences that the app would store now, as a later launch would read them.
pub fn stored(app: &mut App) -> Preferences {
    let preferences =
        Preferences { kept: app.shell().kept_texts().clone(), ..Preferences::default() };
    Preferences::read(&preferences.to_bytes()).unwrap()
}

fn your_loop() -> App {
    let mut app = launch(built_in::first_screen(), &Preferences::default());
    app.click("Your loop");
    app.wait_for_checks();
    app
}

pub fn code(app: &App) -> String {
    app.bench().document().scenario().lanes[0].script.as_deref().unwrap().to_owned()
}

/// Selects all of the editor's text, and pastes over it.
pub fn paste(app: &mut App, text: &str) {
    app.get_by_label("Script").focus();
    app.run_steps(2);
    app.shortcut(Keyboard::A);
    app.event(egui::Event::Paste(text.into()));
    app.run_steps(2);
}

fn type_text(app: &mut App, text: &str) {
    for letter in text.chars() {
        app.event(egui::Event::Text(letter.into()));
        app.step();
    }
}

fn shown_trial(app: &App) -> Option<Trial> {
    app.bench().session().setup().shown_check.map(|shown| shown.trial)
}

#[test]
fn it_is_one_click_away_and_its_checks_follow_what_is_pasted() {
    let mut app = your_loop();
    assert!(app.sees("240% on a 144 Hz display") && app.sees("1 fault."));
    paste(&mut app, &starting_point("fixed-step").replace('\n', "\r\n"));
    assert!(app.sees("Checking…"));
    app.wait_for_checks();
    assert!(app.sees("All seven checks hold.") && code(&app) == starting_point("fixed-step"));
    assert!(link::open("https://example.com/#loop").unwrap().origin.is_your_loop);
    assert_eq!(tickscope::app::sharing::address(app.bench().session()).unwrap(), "loop");
}

#[test]
fn a_mistake_is_told_after_a_pause_and_the_last_good_run_stays_on_any_display() {
    let mut app = your_loop();
    paste(&mut app, "let a = 1;\nupdate(a);");
    assert!(!app.sees("is not defined"));
    app.wait_for_checks();
    assert!(
        app.sees("Line 2, column 1: update is not defined.")
            && app.sees("your last script that ran")
    );
    for command in [Command::Revise(Key::RefreshHz, Value::Number(30.0)), Command::Restart] {
        app.command(command);
        app.wait_for_checks();
        app.run_steps(20);
        let frame = app.bench().run().selected_track().last_frame();
        assert!(frame.ticks == 1 && (frame.delta() - SECOND / 30).abs() <= 1, "{frame:?}");
    }
    app.click("Go to the mistake");
    type_text(&mut app, "//");
    assert_eq!(code(&app), "let a = 1;\n//update(a);");
}

#[test]
fn a_first_script_with_a_mistake_plays_once_it_is_mended() {
    let mut app =
        app(Opened { scenario: scenario(&scripted("", "nothing();")), ..Opened::default() });
    app.wait_for_checks();
    assert!(app.sees("nothing is not defined") && !app.sees("last script that ran"));
    paste(&mut app, &starting_point("fixed-step"));
    app.wait_for_checks();
    app.run_steps(10);
    assert!(app.bench().run().selected_track().last_frame().total_ticks >= 5);
}

#[test]
fn the_editor_keeps_indentation_and_has_an_undo_and_one_spell_of_typing_is_one_edit() {
    let mut app = your_loop();
    paste(&mut app, "  {");
    // The editor's undo remembers a text once it has stood for a second.
    app.run_steps(70);
    app.press(Keyboard::Enter);
    app.press(Keyboard::Tab);
    type_text(&mut app, "srp");
    assert_eq!((code(&app).as_str(), app.bench().document().edit_count()), ("  {\n      srp", 1));
    app.press(Keyboard::Enter);
    type_text(&mut app, "}");
    assert_eq!(code(&app), "  {\n      srp\n    }");
    app.shortcut(Keyboard::Z);
    assert_eq!(code(&app), "  {");
    app.press(Keyboard::Escape);
    app.shortcut(Keyboard::Z);
    assert_eq!(code(&app), starting_point("tick-a-frame"));
    assert!(app.painted().iter().any(|text| text.starts_with("// Paste your own loop here.")));
}

#[test]
fn a_click_on_a_check_shows_its_run_where_it_failed_and_is_no_edit() {
    let mut app = your_loop();
    app.click("Check speed does not hold");
    app.wait_for_checks();
    assert!(app.sees("the run on a 144 Hz display") && app.sees("240% speed"));
    assert!(!app.bench().session().has_changes());

    paste(&mut app, &starting_point("uncapped"));
    app.wait_for_checks();
    assert!(shown_trial(&app) == Some(Trial::Display(144.0)) && app.sees("100% speed"));
    app.click("Check away does not hold");
    app.wait_for_checks();
    let run = app.bench().run();
    assert!(run.is_paused() && run.playhead() == 33 * SECOND);
    assert!(run.selected_track().trace().at(32 * SECOND).unwrap().ticks >= 1_800);
    assert!(app.bench().session().to_save().schedule.events.is_empty());

    app.command(Command::SetDuration(3_600 * SECOND));
    assert!(app.sees("lasts at most") && shown_trial(&app) == Some(Trial::Away));
    app.press(Keyboard::S);
    app.wait_for_checks();
    assert_eq!(shown_trial(&app), None);
    assert!(app.bench().run().schedule().events[0].when.at < SECOND);
}

#[test]
fn typed_code_is_there_after_another_screen_and_after_a_restart_of_the_app() {
    let mut app = your_loop();
    paste(&mut app, "// Mine.");
    app.press(Keyboard::Escape);
    app.click("First screen");
    assert!(!app.sees("put aside"));
    app.click("Your loop");
    assert_eq!(code(&app), "// Mine.");
    app.request(Request::OpenLink("#loop".into()));
    assert!(code(&app) == "// Mine." && !app.shell().has_unsaved_work());

    let preferences = stored(&mut app);
    assert_eq!(code(&launch(built_in::your_loop(), &preferences)), "// Mine.");
    let mut next = launch(built_in::first_screen(), &preferences);
    next.click("Your loop");
    assert_eq!(code(&next), "// Mine.");

    next.shell().report_store_error(&StoreError::Taken(vec![KeptScreen::YourLoop]));
    next.shortcut(Keyboard::Q);
    assert!(next.sees("Your loop has changes that are not saved") && !next.shell().is_done());
}

#[test]
fn a_starting_point_or_a_built_in_loop_replaces_typed_code_only_after_a_question() {
    let mut app = your_loop();
    app.choose(&["Start from…", "Ticks from setInterval"]);
    assert_eq!(code(&app), starting_point("set-interval"));
    paste(&mut app, "// Mine.");
    app.choose(&["Start from…", "A sound fixed timestep", "Cancel"]);
    assert_eq!(code(&app), "// Mine.");

    app.click("First screen");
    app.more("Loop");
    app.click("Open as a script");
    assert_eq!(code(&app), "// Mine.");
    app.click("Replace my code");
    assert!(code(&app).contains("const PERIOD = 50000000;\nconst CAP = 8;"));
    app.choose(&["Edit", "Undo change of script"]);
    assert_eq!(code(&app), "// Mine.");
}

#[test]
fn a_script_from_a_link_is_shown_first_and_runs_only_when_asked() {
    let shared =
        scenario(&scripted("", &format!("console.log('ran');\n{}", starting_point("fixed-step"))));
    let mut app =
        app(link::open(&format!("#{}", link::fragment_holding(&shared, None).unwrap())).unwrap());
    for key in [Keyboard::Space, Keyboard::R, Keyboard::S, Keyboard::ArrowRight] {
        app.press(key);
    }
    std::thread::sleep(std::time::Duration::from_millis(200));
    app.run_steps(30);
    assert!(
        app.sees("This link has a script")
            && app.painted().iter().any(|text| text.contains("'ran'"))
    );
    assert!(app.bench().run().script(0).unwrap().answer().is_none() && !app.bench().is_busy());
    app.choose(&["View", "Sweep"]);
    app.get_by_label("Run sweep").click_accesskit();
    app.run_steps(4);
    assert!(app.sees("Press Run the script first."));
    app.click("Run the script");
    app.wait_for_checks();
    assert!(app.sees("0 s  ran") && app.sees("All seven checks hold."));
    app.press(Keyboard::R);
    assert!(!app.sees("This link has a script") && !app.bench().run().is_paused());
}

#[test]
fn a_long_script_is_folded_and_typing_below_the_fold_keeps_all_of_it() {
    let mut app = your_loop();
    let library = "// A line of a library.\n".repeat(2_000);
    paste(&mut app, &format!("{library}nothing"));
    type_text(&mut app, "();");
    app.wait_for_checks();
    assert_eq!(code(&app), format!("{library}nothing();"));
    assert!(app.sees("is folded") && app.sees("Line 2001, column 1"));
    app.click("Unfold");
    assert!(!app.sees("is folded"));

    paste(&mut app, &"/".repeat((1 << 20) + 1));
    assert!(code(&app).ends_with("nothing();"));
    app.run_steps(3);
    assert!(app.sees("A script is at most 1 MiB long."));
}

#[test]
fn undo_and_select_all_reach_past_the_fold() {
    let mut app = your_loop();
    let long = "// A line of a library.\n".repeat(2_000);
    paste(&mut app, "// Mine.");
    app.run_steps(70);
    paste(&mut app, &long);
    app.run_steps(70);
    app.shortcut(Keyboard::Z);
    assert_eq!(code(&app), "// Mine.");

    paste(&mut app, &long);
    app.run_steps(70);
    app.click("Unfold");
    assert!(app.get_by_label("Script").is_focused());
    app.run_steps(70);
    app.shortcut(Keyboard::Z);
    assert!([long.as_str(), "// Mine."].contains(&code(&app).as_str()));

    let minified = "é;".repeat(50_000);
    paste(&mut app, &minified);
    app.run_steps(2);
    assert!(app.sees("is folded") && code(&app) == minified);
    assert!(app.painted().iter().all(|text| text.len() < 5_000));
    // A quick hand has let go of Ctrl before the frame ends.
    let (key, modifiers) = (Keyboard::A, egui::Modifiers::COMMAND);
    app.event(egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    app.event(egui::Event::Paste("// New.".into()));
    app.run_steps(2);
    assert_eq!(code(&app), "// New.");
}

#[test]
fn a_loop_that_stands_still_on_one_display_is_shown_standing_there() {
    let mut app = your_loop();
    app.click("144 Hz");
    app.wait_for_checks();
    let script =
        starting_point("variable-step").replace("  scope.tick", "  if (delta > 0.016) scope.tick");
    paste(&mut app, &script);
    app.wait_for_checks();
    app.wait_for_checks();
    app.run_steps(20);
    assert!(app.sees("The game runs at 0% on a 144 Hz display") && !app.sees("never ticks"));
    assert_eq!(app.bench().run().selected_track().last_frame().total_ticks, 0);

    paste(&mut app, &starting_point("fixed-step"));
    app.wait_for_checks();
    paste(&mut app, &starting_point("tick-a-frame").replace("scope.tick(1 / 60);", ""));
    app.wait_for_checks();
    assert!(app.sees("never ticks") && app.sees("your last script that ran"));
}
