//! The narrow layout, at the size of a phone.

use egui::accesskit::Role;
use egui::{Rect, Vec2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tickscope::app::Command;
use tickscope::formats::built_in::{self, Course, Lesson};
use tickscope::formats::capture;

use super::findings::four_stalls;
use super::hands::{AROUND, Hand, PHONE, on_a_phone};
use super::support::{MS, TestApp, User, app, app_in_lesson, app_on, capture_of};

fn lessons_for_a_phone() -> impl Iterator<Item = &'static Lesson> {
    [Course::Core, Course::Third].into_iter().flat_map(built_in::lessons_of)
}

fn controls(app: &Harness<TestApp>) -> Vec<(String, Rect)> {
    let roles = [Role::Button, Role::Slider, Role::CheckBox, Role::SpinButton, Role::ComboBox];
    let nodes = app.query_all_by(|node| roles.contains(&node.role()) && !node.is_disabled());
    nodes.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.rect())).collect()
}

#[track_caller]
fn assert_fits_a_phone(app: &Harness<TestApp>, place: &str) {
    assert_eq!(app.ctx.zoom_factor(), 1.0);
    for (name, rect) in controls(app) {
        assert!(rect.left() >= 0.0 && rect.right() <= PHONE.x, "{place}: {name} is at {rect:?}");
        // A frame's edge is as wide as the frame. A lane's title selects it, which no lesson needs.
        let least = vec2(if name.starts_with("Edge of") { 22.0 } else { 43.9 }, 43.9);
        let fits_a_finger = (rect.size() - least).min_elem() >= 0.0;
        assert!(fits_a_finger || name.starts_with("View of"), "{place}: {name} is {rect:?}");
    }
    for clipped in &app.output().shapes {
        let egui::Shape::Text(text) = &clipped.shape else { continue };
        let words = text.galley.text();
        let across = text.visual_bounding_rect().x_range();
        let fits = words.trim().is_empty() || (across.min >= 7.0 && across.max <= PHONE.x - 7.0);
        assert!(fits && !text.galley.elided, "{place}: \"{words}\" is cut, at {across:?}");
        let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
        assert!(sizes.fold(99.0, f32::min) >= 12.0, "{place}: \"{words}\" is too small");
    }
}

#[test]
fn every_step_of_the_core_and_third_courses_fits_with_its_scene_above_its_text() {
    for lesson in lessons_for_a_phone() {
        let mut app = on_a_phone(app(lesson.open()));
        for (index, step) in lesson.open().scenario.steps.iter().enumerate() {
            let place = format!("{} {}", lesson.name, index + 1);
            app.command(Command::GoToStep(index));
            assert_fits_a_phone(&app, &place);
            app.command(Command::Begin(None));
            app.command(Command::Seek(step.play_to.unwrap_or(step.from)));
            assert_fits_a_phone(&app, &place);
            let title = app.get_by_label_contains(&format!("· {} of", index + 1)).rect();
            let scenes = app.state().interface.scenes();
            assert_eq!(scenes.len(), step.lanes.len());
            assert!(scenes.iter().all(|scene| scene.arena.bottom() < title.top()), "{place}");
        }
    }
}

#[test]
fn so_do_the_first_screen_the_course_page_the_recap_and_the_dialogs() {
    let mut app = on_a_phone(app(built_in::first_screen()));
    assert_fits_a_phone(&app, "the first screen");
    for label in ["Start the course", "Stall 1 s"] {
        assert!(app.get_by_label(label).rect().bottom() < PHONE.y, "{label}");
    }
    for key in [egui::Key::F1, egui::Key::Escape, egui::Key::F2] {
        app.press(key);
        assert_fits_a_phone(&app, key.name());
    }
    app.get_by_label_contains("Recap").click_accesskit();
    app.run_steps(4);
    assert!(app.sees("one frame of the whole loop"));
    assert_fits_a_phone(&app, "the recap");
}

#[test]
fn a_task_is_solved_exactly_with_no_keyboard() {
    let mut app = on_a_phone(app_in_lesson("stall", 4));
    let lane = app.bench().run().selected();
    for (from, button, to) in
        [(61, "more", 62), (100, "less", 99), (100, "more", 110), (1, "less", 1)]
    {
        app.enter("Catch-up cap value", &from.to_string());
        app.click(&format!("Catch-up cap: a little {button}"));
        assert_eq!(app.settings(lane).max_ticks, Some(to));
    }
}

#[test]
fn a_conclusion_below_the_fold_comes_into_view() {
    let mut app = on_a_phone(app_in_lesson("stall", 1));
    app.set_size(vec2(PHONE.x, 640.0));
    app.command(Command::Begin(Some(1)));
    app.click("Skip ahead");
    app.run_steps(30);
    let conclusion = app.get_by_label_contains("Right.").rect();
    assert!(conclusion.bottom() <= app.get_by_label("Next").rect().top(), "{conclusion:?}");
}

#[test]
fn the_divider_trades_the_scenes_room_for_the_texts() {
    let mut app = on_a_phone(app_in_lesson("spiral", 1));
    let grip = app.get_by_label("Room for the scenes").rect().center();
    app.drag(&[grip, grip - vec2(0.0, 50.0), grip - vec2(0.0, 150.0)]);
    let moved = app.get_by_label("Room for the scenes").rect().center();
    assert!((grip.y - moved.y - 150.0).abs() < 4.0, "{grip:?} to {moved:?}");
}

