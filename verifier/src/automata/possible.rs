//! What invariants leave possible. Outside their sets, every result still is.

use super::{Builder, Dfa, Numbers, Track};
use crate::cost;
use crate::error::Result;
use crate::evidence::Promise;
use crate::meaning::Rules;
use crate::winner::{Known, Winner};

pub const RESULTS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

/// Some positions, and how the finished ones have ended for the player to move. The rest of those are won.
pub struct Ends {
    pub positions: Dfa,
    pub unfinished: Dfa,
    pub lost: Dfa,
    pub drawn: Dfa,
}

impl Ends {
    /// The finished games that bear out what is said of them.
    pub fn bearing_out(&self, builder: &Builder, said: Known) -> Result<Dfa> {
        let allowed = RESULTS
            .into_iter()
            .filter(|result| said.is(*result) != Some(false));
        builder.any(allowed, |result| self.finished(builder, result))
    }

    fn finished(&self, builder: &Builder, result: Winner) -> Result<Dfa> {
        match result {
            Winner::Second => Ok(self.lost.clone()),
            Winner::Draw => Ok(self.drawn.clone()),
            Winner::First => {
                let others = [&self.unfinished, &self.lost, &self.drawn];
                let is_other = builder.any(others, |set| Ok(set.clone()))?;
                builder.without(&self.positions, &is_other)
            }
        }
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
            if known.is(result) == Some(false) {
                open = builder.without(&open, set)?;
            }
        }
        builder.kept(builder.or(&open, &self.finished(builder, result)?)?)
    }
}

/// Each entry holds every position that has its result, and no list that is not a position.
#[derive(Clone, Debug)]
pub enum Possible {
    Numbers(Vec<(Winner, Numbers)>),
    /// An entry speaks only of rows with these values beside them. Every result has one for all such values.
    Rows(Vec<(Winner, Vec<i64>, Dfa)>),
}

impl Possible {
    pub fn known(&self, rules: &Rules, position: &[i64]) -> Result<Known> {
        rules
            .budget
            .spend(cost::automata::RUN_PER_TRACK * position.len())?;
        let (cells, beside) = position.split_at(rules.game.layout.collection(position).len());
        let word = || {
            cells
                .iter()
                .map(|cell| usize::try_from(*cell).expect("it is a position"))
        };
        let is_ruled_out = |wanted: Winner| match self {
            Possible::Numbers(sets) => sets
                .iter()
                .any(|(result, set)| *result == wanted && !set.contains(position)),
            Possible::Rows(sets) => sets.iter().any(|(result, case, set)| {
                *result == wanted && case == beside && !set.accepts(word())
            }),
        };
        Ok(Known {
            not_winning: is_ruled_out(Winner::First),
            not_losing: is_ruled_out(Winner::Second),
            not_drawn: is_ruled_out(Winner::Draw),
        })
    }

    /// Adds what another invariant of the same game has ruled out, if it can be read in the same way.
    pub fn narrowed_by(mut self, other: Option<Possible>) -> Possible {
        match (&mut self, other) {
            (Possible::Rows(sets), Some(Possible::Rows(more))) => sets.extend(more),
            (Possible::Numbers(sets), Some(Possible::Numbers(more))) => {
                let system = |numbers: &Numbers| (numbers.digits, numbers.numeration.clone());
                if system(&sets[0].1) == system(&more[0].1) {
                    sets.extend(more);
                }
            }
            (Possible::Rows(_) | Possible::Numbers(_), None | Some(_)) => {}
        }
        self
    }
}

impl Builder<'_> {
    /// The same set, reading exactly these tracks. It must read no others.
    pub fn widen(&self, set: &Dfa, tracks: &[Track]) -> Result<Dfa> {
        let letters = self.restrictions(tracks, set.tracks())?;
        let step = |&[state]: &[u32; 1], letter: usize| [set.next(state, letters[letter])];
        self.explore(tracks.to_vec(), [0], step, |&[state]| {
            set.is_accepting(state)
        })
    }

    /// Pays for holding an automaton until the end.
    pub fn kept(&self, set: Dfa) -> Result<Dfa> {
        let transitions = set.states().len() * set.letters().len();
        self.budget
            .keep(cost::automata::state_bytes(0, transitions / 4))?;
        Ok(set)
    }
}
