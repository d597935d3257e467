//! Positions, moves and endings as formulas: the twin of `library/Codings.lean`.

use super::entries::take_one;
use super::lowering::{Entries, Lowering, Spot, all, nums};
use super::views::{Scope, bound};
use crate::report::export::lean::expr::Expr;
use crate::report::export::lean::formula::{Formula, Lin, Rest};
use crate::report::export::lean::rulebook::{Change, Collection, Line, Step};
use winproof_verify::Winner;
use winproof_verify::syntax::Verdict;

/// A test of how the game has ended, or of `None` if it goes on.
pub type Test<'a> = &'a dyn Fn(Option<Winner>) -> bool;

/// The index of a cell, and its new value.
type Write = (Lin, Lin);

impl Lowering<'_> {
    pub fn movers(self) -> &'static [i64] {
        if self.subject.rules.layout.turns {
            &[1, 2]
        } else {
            &[1]
        }
    }

    pub fn allows(self, spot: &Spot) -> Formula {
        let condition = self.subject.rules.layout.condition.as_ref();
        condition.map_or(Formula::Const(true), |condition| {
            self.at(spot, None).condition(condition, &[])
        })
    }

    pub fn some_position(self, body: Rest<Spot>) -> Formula {
        let states = &self.subject.states;
        let with_mover = |entries: &Entries, mover: i64| {
            let with_state = |state: &[Lin], body: Rest<Spot>| {
                let spot = Spot {
                    entries: entries.clone(),
                    state: state.to_vec(),
                    mover: Lin::num(mover),
                };
                self.allows(&spot).and(|| body(&spot))
            };
            let unlisted = |state: &[Lin]| {
                let unknown = |_: &Spot| Formula::Const(!self.is_sure);
                Formula::any(states, |listed| self.same(state, &nums(listed)))
                    .not()
                    .and(|| with_state(state, if states.is_empty() { body } else { &unknown }))
            };
            Formula::any(states, |state| with_state(&nums(state), body))
                .or(|| self.some_list(self.subject.rules.layout.state, &unlisted))
        };
        self.some_entries(&|entries| {
            Formula::any(self.movers(), |mover| with_mover(entries, *mover))
        })
    }

    pub fn moves(self, p: &Spot, q: &Spot) -> Formula {
        let rules = self.subject.rules;
        let next_mover = if rules.layout.turns {
            Lin::num(3).plus(-1, &p.mover)
        } else {
            Lin::num(1)
        };
        let by_line = |line: &Line| self.at(p, None).steps([p, q], line, 0, None, &[]);
        (self.eq(&q.mover, &next_mover)).and(|| Formula::any(&rules.moves, by_line))
    }

    /// `left` holds the heaps that are not picked, once one is.
    fn steps(
        self,
        [p, q]: [&Spot; 2],
        line: &Line,
        done: usize,
        left: Option<&[Lin]>,
        scope: &Scope,
    ) -> Formula {
        let heaps = |rest: Rest<[Lin]>| left.map_or_else(|| self.list(&p.entries, rest), rest);
        let next =
            |left: Option<&[Lin]>, scope: &Scope| self.steps([p, q], line, done + 1, left, scope);
        match line.steps.get(done) {
            Some(Step::Heap) => {
                heaps(&|heaps| take_one(heaps, &|x, left| next(Some(left), &bound(x, scope))))
            }
            Some(Step::Pick(range)) => self.range(range, scope, &|reach| {
                self.member(reach, &|x| next(left, &bound(x, scope)))
            }),
            Some(Step::Guard(guard)) => self.condition(guard, scope).and(|| next(left, scope)),
            None => (self.terms(&line.state, scope, &|state| self.same(&q.state, state)))
                .and(|| self.change([&p.entries, &q.entries], &line.change, &heaps, scope)),
        }
    }

    fn change(
        self,
        [p, q]: [&Entries; 2],
        change: &Change,
        left: &dyn Fn(Rest<[Lin]>) -> Formula,
        scope: &Scope,
    ) -> Formula {
        match change {
            Change::Keep => self.rewritten([p, q], &|j, rest| self.cell(p, j, rest)),
            Change::Write(changes) => self.writes(changes, scope, &|writes| {
                let places = Vec::from_iter(0..writes.len());
                let is_last = |at: &usize| {
                    Formula::any(&writes[at + 1..], |later| self.eq(&later.0, &writes[*at].0)).not()
                };
                all(&places, is_last)
                    .and(|| all(writes, |write| self.is_inside(p, &write.0)))
                    .and(|| self.rewritten([p, q], &|j, rest| self.written(p, j, writes, rest)))
            }),
            Change::Each(value) => {
                self.rewritten([p, q], &|j, rest| self.term(value, &bound(j, scope), rest))
            }
            Change::Replace(new)
                if self.subject.rules.layout.collection == Collection::FixedHeaps =>
            {
                self.terms(new, scope, &|new| {
                    left(&|left| self.list(q, &|heaps| self.sorts(heaps, &[new, left].concat())))
                })
            }
            Change::EachSquare(..) | Change::Replace(_) => {
                self.unknown("`cell[each r, each c]` is not supported")
            }
        }
    }

    fn writes(
        self,
        changes: &[(Expr, Option<Expr>)],
        scope: &Scope,
        rest: Rest<[Write]>,
    ) -> Formula {
        match changes.split_first() {
            None => rest(&[]),
            Some(((_, None), _)) => self.unknown("automata cannot express `nothing`"),
            Some(((index, Some(value)), others)) => self.both(index, value, scope, &|i, a| {
                self.writes(others, scope, &|writes| {
                    rest(&[&[(i.clone(), a.clone())], writes].concat())
                })
            }),
        }
    }

    fn written(self, old: &Entries, j: &Lin, writes: &[Write], rest: Rest<Lin>) -> Formula {
        let Some(((index, value), others)) = writes.split_first() else {
            return self.cell(old, j, rest);
        };
        self.ite(
            |this| this.eq(j, index),
            || rest(value),
            || self.written(old, j, others, rest),
        )
    }

    pub fn some_option(self, p: &Spot, body: Rest<Spot>) -> Formula {
        self.some_position(&|q| self.moves(p, q).and(|| body(q)))
    }

    fn ending(self, p: &Spot, test: Test, verdict: Verdict) -> Formula {
        let passes = |winner| Formula::Const(test(Some(winner)));
        match verdict {
            Verdict::ForMover(winner) => passes(winner),
            Verdict::WonBy(player) => self.ite(
                |this| this.eq(&p.mover, &Lin::num(player)),
                || passes(Winner::First),
                || passes(Winner::Second),
            ),
        }
    }

    fn endings(
        self,
        p: &Spot,
        test: Test,
        lines: &[(Expr, Verdict)],
        otherwise: &dyn Fn() -> Formula,
    ) -> Formula {
        let Some(((condition, verdict), later)) = lines.split_first() else {
            return otherwise();
        };
        self.ite(
            |this| this.at(p, None).condition(condition, &[]),
            || self.ending(p, test, *verdict),
            || self.endings(p, test, later, otherwise),
        )
    }

    pub fn result(self, p: &Spot, test: Test) -> Formula {
        let rules = self.subject.rules;
        self.endings(p, test, &rules.endings, &|| {
            self.ite(
                |this| this.some_option(p, &|_| Formula::Const(true)),
                || Formula::Const(test(None)),
                || {
                    self.endings(p, test, &rules.stuck, &|| {
                        self.ending(p, test, rules.otherwise)
                    })
                },
            )
        })
    }

    pub fn goes_on(self, p: &Spot) -> Formula {
        self.result(p, &|end| end.is_none())
    }
}
