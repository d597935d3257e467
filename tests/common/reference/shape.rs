//! The parts of a position, which is one list: the collection, the state variables, and the player to move.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Collection {
    #[default]
    None,
    /// With their number, if that is fixed.
    Heaps(Option<usize>),
    /// With its length, if that is fixed.
    Row(Option<usize>),
    Board(usize, usize),
}

impl Collection {
    pub fn length(self) -> Option<usize> {
        match self {
            Collection::None => Some(0),
            Collection::Heaps(length) | Collection::Row(length) => length,
            Collection::Board(rows, columns) => Some(rows * columns),
        }
    }
}

#[derive(Default)]
pub struct Shape {
    pub collection: Collection,
    /// The least size of a heap.
    pub least: i64,
    /// How many values a cell can hold, if they have names.
    pub values: Option<i64>,
    pub state: Vec<String>,
    pub has_mover: bool,
}

impl Shape {
    /// The collection, the state, and the player to move if that is a part.
    pub fn split<'a>(&self, position: &'a [i64]) -> (&'a [i64], &'a [i64], &'a [i64]) {
        let (rest, mover) = position.split_at(position.len() - usize::from(self.has_mover));
        let (items, state) = rest.split_at(rest.len() - self.state.len());
        (items, state, mover)
    }

    /// One list from parts as they are written, unless a part after the collection has the wrong length.
    pub fn join(&self, mut parts: Vec<Vec<i64>>) -> Option<Vec<i64>> {
        if self.collection == Collection::None {
            parts.insert(0, Vec::new());
        }
        if self.state.is_empty() {
            parts.insert(1, Vec::new());
        }
        parts.push(vec![1]);
        parts.truncate(2 + usize::from(self.has_mover));
        let fits =
            parts[1].len() == self.state.len() && parts[2..].iter().all(|part| part.len() == 1);
        fits.then(|| parts.concat())
    }

    /// Where a cell stands in the list, unless it is outside.
    pub fn place(&self, indices: &[i64], length: usize) -> Option<usize> {
        let within = |index: i64, size: usize| {
            (1..=size as i64)
                .contains(&index)
                .then(|| index as usize - 1)
        };
        match self.collection {
            Collection::Board(rows, columns) => {
                Some(within(indices[0], rows)? * columns + within(indices[1], columns)?)
            }
            _ => within(indices[0], length),
        }
    }

    /// The indices of the cell at a place.
    pub fn indices(&self, place: usize) -> Vec<i64> {
        match self.collection {
            Collection::Board(_, columns) => {
                vec![(place / columns) as i64 + 1, (place % columns) as i64 + 1]
            }
            _ => vec![place as i64 + 1],
        }
    }

    /// The position that some sizes stand for, if `where` allows it.
    pub fn normal(&self, sizes: &[i64]) -> Option<Vec<i64>> {
        let (items, state, mover) = self.split(sizes);
        let mut items = items.to_vec();
        if let Collection::Heaps(count) = self.collection {
            items.retain(|size| *size != 0 || count.is_some());
            items.sort();
        }
        let holds = self.least..self.values.unwrap_or(i64::MAX);
        let fits = self
            .collection
            .length()
            .is_none_or(|length| length == items.len())
            && items.iter().all(|item| holds.contains(item))
            && state.iter().all(|value| *value >= 0)
            && mover.iter().all(|player| [1, 2].contains(player));
        fits.then(|| [&items, state, mover].concat())
    }

    /// Every list of the right form with numbers up to `most`. A length that is free goes up to that too.
    pub fn lists(&self, most: i64) -> Vec<Vec<i64>> {
        let lengths = self
            .collection
            .length()
            .map_or(0..=most as usize, |length| length..=length);
        let of_length = |length| {
            let mut ranges = vec![0..=self.values.map_or(most, |values| values - 1); length];
            ranges.extend(self.state.iter().map(|_| 0..=most));
            ranges.extend(self.has_mover.then_some(1..=2));
            ranges.into_iter().fold(vec![Vec::new()], |lists, range| {
                let longer =
                    |list: Vec<i64>| range.clone().map(move |next| [&list[..], &[next]].concat());
                lists.into_iter().flat_map(longer).collect()
            })
        };
        lengths.flat_map(of_length).collect()
    }

    /// A position in numbers alone, as a start, a claim and evidence can all write it.
    pub fn spell(&self, position: &[i64]) -> String {
        let listed = |part: &[i64]| {
            part.iter()
                .map(i64::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (items, state, mover) = self.split(position);
        let first = match self.collection {
            Collection::Heaps(None) if items.is_empty() => "0".into(),
            Collection::Row(None) if items.is_empty() => "nothing".into(),
            _ => listed(items),
        };
        let mut parts = vec![first, listed(state), listed(mover)];
        parts.retain(|part| !part.is_empty());
        parts.join("; ")
    }
}