#[test]
fn on_its_side_a_phone_has_room_for_every_control() {
    let mut app = app(built_in::first_screen());
    let log = capture::read(four_stalls().as_bytes()).unwrap();
    for capture in [None, Some(Box::new(log))] {
        if capture.is_some() {
            app.command(Command::UseCapture(capture));
            app.click("Loops");
        }
        for width in [640.0, 700.0, 760.0, 844.0] {
            app.set_size(vec2(width, 400.0));
            app.run_steps(4);
            for (name, rect) in controls(&app) {
                assert!(rect.right() <= width, "{name} is at {rect:?} of {width}");
            }
        }
    }
}

#[test]
fn many_lanes_have_a_row_each_and_a_capture_has_its_controls() {
    let app = on_a_phone(app_on("lane = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]"));
    assert!(["a", "b", "c"].iter().all(|lane| app.sees(&format!("Frames of {lane}"))));

    let mut app = on_a_phone(app_on(""));
    let capture = capture_of(&[16 * MS; 100]).capture().cloned();
    app.command(Command::UseCapture(capture.map(Box::new)));
    assert!(app.sees("Compare with…"));
    for label in ["Loops", "Findings"] {
        assert!(
            Rect::from_min_size(egui::Pos2::ZERO, PHONE)
                .contains_rect(app.get_by_label(label).rect())
        );
    }
}

fn tap(app: &mut Harness<TestApp>, label: &str) {
    let is_it = |name: &str| name.trim_end_matches(|last: char| !last.is_alphabetic()) == label;
    let alike = app.get_all_by(|node| node.label().is_some_and(|name| is_it(&name)));
    let rect = alike.map(|node| node.rect()).find(|rect| rect.bottom() < PHONE.y).unwrap();
    Hand::Finger.drag(app, rect.center(), Vec2::ZERO);
}

#[test]
fn a_finger_scrolls_past_a_slider_and_only_a_sideways_one_or_a_tap_moves_it() {
    let mut app = on_a_phone(app_on(
        "editable = ['tick_hz', 'max_ticks', 'allowance', 'tick_cost']\nexpect.lost_ms = 0",
    ));
    let slider = |app: &Harness<TestApp>| app.get_by_label("Tick rate").rect();
    for x in [slider(&app).left() + 15.0, 30.0] {
        let before = slider(&app);
        Hand::Finger.drag(&mut app, pos2(x, before.center().y), vec2(3.0, -20.0));
        assert!(slider(&app).top() < before.top() - 10.0, "from x = {x}");
        assert_eq!(app.settings(0).tick_hz, 60.0);
    }
    let rail = slider(&app);
    Hand::Finger.drag(&mut app, rail.left_bottom() + vec2(15.0, -5.0), Vec2::ZERO);
    assert!(app.settings(0).tick_hz < 10.0);
    Hand::Finger.drag(
        &mut app,
        rail.left_bottom() + vec2(15.0, -5.0),
        vec2(rail.width() - 30.0, 3.0),
    );
    assert!(app.settings(0).tick_hz > 100.0);
}

#[test]
fn every_choice_of_their_questions_is_in_view_even_under_a_browsers_bars() {
    for height in [844.0, 660.0] {
        for lesson in lessons_for_a_phone() {
            let mut app = app(lesson.open());
            app.set_size(vec2(PHONE.x, height + AROUND));
            for (index, step) in lesson.open().scenario.steps.iter().enumerate() {
                let Some(question) = &step.prediction else { continue };
                app.command(Command::GoToStep(index));
                let last = app
                    .get_by_label_contains(&format!(": {}", question.choices.last().unwrap()))
                    .rect();
                let foot = app.get_by_label("Again").rect().top();
                assert!(last.bottom() <= foot, "{} {} at {height}", lesson.name, index + 1);
            }
        }
    }
}

#[test]
fn the_menu_closes_on_a_choice_and_a_sweep_has_room() {
    let mut app = on_a_phone(app(built_in::first_screen()));
    for label in ["Menu", "View", "Sweep"] {
        tap(&mut app, label);
    }
    assert!(!app.sees("First screen") && app.state().interface.scenes().is_empty());
    tap(&mut app, "Run sweep");
    app.wait_until(|app| app.sees("This is for the lane's own"));
    assert!(app.sees("Tap a cell") && !app.sees("Click"));
    // Each of the usual five rates and ten caps has its number, and so has each cap's column.
    let numbers =
        app.painted().into_iter().filter(|text| text.replace(',', "").parse::<f64>().is_ok());
    assert!(numbers.count() >= 5 * 10 + 10, "{:?}", app.painted());
}

#[test]
fn every_frame_between_the_two_rulers_has_its_count_of_ticks() {
    let mut app = on_a_phone(app_in_lesson("accumulator", 2));
    app.run_steps(3);
    let is_a_count = |text: &String| ["0", "1", "2"].contains(&&text[..]);
    let counts =
        app.painted().into_iter().filter(is_a_count).map(|text| text.parse::<u32>().unwrap());
    // Seven ticks of 25 ms end between the first frame in view and the last.
    assert_eq!(counts.sum::<u32>(), 7, "{:?}", app.painted());
}

#[test]
fn a_pipelines_figures_and_homeworks_verdict_are_whole_and_in_view() {
    for (lesson, step) in [("vsync", 3), ("latency", 4)] {
        let mut app = on_a_phone(app_in_lesson(lesson, step));
        app.command(Command::Begin(None));
        app.command(Command::Seek(app.bench().lesson().unwrap().step().play_to.unwrap()));
        assert_fits_a_phone(&app, lesson);
        assert_eq!(app.painted().iter().filter(|text| text.contains("· latency ")).count(), 2);
    }
    let mut app = app_on("editable = ['tick_hz', 'max_ticks', 'allowance']\nexpect.lost_ms = 1");
    app.set_size(vec2(PHONE.x, 664.0 + AROUND));
    app.wait_until(|app| app.sees("Not yet."));
    assert!(app.get_by_label_contains("Not yet.").rect().bottom() < 600.0);
}
