//! A dense table over a box of positions that all have the same number of sizes.

pub struct Grid {
    sides: Vec<u64>,
    /// One more than the number of each position, or 0. The last size varies fastest.
    cells: Vec<u32>,
}

impl Grid {
    /// A box with these sides, unless it would have more than `most` cells.
    pub fn new(sides: Vec<u64>, most: usize) -> Option<Grid> {
        let cells = sides
            .iter()
            .try_fold(1u64, |cells, side| cells.checked_mul(*side))?;
        (cells <= most as u64).then(|| Grid {
            sides,
            cells: vec![0; cells as usize],
        })
    }

    /// The cell of a position, if it is inside the box.
    #[inline]
    pub fn cell(&self, position: &[i64]) -> Option<usize> {
        let mut sizes = position.iter().map(|size| *size as u64).zip(&self.sides);
        sizes.try_fold(0, |cell, (size, side)| {
            (size < *side).then(|| cell * *side as usize + size as usize)
        })
    }

    #[inline]
    pub fn get(&self, cell: usize) -> Option<u32> {
        self.cells[cell].checked_sub(1)
    }

    pub fn set(&mut self, cell: usize, number: u32) {
        self.cells[cell] = number + 1;
    }

    pub fn bytes(&self) -> usize {
        4 * self.cells.len()
    }
}
