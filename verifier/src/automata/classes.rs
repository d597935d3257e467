//! A misère quotient with a period, for all sizes.

use super::{Arithmetic, Dfa, Logic, Numbers, Term};
use crate::error::Result;
use crate::syntax::Comparison::{AtLeast, Equal};

#[derive(Clone, Debug)]
pub struct Classes {
    /// Each heap with its class.
    pub of_heap: Numbers,
    /// The state that a heap of each class leads to, from each state.
    pub transitions: Vec<Vec<u32>>,
    pub is_losing: Vec<bool>,
}

impl Logic<'_> {
    /// Accepts where some heaps, of 0 or more each, lead from a state to a losing one.
    pub fn lead_to_loss(&self, classes: &Classes, from: u32, heaps: &[Term]) -> Result<Dfa> {
        let nowhere = vec![Dfa::constant(false); classes.transitions.len()];
        // For each state, where the heaps so far lead to it.
        let mut leads_to = nowhere.clone();
        leads_to[from as usize] = Dfa::constant(true);
        for heap in heaps {
            let class = self.call(&classes.of_heap.set, &[heap])?;
            let mut has_class = Vec::new();
            for number in (0..).take(classes.transitions[0].len()) {
                has_class.push(self.is(&class, Equal, number)?);
            }
            let mut further = nowhere.clone();
            for (before, row) in leads_to.iter().zip(&classes.transitions) {
                for (has_class, next) in has_class.iter().zip(row) {
                    let this_way = self.and(before, has_class)?;
                    further[*next as usize] = self.or(&further[*next as usize], &this_way)?;
                }
            }
            leads_to = further;
        }
        let losing = leads_to
            .into_iter()
            .zip(&classes.is_losing)
            .filter(|(_, is_losing)| **is_losing);
        self.any(losing, |(heaps, _)| Ok(heaps))
    }

    /// Checks `descent`, and that from a size on, a heap and the heap a period larger have options of the same classes.
    pub fn options_repeat(&self, class_of: &Dfa, from: i64, period: i64) -> Result<()> {
        let lines = self.rules.game.moves.iter();
        let most_left = lines.map(|line| line.results.len()).max().unwrap_or(0);
        let size = self.variable();
        let classes = self.variables(most_left);
        self.descent(size)?;

        // With `K x V`, a move may leave more heaps than its line has results.
        let too_many = self.heap_moves(size, &|left| Ok(Dfa::constant(left.len() > most_left)))?;
        self.never("period", too_many, "has a move that leaves too many heaps")?;
        let offers = self.heap_moves(size, &|left| {
            let empty = Term::constant(0);
            let padded = left.iter().chain(std::iter::repeat(&empty));
            self.all(padded.zip(&classes), |(heap, class)| {
                self.feed(class_of, &[heap.clone(), Term::variable(*class)])
            })
        })?;
        let differs = self.changes(&offers, size, period)?;
        let is_large = self.is(&Term::variable(size), AtLeast, from)?;
        self.never(
            "period",
            self.and(&is_large, &differs)?,
            "has options of other classes than those of the heap a period larger",
        )
    }
}
