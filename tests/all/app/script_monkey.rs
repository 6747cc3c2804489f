//! A user who types code, moves about and quits at random never loses that code unasked.

use tickscope::app::{App, Command, Departure, Intent, Question, Request, Shell, Workbench};
use tickscope::document::{Check, Scenario};
use tickscope::formats::preferences::{KeptTexts, Preferences};
use tickscope::formats::{built_in, link};
use tickscope::machine::Host;
use tickscope::world::random::Random;

use super::monkey::Monkey;
use super::sandbox::Sandbox;
use super::support::{FRAME, PretendClock, folder, scenario, scripted, scripts, starting_point};

const LONGEST_LAUNCH: usize = 40;

struct Typist {
    app: App,
    folder: tempfile::TempDir,
    /// Each piece of code has a mark of its own. These have not been given up.
    marks: Vec<String>,
}

fn launch(kept: KeptTexts) -> App {
    let bench = Workbench::new(built_in::your_loop(), scripts());
    let mut app = App::new(Shell::new(bench, Box::new(Sandbox::new(PretendClock::default()))));
    app.shell.recall(&Preferences { kept, ..Preferences::default() });
    app
}

fn has_mark(scenario: &Scenario, mark: &str) -> bool {
    scenario.scripts().any(|script| script.contains(mark))
}

impl Typist {
    fn give_up_what_is_on_screen(&mut self) {
        let scenario = self.app.shell.bench.document().scenario();
        self.marks.retain(|mark| !has_mark(scenario, mark));
    }

    fn command(&mut self, command: Command) {
        if matches!(command, Command::Undo | Command::Redo | Command::RemoveLane(_)) {
            self.give_up_what_is_on_screen();
        }
        self.app.shell.carry_out(Intent::Command(command));
    }

    fn type_code(&mut self, monkey: &mut Monkey, number: usize) {
        let Some(lane) = self.app.shell.bench.session().scripted_lane() else { return };
        let code = starting_point(monkey.pick(&["fixed-step", "uncapped", "native-frame-skip"]));
        let mark = format!("// Mark {number}.");
        self.give_up_what_is_on_screen();
        let ending = monkey.pick(&["", "", "oops("]);
        self.command(Command::SetScript(lane, format!("{mark}\n{code}{ending}").into()));
        self.marks.push(mark);
    }

    fn act(&mut self, monkey: &mut Monkey, number: usize) {
        let sound = starting_point("fixed-step");
        let shared = link::fragment_holding(&scenario(&scripted("", &sound)), None).unwrap();
        let lesson = built_in::LESSONS.iter().find(|own| own.name == "write-it").unwrap();
        let requests = [
            Request::FirstScreen,
            Request::YourLoop(None),
            Request::YourLoop(Some(sound.as_str().into())),
            Request::OpenLink("#loop".into()),
            Request::OpenLink("#lesson=write-it&step=2".into()),
            Request::OpenLink(format!("#{shared}")),
            Request::OpenLesson(lesson),
            Request::BackToLesson,
            Request::OpenPath(self.folder.path().join("mine.js")),
            Request::Save,
        ];
        let commands = [
            Command::GoToStep(monkey.below(5)),
            Command::LeaveLesson,
            Command::Restart,
            Command::RunScripts,
            Command::ShowCheck(Some((0, monkey.pick(Check::ALL)))),
        ];
        match monkey.below(10) {
            0..=2 => self.type_code(monkey, number),
            3..=5 => self.app.request(requests[monkey.below(requests.len())].clone()),
            6 | 7 => self.command(commands[monkey.below(commands.len())].clone()),
            _ => self.command(monkey.command()),
        }
        self.app.shell.poll();
        _ = self.app.shell.bench.update(&mut Host::frozen(), 10 * FRAME);
    }

    /// Whoever is asked, and goes on, has given up whatever that costs.
    fn answer_questions(&mut self, monkey: &mut Monkey, insists: bool) -> bool {
        let mut has_agreed = false;
        while let Some(question) = self.app.shell.notices.question.clone() {
            let is_a_choice = matches!(question, Question::Choice { .. });
            let answer = (is_a_choice && (insists || monkey.below(3) > 0)).then_some(false);
            has_agreed |= answer.is_some();
            if answer.is_some() && format!("{question:?}").contains("takes the place of the code") {
                self.give_up_what_is_on_screen();
            }
            self.app.request(Request::Answer(answer));
        }
        has_agreed
    }

    /// The marks that neither the preferences, nor the file, nor undo would bring back.
    fn lost_marks(&mut self) -> Vec<String> {
        let file = std::fs::read_to_string(self.folder.path().join("mine.js")).unwrap();
        let stored = format!("{:?}{file}", self.app.shell.kept_texts());
        let mut lost = self.marks.clone();
        lost.retain(|mark| !stored.contains(mark));
        if self.app.shell.is_done() {
            return lost;
        }
        let bench = &mut self.app.shell.bench;
        let mut undone = 0;
        loop {
            lost.retain(|mark| !has_mark(bench.document().scenario(), mark));
            let here = bench.document().opening();
            if lost.is_empty() || bench.leave(&Departure::Undo, &[], &[here]).is_err() {
                break;
            }
            undone += 1;
        }
        for _ in 0..undone {
            let here = bench.document().opening();
            bench.leave(&Departure::Redo, &[], &[here]).unwrap();
        }
        lost
    }
}

fn script_monkey(steps: usize) {
    let mut monkey = Monkey(Random::new(25));
    let folder = folder(&[("mine.js", &starting_point("set-timeout"))]);
    let mut typist = Typist { app: launch(KeptTexts::default()), folder, marks: Vec::new() };
    let mut kept_over_a_launch = 0;
    for number in 1..=steps {
        let quits = number % LONGEST_LAUNCH == 0;
        if quits {
            typist.app.request(Request::Quit);
        } else {
            typist.act(&mut monkey, number);
        }
        let has_agreed = typist.answer_questions(&mut monkey, quits);
        let lost = typist.lost_marks();
        assert!(has_agreed || lost.is_empty(), "step {number} lost {lost:?}");
        typist.marks.retain(|mark| !lost.contains(mark));
        if typist.app.shell.is_done() {
            kept_over_a_launch += typist.marks.len();
            typist.app = launch(typist.app.shell.kept_texts().clone());
        }
    }
    assert!(kept_over_a_launch > steps / 100, "{kept_over_a_launch}");
}

#[test]
fn typed_code_is_never_lost_unasked() {
    script_monkey(400);
}

#[test]
#[ignore = "long"]
fn soak_of_the_script_monkey() {
    script_monkey(10_000);
}
