//! `losing_set_in` and `nim_values_in`: the same evidence and the same checks, in other digits.

use crate::certificate::{Automaton, Digits};
use crate::error::{Result, check, rejected};
use crate::numeration::Numeration;

/// The numeration that an automaton is written in. It has no bearing on what the game's text means.
pub fn check(word: &[u16], automaton: &Automaton) -> Result<Numeration> {
    check!(
        "numeration",
        automaton.digits == Digits::Msd,
        "the most significant digit must come first"
    );
    Numeration::new(word).or_else(|why| rejected("numeration", why))
}
