//! Errors and warnings, drawn in the text of the game with the likely fix.

mod advice;
mod conditions;
mod diagnosis;
mod draw;
mod explanations;
mod puzzle_rewrites;
mod repair;
mod rewrites;
#[cfg(test)]
mod tests;
mod unknown;
mod unused;

use crate::source::Source;
use advice::Advice;
use annotate_snippets::Level;
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, ErrorKind, Fault, Limits};

pub use diagnosis::{Diagnosis, Fix};
pub use repair::language_words;

/// The error with its place and any advice.
pub fn diagnose(error: &Error, source: &Source) -> Diagnosis {
    let game = parse(&source.text, &Limits::DEFAULT).ok();
    let (fault, span) = match error {
        Error::Malformed { cause, span } | Error::Undecided { cause, span } => (cause.fault, *span),
        _ => (Fault::Other, None),
    };
    let advice = match (&game, span) {
        (Some(game), _) => Advice::from(advice::on_meaning(error, game)),
        (None, Some(span)) => advice::on_spelling(fault, span, &source.text),
        (None, None) => Advice::default(),
    };
    let cause = error.cause();
    let (cause, drawing) = match cause.split_once('\n') {
        Some((first, rest)) if error.kind() == ErrorKind::Undecided => (first, rest),
        _ => (&cause[..], ""),
    };
    let title = advice.culprit.map_or(cause.into(), |word| {
        format!("unexpected `{}`", &source.text[word.start..word.end])
    });
    Diagnosis {
        title,
        span: advice.culprit.or(span),
        reason: "",
        help: advice.help,
        drawing: drawing.into(),
        fixes: Vec::from_iter(advice.fix),
    }
}

/// The diagnosis with its line and a caret. It may hold colour codes.
pub fn render(kind: ErrorKind, diagnosis: &Diagnosis, source: &Source) -> String {
    let label = match kind {
        ErrorKind::Malformed => "error",
        ErrorKind::Undecided => "undecided",
        ErrorKind::Rejected => "rejected",
    };
    draw::message(Level::ERROR.with_name(label), diagnosis, source)
}

/// What the file surely does not mean: a move that can never be played, cells counted from 0, or a claim that is about nothing.
pub fn doubts(game: &Game, limits: &Limits) -> Vec<Diagnosis> {
    let diagnosis = |found: unused::Unused| Diagnosis {
        title: found.title,
        span: Some(found.span),
        reason: found.reason,
        ..Diagnosis::default()
    };
    let found = unused::find(game.clone(), limits);
    found.into_iter().map(diagnosis).collect()
}

/// The doubts, drawn.
pub fn warnings(source: &Source, game: &Game, limits: &Limits) -> Vec<String> {
    let draw = |doubt: &Diagnosis| draw::message(Level::WARNING, doubt, source);
    doubts(game, limits).iter().map(draw).collect()
}
