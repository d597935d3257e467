//! Grounds the rules for one size of board: every move and ending for each player, with all loops unrolled.

use super::algebra::Algebra;
use super::halt::{Halt, Outcome};
use super::packing::Packing;
use super::term::{Form, Term};
use crate::engine::moves::meter::Meter;
use std::cell::Cell;
use winproof_verify::Winner;
use winproof_verify::syntax::{
    Binder, Comparison, Ending, Expr, Game, Kind, Move, Op, Place, Range, Variable,
};

/// Rules that come out larger than this are left to the plain search.
const LARGEST_TERM: usize = 200_000;
const DEEPEST_TERM: usize = 600;
const MOST_MOVES: usize = 20_000;
/// The most values that are tried for a range whose ends depend on the position.
const LONGEST_VARYING_RANGE: i64 = 256;
/// The steps for comparing one part of a finished term with its mirror images.
const COMPARISON_STEPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Field(usize),
    /// A row and a column that depend on the position, or lie outside.
    Cell([Term; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroundMove {
    pub guard: Term,
    pub writes: Vec<(Target, Term)>,
}

/// The rules as they stand when one of the players is to move.
pub struct GroundSide {
    pub moves: Vec<GroundMove>,
    pub endings: Vec<(Term, Winner)>,
    pub stuck: Vec<(Term, Winner)>,
    /// What follows `where`.
    pub condition: Term,
}

/// One side, or two if the player to move is a part of the position.
pub fn ground(
    game: &Game,
    packing: &Packing,
    allowance: &mut u64,
    meter: &mut Meter,
) -> Outcome<Vec<GroundSide>> {
    let mut grounder = Grounder {
        game,
        algebra: Algebra {
            packing,
            work: Cell::new(0),
        },
        mover: 1,
        allowance,
        meter,
    };
    let movers = 1..=1 + i64::from(packing.mover.is_some());
    movers.map(|mover| grounder.side(mover)).collect()
}

/// The terms that the variables in scope stand for.
type Slots = Vec<Term>;

struct Grounder<'a> {
    game: &'a Game,
    algebra: Algebra<'a>,
    mover: i64,
    /// The steps that are left before grounding is given up.
    allowance: &'a mut u64,
    meter: &'a mut Meter,
}

impl Grounder<'_> {
    fn side(&mut self, mover: i64) -> Outcome<GroundSide> {
        self.mover = mover;
        let game = self.game;
        let slots = &mut self.variables();
        let mut moves = Vec::new();
        for line in &game.moves {
            if line.by.is_none_or(|player| player == mover) {
                self.unroll(line, &line.ranges, &mut Vec::new(), slots, &mut moves)?;
            }
        }
        Ok(GroundSide {
            moves,
            endings: self.endings(&game.endings, slots)?,
            stuck: self.endings(&game.stuck, slots)?,
            condition: self.optional(game.layout.condition.as_ref(), slots)?,
        })
    }

    /// `total`, `count`, `largest` and the state variables.
    fn variables(&self) -> Slots {
        let algebra = &self.algebra;
        let cells = (0..algebra.packing.cells).map(|cell| algebra.field(cell));
        let zero = || algebra.constant(0);
        let is_taken = |cell| algebra.compare(Comparison::Greater, cell, zero());
        let larger = |a, b| algebra.apply(Op::Max, a, b);
        let mut slots = vec![
            algebra.sum(cells.clone().collect()),
            algebra.sum(cells.clone().map(is_taken).collect()),
            cells.reduce(larger).unwrap_or_else(zero),
        ];
        let state = (algebra.packing.cells..).take(self.game.layout.state.len());
        slots.extend(state.map(|field| algebra.field(field)));
        slots
    }

    fn endings(&mut self, endings: &[Ending], slots: &mut Slots) -> Outcome<Vec<(Term, Winner)>> {
        let mut grounded = Vec::new();
        for ending in endings {
            let condition = self.term(&ending.condition, slots)?;
            self.keep(&condition)?;
            if condition.constant() != Some(0) {
                grounded.push((condition, ending.verdict.winner(self.mover)));
            }
        }
        Ok(grounded)
    }

    /// `in_range` says that the variables so far have values that their ranges include.
    fn unroll(
        &mut self,
        line: &Move,
        ranges: &[(Variable, Range)],
        in_range: &mut Vec<Term>,
        slots: &mut Slots,
        moves: &mut Vec<GroundMove>,
    ) -> Outcome<()> {
        let Some(((_, range), later)) = ranges.split_first() else {
            moves.extend(self.candidate(line, in_range.clone(), slots)?);
            return require(moves.len() <= MOST_MOVES);
        };
        for (value, is_included) in self.range(range, slots)? {
            slots.push(value);
            in_range.push(is_included);
            self.unroll(line, later, in_range, slots, moves)?;
            in_range.pop();
            slots.pop();
        }
        Ok(())
    }

    fn candidate(
        &mut self,
        line: &Move,
        mut conditions: Vec<Term>,
        slots: &mut Slots,
    ) -> Outcome<Option<GroundMove>> {
        conditions.push(self.optional(line.guard.as_ref(), slots)?);
        let guard = self.algebra.all(conditions);
        if guard.constant() == Some(0) {
            return Ok(None);
        }
        let writes = self.writes(line, slots)?;
        let candidate = self.simplified(GroundMove { guard, writes });
        self.keep(&candidate.guard)?;
        for (_, value) in &candidate.writes {
            self.keep(value)?;
        }
        Ok(Some(candidate).filter(|candidate| candidate.guard.constant() != Some(0)))
    }

    fn writes(&mut self, line: &Move, slots: &mut Slots) -> Outcome<Vec<(Target, Term)>> {
        let packing = self.algebra.packing;
        let mut writes = Vec::new();
        for (variable, result) in line.pattern.iter().zip(&line.results) {
            let field = packing.cells + variable.slot - self.game.layout.first_state_slot();
            writes.push((Target::Field(field), self.term(result, slots)?));
        }
        for write in &line.writes {
            let value = write.value.as_ref().ok_or(Halt::Unsuited)?;
            match &write.place {
                Place::At(indices) => {
                    let place = self.place(indices, slots)?;
                    let target = match self.algebra.cell(place.clone()).form {
                        Form::Field(cell) => Target::Field(cell),
                        _ => Target::Cell(place),
                    };
                    writes.push((target, self.term(value, slots)?));
                }
                Place::Each(variables) => {
                    for cell in 0..packing.cells {
                        let indices = [cell / packing.columns + 1, cell % packing.columns + 1];
                        let outer = slots.len();
                        let indices = indices[2 - variables.len()..].iter();
                        slots.extend(indices.map(|index| self.algebra.constant(*index as i64)));
                        writes.push((Target::Field(cell), self.term(value, slots)?));
                        slots.truncate(outer);
                    }
                }
            }
        }
        Ok(writes)
    }

    /// Moves what makes a write impossible into the guard, and drops the writes that change nothing.
    fn simplified(&self, mut candidate: GroundMove) -> GroundMove {
        let algebra = &self.algebra;
        let is_fixed = |(target, value): &(Target, Term)| match target {
            Target::Field(_) => !value.may_fail,
            Target::Cell(place) => {
                !value.may_fail && place.iter().all(|index| index.constant().is_some())
            }
        };
        if !candidate.writes.iter().all(is_fixed) {
            return candidate;
        }
        candidate.writes.sort();
        let is_twice = candidate
            .writes
            .windows(2)
            .any(|pair| pair[0].0 == pair[1].0);
        let mut conditions = vec![candidate.guard, algebra.constant((!is_twice).into())];
        candidate.writes.retain(|(target, value)| {
            !matches!((target, &value.form), (Target::Field(to), Form::Field(from)) if to == from)
        });
        for (target, value) in &candidate.writes {
            let Target::Field(field) = *target else {
                conditions.push(algebra.constant(0));
                continue;
            };
            if value.least < 0 {
                let zero = algebra.constant(0);
                conditions.push(algebra.compare(Comparison::AtLeast, value.clone(), zero));
            }
            let greatest = algebra.packing.greatest_allowed(field);
            if value.greatest > greatest {
                let greatest = algebra.constant(greatest);
                conditions.push(algebra.compare(Comparison::AtMost, value.clone(), greatest));
            }
        }
        candidate.guard = algebra.all(conditions);
        candidate
    }

    fn optional(&mut self, condition: Option<&Expr>, slots: &mut Slots) -> Outcome<Term> {
        match condition {
            Some(condition) => self.term(condition, slots),
            None => self.paid_for(self.algebra.constant(1)),
        }
    }

    /// Pays for a term in full, however much of it is shared with others.
    fn keep(&mut self, term: &Term) -> Outcome<()> {
        self.algebra
            .charge(COMPARISON_STEPS.saturating_mul(term.size));
        self.paid_for(term.clone()).map(drop)
    }

    fn paid_for(&mut self, term: Term) -> Outcome<Term> {
        let work = self.algebra.work.take() + 1;
        self.meter.spend(work)?;
        *self.allowance = self.allowance.saturating_sub(work as u64);
        require(*self.allowance > 0 && term.size <= LARGEST_TERM && term.depth <= DEEPEST_TERM)?;
        Ok(term)
    }

    fn term(&mut self, expr: &Expr, slots: &mut Slots) -> Outcome<Term> {
        let term = match &expr.kind {
            Kind::Constant(value) => self.algebra.constant(*value),
            Kind::Variable(variable) => slots[variable.slot].clone(),
            Kind::Length => self.algebra.constant(self.algebra.packing.cells as i64),
            Kind::Mover => self.algebra.constant(self.mover),
            Kind::Cell(indices) => {
                let place = self.place(indices, slots)?;
                self.algebra.cell(place)
            }
            Kind::Call(index, arguments) => {
                let mut arguments = self.terms(arguments, slots)?;
                let value = self.term(&self.game.definitions[*index].body, &mut arguments)?;
                self.algebra.after(&arguments, value)
            }
            Kind::Apply(op, operands) => self.operation(*op, operands, slots)?,
            Kind::If(parts) => self.choice(parts, slots)?,
            Kind::Chain(operands, links) => self.chain(operands, links, slots)?,
            Kind::In(item, range) => self.membership(item, range, slots)?,
            Kind::Bind(binder, _, Some(range), body) => self.over(*binder, range, body, slots)?,
            _ => return Err(Halt::Unsuited),
        };
        self.paid_for(term)
    }

    fn terms(&mut self, exprs: &[Expr], slots: &mut Slots) -> Outcome<Vec<Term>> {
        exprs.iter().map(|expr| self.term(expr, slots)).collect()
    }

    /// A row and a column.
    fn place(&mut self, indices: &[Expr], slots: &mut Slots) -> Outcome<[Term; 2]> {
        let first = self.term(&indices[0], slots)?;
        Ok(match indices.get(1) {
            Some(second) => [first, self.term(second, slots)?],
            None => [self.algebra.constant(1), first],
        })
    }

    fn operation(&mut self, op: Op, operands: &[Expr], slots: &mut Slots) -> Outcome<Term> {
        let left = self.term(&operands[0], slots)?;
        match (op, left.constant()) {
            (Op::And, Some(0)) | (Op::Or, Some(1)) => return Ok(left),
            (Op::Implies, Some(0)) => return Ok(self.algebra.constant(1)),
            _ => {}
        }
        let right = match operands.get(1) {
            Some(right) => self.term(right, slots)?,
            None => self.algebra.constant(0),
        };
        let algebra = &self.algebra;
        Ok(match op {
            Op::And => algebra.all(vec![left, right]),
            Op::Or => algebra.any(vec![left, right]),
            Op::Implies => algebra.any(vec![algebra.not(left), right]),
            Op::Not => algebra.not(left),
            Op::Iff => algebra.compare(Comparison::Equal, left, right),
            _ => algebra.apply(op, left, right),
        })
    }

    fn choice(&mut self, [test, yes, no]: &[Expr; 3], slots: &mut Slots) -> Outcome<Term> {
        let test = self.term(test, slots)?;
        if let Some(value) = test.constant() {
            return self.term(if value != 0 { yes } else { no }, slots);
        }
        let parts = [test, self.term(yes, slots)?, self.term(no, slots)?];
        Ok(self.algebra.choice(parts))
    }

    fn chain(
        &mut self,
        operands: &[Expr],
        links: &[Comparison],
        slots: &mut Slots,
    ) -> Outcome<Term> {
        let operands = self.terms(operands, slots)?;
        let link = |(link, pair): (&Comparison, &[Term])| {
            self.algebra
                .compare(*link, pair[0].clone(), pair[1].clone())
        };
        let mut links: Vec<Term> = links.iter().zip(operands.windows(2)).map(link).collect();
        Ok(match links.len() {
            1 => links.remove(0),
            _ => self.algebra.all(links),
        })
    }

    fn membership(&mut self, item: &Expr, range: &Range, slots: &mut Slots) -> Outcome<Term> {
        let item = self.term(item, slots)?;
        let parts = self.terms(range.parts(), slots)?;
        let is_in = match range {
            Range::Interval(_) => self.is_between(&item, &parts),
            Range::List(_) => self.is_among(&item, &parts),
        };
        Ok(self.algebra.after(&[vec![item], parts].concat(), is_in))
    }

    fn is_between(&self, item: &Term, ends: &[Term]) -> Term {
        let algebra = &self.algebra;
        algebra.all(vec![
            algebra.compare(Comparison::AtLeast, item.clone(), ends[0].clone()),
            algebra.compare(Comparison::AtMost, item.clone(), ends[1].clone()),
        ])
    }

    fn is_among(&self, item: &Term, list: &[Term]) -> Term {
        let algebra = &self.algebra;
        let equals = |other: &Term| algebra.compare(Comparison::Equal, item.clone(), other.clone());
        algebra.any(list.iter().map(equals).collect())
    }

    /// Every value that a range may include, each with the condition that it does.
    fn range(&mut self, range: &Range, slots: &mut Slots) -> Outcome<Vec<(Term, Term)>> {
        let parts = self.terms(range.parts(), slots)?;
        require(!parts.iter().any(|part| part.may_fail))?;
        let mut values = Vec::new();
        if let Range::List(_) = range {
            for (index, value) in parts.iter().enumerate() {
                let is_new = self.algebra.not(self.is_among(value, &parts[..index]));
                values.push((value.clone(), self.paid_for(is_new)?));
            }
            return Ok(values);
        }
        let is_fixed = parts.iter().all(|end| end.constant().is_some());
        let (first, last) = (parts[0].least, parts[1].greatest);
        let longest = if is_fixed {
            LARGEST_TERM as i64
        } else {
            LONGEST_VARYING_RANGE
        };
        require(last.saturating_sub(first) < longest)?;
        let always = self.algebra.constant(1);
        for value in first..=last {
            let value = self.algebra.constant(value);
            let is_included = if is_fixed {
                always.clone()
            } else {
                self.is_between(&value, &parts)
            };
            values.push((value, self.paid_for(is_included)?));
        }
        Ok(values)
    }

    fn over(
        &mut self,
        binder: Binder,
        range: &Range,
        body: &Expr,
        slots: &mut Slots,
    ) -> Outcome<Term> {
        let mut parts = Vec::new();
        for (value, is_included) in self.range(range, slots)? {
            slots.push(value);
            let body = self.term(body, slots)?;
            slots.pop();
            let algebra = &self.algebra;
            let part = match binder {
                _ if is_included.constant() == Some(1) => body,
                Binder::Forall => algebra.any(vec![algebra.not(is_included), body]),
                Binder::Exists => algebra.all(vec![is_included, body]),
                Binder::Sum => algebra.choice([is_included, body, algebra.constant(0)]),
            };
            if let (Binder::Forall, Some(0)) | (Binder::Exists, Some(1)) = (binder, part.constant())
            {
                parts.push(part);
                break;
            }
            parts.push(part);
        }
        Ok(match binder {
            Binder::Forall => self.algebra.all(parts),
            Binder::Exists => self.algebra.any(parts),
            Binder::Sum => self.algebra.sum(parts),
        })
    }
}

fn require(is_suited: bool) -> Outcome<()> {
    if is_suited {
        Ok(())
    } else {
        Err(Halt::Unsuited)
    }
}
