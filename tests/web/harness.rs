//! A server on a free port, and clients of it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tungstenite::{HandshakeError, Message, WebSocket, client::IntoClientRequest};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_fourfall-web");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub port: u16,
}

impl Server {
    pub fn start() -> Self {
        Self::start_from(Path::new(PROGRAM))
    }

    pub fn start_from(program: &Path) -> Self {
        let mut process = Command::new(program)
            .args(["--port", "0", "--no-open"])
            .env_remove("CARGO")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix("/\n").unwrap();
        Self { process, port: port.parse().unwrap() }
    }

    pub fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.host()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The whole response to a request with these header lines.
    pub fn request(&self, path: &str, headers: &str) -> String {
        let mut stream = self.connect();
        stream
            .write_all(format!("GET {path} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").as_bytes())
            .unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    pub fn get(&self, path: &str) -> String {
        self.request(path, &format!("Host: {}\r\n", self.host()))
    }

    /// A tab, or the status that refused it. Whatever `host` says, the connection is to this server.
    pub fn try_tab(&self, host: &str, origin: Option<&str>) -> Result<Tab, u16> {
        let mut request = format!("ws://{host}/engine").into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("origin", origin.parse().unwrap());
        }
        match tungstenite::client(request, self.connect()) {
            Ok((socket, _)) => Ok(Tab(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub fn tab(&self) -> Tab {
        self.try_tab(&self.host(), Some(&format!("http://{}", self.host()))).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[derive(Debug)]
pub struct Tab(pub WebSocket<TcpStream>);

impl Tab {
    pub fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    /// The next line, or the code and the reason with which the server closed the socket.
    pub fn read(&mut self) -> Result<String, (u16, String)> {
        match self.0.read().unwrap() {
            Message::Text(line) => Ok(line.to_string()),
            Message::Close(Some(frame)) => Err((frame.code.into(), frame.reason.to_string())),
            other => panic!("{other:?}"),
        }
    }

    /// The first reply that is no `info`.
    pub fn ask(&mut self, text: &str) -> Result<String, (u16, String)> {
        self.send(text);
        loop {
            let line = self.read()?;
            if !line.starts_with("info") {
                return Ok(line);
            }
        }
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never came true");
        thread::sleep(Duration::from_millis(20));
    }
}
