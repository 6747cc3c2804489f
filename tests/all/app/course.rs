//! Taking the course through the interface.

use std::path::Path;

use egui::Key as Keyboard;
use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::analysis::Summary;
use tickscope::app::{Command, Request};
use tickscope::desktop::files;
use tickscope::formats::built_in::{self, CORE_COURSE, LESSONS};

use super::support::{Pretend, TestApp, User, app, app_in_lesson, figure};

fn place(app: &Harness<TestApp>) -> (Option<&'static str>, Option<usize>) {
    (app.bench().document().origin().lesson, app.bench().lesson().map(|player| player.index() + 1))
}

/// Nothing in the lesson's panel reaches down behind its buttons.
#[track_caller]
fn check_fit(app: &Harness<TestApp>, place: &str) {
    let buttons = app.get_by_label("Back").rect();
    let words = app.query_all_by_role(Role::Label).chain(app.query_all_by_role(Role::Button));
    let is_hidden = |rect: &egui::Rect| {
        rect.left() >= buttons.left() - 1.0
            && rect.bottom() > buttons.top()
            && (rect.top() - buttons.top()).abs() > 1.0
    };
    assert_eq!(words.map(|node| node.rect()).filter(is_hidden).count(), 0, "{place}");
}

/// Takes every step of the open lesson but leaves none, guessing wrongly so that the words are longest.
fn walk_lesson(app: &mut Harness<TestApp>, name: &str, checks_fit: bool) {
    let steps = app.bench().run().scenario().steps.clone();
    for (index, step) in steps.iter().enumerate() {
        let place = format!("{name} step {}", index + 1);
        assert!(
            app.sees(&step.title) && app.sees(&format!("{} of {}", index + 1, steps.len())),
            "{place}"
        );
        assert!(!app.sees("Stall length"), "{place}");
        let plays_once = !step.loops() && step.play_to.is_some_and(|end| end > step.from);
        if plays_once {
            app.run_steps(5);
            assert_eq!(app.bench().run().playhead(), step.from, "{place} did not wait");
        }
        if checks_fit {
            check_fit(app, &place);
        }
        if let Some(question) = &step.prediction {
            let wrong = (0..question.choices.len()).filter(|&choice| choice != question.answer);
            let guess =
                wrong.max_by_key(|&choice| question.reasons.get(choice).map(String::len)).unwrap();
            app.click(&format!("{}: {}", ["A", "B", "C"][guess], question.choices[guess]));
        } else if plays_once {
            app.click("Play this step");
        }
        if step.task.as_ref().is_some_and(|task| task.script.is_some()) {
            app.wait_for_checks();
            assert!(app.sees("Not met: ") && !app.sees("Done. "), "{place}");
            app.get_by_label("Give me a hint").scroll_to_me();
            // What each button brings must then come into view by itself.
            for button in ["Give me a hint", "Show me an answer", "Use this answer"] {
                app.run_steps(30);
                app.click(button);
            }
            app.wait_for_checks();
            assert!(app.sees("Done. "), "{place}: {:?}", app.bench().session().grader().verdict());
        } else if step.task.is_some() {
            assert!(app.sees("Not met: ") && !app.sees("Done. "), "{place}");
            app.click("Show me");
            assert!(app.sees("Done. "), "{place}: {:?}", app.bench().session().grader().verdict());
        } else if plays_once {
            Pretend::default().run(&mut app.shell().bench, 1_200);
            app.run_steps(2);
            assert_eq!(Some(app.bench().run().playhead()), step.play_to, "{place}");
            assert!(app.bench().lesson().unwrap().conclusion().is_some(), "{place}");
            assert_eq!(app.sees("Not quite. "), step.prediction.is_some(), "{place}");
        }
        if checks_fit {
            check_fit(app, &place);
        }
        if index + 1 < steps.len() {
            app.click("Next");
        }
    }
}

fn walk_course(mut app: Harness<TestApp>) {
    for (number, lesson) in (1..).zip(LESSONS) {
        assert_eq!(place(&app), (Some(lesson.name), Some(1)));
        walk_lesson(&mut app, lesson.name, true);
        if number == CORE_COURSE {
            app.click("Recap");
            assert!(app.sees("alpha = accumulator / TICK"));
            app.click("More lessons");
            assert!(app.sees("7 of 7 done") && app.sees("0 of 11 done"));
            app.click("Continue the course");
        } else if ["server", "rollback"].contains(&lesson.name) {
            app.click("Finish");
            assert!(app.sees(if lesson.name == "server" { "5 of 5 done" } else { "3 of 3 done" }));
            app.click("Continue the course");
        } else {
            app.click(if number == LESSONS.len() { "Finish" } else { "Next lesson" });
        }
    }
    assert!(app.sees("11 of 11 done"));
}

#[test]
fn every_step_can_be_walked_through_the_interface() {
    let mut app = app(built_in::first_screen());
    app.click("Start the course");
    walk_course(app);
}

#[test]
fn every_step_fits_in_presenter_mode() {
    let mut app = app(built_in::first_screen());
    app.set_size(egui::vec2(1_066.0, 600.0));
    app.run_steps(4);
    app.click("Start the course");
    app.press(Keyboard::T);
    walk_course(app);
}

