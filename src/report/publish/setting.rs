//! What the page's scripts need besides the certificate: the syntax tree of the rules, and the words for moves.

use crate::report::diagram;
use crate::report::moves::{Wording, anchor};
use serde_json::{Value, json};
use winproof_verify::Winner;
use winproof_verify::syntax::{
    Collection, Ending, Expr, Game, Kind, Move, Op, Place, Range, Verdict,
};

/// The type `Game` of `page/game/rules.js`.
pub fn game(game: &Game) -> Value {
    let layout = &game.layout;
    let wording = Wording::new(game);
    let (collection, columns, named_cells) = match layout.collection {
        Collection::None => ("none", 1, 0),
        Collection::Heaps | Collection::FixedHeaps { .. } => ("heaps", 1, 0),
        Collection::Row | Collection::FixedRow { .. } => ("row", 1, 0),
        Collection::Board { rows, columns } => ("board", columns, rows * columns),
    };
    let moves = game
        .moves
        .iter()
        .zip(&wording.phrases)
        .map(|(rule, phrase)| {
            let mut line = move_rule(game, rule);
            line["phrase"] = json!(phrase);
            line
        });
    json!({
        "collection": collection,
        "count": layout.collection.length(),
        "columns": columns,
        "nonempty": *layout.entries().start() > 0,
        "values": layout.values,
        "symbols": diagram::symbols(layout),
        "cells": (0..named_cells).map(|offset| diagram::cell_name(layout, offset)).collect::<Value>(),
        "names": layout.state,
        "roles": wording.roles,
        "movers": layout.mover.iter().flatten().cloned().collect::<Value>(),
        "where": layout.condition.as_ref().map(|condition| json!({"text": game.show(condition), "condition": expr(condition)})),
        "definitions": game.definitions.iter().map(|definition| expr(&definition.body)).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "endings": game.endings.iter().map(ending).collect::<Value>(),
        "stuck": game.stuck.iter().map(ending).collect::<Value>(),
        "misere": game.misere,
    "numeration": game.numeration.word(),
    })
}

fn move_rule(game: &Game, rule: &Move) -> Value {
    let variables = rule.pattern[..rule.assigned].iter();
    let variables = variables.map(|variable| json!({"kind": "variable", "index": variable.slot - game.layout.first_state_slot()}));
    let heaps = rule.heaps().iter().map(|_| json!({"kind": "heap"}));
    let cells = rule.writes.iter().map(|write| match &write.place {
        Place::At(indices) => json!({"kind": "cell", "at": exprs(indices)}),
        Place::Each(_) => json!({"kind": "each"}),
    });
    let results = rule.results.iter().map(|result| match &result.kind {
        Kind::Copies(both) => json!({"value": expr(&both[1]), "copies": expr(&both[0])}),
        _ => json!({"value": expr(result), "copies": null}),
    });
    let written = rule.writes.iter();
    let written =
        written.map(|write| json!({"value": write.value.as_ref().map(expr), "copies": null}));
    json!({
        "by": rule.by,
        "targets": variables.chain(heaps).chain(cells).collect::<Value>(),
        "ranges": rule.ranges.iter().map(|(_, values)| range(values)).collect::<Value>(),
        "guard": rule.guard.as_ref().map(expr),
        "results": results.chain(written).collect::<Value>(),
        "anchor": anchor(rule).map(exprs),
    })
}

fn ending(ending: &Ending) -> Value {
    let (outcome, winner) = match ending.verdict {
        Verdict::ForMover(Winner::First) => (Some(1), None),
        Verdict::ForMover(Winner::Draw) => (Some(0), None),
        Verdict::ForMover(Winner::Second) => (Some(-1), None),
        Verdict::WonBy(player) => (None, Some(player)),
    };
    json!({"outcome": outcome, "winner": winner, "condition": expr(&ending.condition)})
}

fn exprs(all: &[Expr]) -> Value {
    all.iter().map(expr).collect()
}

fn range(range: &Range) -> Value {
    json!({"interval": matches!(range, Range::Interval(_)), "of": exprs(range.parts())})
}

pub fn expr(expression: &Expr) -> Value {
    let (op, operands, extra): (&str, &[Expr], Vec<(&str, Value)>) = match &expression.kind {
        // As text, since a JavaScript number would round it.
        Kind::Constant(value) => ("constant", &[], vec![("value", value.to_string().into())]),
        Kind::Variable(variable) => ("variable", &[], vec![("index", variable.slot.into())]),
        Kind::Call(index, arguments) => ("call", arguments, vec![("index", (*index).into())]),
        Kind::Apply(Op::Negate, operand) => ("negate", operand, vec![]),
        Kind::Apply(op, operands) => (op.text(), operands, vec![]),
        Kind::Cell(indices) => ("cell", indices, vec![]),
        Kind::Length => ("length", &[], vec![]),
        Kind::Mover => ("mover", &[], vec![]),
        // No move or ending can reach these.
        Kind::Ask(..) | Kind::AskHere(_) | Kind::Positions(..) | Kind::Copies(_) => {
            ("claim", &[], vec![])
        }
        Kind::If(parts) => ("if", &parts[..], vec![]),
        Kind::Chain(operands, links) => (
            "chain",
            operands,
            vec![("links", links.iter().map(|link| link.text()).collect())],
        ),
        Kind::In(item, values) => (
            "in",
            std::slice::from_ref(item),
            vec![("range", range(values))],
        ),
        Kind::Bind(binder, _, values, body) => (
            binder.text(),
            std::slice::from_ref(body),
            values
                .iter()
                .map(|values| ("range", range(values)))
                .collect(),
        ),
    };
    [("op", op.into()), ("of", exprs(operands))]
        .into_iter()
        .chain(extra)
        .collect()
}

#[cfg(test)]
mod tests;
