//! The tickscope app.

fn main() -> std::process::ExitCode {
    tickscope::cli::main()
}
