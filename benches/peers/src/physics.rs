//! One tick of `gas`, against rapier2d on the very same bodies.

use rapier2d::prelude::*;
use tickscope::world::{SceneSpec, TickInput, World, scenes};

use crate::{median, seconds};

const TICK: f32 = 1.0 / 60.0;
const TICKS_A_ROUND: usize = 20;
/// The first only lets the bodies leave their starting grid.
const ROUNDS: usize = 5;

/// Every setting is at its cheapest, apart from those that are tried both ways.
fn rapier(ours: &World, threads: usize, predicts: bool) -> (PhysicsWorld, rayon::ThreadPool) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    // Its tolerances are made for bodies of about a metre.
    let scale = 0.5 / ours.bodies()[0].radius;
    let settings = &mut world.integration_parameters;
    (
        settings.dt,
        settings.num_solver_iterations,
        settings.num_internal_stabilization_iterations,
        settings.max_ccd_substeps,
    ) = (TICK, 1, 0, 0);
    if !predicts {
        settings.normalized_prediction_distance = 0.0;
    }
    let bouncy = |collider: ColliderBuilder| collider.restitution(1.0).friction(0.0);
    for body in ours.bodies() {
        let (place, speed) = (body.position * scale, body.velocity * scale);
        let rigid = RigidBodyBuilder::dynamic()
            .translation(Vector::new(place.x, place.y))
            .linvel(Vector::new(speed.x, speed.y));
        world.insert(
            rigid.lock_rotations().can_sleep(false),
            bouncy(ColliderBuilder::ball(body.radius * scale)),
        );
    }
    let half = ours.kind().size * scale / 2.0;
    for (x, y, wide, high) in [
        (half.x, -5.0, half.x, 5.0),
        (half.x, 2.0 * half.y + 5.0, half.x, 5.0),
        (-5.0, half.y, 5.0, half.y),
        (2.0 * half.x + 5.0, half.y, 5.0, half.y),
    ] {
        world.insert(
            RigidBodyBuilder::fixed().translation(Vector::new(x, y)),
            bouncy(ColliderBuilder::cuboid(wide, high)),
        );
    }
    (world, rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads"))
}

pub fn compare(bodies: u32) {
    let mut ours = World::new(
        SceneSpec { kind: scenes::named("gas").expect("a scene"), bodies, stop_at_tick: None },
        1,
        TICK,
    );
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let variants = [(1, true), (1, false), (cores, true), (cores, false)];
    let mut theirs =
        variants.map(|(threads, predicts)| (rapier(&ours, threads, predicts), Vec::new()));
    let mut our_times = Vec::new();
    for _ in 0..ROUNDS {
        our_times
            .extend((0..TICKS_A_ROUND).map(|_| seconds(|| ours.tick(TICK, TickInput::default()))));
        for ((world, pool), times) in &mut theirs {
            pool.install(|| times.extend((0..TICKS_A_ROUND).map(|_| seconds(|| world.step()))));
        }
    }
    let milliseconds = |times: &[f64]| 1e3 * median(times[TICKS_A_ROUND..].to_vec());
    let own = milliseconds(&our_times);
    println!("{bodies} bodies: tickscope {own:.3} ms a tick");
    for ((threads, predicts), (_, times)) in variants.into_iter().zip(&theirs) {
        let time = milliseconds(times);
        println!(
            "  rapier2d, threads {threads}, prediction {predicts}: {time:.2} ms, {:.1} × ours",
            time / own
        );
    }
}
