//! Positions of many small, independent heaps, as one word with a field that counts the heaps of each size.
//! The moves of each size are generated once, and each is then a single addition.

use super::space::{Key, Mark, Space, table_bytes};
use crate::engine::moves::Compiled;
use rustc_hash::FxHashMap;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Result, Winner};

/// A word has no room for more sizes than this.
const LARGEST: i64 = 64;
/// Neighbouring keys share a word of marks, so that the table stays small and in the cache.
const MARKS_PER_WORD: Key = 32;

struct Field {
    size: i64,
    shift: u32,
    mask: Key,
}

#[derive(Clone, Copy)]
struct Move {
    /// The bits of the field that it takes a heap from.
    needs: Key,
    /// What it adds to a key.
    change: Key,
    /// The index of the first move of the next field.
    next_field: usize,
}

pub struct Counts {
    /// Largest size first.
    fields: Vec<Field>,
    /// For each size, the most heaps of each size that one such heap can become.
    yields: Vec<Vec<u64>>,
    moves: Vec<Move>,
    /// The bits of every field that has a move.
    movable: Key,
    when_stuck: Winner,
    /// Two bits for each position.
    marks: FxHashMap<Key, u64>,
    solved: usize,
}

/// The most heaps of each size that play from a position can give.
fn ceilings(yields: &[Vec<u64>], position: &[i64]) -> Option<Vec<u64>> {
    position
        .iter()
        .try_fold(vec![0u64; yields.len()], |mut sum, heap| {
            let row = yields.get(*heap as usize).filter(|row| !row.is_empty())?;
            sum.iter_mut()
                .zip(row)
                .for_each(|(sum, more)| *sum = sum.saturating_add(*more));
            Some(sum)
        })
}

impl Counts {
    /// Gives `None` unless each move shrinks one heap whatever the others are, and all play from `roots` fits a word.
    pub fn new(game: &Game, rules: &mut Compiled, roots: &[Position]) -> Option<Counts> {
        let largest = *roots.iter().flatten().max()?;
        if !game.has_independent_heaps() || !game.ends_as_usual() || largest > LARGEST {
            return None;
        }
        let mut results: Vec<Option<Vec<Position>>> = vec![None; largest as usize + 1];
        let mut pending: Vec<i64> = roots.concat();
        while let Some(size) = pending.pop() {
            if results[size as usize].is_none() {
                let options = rules.options(&[size]).ok()?;
                if options.iter().flatten().any(|heap| *heap >= size) {
                    return None;
                }
                pending.extend(options.iter().flatten());
                results[size as usize] = Some(options);
            }
        }
        let mut yields = vec![Vec::new(); results.len()];
        for (size, options) in results
            .iter()
            .enumerate()
            .filter_map(|(size, options)| Some((size, options.as_ref()?)))
        {
            yields[size] = Counts::most(&yields, options)?;
            yields[size][size] = 1;
        }
        let mut fields = Vec::new();
        let mut shift = 0;
        for (size, most) in (0..)
            .zip(Counts::most(&yields, roots)?)
            .filter(|(_, most)| *most > 0)
        {
            let mask = Key::MAX >> most.leading_zeros();
            fields.insert(0, Field { size, shift, mask });
            shift += mask.count_ones();
        }
        if shift >= Key::BITS {
            return None;
        }
        let when_stuck = game.usual_winner();
        let mut counts = Counts {
            fields,
            yields,
            moves: Vec::new(),
            movable: 0,
            when_stuck,
            marks: FxHashMap::default(),
            solved: 0,
        };
        for i in 0..counts.fields.len() {
            let Field { size, shift, mask } = counts.fields[i];
            let options = results[size as usize].as_ref()?;
            let next_field = counts.moves.len() + options.len();
            for option in options {
                let change = counts.key(option).wrapping_sub(1 << shift);
                counts.moves.push(Move {
                    needs: mask << shift,
                    change,
                    next_field,
                });
                counts.movable |= mask << shift;
            }
        }
        Some(counts)
    }

    /// The most heaps of each size that play from any one of the positions can give.
    fn most(yields: &[Vec<u64>], positions: &[Position]) -> Option<Vec<u64>> {
        positions
            .iter()
            .try_fold(vec![0; yields.len()], |most, position| {
                Some(
                    most.into_iter()
                        .zip(ceilings(yields, position)?)
                        .map(|(a, b)| a.max(b))
                        .collect(),
                )
            })
    }

