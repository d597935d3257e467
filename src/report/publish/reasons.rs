//! Why each kind of evidence is a proof, for a reader who knows no game theory.

use super::document::{Node, prose};
use super::pictures;
use super::subject::{Subject, listing, places, run};
use crate::source::words::{counted, grouped};
use std::collections::BTreeMap;
use winproof_verify::{Automaton, Digits, Evidence, Result};

pub fn explain(subject: &Subject) -> Result<Vec<Node>> {
    let mut nodes = prose(
        "## Why this is a proof\n\nCall a position *losing* if the player about to move from it loses against best play. \
         The way to win is to hand your opponent a losing position, every time. So a proof has to say which \
         positions are losing, in a form that can be checked without any cleverness.",
    );
    let evidence = &subject.certificate.evidence;
    let total = |kind: &str, size: fn(&winproof_verify::Summary) -> Option<usize>| -> usize {
        subject
            .verified
            .evidence
            .iter()
            .filter(|summary| summary.kind == kind)
            .filter_map(size)
            .sum()
    };
    if !subject.listed.is_empty() {
        nodes.extend(strategy(
            subject.listed.len(),
            total("strategy", |summary| summary.replies),
        ));
        nodes.extend(pictures::opening(subject)?.map(Node::Picture));
    }
    if let draws @ 1.. = total("draws", |summary| summary.positions) {
        nodes.extend(prose(&format!(
            "### Positions that nobody need lose\n\nThe certificate lists {}. None ends the game, each has a move to \
             another on the list, and every move off the list hands the opponent a proved win. So both players \
             can stay on the list for ever, and neither gains by leaving it. Endless play is a draw.",
            counted(draws, "drawn position", "drawn positions")
        )));
    }
    if subject.nim(1).is_some() {
        nodes.extend(nim_values(subject));
    }
    if let Some((automaton, gives_values)) = subject.automaton() {
        let measure = evidence.iter().find_map(|piece| match piece {
            Evidence::LosingSet { measure, .. } => Some(&measure[..]),
            _ => None,
        });
        nodes.extend(all_sizes(automaton, measure.filter(|_| !gives_values)));
        nodes.extend(example_run(subject, automaton, gives_values));
    }
    if let Some(map) = pictures::map(subject) {
        nodes.extend(prose("### A map of the losing positions"));
        nodes.push(Node::Picture(map));
    }
    Ok(nodes)
}

fn strategy(positions: usize, replies: usize) -> Vec<Node> {
    prose(&format!(
        "### A reply to every move\n\nThe certificate lists {}, with {}: one for each move that can be made from them. \
         The checker works out every legal move for itself, and confirms that:\n\n\
         1. no listed position is a game already won by the player about to move;\n\
         2. every move from a listed position either loses at once, or has a legal reply that leads back to the list;\n\
         3. following the replies never goes round in a circle.\n\n\
         So a player who faces a listed position faces another on every turn, until the game ends and is lost.",
        counted(positions, "losing position", "losing positions"),
        counted(replies, "reply", "replies")
    ))
}

fn nim_values(subject: &Subject) -> Vec<Node> {
    let mut text = String::from(
        "### A number for each heap\n\nA move changes only one heap, so each heap can be given a number of its own, its \
         *nim-value*: the least of 0, 1, 2, … that is not the value of something that the heap can be turned into. \
         The value of several heaps is the *xor* of theirs: write them in binary and add without carrying, so that \
         equal values cancel.\n\nFrom a position of value 0, every move changes the value. From any other, some move \
         makes it 0. The game ends at value 0, so the losing positions are exactly those of value 0. \
         This is the theorem of Sprague and Grundy.\n\n",
    );
    let tables = subject
        .certificate
        .evidence
        .iter()
        .filter_map(|piece| match piece {
            Evidence::NimTable { values, period, .. } => Some((values.len(), *period)),
            _ => None,
        });
    if let Some((length, period)) =
        tables.max_by_key(|(length, period)| (period.is_some(), *length))
    {
        text += &format!(
            "The certificate lists the values of the heaps up to {}, and the checker works each out again. ",
            grouped(length - 1)
        );
        if let Some(period) = period {
            text += &format!(
                "From heap {} on they repeat with period {}. The checker follows the repetition far enough for \
                 a theorem of Guy and Smith to show that it goes on for ever. ",
                grouped(length - period),
                grouped(period)
            );
        }
    }
    let mut nodes = prose(&text);
    nodes.push(Node::Picture(pictures::values(subject)));
    nodes.extend(prose(&worked_sum(subject).unwrap_or_default()));
    nodes
}

