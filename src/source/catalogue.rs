//! The games that are built into the program, each with its story if it has one.

use include_dir::{Dir, include_dir};
use winproof_verify::{Error, Limits, parse};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// A commented game to start from.
pub const TEMPLATE: &str = include_str!("template.game");

/// The name and text of every game, in order of name.
pub fn games() -> Vec<(&'static str, &'static str)> {
    let entry = |file: &'static include_dir::File| {
        Some((
            file.path().to_str()?.strip_suffix(".game")?,
            file.contents_utf8()?,
        ))
    };
    let mut games: Vec<_> = FILES.files().filter_map(entry).collect();
    games.sort_unstable();
    games
}

#[derive(serde::Serialize)]
pub struct Entry {
    pub name: &'static str,
    pub title: String,
}

/// Every game, in order of title.
pub fn entries() -> Result<Vec<Entry>, Box<Error>> {
    let mut entries = Vec::new();
    for (name, text) in games() {
        let title = parse(text, &Limits::DEFAULT)?.title;
        let title = title.unwrap_or_else(|| name.into());
        entries.push(Entry { name, title });
    }
    entries.sort_by_cached_key(|entry| entry.title.to_lowercase());
    Ok(entries)
}

pub fn game(name: &str) -> Option<&'static str> {
    FILES.get_file(format!("{name}.game"))?.contents_utf8()
}

/// The Markdown that introduces a game in its write-up.
pub fn story(name: &str) -> Option<&'static str> {
    FILES.get_file(format!("{name}.md"))?.contents_utf8()
}

/// A picture that a story shows.
pub fn picture(file_name: &str) -> Option<&'static [u8]> {
    Some(FILES.get_file(file_name)?.contents())
}

/// The name that was most likely meant, if any is close.
pub fn closest(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let likeness = |known: &str| {
        let bonus = if name.len() >= 3 && known.contains(&name) {
            0.6
        } else {
            0.0
        };
        strsim::normalized_damerau_levenshtein(&name, known) + bonus
    };
    let scored = games()
        .into_iter()
        .map(|(known, _)| (likeness(known), known));
    scored
        .filter(|(score, _)| *score >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}
