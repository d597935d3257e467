//! How a position is written in evidence and in output.

use crate::error::{Result, Span, fit, require};
use crate::limits::Budget;
use crate::syntax::{Collection, Game, Layout, parse_number};

/// A run of at least so many equal heaps, or equal named cells, is written as copies.
const RUN: usize = 3;
/// The same for cells that have no names, where `3 x 4` is harder to read than `4 4 4`.
const RUN_OF_NUMBERS: usize = 10;

const TIMES: [char; 3] = ['x', 'X', '×'];

impl Game {
    /// Spells a position as in a `start` line.
    pub fn spell(&self, position: &[i64]) -> String {
        let layout = &self.layout;
        if position.len() < layout.extras() {
            return spaced(position);
        }
        let mut parts = Vec::new();
        let collection = layout.collection(position);
        match layout.collection {
            Collection::None if collection.is_empty() => {}
            Collection::None => return spaced(position),
            Collection::Heaps => parts.push(spell_heaps(collection)),
            Collection::FixedHeaps { .. } => parts.push(spaced(collection)),
            Collection::Row | Collection::FixedRow { .. } | Collection::Board { .. } => {
                parts.push(self.spell_cells(collection));
            }
        }
        if !layout.state.is_empty() {
            parts.push(spaced(layout.state(position)));
        }
        if let Some(players) = &layout.mover {
            parts.push(self.word_for(layout.mover(position), 1, players));
        }
        parts.join("; ")
    }

    /// The name of a number, where the names count from `first`. A definition may have taken it.
    fn word_for(&self, number: i64, first: i64, names: &[String]) -> String {
        match (first..).zip(names).find(|(named, _)| *named == number) {
            Some((_, name)) if self.definition(name).is_none() => name.clone(),
            Some(_) | None => number.to_string(),
        }
    }

    fn spell_cells(&self, cells: &[i64]) -> String {
        if cells.is_empty() {
            let is_taken = self.definition("nothing").is_some();
            return String::from(if is_taken { "0 x 0" } else { "nothing" });
        }
        let names = &self.layout.values;
        let shortest_run = if names.is_empty() {
            RUN_OF_NUMBERS
        } else {
            RUN
        };
        let mut text = String::new();
        let mut follows_run = false;
        for equal in cells.chunk_by(i64::eq) {
            let word = self.word_for(equal[0], 0, names);
            let is_run = equal.len() >= shortest_run;
            if !text.is_empty() {
                text += if is_run || follows_run { ", " } else { " " };
            }
            text += &if is_run {
                format!("{} x {word}", equal.len())
            } else {
                vec![word; equal.len()].join(" ")
            };
            follows_run = is_run;
        }
        text
    }
}

fn spaced(sizes: &[i64]) -> String {
    Vec::from_iter(sizes.iter().map(i64::to_string)).join(" ")
}

fn spell_heaps(heaps: &[i64]) -> String {
    let spell_equal = |equal: &[i64]| {
        if equal.len() >= RUN {
            format!("{}x{}", equal.len(), equal[0])
        } else {
            spaced(equal)
        }
    };
    let words: Vec<_> = heaps.chunk_by(i64::eq).map(spell_equal).collect();
    if words.is_empty() {
        "0".into()
    } else {
        words.join(" ")
    }
}

impl Layout {
    /// 1 or 2, if the word is how that player is written in a position.
    pub fn player_spelt(&self, word: &str) -> Option<i64> {
        let players = self.mover.iter().flatten();
        (1..)
            .zip(players)
            .find(|(_, name)| *name == word)
            .map(|(player, _)| player)
    }

    /// In one list, the state can be told from a collection only by its known length.
    pub(crate) fn check_state(&self, state: &[i64], span: Option<Span>) -> Result<()> {
        let wanted = self.state.len();
        let is_clear = self.collection == Collection::None || wanted == state.len();
        require!(
            is_clear,
            span,
            PositionParts,
            "the game has {wanted} state variable(s), not {}",
            state.len()
        );
        Ok(())
    }

    /// Reads sizes spelt as in a `start` line, with no constants but the names of values and players.
    pub fn read(&self, text: &str, budget: &Budget) -> Result<Vec<i64>> {
        let mut parts = text.split(';').map(str::trim);
        let mut sizes = Vec::new();
        if self.collection != Collection::None {
            let part = parts.next().unwrap_or_default();
            if self.collection != Collection::Row || part != "nothing" {
                sizes = read_sizes(part, &self.values, budget)?;
            }
        }
        if !self.state.is_empty() {
            let state = read_sizes(parts.next().unwrap_or_default(), &[], budget)?;
            self.check_state(&state, None)?;
            sizes.extend(state);
        }
        if self.mover.is_some() {
            let word = parts.next().unwrap_or("1");
            sizes.push(
                self.player_spelt(word)
                    .map_or_else(|| parse_number(word, None), Ok)?,
            );
        }
        require!(
            parts.next().is_none(),
            None,
            PositionParts,
            "a position of this game has no further part"
        );
        Ok(sizes)
    }
}

fn read_sizes(part: &str, names: &[String], budget: &Budget) -> Result<Vec<i64>> {
    let mut words = part
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .peekable();
    require!(
        words.peek().is_some(),
        None,
        Other,
        "a position needs a number; the empty one is `0`"
    );
    let mut sizes = Vec::new();
    while let Some(word) = words.next() {
        let is_name = names.iter().any(|name| name == word);
        let (count, value) = if words.next_if(|next| ["x", "×"].contains(next)).is_some() {
            (word, words.next().unwrap_or_default())
        } else {
            word.split_once(TIMES)
                .filter(|_| !is_name)
                .unwrap_or(("1", word))
        };
        let is_whole = !count.is_empty() && !value.is_empty();
        require!(
            is_whole,
            None,
            Other,
            "`{word}` is not a size; ten heaps of size 1 are written `10x1`"
        );
        let count = fit(parse_number(count, None)?)?;
        let value = match (0..).zip(names).find(|(_, name)| *name == value) {
            Some((number, _)) => number,
            None => parse_number(value, None)?,
        };
        let length = sizes.len().saturating_add(count);
        budget.allow_sizes(length)?;
        sizes.resize(length, value);
    }
    Ok(sizes)
}
