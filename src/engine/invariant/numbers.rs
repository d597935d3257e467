//! Sets of positions that are a fixed list of numbers. Every set holds its heaps in every order.

use super::field::{Field, Set};
use crate::engine::closed_form::letters::written;
use crate::engine::closed_form::measure;
use winproof_verify::automata::{Arena, Arithmetic, Builder, Dfa, Ends, Linear, Logic, Term};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Comparison::AtMost;
use winproof_verify::syntax::{Collection, SUMMARIES};
use winproof_verify::{Error, Evidence, Promise, Result, invariant, undecided};

/// Positions with a total up to this can be solved outright.
const SMALL: i64 = 250;
/// The sizes of the weights in a measure add up to no more than this.
const HEAVIEST: i64 = 3;
const MOST_MEASURES: usize = 80;

pub struct Numbers<'a> {
    pub logic: &'a Logic<'a>,
    arena: Arena<'a>,
}

impl<'a> Numbers<'a> {
    pub fn new(logic: &'a Logic<'a>) -> Result<Numbers<'a>> {
        let arena = Arena::new(logic)?;
        Ok(Numbers { logic, arena })
    }

    /// The positions of a set, with their heaps in every order.
    pub fn in_any_order(&self, set: &Dfa) -> Result<Set> {
        let layout = &self.logic.rules.game.layout;
        let heaps = match layout.has_heaps() {
            true => layout.collection(&self.arena.tracks).len(),
            false => 0,
        };
        let set = self.logic.and(set, &self.arena.ends.positions)?;
        Ok(vec![
            self.arena.for_any_heaps(set, heaps.saturating_sub(1))?,
        ])
    }

    fn up_to(&self, total: i64) -> Result<Set> {
        let sum = Linear::sum(&self.arena.tracks).into();
        let fits = self.logic.compare(&sum, AtMost, &Term::constant(total))?;
        Ok(vec![fits])
    }

    /// One that every move lowers if there is one, and else one that falls over each move and its reply.
    fn measure(&self, set: &Dfa) -> Result<Vec<String>> {
        match measure::find(self.logic, &self.arena) {
            Err(error) if matches!(*error, Error::Undecided { .. }) => {}
            outcome => return outcome,
        }
        let needs_no_reply =
            (self.arena.ends).bearing_out(self.logic, Promise::Loses.before_node())?;
        for texts in self.candidate_measures(set)? {
            let entries = texts.iter().map(|text| measure::parse(self.logic, text));
            let entries = entries.collect::<Result<Vec<_>>>()?;
            let unanswered =
                invariant::unanswered(self.logic, &self.arena, set, &needs_no_reply, &entries)?;
            if self.first(&vec![unanswered])?.is_none() {
                return Ok(texts);
            }
        }
        undecided(
            None,
            "the plan has a reply to every move, but may go on for ever: no small weighted sum of the sizes, \
             and no pair of them, falls over every move and its reply",
        )
    }

    /// Weighted sums that are never negative on the set, and pairs of the plainest of them.
    fn candidate_measures(&self, set: &Dfa) -> Result<Vec<Vec<String>>> {
        let layout = &self.logic.rules.game.layout;
        let mut names = Vec::new();
        if layout.collection != Collection::None {
            names.extend(SUMMARIES.map(String::from));
        }
        names.extend(layout.state.iter().cloned());
        let mut weightings = vec![vec![1; names.len()]];
        weightings
            .extend((1..=HEAVIEST).flat_map(|norm| measure::weights_of_norm(names.len(), norm)));
        let mut sums = Vec::new();
        let mut plain = Vec::new();
        for weights in weightings.into_iter().take(MOST_MEASURES) {
            let mut offset = 0;
            if weights.iter().any(|weight| *weight < 0) {
                let sum = measure::parse(self.logic, &measure::spell_sum(0, &weights, &names))?;
                let sum = self.logic.measure(&sum, &self.arena.tracks)?;
                let Some(least) = measure::least(self.logic, set, &sum)? else {
                    continue;
                };
                offset = -least.min(0);
            }
            let text = measure::spell_sum(offset, &weights, &names);
            if weights.iter().map(|weight| weight.abs()).sum::<i64>() == 1 {
                plain.push(text.clone());
            }
            sums.push(vec![text]);
        }
        // The sum of everything is seldom the one that reads best, so it goes after the single quantities.
        let plainest = (1 + plain.len()).min(sums.len());
        sums[..plainest].rotate_left(1);
        for first in &plain {
            let others = plain.iter().filter(|second| *second != first);
            sums.extend(others.map(|second| vec![first.clone(), second.clone()]));
        }
        Ok(sums)
    }
}

impl Field for Numbers<'_> {
    fn builder(&self) -> &Builder<'_> {
        self.logic
    }

    fn ends(&self) -> Vec<&Ends> {
        vec![&self.arena.ends]
    }

    fn options(&self, set: &Set) -> Result<Set> {
        let logic = self.logic;
        let from = logic.and(&set[0], &self.arena.ends.unfinished)?;
        let options = logic.any(&self.arena.steps, |step| {
            let mut moves = logic.and(&from, &step.relation)?;
            for (old, new) in step.after.iter().enumerate() {
                if old != *new {
                    moves = logic.exists(&moves, old)?;
                }
            }
            let place = |track| step.after.iter().position(|new| *new == track);
            logic.relabel(&moves, |track| place(track).unwrap_or(track))
        })?;
        self.in_any_order(&options)
    }

    fn moves_into(&self, from: &Set, targets: &Set) -> Result<Set> {
        let logic = self.logic;
        let found = self.arena.some_step(|step| {
            let moves = logic.and(&from[0], &step.relation)?;
            logic.and(
                &moves,
                &logic.relabel(&targets[0], |track| step.after[track])?,
            )
        })?;
        Ok(vec![found])
    }

    fn first(&self, set: &Set) -> Result<Option<Position>> {
        let mut first = self.logic.smallest(&set[0], &self.arena.tracks)?;
        if let Some(sizes) = &mut first {
            self.logic.rules.game.layout.normalise(sizes);
        }
        Ok(first)
    }

    fn only(&self, position: &[i64]) -> Result<Set> {
        let sizes = Vec::from_iter(position.iter().copied().map(Term::constant));
        let tracks = Term::variables(&self.arena.tracks);
        self.in_any_order(&self.logic.all_equal(&tracks, &sizes)?)
    }

    fn small(&self) -> Result<Set> {
        self.up_to(SMALL)
    }

    fn near(&self, position: &[i64]) -> Result<Set> {
        let total = position
            .iter()
            .fold(8_i64, |sum, size| sum.saturating_add(*size));
        self.up_to(total.min(SMALL))
    }

    fn evidence(&self, set: &Set, promise: Promise) -> Result<Evidence> {
        let has_measure = promise == Promise::Loses;
        Ok(Evidence::Invariant {
            automaton: written(&set[0], self.logic.digits, self.arena.tracks.len()),
            measure: has_measure.then(|| self.measure(&set[0])).transpose()?,
        })
    }
}
