//! What would help: a flag if more work would finish, a claim to state, another spelling, or nothing at all.

use super::estimate::{self, Estimate};
use super::outlook::{Outlook, outlook};
use super::setback::{Goal, Setback};
use crate::engine::discovery::few_heaps::{self, most_heaps_asked};
use crate::engine::plan::Family;
use crate::engine::{closed_form, discovery, invariant};
use crate::source::words::grouped;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Collection, Game, Kind, Question};
use winproof_verify::{Budget, Limits};

const BEYOND: &str = "beyond winproof";

/// Where nothing tells how much is needed, a limit is raised by this factor.
const RAISE: u64 = 10;
/// `--max-tracks` goes no higher.
const MOST_TRACKS: u64 = 24;

pub fn remedies(setback: &Setback) -> Vec<String> {
    match &setback.goal {
        Goal::Winner(position) => for_position(setback, position),
        Goal::NimValue(size) => for_position(setback, &[*size]),
        Goal::AllSizes => for_all_sizes(setback),
        Goal::Huge(heaps) => for_a_rule(setback, *heaps, "sizes of a few digits need no rule"),
    }
}

fn for_position(setback: &Setback, position: &[i64]) -> Vec<String> {
    let game = setback.game;
    if let Some(remedy) = plain_heaps(setback, position) {
        return vec![remedy];
    }
    let work = work(setback, position);
    if let Some((estimate, what)) = work
        && let Some(remedy) = enough(&estimate, what, &setback.limits)
    {
        let is_only_question =
            game.starts.len() == 1 && game.claims.is_empty() && game.asks.is_empty();
        let others = if is_only_question {
            ""
        } else {
            "; the file's other questions may need more"
        };
        return vec![remedy + others];
    }
    let heaps = game.layout.collection(position).len();
    let outlook = outlook(game, heaps);
    let is_hopeless = work.is_some_and(|(estimate, _)| estimate.is_hopeless());
    let mut remedies = Vec::from_iter(further(setback, outlook));
    if setback.has_grown && outlook == Outlook::Neither {
        remedies.push(bound(game));
    }
    if remedies.is_empty() && !is_hopeless {
        let limited = [Family::Search, Family::Table].map(|family| setback.limited(family));
        remedies.extend(
            limited
                .into_iter()
                .flatten()
                .next()
                .map(|stop| raise(setback, stop)),
        );
    }
    remedies.extend(rule_to_state(game, outlook, heaps));
    if remedies.is_empty() {
        remedies.push(format!(
            "this is {BEYOND}: no practical limit is likely to be enough, but smaller sizes can be settled"
        ));
    }
    remedies
}

fn for_all_sizes(setback: &Setback) -> Vec<String> {
    let game = setback.game;
    if discovery::may_have_period(game)
        && let Some(largest) = heaps_for_stated_period(game)
        && let Some(remedy) = enough(&estimate::table(game, largest), "heaps", &setback.limits)
    {
        return vec![remedy];
    }
    let asking = || game.claims.iter().filter(|claim| claim.condition.asks());
    let less = if asking().any(|claim| {
        claim
            .condition
            .contains(|kind| matches!(kind, Kind::Positions(..)))
    }) {
        "a start, or a claim about particular positions, needs no rule"
    } else if asking().next().is_some() {
        "a claim whose variables have ranges, as in `forall n in 0..100: …`, needs no rule"
    } else if game.starts.is_empty() {
        "the file has no `start` and no `claim`; add one to prove less than all sizes"
    } else {
        "a start of moderate size needs no rule, and is proved without `--by rule`"
    };
    for_a_rule(setback, most_heaps_asked(game, &game.claims), less)
}

/// `less` says what can be had without a rule.
fn for_a_rule(setback: &Setback, heaps: usize, less: &str) -> Vec<String> {
    let outlook = outlook(setback.game, heaps);
    let mut remedies = Vec::from_iter(further(setback, outlook));
    remedies.extend(rule_to_state(setback.game, outlook, heaps));
    remedies.push(if remedies.is_empty() {
        format!("all sizes of this game are {BEYOND}, but {less}")
    } else {
        less.into()
    });
    remedies
}

/// The work of the table if there is one, or else of the search, and what it counts.
fn work(setback: &Setback, position: &[i64]) -> Option<(Estimate, &'static str)> {
    let game = setback.game;
    if game.is_sum() && setback.limited(Family::Table).is_some() {
        return Some((estimate::table(game, *position.last()?), "heaps"));
    }
    setback.limited(Family::Search)?;
    // If some size has grown, the position says nothing of how many others there are.
    let largest = &setback.extent.as_ref()?.largest;
    let is_within = |(met, size): (&i64, &i64)| met <= size;
    let is_bounded = largest.len() == position.len()
        && largest.iter().zip(position.iter().rev()).all(is_within)
        && !game.layout.has_cells();
    is_bounded.then(|| (estimate::search(game, position), "positions"))
}

fn enough(estimate: &Estimate, what: &str, limits: &Limits) -> Option<String> {
    let flags = estimate.flags(limits).filter(|_| estimate.is_practical())?;
    let count = grouped(estimate.count as u64);
    Some(format!(
        "`{flags}` should be enough, as there are up to {count} {what} to solve"
    ))
}

