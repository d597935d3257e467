//! Tries 64 patterns at once, with one look-up for each byte of the position.

use super::packing::{Bits, Packing, byte_of};
use super::pattern::Pattern;

/// Up to 64 patterns.
struct Batch {
    present: u64,
    /// The bytes that they read. For each content of the byte, the patterns that it agrees with.
    tables: Vec<(usize, [u64; 256])>,
}

#[derive(Default)]
pub struct Sieve {
    batches: Vec<Batch>,
}

impl Sieve {
    pub fn new(patterns: &[Pattern], packing: &Packing) -> Sieve {
        let batches = patterns.chunks(64).map(|chunk| Batch::new(chunk, packing));
        Sieve {
            batches: batches.collect(),
        }
    }

    /// Which patterns match, 64 to a word.
    #[inline(always)]
    pub fn words<const N: usize>(&self, bits: &Bits<N>) -> impl Iterator<Item = u64> {
        self.batches.iter().map(|batch| {
            let agree = |matching, (byte, table): &(usize, [u64; 256])| {
                matching & table[byte_of(bits, *byte)]
            };
            batch.tables.iter().fold(batch.present, agree)
        })
    }

    /// The numbers of the patterns that match.
    #[inline(always)]
    pub fn matches<const N: usize>(&self, bits: &Bits<N>) -> impl Iterator<Item = usize> {
        let words = self.words(bits).enumerate();
        words.flat_map(|(batch, word)| ones(word).map(move |place| 64 * batch + place))
    }

    #[inline(always)]
    pub fn has_match<const N: usize>(&self, bits: &Bits<N>) -> bool {
        self.words(bits).any(|word| word != 0)
    }

    /// The look-ups that one position takes.
    pub fn tables(&self) -> usize {
        self.batches.iter().map(|batch| batch.tables.len()).sum()
    }
}

impl Batch {
    fn new(patterns: &[Pattern], packing: &Packing) -> Batch {
        let mut tables: Vec<(usize, [u64; 256])> = Vec::new();
        for (place, pattern) in patterns.iter().enumerate() {
            for (field, values) in pattern.demands() {
                let field = packing.fields[*field];
                let known = tables.iter().position(|(byte, _)| *byte == field.byte());
                let index = known.unwrap_or_else(|| {
                    tables.push((field.byte(), [u64::MAX; 256]));
                    tables.len() - 1
                });
                for (contents, agreeing) in tables[index].1.iter_mut().enumerate() {
                    *agreeing &= !(u64::from(!values.contains(field.within(contents))) << place);
                }
            }
        }
        Batch {
            present: u64::MAX >> (64 - patterns.len()),
            tables,
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
