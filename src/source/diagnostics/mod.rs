//! Errors and warnings, drawn in the text of the game with the likely fix.

mod advice;
mod conditions;
mod draw;
mod repair;
mod rewrites;
#[cfg(test)]
mod tests;
mod unused;

use crate::source::Source;
use annotate_snippets::Level;
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Limits};

/// The error with its line, a caret and any advice. It may hold colour codes.
pub fn render(error: &Error, source: &Source) -> String {
    let game = parse(&source.text, &Limits::DEFAULT).ok();
    let (label, span) = match error {
        Error::Malformed { span, .. } => ("error", *span),
        Error::Undecided { span, .. } => ("undecided", *span),
        _ => (
            if error.status() == 3 {
                "undecided"
            } else {
                "rejected"
            },
            None,
        ),
    };
    let (help, culprit) = match (&game, span) {
        (Some(game), _) => (advice::on_meaning(error, game), None),
        (None, Some(span)) => advice::on_spelling(&error.cause(), span, &source.text),
        (None, None) => (Vec::new(), None),
    };
    let title = culprit.map_or(error.cause(), |word| {
        format!("unexpected `{}`", &source.text[word.start..word.end])
    });
    draw::message(
        Level::ERROR.with_name(label),
        &title,
        culprit.or(span).map(|span| (span, "")),
        &help,
        source,
    )
}

/// What the file surely does not mean: a move that can never be played, or a claim that is about nothing.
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
