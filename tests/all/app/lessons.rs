//! What the built-in lessons claim and ask.

use tickscope::analysis::checks::Checker;
use tickscope::analysis::{expectations, grading};
use tickscope::document::{LessonStep, Part, Scenario, Tool};
use tickscope::formats::built_in::{self, CORE_COURSE, LESSONS};
use tickscope::run::slices;
use tickscope::sim::{Key, Setting};

use super::support::{folder, scripts, summaries, tickscope};

fn steps() -> impl Iterator<Item = (&'static str, LessonStep)> {
    LESSONS
        .iter()
        .flat_map(|lesson| lesson.open().scenario.steps.into_iter().map(|step| (lesson.name, step)))
}

/// `answer` is such as `tick_hz=20 draw=latest`.
fn passes(lesson: &Scenario, step: &LessonStep, answer: &str) -> bool {
    let setting = |pair: &str| -> Setting {
        let (name, value) = pair.split_once('=').unwrap();
        let key = Key::named(name).unwrap();
        assert!(step.show.contains(&Part::Setting(key)), "the learner has no control for {name}");
        (key, key.parse(value).unwrap())
    };
    let mut answered = lesson.clone();
    answered.start_with(step.select, &answer.split_whitespace().map(setting).collect::<Vec<_>>());
    slices::without_pause(grading::grade_task(
        &mut Checker::new(&answered, &scripts()),
        step,
        step.task.as_ref().unwrap(),
    ))
    .verdict
    .is_done()
}

/// With nothing on standard error, each task's own solution has also met its goal.
#[test]
fn every_lesson_meets_its_expectations() {
    let folder = folder(&[]);
    for lesson in LESSONS {
        let ran = tickscope(folder.path(), &format!("run {}", lesson.name));
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{}", lesson.name);
    }
}

/// Giving every lane the settings of any one takes away either the bug or its cure.
#[test]
fn no_lesson_passes_without_both_its_bug_and_its_cure() {
    // The learner writes the cure of the lesson that has a script, and `write_it.rs` tries that.
    for lesson in LESSONS.iter().filter(|lesson| lesson.name != built_in::WRITING_LESSON) {
        let mut written = lesson.open().scenario;
        written.duration = written.duration.min(60_000_000_000);
        let lanes = summaries(&written);
        assert!(expectations::failures(&written, &lanes).is_empty());
        for one in &lanes {
            let failures = expectations::failures(&written, &vec![one.clone(); lanes.len()]);
            assert!(!failures.is_empty(), "{}", lesson.name);
        }
    }
}

/// Each lesson with a task: answers that are worked out by hand, and answers that take no thought.
#[rustfmt::skip]
const ANSWERS: [(&str, &[&str], &[&str]); 22] = [
    // 2 m less 6 m ÷ the rate must reach 1.85 m.
    ("variable-step", &["tick_hz=40", "tick_hz=43"], &["tick_hz=1", "tick_hz=39", "tick_hz=50", "tick_hz=1000"]),
    ("accumulator", &["tick_hz=80"], &["tick_hz=1", "tick_hz=60", "tick_hz=90", "tick_hz=120", "tick_hz=1000"]),
    ("alpha", &["draw=interpolate tick_hz=20"], &[
        "draw=extrapolate", "draw=extrapolate tick_hz=20", "draw=extrapolate tick_hz=1", "tick_hz=60",
        "tick_hz=120", "draw=extrapolate tick_hz=60", "draw=interpolate", "draw=interpolate tick_hz=1000",
    ]),
    ("stall", &["max_ticks=62"], &["max_ticks=none", "max_ticks=31", "max_ticks=61", "max_ticks=64"]),
    // Three ticks of 25 ms and the render end on the fifth refresh: 36 a second.
    ("spiral", &["tick_hz=36", "tick_hz=34"], &["tick_hz=1", "tick_hz=10", "tick_hz=30", "tick_hz=40", "tick_hz=1000"]),
    // Two jobs of 6 ms must fit in it, and seven of 2 ms must not.
    ("work-budget", &["allowance=12ms", "allowance=13ms"], &["allowance=1us", "allowance=8ms", "allowance=16ms", "allowance=1s"]),
    // With a queue of 2, the GPU has a whole refresh.
    ("vsync", &["gpu_cost=16ms queue=2", "gpu_cost=16.6ms queue=2"], &["gpu_cost=0", "gpu_cost=7.6ms", "queue=2", "gpu_cost=16ms queue=3", "gpu_cost=17ms queue=2"]),
    // A frame can cost 6 ms more than the one before.
    ("latency", &["just_in_time=6ms"], &["just_in_time=none", "just_in_time=0", "just_in_time=3ms", "just_in_time=9ms", "just_in_time=1s"]),
    // 35 ms is over two refreshes.
    ("heartbeat", &["queue=3 clock=display"], &["queue=3", "clock=display", "queue=2 clock=display", "queue=4 clock=display", "smooth_frames=64", "queue=3 smooth_frames=8"]),
    ("limiters", &["frame_limit=64", "frame_limit=65", "frame_limit=64 limiter=deadline"], &["limiter=deadline", "frame_limit=63", "frame_limit=120", "frame_limit=none", "frame_limit=1"]),
    // 196 ticks in 7 s.
    ("server", &["tick_cost=35ms"], &["tick_cost=0", "tick_cost=25ms", "tick_cost=40ms", "tick_cost=50ms"]),
    // An input waits for 12 ticks. A snap skips inputs, and with no steering the second stall needs 5 more.
    ("desync", &["sync=slew margin=13"], &["margin=13", "margin=18", "sync=snap margin=13", "sync=slew", "sync=slew margin=11", "sync=slew margin=16"]),
    // 50 ms between snapshots, and half of the jitter.
    ("buffers", &["interp=70ms", "interp=75ms"], &["interp=0", "interp=50ms", "interp=100ms", "interp=5s"]),
    // Fifteen ticks and 2 ms of drawing in two refreshes.
    ("rollback", &["tick_cost=2ms", "tick_cost=1.95ms"], &["tick_cost=0", "tick_cost=1ms", "tick_cost=2.2ms", "tick_cost=16ms", "tick_cost=3s"]),
    ("cap-too-low", &["max_ticks=34"], &["max_ticks=none", "max_ticks=17", "max_ticks=33", "max_ticks=64"]),
    ("beat", &["draw=interpolate"], &["draw=extrapolate", "tick_hz=1", "tick_hz=1000", "draw=interpolate tick_hz=1"]),
    ("determinism", &["time_scale=3"], &["tick_hz=180", "tick_hz=20 time_scale=3", "time_scale=10", "time_scale=0"]),
    ("input", &["input=latched"], &["tick_hz=120", "tick_hz=15", "tick_hz=1", "input=latched tick_hz=1"]),
    ("teleport", &["reset_previous=true"], &["draw=latest", "draw=extrapolate", "tick_hz=60", "tick_hz=1"]),
    ("camera", &["draw=interpolate"], &["tick_hz=60", "tick_hz=144", "tick_hz=720", "draw=interpolate tick_hz=1"]),
    // 12 m/s in steps of 0.4 m.
    ("tunnelling", &["tick_hz=30"], &["tick_hz=1", "tick_hz=20", "tick_hz=60", "tick_hz=1000"]),
    ("engines", &["max_ticks=61"], &["max_ticks=none", "max_ticks=60", "max_ticks=64"]),
];

