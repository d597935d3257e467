//! What is known of the positions of any game, which are numbered as they are met.

use super::numbering::Numbering;
use super::space::{Key, Mark};
use crate::engine::moves::Compiled;
use crate::engine::moves::meter::Meter;
use std::ops::ControlFlow;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Result, Winner};

/// The number of positions from which the table no longer fits a cache.
const LARGE_TABLE: usize = 1 << 21;

pub struct Store {
    numbering: Numbering,
    marks: Vec<Mark>,
    /// For an undecided position its total, and for a decided one how many were decided before it.
    ranks: Vec<u32>,
    decided: u32,
    /// The greatest total of a position that was asked about, and of any position.
    largest_root: u32,
    largest: u32,
    /// The position being expanded.
    sizes: Position,
}

impl Store {
    pub fn new(game: &Game) -> Store {
        let numbering = Numbering::new(game.layout.width());
        Store {
            numbering,
            marks: Vec::new(),
            ranks: Vec::new(),
            decided: 0,
            largest_root: 0,
            largest: 0,
            sizes: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    /// Appends the options that are not known to be won, but stops with the winner as soon as that is clear.
    pub fn probe(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        open: &mut Vec<Key>,
    ) -> Result<Option<Winner>> {
        self.each_option(rules, key, |option, mark| {
            match mark {
                Mark::Lost => return ControlFlow::Break(Winner::First),
                Mark::Won => {}
                _ => open.push(option),
            }
            ControlFlow::Continue(open.len())
        })
    }

    /// Shows `visit` each option and its mark. It answers with the winner, or with the number of keys that it holds.
    #[inline]
    fn each_option(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        mut visit: impl FnMut(Key, Mark) -> ControlFlow<Winner, usize>,
    ) -> Result<Option<Winner>> {
        rules.meter().spend(15)?;
        let mut sizes = std::mem::take(&mut self.sizes);
        self.numbering.unpack(key as u32, &mut sizes);
        let mut bytes = self.bytes();
        let winner = rules.play_until(&sizes, |option, meter| {
            let key = match self.numbering.find_quickly(option) {
                Some(number) => number.into(),
                None => self.paid_key(option, meter, &mut bytes)?,
            };
            match visit(key, self.mark(key)) {
                ControlFlow::Break(winner) => Ok(Some(winner)),
                ControlFlow::Continue(held) => meter.hold(bytes + 8 * held).map(|()| None),
            }
        });
        self.sizes = sizes;
        winner
    }

    fn paid_key(&mut self, position: &[i64], meter: &mut Meter, bytes: &mut usize) -> Result<Key> {
        let known = self.len();
        let key = self.key(position);
        *bytes = self.bytes();
        // A new position costs a miss in the cache, and several once the table is large. So does a long position.
        let filing = if known < LARGE_TABLE { 20 } else { 200 } * (self.len() - known);
        meter
            .spend(4 + position.len() / 4 + position.len().saturating_sub(24) + filing)
            .map(|()| key)
    }

    /// Puts the options that are cheapest to solve last, where a search tries them first.
    pub fn order(&self, options: &mut [Key]) {
        options.sort_unstable_by_key(|key| std::cmp::Reverse((self.ranks[*key as usize], *key)));
    }

    /// Whether play has gone so far beyond the root that it may never end.
    pub fn has_outgrown(&self, key: Key, root: Key) -> bool {
        is_far_beyond(self.ranks[key as usize], self.ranks[root as usize])
    }

    /// Notes an undecided position that is asked about.
    pub fn note_root(&mut self, root: Key) {
        self.largest_root = self.largest_root.max(self.ranks[root as usize]);
    }

    pub fn has_grown(&self) -> bool {
        is_far_beyond(self.largest, self.largest_root)
    }

    pub fn key(&mut self, position: &[i64]) -> Key {
        let number = self.numbering.number(position);
        if number as usize == self.len() {
            self.marks.push(Mark::Unknown);
            let sizes = position
                .iter()
                .map(|size| u32::try_from(*size).unwrap_or(u32::MAX));
            let total = sizes.fold(0, u32::saturating_add);
            self.ranks.push(total);
            self.largest = self.largest.max(total);
        }
        number.into()
    }

    pub fn position(&self, key: Key) -> Position {
        let mut position = Vec::new();
        self.numbering.unpack(key as u32, &mut position);
        position
    }

    pub fn expand(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<Option<Winner>> {
        self.each_option(rules, key, |option, _| {
            options.push(option);
            ControlFlow::Continue(options.len())
        })
    }

    #[inline]
    pub fn mark(&self, key: Key) -> Mark {
        self.marks[key as usize]
    }

    pub fn set_mark(&mut self, key: Key, mark: Mark) {
        self.marks[key as usize] = mark;
        if mark.winner().is_some() {
            self.ranks[key as usize] = self.decided;
            self.decided += 1;
        }
    }

    pub fn is_progress(&self, from: Key, to: Key) -> bool {
        self.ranks[to as usize] < self.ranks[from as usize]
    }

    pub fn solved(&self) -> usize {
        self.decided as usize
    }

    pub fn bytes(&self) -> usize {
        self.numbering.bytes() + 5 * self.len()
    }
}

fn is_far_beyond(total: u32, start: u32) -> bool {
    u64::from(total) > 4 * u64::from(start) + 1000
}
