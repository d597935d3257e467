//! The nim-values of an octal game, by the sparse-space method.
//!
//! A mask gives each heap one of two colours, and a split of colour 1 has one part of each. So the
//! few heaps of the rarer colour yield every option of colour 1, and the other splits are scanned
//! only until the values below the answer have turned up.

#[cfg(test)]
mod tests;

use super::period;

/// How many splits are tried between looks at the least value not yet seen.
const CHUNK: usize = 64;
const VALUES: usize = 1 << u16::BITS;

pub struct Octal {
    /// The code, without trailing zeros.
    digits: Vec<u8>,
    /// The numbers of tokens whose taking may split a heap.
    splitting: Vec<usize>,
    values: Vec<u16>,
    /// How many heaps there are of each `shade`. Its length is a power of two.
    census: Vec<i64>,
    mask: u32,
    rare_colour: bool,
    /// The size and value of each heap of the rare colour, smallest first.
    rare: Vec<(u32, u16)>,
    /// Which values the options of the heap in hand have.
    seen: Box<[bool; VALUES]>,
    /// For each entry of `splitting`, the smaller part of the next split to scan.
    cursors: Vec<usize>,
}

fn shade(value: u16, size: usize) -> usize {
    2 * usize::from(value) + size % 2
}

fn colour(mask: u32, value: u16, size: usize) -> bool {
    (shade(value, size) as u32 & mask).count_ones() % 2 == 1
}

impl Octal {
    /// The game with the code `digits[0].digits[1]digits[2]…`.
    pub fn new(digits: &[u8]) -> Self {
        let len = digits
            .iter()
            .rposition(|&digit| digit != 0)
            .map_or(0, |last| last + 1);
        let splitting: Vec<usize> = (0..len).filter(|&taken| digits[taken] & 4 != 0).collect();
        Octal {
            digits: digits[..len].to_vec(),
            cursors: vec![1; splitting.len()],
            splitting,
            values: vec![0],
            census: vec![0; 2],
            mask: 0,
            rare_colour: true,
            rare: Vec::new(),
            seen: Box::new([false; VALUES]),
        }
    }

    /// Computes values until there are `len`, paying from `work` in units of about 2 ns. False if
    /// the work runs out first, or a value outgrows 16 bits.
    pub fn extend_to(&mut self, len: usize, work: &mut u64) -> bool {
        while self.values.len() < len {
            let size = self.values.len();
            if size.is_power_of_two() {
                self.recolour();
            }
            let mut splits = 0;
            let Some(value) = self.next_value(&mut splits) else {
                return false;
            };
            let cost = splits / 2 + self.digits.len() + self.census.len() / 32 + 32;
            let Some(left) = work.checked_sub(cost as u64) else {
                *work = 0;
                return false;
            };
            *work = left;
            self.record(value);
        }
        true
    }

    /// The values of the heaps 0, 1, 2, … so far.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// The mask with which the values so far are quickest to check.
    pub fn mask(&self) -> u32 {
        self.best_colouring().0
    }

    /// The least start and period that the values so far prove, by Guy and Smith's theorem.
    pub fn period(&self) -> Option<(usize, usize)> {
        let needed = |(start, period)| 2 * start + 2 * period + self.digits.len().saturating_sub(1);
        period::repeats(&self.values)
            .take(self.values.len() / 2)
            .find(|&repeat| needed(repeat) <= self.values.len())
    }

    /// A start and period that the last values follow for so long that they probably go on doing so.
    pub fn likely_period(&self) -> Option<(usize, usize)> {
        let len = self.values.len();
        // While no rare value turns up, a value depends only on so many values before it.
        let memory = self.rare.last().map_or(len, |&(size, _)| size as usize);
        let convincing = memory.min(len / 8) + self.digits.len() + 64;
        let longest = period::repeats(&self.values).min_by_key(|(start, period)| start + period);
        longest.filter(|(start, period)| start + period + convincing <= len)
    }

    /// The value of the next heap. Adds to `splits` the number that it tried.
    fn next_value(&mut self, splits: &mut usize) -> Option<u16> {
        let values = &self.values[..];
        let size = self.values.len();
        let seen = &mut *self.seen;
        seen[..self.census.len() / 2].fill(false);
        for (taken, digit) in self.digits.iter().enumerate().take(size + 1).skip(1) {
            if digit & if taken == size { 1 } else { 2 } != 0 {
                seen[usize::from(values[size - taken])] = true;
            }
        }
        for &taken in &self.splitting {
            let rest = size.saturating_sub(taken);
            let too_large = self
                .rare
                .iter()
                .rev()
                .take_while(|&&(part, _)| part as usize >= rest)
                .count();
            for &(part, value) in &self.rare[..self.rare.len() - too_large] {
                seen[usize::from(value ^ values[rest - part as usize])] = true;
            }
            *splits += self.rare.len();
        }
        self.cursors.fill(1);
        let mut least = 0;
        loop {
            while seen[usize::from(least)] {
                least = u16::checked_add(least, 1)?;
            }
            let tried = *splits;
            for (&taken, from) in self.splitting.iter().zip(&mut self.cursors) {
                let rest = size.saturating_sub(taken);
                if *from <= rest / 2 && !colour(self.mask, least, rest) {
                    let to = (*from + CHUNK).min(rest / 2 + 1);
                    let larger = values[rest + 1 - to..=rest - *from].iter().rev();
                    for (small, large) in values[*from..to].iter().zip(larger) {
                        seen[usize::from(small ^ large)] = true;
                    }
                    *splits += to - std::mem::replace(from, to);
                }
            }
            if *splits == tried {
                return Some(least);
            }
        }
    }

    fn record(&mut self, value: u16) {
        let size = self.values.len();
        self.values.push(value);
        let shade = shade(value, size);
        if shade >= self.census.len() {
            self.census.resize((shade + 1).next_power_of_two(), 0);
        }
        self.census[shade] += 1;
        if colour(self.mask, value, size) == self.rare_colour {
            self.rare.push((size as u32, value));
        }
    }

    fn recolour(&mut self) {
        (self.mask, self.rare_colour) = self.best_colouring();
        let heaps = self.values.iter().enumerate().skip(1);
        let rare =
            heaps.filter(|&(size, &value)| colour(self.mask, value, size) == self.rare_colour);
        self.rare = rare.map(|(size, &value)| (size as u32, value)).collect();
    }

    /// The mask that needs the fewest splits tried, and its rarer colour.
    fn best_colouring(&self) -> (u32, bool) {
        // The Walsh–Hadamard transform gives, for every mask at once, colour 0's lead over colour 1.
        let mut leads = self.census.clone();
        for bit in 0..leads.len().ilog2() {
            for pair in leads.chunks_exact_mut(2 << bit) {
                let (clear, set) = pair.split_at_mut(1 << bit);
                for (a, b) in clear.iter_mut().zip(set) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        let heaps = leads[0];
        let cost = |&(mask, lead): &(usize, i64)| -> i64 {
            let rare = (heaps - lead.abs()) / 2;
            // A heap whose value has colour 0 as a split needs every split scanned: half as many as heaps.
            let scanned =
                |taken: usize| (heaps + if mask & taken & 1 == 1 { -lead } else { lead }) / 2;
            self.splitting
                .iter()
                .map(|&taken| 2 * rare + scanned(taken))
                .sum()
        };
        let (mask, lead) = leads
            .into_iter()
            .enumerate()
            .min_by_key(cost)
            .expect("there is a mask");
        (mask as u32, lead >= 0)
    }
}
