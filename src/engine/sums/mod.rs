//! The nim-values of a sum game, computed as far as they are asked for.

mod list;
mod octal;
mod period;
mod subtraction;

pub use list::NimList;
pub use subtraction::{may_be_subtraction, offer_long_period};

use crate::engine::moves::Compiled;
use octal::Octal;
use winproof_verify::syntax::Game;
use winproof_verify::{Evidence, Result, malformed};

pub struct NimTable {
    /// The values of heaps 0, 1, 2, …
    values: Vec<u32>,
    octal: Option<Octal>,
    /// The start and length of a period that the values prove.
    period: Option<(usize, usize)>,
    /// For each value, the last heap that had an option with it.
    seen_by: Vec<usize>,
    /// The largest heap that was asked about.
    needed: usize,
}

impl NimTable {
    pub fn new(game: &Game) -> NimTable {
        let octal = game.octal.as_deref().map(Octal::new);
        NimTable {
            values: vec![0],
            octal,
            period: None,
            seen_by: Vec::new(),
            needed: 0,
        }
    }

    /// Whether the value of a heap is among those that `evidence` gives.
    pub fn has(&self, size: i64) -> bool {
        size as usize <= self.needed
    }

    /// The largest heap whose value has been worked out.
    pub fn largest(&self) -> i64 {
        self.values.len() as i64 - 1
    }

    pub fn value(&mut self, rules: &mut Compiled, size: i64) -> Result<i64> {
        let size = size.max(0) as usize;
        while size >= self.values.len() && self.period.is_none() {
            self.grow(rules, size + 1)?;
        }
        self.needed = self.needed.max(size);
        let index = match self.period {
            Some((start, period)) if size > start => start + (size - start) % period,
            _ => size,
        };
        Ok(self.values[index].into())
    }

    /// Adds at least one value, on the way to `wanted` of them.
    fn grow(&mut self, rules: &mut Compiled, wanted: usize) -> Result<()> {
        let known = self.values.len();
        rules.meter().hold(32 * known)?;
        let Some(octal) = &mut self.octal else {
            return self.add_next(rules);
        };
        let before = rules.meter().left();
        let mut work = before;
        // Looking for a period takes a pass over the values, so short extensions are rounded up.
        let is_done = octal.extend_to(
            wanted.clamp(known + known / 16 + 1, known + known / 8 + 64),
            &mut work,
        );
        self.values.extend(
            octal
                .values()
                .iter()
                .skip(known)
                .map(|value| u32::from(*value)),
        );
        rules.meter().spend((before - work) as usize)?;
        self.period = octal.period();
        if is_done {
            Ok(())
        } else {
            Err(rules.meter().exhausted())
        }
    }

    fn add_next(&mut self, rules: &mut Compiled) -> Result<()> {
        let NimTable {
            values, seen_by, ..
        } = self;
        let size = values.len();
        rules.play(&[size as i64], |option, _| {
            let mut value = 0;
            for heap in option {
                match values.get(*heap as usize) {
                    Some(part) => value ^= *part as usize,
                    None => return no_descent(size as i64),
                }
            }
            match seen_by.get_mut(value) {
                Some(heap) => *heap = size,
                None => note_new_value(seen_by, value, size),
            }
            Ok(())
        })?;
        values.push(seen_by.iter().take_while(|heap| **heap == size).count() as u32);
        Ok(())
    }

    /// Evidence for every value that has been asked for.
    pub fn evidence(&self) -> Evidence {
        match self.period {
            Some((start, period)) if start + period <= self.needed => {
                self.table(start + period, Some(period))
            }
            _ => self.table(self.needed + 1, None),
        }
    }

    fn table(&self, length: usize, period: Option<usize>) -> Evidence {
        let mask = self.octal.as_ref().map(|octal| u64::from(octal.mask()));
        Evidence::NimTable {
            values: self.values[..length].to_vec(),
            period,
            mask,
        }
    }

    /// For an octal game, a table with a period that is likely, and that only the verifier can confirm.
    /// Each call computes further than the last.
    pub fn guess_period(&mut self, rules: &mut Compiled) -> Result<Evidence> {
        loop {
            self.grow(rules, usize::MAX)?;
            if let Some((start, period)) =
                self.period.or_else(|| self.octal.as_ref()?.likely_period())
            {
                return Ok(self.table(start + period, Some(period)));
            }
        }
    }
}

#[cold]
fn note_new_value(seen_by: &mut Vec<usize>, value: usize, size: usize) {
    seen_by.resize(value, 0);
    seen_by.push(size);
}

#[cold]
fn no_descent<T>(size: i64) -> Result<T> {
    malformed(
        None,
        format!(
            "heap {size} has no nim-value, because a move from it leaves a heap that is not smaller"
        ),
    )
}
