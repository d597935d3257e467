//! The parts of a position, and its normal form.

use crate::syntax::{Collection, Layout, SUMMARIES};

/// Heaps smallest first, or cells row by row; then the state variables as declared; then the player to move, 1 or 2.
pub type Position = Vec<i64>;

impl Collection {
    /// How many heaps or cells it has, if that is fixed.
    pub fn length(self) -> Option<usize> {
        match self {
            Collection::None => Some(0),
            Collection::Heaps | Collection::Row => None,
            Collection::FixedHeaps { count, .. } => Some(count),
            Collection::FixedRow { length } => Some(length),
            Collection::Board { rows, columns } => Some(rows.saturating_mul(columns)),
        }
    }
}

impl Layout {
    pub fn has_heaps(&self) -> bool {
        match self.collection {
            Collection::Heaps | Collection::FixedHeaps { .. } => true,
            Collection::None
            | Collection::Row
            | Collection::FixedRow { .. }
            | Collection::Board { .. } => false,
        }
    }

    pub fn has_cells(&self) -> bool {
        self.collection != Collection::None && !self.has_heaps()
    }

    /// Whether the sizes are heaps alone or state variables alone, so that `start total` has a meaning.
    pub fn has_totals(&self) -> bool {
        self.collection == Collection::None || (self.has_heaps() && self.state.is_empty())
    }

    /// How many numbers follow the collection.
    #[inline]
    pub fn extras(&self) -> usize {
        self.state.len() + usize::from(self.mover.is_some())
    }

    /// How many numbers a position has, if that is fixed.
    pub fn width(&self) -> Option<usize> {
        Some(self.collection.length()? + self.extras())
    }

    /// The slot of the first state variable, in moves and endings.
    pub fn first_state_slot(&self) -> usize {
        if self.collection == Collection::None {
            0
        } else {
            SUMMARIES.len()
        }
    }

    /// The heaps or cells of a position.
    #[inline]
    pub fn collection<'a, T>(&self, position: &'a [T]) -> &'a [T] {
        &position[..position.len() - self.extras()]
    }

    pub fn state<'a, T>(&self, position: &'a [T]) -> &'a [T] {
        &position[position.len() - self.extras()..][..self.state.len()]
    }

    /// The player to move. Where that is no part of the position, it is taken to be the first.
    #[inline]
    pub fn mover(&self, position: &[i64]) -> i64 {
        if self.mover.is_some() {
            position[position.len() - 1]
        } else {
            1
        }
    }

    /// The least and the greatest number that a heap or a cell can be.
    #[inline]
    pub fn entries(&self) -> std::ops::RangeInclusive<i64> {
        let least = matches!(
            self.collection,
            Collection::FixedHeaps { nonempty: true, .. }
        );
        let greatest = match i64::try_from(self.values.len()) {
            Ok(values @ 1..) => values - 1,
            Ok(_) | Err(_) => i64::MAX,
        };
        i64::from(least)..=greatest
    }

    /// Where a cell is in a collection of this length, if it is inside. Indices count from 1.
    #[inline]
    pub fn offset(&self, row: i64, column: i64, length: usize) -> Option<usize> {
        let (rows, columns) = self.grid(length);
        let row = usize::try_from(row).ok()?.checked_sub(1)?;
        let column = usize::try_from(column).ok()?.checked_sub(1)?;
        (row < rows && column < columns).then(|| row * columns + column)
    }

    /// The rows and columns of a collection of this length. All but a board are one row.
    #[inline]
    pub fn grid(&self, length: usize) -> (usize, usize) {
        match self.collection {
            Collection::Board { rows, columns } => (rows, columns),
            Collection::None | Collection::Heaps | Collection::FixedHeaps { .. } => (1, length),
            Collection::Row | Collection::FixedRow { .. } => (1, length),
        }
    }

    /// The indices of each cell in turn: its column, after its row on a board.
    pub fn indices(&self, length: usize) -> impl Iterator<Item = impl Iterator<Item = i64>> {
        let (rows, columns) = self.grid(length);
        let is_row = !matches!(self.collection, Collection::Board { .. });
        let cells = (1..)
            .take(rows)
            .flat_map(move |row| std::iter::repeat(row).zip(1..).take(columns));
        cells.map(move |(row, column)| [row, column].into_iter().skip(is_row.into()))
    }

    /// Puts sizes in their normal form, and says whether they are a position but for `where`.
    pub fn normalise(&self, sizes: &mut Vec<i64>) -> bool {
        let Some(length) = sizes.len().checked_sub(self.extras()) else {
            return false;
        };
        if self.has_heaps() {
            sizes[..length].sort();
        }
        let has_length = self
            .collection
            .length()
            .is_none_or(|wanted| length == wanted);
        let allowed = self.entries();
        let has_entries = sizes[..length].iter().all(|entry| allowed.contains(entry));
        let has_state = self.state(sizes).iter().all(|value| *value >= 0);
        let has_player = [1, 2].contains(&self.mover(sizes));
        if self.collection == Collection::Heaps {
            let empty = sizes[..length]
                .iter()
                .take_while(|size| **size == 0)
                .count();
            sizes.drain(..empty);
        }
        has_length && has_entries && has_state && has_player
    }
}
