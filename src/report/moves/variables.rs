//! What each state variable is to a player, and words for a move that changes some.

use super::heaps::changes;
use super::phrase::Fact::{After, Before, Chosen};
use super::phrase::{Phrase, Sum, by_sign, if_zero, nothing, say, steps, things, verb};
use super::reading::{choices_in, comes_from, lowers, mentions, operands, slot_of, spaced};
use serde::Serialize;
use winproof_verify::syntax::{Collection, Comparison, Expr, Game, Kind, Move, Op, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "role", content = "partner", rename_all = "lowercase")]
pub enum Role {
    /// Tokens that moves take away.
    Heap,
    /// A score, a limit or a flag.
    Number,
    /// The mover's. Every move exchanges it with its partner, so that it is the next mover's.
    Own(usize),
    /// The partner of such a variable.
    Opposing(usize),
}

impl Role {
    pub fn partner(self) -> Option<usize> {
        match self {
            Role::Own(partner) | Role::Opposing(partner) => Some(partner),
            Role::Heap | Role::Number => None,
        }
    }
}

pub fn roles(game: &Game) -> Vec<Role> {
    let layout = &game.layout;
    let count = layout.state.len();
    let partners = partners(game).unwrap_or_else(|| vec![None; count]);
    let may_be_heap = |slot: usize| {
        let mut condition = layout.condition.iter();
        layout.collection == Collection::None
            && !condition.any(|condition| is_flag(condition, slot))
    };
    let role = |index: usize| match partners[index] {
        Some(partner) if index < partner => Role::Own(partner),
        Some(partner) => Role::Opposing(partner),
        None if may_be_heap(index) && is_heap(game, index) => Role::Heap,
        None => Role::Number,
    };
    (0..count).map(role).collect()
}

/// The pairs of variables that every move exchanges, in a game that is told from the mover's side.
fn partners(game: &Game) -> Option<Vec<Option<usize>>> {
    let (first, count) = (game.layout.first_state_slot(), game.layout.state.len());
    let mut partners = vec![None; count];
    for rule in &game.moves {
        for (slot, result) in assignments(rule).filter(|(slot, result)| !mentions(result, *slot)) {
            let adds_to = || operands(result, Op::Add).and_then(|(left, _)| slot_of(left));
            let source = slot_of(result).or_else(adds_to);
            let source = source.and_then(|source| source.checked_sub(first));
            let index = slot - first;
            if let Some(source) = source.filter(|source| *source < count)
                && (*partners[index].get_or_insert(source) != source
                    || *partners[source].get_or_insert(index) != index)
            {
                return None;
            }
        }
    }
    // One variable that only remembers another is no exchange.
    let is_exchanged = |index: usize, partner: usize| {
        game.moves.iter().all(|rule| {
            let result = assignments(rule).find(|(slot, _)| *slot == first + index);
            result.is_some_and(|(_, result)| comes_from(rule, result, first + partner))
        })
    };
    (0..count)
        .all(|index| partners[index].is_none_or(|partner| is_exchanged(index, partner)))
        .then_some(partners)
}

/// The slot and the new value of each state variable that a move writes.
fn assignments(rule: &Move) -> impl Iterator<Item = (usize, &Expr)> {
    let variables = rule.pattern[..rule.assigned].iter();
    variables.map(|variable| variable.slot).zip(&rule.results)
}

fn is_flag(condition: &Expr, slot: usize) -> bool {
    condition.contains(|kind| {
        matches!(kind, Kind::Chain(sides, links) if links[..] == [Comparison::AtMost]
            && slot_of(&sides[0]) == Some(slot)
            && matches!(sides[1].kind, Kind::Constant(1)))
    })
}

fn is_heap(game: &Game, slot: usize) -> bool {
    let mut is_lowered = false;
    for rule in &game.moves {
        for (_, result) in assignments(rule).filter(|(written, _)| *written == slot) {
            if is_record(rule, slot, result) && !matches!(result.kind, Kind::Constant(0)) {
                return false;
            }
            let is_below = |end: &Expr| slot_of(end) == Some(slot) || lowers(end, slot);
            is_lowered |= lowers(result, slot)
                || (slot_of(result).is_some()
                    && choices_in(rule, result)
                        .any(|(_, range)| range.parts().last().is_some_and(is_below)));
        }
    }
    is_lowered
}

/// Whether the result only keeps a record, such as the amount just taken from another variable.
fn is_record(rule: &Move, slot: usize, result: &Expr) -> bool {
    let is_amount = |choice: usize| {
        assignments(rule).any(|(other, change)| {
            let amount = operands(change, Op::Subtract).or_else(|| operands(change, Op::Add));
            other != slot
                && amount.is_some_and(|(from, by)| mentions(from, other) && mentions(by, choice))
        })
    };
    !mentions(result, slot)
        && (!comes_from(rule, result, slot)
            || choices_in(rule, result).any(|(choice, _)| is_amount(choice)))
}

