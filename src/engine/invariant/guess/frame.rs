//! What the rules alone say of any useful invariant, so that a guess need not say it.

use super::super::field::{Field, Set, is_empty};
use super::super::growth::with_solved;
use super::super::rows::Rows;
use super::closure::dead_state;
use rustc_hash::FxHashSet;
use winproof_verify::automata::Dfa;
use winproof_verify::automata::rows::ROW;
use winproof_verify::{Promise, Result};

/// Every row of up to so many cells is solved, if there are not more of them than this.
const SOLVED_LENGTH: usize = 8;
const MOST_SOLVED: usize = 20_000;
/// Parities are followed for so many of the values.
const MOST_PARITIES: usize = 5;

/// Some facts about rows: the parities of how often each value occurs, and which values stand side by side.
#[derive(Default)]
struct Traits {
    parities: FxHashSet<usize>,
    /// The number of values stands for the edge of the row.
    neighbours: FxHashSet<(usize, usize)>,
}

fn flipped(parities: usize, cell: usize) -> usize {
    parities ^ (1 << cell.min(MOST_PARITIES))
}

impl Traits {
    /// Adds those of every row in a set.
    fn learn(&mut self, rows: &Rows, set: &Dfa) -> Result<()> {
        let set = rows.logic.widen(set, &[ROW])?;
        let dead = dead_state(&set);
        let edge = rows.values();
        let mut seen = FxHashSet::from_iter([(0, 0, edge)]);
        let mut pending = vec![(0, 0, edge)];
        while let Some((state, parities, last)) = pending.pop() {
            rows.logic.budget.spend(10 * edge)?;
            if set.is_accepting(state) {
                self.parities.insert(parities);
                self.neighbours.insert((last, edge));
            }
            for cell in set.letters() {
                let next = (set.next(state, cell), flipped(parities, cell), cell);
                if Some(next.0) != dead {
                    self.neighbours.insert((last, cell));
                    pending.extend(seen.insert(next).then_some(next));
                }
            }
        }
        Ok(())
    }

    /// Every row that has no other traits.
    fn rows(&self, rows: &Rows) -> Result<Dfa> {
        let edge = rows.values();
        type State = [Option<(usize, usize)>; 1];
        let step = |&[state]: &State, cell: usize| {
            let allowed = state.filter(|(_, last)| self.neighbours.contains(&(*last, cell)));
            [allowed.map(|(parities, _)| (flipped(parities, cell), cell))]
        };
        let accepts = |&[state]: &State| {
            state.is_some_and(|(parities, last)| {
                self.parities.contains(&parities) && self.neighbours.contains(&(last, edge))
            })
        };
        rows.logic
            .explore(vec![ROW], [Some((0, edge))], step, accepts)
    }
}

/// The quiet rows that look like those which whole rounds of play from `roots` make.
pub fn frame(rows: &Rows, roots: &Set, promise: Promise) -> Result<Set> {
    let field: &dyn Field = rows;
    let mut traits = Vec::from_iter(rows.cases.iter().map(|_| Traits::default()));
    let mut frame = field.nothing();
    let mut newest = roots.clone();
    while !is_empty(&newest) {
        for ((traits, set), frame) in traits.iter_mut().zip(&newest).zip(&mut frame) {
            traits.learn(rows, set)?;
            *frame = traits.rows(rows)?;
        }
        newest = field.without(&field.options(&field.options(&frame)?)?, &frame)?;
    }
    quiet(field, &frame, promise)
}

/// The unfinished rows of a set that offer the player to move no way to break the promise at once.
pub fn quiet(field: &dyn Field, set: &Set, promise: Promise) -> Result<Set> {
    let frame = field.and(set, &field.unfinished())?;
    let finished = field.without(&field.positions(), &field.unfinished())?;
    let upsets = field.without(&finished, &field.finished(promise.before_node())?)?;
    field.without(&frame, &field.moves_into(&frame, &upsets)?)
}

/// The short rows of a frame that no invariant can hold.
pub fn hopeless(rows: &Rows, frame: &Set, core: &Set, promise: Promise) -> Result<Set> {
    let field: &dyn Field = rows;
    let length = SOLVED_LENGTH.min(MOST_SOLVED.ilog(rows.values()) as usize);
    let short = field.and(frame, &rows.up_to(length)?)?;
    field.without(&short, &with_solved(field, core, &short, promise)?)
}
