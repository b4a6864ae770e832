//! Serves the board on loopback, gives each tab an engine of its own, and solves positions for bots.

mod commands;
mod connections;
mod engine;
mod files;
mod guard;
mod port;
mod relay;
mod solve;

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
    sync::Arc,
};

use axum::{Router, middleware, routing::get};
use clap::Parser;
use tokio::sync::Notify;

/// A Connect Four and PopOut board in your browser: play, analyse, review and practise.
///
/// It prints the address of the board, and serves it to this machine alone until Ctrl-C. Bots can ask it for
/// /solve?pos=4453.
#[derive(Debug, Parser)]
#[command(name = "fourfall-web", version)]
struct Arguments {
    /// The port to listen on, or 0 for any that is free. If fourfall-web is there already, that one is opened
    #[arg(long, value_name = "N", default_value_t = port::USUAL)]
    port: u16,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

fn main() -> ExitCode {
    env_logger::init();
    if engine::is_this_process() {
        return fourfall::internal::run();
    }
    match serve(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "fourfall-web: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Returning drops every relay, and that kills its engine.
#[tokio::main(flavor = "current_thread")]
async fn serve(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Some(listener) = port::listen(arguments.port).await? else {
        announce(arguments.port, "fourfall-web is running at that address already.", &arguments);
        return Ok(());
    };
    let port = listener.local_addr()?.port();
    let app = Router::new()
        .route("/engine", get(relay::connect))
        .route("/solve", get(solve::answer).with_state(solve::Solvers::new()))
        .fallback(get(files::serve))
        .with_state(relay::Tabs::new(engine::Program::find()?))
        .layer(middleware::from_fn_with_state(port, guard::check));

    let ending = Arc::new(Notify::new());
    let signal = Arc::clone(&ending);
    fourfall::internal::on_any_ending(move || signal.notify_one())?;

    announce(port, "The board is at that address. Ctrl-C stops the server.", &arguments);
    tokio::select! {
        never = connections::accept(listener, app) => match never {},
        () = ending.notified() => Ok(()),
    }
}

/// Prints the address and a note, and opens the browser.
fn announce(port: u16, note: &str, arguments: &Arguments) {
    let address = format!("http://127.0.0.1:{port}/");
    _ = writeln!(io::stdout(), "{address}");
    _ = writeln!(io::stderr(), "{note}");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        _ = writeln!(io::stderr(), "fourfall-web: no browser could be started; open the address in one");
    }
}
