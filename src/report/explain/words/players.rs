//! The players, whose turn it is, and who wins.

use super::Words;
use crate::engine::term::{MOVER, Term};
use crate::report::explain::text::literal;
use crate::source::words::player;
use winproof_verify::syntax::Comparison::{Equal, Unequal};
use winproof_verify::syntax::Question;

impl Words<'_> {
    /// Player 0 or 1, for the middle of a sentence.
    pub fn player(&self, index: usize) -> String {
        literal(&player(self.game, index))
    }

    /// The same, to start a sentence. A name keeps its case.
    pub fn leading_player(&self, index: usize) -> String {
        match self.game.players {
            Some(_) => self.player(index),
            None => self.player(index).replacen('t', "T", 1),
        }
    }

    /// The player who moves first from a position.
    pub fn mover(&self, position: &[i64]) -> usize {
        usize::from(self.game.layout.mover(position) == 2)
    }

    /// The same for a position in a claim, unless that depends on a variable.
    pub(super) fn asked_mover(&self, position: &[Term]) -> Option<usize> {
        match position.last().filter(|_| self.game.layout.mover.is_some()) {
            Some(mover) => Some(usize::from(mover.as_number()? == 2)),
            None => Some(0),
        }
    }

    /// The player about to move from a position in a claim, and the other one.
    pub fn sides(&self, position: &[Term]) -> [String; 2] {
        match self.asked_mover(position) {
            Some(mover) => [mover, 1 - mover].map(|index| self.player(index)),
            None => ["the player who moves first", "the player who moves second"].map(String::from),
        }
    }

    /// `mover == Alice`
    pub(super) fn turn(&self, term: &Term) -> Option<String> {
        let Term::Chain(both, links) = term else {
            return None;
        };
        let player = both[1].as_number().filter(|_| both[0].is_variable(MOVER))?;
        let index = match (&links[..], player) {
            ([Equal], 1) | ([Unequal], 2) => 0,
            ([Equal], 2) | ([Unequal], 1) => 1,
            _ => return None,
        };
        Some(format!("it is {}'s turn", self.player(index)))
    }

    fn with_start(&self, outcome: String, position: &[Term]) -> String {
        match self.starting_from(position) {
            Some(start) => format!("{outcome} {start}"),
            None => outcome,
        }
    }

    pub(super) fn outcome(&self, question: Question, position: &[Term]) -> String {
        let winner = &self.sides(position)[usize::from(question == Question::Losing)];
        match question {
            Question::Drawn => self.with_start("the game is a draw".into(), position),
            _ => self.with_start(format!("{winner} wins"), position),
        }
    }

    pub(super) fn denied_outcome(&self, question: Question, position: &[Term]) -> String {
        let winner = &self.sides(position)[usize::from(question == Question::Losing)];
        match question {
            Question::Drawn => self.with_start("the game is not a draw".into(), position),
            _ => self.with_start(format!("{winner} cannot force a win"), position),
        }
    }

    /// A question about the position in hand, or its denial.
    pub(super) fn outcome_here(&self, question: Question, holds: bool) -> String {
        match (question, holds) {
            (Question::Losing, true) => "the player to move loses",
            (Question::Losing, false) => "the player to move can avoid losing",
            (Question::Winning, true) => "the player to move wins",
            (Question::Winning, false) => "the player to move cannot force a win",
            (_, true) => "the game is a draw",
            (_, false) => "the game is not a draw",
        }
        .into()
    }
}
