//! Parses expressions, resolving names and checking types on the way.

use super::builtins::{Binder, Comparison, Domain, Form, Op, Question};
use super::lexer::{Token, is_name, is_number, parse_number};
use super::names::is_keyword;
use super::parser::Parser;
use super::tree::{Collection, Expr, Kind, Range, SUMMARIES, Variable};
use crate::error::{Fault, Result, Span, malformed, require};

/// The precedence of what may stand on either side of a comparison or of `..`.
const ARITHMETIC: u8 = Comparison::PRECEDENCE + 1;
/// No operator binds as tightly as this, so only an operand is read.
const OPERAND: u8 = u8::MAX;

fn typed(expr: Expr, is_truth: bool) -> Result<Expr> {
    require!(
        expr.is_truth || !is_truth,
        expr.span,
        NotACondition,
        "expected a condition, but this is a number"
    );
    require!(
        is_truth || !expr.is_truth,
        expr.span,
        NotANumber,
        "expected a number, but this is a condition"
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

    fn terms(&mut self) -> Result<Expr> {
        typed(self.expression(ARITHMETIC)?, false)
    }

    /// Reads a number, a constant or a constant expression in brackets, and works it out.
    pub fn constant(&mut self, what: &'static str) -> Result<i64> {
        let token = self.peek();
        let is_constant_name = is_name(token.text) && !is_keyword(&token.key) && !token.is_times;
        if !(is_number(token.text) || is_constant_name || self.at("(")) {
            return token.unexpected(what);
        }
        let expr = typed(self.expression(OPERAND)?, false)?;
        (self.evaluate)(self.game, self.budget, &expr)
    }

    /// Finishes an expression that began at `start`.
    pub fn node(&self, kind: Kind, is_truth: bool, start: Span) -> Result<Expr> {
        let expr = self.game.expr(kind, is_truth, self.since(start));
        self.budget.limits.allow_depth(expr.depth)?;
        Ok(expr)
    }

    /// Reads operators that bind at least as tightly as `level`.
    pub fn expression(&mut self, level: u8) -> Result<Expr> {
        self.nesting += 1;
        self.budget.limits.allow_depth(self.nesting)?;
        let start = self.peek().span;
        let mut left = self.operand()?;
        loop {
            let key = &self.peek().key;
            let compares = key == "in" || Comparison::from_text(key).is_some();
            if let Some(op) = Op::from_text(key)
                && let Some(precedence) = op.precedence().filter(|precedence| *precedence >= level)
            {
                left = self.binary(left, op, precedence, start)?;
            } else if compares && Comparison::PRECEDENCE >= level {
                let kind = self.comparison(typed(left, false)?)?;
                left = self.node(kind, true, start)?;
            } else {
                self.nesting -= 1;
                return Ok(left);
            }
        }
    }

    fn binary(&mut self, left: Expr, op: Op, precedence: u8, start: Span) -> Result<Expr> {
        self.take();
        let groups_to_right = op == Op::Implies;
        let right = self.expression(if groups_to_right {
            precedence
        } else {
            precedence + 1
        })?;
        let chains = op == Op::Iff && self.at("iff");
        require!(
            !chains,
            self.peek().span,
            IffChain,
            "`iff` does not chain; add brackets"
        );
        let is_truth = precedence < Comparison::PRECEDENCE;
        let operands = vec![typed(left, is_truth)?, typed(right, is_truth)?];
        self.node(Kind::Apply(op, operands), is_truth, start)
    }

    fn comparison(&mut self, left: Expr) -> Result<Kind> {
        if let Some(range) = self.after("in", Self::range)? {
            return Ok(Kind::In(Box::new(left), range));
        }
        let start = left.span;
        let mut operands = vec![left];
        let mut links = Vec::new();
        while let Some(link) = Comparison::from_text(&self.peek().key) {
            self.take();
            links.push(link);
            operands.push(self.terms()?);
        }
        let is_clear = links.len() == 1 || !links.contains(&Comparison::Unequal);
        require!(
            is_clear,
            self.since(start),
            Other,
            "`!=` is never part of a chain; join the comparisons with `and`"
        );
        Ok(Kind::Chain(operands, links))
    }

    fn range(&mut self) -> Result<Range> {
        if self.eat("{") {
            let items = self.list(Self::number)?;
            self.expect("}")?;
            return Ok(Range::List(items));
        }
        let low = self.terms()?;
        self.expect("..")?;
        Ok(Range::Interval(Box::new([low, self.terms()?])))
    }

    /// Reads `x` or `x in RANGE`. The variable comes into scope after its own range.
    pub fn binding(&mut self) -> Result<(Variable, Option<Range>)> {
        let name = self.new_name()?;
        let range = self.after("in", Self::range)?;
        Ok((self.declare(name)?, range))
    }

    fn operand(&mut self) -> Result<Expr> {
        let token = self.take();
        let Token {
            text, key, span, ..
        } = token;
        if let Some(binder) = Binder::from_text(key) {
            return self.bound(binder, *span);
        }
        match key.as_str() {
            "(" => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                Ok(Expr {
                    span: self.since(*span),
                    ..inner
                })
            }
            "true" | "false" => self.node(Kind::Constant(i64::from(key == "true")), true, *span),
            "not" => {
                let operand = typed(self.expression(Comparison::PRECEDENCE)?, true)?;
                self.node(Kind::Apply(Op::Not, vec![operand]), true, *span)
            }
            "-" => {
                let operand = typed(self.expression(OPERAND)?, false)?;
                self.node(Kind::Apply(Op::Negate, vec![operand]), false, *span)
            }
            "if" => self.choice(*span),
            "in" if self.at("every") || self.at("some") => self.positions(*span),
            "drawn" => self.question(Question::Drawn, token),
            _ if is_number(text) => {
                self.node(Kind::Constant(parse_number(text, *span)?), false, *span)
            }
            _ if is_name(text) && !is_keyword(key) => self.named(token),
            _ => token.unexpected("a number, a name or `(`"),
        }
    }

    fn choice(&mut self, start: Span) -> Result<Expr> {
        let condition = self.condition()?;
        self.expect("then")?;
        let yes = self.expression(0)?;
        self.expect("else")?;
        let is_truth = yes.is_truth;
        let no = typed(self.expression(0)?, is_truth)?;
        self.node(Kind::If(Box::new([condition, yes, no])), is_truth, start)
    }

    /// Whether the statement is a claim or an `ask`, which alone may ask who wins.
    fn may_ask(&self) -> bool {
        ["claim", "ask"].contains(&self.keyword)
    }

    fn bound(&mut self, binder: Binder, start: Span) -> Result<Expr> {
        let outer = self.scope.len();
        let is_truth = binder != Binder::Sum;
        let bindings = self.list(Self::binding)?;
        let head = self.since(start);
        let has_ranges = bindings[0].1.is_some();
        let is_uniform = bindings
            .iter()
            .all(|(_, range)| range.is_some() == has_ranges);
        require!(
            is_uniform,
            head,
            Other,
            "in one list, all variables have ranges or none has"
        );
        let is_allowed = has_ranges || (is_truth && self.keyword == "claim");
        require!(
            is_allowed,
            head,
            NeedsRange,
            "a variable needs a range, except after `forall` or `exists` in a claim"
        );
        self.expect(":")?;
        let mut body = typed(self.expression(0)?, is_truth)?;
        self.scope.truncate(outer);
        for (variable, range) in bindings.into_iter().rev() {
            body = self.node(
                Kind::Bind(binder, variable, range, Box::new(body)),
                is_truth,
                start,
            )?;
        }
        Ok(body)
    }

    /// Reads the rest of `in every position: C` or `in some position: C`.
    fn positions(&mut self, start: Span) -> Result<Expr> {
        let binder = if self.take().key == "every" {
            Binder::Forall
        } else {
            Binder::Exists
        };
        self.expect("position")?;
        let head = self.since(start);
        require!(
            self.may_ask(),
            head,
            OnlyInClaim,
            "only a claim can speak of every position, or of some"
        );
        require!(
            !self.has_position,
            head,
            NestedPositions,
            "`in every position` and `in some position` do not nest"
        );
        self.expect(":")?;
        let outer = self.scope.len();
        self.enter_position();
        for name in &self.scope[outer..] {
            let is_new = !self.scope[..outer].contains(name);
            require!(
                is_new,
                head,
                NameInUse,
                "the name `{name}` describes the position, but is already in use here"
            );
        }
        let body = self.condition()?;
        self.scope.truncate(outer);
        self.summaries_at = None;
        self.has_position = false;
        self.node(Kind::Positions(binder, Box::new(body)), true, start)
    }

    /// Reads the rest of whatever starts with a name. The user's own names come first.
    fn named(&mut self, name: &Token) -> Result<Expr> {
        let Token {
            text, key, span, ..
        } = name;
        let has_cells = self.game.layout.has_cells();
        let expr = if key == "cell" && self.at("[") {
            let indices = self.indices(*span, Self::number)?;
            self.node(Kind::Cell(indices), false, *span)?
        } else if let Some(index) = self.game.definition(text) {
            self.call(index, name)?
        } else if let Some(variable) = self.variable(name) {
            self.note_summary(&variable);
            self.node(Kind::Variable(variable), false, *span)?
        } else if let Some(value) = self.game.named_constant(text) {
            Expr {
                name: Some(Box::from(*text)),
                ..self.node(Kind::Constant(value), false, *span)?
            }
        } else if key == "length" && has_cells {
            self.node(Kind::Length, false, *span)?
        } else if key == "mover" {
            self.uses_mover = true;
            self.node(Kind::Mover, false, *span)?
        } else if let Some(question) = Question::from_text(key) {
            return self.question(question, name);
        } else if let Some(op) = Op::from_text(key) {
            return self.function(op, name);
        } else {
            return malformed(
                *span,
                Fault::UnknownName.saying(format!("unknown name `{text}`")),
            );
        };
        let is_readable = self.has_position || !expr.reads_position;
        require!(
            is_readable,
            *span,
            NoPosition,
            "`{text}` reads a position, and there is none here"
        );
        Ok(expr)
    }

    fn note_summary(&mut self, variable: &Variable) {
        if self.summaries_at.is_some() && variable.slot < SUMMARIES.len() && !self.may_ask() {
            self.game.reads_summary[variable.slot] = true;
        }
    }

    /// Reads what follows `cell`: one index in square brackets or, on a board, two.
    pub fn indices<T>(
        &mut self,
        start: Span,
        index: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        require!(
            self.game.layout.has_cells(),
            start,
            NoCells,
            "only a `row` or a `board`, declared above, has cells"
        );
        self.expect("[")?;
        let indices = self.list(index)?;
        self.expect("]")?;
        let is_board = matches!(self.game.layout.collection, Collection::Board { .. });
        let (wanted, form) = if is_board {
            (2, "on a board, a cell is `cell[r, c]`")
        } else {
            (1, "in a row, a cell is `cell[i]`")
        };
        require!(
            indices.len() == wanted,
            self.since(start),
            CellIndices,
            "{form}"
        );
        Ok(indices)
    }

    fn call(&mut self, index: usize, name: &Token) -> Result<Expr> {
        let arguments = match self.game.definitions[index].parameters.len() {
            0 => Vec::new(),
            count => self.arguments(name, Some(count))?,
        };
        let is_truth = self.game.body(index).is_truth;
        self.node(Kind::Call(index, arguments), is_truth, name.span)
    }

    fn question(&mut self, question: Question, name: &Token) -> Result<Expr> {
        require!(
            self.may_ask(),
            name.span,
            OnlyInClaim,
            "`{}` may be used only in a claim",
            name.key
        );
        let kind = match question {
            Question::Nim => Kind::Ask(question, self.arguments(name, Some(1))?),
            Question::Periodic => Kind::Ask(question, self.arguments(name, Some(2))?),
            Question::Losing | Question::Winning | Question::Drawn => {
                if self.has_position && !self.at("(") {
                    Kind::AskHere(question)
                } else {
                    Kind::Ask(question, self.asked_position(name)?)
                }
            }
        };
        self.node(kind, question != Question::Nim, name.span)
    }

    fn function(&mut self, op: Op, name: &Token) -> Result<Expr> {
        self.game.reads_digits |= op.domain() == Domain::Numerals;
        if let Form::Function(count) = op.form() {
            let arguments = self.arguments(name, Some(count))?;
            return self.node(Kind::Apply(op, arguments), false, name.span);
        }
        let mut arguments = self.arguments(name, None)?;
        require!(
            arguments.len() >= 2,
            self.since(name.span),
            Other,
            "`{}` takes two or more numbers",
            op.text()
        );
        let mut left = arguments.remove(0);
        for right in arguments {
            left = self.node(Kind::Apply(op, vec![left, right]), false, name.span)?;
        }
        Ok(left)
    }

    fn arguments(&mut self, name: &Token, count: Option<usize>) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let arguments = if self.at(")") {
            Vec::new()
        } else {
            self.list(Self::number)?
        };
        self.expect(")")?;
        let found = arguments.len();
        let wanted = count.unwrap_or(found);
        require!(
            wanted == found,
            self.since(name.span),
            Other,
            "`{}` takes {wanted} number(s) here, not {found}",
            name.text
        );
        Ok(arguments)
    }
}
