//! What every construction needs to know: the game, how numbers are written, and what the evidence has proved.

use super::{Builder, Dfa, Track};
use crate::certificate::Digits;
use crate::error::Result;
use crate::meaning::Rules;
use crate::numeration::Numeration;
use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

/// A set of tuples of numbers. Its automaton reads them on tracks 0, 1, 2, …
#[derive(Clone, Debug)]
pub struct Numbers {
    pub numeration: Numeration,
    pub digits: Digits,
    pub set: Dfa,
}

impl Numbers {
    /// Takes a number, 0 or more, for each track that the automaton reads.
    pub fn contains(&self, numbers: &[i64]) -> bool {
        self.set
            .accepts(self.numeration.encode(numbers, self.digits))
    }

    /// Some sizes, after as many empty heaps as it takes to fill the tracks. `None` if there are too many.
    pub fn padded<T: Clone>(&self, sizes: &[T], empty: T) -> Option<Vec<T>> {
        let missing = self.set.tracks().len().checked_sub(sizes.len())?;
        Some([&vec![empty; missing], sizes].concat())
    }
}

/// Checked evidence about every size.
#[derive(Clone, Debug)]
pub enum AllSizes {
    /// Exactly the losing positions, of those that fit on its tracks. The others of those are winning.
    LosingSet(Numbers),
    /// Each heap of a sum game with its nim-value.
    NimValues(Numbers),
    /// Each heap of a misère game with its class.
    #[cfg(feature = "quotients")]
    Quotient(super::Classes),
}

/// Builds automata about one game, whose tracks are numbers in one numeration and one order of digits.
#[derive(Clone)]
pub struct Logic<'a> {
    builder: Builder<'a>,
    pub rules: Rules<'a>,
    pub numeration: Numeration,
    pub digits: Digits,
    /// What the questions in a claim mean.
    pub(super) evidence: Option<&'a AllSizes>,
    /// Or else, what invariants leave possible.
    #[cfg(feature = "invariants")]
    pub(super) possible: Option<&'a super::Possible>,
    /// With those, whether a condition stands for where it may be true, and not for where it surely is.
    #[cfg(feature = "invariants")]
    pub(super) is_hopeful: bool,
    /// The tracks of the position that `cell` and `mover` read. At first they are 0, 1, 2, …
    pub position: Vec<Track>,
    tracks_used: Rc<Cell<Track>>,
}

impl<'a> Deref for Logic<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> Logic<'a> {
    /// In base 2.
    pub fn new(rules: &Rules<'a>, digits: Digits) -> Logic<'a> {
        Logic::written_in(rules, Numeration::default(), digits)
    }

    /// In the game's own numeration, if this verifier has others than base 2.
    pub fn of_game(rules: &Rules<'a>) -> Logic<'a> {
        let numeration = &rules.game.numeration;
        if numeration.is_binary() || !cfg!(feature = "numerations") {
            return Logic::new(rules, Digits::Lsd);
        }
        Logic::written_in(rules, numeration.clone(), Digits::Msd)
    }

    /// Outside base 2, the most significant digit comes first.
    pub fn written_in(rules: &Rules<'a>, numeration: Numeration, digits: Digits) -> Logic<'a> {
        assert!(numeration.is_binary() || (cfg!(feature = "numerations") && digits == Digits::Msd));
        let width = rules.game.layout.width().unwrap_or(0);
        Logic {
            builder: Builder::new(rules.budget, vec![numeration.radix()]),
            rules: rules.clone(),
            numeration,
            digits,
            evidence: None,
            #[cfg(feature = "invariants")]
            possible: None,
            #[cfg(feature = "invariants")]
            is_hopeful: false,
            position: (0..width).collect(),
            tracks_used: Rc::new(Cell::new(width)),
        }
    }

    pub fn knowing(rules: &Rules<'a>, evidence: &'a AllSizes) -> Logic<'a> {
        let numbers = match evidence {
            AllSizes::LosingSet(numbers) | AllSizes::NimValues(numbers) => numbers,
            #[cfg(feature = "quotients")]
            AllSizes::Quotient(classes) => &classes.of_heap,
        };
        Logic {
            evidence: Some(evidence),
            ..Logic::written_in(rules, numbers.numeration.clone(), numbers.digits)
        }
    }

    /// The same logic, reading the position on other tracks. No new variable will take one of those.
    pub fn at(&self, position: &[Track]) -> Logic<'a> {
        for track in position {
            self.tracks_used.set(self.tracks_used.get().max(track + 1));
        }
        Logic {
            position: position.to_vec(),
            ..self.clone()
        }
    }

    /// An automaton of this logic, with what it takes to read it.
    pub fn tuples(&self, set: Dfa) -> Numbers {
        Numbers {
            numeration: self.numeration.clone(),
            digits: self.digits,
            set,
        }
    }

    /// Accepts when some number on `track` makes `set` accept.
    pub fn exists(&self, set: &Dfa, track: Track) -> Result<Dfa> {
        self.project(&self.only_numbers(set)?, track, Some(self.digits))
    }

    pub fn exists_all(&self, mut set: Dfa, tracks: &[Track]) -> Result<Dfa> {
        for track in tracks.iter().rev() {
            set = self.exists(&set, *track)?;
        }
        Ok(set)
    }

    /// In base 2, every word is a number.
    #[cfg(not(feature = "numerations"))]
    pub fn only_numbers(&self, set: &Dfa) -> Result<Dfa> {
        Ok(set.clone())
    }

    /// A track that nothing uses yet.
    pub fn variable(&self) -> Track {
        self.tracks_used.replace(self.tracks_used.get() + 1)
    }

    pub fn variables(&self, count: usize) -> Vec<Track> {
        (0..count).map(|_| self.variable()).collect()
    }
}
