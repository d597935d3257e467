//! What is really true of a game, by brute force on small positions and with none of the verifier's code.

use super::forge::below;
use crate::common::analysis::Analysis;
use crate::common::dice::Dice;
use crate::common::games::RandomGame;
use crate::common::puzzles::MOST;
use crate::common::reference::{Answers, Collection, Position, Reference};
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::meaning::Rules;
use winproof_verify::{Answer, Budget, Limits, Verified, Winner};

/// Nim-values are recomputed up to this heap, which is far past every period that a forgery claims.
const HEAPS: i64 = 80;
/// Beside what play reaches, small positions are solved until there are this many.
const SOLVED: usize = 250;

pub struct Truth {
    pub game: Reference,
    pub analysis: Analysis,
    /// The positions that can be reached from the starts, in ascending order.
    pub in_play: Vec<Position>,
    listed: OnceCell<Vec<Position>>,
    other_winners: RefCell<BTreeMap<Position, Winner>>,
    values: RefCell<BTreeMap<i64, Option<i64>>>,
}

fn longest_row(game: &Reference) -> usize {
    if game.shape().values == Some(2) { 5 } else { 4 }
}

/// Positions that evidence for all sizes speaks of, smallest first.
fn small_positions(game: &Reference, is_puzzle: bool) -> Vec<Position> {
    let shape = game.shape();
    let mut positions = match shape.collection {
        Collection::Row(None) if shape.values.is_some() => {
            game.positions_up_to(longest_row(game) as i64)
        }
        _ if is_puzzle => game.positions_up_to(MOST),
        Collection::Heaps(None) => {
            let pairs = (1..=7).flat_map(|b| (1..=b).map(move |a| vec![a, b]));
            let single = (1..=40).map(|size| vec![size]);
            Vec::from_iter(
                game.positions_up_to(3)
                    .into_iter()
                    .chain(pairs)
                    .chain(single),
            )
        }
        other => game.positions_up_to([40, 8, 4][other.length().unwrap() + shape.state.len() - 1]),
    };
    positions.sort_by_key(|position| match shape.collection {
        Collection::Row(None) => position.len() as i64,
        _ => position.iter().sum(),
    });
    positions
}

impl Truth {
    pub fn new(subject: &RandomGame) -> Truth {
        let game = Reference::read(&subject.rules());
        let starts = subject.starts.iter();
        let mut analysis = Analysis::from(
            &game,
            starts.filter_map(|text| game.read_position(text)).collect(),
        );
        let in_play = analysis.options.keys().cloned().collect();
        for position in small_positions(&game, subject.is_puzzle()) {
            if analysis.options.len() < SOLVED {
                analysis.reach(&game, position);
            }
        }
        analysis.decide();
        Truth {
            game,
            analysis,
            in_play,
            listed: OnceCell::new(),
            other_winners: RefCell::default(),
            values: RefCell::default(),
        }
    }

    pub fn longest_row(&self) -> usize {
        longest_row(&self.game)
    }

    pub fn some_position(&self, dice: &mut Dice) -> Position {
        self.in_play[below(dice, self.in_play.len())].clone()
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

    /// `None` if play from the heap can leave one that is no smaller.
    pub fn nim(&self, size: i64) -> Option<i64> {
        if size < 1 {
            return Some(0);
        }
        if let Some(value) = self.values.borrow().get(&size) {
            return *value;
        }
        let add = |sum, heap: &i64| Some(sum ^ (*heap < size).then(|| self.nim(*heap))??);
        let options = self.game.options(&[size]).0;
        let taken = options.iter().map(|option| option.iter().try_fold(0, add));
        let taken: Option<BTreeSet<i64>> = taken.collect();
        let value = taken.and_then(|taken| (0..).find(|value| !taken.contains(value)));
        self.values.borrow_mut().insert(size, value);
        value
    }

    /// Whether a heap from some size on can stand in for one that is a period larger, as far as is solved.
    fn is_periodic(&self, period: i64, from: i64) -> bool {
        if self.winner(&[]) == Winner::Second {
            return (from..HEAPS).all(|n| self.nim(n) == self.nim(n + period));
        }
        let winners = &self.analysis.winners;
        let agrees = |position: &Position, at: usize| {
            let mut smaller = position.clone();
            smaller[at] -= period;
            smaller[at] < from
                || self.winner(&self.game.position(smaller).unwrap()) == winners[position]
        };
        (winners.keys()).all(|position| (0..position.len()).all(|at| agrees(position, at)))
    }

    /// Something false that the verifier would conclude from the evidence, if it were asked.
    pub fn lie_in_facts(&self, verified: &Verified) -> Option<String> {
        let budget = Budget::new(Limits::DEFAULT);
        let rules = Rules::new(&verified.game, &budget);
        for (position, winner) in &self.analysis.winners {
            let known = verified.facts.known(&rules, position).unwrap();
            if known.is(*winner) == Some(false) {
                return Some(format!("the winner of {position:?}"));
            }
        }
        let is_wrong = |size: &i64| {
            let found = verified.facts.nim(&rules, *size).unwrap();
            found.is_some() && found != self.nim(*size)
        };
        let wrong = (1..HEAPS).find(is_wrong);
        wrong.map(|size| format!("the value of {size}"))
    }

    /// Something false that the verifier accepted of `text`.
    pub fn lie_in_statement(&self, text: &str, verified: &Verified) -> Option<String> {
        if text.ends_with(super::statement::TRIVIAL) {
            return None;
        }
        let statement = Reference::read(text);
        let starts = statement.starts.iter();
        let starts = Vec::from_iter(starts.map(|(at, _)| (at.clone(), self.winner(at))));
        let is_misstated = |(at, stated): &(Position, Option<Winner>)| {
            stated.is_some_and(|w| w != self.winner(at))
        };
        if verified.starts != starts || statement.starts.iter().any(is_misstated) {
            return Some("a start".into());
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
            ("nim", &[size]) => self.nim(size).expect("the heap has a nim-value"),
            ("periodic", &[period, from]) => (period >= 1 && self.is_periodic(period, from)).into(),
            ("losing", _) => is(Winner::Second).into(),
            ("drawn", _) => is(Winner::Draw).into(),
            _ => is(Winner::First).into(),
        }
    }

    fn positions(&self) -> Vec<Position> {
        let list = || {
            let solved = self.analysis.winners.keys().cloned();
            let all = BTreeSet::from_iter(solved.chain(self.game.positions_up_to(MOST)));
            all.into_iter().collect()
        };
        self.listed.get_or_init(list).clone()
    }

    fn largest_tried(&self) -> i64 {
        match self.game.shape().collection {
            Collection::Row(None) => 4,
            _ => 8,
        }
    }
}
