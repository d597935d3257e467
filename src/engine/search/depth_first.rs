//! Memoised search that stops at the first winning move. Its stack is on the heap, so games may be any depth.

use super::space::{Key, Mark};
use super::store::Store;
use crate::engine::moves::Compiled;
use winproof_verify::{Result, Winner};

/// Which way the sizes are expected to go as the end nears.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Down,
    Up,
}

pub enum Outcome {
    Solved(Winner),
    /// Play can return to a position, which only backward analysis can settle.
    Cycle,
    /// The sizes were expected to go down, and went far up.
    Growth,
}

pub fn solve(
    store: &mut Store,
    rules: &mut Compiled,
    root: Key,
    heading: Heading,
) -> Result<Outcome> {
    let mut path = Vec::new();
    let outcome = walk(store, rules, root, heading, &mut path);
    for Frame { key, .. } in path {
        store.set_mark(key, Mark::Unknown);
    }
    outcome
}

/// A position on the path of the search.
struct Frame {
    key: Key,
    /// Where its untried options start.
    base: usize,
    /// What it comes to unless an untried option is lost.
    at_least: Mark,
}

fn walk(
    store: &mut Store,
    rules: &mut Compiled,
    root: Key,
    heading: Heading,
    path: &mut Vec<Frame>,
) -> Result<Outcome> {
    let mut untried = vec![root];
    loop {
        let base = path.last().map_or(0, |frame| frame.base);
        let next = untried[base..].last().map(|key| (*key, store.mark(*key)));
        let verdict = match next {
            Some((_, Mark::Open)) => return Ok(Outcome::Cycle),
            Some((_, Mark::Drawn)) => {
                untried.pop();
                if let Some(frame) = path.last_mut() {
                    frame.at_least = Mark::Drawn;
                }
                continue;
            }
            Some((_, Mark::Won)) => {
                untried.pop();
                continue;
            }
            Some((key, Mark::Unknown)) => {
                if heading == Heading::Down && store.has_outgrown(key, root) {
                    return Ok(Outcome::Growth);
                }
                let base = untried.len();
                if let Some(winner) = store.probe(rules, key, &mut untried)? {
                    store.set_mark(key, Mark::of(winner));
                    untried.truncate(base);
                } else {
                    store.set_mark(key, Mark::Open);
                    store.order(&mut untried[base..]);
                    if heading == Heading::Up {
                        untried[base..].reverse();
                    }
                    path.push(Frame {
                        key,
                        base,
                        at_least: Mark::Lost,
                    });
                }
                let own_bytes = 8 * untried.len() + size_of::<Frame>() * path.len();
                rules.meter().hold(store.bytes() + own_bytes)?;
                continue;
            }
            Some((_, Mark::Lost)) => Mark::Won,
            None => path.last().map_or(Mark::Lost, |frame| frame.at_least),
        };
        let Some(Frame { key, .. }) = path.pop() else {
            let winner = store.mark(root).winner();
            return Ok(winner.map_or(Outcome::Cycle, Outcome::Solved));
        };
        store.set_mark(key, verdict);
        untried.truncate(base);
    }
}
