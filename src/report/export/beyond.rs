//! The parts of the language that Lean and Walnut are not given.

use winproof_verify::syntax::{Collection, Expr, Game, Kind, Question, Verdict};
use winproof_verify::{Certificate, Evidence, Winner};

/// The name of the first part of a certificate that neither export can state.
pub fn first_form(certificate: &Certificate, game: &Game) -> Option<&'static str> {
    let layout = &game.layout;
    let is_draw = |verdict| verdict == Verdict::ForMover(Winner::Draw);
    let is_defence = |piece: &Evidence| matches!(piece, Evidence::Defence { .. });
    let forms = [
        (
            matches!(layout.collection, Collection::Board { .. }),
            "a `board`",
        ),
        (layout.has_cells(), "a `row`"),
        (
            layout.has_heaps() && !layout.state.is_empty(),
            "`state` beside `heaps`",
        ),
        (layout.mover.is_some(), "a player to move"),
        (
            game.endings.iter().any(|ending| is_draw(ending.verdict)),
            "`drawn if`",
        ),
        (!game.stuck.is_empty(), "`stuck:`"),
        (!game.asks.is_empty(), "`ask`"),
        (
            uses(game, |kind| matches!(kind, Kind::Copies(_))),
            "`K x V` outside a start",
        ),
        (
            uses(game, |kind| matches!(kind, Kind::Positions(..))),
            "a claim about every position, or some",
        ),
        (
            uses(game, |kind| matches!(kind, Kind::Ask(Question::Drawn, _))),
            "`drawn(…)`",
        ),
        (
            certificate.evidence.iter().any(is_defence),
            "`defence` evidence",
        ),
    ];
    forms
        .into_iter()
        .find(|(is_used, _)| *is_used)
        .map(|(_, name)| name)
}

fn uses(game: &Game, test: fn(&Kind) -> bool) -> bool {
    let results = game.moves.iter().flat_map(|line| &line.results);
    let claims = game.claims.iter().map(|claim| &claim.condition);
    results.chain(claims).any(|expr: &Expr| expr.contains(test))
}
