//! Hash tables that are quicker than the standard ones. They change the time, and never an answer.

use std::hash::{BuildHasher, Hasher, RandomState};

pub type Map<K, V> = std::collections::HashMap<K, V, Mix>;
pub type Set<K> = std::collections::HashSet<K, Mix>;

/// A multiplicative hash. It starts at random, so that a certificate cannot choose its collisions.
#[derive(Clone)]
pub struct Mix(u64);

impl Default for Mix {
    fn default() -> Mix {
        Mix(RandomState::new().hash_one(()))
    }
}

impl BuildHasher for Mix {
    type Hasher = Mix;

    fn build_hasher(&self) -> Mix {
        self.clone()
    }
}

impl Hasher for Mix {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if !rest.is_empty() {
            self.write_u64(
                rest.iter()
                    .fold(0, |word, byte| word << 8 | u64::from(*byte)),
            );
        }
    }

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the two halves of the product are folded"
    )]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
