//! `invariant`: a set of positions, of any size, into which a player can always move back.

use super::losing_set::read_measure;
use super::strategy::Promise;
use crate::automata::{Arena, Dfa, Ends, Logic, Possible, RESULTS, Term, Track};
use crate::certificate::Automaton;
use crate::error::{Result, check};
use crate::meaning::Rules;
use crate::syntax::Comparison::{Equal, Less};
use crate::syntax::Expr;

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
    let ends = Ends {
        positions: arena.positions.clone(),
        unfinished: arena.unfinished.clone(),
        lost: arena.lost.clone(),
        drawn: arena.drawn.clone(),
    };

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
    let possible = |result| {
        let there = ends.possible(&logic, result, promise, [&set, &before])?;
        Ok((result, logic.tuples(logic.widen(&there, &arena.tracks)?)))
    };
    RESULTS
        .into_iter()
        .map(possible)
        .collect::<Result<_>>()
        .map(Possible::Numbers)
}

/// The positions in the set that have a move with no reply. Extra tracks carry the measure of the first position along.
pub fn unanswered(
    logic: &Logic,
    arena: &Arena,
    set: &Dfa,
    needs_no_reply: &Dfa,
    measure: &[Expr],
) -> Result<Dfa> {
    let carried: Vec<Track> = measure.iter().map(|_| logic.variable()).collect();
    let mut is_below = Dfa::constant(measure.is_empty());
    let mut is_carried = set.clone();
    for (entry, first) in measure.iter().zip(Term::variables(&carried)).rev() {
        let here = logic.measure(entry, &arena.tracks)?;
        let is_equal = logic.compare(&here, Equal, &first)?;
        let falls_later = logic.and(&is_equal, &is_below)?;
        is_below = logic.or(&logic.compare(&here, Less, &first)?, &falls_later)?;
        is_carried = logic.and(&is_carried, &is_equal)?;
    }
    let moves_into = |targets: &Dfa| {
        arena.some_step(|step| {
            logic.relabel(targets, |track| *step.after.get(track).unwrap_or(&track))
        })
    };
    let has_reply = moves_into(&logic.and(set, &is_below)?)?;
    let stranded = logic.without(&arena.positions, &logic.or(&has_reply, needs_no_reply)?)?;
    let mut failures = logic.and(&is_carried, &moves_into(&stranded)?)?;
    for track in carried {
        failures = logic.exists(&failures, track)?;
    }
    Ok(failures)
}
