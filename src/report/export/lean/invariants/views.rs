//! Turns expressions into formulas: the twin of `library/Views.lean`.

use super::lowering::{Lowering, Spot, nums};
use super::scales::Reach;
use crate::report::export::lean::expr::{Cmp, Expr, Link, Range};
use crate::report::export::lean::formula::{Formula, Lin, Rest};
use winproof_verify::Winner;

/// The innermost variable is first. One that the scale cannot spell has no value.
pub type Scope = [Option<Lin>];

/// So many copies of a value.
pub type Run = (Lin, Lin);

/// The kernel's stack grows with each entry of a list.
const MAX_RUNS: usize = 200;
const NESTED: &str = "a question about one position inside another is not supported";

pub fn bound(value: &Lin, scope: &Scope) -> Vec<Option<Lin>> {
    [&[Some(value.clone())], scope].concat()
}

impl<'a> Lowering<'a> {
    pub fn at(self, spot: &'a Spot, supposed: Option<Winner>) -> Self {
        Lowering {
            here: Some((spot, supposed)),
            ..self
        }
    }

    pub fn condition(self, expr: &Expr, scope: &Scope) -> Formula {
        let part = |expr| move |this: Self| this.condition(expr, scope);
        let quantified = |is_all: bool, some: &dyn Fn(Self, Rest<Lin>) -> Formula, body: &Expr| {
            let holds = |x: &Lin| self.condition(body, &bound(x, scope));
            if is_all {
                self.every(some, &holds)
            } else {
                some(self, &holds)
            }
        };
        self.builder.step(|| match expr {
            Expr::Truth(value) => Formula::Const(*value),
            Expr::Const(value, _) => Formula::Const(*value != 0),
            Expr::Still(a) => self.condition(a, scope),
            Expr::Cmp(cmp, a, b) => self.both(a, b, scope, &|x, y| match cmp {
                Cmp::Eq => self.eq(x, y),
                Cmp::Lt => self.lt(x, y),
                Cmp::Le => self.le(x, y),
            }),
            Expr::Mem(a, range) => self.term(a, scope, &|x| {
                self.range(range, scope, &|reach| {
                    self.member(reach, &|y| self.eq(x, y))
                })
            }),
            Expr::Not(a) => self.not(part(a)),
            Expr::Link(Link::Implies, a, b) => self.implies(part(a), || part(b)(self)),
            Expr::Link(Link::Iff, a, b) => self.iff(part(a), part(b)),
            Expr::Link(link, a, b) => part(a)(self).link(*link, || part(b)(self)),
            Expr::Bounded(is_all, range, body) => self.range(range, scope, &|reach| {
                quantified(*is_all, &|this, body| this.member(reach, body), body)
            }),
            Expr::Unbounded(is_all, lo, body) => self.term(lo, scope, &|lo| {
                quantified(*is_all, &|this, body| this.up_from(lo, body), body)
            }),
            Expr::If(test, a, b) => self.ite(part(test), || part(a)(self), || part(b)(self)),
            Expr::Ask(result, entries, state, mover) => self.runs(entries, scope, &|runs| {
                self.terms(state, scope, &|state| {
                    self.term(mover, scope, &|mover| match self.here {
                        None => self.ask(*result, runs, state, mover),
                        Some(_) => self.unknown(NESTED),
                    })
                })
            }),
            Expr::AskHere(result) => match self.here {
                Some((_, Some(supposed))) => Formula::Const(*result == supposed),
                Some((spot, None)) => self.list(&spot.entries, &|heaps| {
                    self.look_up(*result, heaps, &spot.state, &spot.mover)
                }),
                None => self.unknown(NESTED),
            },
            Expr::Positions(is_all, body) => {
                let constant = |value: &Option<Lin>| value.as_ref()?.as_num().map(Lin::num);
                self.over_positions(*is_all, body, &Vec::from_iter(scope.iter().map(constant)))
            }
            _ => self.unknown("an invariant cannot answer this question"),
        })
    }

