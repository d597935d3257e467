//! The rules for a reader who has never seen the game language.

use super::document::plain;
use super::subject::{Subject, listing};
use crate::source::text::expressions;
use crate::source::words::counted;
use winproof_verify::Winner;
use winproof_verify::syntax::{Collection, Expr, Game, Kind, Move, Op, Range, SUMMARIES, Variable};

/// The rules as Markdown.
pub fn describe(subject: &Subject) -> String {
    let game = subject.game;
    let moves: Vec<String> = match &game.octal {
        Some(digits) => octal_moves(digits),
        None => game
            .moves
            .iter()
            .map(|rule| one_move(subject, rule))
            .collect(),
    };
    let choice = if moves.len() == 1 {
        "A move goes like this"
    } else {
        "A move is any one of these"
    };
    let mut text = format!("{} Two players take turns. {choice}:\n\n", shape(subject));
    text.extend(moves.iter().map(|line| format!("- {line}\n")));
    text += "\n";
    if game.octal.is_none() {
        text += match game.layout.collection {
            Collection::Heaps => {
                "No move may leave a heap of negative size, and an empty heap vanishes. "
            }
            Collection::FixedHeaps { nonempty: true, .. } => "No move may leave a heap empty. ",
            Collection::FixedHeaps { .. } => "No move may leave a heap of negative size. ",
            _ => "A move must lead to a position, so no number may go below 0. ",
        };
    }
    for (i, ending) in game.endings.iter().enumerate() {
        let outcome = if ending.verdict.winner(1) == Winner::First {
            "wins"
        } else {
            "loses"
        };
        let (opening, condition) = (
            if i == 0 { "If" } else { "Otherwise, if" },
            condition(subject, &ending.condition),
        );
        text += &format!(
            "{opening} {condition}, the game is over and the player about to move {outcome}. "
        );
    }
    let opening = if game.endings.is_empty() {
        "A"
    } else {
        "Apart from that, a"
    };
    text += &format!(
        "{opening} player who cannot move **{}**.\n\n",
        if game.misere { "wins" } else { "loses" }
    );
    text + &glossary(subject)
}

fn shape(subject: &Subject) -> String {
    let game = subject.game;
    match &game.layout.collection {
        Collection::Heaps => "The game is played with heaps of tokens.".into(),
        Collection::FixedHeaps { count, .. } => {
            format!(
                "The game is played with {} of tokens.",
                counted(*count, "heap", "heaps")
            )
        }
        _ => {
            let (names, bound) = (&game.layout.state, &game.layout.condition);
            let numbers = if names.len() == 1 {
                "a whole number"
            } else {
                "the whole numbers"
            };
            let bound = bound
                .iter()
                .map(|bound| format!(", where {}", condition(subject, bound)))
                .collect::<String>();
            format!(
                "A position is {numbers} {}{bound}.",
                listing(names.iter().map(|name| format!("`{name}`")))
            )
        }
    }
}

fn octal_moves(digits: &[u8]) -> Vec<String> {
    let line = |(taken, digit): (usize, &u8)| {
        let leaves = [(1, "nothing"), (2, "one heap"), (4, "two heaps")]
            .into_iter()
            .filter(|(bit, _)| digit & bit != 0);
        let leaves = leaves
            .map(|(_, left)| left)
            .collect::<Vec<_>>()
            .join(", or ");
        match taken {
            0 => "Split a heap into two heaps.".into(),
            _ => format!(
                "Take {} from a heap, leaving in its place {leaves}.",
                counted(taken, "token", "tokens")
            ),
        }
    };
    let lines: Vec<String> = digits
        .iter()
        .enumerate()
        .filter(|(_, digit)| **digit != 0)
        .map(line)
        .collect();
    if lines.is_empty() {
        vec!["There is no move at all.".into()]
    } else {
        lines
    }
}

