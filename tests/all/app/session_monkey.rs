//! A user who edits, plays, restarts, opens, follows links and quits at random never loses work
//! unasked.

use std::collections::HashMap;
use std::sync::Arc;

use tickscope::app::{
    App, Command, Departure, Gesture, Intent, Purpose, Question, Request, Shell, Workbench,
};
use tickscope::desktop::files;
use tickscope::document::{Document, LaneSpec, OpeningId, Scenario};
use tickscope::formats::preferences::Preferences;
use tickscope::formats::{built_in, link, scenario};
use tickscope::machine::{Host, Mode};
use tickscope::sim::{Disturbance, Key, Move, Play, Value};
use tickscope::world::random::Random;

use super::monkey::Monkey;
use super::sandbox::Sandbox;
use super::support::{FRAME, MS, PretendClock, folder, scripts};

const FIRST_FILE: &str = "# Mine.\nversion = 1\nscene.kind = \"follower\"\n";
/// The first holds a few runs and captures. The second holds only about twenty documents.
/// Unsaved work may take half of a budget, so the lesson, which is the largest, must fit in the rest.
const BUDGETS: [usize; 2] = [2_000_000, 90_000];

const LONGEST_LAUNCH: usize = 60;

/// One launch of the app, and the monkey's own account of what it has made in it.
struct Launch {
    app: App,
    folder: tempfile::TempDir,
    budget: usize,
    /// What each file or link held when it was opened, or last saved, by its name.
    stored: HashMap<String, Scenario>,
    /// The newest state of each opening that differs from that, and has not been asked about.
    work: HashMap<OpeningId, (String, Scenario)>,
    /// The newest play of each opening, until it is saved or discarded.
    plays: HashMap<OpeningId, (String, Arc<Play>)>,
    /// The lanes that were last seen on the first screen, if there were several.
    first_screen: Option<Vec<LaneSpec>>,
    steps: usize,
    questions: usize,
}

impl Launch {
    fn new(budget: usize) -> Self {
        let capture = format!("frame_time_ms\n{}", "16\n17\n".repeat(500));
        let folder = folder(&[("first.toml", FIRST_FILE), ("game.csv", &capture)]);
        let opened = files::open_scenario(&folder.path().join("first.toml")).unwrap();
        let stored = HashMap::from([("first.toml".into(), opened.scenario.clone())]);
        let bench = Workbench::with_budget(opened.into(), scripts(), budget);
        let mut app = App::new(Shell::new(bench, Box::new(Sandbox::new(PretendClock::default()))));
        app.shell.recall(&Preferences::default());
        let (work, plays) = (HashMap::new(), HashMap::new());
        Self {
            app,
            folder,
            budget,
            stored,
            work,
            plays,
            first_screen: None,
            steps: 0,
            questions: 0,
        }
    }

    /// The launch after this one, which has only what this one has stored in the preferences.
    fn next(self, budget: usize) -> Self {
        let mut next = Self { first_screen: self.first_screen, ..Self::new(budget) };
        let kept = self.app.shell.kept_texts().clone();
        next.app.shell.recall(&Preferences { kept, ..Preferences::default() });
        next
    }

    fn bench(&mut self) -> &mut Workbench {
        &mut self.app.shell.bench
    }

