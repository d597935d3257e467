//! Results in words that a puzzle solver follows.

use winproof_verify::syntax::{Game, Verdict};
use winproof_verify::{Error, Summary, Winner};

/// Writes a number with a comma between each three digits.
pub fn grouped(number: impl ToString) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits
        .rchunks(3)
        .rev()
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(",")
}

/// Writes a count with its noun: `1 reply`, `3,485 replies`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// Joins items as in `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// The name of the player who starts (0) or of the other (1).
pub fn player(game: &Game, index: usize) -> String {
    match &game.players {
        Some(players) => players[index].clone(),
        None => ["the first player", "the second player"][index].into(),
    }
}

/// Who wins from a start, and with named players who moves first.
pub fn outcome(game: &Game, mover: i64, winner: Winner) -> String {
    let mover = usize::from(game.layout.mover.is_some() && mover == 2);
    // Unnamed players are told apart by who moves next.
    let who = |index: usize, order: &str| match game.players {
        Some(_) => format!("{} wins, moving {order}", player(game, index ^ mover)),
        None => format!("the {order} player wins"),
    };
    match winner {
        Winner::First => who(0, "first"),
        Winner::Second => who(1, "second"),
        Winner::Draw if can_end_drawn(game) => "a draw: neither player can force a win".into(),
        Winner::Draw => "a draw: with best play the game never ends".into(),
    }
}

/// Whether some ending is a draw.
pub fn can_end_drawn(game: &Game) -> bool {
    let mut endings = game.endings.iter().chain(&game.stuck);
    endings.any(|ending| ending.verdict == Verdict::ForMover(Winner::Draw))
}

/// Names a limit and its flag, without promising that raising it would help.
pub fn limit(error: &Error) -> String {
    match error {
        Error::Limit { what, flag, value } => format!("the limit of {value} {what} ({flag})"),
        other => other.to_string(),
    }
}

/// Whether an error is the limit on steps or on memory, or an account that ends at one of them.
pub fn names_limit_on_work(error: &Error) -> bool {
    let words = limit(error);
    words.contains("(--steps)") || words.contains("(--memory)")
}

pub fn evidence(summary: &Summary) -> String {
    let count = |count: Option<usize>, one, many| counted(count.unwrap_or(0), one, many);
    let (positions, states) = (
        count(summary.positions, "position", "positions"),
        count(summary.states, "state", "states"),
    );
    let heaps = count(summary.positions, "heap", "heaps");
    match (summary.kind, summary.period) {
        ("strategy", _) => format!(
            "a strategy of {positions} and {}",
            count(summary.replies, "reply", "replies")
        ),
        ("defence", _) => format!(
            "a defence of {positions} and {}",
            count(summary.replies, "reply", "replies")
        ),
        ("draws", _) => format!("a drawn set of {positions}"),
        ("nim_table", None) => format!("the nim-values of {heaps}"),
        ("nim_table", Some(period)) => {
            format!(
                "the nim-values of {heaps}, which go on with period {}",
                grouped(period)
            )
        }
        ("quotient", None) => format!("a misère quotient of {states}"),
        ("quotient", Some(period)) => format!(
            "a misère quotient of {states}, whose classes go on with period {}",
            grouped(period)
        ),
        ("nim_list", _) => format!("the nim-values of the {heaps} that play can reach"),
        ("few_heaps", _) => {
            format!("every losing position up to a number of heaps, as an automaton of {states}")
        }
        ("nim_values" | "nim_values_in", _) => {
            format!("the nim-value of every heap, as an automaton of {states}")
        }
        ("invariant", _) => format!("a plan for every size, as an automaton of {states}"),
        _ => format!("every losing position, as an automaton of {states}"),
    }
}
