//! Serves the board on loopback, and gives each tab an engine of its own.

mod commands;
mod connections;
mod engine;
mod files;
mod guard;
mod relay;

use std::{
    error::Error,
    io::{self, ErrorKind, Write},
    net::Ipv4Addr,
    process::ExitCode,
    sync::Arc,
};

use axum::{Router, middleware, routing::get};
use clap::Parser;
use tokio::{net::TcpListener, sync::Notify};

/// A browser keeps a page's saved games under its port, so the same one is tried every time.
const USUAL_PORT: u16 = 4474;

/// A Connect Four and PopOut board in your browser: play, analyse, review and practise.
///
/// It prints the address of the board, and serves it to this machine alone until Ctrl-C.
#[derive(Debug, Parser)]
#[command(name = "fourfall-web", version)]
struct Arguments {
    /// The port to listen on, or 0 for any that is free [default: 4474, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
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
    let listener = listen(arguments.port).await?;
    let port = listener.local_addr()?.port();
    let app = Router::new()
        .route("/engine", get(relay::connect))
        .fallback(get(files::serve))
        .with_state(relay::Tabs::new(engine::Program::find()?))
        .layer(middleware::from_fn_with_state(port, guard::check));

    let ending = Arc::new(Notify::new());
    let signal = Arc::clone(&ending);
    fourfall::internal::on_any_ending(move || signal.notify_one())?;

    let address = format!("http://127.0.0.1:{port}/");
    _ = writeln!(io::stdout(), "{address}");
    _ = writeln!(io::stderr(), "The board is at that address. Ctrl-C stops the server.");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        _ = writeln!(io::stderr(), "fourfall-web: no browser could be started; open the address in one");
    }

    tokio::select! {
        never = connections::accept(listener, app) => match never {},
        () = ending.notified() => Ok(()),
    }
}

async fn listen(port: Option<u16>) -> Result<TcpListener, String> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = port.unwrap_or(USUAL_PORT);
    match bind(wanted).await {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => bind(0).await,
        other => other,
    }
    .map_err(|error| format!("cannot listen on port {wanted}: {error}; choose another with --port"))
}
