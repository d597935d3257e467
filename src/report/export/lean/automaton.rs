//! Runs the machines of `library/Constructions.lean`, and keeps the traces that Lean checks.

use super::data::table;
use super::expr::{Bit, Link};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// State 0 is the start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Automaton {
    /// Its numeration, which is empty for base 2.
    pub word: Vec<u16>,
    pub msd: bool,
    pub tracks: usize,
    /// By state, then by letter.
    pub next: Vec<u32>,
    pub finals: Vec<bool>,
}

/// The reachable states of a machine, with the number that stands for each in Lean.
pub struct Trace {
    pub codes: Vec<BigUint>,
    pub walk: Automaton,
}

/// A construction, as Lean checks it.
pub struct Step {
    pub lemma: String,
    /// The type and the value of the lemma's hint.
    pub trace: String,
    pub result: Automaton,
    /// The kernel's cost of each state of the hint.
    pub costs: Vec<u64>,
}

impl Trace {
    /// `cost` is that of a transition.
    pub fn checked_by(self, lemma: String, cost: u64) -> Step {
        let Trace { codes, walk } = self;
        let (result, images) = walk.minimal();
        let (last, costs) = (walk.states() - 1, vec![cost << walk.tracks; walk.states()]);
        let (codes, images, next) = (table(codes), table(images), table(walk.next));
        Step {
            lemma,
            trace: format!("Trace := ⟨{last}, {codes}, {images}, {next}⟩"),
            result,
            costs,
        }
    }
}

/// The most transitions in one trace.
const MAX_TRANSITIONS: usize = 2_000_000;
const MAX_TRACKS: usize = 10;

/// `None` if the machine is too large. `successors` lists the next state for each letter.
pub fn explore<S: Clone + Eq + Hash>(
    (msd, tracks): (bool, usize),
    start: S,
    successors: impl Fn(&S) -> Vec<S>,
    is_final: impl Fn(&S) -> bool,
    code: impl Fn(S) -> BigUint,
) -> Option<Trace> {
    let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
    let (mut states, mut next, mut finals) = (vec![start], Vec::new(), Vec::new());
    while let Some(state) = states.get(finals.len()) {
        if tracks > MAX_TRACKS || states.len() << tracks > MAX_TRANSITIONS {
            return None;
        }
        finals.push(is_final(state));
        for successor in successors(state) {
            next.push(*numbers.entry(successor).or_insert_with_key(|new| {
                states.push(new.clone());
                states.len() as u32 - 1
            }));
        }
    }
    Some(Trace {
        codes: states.into_iter().map(code).collect(),
        walk: Automaton {
            word: Vec::new(),
            msd,
            tracks,
            next,
            finals,
        },
    })
}

pub fn each_letter<S>(tracks: usize, step: impl Fn(usize) -> S) -> Vec<S> {
    (0..1 << tracks).map(step).collect()
}

/// The letter that an automaton reads when its tracks are those at `places`.
fn select(places: &[usize], letter: usize) -> usize {
    places
        .iter()
        .rev()
        .fold(0, |selected, place| 2 * selected + (letter >> place & 1))
}

fn set_of(members: impl IntoIterator<Item = usize>) -> BigUint {
    let mut set = BigUint::ZERO;
    members
        .into_iter()
        .for_each(|member| set.set_bit(member as u64, true));
    set
}

impl Automaton {
    pub fn states(&self) -> usize {
        self.finals.len()
    }

    pub fn letters(&self) -> usize {
        self.next.len() / self.states()
    }

    pub fn step(&self, state: usize, letter: usize) -> usize {
        self.next[state * self.letters() + letter] as usize
    }

    pub fn flipped(&self) -> Automaton {
        Automaton {
            finals: self.finals.iter().map(|is_final| !is_final).collect(),
            ..self.clone()
        }
    }

    /// The smallest equivalent automaton, and the image in it of each state. If the states are numbered as `explore`
    /// finds them, so are those of the result, and equal relations give equal automata.
    pub fn minimal(&self) -> (Automaton, Vec<u32>) {
        let rows = || self.next.chunks(self.letters()).zip(&self.finals);
        let mut images = vec![0_u32; self.states()];
        loop {
            let mut classes = FxHashMap::default();
            let mut result = Automaton {
                word: self.word.clone(),
                msd: self.msd,
                tracks: self.tracks,
                next: Vec::new(),
                finals: Vec::new(),
            };
            let classify = |(row, is_final): (&[u32], &bool)| {
                let targets: Vec<u32> = row.iter().map(|target| images[*target as usize]).collect();
                *classes
                    .entry((*is_final, targets))
                    .or_insert_with_key(|(_, targets)| {
                        result.next.extend(targets);
                        result.finals.push(*is_final);
                        result.states() as u32 - 1
                    })
            };
            let finer: Vec<u32> = rows().map(classify).collect();
            if finer == images {
                return (result, images);
            }
            images = finer;
        }
    }

