//! Memoised search that stops at the first winning move. Its stack is on the heap, so games may be any depth.

use super::space::{Key, Mark};
use super::store::Store;
use crate::engine::moves::Compiled;
use winproof_verify::{Result, Winner};

/// Returns `None` if play may go on for ever, which only backward analysis can settle.
pub fn solve(store: &mut Store, rules: &mut Compiled, root: Key) -> Result<Option<Winner>> {
    let mut path = Vec::new();
    let outcome = walk(store, rules, root, &mut path);
    for (key, _) in path {
        store.set_mark(key, Mark::Unknown);
    }
    outcome.map(|()| store.mark(root).winner())
}

/// `path` holds each open position, with where its untried options start.
fn walk(
    store: &mut Store,
    rules: &mut Compiled,
    root: Key,
    path: &mut Vec<(Key, usize)>,
) -> Result<()> {
    let mut untried = vec![root];
    loop {
        let base = path.last().map_or(0, |(_, base)| *base);
        let next = untried[base..].last().map(|key| (*key, store.mark(*key)));
        match next {
            Some((_, Mark::Won)) => drop(untried.pop()),
            Some((key, Mark::Unknown)) if !store.has_outgrown(key, root) => {
                let base = untried.len();
                if let Some(winner) = store.probe(rules, key, &mut untried)? {
                    store.set_mark(key, Mark::of(winner));
                    untried.truncate(base);
                } else {
                    store.set_mark(key, Mark::Open);
                    store.order(&mut untried[base..]);
                    path.push((key, base));
                }
                rules
                    .meter()
                    .hold(store.bytes() + 8 * untried.len() + 16 * path.len())?;
            }
            Some((_, Mark::Lost)) | None => {
                let Some((key, _)) = path.pop() else {
                    return Ok(());
                };
                store.set_mark(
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
