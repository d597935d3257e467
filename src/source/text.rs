//! The text of a game, and the parts of it that several commands look for.

use std::path::Path;
use winproof_verify::syntax::{Expr, Move, Place};

/// The text of a game, and what to call it in messages.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The name with no folder or extension, for naming what is written.
    pub fn stem(&self) -> String {
        let file = Path::new(&self.name)
            .file_name()
            .map_or("game".into(), |file| file.to_string_lossy());
        file.strip_suffix(".game")
            .or(file.strip_suffix(".txt"))
            .unwrap_or(&file)
            .to_string()
    }

    pub fn with_text(&self, text: String) -> Source {
        Source {
            name: self.name.clone(),
            text,
        }
    }
}

/// A line with no comment and no space at its end. Only a title can hold a `#` that starts no comment.
pub fn without_comment(line: &str) -> &str {
    let is_title = line
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("game"));
    line.split('#')
        .next()
        .filter(|_| !is_title)
        .unwrap_or(line)
        .trim_end()
}

/// The words of the comment that a game opens with.
pub fn top_comment(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').trim_start().lines();
    let comment = lines.map_while(|line| line.trim_start().strip_prefix('#'));
    let words = comment.flat_map(|line| line.trim_start_matches('#').split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

/// The results, the guard and the ranges of a move.
pub fn expressions(rule: &Move) -> impl Iterator<Item = &Expr> {
    rule.results
        .iter()
        .chain(&rule.guard)
        .chain(rule.ranges.iter().flat_map(|(_, range)| range.parts()))
        .chain(rule.writes.iter().flat_map(|write| {
            let indices = match &write.place {
                Place::At(indices) => &indices[..],
                Place::Each(_) => &[],
            };
            indices.iter().chain(&write.value)
        }))
}