/// The xor of the first start, spelt out.
fn worked_sum(subject: &Subject) -> Option<String> {
    let (position, _) = subject
        .verified
        .starts
        .first()
        .filter(|(position, _)| !position.is_empty())?;
    let mut counts = BTreeMap::new();
    for size in position {
        *counts.entry(subject.nim(*size)?).or_insert(0) += 1;
    }
    let sum = counts
        .iter()
        .fold(0, |sum, (value, count)| sum ^ (value * (*count as i64 % 2)));
    let parts =
        listing(counts.iter().map(|(value, count)| {
            format!("{} of value {value}", counted(*count, "heap", "heaps"))
        }));
    let (start, outcome) = (
        subject.spell(position),
        if sum == 0 { "loses" } else { "wins" },
    );
    Some(format!(
        "The start `{start}` has {parts}. The xor is {sum}, so the player who moves first {outcome}."
    ))
}

fn all_sizes(automaton: &Automaton, measure: Option<&[String]>) -> Vec<Node> {
    let states = counted(automaton.transitions.len(), "state", "states");
    let end = if automaton.digits == Digits::Lsd {
        "lowest"
    } else {
        "highest"
    };
    let (input, accepted, checks) = match measure {
        None => (
            "a heap's size and a value",
            "the value is that heap's nim-value",
            "1. each heap has exactly one value;\n2. every move leaves smaller heaps, so the game ends;\n\
             3. no move keeps the value, and every smaller value can be reached."
                .to_string(),
        ),
        Some(measure) => {
            let falling: Vec<String> = measure
                .iter()
                .map(|entry| format!("`` {} ``", winproof_verify::escape(entry).split('#').next().unwrap_or_default()))
                .collect();
            let checks = format!(
                "1. a finished game is accepted exactly when the player about to move has lost it;\n\
                 2. no move leads from an accepted position to another;\n\
                 3. every other unfinished position has a move to an accepted one;\n\
                 4. the game ends, because every move lowers {}, which cannot go below 0.",
                falling.join(", or keeps that and lowers ")
            );
            ("the sizes of a position", "the position is losing", checks)
        }
    };
    prose(&format!(
        "### Every size at once\n\nNo list could hold every position, so the certificate has an *automaton*: a machine \
         with {states} and no other memory. It reads {input} in binary, one column of digits at a time from the {end} \
         place, and each column sends it to a next state. It ends in an *accepting* state exactly when {accepted}.\n\n\
         Addition and comparison can be done by such machines too, so a question about all sizes becomes a question \
         about a finite diagram. In that way, and not by trying examples, the checker confirms that:\n\n{checks}"
    ))
}

fn example_run(subject: &Subject, automaton: &Automaton, gives_values: bool) -> Vec<Node> {
    let (typed, tracks) = match (
        gives_values,
        (!gives_values).then(|| subject.example()).flatten(),
    ) {
        (true, _) => ("22".to_string(), vec![22, subject.nim(22).unwrap_or(0)]),
        (false, Some(position)) => (subject.spell(&position), position),
        (false, None) => {
            return pictures::automaton(automaton, &[0])
                .map(Node::Picture)
                .into_iter()
                .collect();
        }
    };
    let (states, places) = (run(automaton, &tracks), places(automaton, &tracks));
    let row = |head: &str, cell: &dyn Fn(u32) -> i64| {
        places.iter().fold(format!("| {head} |"), |row, place| {
            format!("{row} {} |", cell(*place))
        }) + "\n"
    };
    let mut text = match gives_values {
        true => format!(
            "Here it reads the heap {typed} with the value {}, from state 0, and accepts.\n\n",
            tracks[1]
        ),
        false => format!(
            "Here it reads {}, from state 0, and accepts.\n\n",
            subject.describe(&tracks)
        ),
    };
    text += &(row("Place", &|place| 1 << place) + &"| --- ".repeat(1 + places.len()) + "|\n");
    text.extend(
        tracks
            .iter()
            .map(|number| row(&format!("Digit of {number}"), &|place| number >> place & 1)),
    );
    text += &states[1..]
        .iter()
        .fold("| Next state |".to_string(), |row, state| {
            format!("{row} **{state}** |")
        });
    let mut nodes: Vec<Node> = pictures::automaton(automaton, &states)
        .map(Node::Picture)
        .into_iter()
        .collect();
    nodes.push(Node::Runner(typed, prose(&text)));
    nodes
}
