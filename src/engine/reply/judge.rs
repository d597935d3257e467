//! Puts guesses to the verifier, as further claims of the game.

use super::{Frame, Scope, Template};
use crate::engine::term::{Name, Reader, Term, Values, spell};
use crate::source::edit::append;
use std::cell::Cell;
use winproof_verify::meaning::{Rules, parse};
use winproof_verify::syntax::Comparison::{Equal, Less};
use winproof_verify::syntax::{Binder, Game, Op, Question};
use winproof_verify::{Budget, Error, Facts, Limits, Result, Winner, claims};

/// The most steps for one claim, and for all of them.
const CLAIM_STEPS: u64 = 200_000_000;
const ALL_STEPS: u64 = 600_000_000;
/// A larger counterexample has too many moves to learn from.
const LARGEST_EXAMPLE: i64 = 1 << 14;

pub enum Verdict {
    Proved,
    FalseAt(Vec<i64>),
    Unknown,
}

pub struct Judge<'a> {
    text: &'a str,
    pub game: &'a Game,
    facts: &'a Facts,
    pub frame: &'a Frame,
    pub scope: &'a Scope,
    limits: Limits,
    steps_left: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub fn new(
        text: &'a str,
        game: &'a Game,
        facts: &'a Facts,
        frame: &'a Frame,
        scope: &'a Scope,
        limits: &Limits,
    ) -> Judge<'a> {
        Judge {
            text,
            game,
            facts,
            frame,
            scope,
            limits: *limits,
            steps_left: Cell::new(limits.steps.min(ALL_STEPS)),
        }
    }

    /// Whether the player to move loses. `None` if the point is not a position, or is not settled.
    /// With a target, whether that is met, and `None` if it is above the value.
    pub fn is_losing(&self, point: &[i64]) -> Option<bool> {
        let budget = Budget::new(self.limits);
        let rules = Rules::new(self.game, &budget);
        if self.frame.has_target {
            let pieces = point[..1].iter().chain(&point[2..]);
            let add = |sum, piece: &i64| Some(sum ^ self.facts.nim(&rules, *piece).ok()??);
            let value = pieces.into_iter().try_fold(0, add)?;
            return (value >= point[1]).then_some(value == point[1]);
        }
        let mut position = point.to_vec();
        if !rules.normalise(&mut position).ok()? {
            return None;
        }
        let winner = self.facts.winner(&rules, &position).ok()??;
        Some(winner == Winner::Second)
    }

    /// The condition that a move should bring about.
    pub fn is_goal(&self, numbers: Vec<Term>) -> Term {
        if !self.frame.has_target {
            return Term::Ask(Question::Losing, numbers);
        }
        let values = numbers[..1].iter().chain(&numbers[2..]).map(nim_value);
        Term::apply(Op::Xor, values).is(Equal, &numbers[1])
    }

    /// The condition that the player to move wins, but has still to make a move.
    pub fn must_move(&self, numbers: &[Term]) -> Term {
        if self.frame.has_target {
            return numbers[1].is(Less, &nim_value(&numbers[0]));
        }
        let is_over = self.frame.is_over.with(&self.frame.names, numbers);
        Term::all([
            Term::Ask(Question::Winning, numbers.to_vec()),
            is_over.negated(),
        ])
    }

    /// Judges that, in every position of the scope, `given` implies `then`.
    pub fn everywhere(&self, given: Term, then: Term) -> Verdict {
        let range = match self.scope {
            Scope::Total(_) | Scope::Positive(_) => self.scope.condition(self.frame),
            Scope::Everywhere | Scope::UpTo(_) => Term::Truth(true),
        };
        let given = Term::all([range, self.frame.domain.clone(), given]);
        self.for_all(&self.scope.ranges(self.frame), given, then)
    }

    /// A number of the position that every move is proved to lower.
    pub fn falling_number(&self) -> Option<Term> {
        let frame = self.frame;
        let falls = |(index, number): &(usize, Term)| {
            let lowers = |template: &Template| {
                let chosen = Term::variables(&template.choice_names());
                let is_lower = frame.after(template, &chosen)[*index].is(Less, number);
                let is_legal = frame.is_legal(template, &chosen);
                Term::any([is_legal.negated(), is_lower]).bound(Binder::Forall, &template.ranges())
            };
            let always = Term::all(frame.moves.iter().map(lowers));
            matches!(self.everywhere(Term::Truth(true), always), Verdict::Proved)
        };
        let numbers = frame.sizes().into_iter().filter(|_| frame.heaps < 2);
        numbers.enumerate().find(falls).map(|(_, number)| number)
    }

    /// Whether it is proved that every position is in the scope.
    pub fn covers_the_game(&self) -> bool {
        let variables = Scope::Everywhere.ranges(self.frame);
        let inside = self.scope.condition(self.frame);
        let verdict = self.for_all(&variables, self.frame.domain.clone(), inside);
        self.game.layout.width().is_some() && matches!(verdict, Verdict::Proved)
    }

    fn for_all(&self, variables: &[(Name, Option<Values>)], given: Term, then: Term) -> Verdict {
        let claim = Term::any([given.negated(), then]).bound(Binder::Forall, variables);
        let mut limits = self.limits;
        limits.steps = CLAIM_STEPS.min(self.steps_left.get());
        let budget = Budget::new(limits);
        let checked = self.parsed(&spell(&claim, self.game)).and_then(|game| {
            let claim = &game.claims[game.claims.len() - 1];
            claims::check(&Rules::new(&game, &budget), self.facts, claim)
        });
        let left = self.steps_left.get().saturating_sub(budget.spent());
        self.steps_left.set(left);
        match checked.map_err(|error| *error) {
            Ok(()) => Verdict::Proved,
            Err(Error::FalseClaim { values, .. })
                if values.len() >= variables.len()
                    && values.iter().all(|(_, n)| *n <= LARGEST_EXAMPLE) =>
            {
                Verdict::FalseAt(values[..variables.len()].iter().map(|(_, n)| *n).collect())
            }
            Err(_) => Verdict::Unknown,
        }
    }

    /// Reads a claim that is written in the game language.
    pub fn read(&self, claim: &str) -> Option<Term> {
        let game = self.parsed(claim).ok()?;
        Some(Reader::new(&game).term(&game.claims.last()?.condition))
    }

    /// The game with one more claim, which is its last.
    fn parsed(&self, claim: &str) -> Result<Game> {
        let mut name = String::from("further");
        while self.game.claims.iter().any(|other| other.name == name) {
            name.push('_');
        }
        let text = append(self.text, &format!("claim {name}: {claim}"));
        parse(&text, &self.limits)
    }
}

fn nim_value(heap: &Term) -> Term {
    Term::Ask(Question::Nim, vec![heap.clone()])
}
