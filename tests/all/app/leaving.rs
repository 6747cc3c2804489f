//! Restarting, opening and quitting: what is asked about, what is kept, and what comes back.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use egui::Key as Keyboard;
use egui_kittest::Harness;
use tickscope::analysis::{Sweep, SweepAxis};
use tickscope::app::{
    Command, EditOptions, FileError, PreferenceStore, Purpose, Request, Shell, Storage, StoreError,
    UndoStack, Workbench,
};
use tickscope::desktop::files;
use tickscope::formats::preferences::{KeptScreen, Preferences};
use tickscope::formats::{built_in, capture, link};
use tickscope::machine::MachineSpec;
use tickscope::sim::{Disturbance, Key, Move, Value};

use super::sandbox::Sandbox;
use super::support::{
    Pretend, PretendClock, SECOND, TestApp, User, app, figure, folder, records, scenario, scripts,
    settle, workbench,
};

const HOMEWORK: &str =
    "version = 1\ntitle = 'Week 3'\neditable = ['tick_hz']\nexpect.lost_ms = 0\n";
const CAPTURE: &str = "frame_time_ms\n16\n17\n";

fn edited_link() -> Harness<'static, TestApp> {
    let homework = tickscope::formats::scenario::parse(HOMEWORK, "").unwrap();
    let fragment = link::fragment_holding(&homework, None).unwrap();
    let mut app = app(link::open(&format!("#{fragment}")).unwrap());
    app.enter("Tick rate value", "33");
    app
}

#[test]
fn undoing_the_restart_of_a_live_run_that_had_no_edits_brings_back_its_frames() {
    let mut bench = workbench(scenario("machine.mode = 'live'"));
    Pretend::default().run(&mut bench, 100);
    let before = records(&bench, 0);
    for command in [Command::Restart, Command::Undo] {
        bench.apply(command).unwrap();
    }
    assert!(before.len() > 90 && records(&bench, 0).starts_with(&before));
}

#[test]
fn a_capture_does_not_replace_edited_homework_unasked() {
    let folder = folder(&[("week.toml", HOMEWORK), ("game.csv", CAPTURE)]);
    let mut app = app(files::open_scenario(&folder.path().join("week.toml")).unwrap());
    app.enter("Tick rate value", "33");
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.sees("week.toml has changes that are not saved"));
    app.click("Discard");
    assert!(app.bench().run().machine().capture().is_some());
    app.shortcut(Keyboard::Q);
    assert!(app.shell().is_done(), "the user has been asked once");
}

#[test]
fn quitting_asks_about_work_that_was_put_aside_and_goes_on_once_it_is_saved() {
    let folder = folder(&[]);
    let mut app = edited_link();
    app.press(Keyboard::Home);
    assert!(app.shell().has_unsaved_work());
    app.shortcut(Keyboard::Q);
    assert!(app.sees("\"Week 3\" has changes that are not saved") && !app.shell().is_done());
    app.click("Save");
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("answer")));
    let saved = files::open_scenario(&folder.path().join("answer.toml")).unwrap().scenario;
    assert!(saved.starting_settings(0).tick_hz == 33.0 && app.shell().is_done());
}

#[test]
fn cancelling_the_save_cancels_the_quitting_for_good() {
    let folder = folder(&[]);
    let mut app = edited_link();
    app.shortcut(Keyboard::Q);
    app.click("Save");
    app.click("Cancel");
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("answer")));
    assert!(app.shell().title().starts_with("answer.toml") && !app.shell().is_done());
}

#[test]
fn going_back_to_an_opening_finds_it_as_it_was_left() {
    let mut app = edited_link();
    let opening = app.bench().document().opening();
    app.request(Request::OpenLesson(&built_in::LESSONS[0]));
    app.request(Request::Return(opening));
    assert_eq!(app.settings(0).tick_hz, 33.0);
}

fn keeping(first_screen: Option<&str>) -> Preferences {
    let mut preferences = Preferences::default();
    preferences.kept[KeptScreen::First] = first_screen.map(Into::into);
    preferences
}

fn kept(app: &mut Harness<'static, TestApp>) -> Option<Arc<str>> {
    app.shell().kept_texts()[KeptScreen::First].clone()
}

fn first_screen(stored: Option<&str>) -> Harness<'static, TestApp> {
    let mut app = app(built_in::first_screen());
    app.shell().recall(&keeping(stored));
    app.run_steps(3);
    app
}

