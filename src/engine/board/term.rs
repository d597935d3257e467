//! What is left of an expression once its loops are unrolled, its calls expanded and its constants worked out.

use super::packing::Packing;
use super::pattern::Pattern;
use crate::engine::moves::arithmetic;
use std::ops::Deref;
use std::rc::Rc;
use winproof_verify::syntax::{Comparison, Op};

/// What a cell outside the row or board reads as.
pub const OUTSIDE: i64 = -1;
/// A term keeps a list of the fields that it reads only if there are this few.
const FEW_FIELDS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Constant(i64),
    Field(usize),
    /// The cell at a row and a column that depend on the position.
    Cell([Term; 2]),
    /// Whether any of the patterns matches.
    Matches(Vec<Pattern>),
    /// These two stop at the first part that settles the matter.
    All(Vec<Term>),
    Any(Vec<Term>),
    Not(Term),
    If([Term; 3]),
    /// The operator is an index into `Op::ALL`, which gives terms an order.
    Apply(usize, [Term; 2]),
    /// Whether it holds if the first is less, if they are equal, and if the first is greater.
    Compare([bool; 3], [Term; 2]),
    Sum(Vec<Term>),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub form: Form,
    pub least: i64,
    pub greatest: i64,
    /// Whether working it out may be an error. Such a term is never dropped, nor moved past another.
    pub may_fail: bool,
    /// Its size written out in full.
    pub size: usize,
    pub depth: usize,
    /// The fields that it reads, in ascending order, if they are few.
    pub fields: Option<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(Rc<Node>);

impl Deref for Term {
    type Target = Node;

    #[inline(always)]
    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Form {
    pub fn apply(op: Op, operands: [Term; 2]) -> Form {
        let index = Op::ALL.iter().position(|other| *other == op);
        Form::Apply(index.expect("every operator is listed"), operands)
    }

    pub fn compare(comparison: Comparison, operands: [Term; 2]) -> Form {
        let holds = [-1, 0, 1].map(|difference: i64| comparison.holds(difference.cmp(&0)));
        Form::Compare(holds, operands)
    }

    pub fn parts(&self) -> &[Term] {
        match self {
            Form::Constant(_) | Form::Field(_) | Form::Matches(_) => &[],
            Form::Cell(parts) | Form::Apply(_, parts) | Form::Compare(_, parts) => parts,
            Form::All(parts) | Form::Any(parts) | Form::Sum(parts) => parts,
            Form::Not(part) => std::slice::from_ref(part),
            Form::If(parts) => parts,
        }
    }

    /// Bounds on the value, or `None` if the last operation may be an error.
    fn bounds(&self, packing: &Packing) -> Option<(i64, i64)> {
        Some(match self {
            Form::Constant(value) => (*value, *value),
            Form::Field(field) => (0, packing.fields[*field].values - 1),
            Form::Cell(_) => {
                let first = packing.fields[..packing.cells].first();
                (OUTSIDE, first.map_or(OUTSIDE, |cell| cell.values - 1))
            }
            Form::Matches(_) | Form::All(_) | Form::Any(_) | Form::Not(_) | Form::Compare(..) => {
                (0, 1)
            }
            Form::If([_, yes, no]) => (yes.least.min(no.least), yes.greatest.max(no.greatest)),
            Form::Apply(op, [a, b]) => bounds_of(Op::ALL[*op], a, b)?,
            Form::Sum(parts) => {
                // With this, no partial sum overflows in any order.
                parts
                    .iter()
                    .try_fold(0_i64, |sum, part| sum.checked_add(part.magnitude()?))?;
                let least = parts.iter().map(|part| part.least).sum();
                (least, parts.iter().map(|part| part.greatest).sum())
            }
        })
    }

    fn fields(&self) -> Option<Vec<usize>> {
        let mut fields = match self {
            Form::Cell(_) => return None,
            Form::Field(field) => vec![*field],
            Form::Matches(patterns) => {
                let demands = patterns.iter().flat_map(Pattern::demands);
                demands.map(|(field, _)| *field).collect()
            }
            _ => Vec::new(),
        };
        for part in self.parts() {
            fields.extend(part.fields.as_ref()?);
        }
        fields.sort_unstable();
        fields.dedup();
        (fields.len() <= FEW_FIELDS).then_some(fields)
    }
}

fn bounds_of(op: Op, a: &Term, b: &Term) -> Option<(i64, i64)> {
    let at_corners = || {
        let mut bounds = (i64::MAX, i64::MIN);
        for x in [a.least, a.greatest] {
            for y in [b.least, b.greatest] {
                let value = arithmetic::apply(op, x, y)?;
                bounds = (bounds.0.min(value), bounds.1.max(value));
            }
        }
        Some(bounds)
    };
    match op {
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate => at_corners(),
        Op::Min | Op::Max | Op::Isqrt | Op::Highbit => at_corners(),
        Op::Iff | Op::Implies | Op::Or | Op::And | Op::Not => Some((0, 1)),
        Op::Remainder => (b.least > 0).then(|| (0, b.greatest - 1)),
        Op::Abs | Op::Gcd | Op::Lowbit => Some((0, a.magnitude()?.max(b.magnitude()?))),
        Op::Xor | Op::BitAnd | Op::BitOr => {
            Some((0, a.greatest.max(0).saturating_add(b.greatest.max(0))))
        }
        Op::Shift | Op::Lowest => None,
        Op::Pow if b.least < 0 => None,
        Op::Pow => {
            let most = arithmetic::apply(op, a.magnitude()?.max(1), b.greatest)?;
            Some((if a.least < 0 { -most } else { 0 }, most))
        }
    }
}

impl Term {
    /// The term as it stands, with nothing simplified.
    pub fn new(form: Form, packing: &Packing) -> Term {
        let bounds = form.bounds(packing);
        let (least, greatest) = bounds.unwrap_or((i64::MIN, i64::MAX));
        let own_size = match &form {
            Form::Matches(patterns) => patterns.iter().map(|one| one.demands().len()).sum(),
            _ => 1,
        };
        let sizes = form.parts().iter().map(|part| part.size);
        Term(Rc::new(Node {
            least,
            greatest,
            may_fail: bounds.is_none() || form.parts().iter().any(|part| part.may_fail),
            size: sizes.fold(own_size, usize::saturating_add),
            depth: 1 + form
                .parts()
                .iter()
                .map(|part| part.depth)
                .max()
                .unwrap_or(0),
            fields: form.fields(),
            form,
        }))
    }

