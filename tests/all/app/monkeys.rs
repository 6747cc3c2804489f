//! Seeded random use, extremes included.

use std::time::Instant;

use egui::Key as Keyboard;
use tickscope::analysis::Summary;
use tickscope::app::{
    Command, CommandError, Departure, EditOptions, Gesture, Intent, Request, Workbench,
};
use tickscope::capture::Capture;
use tickscope::desktop::SystemClock;
use tickscope::document::{Diagram, Opened, Part};
use tickscope::formats::built_in;
use tickscope::machine::{DisplayRate, Host};
use tickscope::run::Motion;
use tickscope::sim::{PolicyName, Settings, limits};
use tickscope::world::random::Random;

use super::following::Log;
use super::monkey::Monkey;
use super::own_ticks::log_of_a_stall;
use super::support::{
    FRAME, MS, Pretend, SECOND, User, app, open, saved_and_read, scenario, scripts, workbench,
};

fn check(bench: &Workbench) {
    for (lane, track) in bench.run().tracks().iter().enumerate() {
        let picture = track.picture();
        let has_floats = |settings: Settings| settings.policy == PolicyName::Godot;
        let may_round = bench.run().scenario().settings_over_time(lane, i64::MAX).any(has_floats);
        let rounding = if may_round { picture.record.frame } else { 0 };
        assert!(
            picture.record.total.unaccounted().unsigned_abs() <= rounding,
            "{:?}",
            picture.record
        );
        assert!((0.0..=1.0).contains(&picture.record.alpha));
        assert!(
            picture
                .world
                .unwrap()
                .bodies()
                .iter()
                .all(|body| body.position.is_finite() && body.velocity.is_finite())
        );
        let summary = Summary::of(track.head());
        assert!(summary.figures.iter().all(|(_, value)| value.is_finite()), "{summary:?}");
    }
}

/// One document's life: random commands, and then undoing and redoing them all.
fn use_a_document(monkey: &mut Monkey, opened: &Opened, commands: usize) -> (usize, usize) {
    let mut bench = Workbench::new(opened.clone(), scripts());
    // Each look at the clock takes time, so that everything that heeds it ends.
    let mut computer = Pretend::slow(MS / 10);
    let (mut failed, mut done) = (0, 0);
    for count in 0..commands {
        let of_a_mark =
            if monkey.below(12) == 0 { monkey.reschedule(bench.run().schedule()) } else { None };
        let command = of_a_mark.unwrap_or_else(|| monkey.command());
        let options = EditOptions {
            gesture: monkey.pick(&[None, Some(Gesture(count as u64 / 8))]),
            may_remove: monkey.pick(&[false, true]),
        };
        // The Debug form has every field, even those that are added later.
        let before = format!("{bench:?}");
        if let Err(why) = bench.apply_with(command.clone(), options) {
            assert!(format!("{bench:?}") == before, "{command:?} changed something, though {why}");
            failed += 1;
        } else {
            done += 1;
        }
        for _ in 0..monkey.below(4) {
            let updated = computer.frame(&mut bench);
            assert!(matches!(updated, Ok(()) | Err(CommandError::NotFound(_))), "{updated:?}");
            // The valve, then the tick or job that passed it, the render and a hitch.
            assert!(computer.busy() < limits::VALVE + 3 * limits::COST + SECOND);
        }
        check(&bench);
        if count % 20 == 0 {
            assert_eq!(saved_and_read(&bench).lanes.len(), bench.run().tracks().len());
        }
        // A save adds play, and what a live run measured. They are no edits, and are never undone.
        if monkey.below(40) == 0 && bench.session().to_save() == *bench.document().scenario() {
            bench.mark_saved(opened.origin.clone());
        }
        if monkey.below(100) == 0 && bench.session().has_changes_outside_a_step() {
            let edited = bench.document().scenario().clone();
            open(&mut bench, built_in::for_captures());
            for command in [Command::Undo, Command::Redo, Command::Undo] {
                bench.apply(command).unwrap();
            }
            assert_eq!(*bench.document().scenario(), edited);
        }
    }

    let edited = bench.document().scenario().clone();
    let mut undone = 0;
    // Undo asks about unsaved play, and the monkey lets that go.
    while bench.leave(&Departure::Undo, &[bench.document().opening()], &[]).is_ok() {
        undone += 1;
    }
    assert_eq!(*bench.document().scenario(), opened.scenario);
    assert!(bench.session().captures().replayed().is_none());
    if !opened.origin.bytes.is_empty() {
        let written = tickscope::formats::scenario::to_save(
            bench.document().scenario(),
            &opened.origin.bytes,
        );
        assert_eq!(written.unwrap(), opened.origin.bytes);
    }
    for _ in 0..undone {
        bench.apply(Command::Redo).unwrap();
    }
    assert_eq!(*bench.document().scenario(), edited);
    (failed, done)
}

