//! The settings file: what the window remembers from one launch to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::text;

const VERSION: u32 = 1;
/// It holds at most three scenarios, and JSON makes none of them more than twice as long.
pub const MOST_BYTES: usize = 8 * 1_024 * 1_024;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, smart_default::SmartDefault)]
#[serde(default)]
pub struct Preferences {
    pub light_theme: bool,
    #[default(1.0)]
    pub zoom: f32,
    /// In the system's logical pixels, once the user has chosen it.
    pub window_size: Option<[u32; 2]>,
    pub lessons: CourseProgress,
    #[serde(flatten)]
    pub kept: KeptTexts,
}

/// A built-in screen on which the user's work is kept from one launch to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, derive_more::Display)]
pub enum KeptScreen {
    #[display("the first screen")]
    First,
    #[display("Your loop")]
    YourLoop,
    #[display("the write-it lesson")]
    WriteIt,
}

impl KeptScreen {
    pub const ALL: [Self; 3] = [Self::First, Self::YourLoop, Self::WriteIt];
}

/// The text of a scenario for each screen that the user has set up.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptTexts {
    #[serde(skip_serializing_if = "Option::is_none")]
    first_screen: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    your_loop: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    write_it: Option<Arc<str>>,
}

impl Index<KeptScreen> for KeptTexts {
    type Output = Option<Arc<str>>;

    fn index(&self, screen: KeptScreen) -> &Self::Output {
        match screen {
            KeptScreen::First => &self.first_screen,
            KeptScreen::YourLoop => &self.your_loop,
            KeptScreen::WriteIt => &self.write_it,
        }
    }
}

impl IndexMut<KeptScreen> for KeptTexts {
    fn index_mut(&mut self, screen: KeptScreen) -> &mut Self::Output {
        match screen {
            KeptScreen::First => &mut self.first_screen,
            KeptScreen::YourLoop => &mut self.your_loop,
            KeptScreen::WriteIt => &mut self.write_it,
        }
    }
}

/// By the lessons' names.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CourseProgress(BTreeMap<String, LessonProgress>);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LessonProgress {
    /// The one that was last open, from 0.
    pub step: usize,
    pub done: bool,
    /// The steps, from 0, that stand between the learner and `done`: each question and task that
    /// they have not answered, and the last step until they have been through it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unanswered: BTreeSet<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum PreferencesError {
    #[error("is from a later tickscope")]
    Later,
    #[error("is damaged ({0})")]
    Damaged(#[from] serde_json::Error),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    rest: T,
}

impl Preferences {
    pub fn read(bytes: &[u8]) -> Result<Self, PreferencesError> {
        // The version goes first: a later one may give the same keys other meanings.
        let file: Versioned<serde_json::Value> = serde_json::from_str(&text::string(bytes))?;
        if file.version > VERSION {
            return Err(PreferencesError::Later);
        }
        Ok(serde_json::from_value(file.rest)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let file = Versioned { version: VERSION, rest: self };
        let text = serde_json::to_string_pretty(&file).expect("every key is a string");
        format!("{text}\n").into_bytes()
    }
}

impl CourseProgress {
    /// `None` if it was never opened.
    pub fn of(&self, lesson: &str) -> Option<&LessonProgress> {
        self.0.get(lesson)
    }

    pub fn is_done(&self, lesson: &str) -> bool {
        self.of(lesson).is_some_and(|progress| progress.done)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn step_to_resume(&self, lesson: &str) -> usize {
        self.of(lesson).filter(|progress| !progress.done).map_or(0, |progress| progress.step)
    }

    /// The progress in a lesson. If that was never opened, those steps are unanswered.
    pub fn open(&mut self, lesson: &str, owed: impl Iterator<Item = usize>) -> &mut LessonProgress {
        let unopened = || LessonProgress { unanswered: owed.collect(), ..Default::default() };
        self.0.entry(lesson.into()).or_insert_with(unopened)
    }

    /// Takes in what another window has got through.
    pub fn merge(&mut self, other: &Self) {
        for (lesson, theirs) in &other.0 {
            let own = self.0.entry(lesson.clone()).or_insert_with(|| theirs.clone());
            own.done |= theirs.done;
            own.unanswered.retain(|step| theirs.unanswered.contains(step));
        }
    }
}
