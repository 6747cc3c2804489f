//! Protect gives each overloaded lane the limit that its own policy has.

use tickscope::analysis::{Protection, Spiral};
use tickscope::app::Command;
use tickscope::run::Motion;
use tickscope::sim::{PolicyName, Settings};

use super::editor::Editor;
use super::support::{MS, Pretend, User, scenario, workbench};

#[test]
fn protect_limits_each_overloaded_lane_by_its_own_policys_setting() {
    let lanes = "lane = [{ policy = 'unity', tick_cost = '400ms' }, { policy = 'godot' }, { policy = 'bevy' }]";
    let mut editor = Editor::new(&format!("version = 1\nmachine.mode = 'live'\n{lanes}"));
    let before = [0, 1, 2].map(|lane| editor.app.settings(lane));
    editor.app.run_steps(20);
    // Two of Unity's ticks of 20 ms.
    editor.app.click("Protect: Time.maximumDeltaTime 40 ms in unity");
    let wanted = [Settings { max_delta: Some(40 * MS), ..before[0] }, before[1], before[2]];
    assert_eq!([0, 1, 2].map(|lane| editor.app.settings(lane)), wanted);
    editor.app.run_steps(20);
    assert!(editor.app.bench().run().transport().follows_clock());
}

#[test]
fn protect_ends_every_policys_spiral_and_changes_only_a_policy_that_has_no_limit() {
    for &policy in PolicyName::ALL.iter().filter(|policy| !policy.spec().is_logged) {
        let mut bench = workbench(scenario(&format!(
            "machine.mode = 'live'\nlane.policy = '{}'",
            policy.name()
        )));
        let mut computer = Pretend::default();
        bench.apply(Command::Spiral).unwrap();
        computer.run(&mut bench, 150);
        assert!(Spiral::of(bench.run()).is_some(), "{policy:?}");
        bench.apply(Command::Protect).unwrap();
        computer.run(&mut bench, 30);
        assert!(
            bench.run().transport().follows_clock() && computer.busy() < 100 * MS,
            "{policy:?}"
        );
        // Spiral itself replaces a policy that runs one tick a frame.
        let is_replaced = ["frame-locked", "variable", "unreal-default", "tickable", "semi-fixed"]
            .contains(&policy.name());
        let wanted = if is_replaced { PolicyName::CatchUp } else { policy };
        assert_eq!(bench.run().settings(0).policy, wanted);
    }
}

#[test]
fn protect_gives_an_allowance_to_a_lane_whose_jobs_opened_the_valve() {
    let mut bench = workbench(scenario(
        "machine.mode = 'live'\nwork = { at = '0s', jobs = 9000, cost = '1ms' }",
    ));
    Pretend::default().run(&mut bench, 3);
    assert_eq!(bench.run().transport().motion(), Motion::Tripped);
    assert_eq!(Protection::of(bench.run()).describe(bench.run()), "allowance 2 ms");
}
