//! Translates conditions of the game language into Walnut's first-order logic.

use super::sum::Sum;
use super::text::{FALSE, TRUE, all, any, bind, call, implies, not};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use winproof_verify::Numeration;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Comparison::{AtLeast, AtMost, Equal, Less, Unequal};
use winproof_verify::syntax::{Binder, Expr, Kind, Op, Question, Range, Variable};
use winproof_verify::{Result, undecided};

/// The helpers of one comparison, in order: each entry's formula gives its variables their values.
#[derive(Default)]
pub struct Helpers(pub Vec<(Vec<Sum>, String)>);

pub struct Translator<'a> {
    pub rules: Rules<'a>,
    pub prefix: &'a str,
    /// That of the automaton, in which Walnut works.
    pub numeration: Numeration,
    variables: Cell<usize>,
    /// The functions on bits that have been used, and so need a `reg` command.
    pub bitwise: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Translator<'a> {
    pub fn new(rules: Rules<'a>, prefix: &'a str, numeration: Numeration) -> Translator<'a> {
        Translator {
            rules,
            prefix,
            numeration,
            variables: Cell::new(0),
            bitwise: RefCell::default(),
        }
    }

    /// A new variable. Walnut reads a capital A, E or I as a quantifier, and wants a letter first.
    pub fn fresh(&self, name: &str) -> Sum {
        let number = self.variables.replace(self.variables.get() + 1);
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        Sum::variable(format!(
            "{}_{number}",
            if letters.is_empty() {
                "v".into()
            } else {
                letters.to_lowercase()
            }
        ))
    }

    pub fn atom(&self, body: impl FnOnce(&mut Helpers) -> Result<String>) -> Result<String> {
        let mut helpers = Helpers::default();
        let body = body(&mut helpers)?;
        // Definitions are written out at each call, so the text could grow without bound.
        self.rules.budget.keep(
            50 * (body.len()
                + helpers
                    .0
                    .iter()
                    .map(|(_, value)| value.len())
                    .sum::<usize>()),
        )?;
        Ok(helpers.0.into_iter().rfold(body, |inner, (names, value)| {
            bind('E', &names, all([value, inner]))
        }))
    }

    /// The value of an expression that is plain arithmetic on constants. Quantifiers are left for Walnut to decide.
    pub fn constant(&self, expr: &Expr, scope: &[Sum]) -> Result<Option<i64>> {
        self.rules.budget.spend(1000)?;
        let varies = expr.contains(|kind| match kind {
            Kind::Variable(variable) => scope
                .get(variable.slot)
                .is_some_and(|sum| sum.as_constant().is_none()),
            _ => matches!(
                kind,
                Kind::Ask(..) | Kind::Bind(Binder::Forall | Binder::Exists, ..)
            ),
        });
        let mut slots = scope
            .iter()
            .map(|sum| sum.as_constant().unwrap_or(0))
            .collect();
        if varies {
            Ok(None)
        } else {
            self.rules.value(expr, &mut slots).map(Some)
        }
    }

    pub fn inexpressible<T>(&self, expr: &Expr) -> Result<T> {
        let cause = format!("Walnut cannot express `{}`", self.rules.game.show(expr));
        undecided(expr.span, cause)
    }

    pub fn condition(&self, expr: &Expr, scope: &[Sum]) -> Result<String> {
        if let Some(truth) = self.constant(expr, scope)? {
            return Ok(if truth != 0 { TRUE } else { FALSE }.into());
        }
        let part = |expr| self.condition(expr, scope);
        match &expr.kind {
            Kind::Call(index, arguments) => self.atom(|helpers| {
                self.condition(
                    &self.rules.game.definitions[*index].body,
                    &self.numbers(arguments, scope, helpers)?,
                )
            }),
            Kind::Apply(Op::Not, operand) => Ok(not(&part(&operand[0])?)),
            Kind::Apply(Op::And, both) => Ok(all([part(&both[0])?, part(&both[1])?])),
            Kind::Apply(Op::Or, both) => Ok(any([part(&both[0])?, part(&both[1])?])),
            Kind::Apply(Op::Implies, both) => Ok(implies(&part(&both[0])?, &part(&both[1])?)),
            Kind::Apply(Op::Iff, both) => {
                Ok(format!("({} <=> {})", part(&both[0])?, part(&both[1])?))
            }
            Kind::If(parts) => {
                let condition = part(&parts[0])?;
                Ok(any([
                    all([not(&condition), part(&parts[2])?]),
                    all([condition, part(&parts[1])?]),
                ]))
            }
            Kind::Chain(operands, comparisons) => {
                let link = |(pair, comparison): (&[Expr], _)| {
                    self.atom(|helpers| {
                        self.number(&pair[0], scope, helpers)?
                            .compare(comparison, &self.number(&pair[1], scope, helpers)?)
                    })
                };
                operands
                    .windows(2)
                    .zip(comparisons.iter().copied())
                    .map(link)
                    .collect::<Result<Vec<_>>>()
                    .map(all)
            }
            Kind::In(item, range) => self.atom(|helpers| {
                let item = self.number(item, scope, helpers)?;
                within(&item, range, &self.numbers(range.parts(), scope, helpers)?)
            }),
            Kind::Bind(Binder::Forall, variable, None, body) => {
                let variable = [self.fresh(&variable.name)];
                Ok(bind(
                    'A',
                    &variable,
                    self.condition(body, &[scope, &variable].concat())?,
                ))
            }
            Kind::Bind(Binder::Forall, variable, range, body) => Ok(not(&self.some(
                variable,
                range.as_ref(),
                scope,
                &|scope| Ok(not(&self.condition(body, scope)?)),
            )?)),
            Kind::Bind(Binder::Exists, variable, range, body) => {
                self.some(variable, range.as_ref(), scope, &|scope| {
                    self.condition(body, scope)
                })
            }
            Kind::Ask(question, arguments) => self.atom(|helpers| {
                self.ask(
                    *question,
                    &self.numbers(arguments, scope, helpers)?,
                    helpers,
                )
            }),
            _ => self.inexpressible(expr),
        }
    }

    /// Says that `body` holds for some value of a new variable.
    pub fn some(
        &self,
        variable: &Variable,
        range: Option<&Range>,
        scope: &[Sum],
        body: &dyn Fn(&[Sum]) -> Result<String>,
    ) -> Result<String> {
        let (bound, with) = (self.fresh(&variable.name), |value: &Sum| {
            body(&[scope, std::slice::from_ref(value)].concat())
        });
        let Some(range) = range else {
            return with(&bound).map(|body| bind('E', &[bound], body));
        };
        self.atom(|helpers| {
            let parts = self.numbers(range.parts(), scope, helpers)?;
            if matches!(range, Range::List(_)) {
                return parts.iter().map(with).collect::<Result<Vec<_>>>().map(any);
            }
            // A range that may start below 0 is counted from its start.
            let value = if parts[0].is_natural() {
                bound.clone()
            } else {
                parts[0].plus(1, &bound)?
            };
            Ok(bind(
                'E',
                &[bound],
                all([within(&value, range, &parts)?, with(&value)?]),
            ))
        })
    }

    pub fn ask(
        &self,
        question: Question,
        arguments: &[Sum],
        helpers: &mut Helpers,
    ) -> Result<String> {
        let zero = Sum::default();
        if question == Question::Periodic {
            let offset = self.fresh("n");
            let size = arguments[1].plus(1, &offset)?;
            let repeats = self.atom(|helpers| {
                let later = self.nim_sum(&[size.plus(1, &arguments[0])?], helpers)?;
                self.nim_sum(&[size], helpers)?.compare(Equal, &later)
            })?;
            return Ok(all([
                zero.compare(Less, &arguments[0])?,
                bind('A', &[offset], repeats),
            ]));
        }
        let verdict = if self.rules.game.is_sum() {
            self.nim_sum(arguments, helpers)?.compare(
                if question == Question::Losing {
                    Equal
                } else {
                    Unequal
                },
                &zero,
            )?
        } else {
            let sizes = arguments
                .iter()
                .map(|size| self.clamped(size, helpers))
                .collect::<Result<Vec<_>>>()?;
            call(self.prefix, question.text(), &sizes)
        };
        Ok(all([none_negative(arguments)?, verdict]))
    }
}

pub fn none_negative(numbers: &[Sum]) -> Result<String> {
    let doubtful = numbers.iter().filter(|number| !number.is_natural());
    doubtful
        .map(|number| number.compare(AtLeast, &Sum::default()))
        .collect::<Result<Vec<_>>>()
        .map(all)
}

/// `parts` are the values of the range's ends, or of its list.
fn within(item: &Sum, range: &Range, parts: &[Sum]) -> Result<String> {
    match range {
        Range::Interval(_) => Ok(all([
            item.compare(AtLeast, &parts[0])?,
            item.compare(AtMost, &parts[1])?,
        ])),
        Range::List(_) => parts
            .iter()
            .map(|part| item.compare(Equal, part))
            .collect::<Result<Vec<_>>>()
            .map(any),
    }
}
