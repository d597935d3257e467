//! Turns the syntax tree into data whose meaning in Lean unfolds to what `notation.rs` prints.

mod rulebook;

use super::evaluate::{Evaluator, Silent};
use super::expr::{Cmp, Expr, Link, Move, Range, Reading, Rules, Shape};
use super::forms::Form;
use super::notation::{endings, joined_by, parts_of};
use winproof_verify::syntax::{self as source, Binder, Comparison, Game, Kind, Op, Question};

/// The most nodes in all expressions, once definitions are inlined.
const MAX_NODES: usize = 50_000;
/// The most steps spent on one constant, and on all of them.
const MAX_CONSTANT_STEPS: [u64; 2] = [100_000, 20_000_000];
/// The most copies of a size that are written out.
const MAX_COPIES: i64 = 32;

type Translated<T> = Result<T, &'static str>;

/// What a slot of the syntax tree holds.
#[derive(Clone, Copy)]
enum Slot<'a> {
    /// A Lean variable, counted from the outermost.
    Level(usize),
    Global(usize),
    Read(Reading),
    /// The argument of a definition, the slots of the call, and whether the argument reads the situation.
    Argument(&'a source::Expr, &'a [Slot<'a>], bool),
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    slots: &'a [Slot<'a>],
    /// How many Lean variables there are.
    depth: usize,
}

impl Scope<'_> {
    /// Whether the value of an expression may depend on a situation.
    fn reads(self, expr: &source::Expr) -> bool {
        let is_reading = |slot| matches!(slot, Some(&(Slot::Read(_) | Slot::Argument(_, _, true))));
        expr.reads_position
            || expr.contains(|kind| match kind {
                Kind::Variable(variable) => is_reading(self.slots.get(variable.slot)),
                _ => matches!(kind, Kind::Ask(..) | Kind::AskHere(_) | Kind::Positions(..)),
            })
    }
}

pub struct Translator<'g> {
    game: &'g Game,
    form: Form,
    /// Whether marking a term as `Still` would gain nothing: there is no situation, or it is inside such a term.
    is_still: bool,
    nodes: usize,
    steps_left: u64,
}

fn op(op: Op, a: Expr, b: Expr) -> Expr {
    Expr::Op(op, a.into(), b.into())
}

fn cmp(cmp: Cmp, a: Expr, b: Expr) -> Expr {
    Expr::Cmp(cmp, a.into(), b.into())
}

/// Groups to the right, as Lean does.
fn linked(link: Link, mut parts: Vec<Expr>) -> Expr {
    let last = parts.pop().unwrap_or(Expr::Truth(true));
    parts.into_iter().rfold(last, |rest, part| {
        Expr::Link(link, part.into(), rest.into())
    })
}

/// The first name of a pattern is the innermost variable.
fn pattern_slots<'a>(count: usize) -> impl Iterator<Item = Slot<'a>> {
    (0..count).rev().map(Slot::Level)
}

impl<'g> Translator<'g> {
    pub fn new(game: &'g Game, form: Form) -> Self {
        Translator {
            game,
            form,
            is_still: form == Form::Lists,
            nodes: 0,
            steps_left: MAX_CONSTANT_STEPS[1],
        }
    }

    pub fn rules(&mut self) -> Translated<Rules> {
        let game = self.game;
        let shape = match &game.layout.collection {
            source::Collection::Heaps => Shape::Heaps,
            source::Collection::FixedHeaps { count, nonempty } => Shape::Fixed {
                size: *count,
                least: i64::from(*nonempty),
            },
            _ => Shape::State {
                size: game.layout.state.len(),
                domain: game
                    .layout
                    .condition
                    .as_ref()
                    .map(|c| self.of_position(c))
                    .transpose()?,
            },
        };
        let moves = game
            .moves
            .iter()
            .map(|rule| self.rule(rule))
            .collect::<Translated<_>>()?;
        let [won, lost] = endings(game).map(|lines| {
            lines
                .iter()
                .map(|(_, line)| self.of_position(line))
                .collect::<Translated<_>>()
        });
        let globals = game.reads_summary.contains(&true);
        Ok(Rules {
            shape,
            globals,
            moves,
            won: won?,
            lost: lost?,
            misere: game.misere,
        })
    }

    pub fn claim(&mut self, claim: &source::Expr) -> Translated<Expr> {
        self.stilled(|translator| {
            translator.expr(
                claim,
                Scope {
                    slots: &[],
                    depth: 0,
                },
            )
        })
    }

    fn stilled<T>(&mut self, translate: impl FnOnce(&mut Self) -> T) -> T {
        let was_still = std::mem::replace(&mut self.is_still, true);
        let translated = translate(self);
        self.is_still = was_still;
        translated
    }

