//! What invariants leave possible. Outside their sets, every result still is.

use super::{Builder, Dfa, Ends, Track};
use crate::certificate::Digits;
use crate::cost;
use crate::error::{Result, fit};
use crate::evidence::Promise;
use crate::meaning::Rules;
use crate::numeration::Numeration;
use crate::syntax::Collection;
use crate::winner::{Known, Winner};

/// Some sets, each of which holds every position that has its result, and no list that is not a position.
#[derive(Clone, Debug)]
pub struct Possible {
    /// How the sets read numbers, in base 2. A row is read from the left.
    pub digits: Digits,
    /// On rows, a set speaks only of those with certain values beside them. Every result has one for all such values.
    pub sets: Vec<(Winner, Vec<i64>, Dfa)>,
}

impl Possible {
    pub(super) fn sets_for(&self, wanted: Winner, values: &[i64]) -> impl Iterator<Item = &Dfa> {
        let sets = self.sets.iter();
        sets.filter(move |(result, beside, _)| *result == wanted && beside == values)
            .map(|(.., set)| set)
    }

    pub fn known(&self, rules: &Rules, position: &[i64]) -> Result<Known> {
        rules
            .budget
            .spend(cost::automata::RUN_PER_TRACK * position.len())?;
        let layout = &rules.game.layout;
        let mut beside: &[i64] = &[];
        let word = if layout.collection == Collection::Row {
            let cells = layout.collection(position);
            beside = &position[cells.len()..];
            cells.iter().copied().map(fit).collect::<Result<_>>()?
        } else {
            Numeration::default().encode(position, self.digits)
        };
        let is_ruled_out = |result| {
            self.sets_for(result, beside)
                .any(|set| !set.accepts(word.iter().copied()))
        };
        Ok(Known {
            not_winning: is_ruled_out(Winner::First),
            not_losing: is_ruled_out(Winner::Second),
            not_drawn: is_ruled_out(Winner::Draw),
        })
    }
}

impl Ends {
    fn finished(&self, result: Winner) -> &Dfa {
        match result {
            Winner::First => &self.won,
            Winner::Second => &self.lost,
            Winner::Draw => &self.drawn,
        }
    }

    /// The finished games that bear out what is said of them.
    pub fn bearing_out(&self, builder: &Builder, said: Known) -> Result<Dfa> {
        let allowed = Winner::ALL
            .into_iter()
            .filter(|result| said.allows(*result));
        builder.any(allowed, |result| Ok(self.finished(result).clone()))
    }

    /// The positions where a result is possible, given an invariant and the positions with an option in it.
    pub fn possible(
        &self,
        builder: &Builder,
        result: Winner,
        promise: Promise,
        [inside, before]: [&Dfa; 2],
    ) -> Result<Dfa> {
        let mut open = self.unfinished.clone();
        for (set, known) in [(inside, promise.at_node()), (before, promise.before_node())] {
            if !known.allows(result) {
                open = builder.without(&open, set)?;
            }
        }
        builder.kept(builder.or(&open, self.finished(result))?)
    }
}

impl Builder<'_> {
    /// The same set, reading exactly these tracks. It must read no others.
    pub fn widen(&self, set: &Dfa, tracks: &[Track]) -> Result<Dfa> {
        self.reading(set, tracks.to_vec(), set.tracks())
    }
}
