//! What is really true of a game, by brute force on small positions and with none of the verifier's code.

use crate::common::analysis::Analysis;
use crate::common::games::RandomGame;
use crate::common::puzzles::MOST;
use crate::common::reference::{Answers, Position, Reference};
use std::cell::RefCell;
use std::collections::BTreeMap;
use winproof_verify::meaning::Rules;
use winproof_verify::{Answer, Budget, Limits, Verified, Winner};

/// Nim-values are recomputed up to this heap, which is far past every period that a forgery claims.
const HEAPS: i64 = 150;

pub struct Truth {
    pub game: Reference,
    pub analysis: Analysis,
    other_winners: RefCell<BTreeMap<Position, Winner>>,
    values: RefCell<Vec<i64>>,
}

impl Truth {
    pub fn new(game: &RandomGame) -> Truth {
        let (analysis, game) = (Analysis::of(&game.text()), Reference::read(&game.rules()));
        Truth {
            game,
            analysis,
            other_winners: RefCell::default(),
            values: vec![0].into(),
        }
    }

    fn winner(&self, position: &[i64]) -> Winner {
        let mut others = self.other_winners.borrow_mut();
        if !self.analysis.winners.contains_key(position) && !others.contains_key(position) {
            others.extend(Analysis::from(&self.game, vec![position.to_vec()]).winners);
        }
        *self
            .analysis
            .winners
            .get(position)
            .unwrap_or_else(|| &others[position])
    }

    fn nim(&self, size: i64) -> i64 {
        let mut values = self.values.borrow_mut();
        for next in values.len() as i64..=size {
            let value = |option: &Position| {
                option
                    .iter()
                    .fold(0, |sum, heap| sum ^ values[*heap as usize])
            };
            let taken: Vec<i64> = self.game.options(&[next]).0.iter().map(value).collect();
            values.push((0..).find(|value| !taken.contains(value)).unwrap());
        }
        values[size.max(0) as usize]
    }

    /// Something false that the verifier accepted of `text`, or would conclude from the evidence if it were asked.
    pub fn lie_in(&self, text: &str, verified: &Verified) -> Option<String> {
        let (statement, budget) = (Reference::read(text), Budget::new(Limits::DEFAULT));
        let rules = Rules::new(&verified.game, &budget);
        let starts: Vec<_> = statement
            .starts
            .iter()
            .map(|(at, _)| (at.clone(), self.winner(at)))
            .collect();
        let is_misstated = |(at, stated): &(Position, Option<Winner>)| {
            stated.is_some_and(|w| w != self.winner(at))
        };
        if verified.starts != starts || statement.starts.iter().any(is_misstated) {
            return Some("a start".into());
        }
        for (position, winner) in &self.analysis.winners {
            if verified
                .facts
                .winner(&rules, position)
                .unwrap()
                .is_some_and(|found| found != *winner)
            {
                return Some(format!("the winner of {position:?}"));
            }
        }
        for size in 1..HEAPS {
            if verified
                .facts
                .nim(&rules, size)
                .unwrap()
                .is_some_and(|found| found != self.nim(size))
            {
                return Some(format!("the value of {size}"));
            }
        }
        let value = |(_, answer): &(String, Answer)| match *answer {
            Answer::Number(number) => number,
            Answer::Truth(truth) => truth.into(),
        };
        if Vec::from_iter(verified.answers.iter().map(value)) != statement.asked(self) {
            return Some("an answer".into());
        }
        statement
            .false_claim(Some(self))
            .map(|name| format!("claim {name}"))
    }
}

impl Answers for Truth {
    fn answer(&self, question: &str, arguments: &[i64]) -> i64 {
        let is = |winner| {
            self.game
                .position(arguments.to_vec())
                .is_some_and(|at| self.winner(&at) == winner)
        };
        match (question, arguments) {
            ("nim", &[size]) => self.nim(size),
            ("periodic", &[period, from]) => {
                i64::from(period >= 1 && (from..HEAPS).all(|n| self.nim(n) == self.nim(n + period)))
            }
            ("losing", _) => is(Winner::Second).into(),
            ("drawn", _) => is(Winner::Draw).into(),
            _ => is(Winner::First).into(),
        }
    }

    fn positions(&self) -> Vec<Position> {
        self.game.positions_up_to(MOST)
    }
}
