//! Logs that no known tool wrote, and Unreal's.

use tickscope::analysis::captures::notes;
use tickscope::capture::{Capture, Cause};
use tickscope::formats::capture::{self, CaptureError, Choice};

use super::support::{MS, folder, json, tickscope};

fn log(header: &str, row: &str) -> String {
    format!("{header}\n{}", format!("{row}\n").repeat(40))
}

pub fn read(text: &str) -> Capture {
    capture::read(text.as_bytes()).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn refusal(text: &str) -> String {
    capture::read(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_column_whose_name_says_frame_time_is_found_and_its_unit_is_said() {
    for (header, row, column) in [
        ("timestamp_ms,frame_time_ms,fps", "800,12.5,80", "frame_time_ms, in ms"),
        ("frame,dt", "7,0.0125", "dt, in s (as its values suggest)"),
        ("frame,delta", "7,12.5", "delta, in ms (as its values suggest)"),
        ("frame,frametime", "7,12500", "frametime, in µs (as its values suggest)"),
        ("frame,Time.deltaTime", "7,12500000", "Time.deltaTime, in ns (as its values suggest)"),
        ("Frame;Frame Time (ms)", "7;12,5", "Frame Time (ms), in ms"),
        ("cpu_ms,frame_ms,gpu_ms", "3,12.5,4", "frame_ms, in ms"),
        ("fixed_dt,frameTimeUs,avg_frame_time", "0.02,12500,9", "frameTimeUs, in µs"),
        ("Starting up\nLevel 1, easy\nframe,dt_s", "7,1.25e-2", "dt_s, in s"),
    ] {
        let capture = read(&log(header, row));
        assert_eq!(capture.deltas(), [12_500_000; 40], "{header}");
        assert_eq!(notes::about(&capture)[0], format!("Read as home-made, from {column}."));
    }
}

#[test]
fn two_columns_of_whole_numbers_are_not_one_with_decimal_commas() {
    for (header, row) in [("frame, dt", "7,16"), ("dt,fps", "16,62"), ("\"frame\",\"dt\"", "7,16")]
    {
        assert_eq!(read(&log(header, row)).deltas()[0], 16 * MS, "{header}");
    }
    assert_eq!(read(&log("frame,ms", "7,16")).deltas()[0], 16 * MS);
    assert_eq!(read("0,16\n1,17\n2,16\n").deltas(), [16 * MS, 17 * MS, 16 * MS]);
    assert!(refusal(&log("frame,cost", "7,16")).contains("--column cost"));
    for title in ["Frame times, ms", "frametime,ms", "My game, level 2"] {
        assert_eq!(read(&log(title, "16,5")).deltas()[0], 16_500_000, "{title}");
    }
}

#[test]
fn a_unit_in_the_name_holds_unless_the_values_are_far_likelier_in_another() {
    assert_eq!(read(&log("frame,dt_ms", "1,0.1")).deltas()[0], MS / 10);
    assert_eq!(read(&log("frame,dt_ms", "1,900")).deltas()[0], 900 * MS);
    assert!(
        refusal(&log("frame,dt_ms", "1,0.016")).contains("--unit s, or --column dt_ms --unit ms")
    );
    assert_eq!(read(&log("frame,dt_us", "1,800.125")).deltas()[0], 800_125);
    assert_eq!(read(&log("frame,dt_us", "1,16.667")).deltas()[0], 16_667_000);
}

#[test]
fn times_of_the_cpu_and_the_gpu_give_a_stutter_its_cause() {
    let text = log("frame_ms,cpu_ms,GPU time (us),cpu_load", "10,4,6000,90") + "50,4,45000,90\n";
    let capture = read(&text);
    let figures = capture.figures();
    assert_eq!(
        (figures.stutters[0].cause, figures.cpu_busy_ms),
        (Some((Cause::Gpu, 45 * MS)), Some(4.0))
    );
    assert_eq!(read(&log("dt,cpu,gpu_temp", "10,40,60")).figures().cpu_busy_ms, None);
}

#[test]
fn a_question_gives_the_flags_of_each_reading() {
    for (header, row, problem, flags) in [
        (
            "frame,dt,frametime",
            "1,0.02,12",
            "more than one way",
            "dt --unit s, or --column frametime --unit ms",
        ),
        (
            "frame,cpu,gpu",
            "1,5,6",
            "no column's name says frame time",
            "cpu --unit ms, or --column gpu",
        ),
        ("frame,ping_ms", "1,30", "no column's name says frame time", "ping_ms --unit ms"),
        (
            "frame,dt",
            "1,450",
            "the unit of dt cannot be told",
            "dt --unit ms, or --column dt --unit us",
        ),
        ("", "12.5,3.5", "more than one way", "1 --unit ms, or --column 2 --unit ms"),
    ] {
        let why = refusal(&log(header, row));
        assert!(why.contains(problem) && why.contains(&format!("--column {flags}")), "{why}");
    }
}

/// A log of 40 rows, each made from its number.
fn numbered(header: &str, row: impl Fn(i64) -> String) -> String {
    format!("{header}\n{}\n", (0..40).map(row).collect::<Vec<_>>().join("\n"))
}

#[test]
fn times_beside_the_lengths_give_their_unit_or_show_them_to_be_samples() {
    let timed = numbered("time_s,dt", |row| format!("{},0.333", row as f64 * 0.333));
    assert_eq!(read(&timed).deltas(), [333 * MS; 40]);
    let nameless = numbered("", |row| format!("{},12.5", row as f64 * 0.0125));
    assert_eq!(read(&nameless).deltas(), [12_500_000; 40]);
    for sampled in [
        numbered("time,dt", |row| format!("{row},0.0167")),
        numbered("uptime_s,dt_ms", |row| format!("{},16.7", row as f64 / 2.0)),
        numbered("frame,dt", |row| format!("{},0.0167", 60 * row)),
        numbered("", |row| format!("[10:00:{row:02}] frame time: 16.7 ms")),
        numbered("time_ms,frametime,fps", |row| format!("{},16.7,60", 100 * row)),
    ] {
        assert!(read(&sampled).stream().is_sampled(), "{sampled}");
    }
    let of_rates = numbered("time_ms,fps", |row| format!("{},60", 100 * row));
    assert!(refusal(&of_rates).contains("a list of frame rates"));
    assert!(refusal(&numbered("time,score", |row| format!("{row},7"))).contains("--column"));
}

#[test]
fn a_clamped_delta_is_asked_about_when_the_clock_beside_it_shows_the_stall() {
    let time = |row: i64| 20 * row + if row >= 25 { 980 } else { 0 };
    let text = numbered("time_ms,delta", |row| {
        format!("{},{}", time(row), if row == 25 { 0.133 } else { 0.02 })
    });
    assert!(refusal(&text).contains("the times in time_ms show a long frame that delta lacks"));
    let less_clamped = numbered("time_s,delta_ms", |row| {
        format!(
            "{},{}",
            (20 * row + if row >= 25 { 380 } else { 0 }) as f64 / 1e3,
            if row == 25 { 149 } else { 20 }
        )
    });
    assert!(
        refusal(&less_clamped).contains("delta_ms lacks: 400 ms pass where it has 149 ms at most")
    );
    // A time that was only taken late is no stall.
    let late =
        numbered("time_ms,dt_ms", |row| format!("{},20", 20 * row + 19 * i64::from(row == 25)));
    assert_eq!(read(&late).deltas(), [20 * MS; 40]);
}

#[test]
fn a_frame_time_that_always_rises_may_be_a_spiral_or_timestamps() {
    let rising = numbered("frame,frame_time_ms", |row| format!("{row},{}", 20 * (row + 1)));
    assert!(refusal(&rising).contains("--holds lengths, or"));
    let spiral = numbered("t_ms,dt_ms", |row| format!("{},{}", 10 * row * (row + 1), 20 * row));
    assert_eq!(read(&spiral).deltas()[39], 780 * MS);
}

#[test]
fn a_header_like_mangohuds_is_not_enough() {
    let in_seconds = read(&log("fps,frametime", "50,0.02"));
    assert_eq!((in_seconds.contents.format, in_seconds.deltas()[0]), ("home-made", 20 * MS));
    let own_clock =
        read(&numbered("fps,frametime,elapsed", |row| format!("50,20,{}", row as f64 / 50.0)));
    assert_eq!((own_clock.deltas().len(), own_clock.stream().is_sampled()), (40, false));
}

#[test]
fn printed_values_are_found_by_their_names_among_any_labels() {
    let text = numbered("Starting 2 players", |row| match row % 4 {
        0 => format!("INFO main menu frame time: 950µs, fps=60 frame={row}"),
        1 => "\u{1b}[32mINFO\u{1b}[0m level 1 \u{1b}[1mframe time: 12.5 ms\u{1b}[0m".into(),
        2 => "INFO level 1 load time: 340 ms".into(),
        _ => "WARN gpu frame time: 3 ms".into(),
    });
    assert_eq!(read(&text).deltas(), [950_000, 12_500_000].repeat(10));
    let as_json = read(&log("", r#"{"level": "info", "dt": 0.02, "ticks": 1}"#));
    assert_eq!((as_json.deltas(), as_json.stream().has_ticks()), (&[20 * MS; 40][..], true));
}

#[test]
fn a_frame_with_a_gap_stays_if_its_number_vouches_for_it_or_the_gaps_go_on() {
    let gpu = |row: i64| if row < 2 { "NaN" } else { "5" };
    let text = numbered("frame,dt_ms,gpu_ms", |row| format!("{row},20,{}", gpu(row)));
    assert_eq!(read(&text).deltas().len(), 40);
    let offline = format!("ping,dt_ms\n{}{}", "30,20\n".repeat(2_000), ",20\n".repeat(500));
    assert_eq!(read(&offline).deltas().len(), 2_500);
    let two_lines = numbered("frame,note,dt_ms", |row| {
        format!("{row},{},20", if row == 9 { "\"a\nb\"" } else { "" })
    });
    assert_eq!(read(&two_lines).deltas().len(), 40);
}

#[test]
fn a_label_that_is_sometimes_a_number_loses_no_frame() {
    let boss = |row: i64| if (20..25).contains(&row) { "boss fight" } else { "1" };
    let late_label = format!(
        "frame,level,dt_ms\n{}",
        (0..3_000)
            .map(|row| format!("{row},{},20\n", if row < 1_500 { "1" } else { "level 2" }))
            .collect::<Vec<_>>()
            .concat()
    );
    assert_eq!(read(&late_label).deltas().len(), 3_000);
    let in_a_run = format!(
        "{}{}",
        numbered("level,dt_ms", |row| format!("{},20", boss(row))),
        "1,20\n".repeat(60)
    );
    assert_eq!(read(&in_a_run).deltas().len(), 100);
    let on_the_hitch =
        numbered("frame_ms,gpu_ms", |row| if row == 30 { "80,".into() } else { "20,5".into() });
    assert_eq!(read(&on_the_hitch).figures().stutters.len(), 1);
}

#[test]
fn a_frame_is_in_the_order_of_its_counter_and_other_output_is_not() {
    let text = numbered("frame,dt_ms", |row| match row {
        10 => "1920,1080\n10,20".into(),
        20 => "20,80,3".into(),
        30.. => format!("{},20", row - 30),
        _ => format!("{row},20"),
    });
    let times = read(&text).figures().times;
    assert_eq!((times.frames, times.longest), (40, 80 * MS));
    let stray = format!(
        "{}640\n",
        (0..1_300).map(|row| format!("{}\n", 20 * row)).collect::<Vec<_>>().concat()
    );
    assert!(refusal(&stray).contains("the times in its only column go back"));
}

#[test]
fn a_hitch_that_the_game_marks_is_kept_and_a_loading_time_is_not() {
    let marked =
        numbered("", |row| if row == 30 { "WARN slow frame dt=80" } else { "dt=20" }.into());
    let loading = numbered("", |row| {
        if row == 30 { "loaded in 900 ms\nframe 80 ms" } else { "frame 20 ms" }.into()
    });
    for text in [marked, loading] {
        let times = read(&text).figures().times;
        assert_eq!((times.frames, times.longest), (40, 80 * MS), "{text}");
    }
}

#[test]
fn a_printed_summary_has_other_names_than_the_frames() {
    let frames = log("Target frame time: 16.7 ms", "frame time: 20 ms");
    let text = format!("{frames}avg frame time: 20 ms\n{frames}Max frame time: 20 ms\n");
    assert_eq!(read(&text).deltas(), [20 * MS; 80]);
}

#[test]
fn a_time_beside_a_rate_is_a_frames_own_if_the_rows_are_numbered() {
    let text = numbered("", |row| format!("Frame {row}: 12.5 ms, 80 fps"));
    assert_eq!(read(&text).deltas(), [12_500_000; 40]);
    assert_eq!(read(&log("", "dt 12.5 fps 80")).deltas(), [12_500_000; 40]);
    assert!(refusal(&log("", "12.5 ms, 80 fps")).contains("may be the average of many frames"));
}

#[test]
fn times_of_day_are_timestamps_and_pass_midnight() {
    let text = numbered("timestamp", |row| match row {
        ..20 => format!("2026-05-01T23:59:59.{:03}Z", 600 + 20 * row),
        _ => format!("2026-05-02T00:00:00.{:03}Z", 20 * (row - 20)),
    });
    assert_eq!(read(&text).deltas(), [20 * MS; 39]);
    for late in ["23:59:59.990", "00:00:00.100"] {
        assert!(capture::read(format!("{text}{late}\n").as_bytes()).is_err(), "{late}");
    }
}

#[test]
fn an_engines_line_of_fps_is_no_frame_and_printed_numbers_are_offered_by_their_words() {
    assert!(refusal(&log("", "Project FPS: 60 (16.67 mspf)")).contains("a list of frame rates"));
    let text = numbered("", |row| format!("frame {row} took 16ms (render 9ms)"));
    let Err(CaptureError::Question(question)) = capture::read(text.as_bytes()) else { panic!() };
    let first = &question.offers[0];
    assert!(first.reading.starts_with("column 4 (after \"took\")"), "{first:?}");
    assert_eq!(first.choice.to_string(), "--column 4");
    assert_eq!(capture::read_as(text.as_bytes(), &first.choice).unwrap().deltas(), [16 * MS; 40]);
}

#[test]
fn the_whole_file_must_bear_out_the_unit_of_its_first_rows() {
    let text = format!("frame,dt\n{}{}", "1,16\n".repeat(60_000), "1,0.016\n".repeat(70_000));
    assert!(refusal(&text).contains("the unit of dt cannot be told"));
}

#[test]
fn the_flags_settle_it_in_every_command() {
    let folder =
        folder(&[("g.csv", &log("frame,Whole Frame,dt", "1,450,2")), ("bare.csv", "0.02\n0.03\n")]);
    let run = |arguments: &str| tickscope(folder.path(), arguments);
    let flags = "--column whole_frame --unit us --json";
    assert_eq!(json(&run(&format!("inspect g.csv {flags}")))["total_s"], 0.018);
    assert_eq!(json(&run(&format!("compare g.csv g.csv {flags}")))["after"]["total_s"], 0.018);
    assert_eq!(
        json(&run(&format!("run --capture g.csv {flags}")))["lanes"][0]["longest_frame_ms"],
        0.45
    );
    assert_eq!(json(&run("inspect bare.csv --unit s --json"))["total_s"], 0.05);
    for (arguments, words) in [
        ("inspect g.csv --column time", "no column time of numbers"),
        ("inspect g.csv --unit minutes", "must be s, ms, us or ns"),
        ("inspect bare.csv --column dt", "no column dt"),
    ] {
        let ran = run(arguments);
        assert!(ran.status == Some(2) && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
}

#[test]
fn another_column_of_a_known_tools_file_can_be_chosen() {
    let text = log("Application,Runtime,Dropped,msBetweenPresents,msInPresentAPI", "g,DXGI,0,10,2");
    let choice = Choice { column: Some("msInPresentAPI".into()), ..Choice::default() };
    assert_eq!(capture::read_as(text.as_bytes(), &choice).unwrap().deltas(), [2 * MS; 40]);
}

#[test]
fn unreals_rows_widen_and_end_in_their_header_and_metadata() {
    let stats = "Exclusive/GameThread/Tick,FrameTime,".repeat(500);
    let header = format!("EVENTS,FrameTime,RenderThreadTime,GameThreadTime,GPUTime,{stats}Last");
    let row = |start: &str, more: &str| format!("{start},{}1{more}\n", "1,99,".repeat(500));
    let text = [
        format!("{header}\n"),
        row(",12.5,4,9,11", "").repeat(10),
        row("Level loaded,50,45,9,11", ",2"),
        row(",12.5,4,9,11", ",2,3").repeat(10),
        format!("{header},New,Newer\n[HasHeaderRowAtEnd],1,[platform],Windows,[config],Test\n"),
    ];
    assert!(header.len() > 16_000);
    let capture = read(&text.concat());
    let figures = capture.figures();
    assert_eq!(
        (capture.contents.format, figures.times.frames, figures.times.total),
        ("unreal", 21, 300 * MS)
    );
    assert_eq!(notes::about(&capture).len(), 1, "{:?}", notes::about(&capture));
    assert_eq!(
        (figures.stutters[0].cause, figures.gpu_busy_ms),
        (Some((Cause::Cpu, 45 * MS)), Some(11.0))
    );
}

#[test]
fn a_count_of_ticks_that_stands_still_loses_no_frame() {
    // At 50 frames and 40 ticks a second, every fifth frame runs no tick.
    let in_columns = numbered("tick,dt_ms", |row| format!("{},20", row * 4 / 5));
    let printed = numbered("", |row| format!("tick={} dt=20ms", row * 4 / 5));
    for text in [in_columns, printed] {
        assert_eq!(read(&text).deltas(), [20 * MS; 40], "{text}");
    }
}

#[test]
fn the_rows_above_a_second_header_are_frames() {
    let text = format!("dt_ms,ticks\n80,4\n{}", log("dt_ms,ticks", "20,1"));
    assert_eq!(read(&text).length(), (80 + 40 * 20) * MS);
}

#[test]
fn a_frame_that_is_printed_twice_counts_once_and_a_banners_number_hides_none() {
    let twice = numbered("", |row| match row {
        30 => "frame=30 dt=80\nHITCH frame=30 dt=80".into(),
        _ => format!("frame={row} dt=20"),
    });
    assert_eq!(read(&twice).length(), (39 * 20 + 80) * MS);
    let text = numbered("INFO: [ID 1] Texture loaded (128x128)", |row| {
        format!("Frame {row} took 20.0 ms")
    });
    assert_eq!(read(&text).deltas(), [20 * MS; 40]);
}

#[test]
fn a_log_whose_columns_change_is_refused() {
    let old = log("frame,dt_ms", "1,20");
    for (header, row) in
        [("frame,cpu_ms,dt_ms", "1,5,20"), ("dt_ms,frame", "20,1"), ("frame,dt_s", "1,0.02")]
    {
        for rows in [3, 400] {
            let text = format!("{old}{header}\n{}", format!("{row}\n").repeat(rows));
            assert!(refusal(&text).contains("two headers with different columns"), "{text}");
        }
    }
    assert_eq!(read(&format!("Frame times\nwidth,1920\n{old}")).deltas(), [20 * MS; 40]);
}

#[test]
fn frame_numbers_may_have_their_thousands_apart() {
    for mark in [',', '.'] {
        let line = |row: i32| match row {
            ..1_000 => format!("{row};20\n"),
            _ => format!("{}{mark}{:03};20\n", row / 1_000, row % 1_000),
        };
        let text = format!("frame;dt_ms\n{}", (0..3_005).map(line).collect::<String>());
        assert_eq!(read(&text).deltas(), vec![20 * MS; 3_005]);
    }
}
