//! How numbers and positions are spelt.

use crate::error::{Result, Span, malformed, require};
use crate::limits::Limits;
use crate::syntax::Shape;

/// Sizes in their one normal form: heaps smallest first, state variables as declared.
pub type Position = Vec<i64>;

/// Roughly the bytes that one stored position takes, its entry in a table included.
pub fn footprint(sizes: &[i64]) -> usize {
    96 + 8 * sizes.len()
}

pub fn parse_number(text: &str, span: impl Into<Option<Span>>) -> Result<i64> {
    require!(
        text.bytes().all(|byte| byte.is_ascii_digit()),
        span,
        "expected a whole number, found `{text}`"
    );
    let is_plain = text == "0" || !text.starts_with('0');
    require!(
        is_plain,
        span,
        "`{text}` has a leading zero; write numbers with no separators"
    );
    text.parse().or_else(|_| {
        malformed(
            span,
            format!("`{text}` does not fit in a signed 64-bit word"),
        )
    })
}

/// Appends the sizes that one word of a position stands for: `7`, or with heaps `10x1`.
pub fn push_sizes(
    sizes: &mut Vec<i64>,
    word: &str,
    ordered: bool,
    limits: &Limits,
    span: Option<Span>,
) -> Result<()> {
    let (count, size) = word.split_once(['x', 'X', '×']).unwrap_or(("1", word));
    let is_whole = !count.is_empty() && !size.is_empty();
    require!(
        is_whole,
        span,
        "`{word}` is not a size; ten heaps of size 1 are written `10x1`"
    );
    let (count, value) = (parse_number(count, span)?, parse_number(size, span)?);
    let is_allowed = count > 0 && (!ordered || size == word);
    require!(
        is_allowed,
        span,
        "`{word}`: a repeat count is 1 or more, and only for heaps"
    );
    let length = sizes
        .len()
        .saturating_add(usize::try_from(count).unwrap_or(usize::MAX));
    limits.allow_heaps(length)?;
    limits.allow_memory(length.saturating_mul(8))?;
    sizes.resize(length, value);
    Ok(())
}

/// Reads sizes spelt as in a `start` line.
pub fn parse_sizes(text: &str, ordered: bool, limits: &Limits) -> Result<Vec<i64>> {
    let mut sizes = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        push_sizes(&mut sizes, word, ordered, limits, None)?;
    }
    if sizes.is_empty() {
        malformed(None, "a position needs a number; the empty one is `0`")
    } else {
        Ok(sizes)
    }
}

impl Shape {
    /// Spells a position as in a `start` line. With `heaps`, three or more equal heaps are written like `10x1`.
    pub fn spell(&self, sizes: &[i64]) -> String {
        let spell_run = |run: &[i64]| match run {
            [size, _, _, ..] if matches!(self, Shape::Heaps) => {
                vec![format!("{}x{size}", run.len())]
            }
            _ => run.iter().map(i64::to_string).collect(),
        };
        let words: Vec<String> = sizes.chunk_by(i64::eq).flat_map(spell_run).collect();
        if words.is_empty() {
            "0".into()
        } else {
            words.join(" ")
        }
    }
}
