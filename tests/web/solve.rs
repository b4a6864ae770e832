//! `GET /solve`.

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    sync::mpsc::channel,
    thread,
    time::{Duration, Instant},
};

use fourfall::{Game, Rules};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use serde_json::{Value, json};

use crate::harness::Server;

fn parse(response: &str) -> (u16, Value) {
    assert!(response.contains("content-type: application/json"), "{response}");
    (
        response[9..12].parse().unwrap(),
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap(),
    )
}

fn ask(server: &Server, query: &str) -> (u16, Value) {
    parse(&server.get(&format!("/solve?{query}")))
}

/// The scores, with all the time that there is.
fn scores(server: &Server, query: &str) -> Value {
    let (status, body) = ask(server, &format!("{query}&movetime=10000"));
    assert_eq!(status, 200, "{query}: {body}");
    body["score"].clone()
}

#[test]
fn the_answer_is_that_of_the_web_solver() {
    let server = Server::start();
    assert!(
        server
            .get("/solve?pos=444444")
            .ends_with("\r\n\r\n{\"pos\":\"444444\",\"score\":[-1,0,1,100,1,0,-1]}")
    );
    for query in ["moves=44", "pos=4453&ply=2"] {
        assert_eq!(ask(&server, query), ask(&server, "pos=44"));
    }
    assert_eq!(ask(&server, "pos="), (200, json!({"pos": "", "score": [-2, -1, 0, 1, 0, -1, -2]})));
}

#[test]
fn the_scores_of_a_link_are_those_of_the_command_line() {
    let server = Server::start();
    // The first takes more nodes than the quick engines give.
    for (query, flags, moves) in [
        ("pos=3&size=6x5", "--size 6x5", "3"),
        ("pos=11&size=5x4&connect=3", "--size 5x4 --connect 3", "11"),
        ("pos=4455&variant=popout&connect=3&first=black&ply=2", "--variant popout --connect 3", "44"),
    ] {
        let mut solve = assert_cmd::Command::new(env!("CARGO_BIN_EXE_fourfall"));
        let printed =
            solve.args(["solve", "--analyze"]).args(flags.split(' ')).write_stdin(moves).unwrap().stdout;
        let words = str::from_utf8(&printed).unwrap().split_whitespace().skip(1);
        let expected: Vec<i32> =
            words.map(|word| if word == "-" { 100 } else { word.parse().unwrap() }).collect();
        assert_eq!(scores(&server, query), json!(expected), "{query}");
    }
}

#[test]
fn a_move_that_is_not_proved_in_time_is_null() {
    let answer = ask(&Server::start(), "pos=&size=12x9&movetime=1");
    assert_eq!(answer, (200, json!({"pos": "", "score": vec![Value::Null; 12]})));
}

#[test]
fn a_bad_request_is_told_why() {
    let server = Server::start();
    for (query, cause) in [
        ("pos=4444444", "full"),
        ("pos=48", "8"),
        ("pos=1212121", "over"),
        ("pos=44&size=20x20", "20"),
        ("pos=44&movetime=10001", "10000"),
        ("pos=44&movetime=soon", "'soon'"),
        ("poss=44", "position"),
        ("pos=44&varient=popout", "varient"),
    ] {
        let (status, body) = ask(&server, query);
        assert!(status == 400 && body["error"].as_str().unwrap().contains(cause), "{query}: {body}");
    }
}

#[test]
fn a_request_that_a_browser_makes_for_another_site_is_refused() {
    let server = Server::start();
    for (header, status) in [
        ("Origin: http://other.test", "403"),
        ("Sec-Fetch-Site: cross-site", "403"),
        ("Sec-Fetch-Site: same-site", "403"),
        ("Sec-Fetch-Site: same-origin", "200"),
        ("Sec-Fetch-Site: none", "200"),
    ] {
        let response = server.request("/solve?pos=4", &format!("Host: {}\r\n{header}\r\n", server.host()));
        assert_eq!(&response[9..12], status, "{header}");
    }
}

#[test]
fn requests_past_the_limit_get_503_and_those_that_are_given_up_make_room() {
    let server = Server::start();
    let request = format!(
        "GET /solve?size=12x9&movetime=10000 HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n",
        server.host()
    );
    let (sender, responses) = channel();
    let streams: Vec<_> = (0..80).map(|_| server.connect()).collect();
    for mut stream in streams.iter().map(|stream| stream.try_clone().unwrap()) {
        stream.write_all(request.as_bytes()).unwrap();
        let (sender, mut response) = (sender.clone(), String::new());
        thread::spawn(move || stream.read_to_string(&mut response).map(|_| sender.send(response)));
    }
    drop(sender);
    let refusal = responses.iter().find(|response| response.contains(" 503 ")).unwrap();
    assert!(parse(&refusal).1["error"].as_str().unwrap().contains("too many"));
    streams.iter().for_each(|stream| _ = stream.shutdown(std::net::Shutdown::Both));
    crate::harness::eventually(|| ask(&server, "pos=3&size=6x5").0 == 200);
}

/// The positions of random games on 7x6, of up to `plies` moves.
fn positions(count: usize, plies: usize) -> Vec<String> {
    let (random, mut game) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), Game::new(Rules::default()));
    let next = |_| {
        game.play(game.legal_moves().choose(random).unwrap()).unwrap();
        if game.status().is_over() || game.moves().len() > plies {
            game = Game::new(Rules::default());
        }
        game.moves().map(|mv| mv.to_string()).collect()
    };
    (0..count).map(next).collect()
}

/// Twenty clients share the positions, and each must get all its scores. Gives the times of the requests, sorted.
fn ask_from_twenty_clients(server: &Server, positions: &[String]) -> Vec<Duration> {
    let time = |pos: &String| {
        let started = Instant::now();
        let (status, body) = ask(server, &format!("pos={pos}&movetime=10000"));
        assert!(status == 200 && body["pos"] == *pos, "{pos}: {body}");
        assert!(body["score"].as_array().unwrap().iter().all(Value::is_i64), "{body}");
        started.elapsed()
    };
    let mut times: Vec<_> = thread::scope(|scope| {
        let shares = positions.chunks(positions.len() / 20);
        let clients: Vec<_> =
            shares.map(|share| scope.spawn(|| Vec::from_iter(share.iter().map(time)))).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    times.sort();
    times
}

#[test]
fn twenty_clients_lose_no_request() {
    assert_eq!(ask_from_twenty_clients(&Server::start(), &positions(200, 7)).len(), 200);
}

#[test]
#[ignore = "takes a minute"]
fn ten_thousand_requests_from_twenty_clients_lose_none() {
    let server = Server::start();
    for positions in positions(10_000, 42).chunks(5000) {
        let times = ask_from_twenty_clients(&server, positions);
        let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap_or_default();
        let memory = status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or_default();
        println!("median {:?}, 99 % {:?}, longest {:?}; {memory}", times[2500], times[4950], times[4999]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_best_scores_are_the_published_ones() {
    let (server, folder) =
        (Server::start(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/classic/pons"));
    for set in ["end-easy", "middle-easy", "middle-medium", "begin-easy", "begin-medium", "begin-hard"] {
        let text = fs::read_to_string(folder.join(format!("{set}.txt"))).unwrap();
        assert_eq!(text.lines().count(), 1000);
        for (pos, published) in text.lines().map(|line| line.split_once(' ').unwrap()) {
            let scores: Vec<i32> = serde_json::from_value(scores(&server, &format!("pos={pos}"))).unwrap();
            assert_eq!(
                scores.into_iter().filter(|&score| score != 100).max(),
                published.parse().ok(),
                "{pos}"
            );
        }
    }
}
