//! A sentence with gaps, made once for each `move` line. The page gets it as data, and `page/phrase.js` fills it in
//! as `Phrase::fill` does.

use serde::Serialize;
use std::ops::{Add, Sub};

/// What a phrase may ask about one move.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "fact", content = "index", rename_all = "camelCase")]
pub enum Fact {
    /// What a place of the pattern held.
    Before(usize),
    /// The value of a result.
    After(usize),
    /// The value of a variable that follows `for`.
    Chosen(usize),
    /// How many heaps the move leaves in place of those that it took up.
    Pieces,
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
    All(Vec<Phrase>),
    /// One phrase each for a sum that is negative, zero and positive.
    Sign(Sum, Box<[Phrase; 3]>),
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
    pub fn fill(&self, fact: &dyn Fn(Fact) -> i64) -> String {
        let value = |sum: &Sum| -> i128 {
            let term =
                |(factor, which): &(i8, Fact)| i128::from(*factor) * i128::from(fact(*which));
            sum.0.iter().map(term).sum()
        };
        match self {
            Phrase::Text(text) => text.clone(),
            Phrase::Number(sum) => value(sum).to_string(),
            Phrase::All(parts) => parts.iter().map(|part| part.fill(fact)).collect(),
            Phrase::Sign(sum, cases) => cases[(value(sum).signum() + 1) as usize].fill(fact),
            Phrase::List { items, last, none } => {
                let mut items: Vec<String> = items.iter().map(|item| item.fill(fact)).collect();
                items.retain(|item| !item.is_empty());
                match &items[..] {
                    [] => none.fill(fact),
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
    by_sign(sum, otherwise.clone(), then, otherwise)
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