    /// The slots that describe a situation.
    fn readings<'a>(&self) -> Vec<Slot<'a>> {
        let layout = &self.game.layout;
        let summaries = [Reading::Total, Reading::Count, Reading::Largest]
            .into_iter()
            .take(layout.first_state_slot());
        summaries
            .chain((0..layout.state.len()).map(Reading::State))
            .map(Slot::Read)
            .collect()
    }

    /// The number of the cell with these indices.
    fn place(&mut self, indices: &[source::Expr], scope: Scope) -> Translated<Expr> {
        let source::Collection::Board { rows, columns } = self.game.layout.collection else {
            return self.expr(&indices[0], scope);
        };
        let square = |translator: &mut Self| {
            let (row, column) = (
                translator.expr(&indices[0], scope)?,
                translator.expr(&indices[1], scope)?,
            );
            Ok(Expr::Square(rows, columns, row.into(), column.into()))
        };
        if indices.iter().any(|index| scope.reads(index)) {
            return square(self);
        }
        Ok(Expr::Still(self.stilled(square)?.into()))
    }

    /// A list that may have `K x V`. Automata need a plain list, so a few copies are written out.
    fn sizes(&mut self, items: &[source::Expr], scope: Scope) -> Translated<Vec<Expr>> {
        let mut sizes = Vec::new();
        for item in items {
            let Kind::Copies(both) = &item.kind else {
                sizes.push(self.expr(item, scope)?);
                continue;
            };
            match self.expr(&both[0], scope)? {
                Expr::Num(count @ 0..=MAX_COPIES) if self.form == Form::Lists => {
                    sizes.extend(self.exprs((0..count).map(|_| &both[1]), scope)?);
                }
                count => sizes.push(Expr::Copies(
                    count.into(),
                    self.expr(&both[1], scope)?.into(),
                )),
            }
        }
        Ok(sizes)
    }

    fn ask(
        &mut self,
        question: Question,
        sizes: &[source::Expr],
        scope: Scope,
    ) -> Translated<Expr> {
        let result = question
            .winner()
            .ok_or("`nim` and `periodic` are not supported")?;
        let (entries, state, mover) = parts_of(&self.game.layout, sizes);
        let mover = mover.map_or(Ok(Expr::Num(1)), |mover| self.expr(mover, scope))?;
        Ok(Expr::Ask(
            result,
            self.sizes(entries, scope)?,
            self.sizes(state, scope)?,
            mover.into(),
        ))
    }

    /// A `where` condition, an ending or a measure.
    pub fn of_position(&mut self, expr: &source::Expr) -> Translated<Expr> {
        let (slots, depth) = self.position_slots(0);
        self.expr(
            expr,
            Scope {
                slots: &slots,
                depth,
            },
        )
    }

