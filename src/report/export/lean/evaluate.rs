//! Evaluates expressions in the order of `library/Evaluate.lean`, to learn what Lean will ask of the evidence.

use super::expr::{Expr, Link, Range, Reading, Situation};
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::Op;
use winproof_verify::{Span, Winner};

/// Why a value was not found.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stuck {
    /// The evidence does not say, or a variable has no range.
    Unknown,
    Overflow,
    Work,
    /// A position has too many heaps or cells.
    Long,
}

pub type Answer<T> = Result<T, Stuck>;

/// What the evidence knows.
pub trait Oracle {
    fn verdict(&mut self, _wins: bool, _sizes: &[i64]) -> Answer<bool> {
        Err(Stuck::Unknown)
    }

    fn nim(&mut self, _heap: i64) -> Answer<i64> {
        Err(Stuck::Unknown)
    }

    fn ask(&mut self, _result: Winner, _about: Situation, _steps_left: &mut u64) -> Answer<bool> {
        Err(Stuck::Unknown)
    }

    /// How many situations must be tried to find every position.
    fn listed(&mut self) -> Answer<u64> {
        Err(Stuck::Unknown)
    }

    /// One of those, if it is a position.
    fn position(&self, _number: u64, _steps_left: &mut u64) -> Answer<Option<Situation>> {
        Err(Stuck::Unknown)
    }

    /// The situation that expressions read.
    fn here(&self) -> Answer<&Situation> {
        Err(Stuck::Unknown)
    }
}

/// An oracle, with a situation to read.
pub struct At<'a>(pub &'a mut dyn Oracle, pub &'a Situation);

impl Oracle for At<'_> {
    fn ask(&mut self, result: Winner, about: Situation, steps_left: &mut u64) -> Answer<bool> {
        self.0.ask(result, about, steps_left)
    }

    fn here(&self) -> Answer<&Situation> {
        Ok(self.1)
    }
}

/// Knows nothing, which is enough for the rules.
pub struct Silent;

impl Oracle for Silent {}

pub struct Evaluator<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub globals: &'a [i64],
    /// The innermost variable is last.
    pub variables: Vec<i64>,
    pub steps_left: &'a mut u64,
}

/// The kernel's cost of one question to the evidence, or of following one hint, in steps.
pub const LOOKUP_STEPS: u64 = 10;
/// The kernel walks along the row to each cell that is read, and passes this many in a step.
const CELLS_PER_STEP: u64 = 8;
/// The kernel keeps every step in memory, so a long check is cut into pieces of this many.
pub const PIECE: u64 = 10_000;
/// The most steps in a check that cannot be cut.
pub const MAX_PIECE: u64 = 300_000;
/// The most steps for all rows of the strategy, for a table, or for a claim.
pub const MAX_STEPS: u64 = 20_000_000;

/// The most heaps or cells in a situation, and the most copies in a list. The kernel's stack grows with them.
pub const MAX_ENTRIES: usize = 1_000;

pub fn spend(steps_left: &mut u64, steps: u64) -> Answer<()> {
    *steps_left = steps_left.checked_sub(steps).ok_or(Stuck::Work)?;
    Ok(())
}

impl<'a> Evaluator<'a> {
    pub fn new(oracle: &'a mut dyn Oracle, steps_left: &'a mut u64) -> Self {
        Evaluator {
            oracle,
            globals: &[],
            variables: Vec::new(),
            steps_left,
        }
    }

    pub fn holds(&mut self, condition: &Expr) -> Answer<bool> {
        Ok(self.value(condition)? != 0)
    }

