//! Checks winproof certificates. It believes nothing that it has not checked, and never depends on the solver.
//!
//! ```
//! use winproof_verify::{Certificate, Limits, Winner, verify};
//!
//! let json = r#"{
//!     "format": "winproof/1",
//!     "game": "heaps\nmove: n -> n - 1\nmove: n -> n - 2\nstart 6 won by second\n",
//!     "evidence": [{"kind": "strategy", "nodes": [["6", [1, 1]], ["3", [2, 2]], ["0", []]]}]
//! }"#;
//! let certificate = Certificate::from_json(json, &Limits::DEFAULT)?;
//! let verified = verify(&certificate, &Limits::DEFAULT)?;
//! assert_eq!(verified.starts, [(vec![6], Winner::Second)]);
//! # Ok::<(), Box<winproof_verify::Error>>(())
//! ```
//!
//! The items on this page are stable. Those hidden from it are shared with the solver, and may change in any release.

#![forbid(unsafe_code)]
#![deny(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    clippy::cast_possible_wrap
)]

#[cfg(feature = "automata")]
#[doc(hidden)]
pub mod automata;
mod certificate;
#[doc(hidden)]
pub mod claims;
mod cost;
mod error;
mod evidence;
mod hash;
mod json;
mod limits;
#[doc(hidden)]
pub mod meaning;
mod numeration;
mod statement;
mod summary;
#[doc(hidden)]
pub mod syntax;
mod text;
mod winner;

pub use certificate::{
    Automaton, Certificate, Dictionary, Digits, End, Evidence, FORMAT, Node, Part, QuotientTable,
};
pub use error::{Cause, Error, ErrorKind, Result, Span};
#[cfg(feature = "invariants")]
#[doc(hidden)]
pub use evidence::invariant;
#[cfg(feature = "automata")]
#[doc(hidden)]
pub use evidence::{few_heaps::with_fixed_heaps, subtraction};
pub use limits::Limits;
pub use summary::Summary;
pub use winner::Winner;
#[doc(hidden)]
pub use {
    error::{Fault, malformed, undecided},
    evidence::{Facts, Promise},
    limits::Budget,
    meaning::parse,
    numeration::Numeration,
    text::escape,
    winner::Known,
};

use error::{check, rejected, require};
use meaning::{Position, Rules};
use std::io::Read;
use syntax::{Game, Start};

/// A game whose starts and claims have all been proved.
#[non_exhaustive]
pub struct Verified {
    /// Every starting position with its winner, in the order of the file.
    pub starts: Vec<(Position, Winner)>,
    /// The names of the claims.
    pub claims: Vec<String>,
    /// The name and the value of each `ask` line.
    pub answers: Vec<(String, Answer)>,
    pub evidence: Vec<Summary>,
    #[doc(hidden)]
    pub game: Game,
    #[doc(hidden)]
    pub facts: Facts,
}

/// The value of an `ask` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Answer {
    Number(i64),
    Truth(bool),
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Answer::Number(number) => number.fmt(f),
            Answer::Truth(truth) => truth.fmt(f),
        }
    }
}

/// Checks all the evidence of a certificate, and that every start and claim follows from it.
pub fn verify(certificate: &Certificate, limits: &Limits) -> Result<Verified> {
    let Certificate {
        format,
        game,
        evidence,
    } = certificate;
    require!(
        format == FORMAT,
        None,
        Other,
        "unknown format `{format}`; this verifier reads `{FORMAT}`"
    );
    let game = parse(game, limits)?;
    let budget = Budget::new(*limits);
    let rules = Rules::new(&game, &budget);
    let named = game
        .starts
        .iter()
        .map(|start| rules.starts(start))
        .collect::<Result<Vec<_>>>()?;
    let facts = Facts::check(&rules, evidence)?;

    let mut starts = Vec::new();
    for (start, positions) in game.starts.iter().zip(named) {
        for position in positions {
            let winner = check_start(&rules, &facts, start, &position)?;
            starts.push((position, winner));
        }
    }
    let mut claims = Vec::new();
    for claim in &game.claims {
        claims::check(&rules, &facts, claim)?;
        claims.push(claim.name.clone());
    }
    let mut answers = Vec::new();
    for ask in &game.asks {
        let value = claims::answer(&rules, &facts, ask)?;
        let answer = if ask.condition.is_truth {
            Answer::Truth(value == 1)
        } else {
            Answer::Number(value)
        };
        answers.push((ask.name.clone(), answer));
    }
    let states_nothing = starts.is_empty() && claims.is_empty() && answers.is_empty();
    check!(
        "coverage",
        !states_nothing || facts.settles_every_position(),
        "it settles nothing: there is no start, no claim and no evidence for all sizes"
    );
    let evidence = evidence.iter().map(Evidence::summary).collect();
    Ok(Verified {
        starts,
        claims,
        answers,
        evidence,
        game,
        facts,
    })
}

fn check_start(rules: &Rules, facts: &Facts, start: &Start, position: &[i64]) -> Result<Winner> {
    let Some(actual) = facts.winner(rules, position)? else {
        return rejected(
            "coverage",
            format!(
                "the evidence does not settle start {}",
                rules.spell(position)
            ),
        );
    };
    match start.winner {
        Some(stated) if stated != actual => Err(Box::new(Error::FalseStart {
            position: rules.spell(position),
            stated,
            actual,
        })),
        Some(_) | None => Ok(actual),
    }
}

/// Reads a file as text. `allow` refuses a length, so that no more than that is ever read.
#[doc(hidden)]
pub fn read_text(path: &std::path::Path, allow: impl Fn(usize) -> Result<()>) -> Result<String> {
    const CHUNK: u64 = 1 << 20;
    let name = path.display();
    let unreadable = |error| format!("cannot read {name}: {error}");
    let file = std::fs::File::open(path).or_else(|error| malformed(None, unreadable(error)))?;
    let mut bytes = Vec::new();
    loop {
        match (&file).take(CHUNK).read_to_end(&mut bytes) {
            Ok(0) => break,
            Ok(_) => allow(bytes.len())?,
            Err(error) => return malformed(None, unreadable(error)),
        }
    }
    String::from_utf8(bytes).or_else(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|byte| *byte == b'\n').count();
        malformed(
            None,
            format!("{name} is not UTF-8 text (line {line}); save it again as UTF-8"),
        )
    })
}
