//! Decides statements about rows of any length. A set of rows is an automaton that reads their cells from the left.
//!
//! What stands beside the row, the state variables and the player to move, is taken one case at a time.

mod arena;
mod atoms;
mod claims;
mod formula;

pub use arena::{Case, cases};

use super::term::beyond;
use super::{Builder, Dfa, Track};
use crate::error::{Placed, Result, fit};
use crate::meaning::Rules;
use crate::winner::Winner;
use std::cell::Cell;
use std::ops::Deref;

/// The cells of a position, of an option, and of a reply to that. As a number, `ROW` is `total`.
pub const ROW: Track = 0;
pub const NEXT: Track = 1;
pub const REPLY: Track = 2;
/// Two numbers that need no track of their own.
const LENGTH: Track = 3;
const COUNT: Track = 4;
/// An index is a track of 0s and 1s, and its value is the place of the first 1. That of a helper is the number of 1s.
const FIRST_INDEX: Track = 5;

/// Builds automata about the rows of one game.
pub struct RowLogic<'a> {
    builder: Builder<'a>,
    pub rules: Rules<'a>,
    /// The state variables, and then the player to move.
    beside: Vec<i64>,
    /// The result that `losing`, `winning` and `drawn` suppose the position to have.
    pub supposed: Cell<Option<Winner>>,
    tracks_used: Cell<Track>,
}

impl<'a> Deref for RowLogic<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> RowLogic<'a> {
    pub fn new(rules: &Rules<'a>, beside: &[i64]) -> Result<RowLogic<'a>> {
        let layout = &rules.game.layout;
        let values = layout.values.len();
        if values == 0 {
            return beyond("a row whose cells have no bound").at(layout.spans[0]);
        }
        Ok(RowLogic {
            builder: Builder::new(rules.budget, vec![values, values, values, 2]),
            rules: rules.clone(),
            beside: beside.to_vec(),
            supposed: Cell::new(None),
            tracks_used: Cell::new(FIRST_INDEX),
        })
    }

    /// A track that nothing uses yet.
    fn index(&self) -> Track {
        self.tracks_used.replace(self.tracks_used.get() + 1)
    }

    /// Accepts when `set` does for some cell as the index.
    fn some_cell(&self, set: &Dfa, index: Track) -> Result<Dfa> {
        let is_cell = self.holds_at(index, index, 1)?;
        self.project(&self.and(set, &is_cell)?, index, None)
    }

    /// The rows on some tracks that are accepted first, by length and then cell by cell.
    pub fn shortest(&self, set: &Dfa, tracks: &[Track]) -> Result<Option<Vec<Vec<i64>>>> {
        let set = self.widen(set, tracks)?;
        // States are numbered as a breadth-first search meets them, so that is the order here.
        let mut reached_by = vec![None; set.states().len()];
        for state in set.states() {
            for letter in set.letters() {
                reached_by[set.next(state, letter) as usize].get_or_insert((state, letter));
            }
        }
        let Some(mut state) = set.states().find(|state| set.is_accepting(*state)) else {
            return Ok(None);
        };
        let mut rows = vec![Vec::new(); tracks.len()];
        while state != 0 {
            let (earlier, mut letter) = reached_by[state as usize].expect("every state is reached");
            for row in &mut rows {
                row.insert(0, fit(letter % self.radix(ROW))?);
                letter /= self.radix(ROW);
            }
            state = earlier;
        }
        Ok(Some(rows))
    }
}
