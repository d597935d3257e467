//! From the text of a game file to a game.

use super::idle::has_only_idle_endings;
use super::rules::Rules;
use crate::error::{Result, require};
use crate::limits::Limits;
use crate::syntax::{Game, Kind, Question, parse_with};

const NOT_A_SUM: &str = "only a sum game has nim-values: `heaps` alone, one heap in each move, and no `misere`, \
    ending, player to move, `total`, `count` or `largest`";

pub fn parse(text: &str, limits: &Limits) -> Result<Game> {
    let mut game = parse_with(text, limits, |game, budget, constant| {
        Rules::new(game, budget).value(constant, &mut Vec::new())
    })?;
    game.has_idle_endings = has_only_idle_endings(&game, limits);
    let mut needs_values = |kind: &Kind| {
        let asks_period = matches!(kind, Kind::Ask(Question::Periodic, _));
        matches!(kind, Kind::Ask(Question::Nim, _)) || (asks_period && !game.is_misere_sum())
    };
    for claim in game.claims.iter().chain(&game.asks) {
        if let Some(question) = claim.condition.find(&mut needs_values) {
            require!(game.is_sum(), question.span, NotASum, "{NOT_A_SUM}");
        }
    }
    Ok(game)
}