#[test]
fn every_task_takes_its_worked_answers_and_refuses_the_silly_ones() {
    let tasks: Vec<_> = steps()
        .filter(|(_, step)| step.task.as_ref().is_some_and(|task| task.script.is_none()))
        .collect();
    assert_eq!(tasks.iter().map(|(name, _)| *name).collect::<Vec<_>>(), ANSWERS.map(|row| row.0));
    let mut misjudged = Vec::new();
    for ((name, step), (_, right, silly)) in tasks.iter().zip(ANSWERS) {
        let lesson = built_in::lesson(name).unwrap().open().scenario;
        let doing_nothing = [""];
        misjudged.extend(
            right
                .iter()
                .filter(|answer| !passes(&lesson, step, answer))
                .map(|answer| (name, *answer)),
        );
        let passed =
            silly.iter().chain(&doing_nothing).filter(|answer| passes(&lesson, step, answer));
        misjudged.extend(passed.map(|answer| (name, *answer)));
    }
    assert_eq!(misjudged, []);
}

#[test]
fn no_place_is_right_in_over_half_of_the_predictions_and_each_wrong_choice_has_a_reason() {
    let predictions: Vec<_> = steps().filter_map(|(_, step)| step.prediction).collect();
    assert!(predictions.len() > 20);
    for place in 0..6 {
        let right_there = predictions.iter().filter(|asked| asked.answer == place).count();
        assert!(2 * right_there <= predictions.len(), "{right_there} at place {place}");
    }
    for asked in predictions {
        let has_a_reason: Vec<bool> = asked.reasons.iter().map(|why| !why.is_empty()).collect();
        let is_wrong: Vec<bool> =
            (0..asked.choices.len()).map(|place| place != asked.answer).collect();
        assert_eq!(has_a_reason, is_wrong, "{:?}", asked.choices);
    }
}

#[test]
fn every_lesson_has_a_step_for_the_learners_hand_and_the_core_has_the_game_and_its_pictures() {
    let pictures = ["arcs", "rulers", "blend", "clocks", "runaway", "packing", "clocks"];
    assert_eq!(pictures.len(), CORE_COURSE);
    for (place, lesson) in LESSONS.iter().enumerate() {
        let written = lesson.open().scenario;
        assert!(
            written.steps.iter().any(LessonStep::loops) && !written.about.is_empty(),
            "{}",
            lesson.name
        );
        let parts = || written.steps.iter().flat_map(|step| &step.show);
        if let Some(&picture) = pictures.get(place) {
            assert_eq!(written.scene.kind.name, "platformer");
            assert!(parts().any(|part| part.name() == picture), "{}", lesson.name);
            assert!(!parts().any(|&part| part == Part::Tool(Tool::Code)), "{}", lesson.name);
        }
    }
}

#[test]
fn run_warns_of_a_solution_that_misses_its_goal_or_is_not_the_extreme() {
    // At 60 fps a cap of 2 keeps up with 120 Hz, and with no more.
    let lesson = |hz: u32| {
        format!(
            "version = 1\nlane.max_ticks = 2\n[[step]]\ntext = 'x'\nplay_to = '5s'\n\
             goal = {{ lost_ms = 0 }}\nlargest = 'tick_hz'\nsolution = {{ tick_hz = {hz} }}"
        )
    };
    let folder = folder(&[
        ("high.toml", &lesson(130)),
        ("low.toml", &lesson(100)),
        ("right.toml", &lesson(120)),
    ]);
    for (file, warning) in [
        ("high", "Warning: the solution of step 1 misses its goal: lost must be 0 ms (now "),
        ("low", "the largest tick rate that works, within 10% (a larger one works too)"),
    ] {
        let ran = tickscope(folder.path(), &format!("run {file}.toml"));
        assert!(ran.status == Some(0) && ran.err.contains(warning), "{}", ran.err);
    }
    assert_eq!(tickscope(folder.path(), "run right.toml").err, "");
}
