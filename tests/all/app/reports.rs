//! Timing bugs that people have reported in public: each one's symptom, and its cure.

use super::support::{MS, figure, measured, modelled, near, scenario, scripted, summaries};

fn minute(lane: &str) -> String {
    format!("duration = '60s'\nscene.bodies = 0\nlane = {{ {lane} }}\n")
}

/// <https://github.com/godotengine/godot/issues/48128>
#[test]
fn a_limit_of_50_jitters_against_physics_at_60() {
    let limited = minute("policy = 'godot', frame_limit = 50");
    near(measured(&limited, "average_fps"), 50.0, 0.01);
    // One frame in five has two ticks, and one picture in five stays for two refreshes.
    near(measured(&limited, "frames_with_extra_ticks"), 600.0, 2.0);
    near(measured(&limited, "missed_refreshes"), 600.0, 2.0);
    assert!(measured(&limited, "judder_ms") > 3.0);

    let cured = minute("policy = 'godot', frame_limit = 30");
    assert!(measured(&cured, "judder_ms") < 0.05);
}

/// <https://github.com/RobertBeckebans/RBDOOM-3-BFG/issues/784>
/// It measured 53, 36 and 24 ms. Ours are 3 to 7 ms less: they are
/// whole refreshes from a frame's start, with no delay of the input or of the panel.
#[test]
fn each_queued_frame_adds_a_refresh_of_latency() {
    for (queue, reported) in [(3, 53.0), (2, 36.0), (1, 24.0)] {
        let latency =
            measured(&minute(&format!("gpu_cost = '3ms', queue = {queue}")), "latency_ms");
        near(latency, f64::from(queue) * 1_000.0 / 60.0, 0.02);
        near(reported - latency, 5.0, 2.5);
    }
}

/// <https://github.com/themrdemonized/xray-monolith/issues/115>
#[test]
fn without_a_third_buffer_vsync_takes_57_fps_to_30() {
    let fps = |keys: &str| {
        measured(
            &minute(&format!("render_cost = '0.1ms', gpu_cost = '17.4ms', {keys}")),
            "shown_fps",
        )
    };
    near(fps("vsync = false"), 57.0, 0.5);
    near(fps("vsync = true"), 30.0, 0.01);
    near(fps("queue = 2"), 57.0, 0.5);
}

/// <https://github.com/HansKristian-Work/vkd3d-proton/issues/1377>
/// The two costs are worked back from its two rates.
#[test]
fn cpu_and_gpu_give_43_fps_in_turns_and_57_together() {
    let fps = |queue: u32| {
        let keys =
            format!("vsync = false, render_cost = '5.71ms', gpu_cost = '17.54ms', queue = {queue}");
        measured(&minute(&keys), "shown_fps")
    };
    near(fps(1), 43.0, 0.05);
    near(fps(2), 57.0, 0.05);
}

/// <https://github.com/godotengine/godot-docs/issues/12066>
#[test]
fn a_limit_of_224_empties_the_queue_of_a_240_hz_variable_display() {
    let on = |limit: &str| {
        minute(&format!(
            "present = 'vrr', refresh_hz = 240, queue = 3, gpu_cost = '1ms', frame_limit = {limit}"
        ))
    };
    near(measured(&on("'none'"), "latency_ms"), 3.0 * 1_000.0 / 240.0, 0.01);
    near(measured(&on("224"), "latency_ms"), 3.0, 0.01);
    near(measured(&on("224"), "shown_fps"), 224.0, 0.01);
}

/// <https://github.com/tophat2d/tophat/issues/104>
#[test]
fn a_limit_of_60_gives_frames_of_31_ms_on_a_coarse_timer() {
    let on = |keys: &str| minute(&format!("vsync = false, frame_limit = 60, {keys}"));
    assert!(
        modelled(&on("sleep_step = '15.625ms'")).iter().all(|frame| frame.delta() == 31_250_000)
    );
    assert!(modelled(&on("sleep_step = '1ms'")).iter().all(|frame| frame.delta() == 17 * MS));
    near(measured(&on("sleep_step = '15.625ms', limiter = 'deadline'"), "average_fps"), 60.0, 0.05);
}

