//! Which positions a plan keeps to: in the file's own words, as a pattern, or as a machine.

use super::name;
use crate::engine::invariant::{Feature, Outline, Pattern, Place, Telling, Test};
use crate::engine::term::Reader;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, bullets, capitalised, italic, or, table};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use winproof_verify::syntax::{Binder, Claim, Expr, Kind, Op};
use winproof_verify::{Evidence, Part, Promise};

/// The most states of a machine that is written out.
const MOST_STATES: usize = 40;

pub fn rule(solved: &Solved, words: &Words, outline: &Outline) -> String {
    let lead = format!("Call a position *{}*", name(outline.promise));
    let text = match (&outline.telling, &outline.evidence) {
        (Telling::Claims(claims), _) => {
            match claims.iter().map(premise).collect::<Option<Vec<_>>>() {
                Some(premises) => by_premises(solved, words, &lead, &premises),
                None => {
                    let said = match outline.promise {
                        Promise::Loses => "says that the player to move loses it",
                        Promise::CannotWin => {
                            "calls it a draw, or says only that the player to move cannot win it"
                        }
                    };
                    format!("{lead} if the answer above {said}.\n\n")
                }
            }
        }
        (Telling::Pattern(pattern), _) => {
            let lead = format!(
                "Until the game is over, call a position *{}*",
                name(outline.promise)
            );
            by_pattern(solved, words, &lead, pattern)
        }
        (Telling::Automaton, Evidence::RowInvariant { parts, .. }) => {
            by_machine(solved, words, &lead, parts)
        }
        (Telling::Automaton, evidence) => format!(
            "{lead} if the certificate's machine accepts it. That has {}, and reads the numbers in binary.\n\n",
            counted(evidence.summary().states.unwrap_or(0), "state", "states")
        ),
    };
    text + &words.key()
}

/// The C of `in every position: C implies losing`, or of `… implies not winning`.
fn premise<'a>(claim: &&'a Claim) -> Option<&'a Expr> {
    let Kind::Positions(Binder::Forall, body) = &claim.condition.kind else {
        return None;
    };
    let Kind::Apply(Op::Implies, both) = &body.kind else {
        return None;
    };
    let question = match &both[1].kind {
        Kind::Apply(Op::Not, inner) => &inner[0],
        _ => &both[1],
    };
    (!both[0].asks() && matches!(question.kind, Kind::AskHere(_))).then_some(&both[0])
}

fn by_premises(solved: &Solved, words: &Words, lead: &str, premises: &[&Expr]) -> String {
    let reader = Reader::new(solved.game);
    let terms = Vec::from_iter(premises.iter().map(|premise| reader.in_position(premise)));
    let (parts, how_many) = match &terms[..] {
        [only] => (only.conjuncts(), "all"),
        several => (several, "any"),
    };
    match &Vec::from_iter(
        parts
            .iter()
            .map(|part| format!("{}.", words.condition(part))),
    )[..]
    {
        [only] => format!("{lead} if {only}\n\n"),
        all => format!("{lead} if {how_many} of these hold:\n\n{}", bullets(all)),
    }
}

/// `With A to move and s = 1`, or nothing if the row is all there is.
fn beside(solved: &Solved, words: &Words, beside: &[i64]) -> Option<String> {
    let layout = &solved.game.layout;
    let state = layout.state.iter().zip(beside);
    let mut facts =
        Vec::from_iter(state.map(|(name, value)| format!("{} = {value}", italic(name))));
    if layout.mover.is_some() {
        facts.push(format!("{} to move", words.player(words.mover(beside))));
    }
    (!facts.is_empty()).then(|| format!("with {}", and(facts)))
}

fn by_pattern(solved: &Solved, words: &Words, lead: &str, pattern: &Pattern) -> String {
    let row = match pattern.is_mirrored {
        true => "the row or its mirror image",
        false => "the row",
    };
    let mut text = String::new();
    for (index, (case, features)) in pattern.cases.iter().enumerate() {
        let opening = if index == 0 { lead } else { "Do so too" };
        let case = beside(solved, words, case).map_or(String::new(), |case| format!(", {case},"));
        text += &match features.is_empty() {
            true => format!("{opening}{case} whatever the row is.\n\n"),
            false => format!(
                "{opening}{case} if this is true of {row}:\n\n{}",
                bullets(&said(words, features))
            ),
        };
    }
    text
}

/// Words that are forbidden in the same way share a sentence.
fn said(words: &Words, features: &[Feature]) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut groups: Vec<((Place, bool, bool), Vec<String>)> = Vec::new();
    for (test, answer) in features {
        match test {
            Test::Even(counted) => {
                let value =
                    counted.map(|value| format!(" that are {}", words.cell_value(value as i64)));
                let parity = if *answer { "even" } else { "odd" };
                sentences.push(format!(
                    "The number of cells{} is {parity}.",
                    value.unwrap_or_default()
                ));
            }
            Test::Word {
                cells,
                place,
                skips_blanks,
            } => {
                let names = cells.iter().map(|cell| words.cell_value(*cell as i64));
                let word = format!("“{}”", Vec::from_iter(names).join(" "));
                let way = (*place, *skips_blanks, *answer);
                match groups.iter_mut().find(|(other, _)| *other == way) {
                    Some((_, all)) => all.push(word),
                    None => groups.push((way, vec![word])),
                }
            }
        }
    }
    for ((place, skips_blanks, answer), all) in groups {
        let (yes, no, at) = match place {
            Place::Anywhere => ("contains", "does not contain", ""),
            Place::Start => ("begins with", "does not begin with", ""),
            Place::End => ("ends with", "does not end with", ""),
            Place::Odd => (
                "has",
                "does not have",
                " starting at cell 1, 3, 5 or any other odd place",
            ),
            Place::Even => (
                "has",
                "does not have",
                " starting at cell 2, 4, 6 or any other even place",
            ),
        };
        let leaving = match skips_blanks {
            true => format!("leaving out the cells that are {}, ", words.cell_value(0)),
            false => String::new(),
        };
        let (verb, all) = if answer {
            (yes, and(all))
        } else {
            (no, or(all))
        };
        sentences.push(capitalised(&format!("{leaving}it {verb} {all}{at}.")));
    }
    sentences
}

fn by_machine(solved: &Solved, words: &Words, lead: &str, parts: &[Part]) -> String {
    let mut text = format!(
        "{lead} if a machine says so; no short description was found. Starting in state 0, the machine reads the \
         cells from the left, and each sends it to a next state.\n\n"
    );
    for part in parts {
        let case =
            beside(solved, words, &part.beside).map_or(String::new(), |case| format!("{case}, "));
        let states = part.transitions.len();
        if states > MOST_STATES {
            text += &capitalised(&format!(
                "{case}it has {states} states, too many to print here; “winproof export dot” draws them.\n\n"
            ));
            continue;
        }
        text += &capitalised(&format!(
            "{case}it says yes if it ends in state {}.\n\n",
            or(&part.accepting)
        ));
        let values =
            (0..solved.game.layout.values.len()).map(|value| words.cell_value(value as i64));
        let mut rows = vec![Vec::from_iter(
            ["From state".to_string()].into_iter().chain(values),
        )];
        for (state, next) in (0..).zip(&part.transitions) {
            rows.push(
                [&state]
                    .into_iter()
                    .chain(next)
                    .map(u32::to_string)
                    .collect(),
            );
        }
        text += &table(&rows);
    }
    text
}
