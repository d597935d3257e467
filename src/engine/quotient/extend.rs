//! Gives larger heaps a class in a quotient that is already known. Most fit in, and that is far quicker than solving.

use super::table::Reader;
use crate::engine::moves::Compiled;
use std::collections::BTreeSet;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, ErrorKind, Evidence, Facts, QuotientTable, Result};

pub struct Extension {
    pub table: QuotientTable,
    /// `products[a][b]` is the state of two positions together, whose states are a and b.
    products: Vec<Vec<u32>>,
    /// The state of each heap so far, with the states of its options.
    heaps: BTreeSet<(u32, BTreeSet<u32>)>,
}

impl Extension {
    /// The states must be numbered so that each is reached from an earlier one.
    pub fn new(table: QuotientTable, rules: &mut Compiled) -> Result<Extension> {
        let states = table.transitions.len();
        rules.meter().spend(states * states)?;
        rules.meter().hold(4 * states * states)?;
        let reader = Reader(&table);
        let mut products = vec![Vec::new(); states];
        products[0] = (0..states as u32).collect();
        for (state, row) in table.transitions.iter().enumerate() {
            for (class, next) in (0..).zip(row) {
                if products[*next as usize].is_empty() {
                    products[*next as usize] = products[state]
                        .iter()
                        .map(|x| reader.next(*x, class))
                        .collect();
                }
            }
        }
        let mut heaps = BTreeSet::new();
        for (heap, class) in (0..).zip(&table.classes).skip(1) {
            heaps.extend(
                option_states(reader, heap, rules)?
                    .map(|options| (reader.next(0, *class), options)),
            );
        }
        Ok(Extension {
            table,
            products,
            heaps,
        })
    }

    /// Adds the next heap, unless it needs a larger quotient.
    pub fn grow(&mut self, game: &Game, rules: &mut Compiled) -> Result<bool> {
        let heap = self.table.classes.len() as i64;
        let Some(options) = option_states(Reader(&self.table), heap, rules)? else {
            return Ok(false);
        };
        let states = self.products.len();
        rules
            .meter()
            .spend(states * (states + options.len()) + self.heaps.len() * options.len())?;
        let stable = self.stable_states(&options);
        // More options can only help the player to move, so long as none leads from a loss to a loss.
        let plays_like = |(state, fewer): &&(u32, BTreeSet<u32>)| {
            stable.contains(state)
                && fewer.is_subset(&options)
                && fewer.is_empty() == options.is_empty()
        };
        if let Some((state, _)) = self.heaps.iter().find(plays_like) {
            self.table = self.with_heap(*state);
            return Ok(true);
        }
        for state in stable {
            let larger = self.with_heap(state);
            if is_verified(game, &larger, rules)? {
                self.table = larger;
                self.heaps.insert((state, options));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The states that a heap with these options could have, with no move from a losing position to another.
    fn stable_states(&self, options: &BTreeSet<u32>) -> Vec<u32> {
        let mut is_losing = vec![false; self.products.len()];
        for state in &self.table.accepting {
            is_losing[*state as usize] = true;
        }
        let loses_beside =
            |state: u32, x: usize| is_losing[self.products[state as usize][x] as usize];
        let has_winning_move = |x: &usize| options.iter().any(|option| loses_beside(*option, *x));
        let must_win: Vec<usize> = (0..self.products.len()).filter(has_winning_move).collect();
        let is_stable = |state: &u32| !must_win.iter().any(|x| loses_beside(*state, *x));
        (0..self.products.len() as u32).filter(is_stable).collect()
    }

    fn with_heap(&self, state: u32) -> QuotientTable {
        let mut table = self.table.clone();
        let known = table.transitions[0]
            .iter()
            .position(|first| *first == state);
        table
            .classes
            .push(known.unwrap_or(table.transitions[0].len()) as u32);
        if known.is_none() {
            for (row, product) in table
                .transitions
                .iter_mut()
                .zip(&self.products[state as usize])
            {
                row.push(*product);
            }
        }
        table
    }
}

/// `None` if a move leaves a heap that has no class.
fn option_states(reader: Reader, heap: i64, rules: &mut Compiled) -> Result<Option<BTreeSet<u32>>> {
    Ok(rules
        .options(&[heap])?
        .iter()
        .map(|option| reader.add(0, option))
        .collect())
}

pub fn is_verified(game: &Game, table: &QuotientTable, rules: &mut Compiled) -> Result<bool> {
    let mut limits = rules.meter().limits;
    limits.steps = rules.meter().left();
    let budget = Budget::new(limits);
    let evidence = [Evidence::Quotient {
        table: table.clone(),
    }];
    let checked = Facts::check(&Rules::new(game, &budget), &evidence);
    rules.meter().spend(budget.spent() as usize)?;
    match checked {
        Err(error) if error.kind() == ErrorKind::Malformed => Err(error),
        checked => Ok(checked.is_ok()),
    }
}
