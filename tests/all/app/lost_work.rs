//! Ways in which a user's work could be lost, and is not.

use std::path::PathBuf;

use egui::Key as Keyboard;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tickscope::analysis::Protection;
use tickscope::app::{Command, Intent, Purpose, Request};
use tickscope::desktop::files;
use tickscope::formats::built_in;
use tickscope::formats::scenario::overrides;
use tickscope::run::Motion;
use tickscope::sim::{Cost, Disturbance, Key, PolicyName, Settings, Value, When};
use tickscope::world::{SceneSpec, scenes};

use super::support::{
    MS, Pretend, SECOND, TestApp, User, app, binary, folder, scenario, settle, tickscope, workbench,
};

const LESSON: &str = include_str!("../../released/fe1690c/lessons/stall.toml");
const PLAIN: &str =
    "version = 1\nduration = \"5s\"\n\n[[hitch]] # mine\nat = \"2s\"\nlength = \"500ms\"\n";

/// The app, with a file of its own open.
struct Editor {
    app: Harness<'static, TestApp>,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Editor {
    fn new(text: &str) -> Self {
        Self::with_overrides(text, &[])
    }

    fn with_overrides(text: &str, set: &[String]) -> Self {
        let folder = folder(&[("mine.toml", text)]);
        let path = folder.path().join("mine.toml");
        let opened = overrides::apply(files::open_scenario(&path).unwrap(), set).unwrap();
        Self { app: app(opened), path, _folder: folder }
    }

    /// Presses Ctrl+S, and returns what is then on disk.
    fn save(&mut self) -> String {
        self.app.shortcut(Keyboard::S);
        self.on_disk()
    }

    fn on_disk(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }

    fn is_starred(&self) -> bool {
        self.app.state().app.shell.title().contains('*')
    }

    fn send(&mut self, command: Command) {
        self.app.shell().carry_out(Intent::Command(command));
        self.app.run_steps(3);
    }

    fn show_duration(&mut self) -> egui::Rect {
        self.app.set_size(egui::vec2(1_296.0, 1_000.0));
        self.app.run_steps(3);
        for label in ["All controls", "Machine"] {
            self.app.click(label);
        }
        self.app.run_steps(30);
        self.app.get_by_label("Duration").rect()
    }
}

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
    // So soon afterwards, another click there is the second half of a double click.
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
    for label in ["Tick cost", "Tick rate", "Largest delta", "Allowance", "Hitch every"] {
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
        assert!(Protection::is_called_for(bench.run()), "{policy:?}");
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
            app.click(what);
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
fn a_save_keeps_line_ends_and_a_byte_order_mark() {
    for (mark, end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n")] {
        let text = mark.to_owned() + &PLAIN.replace('\n', end);
        let mut editor = Editor::new(&text);
        editor.app.press(Keyboard::S);
        let saved = editor.save();
        assert!(saved.starts_with(&text) && saved.len() > text.len(), "{saved:?}");
        assert_eq!(saved.matches(end).count(), saved.matches('\n').count());
    }
}

#[test]
#[cfg(unix)]
fn one_file_under_two_names_is_refused_and_a_dangling_link_is_written_through() {
    let folder = folder(&[("s.toml", PLAIN)]);
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("d")).unwrap();
    std::os::unix::fs::symlink("../z", path("d/link")).unwrap();
    std::os::unix::fs::symlink(".", path("here")).unwrap();
    for other_name in ["d/../z", "./z", "d/link", "here/z"] {
        let ran = tickscope(folder.path(), &format!("run s.toml --csv z --perfetto {other_name}"));
        assert!(
            ran.status == Some(2) && ran.err.contains("already an input or an output"),
            "{}",
            ran.err
        );
    }
    assert_eq!(tickscope(folder.path(), "run s.toml --csv d/link").status, Some(0));
    assert!(path("d/link").is_symlink());
    assert!(std::fs::read_to_string(path("z")).unwrap().starts_with("lane,frame,"));
}

#[test]
#[cfg(unix)]
fn a_signal_during_a_run_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let folder = folder(&[("old.csv", "precious")]);
        let files = || folder.path().read_dir().unwrap().count();
        let mut command =
            binary(folder.path(), "run stall --set duration=24h --csv old.csv --perfetto new.json");
        let mut child = heeding_interrupts(&mut command).spawn().unwrap();
        while files() < 3 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        let kill = format!("kill -{name} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(files(), 1);
        assert_eq!(std::fs::read_to_string(folder.path().join("old.csv")).unwrap(), "precious");
    }
}

/// Tests that a shell started in the background ignore Ctrl+C, and so would their children.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a signal's action can only be reset between fork and exec")]
fn heeding_interrupts(command: &mut std::process::Command) -> &mut std::process::Command {
    use std::os::unix::process::CommandExt;

    // SAFETY: `signal` is async-signal-safe.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        })
    }
}

#[test]
fn comments_stay_in_a_file_with_flat_keys_or_a_single_table() {
    let flat = include_str!("../../documents/flat-keys.toml");
    let mut editor = Editor::with_overrides(flat, &["refresh_hz=30".into()]);
    editor.save();
    editor.app.click("Overwrite");
    assert_eq!(editor.on_disk(), flat.replace("144", "30"));

    let mut editor = Editor::new(include_str!("../../documents/single-table.toml"));
    editor.app.press(Keyboard::P);
    editor.app.press(Keyboard::R);
    let saved = editor.save();
    assert!(!editor.is_starred(), "it was saved with no question");
    for comment in ["# top note", "# The one lane.\n[lane]", "# why fifty", "# why four"] {
        assert!(saved.contains(comment), "{saved}");
    }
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

#[test]
fn an_export_replaces_an_earlier_export_and_never_a_scenario_or_a_capture() {
    let homework = include_str!("../../documents/policy-homework.toml");
    let precious = [
        ("game.csv", "Application,ProcessID,msBetweenPresents\ngame.exe,7,16.5\ngame.exe,7,17\n"),
        ("bare.txt", "16\n17\n"),
        ("capframex.json", "{\"Hash\":\"1\",\"Runs\":[]}"),
        ("own.csv", "tick_hz,frames,frame_time_ms\n60,1,16\n60,2,17\n"),
        ("other.json", "{\"format\":\"theirs\",\"times\":[16,17]}"),
        ("ann.toml", homework),
        ("broken.toml", "version ="),
        ("scenario.txt", PLAIN),
        ("mistaken.txt", "version = 1\nlane.tick_hz ="),
    ];
    let folder =
        folder(&[&precious[..], &[("week.toml", homework), ("bob.toml", homework)]].concat());
    let mut editor = Editor::new(PLAIN);
    for (name, text) in precious {
        for command in ["--csv", "mark week.toml bob.toml --csv", "run stall --perfetto"] {
            let ran = tickscope(folder.path(), &format!("{command} {name}"));
            assert!(
                ran.status == Some(2) && ran.err.contains("an export never replaces"),
                "{}",
                ran.err
            );
        }
        editor.app.request(Request::UsePath(Purpose::Csv, folder.path().join(name)));
        editor.app.run_steps(3);
        assert!(editor.app.sees("an export never replaces"), "{name}");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    let exports = [
        "run stall --csv",
        "run stall --perfetto",
        "sweep stall --vary max_ticks=1..12 --csv",
        "mark week.toml bob.toml --csv",
        "run stall --csv",
    ];
    for command in exports {
        let ran = tickscope(folder.path(), &format!("{command} export"));
        assert_eq!(ran.status, Some(0), "{command}: {}", ran.err);
    }
}
