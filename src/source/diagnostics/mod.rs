//! Errors and warnings, drawn in the text of the game with the likely fix.

mod advice;
mod conditions;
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
use annotate_snippets::Level;
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, ErrorKind, Fault, Limits};

/// The error with its line, a caret and any advice. It may hold colour codes.
pub fn render(error: &Error, source: &Source) -> String {
    let game = parse(&source.text, &Limits::DEFAULT).ok();
    let label = match error.kind() {
        ErrorKind::Malformed => "error",
        ErrorKind::Undecided => "undecided",
        ErrorKind::Rejected => "rejected",
    };
    let (fault, span) = match error {
        Error::Malformed { cause, span } | Error::Undecided { cause, span } => (cause.fault, *span),
        _ => (Fault::Other, None),
    };
    let (help, culprit) = match (&game, span) {
        (Some(game), _) => (advice::on_meaning(error, game), None),
        (None, Some(span)) => advice::on_spelling(fault, span, &source.text),
        (None, None) => (Vec::new(), None),
    };
    // The further lines of a cause are a drawing, which goes below the text.
    let cause = error.cause();
    let (cause, drawing) = match cause.split_once('\n') {
        Some((first, rest)) if error.kind() == ErrorKind::Undecided => (first, rest),
        _ => (&cause[..], ""),
    };
    let drawing: String = drawing
        .lines()
        .map(|line| format!("\n{}", draw::visible(line)))
        .collect();
    let title = culprit.map_or(cause.into(), |word| {
        format!("unexpected `{}`", &source.text[word.start..word.end])
    });
    draw::message(
        Level::ERROR.with_name(label),
        &title,
        culprit.or(span).map(|span| (span, "")),
        &help,
        source,
    ) + &drawing
}

/// What the file surely does not mean: a move that can never be played, cells counted from 0, or a claim that is about nothing.
pub fn warnings(source: &Source, game: &Game, limits: &Limits) -> Vec<String> {
    let draw = |found: unused::Unused| {
        draw::message(
            Level::WARNING,
            &found.title,
            Some((found.span, found.reason)),
            &[],
            source,
        )
    };
    unused::find(game.clone(), limits)
        .into_iter()
        .map(draw)
        .collect()
}
