//! What the checker does with an invariant.

use super::document::{Node, prose};
use super::subject::Subject;
use super::{pictures, setting};
use crate::engine::invariant::Kept;
use crate::source::words::counted;
use serde_json::{Map, Value};
use winproof_verify::syntax::parse_measure;
use winproof_verify::{Evidence, Promise};

pub fn reasons(subject: &Subject) -> Vec<Node> {
    let pieces = Kept::among(&subject.certificate.evidence);
    let Some(first) = pieces.first() else {
        return Vec::new();
    };
    let reads = match first.evidence {
        Evidence::RowInvariant { .. } => "the cells of a row from the left, however many there are",
        _ => "the numbers of a position in binary, however large they are",
    };
    let mut text = format!(
        "### A plan for every size\n\nNo list could hold a plan for every size, so the certificate describes a set of \
         positions by an *automaton*: a machine with a fixed number of states and no other memory. It reads {reads}, \
         and says whether the position is in the set. The rules can be turned into such machines too, so a question \
         about all sizes becomes a question about a finite diagram.\n\n"
    );
    for promise in [Promise::Loses, Promise::CannotWin] {
        let Some(kept) = pieces.iter().rfind(|kept| kept.promise == promise) else {
            continue;
        };
        let states = counted(
            kept.evidence.summary().states.unwrap_or(0),
            "state",
            "states",
        );
        text += &match promise {
            Promise::Loses => format!(
                "A machine with {states} describes a set that the player about to move loses from, the openings \
                 included. The checker confirms that:\n\n\
                 1. a finished game in the set is lost for the player about to move;\n\
                 2. every move from the set either loses at once, or has a reply that leads back into the set;\n\
                 3. with the move, that reply lowers a measure which cannot fall for ever.\n\n"
            ),
            Promise::CannotWin => format!(
                "A machine with {states} describes a set that the player about to move cannot win from. The checker \
                 confirms that no finished game in it is won for that player, and that every move from it either ends \
                 the game without a win, or has a reply that leads back into the set.\n\n"
            ),
        };
    }
    text += "Of a position that is neither in such a set nor one move from it, the checker assumes nothing.";
    let mut nodes = prose(&text);
    nodes.extend(pictures::rounds(subject).map(Node::Picture));
    nodes
}

/// The syntax tree of each entry of a measure, by its text, for the page to evaluate.
pub fn measures(subject: &Subject) -> Value {
    let mut trees = Map::new();
    for piece in &subject.certificate.evidence {
        let Evidence::Invariant { measure, .. } = piece else {
            continue;
        };
        for text in measure.iter().flatten() {
            if let Ok(entry) = parse_measure(text, &subject.game.layout, subject.limits()) {
                trees.insert(text.clone(), setting::expr(&entry));
            }
        }
    }
    trees.into()
}
