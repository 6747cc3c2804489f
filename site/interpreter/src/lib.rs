//! What `site/worker.js` calls.

use js_sys::Function;
use wasm_bindgen::prelude::*;

/// Takes the bytes of a job, and returns those of its log. It calls `report` as the run gets on.
#[wasm_bindgen]
pub fn answer(job: &[u8], report: Function) -> Result<Vec<u8>, JsError> {
    Ok(tickscope::interpreter::answer(job, move || _ = report.call0(&JsValue::NULL))?)
}

/// QuickJS asks for the real time here. A script sees only the model's, so any answer will do.
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    1.0
}
