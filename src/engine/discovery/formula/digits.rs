//! Short rules for losing positions outside base 2: a condition on digits, a formula that lists them, or a recipe that
//! builds each from those before. A few small positions may be exceptions.

use super::{Formula, Search, Verdict, fresh_name};
use crate::engine::closed_form::measure::spell_sum;
use crate::engine::closed_form::numerals;
use crate::source::words::listed;
use winproof_verify::automata::Numbers;
use winproof_verify::{Numeration, Result};

const MOST_EXCEPTIONS: usize = 6;
/// The fewest losing positions, after the exceptions, that a formula or a recipe is fitted to.
const FEWEST_FITTED: usize = 8;
/// For positions of one, two and three numbers, the bound on those that are sampled.
const SIDES: [i64; 3] = [600, 200, 64];
const FACTORS: [i64; 7] = [0, 1, -1, 2, -2, 3, -3];

const SHIFT: &str =
    "Here shift(m) is the number whose digits are those of m with a 0 put after them.";

/// A condition in the game language, which is safe to put beside `and`, and in words.
struct Said {
    text: String,
    words: String,
}

struct Atom {
    said: Said,
    /// At each sample.
    truths: Vec<bool>,
}

struct Table<'a> {
    numeration: &'a Numeration,
    names: &'a [String],
    /// A name that is free, for each that is wanted.
    fresh: &'a dyn Fn(&str) -> String,
    /// Small positions by total, with heaps in ascending order, and whether each is losing.
    samples: Vec<(Vec<i64>, bool)>,
}

/// The game must name the numeration of the evidence.
pub(super) fn find(search: &Search, losing: &Numbers) -> Result<Option<Formula>> {
    let game = search.rules.game;
    let layout = &game.layout;
    let names = search.names();
    let is_plain = layout.has_totals() && layout.mover.is_none();
    let Some(side) = SIDES.get(names.len().wrapping_sub(1)).filter(|_| is_plain) else {
        return Ok(None);
    };
    let defined = game.definitions.iter().map(|definition| &definition.name);
    let table = Table {
        numeration: &losing.numeration,
        names: &names,
        fresh: &|wanted| fresh_name(wanted, defined.clone().chain(&names)),
        samples: samples(search, losing, names.len(), *side)?,
    };
    let list = names.join(", ");
    let order = (layout.has_heaps() && names.len() > 1).then(|| names.join(" <= "));
    let subject = match &order {
        Some(order) => format!("With heaps of {order}, the"),
        None if layout.has_heaps() => format!("With a heap of {list}, the"),
        None => "The".into(),
    };
    let guards = Vec::from_iter(order.into_iter().chain(search.domain(&names)));

    let guesses = [Table::by_digits, Table::by_listing, Table::by_recipe];
    for said in guesses.iter().filter_map(|guess| guess(&table)) {
        let rule = format!("losing({list}) iff {}", said.text);
        let claim = match guards.is_empty() {
            true => format!("forall {list}: {rule}"),
            false => format!("forall {list}: {} implies ({rule})", guards.join(" and ")),
        };
        if let Verdict::Proved = search.judge(&claim) {
            let lesson = numerals::lesson(&losing.numeration);
            return Ok(Some(Formula {
                claim,
                sentence: format!(
                    "{subject} player to move loses exactly when {} {lesson}",
                    said.words
                ),
            }));
        }
    }
    Ok(None)
}

fn samples(
    search: &Search,
    losing: &Numbers,
    count: usize,
    side: i64,
) -> Result<Vec<(Vec<i64>, bool)>> {
    let rules = &search.rules;
    let mut samples = Vec::new();
    for index in 0..side.pow(count as u32) {
        let sizes = Vec::from_iter((0..count as u32).map(|i| index / side.pow(i) % side));
        let is_in_order = sizes.is_sorted() || !rules.game.layout.has_heaps();
        if is_in_order && rules.normalise(&mut sizes.clone())? {
            let is_losing = losing.contains(&sizes);
            samples.push((sizes, is_losing));
        }
    }
    samples.sort_by_key(|(sizes, _)| sizes.iter().sum::<i64>());
    Ok(samples)
}

