//! Numbers of any length in the digits of a numeration, and what numerations are called.

use crate::source::words::listed;
use num_bigint::BigUint;
use winproof_verify::Numeration;

/// The place values, from 1 up, without end.
fn places(numeration: &Numeration) -> impl Iterator<Item = BigUint> {
    let word = numeration.word();
    // The last few, latest first.
    let mut recent: Vec<BigUint> = Vec::new();
    std::iter::repeat_with(move || {
        let terms = word
            .iter()
            .zip(&recent)
            .map(|(factor, place)| place * *factor);
        let next = terms.sum::<BigUint>() + u8::from(recent.len() < word.len());
        recent.insert(0, next.clone());
        recent.truncate(word.len());
        next
    })
}

/// The digits of a number, from the least significant.
pub fn digits(numeration: &Numeration, number: &BigUint) -> Vec<usize> {
    if numeration.is_binary() {
        return (0..number.bits())
            .map(|place| number.bit(place).into())
            .collect();
    }
    let needed = Vec::from_iter(places(numeration).take_while(|place| place <= number));
    let mut rest = number.clone();
    let mut digits = vec![0; needed.len()];
    for (digit, place) in digits.iter_mut().zip(&needed).rev() {
        while rest >= *place {
            rest -= place;
            *digit += 1;
        }
    }
    digits
}

/// The number with these digits, from the least significant.
pub fn value(numeration: &Numeration, digits: &[usize]) -> BigUint {
    let length = digits
        .iter()
        .rposition(|digit| *digit != 0)
        .map_or(0, |last| last + 1);
    let digits = digits[..length].iter();
    if numeration.is_binary() {
        let bits = Vec::from_iter(digits.map(|digit| *digit as u8));
        return BigUint::from_radix_le(&bits, 2).unwrap_or_default();
    }
    digits
        .zip(places(numeration))
        .map(|(digit, place)| place * *digit)
        .sum()
}

/// What follows `numeration` in a game file.
pub fn spelling(numeration: &Numeration) -> String {
    match numeration.word() {
        [1, 1] => "fibonacci".into(),
        [1, 1, 1] => "tribonacci".into(),
        word => Vec::from_iter(word.iter().map(u16::to_string)).join(", "),
    }
}

/// What follows "written in".
pub fn name(numeration: &Numeration) -> String {
    match numeration.word() {
        [2] => "binary".into(),
        [10] => "decimal".into(),
        [base] => format!("base {base}"),
        [1, 1] => "Fibonacci digits".into(),
        [1, 1, 1] => "Tribonacci digits".into(),
        _ => format!("the digits of the numeration {}", spelling(numeration)),
    }
}

/// A number in its digits, most significant first. Digits above 9 are kept apart by colons.
pub fn numeral(numeration: &Numeration, number: i64) -> String {
    let mut digits = numeration.digits(number);
    digits.resize(digits.len().max(1), 0);
    let digits = Vec::from_iter(digits.iter().rev().map(usize::to_string));
    digits.join(if numeration.radix() > 10 { ":" } else { "" })
}

/// Some sentences that teach a reader to write numbers in a numeration, with an example.
pub fn lesson(numeration: &Numeration) -> String {
    let places = numeration.places();
    let first = Vec::from_iter(places.iter().take(7).map(i64::to_string)).join(", ");
    // Three digits that are not 0, of which the last is followed by a 0.
    let gap = numeration.word().len().max(2);
    let chosen = [1, 1 + gap, 1 + 2 * gap].map(|place| places.get(place).copied());
    let example = chosen
        .iter()
        .flatten()
        .fold(0i64, |sum, place| sum.saturating_add(*place));
    let digits = numeration.digits(example);
    let used = digits
        .iter()
        .zip(places)
        .rev()
        .filter(|(digit, _)| **digit != 0);
    let parts = Vec::from_iter(used.map(|(digit, place)| match digit {
        1 => place.to_string(),
        _ => format!("{digit} × {place}"),
    }));
    format!(
        "In {}, the places are worth {first}, …, from the right: each is {}. To write a number, take the largest \
         of these that fits, as often as it fits, and go on with what is left. So {example} = {} is written {}.",
        name(numeration),
        recurrence(numeration.word()),
        parts.join(" + "),
        numeral(numeration, example),
    )
}

/// How a place value follows from those before it.
fn recurrence(word: &[u16]) -> String {
    match word {
        [1, 1] => return "the sum of the two before it".into(),
        [1, 1, 1] => return "the sum of the three before it".into(),
        [base] => return format!("{base} times the one before it"),
        _ => {}
    }
    let used = (1..).zip(word).filter(|(_, factor)| **factor != 0);
    let terms = used.map(|(back, factor): (usize, _)| {
        let place = match back {
            1 => "the one before it".into(),
            _ => format!("the one {back} places before it"),
        };
        match factor {
            1 => place,
            _ => format!("{factor} times {place}"),
        }
    });
    format!("the sum of {}", listed(terms, "and"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_written_as_the_verifier_writes_short_ones() {
        for word in [&[2][..], &[10], &[1, 1], &[2, 2], &[1, 0, 1]] {
            let numeration = Numeration::new(word).unwrap();
            for number in (0..200).chain([i64::MAX]) {
                let long = BigUint::from(number.unsigned_abs());
                assert_eq!(digits(&numeration, &long), numeration.digits(number));
            }
            let googol = BigUint::from(10u8).pow(100);
            assert_eq!(value(&numeration, &digits(&numeration, &googol)), googol);
        }
    }

    #[test]
    fn the_lesson_works_an_example() {
        let lesson = |word| lesson(&Numeration::new(word).unwrap());
        assert!(lesson(&[1, 1]).ends_with("So 20 = 13 + 5 + 2 is written 101010."));
        let rule = "each is the sum of 2 times the one before it and the one 2 places before it.";
        assert!(lesson(&[2, 1]).contains(rule));
    }
}