    fn position_slots<'a>(&self, heaps: usize) -> (Vec<Slot<'a>>, usize) {
        match self.game.layout.collection {
            source::Collection::None => {
                let names = &self.game.layout.state;
                (pattern_slots(names.len()).collect(), names.len())
            }
            _ => (
                (0..3)
                    .map(Slot::Global)
                    .chain(pattern_slots(heaps))
                    .collect(),
                heaps,
            ),
        }
    }

    fn rule(&mut self, rule: &source::Move) -> Translated<Move> {
        let (mut slots, pattern) = self.position_slots(rule.pattern.len());
        let mut ranges = Vec::new();
        for (depth, (_, range)) in (pattern..).zip(&rule.ranges) {
            ranges.push(self.range(
                range,
                Scope {
                    slots: &slots,
                    depth,
                },
                Range::Listed,
            )?);
            slots.push(Slot::Level(depth));
        }
        let scope = Scope {
            slots: &slots,
            depth: pattern + ranges.len(),
        };
        let guard = rule
            .guard
            .as_ref()
            .map(|guard| self.expr(guard, scope))
            .transpose()?;
        let mut result = self.sizes(&rule.results, scope)?;
        if !self.game.layout.has_heaps() {
            let unchanged = (0..pattern)
                .map(|slot| Expr::Var(ranges.len() + slot))
                .collect();
            let changed = std::mem::replace(&mut result, unchanged);
            rule.pattern
                .iter()
                .zip(changed)
                .for_each(|(variable, value)| result[variable.slot] = value);
        }
        Ok(Move {
            pattern,
            ranges,
            guard,
            result,
        })
    }

    fn exprs<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e source::Expr>,
        scope: Scope,
    ) -> Translated<Vec<Expr>> {
        exprs
            .into_iter()
            .map(|expr| self.expr(expr, scope))
            .collect()
    }

    fn range(
        &mut self,
        range: &source::Range,
        scope: Scope,
        listed: fn(Vec<Expr>) -> Range,
    ) -> Translated<Range> {
        Ok(match range {
            source::Range::Interval(ends) => {
                Range::Interval(self.expr(&ends[0], scope)?, self.expr(&ends[1], scope)?)
            }
            source::Range::List(items) => listed(self.exprs(items, scope)?),
        })
    }

    fn expr(&mut self, expr: &source::Expr, scope: Scope) -> Translated<Expr> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err("it is too long once its definitions are written out");
        }
        if !self.is_still && !scope.reads(expr) {
            return Ok(
                match self.stilled(|translator| translator.expr(expr, scope))? {
                    plain @ (Expr::Num(_) | Expr::Truth(_) | Expr::Var(_) | Expr::Const(..)) => {
                        plain
                    }
                    compound => Expr::Still(compound.into()),
                },
            );
        }
        let translated = self.unfolded(expr, scope)?;
        if matches!(translated, Expr::Num(_) | Expr::Truth(_) | Expr::Const(..)) {
            return Ok(translated);
        }
        let allowed = self.steps_left.min(MAX_CONSTANT_STEPS[0]);
        let mut steps_left = allowed;
        let value = Evaluator {
            oracle: &mut Silent,
            globals: &[],
            variables: Vec::new(),
            steps_left: &mut steps_left,
        }
        .value(&translated);
        self.steps_left -= allowed - steps_left;
        Ok(if let Ok(value) = value {
            Expr::Const(value, translated.into())
        } else {
            translated
        })
    }

    fn unfolded(&mut self, expr: &source::Expr, scope: Scope) -> Translated<Expr> {
        Ok(match &expr.kind {
            Kind::Constant(value) if expr.is_truth => Expr::Truth(*value != 0),
            Kind::Cell(indices) => Expr::Cell(self.place(indices, scope)?.into()),
            Kind::Length => Expr::Read(Reading::Length),
            Kind::Mover => Expr::Read(Reading::Mover),
            Kind::Copies(_) => unreachable!("`K x V` stands only in a list"),
            Kind::Positions(binder, body) => {
                let slots = [scope.slots, &self.readings()].concat();
                let body = self.expr(
                    body,
                    Scope {
                        slots: &slots,
                        ..scope
                    },
                )?;
                Expr::Positions(*binder == Binder::Forall, body.into())
            }
            Kind::AskHere(question) => {
                Expr::AskHere(question.winner().ok_or("it is not about a position")?)
            }
            Kind::Ask(question, sizes) if self.form == Form::Situations => {
                self.ask(*question, sizes, scope)?
            }
            Kind::Constant(value) => Expr::Num(*value),
            Kind::Variable(variable) => match scope.slots[variable.slot] {
                Slot::Level(level) => Expr::Var(scope.depth - 1 - level),
                Slot::Global(index) => Expr::Global(index),
                Slot::Read(reading) => Expr::Read(reading),
                Slot::Argument(argument, slots, _) => {
                    self.expr(argument, Scope { slots, ..scope })?
                }
            },
            Kind::Call(index, arguments) => {
                let slots: Vec<_> = arguments
                    .iter()
                    .map(|argument| Slot::Argument(argument, scope.slots, scope.reads(argument)))
                    .collect();
                self.expr(
                    &self.game.definitions[*index].body,
                    Scope {
                        slots: &slots,
                        ..scope
                    },
                )?
            }
            Kind::Apply(Op::And, _) => {
                linked(Link::And, self.exprs(joined_by(Op::And, expr), scope)?)
            }
            Kind::Apply(Op::Or, _) => linked(Link::Or, self.exprs(joined_by(Op::Or, expr), scope)?),
            Kind::Apply(Op::Implies, both) => linked(Link::Implies, self.exprs(both, scope)?),
            Kind::Apply(Op::Iff, both) => linked(Link::Iff, self.exprs(both, scope)?),
            Kind::Apply(operator, operands) => self.apply(*operator, operands, scope)?,
            Kind::Ask(Question::Nim, heap) => Expr::Nim(self.expr(&heap[0], scope)?.into()),
            Kind::Ask(Question::Periodic, arguments) if self.game.is_misere_sum() => {
                Expr::Periodic(
                    self.expr(&arguments[0], scope)?.into(),
                    self.expr(&arguments[1], scope)?.into(),
                )
            }
            Kind::Ask(Question::Periodic, arguments) => {
                let later = op(
                    Op::Add,
                    Expr::Var(0),
                    self.expr(
                        &arguments[0],
                        Scope {
                            depth: scope.depth + 1,
                            ..scope
                        },
                    )?,
                );
                let same = cmp(
                    Cmp::Eq,
                    Expr::Nim(later.into()),
                    Expr::Nim(Expr::Var(0).into()),
                );
                let always =
                    Expr::Unbounded(true, self.expr(&arguments[1], scope)?.into(), same.into());
                linked(
                    Link::And,
                    vec![
                        cmp(Cmp::Le, Expr::Num(1), self.expr(&arguments[0], scope)?),
                        always,
                    ],
                )
            }
            Kind::Ask(question, sizes) => {
                Expr::Verdict(*question == Question::Winning, self.sizes(sizes, scope)?)
            }
            Kind::If(parts) => {
                let [condition, yes, no] = parts
                    .each_ref()
                    .map(|part| self.expr(part, scope).map(Box::new));
                Expr::If(condition?, yes?, no?)
            }
            Kind::Chain(operands, comparisons) => {
                let each = operands
                    .windows(2)
                    .zip(comparisons)
                    .map(|(pair, by)| self.compare(&pair[0], *by, &pair[1], scope));
                linked(Link::And, each.collect::<Translated<_>>()?)
            }
            Kind::In(item, source::Range::Interval(ends)) => {
                let from = self.compare(&ends[0], Comparison::AtMost, item, scope)?;
                linked(
                    Link::And,
                    vec![
                        from,
                        self.compare(item, Comparison::AtMost, &ends[1], scope)?,
                    ],
                )
            }
            Kind::In(item, range) => Expr::Mem(
                self.expr(item, scope)?.into(),
                self.range(range, scope, Range::Listed)?.into(),
            ),
            Kind::Bind(binder, _, range, body) => {
                let slots = [scope.slots, &[Slot::Level(scope.depth)]].concat();
                let body = Box::new(self.expr(
                    body,
                    Scope {
                        slots: &slots,
                        depth: scope.depth + 1,
                    },
                )?);
                match (binder, range) {
                    (_, None) => {
                        Expr::Unbounded(*binder == Binder::Forall, Expr::Num(0).into(), body)
                    }
                    (Binder::Sum, Some(range)) => {
                        Expr::Sum(self.range(range, scope, Range::Distinct)?.into(), body)
                    }
                    (_, Some(range)) => Expr::Bounded(
                        *binder == Binder::Forall,
                        self.range(range, scope, Range::Listed)?.into(),
                        body,
                    ),
                }
            }
        })
    }

    fn apply(&mut self, operator: Op, operands: &[source::Expr], scope: Scope) -> Translated<Expr> {
        let numeration = &self.game.numeration;
        let mut operand = |at: usize| self.expr(&operands[at], scope);
        Ok(match operator {
            Op::Shift | Op::Lowest if !numeration.is_binary() => {
                Expr::Digits(operator, numeration.clone().into(), operand(0)?.into())
            }
            Op::Shift => op(
                Op::Multiply,
                Expr::Num(2),
                op(Op::Max, operand(0)?, Expr::Num(0)),
            ),
            Op::Not => Expr::Not(operand(0)?.into()),
            Op::Abs => op(
                Op::Max,
                operand(0)?,
                Expr::Function(Op::Negate, operand(0)?.into()),
            ),
            Op::Lowbit | Op::Lowest => op(
                Op::BitAnd,
                operand(0)?,
                op(
                    Op::Xor,
                    operand(0)?,
                    op(Op::Subtract, operand(0)?, Expr::Num(1)),
                ),
            ),
            Op::Negate | Op::Isqrt | Op::Highbit => Expr::Function(operator, operand(0)?.into()),
            Op::Iff
            | Op::Implies
            | Op::Or
            | Op::And
            | Op::Add
            | Op::Subtract
            | Op::Multiply
            | Op::Divide
            | Op::Remainder
            | Op::Min
            | Op::Max
            | Op::Xor
            | Op::BitAnd
            | Op::BitOr
            | Op::Gcd
            | Op::Pow => op(operator, operand(0)?, operand(1)?),
        })
    }

    fn compare(
        &mut self,
        a: &source::Expr,
        by: Comparison,
        b: &source::Expr,
        scope: Scope,
    ) -> Translated<Expr> {
        let (a, b) = (self.expr(a, scope)?, self.expr(b, scope)?);
        Ok(match by {
            Comparison::Equal => cmp(Cmp::Eq, a, b),
            Comparison::Unequal => Expr::Not(cmp(Cmp::Eq, a, b).into()),
            Comparison::Less => cmp(Cmp::Lt, a, b),
            Comparison::AtMost => cmp(Cmp::Le, a, b),
            Comparison::Greater => cmp(Cmp::Lt, b, a),
            Comparison::AtLeast => cmp(Cmp::Le, b, a),
        })
    }
}
