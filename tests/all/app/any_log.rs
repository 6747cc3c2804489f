//! Logs that no known tool wrote, and Unreal's.

use tickscope::analysis::captures::notes;
use tickscope::capture::{Capture, Cause};
use tickscope::formats::capture::{self, Choice};

use super::support::{MS, folder, json, tickscope};

fn log(header: &str, row: &str) -> String {
    format!("{header}\n{}", format!("{row}\n").repeat(40))
}

fn read(text: &str) -> Capture {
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
    for header in ["frame,ms", "frame,cost"] {
        assert!(refusal(&log(header, "7,16")).contains("--column"), "{header}");
    }
    for title in ["Frame times, ms", "frametime,ms", "My game, level 2"] {
        assert_eq!(read(&log(title, "16,5")).deltas()[0], 16_500_000, "{title}");
    }
}

#[test]
fn a_unit_in_the_name_holds_whatever_the_values() {
    assert_eq!(read(&log("frame,dt_ms", "1,0.1")).deltas()[0], MS / 10);
    assert_eq!(read(&log("frame,dt_ms", "1,900")).deltas()[0], 900 * MS);
    assert_eq!(read(&log("frame,dt_us", "1,800.125")).deltas()[0], 800_125);
    assert_eq!(read(&log("frame,dt_us", "1,16.667")).deltas()[0], 16_667_000);
}

#[test]
fn times_of_the_cpu_and_the_gpu_give_a_stutter_its_cause() {
    let text = log("frame_ms,cpu_ms,GPU time (us),cpu_load", "10,4,6000,90") + "50,4,45000,90\n";
    let capture = read(&text);
    let figures = capture.figures();
    assert_eq!((figures.stutters[0].cause, figures.cpu_busy_ms), (Some(Cause::Gpu), Some(4.0)));
    assert_eq!(read(&log("dt,cpu,gpu_temp", "10,40,60")).figures().cpu_busy_ms, None);
}

#[test]
fn a_doubt_lists_the_columns_and_names_the_flags() {
    for (header, row, doubt) in [
        ("frame,dt,frametime", "1,0.02,12", "both dt and frametime could be"),
        ("frame,cpu,gpu", "1,5,6", "no column's name says frame time"),
        ("frame,dt", "1,16ms", "its column dt does not hold plain numbers"),
        ("frame,dt", "1,450", "the unit of dt cannot be told"),
    ] {
        let why = refusal(&log(header, row));
        let columns = header.replace(',', ", ");
        assert!(
            [doubt, &columns, "--column NAME", "--unit"].iter().all(|words| why.contains(words)),
            "{why}"
        );
    }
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
        ("inspect g.csv --column time", "no column time. Its columns are frame,"),
        ("inspect g.csv --unit minutes", "must be s, ms, us or ns"),
        ("inspect bare.csv --column dt", "no header"),
    ] {
        let ran = run(arguments);
        assert!(ran.status == Some(2) && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
}

#[test]
fn another_column_of_a_known_tools_file_can_be_chosen() {
    let text = log("Application,Runtime,Dropped,msBetweenPresents,msInPresentAPI", "g,DXGI,0,10,2");
    let choice = Choice { column: Some("msInPresentAPI".into()), unit: None };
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
    assert_eq!((figures.stutters[0].cause, figures.gpu_busy_ms), (Some(Cause::Cpu), Some(11.0)));
}
