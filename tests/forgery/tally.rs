//! How the forgeries fared. Forgeries that all failed early would show nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use winproof_verify::{Error, Result, Verified};

pub const TWO_KINDS: &str = "two kinds together";
pub const ON_NUMBERS: &str = "invariant, on numbers";
pub const ON_ROWS: &str = "invariant, on rows";

/// Each kind, with the checks that some forgery of it must get as far as.
const KINDS: [(&str, &str); 14] = [
    ("strategy", "distinct finished replies reply cycle coverage"),
    ("defence", "distinct finished replies reply coverage"),
    ("draws", "staying leaving"),
    (
        "nim_table",
        "shape zero descent stability absorption period",
    ),
    ("nim_list", "shape order descent stability absorption"),
    ("nim_values", "automaton padding function stability"),
    (
        "losing_set",
        "padding endings stability absorption progress",
    ),
    ("few_heaps", "shape endings stability absorption progress"),
    ("losing_set_in", "numeration words stability absorption"),
    ("nim_values_in", "numeration words function"),
    (
        "quotient",
        "shape zero commutes descent stability endings absorption period",
    ),
    (ON_NUMBERS, "domain endings progress reply coverage"),
    (ON_ROWS, "domain endings reply coverage"),
    (TWO_KINDS, "reply stability coverage"),
];

/// Some forgery with each of these in its text must verify.
const FORMS: [&str; 14] = [
    "\nrow of",
    "\nrow 2",
    "board",
    "\nstate s",
    "move by Ann",
    "won by Ben",
    "stuck: drawn",
    "(shift(n)",
    "ask a:",
    "drawn(",
    "periodic(",
    "(n x ",
    "in every position",
    "in some position",
];

#[derive(Default)]
struct Count {
    tried: usize,
    verified: usize,
    /// Stopped by a limit, or beyond automata.
    undecided: usize,
    rejected_by: BTreeSet<&'static str>,
}

#[derive(Default)]
pub struct Tally {
    pub games: usize,
    kinds: BTreeMap<&'static str, Count>,
    verified_forms: BTreeSet<&'static str>,
}

impl Tally {
    pub fn add(&mut self, kind: &'static str, text: &str, outcome: &Result<Verified>) {
        let count = self.kinds.entry(kind).or_default();
        count.tried += 1;
        match outcome.as_ref().map_err(|error| &**error) {
            Ok(_) => {
                count.verified += 1;
                let text = format!("\n{text}");
                let forms = FORMS.into_iter().filter(|form| text.contains(form));
                self.verified_forms.extend(forms);
            }
            Err(Error::Rejected { check, .. }) => count.rejected_by.extend([*check]),
            Err(Error::Limit { .. } | Error::Undecided { .. }) => count.undecided += 1,
            Err(_) => {}
        }
    }

    pub fn assert_nothing_was_spared(&self) {
        let mut spared = Vec::new();
        for (kind, checks) in KINDS {
            let count = &self.kinds[kind];
            assert!(count.verified > 0, "no forgery of {kind} verifies");
            let missed = checks.split(' ');
            let missed = missed.filter(|check| !count.rejected_by.contains(check));
            spared.extend(missed.map(|check| format!("`{check}` of {kind}")));
        }
        assert!(spared.is_empty(), "no forgery got as far as {spared:?}");
        assert_eq!(self.verified_forms, FORMS.into());
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Forgeries of the proofs of {} games:", self.games)?;
        writeln!(f, "| Evidence | Tried | Still verify | Undecided |")?;
        writeln!(f, "| --- | ---: | ---: | ---: |")?;
        let mut all = Count::default();
        let mut row = |name, count: &Count| {
            let (tried, verified, undecided) = (count.tried, count.verified, count.undecided);
            writeln!(f, "| {name} | {tried} | {verified} | {undecided} |")
        };
        for (kind, count) in &self.kinds {
            row(*kind, count)?;
            all.tried += count.tried;
            all.verified += count.verified;
            all.undecided += count.undecided;
        }
        row("all", &all)
    }
}
