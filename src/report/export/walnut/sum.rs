//! Linear sums of Walnut variables. Walnut has no negative numbers, so a comparison moves each term to the side
//! where it is positive.

use super::text::{FALSE, TRUE};
use std::collections::BTreeMap;
use std::fmt;
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::{Comparison, Op};
use winproof_verify::{Result, Span};

/// The factor of each variable, none of them 0. The constant is the factor of the empty name.
#[derive(Clone, Default)]
pub struct Sum(BTreeMap<String, i64>);

impl Sum {
    pub fn constant(value: i64) -> Sum {
        Sum((value != 0)
            .then(|| (String::new(), value))
            .into_iter()
            .collect())
    }

    pub fn variable(name: impl Into<String>) -> Sum {
        Sum([(name.into(), 1)].into())
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.0
            .keys()
            .all(String::is_empty)
            .then(|| self.0.values().sum())
    }

    /// Whether it is plainly never negative.
    pub fn is_natural(&self) -> bool {
        self.0.values().all(|factor| *factor > 0)
    }

    pub fn plus(&self, factor: i64, other: &Sum) -> Result<Sum> {
        let (mut terms, nowhere) = (self.0.clone(), &Span::default());
        for (name, own) in &other.0 {
            let term = terms.entry(name.clone()).or_default();
            *term = arithmetic(
                Op::Add,
                *term,
                arithmetic(Op::Multiply, factor, *own, nowhere)?,
                nowhere,
            )?;
        }
        terms.retain(|_, factor| *factor != 0);
        Ok(Sum(terms))
    }

    pub fn compare(&self, comparison: Comparison, other: &Sum) -> Result<String> {
        let difference = self.plus(-1, other)?;
        if let Some(constant) = difference.as_constant() {
            return Ok(if comparison.holds(constant.cmp(&0)) {
                TRUE
            } else {
                FALSE
            }
            .into());
        }
        let (left, right) = difference
            .0
            .into_iter()
            .partition(|(_, factor)| *factor > 0);
        let sign = if comparison == Comparison::Equal {
            "="
        } else {
            comparison.text()
        };
        Ok(format!("{}{sign}{}", Sum(left), Sum(right)))
    }
}

/// Leaves out the signs, so it is for natural sums and for one side of a comparison.
impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = |(name, factor): (&String, &i64)| match factor.unsigned_abs() {
            size if name.is_empty() => size.to_string(),
            1 => name.clone(),
            size => format!("{size}*{name}"),
        };
        let mut terms: Vec<String> = self.0.iter().map(term).collect();
        terms.rotate_left(usize::from(self.0.contains_key("")));
        if terms.is_empty() {
            f.write_str("0")
        } else {
            f.write_str(&terms.join("+"))
        }
    }
}
