//! Builds terms, and simplifies them as it goes. Conditions become lists of patterns wherever those stay short.
//!
//! No result depends on the order of the fields, so rules that are mirror images give terms that are.

use super::packing::Packing;
use super::pattern::{Pattern, Values};
use super::term::{Form, OUTSIDE, Term};
use crate::engine::moves::arithmetic;
use std::cell::Cell;
use winproof_verify::syntax::{Comparison, Op};

/// A condition is tried on all the values of its fields if there are no more combinations than this.
const MOST_COMBINATIONS: i64 = 1024;
/// A condition on several fields is listed as its true combinations if there are no more than this.
const MOST_LISTED: usize = 32;
/// Lists of patterns are not multiplied out if that takes more products than this.
const MOST_PRODUCTS: usize = 1024;
/// The steps for making a term, or one demand of a pattern.
const TERM_STEPS: usize = 30;
const DEMAND_STEPS: usize = 10;

pub struct Algebra<'a> {
    pub packing: &'a Packing,
    /// The steps that have not been paid for.
    pub work: Cell<usize>,
}

impl Algebra<'_> {
    pub fn charge(&self, steps: usize) {
        self.work.set(self.work.get().saturating_add(steps));
    }

    fn make(&self, form: Form) -> Term {
        self.charge(TERM_STEPS + form.parts().len());
        let term = Term::new(form, self.packing);
        if term.least == term.greatest && !term.may_fail && term.constant().is_none() {
            return self.constant(term.least);
        }
        term
    }

    pub fn constant(&self, value: i64) -> Term {
        self.make(Form::Constant(value))
    }

    pub fn field(&self, field: usize) -> Term {
        self.make(Form::Field(field))
    }

    pub fn cell(&self, [row, column]: [Term; 2]) -> Term {
        match row.constant().zip(column.constant()) {
            Some((row, column)) => match self.packing.cell_at(row, column) {
                Some(cell) => self.field(cell),
                None => self.constant(OUTSIDE),
            },
            None => self.make(Form::Cell([row, column])),
        }
    }

    fn matches(&self, mut patterns: Vec<Pattern>) -> Term {
        if patterns.is_empty() || patterns.contains(&Pattern::default()) {
            return self.constant((!patterns.is_empty()).into());
        }
        patterns.sort_unstable();
        patterns.dedup();
        let term = self.make(Form::Matches(patterns));
        self.charge(DEMAND_STEPS * term.size);
        term
    }

    /// An operator on numbers. One that has a single operand ignores `b`.
    pub fn apply(&self, op: Op, a: Term, b: Term) -> Term {
        let known = a.constant().zip(b.constant());
        if let Some(value) = known.and_then(|(a, b)| arithmetic::apply(op, a, b)) {
            return self.constant(value);
        }
        let plain = self.make(Form::apply(op, [a.clone(), b.clone()]));
        if op == Op::Add && !plain.may_fail {
            return self.sum(vec![a, b]);
        }
        plain
    }

    pub fn sum(&self, parts: Vec<Term>) -> Term {
        let whole = self.make(Form::Sum(parts.clone()));
        if whole.may_fail || whole.constant().is_some() {
            return whole;
        }
        let mut constant = 0;
        let mut varying = Vec::new();
        for part in &parts {
            let summands = match &part.form {
                Form::Sum(summands) => summands,
                _ => std::slice::from_ref(part),
            };
            constant += summands.iter().filter_map(Term::constant).sum::<i64>();
            varying.extend(
                summands
                    .iter()
                    .filter(|one| one.constant().is_none())
                    .cloned(),
            );
        }
        varying.extend((constant != 0).then(|| self.constant(constant)));
        match &varying[..] {
            [only] => only.clone(),
            _ => Some(self.make(Form::Sum(varying)))
                .filter(|sum| !sum.may_fail)
                .unwrap_or(whole),
        }
    }

    pub fn compare(&self, comparison: Comparison, a: Term, b: Term) -> Term {
        if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return self.constant(comparison.holds(a.cmp(&b)).into());
        }
        let is_apart = a.greatest < b.least || b.greatest < a.least;
        if is_apart && !a.may_fail && !b.may_fail {
            return self.constant(comparison.holds(a.least.cmp(&b.least)).into());
        }
        let at_extreme = b
            .constant()
            .and_then(|b| self.sum_at_extreme(comparison, &a, b));
        at_extreme.unwrap_or_else(|| {
            self.tabulated(self.make(Form::compare(comparison, [a, b])), usize::MAX)
        })
    }

    /// A test such as `total == 0` or `count < length`, which only asks whether every summand is at one end.
    fn sum_at_extreme(&self, comparison: Comparison, sum: &Term, bound: i64) -> Option<Term> {
        let Form::Sum(parts) = &sum.form else {
            return None;
        };
        if sum.may_fail {
            return None;
        }
        let holds = |value: i64| comparison.holds(value.cmp(&bound));
        let is_steady = |from: i64, to: i64| {
            holds(from) == holds(to) && holds(from) == holds(bound.clamp(from, to))
        };
        let end: fn(&Term) -> i64 = if is_steady(sum.least + 1, sum.greatest) {
            |term| term.least
        } else if is_steady(sum.least, sum.greatest - 1) {
            |term| term.greatest
        } else {
            return None;
        };
        if is_steady(sum.least, sum.greatest) {
            return Some(self.constant(holds(sum.least).into()));
        }
        let is_at_end =
            |part: &Term| self.compare(Comparison::Equal, part.clone(), self.constant(end(part)));
        let all = self.all(parts.iter().map(is_at_end).collect());
        Some(if holds(end(sum)) { all } else { self.not(all) })
    }

    /// A condition as patterns, by trying all the values of its fields, if there are few.
    fn tabulated(&self, condition: Term, most_fields: usize) -> Term {
        let fields = condition.fields.as_ref();
        let patterns = fields
            .filter(|fields| fields.len() <= most_fields)
            .and_then(|fields| self.true_combinations(&condition, fields));
        patterns.map_or(condition, |patterns| self.matches(patterns))
    }

    fn true_combinations(&self, condition: &Term, fields: &[usize]) -> Option<Vec<Pattern>> {
        // The value of a field is a digit of the combination's number.
        let mut digits = Vec::new();
        let mut combinations = 1;
        for &index in fields {
            let field = self.packing.fields[index];
            digits.push((index, combinations, field.values));
            combinations *= field.values;
            if combinations > MOST_COMBINATIONS || !field.is_within_a_byte() {
                return None;
            }
        }
        if condition.size > MOST_PRODUCTS {
            return None;
        }
        self.charge(3 * combinations as usize * condition.size);
        let mut found = Vec::new();
        for combination in 0..combinations {
            let read = |wanted| {
                let digit = digits.iter().find(|(field, ..)| *field == wanted);
                digit.map_or(0, |(_, unit, base)| combination / unit % base)
            };
            if condition.value(self.packing, &read)? != 0 {
                found.push(combination);
            }
        }
        let pattern_of = |combination: &i64| {
            Pattern::new(digits.iter().map(|(field, unit, base)| {
                (
                    *field,
                    Values::from_iter([(combination / unit % base) as usize]),
                )
            }))
        };
        match fields {
            _ if found.len() as i64 == combinations => Some(vec![Pattern::default()]),
            [field] if !found.is_empty() => {
                let values = found.iter().map(|value| *value as usize).collect();
                Some(vec![Pattern::new([(*field, values)])])
            }
            _ => (found.len() <= MOST_LISTED).then(|| found.iter().map(pattern_of).collect()),
        }
    }

    pub fn not(&self, condition: Term) -> Term {
        let failing = |&(field, values): &(usize, Values)| {
            let all = 0..self.packing.fields[field].values as usize;
            Pattern::new([(
                field,
                all.filter(|value| !values.contains(*value)).collect(),
            )])
        };
        match &condition.form {
            Form::Constant(value) => self.constant(1 - value),
            Form::Not(inner) => inner.clone(),
            Form::Matches(patterns) if patterns.len() == 1 || condition.size == patterns.len() => {
                let fails =
                    |one: &Pattern| self.matches(one.demands().iter().map(failing).collect());
                self.all(patterns.iter().map(fails).collect())
            }
            _ => self.tabulated(self.make(Form::Not(condition)), 1),
        }
    }

    pub fn all(&self, parts: Vec<Term>) -> Term {
        let (lists, rest) = sort_out(parts, 0);
        let multiplied = self
            .multiply(lists)
            .into_iter()
            .map(|list| self.matches(list));
        self.join(multiplied.chain(rest), 0, Form::All)
    }

    pub fn any(&self, parts: Vec<Term>) -> Term {
        let (lists, rest) = sort_out(parts, 1);
        let listed = self.tabulated(self.matches(lists.concat()), 1);
        self.join([listed].into_iter().chain(rest), 1, Form::Any)
    }

    /// Fewer lists of patterns that all match just when these do.
    fn multiply(&self, lists: Vec<Vec<Pattern>>) -> Vec<Vec<Pattern>> {
        let times = |left: Vec<Pattern>, right: &Vec<Pattern>| {
            self.charge(DEMAND_STEPS * left.len() * right.len());
            let with =
                |one: &Pattern| Vec::from_iter(right.iter().filter_map(|other| one.and(other)));
            left.iter().flat_map(with).collect::<Vec<_>>()
        };
        let (single, several): (Vec<_>, Vec<_>) =
            lists.into_iter().partition(|list| list.len() == 1);
        let common = single.iter().fold(vec![Pattern::default()], times);
        let lengths = several.iter().map(Vec::len);
        if several.len() <= 1 || lengths.clone().fold(1, usize::saturating_mul) <= MOST_PRODUCTS {
            let product = several.iter().fold(common.clone(), times);
            if product.len() <= 1 + 2 * lengths.sum::<usize>() {
                return vec![product];
            }
        }
        [common].into_iter().chain(several).collect()
    }

    /// Joins conditions, of which the first to have the `decisive` value settles the whole.
    fn join(
        &self,
        parts: impl Iterator<Item = Term>,
        decisive: i64,
        form: fn(Vec<Term>) -> Form,
    ) -> Term {
        let mut kept: Vec<Term> = Vec::new();
        for part in parts.filter(|part| part.constant() != Some(1 - decisive)) {
            let is_decisive = part.constant().is_some();
            if is_decisive && !kept.iter().any(|earlier| earlier.may_fail) {
                return part;
            }
            kept.push(part);
            if is_decisive {
                break;
            }
        }
        match &kept[..] {
            [] => self.constant(1 - decisive),
            [only] => only.clone(),
            _ => self.tabulated(self.make(form(kept)), 1),
        }
    }

    pub fn choice(&self, [test, yes, no]: [Term; 3]) -> Term {
        let is_truth = |term: &Term| matches!(term.form, Form::Matches(_) | Form::Constant(0 | 1));
        if let Some(value) = test.constant() {
            return if value != 0 { yes } else { no };
        }
        if !test.may_fail && is_truth(&yes) && is_truth(&no) {
            let otherwise = self.all(vec![self.not(test.clone()), no]);
            return self.any(vec![self.all(vec![test, yes]), otherwise]);
        }
        let term = self.make(Form::If([test, yes, no]));
        if term.least == 0 && term.greatest == 1 {
            return self.tabulated(term, 1);
        }
        term
    }

    /// `value`, once some other terms have been worked out without an error.
    pub fn after(&self, firsts: &[Term], value: Term) -> Term {
        if !firsts.iter().any(|first| first.may_fail) {
            return value;
        }
        let succeeds = |first: &Term| self.compare(Comparison::Equal, first.clone(), first.clone());
        let all_succeed = self.all(
            firsts
                .iter()
                .filter(|first| first.may_fail)
                .map(succeeds)
                .collect(),
        );
        self.choice([all_succeed, value, self.constant(0)])
    }
}

/// Takes the lists of patterns out of the parts of an `All` or an `Any`, as far as the first part that may fail.
fn sort_out(parts: Vec<Term>, decisive: i64) -> (Vec<Vec<Pattern>>, Vec<Term>) {
    let flat = parts
        .into_iter()
        .flat_map(|part| match (&part.form, decisive) {
            (Form::All(inner), 0) | (Form::Any(inner), 1) => inner.clone(),
            _ => vec![part],
        });
    let mut lists = Vec::new();
    let mut rest = Vec::new();
    let mut may_reorder = true;
    for part in flat {
        may_reorder &= !part.may_fail;
        match &part.form {
            Form::Matches(patterns) if may_reorder => lists.push(patterns.clone()),
            _ => rest.push(part),
        }
    }
    (lists, rest)
}
