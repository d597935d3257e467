//! Moves in words, from the rules alone: "Take 6", "Empty the 9, and share the 11 as 2 and 9".

mod cells;
mod heaps;
mod phrase;
mod played;
mod reading;
#[cfg(test)]
mod tests;
mod variables;

pub use played::Played;
pub use reading::anchor;
pub use variables::Role;

use phrase::{Fact, Phrase, steps};
use played::{Visit, Walk};
use std::collections::BTreeSet;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Collection, Game, Move};
use winproof_verify::{Budget, Limits, Result};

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
        let roles = variables::roles(game);
        let phrase = |rule: &Move| {
            let main = if !rule.writes.is_empty() {
                cells::phrase(layout, rule)
            } else if !rule.heaps().is_empty() {
                heaps::phrase(rule, layout.collection != Collection::Heaps)
            } else {
                return variables::phrase(game, rule, &roles);
            };
            steps([main].into_iter().chain(variables::besides(game, rule)))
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
        let mut found = None;
        let mut visit = |played: Played| {
            found = (played.to == to).then_some(played);
            found.is_some()
        };
        self.walk(from, likely, &mut visit).ok()?;
        found
    }

    /// Every move from a position that is not finished, unless there are very many.
    pub fn moves(&self, from: &[i64]) -> Result<Vec<Played>> {
        let mut moves = Vec::new();
        let mut visit = |played: Played| {
            moves.push(played);
            false
        };
        self.walk(from, None, &mut visit)?;
        Ok(moves)
    }

    fn walk(&self, from: &[i64], likely: Option<&BTreeSet<i64>>, visit: Visit) -> Result<()> {
        let mut limits = Limits::DEFAULT;
        limits.steps = MOST_STEPS;
        let budget = Budget::new(limits);
        let mut walk = Walk {
            rules: &Rules::new(self.game, &budget).at(from),
            position: from,
            likely,
            visit,
        };
        walk.run()
    }

    pub fn word(&self, played: &Played, from: &[i64], voice: Voice) -> String {
        self.fill(played, self.game.layout.collection(from).len() > 1, voice)
    }

    /// The order, to one who knows which heap is meant.
    pub fn briefly(&self, played: &Played) -> String {
        self.fill(played, false, Voice::Order)
    }

    fn fill(&self, played: &Played, is_ambiguous: bool, voice: Voice) -> String {
        let assigned = self.game.moves[played.rule].assigned;
        let heaps = || {
            let left = played.after[assigned..]
                .iter()
                .filter(|(size, _)| *size > 0);
            left.map(|(size, copies)| (i128::from(*size), i128::from(*copies)))
        };
        self.phrases[played.rule].fill(&self.game.layout, &|fact| match fact {
            Fact::Before(place) => played.before[place].into(),
            Fact::After(result) => played.after[result].0.into(),
            Fact::Copies(result) => played.after[result].1.into(),
            Fact::Place(place) => {
                (played.cells.get(place - assigned)).map_or(0, |offset| *offset as i128 + 1)
            }
            Fact::Chosen(choice) => played.chosen[choice].into(),
            Fact::Pieces => heaps().map(|(_, copies)| copies).sum(),
            Fact::Left => heaps().map(|(size, copies)| size * copies).sum(),
            Fact::Ambiguous => is_ambiguous.into(),
            Fact::Narrated => (voice == Voice::Narrative).into(),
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
