//! The lesson in which the learner writes the loop.

use egui::Key as Keyboard;
use egui_kittest::kittest::Queryable;
use tickscope::analysis::checks::Checker;
use tickscope::analysis::grading;
use tickscope::app::{Command, Request};
use tickscope::document::{Check, Scenario};
use tickscope::formats::built_in::{self, Lesson};
use tickscope::formats::preferences::Preferences;
use tickscope::run::slices;
use tickscope::script::ScriptSource;

use super::hands::{Hand, on_a_phone};
use super::support::{User, app, scripts, starting_point};
use super::your_loop::{code, launch, paste, stored};

fn lesson() -> &'static Lesson {
    built_in::lesson("write-it").unwrap()
}

fn passes(written: &Scenario, step: usize, script: &ScriptSource) -> bool {
    let mut answered = written.clone();
    answered.lanes[0].script = Some(script.clone());
    let step = &written.steps[step];
    let scripts = scripts();
    let mut checker = Checker::new(&answered, &scripts);
    slices::without_pause(grading::grade_task(&mut checker, step, step.task.as_ref().unwrap()))
        .verdict
        .is_done()
}

#[test]
fn each_step_adds_one_check_that_the_last_answer_fails_and_only_its_right_lines_pass() {
    let written = lesson().open().scenario;
    let order = [Check::Speed, Check::Step, Check::Smooth, Check::Overload, Check::Away];
    assert_eq!(written.steps.len(), order.len());
    let mut last_answer = written.lanes[0].script.clone().unwrap();
    let mut right_places = Vec::new();
    for (index, step) in written.steps.iter().enumerate() {
        let task = step.task.as_ref().unwrap();
        assert!(task.checks == order[..=index] && !task.hint.is_empty());
        assert!(!passes(&written, index, &last_answer), "step {index}");
        last_answer = task.script.clone().unwrap();
        for (place, (lines, script)) in task.scripts_to_choose().into_iter().enumerate() {
            assert_eq!(passes(&written, index, &script), script == last_answer, "{lines}");
            right_places.extend((script == last_answer).then_some(place));
        }
    }
    assert_eq!(right_places, [1, 2, 0, 1, 0]);
}

#[test]
fn the_learners_code_stays_from_step_to_step_and_across_restarts() {
    let mut app = launch(lesson().open(), &Preferences::default());
    let own = starting_point("variable-step");
    paste(&mut app, &own);
    app.wait_for_checks();
    assert!(app.sees("Done. "));
    app.choose(&["Next", "Again", "All controls"]);
    app.press(Keyboard::S);
    app.click("Back to the lesson");
    app.wait_for_checks();
    assert!(code(&app) == own && app.sees("2 of 5") && app.sees("Not met: step"));
    // The step shows the run that goes wrong, whose ticks are as long as a refresh of 30 Hz.
    assert!((app.bench().run().selected_track().last_frame().period - 33_333_333).abs() < 100_000);

    app.click("First screen");
    app.request(Request::OpenLesson(lesson()));
    assert!(code(&app) == own && !app.shell().has_unsaved_work());
    assert_eq!(code(&launch(lesson().open(), &stored(&mut app))), own);
}

#[test]
fn a_hint_comes_before_the_answer_and_the_answer_replaces_typed_code_only_after_a_question() {
    let mut app = app(lesson().open());
    paste(&mut app, "// Mine.");
    app.wait_for_checks();
    assert!(!app.sees("Show me") && !app.sees("The difference is"));
    app.click("Give me a hint");
    assert!(app.sees("The difference is") && !app.sees("delta / 1000"));
    app.click("Show me an answer");
    app.get_by_label("Use this answer").scroll_to_me();
    app.run_steps(20);
    app.click("Use this answer");
    assert_eq!(code(&app), "// Mine.");
    app.click("Replace my code");
    app.wait_for_checks();
    assert!(app.sees("Done. "));
}

#[test]
fn a_phone_offers_lines_to_choose_from() {
    let mut app = on_a_phone(app(lesson().open()));
    for (lines, words) in [
        ("scope.tick(now - previous);", "looks like milliseconds"),
        ("scope.tick((now - previous) / 1000);", "Done. "),
    ] {
        app.get_by_label_contains(lines).scroll_to_me();
        app.run_steps(20);
        let place = app.get_by_label_contains(lines).rect().center();
        Hand::Finger.drag(&mut app, place, egui::Vec2::ZERO);
        app.wait_for_checks();
        assert!(app.sees(words), "{:?}", app.painted());
    }
}

#[test]
fn passing_the_last_steps_checks_answers_the_steps_that_were_skipped() {
    let mut app = launch(lesson().open(), &Preferences::default());
    app.command(Command::GoToStep(4));
    paste(&mut app, &starting_point("fixed-step"));
    app.wait_for_checks();
    app.run_steps(3);
    assert!(app.shell().notices.progress.of("write-it").unwrap().done);
}

#[test]
fn a_phone_scrolls_to_the_check_that_a_wrong_choice_fails() {
    let mut app = on_a_phone(app(lesson().open()));
    app.command(Command::GoToStep(3));
    app.wait_for_checks();
    app.click("ticks < 100");
    app.wait_for_checks();
    app.run_steps(40);
    let verdict = app.get_by_label_contains("Not met: overload").rect();
    assert!(verdict.bottom() <= app.get_by_label("Again").rect().top(), "{verdict}");
}