#[test]
fn the_first_releases_lessons_can_still_be_taken() {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fe1690c/lessons"));
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 16);
    for path in paths {
        let mut app = app(files::open_scenario(&path).unwrap());
        walk_lesson(&mut app, &path.display().to_string(), false);
        app.click("Finish");
        assert!(app.sees("Stall length"));
    }
}

#[test]
fn a_guess_is_judged_only_once_it_has_been_played_and_a_wrong_one_gets_its_own_reason() {
    for (key, verdict) in [
        (Keyboard::A, "Right. They are dropped."),
        (Keyboard::B, "Not quite. This loop keeps no debts."),
        (Keyboard::C, "Not quite. A long tick would change the jump."),
    ] {
        let mut app = app_in_lesson("stall", 2);
        app.press(key);
        assert!(app.sees("(your answer)") && !app.sees("the right answer") && !app.sees(verdict));
        app.click("Skip ahead");
        assert!(app.sees(verdict) && app.sees("A: They are thrown away (the right answer)"));
        // 23 ticks of 1/60 s.
        assert!(app.sees("stays 383 ms behind for ever"));
        assert_eq!(app.sees("which is wrong"), key != Keyboard::A);
    }
}

#[test]
fn page_down_plays_a_question_without_giving_its_answer_away() {
    let mut app = app_in_lesson("stall", 2);
    app.press(Keyboard::PageDown);
    assert!(!app.bench().run().is_paused() && !app.sees("answer)"));
    app.press(Keyboard::PageDown);
    assert!(app.sees("(the right answer)") && !app.sees("Right. ") && !app.sees("Not quite"));
    app.press(Keyboard::PageDown);
    assert_eq!(place(&app), (Some("stall"), Some(3)));
    app.press(Keyboard::PageDown);
    app.press(Keyboard::PageDown);
    assert!(place(&app) == (Some("stall"), Some(4)) && app.sees("Done. "));
}

#[test]
fn a_task_says_what_is_still_wrong_and_a_new_setting_keeps_the_loops_place() {
    let mut app = app_in_lesson("stall", 4);
    app.run_steps(60);
    for (cap, words) in [
        ("61", "Not met: lost must be 0 ms (now 8.33 ms)"),
        ("63", "a smaller one works too"),
        ("none", "Not met: the smallest catch-up cap that works (now none)"),
        ("62", "Done. "),
    ] {
        let before = app.bench().run().playhead();
        app.enter("Catch-up cap value", cap);
        assert!(app.sees(words), "{cap}: {:?}", app.bench().session().grader().verdict());
        assert!(app.bench().run().playhead() > before);
    }
}

#[test]
fn there_is_a_way_back_from_all_controls_and_to_the_first_screen() {
    let mut app = app_in_lesson("stall", 4);
    app.enter("Catch-up cap value", "62");
    app.click("All controls");
    assert!(app.sees("Stall length") && app.settings(2).max_ticks == Some(62));
    app.click("Back to the lesson, step 4");
    assert!(place(&app) == (Some("stall"), Some(4)) && app.sees("Done. "));
    // Anything more that was changed there would make the step's words untrue.
    app.click("All controls");
    app.press(Keyboard::P);
    app.click("Back to the lesson, step 4");
    assert_eq!((place(&app), app.settings(2).tick_hz), ((Some("stall"), Some(4)), 120.0));

    for page_is_open in [false, true] {
        let mut app = app_in_lesson("alpha", 2);
        if page_is_open {
            app.click("Course");
        }
        app.click("First screen");
        assert!(app.bench().run().transport().follows_clock() && app.sees("Stall length"));
    }
}

#[test]
fn the_course_page_says_how_far_each_lesson_got_and_goes_on_from_there() {
    let mut app = app_in_lesson("alpha", 3);
    app.request(Request::Reset);
    app.run_steps(3);
    app.press(Keyboard::F2);
    assert!(app.bench().run().is_paused() && app.sees("0 of 7 done"));
    app.press(Keyboard::Escape);
    assert!(app.bench().run().transport().follows_clock());

    app.click("Course");
    app.click("The price is a little lag. 3 of 6");
    assert_eq!(place(&app), (Some("alpha"), Some(3)));
    // Reaching the last step is not finishing it.
    app.command(Command::GoToStep(5));
    app.click("Course");
    assert!(app.sees("0 of 7 done"));
    app.click("Close");
    app.click("Show me");
    // Nor is solving its task, while a question has been skipped.
    assert!(app.sees("This lesson counts as done once you have answered step 3."));
    app.click("Course");
    assert!(app.sees("0 of 7 done"));
    app.click("Close");
    app.command(Command::GoToStep(0));
    walk_lesson(&mut app, "alpha", false);
    app.click("Course");
    assert!(app.sees("1 of 7 done") && app.sees("a little lag. done"));
}

#[test]
fn the_learner_can_fire_the_cannon_by_key_and_by_click() {
    let mut app = app_in_lesson("input", 3);
    for _ in 0..6 {
        app.press(Keyboard::F);
        app.click("Play in: View of fast, latched");
    }
    app.run_steps(3);
    assert_eq!(figure(&Summary::of(app.bench().run().tracks()[2].runner()), "shots"), 20.0 + 12.0);
}
