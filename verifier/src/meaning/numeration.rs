//! Systems of digits. Base k is the word `k`, and Fibonacci's is `1, 1`.

use crate::certificate::Digits;

/// A word a1 … ad, whose place values are U(n) = a1·U(n−1) + … + ad·U(n−d). Numbers are written greedily.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeration {
    word: Vec<u16>,
    /// The place values that fit in 64 bits.
    places: Vec<i64>,
}

impl Numeration {
    pub fn binary() -> Numeration {
        Numeration {
            word: vec![2],
            places: (0..63).map(|place| 1 << place).collect(),
        }
    }

    pub fn word(&self) -> &[u16] {
        &self.word
    }

    /// The place values that fit in 64 bits, from 1 up.
    pub fn places(&self) -> &[i64] {
        &self.places
    }

    /// How many digits there are.
    pub fn radix(&self) -> usize {
        usize::from(self.word[0]) + usize::from(self.word.len() > 1)
    }

    /// The digits of a number that is not negative, from the least significant, with no leading zeros.
    pub fn digits(&self, mut number: i64) -> Vec<usize> {
        let length = self.places.partition_point(|place| *place <= number);
        let mut digits = vec![0; length];
        for (digit, place) in digits.iter_mut().zip(&self.places).rev() {
            *digit = usize::try_from(number / place).expect("a digit is below the radix");
            number %= place;
        }
        digits
    }

    /// The letters that an automaton reads for one number on each of its tracks.
    pub fn encode(&self, numbers: &[i64], order: Digits) -> Vec<usize> {
        let mut letters = Vec::new();
        let mut weight = 1;
        for number in numbers {
            let digits = self.digits(*number);
            letters.resize(letters.len().max(digits.len()), 0);
            for (letter, digit) in letters.iter_mut().zip(digits) {
                *letter += weight * digit;
            }
            weight *= self.radix();
        }
        if order == Digits::Msd {
            letters.reverse();
        }
        letters
    }
}
