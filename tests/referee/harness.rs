//! Running the referee in a folder of its own.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// The scripted engine, at a path that holds a space and a comma.
static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("my engines, scripted");
    fs::create_dir_all(&folder).expect("a folder for the puppet");
    let program = folder.join(format!("puppet{}", env::consts::EXE_SUFFIX));
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "tests/referee/puppet.rs", "-o"]).arg(&program);
    assert!(rustc.current_dir(env!("CARGO_MANIFEST_DIR")).status().expect("rustc runs").success());
    program
});

pub fn puppet(act: &str) -> String {
    format!("cmd=\"{}\",args={act} .,name=puppet", PUPPET.display())
}

pub struct Room(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Room {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    /// `words` are split at spaces; `players` are passed whole.
    pub fn command(&self, words: &str, players: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
        command.current_dir(&self.0).env_remove("RUST_LOG").args(words.split_whitespace()).args(players);
        command
    }

    pub fn spawn(&self, words: &str, players: &[&str]) -> Child {
        let mut command = self.command(words, players);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().expect("the referee starts")
    }

    pub fn run(&self, words: &str) -> Finished {
        self.run_with(words, &[])
    }

    pub fn run_with(&self, words: &str, players: &[&str]) -> Finished {
        finish(self.spawn(words, players))
    }

    pub fn type_into(&self, words: &str, typed: &str) -> Finished {
        self.write("typed", typed);
        let input = File::open(self.path("typed")).expect("the typed lines");
        self.command(words, &[]).stdin(input).output().expect("the referee runs").into()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).expect("a writable folder");
    }

    /// A file that is not there yet reads as empty.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn length(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |file| file.len())
    }

    /// The games of a record without the times, which no two runs share.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let timeless = |line| {
            let mut game: Value = serde_json::from_str(line).expect("a line of JSON");
            (0..2).for_each(|seat| game["effort"][seat]["time_us"] = Value::Null);
            let searches = game.get_mut("searches").and_then(Value::as_array_mut);
            searches.into_iter().flatten().for_each(|search| search["time_us"] = Value::Null);
            game
        };
        self.read(name).lines().skip(1).map(timeless).collect()
    }

    /// The lines that puppets have heard which start with `prefix`.
    pub fn heard(&self, prefix: &str) -> Vec<String> {
        self.read("heard").lines().filter(|line| line.starts_with(prefix)).map(str::to_owned).collect()
    }

    pub fn assert_no_puppet_lives(&self) {
        let alive = File::open(self.path("alive")).expect("a puppet has run");
        wait_until("every puppet is dead", || alive.try_lock().is_ok());
    }
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the referee writes UTF-8");
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn warns(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn last_line(&self) -> &str {
        self.stdout.lines().last().unwrap_or_default()
    }
}

pub fn finish(referee: Child) -> Finished {
    referee.wait_with_output().expect("the referee ends").into()
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(1));
    }
}
