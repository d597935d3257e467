//! Parses expressions, resolving names and checking types on the way.

use super::lexer::Token;
use super::parser::{Parser, is_keyword, is_name};
use super::tree::*;
use crate::error::{Result, Span, malformed, require};
use crate::meaning::parse_number;

/// The precedence of what may stand on either side of a comparison or of `..`.
const ARITHMETIC: u8 = Comparison::PRECEDENCE + 1;
const UNARY: u8 = u8::MAX;

fn typed(expr: Expr, is_truth: bool) -> Result<Expr> {
    let [wanted, found] =
        [is_truth, expr.is_truth].map(|is_truth| if is_truth { "condition" } else { "number" });
    require!(
        wanted == found,
        expr.span,
        "expected a {wanted}, but this is a {found}"
    );
    Ok(expr)
}

impl Parser<'_> {
    pub fn number(&mut self) -> Result<Expr> {
        typed(self.expression(0)?, false)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        typed(self.expression(0)?, true)
    }

    fn node(&self, kind: Kind, is_truth: bool, start: Span) -> Result<Expr> {
        let called = if let Kind::Call(index, _) = kind {
            self.game.definitions[index].body.depth
        } else {
            0
        };
        let depth = 1 + kind
            .children()
            .iter()
            .map(|child| child.depth)
            .fold(called, usize::max);
        self.budget.limits.allow_depth(depth)?;
        Ok(Expr {
            kind,
            is_truth,
            depth,
            span: self.since(start),
        })
    }

    /// Reads operators that bind at least as tightly as `level`.
    pub fn expression(&mut self, level: u8) -> Result<Expr> {
        self.nesting += 1;
        self.budget.limits.allow_depth(self.nesting)?;
        let (start, mut left) = (self.peek().span, self.operand()?);
        loop {
            let compares = self.at("in") || Comparison::from_text(&self.peek().key).is_some();
            let (kind, is_truth) =
                match Op::from_text(&self.peek().key).and_then(|op| Some((op, op.precedence()?))) {
                    Some((op, precedence)) if precedence >= level => {
                        self.binary(left, op, precedence)?
                    }
                    None if compares && Comparison::PRECEDENCE >= level => {
                        (self.comparison(typed(left, false)?)?, true)
                    }
                    _ => break,
                };
            left = self.node(kind, is_truth, start)?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn binary(&mut self, left: Expr, op: Op, precedence: u8) -> Result<(Kind, bool)> {
        self.take();
        let is_truth = precedence < Comparison::PRECEDENCE;
        let right = self.expression(if op == Op::Implies {
            precedence
        } else {
            precedence + 1
        })?;
        require!(
            op != Op::Iff || !self.at("iff"),
            self.peek().span,
            "`iff` does not chain; add brackets"
        );
        Ok((
            Kind::Apply(op, vec![typed(left, is_truth)?, typed(right, is_truth)?]),
            is_truth,
        ))
    }

    fn comparison(&mut self, left: Expr) -> Result<Kind> {
        if let Some(range) = self.after("in", Self::range)? {
            return Ok(Kind::In(Box::new(left), range));
        }
        let (start, mut operands, mut links) = (left.span, vec![left], Vec::new());
        while let Some(link) = Comparison::from_text(&self.peek().key) {
            self.take();
            links.push(link);
            operands.push(typed(self.expression(ARITHMETIC)?, false)?);
        }
        let is_clear = links.len() == 1 || !links.contains(&Comparison::Unequal);
        require!(
            is_clear,
            self.since(start),
            "`!=` is never part of a chain; join the comparisons with `and`"
        );
        Ok(Kind::Chain(operands, links))
    }

    fn range(&mut self) -> Result<Range> {
        if let Some(items) = self.after("{", |parser| parser.list(Self::number))? {
            return self.expect("}").and(Ok(Range::List(items)));
        }
        let low = typed(self.expression(ARITHMETIC)?, false)?;
        self.expect("..")?;
        Ok(Range::Interval(Box::new([
            low,
            typed(self.expression(ARITHMETIC)?, false)?,
        ])))
    }

    /// Reads `x` or `x in RANGE`. The variable comes into scope after its own range.
    pub fn binding(&mut self) -> Result<(Variable, Option<Range>)> {
        let (name, range) = (self.new_name()?, self.after("in", Self::range)?);
        Ok((self.declare(name)?, range))
    }

    fn operand(&mut self) -> Result<Expr> {
        let token @ Token { text, key, span } = self.take();
        let (kind, is_truth) = match (&**key, Binder::from_text(key)) {
            ("(", _) => {
                let inner = self.expression(0)?;
                return self.expect(")").map(|()| Expr {
                    span: self.since(*span),
                    ..inner
                });
            }
            (_, Some(binder)) => return self.bound(binder, *span),
            ("true" | "false", _) => (Kind::Constant(i64::from(key == "true")), true),
            ("not", _) => (
                Kind::Apply(
                    Op::Not,
                    vec![typed(self.expression(Comparison::PRECEDENCE)?, true)?],
                ),
                true,
            ),
            ("-", _) => (
                Kind::Apply(Op::Negate, vec![typed(self.expression(UNARY)?, false)?]),
                false,
            ),
            ("if", _) => {
                let condition = self.condition()?;
                let yes = self.expect("then").and_then(|()| self.expression(0))?;
                let (no, is_truth) = (
                    self.expect("else").and_then(|()| self.expression(0))?,
                    yes.is_truth,
                );
                (
                    Kind::If(Box::new([condition, yes, typed(no, is_truth)?])),
                    is_truth,
                )
            }
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => {
                (Kind::Constant(parse_number(text, *span)?), false)
            }
            _ if is_name(text) && !is_keyword(key) => self.named(token)?,
            _ => return token.unexpected("a number, a name or `(`"),
        };
        self.node(kind, is_truth, *span)
    }

    fn in_claim(&self) -> bool {
        self.tokens[0].key == "claim"
    }

    fn bound(&mut self, binder: Binder, start: Span) -> Result<Expr> {
        let (outer, is_truth) = (self.scope.len(), binder != Binder::Sum);
        let bindings = self.list(Self::binding)?;
        let (head, has_ranges) = (self.since(start), bindings[0].1.is_some());
        let is_uniform = bindings
            .iter()
            .all(|(_, range)| range.is_some() == has_ranges);
        require!(
            is_uniform,
            head,
            "in one list, all variables have ranges or none has"
        );
        let is_allowed = has_ranges || (is_truth && self.in_claim());
        require!(
            is_allowed,
            head,
            "a variable needs a range, except after `forall` or `exists` in a claim"
        );
        self.expect(":")?;
        let body = typed(self.expression(0)?, is_truth)?;
        self.scope.truncate(outer);
        bindings
            .into_iter()
            .try_rfold(body, |body, (variable, range)| {
                self.node(
                    Kind::Bind(binder, variable, range, Box::new(body)),
                    is_truth,
                    start,
                )
            })
    }

    /// Reads the rest of a definition, a variable or a built-in function.
    fn named(&mut self, name @ Token { text, key, span }: &Token) -> Result<(Kind, bool)> {
        let summary = SUMMARIES
            .iter()
            .position(|name| self.has_summaries && name == key);
        if let Some(index) = self.definition(text) {
            let count = self.game.definitions[index].parameters.len();
            let arguments = if count == 0 {
                Vec::new()
            } else {
                self.arguments(name, Some(count))?
            };
            Ok((
                Kind::Call(index, arguments),
                self.game.definitions[index].body.is_truth,
            ))
        } else if let Some(slot) = self.scope.iter().position(|name| name == text).or(summary) {
            if summary == Some(slot) {
                self.game.reads_summary[slot] = true;
            }
            Ok((
                Kind::Variable(Variable {
                    name: self.scope[slot].clone(),
                    slot,
                }),
                false,
            ))
        } else if let Some(question) = Question::from_text(key) {
            require!(
                self.in_claim(),
                *span,
                "`{key}` may be used only in a claim"
            );
            let count = match question {
                Question::Losing | Question::Winning => self.game.shape.arity(),
                Question::Nim => Some(1),
                Question::Periodic => Some(2),
            };
            Ok((
                Kind::Ask(question, self.arguments(name, count)?),
                question != Question::Nim,
            ))
        } else if let Some(op) = Op::from_text(key) {
            Ok((self.function(op, name)?, false))
        } else {
            malformed(*span, format!("unknown name `{text}`"))
        }
    }

    fn function(&mut self, op: Op, name: &Token) -> Result<Kind> {
        if matches!(op, Op::Abs | Op::Isqrt | Op::Lowbit | Op::Highbit | Op::Pow) {
            return Ok(Kind::Apply(
                op,
                self.arguments(name, Some(if op == Op::Pow { 2 } else { 1 }))?,
            ));
        }
        let mut rest = self.arguments(name, None)?;
        require!(
            rest.len() >= 2,
            self.since(name.span),
            "`{}` takes two or more numbers",
            op.text()
        );
        let first = Kind::Apply(op, rest.drain(..2).collect());
        rest.into_iter().try_fold(first, |left, right| {
            Ok(Kind::Apply(
                op,
                vec![self.node(left, false, name.span)?, right],
            ))
        })
    }

    fn arguments(
        &mut self,
        Token { text, span, .. }: &Token,
        count: Option<usize>,
    ) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let arguments = if self.at(")") {
            Vec::new()
        } else {
            self.list(Self::number)?
        };
        self.expect(")")?;
        let (wanted, found) = (count.unwrap_or(arguments.len()), arguments.len());
        require!(
            wanted == found,
            self.since(*span),
            "`{text}` takes {wanted} number(s) here, not {found}"
        );
        Ok(arguments)
    }
}
