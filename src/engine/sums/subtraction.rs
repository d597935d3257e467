//! The period of a game in which a move takes a bounded amount from one heap. There always is one, as each value
//! depends only on so many before it.

use super::NimTable;
use super::period::repeats;
use crate::engine::closed_form::measure::least;
use crate::engine::moves::Compiled;
use crate::engine::task::{Offer, Task};
use winproof_verify::automata::{Dfa, Linear, Logic, Track};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Digits, Result, subtraction, undecided};

/// A table no longer than this makes a small automaton, which every export can check.
const SHORT: usize = 100;
/// The longest cycle in which the amounts may change with the heap.
const LONGEST_CYCLE: usize = 30;

pub fn may_be_subtraction(game: &Game) -> bool {
    let leaves_one_heap = game
        .moves
        .iter()
        .all(|line| matches!(&line.results[..], [heap] if !heap.is_copies()));
    game.is_sum() && game.octal.is_none() && leaves_one_heap
}

/// How the moves repeat: from the heap `from` on, a heap that is larger by `cycle` has the same amounts.
struct Amounts {
    most: usize,
    from: usize,
    cycle: usize,
}

pub fn offer_long_period(task: &Task, offer: &mut Offer) -> Result<()> {
    let amounts = amounts(task)?;
    let mut table = NimTable::new(task.game);
    let mut rules = Compiled::new(task.game, &task.limits);
    let mut largest = amounts.most + SHORT;
    let (start, period) = loop {
        table.value(&mut rules, largest as i64)?;
        let is_certain = |&(start, period): &(usize, usize)| {
            period % amounts.cycle == 0
                && start.max(amounts.from) + period + amounts.most <= table.values.len()
        };
        if let Some(repeat) = repeats(&table.values).find(is_certain) {
            break repeat;
        }
        largest += largest / 4;
    };
    let length = (start + period).max(amounts.most).max(amounts.from);
    if length <= SHORT {
        return undecided(None, "it is short, and so is left to an automaton");
    }
    offer(vec![table.table(length, Some(period))])
}

fn amounts(task: &Task) -> Result<Amounts> {
    let budget = Budget::new(task.limits);
    let logic = Logic::new(&Rules::new(task.game, &budget), Digits::Lsd);
    let size = logic.variable();
    let taken = logic.variable();
    let amounts = subtraction::amounts(&logic, size, taken)?;
    let Some(most) = greatest(&logic, &amounts, taken)? else {
        return undecided(None, "there is no bound on what a move takes");
    };
    for cycle in 1..=LONGEST_CYCLE {
        let changes = logic.changes(&amounts, size, cycle as i64)?;
        if let Some(last) = greatest(&logic, &changes, size)? {
            let from = last + 1;
            return Ok(Amounts { most, from, cycle });
        }
    }
    undecided(None, "what a move may take keeps changing with the heap")
}

/// The greatest number that a set has on a track, or 0 if it is empty. `None` if they are past all use.
fn greatest(logic: &Logic, set: &Dfa, track: Track) -> Result<Option<usize>> {
    if set.is_empty() {
        return Ok(Some(0));
    }
    let negated = Linear::constant(0).plus(-1, &Linear::sum(&[track]))?;
    let least = least(logic, set, &negated.into())?;
    Ok(least.and_then(|least| u32::try_from(-least).ok().map(|most| most as usize)))
}
