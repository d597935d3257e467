//! Numbers positions as they are met, and keeps them packed into bytes. They are found again in a dense grid where
//! they fill enough of one, and otherwise by hashing.

use super::grid::Grid;
use super::space::table_bytes;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use winproof_verify::meaning::Position;

/// A grid may have this many cells for each position met, and `SPARE_CELLS` more.
const CELLS_PER_POSITION: usize = 12;
const SPARE_CELLS: usize = 1 << 16;
/// Fewer positions than this are quick enough to hash.
const FIRST_GRID: usize = 64;

#[derive(Default)]
pub struct Numbering {
    /// Whether the number of heaps varies. Equal heaps are then stored as a size and a count, and there is no grid.
    has_runs: bool,
    packed: Vec<u8>,
    /// Where each position ends in `packed`.
    ends: Vec<usize>,
    grid: Option<Grid>,
    /// The positions outside the grid.
    hashed: HashTable<u32>,
    /// The largest that each size has been, now and when a grid was last considered.
    largest: Vec<i64>,
    largest_before: Vec<i64>,
}

fn pack(number: i64, bytes: &mut Vec<u8>) {
    let mut rest = number as u64;
    while rest >= 128 {
        bytes.push(rest as u8 | 128);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn entry<'a>(packed: &'a [u8], ends: &[usize], number: u32) -> &'a [u8] {
    &packed[number
        .checked_sub(1)
        .map_or(0, |previous| ends[previous as usize])..ends[number as usize]]
}

impl Numbering {
    pub fn new(arity: Option<usize>) -> Numbering {
        Numbering {
            has_runs: arity.is_none(),
            ..Numbering::default()
        }
    }

    /// The number of a position, if the grid has it.
    #[inline]
    pub fn find_quickly(&self, position: &[i64]) -> Option<u32> {
        let grid = self.grid.as_ref()?;
        grid.get(grid.cell(position)?)
    }

    /// The number of a position. A new one gets the next number.
    pub fn number(&mut self, position: &[i64]) -> u32 {
        if let Some(known) = self.find_quickly(position) {
            return known;
        }
        let start = self.packed.len();
        if self.has_runs {
            for run in position.chunk_by(i64::eq) {
                pack(run[0], &mut self.packed);
                pack(run.len() as i64, &mut self.packed);
            }
        } else {
            position
                .iter()
                .for_each(|size| pack(*size, &mut self.packed));
        }
        if self
            .grid
            .as_ref()
            .is_none_or(|grid| grid.cell(position).is_none())
        {
            let bytes = &self.packed[start..];
            let is_same = |number: &u32| entry(&self.packed, &self.ends, *number) == bytes;
            if let Some(&known) = self.hashed.find(FxBuildHasher.hash_one(bytes), is_same) {
                self.packed.truncate(start);
                return known;
            }
        }
        let number = self.ends.len() as u32;
        self.ends.push(self.packed.len());
        self.file(number, position);
        if !self.has_runs {
            self.largest.resize(position.len(), 0);
            self.largest
                .iter_mut()
                .zip(position)
                .for_each(|(largest, size)| *largest = *size.max(largest));
            let len = self.ends.len();
            if len >= FIRST_GRID && len.is_power_of_two() && self.hashed.len() > len / 16 {
                self.regrid();
            }
        }
        number
    }

    /// Makes a stored position findable.
    fn file(&mut self, number: u32, position: &[i64]) {
        if let Some(grid) = &mut self.grid
            && let Some(cell) = grid.cell(position)
        {
            return grid.set(cell, number);
        }
        let hash = |number: &u32| FxBuildHasher.hash_one(entry(&self.packed, &self.ends, *number));
        self.hashed.insert_unique(hash(&number), number, hash);
    }

    /// Moves every position into a new grid if one is small enough, with room for the sizes that are still growing.
    fn regrid(&mut self) {
        let before = std::mem::replace(&mut self.largest_before, self.largest.clone());
        let with_room = |quarters: u64| {
            let side = |(i, largest): (usize, &i64)| {
                let room = if before.get(i) == Some(largest) {
                    0
                } else {
                    *largest as u64 / 4 * quarters
                };
                (*largest as u64 + 1).saturating_add(room)
            };
            let sides = self.largest.iter().enumerate().map(side).collect();
            Grid::new(sides, CELLS_PER_POSITION * self.ends.len() + SPARE_CELLS)
        };
        let Some(grid) = [4, 1, 0].into_iter().find_map(with_room) else {
            return;
        };
        (self.grid, self.hashed) = (Some(grid), HashTable::new());
        let mut position = Vec::new();
        for number in 0..self.ends.len() as u32 {
            self.unpack(number, &mut position);
            self.file(number, &position);
        }
    }

    /// Overwrites `position` with the one that has a number.
    pub fn unpack(&self, number: u32, position: &mut Position) {
        let groups = entry(&self.packed, &self.ends, number).split_inclusive(|byte| *byte < 128);
        let mut numbers = groups.map(|bytes| {
            bytes
                .iter()
                .rfold(0, |n, byte| n << 7 | i64::from(byte & 127))
        });
        position.clear();
        while let Some(size) = numbers.next() {
            let count = if self.has_runs {
                numbers.next().unwrap_or(0)
            } else {
                1
            };
            position.extend(std::iter::repeat_n(size, count as usize));
        }
    }

    pub fn bytes(&self) -> usize {
        let index = table_bytes(self.hashed.len(), self.hashed.capacity(), 4)
            + self.grid.as_ref().map_or(0, Grid::bytes);
        self.packed.len() + 8 * self.ends.len() + index
    }
}
