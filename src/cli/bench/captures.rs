//! How fast a capture is read.

use std::fmt::Write;

use super::measure::{Measurement, measurement, median, seconds};
use crate::formats::capture;

/// The columns that PresentMon writes unless it is told otherwise.
const HEADER: &str = "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,\
AllowsTearing,PresentMode,TimeInMs,MsBetweenSimulationStart,MsBetweenPresents,MsBetweenDisplayChange,\
MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,CPUStartTimeInMs,MsBetweenAppStart,MsCPUBusy,\
MsCPUWait,MsGPULatency,MsGPUTime,MsGPUBusy,MsGPUWait,MsAnimationError,AnimationTime,\
MsAllInputToPhotonLatency,MsClickToPhotonLatency\n";

fn thousand_rows() -> String {
    let mut rows = String::new();
    for frame in 0..1_000 {
        let time = 100_000.0 + f64::from(frame) * 16.6667;
        let delta = if frame == 500 { 50.0 } else { 15.0 + f64::from(frame % 37) / 11.0 };
        let cpu = delta - 0.1234;
        _ = writeln!(
            rows,
            "game.exe,4242,0x1F2A3B4C5D0,DXGI,1,0,0,Hardware: Independent Flip,{time:.4},NA,{delta:.4},{delta:.4},\
             0.1234,8.1234,16.1234,{time:.4},{delta:.4},{cpu:.4},0.1234,9.1234,12.1234,11.1234,1.0000,-0.1234,{time:.4},NA,NA"
        );
    }
    rows
}

pub fn reading() -> Vec<Measurement> {
    let files =
        [100, 1_000].map(|thousands| HEADER.to_owned() + &thousand_rows().repeat(thousands));
    let read = |file: &String| capture::read(file.as_bytes()).expect("the log is well formed");
    let rounds: Vec<_> =
        (0..5).map(|_| files.each_ref().map(|file| seconds(|| read(file)))).collect();
    let [small, large] = [0, 1].map(|file| median(rounds.iter().map(|round| round[file])));
    let megabytes = files[1].len() as f64 / 1e6;
    let about = "reading a PresentMon log of a million frames, from memory";
    vec![
        measurement("capture_mb_a_second", about, megabytes / large),
        measurement("capture_10x_ratio", "its time, against a tenth of the frames", large / small),
    ]
}
