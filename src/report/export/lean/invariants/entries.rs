//! Heaps and cells on tracks: the twin of `rowCoding`, `listCoding` and of what `library/Codings.lean` reads from them.

use super::lowering::{Entries, Lowering, Spot, all, cases};
use super::scales::{Reach, plus};
use crate::report::export::lean::expr::Reading;
use crate::report::export::lean::formula::{Formula, Lin, Rest};
use crate::report::export::lean::lower::pushed;

/// How many tracks the letters of a row need, if its greatest value is `most`.
pub fn row_tracks(most: i64) -> usize {
    (most + 1).ilog2() as usize + 1
}

/// Some member, with the others.
pub fn take_one(items: &[Lin], body: &dyn Fn(&Lin, &[Lin]) -> Formula) -> Formula {
    let Some((first, others)) = items.split_first() else {
        return Formula::Const(false);
    };
    body(first, others).or(|| take_one(others, &|item, left| body(item, &pushed(first, left))))
}

impl Lowering<'_> {
    /// The greatest value of a cell, in a row of any length.
    pub fn row_most(self) -> Option<i64> {
        let layout = &self.subject.rules.layout;
        layout.most.filter(|_| layout.size.is_none())
    }

    pub fn some_entries(self, body: Rest<Entries>) -> Formula {
        let layout = &self.subject.rules.layout;
        if let Some(most) = self.row_most() {
            return self.some_tracks(row_tracks(most), &|tracks| {
                (self.is_row(tracks, most)).and(|| body(&Entries::Tracks(tracks.to_vec())))
            });
        }
        let admits = |a: &Lin| {
            let is_low = |most| self.le(a, &Lin::num(most));
            (self.le(&Lin::num(layout.least), a))
                .and(|| layout.most.map_or(Formula::Const(true), is_low))
        };
        self.some_list(layout.size.unwrap_or(0), &|list| {
            all(list, admits).and(|| body(&Entries::List(list.to_vec())))
        })
    }

    fn is_row(self, tracks: &[usize], most: i64) -> Formula {
        let letters = Vec::from_iter(1..=i128::from(most) + 1);
        self.every(Self::some, &|j| {
            (self.digit(tracks, j, 0))
                .and(|| self.digit(tracks, &plus(j, 1), 0))
                .or(|| Formula::any(&letters, |letter| self.digit(tracks, j, *letter)))
        })
    }

    fn length(self, entries: &Entries, rest: Rest<Lin>) -> Formula {
        let tracks = match entries {
            Entries::List(list) => return rest(&Lin::num(list.len() as i128)),
            Entries::Tracks(tracks) => tracks,
        };
        let is_first_blank = |this: Self, n: &Lin| {
            let earlier = |j: &Lin| this.lt(j, n).and(|| this.digit(tracks, j, 0));
            this.digit(tracks, n, 0).and(|| this.some(&earlier).not())
        };
        self.such(Self::some, is_first_blank, rest)
    }

    pub fn cell(self, entries: &Entries, index: &Lin, rest: Rest<Lin>) -> Formula {
        let tracks = match entries {
            Entries::List(list) => return self.entry(list, index, rest),
            Entries::Tracks(tracks) => tracks,
        };
        let reads = |letter| {
            let is_before = || Formula::Const(letter == 0).and(|| self.lt(index, &Lin::num(1)));
            self.digit(tracks, &plus(index, -1), letter).or(is_before)
        };
        let letters = 0..=i128::from(self.row_most().unwrap_or(0)) + 1;
        (self.builder).step(|| cases(letters, reads, |letter| rest(&Lin::num(letter - 1))))
    }

    fn entry(self, list: &[Lin], index: &Lin, rest: Rest<Lin>) -> Formula {
        let Some((first, others)) = list.split_first() else {
            return rest(&Lin::num(-1));
        };
        self.ite(
            |this| this.eq(index, &Lin::num(1)),
            || rest(first),
            || self.entry(others, &plus(index, -1), rest),
        )
    }

    pub fn list(self, entries: &Entries, rest: Rest<[Lin]>) -> Formula {
        match entries {
            Entries::List(list) => rest(list),
            Entries::Tracks(_) => self.unknown("a row is not a list of heaps"),
        }
    }

    fn indices(self, entries: &Entries, rest: Rest<Reach>) -> Formula {
        self.length(entries, &|n| rest(&self.reach(&Lin::num(1), n)))
    }

    fn some_cell(self, entries: &Entries, body: Rest<Lin>) -> Formula {
        self.indices(entries, &|reach| {
            self.member(reach, &|i| self.cell(entries, i, body))
        })
    }

    pub fn read(self, spot: &Spot, reading: Reading, rest: Rest<Lin>) -> Formula {
        let entries = &spot.entries;
        let zero = Lin::num(0);
        let term = |this: Self, i: &Lin, rest: Rest<Lin>| {
            this.cell(entries, i, &|a| match reading {
                Reading::Total => rest(a),
                _ => this.ite(|t| t.eq(a, &zero), || rest(&zero), || rest(&Lin::num(1))),
            })
        };
        let is_largest = |this: Self, y: &Lin| {
            let is_met = || this.some_cell(entries, &|a| this.eq(y, a));
            this.not(|this| this.some_cell(entries, &|a| this.lt(y, a)))
                .and(|| this.le(y, &zero).or(is_met))
        };
        match reading {
            Reading::Total | Reading::Count => {
                self.indices(entries, &|reach| self.add_up(reach, &term, rest))
            }
            Reading::Largest => self.such(Self::some, is_largest, rest),
            Reading::Length => self.length(entries, rest),
            Reading::Mover => rest(&spot.mover),
            Reading::State(index) => rest(&spot.state[index]),
        }
    }

    pub fn is_inside(self, entries: &Entries, index: &Lin) -> Formula {
        self.cell(entries, index, &|a| self.le(&Lin::num(0), a))
    }

    pub fn some_index(self, body: Rest<Lin>) -> Formula {
        self.up_from(&Lin::num(1), body)
    }

    pub fn same_length(self, p: &Entries, q: &Entries) -> Formula {
        self.every(Self::some_index, &|j| {
            self.iff(|this| this.is_inside(p, j), |this| this.is_inside(q, j))
        })
    }

    /// Each cell of `q` is what `value` gives for its index.
    pub fn rewritten(
        self,
        [p, q]: [&Entries; 2],
        value: &dyn Fn(&Lin, Rest<Lin>) -> Formula,
    ) -> Formula {
        let some_inside = |this: Self, body: Rest<Lin>| {
            this.some_index(&|j| this.is_inside(p, j).and(|| body(j)))
        };
        let is_right = |j: &Lin| value(j, &|a| self.cell(q, j, &|b| self.eq(a, b)));
        (self.same_length(p, q)).and(|| self.every(some_inside, &is_right))
    }

    /// `ordered` is `heaps` in ascending order.
    pub fn sorts(self, ordered: &[Lin], heaps: &[Lin]) -> Formula {
        let places = Vec::from_iter(0..ordered.len());
        let is_least = |at: &usize| all(&ordered[at + 1..], |b| self.le(&ordered[*at], b));
        all(&places, is_least).and(|| self.shuffles(ordered, heaps))
    }

    fn shuffles(self, ordered: &[Lin], heaps: &[Lin]) -> Formula {
        let Some((first, others)) = ordered.split_first() else {
            return Formula::Const(heaps.is_empty());
        };
        self.builder.step(|| {
            take_one(heaps, &|heap, left| {
                self.eq(first, heap).and(|| self.shuffles(others, left))
            })
        })
    }
}
