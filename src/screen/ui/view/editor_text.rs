//! The text in the editor. Every change goes to the document at once, so this holds no work of its own.

use crate::document::InvalidScenario;
use crate::formats::text;
use crate::script::{Place, ScriptSource, limits};

/// A longer script has its first lines folded away. They are most likely a library, and laying them
/// out after each key would cause a hitch.
const MOST_UNFOLDED_BYTES: usize = 16 << 10;
/// Folding leaves about this much, so that there is room to type before it folds again.
const LEFT_UNFOLDED_BYTES: usize = MOST_UNFOLDED_BYTES / 4;

#[derive(Debug, Default)]
pub struct EditorText {
    /// The document's script, as it was when it was last looked at.
    seen: Option<ScriptSource>,
    folded: String,
    folded_lines: usize,
    text: String,
    is_unfolded_by_user: bool,
    /// The field's own undo knows only the unfolded text, so it must be cleared when the fold moves.
    has_fold_moved: bool,
    /// Whether the last change, such as a long paste, has been folded away.
    is_last_change_folded: bool,
    /// Where the cursor is to be put in the next pass.
    pub wanted_place: Option<Place>,
}

impl EditorText {
    /// Takes up the document's script, if that has changed other than by typing.
    pub fn follow(&mut self, source: &ScriptSource) {
        if self.seen.as_ref() == Some(source) {
            return;
        }
        self.seen = Some(source.clone());
        let is_as_typed = source.strip_prefix(&self.folded) == Some(&self.text);
        self.is_unfolded_by_user &= is_as_typed;
        let has_grown_too_long = self.text.len() > MOST_UNFOLDED_BYTES && !self.is_unfolded_by_user;
        self.is_last_change_folded = is_as_typed && has_grown_too_long;
        if !is_as_typed || has_grown_too_long {
            self.load(source, fold_at(source));
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn text_mut(&mut self) -> &mut String {
        &mut self.text
    }

    pub fn folded_lines(&self) -> usize {
        self.folded_lines
    }

    pub fn is_folded(&self) -> bool {
        !self.folded.is_empty()
    }

    pub fn is_last_change_folded(&self) -> bool {
        self.is_last_change_folded
    }

    /// Whether the fold has moved since this was last asked.
    pub fn take_fold_moved(&mut self) -> bool {
        std::mem::take(&mut self.has_fold_moved)
    }

    /// The cursor goes to the script's end, or the next keys would be taken for shortcuts.
    pub fn unfold(&mut self) {
        self.unfold_until_changed();
        self.is_unfolded_by_user = true;
        self.wanted_place = Some(Place { line: usize::MAX, column: 1 });
    }

    pub fn unfold_until_changed(&mut self) {
        self.is_unfolded_by_user = false;
        self.load(&self.whole(), 0);
    }

    /// A lane's whole script after a change. A change that would make it too long is taken back.
    pub fn typed_script(&mut self, lane: usize) -> Result<ScriptSource, InvalidScenario> {
        self.text = text::with_line_feeds(&self.text);
        let whole = self.whole();
        if whole.len() > limits::SOURCE_BYTES {
            self.seen = None;
            return Err(InvalidScenario::TooLargeAScript { lane });
        }
        Ok(whole.into())
    }

    /// How many characters of the unfolded text come before that place in the script.
    pub fn offset_of(&self, place: Place) -> usize {
        let lines_before = place.line.saturating_sub(self.folded_lines + 1);
        let before = self.text.split_inclusive('\n').take(lines_before);
        before.map(|line| line.chars().count()).sum::<usize>() + place.column.saturating_sub(1)
    }

    fn whole(&self) -> String {
        format!("{}{}", self.folded, self.text)
    }

    fn load(&mut self, source: &str, folded_bytes: usize) {
        let (folded, text) = source.split_at(folded_bytes);
        self.has_fold_moved |= self.folded != folded;
        (self.folded, self.text) = (folded.into(), text.into());
        self.folded_lines = folded.matches('\n').count();
    }
}

/// How many of a script's first bytes are folded. They are whole lines, unless the last line is
/// itself too long, as in code that has been minified.
fn fold_at(source: &str) -> usize {
    if source.len() <= MOST_UNFOLDED_BYTES {
        return 0;
    }
    let least = source.ceil_char_boundary(source.len() - LEFT_UNFOLDED_BYTES);
    source[least..].find('\n').map_or(least, |at| least + at + 1)
}
