//! Positions on the command line with sizes beyond 64 bits, which cannot go into the text of a game.

use crate::engine::closed_form::huge::Sizes;
use crate::source::edit::plain_position;
use crate::source::failure::Failure;
use crate::source::misread::Readings;
use crate::source::words::counted;
use num_bigint::BigUint;
use winproof_verify::syntax::{Collection, Game, Layout};
use winproof_verify::{Budget, Limits};

/// The size in a word such as `7` or `10x7`, if it is too large for 64 bits, with what comes before it.
fn huge_size(word: &str) -> Option<(&str, BigUint)> {
    let repeat = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &word[repeat.len()..];
    let is_size =
        (repeat.is_empty() || repeat.ends_with(['x', 'X', '×'])) && !digits.starts_with('0');
    Some((
        repeat,
        digits
            .parse()
            .ok()
            .filter(|_| is_size && digits.parse::<i64>().is_err())?,
    ))
}

pub fn has_huge_size(typed: &str) -> bool {
    let position = plain_position(typed);
    position.starts_with(|c: char| !c.is_alphabetic())
        && position
            .split(' ')
            .any(|word| huge_size(word.trim_end_matches(';')).is_some())
}

pub fn huge_sizes(typed: &str, game: &Game, limits: &Limits) -> Result<Sizes, Failure> {
    if let Some(readings) = Readings::of_flag(typed).filter(|_| game.layout.width().is_none()) {
        return Err(readings.refuse_flag(typed, game));
    }
    let layout = &game.layout;
    let position = plain_position(typed);
    let mut parts = position.split(';');
    let mut sizes = Sizes::new();
    if layout.collection != Collection::None {
        sizes = read_part(parts.next().unwrap_or_default(), limits)?;
        check_count(layout.collection.length(), &sizes)?;
    }
    if !layout.state.is_empty() {
        let state = read_part(parts.next().unwrap_or_default(), limits)?;
        check_count(Some(layout.state.len()), &state)?;
        sizes.extend(state);
    }
    if layout.mover.is_some() {
        let word = parts.next().map_or("1", str::trim);
        let player = layout.player_spelt(word).or(word.parse().ok());
        let player =
            player.ok_or_else(|| Failure::bad_input(format!("`{word}` is not a player")))?;
        sizes.push(player.unsigned_abs().into());
    }
    match parts.next() {
        Some(_) => Err(Failure::bad_input(
            "--start gives more parts than a position of this game has",
        )),
        None => Ok(sizes),
    }
}

fn read_part(part: &str, limits: &Limits) -> Result<Sizes, Failure> {
    let numbers = Layout {
        collection: Collection::Row,
        ..Layout::default()
    };
    let budget = Budget::new(*limits);
    let read = |word: &str| numbers.read(word, &budget);
    let mut sizes = Sizes::new();
    for word in part.replace(" x ", "x").split_whitespace() {
        match huge_size(word) {
            Some((repeat, size)) => {
                let count = read(&format!("{repeat}1"))?.len();
                limits.allow_memory((sizes.len() + count) * part.len())?;
                sizes.extend(vec![size; count]);
            }
            None => sizes.extend(
                read(word)?
                    .into_iter()
                    .map(|size| size.unsigned_abs().into()),
            ),
        }
        limits.allow_heaps(sizes.len())?;
    }
    Ok(sizes)
}

fn check_count(wanted: Option<usize>, sizes: &Sizes) -> Result<(), Failure> {
    match wanted {
        Some(count) if count != sizes.len() => Err(Failure::bad_input(format!(
            "a position of this game has {}, but --start gives {}",
            counted(count, "size", "sizes"),
            sizes.len()
        ))),
        _ => Ok(()),
    }
}
