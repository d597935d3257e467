//! Chooses a reply to each of many moves, so that the replies are few and their proofs small.
//!
//! This is weighted set cover, done greedily: the next reply taken is the one that answers most moves for its weight.
//! One that would be a bargain, but is not known to be sound, gets a short search.

use super::halt::{Halt, Outcome};
use super::numbers::{Aim, Status, smallest_failure};
use super::packing::Bits;
use super::search::{Manner, Search};
use crate::engine::moves::meter::Meter;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What one candidate, and one move that it answers, take up.
const CANDIDATE_BYTES: usize = 64;
const ANSWER_BYTES: usize = 16;
/// A generous guess.
const STEPS_PER_EXPANSION: u64 = 10_000;
const NONE: u32 = u32::MAX;

/// What the greedy choice goes by.
#[derive(Clone, Copy)]
pub struct Taste {
    /// A reply weighs the size of its proof, with the square root taken so many times: proofs overlap so much that
    /// their sizes as trees count for little.
    pub square_roots: u32,
    /// An untried reply is taken to have a proof so many times the size of a known one that leaves as many moves.
    pub doubt: f32,
}

struct Candidate<const N: usize> {
    bits: Bits<N>,
    /// The size of its proof, or a guess.
    size: f32,
    is_sound: bool,
    /// How many moves that have no reply yet it would answer.
    open_moves: u32,
    last_answer: u32,
}

/// A candidate answers a move. The answers of one candidate are a chain, and those to one move lie together.
struct Answer {
    candidate: u32,
    to: u32,
    previous: u32,
}

pub struct Cover<const N: usize> {
    /// What the player who replies aims at.
    aim: Aim,
    taste: Taste,
    candidates: Vec<Candidate<N>>,
    numbers: FxHashMap<Bits<N>, u32>,
    answers: Vec<Answer>,
    /// For each move, where its answers start.
    first_answers: Vec<usize>,
}

impl<const N: usize> Cover<N> {
    pub fn new(aim: Aim, taste: Taste) -> Cover<N> {
        Cover {
            aim,
            taste,
            candidates: Vec::new(),
            numbers: FxHashMap::default(),
            answers: Vec::new(),
            first_answers: vec![0],
        }
    }

    pub fn bytes(&self) -> usize {
        (CANDIDATE_BYTES + 4 * size_of::<Bits<N>>()) * self.candidates.len()
            + ANSWER_BYTES * self.answers.len()
    }

    /// Adds a move, given as the position that it leads to and the options there.
    pub fn add(
        &mut self,
        position: &Bits<N>,
        options: &[Bits<N>],
        search: &mut Search<N>,
        meter: &mut Meter,
    ) -> Outcome<()> {
        search.succeeds(position, self.aim, meter)?;
        search.pay(options.len(), meter)?;
        let look = |option| search.look(option, search.opposite(self.aim));
        let statuses = options.iter().map(look).collect::<Outcome<Vec<_>>>()?;
        let (known, least) = smallest_failure(&statuses).ok_or(Halt::Unsuited)?;
        let masks = &search.masks;
        let mobility = |bits: &Bits<N>| masks.mobility(masks.packing.side(bits), bits) as f32;
        let usual = mobility(&options[known]).max(1.0);
        for (option, status) in options.iter().zip(statuses) {
            match status {
                Status::Fails { size } => self.offer(option, size, true),
                Status::Open(_) => {
                    let ratio = mobility(option) / usual;
                    self.offer(
                        option,
                        least * self.taste.doubt * ratio * ratio * ratio,
                        false,
                    );
                }
                Status::Succeeds { .. } | Status::OnPath => {}
            }
        }
        self.first_answers.push(self.answers.len());
        Ok(())
    }

    fn offer(&mut self, bits: &Bits<N>, size: f32, is_sound: bool) {
        let number = *self
            .numbers
            .entry(*bits)
            .or_insert(self.candidates.len() as u32);
        if number as usize == self.candidates.len() {
            self.candidates.push(Candidate {
                bits: *bits,
                size,
                is_sound,
                open_moves: 0,
                last_answer: NONE,
            });
        }
        let candidate = &mut self.candidates[number as usize];
        if is_sound && !candidate.is_sound {
            candidate.size = size;
            candidate.is_sound = true;
        }
        candidate.open_moves += 1;
        self.answers.push(Answer {
            candidate: number,
            to: self.first_answers.len() as u32 - 1,
            previous: candidate.last_answer,
        });
        candidate.last_answer = self.answers.len() as u32 - 1;
    }

    /// The reply to each move, in the order in which they were added. Searching stops when the meter is down to
    /// `reserve`.
    pub fn choose(
        mut self,
        search: &mut Search<N>,
        meter: &mut Meter,
        reserve: u64,
    ) -> Outcome<Vec<Bits<N>>> {
        self.numbers = FxHashMap::default();
        let taste = self.taste;
        let aim = search.opposite(self.aim);
        let mut replies = vec![NONE; self.first_answers.len() - 1];
        let entries = (0..)
            .zip(&self.candidates)
            .map(|(number, one)| (one.merit(taste), Reverse(number)));
        let mut queue: BinaryHeap<(u32, Reverse<u32>)> = entries.collect();
        while let Some((merit, Reverse(number))) = queue.pop() {
            let candidate = &mut self.candidates[number as usize];
            if candidate.open_moves == 0 {
                continue;
            }
            if candidate.merit(taste) == merit && !candidate.is_sound {
                let expansions = candidate
                    .patience()
                    .min(meter.left().saturating_sub(reserve) / STEPS_PER_EXPANSION);
                let Status::Fails { size } =
                    search.work_on(&candidate.bits, aim, Manner::Deep, expansions, meter)?
                else {
                    continue;
                };
                candidate.size = size;
                candidate.is_sound = true;
            }
            if candidate.merit(taste) < merit {
                queue.push((candidate.merit(taste), Reverse(number)));
            } else {
                self.take(number, &mut replies);
            }
        }
        Ok(replies
            .iter()
            .map(|number| self.candidates[*number as usize].bits)
            .collect())
    }

    fn take(&mut self, number: u32, replies: &mut [u32]) {
        let mut next = self.candidates[number as usize].last_answer;
        while let Some(answer) = self.answers.get(next as usize) {
            let to = answer.to as usize;
            if replies[to] == NONE {
                replies[to] = number;
                for rival in &self.answers[self.first_answers[to]..self.first_answers[to + 1]] {
                    self.candidates[rival.candidate as usize].open_moves -= 1;
                }
            }
            next = answer.previous;
        }
    }
}

impl<const N: usize> Candidate<N> {
    /// Positive floats are in the same order as their bits.
    fn merit(&self, taste: Taste) -> u32 {
        let weight = (0..taste.square_roots).fold(self.size, |size, _| size.sqrt());
        (self.open_moves as f32 / weight).to_bits()
    }

    /// How many expansions it is worth to find out whether it is sound.
    fn patience(&self) -> u64 {
        (2.0 * self.open_moves as f32 * self.size.sqrt()) as u64
    }
}