    pub fn values(&mut self, items: &[Expr]) -> Answer<Vec<i64>> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            let Expr::Copies(count, value) = item else {
                values.push(self.value(item)?);
                continue;
            };
            let (count, value) = (self.value(count)?, self.value(value)?);
            let (count, value) = u64::try_from(count).map_or((1, -1), |count| (count, value));
            if values.len() as u64 + count > MAX_ENTRIES as u64 {
                return Err(Stuck::Long);
            }
            spend(self.steps_left, count)?;
            values.extend((0..count).map(|_| value));
        }
        Ok(values)
    }

    /// A truth value counts as 0 or 1.
    pub fn value(&mut self, expr: &Expr) -> Answer<i64> {
        spend(self.steps_left, 1)?;
        Ok(match expr {
            Expr::Num(value) => *value,
            Expr::Truth(value) => i64::from(*value),
            Expr::Var(index) => *self
                .variables
                .iter()
                .rev()
                .nth(*index)
                .ok_or(Stuck::Unknown)?,
            Expr::Global(index) => *self.globals.get(*index).ok_or(Stuck::Unknown)?,
            Expr::Read(reading) => self.read(*reading)?,
            Expr::Cell(place) => {
                let offset = usize::try_from(self.value(place)?)
                    .ok()
                    .and_then(|place| place.checked_sub(1));
                let cells = &self.oracle.here()?.entries;
                let offset = offset.filter(|offset| *offset < cells.len());
                spend(self.steps_left, offset.unwrap_or(0) as u64 / CELLS_PER_STEP)?;
                offset.map_or(-1, |offset| cells[offset])
            }
            Expr::Square(rows, columns, row, column) => {
                let (row, column) = (self.value(row)?, self.value(column)?);
                let (rows, columns) = (*rows as i64, *columns as i64);
                let is_inside = (1..=rows).contains(&row) && (1..=columns).contains(&column);
                if is_inside {
                    (row - 1) * columns + column
                } else {
                    0
                }
            }
            Expr::Copies(..) => unreachable!("`K x V` stands only in a list"),
            Expr::Ask(result, entries, state, mover) => {
                let about = Situation {
                    entries: self.values(entries)?,
                    state: self.values(state)?,
                    mover: self.value(mover)?,
                };
                self.oracle.ask(*result, about, self.steps_left)?.into()
            }
            Expr::AskHere(result) => {
                let here = self.oracle.here()?.clone();
                self.oracle.ask(*result, here, self.steps_left)?.into()
            }
            Expr::Positions(all, body) => {
                for number in (0..self.oracle.listed()?).rev() {
                    if self.in_position(number, body)? == Some(!all) {
                        return Ok((!all).into());
                    }
                }
                (*all).into()
            }
            Expr::Still(a) => self.value(a)?,
            Expr::Function(function, a) => apply(*function, self.value(a)?, 0)?,
            Expr::Digits(op, numeration, a) => {
                let number = self.value(a)?;
                spend(self.steps_left, numeral_steps(numeration.word(), number))?;
                match op {
                    Op::Shift => numeration.shift(number).ok_or(Stuck::Overflow)?,
                    _ => numeration.lowest(number),
                }
            }
            Expr::Op(op, a, b) => apply(*op, self.value(a)?, self.value(b)?)?,
            Expr::Nim(heap) => {
                let heap = self.value(heap)?;
                spend(self.steps_left, LOOKUP_STEPS)?;
                self.oracle.nim(heap)?
            }
            Expr::Verdict(wins, sizes) => {
                let sizes = self.values(sizes)?;
                spend(self.steps_left, LOOKUP_STEPS)?;
                self.oracle.verdict(*wins, &sizes)?.into()
            }
            Expr::Sum(range, body) => self.members(range)?.try_fold(0_i64, |sum, x| {
                sum.checked_add(self.with(x, body)?).ok_or(Stuck::Overflow)
            })?,
            Expr::Cmp(cmp, a, b) => cmp.test(self.value(a)?, self.value(b)?).into(),
            Expr::Mem(a, range) => {
                let a = self.value(a)?;
                self.members(range)?.any(|member| member == a).into()
            }
            Expr::Not(a) => (!self.holds(a)?).into(),
            Expr::Link(link, a, b) => i64::from(match (link, self.holds(a)?) {
                (Link::And, false) => false,
                (Link::Or, true) | (Link::Implies, false) => true,
                (_, a) => link.test(a, self.holds(b)?),
            }),
            Expr::Bounded(all, range, body) => {
                for member in self.members(range)? {
                    if (self.with(member, body)? != 0) != *all {
                        return Ok((!all).into());
                    }
                }
                (*all).into()
            }
            Expr::Unbounded(..) | Expr::Periodic(..) => return Err(Stuck::Unknown),
            Expr::If(condition, a, b) => {
                let branch = if self.holds(condition)? { a } else { b };
                self.value(branch)?
            }
            Expr::Const(value, _) => *value,
        })
    }

    fn read(&self, reading: Reading) -> Answer<i64> {
        let Situation {
            entries,
            state,
            mover,
        } = self.oracle.here()?;
        Ok(match reading {
            Reading::Total => entries
                .iter()
                .try_fold(0_i64, |sum, entry| sum.checked_add(*entry))
                .ok_or(Stuck::Overflow)?,
            Reading::Count => entries.iter().map(|entry| i64::from(*entry != 0)).sum(),
            Reading::Largest => entries.iter().copied().max().unwrap_or(0),
            Reading::Length => entries.len() as i64,
            Reading::Mover => *mover,
            Reading::State(index) => state[index],
        })
    }

    /// Whether a condition holds in the listed situation with this number, if that is a position.
    pub fn in_position(&mut self, number: u64, condition: &Expr) -> Answer<Option<bool>> {
        let Some(position) = self.oracle.position(number, self.steps_left)? else {
            return Ok(None);
        };
        let mut oracle = At(self.oracle, &position);
        let mut inner = Evaluator::new(&mut oracle, self.steps_left);
        inner.variables.clone_from(&self.variables);
        inner.holds(condition).map(Some)
    }

    pub fn with(&mut self, variable: i64, body: &Expr) -> Answer<i64> {
        self.variables.push(variable);
        let value = self.value(body);
        self.variables.pop();
        value
    }

    pub fn members(&mut self, range: &Range) -> Answer<Box<dyn Iterator<Item = i64>>> {
        Ok(match range {
            Range::Interval(lo, hi) => Box::new(self.value(lo)?..=self.value(hi)?),
            Range::Listed(items) => Box::new(self.values(items)?.into_iter()),
            Range::Distinct(items) => {
                let mut seen = rustc_hash::FxHashSet::default();
                Box::new(
                    self.values(items)?
                        .into_iter()
                        .filter(move |item| seen.insert(*item)),
                )
            }
        })
    }
}

/// The kernel's cost of going through the places of a number.
fn numeral_steps(word: &[u16], number: i64) -> u64 {
    2 * word.len() as u64 * u64::from(number.max(1).ilog2() + 1)
}

fn apply(op: Op, x: i64, y: i64) -> Answer<i64> {
    // The kernel refuses huge exponents, even of 1.
    let exponent_fits = op != Op::Pow || y < 1 << 20;
    arithmetic(op, x, y, &Span::default())
        .ok()
        .filter(|_| exponent_fits)
        .ok_or(Stuck::Overflow)
}
