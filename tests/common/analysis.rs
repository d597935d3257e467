//! Backward analysis in its plainest form, over the moves of the [`Reference`].

use super::reference::{Position, Reference};
use std::collections::btree_map::{BTreeMap, Entry};
use winproof_verify::Winner;

pub struct Analysis {
    /// The positions that the `start` lines name, in the order of the file.
    pub starts: Vec<Position>,
    /// Every position that can be reached, with its options in ascending order.
    pub options: BTreeMap<Position, Vec<Position>>,
    pub winners: BTreeMap<Position, Winner>,
}

impl Analysis {
    /// Analyses everything that can be reached from the starts of a game, which must be finite.
    pub fn of(text: &str) -> Analysis {
        let game = Reference::read(text);
        Analysis::from(
            &game,
            game.starts.iter().map(|(start, _)| start.clone()).collect(),
        )
    }

    pub fn from(game: &Reference, starts: Vec<Position>) -> Analysis {
        let mut analysis = Analysis {
            starts: starts.clone(),
            options: BTreeMap::new(),
            winners: BTreeMap::new(),
        };
        for start in starts {
            analysis.reach(game, start);
        }
        analysis.decide();
        analysis
    }

    /// Adds everything that can be reached from a position. Its winners are right only after [`Analysis::decide`].
    pub fn reach(&mut self, game: &Reference, start: Position) {
        let mut pending = vec![start];
        while let Some(position) = pending.pop() {
            if let Entry::Vacant(unseen) = self.options.entry(position.clone()) {
                let (next, finished) = game.options(&position);
                self.winners
                    .insert(position, finished.unwrap_or(Winner::Draw));
                pending.extend(next.iter().cloned());
                unseen.insert(next);
            }
        }
    }

    pub fn decide(&mut self) {
        let Analysis {
            options, winners, ..
        } = self;
        // A position counts as drawn until its options decide it.
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (position, next) in options.iter().filter(|(_, next)| !next.is_empty()) {
                if winners[position] != Winner::Draw {
                    continue;
                }
                let winner = match () {
                    _ if next.iter().any(|option| winners[option] == Winner::Second) => {
                        Winner::First
                    }
                    _ if next.iter().all(|option| winners[option] == Winner::First) => {
                        Winner::Second
                    }
                    _ => Winner::Draw,
                };
                changed |= winners.insert(position.clone(), winner) != Some(winner);
            }
        }
    }

    /// The options that leave the opponent a lost position, in ascending order.
    pub fn winning_moves(&self, position: &[i64]) -> Vec<Position> {
        self.options[position]
            .iter()
            .filter(|option| self.winners[*option] == Winner::Second)
            .cloned()
            .collect()
    }

    /// Each start with its winner.
    pub fn verdicts(&self) -> Vec<(Position, Winner)> {
        self.starts
            .iter()
            .map(|start| (start.clone(), self.winners[start]))
            .collect()
    }
}
