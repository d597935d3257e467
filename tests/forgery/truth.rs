//! What is really true of a game, by brute force on small positions.

use crate::common::analysis::Analysis;
use crate::common::games::RandomGame;
use std::cell::RefCell;
use std::collections::BTreeMap;
use winproof_verify::language::{Binder, Game, Kind, Position, Question, Rules, parse};
use winproof_verify::{Budget, Limits, Verified, Winner};

/// Nim-values are recomputed up to this heap, which is far past every period that a forgery claims.
const HEAPS: i64 = 150;

pub struct Truth {
    text: String,
    pub game: Game,
    pub analysis: Analysis,
    other_winners: RefCell<BTreeMap<Position, Winner>>,
    values: RefCell<Vec<i64>>,
}

impl Truth {
    pub fn new(game: &RandomGame) -> Truth {
        let (text, analysis) = (game.rules(), Analysis::of(&game.text()));
        let game = parse(&text, &Limits::DEFAULT).unwrap();
        Truth { text, game, analysis, other_winners: RefCell::default(), values: vec![0].into() }
    }

    fn winner(&self, position: &[i64]) -> Winner {
        let mut others = self.other_winners.borrow_mut();
        if !self.analysis.winners.contains_key(position) && !others.contains_key(position) {
            others.extend(Analysis::of(&format!("{}start {}", self.text, self.game.shape.spell(position))).winners);
        }
        *self.analysis.winners.get(position).unwrap_or_else(|| &others[position])
    }

    fn nim(&self, rules: &Rules, size: i64) -> i64 {
        let mut values = self.values.borrow_mut();
        for next in values.len() as i64..=size {
            let value = |option: &Position| option.iter().fold(0, |sum, heap| sum ^ values[*heap as usize]);
            let taken: Vec<i64> = rules.options(&[next]).unwrap().0.iter().map(value).collect();
            values.push((0..).find(|value| !taken.contains(value)).unwrap());
        }
        values[size.max(0) as usize]
    }

    fn answer(&self, rules: &Rules, question: Question, arguments: &[i64]) -> i64 {
        let mut sizes = arguments.to_vec();
        let mut is = |winner| i64::from(rules.normalise(&mut sizes).unwrap() && self.winner(&sizes) == winner);
        match (question, arguments) {
            (Question::Nim, &[size]) => self.nim(rules, size),
            (Question::Periodic, &[period, from]) => {
                i64::from(period >= 1 && (from..HEAPS).all(|n| self.nim(rules, n) == self.nim(rules, n + period)))
            }
            (Question::Losing, _) => is(Winner::Second),
            _ => is(Winner::First),
        }
    }

    /// Something false that the verifier accepted, or would conclude from the evidence if it were asked.
    pub fn lie_in(&self, verified: &Verified) -> Option<String> {
        let budget = Budget::new(Limits::DEFAULT);
        let rules = Rules::new(&verified.game, &budget);
        let stated = verified.game.starts.iter().map(|start| start.winner);
        for ((position, winner), stated) in verified.starts.iter().zip(stated) {
            if *winner != self.winner(position) || stated.is_some_and(|stated| stated != *winner) {
                return Some(format!("start {position:?}"));
            }
        }
        for (position, winner) in &self.analysis.winners {
            if verified.facts.winner(&rules, position).unwrap().is_some_and(|found| found != *winner) {
                return Some(format!("the winner of {position:?}"));
            }
        }
        for size in 1..HEAPS {
            if verified.facts.nim(&rules, size).unwrap().is_some_and(|found| found != self.nim(&rules, size)) {
                return Some(format!("the value of {size}"));
            }
        }
        let answer = |question, arguments: &[i64]| Ok(self.answer(&rules, question, arguments));
        let eval = Rules { answer: &answer, ..rules };
        let holds = |claim: &&winproof_verify::language::Claim| match &claim.condition.kind {
            Kind::Bind(Binder::Forall, _, None, body) => (0..9).all(|n| eval.holds(body, &mut vec![n]).unwrap()),
            _ => eval.holds(&claim.condition, &mut Vec::new()).unwrap(),
        };
        verified.game.claims.iter().find(|claim| !holds(claim)).map(|claim| format!("claim {}", claim.name))
    }
}
