//! Who is served, and what.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    path::Path,
    process::Command,
};

use crate::harness::{PROGRAM, Server};

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

fn assert_serves(server: &Server, folder: &Path, path: &str) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{path}/{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() {
            assert_serves(server, &entry.path(), &path);
        } else if !path.contains("/.") {
            let response = server.get(&path);
            assert_eq!(status(&response), "200", "{path}");
            assert!(
                response.ends_with(&*String::from_utf8_lossy(&fs::read(entry.path()).unwrap())),
                "{path}"
            );
        }
    }
}

#[test]
fn every_file_of_the_page_is_built_in_and_nothing_else() {
    let server = Server::start();
    assert_serves(&server, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tools/web/page"), "");
    assert!(server.get("/?pos=4453").contains("content-type: text/html"));
    assert!(server.get("//?pos=4453").contains("content-type: text/html"));
    assert!(server.get("/main.js").contains("content-type: text/javascript"));
    for path in ["/Cargo.toml", "/../main.rs", "/%2e%2e/main.rs", "/engine/"] {
        assert_eq!(status(&server.get(path)), "404", "{path}");
    }
}

#[test]
fn every_response_has_the_policy() {
    let server = Server::start();
    for response in [server.get("/"), server.get("/missing"), server.request("/", "Host: other.test\r\n")] {
        let policy =
            response.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
    }
}

#[test]
fn only_its_own_host_is_served() {
    let server = Server::start();
    let port = server.port;
    let with_host = |host: &str| server.request("/", &format!("Host: {host}\r\n"));
    assert_eq!(status(&with_host(&format!("localhost:{port}"))), "200");
    assert_eq!(status(&server.request("/", "")), "403");
    for host in [format!("other.test:{port}"), format!("localhost.other.test:{port}"), "localhost".to_owned()]
    {
        assert_eq!(status(&with_host(&host)), "403", "{host}");
        assert_eq!(server.try_tab(&host, Some(&format!("http://{host}"))).unwrap_err(), 403, "{host}");
    }
}

#[test]
fn only_its_own_page_gets_an_engine() {
    let server = Server::start();
    let host = server.host();
    let longer = format!("http://{host}.other.test");
    for origin in [None, Some("null"), Some("http://other.test"), Some("http://127.0.0.1"), Some(&longer)] {
        assert_eq!(server.try_tab(&host, origin).unwrap_err(), 403, "{origin:?}");
    }
    assert_eq!(
        status(&server.request("/", &format!("Host: {host}\r\nOrigin: http://other.test\r\n"))),
        "403"
    );
    assert_eq!(server.tab().ask("status").unwrap(), "ok status turn red");
}

#[test]
fn a_request_that_is_never_finished_is_hung_up_on_but_a_quiet_tab_is_not() {
    let server = Server::start();
    let mut tab = server.tab();
    let (mut silent, mut halting) = (server.connect(), server.connect());
    halting.write_all(b"GET / HTTP/1.1\r\nHost: 127.").unwrap();
    for stream in [&mut silent, &mut halting] {
        assert_eq!(stream.read_to_end(&mut Vec::new()).unwrap(), 0);
    }
    assert_eq!(tab.ask("status").unwrap(), "ok status turn red");
}

#[test]
fn a_port_that_another_program_has_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || {
        taken.accept().unwrap().0.write_all(b"HTTP/1.1 200 OK\r\nserver: other\r\n\r\n")
    });
    let output = Command::new(PROGRAM).args(["--no-open", "--port", &port]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        stderr.contains(&format!("cannot listen on port {port}")) && stderr.contains("--port"),
        "{stderr}"
    );
}

#[test]
fn a_second_run_on_a_port_points_to_the_first() {
    let server = Server::start();
    let output =
        Command::new(PROGRAM).args(["--no-open", "--port", &server.port.to_string()]).output().unwrap();
    assert_eq!(
        (output.status.code(), output.stdout),
        (Some(0), format!("http://{}/\n", server.host()).into())
    );
}
