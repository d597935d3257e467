//! When a case applies: one or two simple conditions that keep an action to the rows where it works.

use super::actions::{Action, Clues, distinct};
use super::judge::Judge;
use super::samples::{Rows, Samples};
use crate::engine::term::{Evaluator, MOVER, Term, Values};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use winproof_verify::syntax::Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
use winproof_verify::syntax::Op;

/// The most values that a condition lists, unless they are remainders.
const MOST_VALUES: usize = 4;
/// How many conditions are tried beside a second one.
const FIRST_OF_PAIRS: usize = 40;

#[derive(Clone)]
pub struct Condition {
    pub term: Term,
    pub holds: Rows,
}

impl Condition {
    pub fn cost(&self) -> usize {
        self.term.size() - 1
    }

    fn and(&self, other: &Condition) -> Condition {
        Condition {
            term: Term::all([self.term.clone(), other.term.clone()]),
            holds: self.holds.and(&other.holds),
        }
    }
}

pub struct Conditions<'a> {
    judge: &'a Judge<'a>,
    samples: &'a Samples,
    evaluator: &'a Evaluator,
    general: Vec<Condition>,
    /// For each action, the parts of the condition that it is legal.
    legal: Vec<OnceCell<Vec<Condition>>>,
    /// Quantities whose useful values are listed afresh for each action, with the most that may be.
    listable: Vec<(Term, Vec<Option<i64>>, usize)>,
}

impl<'a> Conditions<'a> {
    pub fn new(
        judge: &'a Judge,
        samples: &'a Samples,
        evaluator: &'a Evaluator,
        (clues, losing): (&Clues, &Term),
        actions: usize,
    ) -> Conditions<'a> {
        let variables = judge.frame.sizes();
        let mut quantities = Vec::new();
        for modulus in &clues.moduli {
            let remainder = |term: &Term| term.with_op(Op::Remainder, &Term::Number(*modulus));
            quantities.extend(variables.iter().map(|term| (remainder(term), 12)));
        }
        let is_remainder = |term: &&Term| matches!(term, Term::Apply(Op::Remainder, _));
        let remainders = clues.quantities.iter().filter(is_remainder);
        quantities.extend(remainders.map(|term| (term.clone(), 12)));
        if let [only] = &variables[..] {
            quantities.push((only.clone(), MOST_VALUES));
        }
        let with_column = |(term, most): (Term, usize)| {
            let column = samples.column(judge, &term, evaluator);
            (term, column, most)
        };
        let mut conditions = Conditions {
            judge,
            samples,
            evaluator,
            general: Vec::new(),
            legal: vec![OnceCell::new(); actions],
            listable: distinct(quantities, 24)
                .into_iter()
                .map(with_column)
                .collect(),
        };
        conditions.general = conditions.evaluated(general(judge, clues, losing));
        conditions
    }

    /// For each set of rows, only the shortest term.
    fn evaluated(&self, mut terms: Vec<Term>) -> Vec<Condition> {
        terms.sort_by_key(Term::size);
        let mut seen = FxHashSet::default();
        let condition = |term: Term| {
            let column = self.samples.column(self.judge, &term, self.evaluator);
            let holds = self.samples.those(|row| column[row] == Some(1));
            let is_defined = !column.contains(&None);
            (is_defined && seen.insert(holds.clone())).then_some(Condition { term, holds })
        };
        terms.into_iter().filter_map(condition).collect()
    }

    /// The condition that covers most of the `open` rows, among those under which the action always works.
    pub fn best(&self, index: usize, action: &Action, open: &Rows) -> Option<Condition> {
        let good = open.and(&action.works);
        let bad = open.without(&action.works);
        if bad.is_empty() {
            let (term, holds) = (Term::Truth(true), good);
            return Some(Condition { term, holds });
        }
        let legal = self.legal[index].get_or_init(|| {
            let template = &self.judge.frame.moves[action.template];
            let legal = self.judge.frame.is_legal(template, &action.chosen).tidied();
            let is_plain = |part: &&Term| !part.mentions(&MOVER.into());
            self.evaluated(legal.conjuncts().iter().filter(is_plain).cloned().collect())
        });
        let listed = self.listed(&good, &bad);
        let covered = |one: &Condition| self.samples.count(&one.holds.and(&good));
        let mut useful: Vec<(usize, &Condition)> = (self.general.iter())
            .chain(legal)
            .chain(&listed)
            .filter(|one| one.holds.meets(&good))
            .map(|one| (covered(one), one))
            .collect();
        self.evaluator
            .spend(4 * useful.len() * self.samples.steps())?;
        useful.sort_by_key(|(count, one)| (std::cmp::Reverse(*count), one.cost()));
        let alone = useful.iter().find(|(_, one)| !one.holds.meets(&bad));
        let mut best = alone.map(|(count, one)| (*count, (*one).clone()));
        let to_beat = |best: &Option<(usize, Condition)>| best.as_ref().map_or(0, |(n, _)| *n);
        let narrowing = useful.iter().filter(|(_, one)| one.holds.and(&bad) != bad);
        for (count, first) in narrowing.take(FIRST_OF_PAIRS) {
            if *count <= to_beat(&best) {
                break;
            }
            let still_bad = first.holds.and(&bad);
            let fresh = self.listed(&good.and(&first.holds), &still_bad);
            self.evaluator.spend(useful.len())?;
            for second in useful.iter().map(|(_, one)| *one).chain(&fresh) {
                if !second.holds.meets(&still_bad) {
                    let count = self
                        .samples
                        .count(&first.holds.and(&second.holds).and(&good));
                    if count > to_beat(&best) {
                        best = Some((count, first.and(second)));
                    }
                }
            }
        }
        best.map(|(_, condition)| condition)
    }

    /// For each quantity, the condition that it takes a value which no bad row has.
    fn listed(&self, good: &Rows, bad: &Rows) -> Vec<Condition> {
        let rows = &self.samples.rows;
        let condition = |(term, column, most): &(Term, Vec<Option<i64>>, usize)| {
            self.evaluator.spend(rows.len())?;
            let values = |set: &Rows| -> BTreeSet<i64> {
                let inside = rows
                    .iter()
                    .zip(column)
                    .filter(|((row, _), _)| set.has(*row));
                inside.filter_map(|(_, value)| *value).collect()
            };
            let safe = &values(good) - &values(bad);
            (1..=*most).contains(&safe.len()).then(|| Condition {
                holds: (self.samples).those(|row| column[row].is_some_and(|n| safe.contains(&n))),
                term: term.among(Values::list(safe)),
            })
        };
        let is_worthwhile = |(term, ..): &&(Term, _, _)| !matches!(term, Term::Apply(_, both) if both[1] == Term::Number(2));
        self.listable
            .iter()
            .filter(is_worthwhile)
            .filter_map(condition)
            .collect()
    }
}

