//! Cuts the text of a game into statements, and those into tokens.

use crate::error::{Result, Span, is_deceptive, malformed};

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const PAIRS: [&str; 6] = ["->", "<=", ">=", "!=", "==", ".."];

/// The `key` of the token that closes each statement.
pub const END: &str = "\n";

pub struct Token<'a> {
    pub text: &'a str,
    /// The text in lower case and in its plain spelling: what keywords and symbols are compared with.
    pub key: String,
    pub span: Span,
}

fn key(text: &str) -> String {
    let symbols = [
        ("=", "=="),
        ("→", "->"),
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
        ("−", "-"),
        ("×", "*"),
    ];
    let (words, lower) = (
        [("misère", "misere"), ("mise\u{300}re", "misere")],
        text.to_lowercase(),
    );
    symbols
        .iter()
        .chain(&words)
        .find(|(loose, _)| *loose == lower)
        .map_or(lower, |(_, plain)| plain.to_string())
}

fn is_word(c: char) -> bool {
    let is_symbol = || QUOTES.contains(&c) || "→≤≥≠−×".contains(c) || c.is_whitespace();
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || c == '_'
    } else {
        !is_symbol()
    }
}

/// The token that starts `rest`, or `None` for a title that is not closed.
fn first_token(rest: &str, first: char) -> Option<&str> {
    match first {
        '#' => Some(rest),
        '0'..='9' => rest.split(|c: char| !c.is_ascii_digit()).next(),
        _ if is_word(first) => rest.split(|c| !is_word(c)).next(),
        _ if QUOTES.contains(&first) => rest
            .match_indices(QUOTES)
            .nth(1)
            .map(|(at, quote)| &rest[..at + quote.len()]),
        _ => PAIRS
            .into_iter()
            .find(|pair| rest.starts_with(pair))
            .or(Some(&rest[..first.len_utf8()])),
    }
}

/// The tokens of a line that starts at `span`, closed by `END` unless there are none.
fn read_line(mut rest: &str, mut span: Span) -> Result<Vec<Token<'_>>> {
    if let Some((column, (at, c))) = (1..)
        .zip(rest.char_indices())
        .find(|(_, (_, c))| is_deceptive(*c) && *c != '\t')
    {
        let span = Span {
            start: span.start + at,
            end: span.start + at + c.len_utf8(),
            column,
            ..span
        };
        return malformed(
            span,
            format!(
                "the invisible character U+{:04X} could hide a statement",
                u32::from(c)
            ),
        );
    }
    let (mut tokens, mut end) = (Vec::new(), None);
    while let Some(first) = rest.chars().next() {
        let Some(text) = first_token(rest, first) else {
            return malformed(span, "this quotation mark is never closed");
        };
        let after = span.start + text.len();
        let token = Token {
            text,
            key: key(text),
            span: Span { end: after, ..span },
        };
        span = Span {
            start: after,
            end: after,
            column: span.column + text.chars().count(),
            ..span
        };
        rest = &rest[text.len()..];
        if first != '#' && !first.is_whitespace() {
            tokens.push(token);
            end = Some(Token {
                text: "",
                key: END.into(),
                span,
            });
        }
    }
    Ok(tokens.into_iter().chain(end).collect())
}

/// The tokens of each statement. Each list has at least one, and then `END`.
pub fn statements(text: &str) -> Result<Vec<Vec<Token<'_>>>> {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let (mut statements, mut start) = (Vec::<Vec<Token>>::new(), text.len() - body.len());
    for (line, (content, whole)) in (1..).zip(body.lines().zip(body.split_inclusive('\n'))) {
        let tokens = read_line(
            content,
            Span {
                start,
                end: start,
                line,
                column: 1,
            },
        )?;
        start += whole.len();
        match statements.last_mut() {
            _ if tokens.is_empty() => {}
            _ if !content.starts_with(char::is_whitespace) => statements.push(tokens),
            Some(above) => drop(above.splice(above.len() - 1.., tokens)),
            None => {
                return malformed(
                    tokens[0].span,
                    "an indented line continues a statement, but none is above it",
                );
            }
        }
    }
    Ok(statements)
}
