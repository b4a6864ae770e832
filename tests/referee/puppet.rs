//! A scripted engine: `puppet ACT FOLDER`. It fills classic boards from the left, except where ACT says otherwise.
//!
//! It appends what it hears to `FOLDER/heard`, and holds a shared lock on `FOLDER/alive` for as long as it lives.

use std::{
    env,
    fs::File,
    io::{self, Write},
    path::Path,
    process::{self, Command},
    thread,
    time::Duration,
};

pub fn main() {
    let arguments: Vec<_> = env::args().collect();
    if let Err(error) = perform(&arguments[1], Path::new(&arguments[2])) {
        eprintln!("{error}");
    }
}

fn perform(act: &str, folder: &Path) -> io::Result<()> {
    let alive = File::create(folder.join("alive"))?;
    alive.lock_shared()?;
    let mut heard = File::options().create(true).append(true).open(folder.join("heard"))?;
    eprintln!("puppet says \x1b[31m{act}");
    if act == "helper" {
        heard.write_all(b"helper\n")?;
        hang();
    }
    let mut position = String::new();
    for line in io::stdin().lines() {
        let line = line?;
        heard.write_all(format!("{line}\n").as_bytes())?;
        match (line.split(' ').next().unwrap_or_default(), act) {
            ("ugi", "no-handshake") | ("uginewgame", "never-ready") | ("quit", "ignore-quit") => hang(),
            ("ugi", "unflushed") => std::mem::forget(buffered("ugiok\n")?),
            ("go", "unflushed-move") => std::mem::forget(buffered("bestmove 1\n")?),
            ("ugi", "no-options") => println!("ugiok"),
            ("ugi", "classic-only") => println!("option name Variant type combo var classic\nugiok"),
            ("ugi", _) => {
                io::stdout().write_all(b"id name Pupp\xe9t\r\n")?;
                for name in ["Variant", "Width", "Height", "Seed", "Move Overhead"] {
                    println!("option name {name} type string default");
                }
                println!("ugiok");
            }
            ("setoption", "refuse-options") => println!("error bad-argument not with me"),
            ("isready", "twice") => println!("readyok\nreadyok"),
            ("isready", _) => println!("readyok"),
            ("position", _) => position = line,
            ("go", "letters") => println!("bestmove {}", leftmost(&position, "abcdefg")),
            ("go", "twice") => {
                println!("bestmove {}", leftmost(&position, "1234567"));
                // By now the referee has often sent its next request.
                thread::sleep(Duration::from_millis(5));
                println!("bestmove 7");
            }
            ("go", _) => {
                misbehave(act, folder)?;
                println!(
                    "info depth 1 nodes 3\ninfo nodes 7 string nodes 9\nbestmove {}",
                    leftmost(&position, "1234567")
                );
            }
            ("quit", _) => break,
            _ => {}
        }
    }
    Ok(())
}

fn misbehave(act: &str, folder: &Path) -> io::Result<()> {
    let mut stdout = io::stdout();
    match act {
        "crash" => process::exit(3),
        "crash-once" if File::create_new(folder.join("crashed")).is_ok() => process::exit(3),
        "hang" => hang(),
        "hang-with-helper" => {
            Command::new(env::current_exe()?).arg("helper").arg(folder).status()?;
        }
        "slow" => thread::sleep(Duration::from_millis(200)),
        "dawdle" => thread::sleep(Duration::from_millis(1)),
        "babble" => loop {
            stdout.write_all("info string and another thing\n".repeat(1000).as_bytes())?;
        },
        "endless-line" => loop {
            stdout.write_all(&[b'x'; 4096])?;
        },
        "flood" => io::stderr().write_all(&vec![b'e'; 1 << 20])?,
        "flood-for-ever" => loop {
            io::stderr().write_all(&[b'e'; 4096])?;
        },
        #[cfg(unix)]
        "close-output" => {
            use std::os::fd::{FromRawFd, OwnedFd};
            // SAFETY: descriptor 1 is open, and nothing uses it afterwards.
            drop(unsafe { OwnedFd::from_raw_fd(1) });
            hang();
        }
        "deaf" => loop {
            stdout.write_all(b"bestmove 1\nbestmove p1\nreadyok\n")?;
        },
        "full-column" => println!("bestmove 1"),
        "no-move" => println!("bestmove none"),
        "two-moves" => println!("bestmove 44"),
        "invalid-utf8" => stdout.write_all(b"bestmove \xff\xfe\n")?,
        _ => {}
    }
    Ok(())
}

fn buffered(text: &str) -> io::Result<io::BufWriter<io::Stdout>> {
    let mut writer = io::BufWriter::new(io::stdout());
    writer.write_all(text.as_bytes()).map(|()| writer)
}

/// It skips the moves that are not among its `columns`, as some engines do.
fn leftmost(position: &str, columns: &str) -> String {
    let has_room = |column: &String| position.split(' ').filter(|word| word == column).count() < 6;
    columns.chars().map(String::from).find(has_room).unwrap_or_default()
}

/// Long enough for any test, but a failed one leaves nothing behind for good.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(60));
    process::exit(0)
}
