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
mod error;
mod evidence;
mod limits;
#[doc(hidden)]
pub mod meaning;
#[doc(hidden)]
pub mod syntax;

pub use certificate::{Automaton, Certificate, Digits, Evidence, FORMAT, Node, Summary};
pub use error::{Error, Result, Span};
pub use limits::Limits;
pub use syntax::Winner;
#[doc(hidden)]
pub use {error::escape, error::malformed, error::undecided, evidence::Facts, limits::Budget};

use error::{check, rejected, require};
use meaning::{Position, Rules};
use std::io::Read;
use syntax::Game;

/// A game whose starts and claims have all been proved.
#[non_exhaustive]
pub struct Verified {
    /// Every starting position with its winner, in the order of the file.
    pub starts: Vec<(Position, Winner)>,
    /// The names of the claims.
    pub claims: Vec<String>,
    pub evidence: Vec<Summary>,
    #[doc(hidden)]
    pub game: Game,
    #[doc(hidden)]
    pub facts: Facts,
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
        "unknown format `{format}`; this verifier reads `{FORMAT}`"
    );
    let (game, budget) = (syntax::parse(game, limits)?, Budget::new(*limits));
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
            let Some(actual) = facts.winner(&rules, &position)? else {
                return rejected(
                    "coverage",
                    format!(
                        "the evidence does not settle start {}",
                        rules.spell(&position)
                    ),
                );
            };
            if let Some(stated) = start.winner.filter(|stated| *stated != actual) {
                return Err(Box::new(Error::FalseStart {
                    position: rules.spell(&position),
                    stated,
                    actual,
                }));
            }
            starts.push((position, actual));
        }
    }
    game.claims
        .iter()
        .try_for_each(|claim| claims::check(&rules, &facts, claim))?;
    let settles = !starts.is_empty() || !game.claims.is_empty() || facts.settles_every_position();
    check!(
        "coverage",
        settles,
        "it settles nothing: there is no start, no claim and no evidence for all sizes"
    );
    let claims = game.claims.iter().map(|claim| claim.name.clone()).collect();
    Ok(Verified {
        starts,
        claims,
        evidence: evidence.iter().map(Evidence::summary).collect(),
        game,
        facts,
    })
}

/// Reads a file as text. `allow` refuses a length, so that no more than that is ever read.
#[doc(hidden)]
pub fn read_text(path: &std::path::Path, allow: impl Fn(usize) -> Result<()>) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let unreadable = |error| {
        Box::new(Error::Malformed {
            cause: format!("cannot read {name}: {error}"),
            span: None,
        })
    };
    let file = std::fs::File::open(path).map_err(unreadable)?;
    while (&file)
        .take(1 << 20)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?
        > 0
    {
        allow(bytes.len())?;
    }
    String::from_utf8(bytes).or_else(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()]
            .split(|byte| *byte == b'\n')
            .count();
        malformed(
            None,
            format!("{name} is not UTF-8 text (line {line}); save it again as UTF-8"),
        )
    })
}
