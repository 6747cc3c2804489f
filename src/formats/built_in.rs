//! The scenarios that are compiled in. A lesson is one file in `assets/lessons` and one name here.

use std::iter::{repeat, repeat_n};
use std::sync::LazyLock;

use super::scenario;
use crate::document::{Opened, Origin, Scenario};
use crate::names;

pub const FIRST_SCREEN: &str = include_str!("../../assets/first-screen.toml");

const FOR_CAPTURES: &str = include_str!("../../assets/capture.toml");
const FOR_OWN_TICKS: &str = include_str!("../../assets/own-ticks.toml");

/// So many of the first [`LESSONS`] are the core course.
pub const CORE_COURSE: usize = 6;
/// So many after those are the second.
const SECOND_COURSE: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Core,
    Second,
    /// Lessons that can be taken in any order.
    Further,
}

/// A lesson as the course page lists it.
pub struct LessonEntry {
    pub lesson: &'static Lesson,
    pub title: String,
    pub about: String,
    pub steps: usize,
    pub course: Course,
}

/// Its first use parses every lesson, which is too slow for a live frame.
pub static CATALOGUE: LazyLock<Vec<LessonEntry>> = LazyLock::new(|| {
    let courses =
        repeat_n(Course::Core, CORE_COURSE).chain(repeat_n(Course::Second, SECOND_COURSE));
    let entry = |(lesson, course): (&'static Lesson, Course)| {
        let Scenario { title, about, steps, .. } = parse(lesson.text);
        LessonEntry { lesson, title, about, steps: steps.len(), course }
    };
    LESSONS.iter().zip(courses.chain(repeat(Course::Further))).map(entry).collect()
});

#[derive(Debug)]
pub struct Lesson {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! lessons {
    ($($name:literal),+ $(,)?) => {
        &[$(Lesson { name: $name, text: include_str!(concat!("../../assets/lessons/", $name, ".toml")) }),+]
    };
}

pub static LESSONS: &[Lesson] = lessons![
    "variable-step",
    "accumulator",
    "alpha",
    "stall",
    "spiral",
    "work-budget",
    "vsync",
    "latency",
    "heartbeat",
    "limiters",
    "server",
    "cap-too-low",
    "beat",
    "three-callbacks",
    "determinism",
    "input",
    "teleport",
    "camera",
    "smoothing",
    "tunnelling",
    "broken-clocks",
    "engines",
];

pub fn lesson_names() -> Vec<&'static str> {
    LESSONS.iter().map(|lesson| lesson.name).collect()
}

pub fn lesson(name: &str) -> Option<&'static Lesson> {
    let name = names::find(name, &lesson_names())?;
    LESSONS.iter().find(|lesson| lesson.name == name)
}

pub fn first_screen() -> Opened {
    let origin = Origin { is_first_screen: true, ..Origin::default() };
    Opened { scenario: parse(FIRST_SCREEN), origin }
}

/// Three engines, for a capture that comes with no scenario.
pub fn for_captures() -> Opened {
    Opened { scenario: parse(FOR_CAPTURES), origin: Origin::default() }
}

/// The game's own loop, for a capture that has its ticks and comes with no scenario.
pub fn for_own_ticks() -> Opened {
    Opened { scenario: parse(FOR_OWN_TICKS), origin: Origin::default() }
}

impl Lesson {
    pub fn open(&self) -> Opened {
        let origin =
            Origin { lesson: Some(self.name), bytes: self.text.into(), ..Origin::default() };
        Opened { scenario: parse(self.text), origin }
    }
}

fn parse(text: &str) -> Scenario {
    scenario::parse(text, "a built-in scenario").expect("the tests read every one")
}
