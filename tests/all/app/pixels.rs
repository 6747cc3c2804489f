//! What the renderer really draws.

use glam::Vec2;
use tickscope::screen::render::Gpu;
use tickscope::screen::theme;

use tickscope::app::Command;
use tickscope::cli::studio::Studio;
use tickscope::formats::built_in;
use tickscope::machine::Mode;

use super::support::{MS, near, scenario, settle, workbench};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_body_is_drawn_round_at_the_blend_of_its_two_states() {
    let gpu = Gpu::headless().unwrap();
    for (size, scale) in [([1280, 720], 1.0), ([1500, 2000], 2.0)] {
        let mut bench = workbench(scenario(
            "machine = { refresh_hz = 1000, render_cost = '0ms' }\nscene = { kind = 'gas', bodies = 1 }\nlane.tick_hz = 5",
        ));
        let mut studio = Studio::new(gpu.clone(), size, scale);
        studio.screen.interface.view.ghosts = false;
        // A frame is shown 1 ms after it starts.
        for (time, alpha) in [(201, 0.0), (301, 0.5), (400, 0.995)] {
            settle(&mut bench, Command::Seek(time * MS));
            studio.settle(&bench);
            let image = studio.picture(&bench).unwrap();
            let arena = studio.screen.interface.scenes()[0].arena
                * studio.screen.context.pixels_per_point();
            let body = bench.run().selected_track().picture().world.unwrap().bodies()[0];
            let (metre, place) =
                (arena.width() / 12.0, body.previous + (body.position - body.previous) * alpha);
            assert!(body.previous.distance(body.position) > 1.0);

            let centre_of = |index: usize| {
                Vec2::new((index % size[0] as usize) as f32, (index / size[0] as usize) as f32)
                    + 0.5
            };
            let is_drawn = |&index: &usize| {
                image.pixels[index] == theme::DARK.drawn.to_array()
                    && arena.contains(centre_of(index).to_array().into())
            };
            let drawn: Vec<_> = (0..image.pixels.len()).filter(is_drawn).map(centre_of).collect();
            let wanted =
                Vec2::new(arena.left() + place.x * metre, arena.bottom() - place.y * metre);
            near(
                (drawn.iter().sum::<Vec2>() / drawn.len() as f32).distance(wanted).into(),
                0.0,
                0.3,
            );
            // The outermost pixel is the soft edge.
            near(
                (drawn.len() as f64 / std::f64::consts::PI).sqrt(),
                f64::from(body.radius * metre) - 0.5,
                0.3,
            );
            assert!(drawn.iter().all(|pixel| pixel.distance(wanted) < body.radius * metre));
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_hero_is_drawn_where_it_stands_and_a_tile_is_unlit_while_its_job_waits() {
    let mut bench = workbench(scenario(
        "scene.kind = 'platformer'\nplay.aims = '0:200'\nlane.max_jobs = 4\nwork = { at = '2s', jobs = 150, cost = '1us' }",
    ));
    let mut studio = Studio::new(Gpu::headless().unwrap(), [1280, 720], 1.0);
    // The picture of the frame at 2 s, which lit the four tiles of the first column.
    settle(&mut bench, Command::Seek(2_020 * MS));
    studio.settle(&bench);
    let image = studio.picture(&bench).unwrap();
    let arena = studio.screen.interface.scenes()[0].arena;
    let colour_at = |x: f32, y: f32| {
        let at = arena.lerp_inside([x / 10.0, 1.0 - y / 5.0]);
        image.pixels[at.y as usize * 1280 + at.x as usize]
    };
    assert_eq!(colour_at(1.82, 1.17), theme::DARK.drawn.to_array());
    assert_eq!(colour_at(0.125, 0.875), theme::DARK.turf.to_array());
    assert_eq!(colour_at(0.375, 0.875), theme::DARK.job.to_array());
    assert_eq!(colour_at(3.75, 0.5), theme::DARK.background.to_array());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bodys_two_ghosts_are_joined() {
    let mut bench = workbench(scenario(
        "scene = { kind = 'gas', bodies = 1 }\nlane = { tick_hz = 5, draw = 'latest' }",
    ));
    let mut studio = Studio::new(Gpu::headless().unwrap(), [2560, 1440], 2.0);
    settle(&mut bench, Command::Seek(300 * MS));
    studio.settle(&bench);
    let image = studio.picture(&bench).unwrap();
    let arena = studio.screen.interface.scenes()[0].arena * 2.0;
    let middle = bench.run().selected_track().picture().world.unwrap().bodies()[0].drawn(0.5);
    let at = arena.lerp_inside([middle.x / 12.0, 1.0 - middle.y / 5.0]);
    assert_eq!(image.pixels[at.y as usize * 2560 + at.x as usize], theme::DARK.tick.to_array());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_frame_with_no_tick_uploads_no_bodies() {
    let mut bench = workbench(scenario("scene.bodies = 2000\nlane.tick_hz = 10"));
    let mut studio = Studio::new(Gpu::headless().unwrap(), [640, 400], 1.0);
    let mut uploaded_by = |time| {
        settle(&mut bench, Command::Seek(time * MS));
        studio.settle(&bench);
        studio.renderer.bodies_uploaded() / (2_000 * 32)
    };
    assert_eq!([130, 150, 190, 230].map(&mut uploaded_by), [1, 1, 1, 2]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_lean_panels_look_like_egui_wgpus() {
    let mut scenario = built_in::first_screen().scenario;
    scenario.mode = Mode::Model;
    let mut bench = workbench(scenario);
    settle(&mut bench, Command::Seek(4_000 * MS));
    let mut studio = Studio::new(Gpu::headless().unwrap(), [1280, 720], 1.0);
    studio.renderer.use_lean_panels(true);
    studio.settle(&bench);
    let lean = studio.picture(&bench).unwrap();
    studio.renderer.use_lean_panels(false);
    let full = studio.picture(&bench).unwrap();
    assert!(
        full.pixels.iter().filter(|&&pixel| pixel != theme::DARK.background.to_array()).count()
            > 50_000
    );
    assert_eq!(
        lean.pixels
            .iter()
            .zip(&full.pixels)
            .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 4))
            .count(),
        0
    );
}
