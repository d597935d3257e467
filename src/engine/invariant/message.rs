//! Says what a plan lacks, so that its author can mend it.

use super::argument::{Flaw, MOST_OPENING_ROUNDS};
use winproof_verify::Promise;
use winproof_verify::syntax::{Collection, Game};

/// A longer row is spelt, and not drawn.
const MOST_CELLS_DRAWN: usize = 40;

pub fn flaw(game: &Game, flaw: &Flaw) -> String {
    let name = &flaw.claim.name;
    let from = game.spell(&flaw.position);
    let Some(option) = &flaw.option else {
        let result = match flaw.promise {
            Promise::Loses => "has not lost",
            Promise::CannotWin => "has won",
        };
        return format!(
            "the plan in claim {name} holds at {from}, where the game is over and the player to move {result}"
        );
    };
    let to = game.spell(option);
    let mut text = format!(
        "the plan in claim {name} is not closed: the move from {from} to {to} has no reply that restores it"
    );
    let [before, after] = [&flaw.position, option].map(|at| game.layout.collection(at));
    if game.layout.collection == Collection::Row && (1..=MOST_CELLS_DRAWN).contains(&before.len()) {
        text += &drawn(game, before, after);
    }
    text
}

/// Two rows, one above the other, with a mark under each cell that differs.
fn drawn(game: &Game, before: &[i64], after: &[i64]) -> String {
    let sign = |cell: &i64| match cell {
        0 => ".",
        _ => &game.layout.values[*cell as usize],
    };
    let signs = || before.iter().chain(after).map(sign);
    let width = signs().map(|sign| sign.chars().count()).max().unwrap_or(1);
    let line = |label: &str, signs: Vec<&str>| {
        let cells = Vec::from_iter(signs.iter().map(|sign| format!("{sign:width$}")));
        format!("\n  {label:6}  {}", cells.join(" "))
            .trim_end()
            .to_string()
    };
    let marks = before
        .iter()
        .zip(after)
        .map(|(old, new)| if old == new { "" } else { "^" });
    line("before", before.iter().map(sign).collect())
        + &line("after", after.iter().map(sign).collect())
        + &line("", marks.collect())
}

pub fn out_of_reach(game: &Game, position: &[i64]) -> String {
    format!(
        "no plan in the file can be forced from {} within {MOST_OPENING_ROUNDS} rounds",
        game.spell(position)
    )
}
