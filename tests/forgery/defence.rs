//! True `defence` evidence, made without the solver.

use super::truth::Truth;
use winproof_verify::{Evidence, Winner};

/// A defence whose nodes are all the positions that the player to move cannot win.
pub fn defences(truth: &Truth) -> Vec<Evidence> {
    let Truth { game, analysis, .. } = truth;
    let is_held = |position: &&Vec<i64>| analysis.winners[*position] != Winner::First;
    let held = Vec::from_iter(analysis.options.keys().filter(is_held));
    let reply = |option: &Vec<i64>| {
        let replies = &analysis.options[option];
        replies
            .iter()
            .find_map(|next| held.binary_search(&next).ok())
            .map(|at| at as u32)
    };
    let node = |position: &&Vec<i64>| {
        let replies = analysis.options[*position].iter().map(reply);
        (game.spell(position), replies.collect())
    };
    let nodes = held.iter().map(node).collect();
    vec![Evidence::Defence { nodes }]
}
