//! What a person would keep to, of the invariants in a certificate: the set without its openings and small cases.

use super::field::{Field, Set, is_empty};
use super::goals::{self, Goal, Role};
use super::instances::instances;
use super::kept::Kept;
use super::numbers::Numbers;
use super::pattern::{self, Pattern};
use super::rows::Rows;
use crate::engine::task::Task;
use winproof_verify::automata::Logic;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Claim, Collection, Game};
use winproof_verify::{Budget, Digits, Evidence, Facts, Limits, Promise, Result};

/// An outline is a courtesy, so it gets no more steps than this.
const STEPS: u64 = 400_000_000;

/// How the positions to keep to can be told.
pub enum Telling<'a> {
    /// They are those of which these claims make the promise.
    Claims(Vec<&'a Claim>),
    Pattern(Pattern),
    /// Only by running the automaton.
    Automaton,
}

pub struct Outline<'a> {
    pub promise: Promise,
    pub telling: Telling<'a>,
    /// Exactly those positions, and the finished games that keep the promise. The verifier has accepted it.
    pub evidence: Evidence,
}

/// One for each promise that the evidence makes, but for one that serves only small cases beside the other.
pub fn outlines<'a>(game: &'a Game, evidence: &[Evidence], limits: &Limits) -> Vec<Outline<'a>> {
    let mut pieces = Kept::among(evidence);
    pieces.dedup_by_key(|kept| kept.promise);
    let mut limits = *limits;
    limits.steps = limits.steps.min(STEPS);
    let task = Task {
        game,
        positions: &[],
        is_for_claims: true,
        limits,
    };
    let mut outlines = Vec::new();
    for kept in &pieces {
        let budget = Budget::new(limits);
        let rules = Rules::new(game, &budget);
        let told = match game.layout.collection {
            Collection::Row => on_rows(&rules, &task, kept, outlines.is_empty()),
            _ => on_numbers(&rules, &task, kept),
        };
        outlines.extend(told.unwrap_or_else(|_| Some(as_it_is(kept))));
    }
    outlines
}

fn as_it_is<'a>(kept: &Kept) -> Outline<'a> {
    Outline {
        promise: kept.promise,
        telling: Telling::Automaton,
        evidence: kept.evidence.clone(),
    }
}

fn checked<'a>(
    rules: &Rules,
    field: &dyn Field,
    (telling, set): (Telling<'a>, Set),
    promise: Promise,
) -> Result<Option<Outline<'a>>> {
    let evidence = field.evidence(&set, promise)?;
    Facts::check(rules, std::slice::from_ref(&evidence))?;
    Ok(Some(Outline {
        promise,
        telling,
        evidence,
    }))
}

/// The claims that describe a set for a promise, and that set.
fn stated<'a>(
    field: &dyn Field,
    goals: &[Goal<'a>],
    promise: Promise,
) -> Result<Option<(Telling<'a>, Set)>> {
    let mut claims = Vec::new();
    let mut set = field.finished(promise.at_node())?;
    let before = set.clone();
    for goal in goals
        .iter()
        .filter(|goal| goal.role == Role::Inside && goal.promise == promise)
    {
        if let Some(claim) = goal.claim {
            claims.push(claim);
            set = field.or(&set, &goal.listed)?;
        }
    }
    let says_more = !is_empty(&field.without(&set, &before)?);
    Ok(says_more.then_some((Telling::Claims(claims), set)))
}

fn on_rows<'a>(
    rules: &Rules,
    task: &Task<'a>,
    kept: &Kept,
    is_first: bool,
) -> Result<Option<Outline<'a>>> {
    let rows = Rows::new(rules)?;
    let field: &dyn Field = &rows;
    if let Some(told) = stated(field, &goals::on_rows(&rows, task)?, kept.promise)? {
        return checked(rules, field, told, kept.promise);
    }
    let mut set = field.nothing();
    if let Evidence::RowInvariant { parts, .. } = kept.evidence {
        for part in parts {
            let (case, _) = rows.split(&part.beside);
            let more = rows.logic.table(1, &part.accepting, &part.transitions)?;
            set = field.or(&set, &rows.in_case(case, more))?;
        }
    }
    let open = field.and(&set, &field.unfinished())?;
    if is_empty(&field.without(&open, &field.small()?)?) {
        return Ok(is_first.then(|| as_it_is(kept)));
    }
    match pattern::find(&rows, &set, kept.promise)? {
        Some((pattern, set)) => {
            checked(rules, field, (Telling::Pattern(pattern), set), kept.promise)
        }
        None => Ok(Some(as_it_is(kept))),
    }
}

fn on_numbers<'a>(rules: &Rules, task: &Task<'a>, kept: &Kept) -> Result<Option<Outline<'a>>> {
    let logic = Logic::new(rules, Digits::Lsd);
    let numbers = Numbers::new(&logic)?;
    let field: &dyn Field = &numbers;
    if let Some(told) = stated(field, &goals::on_numbers(&numbers, task)?, kept.promise)? {
        return checked(rules, field, told, kept.promise);
    }
    let Evidence::Invariant { automaton, .. } = kept.evidence else {
        return Ok(None);
    };
    let set = numbers.in_any_order(&logic.load(automaton)?)?;
    let is_only_endings = is_empty(&field.and(&set, &field.unfinished())?);
    Ok((!is_only_endings).then(|| as_it_is(kept)))
}

/// The first few dozen positions that the claims name.
pub fn named_positions(rules: &Rules) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    for claim in &rules.game.claims {
        let named = instances(rules, &claim.condition)?;
        positions.extend(named.into_iter().map(|(position, _)| position));
    }
    positions.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    positions.dedup();
    Ok(positions)
}
