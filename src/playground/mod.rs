//! What the playground asks of the solver. Requests and replies are JSON, and web/page/protocol.ts has their types.

mod editing;
mod files;
mod proving;
mod reference;
#[cfg(test)]
mod tests;

pub use crate::engine::progress::{Watcher, watch_with};

use crate::source::failure::Failure;
use serde_json::{Value, json};

#[derive(serde::Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Reference,
    Inspect { game: String },
    Prove { game: String },
    Discover { game: String },
    Solution(files::Proved),
    Story { story: files::Told },
    Publish(files::WriteUp),
    Lean(files::Proved),
}

/// Replies with `{"ok": …}` or `{"failure": …}`.
pub fn answer(request: &str) -> String {
    let request = serde_json::from_str(request)
        .map_err(|error| Failure::bad_input(format!("the request cannot be read: {error}")));
    let reply = match request.and_then(serve) {
        Ok(value) => json!({"ok": value}),
        Err(failure) => {
            json!({"failure": {"verdict": failure.verdict(), "text": failure.to_string()}})
        }
    };
    reply.to_string()
}

fn serve(request: Request) -> Result<Value, Failure> {
    match request {
        Request::Reference => reference::all(),
        Request::Inspect { game } => Ok(editing::inspect(&game)),
        Request::Prove { game } => proving::prove(&game),
        Request::Discover { game } => proving::discover(&game),
        Request::Solution(proved) => proved.solution(),
        Request::Story { story } => story.preview(),
        Request::Publish(write_up) => write_up.publish(),
        Request::Lean(proved) => proved.lean(),
    }
}
