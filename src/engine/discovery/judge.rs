//! Puts guesses to the verifier, sparingly: checking a wrong guess can cost far more than the table did.

use super::diagram::Diagrams;
use super::guess::{Sample, guess};
use crate::engine::closed_form::{ClosedForm, SMALL, numerals};
use crate::source::words::grouped;
use winproof_verify::meaning::Rules;
use winproof_verify::{Automaton, Budget, Digits, Error, Evidence, Limits, Numeration, Result};

/// The steps for checking a guess that no larger table has yet repeated, beyond a share of the work so far.
const FIRST_LOOK: u64 = 2_000_000;

/// The most transitions in a guess.
const LARGEST: usize = 1 << 20;

pub struct Judge<'a> {
    rules: Rules<'a>,
    /// What the verifier may spend on one guess.
    limits: Limits,
    /// The guesses from the table before.
    previous: Vec<Evidence>,
    /// Guesses that are not worth checking again.
    dismissed: Vec<Evidence>,
    /// The states of a guess that tables agree on, but whose check reached a limit.
    unchecked: Option<usize>,
    depth: Option<u8>,
}

impl<'a> Judge<'a> {
    pub fn new(rules: Rules<'a>, limits: Limits) -> Judge<'a> {
        Judge {
            rules,
            limits,
            previous: Vec::new(),
            dismissed: Vec::new(),
            unchecked: None,
            depth: None,
        }
    }

    /// Guesses in each digit order that evidence may have, and checks the smaller guess first.
    pub fn try_table(
        &mut self,
        diagrams: &mut Diagrams,
        table: Sample,
        evidence: impl Fn(Automaton) -> Evidence,
    ) -> Result<Option<ClosedForm>> {
        self.depth = Some(table.depth);
        let mut guesses = Vec::new();
        let orders = match diagrams.numeration.is_binary() {
            true => &[Digits::Lsd, Digits::Msd][..],
            false => &[Digits::Msd],
        };
        for digits in orders {
            let most_states = LARGEST / diagrams.letters().len();
            guesses.extend(guess(diagrams, table, *digits, most_states)?.map(&evidence));
        }
        guesses.sort_by_key(|guess| guess.summary().states.max(Some(SMALL)));
        let previous = std::mem::replace(&mut self.previous, guesses.clone());
        for guess in guesses {
            let is_repeated = previous.contains(&guess);
            if let Some(proved) = self.try_guess(guess, is_repeated)? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    pub fn try_guess(&mut self, guess: Evidence, is_repeated: bool) -> Result<Option<ClosedForm>> {
        if self.dismissed.contains(&guess) {
            return Ok(None);
        }
        let (work, mut limits) = (self.rules.budget, self.limits);
        let left = work.limits.steps - work.spent();
        limits.steps = limits.steps.min(if is_repeated {
            left
        } else {
            left.min(FIRST_LOOK + work.spent() / 8)
        });
        let budget = Budget::new(limits);
        let error = match ClosedForm::check(self.rules.game, guess.clone(), &budget) {
            Ok(rule) => return Ok(Some(rule)),
            Err(error) => error,
        };
        let is_unfinished = matches!(*error, Error::Limit { .. });
        if is_unfinished && is_repeated {
            self.unchecked = guess.summary().states;
        }
        if is_repeated || !is_unfinished {
            self.dismissed.push(guess);
        }
        work.spend(usize::try_from(budget.spent()).unwrap_or(usize::MAX))?;
        Ok(None)
    }

    /// What was tried.
    pub fn account(&self, numeration: &Numeration) -> String {
        let Some(depth) = self.depth else {
            return "the search did not get as far as a first table".into();
        };
        let solved = format!(
            "the search solved the game for all sizes below {}",
            grouped(numeration.places()[usize::from(depth)] as u64)
        );
        match self.unchecked {
            Some(states) => {
                format!("{solved}, but could not finish checking a guess of {states} states")
            }
            None if !numeration.is_binary() => format!(
                "{solved}, but no automaton that it guessed in {} was right",
                numerals::name(numeration)
            ),
            None => format!(
                "{solved} and tried both digit orders, but no automaton that it guessed was right"
            ),
        }
    }
}
