//! That an invariant is closed, and what follows from it: the twin of `library/Invariants.lean`, with the regions and descents of the codings.

use super::lowering::{Beside, Descent, Entries, Invariant, Lowering, Part, Spot, all, nums};
use super::views::Scope;
use crate::report::export::lean::expr::Expr;
use crate::report::export::lean::formula::{Atom, Formula, Lin, Rest};
use crate::report::export::lean::rulebook::Collection;
use winproof_verify::Winner;

const RESULTS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// Whether a game that has ended so bears out that `winner` wins or, if the promise is not strict, does not lose.
fn bears_out(winner: Winner, is_strict: bool, end: Option<Winner>) -> bool {
    end == Some(winner) || (end == Some(Winner::Draw) && !is_strict)
}

impl Lowering<'_> {
    pub fn is_beside(self, beside: &Beside, state: &[Lin], mover: &Lin) -> Formula {
        (self.eq(mover, &Lin::num(beside.mover))).and(|| self.same(state, &nums(&beside.state)))
    }

    fn is_in(self, part: &Part, p: &Spot) -> Formula {
        let atom = Atom::Table(part.automaton.clone());
        match (&p.entries, &part.beside) {
            (Entries::Tracks(tracks), Some(beside)) => (self.is_beside(beside, &p.state, &p.mover))
                .and(|| Formula::Atom(atom, tracks.clone())),
            (Entries::List(list), None) => {
                let numbers = [list, &p.state[..], std::slice::from_ref(&p.mover)].concat();
                self.builder.atom(&atom, &numbers[..part.automaton.tracks])
            }
            _ => unreachable!("the verifier has checked the shape"),
        }
    }

    fn is_below(self, descent: &Descent, q: &Spot, p: &Spot) -> Formula {
        match descent {
            Descent::Dictionary { from_left, ranks } => self.precedes(*from_left, ranks, q, p),
            Descent::Measures(measures) => self.falls(measures, q, p),
        }
    }

    fn precedes(self, from_left: bool, ranks: &[usize], q: &Spot, p: &Spot) -> Formula {
        let rank = |spot: &Spot, i: &Lin, rest: Rest<Lin>| {
            self.cell(&spot.entries, i, &|value| {
                let value = value.as_num().unwrap_or(0).max(0);
                rest(&Lin::num(ranks[value as usize] as i128))
            })
        };
        let is_decisive = |j: &Lin| {
            let some_earlier = |this: Self, body: Rest<Lin>| {
                this.some_index(&|i| {
                    let (left, right) = if from_left { (i, j) } else { (j, i) };
                    this.lt(left, right).and(|| body(i))
                })
            };
            let is_tied = |i: &Lin| rank(q, i, &|a| rank(p, i, &|b| self.eq(a, b)));
            rank(q, j, &|a| rank(p, j, &|b| self.lt(a, b)))
                .and(|| self.every(some_earlier, &is_tied))
        };
        (self.same_length(&p.entries, &q.entries)).and(|| self.some_index(&is_decisive))
    }

    fn falls(self, measures: &[Expr], q: &Spot, p: &Spot) -> Formula {
        let Some((first, later)) = measures.split_first() else {
            return Formula::Const(false);
        };
        let value = |spot: &Spot, rest: Rest<Lin>| self.at(spot, None).term(first, &[], rest);
        let is_tied = || value(q, &|a| value(p, &|b| self.eq(a, b)));
        value(q, &|a| {
            (self.le(&Lin::num(0), a)).and(|| value(p, &|b| self.lt(a, b)))
        })
        .or(|| self.falls(later, q, p).and(is_tied))
    }

    /// The body holds of every move from a position that passes the test.
    fn every_move(
        self,
        from: impl Fn(Self, &Spot) -> Formula,
        body: impl Fn(&Spot, &Spot) -> Formula,
    ) -> Formula {
        self.every(Self::some_position, &|p| {
            self.every(Self::some_position, &|q| {
                let is_move = |this: Self| from(this, p).and(|| this.moves(p, q));
                self.implies(is_move, || body(p, q))
            })
        })
    }

    pub fn descends(self, descent: &Descent) -> Formula {
        self.every_move(Self::goes_on, |p, q| self.is_below(descent, q, p))
    }

    /// With a `descent`, each reply must lead below the position before the move.
    pub fn closed(self, invariant: &Invariant, descent: Option<&Descent>) -> Formula {
        let is_strict = invariant.descent.is_some();
        let ends_well =
            |end: Option<Winner>| end.is_none() || bears_out(Winner::Second, is_strict, end);
        all(&invariant.parts, |part| {
            let is_answer = |p: &Spot, r: &Spot| {
                Formula::any(&invariant.parts, |target| {
                    self.is_in(target, r).and(|| match descent {
                        Some(descent) if target.stage == part.stage => self.is_below(descent, r, p),
                        Some(_) => Formula::Const(target.stage < part.stage),
                        None => Formula::Const(true),
                    })
                })
            };
            let endings = self.every(Self::some_position, &|p| {
                self.implies(|this| this.is_in(part, p), || self.result(p, &ends_well))
            });
            endings.and(|| {
                self.every_move(
                    |this, p| this.is_in(part, p).and(|| this.goes_on(p)),
                    |p, q| self.ahead(is_strict, q, &|r| is_answer(p, r)),
                )
            })
        })
    }

    fn ahead(self, is_strict: bool, q: &Spot, test: Rest<Spot>) -> Formula {
        self.result(q, &|end| bears_out(Winner::First, is_strict, end))
            .or(|| self.goes_on(q).and(|| self.some_option(q, test)))
    }

    fn is_kept(self, is_strict: bool, p: &Spot) -> Formula {
        let promised = (self.subject.invariants.iter())
            .filter(|invariant| invariant.descent.is_some() || !is_strict);
        let parts = Vec::from_iter(promised.flat_map(|invariant| &invariant.parts));
        Formula::any(&parts, |part| self.is_in(part, p))
    }

    /// It is known that `winner` wins or, if not strictly, does not lose.
    fn favours(self, winner: Winner, is_strict: bool, p: &Spot) -> Formula {
        if winner == Winner::First {
            return self.ahead(is_strict, p, &|q| self.is_kept(is_strict, q));
        }
        (self.result(p, &|end| bears_out(winner, is_strict, end))).or(|| self.is_kept(is_strict, p))
    }

    pub fn gives(self, p: &Spot, result: Winner) -> Formula {
        let other = match result {
            Winner::First => Winner::Second,
            Winner::Second => Winner::First,
            Winner::Draw => {
                let lacks = |result| self.not(|this| this.gives(p, result));
                return lacks(Winner::First).and(|| lacks(Winner::Second));
            }
        };
        if self.is_sure {
            self.favours(result, true, p)
        } else {
            self.not(|this| this.favours(other, false, p))
        }
    }

    /// A question about a list of heaps or cells.
    pub fn look_up(self, result: Winner, entries: &[Lin], state: &[Lin], mover: &Lin) -> Formula {
        let has_entries = |list: &[Lin]| match self.subject.rules.layout.collection {
            Collection::Cells => self.same(list, entries),
            Collection::FixedHeaps => self.sorts(list, entries),
            Collection::Heaps => self.unknown("any number of heaps is not supported"),
        };
        self.some_position(&|q| {
            (self.eq(&q.mover, mover))
                .and(|| (self.same(&q.state, state)).and(|| self.list(&q.entries, &has_entries)))
                .and(|| self.gives(q, result))
        })
    }

    pub fn in_coding(self) -> Self {
        Lowering {
            is_unary: self.row_most().is_some(),
            ..self
        }
    }

    pub fn over_positions(self, is_all: bool, body: &Expr, scope: &Scope) -> Formula {
        let holds = |p: &Spot, supposed| {
            let formula = self.in_coding().at(p, supposed).condition(body, scope);
            if is_all { formula.not() } else { formula }
        };
        let some = |this: Self| {
            this.some_position(&|p| {
                let is_possible = |this: Self, result: &Winner| this.gives(p, *result);
                if this.subject.rules.layout.collection != Collection::Cells {
                    holds(p, None)
                } else if this.is_sure {
                    all(&RESULTS, |result| {
                        holds(p, Some(*result)).or(|| this.not(|this| is_possible(this, result)))
                    })
                } else {
                    Formula::any(&RESULTS, |result| {
                        holds(p, Some(*result)).and(|| is_possible(this, result))
                    })
                }
            })
        };
        if is_all {
            self.in_coding().not(some)
        } else {
            some(self.in_coding())
        }
    }
}