#[test]
fn a_first_screen_that_was_set_up_is_there_next_time_and_a_few_sliders_are_not() {
    let mut app = first_screen(None);
    app.enter("Tick rate value", "33");
    assert!(kept(&mut app).is_none() && !app.shell().has_unsaved_work());
    app.command(Command::AddLane(0, Vec::new()));
    app.command(Command::Set(Key::TickHz, Value::Number(44.0)));
    app.request(Request::OpenLesson(&built_in::LESSONS[0]));
    app.shortcut(Keyboard::Q);
    assert!(app.shell().is_done());

    let mut next = first_screen(kept(&mut app).as_deref());
    let rates = |app: &Harness<TestApp>| [0, 1].map(|lane| app.settings(lane).tick_hz);
    assert!(rates(&next) == [33.0, 44.0] && next.sees("set up last time"));
    next.request(Request::OpenLesson(&built_in::LESSONS[0]));
    next.press(Keyboard::Home);
    assert_eq!(rates(&next), [33.0, 44.0]);
    let folder = folder(&[("game.csv", CAPTURE)]);
    next.request(Request::OpenPath(folder.path().join("game.csv")));
    next.wait_until(|app| app.bench().run().machine().capture().is_some());
    next.press(Keyboard::Home);
    assert!(rates(&next) == [33.0, 44.0] && next.bench().run().machine().is_live());
    next.choose(&["Edit", "Reset the first screen"]);
    assert!(next.bench().run().tracks().len() == 1 && kept(&mut next).is_none());
    assert!(!next.shell().has_unsaved_work(), "the user has asked for a clean screen");
}

#[test]
fn a_first_screen_that_cannot_be_kept_is_asked_about() {
    let mut app = first_screen(None);
    app.command(Command::AddLane(0, Vec::new()));
    app.shell().report_store_error(&StoreError::File(FileError::StorageRefused));
    app.shortcut(Keyboard::Q);
    assert!(app.sees("The first screen has changes that are not saved") && !app.shell().is_done());
}

#[derive(Clone, Default)]
struct SharedBytes(Rc<RefCell<Option<Vec<u8>>>>);

impl Storage for SharedBytes {
    fn name(&self) -> String {
        "the bytes".into()
    }

    fn read(&self) -> Result<Option<Vec<u8>>, FileError> {
        Ok(self.0.borrow().clone())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.0.replace(Some(bytes.into()));
        Ok(())
    }

    fn set_aside(&self) -> Result<(), FileError> {
        unreachable!("nothing here is damaged")
    }
}

#[test]
fn one_window_never_overwrites_the_first_screen_of_another() {
    let bytes = SharedBytes::default();
    let [mut first, mut second] = [0, 1].map(|_| PreferenceStore::new(bytes.clone()));
    let with = |text: &str| keeping(Some(text));
    first.store(with("one")).unwrap();
    second.store(Preferences { zoom: 2.0, ..Preferences::default() }).unwrap();
    assert!(matches!(second.store(with("two")), Err(StoreError::Taken(_))));
    assert_eq!(PreferenceStore::new(bytes).load().unwrap(), with("one"));
}

#[test]
fn quitting_asks_about_a_first_screen_that_another_window_has_changed_or_reset() {
    for theirs in [Some("theirs"), None] {
        let bytes = SharedBytes::default();
        let [mut own, mut other] = [0, 1].map(|_| PreferenceStore::new(bytes.clone()));
        let mut app = first_screen(None);
        app.command(Command::AddLane(0, Vec::new()));
        own.store(keeping(kept(&mut app).as_deref())).unwrap();
        own.check().unwrap();
        other.load().unwrap();
        other.store(keeping(theirs)).unwrap();

        app.request(Request::Quit);
        assert!(app.shell().is_done());
        app.shell().report_store_error(&own.check().unwrap_err());
        app.run_steps(3);
        assert!(app.sees("The first screen has changes") && !app.shell().is_done());
    }
}

