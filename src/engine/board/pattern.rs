//! Conditions of the form "this field holds one of these values, and that field one of those".

/// A set of the values of a field that lies within a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Values([u64; 4]);

impl Values {
    #[inline(always)]
    pub fn contains(&self, value: usize) -> bool {
        self.0[value / 64 % 4] >> (value % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..256).filter(move |value| self.contains(*value))
    }

    fn intersection(self, other: Values) -> Values {
        Values(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }

    fn union(self, other: Values) -> Values {
        Values(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl FromIterator<usize> for Values {
    fn from_iter<I: IntoIterator<Item = usize>>(values: I) -> Values {
        let mut set = Values::default();
        for value in values {
            set.0[value / 64] |= 1 << (value % 64);
        }
        set
    }
}

/// Some fields in ascending order, each with the values that it may hold. The default matches every position.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(Vec<(usize, Values)>);

impl Pattern {
    /// The fields must be distinct.
    pub fn new(demands: impl IntoIterator<Item = (usize, Values)>) -> Pattern {
        let mut demands = Vec::from_iter(demands);
        demands.sort_unstable();
        Pattern(demands)
    }

    #[inline(always)]
    pub fn demands(&self) -> &[(usize, Values)] {
        &self.0
    }

    pub fn demand_on(&self, field: usize) -> Option<Values> {
        let found = self.0.iter().find(|(other, _)| *other == field);
        found.map(|(_, values)| *values)
    }

    /// What matches both, unless nothing can.
    pub fn and(&self, other: &Pattern) -> Option<Pattern> {
        let mut both = self.0.clone();
        for &(field, values) in &other.0 {
            match both.binary_search_by_key(&field, |(field, _)| *field) {
                Ok(at) => both[at].1 = both[at].1.intersection(values),
                Err(at) => both.insert(at, (field, values)),
            }
        }
        let is_possible = both.iter().all(|(_, values)| *values != Values::default());
        is_possible.then_some(Pattern(both))
    }

    /// The strictest pattern that matches whatever either does.
    pub fn hull(&self, other: &Pattern) -> Pattern {
        let shared = |&(field, values): &(usize, Values)| {
            Some((field, values.union(other.demand_on(field)?)))
        };
        Pattern(self.0.iter().filter_map(shared).collect())
    }
}
