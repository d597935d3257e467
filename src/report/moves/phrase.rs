//! A sentence with gaps, made once for each `move` line. The page gets it as data, and `page/game/phrase.js` fills it in
//! as `Phrase::fill` does.

use crate::report::diagram;
use serde::Serialize;
use std::ops::{Add, Sub};
use winproof_verify::syntax::Layout;

/// What a phrase may ask about one move.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "fact", content = "index", rename_all = "camelCase")]
pub enum Fact {
    /// What a place of the pattern held. The state variables come first, and then the heaps or cells.
    Before(usize),
    /// The value of a result, in the same order.
    After(usize),
    /// How often a result is repeated.
    Copies(usize),
    /// Which cell a place is, counting from 1 along the rows.
    Place(usize),
    /// The value of a variable that follows `for`.
    Chosen(usize),
    /// How many heaps the move leaves in place of those that it took up.
    Pieces,
    /// The tokens in those.
    Left,
    /// 1 if it must be said which heap is meant, and otherwise 0.
    Ambiguous,
    /// 1 for "takes", and 0 for "take".
    Narrated,
    One,
}

/// Facts, each with its factor.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sum(Vec<(i8, Fact)>);

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Phrase {
    Text(String),
    Number(Sum),
    /// The name of what a cell holds.
    Value(Sum),
    /// The name of a board's cell.
    Cell(Sum),
    All(Vec<Phrase>),
    /// One phrase each for a sum that is negative, zero and positive.
    Sign(Sum, Box<[Phrase; 3]>),
    /// One phrase if all the sums are zero, and another if not.
    Zero(Vec<Sum>, Box<[Phrase; 2]>),
    /// The items that are not empty, with commas between them and `last` before the last; or else `none`.
    List {
        items: Vec<Phrase>,
        last: &'static str,
        none: Box<Phrase>,
    },
}

/// Joins text, numbers and phrases into one phrase.
macro_rules! say {
    ($($part:expr),* $(,)?) => { Phrase::All(vec![$(super::phrase::Part::part(&$part)),*]) };
}
pub(super) use say;

impl Phrase {
    pub fn fill(&self, layout: &Layout, fact: &dyn Fn(Fact) -> i128) -> String {
        let value = |sum: &Sum| -> i128 {
            let term = |(factor, which): &(i8, Fact)| i128::from(*factor) * fact(*which);
            sum.0.iter().map(term).sum()
        };
        let fill = |phrase: &Phrase| phrase.fill(layout, fact);
        match self {
            Phrase::Text(text) => text.clone(),
            Phrase::Number(sum) => value(sum).to_string(),
            Phrase::Value(sum) => diagram::value_name(layout, value(sum) as i64),
            Phrase::Cell(sum) => diagram::cell_name(layout, value(sum) as usize - 1),
            Phrase::All(parts) => parts.iter().map(fill).collect(),
            Phrase::Sign(sum, cases) => fill(&cases[(value(sum).signum() + 1) as usize]),
            Phrase::Zero(sums, cases) => {
                fill(&cases[usize::from(sums.iter().any(|sum| value(sum) != 0))])
            }
            Phrase::List { items, last, none } => {
                let mut items: Vec<String> = items.iter().map(fill).collect();
                items.retain(|item| !item.is_empty());
                match &items[..] {
                    [] => fill(none),
                    [only] => only.clone(),
                    [earlier @ .., latest] => format!("{}{last}{latest}", earlier.join(", ")),
                }
            }
        }
    }
}

pub fn nothing() -> Phrase {
    say![]
}

pub fn by_sign(sum: impl Into<Sum>, negative: Phrase, zero: Phrase, positive: Phrase) -> Phrase {
    Phrase::Sign(sum.into(), Box::new([negative, zero, positive]))
}

pub fn if_positive(sum: impl Into<Sum>, then: Phrase, otherwise: Phrase) -> Phrase {
    by_sign(sum, otherwise.clone(), otherwise, then)
}

pub fn if_zero(sum: impl Into<Sum>, then: Phrase, otherwise: Phrase) -> Phrase {
    if_all_zero([sum.into()], then, otherwise)
}

pub fn if_all_zero(sums: impl IntoIterator<Item = Sum>, then: Phrase, otherwise: Phrase) -> Phrase {
    Phrase::Zero(sums.into_iter().collect(), Box::new([then, otherwise]))
}

/// `a, b and c`.
pub fn things(items: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::List {
        items: items.into_iter().collect(),
        last: " and ",
        none: Box::new(say!["nothing"]),
    }
}

/// `do this, do that, and do the other`. To do nothing is to pass.
pub fn steps(items: impl IntoIterator<Item = Phrase>) -> Phrase {
    Phrase::List {
        items: items.into_iter().collect(),
        last: ", and ",
        none: Box::new(say![
            "pass",
            if_positive(Fact::Narrated, say!["es"], nothing())
        ]),
    }
}

/// A regular verb, and a space.
pub fn verb(plain: &str) -> Phrase {
    let narrated = match plain.strip_suffix('y') {
        Some(stem) if !stem.ends_with('a') => format!("{stem}ies"),
        _ => format!("{plain}s"),
    };
    say![
        if_positive(Fact::Narrated, say![narrated], say![plain]),
        " "
    ]
}

impl From<Fact> for Sum {
    fn from(fact: Fact) -> Sum {
        Sum(vec![(1, fact)])
    }
}

impl FromIterator<Fact> for Sum {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Sum {
        Sum(facts.into_iter().map(|fact| (1, fact)).collect())
    }
}

impl<T: Into<Sum>> Add<T> for Sum {
    type Output = Sum;
    fn add(mut self, other: T) -> Sum {
        self.0.extend(other.into().0);
        self
    }
}

impl<T: Into<Sum>> Sub<T> for Sum {
    type Output = Sum;
    fn sub(mut self, other: T) -> Sum {
        let negated = |(factor, fact): (i8, Fact)| (-factor, fact);
        self.0.extend(other.into().0.into_iter().map(negated));
        self
    }
}

impl<T: Into<Sum>> Sub<T> for Fact {
    type Output = Sum;
    fn sub(self, other: T) -> Sum {
        Sum::from(self) - other
    }
}

/// What `say!` accepts.
pub trait Part {
    fn part(&self) -> Phrase;
}

impl Part for &str {
    fn part(&self) -> Phrase {
        Phrase::Text(self.to_string())
    }
}

impl Part for String {
    fn part(&self) -> Phrase {
        Phrase::Text(self.clone())
    }
}

impl Part for Sum {
    fn part(&self) -> Phrase {
        Phrase::Number(self.clone())
    }
}

impl Part for Fact {
    fn part(&self) -> Phrase {
        Phrase::Number((*self).into())
    }
}

impl Part for Phrase {
    fn part(&self) -> Phrase {
        self.clone()
    }
}