    pub fn term(self, expr: &Expr, scope: &Scope, rest: Rest<Lin>) -> Formula {
        self.builder.step(|| match (expr, self.here) {
            (Expr::Num(value) | Expr::Const(value, _), _) => rest(&Lin::num(*value)),
            (Expr::Still(a), _) => self.term(a, scope, rest),
            (Expr::Var(index), _) => match &scope[*index] {
                Some(value) => rest(value),
                None => {
                    self.unknown("a variable from outside `in every position` is not supported")
                }
            },
            (Expr::Function(function, a), _) => {
                self.term(a, scope, &|x| self.call(*function, x, rest))
            }
            (Expr::Op(op, a, b), _) => self.both(a, b, scope, &|x, y| self.apply(*op, x, y, rest)),
            (Expr::Square(rows, columns, r, c), _) => self.both(r, c, scope, &|r, c| {
                let (rows, columns) = (*rows as i128, *columns as i128);
                let Some((r, c)) = r.as_num().zip(c.as_num()) else {
                    return Formula::Other("automata cannot express a square that varies");
                };
                let is_inside = (1..=rows).contains(&r) && (1..=columns).contains(&c);
                rest(&Lin::num(if is_inside { (r - 1) * columns + c } else { 0 }))
            }),
            (Expr::Digits(..), _) => Formula::Other(
                "`shift` or `lowest` outside base 2 is not supported beside an invariant",
            ),
            (Expr::Read(reading), Some((spot, _))) => self.read(spot, *reading, rest),
            (Expr::Cell(index), Some((spot, _))) => {
                self.term(index, scope, &|i| self.cell(&spot.entries, i, rest))
            }
            (Expr::Sum(range, body), _) => self.range(range, scope, &|reach| {
                let term =
                    |this: Self, x: &Lin, rest: Rest<Lin>| this.term(body, &bound(x, scope), rest);
                self.add_up(reach, &term, rest)
            }),
            (Expr::If(test, a, b), _) => self.ite(
                |this| this.condition(test, scope),
                || self.term(a, scope, rest),
                || self.term(b, scope, rest),
            ),
            _ => self.unknown("an invariant gives no nim-values"),
        })
    }

    pub fn both(
        self,
        a: &Expr,
        b: &Expr,
        scope: &Scope,
        rest: &dyn Fn(&Lin, &Lin) -> Formula,
    ) -> Formula {
        self.term(a, scope, &|x| self.term(b, scope, &|y| rest(x, y)))
    }

    fn runs(self, items: &[Expr], scope: &Scope, rest: Rest<[Run]>) -> Formula {
        if items.len() > MAX_RUNS {
            return Formula::Other("a list has too many entries for Lean's kernel");
        }
        let Some((first, others)) = items.split_first() else {
            return rest(&[]);
        };
        let before_others = |count: &Lin, value: &Lin| {
            self.runs(others, scope, &|runs| {
                rest(&[&[(count.clone(), value.clone())], runs].concat())
            })
        };
        match first {
            Expr::Copies(count, value) => self.both(count, value, scope, &before_others),
            _ => self.term(first, scope, &|value| before_others(&Lin::num(1), value)),
        }
    }

    pub fn spread(self, runs: &[Run], rest: Rest<[Lin]>) -> Formula {
        let mut items = Vec::new();
        for (count, value) in runs {
            match count.as_num() {
                None => {
                    return self.unknown("automata cannot express `K x V` unless K is a constant");
                }
                Some(..0) => items.push(Lin::num(-1)),
                Some(count) if count <= MAX_RUNS as i128 => {
                    items.extend(vec![value.clone(); count as usize])
                }
                Some(_) => return Formula::Other("a position has too many numbers"),
            }
        }
        rest(&items)
    }

    pub fn terms(self, items: &[Expr], scope: &Scope, rest: Rest<[Lin]>) -> Formula {
        self.runs(items, scope, &|runs| self.spread(runs, rest))
    }

    pub fn range(self, range: &Range, scope: &Scope, rest: Rest<Reach>) -> Formula {
        match range {
            Range::Interval(lo, hi) => {
                self.both(lo, hi, scope, &|lo, hi| rest(&self.reach(lo, hi)))
            }
            Range::Listed(items) => {
                self.terms(items, scope, &|xs| rest(&Reach::Listed(xs.to_vec())))
            }
            Range::Distinct(items) => self.terms(items, scope, &|xs| {
                let mut values = Vec::new();
                for x in xs {
                    match x.as_num().map(i64::try_from) {
                        Some(Ok(value)) if values.contains(&value) => {}
                        Some(Ok(value)) => values.push(value),
                        Some(Err(_)) => return Formula::Other("a number is too large"),
                        None => {
                            return self
                                .unknown("a `sum` over a list of variables is not supported");
                        }
                    }
                }
                rest(&Reach::Listed(nums(&values)))
            }),
        }
    }
}
