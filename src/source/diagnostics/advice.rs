//! What to do about an error.

use super::diagnosis::Fix;
use super::explanations::explanation;
use super::repair::{Statement, regex};
use super::unknown::{out_of_scope, undeclared};
use crate::source::words::{counted, listed};
use winproof_verify::syntax::{Collection, Expr, Game, Kind, Layout, Op, Place, StartAt};
use winproof_verify::{Error, Fault, Limits, Span, parse};

#[derive(Default)]
pub struct Advice {
    pub help: Vec<String>,
    /// The word to blame, where the parser's complaint only follows from it.
    pub culprit: Option<Span>,
    pub fix: Option<Fix>,
}

impl From<Vec<String>> for Advice {
    fn from(help: Vec<String>) -> Advice {
        Advice {
            help,
            ..Advice::default()
        }
    }
}

/// Whether a small change that gets past this fault is likely to be what was meant.
fn may_be_a_slip(fault: Fault) -> bool {
    !matches!(
        fault,
        Fault::Invisible(_)
            | Fault::NoMove
            | Fault::NoPosition
            | Fault::NoCells
            | Fault::FixedLength
            | Fault::PlayerValue
            | Fault::NestedPositions
            | Fault::NoTotals
            | Fault::NegativeCopies
    )
}

/// Advice on a file that does not parse.
pub fn on_spelling(fault: Fault, span: Span, text: &str) -> Advice {
    let statement = Statement::at(span, text);
    let unknown = text
        .get(span.start..span.end)
        .filter(|_| fault == Fault::UnknownName);
    if let Some(advice) =
        unknown.and_then(|name| out_of_scope(name, &statement.code, &text[span.start..], text))
    {
        return vec![advice].into();
    }
    let form =
        (fault == Fault::PositionParts).then(|| parse(statement.above(), &Limits::DEFAULT).ok());
    if let Some(game) = form.flatten() {
        return parts(&game, &statement.code).into();
    }
    if let Some(repair) = may_be_a_slip(fault).then(|| statement.repair()).flatten() {
        // In `if n mod 3 == 0`, the parser stops at `mod` and finds that `n` is no condition.
        let may_follow = matches!(
            fault,
            Fault::UnknownName | Fault::NotACondition | Fault::NotANumber
        );
        let culprit = statement
            .first_change(&repair)
            .filter(|change| may_follow && change.start >= span.end);
        let mended = format!("try: {}", repair.statement.replace('\n', "\n     "));
        return Advice {
            fix: Some(statement.fix(&repair)),
            help: [repair.advice, vec![mended]].concat(),
            culprit,
        };
    }
    // A line that is out of place is told so, and nothing is wrong with its words.
    let keyword = statement.code.split_whitespace().next();
    if fault == Fault::Other
        && keyword == text.get(span.start..span.end)
        && regex(r"^(?:heaps|row|board|players)\b").is_match(&statement.code)
    {
        return Advice::default();
    }
    let advice = match unknown {
        Some(name) => Some(undeclared(
            name,
            &statement.code,
            &text[..span.start],
            &text[span.end..],
        )),
        None => explanation(fault, &statement.code)
            .or_else(|| statement.advice_at(span))
            .map(String::from),
    };
    Vec::from_iter(advice).into()
}

/// How a position of this game is written.
fn parts(game: &Game, statement: &str) -> Vec<String> {
    let layout = &game.layout;
    let mut parts = Vec::new();
    parts.extend(collection_in_words(layout));
    parts.extend((!layout.state.is_empty()).then(|| format!("`{}`", layout.state.join(", "))));
    parts.extend(
        layout
            .mover
            .iter()
            .map(|[first, second]| format!("the player to move, `{first}` or `{second}`")),
    );
    let mut advice = vec![match &parts[..] {
        [only] => format!("a position of this game is {only}, with no `;`"),
        _ => format!(
            "a position of this game is {}",
            parts.join(", then `;` and ")
        ),
    }];
    let is_named = |player: &String| {
        regex(r"\w+")
            .find_iter(statement)
            .any(|word| word.as_str() == player)
    };
    let is_player = |player: &String| is_named(player) && !layout.values.contains(player);
    if layout.mover.is_none()
        && statement.contains(';')
        && game.players.iter().flatten().any(is_player)
    {
        advice.push(
            "both players have the same moves, so a position does not say whose turn it is".into(),
        );
    }
    advice
}

fn collection_in_words(layout: &Layout) -> Option<String> {
    Some(match layout.collection {
        Collection::None => return None,
        Collection::Heaps => "its heaps".into(),
        Collection::FixedHeaps { count, .. } => counted(count, "heap", "heaps"),
        Collection::Row => "its cells".into(),
        Collection::FixedRow { length } => counted(length, "cell", "cells"),
        Collection::Board { rows, columns } => {
            counted(rows * columns, "cell", "cells") + ", row by row"
        }
    })
}