/// The flag that lets a general method go on, where that has a fair chance.
fn further(setback: &Setback, outlook: Outlook) -> Option<String> {
    if let Some(stop @ (_, flag)) = setback.limited(Family::General) {
        let width = setback.game.layout.width().unwrap_or(0) as u64;
        let is_at_ceiling = setback.limits.max_tracks == MOST_TRACKS || width > MOST_TRACKS;
        return (flag != "--max-tracks" || !is_at_ceiling).then(|| raise(setback, stop));
    }
    // A rule that the default steps do not find is seldom found with more.
    let is_starved = setback.limits.steps < Limits::DEFAULT.steps;
    let was_sought = (setback.attempts.iter()).any(|attempt| attempt.family == Family::General);
    let has_chance = is_starved && was_sought && outlook != Outlook::Neither;
    has_chance.then(|| raise(setback, ("the search for a rule", "--steps")))
}

fn raise(setback: &Setback, (method, flag): (&str, &str)) -> String {
    let limits = &setback.limits;
    let higher = |limit: u64, default: u64| default.max(limit.saturating_mul(RAISE));
    let flags = match flag {
        "--steps" => format!("`--steps {}`", higher(limits.steps, Limits::DEFAULT.steps)),
        "--memory" => format!(
            "`--memory {}`",
            higher(limits.memory, Limits::DEFAULT.memory)
        ),
        other => format!("a higher `{other}`"),
    };
    format!("{flags} lets {method} go further, though nothing tells how far it must go")
}

fn bound(game: &Game) -> String {
    let example = match game.layout.state.first() {
        Some(name) => format!("`where {name} <= 1000` on the `state` line"),
        None => "`if total < 1000` on each move that adds tokens".into(),
    };
    format!(
        "the sizes kept growing, and nothing shows that play ends; if it need not, a bound such as {example} \
         makes the game finite"
    )
}

fn rule_to_state(game: &Game, outlook: Outlook, heaps: usize) -> Option<String> {
    let is_stated = closed_form::states_a_rule(game) || few_heaps::states_a_rule(game);
    if is_stated || discovery::may_have_period(game) {
        return None;
    }
    let layout = &game.layout;
    let claim = match outlook {
        Outlook::NimValues => "forall n: nim(n) == …".into(),
        Outlook::LosingSet if layout.has_totals() && layout.mover.is_none() => {
            let heaps = layout.collection.length().unwrap_or(heaps);
            let mut names: Vec<String> = (1..=heaps).map(|heap| format!("n{heap}")).collect();
            names.extend_from_slice(&layout.state);
            let names = names.join(", ");
            format!("forall {names}: losing({names}) iff …")
        }
        Outlook::Plan => return plan_to_state(game),
        Outlook::LosingSet | Outlook::Neither => return None,
    };
    Some(format!(
        "checking a rule is easier than finding it: if you know one, add `claim rule: {claim}`; \
         if there is none that automata can express, this is {BEYOND}"
    ))
}

fn plan_to_state(game: &Game) -> Option<String> {
    if invariant::states_a_plan(game) {
        return None;
    }
    let mut remedy = String::from(
        "a plan can settle rows of any length: if you know which positions the winner should always leave, add \
         `claim plan: in every position: … implies losing`",
    );
    if game.starts.iter().any(|start| start.winner.is_none()) {
        remedy += "; for winproof to look for one, end the start with `won by first`, `won by second` or `drawn`";
    }
    Some(remedy)
}

/// `heaps N` hides that the heaps are independent games.
fn plain_heaps(setback: &Setback, position: &[i64]) -> Option<String> {
    let mut plain = setback.game.clone();
    let Collection::FixedHeaps {
        count: 2..,
        nonempty: false,
    } = std::mem::replace(&mut plain.layout.collection, Collection::Heaps)
    else {
        return None;
    };
    let budget = Budget::new(Limits::DEFAULT);
    // With `heaps N`, an empty heap may have moves.
    let is_same_game = plain.is_sum()
        && (Rules::new(setback.game, &budget).options(&vec![0; position.len()]))
            .is_ok_and(|(options, _)| options.is_empty());
    let is_in_reach = is_same_game
        && (estimate::table(&plain, *position.last()?).flags(&setback.limits)).is_none();
    is_in_reach.then(|| {
        "each move changes one heap, whatever the others are: write plain `heaps`, and a table of nim-values settles it"
            .into()
    })
}

/// How far the values must go to prove the first `periodic(p, s)` in a claim.
fn heaps_for_stated_period(game: &Game) -> Option<i64> {
    let mut is_periodic = |kind: &Kind| matches!(kind, Kind::Ask(Question::Periodic, _));
    let mut conditions = game.claims.iter().map(|claim| &claim.condition);
    let question = conditions.find_map(|condition| condition.find(&mut is_periodic))?;
    if question.contains(|kind| matches!(kind, Kind::Variable(_))) {
        return None;
    }
    let budget = Budget::new(Limits::DEFAULT);
    let rules = Rules::new(game, &budget);
    let mut length: i64 = 0;
    for argument in question.kind.children() {
        length = length.checked_add(rules.value(argument, &mut Vec::new()).ok()?)?;
    }
    length
        .checked_mul(2)?
        .checked_add(game.octal.as_ref()?.len() as i64)
}
