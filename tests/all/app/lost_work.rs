//! Ways in which a user's work could be lost, and is not.

use egui::Key as Keyboard;
use egui_kittest::kittest::Queryable;
use tickscope::app::{Command, Request};
use tickscope::desktop::files;
use tickscope::formats::built_in;
use tickscope::sim::{Cost, Disturbance, Key, Value, When};
use tickscope::world::{SceneSpec, scenes};

use super::editor::{Editor, PLAIN};
use super::support::{MS, SECOND, User, app, folder, scenario, settle, tickscope, workbench};

const LESSON: &str = include_str!("../../released/fe1690c/lessons/stall.toml");

#[test]
fn dragging_duration_down_and_back_leaves_a_lesson_as_it_was() {
    let mut editor = Editor::new(LESSON);
    let slider = editor.show_duration();
    // 30 s, on a log scale from 1 s to an hour whose ends are a handle's radius short of the widget's.
    let share = 30.0_f32.ln() / 3_600.0_f32.ln();
    let handle = slider.shrink2(egui::vec2(slider.height() / 2.5, 0.0)).lerp_inside([share, 0.5]);
    editor.app.drag(&[handle, slider.left_center(), handle + egui::vec2(1.0, 0.0)]);
    assert!(!editor.is_starred());
    assert_eq!(editor.save(), LESSON);
}

#[test]
fn a_duration_that_would_cut_steps_off_says_so_first() {
    let mut editor = Editor::new(LESSON);
    editor.show_duration();
    // Only the first step ends before 5 s.
    editor.app.enter("Duration value", "5s");
    assert!(
        editor
            .app
            .sees("3 steps of the lesson (\"The cap\", \"What dropping costs\", \"Your turn\")")
    );
    editor.app.click("Cancel");
    assert_eq!(editor.save(), LESSON);

    editor.app.enter("Duration value", "5s");
    editor.app.click("Go ahead");
    assert_eq!(editor.save().matches("[[step]]").count(), 1);
    editor.app.shortcut(Keyboard::Z);
    assert_eq!(editor.save(), LESSON);
}

#[test]
fn removing_a_lane_takes_only_the_steps_that_need_it_and_asks_first() {
    let mut editor = Editor::new(LESSON);
    editor.app.click("All controls");
    editor.app.click("Remove");
    assert!(editor.app.sees("1 step of the lesson (\"A long frame\") and 2 expectations"));
    editor.app.click("Go ahead");
    editor.save();
    let saved = files::open_scenario(&editor.path).unwrap().scenario;
    assert_eq!((saved.steps.len(), saved.expects.len()), (3, 1));
    assert!(editor.on_disk().contains("{with a cap.dropped_ticks}"));
}

#[test]
fn another_scene_or_another_lane_keeps_the_steps_and_the_comments() {
    let commented = LESSON.replace("[[step]]", "# A note.\n[[step]]");
    let mut editor = Editor::new(&commented);
    editor.app.click("All controls");
    let kind = scenes::named("jump").unwrap();
    editor.send(Command::SetScene(SceneSpec { kind, ..SceneSpec::default() }));
    editor.app.click("Add a lane");
    let saved = editor.save();
    assert_eq!(
        (saved.matches("# A note.\n[[step]]").count(), saved.matches("[[lane]]").count()),
        (4, 3)
    );
}

#[test]
fn the_steps_that_outlive_a_lane_keep_their_comments_and_undo_brings_back_the_rest() {
    let mut commented = LESSON.to_owned();
    for number in 1..=4 {
        commented =
            commented.replacen("\n\n[[step]]", &format!("\n\n# Note {number}.\n[[step]]"), 1);
    }
    let mut editor = Editor::new(&commented);
    editor.app.click("All controls");
    editor.app.click("Remove");
    editor.app.click("Go ahead");
    assert_eq!(editor.save(), commented);
    assert!(
        editor
            .app
            .sees("Saving would remove 1 comment from mine.toml, starting with \"# Note 1.\"")
    );
    editor.app.click("Overwrite");
    let saved = editor.on_disk();
    for (number, title) in [(2, "The cap"), (3, "What dropping costs"), (4, "Your turn")] {
        assert!(
            saved.contains(&format!("# Note {number}.\n[[step]]\ntitle = \"{title}\"")),
            "{saved}"
        );
    }
    editor.app.shortcut(Keyboard::Z);
    assert_eq!(editor.save(), commented);
}

#[test]
fn saving_while_typing_saves_what_was_typed() {
    let mut editor = Editor::new(PLAIN);
    editor.app.click("Tick rate value");
    editor.app.event(egui::Event::Text("45".into()));
    editor.app.run_steps(2);
    assert!(editor.save().contains("tick_hz = 45"));
}

