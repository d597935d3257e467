//! The lines of a game file, sorted into those that a reader may see before the answer and those that come after.

use crate::source::text::{expressions, without_comment};
use std::collections::BTreeMap;
use winproof_verify::syntax::{Expr, Game, Kind};

/// The statements of a file as written: those of the rules, and those of the claims.
/// Starts and comments could give the answer away, so they are in neither.
pub fn as_written(game: &Game, text: &str) -> [String; 2] {
    let claims = game
        .claims
        .iter()
        .chain(&game.asks)
        .map(|claim| claim.span)
        .chain(definitions_for_claims(game).map(|body| body.span));
    let mut parts: BTreeMap<usize, usize> = claims.map(|span| (span.line, 1)).collect();
    parts.extend(game.starts.iter().map(|start| (start.span.line, 2)));
    let mut statements: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let line = without_comment(line);
        if !line.is_empty() && !line.starts_with(char::is_whitespace) {
            statements.push((0, String::new()));
        }
        if let Some((part, statement)) = statements.last_mut().filter(|_| !line.is_empty()) {
            *part = parts.get(&number).copied().unwrap_or(*part);
            *statement += &format!("{line}\n");
        }
    }
    [0, 1].map(|wanted| {
        let chosen = statements
            .iter()
            .filter(|(part, _)| *part == wanted)
            .map(|(_, statement)| statement.as_str());
        chosen.collect::<String>().trim_end().into()
    })
}

/// Which definitions the rules use, directly or through others.
fn used(game: &Game) -> Vec<bool> {
    let endings = game.endings.iter().chain(&game.stuck);
    let mut exprs: Vec<&Expr> = endings.map(|ending| &ending.condition).collect();
    exprs.extend(&game.layout.condition);
    exprs.extend(game.moves.iter().flat_map(expressions));
    let (mut is_used, mut next) = (vec![false; game.definitions.len()], 0);
    while let Some(expr) = exprs.get(next) {
        next += 1;
        expr.contains(|kind| {
            if let Kind::Call(index, _) = kind
                && !std::mem::replace(&mut is_used[*index], true)
            {
                exprs.push(&game.definitions[*index].body);
            }
            false
        });
    }
    is_used
}

/// The bodies of the definitions that the rules do not use.
fn definitions_for_claims(game: &Game) -> impl Iterator<Item = &Expr> {
    game.definitions
        .iter()
        .zip(used(game))
        .filter(|(_, is_used)| !is_used)
        .map(|(definition, _)| &definition.body)
}
