//! Accepts connections and speaks HTTP on each. `axum::serve` would do the same, but waits for a request for ever.

use std::{convert::Infallible, time::Duration};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::TcpListener;

/// How long a request's headers may take. No body is ever read, and a WebSocket may be quiet for as long as it likes.
const REQUEST_TIME: Duration = Duration::from_secs(5);

pub async fn accept(mut listener: TcpListener, app: Router) -> Infallible {
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIME)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(app.clone()));
        tokio::spawn(connection.with_upgrades());
    }
}
