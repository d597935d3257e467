//! The simple conditions that formulas are made of, each with its truth at every sample position.

use super::one_of;
use super::quantities::{Kind, Quantity, quantities};
use crate::source::text::expressions;
use crate::source::words::listed;
use std::collections::BTreeSet;
use winproof_verify::syntax::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use winproof_verify::syntax::{self, Expr, Game, Op};

/// One bit for each sample.
pub type Bits = Vec<u64>;

/// Quantities are named by their index.
enum Test {
    Bound(usize, Comparison, i64),
    /// The second quantity has a constant added.
    Compare(usize, Comparison, usize, i64),
    /// Each of the quantities leaves one of the remainders on division by the modulus.
    Remainders(Vec<usize>, i64, Vec<i64>),
    AllEqual(Vec<usize>),
}

pub struct Atoms {
    quantities: Vec<Quantity>,
    tests: Vec<Test>,
    /// How many of the first atoms are plain enough to divide a rule into cases.
    pub plain: usize,
    pub truths: Vec<Bits>,
    pub losing: Bits,
    pub winning: Bits,
    pub samples: Vec<Vec<i64>>,
}

impl Atoms {
    pub fn new(game: &Game, names: &[String], samples: &[(Vec<i64>, bool)]) -> Atoms {
        let quantities = quantities(names);
        let those = |test: &dyn Fn(Kind) -> bool| {
            (0..quantities.len())
                .filter(|i| test(quantities[*i].kind))
                .collect()
        };
        let sizes: Vec<usize> = those(&|kind| kind == Kind::Size);
        let plain: Vec<usize> =
            those(&|kind| matches!(kind, Kind::Size | Kind::Of(Op::Max | Op::Min | Op::Add)));
        let comparable: Vec<usize> =
            those(&|kind| !matches!(kind, Kind::XorModulo(_) | Kind::Of(Op::Subtract)));
        let constants = constants(game);
        let mut tests = Vec::new();
        let bounds = |of: &[usize], constants: &[i64]| -> Vec<Test> {
            let each = |(i, constant)| {
                [Equal, AtMost, AtLeast, Unequal].map(|is| Test::Bound(i, is, constant))
            };
            constants
                .iter()
                .flat_map(|constant| of.iter().map(move |i| (*i, *constant)))
                .flat_map(each)
                .collect()
        };
        let comparisons = |of: &[usize], offsets: &[i64]| -> Vec<Test> {
            let pairs = of
                .iter()
                .flat_map(|a| of.iter().filter(move |b| a != *b).map(move |b| (*a, *b)));
            let each = |(a, b), offset| {
                [Equal, Less, AtMost, Unequal].map(|is| Test::Compare(a, is, b, offset))
            };
            offsets
                .iter()
                .flat_map(|offset| pairs.clone().flat_map(move |pair| each(pair, *offset)))
                .collect()
        };
        let remainders = |of: &[usize], modulus: i64| -> Vec<Test> {
            (0..modulus)
                .map(|left| Test::Remainders(of.to_vec(), modulus, vec![left]))
                .collect()
        };

        tests.extend(bounds(&plain, &[0, 1, 2]));
        tests.extend(
            plain
                .chunks(1)
                .chain([&sizes[..]])
                .flat_map(|of| remainders(of, 2)),
        );
        tests.extend(comparisons(&sizes, &[0]));
        let plain_tests = tests.len();
        if sizes.len() > 1 {
            let families = [Kind::Size, Kind::Of(Op::Lowbit), Kind::Of(Op::Highbit)];
            tests.extend(families.map(|family| Test::AllEqual(those(&|kind| kind == family))));
        }
        tests.extend(comparisons(&sizes, &[1, 2, 3]));
        tests.extend(bounds(&those(&|_| true), &[0, 1]));
        for modulus in 3..=6 {
            tests.extend(
                plain
                    .chunks(1)
                    .chain([&sizes[..]])
                    .flat_map(|of| remainders(of, modulus)),
            );
        }
        tests.extend(bounds(&plain, &constants));
        // The larger samples are past any exceptions, so their remainders are the ones to try.
        let mut losers: Vec<&Vec<i64>> = samples
            .iter()
            .filter(|sample| sample.1)
            .map(|sample| &sample.0)
            .collect();
        losers.drain(..losers.len() / 2);
        for modulus in 2..=if sizes.len() == 1 { 128 } else { 16 } {
            for i in (0..quantities.len()).filter(|i| plain.contains(i) || quantities[*i].is_sum())
            {
                let left: BTreeSet<i64> = losers
                    .iter()
                    .map(|at| quantities[i].value(at).rem_euclid(modulus))
                    .collect();
                if (1..modulus.min(24)).contains(&(left.len() as i64)) {
                    tests.push(Test::Remainders(
                        vec![i],
                        modulus,
                        left.into_iter().collect(),
                    ));
                }
            }
        }
        tests.extend(comparisons(
            &comparable,
            if comparable.len() < 40 { &[0, 1] } else { &[0] },
        ));

        let (truths, none) = (vec![Bits::new(); tests.len()], Bits::new);
        let mut atoms = Atoms {
            quantities,
            tests,
            plain: plain_tests,
            truths,
            losing: none(),
            winning: none(),
            samples: Vec::new(),
        };
        samples
            .iter()
            .for_each(|(position, is_losing)| atoms.observe(position, *is_losing));
        atoms
    }