impl Table<'_> {
    fn losing(&self) -> Vec<&[i64]> {
        let losing = self.samples.iter().filter(|(_, is_losing)| *is_losing);
        losing.map(|(sizes, _)| &sizes[..]).collect()
    }

    /// The condition that the position is one of these.
    fn one_of(&self, positions: &[&[i64]]) -> Said {
        let is = |sizes: &&[i64]| {
            let parts = self.names.iter().zip(*sizes);
            Vec::from_iter(parts.map(|(name, size)| format!("{name} == {size}"))).join(" and ")
        };
        let tuple = |parts: Vec<String>| match &parts[..] {
            [only] => only.clone(),
            _ => format!("({})", parts.join(", ")),
        };
        let spelt = positions
            .iter()
            .map(|sizes| tuple(sizes.iter().map(i64::to_string).collect()));
        Said {
            text: format!(
                "({})",
                Vec::from_iter(positions.iter().map(is)).join(" or ")
            ),
            words: format!("{} is {}", tuple(self.names.to_vec()), listed(spelt, "or")),
        }
    }

    /// Ends the sentence of a rule, with the positions that it wrongly leaves out and wrongly takes in.
    fn excepting(&self, mut rule: Said, losing: &[&[i64]], winning: &[&[i64]]) -> Said {
        rule.words += ".";
        if !winning.is_empty() {
            let Said { text, words } = self.one_of(winning);
            rule.text = format!("{} and not {text}", rule.text);
            rule.words += &format!(" As an exception, they win when {words}.");
        }
        if !losing.is_empty() {
            let Said { text, words } = self.one_of(losing);
            rule.text = format!("{text} or {}", rule.text);
            rule.words += &format!(" They also lose when {words}.");
        }
        rule
    }

    fn atom(&self, text: String, words: String, holds: impl Fn(&[i64]) -> bool) -> Atom {
        Atom {
            said: Said { text, words },
            truths: self.samples.iter().map(|(sizes, _)| holds(sizes)).collect(),
        }
    }

    fn atoms(&self) -> Vec<Atom> {
        let numeration = self.numeration;
        let written = format!("written in {}", numerals::name(numeration));
        let mut atoms = Vec::new();
        for (i, x) in self.names.iter().enumerate() {
            // A number that takes one value exactly where an odd number of zeros ends the digits.
            let marker = match numeration.word() {
                [base] => Some((format!("lowest({x}) % {}", u32::from(*base) + 1), base)),
                [_, last] => Some((format!("shift({x}) - shift({x} - 1)"), last)),
                _ => None,
            };
            let is_odd = |sizes: &[i64]| {
                let zeros = numeration
                    .digits(sizes[i])
                    .iter()
                    .position(|digit| *digit != 0);
                zeros.is_some_and(|zeros| zeros % 2 == 1)
            };
            if let Some((marker, odd)) = marker {
                let words = format!(
                    "{x}, {written}, ends in an odd number of zeros after some other digit"
                );
                atoms.push(self.atom(format!("{marker} == {odd}"), words, is_odd));
                let words = format!(
                    "{x} is 0 or, {written}, ends in an even number of zeros (none is even)"
                );
                atoms.push(self.atom(format!("{marker} != {odd}"), words, |sizes| !is_odd(sizes)));
            }
            let words = format!("{x} is 0 or, {written}, is a 1 followed only by zeros");
            let is_place = |sizes: &[i64]| numeration.lowest(sizes[i]) == sizes[i];
            atoms.push(self.atom(format!("lowest({x}) == {x}"), words, is_place));
            for (j, y) in self.names.iter().enumerate().filter(|(j, _)| *j != i) {
                let words = format!("{y} has the digits of {x} with a 0 put after them");
                let is_shift = |sizes: &[i64]| numeration.shift(sizes[i]) == Some(sizes[j]);
                atoms.push(self.atom(format!("{y} == shift({x})"), words, is_shift));
                for (symbol, verb, slack) in [("<", "less than", 0), ("<=", "at most", 1)] {
                    let words = format!(
                        "{y} is {verb} the place value of the last digit of {x}, {written}, that is not 0"
                    );
                    let holds = |sizes: &[i64]| sizes[j] < numeration.lowest(sizes[i]) + slack;
                    atoms.push(self.atom(format!("{y} {symbol} lowest({x})"), words, holds));
                }
            }
        }
        atoms
    }

    /// One condition on digits or two, perhaps with every position in which one number is 0.
    fn by_digits(&self) -> Option<Said> {
        let atoms = self.atoms();
        let zeros = (0..self.names.len())
            .filter(|_| self.names.len() > 1)
            .map(Some);
        let mut fits = Vec::new();
        for zero in [None].into_iter().chain(zeros) {
            for (second, b) in atoms.iter().enumerate() {
                for (first, a) in atoms[..=second].iter().enumerate() {
                    let is_wrong = |(at, (sizes, is_losing)): &(usize, &(Vec<i64>, bool))| {
                        let holds =
                            zero.is_some_and(|i| sizes[i] == 0) || a.truths[*at] && b.truths[*at];
                        holds != *is_losing
                    };
                    let wrong = self.samples.iter().enumerate().filter(is_wrong);
                    let wrong =
                        Vec::from_iter(wrong.map(|(_, sample)| sample).take(MOST_EXCEPTIONS + 1));
                    if wrong.len() <= MOST_EXCEPTIONS {
                        let length = wrong.len() + usize::from(first != second) + zero.iter().len();
                        fits.push((length, zero, first, second, wrong));
                    }
                }
            }
        }
        let (_, zero, first, second, wrong) = fits.into_iter().min_by_key(|fit| fit.0)?;
        let Said { text, words } = &atoms[first].said;
        let mut rule = Said {
            text: text.clone(),
            words: words.clone(),
        };
        if second != first {
            rule.text += &format!(" and {}", atoms[second].said.text);
            rule.words += &format!(", and {}", atoms[second].said.words);
        }
        if let Some(name) = zero.map(|i| &self.names[i]) {
            rule.text = format!("({name} == 0 or {})", rule.text);
            rule.words = format!("{name} is 0, or {}", rule.words);
        }
        let those = |losing: bool| {
            let wrong = wrong.iter().filter(|(_, is_losing)| *is_losing == losing);
            Vec::from_iter(wrong.map(|(sizes, _)| &sizes[..]))
        };
        Some(self.excepting(rule, &those(true), &those(false)))
    }

    /// Each number of the m-th losing position as a sum of multiples of m, shift(m), shift(shift(m)), …
    fn by_listing(&self) -> Option<Said> {
        let losing = self.losing();
        let m = (self.fresh)("m");
        let mut terms = vec![m.clone()];
        for _ in 1..self.numeration.word().len().min(4) {
            terms.insert(0, format!("shift({})", terms[0]));
        }
        (0..=MOST_EXCEPTIONS).find_map(|skipped| {
            let (first, rest) = losing
                .split_at_checked(skipped)
                .filter(|(_, rest)| rest.len() >= FEWEST_FITTED)?;
            let sum = |i: usize| {
                Some(spell_sum(
                    rest[0][i],
                    &self.weights(rest, i, terms.len())?,
                    &terms,
                ))
            };
            let sums: Vec<String> = (0..self.names.len()).map(sum).collect::<Option<_>>()?;
            let equations = |sign: &str| {
                let sides = self.names.iter().zip(&sums);
                Vec::from_iter(sides.map(|(name, sum)| format!("{name} {sign} {sum}")))
            };
            let rule = Said {
                text: format!("(exists {m}: {})", equations("==").join(" and ")),
                words: format!(
                    "{} for one of {m} = 0, 1, 2, and so on",
                    listed(equations("="), "and")
                ),
            };
            let mut rule = self.excepting(rule, first, &[]);
            rule.words += &format!(" {SHIFT}");
            Some(rule)
        })
    }

    /// The multiples of the shifts of m, the most shifted first, that give number i of position m less that of the first.
    fn weights(&self, positions: &[&[i64]], i: usize, count: usize) -> Option<Vec<i64>> {
        let digit = |choice: usize, place: usize| {
            FACTORS[choice / FACTORS.len().pow(place as u32) % FACTORS.len()]
        };
        let choices = 0..FACTORS.len().pow(count as u32);
        let mut all =
            choices.map(|choice| Vec::from_iter((0..count).map(|place| digit(choice, place))));
        all.find(|weights| {
            (0..).zip(positions).all(|(m, sizes)| {
                let shifts =
                    std::iter::successors(Some(m), |number| self.numeration.shift(*number));
                let sum: i64 = weights
                    .iter()
                    .rev()
                    .zip(shifts)
                    .map(|(weight, term)| weight * term)
                    .sum();
                sum == sizes[i] - positions[0][i]
            })
        })
    }

    /// For two numbers: the smaller is the least that is unused, and the difference goes up in equal steps.
    fn by_recipe(&self) -> Option<Said> {
        let [a, b] = self.names else {
            return None;
        };
        let mut losing = self.losing();
        losing.sort_unstable();
        let difference = |at: usize| losing[at][1] - losing[at][0];
        let last = losing
            .len()
            .checked_sub(1)
            .filter(|last| *last > FEWEST_FITTED)?;
        let step = difference(last) - difference(last - 1);
        let follows = |at: usize| {
            let is_unused = |number: &i64| losing[..at].iter().all(|pair| !pair.contains(number));
            let least = (losing[at - 1][0]..).find(is_unused);
            least == Some(losing[at][0]) && difference(at) == difference(at - 1) + step
        };
        let given = 1 + (1..=last).rfind(|at| !follows(*at)).unwrap_or(0);
        if given > 2 * MOST_EXCEPTIONS || last < given + FEWEST_FITTED || step < 1 {
            return None;
        }
        let first = self.one_of(&losing[..given]);
        let x = (self.fresh)("x");
        // Of the differences that smaller pairs have, the last is the one after which the next is missing.
        Some(Said {
            text: format!(
                "(if {a} <= {} then {} else (forall {x}: {x} < {a} implies not losing({x}, {a})) and \
                 (exists {x}: {x} < {a} and losing({x}, {x} + {b} - {a} - {step})) and \
                 forall {x}: {x} < {a} implies not losing({x}, {x} + {b} - {a}))",
                losing[given - 1][0],
                first.text
            ),
            words: format!(
                "{}, or follows on from those by this recipe: the next {a} is the least larger number that is in no pair \
                 so far, and the next difference {b} - {a} is {step} more than the last.",
                first.words
            ),
        })
    }
}
