//! Sets of positions as automata, whether the positions are rows or numbers, and what a round of play does to them.

use winproof_verify::automata::{Builder, Dfa, Ends};
use winproof_verify::meaning::Position;
use winproof_verify::{Evidence, Known, Promise, Result};

/// An automaton for each case of what stands beside a row. A game on numbers has one case.
pub type Set = Vec<Dfa>;

pub trait Field {
    fn builder(&self) -> &Builder<'_>;

    /// One for each case.
    fn ends(&self) -> Vec<&Ends>;

    /// Every option of some positions.
    fn options(&self, set: &Set) -> Result<Set>;

    /// The positions in `from` that have an option in `targets`.
    fn moves_into(&self, from: &Set, targets: &Set) -> Result<Set>;

    /// The smallest position of a set.
    fn first(&self, set: &Set) -> Result<Option<Position>>;

    fn only(&self, position: &[i64]) -> Result<Set>;

    /// The positions that are small enough to be solved outright.
    fn small(&self) -> Result<Set>;

    /// The positions not much larger than this one.
    fn near(&self, position: &[i64]) -> Result<Set>;

    /// A closed set as evidence, with a measure if the promise needs one.
    fn evidence(&self, set: &Set, promise: Promise) -> Result<Evidence>;
}

pub fn is_empty(set: &Set) -> bool {
    set.iter().all(Dfa::is_empty)
}

impl dyn Field + '_ {
    pub fn nothing(&self) -> Set {
        vec![Dfa::constant(false); self.ends().len()]
    }

    pub fn and(&self, a: &Set, b: &Set) -> Result<Set> {
        let both = |(a, b)| self.builder().and(a, b);
        a.iter().zip(b).map(both).collect()
    }

    pub fn or(&self, a: &Set, b: &Set) -> Result<Set> {
        let either = |(a, b)| self.builder().or(a, b);
        a.iter().zip(b).map(either).collect()
    }

    pub fn without(&self, a: &Set, b: &Set) -> Result<Set> {
        let rest = |(a, b)| self.builder().without(a, b);
        a.iter().zip(b).map(rest).collect()
    }

    pub fn positions(&self) -> Set {
        let positions = |ends: &Ends| ends.positions.clone();
        self.ends().into_iter().map(positions).collect()
    }

    pub fn unfinished(&self) -> Set {
        let unfinished = |ends: &Ends| ends.unfinished.clone();
        self.ends().into_iter().map(unfinished).collect()
    }

    /// The finished games that bear out what is said of them.
    pub fn finished(&self, said: Known) -> Result<Set> {
        let finished = |ends: &Ends| ends.bearing_out(self.builder(), said);
        self.ends().into_iter().map(finished).collect()
    }

    /// Those of some positions from which the player to move can neither get into `kept`, nor has already done well enough.
    pub fn stranded(&self, positions: &Set, kept: &Set, promise: Promise) -> Result<Set> {
        let open = self.without(positions, &self.finished(promise.before_node())?)?;
        self.without(&open, &self.moves_into(&open, kept)?)
    }

    /// Those of some positions that break the promise at once, or have a move with no reply in `kept`.
    pub fn unanswered(&self, positions: &Set, kept: &Set, promise: Promise) -> Result<Set> {
        let stranded = self.stranded(&self.options(positions)?, kept, promise)?;
        let finished = self.without(positions, &self.unfinished())?;
        let misjudged = self.without(&finished, &self.finished(promise.at_node())?)?;
        self.or(&misjudged, &self.moves_into(positions, &stranded)?)
    }

    /// Those of some positions from which `kept` can be forced in one round.
    pub fn forced(&self, positions: &Set, kept: &Set, promise: Promise) -> Result<Set> {
        self.without(positions, &self.unanswered(positions, kept, promise)?)
    }
}
