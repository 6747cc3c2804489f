//! The keyboard. One list both acts and explains.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::transport;
use crate::app::{Command, Purpose, Request};
use crate::formats::{link, text};
use crate::run::Direction;
use crate::screen::ui::course::{catalogue, lesson, question};
use crate::screen::ui::stage::steering;
use crate::screen::ui::view::Dialog;
use crate::screen::ui::{Cx, Drawer, captures, controls};

pub struct Binding {
    pub shortcut: KeyboardShortcut,
    pub does: &'static str,
    act: fn(&mut Cx),
}

const fn key(modifiers: Modifiers, key: Key, does: &'static str, act: fn(&mut Cx)) -> Binding {
    bind(KeyboardShortcut::new(modifiers, key), does, act)
}

const fn bind(shortcut: KeyboardShortcut, does: &'static str, act: fn(&mut Cx)) -> Binding {
    Binding { shortcut, does, act }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const COMMAND: Modifiers = Modifiers::COMMAND;

// The menus show these too.
pub const UNDO: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::Z);
pub const REDO: KeyboardShortcut = KeyboardShortcut::new(COMMAND.plus(SHIFT), Key::Z);
pub const OPEN: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::O);
pub const TYPE_PATH: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::L);
pub const SAVE_AS: KeyboardShortcut = KeyboardShortcut::new(COMMAND.plus(SHIFT), Key::S);
pub const SAVE: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::S);
pub const QUIT: KeyboardShortcut = KeyboardShortcut::new(COMMAND, Key::Q);
const PRESENT: KeyboardShortcut = KeyboardShortcut::new(PLAIN, Key::F5);

/// A key with Shift comes before the same key without, which would match it too.
#[rustfmt::skip]
pub static BINDINGS: &[Binding] = &[
    key(PLAIN, Key::Space, "Pause or play", |cx| cx.command(Command::Pause(!cx.run.is_paused()))),
    key(PLAIN, Key::S, "Stall", controls::stall),
    key(PLAIN, Key::P, "Spiral, Protect, and back to normal", controls::spiral_key),
    key(PLAIN, Key::J, "A burst of jobs", controls::burst),
    key(PLAIN, Key::F, "Jump, or fire", steering::press),
    key(PLAIN, Key::R, "Restart", |cx| cx.command(Command::Restart)),
    key(SHIFT, Key::ArrowLeft, "Back a tick", |cx| cx.command(Command::StepTick(Direction::Back))),
    key(SHIFT, Key::ArrowRight, "On a tick", |cx| cx.command(Command::StepTick(Direction::Forward))),
    key(PLAIN, Key::ArrowLeft, "Back a frame", |cx| cx.command(Command::StepFrame(Direction::Back))),
    key(PLAIN, Key::ArrowRight, "On a frame", |cx| cx.command(Command::StepFrame(Direction::Forward))),
    key(PLAIN, Key::B, "Previous hitch, drop or stutter", |cx| jump(cx, Direction::Back)),
    key(PLAIN, Key::N, "Next hitch, drop or stutter", |cx| jump(cx, Direction::Forward)),
    key(PLAIN, Key::Z, "Zoom in on time", |cx| zoom(cx, 0.5)),
    key(PLAIN, Key::X, "Zoom out of time", |cx| zoom(cx, 2.0)),
    key(PLAIN, Key::L, "Select the next lane", select_next_lane),
    key(PLAIN, Key::I, "Inspector", |cx| cx.view.toggle(Drawer::Inspector)),
    key(PLAIN, Key::C, "The loop as code", |cx| cx.view.toggle(Drawer::Code)),
    key(PLAIN, Key::PageUp, "Previous step", |cx| lesson::turn(cx, Direction::Back)),
    key(PLAIN, Key::PageDown, "Play the step, then go on", |cx| lesson::turn(cx, Direction::Forward)),
    key(PLAIN, Key::Home, "The first screen", |cx| cx.request(Request::FirstScreen)),
    key(PLAIN, Key::F2, "The course", catalogue::toggle),
    key(PLAIN, Key::T, "Presenter mode", |cx| cx.view.is_presenting ^= true),
    bind(PRESENT, "Presenter mode", |cx| cx.view.is_presenting ^= true),
    key(PLAIN, Key::F1, "These keys", |cx| cx.view.dialog = Some(Dialog::Keys)),
    key(COMMAND, Key::Equals, "Larger", |cx| cx.view.zoom_by(1.1)),
    key(COMMAND, Key::Plus, "Larger", |cx| cx.view.zoom_by(1.1)),
    key(COMMAND, Key::Minus, "Smaller", |cx| cx.view.zoom_by(1.0 / 1.1)),
    key(COMMAND, Key::Num0, "Normal size", |cx| cx.view.zoom = 1.0),
    bind(REDO, "Redo", |cx| cx.command(Command::Redo)),
    key(COMMAND, Key::Y, "Redo", |cx| cx.command(Command::Redo)),
    bind(UNDO, "Undo", |cx| cx.command(Command::Undo)),
    bind(OPEN, "Open", |cx| cx.request(Request::Browse(Purpose::Open))),
    bind(TYPE_PATH, "Open by typed path or link", |cx| cx.request(Request::TypePath(Purpose::Open))),
    bind(SAVE_AS, "Save as", |cx| cx.request(Request::Browse(Purpose::SaveAs))),
    bind(SAVE, "Save", |cx| cx.request(Request::Save)),
    bind(QUIT, "Quit", |cx| cx.request(Request::Quit)),
];

/// A browser keeps those that reload, go to its address bar, and quit.
pub fn is_the_apps(cx: &Cx, shortcut: KeyboardShortcut) -> bool {
    cx.notices.platform.is_desktop() || ![PRESENT, TYPE_PATH, QUIT].contains(&shortcut)
}

