//! Turns a condition of the game language into the automaton of the values that satisfy it.

use super::term::beyond;
use super::{AllSizes, Dfa, Linear, Logic, Term};
use crate::cost;
use crate::error::{Result, rejected};
use crate::syntax::Comparison::{AtLeast, AtMost, Equal, Unequal};
use crate::syntax::{Binder, Expr, Kind, Op, Question, Range};
use crate::winner::Winner;

/// Accepts or refuses some numbers.
pub type Test<'a> = &'a dyn Fn(&[Term]) -> Result<Dfa>;

pub(super) const NO_EVIDENCE: &str = "a claim about all sizes needs evidence about all sizes";
const TOO_MANY_HEAPS: &str = "a claim asks about more heaps than the evidence reads";

impl Logic<'_> {
    /// The value of an expression that depends on no track and asks nothing about who wins.
    pub(super) fn constant(&self, expr: &Expr, scope: &[Term]) -> Result<Option<i64>> {
        let known: Vec<_> = scope
            .iter()
            .map(|term| term.as_linear()?.as_constant())
            .collect();
        let mut inspected = 0;
        let varies = expr.reads_position || expr.contains(|kind| {
            inspected += 1;
            let is_unknown =
                matches!(kind, Kind::Variable(variable) if known.get(variable.slot) == Some(&None));
            let is_open = matches!(kind, Kind::Bind(_, _, None, _) | Kind::Positions(..));
            is_unknown || is_open || matches!(kind, Kind::Ask(..) | Kind::AskHere(_))
        });
        self.rules
            .budget
            .spend(cost::automata::INSPECTION * inspected + scope.len())?;
        if varies {
            return Ok(None);
        }
        let mut slots = known.iter().map(|value| value.unwrap_or(0)).collect();
        self.rules.value(expr, &mut slots).map(Some)
    }

    fn body(&self, definition: usize) -> &Expr {
        &self.rules.game.definitions[definition].body
    }

    /// The numbers in a list, which may have `K x V` for a constant K.
    pub fn numbers(&self, exprs: &[Expr], scope: &[Term]) -> Result<Vec<Term>> {
        let mut numbers = Vec::new();
        for expr in exprs {
            let Kind::Copies(both) = &expr.kind else {
                numbers.push(self.number(expr, scope)?);
                continue;
            };
            let Some(Ok(count)) = self.constant(&both[0], scope)?.map(usize::try_from) else {
                return beyond(
                    Some(expr.span),
                    "a number of copies that is not a constant of 0 or more",
                );
            };
            self.rules.budget.limits.allow_depth(count)?;
            numbers.resize(numbers.len() + count, self.number(&both[1], scope)?);
        }
        Ok(numbers)
    }

    /// `scope` holds the variables in scope, by slot.
    pub fn number(&self, expr: &Expr, scope: &[Term]) -> Result<Term> {
        if let Some(value) = self.constant(expr, scope)? {
            return Ok(Term::constant(value));
        }
        match &expr.kind {
            Kind::Constant(value) => Ok(Term::constant(*value)),
            Kind::Variable(variable) => Ok(scope[variable.slot].clone()),
            Kind::Call(index, all) => self.number(self.body(*index), &self.numbers(all, scope)?),
            Kind::Apply(op, operands) => {
                let operands = self.numbers(operands, scope)?;
                let zero = Term::constant(0);
                self.apply(
                    *op,
                    &operands[0],
                    operands.get(1).unwrap_or(&zero),
                    Some(expr.span),
                )
            }
            Kind::If(parts) => self.choose(
                self.condition(&parts[0], scope)?,
                self.numbers(&parts[1..], scope)?,
            ),
            Kind::Cell(indices) => self.cell(&self.numbers(indices, scope)?, expr.span),
            Kind::Length => self.length(expr.span),
            Kind::Mover => self.mover(expr.span),
            Kind::Ask(Question::Nim, size) => self.nim_sum(&self.numbers(size, scope)?),
            Kind::Bind(..) => beyond(Some(expr.span), "`sum`"),
            Kind::Ask(
                Question::Losing | Question::Winning | Question::Drawn | Question::Periodic,
                _,
            )
            | Kind::Chain(..)
            | Kind::In(..)
            | Kind::Copies(_)
            | Kind::Positions(..)
            | Kind::AskHere(_) => {
                unreachable!("the parser does not give these the type of a number")
            }
        }
    }

    #[cfg(not(feature = "invariants"))]
    pub fn condition(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        self.two_valued(expr, scope)
    }

    /// A condition, where every question that it asks itself has an answer.
    pub(super) fn two_valued(&self, expr: &Expr, scope: &[Term]) -> Result<Dfa> {
        if let Some(truth) = self.constant(expr, scope)? {
            return Ok(Dfa::constant(truth != 0));
        }
        let part = |expr| self.condition(expr, scope);
        match &expr.kind {
            Kind::Call(index, all) => self.condition(self.body(*index), &self.numbers(all, scope)?),
            Kind::Apply(Op::Not, operand) => Ok(part(&operand[0])?.not()),
            Kind::Apply(Op::And, operands) => self.all(operands, part),
            Kind::Apply(Op::Or, operands) => self.any(operands, part),
            Kind::Apply(Op::Implies, both) => {
                Ok(self.without(&part(&both[0])?, &part(&both[1])?)?.not())
            }
            Kind::Apply(Op::Iff, both) => {
                self.combine(&part(&both[0])?, &part(&both[1])?, |a, b| a == b)
            }
            Kind::If(parts) => {
                let condition = part(&parts[0])?;
                let yes = self.and(&part(&parts[1])?, &condition)?;
                let no = self.without(&part(&parts[2])?, &condition)?;
                self.or(&yes, &no)
            }
            Kind::Chain(operands, links) => {
                let operands = self.numbers(operands, scope)?;
                self.all(operands.windows(2).zip(links), |(pair, link)| {
                    self.compare(&pair[0], *link, &pair[1])
                })
            }
            Kind::In(item, range) => self.within(&self.number(item, scope)?, range, scope),
            Kind::Bind(binder, _, range, body) => {
                // `forall` is `not exists not`.
                let flip = |set: Dfa| {
                    if *binder == Binder::Forall {
                        set.not()
                    } else {
                        set
                    }
                };
                self.some(range.as_ref(), scope, &|scope| {
                    self.condition(body, scope).map(flip)
                })
                .map(flip)
            }
            Kind::Positions(binder, body) => {
                let is_every = *binder == Binder::Forall;
                let (tracks, mut exceptions) =
                    self.positions_where(body, !is_every, scope, expr.span)?;
                for track in tracks.into_iter().rev() {
                    exceptions = self.exists(&exceptions, track)?;
                }
                Ok(if is_every {
                    exceptions.not()
                } else {
                    exceptions
                })
            }
            Kind::Ask(question, arguments) => self.ask(*question, &self.numbers(arguments, scope)?),
            Kind::AskHere(question) => self.ask(*question, &Term::variables(&self.position)),
            Kind::Apply(..)
            | Kind::Constant(_)
            | Kind::Variable(_)
            | Kind::Cell(_)
            | Kind::Length
            | Kind::Mover
            | Kind::Copies(_) => {
                unreachable!(
                    "the parser gives these the type of a number, and a constant truth has been dealt with"
                )
            }
        }
    }

    fn within(&self, item: &Term, range: &Range, scope: &[Term]) -> Result<Dfa> {
        let test = |(part, comparison)| self.compare(item, comparison, &self.number(part, scope)?);
        match range {
            Range::Interval(ends) => self.all(ends.iter().zip([AtLeast, AtMost]), test),
            Range::List(items) => self.any(items.iter().map(|part| (part, Equal)), test),
        }
    }

    /// Accepts where `body` does for some value of a new variable.
    pub fn some(&self, range: Option<&Range>, scope: &[Term], body: Test) -> Result<Dfa> {
        let track = self.variable();
        let [natural, negative] = Linear::signed(track).map(Term::from);
        // Only a variable with a range may be negative.
        let values = if range.is_some() {
            vec![natural, negative]
        } else {
            vec![natural]
        };
        self.any(values, |value| {
            let allowed = self.all(range, |range| self.within(&value, range, scope))?;
            if allowed.is_empty() {
                return Ok(Dfa::constant(false));
            }
            let holds = body(&[scope, &[value]].concat())?;
            self.exists(&self.and(&allowed, &holds)?, track)
        })
    }

    pub(super) fn all_at_least(&self, numbers: &[Term], least: i64) -> Result<Dfa> {
        self.all(numbers, |number| {
            self.compare(number, AtLeast, &Term::constant(least))
        })
    }

    fn ask(&self, question: Question, arguments: &[Term]) -> Result<Dfa> {
        match question {
            Question::Losing => self.is_won_by(Winner::Second, arguments),
            Question::Winning => self.is_won_by(Winner::First, arguments),
            Question::Drawn => self.is_won_by(Winner::Draw, arguments),
            Question::Periodic => self.periodic(&arguments[0], &arguments[1]),
            Question::Nim => unreachable!("the parser gives this the type of a number"),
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
            AllSizes::NimValues(_) => {
                self.compare(&self.nim_sum(sizes)?, Equal, &Term::constant(0))?
            }
        };
        match winner {
            Winner::Second => self.and(&is_position, &is_losing),
            Winner::First => self.without(&is_position, &is_losing),
            // All these kinds of evidence show that every position is won or lost.
            Winner::Draw => Ok(Dfa::constant(false)),
        }
    }

    /// The xor of the nim-values of some heaps.
    pub fn nim_sum(&self, heaps: &[Term]) -> Result<Term> {
        let Some(AllSizes::NimValues(values)) = self.evidence else {
            return rejected("coverage", NO_EVIDENCE);
        };
        let Some((first, others)) = heaps.split_first() else {
            return Ok(Term::constant(0));
        };
        let mut sum = self.call(&values.set, &[first])?;
        for heap in others {
            sum = self.apply(Op::Xor, &sum, &self.call(&values.set, &[heap])?, None)?;
        }
        Ok(sum)
    }

    pub fn periodic(&self, period: &Term, from: &Term) -> Result<Dfa> {
        let offset = self.variable();
        let size = self.apply(Op::Add, from, &Term::variable(offset), None)?;
        let later = self.apply(Op::Add, &size, period, None)?;
        let differs = self.compare(&self.nim_sum(&[size])?, Unequal, &self.nim_sum(&[later])?)?;
        let is_period = self.compare(period, AtLeast, &Term::constant(1))?;
        self.without(&is_period, &self.exists(&differs, offset)?)
    }
}
