//! The panel that plays a lesson, in the place of the full controls.

use egui::{Align, Button, Frame, Layout, Panel, ProgressBar, Rect, ScrollArea, Sense, Ui, vec2};

use super::{goals, question};
use crate::analysis::fill_in;
use crate::app::{Command, LessonPlayer, Request};
use crate::formats::built_in::{CATALOGUE, Course, LessonEntry};
use crate::run::{Direction, Track};
use crate::screen::ui::script::{help, workspace};
use crate::screen::ui::{Cx, Hint, Page, controls, prose, theme, widgets};
use crate::units::Nanos;

const BUTTON_HEIGHT: f32 = 28.0;

pub fn panel(ui: &mut Ui, cx: &mut Cx, foot: fn(&mut Ui, &mut Cx)) {
    let Some(player) = cx.bench.lesson() else { return };
    let bar = Panel::bottom("lesson buttons").frame(Frame::NONE).show_separator_line(false);
    bar.show(ui, |ui| buttons(ui, cx, player));
    let id = (cx.bench.document().opening(), player.index());
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        contents(ui, cx, player);
        foot(ui, cx);
    });
}

fn contents(ui: &mut Ui, cx: &mut Cx, player: &LessonPlayer) {
    let step = player.step();
    let font = prose::font(ui);
    let gap = 0.4 * font.size;
    place_in_lesson(ui, cx, player);
    prose::heading(ui, cx.theme, &step.title, &theme::HEADING);
    let text = fill_in(&step.text, cx.run.tracks().iter().map(Track::runner));
    prose::paragraphs(ui, cx.theme, &text, &font);
    ui.add_space(gap);
    if let Some(question) = &step.prediction {
        question::choices(ui, cx, question, player);
    } else if player.is_waiting() {
        let size = vec2(ui.available_width(), 34.0);
        cx.on_click(&widgets::call_button(ui, "Play this step", size), Command::Begin(None));
    }
    Frame::new().inner_margin(4).show(ui, |ui| controls::for_step(ui, cx, step));
    if let Some(task) = &step.task {
        let offers_lines = cx.sizes.is_narrow || ui.input(egui::InputState::has_touch_screen);
        let chosen = offers_lines.then(|| help::lines_to_choose(ui, cx, step, task)).flatten();
        if let Some(verdict) = cx.bench.session().grader().verdict() {
            if cx.sizes.is_narrow {
                workspace::note_on_the_picture(ui, cx, step.select);
            }
            let first_unmet = goals::list(ui, cx, verdict);
            if let (Some(choice), Some(goal)) = (chosen, first_unmet)
                && !cx.bench.session().grader().is_working()
            {
                widgets::bring_into_view_once(ui, &format!("verdict on choice {choice}"), goal);
            }
            ui.add_space(gap);
            if !verdict.is_done() {
                help::show(ui, cx, step, task);
            }
        }
    }
    if player.is_off_script(cx.bench.document()) {
        ui.weak("You have changed this run. Press Again to see it as it was written.");
    }
    if let Some(end) = end_to_come(cx, player) {
        let share = (cx.run.playhead() - step.from) as f32 / (end - step.from).max(1) as f32;
        ui.weak("Watch. There is more to read when it stops.");
        ui.add(ProgressBar::new(share).desired_height(6.0).fill(cx.theme.weak))
            .accessible_name("Played so far");
    }
    conclusion(ui, cx, player, &font);
    what_was_skipped(ui, cx, player);
    if let Some(lane) = cx.scripted_lane.filter(|_| cx.sizes.is_narrow) {
        workspace::inline(ui, cx, lane);
    }
}

/// At the end of a lesson, says why it does not count as done.
fn what_was_skipped(ui: &mut Ui, cx: &Cx, player: &LessonPlayer) {
    let is_at_the_end = player.index() + 1 == cx.run.scenario().steps.len() && player.is_complete();
    let progress = cx.bench.document().origin().lesson.and_then(|own| cx.notices.progress.of(own));
    if let Some(progress) = progress.filter(|progress| is_at_the_end && !progress.done)
        && let Some(step) = progress.unanswered.first()
    {
        ui.weak(format!("This lesson counts as done once you have answered step {}.", step + 1));
    }
}

/// Where the step will stop, while it is on its way to a conclusion.
fn end_to_come(cx: &Cx, player: &LessonPlayer) -> Option<Nanos> {
    let is_on_its_way = player.has_more_to_tell()
        && !player.is_waiting()
        && !player.is_off_script(cx.bench.document());
    player.step().play_to.filter(|&end| is_on_its_way && cx.run.playhead() < end)
}

fn place_in_lesson(ui: &mut Ui, cx: &Cx, player: &LessonPlayer) {
    let scenario = cx.run.scenario();
    let steps = scenario.steps.len();
    ui.weak(format!("{} · {} of {steps}", scenario.title, player.index() + 1));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let each = rect.width() / steps as f32;
    for index in 0..steps.min(rect.width() as usize) {
        let corner = rect.min + vec2(each * index as f32, 0.0);
        let colour = if index <= player.index() { cx.theme.weak } else { cx.theme.rule };
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2(each - 3.0, 3.0)), 0.0, colour);
    }
}

