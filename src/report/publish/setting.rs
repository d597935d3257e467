//! What the page's scripts need besides the certificate: the syntax tree of the rules, and the words for moves.

use crate::report::moves::Wording;
use serde_json::{Value, json};
use winproof_verify::Winner;
use winproof_verify::syntax::{Expr, Game, Kind, Op, Range};

/// The type `Game` of `page/game/rules.js`.
pub fn game(game: &Game) -> Value {
    let wording = Wording::new(game);
    let (names, condition) = (&game.layout.state, game.layout.condition.as_ref());
    let has_heaps = names.is_empty();
    let moves = game
        .moves
        .iter()
        .zip(&wording.phrases)
        .map(|(rule, phrase)| {
            let targets = rule.pattern.iter().map(|variable| match has_heaps {
                true => json!({"kind": "heap"}),
                false => json!({"kind": "variable", "index": variable.slot}),
            });
            let results = rule
                .results
                .iter()
                .map(|result| json!({"value": expr(result), "copies": null}));
            json!({
                "by": null,
                "targets": targets.collect::<Value>(),
                "ranges": rule.ranges.iter().map(|(_, values)| range(values)).collect::<Value>(),
                "guard": rule.guard.as_ref().map(expr),
                "results": results.collect::<Value>(),
                "anchor": null,
                "phrase": phrase,
            })
        });
    let endings = game.endings.iter().map(|ending| {
        let outcome = if ending.verdict.winner(1) == Winner::First {
            1
        } else {
            -1
        };
        json!({"outcome": outcome, "winner": null, "condition": expr(&ending.condition)})
    });
    json!({
        "collection": if has_heaps { "heaps" } else { "none" },
        "count": game.layout.width().filter(|_| has_heaps),
        "columns": 1,
        "nonempty": *game.layout.entries().start() == 1,
        "values": [],
        "symbols": [],
        "cells": [],
        "names": names,
        "roles": wording.roles,
        "hasMover": false,
        "movers": [],
        "where": condition.map(expr),
        "definitions": game.definitions.iter().map(|definition| expr(&definition.body)).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "endings": endings.collect::<Value>(),
        "stuck": [],
        "misere": game.misere,
    })
}

fn exprs(all: &[Expr]) -> Value {
    all.iter().map(expr).collect()
}

fn range(range: &Range) -> Value {
    json!({"interval": matches!(range, Range::Interval(_)), "of": exprs(range.parts())})
}

fn expr(expression: &Expr) -> Value {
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
        Kind::Copies(both) => ("copies", &both[..], vec![]),
        Kind::Positions(..) | Kind::AskHere(_) => {
            unreachable!("only claims have these, and the page gets none")
        }
        Kind::Ask(question, arguments) => (question.text(), arguments, vec![]),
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
mod tests {
    use super::*;
    use crate::report::moves::Voice;
    use winproof_verify::meaning::Rules;
    use winproof_verify::parse;
    use winproof_verify::{Budget, Limits};

    const EVERY_OPERATOR: &str = "state a, b\n\
        def f(x) = if x in {1, 3} or x in 5..6 iff not x > 2 then -x else sum i in 1..x: i\n\
        move: a -> abs(f(a - 2) / 3) + (b - 7) % 4 + gcd(a - 5, b) + pow(-1, 65 + a) + pow(a, 2)\n\
        move: b -> xor(a - 3, b) + bitand(a, b) + bitor(a, k) + isqrt(a * b) + lowbit(a) + highbit(b - 1) for k in {a, b, -1}\n\
        move: a, b -> 9007199254740993 - a, min(a, b) if a != b implies exists i in 0..a: forall j in 1..i: j < b <= max(i, 3)\n\
        win if a == 4\nlose if a >= b + 4\n";

    #[test]
    #[ignore = "needs node"]
    fn the_page_finds_the_same_options_as_the_verifier() {
        let mut cases = Vec::new();
        for (name, text) in crate::source::catalogue::games()
            .into_iter()
            .chain([("every operator", EVERY_OPERATOR)])
        {
            let (parsed, budget) = (
                parse(text, &Limits::DEFAULT).unwrap(),
                Budget::new(Limits::DEFAULT),
            );
            let (rules, mut positions) = (Rules::new(&parsed, &budget), Vec::new());
            let wording = Wording::new(&parsed);
            for position in (0..=12).flat_map(|total| rules.with_total(total).unwrap()) {
                let (options, finished) = rules.options(&position).unwrap();
                let worded = |option: &Vec<i64>| {
                    json!([
                        rules.spell(option),
                        wording.between(&position, option, Voice::Narrative)
                    ])
                };
                let options: Value = options.iter().map(worded).collect();
                positions.push(json!([rules.spell(&position), options, finished]));
            }
            cases.push(json!({"name": name, "game": game(&parsed), "positions": positions}));
        }
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/compare-options.js");
        assert_cmd::Command::new("node")
            .arg(script)
            .write_stdin(
                json!({"scripts": super::super::interactive::GAME_SCRIPTS, "cases": cases})
                    .to_string(),
            )
            .assert()
            .success();
    }
}