fn one_move(subject: &Subject, rule: &Move) -> String {
    let game = subject.game;
    let name = |variable: &Variable| format!("`{}`", variable.name);
    let (names, results) = (
        listing(rule.pattern.iter().map(name)),
        rule.results.iter().map(|result| code(subject, result)),
    );
    let mut picks = match rule.pattern.len() {
        _ if !game.layout.has_heaps() => vec![],
        1 => vec![format!("a heap of {names} tokens")],
        _ => vec![format!("heaps of {names} tokens")],
    };
    picks.extend(rule.ranges.iter().map(|(variable, range)| match range {
        Range::Interval(ends) => {
            format!(
                "a number {} from {} to {}",
                name(variable),
                code(subject, &ends[0]),
                code(subject, &ends[1])
            )
        }
        Range::List(items) => {
            format!(
                "a number {} among {}",
                name(variable),
                listing(items.iter().map(|item| code(subject, item)))
            )
        }
    }));
    let mut action = match (rule.pattern.len(), rule.results.len()) {
        _ if !game.layout.has_heaps() => {
            let changes = rule
                .pattern
                .iter()
                .zip(results)
                .map(|(variable, result)| format!("{} to {result}", name(variable)));
            format!(
                "change {}{}",
                listing(changes),
                if rule.pattern.len() > 1 {
                    ", all at once"
                } else {
                    ""
                }
            )
        }
        (1, 1) => match &rule.results[0].kind {
            Kind::Constant(0) => "take the whole heap".into(),
            Kind::Apply(Op::Subtract, both) if matches!(&both[0].kind, Kind::Variable(v) if v.slot == rule.pattern[0].slot) =>
            {
                format!("take {} from the heap", code(subject, &both[1]))
            }
            _ => format!("leave {} in the heap", listing(results)),
        },
        (taken, left) => {
            let (old, new) = (
                if taken == 1 {
                    "that heap"
                } else {
                    "those heaps"
                },
                if left == 1 { "a heap" } else { "heaps" },
            );
            format!("replace {old} by {new} of {}", listing(results))
        }
    };
    let guard = rule.guard.as_ref().map(|guard| condition(subject, guard));
    action = match (picks.is_empty(), guard) {
        (true, None) => format!("C{}.", &action[1..]),
        (true, Some(guard)) => format!("If {guard}, {action}."),
        (false, None) => format!("Pick {}. Then {action}.", picks.join(", and ")),
        (false, Some(guard)) => format!(
            "Pick {}, such that {guard}. Then {action}.",
            picks.join(", and ")
        ),
    };
    if rule.label.is_empty() {
        action
    } else {
        format!("**{}**: {action}", plain(&rule.label.replace('_', " ")))
    }
}

/// An expression as the author wrote it. The moves of an octal code have no text of their own.
fn code(subject: &Subject, expr: &Expr) -> String {
    let written = subject
        .certificate
        .game
        .get(expr.span.start..expr.span.end)
        .unwrap_or_default();
    let words: Vec<&str> = written.split_whitespace().collect();
    let is_own = words
        .first()
        .is_some_and(|word| !word.eq_ignore_ascii_case("move"))
        && !written.contains('#');
    match expr.kind {
        Kind::Constant(_) => subject.game.show(expr),
        _ => format!(
            "`{}`",
            if is_own {
                words.join(" ")
            } else {
                subject.game.show(expr)
            }
        ),
    }
}

fn condition(subject: &Subject, expr: &Expr) -> String {
    match &expr.kind {
        Kind::Apply(Op::And, both) => format!(
            "{} and {}",
            condition(subject, &both[0]),
            condition(subject, &both[1])
        ),
        _ => code(subject, expr)
            .replace("<=", "≤")
            .replace(">=", "≥")
            .replace("!=", "≠")
            .replace("==", "="),
    }
}

/// The expressions of the rules, and of the definitions that those use.
fn used(game: &Game) -> (Vec<&Expr>, Vec<bool>) {
    let mut exprs: Vec<&Expr> = game
        .endings
        .iter()
        .map(|ending| &ending.condition)
        .collect();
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
    (exprs, is_used)
}

fn glossary(subject: &Subject) -> String {
    let game = subject.game;
    let (exprs, is_used) = used(game);
    let definitions = game
        .definitions
        .iter()
        .zip(is_used)
        .filter(|(_, is_used)| *is_used);
    let mut entries: Vec<String> = definitions
        .map(|(definition, _)| {
            let parameters = format!("({})", definition.parameters.join(", "));
            format!(
                "`{}{}` stands for {}",
                definition.name,
                parameters.trim_start_matches("()"),
                code(subject, &definition.body)
            )
        })
        .collect();
    let meanings = [
        "the number of tokens in all",
        "the number of heaps that are not empty",
        "the size of the largest heap",
    ];
    let summaries = (0..3).filter(|i| game.reads_summary[*i] && game.layout.has_heaps());
    entries.extend(summaries.map(|i| format!("`{}` is {}", SUMMARIES[i], meanings[i])));
    entries.extend(operators(&exprs));
    if entries.is_empty() {
        String::new()
    } else {
        format!("Here {}.\n\n", entries.join("; "))
    }
}

/// Explains those operators in some expressions that a reader may not know.
pub fn operators(exprs: &[&Expr]) -> Vec<String> {
    let meanings = [
        (Op::Divide, "divides and rounds down"),
        (Op::Remainder, "gives the remainder of a division"),
        (Op::Isqrt, "is the square root, rounded down"),
        (Op::Xor, "adds in binary without carrying"),
        (
            Op::Lowbit,
            "is the largest power of two that divides a number",
        ),
        (
            Op::Highbit,
            "is the largest power of two that does not exceed a number",
        ),
        (Op::Iff, "means “exactly when”"),
    ];
    let is_used = |op| {
        exprs
            .iter()
            .any(|expr| expr.contains(|kind| matches!(kind, Kind::Apply(used, _) if *used == op)))
    };
    meanings
        .iter()
        .filter(|(op, _)| is_used(*op))
        .map(|(op, meaning)| format!("`{}` {meaning}", op.text()))
        .collect()
}

/// The bodies of the definitions that the rules do not use.
pub fn definitions_for_claims(game: &Game) -> impl Iterator<Item = &Expr> {
    game.definitions
        .iter()
        .zip(used(game).1)
        .filter(|(_, is_used)| !is_used)
        .map(|(definition, _)| &definition.body)
}
