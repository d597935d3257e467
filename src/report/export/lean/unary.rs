//! Runs the machines of `library/Unary.lean`.

use super::automaton::{Trace, each_letter, explore};
use num_bigint::BigUint;

/// The first track is an index, and the others read `digit` in its place.
pub fn digit(digit: i128, tracks: usize) -> Option<Trace> {
    const SEEKING: u8 = 0;
    const FOUND: u8 = 1;
    const MISSED: u8 = 2;
    let step = |state: u8, letter: usize| match state {
        SEEKING if letter % 2 == 1 => SEEKING,
        SEEKING if letter as i128 / 2 == digit => FOUND,
        SEEKING => MISSED,
        _ => state,
    };
    explore(
        (false, tracks),
        SEEKING,
        |state| each_letter(tracks, |letter| step(*state, letter)),
        |state| *state == FOUND || (*state == SEEKING && digit == 0),
        Into::into,
    )
}

/// Each term has a coefficient, and counts all the 1s of its track or only the first run. The sum is 0 or more or,
/// with a modulus, a multiple of it. A state is the sum so far, and a bit for each run that is over.
pub fn tally(terms: &[(bool, i128)], constant: i128, modulus: i128) -> Option<Trace> {
    let tracks = terms.len();
    let step = |(mut sum, mut over): (i128, usize), letter: usize| {
        let mut signs = Vec::new();
        for (track, (counts_all, coefficient)) in terms.iter().enumerate() {
            let is_one = letter >> track & 1 == 1;
            if over >> track & 1 == 0 && (is_one || *counts_all) {
                sum += coefficient * i128::from(is_one);
                signs.push(coefficient.signum());
            } else {
                over |= 1 << track;
            }
        }
        let is_settled = !signs.contains(&if sum >= 0 { -1 } else { 1 });
        match modulus {
            0 if is_settled => (sum.clamp(-1, 0), over),
            0 => (sum, over),
            _ => (sum.rem_euclid(modulus), over),
        }
    };
    let code = |(sum, over): (i128, usize)| {
        (BigUint::from(((sum << 1) ^ (sum >> 127)).cast_unsigned()) << tracks) + over
    };
    explore(
        (false, tracks),
        (constant, 0),
        |state| each_letter(tracks, |letter| step(*state, letter)),
        |(sum, _)| {
            if modulus == 0 {
                *sum >= 0
            } else {
                sum % modulus == 0
            }
        },
        code,
    )
}
