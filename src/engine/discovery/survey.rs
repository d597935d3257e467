//! Guesses which digits a game is regular in.
//!
//! One table is written out in each numeration, as a decision diagram. In the right one, a table eight times as wide
//! adds a few levels like those that it had. In any other, the diagram grows by a power of the width.

use super::diagram::Diagrams;
use winproof_verify::{Budget, Limits, Numeration, Result};

/// Base 2 comes first. A power of one of these, such as base 9, has the same automata.
/// The pairs are those of Fraenkel's generalisations of Wythoff's game, for small parameters.
const WORDS: &[&[u16]] = &[
    &[2],
    &[1, 1],
    &[3],
    &[2, 1],
    &[1, 1, 1],
    &[2, 2],
    &[3, 1],
    &[5],
    &[3, 2],
    &[3, 3],
    &[1, 0, 1],
    &[1, 1, 1, 1],
    &[4, 2],
    &[4, 3],
    &[4, 4],
    &[5, 1],
    &[6],
    &[7],
    &[10],
];

/// A move reads two positions, so with more letters to a position than this it passes the usual limit on tracks.
const MOST_LETTERS: usize = 128;

/// How much wider the larger table is than the smaller.
const WIDENING: i64 = 8;

/// The numerations that discovery tries by itself.
pub fn candidates() -> impl Iterator<Item = Numeration> {
    WORDS.iter().filter_map(|word| Numeration::new(word).ok())
}

/// By how many hundredths the diagram of a table grows with its width. `tuples` are all of those below `bound`.
pub fn growth(
    numeration: &Numeration,
    tuples: &[Vec<i64>],
    bound: i64,
    limits: Limits,
) -> Result<Option<usize>> {
    let tracks = tuples.first().map_or(0, Vec::len);
    let letters = numeration.radix().checked_pow(tracks as u32);
    if tracks == 0 || letters.is_none_or(|letters| letters > MOST_LETTERS) {
        return Ok(None);
    }
    let size = |bound: i64| -> Result<usize> {
        let scratch = Budget::new(limits);
        let mut diagrams = Diagrams::new(tracks, numeration.clone(), &scratch);
        let inside = tuples
            .iter()
            .filter(|tuple| tuple.iter().all(|size| *size < bound));
        diagrams.listed(inside, numeration.length(bound - 1) as u8)?;

        Ok(diagrams.edges())
    };
    Ok(Some(100 * size(bound)? / size(bound / WIDENING)?.max(1)))
}