/// <https://github.com/bevyengine/bevy/issues/1751>
/// It saw 15 to 19 ms. Two readings that are each off by up to 1 ms give
/// 14.7 to 18.7, since our noise is even about the refresh.
#[test]
fn deltas_wander_under_vsync_until_they_are_smoothed() {
    let on = |frames: u32| {
        minute(&format!("policy = 'variable', timer_noise = '1ms', smooth_frames = {frames}"))
    };
    let deltas: Vec<f64> =
        modelled(&on(1)).iter().map(|frame| frame.delta() as f64 / 1e6).collect();
    near(deltas.iter().copied().fold(f64::MAX, f64::min), 14.7, 0.2);
    near(deltas.iter().copied().fold(0.0, f64::max), 18.7, 0.2);
    assert_eq!(measured(&on(1), "missed_refreshes"), 0.0);
    // Two even draws from a range are a third of it apart, on average. A mean of 8 divides that by 8.
    near(measured(&on(1), "judder_ms"), 2.0 / 3.0, 0.03);
    near(measured(&on(8), "judder_ms"), 2.0 / 3.0 / 8.0, 0.01);
}

/// <https://github.com/PaperMC/Paper/issues/1530>
/// Its "behind" counts from when the next tick was due, 50 ms into the stall.
#[test]
fn a_server_that_is_2823_ms_behind_skips_56_ticks_unless_it_keeps_them() {
    let on = |policy: &str| {
        minute(&format!("policy = '{policy}', present = 'none', tick_hz = 20, max_ticks = 1"))
            + "hitch = { at = '1s', length = '2873ms' }"
    };
    assert_eq!(measured(&on("catch-up"), "max_tick_lateness_ms"), 2_823.0);
    assert_eq!(measured(&on("catch-up"), "dropped_ticks"), 56.0);
    assert_eq!(measured(&on("catch-up"), "ticks"), 1_144.0);
    assert_eq!(measured(&on("keep-backlog"), "ticks"), 1_200.0);
}

/// <https://github.com/phaserjs/phaser/issues/7352>
/// It gives 1,560, 780 and 390 ms, which is 47 frames each. Ours are 22 frames
/// each, since we stop the clock at nine tenths of the way: 0.9²² is just under a tenth.
#[test]
fn a_lerp_in_each_frame_settles_by_the_frame_rate_and_an_exponential_does_not() {
    for hz in [30, 60, 120] {
        let settles = |easing: &str| {
            let text = format!(
                "scene.kind = 'follower'\nlane = {{ policy = 'variable', refresh_hz = {hz}, easing = '{easing}' }}"
            );
            figure(&summaries(&scenario(&text))[0], "settle_ms")
        };
        let frame = 1_000.0 / f64::from(hz);
        near(settles("lerp"), 22.0 * frame, 0.5);
        near(settles("exponential"), 22.0 * 1_000.0 / 60.0, 0.5);
    }
}

/// <https://github.com/godotengine/godot/issues/84137>
/// Two even draws from a range of 3 ms are 1 ms apart, on average.
#[test]
fn under_vsync_a_limit_of_60_cures_the_jitter_and_a_limit_of_61_does_not() {
    let judder = |limit: &str| {
        let keys = format!(
            "queue = 3, event_cost = '0ms..3ms', limiter = 'deadline', frame_limit = {limit}"
        );
        measured(&minute(&keys), "judder_ms")
    };
    near(judder("'none'"), 1.0, 0.05);
    near(judder("61"), 1.0, 0.05);
    assert!(judder("60") < 0.05);
}

/// <https://github.com/multitheftauto/mtasa-blue/issues/5417>
#[test]
fn a_limit_of_240_jitters_if_it_waits_in_the_present_and_not_if_it_waits_before_the_clock() {
    let on = |limiter: &str| {
        minute(&format!(
            "present = 'immediate', render_cost = '1ms', event_cost = '0ms..2ms', frame_limit = 240, limiter = '{limiter}'"
        ))
    };
    near(measured(&on("present"), "judder_ms"), 2.0 / 3.0, 0.03);
    near(measured(&on("present"), "average_fps"), 240.0, 0.05);
    assert!(measured(&on("deadline"), "judder_ms") < 0.05);
}

/// A page that is limited to so many frames a second, and whose frame ends with those lines.
fn limited_page(hz: u32, fps: u32, frame: &str) -> String {
    let script = format!(
        "const LIMIT = 1000 / {fps}; let last = 0, saved = 0, lastTick = 0;
         function loop(now) {{
           requestAnimationFrame(loop);
           saved += now - last;
           last = now;
           {frame}
         }}
         requestAnimationFrame(loop);"
    );
    scripted(&format!("duration = '60s'\nmachine.refresh_hz = {hz}"), &script)
}