#[test]
fn undo_reaches_back_past_a_reload() {
    let mut editor = Editor::new(PLAIN);
    editor.app.press(Keyboard::S);
    let outside = editor.save() + "# More.\n";
    std::fs::write(&editor.path, &outside).unwrap();
    editor.app.wait_until(|app| app.sees("was read again"));
    editor.app.shortcut(Keyboard::Z);
    editor.app.shortcut(Keyboard::Z);
    assert_eq!(editor.app.bench().document().scenario().schedule.events.len(), 1);
    assert!(editor.save() == outside && editor.app.sees("has changed on disk"));
}

#[test]
fn an_override_is_not_saved_into_the_file_unasked() {
    let mut editor = Editor::with_overrides(PLAIN, &["tick_hz=10".into()]);
    assert!(editor.save() == PLAIN && editor.app.sees("Saving would write --set tick_hz=10"));
}

#[test]
fn a_scene_that_lacks_a_quoted_figure_says_so_first() {
    let mut bench = workbench(scenario(
        "scene.kind = 'jump'\nstep = [{ text = 'Up {jump_height_m}' }, { text = 'Down' }]",
    ));
    let refusal = bench.apply(Command::SetScene(SceneSpec::default())).unwrap_err();
    assert_eq!(refusal.to_string(), "that would also remove 1 step of the lesson (step 1)");
}

#[test]
fn steps_that_an_override_left_out_are_not_saved_away_unasked() {
    let mut editor = Editor::with_overrides(LESSON, &["duration=5s".into()]);
    assert_eq!(editor.save(), LESSON);
    assert!(editor.app.sees("--set left out 3 steps"));
}

#[test]
fn a_solution_is_not_saved_into_its_lesson_unasked() {
    let mut editor = Editor::new(LESSON);
    editor.send(Command::GoToStep(3));
    editor.app.click("Show me");
    assert_eq!(editor.save(), LESSON);
    assert!(editor.app.sees("what you have tried in this step"));
}

#[test]
fn a_question_goes_with_the_document_that_it_was_about() {
    let other = folder(&[("other.toml", "version = 1")]);
    let mut editor = Editor::new(PLAIN);
    std::fs::write(&editor.path, "broken").unwrap();
    editor.save();
    editor.app.request(Request::OpenPath(other.path().join("other.toml")));
    editor.app.request(Request::Answer(Some(true)));
    assert_eq!(editor.on_disk(), "broken");
}

#[test]
fn a_restart_keeps_what_was_saved() {
    let mut editor = Editor::new(PLAIN);
    editor.app.press(Keyboard::S);
    editor.app.enter("Tick rate value", "30");
    assert!(editor.is_starred());
    let first = editor.save();
    assert_eq!(first.matches("[[hitch]]").count(), 2);
    editor.app.press(Keyboard::R);
    assert!(!editor.is_starred());
    assert_eq!(editor.save(), first);
}

#[test]
fn a_restart_keeps_what_a_saved_live_run_measured() {
    let mut editor = Editor::new("version = 1\nmachine.mode = 'live'\n");
    editor.app.click("Spiral");
    editor.app.run_steps(30);
    let first = editor.save();
    assert_eq!(first.matches("[[valve]]").count(), 1);
    assert_eq!(editor.save(), first);
    editor.app.press(Keyboard::R);
    assert_eq!(editor.save(), first);
}

#[test]
fn saving_over_an_outside_edit_asks_first() {
    const BROKEN: &str = "version = 1\nhalf a thought";
    let mut editor = Editor::new(PLAIN);
    std::fs::write(&editor.path, BROKEN).unwrap();
    // Even before the change has been noticed.
    assert_eq!(editor.save(), BROKEN);
    assert!(editor.app.sees("has changed on disk since it was read"));
    editor.app.click("Cancel");
    assert_eq!(editor.save(), BROKEN);
    editor.app.click("Overwrite");
    assert_eq!(editor.on_disk(), PLAIN);
}

#[test]
fn declining_a_reload_and_then_saving_on_the_way_out_asks_too() {
    let outside = PLAIN.replace("5s", "7s");
    let mut editor = Editor::new(PLAIN);
    editor.app.press(Keyboard::S);
    std::fs::write(&editor.path, &outside).unwrap();
    editor.app.wait_until(|app| app.sees("Reload it"));
    editor.app.click("Cancel");
    editor.app.shortcut(Keyboard::Q);
    let place = editor.app.get_by_label("Save").rect().center();
    editor.app.drag(&[place]);
    // Even after a third of a second, another click there is the second half of a double click.
    editor.app.run_steps(20);
    assert!(editor.app.get_by_label("Overwrite").rect().contains(place));
    editor.app.drag(&[place]);
    assert!(editor.on_disk() == outside && !editor.app.shell().is_done());
    editor.app.run_steps(60);
    editor.app.click("Overwrite");
    assert!(editor.on_disk().matches("[[hitch]]").count() == 2 && editor.app.shell().is_done());
}

