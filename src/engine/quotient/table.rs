//! Reads a quotient that the verifier has accepted.

use winproof_verify::QuotientTable;

#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a QuotientTable);

impl Reader<'_> {
    pub fn class(self, heap: i64) -> Option<u32> {
        let classes = &self.0.classes;
        let heap = usize::try_from(heap).ok()?;
        let Some(beyond) = heap.checked_sub(classes.len()) else {
            return Some(classes[heap]);
        };
        let period = self.0.period?;
        Some(classes[classes.len() - period + beyond % period])
    }

    pub fn next(self, state: u32, class: u32) -> u32 {
        self.0.transitions[state as usize][class as usize]
    }

    /// The state after adding some heaps, if they all have a class.
    pub fn add(self, state: u32, heaps: &[i64]) -> Option<u32> {
        heaps.iter().try_fold(state, |state, heap| {
            Some(self.next(state, self.class(*heap)?))
        })
    }

    pub fn is_losing(self, state: u32) -> bool {
        self.0.accepting.contains(&state)
    }
}
