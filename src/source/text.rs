//! Parts of a game file that several commands look for.

use winproof_verify::syntax::{Expr, Move};

/// A line with no comment and no space at its end. Only a title can hold a `#` that starts no comment.
pub fn without_comment(line: &str) -> &str {
    let is_title = line
        .get(..4)
        .is_some_and(|word| word.eq_ignore_ascii_case("game"));
    line.split('#')
        .next()
        .filter(|_| !is_title)
        .unwrap_or(line)
        .trim_end()
}

/// The results, the guard and the ranges of a move.
pub fn expressions(rule: &Move) -> impl Iterator<Item = &Expr> {
    rule.results
        .iter()
        .chain(&rule.guard)
        .chain(rule.ranges.iter().flat_map(|(_, range)| range.parts()))
}
