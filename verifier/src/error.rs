//! Everything that can stop a proof, as data.

use crate::syntax::Winner;
use std::fmt;

/// The error is boxed because the evaluator returns one of these at every step.
pub type Result<T> = std::result::Result<T, Box<Error>>;

/// A place in the text of a game: a range of bytes, and its line and column counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a game, or not a certificate.
    Malformed { cause: String, span: Option<Span> },
    /// The evidence fails the named check. This says nothing about the statement.
    Rejected { check: &'static str, detail: String },
    /// The evidence proves that the start has another winner.
    FalseStart {
        position: String,
        stated: Winner,
        actual: Winner,
    },
    /// The evidence proves the claim false, for these values of its leading `forall` variables.
    FalseClaim {
        name: String,
        values: Vec<(String, i64)>,
    },
    /// The question is outside what 64-bit numbers or automata can express.
    Undecided { cause: String, span: Option<Span> },
    /// A limit was reached, which `flag` raises.
    Limit {
        what: &'static str,
        flag: &'static str,
        value: u64,
    },
}

impl Error {
    /// The message without its place in the game.
    pub fn cause(&self) -> String {
        match self {
            Error::Malformed { cause, .. } | Error::Undecided { cause, .. } => cause.clone(),
            Error::Rejected { check, detail } => format!("{check}: {detail}"),
            Error::FalseStart {
                position,
                stated,
                actual,
            } => format!("start {position} is {actual}, not {stated}"),
            Error::FalseClaim { name, values } if values.is_empty() => {
                format!("claim {name} is false")
            }
            Error::FalseClaim { name, values } => {
                format!(
                    "claim {name} is false for {}",
                    joined(values, |(name, value)| format!("{name} = {value}"))
                )
            }
            Error::Limit { what, flag, value } => {
                format!("past the limit of {value} {what}; {flag} raises it")
            }
        }
    }

    /// The exit status of both programs.
    pub fn status(&self) -> u8 {
        match self {
            Error::Rejected { .. } | Error::FalseStart { .. } | Error::FalseClaim { .. } => 1,
            Error::Malformed { .. } => 2,
            Error::Undecided { .. } | Error::Limit { .. } => 3,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Error::Malformed { span: Some(at), .. } | Error::Undecided { span: Some(at), .. } =
            self
        {
            write!(f, "line {}, column {} of the game: ", at.line, at.column)?;
        }
        f.write_str(&self.cause())
    }
}

impl std::error::Error for Error {}

pub fn malformed<T>(span: impl Into<Option<Span>>, cause: impl Into<String>) -> Result<T> {
    Err(Box::new(Error::Malformed {
        cause: cause.into(),
        span: span.into(),
    }))
}

pub fn rejected<T>(check: &'static str, detail: impl Into<String>) -> Result<T> {
    Err(Box::new(Error::Rejected {
        check,
        detail: detail.into(),
    }))
}

pub fn undecided<T>(span: impl Into<Option<Span>>, cause: impl Into<String>) -> Result<T> {
    Err(Box::new(Error::Undecided {
        cause: cause.into(),
        span: span.into(),
    }))
}

/// Unwraps the result of checked arithmetic.
pub fn exact<T>(value: Option<T>, span: impl Into<Option<Span>>) -> Result<T> {
    value.map_or_else(
        || undecided(span, "a computed number does not fit in 64 bits"),
        Ok,
    )
}

/// `require!(condition, span, cause)`: the input is malformed unless the condition holds.
macro_rules! require {
    ($holds:expr, $span:expr, $($cause:tt)+) => {
        if !$holds { return $crate::error::malformed($span, format!($($cause)+)) }
    };
}

/// `check!(name, condition, detail)`: the evidence is rejected unless the condition holds.
macro_rules! check {
    ($name:literal, $holds:expr, $($detail:tt)+) => {
        if !$holds { return $crate::error::rejected($name, format!($($detail)+)) }
    };
}
pub(crate) use {check, require};

pub fn joined<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

/// Whether a character could hide text or forge a line: controls, line separators and direction marks.
pub fn is_deceptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes untrusted text safe to print on one line. Blanks could push words to the next line, so runs of spaces shrink
/// and letters that look blank are spelt out.
pub fn escape(text: &str) -> String {
    let is_unsafe = |c| is_deceptive(c) || "\u{115f}\u{1160}\u{2800}\u{3164}\u{ffa0}".contains(c);
    let shown = |c: char| {
        if is_unsafe(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars()
        .map(shown)
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
