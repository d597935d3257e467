//! Systems of digits. Base k is the word `k`, and Fibonacci's is `1, 1`.

use crate::certificate::Digits;

/// The most entries in a word.
const LONGEST: usize = 16;

/// A word a1 … ad, whose place values are U(n) = a1·U(n−1) + … + ad·U(n−d). Numbers are written greedily.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeration {
    word: Vec<u16>,
    /// The place values that fit in 64 bits.
    places: Vec<i64>,
}

/// Base 2.
impl Default for Numeration {
    fn default() -> Numeration {
        Numeration {
            word: vec![2],
            places: (0..63).map(|place| 1 << place).collect(),
        }
    }
}

impl Numeration {
    /// The error says why a word is no numeration.
    pub fn new(word: &[u16]) -> Result<Numeration, &'static str> {
        if word.len() > LONGEST {
            return Err("a numeration has at most 16 numbers");
        }
        if matches!(word, [] | [1] | [.., 0]) {
            return Err("a numeration does not end in 0, and is not a single 1");
        }
        if (1..word.len()).any(|start| word[start..] > *word) {
            return Err("no tail of a numeration may come after the whole in dictionary order");
        }
        let mut places: Vec<i64> = Vec::new();
        loop {
            let mut next = i128::from(places.len() < word.len());
            for (factor, place) in word.iter().zip(places.iter().rev()) {
                next += i128::from(*factor) * i128::from(*place);
            }
            let Ok(next) = i64::try_from(next) else { break };
            places.push(next);
        }
        if places.len() < word.len() {
            return Err("the first place values of this numeration do not fit in 64 bits");
        }
        let word = word.to_vec();
        Ok(Numeration { word, places })
    }

    pub fn is_binary(&self) -> bool {
        self.word == [2]
    }

    /// Whether the place values are the powers of one number.
    pub fn is_base(&self) -> bool {
        self.word.len() == 1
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
        usize::from(self.word[0]) + usize::from(!self.is_base())
    }

    /// How many digits a number has.
    pub fn length(&self, number: i64) -> usize {
        self.places.partition_point(|place| *place <= number)
    }

    /// The digits of a number, from the least significant, with no leading zeros. A negative number is read as 0.
    pub fn digits(&self, mut number: i64) -> Vec<usize> {
        let mut digits = vec![0; self.length(number)];
        for (digit, place) in digits.iter_mut().zip(&self.places).rev() {
            *digit = usize::try_from(number / place).expect("a digit is below the radix");
            number %= place;
        }
        digits
    }

    /// The number with a 0 put after its digits, if that fits in 64 bits.
    pub fn shift(&self, number: i64) -> Option<i64> {
        let mut shifted = 0;
        for (place, digit) in self.digits(number).into_iter().enumerate() {
            shifted += digit as i128 * i128::from(*self.places.get(place + 1)?);
        }
        i64::try_from(shifted).ok()
    }

    /// The least place value whose digit is not 0, and 0 for 0.
    pub fn lowest(&self, number: i64) -> i64 {
        let place = self.digits(number).iter().position(|digit| *digit != 0);
        place.map_or(0, |place| self.places[place])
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