#[test]
fn a_reload_waits_for_an_open_question_and_quitting_asks_about_what_it_put_aside() {
    let mut editor = Editor::new(PLAIN);
    editor.app.press(Keyboard::S);
    editor.app.shortcut(Keyboard::Q);
    std::fs::write(&editor.path, format!("{PLAIN}# From outside.\n")).unwrap();
    // The watcher looks at the file several times in a second.
    std::thread::sleep(std::time::Duration::from_secs(1));
    editor.app.run_steps(3);
    assert!(editor.app.sees("before quitting") && !editor.app.sees("Reload it"));
    editor.app.click("Cancel");
    editor.app.wait_until(|app| app.sees("Reload it"));
    editor.app.click("Reload");
    editor.app.shortcut(Keyboard::Q);
    assert!(editor.app.sees("before quitting") && !editor.app.shell().is_done());
}

#[test]
fn going_into_a_field_and_out_changes_nothing() {
    let mut editor = Editor::new(
        "version = 1\n[[lane]]\npolicy = 'unity'\ntick_hz = 59.94005\ntick_cost = '16.666ms'\nallowance = '1234567ns'\n",
    );
    for label in ["Stall every", "Tick cost", "Tick rate", "Largest delta", "Allowance"] {
        editor.app.more(if label == "Stall every" { "Events" } else { "Loop" });
        editor.app.click(&format!("{label} value"));
        editor.app.press(Keyboard::Enter);
    }
    for _ in 0..40 {
        editor.app.press(Keyboard::Tab);
    }
    assert_eq!(editor.app.bench().stack().undo_label(), None);
    // The rounded value that the field shows can still be typed.
    editor.app.enter("Tick cost value", "16.7 ms");
    assert_eq!(editor.app.settings(0).tick_cost, Cost::fixed(16_700_000));
}

#[test]
fn edits_to_the_first_screen_can_be_had_back_after_opening_something_else() {
    let folder = folder(&[("game.csv", "16\n17\n"), ("other.toml", PLAIN)]);
    let mut app = app(built_in::first_screen());
    app.enter("Tick rate value", "33");
    let edited = app.bench().document().scenario().clone();
    for what in ["game.csv", "other.toml", "Reset", "a lesson"] {
        if what.contains('.') {
            app.request(Request::OpenPath(folder.path().join(what)));
        } else if what == "Reset" {
            app.choose(&["Edit", "Reset the first screen"]);
        } else {
            app.request(Request::OpenLesson(&built_in::LESSONS[0]));
        }
        app.wait_until(|app| app.sees("Your changes were put aside"));
        let opened = app.bench().document().scenario().clone();
        assert_ne!(opened, edited);
        for (key, wanted) in
            [(Keyboard::Z, &edited), (Keyboard::Y, &opened), (Keyboard::Z, &edited)]
        {
            app.shortcut(key);
            assert_eq!(app.bench().document().scenario(), wanted, "{what}");
        }
        assert!(
            app.bench().run().transport().follows_clock() && app.shell().title() == "tickscope"
        );
    }
}

#[test]
fn looking_for_a_hitch_that_is_not_there_says_so_and_does_not_pause() {
    for mode in ["live", "model"] {
        let mut editor = Editor::new(&format!("version = 1\nmachine.mode = '{mode}'"));
        for (key, words) in [
            (Keyboard::N, "There is no hitch after this frame."),
            (Keyboard::B, "There is no hitch before this frame."),
        ] {
            editor.app.press(key);
            assert!(editor.app.sees(words) && !editor.app.bench().run().is_paused(), "{mode}");
        }
    }
}

#[test]
fn changing_a_repeating_hitch_keeps_its_end() {
    let mut bench =
        workbench(scenario("hitch = { at = '1s', length = '5ms', every = '1s', until = '6s' }"));
    settle(&mut bench, Command::Seek(2_500 * MS));
    settle(&mut bench, Command::Repeat(Disturbance::Hitch { length: 9 * MS }, Some(SECOND)));
    let changed = bench.session().to_save().schedule.events[1];
    assert_eq!(changed.when, When { at: 3 * SECOND, every: Some(SECOND), until: Some(6 * SECOND) });
}

#[test]
fn the_teachers_keys_outlive_a_policy_that_has_no_use_for_them() {
    let homework = include_str!("../../documents/policy-homework.toml");
    let mut answer = homework.to_owned();
    // The stall makes 6 ticks due. Unity's clamp of 333 ms lets them run, and a cap of 2 does not.
    for (policy, passes) in [("unity", true), ("catch-up", false), ("godot", false), ("bevy", true)]
    {
        let mut editor = Editor::new(&answer);
        editor.send(Command::Set(Key::Policy, Value::Word(policy)));
        answer = editor.save();
        assert!(answer.contains("max_ticks = 2") && answer.contains("tick_hz = 30"), "{answer}");
        let verdict = editor.app.bench().session().grader().verdict().unwrap();
        let folder = folder(&[("homework.toml", homework), ("answer.toml", &answer)]);
        let marked = tickscope(folder.path(), "mark homework.toml answer.toml --csv -").out;
        assert_eq!((verdict.is_done(), marked.contains(",pass,")), (passes, passes), "{policy}");
    }
}