    pub fn constant(&self) -> Option<i64> {
        match self.form {
            Form::Constant(value) => Some(value),
            _ => None,
        }
    }

    fn magnitude(&self) -> Option<i64> {
        Some(self.least.checked_abs()?.max(self.greatest.checked_abs()?))
    }

    /// Its value where `read` gives each field, or `None` if that is an error.
    #[inline(always)]
    pub fn value(&self, packing: &Packing, read: &impl Fn(usize) -> i64) -> Option<i64> {
        match self.form {
            Form::Constant(value) => Some(value),
            Form::Field(field) => Some(read(field)),
            _ => self.compound(packing, read),
        }
    }

    fn compound(&self, packing: &Packing, read: &impl Fn(usize) -> i64) -> Option<i64> {
        let value = |part: &Term| part.value(packing, read);
        let until = |parts: &[Term], decisive: i64| {
            for part in parts {
                if value(part)? == decisive {
                    return Some(decisive);
                }
            }
            Some(1 - decisive)
        };
        match &self.form {
            Form::Constant(constant) => Some(*constant),
            Form::Field(field) => Some(read(*field)),
            Form::Cell([row, column]) => {
                let cell = packing.cell_at(value(row)?, value(column)?);
                Some(cell.map_or(OUTSIDE, read))
            }
            Form::Matches(patterns) => {
                let matches = |pattern: &Pattern| {
                    let mut demands = pattern.demands().iter();
                    demands.all(|(field, values)| values.contains(read(*field) as usize))
                };
                Some(patterns.iter().any(matches).into())
            }
            Form::All(parts) => until(parts, 0),
            Form::Any(parts) => until(parts, 1),
            Form::Not(part) => Some(1 - value(part)?),
            Form::If([test, yes, no]) => value(if value(test)? != 0 { yes } else { no }),
            Form::Apply(op, [a, b]) => arithmetic::apply(Op::ALL[*op], value(a)?, value(b)?),
            Form::Compare(holds, [a, b]) => {
                let order = value(a)?.cmp(&value(b)?);
                Some(holds[(order as isize + 1) as usize].into())
            }
            Form::Sum(parts) => {
                let mut parts = parts.iter();
                parts.try_fold(0_i64, |sum, part| sum.checked_add(value(part)?))
            }
        }
    }
}
