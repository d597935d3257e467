//! Why each kind of evidence is a proof, for a reader who knows no game theory.

use super::document::{Node, prose};
use super::pictures;
use super::subject::Subject;
use crate::engine::closed_form::letters::digit;
use crate::engine::closed_form::numerals;
use crate::engine::closed_form::written::Written;
use crate::report::explain::words::Words;

use crate::source::words::{counted, grouped};
use winproof_verify::{Digits, Evidence, Result};

pub fn explain(subject: &Subject) -> Result<Vec<Node>> {
    let mut nodes = prose(
        "## Why this is a proof\n\nThis part is for those who want to know what the checker does. It calls a safe position \
         *losing*, as the player about to move from it loses against best play. A certificate has to say which \
         positions are losing, in a form that can be checked without any cleverness.",
    );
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
    }
    if let held @ 1.. = total("defence", |summary| summary.positions) {
        nodes.extend(prose(&format!(
            "### A defence\n\nThe certificate lists {} from which the player about to move cannot force a win. \
             The checker works out every legal move from each, and confirms that it either ends the game without winning it, \
             or has a legal reply that leads back to the list. Where each player has such a defence, the game is a draw.",
            counted(held, "position", "positions")
        )));
    }
    if let draws @ 1.. = total("draws", |summary| summary.positions) {
        nodes.extend(prose(&format!(
            "### Positions that nobody need lose\n\nThe certificate lists {}. Each either ends the game in a draw or has a move to \
             another on the list, and every move off the list hands the opponent a proved win. So both players \
             can stay on the list, and neither gains by leaving it. Endless play is a draw.",
            counted(draws, "drawn position", "drawn positions")
        )));
    }
    if let states @ 1.. = total("quotient", |summary| summary.states) {
        nodes.extend(prose(&format!(
            "### A misère quotient\n\nThe certificate gives each heap a class, and has a table of {} that says how classes combine. \
             The checker confirms that the order of the heaps never matters, and that no move leads from a losing state to another. \
             It then follows the state of every position together with the states of its options, of which there are finitely many \
             combinations, and finds a winning move wherever the table promises one.",
            counted(states, "state", "states")
        )));
    }
    nodes.extend(pictures::opening(subject)?.map(Node::Picture));
    if subject.nim(1).is_some() {
        nodes.extend(nim_values(subject));
    }
    if let Some((automaton, gives_values)) = subject.automaton() {
        nodes.extend(all_sizes(&automaton, gives_values));
        nodes.extend(example_run(subject, &automaton, gives_values));
    }
    for piece in &subject.certificate.evidence {
        if let Evidence::FewHeaps {
            heaps, automaton, ..
        } = piece
        {
            nodes.extend(all_sizes(&Written::binary(automaton, None), false));
            let most = counted(*heaps, "heap", "heaps");
            nodes.extend(prose(&format!(
                "That covers every position of up to {most}, and no move adds a heap."
            )));
        }
    }
    let invariants = super::invariant::reasons(subject);
    // An invariant leaves out losing positions, so a map of it would mislead.
    let may_map = invariants.is_empty() || subject.verified.facts.settles_every_position();
    nodes.extend(invariants);
    if let Some(map) = may_map.then(|| pictures::map(subject)).flatten() {
        nodes.extend(prose("### A map of the losing positions"));
        nodes.push(Node::Picture(map));
    }
    Ok(nodes)
}

fn strategy(positions: usize, replies: usize) -> Vec<Node> {
    prose(&format!(
        "### A reply to every move\n\nThe certificate lists {}, with {}: one for each move that can be made from them. \
         The checker works out every legal move for itself, and confirms that:\n\n\
         1. a listed position where the game is over is lost for the player about to move;\n\
         2. every move from a listed position either loses at once, or has a legal reply that leads back to the list;\n\
         3. following the replies never goes round in a circle.\n\n\
         So a player who faces a listed position faces another on every turn, until the game ends and is lost.",
        counted(positions, "losing position", "losing positions"),
        counted(replies, "reply", "replies")
    ))
}

