//! Changes the statement by editing the user's text, so that comments, layout and line numbers survive.

use super::Source;
use crate::source::failure::Failure;
use winproof_verify::syntax::Game;
use winproof_verify::{Limits, Span, escape};

/// Replaces parts of a text. The spans must not overlap.
pub fn replace(text: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut edited, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        edited += &text[copied..span.start];
        edited += &new;
        copied = span.end;
    }
    edited + &text[copied..]
}

/// Adds a statement at the end, with the line ending that the text uses.
pub fn append(text: &str, statement: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    format!(
        "{text}{}{statement}{newline}",
        if text.ends_with('\n') { "" } else { newline }
    )
}

/// What stands between a pair of brackets, or else the whole.
pub fn unbracketed(typed: &str) -> &str {
    let brackets = [('(', ')'), ('{', '}'), ('[', ']'), ('<', '>')];
    brackets
        .iter()
        .find_map(|(open, close)| typed.strip_prefix(*open)?.strip_suffix(*close))
        .unwrap_or(typed)
}

/// Respells `(3,5,7)`, `{4,7,12}`, `[3, 4, 5]`, `<5,4,7>` and `1-3-5-7` as in a `start` line.
pub fn plain_position(typed: &str) -> String {
    let inner = unbracketed(typed.trim());
    let is_dashed = inner
        .split('-')
        .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
    let words = inner.split(|c: char| c.is_whitespace() || c == ',' || (is_dashed && c == '-'));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Refuses a value that would spill out of the one statement that it is put in.
fn one_line<'a>(flag: &str, value: &'a str) -> Result<&'a str, Failure> {
    if value.trim().is_empty() || value.contains(['#', '\n', '\r']) {
        return Err(Failure::bad_input(format!(
            "{flag} needs a value on one line, with no `#`; found `{}`",
            escape(value)
        )));
    }
    Ok(value.trim())
}

/// Applies `--start` and `--set`.
pub fn with_flags(
    source: &Source,
    game: &Game,
    starts: &[String],
    sets: &[String],
    limits: &Limits,
) -> Result<Source, Failure> {
    let mut edits: Vec<(Span, String)> = Vec::new();
    for set in sets {
        let Some((name, value)) = set.split_once('=') else {
            return Err(Failure::bad_input(format!(
                "--set needs NAME=VALUE, as in k=5; found `{}`",
                escape(set)
            )));
        };
        let constants = || {
            game.definitions
                .iter()
                .filter(|definition| definition.parameters.is_empty())
        };
        let Some(constant) = constants().find(|constant| constant.name == name.trim()) else {
            let names: Vec<&str> = constants().map(|constant| constant.name.as_str()).collect();
            let help = if names.is_empty() {
                "define one, as in `def k = 3`".into()
            } else {
                format!("it has {}", names.join(", "))
            };
            return Err(Failure::bad_input(format!(
                "--set: the game has no constant `{}`",
                escape(name)
            ))
            .with_help(&help));
        };
        edits.retain(|(span, _)| *span != constant.body.span);
        edits.push((constant.body.span, one_line("--set", value)?.into()));
    }
    let line = |typed: &String| {
        Ok(format!(
            "start {}",
            plain_position(one_line("--start", typed)?)
        ))
    };
    let mut lines = starts
        .iter()
        .map(line)
        .collect::<Result<Vec<String>, Failure>>()?
        .into_iter();
    if !starts.is_empty() {
        edits.extend(
            game.starts
                .iter()
                .map(|start| (start.span, lines.next().unwrap_or_default())),
        );
    }
    let text = lines.fold(replace(&source.text, edits), |text, line| {
        append(&text, &line)
    });
    limits.allow_game(text.len())?;
    Ok(source.with_text(text))
}
