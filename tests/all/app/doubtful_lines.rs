//! Lines in a game's log that may be frames or other output: marked ones, and a summary.

use tickscope::analysis::captures::notes;
use tickscope::formats::capture::{self, CaptureError};

use super::any_log::read;
use super::own_logs::followed;
use super::support::{MS, folder, json, tickscope};

/// So many lines, in which `#` stands for the line's number.
fn lines(numbers: std::ops::Range<usize>, line: &str) -> String {
    numbers.map(|number| line.replace('#', &number.to_string()) + "\n").collect()
}

/// The reader must ask. Gives the frames, in ms, with the doubtful lines and without them.
fn kept_and_skipped(text: &str) -> [Vec<i64>; 2] {
    let Err(CaptureError::Question(question)) = capture::read(text.as_bytes()) else {
        panic!("nothing was asked about\n{text}")
    };
    assert_eq!(followed(text.as_bytes()), None, "{text}");
    [0, 1].map(|offer| {
        let mut choice = question.offers[offer].choice.clone();
        // A mark that only the last line has may also be a summary's word.
        choice.last_lines = choice.last_lines.or(choice.marked_lines);
        let capture = capture::read_as(text.as_bytes(), &choice);
        let capture = capture.unwrap_or_else(|why| panic!("{why}\n{text}"));
        capture.deltas().iter().map(|delta| delta / MS).collect()
    })
}

#[test]
fn a_marked_line_is_asked_about_wherever_it_stands() {
    for (header, usual, marked) in [
        ("", "20.0", "80.0 SLOW"),
        ("", "20.0", "80 ms SLOW"),
        ("", "20.0", "80.0\tSLOW"),
        ("", "20.0", "80.0+"),
        ("", "20,0", "80,0*"),
        ("", "20", "80 SLOW"),
        ("", "20", "80*"),
        ("", "20 ms", "80 ms (hitch, 3 ticks)"),
        ("dt_ms,note", "20.0", "80.0,GC"),
        ("frame,dt_ms", "#,20.0", "#,80.0 SLOW"),
        ("frame,dt_ms", "#,20.0", "#,80.0 missed 3"),
        ("frame,dt_ms", "#,20.0", "#,*80.0"),
        ("dt_ms,ticks", "20.0,1", "80.0,4 SLOW"),
    ] {
        for place in [0, 30, 39] {
            let rows = [(0..place, usual), (place..place + 1, marked), (place + 1..40, usual)];
            let text = format!("{header}\n{}", rows.map(|(own, line)| lines(own, line)).concat());
            let mut all = vec![20; 40];
            all[place] = 80;
            assert_eq!(kept_and_skipped(&text), [all, vec![20; 39]], "{text}");
        }
    }
}

#[test]
fn a_line_that_starts_with_its_mark_is_asked_about_between_frames_or_in_a_run() {
    for (usual, marked) in [("20.0", "[SLOW] 80.0"), ("20", "SLOW 80"), ("20ms", "SLOW 80ms")] {
        let frames = lines(0..40, usual);
        let between = format!("{marked}\n{frames}{marked}\n{frames}");
        assert_eq!(kept_and_skipped(&between)[0], [&[80][..], &[20; 40]].concat().repeat(2));
        let in_a_run = format!("{frames}{}", lines(0..5, marked));
        assert_eq!(kept_and_skipped(&in_a_run)[0], [&[20; 40][..], &[80; 5]].concat());
    }
}

#[test]
fn a_mark_may_be_a_statistics_word_and_a_setting_above_the_frames_is_no_mark() {
    let text = format!("Seed: 12345\n{0}80 PEAK\n{0}", lines(0..40, "20"));
    assert_eq!(kept_and_skipped(&text)[0], [&[20; 40][..], &[80], &[20; 40]].concat());
}

#[test]
fn marked_lines_are_asked_about_when_they_are_many_and_among_timestamps() {
    let many = lines(0..40, "20.0\n20.0\n512.5 MB loaded");
    assert_eq!(kept_and_skipped(&many)[1], [20; 80]);
    for fraction in [".5", ""] {
        let line =
            |row: i32| format!("{}{fraction}{}\n", 20 * row, if row == 30 { " SLOW" } else { "" });
        let timestamps: String = (0..40).map(line).collect();
        assert_eq!(kept_and_skipped(&timestamps)[0], [20; 39]);
    }
}

