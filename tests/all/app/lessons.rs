//! The course.

use egui::Key as Keyboard;
use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use tickscope::analysis::{Summary, Verdict, expectations};
use tickscope::app::{Command, Intent};
use tickscope::formats::built_in::{self, LESSONS};
use tickscope::sim::{Key, Value};

use super::support::{Pretend, TestApp, User, app, figure, folder, summaries, tickscope};

#[test]
fn every_lesson_meets_its_expectations() {
    let folder = folder(&[]);
    for lesson in LESSONS {
        let ran = tickscope(folder.path(), &format!("run {}", lesson.name));
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{}", lesson.name);
    }
}

/// Giving every lane the settings of any one takes away either the bug or its cure.
#[test]
fn no_lesson_passes_without_both_its_bug_and_its_cure() {
    for lesson in LESSONS {
        let mut written = lesson.open().scenario;
        written.duration = written.duration.min(60_000_000_000);
        let lanes = summaries(&written);
        assert!(expectations::failures(&written, &lanes).is_empty());
        for one in &lanes {
            assert!(
                !expectations::failures(&written, &vec![one.clone(); lanes.len()]).is_empty(),
                "{}",
                lesson.name
            );
        }
    }
}

#[test]
fn every_step_can_be_walked_through_the_interface() {
    walk(app(built_in::first_screen()));
}

#[test]
fn every_step_fits_in_presenter_mode() {
    let mut app = app(built_in::first_screen());
    app.set_size(egui::vec2(1_066.0, 600.0));
    app.press(Keyboard::F5);
    walk(app);
}

/// Nothing in the lesson's panel reaches down behind its buttons.
#[track_caller]
fn check_fit(app: &Harness<TestApp>, place: &str) {
    let (buttons, left) =
        (app.get_by_label("Again").rect(), app.get_by_label("Back").rect().left());
    let words = app
        .query_all_by_role(Role::Label)
        .chain(app.query_all_by_role(Role::Button))
        .map(|node| node.rect());
    let hidden = |rect: &egui::Rect| {
        rect.left() >= left - 1.0
            && rect.bottom() > buttons.top()
            && (rect.top() - buttons.top()).abs() > 1.0
    };
    assert_eq!(words.filter(hidden).count(), 0, "{place}");
}

fn walk(mut app: Harness<TestApp>) {
    app.click("New to this? Start lesson 1");
    for lesson in LESSONS {
        assert_eq!(app.bench().document().origin().lesson, Some(lesson.name));
        let steps = app.bench().run().scenario().steps.clone();
        for (index, step) in steps.iter().enumerate() {
            let place = format!("{} step {}", lesson.name, index + 1);
            assert!(
                app.sees(&step.title)
                    && app.sees(&format!("{} of {}", index + 1, steps.len()))
                    && !app.sees("Hitch length"),
                "{place}"
            );
            check_fit(&app, &place);
            if let Some(question) = &step.prediction {
                assert_eq!(
                    (app.bench().run().is_paused(), app.bench().run().playhead()),
                    (true, step.from),
                    "{place}"
                );
                app.click(&question.choices[question.answer]);
            }
            if step.task.is_some() {
                assert!(app.sees("Not yet"), "{place}");
                app.click("Show me");
                assert!(
                    app.sees("Done. "),
                    "{place}: {:?}",
                    app.bench().lesson().unwrap().verdict()
                );
            } else if let Some(end) = step.play_to {
                Pretend::default().run(&mut app.shell().bench, 1_000);
                app.run_steps(2);
                assert_eq!(
                    (app.bench().run().is_paused(), app.bench().run().playhead()),
                    (true, end),
                    "{place}"
                );
                assert!(app.bench().lesson().unwrap().conclusion().is_some(), "{place}");
                assert_eq!(app.sees("Right. "), step.prediction.is_some(), "{place}");
            }
            check_fit(&app, &place);
            app.click(if index + 1 < steps.len() {
                "Next"
            } else if lesson.name == "engines" {
                "Finish"
            } else {
                "Next lesson"
            });
        }
    }
    assert!(app.sees("Hitch length"));
}

#[test]
fn a_task_wants_the_smallest_cap_and_a_wrong_guess_is_corrected() {
    let mut app = app(built_in::lesson("stall").unwrap().open());
    app.press(Keyboard::PageDown);
    app.click("They run in later frames");
    app.run_steps(220);
    assert!(app.sees("The answer: They are thrown away. 8 ran and 12 were dropped."));
    app.shell().carry_out(Intent::Command(Command::GoToStep(3)));
    app.run_steps(2);
    for (cap, words) in [
        ("19", "dropped ticks: 1"),
        ("21", "so does a smaller one"),
        ("none", "find a limit"),
        ("20", "Done"),
    ] {
        app.enter("Catch-up cap value", cap);
        assert!(app.sees(words), "{cap}: {:?}", app.bench().lesson().unwrap().verdict());
    }
    assert_eq!(app.bench().lesson().unwrap().verdict(), Some(&Verdict::Done));
    app.click("All controls");
    assert!(app.sees("Hitch length") && app.settings(1).get(Key::MaxTicks) == Value::Number(20.0));
}

#[test]
fn the_learner_can_press_a_real_key() {
    let mut app = app(built_in::lesson("input").unwrap().open());
    app.shell().carry_out(Intent::Command(Command::GoToStep(3)));
    app.run_steps(2);
    for _ in 0..12 {
        app.press(Keyboard::F);
    }
    assert_eq!(figure(&Summary::of(app.bench().run().tracks()[2].runner()), "shots"), 20.0 + 12.0);
}
