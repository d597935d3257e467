//! The table of losing positions of a game of `heaps N` or `state`.

use super::diagram::{Diagrams, EMPTY, Set};
use super::guess::Sample;
use super::halving::{Halving, Part};
use super::moves::Moves;
use crate::engine::closed_form::measure;
use winproof_verify::Result;
use winproof_verify::automata::{Arena, Arithmetic, Dfa, Logic, Term};
use winproof_verify::syntax::Comparison::{AtLeast, Equal};

pub struct Positions<'a> {
    logic: &'a Logic<'a>,
    board: Arena<'a>,
    pub measure: Vec<String>,
    moves: Moves,
    halving: Option<Halving>,
}

impl<'a> Positions<'a> {
    /// `logic` reads the most significant digit first.
    pub fn new(logic: &'a Logic, board: Arena<'a>, measure: Vec<String>) -> Result<Positions<'a>> {
        let moves = Moves::new(logic, &board)?;
        Ok(Positions {
            logic,
            board,
            measure,
            halving: moves.lower_the_leading_digits().then(|| Halving::new(0)),
            moves,
        })
    }

    /// Solves the positions of `depth` digits. The table has fewer digits if play can lead from those to larger ones.
    pub fn table(&mut self, diagrams: &mut Diagrams, depth: u8) -> Result<Sample> {
        let (open, lost) = (
            self.accepted(diagrams, &self.board.ends.unfinished, depth)?,
            self.accepted(diagrams, &self.board.ends.lost, depth)?,
        );
        if let Some(halving) = &mut self.halving {
            let whole = Part {
                depth,
                inner_moves: self.moves.starts.clone(),
                open,
                lost,
            };
            return Ok(Sample {
                set: halving.losing(diagrams, &mut self.moves, whole)?,
                depth,
            });
        }
        let mut unknown = self.escaping(diagrams, open, depth)?;
        let open = diagrams.without(open, unknown)?;
        let mut table = Sample {
            set: self.sieve(diagrams, open, lost, depth)?,
            depth,
        };
        while unknown != EMPTY && table.depth > 0 {
            (unknown, table) = (diagrams.part(unknown, 0), table.shorter(diagrams));
        }
        Ok(table)
    }

    /// The positions of `depth` digits in a set. Words that are no numbers stay out of every table.
    fn accepted(&self, diagrams: &mut Diagrams, set: &Dfa, depth: u8) -> Result<Set> {
        let accepted = diagrams.accepted(set, depth)?;
        if self.logic.numeration.is_base() {
            return Ok(accepted);
        }
        let any_word = self
            .logic
            .explore(self.board.tracks.clone(), [0], |_, _| [0], |_| true)?;
        let numbers = diagrams.accepted(&self.logic.only_numbers(&any_word)?, depth)?;
        diagrams.intersection(accepted, numbers)
    }

    /// The positions from which play can reach a size of more than `depth` digits.
    fn escaping(&mut self, diagrams: &mut Diagrams, open: Set, depth: u8) -> Result<Set> {
        let (logic, bound) = (self.logic, Term::constant(diagrams.bound(depth)));
        let too_large = |size: &usize| logic.compare(&Term::variable(*size), AtLeast, &bound);
        let leaving = self
            .board
            .some_step(|step| logic.any(&step.results, too_large))?;
        let (mut escaping, mut known) = (self.accepted(diagrams, &leaving, depth)?, EMPTY);
        while escaping != known {
            known = escaping;
            let earlier = self.moves.leading_into(diagrams, known, depth)?;
            let earlier = diagrams.intersection(earlier, open)?;
            escaping = diagrams.union(known, earlier)?;
        }
        Ok(escaping)
    }

    /// Goes up the measure. A position that is still open when its options are settled is losing, and strikes out
    /// every position that can move to it.
    fn sieve(&mut self, diagrams: &mut Diagrams, open: Set, lost: Set, depth: u8) -> Result<Set> {
        let logic = self.logic;
        let height = logic.measure(
            &measure::parse(logic, &self.measure[0])?,
            &self.board.tracks,
        )?;
        let winning = self.moves.leading_into(diagrams, lost, depth)?;
        let (mut open, mut losing) = (diagrams.without(open, winning)?, lost);
        let mut next_height =
            measure::least(logic, &self.board.ends.unfinished, &height)?.unwrap_or(0);
        // Outside base k a sum is costly to compare, so that is done once, with the height on a track of its own.
        let track = logic.variable();
        let on_track = (!logic.numeration.is_base())
            .then(|| logic.compare(&height, Equal, &Term::variable(track)));
        let on_track = on_track.transpose()?;
        let at_height = |wanted: Term| match &on_track {
            Some(heights) => {
                let is_wanted = logic.compare(&Term::variable(track), Equal, &wanted)?;
                logic.exists(&logic.and(heights, &is_wanted)?, track)
            }
            None => logic.compare(&height, Equal, &wanted),
        };
        while open != EMPTY {
            let level = diagrams.accepted(&at_height(Term::constant(next_height))?, depth)?;
            let mut level = diagrams.intersection(level, open)?;
            while level != EMPTY {
                let has_inner_moves = self.measure.len() > 1;
                let waiting = if has_inner_moves {
                    self.moves.leading_into(diagrams, level, depth)?
                } else {
                    EMPTY
                };
                let found = diagrams.without(level, waiting)?;
                let winning = self.moves.leading_into(diagrams, found, depth)?;
                let settled = diagrams.union(found, winning)?;
                losing = diagrams.union(losing, found)?;
                (open, level) = (
                    diagrams.without(open, settled)?,
                    diagrams.without(level, settled)?,
                );
                diagrams.budget.spend(100)?;
            }
            next_height += 1;
        }
        Ok(losing)
    }
}
