//! The machines of `library/Tours.lean` and `library/NumeralAtoms.lean`, which read numerations other than base 2.

use super::automaton::{Automaton, Step};
use super::expr::{Link, list};
use super::tour::{Column, Numerals, Tour};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

/// The most guesses that one projection follows, and the most that it can tell apart.
const MAX_FOLLOWED: usize = 20_000_000;
const MAX_GUESSES: usize = 100_000;
/// As in `Total.settled`.
const FUEL: usize = 64;

/// The part of a sum that has been read.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Total {
    /// Whether it ends at 0 or more, whatever follows.
    Settled(bool),
    /// How many times it holds the bound of each phase.
    Open(Vec<i32>),
}

fn widened(coefficients: &[i32]) -> Vec<i128> {
    coefficients.iter().copied().map(i128::from).collect()
}

impl Total {
    fn code(&self) -> BigUint {
        let digit = |x: &i32| ((x << 1) ^ (x >> 31)).cast_unsigned();
        match self {
            Total::Settled(holds) => (*holds).into(),
            Total::Open(coefficients) => {
                BigUint::new(coefficients.iter().map(digit).collect()) + 2_u8
            }
        }
    }
}

impl Numerals<'_> {
    fn checked<S>(
        self,
        lemma: &str,
        tour: Tour<S>,
        costs: Vec<u64>,
        code: impl Fn(&S) -> BigUint,
    ) -> Step {
        Step {
            lemma: format!("(numeration {:?} by_kernel).{lemma}", self.0),
            trace: tour.to_lean(code),
            result: tour.result,
            costs,
        }
    }

    /// The state after a column, for an automaton whose tracks are those at `reads`.
    fn read(
        self,
        of: &Automaton,
        state: usize,
        reads: &[usize],
        digit: impl Fn(usize) -> usize,
    ) -> usize {
        of.step(state, self.letter(reads.iter().map(|track| digit(*track))))
    }

    pub fn product(
        self,
        link: Link,
        tracks: usize,
        [(a, a_reads), (b, b_reads)]: [(&Automaton, &[usize]); 2],
    ) -> Option<Step> {
        let step = |&(p, q): &(usize, usize), column: &Column| {
            let digit = |track: usize| column.digits[track];
            Some((
                self.read(a, p, a_reads, digit),
                self.read(b, q, b_reads, digit),
            ))
        };
        let is_final = |&(p, q): &(usize, usize)| link.test(a.finals[p], b.finals[q]);
        let tour = self.tour(tracks, (0, 0), step, is_final)?;
        let costs = tour.costs(1);
        Some(self.checked("product", tour, costs, |(p, q)| (p * b.states() + q).into()))
    }

    /// Guesses a number, which is track 0 in `reads`. A set is a sorted list of the guesses of `Guesses.only`.
    pub fn projection(
        self,
        of: &Automaton,
        reads: &[usize],
        tracks: usize,
        piece: u64,
    ) -> Option<Step> {
        let length = self.0.len();
        let base = of.states() * length + 2;
        if base > MAX_GUESSES {
            return None;
        }
        let code = |set: &Vec<usize>| {
            set.iter()
                .rfold(BigUint::ZERO, |code, guess| code * base + guess + 1_u8)
        };
        let stays = |state: usize| (0..of.letters()).all(|letter| of.step(state, letter) == state);
        let stays: Vec<bool> = (0..of.states()).map(stays).collect();
        let step = |set: &Vec<usize>, column: &Column| {
            let mut next = Vec::new();
            for guess in set {
                let Some(guess) = guess.checked_sub(1) else {
                    return vec![0];
                };
                for (own, phase) in self.digits_in(guess % length) {
                    let digit =
                        |track: usize| track.checked_sub(1).map_or(own, |at| column.digits[at]);
                    let state = self.read(of, guess / length, reads, digit);
                    if !stays[state] {
                        next.push(1 + state * length + phase);
                    } else if of.finals[state] {
                        return vec![0];
                    }
                }
            }
            next.sort_unstable();
            next.dedup();
            next
        };
        let zeros = Column {
            digits: vec![0; tracks],
            phases: 0,
        };
        let mut start = vec![1];
        let mut before = Vec::new();
        while step(&start, &zeros) != start {
            before.insert(0, code(&start));
            start = step(&start, &zeros);
        }
        let is_final = |set: &Vec<usize>| {
            set.iter()
                .any(|guess| *guess == 0 || of.finals[(guess - 1) / length])
        };
        let mut members_left = MAX_FOLLOWED;
        let within_limit = |set: &Vec<usize>, column: &Column| {
            members_left = members_left.checked_sub(set.len())?;
            Some(step(set, column))
        };
        let tour = self.tour(tracks, start, within_limit, is_final)?;
        let costs = guessing_costs(&tour, self.radix() as u64, piece);
        Some(self.checked(&format!("projection {}", list(before)), tour, costs, code))
    }

    fn advance(self, total: &[i128], added: i128) -> Option<Vec<i128>> {
        let mut first = added;
        for (x, factor) in total.iter().zip(self.0) {
            first = first.checked_add(x.checked_mul(i128::from(*factor))?)?;
        }
        let next = [&[first], &total[..total.len() - 1]].concat();
        (first.unsigned_abs() < 1 << 110).then_some(next)
    }

    /// Whether `sign` times the total, plus the constant, ends at 0 or more whatever follows.
    fn is_settled(
        self,
        coefficients: &[i128],
        mut constant: i128,
        total: &[i128],
        mut phases: usize,
        sign: i128,
    ) -> bool {
        let mut total: Vec<i128> = total.iter().map(|x| sign * x).collect();
        for coefficient in coefficients {
            let pull = (sign * coefficient).min(0);
            total[phases % self.0.len()] += pull;
            constant -= pull;
            phases /= self.0.len();
        }
        let later = std::iter::successors(Some(total), |total| self.advance(total, 0));
        (later.take(FUEL))
            .take_while(|total| total.iter().sum::<i128>() + constant >= 0)
            .any(|total| total.iter().all(|x| *x >= 0))
    }

    pub fn linear(self, coefficients: &[i128], constant: i128) -> Option<Step> {
        let step = |total: &Total, column: &Column| {
            let Total::Open(open) = total else {
                return Some(total.clone());
            };
            let terms = coefficients.iter().zip(&column.digits);
            let added = terms
                .map(|(coefficient, digit)| coefficient * *digit as i128)
                .sum();
            let next = self.advance(&widened(open), added)?;
            if self.is_settled(coefficients, constant, &next, column.phases, 1) {
                return Some(Total::Settled(true));
            }
            if self.is_settled(coefficients, -1 - constant, &next, column.phases, -1) {
                return Some(Total::Settled(false));
            }
            let next = next.into_iter().map(|x| x.try_into().ok());
            next.collect::<Option<_>>().map(Total::Open)
        };
        let is_final = |total: &Total| match total {
            Total::Settled(holds) => *holds,
            Total::Open(open) => widened(open).iter().sum::<i128>() + constant >= 0,
        };
        let tour = self.tour(
            coefficients.len(),
            Total::Open(vec![0; self.0.len()]),
            step,
            is_final,
        )?;
        let costs = tour.costs(10);
        Some(self.checked("linear", tour, costs, Total::code))
    }

    /// A machine on two tracks.
    fn of_pairs(
        self,
        lemma: &str,
        start: usize,
        finals: &[usize],
        step: fn(usize, usize, usize) -> usize,
    ) -> Option<Step> {
        let step =
            |state: &usize, column: &Column| Some(step(*state, column.digits[0], column.digits[1]));
        let tour = self.tour(2, start, step, |state| finals.contains(state))?;
        let costs = tour.costs(3);
        Some(self.checked(lemma, tour, costs, |state| (*state).into()))
    }

    pub fn shift(self) -> Option<Step> {
        self.of_pairs(
            "shift",
            1,
            &[1],
            |due, x, y| if due == x + 1 { y + 1 } else { 0 },
        )
    }

    pub fn lowest(self) -> Option<Step> {
        self.of_pairs("lowest", 0, &[0, 2], |state, x, y| match (state, x, y) {
            (_, 0, 0) => state,
            (0 | 1, 1.., 0) => 1,
            (0 | 1, 1.., 1) => 2,
            _ => 3,
        })
    }
}

/// The kernel works out what follows a guess the first time that it meets it in a piece.
fn guessing_costs(tour: &Tour<Vec<usize>>, radix: u64, piece: u64) -> Vec<u64> {
    let mut met = FxHashSet::default();
    let mut spent = 0;
    let mut costs = Vec::new();
    for ((set, phases), row) in tour.states.iter().zip(&tour.rows) {
        let columns = row.len() as u64;
        let cost = |new: usize| columns + 2 * set.len() as u64 + new as u64 * columns * radix / 2;
        let mut own = cost(
            set.iter()
                .filter(|guess| !met.contains(&(**guess, *phases)))
                .count(),
        );
        if spent + own > piece {
            met.clear();
            spent = 0;
            own = cost(set.len());
        }
        met.extend(set.iter().map(|guess| (*guess, *phases)));
        spent += own;
        costs.push(own);
    }
    costs
}