#[test]
fn captures_that_are_opened_again_and_again_stay_within_the_budget() {
    // Each has 8 MB of deltas, and a run of it keeps more.
    let text = format!("delta_ns\n{}", "16000000\n".repeat(1_000_000));
    let mut bench = Workbench::with_budget(
        built_in::for_captures().into(),
        scripts(),
        UndoStack::USUAL_BUDGET / 4,
    );
    let mut streams = Vec::new();
    for _ in 0..8 {
        let capture = capture::read(text.as_bytes()).unwrap();
        streams.push(std::sync::Arc::downgrade(&capture.contents.streams[0]));
        bench.apply(Command::UseCapture(Some(Box::new(capture)))).unwrap();
    }
    let held = streams.iter().filter(|stream| stream.strong_count() > 0).count();
    assert!((2..=5).contains(&held), "32 MiB has room for at most four, and one is open: {held}");
    let undone: Vec<String> = (0..7)
        .map(|_| bench.apply_with(Command::Undo, EditOptions::default()).unwrap().unwrap())
        .collect();
    assert_eq!(undone[0], "Undid: choice of capture.");
    assert!(undone[6].contains("Its capture was let go"), "{undone:?}");
}

#[test]
fn a_lane_that_is_added_from_a_sweep_gives_its_cells_figures() {
    let mut bench = workbench(scenario("lane.tick_hz = 20"));
    for command in [Command::Seek(SECOND), Command::Disturb(Disturbance::Hitch { length: SECOND })]
    {
        settle(&mut bench, command);
    }
    let axes = vec![SweepAxis::parse(Key::MaxTicks, "14").unwrap()];
    let sweep = Sweep::new(
        &bench.document().restarted_with_events(),
        0,
        MachineSpec::Model,
        axes,
        scripts(),
    )
    .unwrap();
    sweep.fill_cells(false);
    // The stalled frame takes 61 refreshes, so 20 ticks are due.
    assert_eq!(figure(sweep.cells().flatten().next().unwrap(), "dropped_ticks"), 6.0);
    settle(&mut bench, Command::AddLane(0, sweep.settings_of(0)));
    assert_eq!(settle(&mut bench, Command::Seek(5 * SECOND)).total_dropped_ticks, 6);
    // A restart still drops a stall that was never saved.
    settle(&mut bench, Command::Restart);
    assert!(bench.document().scenario().schedule.events.is_empty());
}

#[test]
fn a_capture_that_is_still_loading_does_not_follow_the_user_home() {
    let folder = folder(&[("game.csv", CAPTURE), ("other.csv", CAPTURE)]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.request(Request::Reset);
    // Once a later load has come, the first has had its chance.
    app.request(Request::UsePath(Purpose::Compare, folder.path().join("other.csv")));
    app.wait_until(|app| app.bench().session().captures().other.is_some());
    assert!(app.bench().session().captures().loaded.is_none());

    app.request(Request::OpenPath(folder.path().join("game.csv")));
    assert!(app.shell().is_working());
    app.request(Request::Reset);
    assert!(!app.shell().is_working());
}

#[test]
fn quitting_waits_for_an_export_and_stays_to_say_that_it_failed() {
    let folder = folder(&[]);
    for (name, fails) in [("frames.csv", false), ("no folder/frames.csv", true)] {
        let mut app = app(built_in::first_screen());
        app.request(Request::UsePath(Purpose::Csv, folder.path().join(name)));
        app.request(Request::Quit);
        assert!(!app.shell().is_done());
        app.wait_until(|app| {
            app.state().app.shell.is_done() || app.sees("its folder does not exist")
        });
        assert_eq!(app.shell().is_done(), !fails);
    }
    // The system may also close the app with no question.
    let mut app = app(built_in::first_screen());
    app.request(Request::UsePath(Purpose::Csv, folder.path().join("no folder/frames.csv")));
    assert!(matches!(app.shell().finish(), Err(FileError::NoFolder(_))));
}

#[test]
fn a_first_screen_that_was_saved_is_asked_about_like_any_file() {
    let folder = folder(&[]);
    let mut app = first_screen(None);
    app.command(Command::AddLane(0, Vec::new()));
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("mine.toml")));
    app.command(Command::Set(Key::TickHz, Value::Number(44.0)));
    for request in [Request::OpenLesson(&built_in::LESSONS[0]), Request::Quit] {
        app.request(request);
        app.run_steps(3);
        assert!(app.sees("mine.toml has changes that are not saved. Save them"));
        app.click("Cancel");
    }
}

