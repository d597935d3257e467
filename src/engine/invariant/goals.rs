//! What the claims and starts need of an invariant.

use super::field::{Field, Set, is_empty};
use super::instances::instances;
use super::numbers::Numbers;
use super::rows::{Rows, Run};
use crate::engine::task::Task;
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::automata::rows::RowLogic;
use winproof_verify::automata::{Arithmetic, Dfa, Formulas, Logic, Term};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Binder, Claim, Expr, Kind, Op};
use winproof_verify::{Known, Promise, Result, Winner};

/// A longer run of equal cells stands for itself less a multiple of `PERIODS`, which small automata cannot tell from it.
const LONGEST_RUN: usize = 120;
const PERIODS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The positions are to be in the invariant.
    Inside,
    /// They are to have an option in it.
    Before,
    /// Nothing says who wins them.
    Either,
}

const KINDS: [(Promise, Role); 5] = [
    (Promise::Loses, Role::Inside),
    (Promise::Loses, Role::Before),
    (Promise::Loses, Role::Either),
    (Promise::CannotWin, Role::Inside),
    (Promise::CannotWin, Role::Before),
];

pub struct Goal<'a> {
    pub promise: Promise,
    pub role: Role,
    /// The positions, or the first few dozen of an endless family of rows.
    pub listed: Set,
    /// A set with a small automaton that holds the whole family.
    pub hull: Set,
    /// The claim, if the set is all that it speaks of. It may then be an invariant as it stands.
    pub claim: Option<&'a Claim>,
}

/// Whether ruling out these results is a goal of this kind. With none ruled out, any result is wanted.
fn asks_for((promise, role): (Promise, Role), wanted: Known) -> bool {
    match role {
        Role::Either => !wanted.not_winning && !wanted.not_losing,
        _ if wanted.not_drawn != (promise == Promise::Loses) => false,
        Role::Inside => wanted.not_winning,
        Role::Before => wanted.not_losing,
    }
}

/// The goals of a claim that rules out each result, in the order of `Winner::ALL`, in a set of positions.
fn of_claim<'a>(field: &dyn Field, claim: &'a Claim, sets: &[Set]) -> Result<Vec<Goal<'a>>> {
    let [not_winning, not_losing, not_drawn] = sets else {
        unreachable!("there are three results");
    };
    let only_not_drawn = field.without(not_drawn, &field.or(not_winning, not_losing)?)?;
    let sets = [
        field.and(not_winning, not_drawn)?,
        field.and(not_losing, not_drawn)?,
        only_not_drawn,
        field.without(not_winning, not_drawn)?,
        field.without(not_losing, not_drawn)?,
    ];
    let goal = |((promise, role), set): (_, Set)| Goal {
        promise,
        role,
        hull: set.clone(),
        listed: set,
        claim: Some(claim),
    };
    let kinds = KINDS.into_iter().zip(sets);
    Ok(kinds.filter(|(_, set)| !is_empty(set)).map(goal).collect())
}

/// The positions that are asked about, each with what its `start` line says.
fn starts(rules: &Rules, task: &Task) -> Result<BTreeMap<Position, Known>> {
    let mut wanted = BTreeMap::new();
    for position in task.positions {
        // A question about all sizes comes as sizes that need not be a position.
        if rules.normalise(&mut position.clone()).unwrap_or(false) {
            wanted.insert(position.clone(), Known::default());
        }
    }
    for start in &task.game.starts {
        let Some(winner) = start.winner else { continue };
        for position in rules.starts(start)? {
            if let Some(known) = wanted.get_mut(&position) {
                *known = Known::exactly(winner);
            }
        }
    }
    Ok(wanted)
}

/// The conditions that `and` joins at the top of a claim.
fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Apply(Op::And, both) => both.iter().flat_map(conjuncts).collect(),
        _ => vec![expr],
    }
}

/// The conditions about who wins that a claim states for every position.
pub fn plans(claim: &Claim) -> impl Iterator<Item = &Expr> {
    let parts = conjuncts(&claim.condition).into_iter();
    parts.filter_map(|part| match &part.kind {
        Kind::Positions(Binder::Forall, body) if body.asks() => Some(&**body),
        _ => None,
    })
}

pub fn on_rows<'a>(rows: &Rows, task: &Task<'a>) -> Result<Vec<Goal<'a>>> {
    let rules = &rows.logic.rules;
    let mut goals = Vec::new();
    let mut wanted = Vec::from_iter(starts(rules, task)?);
    for claim in &task.game.claims {
        for body in plans(claim) {
            let mut ruled_out = vec![Set::new(); Winner::ALL.len()];
            for case in &rows.cases {
                let logic = RowLogic::new(rules, &case.beside)?;
                let scope = logic.scope()?;
                for (result, set) in Winner::ALL.into_iter().zip(&mut ruled_out) {
                    logic.supposed.set(Some(result));
                    let holds = logic.condition(body, &scope)?;
                    set.push(logic.without(&case.ends.positions, &holds)?);
                }
            }
            goals.extend(of_claim(rows, claim, &ruled_out)?);
        }
        wanted.extend(instances(rules, &claim.condition)?);
    }
    for kind in KINDS {
        let of_kind = wanted.iter().filter(|(_, known)| asks_for(kind, *known));
        goals.extend(of_rows(rows, kind, of_kind.map(|(position, _)| position))?);
    }
    Ok(goals)
}

