//! The engine.

fn main() -> std::process::ExitCode {
    env_logger::init();
    fourfall::internal::run()
}
