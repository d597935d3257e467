//! `invariant`: a set of positions, of any size, into which a player can always move back.

use super::losing_set::read_measure;
use super::strategy::Promise;
use crate::automata::{Arena, Arithmetic, Dfa, Logic, Possible, Term};
use crate::certificate::Automaton;
use crate::error::{Result, check};
use crate::meaning::Rules;
use crate::syntax::Expr;
use crate::winner::Winner;

pub const STRAY: &str = "is in the set, but is not a position";
pub const MISJUDGED: &str = "is in the set, but is a finished game that breaks the promise";

/// Only a player who is to win needs a measure: play that never ends is a draw.
pub fn promise<Measure>(measure: Option<Measure>) -> Promise {
    measure.map_or(Promise::CannotWin, |_| Promise::Loses)
}

pub fn no_reply(promise: Promise) -> &'static str {
    match promise {
        Promise::Loses => "no reply in the set with a lower measure",
        Promise::CannotWin => "no reply in the set",
    }
}

pub fn check(rules: &Rules, automaton: &Automaton, measure: Option<&[String]>) -> Result<Possible> {
    check!(
        "shape",
        rules.game.layout.width().is_some(),
        "an invariant on numbers needs every position to have the same number of them"
    );
    let promise = promise(measure);
    let measure = measure.map_or(Ok(Vec::new()), |entries| read_measure(rules, entries))?;
    let logic = Logic::new(rules, automaton.digits);
    let set = logic.load(automaton)?;
    let arena = Arena::new(&logic)?;
    let ends = &arena.ends;

    check!("domain", !set.is_empty(), "the set is empty");
    logic.never("domain", logic.without(&set, &ends.positions)?, STRAY)?;
    let finished = logic.without(&set, &ends.unfinished)?;
    let as_promised = ends.bearing_out(&logic, promise.at_node())?;
    logic.never(
        "endings",
        logic.without(&finished, &as_promised)?,
        MISJUDGED,
    )?;
    let negative = logic.and(&set, &arena.negative(&measure)?)?;
    logic.never(
        "progress",
        negative,
        "is in the set, and has a negative measure",
    )?;
    let needs_no_reply = ends.bearing_out(&logic, promise.before_node())?;
    let unanswered = unanswered(&logic, &arena, &set, &needs_no_reply, &measure)?;
    logic.never(
        "reply",
        unanswered,
        &format!("has a move with {}", no_reply(promise)),
    )?;

    let before = arena.moves_into(&set)?;
    let mut sets = Vec::new();
    for result in Winner::ALL {
        let there = ends.possible(&logic, result, promise, [&set, &before])?;
        sets.push((result, Vec::new(), logic.widen(&there, &arena.tracks)?));
    }
    Ok(Possible {
        digits: logic.digits,
        sets,
    })
}

/// The positions in the set that have a move with no reply. Extra tracks carry the measure of the first position along.
pub fn unanswered(
    logic: &Logic,
    arena: &Arena,
    set: &Dfa,
    needs_no_reply: &Dfa,
    measure: &[Expr],
) -> Result<Dfa> {
    let carried = logic.variables(measure.len());
    let first = Term::variables(&carried);
    let here = arena.measure(measure, &arena.tracks)?;
    let mut targets = set.clone();
    if !measure.is_empty() {
        targets = logic.and(set, &logic.is_below(&here, &first)?)?;
    }
    let is_answered = logic.or(&arena.moves_into(&targets)?, needs_no_reply)?;
    let stranded = logic.without(&arena.ends.positions, &is_answered)?;
    let starts = logic.and(set, &logic.all_equal(&here, &first)?)?;
    logic.exists_all(logic.and(&starts, &arena.moves_into(&stranded)?)?, &carried)
}