    fn act(&mut self, monkey: &mut Monkey, number: usize) {
        let tick_rate = Value::Number(monkey.pick(&[20.0, 30.0, 45.0]));
        let edits = [
            Command::Set(Key::TickHz, tick_rate),
            Command::Disturb(Disturbance::Hitch { length: 100 * MS }),
            Command::AddLane(0, Vec::new()),
            Command::RemoveLane(1),
            Command::UseMode(monkey.pick(&[Mode::Model, Mode::Model, Mode::Live])),
            Command::Restart,
        ];
        let opening = self.bench().document().opening();
        match monkey.below(50) {
            0..=19 => {
                self.app.shell.carry_out(Intent::Command(edits[monkey.below(edits.len())].clone()));
            }
            20..=22 => {
                // A click in the menu is a gesture, and a key is none.
                let command = if monkey.below(2) == 0 { Command::Undo } else { Command::Redo };
                let clicked = Intent::During(Gesture(number as u64), command.clone());
                self.app.shell.carry_out(if monkey.below(2) == 0 {
                    clicked
                } else {
                    command.into()
                });
                // Whoever undoes an opening has already undone what they made in it.
                self.work.remove(&opening);
            }
            23..=25 => {
                let path = self.folder.path().join(format!("file-{number}.toml"));
                std::fs::write(&path, FIRST_FILE).unwrap();
                self.stored.insert(
                    format!("file-{number}.toml"),
                    scenario::parse(FIRST_FILE, "").unwrap(),
                );
                self.app.request(Request::OpenPath(path));
            }
            26..=31 => {
                let mut shared = scenario::parse(FIRST_FILE, "").unwrap();
                shared.title = format!("link {number}");
                let fragment = link::fragment_holding(&shared, None).unwrap();
                self.stored.insert(format!("\"{}\"", shared.title), shared);
                self.app.request(Request::OpenLink(format!("#{fragment}")));
            }
            32 | 33 => self.app.request(Request::OpenPath(self.folder.path().join("game.csv"))),
            34 => self.app.request(Request::OpenLesson(&built_in::LESSONS[3])),
            35..=37 => self.go_to_the_first_screen(),
            38 | 39 => self.app.request(Request::Return(OpeningId(monkey.below(8) as u64))),
            40..=45 => {
                let aim = Move::Aim(monkey.below(1_000) as u16);
                self.app.shell.carry_out(Intent::Command(Command::Steer(aim)));
            }
            46 | 47 => self.save(),
            _ => self.app.request(Request::Quit),
        }
        self.app.shell.poll();
        while self.app.shell.notices.loading.is_some() {
            std::thread::yield_now();
            self.app.shell.poll();
        }
        _ = self.bench().update(&mut Host::frozen(), FRAME);
    }

    fn save(&mut self) {
        let Some(path) = self.bench().document().origin().path.clone() else { return };
        self.app.request(Request::Save);
        if self.app.shell.notices.question.is_some() {
            return;
        }
        let saved = files::open_scenario(&path).unwrap().scenario;
        assert_eq!(saved.schedule.play, self.bench().run().schedule().play);
        self.read_saved_files();
    }

    fn go_to_the_first_screen(&mut self) {
        self.app.request(Request::FirstScreen);
        if self.app.shell.notices.question.is_none() {
            assert_eq!(several_lanes(self.app.shell.bench.document()), self.first_screen);
        }
    }

    fn answer_questions(&mut self, monkey: &mut Monkey, number: usize) {
        while let Some(question) = self.app.shell.notices.question.clone() {
            self.questions += 1;
            // Work comes to the screen to be saved.
            self.note_first_screen();
            self.note_new_name();
            let request = match question {
                Question::Choice { text, .. } => {
                    let answer = monkey.pick(&[None, Some(true), Some(false), Some(false)]);
                    if answer == Some(false) {
                        self.work.retain(|_, (name, _)| !text.starts_with(&*name));
                        self.plays.retain(|_, (name, _)| !text.starts_with(&*name));
                    }
                    Request::Answer(answer)
                }
                _ => Request::UsePath(
                    Purpose::SaveAs,
                    self.folder.path().join(format!("saved-{number}-{}.toml", self.questions)),
                ),
            };
            self.app.request(request);
            self.app.shell.poll();
            self.read_saved_files();
        }
    }

    /// Work that is in a file on the disk is safe.
    fn read_saved_files(&mut self) {
        for entry in self.folder.path().read_dir().unwrap().flatten() {
            if let Ok(opened) = files::open_scenario(&entry.path()) {
                let is_saved = |own: &Scenario| {
                    own.lanes == opened.scenario.lanes && own.title == opened.scenario.title
                };
                let name = entry.file_name().into_string().unwrap();
                if self.stored.get(&name) != Some(&opened.scenario) {
                    self.work.retain(|_, (own_name, own)| {
                        !(is_saved(own) && (*own_name == name || name.starts_with("saved")))
                    });
                    self.plays.retain(|_, (_, play)| *play != opened.scenario.schedule.play);
                    self.stored.insert(name, opened.scenario);
                }
            }
        }
    }

