//! One position in a picture.

use super::canvas::{Canvas, LETTER, LINE_HEIGHT, PANEL, Point, wrapped};
use super::cells::Cells;
use crate::report::diagram::{cell_name, value_name};
use crate::report::marks::{self, Marks};
use crate::source::words::counted;
use winproof_verify::syntax::{Collection, Game, Layout};

/// A position that needs more lines than this is shown by what changed in it.
const FEW_LINES: usize = 2;
const MOST_LINES: usize = 8;
const MARGIN: f64 = 4.5;
/// The largest side of a cell, at a start and after a move.
const START_CELL: f64 = 30.0;
const LATER_CELL: f64 = 18.0;

pub struct Card {
    cells: Option<Cells>,
    lines: Vec<String>,
    width: f64,
    is_change: bool,
}

impl Card {
    pub fn words(text: &str, width: f64) -> Card {
        let mut card = Card::holding(None, width);
        card.add_words(text);
        card
    }

    /// A whole position, with the player to move if that is a part of it.
    pub fn start(game: &Game, position: &[i64], width: f64) -> Card {
        let room = width - 2.0 * (MARGIN + Cells::NAMES);
        let cells = Cells::new(&game.layout, position, position, room, START_CELL);
        let mut card = Card::whole(game, position, cells.map(Cells::named), width);
        card.add_words(&marks::turn(game, position).unwrap_or_default());
        card
    }

    /// The position `to`, or only how it differs from `from` if it is long.
    pub fn after(game: &Game, from: &[i64], to: &[i64], width: f64) -> Card {
        let cells = Cells::new(&game.layout, to, from, width - 2.0 * MARGIN, LATER_CELL);
        let whole = Card::whole(game, to, cells, width);
        if whole.lines.len() <= FEW_LINES {
            return whole;
        }
        let layout = &game.layout;
        let mut card = Card::holding(whole.cells, width);
        card.is_change = true;
        let (before, after) = (layout.collection(from), layout.collection(to));
        if layout.has_heaps() && before != after {
            card.add_words(&format!(
                "{} → {}",
                lost(before, after),
                lost(after, before)
            ));
        } else if card.cells.is_none() && before != after {
            card.add_words(&changed_cells(layout, before, after));
        }
        let old_state = marks::state(layout, from);
        let mut state = marks::state(layout, to);
        state.retain(|entry| !old_state.contains(entry));
        card.add_list(state);
        if card.cells.is_none() && card.lines.is_empty() {
            card.add_words("no change");
        }
        card
    }

    fn whole(game: &Game, to: &[i64], cells: Option<Cells>, width: f64) -> Card {
        let layout = &game.layout;
        let mut card = Card::holding(cells, width);
        let spelt = marks::spelt_collection(game, to);
        if layout.has_heaps() && layout.collection(to).is_empty() {
            card.add_words("no heaps");
        } else if layout.has_heaps() {
            card.add_words(&spelt.replace('x', "×"));
        } else if card.cells.is_none() && layout.collection != Collection::None {
            card.add_words(&spelt);
        }
        card.add_list(marks::state(layout, to));
        card
    }

    fn holding(cells: Option<Cells>, width: f64) -> Card {
        Card {
            cells,
            lines: Vec::new(),
            width,
            is_change: false,
        }
    }

    fn add_words(&mut self, text: &str) {
        self.add(text.split_whitespace().map(String::from).collect());
    }

    fn add_list(&mut self, mut items: Vec<String>) {
        for item in items.iter_mut().rev().skip(1) {
            item.push(',');
        }
        self.add(items);
    }

    /// The items start a new line.
    fn add(&mut self, items: Vec<String>) {
        let mut lines = wrapped(items, ((self.width - MARGIN) / LETTER) as usize);
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES - 2..lines.len() - 1, ["…".to_string()]);
        }
        self.lines.extend(lines);
    }

    pub fn is_cramped(&self) -> bool {
        self.cells.as_ref().is_some_and(Cells::is_cramped)
    }

    pub fn height(&self) -> f64 {
        self.above_words() + LINE_HEIGHT * self.lines.len() as f64 + MARGIN
    }

    fn above_words(&self) -> f64 {
        let gap = if self.lines.is_empty() { 0.0 } else { MARGIN };
        MARGIN
            + self
                .cells
                .as_ref()
                .map_or(0.0, |cells| cells.height() + gap)
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, paint: &str) {
        let size = (self.width, self.height());
        canvas.rectangle((left, top), size, &format!("rx=\"6\" {PANEL}"));
        let middle = left + self.width / 2.0;
        if let Some(cells) = &self.cells {
            cells.draw(canvas, (middle, top + MARGIN));
        }
        for (i, line) in self.lines.iter().enumerate() {
            let y = top + self.above_words() + LINE_HEIGHT * (i as f64 + 0.5);
            canvas.text((middle, y), "middle", paint, line);
        }
    }
}

/// The sentences that a caption needs for these cards to be read.
pub fn key(game: &Game, cards: &[Card]) -> Vec<String> {
    let drawn = || cards.iter().filter_map(|card| card.cells.as_ref());
    let lines = cards.iter().flat_map(|card| &card.lines);
    let run = lines.flat_map(|line| line.split(' ')).find_map(|word| {
        let (count, size) = word.split_once('×')?;
        let heaps = counted(count.parse::<usize>().ok()?, "heap", "heaps");
        Some(format!("{word} stands for {heaps} of {size}."))
    });
    let marks = drawn().next().and_then(|_| Marks::new(&game.layout).key());
    let remarks = [
        (
            drawn().any(Cells::has_changes),
            "The cells that a move changed are shaded.",
        ),
        (
            drawn().any(Cells::is_folded),
            "A long row goes on in the next line.",
        ),
        (
            cards.iter().any(|card| card.is_change),
            "Of a long position, only what the move changed is shown.",
        ),
    ];
    let needed = remarks.into_iter().filter(|(is_needed, _)| *is_needed);
    let remarks = needed.map(|(_, remark)| remark.to_string());
    run.into_iter().chain(marks).chain(remarks).collect()
}

/// The heaps of `from` that `to` lacks. Both are in ascending order.
fn lost(from: &[i64], to: &[i64]) -> String {
    let mut kept = to.iter().peekable();
    let mut gone = Vec::new();
    for size in from {
        while kept.next_if(|other| *other < size).is_some() {}
        if kept.next_if_eq(&size).is_none() {
            gone.push(size.to_string());
        }
    }
    if gone.is_empty() {
        "nothing".into()
    } else {
        gone.join(" ")
    }
}

/// For a row or a board that is too large to draw.
fn changed_cells(layout: &Layout, before: &[i64], after: &[i64]) -> String {
    let mut changed = (0..before.len()).filter(|i| after.get(*i) != Some(&before[*i]));
    if before.len() != after.len() {
        let first = changed.next().unwrap_or(0) + 1;
        return format!(
            "{} left, changed from cell {first}",
            counted(after.len(), "cell", "cells")
        );
    }
    let entry = |i: usize| format!("{}: {}", cell_name(layout, i), value_name(layout, after[i]));
    changed.map(entry).collect::<Vec<_>>().join(", ")
}