fn command_monkey(commands: usize) {
    const COMMANDS_A_DOCUMENT: usize = 150;
    let mut monkey = Monkey(Random::new(1));
    let (mut failed, mut done) = (0, 0);
    for round in 0..commands / COMMANDS_A_DOCUMENT {
        let lesson = &built_in::LESSONS[monkey.below(built_in::LESSONS.len())];
        let opened = if round % 3 == 0 { lesson.open() } else { built_in::first_screen() };
        let counts = use_a_document(&mut monkey, &opened, COMMANDS_A_DOCUMENT);
        failed += counts.0;
        done += counts.1;
    }
    assert!(failed > commands / 10 && done > commands / 2, "{failed} failed, and {done} were done");
}

#[test]
fn random_commands_keep_every_promise_on_a_network_too() {
    let mut monkey = Monkey(Random::new(3));
    for scene in ["platformer", "balls", "platformer", "cannon"] {
        let text = format!(
            "scene.kind = '{scene}'\nnetwork = {{ sync = 'snap', jitter = '60ms', loss = 0.1 }}"
        );
        let opened = Opened { scenario: scenario(&text), ..Opened::default() };
        let (failed, done) = use_a_document(&mut monkey, &opened, 150);
        assert!(failed > 10 && done > 50, "{failed} failed, and {done} were done");
    }
}

fn interface_monkey(actions: usize) {
    const KEYS: [Keyboard; 24] = {
        use Keyboard::{
            ArrowLeft, ArrowRight, ArrowUp, B, C, Delete, Enter, Escape, F, F1, F5, I, J, L, N, P,
            PageDown, PageUp, R, S, Space, Tab, X, Z,
        };
        [
            ArrowLeft, ArrowRight, ArrowUp, B, C, Delete, Enter, Escape, F, F1, F5, I, J, L, N, P,
            PageDown, PageUp, R, S, Space, Tab, X, Z,
        ]
    };
    let mut monkey = Monkey(Random::new(2));
    let mut app = app(built_in::first_screen());
    app.state().clock.each_reading.set(MS / 2);
    let mut acted = 0;
    let mut edits_by_pointer = 0;
    for _ in 0..actions {
        let targets = app.ctx.interactive_rects_last_pass();
        let Some(&rect) = targets.get(monkey.below(targets.len().max(1))) else {
            app.step();
            continue;
        };
        let at = rect.lerp_inside([monkey.0.between(0.0, 1.0), monkey.0.between(0.0, 1.0)]);
        let last_edit = app.bench().stack().undo_label().map(String::from);
        let action = monkey.below(20);
        match action {
            0..=10 => {
                app.hover_at(at);
                app.drag_at(at);
                let moves = [[0.0; 2], [0.0; 2], [0.0; 2], [40.0, 30.0], [-300.0, -300.0]];
                let to = at + egui::Vec2::from(monkey.pick(&moves));
                app.hover_at(to);
                app.drop_at(to);
            }
            11..=13 => app.key_press(monkey.pick(&KEYS)),
            14 => app.key_press_modifiers(
                egui::Modifiers::COMMAND,
                monkey.pick(&[Keyboard::Z, Keyboard::Y]),
            ),
            15 | 16 => app.event(egui::Event::Text(
                monkey.pick(&["0", "-1", "1e99", "nan", "3", "20ms", "24h", "none", "µ"]).into(),
            )),
            17 => {
                app.hover_at(at);
                let delta = egui::vec2(
                    monkey.pick(&[0.0, 500.0]),
                    monkey.pick(&[-9_000.0, -90.0, 300.0, 9_000.0]),
                );
                app.event(egui::Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Point,
                    delta,
                    phase: egui::TouchPhase::Move,
                    source: egui::MouseWheelSource::Wheel,
                    modifiers: egui::Modifiers::NONE,
                });
            }
            18 => {
                _ = app.set_size(
                    monkey
                        .pick(&[
                            [800.0, 500.0],
                            [1296.0, 736.0],
                            [406.0, 860.0],
                            [860.0, 406.0],
                            [3840.0, 2160.0],
                        ])
                        .into(),
                );
            }
            _ if monkey.below(4) == 0 => {
                let capture = Some(monkey.capture());
                let is_second = app.bench().run().machine().capture().is_some();
                let command = if is_second { Command::CompareWith } else { Command::UseCapture };
                app.shell().carry_out(Intent::Command(command(capture)));
            }
            _ if monkey.below(3) == 0 => {
                app.state_mut().interface.view.reveal(Part::Diagram(monkey.pick(Diagram::ALL)));
            }
            _ if monkey.below(4) == 0 => {
                app.request(Request::Reset);
            }
            _ => {}
        }
        app.step();
        check(app.bench());
        acted += 1;
        edits_by_pointer +=
            usize::from(action <= 10 && app.bench().stack().undo_label() != last_edit.as_deref());
    }
    assert!(acted > actions * 9 / 10, "{acted}");
    // Over half of the actions are clicks, and about half of the targets are controls that edit.
    assert!(edits_by_pointer > actions / 30, "{edits_by_pointer}");
}