    pub fn to_lean(&self) -> String {
        let (next, finals) = (
            table(self.next.iter().copied()),
            table(self.finals.iter().copied()),
        );
        format!(
            "⟨{:?}, {}, false, {}, {}, {next}, {finals}⟩",
            self.word,
            self.msd,
            self.states() - 1,
            self.letters()
        )
    }
}

/// Reads no tracks.
pub fn constant(value: bool) -> Automaton {
    Automaton {
        word: Vec::new(),
        msd: false,
        tracks: 0,
        next: vec![0],
        finals: vec![value],
    }
}

pub fn carry(coefficients: &[i128], constant: i128) -> Option<Trace> {
    let tracks = coefficients.len();
    let weight = |letter: usize| {
        (0..tracks)
            .filter(|at| letter >> at & 1 == 1)
            .map(|at| coefficients[at])
            .sum::<i128>()
    };
    let successors = |carry: &i128| each_letter(tracks, |letter| (carry + weight(letter)) >> 1);
    let code = |carry: i128| ((carry << 1) ^ (carry >> 127)).cast_unsigned().into();
    explore(
        (false, tracks),
        constant,
        successors,
        |carry| *carry >= 0,
        code,
    )
}

pub fn bitwise(bit: Bit, msd: bool) -> Option<Trace> {
    let fits = |letter: usize| {
        let (x, y) = (letter & 1, letter >> 1 & 1);
        letter >> 2 == [x ^ y, x & y, x | y][bit as usize]
    };
    explore(
        (msd, 3),
        false,
        |dead| each_letter(3, |letter| *dead || !fits(letter)),
        |dead| !dead,
        Into::into,
    )
}

pub fn reversal(of: &Automaton) -> Option<Trace> {
    let before = |set: &BigUint, letter| {
        set_of((0..of.states()).filter(|&state| set.bit(of.step(state, letter) as u64)))
    };
    let start = set_of((0..of.states()).filter(|&state| of.finals[state]));
    explore(
        (true, of.tracks),
        start,
        |set| each_letter(of.tracks, |x| before(set, x)),
        |set| set.bit(0),
        |set| set,
    )
}

pub fn product(
    link: Link,
    tracks: usize,
    [(a, a_reads), (b, b_reads)]: [(&Automaton, &[usize]); 2],
) -> Option<Trace> {
    let step = |&(p, q): &(usize, usize), x| {
        (a.step(p, select(a_reads, x)), b.step(q, select(b_reads, x)))
    };
    let is_final = |&(p, q): &(usize, usize)| link.test(a.finals[p], b.finals[q]);
    let code = |(p, q)| BigUint::from(p * b.states() + q);
    explore(
        (a.msd, tracks),
        (0, 0),
        |pair| each_letter(tracks, |x| step(pair, x)),
        is_final,
        code,
    )
}

/// Guesses a number, which is track 0 in `reads`. Also says how many more digits than the others it may need.
pub fn projection(of: &Automaton, reads: &[usize], tracks: usize) -> Option<(Trace, usize)> {
    let members = |set: &BigUint| {
        (0..of.states())
            .filter(|&state| set.bit(state as u64))
            .collect::<Vec<_>>()
    };
    let after = |members: &[usize], letter: usize| {
        let guesses = [0, 1].map(|guess| select(reads, 2 * letter + guess));
        set_of(
            members
                .iter()
                .flat_map(|&state| guesses.map(|letter| of.step(state, letter))),
        )
    };
    let (mut start, mut finals, mut more) = (set_of([0]), of.finals.clone(), 0);
    loop {
        if of.msd {
            let padded = after(&members(&start), 0);
            if std::mem::replace(&mut start, padded) == start {
                break;
            }
        } else {
            let reaches = |state| {
                members(&after(&[state], 0))
                    .into_iter()
                    .any(|target| finals[target])
            };
            let padded: Vec<bool> = (0..of.states()).map(reaches).collect();
            if std::mem::replace(&mut finals, padded) == finals {
                break;
            }
        }
        more += 1;
    }
    let successors = |set: &BigUint| {
        let members = members(set);
        each_letter(tracks, |letter| after(&members, letter))
    };
    let is_final = |set: &BigUint| members(set).into_iter().any(|state| finals[state]);
    Some((
        explore((of.msd, tracks), start, successors, is_final, |set| set)?,
        more,
    ))
}
