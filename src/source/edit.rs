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

/// Respells `(3,5,7)`, `{4,7,12}`, `[[1, 0], [0, 1]]`, `<5,4,7>` and `1-3-5-7` as in a `start` line, part by part.
pub fn plain_position(typed: &str) -> String {
    let parts = typed.split(';').map(str::trim);
    let parts: Vec<String> = parts.map(undashed).collect();
    let spaced = without_lists(&parts.join("; "));
    let words: Vec<&str> = spaced.split_whitespace().collect();
    words.join(" ").replace(" ;", ";")
}

/// Respells `1-3-5-7`, in brackets or not.
fn undashed(part: &str) -> String {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    match unbracketed(part) {
        inner if inner.split('-').all(is_number) => inner.replace('-', " "),
        _ => part.into(),
    }
}

/// Blanks the brackets and commas of lists, and keeps those of arithmetic: `(n - 1)`, `pow(3, n)`.
fn without_lists(typed: &str) -> String {
    let mut blanked = String::new();
    let mut rest = typed;
    while let Some(next) = rest.chars().next() {
        let is_call = blanked.ends_with(|c: char| c.is_alphabetic() || c == '_');
        let kept = round_group(rest).filter(|(_, is_arithmetic)| is_call || *is_arithmetic);
        let length = kept.map_or(next.len_utf8(), |(length, _)| length);
        let is_of_list = kept.is_none() && "()[]{}<>,".contains(next);
        blanked += if is_of_list { " " } else { &rest[..length] };
        rest = &rest[length..];
    }
    blanked
}

/// The length of the round brackets that start a text, and whether an operator stands directly in them.
fn round_group(text: &str) -> Option<(usize, bool)> {
    let (mut depth, mut is_arithmetic) = (1, false);
    for (at, c) in text.strip_prefix('(')?.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        is_arithmetic |= depth == 1 && "+-−*/%<>=".contains(c);
        if depth == 0 {
            return Some((at + 2, is_arithmetic));
        }
    }
    None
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
            game.definitions.iter().filter(|definition| {
                definition.parameters.is_empty() && !definition.body.reads_position
            })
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
