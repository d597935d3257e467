//! Positions on the command line with sizes beyond 64 bits, which cannot go into the text of a game.

use crate::engine::closed_form::huge::Sizes;
use crate::source::edit::plain_position;
use crate::source::failure::Failure;
use crate::source::misread::Readings;
use crate::source::words::counted;
use num_bigint::BigUint;
use winproof_verify::Limits;
use winproof_verify::meaning::parse_sizes;
use winproof_verify::syntax::Game;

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
        && position.split(' ').any(|word| huge_size(word).is_some())
}

pub fn huge_sizes(typed: &str, game: &Game, limits: &Limits) -> Result<Sizes, Failure> {
    if let Some(readings) = Readings::of_flag(typed).filter(|_| game.shape.arity().is_none()) {
        return Err(readings.refuse_flag(typed));
    }
    let (mut sizes, read) = (Sizes::new(), |word: &str| {
        parse_sizes(word, game.shape.is_ordered(), limits)
    });
    for word in plain_position(typed).split(' ') {
        match huge_size(word) {
            Some((repeat, size)) => {
                let count = read(&format!("{repeat}1"))?.len();
                limits.allow_memory((sizes.len() + count) * typed.len())?;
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
    match game.shape.arity() {
        Some(count) if count != sizes.len() => Err(Failure::bad_input(format!(
            "a position of this game has {}, but --start gives {}",
            counted(count, "size", "sizes"),
            sizes.len()
        ))),
        _ => Ok(sizes),
    }
}
