//! The keys that act otherwise in the editor than in a plain field. They are seen to before the field is.

use egui::text_edit::TextEditState;
use egui::{Event, Id, Key, Modifiers, TextBuffer, Ui};

use crate::app::Command;
use crate::screen::ui::Cx;

const INDENT: &str = "  ";

/// Select All takes in what is folded, and Undo takes back a change that has been folded away.
pub fn reach_past_the_fold(ui: &Ui, cx: &mut Cx) {
    // A quick hand has let go of Ctrl by the end of the frame, so each event's own modifiers count.
    let is_pressed = |wanted: Key| {
        let is_it = |event: &Event| match *event {
            Event::Key { key, pressed, modifiers, .. } => {
                key == wanted && pressed && modifiers.command && !modifiers.shift
            }
            _ => false,
        };
        ui.input(|input| input.events.iter().any(is_it))
    };
    if is_pressed(Key::A) {
        cx.view.editor.unfold_until_changed();
    } else if is_pressed(Key::Z) && cx.view.editor.is_last_change_folded() {
        cx.command(Command::Undo);
    }
}

/// Enter keeps the line's indentation, and braces add to it and take from it. Tab types spaces.
pub fn indent_as_typed(ui: &Ui, id: Id, text: &str) {
    let selection = TextEditState::load(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    let Some(selection) = selection else { return };
    let cursor = selection.sorted_cursors()[0];
    let before = &text[..text.byte_index_from_char_index(cursor.index).0];
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indentation = &line[..line.len() - line.trim_start().len()];
    // Any other key in the same frame may put `line` out of date, and then nothing may be deleted by it.
    let changes = ui.input(|input| input.events.iter().filter(|event| may_edit(event)).count());
    let is_on_bare_indent =
        changes == 1 && selection.is_empty() && line == indentation && line.ends_with(INDENT);
    let in_the_editor = |event: Event| match event {
        Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none() => {
            let deeper = if line.trim_end().ends_with('{') { INDENT } else { "" };
            vec![Event::Paste(format!("\n{indentation}{deeper}"))]
        }
        Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.is_none() => {
            vec![Event::Text(INDENT.into())]
        }
        Event::Text(typed) => {
            let closes = is_on_bare_indent && typed == "}";
            let mut events = vec![backspace(); if closes { INDENT.len() } else { 0 }];
            events.push(Event::Text(typed));
            events
        }
        other => vec![other],
    };
    ui.input_mut(|input| {
        input.events = input.events.drain(..).flat_map(in_the_editor).collect();
    });
}

/// A closing brace comes as keys and as a text, and only the text counts.
fn may_edit(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed, .. } => {
            *pressed
                && !matches!(
                    key,
                    Key::CloseBracket | Key::CloseCurlyBracket | Key::ShiftLeft | Key::ShiftRight
                )
        }
        _ => matches!(
            event,
            Event::Text(_) | Event::Paste(_) | Event::Cut | Event::PointerButton { .. }
        ),
    }
}

fn backspace() -> Event {
    let (key, modifiers) = (Key::Backspace, Modifiers::NONE);
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}
