//! Why a command did not succeed, ready to show.

use crate::source::Source;
use crate::source::diagnostics::{self, Diagnosis, Fix};
use std::fmt;
use winproof_verify::parse;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Limits, escape};

const UNDECIDED: u8 = 3;

/// Why nothing was proved, in words.
#[derive(Clone, Debug)]
pub struct Failure {
    status: u8,
    /// May hold colour codes, which are stripped unless the terminal wants them.
    pub(crate) styled: String,
    /// One line, for JSON.
    pub(crate) reason: String,
    /// Whether the command has already printed its result, so that no JSON should follow.
    pub(crate) follows_result: bool,
    /// For an error in the text of a game.
    pub(crate) diagnosis: Option<Box<Diagnosis>>,
}

impl Failure {
    /// The exit status: 1 if a start or claim is false, 2 for bad input, 3 if undecided within the limits.
    pub fn status(&self) -> u8 {
        self.status
    }

    /// The status as a word, for JSON.
    pub(crate) fn verdict(&self) -> &'static str {
        ["false", "malformed", "undecided"][usize::from(self.status) - 1]
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.status == UNDECIDED
    }

    fn plain(status: u8, label: &str, message: &str) -> Failure {
        let lines: Vec<String> = message.lines().map(escape).collect();
        Failure {
            status,
            styled: format!("{label}: {}", lines.join("\n  ")),
            reason: lines.join("; "),
            follows_result: false,
            diagnosis: None,
        }
    }

    pub(crate) fn refuted(message: impl AsRef<str>) -> Failure {
        Failure::plain(1, "false", message.as_ref())
    }

    pub(crate) fn bad_input(message: impl AsRef<str>) -> Failure {
        Failure::plain(2, "error", message.as_ref())
    }

    pub(crate) fn undecided(message: impl AsRef<str>) -> Failure {
        Failure::plain(UNDECIDED, "undecided", message.as_ref())
    }

    /// An error in a game, drawn at its place in the text.
    pub(crate) fn in_game(error: &Error, source: &Source) -> Failure {
        let diagnosis = diagnostics::diagnose(error, source);
        Failure {
            status: error.status(),
            styled: diagnostics::render(error.kind(), &diagnosis, source),
            reason: escape(&error.to_string()),
            follows_result: false,
            diagnosis: Some(Box::new(diagnosis)),
        }
    }

    pub(crate) fn after_result(self) -> Failure {
        Failure {
            follows_result: true,
            ..self
        }
    }

    /// Adds a line of advice.
    pub(crate) fn with_help(self, help: &str) -> Failure {
        self.with_line("help", help)
    }

    pub(crate) fn with_line(mut self, label: &str, text: &str) -> Failure {
        self.styled += &format!("\n{label}: {}", escape(text));
        self.reason += &format!("; {}", escape(text));
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.help.push(text.into());
        }
        self
    }

    pub(crate) fn with_fix(mut self, fix: Fix) -> Failure {
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.fixes.push(fix);
        }
        self
    }
}

impl Source {
    pub fn parse(&self, limits: &Limits) -> Result<Game, Failure> {
        parse(&self.text, limits).map_err(self.blame())
    }

    /// For `map_err`: draws an error at its place in this text.
    pub fn blame(&self) -> impl Fn(Box<Error>) -> Failure {
        |error| Failure::in_game(&error, self)
    }
}

impl From<Box<Error>> for Failure {
    fn from(error: Box<Error>) -> Failure {
        let label = ["rejected", "error", "undecided"][usize::from(error.status()) - 1];
        Failure::plain(error.status(), label, &escape(&error.to_string()))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", anstream::adapter::strip_str(&self.styled))
    }
}

impl std::error::Error for Failure {}