    /// Save As gives an opening the name of its file.
    fn note_new_name(&mut self) {
        let document = self.app.shell.bench.document();
        if let Some((name, _)) = self.plays.get_mut(&document.opening()) {
            name.clone_from(&document.file().name);
        }
    }

    fn note_first_screen(&mut self) {
        let document = self.app.shell.bench.document();
        if document.origin().is_first_screen {
            self.first_screen = several_lanes(document);
        }
    }

    fn note_what_is_on_screen(&mut self) {
        self.note_first_screen();
        let document = self.app.shell.bench.document();
        let (name, scenario) = (document.file().name.clone(), document.scenario());
        let play = &self.app.shell.bench.run().schedule().play;
        if self.stored.get(&name).is_some_and(|own| !play.is_empty() && own.schedule.play != *play)
        {
            self.plays.insert(document.opening(), (name.clone(), play.clone()));
        }
        // Reading a file puts its kinds of event in one order.
        let written = |own: &Scenario| {
            let text = String::from_utf8(scenario::to_save(own, &[]).unwrap()).unwrap();
            scenario::parse(&text, "").unwrap()
        };
        if self.stored.get(&name).is_some_and(|stored| written(stored) != written(scenario)) {
            self.work.insert(document.opening(), (name, scenario.clone()));
        } else {
            self.work.remove(&document.opening());
        }
    }

    /// Undoes everything and redoes it, looking on the way for each piece of work.
    fn check(&mut self) {
        let mut missing = self.work.clone();
        let mut missing_plays = self.plays.clone();
        let (budget, bench) = (self.budget, self.bench());
        let on_screen = bench.document().scenario().clone();
        let mut undone = 0;
        loop {
            let document = bench.document();
            missing.retain(|opening, (_, own)| {
                *opening != document.opening() || own != document.scenario()
            });
            let (here, play) = (document.opening(), &bench.run().schedule().play);
            missing_plays.retain(|opening, (_, own)| *opening != here || own != play);
            assert!(bench.stack().bytes(bench.session()) <= budget);
            if bench.leave(&Departure::Undo, &[here], &[]).is_err() {
                break;
            }
            undone += 1;
        }
        assert!(missing.is_empty(), "undo does not reach {missing:?}");
        assert!(missing_plays.is_empty(), "undo does not reach {missing_plays:?}");
        let first = bench.document();
        // Play is no edit, so it stays once it has been saved.
        let mut unplayed = first.scenario().clone();
        unplayed.schedule.play = Arc::default();
        let written = scenario::to_save(&unplayed, &first.origin().bytes).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), FIRST_FILE);
        for _ in 0..undone {
            bench.apply(Command::Redo).unwrap();
        }
        assert_eq!(*bench.document().scenario(), on_screen);
    }
}

fn several_lanes(document: &Document) -> Option<Vec<LaneSpec>> {
    Some(document.restarted().lanes.clone()).filter(|lanes| lanes.len() > 1)
}

fn session_monkey(steps: usize) {
    let mut monkey = Monkey(Random::new(22));
    let (mut quits, mut questions) = (0, 0);
    let mut launch = Launch::new(BUDGETS[0]);
    for number in 0..steps {
        // Each check undoes everything, so a long launch would take too long to check.
        if launch.steps < LONGEST_LAUNCH {
            launch.act(&mut monkey, number);
        } else {
            launch.app.request(Request::Quit);
        }
        launch.steps += 1;
        launch.answer_questions(&mut monkey, number);
        if launch.app.shell.is_done() {
            assert!(launch.work.is_empty(), "quitting lost {:?}", launch.work);
            assert!(launch.plays.is_empty(), "quitting lost {:?}", launch.plays);
            quits += 1;
            questions += launch.questions;
            launch = launch.next(BUDGETS[quits % 2]);
        }
        launch.note_what_is_on_screen();
        launch.check();
    }
    assert!(quits > steps / 200 && questions > steps / 30, "{quits} quits, {questions} questions");
}

#[test]
fn no_work_is_lost_unasked_and_the_stack_keeps_to_its_budget() {
    session_monkey(400);
}

#[test]
#[ignore = "long"]
fn soak_of_the_session_monkey() {
    session_monkey(10_000);
}
