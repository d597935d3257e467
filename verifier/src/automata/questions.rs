//! What formulas mean where each track holds a number: cells, quantifiers, and the questions that evidence answers.

use super::formula::Test;
use super::term::beyond;
use super::{AllSizes, Arithmetic, Dfa, Formulas, Linear, Logic, Term};
use crate::error::{Result, fit, rejected};
use crate::meaning::Rules;
use crate::syntax::Comparison::{AtLeast, Equal, Unequal};
use crate::syntax::{Expr, Op, Question, Range};
use crate::winner::Winner;

pub(super) const NO_EVIDENCE: &str = "a claim about all sizes needs evidence about all sizes";
const TOO_MANY_HEAPS: &str = "a claim asks about more heaps than the evidence reads";

impl<'a> Formulas<'a> for Logic<'a> {
    fn rules(&self) -> &Rules<'a> {
        &self.rules
    }

    fn cell(&self, indices: &[Term]) -> Result<Term> {
        let cells = self.cells()?;
        let mut value = Term::constant(-1);
        for (track, place) in cells.iter().zip(self.cell_indices()) {
            value = self.choose(
                self.all_equal(indices, &place)?,
                Term::variable(*track),
                value,
            )?;
        }
        Ok(value)
    }

    fn length(&self) -> Result<Term> {
        fit(self.cells()?.len()).map(Term::constant)
    }

    fn mover(&self) -> Result<Term> {
        match self.position.last() {
            Some(track) => Ok(Term::variable(*track)),
            None => beyond("the player to move beside any number of heaps or cells"),
        }
    }

    fn sum(&self, _: &Range, _: &Expr, _: &[Term]) -> Result<Term> {
        beyond("`sum`")
    }

    fn nim_sum(&self, heaps: &[Term]) -> Result<Term> {
        let Some(AllSizes::NimValues(values)) = self.evidence else {
            return rejected("coverage", NO_EVIDENCE);
        };
        let Some((first, others)) = heaps.split_first() else {
            return Ok(Term::constant(0));
        };
        let mut sum = self.call(&values.set, &[first])?;
        for heap in others {
            sum = self.apply(Op::Xor, &sum, &self.call(&values.set, &[heap])?)?;
        }
        Ok(sum)
    }

    fn ask(&self, question: Question, arguments: Option<&[Expr]>, scope: &[Term]) -> Result<Dfa> {
        #[cfg(feature = "invariants")]
        if let Some(possible) = self.possible {
            return self.ask_in_doubt(possible, question, arguments, scope);
        }
        let sizes = self.asked(arguments, scope)?;
        match question {
            Question::Losing => self.is_won_by(Winner::Second, &sizes),
            Question::Winning => self.is_won_by(Winner::First, &sizes),
            Question::Drawn => self.is_won_by(Winner::Draw, &sizes),
            Question::Periodic => self.periodic(&sizes[0], &sizes[1]),
            Question::Nim => unreachable!("the parser gives this the type of a number"),
        }
    }

    fn some(&self, range: Option<&Range>, scope: &[Term], body: Test) -> Result<Dfa> {
        let track = self.variable();
        // Only a variable with a range may be negative.
        let signs = if range.is_some() { 2 } else { 1 };
        self.any(Linear::signed(track).into_iter().take(signs), |value| {
            let value = Term::from(value);
            let allowed = self.all(range, |range| {
                self.within(&value, range, &self.numbers(range.parts(), scope)?)
            })?;
            if allowed.is_empty() {
                return Ok(allowed);
            }
            let holds = body(&[scope, &[value]].concat())?;
            self.exists(&self.and(&allowed, &holds)?, track)
        })
    }

    fn some_position(&self, condition: &Expr, wanted: bool, scope: &[Term]) -> Result<Dfa> {
        #[cfg(feature = "invariants")]
        if self.rules.game.layout.collection == crate::syntax::Collection::Row {
            return Ok(Dfa::constant(
                self.first_row(condition, wanted, scope)?.is_some(),
            ));
        }
        let (tracks, positions) = self.positions_where(condition, wanted, scope)?;
        self.exists_all(positions, &tracks)
    }

    #[cfg(feature = "invariants")]
    fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        self.three_valued(expr, scope)
    }
}

impl Logic<'_> {
    /// The numbers that a question is about.
    pub(super) fn asked(&self, arguments: Option<&[Expr]>, scope: &[Term]) -> Result<Vec<Term>> {
        match arguments {
            Some(arguments) => self.numbers(arguments, scope),
            None => Ok(Term::variables(&self.position)),
        }
    }

    /// Accepts where some sizes are a position with this winner.
    fn is_won_by(&self, winner: Winner, sizes: &[Term]) -> Result<Dfa> {
        let Some(evidence) = self.evidence else {
            return rejected("coverage", NO_EVIDENCE);
        };
        let is_position = self.is_position(sizes)?;
        if is_position.is_empty() {
            return Ok(is_position);
        }
        let is_losing = match evidence {
            AllSizes::LosingSet(losing) => match losing.padded(sizes, Term::constant(0)) {
                Some(sizes) => self.feed(&losing.set, &sizes)?,
                None => return rejected("coverage", TOO_MANY_HEAPS),
            },
            #[cfg(feature = "quotients")]
            AllSizes::Quotient(classes) => self.lead_to_loss(classes, 0, sizes)?,
            AllSizes::NimValues(_) => self.is(&self.nim_sum(sizes)?, Equal, 0)?,
        };
        match winner {
            Winner::Second => self.and(&is_position, &is_losing),
            Winner::First => self.without(&is_position, &is_losing),
            // All these kinds of evidence show that every position is won or lost.
            Winner::Draw => Ok(Dfa::constant(false)),
        }
    }

    pub fn periodic(&self, period: &Term, from: &Term) -> Result<Dfa> {
        let offset = self.variable();
        let size = self.apply(Op::Add, from, &Term::variable(offset))?;
        let later = self.apply(Op::Add, &size, period)?;
        let differs = self.compare(&self.nim_sum(&[size])?, Unequal, &self.nim_sum(&[later])?)?;
        self.without(
            &self.is(period, AtLeast, 1)?,
            &self.exists(&differs, offset)?,
        )
    }
}
