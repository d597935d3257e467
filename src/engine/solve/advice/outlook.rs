//! Whether a rule for all sizes is the kind of thing that could be checked for a game.

use crate::engine::closed_form::measure;
use crate::engine::invariant;
use winproof_verify::automata::rows::Case;
use winproof_verify::automata::{Arena, Dfa, Logic};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Digits, Limits, Result, with_fixed_heaps};

const STEPS: u64 = 50_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// Automata can read the rules, and a measure shows that play ends.
    LosingSet,
    /// Automata can read the moves of a sum game.
    NimValues,
    /// Automata can read the rules on rows of any length.
    Plan,
    Neither,
}

/// `heaps` is how many there are in the positions that matter.
pub fn outlook(game: &Game, heaps: usize) -> Outlook {
    let fixed = with_fixed_heaps(game, heaps).filter(|_| heaps == 1 || !game.is_sum());
    if game.is_sum() && fixed.is_none() && holds(game, reads_heap_moves) {
        Outlook::NimValues
    } else if holds(fixed.as_ref().unwrap_or(game), has_measure) {
        Outlook::LosingSet
    } else if invariant::is_on_rows(game) && holds(game, reads_rows) {
        Outlook::Plan
    } else {
        Outlook::Neither
    }
}

fn holds(game: &Game, test: fn(&Logic) -> Result<()>) -> bool {
    let mut limits = Limits::DEFAULT;
    limits.steps = STEPS;
    let budget = Budget::new(limits);
    let numeration = match game.reads_digits {
        true => game.numeration.clone(),
        false => Default::default(),
    };
    let rules = Rules::new(game, &budget);
    test(&Logic::written_in(&rules, numeration, Digits::Msd)).is_ok()
}

fn reads_heap_moves(logic: &Logic) -> Result<()> {
    let any_result = |_: &[_]| Ok(Dfa::constant(true));
    logic.heap_moves(logic.variable(), &any_result).map(drop)
}

fn reads_rows(logic: &Logic) -> Result<()> {
    Case::all(&logic.rules).map(drop)
}

fn has_measure(logic: &Logic) -> Result<()> {
    measure::find(logic, &Arena::new(logic)?).map(drop)
}