/// As opposed to the repeat of a key that is held down.
fn is_fresh_press(input: &egui::InputState, wanted: Key) -> bool {
    input.events.iter().any(|event| match *event {
        egui::Event::Key { key, pressed, repeat, .. } => key == wanted && pressed && !repeat,
        _ => false,
    })
}

/// A shortcut for a file also works while typing. It ends the typing, and must be acted on once the
/// field has given up its value.
pub fn interrupt_typing(context: &Context, cx: &Cx) -> Option<fn(&mut Cx)> {
    if !context.text_edit_focused() || is_in_a_dialog(cx) {
        return None;
    }
    let is_pressed = |binding: &&Binding| {
        [OPEN, TYPE_PATH, SAVE_AS, SAVE, QUIT].contains(&binding.shortcut)
            && is_the_apps(cx, binding.shortcut)
            && context.input_mut(|input| input.consume_shortcut(&binding.shortcut))
    };
    let binding = BINDINGS.iter().find(is_pressed)?;
    context.memory_mut(egui::Memory::stop_text_input);
    Some(binding.act)
}

fn is_in_a_dialog(cx: &Cx) -> bool {
    cx.notices.question.is_some() || cx.view.dialog.is_some()
}

pub fn act(context: &Context, cx: &mut Cx) {
    let has_keys = context
        .input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Key { .. })));
    if context.text_edit_focused() || is_in_a_dialog(cx) {
        return;
    }
    if let Some(text) = context.input(pasted) {
        take_pasted(cx, text);
    }
    if !has_keys {
        return;
    }
    let has_focus = context.memory(|memory| memory.focused().is_some());
    let escaped =
        !egui::Popup::is_any_open(context) && context.input(|input| input.key_pressed(Key::Escape));
    if cx.view.page().is_none() {
        vote(context, cx);
    }
    for Binding { shortcut, act, .. } in BINDINGS {
        let is_out_of_sight = !works_on_a_page(*shortcut)
            && (cx.view.page().is_some() || (cx.shows_capture() && !works_on_a_capture(*shortcut)));
        // These belong to the control that has the focus.
        let is_taken = has_focus
            && matches!(shortcut.logical_key, Key::Space | Key::ArrowLeft | Key::ArrowRight);
        let repeats =
            matches!(shortcut.logical_key, Key::ArrowLeft | Key::ArrowRight | Key::Z | Key::X);
        let is_pressed = |input: &mut egui::InputState| {
            // A key that is held through a stall must not queue up another.
            (repeats || is_fresh_press(input, shortcut.logical_key))
                && input.consume_shortcut(shortcut)
        };
        if !is_taken
            && !is_out_of_sight
            && is_the_apps(cx, *shortcut)
            && context.input_mut(is_pressed)
        {
            act(cx);
        }
    }
    if escaped && cx.notices.message.is_some() {
        cx.request(Request::Dismiss);
    } else if escaped && cx.view.page().is_some() {
        cx.show_page(None);
    } else if escaped && cx.shows_capture() && cx.view.captures.focus.is_some() {
        cx.view.captures.focus = None;
    } else if escaped {
        cx.view.is_presenting = false;
    }
}

fn pasted(input: &egui::InputState) -> Option<String> {
    input.events.iter().find_map(|event| match event {
        egui::Event::Paste(text) => Some(text.clone()),
        _ => None,
    })
}

/// Text that is pasted outside any field is a link, or else a script for the editor.
fn take_pasted(cx: &mut Cx, pasted: String) {
    if link::looks_like_one(&pasted) {
        cx.request(Request::OpenLink(pasted));
    } else if let (Some(lane), None) = (cx.scripted_lane, cx.view.page()) {
        cx.request(Request::OfferScript(lane, text::with_line_feeds(&pasted).into()));
    }
}

/// Until a question is judged, its letters do nothing else, even if one is pressed twice.
fn vote(context: &Context, cx: &mut Cx) {
    let Some(player) = cx.bench.lesson().filter(|player| player.has_open_question()) else {
        return;
    };
    let choices = player.step().prediction.as_ref().map_or(0, |asked| asked.choices.len());
    for (choice, &letter) in question::LETTERS[..choices].iter().enumerate() {
        if context.input_mut(|input| input.modifiers.is_none() && input.consume_key(PLAIN, letter))
            && player.is_waiting()
        {
            cx.command(Command::Begin(Some(choice)));
        }
    }
}

fn works_on_a_page(shortcut: KeyboardShortcut) -> bool {
    shortcut.modifiers.command
        || matches!(
            shortcut.logical_key,
            Key::F1 | Key::F2 | Key::F5 | Key::T | Key::Home | Key::PageUp | Key::PageDown
        )
}

fn works_on_a_capture(shortcut: KeyboardShortcut) -> bool {
    matches!(shortcut.logical_key, Key::B | Key::N | Key::Z | Key::X)
}

fn jump(cx: &mut Cx, direction: Direction) {
    if cx.shows_capture() {
        captures::go_to_stutter(cx, direction);
    } else {
        cx.command(Command::Jump(cx.view.landmark, direction));
    }
}

fn zoom(cx: &mut Cx, factor: f64) {
    if cx.shows_capture() {
        captures::zoom(cx, factor);
    } else {
        transport::zoom(cx, factor);
    }
}

fn select_next_lane(cx: &mut Cx) {
    let next = cx.lanes.iter().find(|&&lane| lane > cx.run.selected()).unwrap_or(&cx.lanes[0]);
    cx.command(Command::Select(*next));
}