/// Advice on a game that parses.
pub fn on_meaning(error: &Error, game: &Game) -> Vec<String> {
    let (Error::Malformed {
        cause,
        span: Some(span),
    }
    | Error::Undecided {
        cause,
        span: Some(span),
    }) = error
    else {
        return Vec::new();
    };
    let has_claim =
        |test: fn(&Expr) -> bool| game.claims.iter().any(|claim| test(&claim.condition));
    Vec::from_iter(match cause.fault {
        Fault::NotAPosition => bad_start(*span, game),
        Fault::Divisor => bad_divisor(*span, game),
        Fault::BeyondAutomata if has_claim(Expr::is_unbounded) => Some(
            "give each variable of the claim a range, as in `forall n in 0..1000:`, to prove it that far".into(),
        ),
        Fault::BeyondAutomata if has_claim(|claim| claim.contains(|kind| matches!(kind, Kind::Positions(..)))) => Some(
            "name the sizes and give each a range, as in `forall a in 0..50, b in 0..50:`, to prove it that far".into(),
        ),
        _ => None,
    })
}

/// What sizes must be like to be a position.
fn requirement(game: &Game, sizes: Option<&[i64]>) -> String {
    let layout = &game.layout;
    if let Some(fault) = sizes.and_then(|sizes| fault_in_parts(layout, sizes)) {
        return fault;
    }
    match (&layout.condition, layout.collection) {
        (Some(condition), Collection::None) => {
            format!(
                "a position is `{}` where `{}`",
                layout.state.join(", "),
                game.show(condition)
            )
        }
        (Some(condition), _) => format!("in a position, `{}`", game.show(condition)),
        (None, Collection::FixedHeaps { nonempty: true, .. }) => {
            "with `nonempty`, every heap holds 1 or more".into()
        }
        (None, _) => "every size is 0 or more".into(),
    }
}

fn fault_in_parts(layout: &Layout, sizes: &[i64]) -> Option<String> {
    let has_mover = usize::from(layout.mover.is_some());
    let (wanted, found) = match layout.collection {
        Collection::None => (Some(layout.state.len()), sizes.len() - has_mover),
        collection => (collection.length(), sizes.len() - layout.extras()),
    };
    if let Some(wanted) = wanted.filter(|wanted| *wanted != found) {
        let wanted = collection_in_words(layout)
            .filter(|_| layout.has_cells() || !layout.state.is_empty())
            .unwrap_or_else(|| counted(wanted, "number", "numbers"));
        return Some(format!("a position has {wanted}, and this has {found}"));
    }
    if ![1, 2].contains(&layout.mover(sizes)) {
        return Some("the player to move is 1 or 2, or a name from the `players` line".into());
    }
    if sizes.iter().any(|size| *size < 0) {
        return Some("every size is 0 or more".into());
    }
    let stray = layout
        .collection(sizes)
        .iter()
        .find(|entry| !layout.entries().contains(entry))?;
    Some(match &layout.values[..] {
        [] => "with `nonempty`, every heap holds 1 or more".into(),
        values => format!(
            "a cell holds {}, and never {stray}; spaces stand between cells",
            listed(values, "or")
        ),
    })
}

fn bad_start(span: Span, game: &Game) -> Option<String> {
    Some(
        match &game.starts.iter().find(|start| start.span == span)?.at {
            StartAt::Sizes(sizes) => requirement(game, Some(sizes)),
            StartAt::Total(_) => requirement(game, None),
        },
    )
}

fn find<'a>(expr: &'a Expr, test: &impl Fn(&Expr) -> bool) -> Option<&'a Expr> {
    if test(expr) {
        Some(expr)
    } else {
        expr.kind
            .children()
            .into_iter()
            .find_map(|child| find(child, test))
    }
}

fn bad_divisor(span: Span, game: &Game) -> Option<String> {
    let divisor_in = |part: &Expr| match &find(part, &|expr| expr.span == span)?.kind {
        Kind::Apply(Op::Divide | Op::Remainder, operands) => Some(game.show(&operands[1])),
        _ => None,
    };
    let mut ranges = game
        .moves
        .iter()
        .flat_map(|rule| &rule.ranges)
        .flat_map(|(_, range)| range.parts());
    if let Some(divisor) = ranges.find_map(divisor_in) {
        return Some(format!(
            "a range is worked out before the `if`, which cannot protect it; divide by `max(1, {divisor})`, \
            and rule the case out with `if {divisor} >= 1`"
        ));
    }
    let moves = game
        .moves
        .iter()
        .flat_map(|rule| rule.results.iter().chain(&rule.guard));
    let writes = game
        .moves
        .iter()
        .flat_map(|rule| &rule.writes)
        .flat_map(|write| {
            let indices = match &write.place {
                Place::At(indices) => &indices[..],
                Place::Each(_) => &[],
            };
            indices.iter().chain(&write.value)
        });
    let endings = game
        .endings
        .iter()
        .chain(&game.stuck)
        .map(|ending| &ending.condition);
    let others = moves
        .chain(writes)
        .chain(endings)
        .chain(&game.layout.condition);
    let others = others.chain(game.definitions.iter().map(|definition| &definition.body));
    let divisor = others
        .chain(
            game.claims
                .iter()
                .chain(&game.asks)
                .map(|claim| &claim.condition),
        )
        .find_map(divisor_in)?;
    Some(format!(
        "test `{divisor} >= 1` first: `and`, `implies` and `if` stop early, and so protect what follows"
    ))
}
