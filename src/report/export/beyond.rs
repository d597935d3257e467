//! The forms of the language that an export is not told about. Leaving one out would state another game.

use winproof_verify::syntax::{Collection, Expr, Game, Kind, Place, Question, Verdict};
use winproof_verify::{Certificate, Error, Evidence, Result, Span, Winner};

/// What an export can state about games of heaps alone or of state variables alone.
pub struct Tool {
    pub name: &'static str,
    /// The kinds of evidence that it knows.
    pub kinds: &'static [&'static str],
    /// Whether it knows a period of moves that are not an octal code.
    pub has_any_period: bool,
}

fn refuse(tool: &Tool, name: &str, span: Option<Span>) -> Result<()> {
    Err(Box::new(Error::Undecided {
        cause: format!("cannot export to {}: {name} is not supported", tool.name).into(),
        span,
    }))
}

/// Fails if the certificate has a form that a tool for such games lacks, and names the first.
pub fn decline(certificate: &Certificate, game: &Game, tool: &Tool) -> Result<()> {
    let in_game = in_rules(game)
        .or_else(|| game.asks.first().map(|line| ("`ask`", line.span)))
        .or_else(|| expressions(game).find_map(in_expression));
    match in_game {
        Some((name, span)) => refuse(tool, name, Some(span)),
        None if game.layout.mover.is_some() => refuse(tool, "a player to move", None),
        None => decline_evidence(certificate, game, tool),
    }
}

pub fn decline_evidence(certificate: &Certificate, game: &Game, tool: &Tool) -> Result<()> {
    let found = certificate
        .evidence
        .iter()
        .find_map(|piece| in_evidence(piece, game, tool));
    found.map_or(Ok(()), |name| refuse(tool, &name, None))
}

/// The first shape, move or ending that a game of heaps alone or of state variables alone, with two like players, lacks.
pub fn in_rules(game: &Game) -> Option<(&'static str, Span)> {
    in_layout(game).or_else(|| in_lines(game))
}

fn in_evidence(piece: &Evidence, game: &Game, tool: &Tool) -> Option<String> {
    let summary = piece.summary();
    let is_quotient = summary.kind == "quotient";
    if !tool.kinds.contains(&summary.kind) {
        return Some(format!("`{}` evidence", summary.kind));
    }
    if (summary.kind.starts_with("nim_") || is_quotient) && game.has_idle_endings {
        return Some(format!("`{}` evidence beside an ending", summary.kind));
    }
    let is_other_period = !tool.has_any_period && summary.period.is_some() && game.octal.is_none();
    is_other_period.then(|| "a `period` of moves that are not an octal code".into())
}

fn in_layout(game: &Game) -> Option<(&'static str, Span)> {
    let [collection, state] = game.layout.spans;
    match game.layout.collection {
        Collection::Row | Collection::FixedRow { .. } => Some(("a `row`", collection)),
        Collection::Board { .. } => Some(("a `board`", collection)),
        Collection::None => None,
        Collection::Heaps | Collection::FixedHeaps { .. } => {
            (!game.layout.state.is_empty()).then_some(("`state` beside `heaps`", state))
        }
    }
}

fn in_lines(game: &Game) -> Option<(&'static str, Span)> {
    let own_moves = game.moves.iter().filter(|line| line.by.is_some());
    let endings = game.endings.iter().filter_map(|line| match line.verdict {
        Verdict::ForMover(Winner::First | Winner::Second) => None,
        Verdict::ForMover(Winner::Draw) => Some(("the ending `drawn if`", line.span)),
        Verdict::WonBy(_) => Some(("the ending `won by`", line.span)),
    });
    own_moves
        .map(|line| ("`move by`", line.span))
        .chain(endings)
        .chain(game.stuck.iter().map(|line| ("`stuck:`", line.span)))
        .next()
}

fn expressions(game: &Game) -> impl Iterator<Item = &Expr> {
    let in_moves = game.moves.iter().flat_map(|line| {
        let ranges = line.ranges.iter().flat_map(|(_, range)| range.parts());
        let written = line.writes.iter().flat_map(|write| {
            let indices = match &write.place {
                Place::At(indices) => &indices[..],
                Place::Each(_) => &[],
            };
            indices.iter().chain(&write.value)
        });
        line.results
            .iter()
            .chain(&line.guard)
            .chain(ranges)
            .chain(written)
    });
    (game.definitions.iter().map(|definition| &definition.body))
        .chain(&game.layout.condition)
        .chain(in_moves)
        .chain(
            game.endings
                .iter()
                .chain(&game.stuck)
                .map(|line| &line.condition),
        )
        .chain(
            game.claims
                .iter()
                .chain(&game.asks)
                .map(|line| &line.condition),
        )
}

fn in_expression(expr: &Expr) -> Option<(&'static str, Span)> {
    let found = expr.find(&mut |kind| name_of(kind).is_some())?;
    Some((name_of(&found.kind)?, found.span))
}

fn name_of(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Cell(_) => Some("`cell`"),
        Kind::Length => Some("`length`"),
        Kind::Mover => Some("`mover`"),
        Kind::Copies(_) => Some("`K x V` outside a start"),
        Kind::Ask(Question::Drawn, _) => Some("the question `drawn`"),
        Kind::Positions(..) | Kind::AskHere(_) => Some("`in every position` or `in some position`"),
        Kind::Ask(Question::Losing | Question::Winning | Question::Nim | Question::Periodic, _)
        | Kind::Constant(_)
        | Kind::Variable(_)
        | Kind::Call(..)
        | Kind::Apply(..)
        | Kind::If(_)
        | Kind::Chain(..)
        | Kind::In(..)
        | Kind::Bind(..) => None,
    }
}
