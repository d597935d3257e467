//! Plain `heaps` in which no move adds a heap. Play from N heaps is then the game `heaps N`, which automata can read.

use crate::engine::closed_form;
use crate::engine::task::{Offer, Task};
use winproof_verify::syntax::{Claim, Game, Kind, Question};
use winproof_verify::{Evidence, Result, undecided, with_fixed_heaps};

/// An automaton has a letter for each way to give every heap a digit, so more heaps than this are hopeless.
const MOST_HEAPS: usize = 8;

pub fn never_adds_a_heap(game: &Game) -> bool {
    with_fixed_heaps(game, 1).is_some()
}

pub fn states_a_rule(game: &Game) -> bool {
    let fixed = with_fixed_heaps(game, most_heaps_asked(game, &game.claims));
    fixed.is_some_and(|fixed| closed_form::states_a_rule(&fixed))
}

pub fn offer_given_rule(task: &Task, offer: &mut Offer) -> Result<()> {
    offer_for_fixed(task, offer, closed_form::offer_given_rule)
}

pub fn offer_automaton(task: &Task, offer: &mut Offer) -> Result<()> {
    offer_for_fixed(task, offer, super::offer_automaton)
}

/// Sets a method for `heaps N` to work, and passes on the losing sets that it offers.
fn offer_for_fixed(
    task: &Task,
    offer: &mut Offer,
    find: fn(&Task, &mut Offer) -> Result<()>,
) -> Result<()> {
    let heaps = heaps_wanted(task);
    if heaps > MOST_HEAPS {
        return undecided(None, format!("{heaps} heaps are too many"));
    }
    if task.game.is_sum() && heaps > 1 {
        return undecided(None, "for several heaps it would need their nim-values");
    }
    let Some(game) = with_fixed_heaps(task.game, heaps) else {
        return undecided(None, "nothing says how many heaps there are");
    };
    let relabelled = |piece| match piece {
        Evidence::LosingSet { automaton, measure } => Ok(Evidence::FewHeaps {
            heaps,
            automaton,
            measure,
        }),
        _ => undecided(
            None,
            format!("the rule is not in base 2, so it needs the shape `heaps {heaps}`"),
        ),
    };
    let task = Task {
        game: &game,
        ..*task
    };
    find(&task, &mut |evidence| {
        offer(
            evidence
                .into_iter()
                .map(relabelled)
                .collect::<Result<_>>()?,
        )
    })
}

/// As many as the claims about all sizes need, if they are the task. Starts with more can be settled in another way.
fn heaps_wanted(task: &Task) -> usize {
    let game = task.game;
    let about_all_sizes = (game.claims.iter()).filter(|claim| claim.condition.is_unbounded());
    let in_rules = most_heaps_asked(game, about_all_sizes);
    if task.is_for_claims && in_rules > 0 {
        return in_rules;
    }
    let in_positions = (task.positions.iter()).map(|at| game.layout.collection(at).len());
    let in_claims = most_heaps_asked(game, game.claims.iter().chain(&game.asks));
    in_positions.fold(in_claims, usize::max)
}

/// The most heaps in a position that some claims ask about.
pub fn most_heaps_asked<'a>(game: &Game, claims: impl IntoIterator<Item = &'a Claim>) -> usize {
    let mut most = 0;
    for claim in claims {
        claim.condition.contains(|kind| {
            if let Kind::Ask(Question::Losing | Question::Winning | Question::Drawn, sizes) = kind {
                most = most.max(sizes.len().saturating_sub(game.layout.extras()));
            }
            false
        });
    }
    most
}
