//! Finds the moves that a line names: by their words, their label or their cells.

use crate::report::diagram::{cell_name, symbols, value_name};
use crate::report::moves::{Played, Voice, Wording};
use crate::source::words::listed;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::{Collection, Game, Layout};

/// The positions that the line may mean, by the closest reading that gives any.
pub fn meant(
    game: &Game,
    wording: &Wording,
    from: &[i64],
    moves: &[Played],
    line: &str,
) -> Vec<Position> {
    let typed = words(line);
    let in_full = |played: &Played| words(&wording.word(played, from, Voice::Order));
    let cells = cells(&game.layout, from, line);
    let by_cells = |played: &Played, is_whole: bool| {
        cells
            .as_ref()
            .is_some_and(|cells| cells.fit(game, played, is_whole))
    };
    let readings: [&dyn Fn(&Played) -> bool; 6] = [
        &|played| by_cells(played, true),
        &|played| by_cells(played, false),
        &|played| in_full(played) == typed,
        &|played| words(&wording.briefly(played)) == typed,
        &|played| words(&game.moves[played.rule].label) == typed,
        &|played| in_full(played).starts_with(&typed),
    ];
    let fitting = |fits: &&dyn Fn(&Played) -> bool| -> Vec<Position> {
        let moves = moves
            .iter()
            .filter(|played| !typed.is_empty() && fits(played));
        moves.map(|played| played.to.clone()).collect()
    };
    readings
        .iter()
        .map(fitting)
        .find(|meant| !meant.is_empty())
        .unwrap_or_default()
}

/// Whether the line begins as some move's words do.
pub fn is_an_order(wording: &Wording, moves: &[Played], line: &str) -> bool {
    let typed = words(line);
    moves
        .iter()
        .any(|played| words(&wording.briefly(played)).first() == typed.first())
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Some cells, and perhaps what to write there.
pub struct Cells {
    offsets: Vec<usize>,
    value: Option<i64>,
}

/// Reads `b2`, `a3-a2`, `b2 5` or `2,3` for a board, and `3`, `3 4`, `3 S` or `3 = 5` for a row.
pub fn cells(layout: &Layout, position: &[i64], line: &str) -> Option<Cells> {
    if !layout.has_cells() || line.contains(';') {
        return None;
    }
    let length = layout.collection(position).len();
    let is_board = matches!(layout.collection, Collection::Board { .. });
    let (places, written) = line.split_once('=').unwrap_or((line, ""));
    let mut typed = words(places);
    typed.retain(|word| !["cell", "cells", "and", "to"].contains(&word.as_str()));
    let numbers: Option<Vec<i64>> = typed.iter().map(|word| word.parse().ok()).collect();
    if let (true, Some(numbers)) = (is_board, numbers) {
        let offset = |pair: &[i64]| layout.offset(pair[0], *pair.get(1)?, length);
        let offsets: Vec<usize> = numbers.chunks(2).map(offset).collect::<Option<_>>()?;
        typed = offsets
            .iter()
            .map(|offset| cell_name(layout, *offset))
            .collect();
    }
    let cell = |word: &String| match is_board {
        true => (0..length).find(|offset| cell_name(layout, *offset) == *word),
        false => layout.offset(1, word.parse().ok()?, length),
    };
    let offsets: Vec<usize> = typed.iter().filter_map(cell).collect();
    let others = typed.iter().filter(|word| cell(word).is_none());
    let others: Vec<String> = others.cloned().chain(words(written)).collect();
    let value = match &others[..] {
        [] => None,
        [word] => Some(value(layout, word)?),
        _ => return None,
    };
    (!offsets.is_empty()).then_some(Cells { offsets, value })
}

fn value(layout: &Layout, word: &str) -> Option<i64> {
    let named = |names: &[String]| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
    };
    let index = named(&layout.values).or_else(|| named(&symbols(layout)));
    index
        .map(|index| index as i64)
        .or_else(|| word.parse().ok())
}

impl Cells {
    /// Whether a move plays these cells: only these, or else perhaps others too.
    fn fit(&self, game: &Game, played: &Played, is_whole: bool) -> bool {
        let mut written = played.after[game.moves[played.rule].assigned..].iter();
        let mut distinct = self.offsets.clone();
        distinct.sort_unstable();
        distinct.dedup();
        distinct.len() == self.offsets.len()
            && self
                .offsets
                .iter()
                .all(|offset| played.cells.contains(offset))
            && (!is_whole || played.cells.len() == self.offsets.len())
            && self
                .value
                .is_none_or(|value| written.any(|(result, _)| *result == value))
    }

    /// For when no move fits.
    pub fn complaint(&self, layout: &Layout) -> String {
        let names = listed(
            self.offsets.iter().map(|offset| cell_name(layout, *offset)),
            "and",
        );
        match self.value {
            Some(value) => format!("you cannot put {} on {names}", value_name(layout, value)),
            None => format!("you cannot play {names}"),
        }
    }
}