/// <https://github.com/jmoenig/Snap/issues/3132>
/// A refresh of 13.3 ms is under the limit's 14.9, so every second one is skipped.
#[test]
fn a_limit_of_67_that_skips_early_frames_draws_37_and_a_half_on_75_hz() {
    let skipping = limited_page(
        75,
        67,
        "if (saved < LIMIT) return; saved = 0; scope.tick(1 / 67); scope.draw();",
    );
    near(measured(&skipping, "shown_fps"), 37.5, 0.01);

    let carrying = limited_page(
        75,
        67,
        "if (saved < LIMIT) return; saved %= LIMIT; scope.tick(1 / 67); scope.draw();",
    );
    near(measured(&carrying, "shown_fps"), 67.0, 0.05);
}

/// <https://github.com/phaserjs/phaser/issues/7393>
/// The remainder is ticked through, and kept too. It is half of 11 ms on average, in each 13.3.
#[test]
fn a_limit_of_91_that_ticks_its_remainder_twice_runs_at_1_point_4_on_75_hz() {
    let twice = limited_page(
        75,
        91,
        "if (saved < LIMIT) return; scope.tick(saved / 1000); saved %= LIMIT; scope.draw();",
    );
    near(measured(&twice, "speed"), 1.41, 0.01);

    let once = "if (saved < LIMIT) return; scope.tick((now - lastTick) / 1000); lastTick = now; saved %= LIMIT; scope.draw();";
    near(measured(&limited_page(75, 91, once), "speed"), 1.0, 0.001);
}

/// <https://github.com/lionleaf/dwitter/issues/414>
#[test]
fn one_step_for_each_animation_frame_runs_2_and_three_quarter_times_too_fast_at_165_hz() {
    near(
        measured(&limited_page(165, 60, "scope.tick(1 / 60); scope.draw();"), "speed"),
        2.75,
        0.001,
    );

    let by_the_clock = "for (; saved >= LIMIT; saved -= LIMIT) scope.tick(1 / 60); scope.draw();";
    near(measured(&limited_page(165, 60, by_the_clock), "speed"), 1.0, 0.001);
}

/// The missed inputs, the starved frames and the lead of a client, after these lines.
fn as_a_client(lines: &str) -> [f64; 3] {
    let summary = &summaries(&scenario(&format!("scene.bodies = 0\n{lines}")))[0];
    ["missed_inputs", "starved_frames", "lead_ticks"].map(|name| figure(summary, name))
}

/// <https://github.com/FirstGearGames/FishNet/issues/597>
#[test]
fn a_clients_tick_drifts_far_from_its_servers_until_a_packet_resets_it() {
    let hour =
        |sync: &str| format!("duration = '1h'\nnetwork = {{ drift_ppm = -200, sync = '{sync}' }}");
    // The clock loses 720 ms, which is 43.2 ticks. The one spare tick is gone after 83 s.
    let [missed, _, lead] = as_a_client(&hour("none"));
    near(lead, 5.0 - 43.2, 0.01);
    near(missed, 216_000.0 - 5_000.0, 20.0);

    let [missed, _, lead] = as_a_client(&hour("snap"));
    assert!(missed < 0.01 * 216_000.0 && lead > 3.9, "{missed} missed, with a lead of {lead}");
    assert_eq!(as_a_client(&hour("slew"))[0], 0.0);
}

/// <https://github.com/foxssake/netfox/issues/332>
#[test]
fn after_a_stall_a_client_never_gets_back_in_step_until_it_resets_its_tick() {
    let stalled = |sync: &str| {
        format!(
            "duration = '60s'\nlane.tick_hz = 30\nnetwork.sync = '{sync}'\nhitch = {{ at = '5s', length = '2s' }}"
        )
    };
    // Of the 60 ticks of the stall, the cap keeps 8. Nearly all of the 55 s that follow are missed.
    let [missed, _, lead] = as_a_client(&stalled("none"));
    near(lead, 3.5 - 52.0, 1.0);
    near(missed, 55.0 * 30.0, 4.0);

    let [missed, _, lead] = as_a_client(&stalled("snap"));
    near(lead, 3.5, 1.0);
    near(missed, 60.0, 3.0);
}

/// <https://github.com/wtfdemon/bevy_netahoy/issues/4>
#[test]
fn other_players_stall_when_packets_come_unevenly_and_three_ticks_of_delay_cure_it() {
    let uneven = |interp: &str| {
        format!(
            "duration = '60s'\nnetwork = {{ jitter = '40ms', send_every = 1, interp = '{interp}' }}"
        )
    };
    // With one tick of delay, a frame is starved if the snapshots that could reach it are slow.
    assert!(as_a_client(&uneven("16.7ms"))[1] > 0.1 * 3_600.0);
    // One tick between snapshots and 20 ms beyond the mean delay are less than 50 ms.
    assert_eq!(as_a_client(&uneven("50ms"))[1], 0.0);
}
