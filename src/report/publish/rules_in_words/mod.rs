//! The rules for a reader who has never seen the game language.

mod moves;
mod octal;

use crate::engine::term::{Reader, Term};
use crate::report::diagram::cell_name;
use crate::report::explain::text::{and, bullets, capitalised, italic, or};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use winproof_verify::Winner;
use winproof_verify::syntax::{Collection, Ending, Game, Verdict};

/// The rules as Markdown.
pub fn describe(game: &Game) -> String {
    let words = &Words::new(game);
    let reader = &Reader::new(game);
    let position = position(game, words, reader);
    let moves: Vec<String> = match &game.octal {
        Some(digits) => octal::moves(digits),
        None => game
            .moves
            .iter()
            .map(|line| moves::describe(game, words, reader, line))
            .collect(),
    };
    let choice = match moves.len() {
        1 => "A move goes like this",
        _ => "A move is any one of these",
    };
    let endings = endings(game, words, reader);
    format!(
        "{position} Two players take turns. {choice}:\n\n{}{}{endings}\n\n{}",
        bullets(&moves),
        limits(game),
        words.key()
    )
}

fn position(game: &Game, words: &Words, reader: &Reader) -> String {
    let layout = &game.layout;
    let values = (0..layout.values.len()).map(|value| words.cell_value(value as i64));
    let holds = match layout.values.is_empty() {
        true => "Each cell holds a whole number.".into(),
        false => format!("Each cell is {}.", or(values)),
    };
    let row = |cells: String| {
        format!("The game is played on a row of {cells}, numbered from 1 on the left. {holds}")
    };
    let corner = cell_name(layout, 0);
    let collection = match layout.collection {
        Collection::None => None,
        Collection::Heaps => Some("The game is played with heaps of tokens.".into()),
        Collection::FixedHeaps { count, .. } => Some(format!(
            "The game is played with {} of tokens.",
            counted(count, "heap", "heaps")
        )),
        Collection::Row => Some(row("cells".into())),
        Collection::FixedRow { length } => Some(row(counted(length, "cell", "cells"))),
        Collection::Board { rows, columns } => Some(format!(
            "The game is played on a board of {} and {}. \
             Cell (*r*, *c*) is in row *r* from the top and column *c* from the left. \
             Moves give the column as a letter, so the top left cell is {corner}. {holds}",
            counted(rows, "row", "rows"),
            counted(columns, "column", "columns")
        )),
    };
    let numbers = if layout.state.len() == 1 {
        "a whole number"
    } else {
        "the whole numbers"
    };
    let names = and(layout.state.iter().map(|name| italic(name)));
    let bound = match reader.condition(layout.condition.as_ref()) {
        Term::Truth(true) => String::new(),
        condition => format!(", where {}", words.condition(&condition)),
    };
    match collection {
        None => format!("A position is {numbers} {names}{bound}."),
        Some(collection) if layout.state.is_empty() => collection,
        Some(collection) => {
            format!("{collection} The players also keep track of {numbers} {names}{bound}.")
        }
    }
}

fn limits(game: &Game) -> String {
    let collection = match game.layout.collection {
        _ if game.octal.is_some() => "",
        Collection::None => "",
        Collection::Heaps => "No move may take more than is there, and an empty heap vanishes. ",
        Collection::FixedHeaps { nonempty: true, .. } => "No move may leave a heap empty. ",
        Collection::FixedHeaps { .. } => "No move may take more than is there. ",
        _ if game.layout.values.is_empty() => {
            "No move may go beyond the edge, or make a cell negative. "
        }
        Collection::Row | Collection::FixedRow { .. } | Collection::Board { .. } => {
            "No move may go beyond the edge. "
        }
    };
    let state = match (game.layout.state.is_empty(), &game.layout.condition) {
        (true, _) => "",
        (false, None) => "No move may make a number negative. ",
        (false, Some(_)) => "No move may make a number negative, or break the condition above. ",
    };
    format!("{collection}{state}")
}

fn endings(game: &Game, words: &Words, reader: &Reader) -> String {
    let mut text = String::new();
    for (index, ending) in game.endings.iter().enumerate() {
        let opening = if index == 0 { "If" } else { "Otherwise, if" };
        let condition = words.condition(&reader.in_position(&ending.condition));
        let result = result(
            words,
            ending,
            "the player who has just moved",
            Winner::Second,
        );
        text += &format!("{opening} {condition}, the game is over, and {result}. ");
    }
    let lead = if text.is_empty() {
        ""
    } else {
        "apart from that, "
    };
    let usual = if game.misere { "wins" } else { "loses" };
    if game.stuck.is_empty() {
        return text + &capitalised(&format!("{lead}a player who cannot move **{usual}**."));
    }
    text += &capitalised(&format!("{lead}the game ends when a player cannot move."));
    for (index, ending) in game.stuck.iter().enumerate() {
        let opening = if index == 0 { "Then" } else { "Otherwise" };
        let result = result(words, ending, "that player", Winner::First);
        match reader.in_position(&ending.condition) {
            Term::Truth(true) => return format!("{text} {opening} {result}."),
            condition => {
                text += &format!(" {opening} {result} if {}.", words.condition(&condition))
            }
        }
    }
    format!("{text} Otherwise that player **{usual}**.")
}

/// What an ending means for `player`, who wins if the verdict for the player to move is `winning`.
fn result(words: &Words, ending: &Ending, player: &str, winning: Winner) -> String {
    match ending.verdict {
        Verdict::WonBy(number) => format!("{} **wins**", words.player(usize::from(number == 2))),
        Verdict::ForMover(Winner::Draw) => "it is a **draw**".into(),
        Verdict::ForMover(winner) if winner == winning => format!("{player} **wins**"),
        Verdict::ForMover(_) => format!("{player} **loses**"),
    }
}
