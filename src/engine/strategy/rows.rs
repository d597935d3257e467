//! A compressed list of lists.

/// Lists of numbers stored end to end, at four bytes for each number and eight for each list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    /// Where each row ends in `items`.
    ends: Vec<usize>,
    items: Vec<u32>,
}

impl Rows {
    pub fn push(&mut self, row: impl IntoIterator<Item = u32>) {
        self.items.extend(row);
        self.ends.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn row(&self, i: usize) -> &[u32] {
        let start = if i == 0 { 0 } else { self.ends[i - 1] };
        &self.items[start..self.ends[i]]
    }

    /// The number of items in all the rows together.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// For each number below `width`, the rows that hold it, in ascending order.
    pub fn transposed(&self, width: usize) -> Rows {
        let mut ends = vec![0; width];
        for &item in &self.items {
            ends[item as usize] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut items = vec![0; self.items.len()];
        for i in 0..self.len() {
            for &item in self.row(i) {
                items[ends[item as usize]] = i as u32;
                ends[item as usize] += 1;
            }
        }
        Rows { ends, items }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_lists_the_rows_that_hold_each_number() {
        let mut rows = Rows::default();
        rows.push([2, 0]);
        rows.push([]);
        rows.push([2]);
        assert_eq!((rows.len(), rows.item_count()), (3, 3));
        assert_eq!(rows.row(0), [2, 0]);
        let columns = rows.transposed(4);
        let columns: Vec<_> = (0..columns.len()).map(|i| columns.row(i)).collect();
        assert_eq!(columns, [&[0][..], &[], &[0, 2], &[]]);
    }
}