fn nim_values(subject: &Subject) -> Vec<Node> {
    let mut text = String::from(
        "### A number for each heap\n\nA move changes only one heap, so each heap has a *nim-value*: the least of \
         0, 1, 2, … that is not the value of something that the heap can be turned into. By the theorem of Sprague \
         and Grundy, a position is losing exactly when the nim-sum of its values is 0.\n\n",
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
            let reason = match subject.game.octal {
                Some(_) => {
                    "follows the repetition far enough for a theorem of Guy and Smith to show that"
                }
                None => "confirms that the moves of large heaps repeat in the same way, so",
            };
            text += &format!(
                "From heap {} on they repeat with period {}. The checker {reason} it goes on for ever. ",
                grouped(length - period),
                grouped(period)
            );
        }
    }
    for piece in &subject.certificate.evidence {
        if let Evidence::NimList { list } = piece {
            let heaps = counted(list.len(), "heap", "heaps");
            text += &format!(
                "The certificate lists the values of {heaps}, and the checker works each out again. "
            );
        }
    }
    let mut nodes = prose(&text);
    nodes.push(Node::Picture(pictures::values(subject)));
    nodes
}

fn all_sizes(automaton: &Written, gives_values: bool) -> Vec<Node> {
    let states = counted(automaton.transitions.len(), "state", "states");
    let end = if automaton.digits == Digits::Lsd {
        "lowest"
    } else {
        "highest"
    };
    let (input, accepted, checks) = match gives_values {
        true => (
            "a heap's size and a value",
            "the value is that heap's nim-value",
            "1. each heap has exactly one value;\n2. every move leaves smaller heaps, so the game ends;\n\
             3. no move keeps the value, and every smaller value can be reached.",
        ),
        false => (
            "the sizes of a position",
            "the position is losing",
            "1. a finished game is accepted exactly when the player about to move has lost it;\n\
             2. no move leads from an accepted position to another;\n\
             3. every other unfinished position has a move to an accepted one;\n\
             4. the game ends, because every move lowers a quantity that the certificate names, which cannot go below 0.",
        ),
    };
    let digits = numerals::name(&automaton.numeration);
    let lesson = match automaton.numeration.is_binary() {
        true => String::new(),
        false => format!("{}\n\n", numerals::lesson(&automaton.numeration)),
    };
    prose(&format!(
        "### Every size at once\n\nNo list could hold every position, so the certificate has an *automaton*: a machine \
         with {states} and no other memory. It reads {input} in {digits}, one column of digits at a time from the {end} \
         place, and each column sends it to a next state. It ends in an *accepting* state exactly when {accepted}.\n\n{lesson}\
         Addition and comparison can be done by such machines too, so a question about all sizes becomes a question \
         about a finite diagram. In that way, and not by trying examples, the checker confirms that:\n\n{checks}"
    ))
}

fn example_run(subject: &Subject, automaton: &Written, gives_values: bool) -> Vec<Node> {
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
    let states = automaton.run(&tracks);
    let columns = automaton.columns(&tracks);
    let radix = automaton.numeration.radix();
    let row = |head: &str, cell: &dyn Fn((i64, usize)) -> i64| {
        columns.iter().fold(format!("| {head} |"), |row, column| {
            format!("{row} {} |", cell(*column))
        }) + "\n"
    };
    let mut text = match gives_values {
        true => format!(
            "Here it reads the heap {typed} with the value {}, from state 0, and accepts.\n\n",
            tracks[1]
        ),
        false => format!(
            "Here it reads {}, from state 0, and accepts.\n\n",
            Words::new(subject.game).position(&tracks)
        ),
    };
    text += &(row("Place", &|(place, _)| place) + &"| --- ".repeat(1 + columns.len()) + "|\n");
    for (track, number) in tracks.iter().enumerate() {
        text += &row(&format!("Digit of {number}"), &|(_, letter)| {
            digit(letter, track, radix) as i64
        });
    }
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
