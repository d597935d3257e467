//! Lists the small positions of any shape, smallest first.

use std::ops::RangeInclusive;
use winproof_verify::Result;
use winproof_verify::meaning::{Position, Rules, footprint};
use winproof_verify::syntax::{Collection, Game, Layout};

/// What says how large a position is. State variables count only where there is no collection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Total,
    /// Of a row of any length whose values have names.
    Length,
    /// The number of cells that are not 0, in a fixed row or a board whose values have names.
    Count,
}

impl Size {
    pub fn of(layout: &Layout) -> Size {
        match layout.collection {
            _ if layout.values.is_empty() => Size::Total,
            Collection::Row => Size::Length,
            _ => Size::Count,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Size::Total => "total",
            Size::Length => "length",
            Size::Count => "count",
        }
    }
}

/// Every position of size `most` or less, with its size.
/// No row of numbers is longer than that, and the state variables beside a collection add up to no more.
pub fn up_to(rules: &Rules, most: i64) -> Result<Vec<(i64, Position)>> {
    let layout = &rules.game.layout;
    let has_collection = layout.collection != Collection::None;
    let largest = match (Size::of(layout), layout.collection.length()) {
        (Size::Count, Some(length)) => most.min(length as i64),
        _ => most,
    };
    let mut states = Vec::new();
    if has_collection {
        for total in 0..=if layout.state.is_empty() { 0 } else { most } {
            states.extend(shares(rules, layout.state.len(), total)?);
        }
    }
    let mut found = Vec::new();
    for size in 0..=largest {
        let mut level = if has_collection {
            joined(rules, &collections(rules, size, most)?, &states)?
        } else {
            with_total(rules, size)?
        };
        level.sort_by_key(|position| position.len() * usize::from(layout.has_cells()));
        found.extend(level.into_iter().map(|position| (size, position)));
    }
    Ok(found)
}

/// The positions whose collection and state variables together have this size, in ascending order.
pub fn with_total(rules: &Rules, total: i64) -> Result<Vec<Position>> {
    let layout = &rules.game.layout;
    let in_state = match layout.collection {
        Collection::None => total..=total,
        _ if layout.state.is_empty() => 0..=0,
        _ => 0..=total,
    };
    let mut found = Vec::new();
    for share in in_state {
        let states = shares(rules, layout.state.len(), share)?;
        found.extend(joined(
            rules,
            &collections(rules, total - share, total)?,
            &states,
        )?);
    }
    found.sort();
    Ok(found)
}

/// Each collection with each state and each player to move, where that is a position.
fn joined(rules: &Rules, collections: &[Vec<i64>], states: &[Vec<i64>]) -> Result<Vec<Position>> {
    let movers: &[&[i64]] = if rules.game.layout.mover.is_some() {
        &[&[1], &[2]]
    } else {
        &[&[]]
    };
    let mut found = Vec::new();
    for collection in collections {
        for state in states {
            for mover in movers {
                let mut sizes = [&collection[..], state, mover].concat();
                rules.budget.spend(10 + sizes.len())?;
                if rules.normalise(&mut sizes)? {
                    rules.budget.keep(footprint(&sizes))?;
                    found.push(sizes);
                }
            }
        }
    }
    Ok(found)
}

fn collections(rules: &Rules, size: i64, longest: i64) -> Result<Vec<Vec<i64>>> {
    let layout = &rules.game.layout;
    rules.budget.spend(100)?;
    if layout.has_heaps() {
        let heaps = Layout {
            collection: layout.collection,
            ..Layout::default()
        };
        return bare_with_total(rules, heaps, size);
    }
    let cells = size as usize;
    match (Size::of(layout), layout.collection.length()) {
        (Size::Total, Some(length)) => shares(rules, length, size),
        (Size::Total, None) => {
            let mut rows = Vec::new();
            for length in 0..=longest as usize {
                rows.extend(shares(rules, length, size)?);
            }
            Ok(rows)
        }
        (_, Some(length)) => fillings(rules, length, cells..=cells),
        (_, None) => fillings(rules, cells, 0..=cells),
    }
}

/// Every list of so many numbers with a total.
fn shares(rules: &Rules, length: usize, total: i64) -> Result<Vec<Vec<i64>>> {
    if length == 0 {
        return Ok(Vec::from_iter((total == 0).then(Vec::new)));
    }
    let numbers = Layout {
        state: vec![String::new(); length],
        ..Layout::default()
    };
    bare_with_total(rules, numbers, total)
}

fn bare_with_total(rules: &Rules, layout: Layout, total: i64) -> Result<Vec<Vec<i64>>> {
    let game = Game {
        layout,
        ..Game::default()
    };
    Rules::new(&game, rules.budget).with_total(total)
}

/// Every list of named values of a length, with a number in `filled` of them not 0.
fn fillings(rules: &Rules, length: usize, filled: RangeInclusive<usize>) -> Result<Vec<Vec<i64>>> {
    let mut found = Vec::new();
    let mut pending = vec![(Vec::new(), 0)];
    while let Some((cells, count)) = pending.pop() {
        rules.budget.spend(10 + cells.len())?;
        if count > *filled.end() || count + length - cells.len() < *filled.start() {
            continue;
        }
        if cells.len() == length {
            rules.budget.keep(footprint(&cells))?;
            found.push(cells);
            continue;
        }
        for value in rules.game.layout.entries().rev() {
            pending.push((
                [&cells[..], &[value]].concat(),
                count + usize::from(value != 0),
            ));
        }
    }
    Ok(found)
}