#[test]
fn sentences_and_statistics_in_a_bare_column_are_skipped_unasked() {
    let other = "3 players joined\n59.9 fps\nLoaded in 1.5 s\nFPS: 59\n20.0 ms avg\n";
    for usual in ["20.0", "20"] {
        let frames = lines(0..40, usual);
        let text = format!("{frames}{other}{frames}80 frames\nSumme 1600\n");
        assert_eq!(read(&text).deltas(), [20 * MS; 80]);
        let capture = read(&text);
        assert_eq!(
            notes::about(&capture).last().unwrap(),
            "One skipped line is \"3 players joined\"."
        );
    }
}

#[test]
fn a_mark_needs_no_question_where_the_frames_number_or_name_vouches_for_it() {
    let row = "#,20.0,1";
    let text = format!("frame,dt_ms,ticks\n{}40,80.0,4 SLOW\n", lines(0..40, row));
    let capture = read(&text);
    assert_eq!((capture.length(), notes::about(&capture).len()), (880 * MS, 1));
    let named = format!("{0}dt=80.0*\n{0}", lines(0..40, "dt=20.0"));
    assert_eq!(read(&named).deltas()[40], 80 * MS);
}

#[test]
fn a_summary_with_the_shape_of_frames_is_asked_about() {
    for (header, usual, summary, in_it) in [
        ("", "frame took 20 ms", "slowest frame took 20 ms\nbenchmark took 950 ms", &[20, 950][..]),
        ("", "INFO frame time: 20 ms", "INFO p99 frame time: 21 ms", &[21]),
        ("", "20.0", "Total frames:\n40", &[40]),
        ("", "Frame #: 20 ms", "Worst 2 frames:\nFrame 7: 20 ms\nFrame 3: 20 ms", &[20, 20]),
        ("frame,dt_ms", "#,20", "\nHistogram (ms,count)\n19,4\n20,36", &[4, 36]),
        ("frame,dt_ms", "#,20", "Worst frames\n31,20\n7,20", &[20, 20]),
        ("Frame time (ms)", "20.0", "\n20.0\n21.0", &[20, 21]),
        ("Frame time (ms)\r", "20.0\r", "\r\n20.0\r", &[20]),
        ("dt_ms,cpu_ms", "20,5", ",\n20,5", &[20]),
        ("", "20.0", "=== Worst ===\n20.0", &[20]),
        ("frame,dt_ms", "#,20", "frames,avg_ms\n40,20", &[20]),
        ("dt_ms,cpu_ms,gpu_ms", "20,5,6", "min,avg,max\n19,20,21", &[19]),
        ("scene,dt_ms", "menu,20", "Mittel,20\nHöchstwert,21", &[20, 21]),
    ] {
        let text = format!("{header}\n{}{summary}\n", lines(0..40, usual));
        assert_eq!(kept_and_skipped(&text), [[&[20; 40], in_it].concat(), vec![20; 40]], "{text}");
    }
}

#[test]
fn last_lines_are_frames_if_their_words_repeat_or_they_are_counted_or_many() {
    for (header, usual, between, later, count) in [
        ("scene,dt_ms", "menu,20", "Loading", "credits,20", 2),
        ("", "20.0", "", "20.0", 5),
        ("frame,scene,dt_ms", "#,menu,20", "", "#,credits,20", 1),
        ("frame,dt_ms", "#,20", "Saving:", "#,20", 2),
        ("", "20.0", "Saving, please wait", "20.0", 1),
        ("", "20.0", "Shutting down", "20.0", 1),
        ("", "20.0", "Level 2:", "20.0", 33),
        ("", "Frame:\n20.0", "Saving", "Frame:\n20.0", 1),
    ] {
        let last = lines(40..40 + count, later);
        let text = format!("{header}\n{}{between}\n{last}", lines(0..40, usual));
        assert_eq!(read(&text).deltas(), vec![20 * MS; 40 + count], "{text}");
    }
}

#[test]
fn a_command_gives_the_flags_of_both_answers_in_turn() {
    let text = format!("{0}80.0\tSLOW\n{0}Frames:\n81\n", lines(0..40, "20.0"));
    let folder = folder(&[("g.log", &text)]);
    let run = |flags: &str| tickscope(folder.path(), &format!("inspect g.log --json {flags}"));
    let mut flags = "--unit ms".to_owned();
    for (answer, example) in
        [("--marked-lines keep", "80.0 SLOW"), ("--last-lines skip", "Frames:")]
    {
        let ran = run(&flags);
        flags = format!("{flags} {answer}");
        let is_offered = ran.err.contains(&flags) && ran.err.contains(example);
        assert!(ran.status == Some(2) && is_offered, "{}", ran.err);
    }
    assert_eq!(json(&run(&flags))["frames"], 81);
}
