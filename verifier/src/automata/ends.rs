//! Where a game is over, and with what result.

use super::{Builder, Dfa, Formulas, Term};
use crate::error::Result;
use crate::syntax::Comparison::Equal;
use crate::syntax::{Ending, Verdict};
use crate::winner::Winner;

/// Some positions, cut into four by how they have ended for the player to move.
pub struct Ends {
    pub positions: Dfa,
    pub unfinished: Dfa,
    pub won: Dfa,
    pub lost: Dfa,
    pub drawn: Dfa,
}

impl Ends {
    /// Before the endings are read, nothing is finished.
    pub(super) fn new(positions: Dfa) -> Ends {
        Ends {
            unfinished: positions.clone(),
            positions,
            won: Dfa::constant(false),
            lost: Dfa::constant(false),
            drawn: Dfa::constant(false),
        }
    }

    /// Tries some endings in order on the unfinished positions.
    pub(super) fn apply<'a>(
        &mut self,
        logic: &impl Formulas<'a>,
        endings: &[Ending],
        scope: &[Term],
    ) -> Result<()> {
        for ending in endings {
            let ended = logic.narrow(self.unfinished.clone(), &ending.condition, true, scope)?;
            match ending.verdict {
                Verdict::ForMover(result) => self.finish(logic, &ended, result)?,
                Verdict::WonBy(player) => {
                    let winner_moves = logic.is(&logic.mover()?, Equal, player)?;
                    self.finish(logic, &logic.and(&ended, &winner_moves)?, Winner::First)?;
                    self.finish(
                        logic,
                        &logic.without(&ended, &winner_moves)?,
                        Winner::Second,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Finishes all but the unfinished positions that have a move, by the `stuck:` lines or else as usual.
    pub(super) fn apply_stuck<'a>(
        &mut self,
        logic: &impl Formulas<'a>,
        has_move: Dfa,
        scope: &[Term],
    ) -> Result<()> {
        let game = logic.rules().game;
        self.unfinished = logic.without(&self.unfinished, &has_move)?;
        self.apply(logic, &game.stuck, scope)?;
        self.finish(logic, &self.unfinished.clone(), game.usual_winner())?;
        self.unfinished = has_move;
        Ok(())
    }

    fn finish(&mut self, builder: &Builder, ended: &Dfa, result: Winner) -> Result<()> {
        self.unfinished = builder.without(&self.unfinished, ended)?;
        let finished = match result {
            Winner::First => &mut self.won,
            Winner::Second => &mut self.lost,
            Winner::Draw => &mut self.drawn,
        };
        *finished = builder.or(finished, ended)?;
        Ok(())
    }
}
