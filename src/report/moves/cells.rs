//! Words for a move on the cells of a row or board.

use super::heaps::changes;
use super::phrase::Fact::{After, Before, Chosen};
use super::phrase::{
    Fact, Phrase, if_all_zero, if_positive, if_zero, nothing, say, steps, things, verb,
};
use super::reading::{anchor, spaced};
use winproof_verify::syntax::{Collection, Kind, Layout, Move, Place, Variable, Write};

pub fn phrase(layout: &Layout, rule: &Move) -> Phrase {
    let is_mover =
        |write: &Write| matches!(&write.value, Some(value) if matches!(value.kind, Kind::Mover));
    let cells = Cells {
        layout,
        is_own_piece: rule.writes.iter().any(is_mover),
    };
    let places: Vec<usize> = (rule.assigned..).take(rule.writes.len()).collect();
    let writes = || places.iter().copied().zip(&rule.writes);
    if let Place::Each(_) = rule.writes[0].place {
        return cells.every(rule, places[0]);
    }
    let counts = |write: &Write| {
        let mut value = write.value.iter();
        value.any(|value| value.contains(|kind| matches!(kind, Kind::Cell(_))))
    };
    let takes_out = rule.writes.iter().any(|write| write.value.is_none());
    if layout.values.is_empty() && !takes_out && rule.writes.iter().any(counts) {
        let named = places.iter().map(|place| (*place, cells.name(*place)));
        return changes(&named.collect::<Vec<_>>(), []);
    }
    let one = |(place, write): (usize, &Write)| match write.value {
        Some(_) => cells.write(place, cells.name(place)),
        None => say![
            verb("take"),
            "the ",
            value(Before(place)),
            " from ",
            cells.name(place)
        ],
    };
    let separately = steps(writes().map(one));
    let [first, ref between @ .., last] = places[..] else {
        return separately;
    };
    if takes_out {
        return separately;
    }
    let together = cells.write(first, things(places.iter().map(|place| cells.name(*place))));
    let alike = places[1..].iter().map(|place| After(*place) - After(first));
    let slide = |from: usize, to: usize, otherwise: Phrase| {
        let taking = if_positive(Before(to), say![", taking ", value(Before(to))], nothing());
        let path = say!["from ", cells.name(from), " to ", cells.name(to), taking];
        let moved = match cells.is_own_piece {
            true => say![verb("move"), path],
            false => say![verb("move"), value(Before(from)), " ", path],
        };
        let others = between
            .iter()
            .map(|place| cells.write(*place, cells.name(*place)));
        let said = steps([moved].into_iter().chain(others));
        if_all_zero(
            [After(from).into(), After(to) - Before(from)],
            said,
            otherwise,
        )
    };
    if_all_zero(
        alike,
        together,
        slide(first, last, slide(last, first, separately)),
    )
}

fn value(fact: Fact) -> Phrase {
    Phrase::Value(fact.into())
}

struct Cells<'a> {
    layout: &'a Layout,
    /// Whether the move puts down the mover's mark, whose name would only repeat the player's.
    is_own_piece: bool,
}

impl Cells<'_> {
    fn name(&self, place: usize) -> Phrase {
        match self.layout.collection {
            Collection::Board { .. } => Phrase::Cell(Fact::Place(place).into()),
            _ => say!["cell ", Fact::Place(place)],
        }
    }

    /// Gives some cells the result at one place.
    fn write(&self, place: usize, cells: Phrase) -> Phrase {
        let put = say![verb("put"), value(After(place)), " on ", cells];
        let put = match self.is_own_piece {
            true => if_positive(Fact::Narrated, say![verb("play"), cells], put),
            false => put,
        };
        let make = say![verb("make"), cells, " ", value(After(place))];
        match self.layout.values.len() {
            0 => put,
            2 => make,
            _ => if_zero(After(place), make, put),
        }
    }

    /// A move that writes every cell is told by its label and its choices.
    fn every(&self, rule: &Move, place: usize) -> Phrase {
        let label = spaced(&rule.label);
        let has_label = !label.is_empty();
        let choice = |(index, (variable, _)): (usize, &(Variable, _))| {
            say![variable.name, " = ", Chosen(index)]
        };
        let choices = match rule.ranges.is_empty() {
            true => nothing(),
            false => say![" with ", things(rule.ranges.iter().enumerate().map(choice))],
        };
        let plain = match has_label {
            true => say![verb("play"), label, choices],
            false => say![verb("change"), "the cells", choices],
        };
        if anchor(rule).is_none() {
            return plain;
        }
        let at = match has_label {
            true => say![verb("play"), self.name(place), " (", label, ")"],
            false => say![verb("play"), self.name(place)],
        };
        if_positive(Fact::Place(place), at, plain)
    }
}
