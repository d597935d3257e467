//! The plain search as a method of the plan.

use super::Extraction;
use crate::engine::moves::Compiled;
use crate::engine::search::Search;
use crate::engine::task::{Extent, Polish, Searcher};
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Game;
use winproof_verify::{Evidence, Limits, Result, Winner};

pub fn open_search<'a>(game: &'a Game, limits: &Limits) -> Box<dyn Searcher + 'a> {
    Box::new(Search::new(game, limits))
}

impl Searcher for Search<'_> {
    fn rules(&mut self) -> &mut Compiled {
        &mut self.rules
    }

    fn focus(&mut self, roots: &[Position]) {
        Search::focus(self, roots);
    }

    fn winner(&mut self, position: &[i64]) -> Result<Winner> {
        Search::winner(self, position)
    }

    fn winning_move(&mut self, position: &[i64]) -> Result<Option<Position>> {
        Search::winning_move(self, position)
    }

    fn has_grown(&self) -> bool {
        Search::has_grown(self)
    }

    fn extent(&self) -> Option<Extent> {
        Search::extent(self)
    }

    fn evidence(&mut self, positions: &[Position], polish: Polish) -> Result<Vec<Evidence>> {
        Search::focus(self, positions);
        let extraction = Extraction {
            game: self.game,
            positions,
            polish,
        };
        self.run(positions, extraction)
    }
}
