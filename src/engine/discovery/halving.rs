//! Solves a box of positions by halving it along every size, for games in which each size only falls or only rises.
//!
//! The parts are solved in order, each striking out the positions of later parts that can move to its losing ones.
//! What is left to solve in a part is the same in many places, and is solved once. So where the game has a rule, each
//! further digit costs about as much as the one before, although it multiplies the positions.

use super::diagram::{Diagrams, EMPTY, Set, set_of};
use super::moves::{Moves, State};
use rustc_hash::FxHashMap;
use winproof_verify::Result;

/// A box, as far as its losing positions depend on it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub depth: u8,
    /// The states of the moves that stay inside it.
    pub inner_moves: Vec<State>,
    /// Its unfinished positions that have no losing option outside it.
    pub open: Set,
    /// Its finished games that the player to move has lost.
    pub lost: Set,
}

pub struct Halving {
    /// The sizes that count upwards, as a letter. Their larger half is solved first.
    rising: usize,
    solved: FxHashMap<Part, Set>,
}

impl Halving {
    pub fn new(rising: usize) -> Halving {
        Halving {
            rising,
            solved: FxHashMap::default(),
        }
    }

    pub fn losing(
        &mut self,
        diagrams: &mut Diagrams,
        moves: &mut Moves,
        part: Part,
    ) -> Result<Set> {
        if part.open == EMPTY || part.depth == 0 || part.inner_moves.is_empty() {
            return diagrams.union(part.open, part.lost);
        }
        if let Some(known) = self.solved.get(&part) {
            return Ok(*known);
        }
        let depth = part.depth - 1;
        let mut losing = vec![EMPTY; diagrams.letters().len()];
        for turn in diagrams.letters() {
            let letter = turn ^ self.rising;
            let mut open = diagrams.part(part.open, letter);
            let mut inner_moves = Vec::new();
            let edges: Vec<_> = part
                .inner_moves
                .iter()
                .flat_map(|state| moves.edges(*state, letter))
                .copied()
                .collect();
            diagrams.budget.spend(30 + 10 * edges.len())?;
            for (option, next) in edges {
                if option == letter {
                    inner_moves.push(next);
                } else if open != EMPTY {
                    let winning = moves.leading_from(diagrams, next, losing[option], depth)?;
                    open = diagrams.without(open, winning)?;
                }
            }
            let half = Part {
                depth,
                inner_moves,
                open,
                lost: diagrams.part(part.lost, letter),
            };
            losing[letter] = self.losing(diagrams, moves, half)?;
        }
        let losing = set_of!(diagrams, |letter| losing[letter]);
        diagrams.budget.keep(120 + 4 * part.inner_moves.len())?;
        self.solved.insert(part, losing);
        Ok(losing)
    }
}