fn conclusion(ui: &mut Ui, cx: &Cx, player: &LessonPlayer, font: &egui::FontId) {
    let Some(words) = player.conclusion() else { return };
    let (opening, is_right) = match &player.step().prediction {
        Some(question) => question::judgement(question, player.guess()),
        None if cx.bench.session().grader().verdict().is_some() => {
            ("**Done.** ".into(), Some(true))
        }
        None => (String::new(), None),
    };
    let text = opening + words;
    let edge = match is_right {
        Some(true) => cx.theme.right,
        Some(false) => cx.theme.wrong,
        None => cx.theme.weak,
    };
    if text.is_empty() {
        return;
    }
    let card = widgets::card(ui, edge, |ui| prose::paragraphs(ui, cx.theme, text.trim_end(), font));
    widgets::bring_into_view_once(ui, "conclusion", card);
}

fn buttons(ui: &mut Ui, cx: &mut Cx, player: &LessonPlayer) {
    ui.add_space(4.0);
    let height = ui.spacing().interact_size.y.max(BUTTON_HEIGHT);
    ui.spacing_mut().interact_size.y = height;
    ui.spacing_mut().button_padding.x = 8.0;
    ui.horizontal(|ui| {
        if ui.add_enabled(player.index() > 0, Button::new("Back")).clicked() {
            turn(cx, Direction::Back);
        }
        let again = ui.button("Again").hint("Play this step from its start (R)");
        cx.on_click(&again, Command::Restart);
        let about = "Go on with these lanes, and every control. You can come back to this step";
        cx.on_click(&ui.button("All controls").hint(about), Command::LeaveLesson);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let next = Next::after(cx, player);
            let size = vec2(ui.available_width().min(108.0), height);
            let button = if player.is_complete() {
                widgets::call_button(ui, next.name(), size)
            } else {
                ui.add_sized(size, Button::new(next.name()))
            };
            if button.clicked() {
                next.go(cx);
            }
        });
    });
}

/// What the button that leads on says.
pub fn way_on(cx: &Cx, player: &LessonPlayer) -> &'static str {
    Next::after(cx, player).name()
}

/// A presenter's clicker has only these two buttons, so forward first plays a step that waits, and
/// then skips to its end or solves its task.
pub fn turn(cx: &mut Cx, direction: Direction) {
    match (cx.view.page(), direction) {
        (Some(Page::Recap), Direction::Forward) => return cx.show_page(Some(Page::Course)),
        (Some(_), Direction::Back) => return cx.show_page(None),
        (Some(Page::Course), Direction::Forward) => return,
        (None, _) => {}
    }
    let Some(player) = cx.bench.lesson() else { return };
    let step = player.step();
    // A solution that does not solve its task must not hold the presenter here.
    let is_unsolved = cx.bench.session().grader().verdict().is_some_and(|own| !own.is_done());
    let to_solve =
        step.task.as_ref().filter(|task| is_unsolved && !help::has_the_solution(cx, step, task));
    match (direction, to_solve) {
        (Direction::Back, _) => cx.command(Command::GoToStep(player.index().saturating_sub(1))),
        (Direction::Forward, _) if player.is_waiting() => cx.command(Command::Begin(None)),
        (Direction::Forward, Some(task)) => help::solve(cx, step, task),
        (Direction::Forward, None) => Next::after(cx, player).go(cx),
    }
}

/// What comes after a step.
enum Next<'a> {
    /// The end of this one, so that its conclusion is not missed.
    End(Nanos),
    Step(usize),
    Lesson(&'a LessonEntry),
    Recap,
    Course,
    /// For a lesson that is not part of the course.
    AllControls,
}

impl<'a> Next<'a> {
    fn after(cx: &Cx<'a>, player: &LessonPlayer) -> Self {
        if let Some(end) = end_to_come(cx, player) {
            return Self::End(end);
        }
        if player.index() + 1 < cx.run.scenario().steps.len() {
            return Self::Step(player.index() + 1);
        }
        let open = cx.bench.document().origin().lesson;
        let mut rest = CATALOGUE.iter().skip_while(|entry| Some(entry.lesson.name) != open);
        match (rest.next(), rest.next()) {
            (None, _) => Self::AllControls,
            (Some(this), Some(next)) if this.course == next.course => Self::Lesson(next),
            (Some(this), Some(_)) if this.course == Course::Core => Self::Recap,
            (Some(_), _) => Self::Course,
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::End(_) => "Skip ahead",
            Self::Step(_) => "Next",
            Self::Lesson(_) => "Next lesson",
            Self::Recap => "Recap",
            Self::Course | Self::AllControls => "Finish",
        }
    }

    fn go(&self, cx: &mut Cx) {
        match *self {
            Self::End(end) => cx.command(Command::Seek(end)),
            Self::Step(index) => cx.command(Command::GoToStep(index)),
            Self::Lesson(entry) => cx.request(Request::OpenLesson(entry.lesson)),
            Self::Recap => cx.show_page(Some(Page::Recap)),
            Self::Course => cx.show_page(Some(Page::Course)),
            Self::AllControls => cx.command(Command::LeaveLesson),
        }
    }
}
