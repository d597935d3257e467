//! What every construction needs to know: the game, the order of digits, and what the evidence has proved.

use super::dfa::{Dfa, Track};
use crate::certificate::Digits;
use crate::meaning::Rules;
use std::cell::Cell;
use std::rc::Rc;

/// A set of tuples of numbers. Its automaton reads them on tracks 0, 1, 2, …
#[derive(Clone, Debug)]
pub struct Numbers {
    pub digits: Digits,
    pub set: Dfa,
}

impl Numbers {
    /// Some sizes, after as many empty heaps as it takes to fill the tracks. `None` if there are too many.
    pub fn padded<T: Clone>(&self, sizes: &[T], empty: T) -> Option<Vec<T>> {
        let missing = self.set.tracks().len().checked_sub(sizes.len())?;
        Some([&vec![empty; missing], sizes].concat())
    }
}

/// Checked evidence about every size.
#[derive(Clone, Debug)]
pub enum AllSizes {
    /// Exactly the losing positions, of those that fit on its tracks. The others of those are winning.
    LosingSet(Numbers),
    /// Each heap of a sum game with its nim-value.
    NimValues(Numbers),
}

/// Builds automata about one game, in one digit order.
#[derive(Clone)]
pub struct Logic<'a> {
    pub rules: Rules<'a>,
    pub digits: Digits,
    /// What the questions in a claim mean.
    pub(super) evidence: Option<&'a AllSizes>,
    /// The tracks of the position that `cell` and `mover` read. At first they are 0, 1, 2, …
    pub position: Vec<Track>,
    tracks_used: Rc<Cell<Track>>,
}

impl<'a> Logic<'a> {
    pub fn new(rules: &Rules<'a>, digits: Digits) -> Logic<'a> {
        let width = rules.game.layout.width().unwrap_or(0);
        Logic {
            rules: rules.clone(),
            digits,
            evidence: None,
            position: (0..width).collect(),
            tracks_used: Rc::new(Cell::new(width)),
        }
    }

    pub fn knowing(rules: &Rules<'a>, evidence: &'a AllSizes) -> Logic<'a> {
        let (AllSizes::LosingSet(numbers) | AllSizes::NimValues(numbers)) = evidence;
        Logic {
            evidence: Some(evidence),
            ..Logic::new(rules, numbers.digits)
        }
    }

    /// The same logic, reading the position on other tracks.
    pub fn at(&self, position: &[Track]) -> Logic<'a> {
        Logic {
            position: position.to_vec(),
            ..self.clone()
        }
    }

    /// A track that nothing uses yet.
    pub fn variable(&self) -> Track {
        self.tracks_used.replace(self.tracks_used.get() + 1)
    }
}
