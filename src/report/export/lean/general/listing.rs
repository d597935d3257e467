//! Lists all positions of a game that has few: the twin of `library/Listing.lean`.

use crate::report::export::lean::expr::{Expr, Link, Reading, Situation, list};
use crate::report::export::lean::rulebook::Layout;
use std::fmt::{self, Display};

/// The greatest value of any entry, and of each state variable.
pub struct Listing<'a> {
    layout: &'a Layout,
    entry: u64,
    state: Vec<u64>,
    pub count: u64,
}

/// The least number that a part of the condition plainly keeps a reading from passing.
fn cap(condition: &Expr, wanted: Reading) -> Option<i64> {
    match condition {
        Expr::Link(Link::And, a, b) => cap(a, wanted).into_iter().chain(cap(b, wanted)).min(),
        Expr::Cmp(_, a, b) => match (&**a, &**b) {
            (Expr::Read(reading), Expr::Num(cap) | Expr::Const(cap, _)) if *reading == wanted => {
                Some(*cap)
            }
            _ => None,
        },
        _ => None,
    }
}

impl<'a> Listing<'a> {
    pub fn new(layout: &'a Layout) -> Option<Self> {
        let cap = |reading| cap(layout.condition.as_ref()?, reading);
        let natural = |cap: i64| cap.max(0).unsigned_abs();
        let size = layout.size?;
        let caps = [
            layout.most,
            cap(Reading::Total),
            cap(Reading::Largest),
            (size == 0).then_some(0),
        ];
        let entry = natural(caps.into_iter().flatten().min()?);
        let state = (0..layout.state).map(|index| cap(Reading::State(index)).map(natural));
        let mut listing = Listing {
            layout,
            entry,
            state: state.collect::<Option<_>>()?,
            count: 0,
        };
        let count = listing
            .caps()
            .try_fold(1_u64, |count, cap| count.checked_mul(cap + 1))?;
        listing.count = count;
        Some(listing)
    }

    /// Of the player to move less one, the state variables and the entries.
    fn caps(&self) -> impl Iterator<Item = u64> {
        let entries = std::iter::repeat_n(self.entry, self.layout.size.unwrap_or(0));
        [u64::from(self.layout.turns)]
            .into_iter()
            .chain(self.state.iter().copied())
            .chain(entries)
    }

    /// It need not be a position.
    pub fn situation(&self, mut number: u64) -> Situation {
        let mut digits = self.caps().map(|cap| {
            let digit = number % (cap + 1);
            number /= cap + 1;
            digit.cast_signed()
        });
        Situation {
            mover: 1 + digits.next().unwrap_or(0),
            state: digits.by_ref().take(self.state.len()).collect(),
            entries: digits.collect(),
        }
    }
}

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "⟨{}, {}, {}⟩",
            self.layout.size.unwrap_or(0),
            self.entry,
            list(&self.state)
        )
    }
}
