//! `GET /solve?pos=444444`: the score of each move, as the web solver at connect4.gamesolver.org gives it.
//!
//! A request first gets a few thousand nodes from a small engine, which settle most positions. Only then does it wait for a
//! large one, so that quick requests are not held up by slow ones.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::{
    extract::State,
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use fourfall::{
    Engine, EngineError, Game, Limits, Move, Precision, Reader, Stop, Verdict, internal::Quoted, silent,
};
use serde_json::json;
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

const USUAL_MOVETIME_MS: u64 = 1000;
const MOST_MOVETIME_MS: u64 = 10_000;
/// The requests that may be waiting or running.
const MOST_REQUESTS: usize = 64;
/// For an engine to become free.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
const QUICK_NODES: u64 = 3000;
/// The score of a move that is not legal.
const ILLEGAL: i32 = 100;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    BadRequest(String),
    #[error("too many requests at once; try again")]
    Busy,
    #[error("the engine has failed")]
    Crashed,
}

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Self {
        Self::BadRequest(error.to_string())
    }
}

pub struct Solvers {
    places: Semaphore,
    quick: Arc<Pool>,
    thorough: Arc<Pool>,
}

/// Engines that are made when they are first needed, and then reused.
struct Pool {
    turns: Arc<Semaphore>,
    idle: Mutex<Vec<Engine>>,
    hash_mib: usize,
}

impl Solvers {
    pub fn new() -> Arc<Self> {
        let engines = std::thread::available_parallelism().map_or(1, usize::from).min(4);
        let pool = |hash_mib| {
            Arc::new(Pool { turns: Arc::new(Semaphore::new(engines)), idle: Mutex::default(), hash_mib })
        };
        Arc::new(Self { places: Semaphore::new(MOST_REQUESTS), quick: pool(4), thorough: pool(16) })
    }

    async fn solve(&self, query: &str) -> Result<serde_json::Value, Failure> {
        let _place = self.places.try_acquire().map_err(|_| Failure::Busy)?;
        let parameter =
            |name| form_urlencoded::parse(query.as_bytes()).find(|pair| pair.0 == name).map(|pair| pair.1);
        let link = Vec::from_iter(query.split('&').filter(|part| !part.starts_with("movetime="))).join("&");
        let reading = Reader::default().read(&format!("http://localhost/?{link}"));
        let game = reading.map_err(|error| Failure::BadRequest(error.to_string()))?.game;
        let stop = StopOnDrop::default();
        let limits = Limits::new().movetime(movetime(parameter("movetime").as_deref())?).stop(stop.0.clone());

        let mut verdicts = self.quick.prove_each(game.clone(), limits.clone().nodes(QUICK_NODES)).await?;
        let open: Vec<_> =
            verdicts.extract_if(.., |(_, verdict)| !verdict.is_exact()).map(|(mv, _)| mv).collect();
        if !open.is_empty() {
            verdicts.extend(self.thorough.prove_each(game.clone(), limits.moves(open)).await?);
        }
        // A link can give its moves under another name, or only some of them.
        let separator = if game.size().columns() > 9 { "." } else { "" };
        let played = || Vec::from_iter(game.moves().map(|mv| mv.to_string())).join(separator).into();
        let pos = parameter("pos").filter(|_| parameter("ply").is_none()).unwrap_or_else(played);
        Ok(json!({"pos": pos, "score": scores(&game, &verdicts)}))
    }
}

impl Pool {
    async fn prove_each(
        self: &Arc<Self>,
        game: Game,
        limits: Limits,
    ) -> Result<Vec<(Move, Verdict)>, Failure> {
        let turn = timeout(LONGEST_WAIT, Arc::clone(&self.turns).acquire_owned()).await;
        let (turn, pool) = (turn.map_err(|_| Failure::Busy)?, Arc::clone(self));
        let work = move || {
            let idle = || pool.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let kept = idle().pop();
            let engine = kept.map_or_else(|| pool.new_engine(), Ok)?;
            let verdicts = engine.prove_each(&game, Precision::Exact, &limits, silent);
            idle().push(engine);
            drop(turn);
            Ok(verdicts?.moves)
        };
        spawn_blocking(work).await.map_err(|_| Failure::Crashed)?
    }

    fn new_engine(&self) -> Result<Engine, EngineError> {
        let mut engine = Engine::new();
        engine.set_hash(self.hash_mib).map(|()| engine)
    }
}

/// Ends the search of a request that is given up, because its client has gone or the server is ending.
#[derive(Default)]
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

pub async fn answer(State(solvers): State<Arc<Solvers>>, uri: Uri) -> Response {
    let (status, body) = match solvers.solve(uri.query().unwrap_or_default()).await {
        Ok(body) => (StatusCode::OK, body),
        Err(failure) => {
            let status = match failure {
                Failure::BadRequest(_) => StatusCode::BAD_REQUEST,
                Failure::Busy => StatusCode::SERVICE_UNAVAILABLE,
                Failure::Crashed => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, json!({"error": failure.to_string()}))
        }
    };
    (status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

fn movetime(text: Option<&str>) -> Result<Duration, Failure> {
    let Some(text) = text else { return Ok(Duration::from_millis(USUAL_MOVETIME_MS)) };
    text.parse().ok().filter(|&ms| ms <= MOST_MOVETIME_MS).map(Duration::from_millis).ok_or_else(|| {
        Failure::BadRequest(format!(
            "movetime is milliseconds up to {MOST_MOVETIME_MS}, not {}",
            Quoted::new(text)
        ))
    })
}

/// In the order of `fourfall solve --analyze`: each drop, in PopOut each pop, and `draw` where that is legal.
fn scores(game: &Game, verdicts: &[(Move, Verdict)]) -> Vec<Option<i32>> {
    let pops = game.size().each_column().map(Move::Pop).filter(|_| game.variant().has_pops());
    let draw = game.legal_moves().filter(|&mv| mv == Move::Draw);
    let score = |mv| match verdicts.iter().find(|(legal, _)| *legal == mv) {
        Some((_, verdict)) => verdict.score(game.position()),
        None => Some(ILLEGAL),
    };
    game.size().each_column().map(Move::Drop).chain(pops).chain(draw).map(score).collect()
}
