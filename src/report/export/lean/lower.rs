//! Turns expressions into formulas: the twin of `library/Terms.lean` and `library/Lower.lean`.

use super::expr::{Bit, Cmp, Expr, Link, Move, Range, Shape};
use super::formula::{Atom, Builder, Formula, Lin, Rest, at_least};
use winproof_verify::syntax::Op;

/// What the certificate's automaton stands for.
#[derive(Clone, Copy)]
pub enum Hooks<'a> {
    Blind,
    Losing(&'a Shape),
    Nim,
    Quotient(Products<'a>),
}

/// The states of a misère quotient.
#[derive(Clone, Copy)]
pub struct Products<'a> {
    /// By state, then by class.
    pub next: &'a [Vec<usize>],
    pub is_losing: &'a [bool],
}

#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    pub builder: &'a Builder,
    pub hooks: Hooks<'a>,
    /// The sizes that `total`, `count` and `largest` speak of.
    pub position: &'a [Lin],
}

/// The innermost variable is first.
pub fn pushed(first: &Lin, others: &[Lin]) -> Vec<Lin> {
    std::iter::once(first).chain(others).cloned().collect()
}

impl Lowering<'_> {
    pub fn condition(&self, expr: &Expr, scope: &[Lin]) -> Formula {
        let under = |x: &Lin, body: &Expr, negate: bool| {
            negated(negate, self.condition(body, &pushed(x, scope)))
        };
        self.builder.step(|| match expr {
            Expr::Truth(value) => Formula::Const(*value),
            Expr::Const(value, _) => Formula::Const(*value != 0),
            Expr::Cmp(cmp, a, b) => self.both(a, b, scope, &|x, y| match cmp {
                Cmp::Eq => x.eq(y),
                Cmp::Lt => x.lt(y),
                Cmp::Le => x.le(y),
            }),
            Expr::Mem(a, range) => {
                self.term(a, scope, &|x| self.member(range, scope, &|y| x.eq(y)))
            }
            Expr::Not(a) => self.condition(a, scope).not(),
            Expr::Link(link, a, b) => self
                .condition(a, scope)
                .link(*link, || self.condition(b, scope)),
            Expr::Bounded(all, range, body) => {
                negated(*all, self.member(range, scope, &|x| under(x, body, *all)))
            }
            Expr::Unbounded(all, lo, body) => self.term(lo, scope, &|lo| {
                negated(*all, self.builder.some_from(lo, &|x| under(x, body, *all)))
            }),
            Expr::Verdict(wins, sizes) => {
                self.terms(sizes, scope, &|sizes| self.verdict(*wins, sizes))
            }
            Expr::Periodic(period, start) => {
                self.both(period, start, scope, &|period, start| match self.hooks {
                    Hooks::Quotient(_) => {
                        Lin::num(1).le(period).and(|| self.repeats(start, period))
                    }
                    _ => Formula::Other("it needs evidence for all sizes"),
                })
            }
            Expr::If(condition, a, b) => self
                .condition(condition, scope)
                .ite(|| self.condition(a, scope), || self.condition(b, scope)),
            Expr::Still(a) => self.condition(a, scope),
            Expr::Ask(..) | Expr::AskHere(_) | Expr::Positions(..) => {
                Formula::Other("it needs evidence for all sizes")
            }
            _ => unreachable!("the parser checks types"),
        })
    }

    pub fn term(&self, expr: &Expr, scope: &[Lin], rest: Rest<Lin>) -> Formula {
        self.builder.step(|| match expr {
            Expr::Num(value) | Expr::Const(value, _) => rest(&Lin::num(*value)),
            Expr::Var(index) => rest(&scope[*index]),
            Expr::Global(index) => self.global(*index, self.position, rest),
            Expr::Function(function, a) => {
                self.term(a, scope, &|x| self.function(*function, x, rest))
            }
            Expr::Digits(op, numeration, a) => self.term(a, scope, &|x| {
                self.graphed(&Atom::Digits(*op, numeration.word().to_vec()), x, rest)
            }),
            Expr::Op(op, a, b) => self.both(a, b, scope, &|x, y| self.op(*op, x, y, rest)),
            Expr::Nim(heap) => self.term(heap, scope, &|heap| match self.hooks {
                Hooks::Nim => self.nim(heap, rest),
                _ => Formula::Other("it needs the nim-values of all heaps"),
            }),
            Expr::Still(a) => self.term(a, scope, rest),
            Expr::Read(_) | Expr::Cell(_) | Expr::Square(..) => {
                Formula::Other("it needs evidence for all sizes")
            }
            Expr::Sum(..) => Formula::Other("automata cannot express `sum`"),
            Expr::If(condition, a, b) => self
                .condition(condition, scope)
                .ite(|| self.term(a, scope, rest), || self.term(b, scope, rest)),
            _ => unreachable!("the parser checks types"),
        })
    }

    fn both(
        &self,
        a: &Expr,
        b: &Expr,
        scope: &[Lin],
        rest: &dyn Fn(&Lin, &Lin) -> Formula,
    ) -> Formula {
        self.term(a, scope, &|x| self.term(b, scope, &|y| rest(x, y)))
    }

    fn terms(&self, items: &[Expr], scope: &[Lin], rest: Rest<[Lin]>) -> Formula {
        if items.iter().any(|item| matches!(item, Expr::Copies(..))) {
            return Formula::Other("automata cannot express `K x V` unless K is a plain number");
        }
        let Some((first, others)) = items.split_first() else {
            return rest(&[]);
        };
        self.term(first, scope, &|x| {
            self.terms(others, scope, &|xs| rest(&pushed(x, xs)))
        })
    }

    /// Some member of the range satisfies the body.
    fn member(&self, range: &Range, scope: &[Lin], body: Rest<Lin>) -> Formula {
        match range {
            Range::Interval(lo, hi) => self.both(lo, hi, scope, &|lo, hi| {
                self.builder.some_from(lo, &|x| x.le(hi).and(|| body(x)))
            }),
            Range::Listed(items) | Range::Distinct(items) => {
                self.terms(items, scope, &|xs| Formula::any(xs, body))
            }
        }
    }

    /// The same for a move, which counts down from a variable: with `k in 1..n`, guessing `n - k` saves a track.
    fn pick(&self, range: &Range, scope: &[Lin], body: Rest<Lin>) -> Formula {
        let Range::Interval(lo, hi) = range else {
            return self.member(range, scope, body);
        };
        self.both(lo, hi, scope, &|lo, hi| match hi.as_var() {
            Some(_) => self.builder.some(true, &|rest| {
                let x = hi.plus(-1, rest);
                lo.le(&x).and(|| body(&x))
            }),
            None => self.builder.some_from(lo, &|x| x.le(hi).and(|| body(x))),
        })
    }

    /// Some result of the move, with its ranges from `depth` on, satisfies the body.
    pub fn result(&self, rule: &Move, depth: usize, scope: &[Lin], body: Rest<[Lin]>) -> Formula {
        match rule.ranges.get(depth) {
            Some(range) => self.pick(range, scope, &|x| {
                self.result(rule, depth + 1, &pushed(x, scope), body)
            }),
            None => self
                .optional(rule.guard.as_ref(), scope)
                .and(|| self.terms(&rule.result, scope, body)),
        }
    }

    fn optional(&self, condition: Option<&Expr>, scope: &[Lin]) -> Formula {
        condition.map_or(Formula::Const(true), |condition| {
            self.condition(condition, scope)
        })
    }

    fn max(&self, a: &Lin, b: &Lin, rest: Rest<Lin>) -> Formula {
        self.builder.step(|| a.le(b).ite(|| rest(b), || rest(a)))
    }

    fn clamp(&self, a: &Lin, rest: Rest<Lin>) -> Formula {
        self.max(&Lin::num(0), a, rest)
    }

    fn op(&self, op: Op, a: &Lin, b: &Lin, rest: Rest<Lin>) -> Formula {
        let builder = self.builder;
        let remainder = |r: &Lin| r.natural().and(|| r.lt(b));
        match (op, a.as_num(), b.as_num()) {
            (Op::Add, ..) => rest(&a.plus(1, b)),
            (Op::Subtract, ..) => rest(&a.plus(-1, b)),
            (Op::Multiply, Some(factor), _) => rest(&Lin::num(0).plus(factor, b)),
            (Op::Multiply, _, Some(factor)) => rest(&Lin::num(0).plus(factor, a)),
            (Op::Divide, _, Some(divisor @ 1..)) => {
                builder.the(a.is_natural(), &|q| remainder(&a.plus(-divisor, q)), rest)
            }
            (Op::Remainder, _, Some(divisor @ 1..)) => {
                let quotient =
                    |r: &Lin| builder.some(a.is_natural(), &|q| r.eq(&a.plus(-divisor, q)));
                builder.the(true, &|r| remainder(r).and(|| quotient(r)), rest)
            }
            (Op::Min, ..) => a.le(b).ite(|| rest(a), || rest(b)),
            (Op::Max, ..) => self.max(a, b, rest),
            _ => match Bit::of(op) {
                Some(bit) => builder.the(
                    true,
                    &|y| self.clamp(a, &|a| self.clamp(b, &|b| self.bit(bit, [a, b, y]))),
                    rest,
                ),
                None => Formula::Other(
                    "automata cannot express `gcd`, `pow`, or a product or quotient of two variables",
                ),
            },
        }
    }

    fn bit(&self, bit: Bit, arguments: [&Lin; 3]) -> Formula {
        self.builder
            .atom(&Atom::Bit(bit), &arguments.map(Lin::clone))
    }

    fn function(&self, function: Op, a: &Lin, rest: Rest<Lin>) -> Formula {
        let zero = Lin::num(0);
        match function {
            Op::Negate => rest(&zero.plus(-1, a)),
            Op::Highbit => {
                let power = |y: &Lin| self.bit(Bit::And, [y, &y.plus(1, &Lin::num(-1)), &zero]);
                let top = |y: &Lin| power(y).and(|| y.le(a).and(|| a.lt(&y.plus(1, y))));
                self.builder
                    .the(true, &|y| a.le(&zero).ite(|| y.eq(&zero), || top(y)), rest)
            }
            _ => Formula::Other("automata cannot express `isqrt`"),
        }
    }

    fn global(&self, index: usize, sizes: &[Lin], rest: Rest<Lin>) -> Formula {
        let Some((size, others)) = sizes.split_first() else {
            return rest(&Lin::num(0));
        };
        self.global(index, others, &|n| match index {
            0 => rest(&size.plus(1, n)),
            1 => self.builder.step(|| {
                size.eq(&Lin::num(0))
                    .ite(|| rest(n), || rest(&n.plus(1, &Lin::num(1))))
            }),
            _ => self.max(size, n, rest),
        })
    }

    pub fn is_position(&self, shape: &Shape, sizes: &[Lin]) -> Formula {
        Formula::Const(shape.size().is_none_or(|size| size == sizes.len())).and(|| match shape {
            Shape::Heaps => at_least(1, sizes),
            Shape::Fixed { least, .. } => at_least(*least, sizes),
            Shape::State { domain, .. } => {
                at_least(0, sizes).and(|| self.optional(domain.as_ref(), sizes))
            }
        })
    }

    pub fn given(&self, tracks: &[Lin]) -> Formula {
        self.builder.atom(&Atom::Given, tracks)
    }

    fn verdict(&self, wins: bool, sizes: &[Lin]) -> Formula {
        match self.hooks {
            Hooks::Blind => Formula::Other("it needs evidence for all sizes"),
            Hooks::Losing(shape) => self
                .is_position(shape, sizes)
                .and(|| negated(wins, self.given(sizes))),
            Hooks::Nim => at_least(0, sizes).and(|| {
                self.nim_sum(sizes, &|sum| sum.eq(&Lin::num(0)))
                    .link(Link::Iff, || Formula::Const(!wins))
            }),
            Hooks::Quotient(quotient) => {
                at_least(0, sizes).and(|| negated(wins, self.lead_to_loss(quotient, sizes, 0)))
            }
        }
    }

    fn lead_to_loss(&self, quotient: Products, heaps: &[Lin], state: usize) -> Formula {
        let Some((heap, others)) = heaps.split_first() else {
            return Formula::Const(quotient.is_losing[state]);
        };
        let steps: Vec<_> = (0..).zip(&quotient.next[state]).collect();
        self.builder.step(|| {
            Formula::any(&steps, |&(class, next)| {
                self.lead_to_loss(quotient, others, *next)
                    .and(|| self.clamp(heap, &|heap| self.given(&[heap.clone(), Lin::num(class)])))
            })
        })
    }

    /// The certificate's automaton gives two heaps the same value.
    pub fn same_value(&self, a: &Lin, b: &Lin) -> Formula {
        self.nim(a, &|value| self.nim(b, &|other| value.eq(other)))
    }

    pub fn repeats(&self, start: &Lin, period: &Lin) -> Formula {
        let changes = |n: &Lin| {
            start
                .le(n)
                .and(|| self.same_value(n, &n.plus(1, period)).not())
        };
        self.builder.some_from(&Lin::num(0), &changes).not()
    }

    /// The function whose graph is an atom.
    fn graphed(&self, graph: &Atom, argument: &Lin, rest: Rest<Lin>) -> Formula {
        let spec = |value: &Lin| {
            self.clamp(argument, &|x| {
                self.builder.atom(graph, &[x.clone(), value.clone()])
            })
        };
        self.builder.the(true, &spec, rest)
    }

    pub fn nim(&self, heap: &Lin, rest: Rest<Lin>) -> Formula {
        self.graphed(&Atom::Given, heap, rest)
    }

    pub fn nim_sum(&self, heaps: &[Lin], rest: Rest<Lin>) -> Formula {
        match heaps {
            [] => rest(&Lin::num(0)),
            [heap] => self.nim(heap, rest),
            [heap, others @ ..] => {
                let spec = |y: &Lin| {
                    self.nim_sum(others, &|u| {
                        self.nim(heap, &|v| self.bit(Bit::Xor, [v, u, y]))
                    })
                };
                self.builder.the(true, &spec, rest)
            }
        }
    }
}

fn negated(negate: bool, formula: Formula) -> Formula {
    if negate { formula.not() } else { formula }
}
