//! What the page knows before the solver has started: the catalogue and the words of the language.

use crate::source::catalogue::{self, Entry};
use crate::source::diagnostics::language_words;
use crate::source::failure::Failure;
use crate::source::text::top_comment;
use serde_json::{Value, json};
use winproof_verify::syntax::{KEYWORDS, SUMMARIES};

pub fn all() -> Result<Value, Failure> {
    let describe = |Entry { name, title }| {
        let game = catalogue::game(name).unwrap_or_default();
        json!({"name": name, "title": title, "about": top_comment(game), "game": game})
    };
    let games = Vec::from_iter(catalogue::entries()?.into_iter().map(describe));
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "catalogue": games,
        "template": catalogue::TEMPLATE,
        "keywords": Vec::from_iter(KEYWORDS.split(' ')),
        "words": Vec::from_iter(language_words().chain(SUMMARIES)),
    }))
}
