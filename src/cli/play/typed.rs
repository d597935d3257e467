//! Reads what the person types.

use crate::source::edit::plain_position;
use winproof_verify::escape;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Collection, Layout};

pub enum Request {
    /// A position of the game, which may not be an option.
    Move(Position),
    Moves,
    Hint,
    Undo,
    Rules,
    Help,
    Quit,
}

pub fn help(layout: &Layout) -> String {
    let names = &layout.state;
    let shortcut = match layout.collection {
        Collection::None => format!(
            "({}), or only what changes, as in `{} = 3`",
            names.join(" "),
            names[0]
        ),
        _ => "(its sizes), or only the heaps that change, as in `5 -> 3`".into(),
    };
    format!(
        "Type the position that you move to {shortcut}.\nOr type moves, hint, undo, rules, help or quit."
    )
}

/// The error is the cause, ready to show.
pub fn read(line: &str, position: &[i64], rules: &Rules) -> Result<Request, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    Ok(match line.to_lowercase().as_str() {
        "moves" | "m" => Request::Moves,
        "hint" | "h" => Request::Hint,
        "undo" | "u" => Request::Undo,
        "rules" | "r" => Request::Rules,
        "help" | "?" | "" => Request::Help,
        "quit" | "q" | "exit" => Request::Quit,
        _ => Request::Move(
            destination(&line.replace('→', "->"), position, rules)
                .map_err(|cause| escape(&cause))?,
        ),
    })
}

fn destination(line: &str, position: &[i64], rules: &Rules) -> Result<Position, String> {
    let layout = &rules.game.layout;
    let names = &layout.state;
    let sizes = |text: &str| {
        layout
            .read(&plain_position(text), rules.budget)
            .map_err(|error| error.cause())
    };
    let mut next = position.to_vec();
    match (layout.collection, line.split_once("->")) {
        (Collection::None, _) if line.contains('=') => {
            for pair in line
                .replace(['=', ','], " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .chunks(2)
            {
                let slot = names.iter().position(|name| name == pair[0]);
                let slot = slot
                    .ok_or_else(|| format!("`{}` is not one of {}", pair[0], names.join(", ")))?;
                next[slot] = sizes(
                    pair.get(1)
                        .ok_or_else(|| format!("`{}` needs a value", pair[0]))?,
                )?[0];
            }
        }
        (Collection::None, Some((before, after))) if sizes(before)? == position => {
            next = sizes(after)?
        }
        (Collection::None, Some(_)) => {
            return Err(format!("name what changes, as in `{} = 3`", names[0]));
        }
        (_, Some((taken, left))) => {
            for size in sizes(taken)? {
                let index = next.iter().position(|heap| *heap == size);
                next.remove(index.ok_or_else(|| format!("there is no heap of {size} to take"))?);
            }
            next.extend(sizes(left)?);
        }
        (_, None) => next = sizes(line)?,
    }
    if rules.normalise(&mut next).map_err(|error| error.cause())? {
        return Ok(next);
    }
    Err(match layout.width().filter(|count| *count != next.len()) {
        Some(count) => format!("it leaves {} sizes, and a position has {count}", next.len()),
        None => format!("{} is not a position of this game", rules.spell(&next)),
    })
}
