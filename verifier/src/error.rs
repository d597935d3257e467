//! Everything that can stop a proof, as data.

use crate::text::joined;
use crate::winner::Winner;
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
    Malformed { cause: Cause, span: Option<Span> },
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
    /// The same, for a claim that goes on with `in every position`.
    FalseInPosition {
        name: String,
        values: Vec<(String, i64)>,
        position: String,
    },
    /// The question is outside what 64-bit numbers or automata can express.
    Undecided { cause: Cause, span: Option<Span> },
    /// A limit was reached, which `flag` raises.
    Limit {
        what: &'static str,
        flag: &'static str,
        value: u64,
    },
}

/// What an error means. The number is the exit status of both programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Rejected = 1,
    Malformed = 2,
    Undecided = 3,
}

/// What went wrong, for a program to tell apart and in words. It reads as its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    #[doc(hidden)]
    pub fault: Fault,
    words: String,
}

/// The causes that the solver has advice for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Invisible(char),
    /// Something else stands where this token, or this described part, belongs.
    Expected(&'static str),
    NotACondition,
    NotANumber,
    UnknownName,
    ReservedName,
    NameInUse,
    ClaimTwice,
    IffChain,
    NeedsRange,
    OnlyInClaim,
    NoPosition,
    NoShape,
    NoMove,
    NotASum,
    PatternSize,
    PlayerValue,
    PositionParts,
    NotAPlayer,
    NoCells,
    CellIndices,
    MisplacedEach,
    FixedLength,
    PatternOrder,
    NestedPositions,
    NoTotals,
    NegativeCopies,
    OctalCode,
    NotAPosition,
    Divisor,
    Overflow,
    BeyondAutomata,
    Other,
}

impl Fault {
    pub fn saying(self, words: impl Into<String>) -> Cause {
        Cause {
            fault: self,
            words: words.into(),
        }
    }
}

impl From<String> for Cause {
    fn from(words: String) -> Cause {
        Fault::Other.saying(words)
    }
}

impl From<&str> for Cause {
    fn from(words: &str) -> Cause {
        Fault::Other.saying(words)
    }
}

impl std::ops::Deref for Cause {
    type Target = String;

    fn deref(&self) -> &String {
        &self.words
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

fn false_claim(name: &str, values: &[(String, i64)]) -> String {
    if values.is_empty() {
        return format!("claim {name} is false");
    }
    let values = joined(values, |(name, value)| format!("{name} = {value}"));
    format!("claim {name} is false for {values}")
}

impl Error {
    /// The message without its place in the game.
    pub fn cause(&self) -> String {
        match self {
            Error::Malformed { cause, .. } | Error::Undecided { cause, .. } => cause.to_string(),
            Error::Rejected { check, detail } => format!("{check}: {detail}"),
            Error::FalseStart {
                position,
                stated,
                actual,
            } => format!("start {position} is {actual}, not {stated}"),
            Error::FalseClaim { name, values } => false_claim(name, values),
            Error::FalseInPosition {
                name,
                values,
                position,
            } => {
                format!("{} in position {position}", false_claim(name, values))
            }
            Error::Limit { what, flag, value } => {
                format!("past the limit of {value} {what}; {flag} raises it")
            }
        }
    }

    pub fn kind(&self) -> ErrorKind {
        match self {
            Error::Rejected { .. }
            | Error::FalseStart { .. }
            | Error::FalseClaim { .. }
            | Error::FalseInPosition { .. } => ErrorKind::Rejected,
            Error::Malformed { .. } => ErrorKind::Malformed,
            Error::Undecided { .. } | Error::Limit { .. } => ErrorKind::Undecided,
        }
    }

    /// The exit status of both programs.
    pub fn status(&self) -> u8 {
        self.kind() as u8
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

#[cold]
pub fn malformed<T>(span: impl Into<Option<Span>>, cause: impl Into<Cause>) -> Result<T> {
    Err(Box::new(Error::Malformed {
        cause: cause.into(),
        span: span.into(),
    }))
}

#[cold]
pub fn rejected<T>(check: &'static str, detail: impl Into<String>) -> Result<T> {
    Err(Box::new(Error::Rejected {
        check,
        detail: detail.into(),
    }))
}

#[cold]
pub fn undecided<T>(span: impl Into<Option<Span>>, cause: impl Into<Cause>) -> Result<T> {
    Err(Box::new(Error::Undecided {
        cause: cause.into(),
        span: span.into(),
    }))
}

#[cfg(not(all(feature = "invariants", feature = "numerations", feature = "quotients")))]
pub fn built_without<T>(feature: &str) -> Result<T> {
    undecided(
        None,
        format!("this verifier was built without its `{feature}` feature"),
    )
}

/// Unwraps the result of checked arithmetic.
#[inline(always)]
pub fn exact<T>(value: Option<T>, span: impl Into<Option<Span>>) -> Result<T> {
    match value {
        Some(value) => Ok(value),
        None => overflow(span.into()),
    }
}

/// The same number in another type.
pub fn fit<T>(number: impl TryInto<T>) -> Result<T> {
    exact(number.try_into().ok(), None)
}

#[cfg(feature = "automata")]
pub trait Placed {
    /// Gives a place in the game to a refusal that has none yet.
    fn at(self, place: Span) -> Self;
}

#[cfg(feature = "automata")]
impl<T> Placed for Result<T> {
    fn at(mut self, place: Span) -> Self {
        if let Err(error) = &mut self
            && let Error::Undecided { span, .. } = &mut **error
        {
            span.get_or_insert(place);
        }
        self
    }
}

#[cold]
pub fn overflow<T>(span: Option<Span>) -> Result<T> {
    let cause = Fault::Overflow.saying("a computed number does not fit in 64 bits");
    undecided(span, cause)
}

/// `require!(condition, span, Fault, words)`: the input is malformed unless the condition holds.
macro_rules! require {
    ($holds:expr, $span:expr, $fault:ident, $($words:tt)+) => {
        if !$holds {
            let cause = $crate::error::Fault::$fault.saying(format!($($words)+));
            return $crate::error::malformed($span, cause);
        }
    };
}

/// `check!(name, condition, detail)`: the evidence is rejected unless the condition holds.
macro_rules! check {
    ($name:literal, $holds:expr, $($detail:tt)+) => {
        if !$holds {
            return $crate::error::rejected($name, format!($($detail)+));
        }
    };
}
pub(crate) use {check, require};
