//! What several subcommands share.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use clap::builder::RangedU64ValueParser;

use crate::{Book, Connect, Engine, Game, Limits, Reader, Rules, Size, Variant, sys::text::Quoted};

/// How a subcommand ends. An error is printed, and the status is then 1.
pub type Outcome<T = ExitCode> = Result<T, Box<dyn std::error::Error>>;

/// The flags that set up an engine for a file of positions or games.
#[derive(Debug, clap::Args)]
pub struct EngineArguments {
    /// Do not look in the opening books
    #[arg(long)]
    no_book: bool,
    /// Also look in this book, made by fourfall book
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// The most milliseconds to spend on one position
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// The most nodes to spend on one position; the output is then the same on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many threads share the lines, or work together on a line that is alone
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Engine::MAX_THREADS))]
    threads: usize,
    /// The size of the table
    #[arg(long, value_name = "MIB", default_value_t = Engine::DEFAULT_HASH_MIB, value_parser = up_to(Engine::MAX_HASH_MIB))]
    hash: usize,
    #[command(flatten)]
    rules: RulesArguments,
}

/// The flags that name the rules.
#[derive(Debug, clap::Args)]
pub struct RulesArguments {
    /// classic or popout [default: classic]
    #[arg(long)]
    variant: Option<Variant>,
    /// The board, as columns x rows, unless a position brings its own [default: 7x6]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many discs in a line win, from 3 to 6 [default: 4]
    #[arg(long, value_name = "N")]
    connect: Option<Connect>,
}

impl RulesArguments {
    /// What the flags leave out comes from `base`.
    pub fn over(&self, base: Rules) -> Rules {
        Rules::new(self.variant.unwrap_or(base.variant()), self.size.unwrap_or(base.size()))
            .with_connect(self.connect.unwrap_or(base.connect()))
    }
}

impl EngineArguments {
    pub fn rules(&self) -> Rules {
        self.rules.over(Rules::default())
    }

    /// A reader of positions by these rules.
    pub fn reader(&self) -> Reader {
        let reader = Reader::new(self.rules());
        if self.rules.size.is_some() { reader.requiring_size() } else { reader }
    }

    /// Limits each position to a second, unless there is a limit already.
    pub fn limit_time(&mut self) {
        self.movetime = self.movetime.or(self.nodes.is_none().then_some(1000));
    }

    pub fn engines(&self) -> Outcome<Engines> {
        let book = self.book.as_deref().map(Book::open).transpose()?;
        if let Some(rules) = book.as_ref().map(Book::rules).filter(|&rules| rules != self.rules()) {
            complain(format_args!("the book is for {rules}; check --variant, --size and --connect"));
        }
        let (mut shared, threads) = allocated_engine(self.hash, self.threads)?;
        shared.set_own_book(!self.no_book);
        shared.set_book(book.clone());
        let allowance =
            Allowance { threads, time: self.movetime.map(Duration::from_millis), nodes: self.nodes };
        Ok(Engines { shared, book, has_books: !self.no_book, hash_mib: self.hash, allowance })
    }
}

/// What one position may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub threads: usize,
    time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Allowance {
    pub fn limits(self) -> Limits {
        Limits::new().threads(self.threads).maybe_movetime(self.time).maybe_nodes(self.nodes)
    }

    pub fn quarter(self) -> Self {
        Self {
            time: self.time.map(|time| time / 4),
            nodes: self.nodes.map(|nodes| nodes.div_ceil(4)),
            ..self
        }
    }
}

/// The engines of a batch. All positions share one, unless their nodes are limited: each then has a new one and a
/// single thread, so that its answer depends on nothing else.
pub struct Engines {
    shared: Engine,
    book: Option<Book>,
    has_books: bool,
    hash_mib: usize,
    /// With all the threads of the batch.
    pub allowance: Allowance,
}

impl Engines {
    pub fn lend<T>(&self, threads: usize, work: impl FnOnce(&Engine, Allowance) -> T) -> T {
        let Some(nodes) = self.allowance.nodes else {
            return work(&self.shared, Allowance { threads, ..self.allowance });
        };
        let mut engine = Engine::for_nodes(nodes, self.hash_mib);
        engine.set_own_book(self.has_books);
        engine.set_book(self.book.clone());
        work(&engine, Allowance { threads: 1, ..self.allowance })
    }
}

/// An engine with as much of the table and as many of the threads as the system gives, and the number of those.
pub fn allocated_engine(hash_mib: usize, threads: usize) -> Outcome<(Engine, usize)> {
    let mut engine = Engine::new();
    engine.set_hash(hash_mib)?;
    engine.set_threads(threads)?;
    engine.allocate().unwrap_or_else(complain);
    let available = engine.available_threads();
    if available < threads {
        complain(format_args!(
            "there is memory for only {available} of {threads} threads; a smaller --hash leaves more"
        ));
    }
    engine.set_threads(available)?;
    Ok((engine, available))
}

/// A file, or standard input for none or `-`. Its errors name it.
pub struct Input {
    source: Box<dyn Read + Send>,
    name: String,
}

impl Input {
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let mut input = Self { source: Box::new(io::stdin()), name: "standard input".to_owned() };
        if let Some(path) = path.filter(|path| path.as_os_str() != "-") {
            input.name = Quoted::path(path).to_string();
            let is_position = path.to_str().is_some_and(|text| text.parse::<Game>().is_ok());
            let advice = if is_position { "; to give a position, pipe it in" } else { "" };
            let advised = |error: io::Error| io::Error::new(error.kind(), format!("{error}{advice}"));
            input.source = Box::new(File::open(path).map_err(|error| input.named(advised(error)))?);
        }
        Ok(input)
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot read {}: {error}", self.name))
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).map_err(|error| self.named(error))
    }
}

/// Reads a count from 1 to `most`.
pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "fourfall: {message}");
}
