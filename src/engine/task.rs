//! What a method of the [plan](super::plan) is given, and what it gives back.

use crate::engine::moves::Compiled;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Evidence, Limits, Result, Winner};

/// What a method that reasons about many positions at once is asked to settle.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// Its claims are part of the task.
    pub game: &'a Game,
    /// The starts, and any other position that is being asked about.
    pub positions: &'a [Position],
    /// Whether the claims about all sizes come first, and not the positions.
    pub is_for_claims: bool,
    /// The user's limits, with the steps cut to the method's share.
    pub limits: Limits,
}

/// Puts evidence to the verifier. A method ends with the first offer that is accepted, and may follow one that is
/// rejected with a better one.
pub type Offer<'a> = dyn FnMut(Vec<Evidence>) -> Result<()> + 'a;

/// How hard to work for a small strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polish {
    Quick,
    Smallest,
}

/// How far a search has gone.
pub struct Extent {
    pub positions: usize,
    /// The greatest that each size has been. Heaps are matched from the largest down.
    pub largest: Vec<i64>,
}

/// A method that settles positions one by one, and remembers what it has solved.
///
/// It pays for all its work at the meter of `rules`. When that runs out it fails, and may later be asked to go on.
pub trait Searcher {
    fn rules(&mut self) -> &mut Compiled;

    /// Names the positions that will be asked about. Others still may be.
    fn focus(&mut self, roots: &[Position]);

    fn winner(&mut self, position: &[i64]) -> Result<Winner>;

    /// A winning move, of those that are sure to end the game if the winner keeps to them.
    fn winning_move(&mut self, position: &[i64]) -> Result<Option<Position>>;

    /// Whether play has led far beyond the sizes that were asked about, so that the search may never end.
    fn has_grown(&self) -> bool {
        false
    }

    /// For telling the user what was tried. It may be slow.
    fn extent(&self) -> Option<Extent> {
        None
    }

    /// Evidence that settles every one of the positions.
    fn evidence(&mut self, positions: &[Position], polish: Polish) -> Result<Vec<Evidence>>;
}
