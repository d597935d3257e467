//! Decides obligations and claims: each is true when the automaton of its counterexamples accepts nothing.

use super::{Dfa, Linear, Logic, Term, Track};
use crate::certificate::{Automaton, Digits};
use crate::error::{Result, check, rejected, undecided};
use crate::evidence::Facts;
use crate::meaning::Rules;
use crate::syntax::{Binder, Comparison::AtMost, Expr, Kind};

/// Checked evidence about every size: the losing positions or, in a sum game, each heap with its nim-value.
#[derive(Clone, Debug)]
pub struct AllSizes {
    pub digits: Digits,
    /// It reads tracks 0, 1, 2, …
    pub set: Dfa,
}

impl Logic<'_> {
    /// Validates an automaton from a certificate. The constructions rely on leading zeros changing nothing.
    pub fn load(
        &self,
        Automaton {
            accepting,
            transitions,
            ..
        }: &Automaton,
    ) -> Result<Dfa> {
        let tracks = self.rules.game.shape.arity().unwrap_or(2);
        self.rules.budget.limits.allow_tracks(tracks)?;
        let is_complete =
            !transitions.is_empty() && transitions.iter().all(|row| row.len() == 1 << tracks);
        check!(
            "automaton",
            is_complete,
            "it needs a state, and {} transitions from each",
            1 << tracks
        );
        let last = transitions
            .iter()
            .flatten()
            .chain(accepting)
            .max()
            .map_or(0, |state| *state as usize);
        check!(
            "automaton",
            last < transitions.len(),
            "there is no state {last}"
        );
        let mut accepts = vec![false; transitions.len()];
        accepting
            .iter()
            .for_each(|state| accepts[*state as usize] = true);
        let step = |&[state]: &[usize; 1], letter: usize| [transitions[state][letter] as usize];
        let set = self.explore((0..tracks).collect(), [0], step, |&[state]| accepts[state])?;
        self.never(
            "padding",
            self.padding_matters(&set)?,
            "gets another answer when written with more leading zeros",
        )?;
        Ok(set)
    }

    /// The words whose answer changes with one more leading zero.
    pub fn padding_matters(&self, a: &Dfa) -> Result<Dfa> {
        let pad = |state, when| {
            if self.digits == when {
                a.next(state, 0)
            } else {
                state
            }
        };
        let step = |states: &[u32; 2], letter| states.map(|state| a.next(state, letter));
        let differ = |&[plain, padded]: &[u32; 2]| {
            a.is_accepting(plain) != a.is_accepting(pad(padded, Digits::Lsd))
        };
        self.explore(a.tracks().to_vec(), [0, pad(0, Digits::Msd)], step, differ)
    }

    /// Rejects the evidence unless `failures` is empty, naming its least position or, in a sum game, its least heap.
    pub fn never(&self, check: &'static str, failures: Dfa, fault: &str) -> Result<()> {
        let shape = &self.rules.game.shape;
        let (tracks, noun) = shape
            .arity()
            .map_or((0..1, "heap "), |arity| (0..arity, ""));
        let Some(mut sizes) = self.smallest(&failures, &Vec::from_iter(tracks))? else {
            return Ok(());
        };
        if !shape.is_ordered() {
            sizes.sort();
        }
        rejected(check, format!("{noun}{} {fault}", shape.spell(&sizes)))
    }

    /// The accepted values of `tracks` with the least total, and among those the first in lexicographic order.
    pub fn smallest(&self, set: &Dfa, tracks: &[Track]) -> Result<Option<Vec<i64>>> {
        if set.is_empty() {
            return Ok(None);
        }
        let (mut set, mut values) = (set.clone(), Vec::new());
        for quantity in [tracks]
            .into_iter()
            .chain(tracks.chunks(1))
            .map(Linear::sum)
        {
            let at_most = |bound| {
                self.and(
                    &set,
                    &self.linear(&quantity, AtMost, &Linear::constant(bound))?,
                )
            };
            let mut places = 0;
            while at_most((1 << places) - 1)?.is_empty() {
                if places == 62 {
                    return undecided(
                        None,
                        "a check or claim fails, but first at sizes that do not fit in 64 bits",
                    );
                }
                places += 1;
            }
            // Each digit, from the top, is 0 unless that leaves nothing.
            let mut least = (1 << places) - 1;
            for digit in (0..places).rev().map(|place| 1 << place) {
                least -= if at_most(least - digit)?.is_empty() {
                    0
                } else {
                    digit
                };
            }
            set = at_most(least)?;
            values.push(least);
        }
        Ok(Some(values.split_off(1)))
    }
}

impl Facts {
    /// The automaton of the evidence, or else one made from a table with a period.
    pub fn all_sizes(&self, rules: &Rules) -> Result<Option<AllSizes>> {
        let Some(table) = self
            .table
            .as_ref()
            .filter(|table| table.period.is_some() && self.automaton.is_none())
        else {
            return Ok(self.automaton.clone());
        };
        // It reads a size and a value from the top digit down, remembering the size's entry and the value so far.
        let too_large = table.values.iter().max().map_or(0, |value| *value as usize) + 1;
        let step = |&[entry, value]: &[usize; 2], letter: usize| {
            [
                table.entry(2 * entry + letter % 2).unwrap_or(0),
                too_large.min(2 * value + letter / 2),
            ]
        };
        let accepts = |&[entry, value]: &[usize; 2]| table.values[entry] as usize == value;
        let set =
            Logic::new(rules, Digits::Msd, None).explore(vec![0, 1], [0, 0], step, accepts)?;
        Ok(Some(AllSizes {
            digits: Digits::Msd,
            set,
        }))
    }
}

/// If a condition is false, the least values of its leading `forall` variables with no range that make it so.
pub fn smallest_failure(
    rules: &Rules,
    facts: &Facts,
    mut condition: &Expr,
) -> Result<Option<Vec<(String, i64)>>> {
    let evidence = if condition.asks() {
        facts.all_sizes(rules)?
    } else {
        None
    };
    let (digits, set) = evidence.as_ref().map_or((Digits::Lsd, None), |known| {
        (known.digits, Some(&known.set))
    });
    let logic = Logic::new(rules, digits, set);
    let (mut names, mut tracks) = (Vec::new(), Vec::new());
    while let Kind::Bind(Binder::Forall, variable, None, body) = &condition.kind {
        names.push(variable.name.clone());
        tracks.push(logic.variable());
        condition = body;
    }
    let failures = logic.condition(condition, &Term::variables(&tracks))?.not();
    Ok(logic
        .smallest(&failures, &tracks)?
        .map(|values| names.into_iter().zip(values).collect()))
}
