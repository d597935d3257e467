//! A position as pictures show it: a mark for each cell, and words for whatever stands beside the cells.

use super::diagram::symbols;
use winproof_verify::syntax::{Game, Layout};

/// Past this, a row or a board is spelt out instead.
const MOST_CELLS: usize = 1000;

#[derive(Clone, PartialEq)]
pub enum Mark {
    Blank,
    /// The second of only two values.
    Filled,
    /// A number, or the first letters of a name.
    Letters(String),
}

/// The cells of a position, row by row, if it has any and they are few enough to draw.
pub fn rows<'a>(layout: &Layout, position: &'a [i64]) -> Option<Vec<&'a [i64]>> {
    let cells = layout.collection(position);
    let (_, columns) = layout.grid(cells.len());
    let is_drawn = layout.has_cells() && (1..=MOST_CELLS).contains(&cells.len());
    is_drawn.then(|| cells.chunks(columns).collect())
}

/// The marks of a game's cell values.
pub struct Marks<'a> {
    names: &'a [String],
    symbols: Vec<String>,
}

impl Marks<'_> {
    pub fn new(layout: &Layout) -> Marks<'_> {
        Marks {
            names: &layout.values,
            symbols: symbols(layout),
        }
    }

    pub fn of(&self, value: i64) -> Mark {
        let symbol = usize::try_from(value)
            .ok()
            .and_then(|at| self.symbols.get(at));
        match symbol.map(String::as_str) {
            Some(".") => Mark::Blank,
            Some("#") => Mark::Filled,
            Some(letters) => Mark::Letters(letters.into()),
            None => Mark::Letters(value.to_string()),
        }
    }

    /// A sentence on the marks that are not simply their values' names.
    pub fn key(&self) -> Option<String> {
        let entry = |(value, name): (i64, &String)| match self.of(value) {
            Mark::Blank => Some(format!("blank is “{name}”")),
            Mark::Filled => Some(format!("filled is “{name}”")),
            Mark::Letters(letters) if letters == *name => None,
            Mark::Letters(letters) => Some(format!("{letters} is “{name}”")),
        };
        let entries: Vec<String> = (0..).zip(self.names).filter_map(entry).collect();
        (!entries.is_empty()).then(|| format!("In a cell, {}.", entries.join(", ")))
    }
}

/// `n = 17` for each state variable.
pub fn state(layout: &Layout, position: &[i64]) -> Vec<String> {
    let named = layout.state.iter().zip(layout.state(position));
    named
        .map(|(name, value)| format!("{name} = {value}"))
        .collect()
}

/// The heaps or cells of a position as a `start` line spells them.
pub fn spelt_collection(game: &Game, position: &[i64]) -> String {
    let spelt = game.spell(position);
    spelt.split(';').next().unwrap_or_default().into()
}

/// The name of the player in seat 0 or 1, to begin a label.
pub fn player(game: &Game, seat: usize) -> &str {
    let unnamed = ["First player", "Second player"];
    game.players
        .as_ref()
        .map_or(unnamed[seat], |names| &names[seat])
}

/// The seat of the player to move. Where that is no part of the position, it is 0.
pub fn seat_to_move(layout: &Layout, position: &[i64]) -> usize {
    usize::from(layout.mover(position) == 2)
}

/// `Bob to move`, if that is a part of the position.
pub fn turn(game: &Game, position: &[i64]) -> Option<String> {
    let name = player(game, seat_to_move(&game.layout, position));
    game.layout
        .mover
        .as_ref()
        .map(|_| format!("{name} to move"))
}
