//! Positions as a few words, with a field for each cell, each state variable and the player to move.
//!
//! Fields run down from the top of the first word, so packed positions are in the same order as plain ones. Every
//! width is a power of two, so a field of up to 8 bits lies within one byte.

use super::halt::{Halt, Outcome};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Layout;

pub type Bits<const N: usize> = [u64; N];

const WIDEST: u32 = 32;
/// The widths that cells with no names, and state variables, have until a number overflows them.
const FIRST_CELL_WIDTH: u32 = 2;
const FIRST_STATE_WIDTH: u32 = 4;

#[derive(Clone, Copy)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub width: u32,
    /// It holds the numbers below this.
    pub values: i64,
}

impl Field {
    #[inline(always)]
    fn ones(&self) -> u64 {
        (1 << self.width) - 1
    }

    #[inline(always)]
    pub fn read<const N: usize>(&self, bits: &Bits<N>) -> i64 {
        (bits[self.word % N] >> self.shift & self.ones()) as i64
    }

    #[inline(always)]
    pub fn write<const N: usize>(&self, bits: &mut Bits<N>, value: i64) {
        let word = &mut bits[self.word % N];
        *word = *word & !(self.ones() << self.shift) | (value as u64) << self.shift;
    }

    /// Sets all its bits.
    #[inline(always)]
    pub fn fill<const N: usize>(&self, bits: &mut Bits<N>) {
        self.write(bits, self.ones() as i64);
    }

    pub fn is_within_a_byte(&self) -> bool {
        self.width <= 8
    }

    /// The byte that it lies in, as [`byte_of`] counts them.
    pub fn byte(&self) -> usize {
        8 * self.word + self.shift as usize / 8
    }

    /// Its value, given the contents of its byte.
    pub fn within(&self, contents: usize) -> usize {
        contents >> (self.shift % 8) & self.ones() as usize
    }
}

#[inline(always)]
pub fn byte_of<const N: usize>(bits: &Bits<N>, byte: usize) -> usize {
    (bits[byte / 8 % N] >> (byte % 8 * 8) & 0xff) as usize
}

/// The fields of all positions with one number of cells.
#[derive(Clone)]
pub struct Packing {
    /// In the order of a position. The player to move is kept as 0 or 1.
    pub fields: Vec<Field>,
    pub cells: usize,
    pub rows: usize,
    pub columns: usize,
    /// How many values a cell may hold, if they have names.
    pub named_values: Option<i64>,
    pub mover: Option<Field>,
}

impl Packing {
    pub fn new(layout: &Layout, cells: usize) -> Packing {
        let named_values = Some(layout.values.len() as i64).filter(|count| *count > 0);
        let cell_width = named_values.map_or(FIRST_CELL_WIDTH, |count| width_for(count - 1));
        let mut widths = vec![cell_width; cells];
        widths.extend(layout.state.iter().map(|_| FIRST_STATE_WIDTH));
        widths.extend(layout.mover.iter().map(|_| 1));
        let (rows, columns) = layout.grid(cells);
        let mut packing = Packing {
            fields: Vec::new(),
            cells,
            rows,
            columns,
            named_values,
            mover: None,
        };
        packing.lay_out(&widths, layout.mover.is_some());
        packing
    }

    fn lay_out(&mut self, widths: &[u32], has_mover: bool) {
        self.fields.clear();
        let mut used: usize = 0;
        for (index, &width) in widths.iter().enumerate() {
            let start = used.next_multiple_of(width as usize);
            used = start + width as usize;
            let named = self.named_values.filter(|_| index < self.cells);
            self.fields.push(Field {
                word: start / 64,
                shift: 64 - (start % 64) as u32 - width,
                width,
                values: named.unwrap_or(1 << width),
            });
        }
        self.mover = self.fields.last().copied().filter(|_| has_mover);
    }

    /// Makes room for a value in a state variable, or in every cell. False if no field can hold it.
    pub fn widen(&mut self, field: usize, value: i64) -> bool {
        let width = width_for(value);
        let mut widths: Vec<u32> = self.fields.iter().map(|field| field.width).collect();
        if width > WIDEST || width <= widths[field] {
            return false;
        }
        if field < self.cells {
            widths[..self.cells].fill(width);
        } else {
            widths[field] = width;
        }
        self.lay_out(&widths, self.mover.is_some());
        true
    }

    pub fn words(&self) -> usize {
        self.fields.last().map_or(1, |field| field.word + 1)
    }

    /// The number of the cell at a row and a column, if that is inside. Both count from 1.
    #[inline]
    pub fn cell_at(&self, row: i64, column: i64) -> Option<usize> {
        let is_inside =
            (1..=self.rows as i64).contains(&row) && (1..=self.columns as i64).contains(&column);
        is_inside.then(|| (row as usize - 1) * self.columns + column as usize - 1)
    }

    /// The greatest number that the rules let a field hold.
    #[inline]
    pub fn greatest_allowed(&self, field: usize) -> i64 {
        match self.named_values {
            Some(count) if field < self.cells => count - 1,
            _ => i64::MAX,
        }
    }

    /// The player to move, as 0 or 1.
    #[inline(always)]
    pub fn side<const N: usize>(&self, bits: &Bits<N>) -> usize {
        self.mover.map_or(0, |mover| mover.read(bits) as usize)
    }

    /// Fails if a number of the position is too large for its field.
    pub fn admit(&self, position: &[i64]) -> Outcome<()> {
        let numbers = &position[..position.len() - usize::from(self.mover.is_some())];
        for (field, &value) in numbers.iter().enumerate() {
            if !(0..self.fields[field].values).contains(&value) {
                return Err(Halt::Overflow { field, value });
            }
        }
        Ok(())
    }

    pub fn pack<const N: usize>(&self, position: &[i64]) -> Outcome<Bits<N>> {
        self.admit(position)?;
        let mut bits = [0; N];
        let numbers = position.len() - usize::from(self.mover.is_some());
        for (field, value) in self.fields.iter().zip(&position[..numbers]) {
            field.write(&mut bits, *value);
        }
        if let Some(mover) = self.mover {
            mover.write(&mut bits, position[numbers] - 1);
        }
        Ok(bits)
    }

    pub fn unpack<const N: usize>(&self, bits: &Bits<N>) -> Position {
        let mut position: Position = self.fields.iter().map(|field| field.read(bits)).collect();
        if let (Some(_), Some(mover)) = (self.mover, position.last_mut()) {
            *mover += 1;
        }
        position
    }
}

fn width_for(value: i64) -> u32 {
    (64 - value.leading_zeros()).next_power_of_two()
}
