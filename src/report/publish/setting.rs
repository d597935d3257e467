//! What the page's scripts need besides the certificate: the syntax tree of the rules, and the starts on offer.

use super::subject::Subject;
use crate::report::moves::Wording;
use serde_json::{Value, json};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::{Expr, Game, Kind, Op, Range, Shape};
use winproof_verify::{Evidence, Winner};

const MOST_STARTS: usize = 200;

/// The positions that the board offers. There may be none that it can play.
pub fn starts(subject: &Subject) -> Vec<String> {
    let is_playable = |position: &Position| {
        subject
            .options(position)
            .is_some_and(|options| !options.is_empty())
    };
    let stated = subject
        .verified
        .starts
        .iter()
        .take(MOST_STARTS)
        .map(|(position, _)| position.clone());
    let mut starts: Vec<Position> = stated.filter(is_playable).collect();
    if let Some(first) = subject
        .opening_start()
        .and_then(|best| starts.iter().position(|start| start == best))
    {
        starts[..=first].rotate_right(1);
    }
    if starts.is_empty() {
        let listed = subject
            .certificate
            .evidence
            .iter()
            .filter_map(|piece| match piece {
                Evidence::Strategy { nodes } => nodes.first().map(|(text, _)| text),
                Evidence::Draws { positions } => positions.first(),
                _ => None,
            });
        let listed = listed.filter_map(|text| subject.rules.read_position(text).ok());
        starts.extend(
            subject
                .example()
                .into_iter()
                .chain(listed)
                .find(is_playable),
        );
    }
    starts
        .iter()
        .map(|position| subject.spell(position))
        .collect()
}

pub fn setting(subject: &Subject, starts: &[String]) -> Value {
    let wording = Wording::new(subject.game);
    let any_position = subject.verified.facts.settles_every_position() || subject.nim(1).is_some();
    json!({"game": game(subject.game), "players": subject.game.players, "phrases": wording.phrases, "roles": wording.roles, "starts": starts, "anyPosition": any_position})
}

/// The type `Game` of `page/rules.js`.
fn game(game: &Game) -> Value {
    let (shape, names, condition) = match &game.shape {
        Shape::Heaps => ("heaps", &[][..], None),
        Shape::Fixed { .. } => ("fixed", &[][..], None),
        Shape::State { names, condition } => ("state", &names[..], condition.as_ref()),
    };
    let moves = game.moves.iter().map(|rule| {
        json!({
            "label": rule.label,
            "pattern": rule.pattern.iter().map(|variable| variable.slot).collect::<Value>(),
            "ranges": rule.ranges.iter().map(|(_, values)| range(values)).collect::<Value>(),
            "guard": rule.guard.as_ref().map(expr),
            "results": exprs(&rule.results),
        })
    });
    let endings = game
        .endings
        .iter()
        .map(|ending| json!({"wins": ending.winner == Winner::First, "condition": expr(&ending.condition)}));
    json!({
        "shape": shape,
        "arity": game.shape.arity(),
        "nonempty": matches!(game.shape, Shape::Fixed { nonempty: true, .. }),
        "names": names,
        "where": condition.map(expr),
        "definitions": game.definitions.iter().map(|definition| expr(&definition.body)).collect::<Value>(),
        "moves": moves.collect::<Value>(),
        "endings": endings.collect::<Value>(),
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
    use winproof_verify::meaning::Rules;
    use winproof_verify::syntax::parse;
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
            for position in (0..=12).flat_map(|total| rules.with_total(total).unwrap()) {
                let (options, finished) = rules.options(&position).unwrap();
                let options: Vec<String> =
                    options.iter().map(|option| rules.spell(option)).collect();
                positions.push(json!([
                    rules.spell(&position),
                    options,
                    finished.map(|winner| winner == Winner::First)
                ]));
            }
            cases.push(json!({"name": name, "game": game(&parsed), "positions": positions}));
        }
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/compare-options.js");
        assert_cmd::Command::new("node")
            .arg(script)
            .write_stdin(Value::from(cases).to_string())
            .assert()
            .success();
    }
}