    pub fn observe(&mut self, position: &[i64], is_losing: bool) {
        let values: Vec<i64> = self
            .quantities
            .iter()
            .map(|quantity| quantity.value(position))
            .collect();
        let index = self.samples.len();
        let record = |bits: &mut Bits, truth: bool| {
            bits.resize(index / 64 + 1, 0);
            bits[index / 64] |= u64::from(truth) << (index % 64);
        };
        for (test, bits) in self.tests.iter().zip(&mut self.truths) {
            let truth = match test {
                Test::Bound(i, is, constant) => is.holds(values[*i].cmp(constant)),
                Test::Compare(a, is, b, offset) => is.holds(values[*a].cmp(&(values[*b] + offset))),
                Test::Remainders(of, modulus, left) => of
                    .iter()
                    .all(|i| left.contains(&values[*i].rem_euclid(*modulus))),
                Test::AllEqual(of) => of.iter().all(|i| values[*i] == values[of[0]]),
            };
            record(bits, truth);
        }
        record(&mut self.losing, is_losing);
        record(&mut self.winning, !is_losing);
        self.samples.push(position.to_vec());
    }

    /// The name of the only size, if there is just one.
    pub fn only_size(&self) -> Option<&str> {
        self.quantities
            .iter()
            .all(|quantity| quantity.sizes == [0])
            .then(|| &*self.quantities[0].text)
    }

    /// An atom in the game language, and in words.
    pub fn spell(&self, atom: usize) -> (String, String) {
        let text = |i: &usize| &*self.quantities[*i].text;
        let words = |i: &usize| &*self.quantities[*i].words;
        let compared = |a, is: &Comparison, other: String, other_words: String| {
            (
                format!("{} {} {other}", text(a), is.text()),
                format!("{} {} {other_words}", words(a), verb(*is)),
            )
        };
        match &self.tests[atom] {
            Test::Bound(i, is, constant) => {
                compared(i, is, constant.to_string(), constant.to_string())
            }
            Test::Compare(a, Equal, b, 0) => (
                format!("{} == {}", text(a), text(b)),
                format!("{} equals {}", words(a), words(b)),
            ),
            Test::Compare(a, is, b, 0) => compared(a, is, text(b).into(), words(b).into()),
            Test::Compare(a, is, b, more) => compared(
                a,
                is,
                format!("{} + {more}", text(b)),
                format!("{more} more than {}", words(b)),
            ),
            Test::Remainders(of, modulus, left) => {
                let condition = |i: &usize| match self.quantities[*i].is_sum() {
                    true => one_of(&format!("({}) % {modulus}", text(i)), left),
                    false => one_of(&format!("{} % {modulus}", text(i)), left),
                };
                let subjects: Vec<&str> = of.iter().map(words).collect();
                let sentence = format!(
                    "{} {}",
                    listed(&subjects, "and"),
                    leaving(of.len(), *modulus, left)
                );
                (
                    of.iter().map(condition).collect::<Vec<_>>().join(" and "),
                    sentence,
                )
            }
            Test::AllEqual(of) => {
                let sizes = listed(
                    of.iter().map(|i| text(&self.quantities[*i].sizes[0])),
                    "and",
                );
                let alike = match self.quantities[of[0]].kind {
                    Kind::Of(Op::Lowbit) => "have the same lowest set bit",
                    Kind::Of(Op::Highbit) => "have the same number of binary digits",
                    _ => "are equal",
                };
                (
                    of.iter().map(text).collect::<Vec<_>>().join(" == "),
                    format!("{sizes} {alike}"),
                )
            }
        }
    }
}

fn verb(comparison: Comparison) -> &'static str {
    match comparison {
        Equal => "is",
        Unequal => "is not",
        Less => "is less than",
        AtMost => "is at most",
        Greater => "is more than",
        AtLeast => "is at least",
    }
}

/// What is said of `subjects` numbers that leave these remainders.
pub fn leaving(subjects: usize, modulus: i64, left: &[i64]) -> String {
    let (is, leaves) = [
        ("is", "leaves"),
        ("are both", "both leave"),
        ("are all", "all leave"),
    ][subjects.min(3) - 1];
    match (modulus, left) {
        (2, [0]) => format!("{is} even"),
        (2, _) => format!("{is} odd"),
        (_, [0]) => format!("{is} divisible by {modulus}"),
        _ => format!(
            "{leaves} remainder {} on division by {modulus}",
            listed(left, "or")
        ),
    }
}

/// Some small numbers, and those in the rules with their neighbours.
fn constants(game: &Game) -> Vec<i64> {
    let mut found = BTreeSet::from([3, 4, 5]);
    let in_moves = game.moves.iter().flat_map(expressions);
    let elsewhere = game
        .endings
        .iter()
        .map(|ending| &ending.condition)
        .chain(game.definitions.iter().map(|d| &d.body));
    in_moves.chain(elsewhere).for_each(|expr: &Expr| {
        expr.contains(|kind| {
            if let syntax::Kind::Constant(constant @ 4..0x100_0000_0000_0000) = kind {
                found.extend(constant - 1..=constant + 1);
            }
            false
        });
    });
    found.into_iter().take(40).collect()
}
