//! What the page calls.

use std::rc::Rc;

use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use super::event_loop::Handler;
use super::platform::Browser;
use super::{
    Background, Downloads, Files, LastFrame, PageClock, Waker, address, listeners, page,
    script_worker,
};
use crate::analysis::checks::Checker;
use crate::analysis::{Summary, grading};
use crate::app::{App, Shell, Workbench};
use crate::formats::{built_in, json, link};
use crate::machine::MachineSpec;
use crate::units::Nanos;

/// Opens what the address names, and runs the app for as long as the page lasts.
#[wasm_bindgen]
pub fn start() -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        let text = format!(
            "tickscope has stopped, through a fault of its own. Reload the page.\n\n{panic}"
        );
        page::show_failure(&text, false);
    }));
    let event_loop = EventLoop::with_user_event().build()?;
    let waker = Waker(event_loop.create_proxy());
    let background = Rc::new(Background::new(waker.clone()));
    let files = Rc::new(Files::new(background.clone()));
    let last_frame = Rc::new(LastFrame::default());
    listeners::add(&waker, files.clone(), background.clone(), &last_frame);
    let platform = Browser {
        clock: PageClock::default(),
        background: background.clone(),
        files,
        downloads: Downloads::default(),
    };

    let (opened, outcome) = match address::open() {
        Ok(opened) => (opened.unwrap_or_else(built_in::first_screen), Ok(())),
        Err(error) => (built_in::first_screen(), Err(error)),
    };
    let mut shell =
        Shell::new(Workbench::new(opened, script_worker::scripts()), Box::new(platform));
    shell.notices.report(outcome);
    event_loop.spawn_app(Handler::new(App::new(shell), waker, background, last_frame));
    Ok(())
}

/// What `tickscope run LINK --json --checksum` prints, to check a browser against a desktop.
#[wasm_bindgen]
pub async fn summary(text: &str) -> Result<String, JsError> {
    let scenario = link::open(text)?.scenario;
    let scripts = script_worker::scripts();
    let runners =
        grading::run_lanes(&scenario, &MachineSpec::Model, Nanos::MAX, true, &scripts).await;
    let summaries: Vec<_> = runners.iter().map(Summary::with_checksum).collect();
    Ok(json::summary(&scenario.lane_names(), &summaries))
}

/// What `tickscope check LINK --json` prints, for the same purpose. A mistake is thrown.
#[wasm_bindgen]
pub async fn check(text: &str) -> Result<String, JsError> {
    let scenario = link::open(text)?.scenario;
    let scripts = script_worker::scripts();
    let checked = Checker::new(&scenario, &scripts).check_all().await;
    let reports = checked.map_err(|(_, mistake)| JsError::new(&mistake.to_string()))?;
    Ok(json::checks(&scenario.lane_names(), &reports))
}
