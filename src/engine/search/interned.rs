//! The search for any game: depth first, until play is seen to cycle or to grow, and then by backward analysis.

use super::backward::Backward;
use super::depth_first;
use super::space::{Key, Mark, Space};
use super::store::Store;
use crate::engine::moves::Compiled;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Error, Result, Winner};

pub struct Interned {
    store: Store,
    /// Present once play has been seen to cycle or to grow.
    backward: Option<Backward>,
}

impl Interned {
    pub fn new(game: &Game) -> Interned {
        Interned {
            store: Store::new(game),
            backward: None,
        }
    }

    /// Adds advice to a refusal, if the search was going to ever larger positions.
    fn explain(&self, error: Box<Error>, root: Key) -> Box<Error> {
        let total = |key: Key| {
            self.position(key)
                .iter()
                .map(|size| i128::from(*size))
                .sum::<i128>()
        };
        if error.status() != 3 || total(self.store.len() as Key - 1) <= 4 * total(root) + 100 {
            return error;
        }
        let advice = "the sizes keep growing, so endlessly many positions may be reachable: \
            add a bound, as in `state n where n <= 1000` or `if total < 1000` on the move that adds tokens";
        Box::new(Error::Undecided {
            cause: format!("{}; {advice}", error.cause()),
            span: None,
        })
    }
}

impl Space for Interned {
    const IS_ACYCLIC: bool = false;

    fn key(&mut self, position: &[i64]) -> Key {
        self.store.key(position)
    }

    fn position(&self, key: Key) -> Position {
        self.store.position(key)
    }

    fn expand(
        &mut self,
        rules: &mut Compiled,
        key: Key,
        options: &mut Vec<Key>,
    ) -> Result<Option<Winner>> {
        self.store.expand(rules, key, options)
    }

    #[inline]
    fn mark(&self, key: Key) -> Mark {
        self.store.mark(key)
    }

    fn solve(&mut self, rules: &mut Compiled, key: Key) -> Result<Winner> {
        if let Some(winner) = self.mark(key).winner() {
            return Ok(winner);
        }
        if self.backward.is_none()
            && let Some(winner) = depth_first::solve(&mut self.store, rules, key)?
        {
            return Ok(winner);
        }
        let backward = self.backward.get_or_insert_default();
        let outcome = backward.solve(&mut self.store, rules, key);
        outcome.map_err(|error| self.explain(error, key))
    }

    fn set_mark(&mut self, key: Key, mark: Mark) {
        self.store.set_mark(key, mark);
    }

    fn is_progress(&self, from: Key, to: Key) -> bool {
        self.store.is_progress(from, to)
    }

    fn is_worth_exploring(&self) -> bool {
        self.backward.is_none()
    }

    fn solved(&self) -> usize {
        self.store.solved()
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }
}
