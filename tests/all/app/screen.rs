//! The first screen, the layout and the axes.

use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use tickscope::app::Command;
use tickscope::formats::built_in;

use super::support::{MS, SECOND, User, app, app_in_lesson, app_on};

#[test]
fn the_first_screen_has_the_instrument_in_view_and_the_rest_one_click_away() {
    let mut app = app(built_in::first_screen());
    for label in [
        "Start the course",
        "Tick rate",
        "Catch-up cap",
        "Stall length",
        "Allowance",
        "More controls",
    ] {
        assert!(app.get_by_label(label).rect().bottom() < 728.0, "{label}");
    }
    for words in [
        "how long each frame took",
        "ticks that each frame owed",
        "ticks thrown away",
        "jobs left for later",
    ] {
        assert!(app.painted().concat().contains(words), "{words}");
    }
    assert!(!app.sees("Policy") && !app.sees("Time scale"));
    app.click("More controls");
    assert!(app.sees("Policy") && app.sees("Time scale"));
}

#[test]
fn the_demonstration_stall_counts_down() {
    let mut app = app(built_in::first_screen());
    for second in ["3", "2", "1"] {
        app.run_steps(25);
        assert!(app.painted().contains(&format!("A planned stall of 600 ms in {second} s")));
        app.run_steps(35);
    }
    app.run_steps(5);
    assert!(!app.painted().concat().contains("A planned stall"));
}

#[test]
fn a_lone_spike_is_cut_with_its_value_and_a_spiral_gets_the_whole_axis() {
    let mut app =
        app_on("hitch = [{ at = '1s', length = '590ms' }, { at = '3s', length = '290ms' }]");
    app.command(Command::Seek(5 * SECOND));
    for label in ["40 ms", "600 ms", "300 ms"] {
        assert!(app.painted().contains(&label.to_owned()), "{label} is not in {:?}", app.painted());
    }
    let mut app = app_on("lane.max_ticks = 'none'\nchange = { at = '1s', tick_cost = '25ms' }");
    app.command(Command::Seek(3_800 * MS));
    for label in ["1.5 s", "1,017 ms"] {
        assert!(app.painted().contains(&label.to_owned()), "{label} is not in {:?}", app.painted());
    }
}

#[test]
fn each_lanes_graphs_are_under_or_beside_its_own_scene_in_any_window() {
    for size in [[816.0, 516.0], [1_296.0, 736.0], [3_840.0, 2_160.0]] {
        for lanes in 1..=6 {
            let mut app = app_on(&"[[lane]]\n".repeat(lanes));
            app.set_size(size.into());
            app.run_steps(4);
            let scale = app.ctx.pixels_per_point();
            let scenes = app.state().interface.scenes().to_vec();
            let names = app.bench().run().scenario().lane_names();
            assert_eq!(scenes.len(), lanes);
            for (scene, name) in scenes.iter().zip(names) {
                let bounds = app
                    .get_by_label(&format!("Frames of {name}"))
                    .accesskit_node()
                    .bounding_box()
                    .unwrap();
                let corners = [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)];
                let graphs = egui::Rect::from_points(
                    &corners.map(|(x, y)| egui::pos2(x as f32, y as f32) / scale),
                );
                let is_under = graphs.x_range().contains(scene.arena.center().x)
                    && graphs.top() > scene.arena.bottom();
                let is_beside = graphs.y_range().contains(scene.arena.center().y)
                    && graphs.left() > scene.arena.right();
                let place = format!("{lanes} lanes in {size:?}: {graphs:?}, {:?}", scene.arena);
                assert!(
                    (is_under || is_beside) && scene.clip.expand(70.0).intersects(graphs),
                    "{place}"
                );
                assert!(scenes.iter().all(|other| !other.arena.intersects(graphs)), "{place}");
            }
        }
    }
}

#[test]
fn a_tooltip_goes_away_during_a_drag() {
    const HELP: &str = "How many times a second the world is stepped.";
    let mut app = app_on("");
    let slider = app.get_by_label("Tick rate").rect().center();
    app.hover_at(slider);
    app.run_steps(90);
    assert!(app.sees(HELP));
    app.drag_at(slider);
    app.hover_at(slider + egui::vec2(20.0, 0.0));
    app.run_steps(60);
    assert!(!app.sees(HELP));
}

#[test]
fn every_control_of_a_lesson_and_of_the_course_page_has_a_name() {
    for (lesson, step) in [("accumulator", 2), ("alpha", 2), ("stall", 2), ("work-budget", 5)] {
        let mut app = app_in_lesson(lesson, step);
        for _ in 0..2 {
            let controls = [Role::Button, Role::Slider, Role::CheckBox]
                .map(|role| app.query_all_by_role(role));
            let names: Vec<_> = controls
                .into_iter()
                .flatten()
                .map(|node| node.accesskit_node().label().unwrap_or_default())
                .collect();
            assert!(names.len() > 10 && names.iter().all(|name| !name.is_empty()), "{names:?}");
            app.click("Course");
        }
    }
}

/// A rectangle in a mesh is drawn only where it covers a pixel's centre.
#[test]
fn limits_and_baselines_are_a_pixel_high_in_a_window_that_is_zoomed_out() {
    for tab in ["Graphs", "Histograms"] {
        let mut app = app_on("");
        app.command(Command::Seek(5 * SECOND));
        app.choose(&["View", tab]);
        app.set_size([1_100.0, 600.0].into());
        app.run_steps(4);
        let scale = app.ctx.pixels_per_point();
        assert!(scale < 1.0);
        let mut lines = 0;
        for clipped in &app.output().shapes {
            let egui::Shape::Mesh(mesh) = &clipped.shape else { continue };
            for corners in mesh.vertices.chunks_exact(4) {
                let rect = egui::Rect::from_two_pos(corners[0].pos, corners[3].pos);
                if rect.width() > 200.0 && rect.height() < 2.0 {
                    assert!(rect.height() * scale > 0.999, "{tab}: {rect} at {scale}");
                    lines += 1;
                }
            }
        }
        assert!(lines > 0, "{tab}");
    }
}
