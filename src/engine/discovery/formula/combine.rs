//! Combines atoms into a short formula that is true at the losing samples and false at the winning ones.

use super::atoms::{Atoms, Bits};
use super::one_of;
use crate::source::words::listed;

/// The most atoms joined by one `and` or `or`, in a whole rule and in one of two cases.
const LONGEST: usize = 4;
const LONGEST_CASE: usize = 2;
const MOST_EXCEPTIONS: usize = 12;

/// A condition in the game language and in words.
pub struct Phrase {
    pub text: String,
    pub words: String,
    atoms: usize,
    /// Whether it binds more loosely than `and`.
    is_loose: bool,
}

impl Phrase {
    /// The text, safe to put beside `and`.
    pub fn operand(&self) -> String {
        if self.is_loose {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    fn atom((text, words): (String, String)) -> Phrase {
        Phrase {
            text,
            words,
            atoms: 1,
            is_loose: false,
        }
    }

    fn joined(mut parts: Vec<Phrase>, is_and: bool) -> Phrase {
        let word = if is_and { "and" } else { "or" };
        match parts.len() {
            0 => {
                let words = if is_and { "always" } else { "never" };
                Phrase {
                    atoms: 0,
                    ..Phrase::atom((is_and.to_string(), words.into()))
                }
            }
            1 => parts.remove(0),
            _ => {
                let said = |part: &Phrase| match (part.atoms > 1, is_and) {
                    (false, _) => part.words.clone(),
                    (true, true) => format!("either {}", part.words),
                    (true, false) => format!("both {}", part.words),
                };
                Phrase {
                    text: parts
                        .iter()
                        .map(Phrase::operand)
                        .collect::<Vec<_>>()
                        .join(&format!(" {word} ")),
                    words: parts
                        .iter()
                        .map(said)
                        .collect::<Vec<_>>()
                        .join(&format!(", {word} ")),
                    atoms: parts.iter().map(|part| part.atoms).sum(),
                    is_loose: !is_and,
                }
            }
        }
    }
}

pub fn shortest(atoms: &Atoms) -> Option<Phrase> {
    let mut best = flat(atoms, &atoms.losing, &atoms.winning, LONGEST);
    if best.as_ref().is_none_or(|phrase| phrase.atoms > 2) {
        let divided = (0..atoms.plain).filter_map(|atom| by_cases(atoms, atom));
        best = with_exceptions(atoms)
            .into_iter()
            .chain(best)
            .chain(divided)
            .min_by_key(|phrase| phrase.atoms);
    }
    best
}

/// The samples among `some` at which an atom has the given truth.
fn where_it_is(truth: bool, atom: &Bits, some: &Bits) -> impl Iterator<Item = u64> {
    atom.iter()
        .zip(some)
        .map(move |(atom, some)| some & if truth { *atom } else { !atom })
}

/// Atoms joined by `and`, or joined by `or`.
fn flat(atoms: &Atoms, losing: &Bits, winning: &Bits, longest: usize) -> Option<Phrase> {
    let joined = |(is_and, kept, excluded): (bool, &Bits, &Bits)| {
        let keeps =
            |atom: &usize| where_it_is(!is_and, &atoms.truths[*atom], kept).all(|lost| lost == 0);
        let usable: Vec<usize> = (0..atoms.truths.len()).filter(keeps).collect();
        let mut left = excluded.clone();
        let mut chosen = Vec::new();
        while left.iter().any(|bits| *bits != 0) {
            let leaves = |atom: usize| where_it_is(is_and, &atoms.truths[atom], &left);
            let best = usable
                .iter()
                .min_by_key(|atom| leaves(**atom).map(u64::count_ones).sum::<u32>());
            let best = *best.filter(|_| chosen.len() < longest)?;
            left = leaves(best).collect();
            chosen.push(best);
        }
        // The atom that does most is often more elaborate than one that does enough beside the others.
        for i in 0..chosen.len() {
            let others = chosen.iter().enumerate().filter(|(other, _)| *other != i);
            let left = others.fold(excluded.clone(), |left, (_, atom)| {
                where_it_is(is_and, &atoms.truths[*atom], &left).collect()
            });
            chosen[i] = *usable.iter().find(|atom| {
                where_it_is(is_and, &atoms.truths[**atom], &left).all(|bits| bits == 0)
            })?;
        }
        chosen.sort_unstable();
        Some(Phrase::joined(
            chosen
                .into_iter()
                .map(|atom| Phrase::atom(atoms.spell(atom)))
                .collect(),
            is_and,
        ))
    };
    [(true, losing, winning), (false, winning, losing)]
        .into_iter()
        .filter_map(joined)
        .min_by_key(|phrase| phrase.atoms)
}

/// One formula where an atom holds, and another where it does not.
fn by_cases(atoms: &Atoms, atom: usize) -> Option<Phrase> {
    let case = |truth| {
        let [losing, winning] = [&atoms.losing, &atoms.winning]
            .map(|some| where_it_is(truth, &atoms.truths[atom], some).collect());
        flat(atoms, &losing, &winning, LONGEST_CASE)
    };
    let no = case(false)?;
    let yes = case(true)?;
    let test = Phrase::atom(atoms.spell(atom));
    match (&*yes.text, &*no.text) {
        ("true", _) => Some(Phrase::joined(vec![test, no], false)),
        (_, "false") => Some(Phrase::joined(vec![test, yes], true)),
        // The opposite atom gives these.
        ("false", _) | (_, "true") => None,
        _ => Some(Phrase {
            text: format!("if {} then {} else {}", test.text, yes.text, no.text),
            words: format!(
                "{}, except that when {} they lose exactly when {}",
                no.words, test.words, yes.words
            ),
            atoms: 1 + yes.atoms + no.atoms,
            is_loose: true,
        }),
    }
}

/// For a single size: the atom with the fewest exceptions, and a list of them.
fn with_exceptions(atoms: &Atoms) -> Option<Phrase> {
    let name = atoms.only_size()?;
    let wrong = |atom: usize, truth: bool| -> Vec<i64> {
        let some = if truth { &atoms.winning } else { &atoms.losing };
        let bits: Bits = where_it_is(truth, &atoms.truths[atom], some).collect();
        (0..atoms.samples.len())
            .filter(|i| bits[i / 64] >> (i % 64) & 1 == 1)
            .map(|i| atoms.samples[i][0])
            .collect()
    };
    let exceptions = |atom: &usize| wrong(*atom, true).len() + wrong(*atom, false).len();
    let atom = (0..atoms.truths.len())
        .min_by_key(exceptions)
        .filter(|atom| exceptions(atom) <= MOST_EXCEPTIONS)?;
    let mut phrase = Phrase::atom(atoms.spell(atom));
    let winning = wrong(atom, true);
    let losing = wrong(atom, false);
    if !winning.is_empty() {
        let spelt = (
            format!("not {}", one_of(name, &winning)),
            format!("{name} is not {}", listed(&winning, "or")),
        );
        phrase = Phrase::joined(vec![phrase, Phrase::atom(spelt)], true);
    }
    if !losing.is_empty() {
        let spelt = (
            one_of(name, &losing),
            format!("{name} is {}", listed(&losing, "or")),
        );
        phrase = Phrase::joined(vec![phrase, Phrase::atom(spelt)], false);
    }
    Some(phrase)
}
