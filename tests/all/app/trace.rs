//! One made-up run of a game, as each generation of PresentMon would have written it.
//!
//! It has 80 frames of 10 ms. The CPU is busy for 6 ms and the GPU for 5, and a frame is shown 10 ms
//! after its present. But frame 40 has 30 ms more on the CPU. Frame 60 has 25 ms more on the GPU, so
//! that the next two are never shown. Frame 70 is shown 8 ms late, for no reason that the file has.

use std::fmt::Write;

const FRAMES: usize = 80;
const WAIT: i64 = 4;
const STREAM: &str = "Application,ProcessID,SwapChainAddress";

struct Frame {
    cpu: i64,
    gpu: i64,
    present: i64,
    shown: Option<i64>,
}

fn frames() -> Vec<Frame> {
    let mut start = 0;
    let frame = |number| {
        let cpu = if number == 40 { 36 } else { 6 };
        let present = start + cpu;
        start = present + WAIT;
        let until_shown = match number {
            60 => Some(35),
            61 | 62 => None,
            70 => Some(18),
            _ => Some(10),
        };
        let gpu = if number == 60 { 30 } else { 5 };
        Frame { cpu, gpu, present, shown: until_shown.map(|until| present + until) }
    };
    (0..FRAMES).map(frame).collect()
}

/// `row` is given a frame, and the times since the picture before it and until the one after.
fn file(header: &str, row: impl Fn(&Frame, Option<i64>, Option<i64>) -> String) -> String {
    let frames = frames();
    let mut text = format!("{STREAM},{header}\n");
    for (number, frame) in frames.iter().enumerate() {
        let before = frames[..number].iter().rev().find_map(|other| other.shown);
        let after = frames[number + 1..].iter().find_map(|other| other.shown);
        let since = frame.shown.map(|own| before.map_or(10, |before| own - before));
        let until = frame.shown.map(|own| after.map_or(10, |after| after - own));
        writeln!(text, "game.exe,7,0x1,{}", row(frame, since, until)).unwrap();
    }
    text
}

fn or_na(time: Option<i64>) -> String {
    time.map_or("NA".into(), |time| time.to_string())
}

pub fn presentmon_1() -> String {
    let header =
        "Runtime,Dropped,msBetweenPresents,msUntilDisplayed,msBetweenDisplayChange,msGPUActive";
    file(header, |frame, since, _| {
        let until_shown = frame.shown.map_or(0, |shown| shown - frame.present);
        let dropped = u8::from(frame.shown.is_none());
        let (delta, since) = (frame.cpu + WAIT, since.unwrap_or(0));
        format!("DXGI,{dropped},{delta},{until_shown},{since},{}", frame.gpu)
    })
}

pub fn presentmon_2() -> String {
    file("FrameTime,CPUBusy,CPUWait,GPUBusy,DisplayLatency,DisplayedTime", |frame, _, until| {
        let Frame { cpu, gpu, present, shown } = *frame;
        let latency = or_na(shown.map(|shown| shown - present + cpu));
        format!("{},{cpu},{WAIT},{gpu},{latency},{}", cpu + WAIT, or_na(until))
    })
}

pub fn presentmon_now() -> String {
    let header = "PresentRuntime,MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed,MsCPUBusy,MsGPUBusy";
    file(header, |frame, since, _| {
        let Frame { cpu, gpu, present, shown } = *frame;
        let until_shown = or_na(shown.map(|shown| shown - present));
        format!("DXGI,{},{},{until_shown},{cpu},{gpu}", cpu + WAIT, or_na(since))
    })
}