/// Comparisons and parities, and the conditions that the formula is made of.
fn general(judge: &Judge, clues: &Clues, losing: &Term) -> Vec<Term> {
    let variables = judge.frame.sizes();
    let number = Term::Number;
    let mut all = Vec::new();
    let is_remainder = |term: &&Term| matches!(term, Term::Apply(Op::Remainder, _));
    let quantities = clues.quantities.iter().filter(|term| !is_remainder(term));
    for quantity in variables.iter().chain(quantities) {
        let parity = quantity.with_op(Op::Remainder, &number(2));
        all.extend([0, 1].map(|left| parity.is(Equal, &number(left))));
        for bound in 0..=3 {
            all.extend([Equal, AtLeast, AtMost, Unequal].map(|is| quantity.is(is, &number(bound))));
        }
    }
    if judge.frame.has_mover {
        all.extend([1, 2].map(|player| Term::Variable(MOVER.into()).is(Equal, &number(player))));
    }
    let lowest = |term: &Term| Term::apply(Op::Lowbit, [term.clone()]);
    for (index, a) in variables.iter().enumerate() {
        for b in variables.iter().filter(|b| *b != a) {
            all.extend([Greater, AtLeast, Equal].map(|is| a.is(is, b)));
            all.push(a.is(Greater, &b.with_op(Op::Add, &number(1))));
            all.push(a.is(AtLeast, &number(2).with_op(Op::Multiply, b)));
            all.extend([Less, Equal].map(|is| lowest(a).is(is, &lowest(b))));
        }
        if variables.len() > 2 {
            let mut others = variables.clone();
            others.remove(index);
            let largest = Term::apply(Op::Max, others);
            all.extend([0, 1].map(|bound| largest.is(AtMost, &number(bound))));
        }
    }
    for part in losing.parts() {
        let is_free = |inner: &&Term| match inner {
            Term::Variable(name) => judge.frame.names.contains(name),
            _ => true,
        };
        if matches!(part, Term::Chain(..) | Term::In(..)) && part.parts().iter().all(is_free) {
            all.extend([part.clone(), part.negated()]);
        }
    }
    distinct(all, 600)
}
