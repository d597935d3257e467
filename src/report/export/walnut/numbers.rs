//! Translates numbers into linear sums. Whatever is not linear gets a helper variable and a formula that gives it its
//! one value, both of which go under an existential quantifier around the nearest comparison.

use super::formula::{Helpers, Translator};
use super::sum::Sum;
use super::text::{all, any, call, not};
use crate::engine::closed_form::numerals;
use winproof_verify::syntax::Comparison::{AtLeast, AtMost, Equal, Less};
use winproof_verify::syntax::{Expr, Kind, Op};
use winproof_verify::{Digits, Numeration, Result, undecided};

impl Translator<'_> {
    /// A number that `defines` gives one value. If that may be negative, it is a difference of two variables.
    fn helper(
        &self,
        natural: bool,
        helpers: &mut Helpers,
        defines: impl Fn(&Sum) -> Result<String>,
    ) -> Result<Sum> {
        let up = self.fresh("h");
        if natural {
            helpers.0.push((vec![up.clone()], defines(&up)?));
            return Ok(up);
        }
        let down = self.fresh("h");
        let value = up.plus(-1, &down)?;
        let formula = all([format!("({up}=0 | {down}=0)"), defines(&value)?]);
        helpers.0.push((vec![up, down], formula));
        Ok(value)
    }

    fn choose(
        &self,
        condition: &str,
        yes: &Sum,
        no: &Sum,
        natural: bool,
        helpers: &mut Helpers,
    ) -> Result<Sum> {
        self.helper(natural, helpers, |value| {
            let (yes, no) = (value.compare(Equal, yes)?, value.compare(Equal, no)?);
            Ok(any([
                all([condition.into(), yes]),
                all([not(condition), no]),
            ]))
        })
    }

    /// The number, or 0 if it is negative.
    pub fn clamped(&self, number: &Sum, helpers: &mut Helpers) -> Result<Sum> {
        if number.is_natural() {
            Ok(number.clone())
        } else {
            self.extreme(Op::Max, number, &Sum::default(), helpers)
        }
    }

    pub fn extreme(&self, op: Op, a: &Sum, b: &Sum, helpers: &mut Helpers) -> Result<Sum> {
        let natural = if op == Op::Min {
            a.is_natural() && b.is_natural()
        } else {
            a.is_natural() || b.is_natural()
        };
        self.choose(
            &a.compare(if op == Op::Min { AtMost } else { AtLeast }, b)?,
            a,
            b,
            natural,
            helpers,
        )
    }

    /// The value on the last track of an automaton.
    fn function(&self, name: &str, arguments: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        let arguments = arguments
            .iter()
            .map(|number| self.clamped(number, helpers))
            .collect::<Result<Vec<_>>>()?;
        self.helper(true, helpers, |value| {
            Ok(call(
                self.prefix,
                name,
                &[&arguments, std::slice::from_ref(value)].concat(),
            ))
        })
    }

    fn on_bits(&self, op: Op, arguments: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        let meant = match op {
            Op::Shift | Op::Lowest => &self.rules.game.numeration,
            _ => &Numeration::default(),
        };
        if *meant != self.numeration {
            let digits = numerals::name(&self.numeration);
            return undecided(
                None,
                format!(
                    "Walnut cannot express `{}` beside an automaton in {digits}",
                    op.text()
                ),
            );
        }
        if let (Op::Shift, [base]) = (op, meant.word()) {
            return Sum::default().plus((*base).into(), &self.clamped(&arguments[0], helpers)?);
        }
        self.bitwise.borrow_mut().insert(op.text());
        self.function(op.text(), arguments, helpers)
    }

    /// The xor of the nim-values of some heaps.
    pub fn nim_sum(&self, heaps: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        let mut sum = None;
        for heap in heaps {
            let value = self.function("nim", std::slice::from_ref(heap), helpers)?;
            sum = Some(if let Some(sum) = sum {
                self.on_bits(Op::Xor, &[sum, value], helpers)?
            } else {
                value
            });
        }
        Ok(sum.unwrap_or_default())
    }

    pub fn bitwise_definitions(&self, digits: Digits, system: &str) -> String {
        let any_digit_with = |least: usize, mark: u8| {
            let letters = (least..self.numeration.radix()).map(|digit| format!("[{digit},{mark}]"));
            format!("({})", Vec::from_iter(letters).join("|"))
        };
        let lowest = format!(
            "[0,0]*|{}*{}[0,0]*",
            any_digit_with(0, 0),
            any_digit_with(1, 1)
        );
        let define = |name: &&str| {
            let (tracks, pattern) = match (*name, digits) {
                ("xor", _) => (3, "([0,0,0]|[0,1,1]|[1,0,1]|[1,1,0])*"),
                ("bitand", _) => (3, "([0,0,0]|[0,1,0]|[1,0,0]|[1,1,1])*"),
                ("bitor", _) => (3, "([0,0,0]|[0,1,1]|[1,0,1]|[1,1,1])*"),
                // Beside a base, the systems that are exported have only the digits 0 and 1.
                ("shift", _) => (2, "([0,0]|[0,1][1,1]*[1,0])*"),
                ("lowest", Digits::Msd) => (2, &*lowest),
                ("lowbit" | "lowest", Digits::Lsd) | ("highbit", Digits::Msd) => {
                    (2, "[0,0]*|[0,0]*[1,1]([0,0]|[1,0])*")
                }
                _ => (2, "[0,0]*|([0,0]|[1,0])*[1,1][0,0]*"),
            };
            format!(
                "\nreg {}_{name} {} \"{pattern}\";\n",
                self.prefix,
                vec![system; tracks].join(" ")
            )
        };
        self.bitwise.borrow().iter().map(define).collect()
    }

    pub fn numbers(
        &self,
        exprs: &[Expr],
        scope: &[Sum],
        helpers: &mut Helpers,
    ) -> Result<Vec<Sum>> {
        exprs
            .iter()
            .map(|expr| self.number(expr, scope, helpers))
            .collect()
    }

    pub fn number(&self, expr: &Expr, scope: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        if let Some(value) = self.constant(expr, scope)? {
            return Ok(Sum::constant(value));
        }
        match &expr.kind {
            Kind::Variable(variable) => Ok(scope[variable.slot].clone()),
            Kind::Call(index, arguments) => {
                let arguments = self.numbers(arguments, scope, helpers)?;
                self.number(
                    &self.rules.game.definitions[*index].body,
                    &arguments,
                    helpers,
                )
            }
            Kind::Apply(op, operands) => {
                self.apply(expr, *op, &self.numbers(operands, scope, helpers)?, helpers)
            }
            Kind::If(parts) => {
                let (yes, no) = (
                    self.number(&parts[1], scope, helpers)?,
                    self.number(&parts[2], scope, helpers)?,
                );
                self.choose(
                    &self.condition(&parts[0], scope)?,
                    &yes,
                    &no,
                    yes.is_natural() && no.is_natural(),
                    helpers,
                )
            }
            Kind::Ask(_, heap) => self.nim_sum(&self.numbers(heap, scope, helpers)?, helpers),
            _ => self.inexpressible(expr),
        }
    }

    fn apply(&self, expr: &Expr, op: Op, operands: &[Sum], helpers: &mut Helpers) -> Result<Sum> {
        let (a, b, zero) = (&operands[0], &operands[operands.len() - 1], Sum::default());
        match (op, a.as_constant(), b.as_constant()) {
            (Op::Add, ..) => a.plus(1, b),
            (Op::Subtract, ..) => a.plus(-1, b),
            (Op::Negate, ..) => zero.plus(-1, a),
            (Op::Multiply, Some(factor), _) => zero.plus(factor, b),
            (Op::Multiply, _, Some(factor)) => zero.plus(factor, a),
            (Op::Min | Op::Max, ..) => self.extreme(op, a, b, helpers),
            (Op::Abs, ..) => self.choose(
                &a.compare(AtLeast, &zero)?,
                a,
                &zero.plus(-1, a)?,
                true,
                helpers,
            ),
            (Op::Divide | Op::Remainder, _, Some(divisor @ 1..)) => {
                let quotient = self.helper(a.is_natural(), helpers, |quotient| {
                    let remainder = a.plus(-divisor, quotient)?;
                    Ok(all([
                        remainder.compare(AtLeast, &zero)?,
                        remainder.compare(Less, b)?,
                    ]))
                })?;
                if op == Op::Divide {
                    Ok(quotient)
                } else {
                    a.plus(-divisor, &quotient)
                }
            }
            (
                Op::Xor
                | Op::BitAnd
                | Op::BitOr
                | Op::Lowbit
                | Op::Highbit
                | Op::Shift
                | Op::Lowest,
                ..,
            ) => self.on_bits(op, operands, helpers),
            _ => self.inexpressible(expr),
        }
    }
}
