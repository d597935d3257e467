//! Memoised search that stops at the first winning move. Its stack is on the heap, so games may be any depth.

use super::interned::Interned;
use super::space::{Key, Mark, Space};
use crate::engine::moves::Compiled;
use winproof_verify::{Result, Winner};

/// Returns `None` if play may go on for ever, which only backward analysis can settle.
pub fn solve(space: &mut Interned, rules: &mut Compiled, root: Key) -> Result<Option<Winner>> {
    let mut path = Vec::new();
    let outcome = walk(space, rules, root, &mut path);
    for (key, _) in path {
        space.set_mark(key, Mark::Unknown);
    }
    outcome.map(|()| space.mark(root).winner())
}

/// `path` holds each open position, with where its untried options start.
fn walk(
    space: &mut Interned,
    rules: &mut Compiled,
    root: Key,
    path: &mut Vec<(Key, usize)>,
) -> Result<()> {
    let mut untried = vec![root];
    loop {
        let base = path.last().map_or(0, |(_, base)| *base);
        let next = untried[base..].last().map(|key| (*key, space.mark(*key)));
        match next {
            Some((_, Mark::Won)) => drop(untried.pop()),
            Some((key, Mark::Unknown)) if !space.has_outgrown(key, root) => {
                let base = untried.len();
                if let Some(winner) = space.probe(rules, key, &mut untried)? {
                    space.set_mark(key, Mark::of(winner));
                    untried.truncate(base);
                } else {
                    space.set_mark(key, Mark::Open);
                    space.order(&mut untried[base..]);
                    path.push((key, base));
                }
                rules
                    .meter()
                    .hold(space.bytes() + 8 * untried.len() + 16 * path.len())?;
            }
            Some((_, Mark::Lost)) | None => {
                let Some((key, _)) = path.pop() else {
                    return Ok(());
                };
                space.set_mark(
                    key,
                    if next.is_some() {
                        Mark::Won
                    } else {
                        Mark::Lost
                    },
                );
                untried.truncate(base);
            }
            Some(_) => return Ok(()),
        }
    }
}
