//! A `defence` for the draws that the plain search has settled. Listing them with `draws` would take far more.

use crate::engine::task::Searcher;
use rustc_hash::FxHashMap;
use winproof_verify::meaning::{Position, footprint};
use winproof_verify::syntax::Game;
use winproof_verify::{Node, Result, Winner};

/// Positions that the player to move cannot win, in the order in which they were found.
#[derive(Default)]
struct Held {
    list: Vec<Position>,
    numbers: FxHashMap<Position, u32>,
}

impl Held {
    fn number(&mut self, position: Position) -> u32 {
        *self.numbers.entry(position).or_insert_with_key(|position| {
            self.list.push(position.clone());
            self.list.len() as u32 - 1
        })
    }

    /// The node to reply with, from a position that is not lost. `None` if the game is over.
    fn reply(&mut self, position: &[i64], search: &mut dyn Searcher) -> Result<Option<u32>> {
        let options = search.rules().options(position)?;
        if let Some(number) = options.iter().find_map(|option| self.numbers.get(option)) {
            return Ok(Some(*number));
        }
        if search.winner(position)? == Winner::First {
            return Ok(search.winning_move(position)?.map(|next| self.number(next)));
        }
        for option in options {
            if search.winner(&option)? == Winner::Draw {
                return Ok(Some(self.number(option)));
            }
        }
        Ok(None)
    }
}

pub fn nodes(game: &Game, drawn: &[Position], search: &mut dyn Searcher) -> Result<Vec<Node>> {
    let mut held = Held::default();
    for position in drawn {
        held.number(position.clone());
    }
    for position in drawn {
        held.reply(position, search)?;
    }
    let mut nodes = Vec::new();
    let mut bytes = 0;
    while let Some(position) = held.list.get(nodes.len()).cloned() {
        let options = search.rules().options(&position)?;
        bytes += 4 * footprint(&position) + size_of::<Option<u32>>() * options.len();
        search.rules().meter().hold(bytes)?;
        let replies = options.iter().map(|option| held.reply(option, search));
        nodes.push((game.spell(&position), replies.collect::<Result<_>>()?));
    }
    Ok(nodes)
}
