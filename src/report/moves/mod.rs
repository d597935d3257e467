//! Moves in words, from the rules alone: "Take 6", "Empty the 9, and share the 11 as 2 and 9".

mod heaps;
mod phrase;
mod played;
mod reading;
#[cfg(test)]
mod tests;
mod variables;

pub use variables::Role;

use phrase::{Fact, Phrase};
use played::{Played, Search};
use std::collections::BTreeSet;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Collection, Game};
use winproof_verify::{Budget, Limits};

/// The work allowed for finding out which move leads to a position.
const MOST_STEPS: u64 = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// "take 6"
    Order,
    /// "takes 6"
    Narrative,
}

pub struct Wording<'a> {
    game: &'a Game,
    /// One for each of the game's moves.
    pub phrases: Vec<Phrase>,
    /// One for each state variable.
    pub roles: Vec<Role>,
}

impl<'a> Wording<'a> {
    pub fn new(game: &'a Game) -> Wording<'a> {
        let layout = &game.layout;
        let roles = variables::roles(game, layout.state.len(), layout.condition.as_ref());
        let phrase = |rule| match layout.collection {
            Collection::None => variables::phrase(game, rule, &layout.state, &roles),
            collection => heaps::phrase(rule, collection.length().is_some()),
        };
        let phrases = game.moves.iter().map(phrase).collect();
        Wording {
            game,
            phrases,
            roles,
        }
    }

    /// The move from one position to the next, in lower case and with no full stop. It is `None` if there is no such
    /// move, or if the sizes are so large that it was not found.
    pub fn between(&self, from: &[i64], to: &[i64], voice: Voice) -> Option<String> {
        let likely = likely_choices(from, to);
        let played = [Some(&likely), None]
            .into_iter()
            .find_map(|likely| self.find(from, to, likely))?;
        Some(self.word(&played, from, voice))
    }

    fn find(&self, from: &[i64], to: &[i64], likely: Option<&BTreeSet<i64>>) -> Option<Played> {
        let mut limits = Limits::DEFAULT;
        limits.steps = MOST_STEPS;
        let budget = Budget::new(limits);
        let mut found = None;
        let mut search = Search {
            rules: &Rules::new(self.game, &budget),
            position: from,
            likely,
            visit: &mut |played| {
                found = (played.to == to).then_some(played);
                found.is_some()
            },
        };
        search.run().ok()?;
        found
    }

    fn word(&self, played: &Played, from: &[i64], voice: Voice) -> String {
        self.phrases[played.rule].fill(&|fact| match fact {
            Fact::Before(place) => played.before[place],
            Fact::After(result) => played.after[result],
            Fact::Chosen(choice) => played.chosen[choice],
            Fact::Pieces => played.after.iter().filter(|size| **size > 0).count() as i64,
            Fact::Ambiguous => i64::from(from.len() > 1),
            Fact::Narrated => i64::from(voice == Voice::Narrative),
            Fact::One => 1,
        })
    }
}

/// What a move's variables most often are: a size that is left, or the amount by which one changes.
fn likely_choices(from: &[i64], to: &[i64]) -> BTreeSet<i64> {
    let distinct = |sizes: &[i64]| -> BTreeSet<i64> { sizes.iter().copied().chain([0]).collect() };
    let (old, new) = (distinct(from), distinct(to));
    let largest =
        |sizes: &BTreeSet<i64>| -> Vec<i64> { sizes.iter().rev().take(30).copied().collect() };
    let mut likely = new.clone();
    for a in largest(&old) {
        likely.extend(largest(&new).iter().map(|b| (a - b).abs()));
    }
    likely
}
