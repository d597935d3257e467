//! Solves a game that counts up to a bound. No table of small sizes says anything about it, as play leaves them. But
//! the table up to the bound is the whole game, so its automaton needs no guessing.

use super::diagram::{Diagrams, EMPTY, FULL, Set};
use super::halving::{Halving, Part};
use super::moves::Moves;
use crate::engine::closed_form::letters::is_dead;
use std::collections::BTreeSet;
use winproof_verify::Result;
use winproof_verify::automata::{Arena, Dfa, Logic};

/// The most binary digits in a bound.
const DEEPEST: u8 = 62;

/// The losing positions, if the unfinished ones are bounded and some size counts upwards. Base 2 does for any such game.
/// `logic` reads the most significant digit first.
pub fn losing_set(logic: &Logic, board: &Arena) -> Result<Option<Dfa>> {
    let tracks = board.tracks.len();
    if !logic.numeration.is_binary() {
        return Ok(None);
    }
    let Some(depth) = most_digits(&board.ends.unfinished, tracks) else {
        return Ok(None);
    };
    let mut moves = Moves::new(logic, board)?;
    let Some(rising) = moves.rising_sizes().filter(|rising| *rising != 0) else {
        return Ok(None);
    };
    // A move that ends the game may go past the bound, so those are judged by automata.
    let open = logic.without(&board.ends.unfinished, &board.moves_into(&board.ends.lost)?)?;
    let mut diagrams = Diagrams::new(tracks, logic.numeration.clone(), logic.rules.budget);
    diagrams.announce(depth);
    let whole = Part {
        depth,
        inner_moves: moves.starts.clone(),
        open: diagrams.accepted(&open, depth)?,
        lost: EMPTY,
    };
    let losing = Halving::new(rising).losing(&mut diagrams, &mut moves, whole)?;
    let losing = automaton(logic, &diagrams, losing, depth)?;
    logic.or(&losing, &board.ends.lost).map(Some)
}

/// The most digits that a number in the set has, if there is a most.
fn most_digits(set: &Dfa, tracks: usize) -> Option<u8> {
    if set.tracks().len() < tracks {
        return None;
    }
    let alive = |state: &u32| !is_dead(set, *state);
    let first_letters = set.letters().skip(1);
    let mut states: BTreeSet<u32> = first_letters
        .map(|letter| set.next(0, letter))
        .filter(alive)
        .collect();
    for digits in 0..=DEEPEST {
        if states.is_empty() {
            return Some(digits);
        }
        states = states
            .iter()
            .flat_map(|state| set.letters().map(|letter| set.next(*state, letter)))
            .filter(alive)
            .collect();
    }
    None
}

/// Accepts just the tuples in `set`. A state lists what may still follow: of no digits, of one, of two, and so on.
fn automaton(logic: &Logic, diagrams: &Diagrams, set: Set, depth: u8) -> Result<Dfa> {
    let mut start = vec![set];
    for _ in 0..depth {
        start.insert(0, diagrams.part(start[0], 0));
    }
    let step = |future: &Vec<Set>, letter: usize| {
        if *future == start && letter == 0 {
            return start.clone();
        }
        let shorter = future[1..].iter().map(|set| diagrams.part(*set, letter));
        shorter.chain([EMPTY]).collect()
    };
    let tracks = (0..diagrams.tracks).collect();
    logic.explore(tracks, start.clone(), step, |future| future[0] == FULL)
}