#[test]
fn undoing_an_opening_asks_about_its_play_and_cancels_a_capture_that_is_loading() {
    let game = "version = 1\nscene.kind = 'platformer'\n";
    let folder = folder(&[("game.toml", game), ("game.csv", CAPTURE)]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.toml")));
    app.command(Command::Steer(Move::Press));
    app.shortcut(Keyboard::Z);
    assert!(app.sees("game.toml has play that is not saved. Save it before"));
    app.click("Save");
    assert!(app.bench().document().origin().is_first_screen);
    let saved = files::open_scenario(&folder.path().join("game.toml")).unwrap().scenario;
    assert!(saved.schedule.play.start().is_some());

    app.command(Command::Redo);
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.shell().carry_out(Command::Undo.into());
    assert!(app.bench().document().origin().is_first_screen && !app.shell().is_working());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.shell().carry_out(Command::Redo.into());
    assert!(app.shell().title().starts_with("game.toml") && !app.shell().is_working());
}

#[test]
fn quitting_asks_about_play_from_before_a_restart_unless_newer_play_was_saved() {
    let folder = folder(&[("game.toml", "version = 1\nscene.kind = 'platformer'\n")]);
    let open = || files::open_scenario(&folder.path().join("game.toml")).unwrap();
    let played_and_restarted = || {
        let mut app = app(open());
        for command in [Command::Steer(Move::Press), Command::Restart, Command::Restart] {
            app.command(command);
        }
        app
    };
    let mut app = played_and_restarted();
    app.shortcut(Keyboard::S);
    app.shortcut(Keyboard::Q);
    assert!(app.sees("game.toml has play that is not saved. You put it aside earlier."));
    app.click("Save");
    assert!(app.shell().is_done() && open().scenario.schedule.play.start().is_some());

    std::fs::write(folder.path().join("game.toml"), "version = 1\nscene.kind = 'platformer'\n")
        .unwrap();
    let mut played_again = played_and_restarted();
    played_again.command(Command::Steer(Move::Aim(250)));
    played_again.shortcut(Keyboard::S);
    for command in [Command::Undo, Command::Undo, Command::Redo, Command::Redo] {
        played_again.command(command);
    }
    played_again.shortcut(Keyboard::Q);
    assert!(played_again.shell().is_done() && open().scenario.schedule.play.presses.is_empty());
}

#[test]
fn play_from_before_a_restart_is_saved_beside_a_file_that_has_newer_changes() {
    let folder = folder(&[("game.toml", "version = 1\nscene.kind = 'platformer'\n")]);
    let open = |name: &str| files::open_scenario(&folder.path().join(name)).unwrap();
    let mut app = app(open("game.toml"));
    for command in [Command::Steer(Move::Press), Command::Restart, Command::SetDuration(SECOND)] {
        app.command(command);
    }
    app.shortcut(Keyboard::Q);
    assert!(app.sees("game.toml has changes that are not saved. Save them"));
    app.click("Save");
    assert!(app.sees("game.toml has play that is not saved"));
    app.run_steps(40);
    app.click("Save");
    app.request(Request::Answer(None));
    app.shortcut(Keyboard::S);
    assert!(app.sees("game.toml has changed since this play"));
    app.request(Request::Answer(None));
    app.shortcut(Keyboard::Q);
    app.request(Request::Answer(Some(true)));
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("play.toml")));
    assert!(app.shell().is_done());
    assert_eq!(open("game.toml").scenario.duration, SECOND);
    assert_eq!(open("play.toml").scenario.schedule.play.presses.len(), 1);
}

#[test]
fn saving_asks_before_it_removes_play_from_the_file() {
    use Command::{Redo, Restart, Undo};
    let [press, aim] = [Move::Press, Move::Aim(250)].map(Command::Steer);
    let longer = Command::SetDuration(20 * SECOND);
    for (before_saving, after_saving) in [
        (vec![press, Restart, aim.clone()], vec![Undo]),
        (vec![Restart, aim.clone()], vec![Undo]),
        (vec![Restart, aim.clone()], vec![Undo, longer]),
        (vec![Restart, aim.clone()], vec![Undo, Restart]),
        (vec![aim.clone(), Restart, Undo], vec![Redo]),
        (vec![Command::Seek(2 * SECOND), aim], vec![Restart, Command::Steer(Move::Aim(900))]),
    ] {
        let folder = folder(&[("game.toml", "version = 1\nscene.kind = 'platformer'\n")]);
        let open = || files::open_scenario(&folder.path().join("game.toml")).unwrap();
        let is_aim_on_disk = || open().scenario.schedule.play.aims.iter().any(|aim| aim.1 == 250);
        let mut app = app(open());
        for command in before_saving {
            app.command(command);
        }
        app.shortcut(Keyboard::S);
        for command in after_saving {
            app.command(command);
        }
        app.shortcut(Keyboard::S);
        assert!(app.sees("game.toml holds play that this run lacks") && is_aim_on_disk());
        app.request(Request::Answer(None));
        app.shortcut(Keyboard::Q);
        app.click("Save");
        assert!(app.sees("game.toml holds play that this run lacks") && is_aim_on_disk());
        app.request(Request::Answer(Some(true)));
        assert!(app.shell().is_done() && !is_aim_on_disk());
    }
}

