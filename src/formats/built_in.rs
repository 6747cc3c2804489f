//! The scenarios that are compiled in. A lesson is one file in `assets/lessons` and one name here.

use std::iter::{repeat, repeat_n};
use std::sync::LazyLock;

use super::scenario;
use crate::document::{Opened, Origin, Scenario};
use crate::names;

pub const FIRST_SCREEN: &str = include_str!("../../assets/first-screen.toml");

const YOUR_LOOP: &str = include_str!("../../assets/your-loop.toml");
const FOR_CAPTURES: &str = include_str!("../../assets/capture.toml");
const FOR_OWN_TICKS: &str = include_str!("../../assets/own-ticks.toml");

/// The lesson in which the learner writes a script.
pub const WRITING_LESSON: &str = "write-it";
/// So many of the first [`LESSONS`] are the core course.
pub const CORE_COURSE: usize = 7;
/// The second and the third course follow it in that list, and have so many lessons.
const SECOND_COURSE: usize = 5;
const THIRD_COURSE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Core,
    Second,
    /// Lessons about a client and its server.
    Third,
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
    let courses = repeat_n(Course::Core, CORE_COURSE)
        .chain(repeat_n(Course::Second, SECOND_COURSE))
        .chain(repeat_n(Course::Third, THIRD_COURSE));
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
    "write-it",
    "vsync",
    "latency",
    "heartbeat",
    "limiters",
    "server",
    "desync",
    "buffers",
    "rollback",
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

/// A script that the editor offers.
#[derive(Debug)]
pub struct StartingPoint {
    pub title: &'static str,
    pub source: &'static str,
}

macro_rules! starting_points {
    ($($name:literal => $title:literal),+ $(,)?) => {
        &[$(StartingPoint { title: $title, source: include_str!(concat!("../../assets/loops/", $name, ".js")) }),+]
    };
}

pub static STARTING_POINTS: &[StartingPoint] = starting_points![
    "tick-a-frame" => "One tick in each frame",
    "variable-step" => "A tick as long as the frame",
    "fps-limit" => "A limit of 60 frames a second",
    "set-interval" => "Ticks from setInterval",
    "set-timeout" => "Frames from setTimeout",
    "uncapped" => "An accumulator with no cap",
    "fixed-step" => "A sound fixed timestep",
    "native-frame-skip" => "A native loop that skips frames",
    "native-fixed-step" => "A sound native loop",
];

pub fn lesson_names() -> Vec<&'static str> {
    LESSONS.iter().map(|lesson| lesson.name).collect()
}

pub fn lessons_of(course: Course) -> impl Iterator<Item = &'static Lesson> {
    CATALOGUE.iter().filter(move |entry| entry.course == course).map(|entry| entry.lesson)
}

pub fn lesson(name: &str) -> Option<&'static Lesson> {
    let name = names::find(name, &lesson_names())?;
    LESSONS.iter().find(|lesson| lesson.name == name)
}

pub fn first_screen() -> Opened {
    let origin = Origin { is_first_screen: true, ..Origin::default() };
    Opened { scenario: parse(FIRST_SCREEN), origin }
}

/// The screen on which the user writes a loop. It has the first of the starting points.
pub fn your_loop() -> Opened {
    let mut scenario = parse(YOUR_LOOP);
    scenario.lanes[0].script = Some(STARTING_POINTS[0].source.into());
    Opened { scenario, origin: Origin { is_your_loop: true, ..Origin::default() } }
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