fn of_rows<'a, 'p>(
    rows: &Rows,
    (promise, role): (Promise, Role),
    positions: impl Iterator<Item = &'p Position>,
) -> Result<Option<Goal<'a>>> {
    let mut lists = vec![Vec::new(); rows.cases.len()];
    let mut shapes = vec![BTreeSet::<Vec<Run>>::new(); rows.cases.len()];
    for position in positions {
        let (case, cells) = rows.split(position);
        let runs = || cells.chunk_by(usize::eq);
        shapes[case].insert(runs().map(|run| (run[0], run.len() > 1)).collect());
        let shortened = |run: &[usize]| {
            let excess = run.len().saturating_sub(LONGEST_RUN);
            vec![run[0]; run.len() - excess.next_multiple_of(PERIODS)]
        };
        lists[case].push(runs().flat_map(shortened).collect());
    }
    if lists.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    let mut hull = Set::new();
    for (shapes, case) in shapes.iter().zip(&rows.cases) {
        let shaped = rows.logic.any(shapes, |shape| rows.shaped(shape))?;
        hull.push(rows.logic.and(&shaped, &case.ends.positions)?);
    }
    let listed = lists.iter().map(|list| rows.listing(list));
    let field: &dyn Field = rows;
    Ok(Some(Goal {
        promise,
        role,
        listed: field.and(&listed.collect::<Result<_>>()?, &hull)?,
        hull,
        claim: None,
    }))
}

pub fn on_numbers<'a>(numbers: &Numbers, task: &Task<'a>) -> Result<Vec<Goal<'a>>> {
    let field: &dyn Field = numbers;
    let logic = numbers.logic;
    let mut goals = Vec::new();
    for claim in task
        .game
        .claims
        .iter()
        .filter(|claim| claim.condition.asks())
    {
        let mut ruled_out = Vec::new();
        for result in Winner::ALL {
            let supposition = Supposition { logic, result };
            let refuted = supposition.rules_out(&claim.condition, true, &[])?;
            ruled_out.push(numbers.in_any_order(&refuted)?);
        }
        goals.extend(of_claim(field, claim, &ruled_out)?);
    }
    let starts = starts(&logic.rules, task)?;
    for kind @ (promise, role) in KINDS {
        let mut set = field.nothing();
        for (position, _) in starts.iter().filter(|(_, known)| asks_for(kind, **known)) {
            set = field.or(&set, &field.only(position)?)?;
        }
        if !is_empty(&set) {
            goals.push(Goal {
                promise,
                role,
                hull: set.clone(),
                listed: set,
                claim: None,
            });
        }
    }
    Ok(goals)
}

/// That the position on the first tracks has this result.
struct Supposition<'a> {
    logic: &'a Logic<'a>,
    result: Winner,
}

impl Supposition<'_> {
    /// Where the supposition alone keeps a condition from having the wanted truth.
    fn rules_out(&self, expr: &Expr, wanted: bool, scope: &[Term]) -> Result<Dfa> {
        let logic = self.logic;
        if !expr.asks() {
            let holds = logic.condition(expr, scope)?;
            return Ok(if wanted { holds.not() } else { holds });
        }
        let part = |expr, wanted| self.rules_out(expr, wanted, scope);
        let both = |a: Result<Dfa>, b: Result<Dfa>| logic.and(&a?, &b?);
        let either = |a: Result<Dfa>, b: Result<Dfa>| logic.or(&a?, &b?);
        // A choice between two ways, each of which needs two things.
        let choice = |first, yes, no, yes_wanted, no_wanted| {
            both(
                either(part(first, true), part(yes, yes_wanted)),
                either(part(first, false), part(no, no_wanted)),
            )
        };
        match (&expr.kind, wanted) {
            (Kind::Apply(Op::Not, parts), _) => part(&parts[0], !wanted),
            (Kind::Apply(Op::And, parts), true) | (Kind::Apply(Op::Or, parts), false) => {
                either(part(&parts[0], wanted), part(&parts[1], wanted))
            }
            (Kind::Apply(Op::And | Op::Or, parts), _) => {
                both(part(&parts[0], wanted), part(&parts[1], wanted))
            }
            (Kind::Apply(Op::Implies, parts), true) => {
                both(part(&parts[0], false), part(&parts[1], true))
            }
            (Kind::Apply(Op::Implies, parts), false) => {
                either(part(&parts[0], true), part(&parts[1], false))
            }
            (Kind::Apply(Op::Iff, parts), _) => {
                choice(&parts[0], &parts[1], &parts[1], wanted, !wanted)
            }
            (Kind::If(parts), _) => choice(&parts[0], &parts[1], &parts[2], wanted, wanted),
            (Kind::Bind(binder, _, range, body), _)
                if (*binder == Binder::Forall) == wanted
                    && !range.iter().flat_map(|range| range.parts()).any(Expr::asks) =>
            {
                logic.some(range.as_ref(), scope, &|scope| {
                    self.rules_out(body, wanted, scope)
                })
            }
            (Kind::Positions(binder, body), _) if (*binder == Binder::Forall) == wanted => {
                let reads = std::array::from_fn(|i| {
                    let slot = scope.len() + i;
                    body.contains(|kind| matches!(kind, Kind::Variable(it) if it.slot == slot))
                });
                self.rules_out(body, wanted, &[scope, &logic.scope(reads)?].concat())
            }
            (Kind::AskHere(question), _) => Ok(Dfa::constant(
                (question.winner() == Some(self.result)) != wanted,
            )),
            (Kind::Ask(question, arguments), _)
                if question
                    .winner()
                    .is_some_and(|asked| (asked == self.result) != wanted)
                    && !arguments.iter().any(Expr::asks) =>
            {
                let sizes = logic.numbers(arguments, scope)?;
                let here = Term::variables(&logic.position);
                let fits = Dfa::constant(sizes.len() == here.len());
                logic.and(&fits, &logic.all_equal(&sizes, &here)?)
            }
            _ => Ok(Dfa::constant(false)),
        }
    }
}
