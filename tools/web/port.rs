//! Taking the port, or finding another `fourfall-web` on it.
//!
//! A browser keeps a page's games under its port. So no other port will do: the games would seem lost, and new ones would be.

use std::{
    io::{self, ErrorKind},
    net::Ipv4Addr,
    time::Duration,
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::timeout,
};

use crate::guard::SERVER;

pub const USUAL: u16 = 4474;
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_HEADER_BYTES: u64 = 4096;

/// `None` if another `fourfall-web` serves the port already.
pub async fn listen(port: u16) -> Result<Option<TcpListener>, String> {
    let error = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
        Ok(listener) => return Ok(Some(listener)),
        Err(error) => error,
    };
    if error.kind() == ErrorKind::AddrInUse && matches!(timeout(PATIENCE, is_ours(port)).await, Ok(Ok(true)))
    {
        return Ok(None);
    }
    Err(format!(
        "cannot listen on port {port}: {error}; end the program that has it, or choose another with --port \
         (a browser keeps the games of each port apart)"
    ))
}

async fn is_ours(port: u16) -> io::Result<bool> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
    let request = format!("HEAD / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.take(MOST_HEADER_BYTES).read_to_string(&mut response).await?;
    Ok(response.lines().any(|line| line.strip_prefix("server: ") == Some(SERVER)))
}
