//! The physics.

use glam::Vec2;
use proptest::prelude::*;
use tickscope::world::grid::Grid;
use tickscope::world::random::Random;
use tickscope::world::{Body, SceneSpec, TickInput, World, scenes};

use super::support::{near, scenario, seeded, summaries};

fn world(kind: &str, bodies: u32, seed: u64) -> World {
    World::new(
        SceneSpec { kind: scenes::named(kind).unwrap(), bodies, stop_at_tick: None },
        seed,
        1.0 / 60.0,
    )
}

fn run(world: &mut World, ticks: usize, seconds: f32) {
    for _ in 0..ticks {
        world.tick(seconds, TickInput::default());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn bodies_stay_inside_at_any_rate(gas: bool, bodies in 0..1_500_u32, seed: u64, log_seconds in -4.0..2.0_f32) {
        let mut world = world(if gas { "gas" } else { "balls" }, bodies, seed);
        for _ in 0..20 {
            run(&mut world, 1, 10.0_f32.powf(log_seconds));
            let room = |body: &Body| body.position.min(world.kind().size - body.position).min_element() - body.radius;
            prop_assert!(world.bodies().iter().all(|body| room(body) > -1e-5));
        }
    }
}

#[test]
fn gas_keeps_its_energy_over_10_000_ticks() {
    let energy = |world: &World| {
        world
            .bodies()
            .iter()
            .map(|body| f64::from(body.radius.powi(2) * body.velocity.length_squared()))
            .sum::<f64>()
    };
    let speeds = |world: &World| {
        world.bodies().iter().map(|body| body.velocity.length()).fold(0.0, f32::max)
    };
    let mut world = world("gas", 100, 1);
    let (before, fastest) = (energy(&world), speeds(&world));
    run(&mut world, 10_000, 1.0 / 60.0);
    near(energy(&world) / before, 1.0, 0.01);
    assert!(speeds(&world) > 1.2 * fastest, "walls alone change no speed, so nothing collided");
}

#[test]
fn the_same_ticks_give_the_same_bits_at_any_frame_rate() {
    let lanes =
        "lane = [{ refresh_hz = 30 }, { refresh_hz = 60 }, { refresh_hz = 144 }, { tick_hz = 61 }]";
    let checksums: Vec<_> = summaries(&scenario(&format!("scene.stop_at_tick = 500\n{lanes}")))
        .iter()
        .map(|summary| summary.checksum.unwrap())
        .collect();
    assert_eq!(checksums[1..3], [checksums[0]; 2]);
    assert_ne!(checksums[3], checksums[0]);
}

#[test]
fn the_same_ticks_give_the_same_bits_on_any_number_of_threads() {
    // Enough bodies that the sort and the search are both shared out.
    let checksum = |threads| {
        let mut world = world("gas", 70_000, 1);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| run(&mut world, 20, 1.0 / 60.0));
        world.checksum()
    };
    assert_eq!([checksum(2), checksum(5)], [checksum(1); 2]);
}

fn check_against_brute_force(count: u32) {
    let (size, mut random) = (Vec2::new(12.0, 5.0), Random::new(count.into()));
    let largest = (12.0 / count as f32).sqrt().min(1.0);
    let scatter = |id| {
        let radius = largest * random.between(0.5, 1.0);
        Body::new(
            id,
            Vec2::new(
                random.between(radius, size.x - radius),
                random.between(radius, size.y - radius),
            ),
            Vec2::ZERO,
            radius,
        )
    };
    let mut bodies: Vec<_> = (0..count).map(scatter).collect();
    let mut grid = Grid::new(size, largest);
    grid.update(&mut bodies, |_| ());
    let mut found: Vec<_> = grid.contacts().collect();
    found.sort_unstable();
    let touch = |&(a, b): &(u32, u32)| {
        let (a, b) = (&bodies[a as usize], &bodies[b as usize]);
        a.position.distance_squared(b.position) < (a.radius + b.radius) * (a.radius + b.radius)
    };
    let all: Vec<_> =
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).filter(touch).collect();
    assert!(all.len() as u32 > count / 4);
    assert_eq!(found, all);
}

#[test]
fn every_contact_is_resolved_once_even_between_distant_batches() {
    // Two long rows, each body touching the one above it.
    let body = |id: u32| {
        Body::new(
            id,
            Vec2::new((id / 2) as f32 * 0.05 + 0.02, [0.02, 0.055][id as usize % 2]),
            Vec2::ZERO,
            0.02,
        )
    };
    for (width, height) in [(1_001.0, 1.0), (11.0, 30.0)] {
        let wrap = |body: Body| Body {
            position: Vec2::new(
                body.position.x % (width - 1.0),
                body.position.y + (body.position.x / (width - 1.0)).floor() * 0.2,
            ),
            ..body
        };
        let mut bodies: Vec<_> = (0..40_000).map(body).map(wrap).collect();
        let mut grid = Grid::new(Vec2::new(width, height), 0.02);
        grid.update(&mut bodies, |_| ());
        grid.resolve(&mut bodies, |a, b| {
            (a.velocity.x, b.velocity.x) = (a.velocity.x + 1.0, b.velocity.x + 1.0);
        });
        assert!(bodies.iter().all(|body| body.velocity.x == 1.0));
    }
}

#[test]
fn the_grid_misses_no_contact() {
    for count in [30, 1_000, 10_000] {
        check_against_brute_force(count);
    }
}

#[test]
#[ignore = "long"]
fn soak_the_grid_misses_no_contact_among_50_000() {
    check_against_brute_force(50_000);
}
