//! Keeps other sites out, and the page in.

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// The `Server` of every response, by which a second run knows the first.
pub const SERVER: &str = "fourfall-web";

const HEADERS: [(&str, &str); 6] = [
    ("server", SERVER),
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // The next version of the program will serve another page at the same address.
    ("cache-control", "no-cache"),
];

pub async fn check(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match admit(&request, port) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}

/// `Host` stops a site whose own name has been pointed at this machine. `Origin` stops one that uses this machine's.
/// For an image or a link a browser sends no `Origin`, and only `Sec-Fetch-Site` tells that another site is behind it.
fn admit(request: &Request, port: u16) -> Result<(), &'static str> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || named_port != port.to_string() {
        return Err("This server answers only at the address that it printed.\n");
    }
    let is_own = match (headers.get(header::ORIGIN), request.uri().path()) {
        (Some(origin), _) => *origin == format!("http://{host}"),
        (None, "/solve") => {
            headers.get("sec-fetch-site").is_none_or(|site| site == "none" || site == "same-origin")
        }
        (None, path) => path != "/engine",
    };
    if is_own { Ok(()) } else { Err("This server answers only its own page.\n") }
}
