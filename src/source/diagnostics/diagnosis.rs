//! What is wrong with a game, as data: a terminal draws it, and an editor underlines it.

use std::ops::Range;
use winproof_verify::Span;

#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub title: String,
    pub span: Option<Span>,
    /// What is said of the span, if anything.
    pub reason: &'static str,
    pub help: Vec<String>,
    /// The further lines of a cause, which go below the text.
    pub drawing: String,
    pub fixes: Vec<Fix>,
}

/// A change to the text that may be what its author meant.
#[derive(Clone, Debug)]
pub struct Fix {
    pub bytes: Range<usize>,
    pub text: String,
}