/// Rows go on coming, whatever is done to the run.
fn following_monkey(commands: usize) {
    let mut monkey = Monkey(Random::new(3));
    let (log, mut app) = Log::followed(&log_of_a_stall());
    app.state().clock.each_reading.set(MS / 2);
    let mut on_the_feed = 0;
    for count in 0..commands {
        if count % 25 == 0 {
            log.follow_in(&mut app);
            app.wait_until(|app| {
                app.bench().session().captures().loaded.as_ref().is_some_and(Capture::is_growing)
            });
        }
        match monkey.below(30) {
            0 => std::fs::write(log.path(), log_of_a_stall()).unwrap(),
            _ => log.append(monkey.pick(&["50,1,5\n", "900,8,20\n", "0,0,5\n", "5", "text\n"])),
        }
        app.shell().carry_out(Intent::Command(monkey.command()));
        app.request(Request::Answer(Some(true)));
        app.run_steps(2);
        check(app.bench());
        on_the_feed += usize::from(app.bench().run().machine().feed().is_some());
    }
    assert!(on_the_feed > commands / 2, "{on_the_feed}");
}

#[test]
fn a_monkey_sends_commands_while_a_log_is_followed() {
    following_monkey(400);
}

#[test]
#[ignore = "long"]
fn soak_a_monkey_sends_20_000_commands_while_a_log_is_followed() {
    following_monkey(20_000);
}

#[test]
fn a_monkey_sends_commands() {
    command_monkey(3_000);
}

#[test]
fn a_monkey_clicks_and_types() {
    interface_monkey(600);
}

#[test]
#[ignore = "long"]
fn soak_a_monkey_sends_100_000_commands() {
    command_monkey(100_000);
}

#[test]
#[ignore = "long"]
fn soak_a_monkey_clicks_and_types_20_000_times() {
    interface_monkey(20_000);
}

#[test]
#[ignore = "long"]
fn soak_a_million_bodies_at_10_000_hz_give_control_back() {
    for mode in ["live", "model"] {
        let mut bench = workbench(scenario(&format!(
            "machine.mode = '{mode}'\nscene.bodies = 1000000\nlane = {{ tick_hz = 10000, max_ticks = 'none' }}"
        )));
        for _ in 0..8 {
            let start = Instant::now();
            bench
                .update(&mut Host::new(&SystemClock::default(), DisplayRate::default()), FRAME)
                .unwrap();
            assert!(start.elapsed().as_secs() < 4, "{mode}");
        }
        assert!(
            bench.run().transport().motion() == Motion::Tripped
                || bench.run().transport().is_slowed(),
            "{mode}"
        );
        check(&bench);
    }
}