    /// Whether all play from a position fits the fields.
    pub fn covers(&self, position: &[i64]) -> bool {
        let fits = |most: Vec<u64>| {
            self.fields
                .iter()
                .all(|field| most[field.size as usize] <= field.mask)
        };
        ceilings(&self.yields, position).is_some_and(fits)
    }

    /// The first option of `key` by a move from index `next` on, which is left just past that move.
    #[inline]
    fn next_option(&self, key: Key, next: &mut usize) -> Option<Key> {
        loop {
            let Move {
                needs,
                change,
                next_field,
            } = *self.moves.get(*next)?;
            if key & needs != 0 {
                *next += 1;
                return Some(key.wrapping_add(change));
            }
            *next = next_field;
        }
    }

    /// Depth-first search. Play cannot cycle and moves cost nothing to make again, so the path is all that it keeps.
    fn search(&mut self, rules: &mut Compiled, root: Key) -> Result<Winner> {
        let mut path = Vec::new();
        let mut key = root;
        let mut next = 0;
        let mut looks = 0;
        loop {
            looks += 1;
            let verdict = match self
                .next_option(key, &mut next)
                .map(|option| (option, self.mark(option)))
            {
                Some((_, Mark::Won)) => continue,
                Some((_, Mark::Lost)) => Winner::First,
                Some((option, _)) => {
                    path.push((key, next));
                    (key, next) = (option, 0);
                    continue;
                }
                None if key & self.movable == 0 => self.when_stuck,
                None => Winner::Second,
            };
            self.set_mark(key, Mark::of(verdict));
            if verdict == Winner::Second {
                let Some((parent, _)) = path.pop() else {
                    return Ok(verdict);
                };
                self.set_mark(parent, Mark::Won);
            }
            rules
                .meter()
                .spend(3 + self.steps_per_look() * std::mem::take(&mut looks))?;
            rules.meter().hold(self.bytes() + 16 * path.len())?;
            let Some(resumed) = path.pop() else {
                return Ok(Winner::First);
            };
            (key, next) = resumed;
        }
    }

    /// A large table misses the cache.
    fn steps_per_look(&self) -> usize {
        if self.marks.len() < 1 << 18 { 1 } else { 4 }
    }
}

impl Space for Counts {
    const IS_ACYCLIC: bool = true;

    fn key(&mut self, position: &[i64]) -> Key {
        let count = |size: i64| position.iter().filter(|heap| **heap == size).count() as Key;
        self.fields
            .iter()
            .map(|field| count(field.size) << field.shift)
            .sum()
    }

    fn position(&self, key: Key) -> Position {
        let heaps = |field: &Field| {
            std::iter::repeat_n(field.size, (key >> field.shift & field.mask) as usize)
        };
        self.fields.iter().rev().flat_map(heaps).collect()
    }

    #[inline]
    fn expand(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<Option<Winner>> {
        let before = options.len();
        let mut next = 0;
        options.extend(std::iter::from_fn(|| self.next_option(key, &mut next)));
        rules
            .meter()
            .spend(4 + self.steps_per_look() * (options.len() - before))?;
        Ok((options.len() == before).then_some(self.when_stuck))
    }

    #[inline]
    fn mark(&self, key: Key) -> Mark {
        match self
            .marks
            .get(&(key / MARKS_PER_WORD))
            .map_or(0, |word| word >> (key % MARKS_PER_WORD * 2) & 3)
        {
            0 => Mark::Unknown,
            1 => Mark::Won,
            _ => Mark::Lost,
        }
    }

    /// Each position is marked once, as won or lost.
    #[inline]
    fn set_mark(&mut self, key: Key, mark: Mark) {
        let bits = if mark == Mark::Won { 1 } else { 2 };
        *self.marks.entry(key / MARKS_PER_WORD).or_default() |= bits << (key % MARKS_PER_WORD * 2);
        self.solved += 1;
    }

    #[inline]
    fn solve(&mut self, rules: &mut Compiled, key: Key) -> Result<Winner> {
        self.mark(key)
            .winner()
            .map_or_else(|| self.search(rules, key), Ok)
    }

    fn is_progress(&self, _: Key, _: Key) -> bool {
        true
    }

    fn is_worth_exploring(&self) -> bool {
        true
    }

    fn solved(&self) -> usize {
        self.solved
    }

    #[inline]
    fn bytes(&self) -> usize {
        table_bytes(self.marks.len(), self.marks.capacity(), 16)
    }
}