/// What must be said of the variables in a move on heaps or cells: only the choices that those do not show.
pub fn besides(game: &Game, rule: &Move) -> Vec<Phrase> {
    let in_cells = rule.writes.iter().flat_map(|write| {
        let indices = match &write.place {
            Place::At(indices) => &indices[..],
            Place::Each(_) => &[],
        };
        indices.iter().chain(&write.value)
    });
    let shown: Vec<&Expr> = in_cells.chain(&rule.results[rule.assigned..]).collect();
    let is_hidden = |choice: usize| !shown.iter().any(|expr| mentions(expr, choice));
    assignments(rule)
        .enumerate()
        .filter(|(_, (_, result))| choices_in(rule, result).any(|(choice, _)| is_hidden(choice)))
        .map(|(place, (slot, _))| set(name(game, slot), place, place))
        .collect()
}

fn name(game: &Game, slot: usize) -> &str {
    &game.layout.state[slot - game.layout.first_state_slot()]
}

/// Words for a move that changes only state variables.
pub fn phrase(game: &Game, rule: &Move, roles: &[Role]) -> Phrase {
    let is_all_there_is = game.layout.collection == Collection::None;
    if is_all_there_is && roles.iter().any(|role| role.partner().is_some()) {
        return sides(rule, &game.layout.state, roles);
    }
    let is_main = |rule: &Move, (slot, result): (usize, &Expr)| {
        (is_all_there_is && roles[slot] == Role::Heap) || !is_record(rule, slot, result)
    };
    let (main, records): (Vec<_>, Vec<_>) = assignments(rule)
        .enumerate()
        .partition(|(_, assignment)| is_main(rule, *assignment));
    // A record needs words only if it holds a choice that the rest does not show.
    let is_shown = |choice: usize| main.iter().any(|(_, (_, result))| mentions(result, choice));
    let records = records
        .iter()
        .filter(|(_, (_, result))| {
            main.is_empty() || choices_in(rule, result).any(|(choice, _)| !is_shown(choice))
        })
        .map(|(place, (slot, _))| set(name(game, *slot), *place, *place));
    let is_alone = |slot: usize| {
        game.moves.iter().all(|rule| {
            assignments(rule).all(|assignment| assignment.0 == slot || !is_main(rule, assignment))
        })
    };
    if let [(place, (slot, result))] = main[..]
        && is_all_there_is
        && is_alone(slot)
    {
        return steps(
            [only_number(place, rule, slot, result)]
                .into_iter()
                .chain(records),
        );
    }
    let named =
        |(place, (slot, _)): &(usize, (usize, &Expr))| (*place, say![spaced(name(game, *slot))]);
    let said = changes(&main.iter().map(named).collect::<Vec<_>>(), records);
    let is_news = !rule.label.is_empty() && !game.layout.state.contains(&rule.label);
    if rule.ranges.is_empty() && is_news {
        return say![said, " (", spaced(&rule.label), ")"];
    }
    said
}

fn set(name: &str, place: usize, result: usize) -> Phrase {
    let set = say![verb("set"), spaced(name), " to ", After(result)];
    if_zero(Before(place) - After(result), nothing(), set)
}

/// A change to the one number that the game is about, which so needs no name.
fn only_number(place: usize, rule: &Move, slot: usize, result: &Expr) -> Phrase {
    for (op, word) in [(Op::Divide, "divide"), (Op::Multiply, "multiply")] {
        let Some((left, right)) = operands(result, op) else {
            continue;
        };
        let other = match (slot_of(left) == Some(slot), slot_of(right) == Some(slot)) {
            (true, _) => right,
            (_, true) if op == Op::Multiply => left,
            _ => continue,
        };
        let mut choices = rule.ranges.iter();
        if let Some(index) = choices.position(|(choice, _)| slot_of(other) == Some(choice.slot)) {
            return say![verb(word), "by ", Chosen(index)];
        }
        if let Kind::Constant(number) = other.kind {
            return say![verb(word), "by ", number.to_string()];
        }
    }
    by_sign(
        Before(place) - After(place),
        say![verb("add"), After(place) - Before(place)],
        nothing(),
        say![verb("take"), Before(place) - After(place)],
    )
}

/// Tells the move as if the sides had stayed where they were.
fn sides(rule: &Move, names: &[String], roles: &[Role]) -> Phrase {
    let place_of = |slot: usize| assignments(rule).position(|(written, _)| written == slot);
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for (place, (slot, _)) in assignments(rule).enumerate() {
        let result = roles[slot].partner().and_then(place_of).unwrap_or(place);
        let change = |whose: &str| {
            let change = say![verb("change"), whose, Before(place), " to ", After(result)];
            if_zero(Before(place) - After(result), nothing(), change)
        };
        match roles[slot] {
            Role::Own(_) if slot_of(&rule.results[result]) == Some(slot) => {}
            Role::Own(_) => own.push((place, result, change("the "))),
            Role::Opposing(_) => others.push(change("the opponent's ")),
            Role::Heap | Role::Number => others.push(set(&names[slot], place, result)),
        }
    }
    let separately = own.iter().map(|(_, _, change)| change.clone());
    let separately = steps(separately.chain(others.clone()));
    if own.len() < 2 {
        return separately;
    }
    let before = || own.iter().map(|(place, _, _)| Before(*place));
    let after = || own.iter().map(|(_, result, _)| After(*result));
    let share = say![
        verb("share"),
        things(before().map(|size| say![size])),
        " as ",
        things(after().map(|size| say![size]))
    ];
    let lost = before().collect::<Sum>() - after().collect::<Sum>();
    if_zero(lost, steps([share].into_iter().chain(others)), separately)
}
