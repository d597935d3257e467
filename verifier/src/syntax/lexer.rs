//! Cuts the text of a game into statements, and those into tokens.

use crate::error::{Fault, Result, Span, malformed, require};
use crate::text::is_deceptive;

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const PAIRS: [&str; 6] = ["->", "<=", ">=", "!=", "==", ".."];

/// Other ways to type a symbol or a keyword.
const LOOSE: [(&str, &str); 9] = [
    ("=", "=="),
    ("→", "->"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("×", "*"),
    ("misère", "misere"),
    ("mise\u{300}re", "misere"),
];

/// The `key` of the token that closes each statement.
pub const END: &str = "\n";

pub struct Token<'a> {
    pub text: &'a str,
    /// The text in lower case and in its plain spelling: what keywords and symbols are compared with.
    pub key: String,
    /// Whether it can be the `x` of `K x V`.
    pub is_times: bool,
    pub span: Span,
}

pub fn parse_number(text: &str, span: impl Into<Option<Span>>) -> Result<i64> {
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    require!(
        is_digits,
        span,
        Other,
        "expected a whole number, found `{text}`"
    );
    let is_plain = text == "0" || !text.starts_with('0');
    require!(
        is_plain,
        span,
        Other,
        "`{text}` has a leading zero; write numbers with no separators"
    );
    text.parse().or_else(|_| {
        malformed(
            span,
            format!("`{text}` does not fit in a signed 64-bit word"),
        )
    })
}

pub fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

fn key(text: &str) -> String {
    let lower = text.to_lowercase();
    match LOOSE.iter().find(|(loose, _)| *loose == lower) {
        Some((_, plain)) => plain.to_string(),
        None => lower,
    }
}

fn is_in_word(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_';
    }
    !(QUOTES.contains(&c) || "→≤≥≠−×".contains(c) || c.is_whitespace())
}

/// The token that starts `rest`, or `None` for a title that is not closed.
fn first_token(rest: &str, first: char) -> Option<&str> {
    if first == '#' {
        Some(rest)
    } else if first.is_ascii_digit() {
        rest.split(|c: char| !c.is_ascii_digit()).next()
    } else if is_in_word(first) {
        rest.split(|c| !is_in_word(c)).next()
    } else if QUOTES.contains(&first) {
        let (at, closing) = rest.match_indices(QUOTES).nth(1)?;
        Some(&rest[..at + closing.len()])
    } else {
        let pair = PAIRS.into_iter().find(|pair| rest.starts_with(pair));
        Some(pair.unwrap_or(&rest[..first.len_utf8()]))
    }
}

fn refuse_invisible(line: &str, start: Span) -> Result<()> {
    for (column, (at, c)) in (1..).zip(line.char_indices()) {
        if is_deceptive(c) && c != '\t' {
            let span = Span {
                start: start.start + at,
                end: start.start + at + c.len_utf8(),
                column,
                ..start
            };
            let words = format!(
                "the invisible character U+{:04X} could hide a statement",
                u32::from(c)
            );
            return malformed(span, Fault::Invisible(c).saying(words));
        }
    }
    Ok(())
}

/// The tokens of a line that starts at `span`, closed by `END` unless there are none.
fn read_line(mut rest: &str, mut span: Span) -> Result<Vec<Token<'_>>> {
    refuse_invisible(rest, span)?;
    let mut tokens = Vec::new();
    let mut end = None;
    let mut follows_number = false;
    while let Some(first) = rest.chars().next() {
        // In `10x1`, the letter is a token of its own.
        let joins_numbers = follows_number && "xX".contains(first) && is_number(&rest[1..]);
        let text = if joins_numbers {
            Some(&rest[..1])
        } else {
            first_token(rest, first)
        };
        let Some(text) = text else {
            return malformed(span, "this quotation mark is never closed");
        };
        let own_span = Span {
            end: span.start + text.len(),
            ..span
        };
        span = Span {
            start: own_span.end,
            column: span.column + text.chars().count(),
            ..own_span
        };
        rest = &rest[text.len()..];
        follows_number = is_number(text);
        if first != '#' && !first.is_whitespace() {
            let is_times = joins_numbers || text == "x";
            tokens.push(Token {
                text,
                key: key(text),
                is_times,
                span: own_span,
            });
            end = Some(span);
        }
    }
    tokens.extend(end.map(|span| Token {
        text: "",
        key: END.into(),
        is_times: false,
        span,
    }));
    Ok(tokens)
}

/// The tokens of each statement. Each list has at least one, and then `END`.
pub fn statements(text: &str) -> Result<Vec<Vec<Token<'_>>>> {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut statements: Vec<Vec<Token>> = Vec::new();
    let mut start = text.len() - body.len();
    let lines = body.lines().zip(body.split_inclusive('\n'));
    for (line, (content, with_line_end)) in (1..).zip(lines) {
        let tokens = read_line(
            content,
            Span {
                start,
                end: start,
                line,
                column: 1,
            },
        )?;
        start += with_line_end.len();
        if tokens.is_empty() {
            continue;
        }
        if !content.starts_with(char::is_whitespace) {
            statements.push(tokens);
        } else if let Some(above) = statements.last_mut() {
            above.pop();
            above.extend(tokens);
        } else {
            return malformed(
                tokens[0].span,
                "an indented line continues a statement, but none is above it",
            );
        }
    }
    Ok(statements)
}
