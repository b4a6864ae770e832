//! The page, built in. No request reaches the file system.

use axum::{
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};

macro_rules! page {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// A test holds this list against the folder.
const FILES: &[(&str, &str)] = page![
    "app.js",
    "board/board.js",
    "board/button-grid.js",
    "board/disc.js",
    "board/picture.js",
    "engine/book.js",
    "engine/channel.js",
    "engine/connect.js",
    "engine/engine.js",
    "engine/frames.js",
    "engine/replies.js",
    "engine/socket-wire.js",
    "engine/wasm.js",
    "engine/worker-wire.js",
    "engine/worker.js",
    "icon.svg",
    "index.html",
    "layout.js",
    "main.js",
    "model/game.js",
    "model/link.js",
    "model/position.js",
    "model/saved.js",
    "model/state.js",
    "model/study.js",
    "model/values.js",
    "offline.js",
    "style/board.css",
    "style/controls.css",
    "style/notices.css",
    "style/page.css",
    "style/panel.css",
    "style/picture.css",
    "style/review.css",
    "theme.js",
    "ui/controls.js",
    "ui/dom.js",
    "ui/graph.js",
    "ui/icons.js",
    "ui/keys.js",
    "ui/move-list.js",
    "ui/notices.js",
    "ui/rules-choice.js",
    "ui/words.js",
    "views/analyse.js",
    "views/analyst.js",
    "views/hints.js",
    "views/paste.js",
    "views/play.js",
    "views/puzzles.js",
    "views/review.js",
    "views/setup.js",
    "views/shared.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    match FILES.iter().find(|(name, _)| *name == wanted) {
        Some(&(name, text)) => ([(CONTENT_TYPE, media_type(name))], text).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page. The board is at /.\n").into_response(),
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