#[test]
fn playing_on_after_a_save_is_saved_with_no_question() {
    let folder = folder(&[("game.toml", "version = 1\nscene.kind = 'platformer'\n")]);
    let open = || files::open_scenario(&folder.path().join("game.toml")).unwrap();
    let mut app = app(open());
    for presses in 1..=3 {
        app.command(Command::Steer(Move::Press));
        app.shortcut(Keyboard::S);
        assert_eq!(open().scenario.schedule.play.presses.len(), presses);
    }
}

#[test]
fn undo_in_the_menu_asks_about_play_as_its_key_does() {
    let folder = folder(&[("game.toml", "version = 1\nscene.kind = 'platformer'\n")]);
    let mut app = app(built_in::first_screen());
    app.request(Request::OpenPath(folder.path().join("game.toml")));
    app.command(Command::Steer(Move::Press));
    app.click("Edit");
    app.click("Undo opening game.toml");
    assert!(app.sees("game.toml has play that is not saved. Save it before"));
}

#[test]
fn save_as_never_replaces_a_capture() {
    let folder = folder(&[("game.csv", CAPTURE)]);
    let mut app = edited_link();
    app.request(Request::UsePath(Purpose::SaveAs, folder.path().join("game.csv")));
    app.run_steps(3);
    assert!(app.sees("a scenario never replaces one"));
    assert_eq!(std::fs::read_to_string(folder.path().join("game.csv")).unwrap(), CAPTURE);
}

fn edited_link_on(platform: Sandbox<PretendClock>) -> Shell {
    let homework = tickscope::formats::scenario::parse(HOMEWORK, "").unwrap();
    let opened = link::open(&format!("#{}", link::fragment_holding(&homework, None).unwrap()));
    let mut shell = Shell::new(Workbench::new(opened.unwrap(), scripts()), Box::new(platform));
    shell.carry_out(Command::Set(Key::TickHz, Value::Number(33.0)).into());
    shell
}

#[test]
fn a_recording_whose_pipe_closes_asks_before_it_quits() {
    let mut platform = Sandbox::new(PretendClock::default());
    platform.has_closed_pipe = true;
    let mut shell = edited_link_on(platform);
    shell.poll();
    assert!(shell.notices.question.is_some() && !shell.is_done());
    shell.carry_out(Request::Answer(Some(false)).into());
    assert!(shell.is_done());
}

#[test]
fn save_as_writes_what_was_open_when_its_dialog_came_up() {
    let folder = folder(&[("game.csv", CAPTURE)]);
    let (dialog, chosen_paths) = std::sync::mpsc::channel();
    let mut platform = Sandbox::new(PretendClock::default());
    platform.chosen_paths = Some(chosen_paths);
    let mut shell = edited_link_on(platform);
    shell.carry_out(Request::OpenPath(folder.path().join("game.csv")).into());
    shell.carry_out(Request::Save.into());
    while shell.is_working() {
        shell.poll();
    }
    assert!(shell.bench.run().machine().capture().is_some());
    dialog.send(folder.path().join("answer.toml")).unwrap();
    shell.poll();
    let saved = files::open_scenario(&folder.path().join("answer.toml")).unwrap().scenario;
    assert!(saved.title == "Week 3" && saved.starting_settings(0).tick_hz == 33.0);
}

#[test]
fn a_capture_is_no_change_to_a_file_whatever_the_order_of_its_events() {
    let text = "version = 1\nhitch = { at = '1s', length = '1s' }\nwork = { at = '2s', jobs = 1, cost = '1ms' }\n";
    let folder = folder(&[("mine.toml", text), ("game.csv", CAPTURE)]);
    let mut app = app(files::open_scenario(&folder.path().join("mine.toml")).unwrap());
    app.request(Request::OpenPath(folder.path().join("game.csv")));
    app.wait_until(|app| app.bench().run().machine().capture().is_some());
    assert_eq!(app.shell().title(), "mine.toml - tickscope");
}
