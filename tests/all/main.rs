//! The one integration-test binary.
//!
//! Tests that need an adapter or a display are ignored, and `scripts/test` runs them. Those whose
//! names start with `soak_` are long, and belong to `scripts/soak`.

#![expect(clippy::disallowed_methods, reason = "tests read files and wait for programs")]
#![expect(clippy::float_cmp, reason = "many right values are exact")]

mod clock_speed;
mod frame_log;
mod timing;
mod timing_changes;
mod vectors;

#[cfg(feature = "app")]
mod app {
    mod advice;
    mod any_log;
    mod architecture;
    mod capture_screen;
    mod capture_traps;
    mod captures;
    mod checks;
    mod closed_forms;
    mod commands;
    mod comparing;
    mod course;
    #[cfg(target_os = "linux")]
    mod display_server;
    mod display_side;
    mod documents;
    mod doubtful_lines;
    mod editor;
    mod engines;
    mod findings;
    mod findings_compared;
    mod findings_judged;
    mod findings_screen;
    mod following;
    mod following_folders;
    mod game;
    mod gates;
    mod handles;
    mod hands;
    mod homework;
    mod instrument;
    mod interface;
    mod leaving;
    mod ledger;
    mod lessons;
    mod links;
    mod log_layouts;
    mod lost_time;
    mod lost_work;
    mod markdown;
    mod model_clock;
    mod monkey;
    mod monkeys;
    mod narrow;
    mod network_files;
    mod network_game;
    mod network_rule;
    mod network_screen;
    mod own_logs;
    mod own_ticks;
    mod pacer;
    mod pictures;
    mod pipeline;
    mod pipeline_rule;
    mod pipeline_window;
    mod pixels;
    mod policies;
    #[cfg(target_os = "linux")]
    mod probe;
    mod protect;
    mod readings;
    mod real_captures;
    #[cfg(target_os = "linux")]
    mod real_engines;
    mod released;
    #[cfg(target_os = "linux")]
    mod remembering;
    mod reports;
    mod sandbox;
    mod saved_runs;
    mod scenario_files;
    mod screen;
    mod screen_exports;
    mod script_backlog;
    mod script_files;
    mod script_host;
    mod script_mistakes;
    mod script_monkey;
    mod servers;
    mod session_monkey;
    mod support;
    mod terminal;
    mod trace;
    mod true_answers;
    mod undo;
    mod uneven_costs;
    #[cfg(target_os = "linux")]
    mod window;
    mod workbench;
    mod world;
    mod write_it;
    mod written_files;
    mod your_loop;
}
