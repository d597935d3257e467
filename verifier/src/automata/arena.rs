//! The rules of a game as automata, where every position has the same number of sizes.

use super::term::beyond;
use super::{Arithmetic, Dfa, Ends, Formulas, Logic, Term, Track};
use crate::error::{Placed, Result};
use crate::syntax::{Expr, Move, Op, Place, Write};

/// One move line, as a relation between a position and the next. Heaps are taken from the first tracks.
pub struct Step {
    pub relation: Dfa,
    /// The tracks of the next position. A size that the move leaves alone keeps its track.
    pub after: Vec<Track>,
    /// The new tracks among those.
    pub results: Vec<Track>,
    /// How many heaps the move takes.
    pub heaps: usize,
}

impl Logic<'_> {
    fn step(&self, line: &Move, scope: &[Term]) -> Result<Step> {
        let layout = &self.rules.game.layout;
        let before = &self.position;
        let length = layout.collection(before).len();
        let heaps = line.heaps().len();
        // Where each new number goes: state variables, heaps, cells, and then the player.
        let mut changed = Vec::new();
        for variable in &line.pattern[..line.assigned] {
            changed.push(length + variable.slot - layout.first_state_slot());
        }
        changed.extend(0..heaps);
        if !line.writes.is_empty() {
            changed.extend(0..length);
        }
        if layout.mover.is_some() {
            changed.push(before.len() - 1);
        }
        let results = self.variables(changed.len());
        let mut after = before.clone();
        for (place, result) in changed.iter().zip(&results) {
            after[*place] = *result;
        }

        let scope = [scope, &Term::variables(&before[..heaps])].concat();
        let moves = self.some_move(line, &scope, &|scope| {
            let mut values = self.numbers(&line.results, scope)?;
            let (cells, is_move) = self.written(&line.writes, scope)?;
            values.extend(cells);
            if layout.mover.is_some() {
                values.push(self.apply(Op::Subtract, &Term::constant(3), &self.mover()?)?);
            }
            self.and(
                &is_move,
                &self.all_equal(&Term::variables(&results), &values)?,
            )
        })?;
        let relation =
            self.kept(self.and(&moves, &self.is_position(&Term::variables(&after))?)?)?;
        Ok(Step {
            relation,
            after,
            results,
            heaps,
        })
    }

    /// The cells after some writes, if there are any, and where those are all inside the board and on different cells.
    fn written(&self, writes: &[Write], scope: &[Term]) -> Result<(Vec<Term>, Dfa)> {
        let mut is_move = Dfa::constant(true);
        if writes.is_empty() {
            return Ok((Vec::new(), is_move));
        }
        let mut cells = Term::variables(self.cells()?);
        let mut earlier: Vec<Vec<Term>> = Vec::new();
        for Write { place, value } in writes {
            let value = value
                .as_ref()
                .expect("only a row of any length loses cells");
            match place {
                Place::Each(_) => {
                    for (cell, indices) in cells.iter_mut().zip(self.cell_indices()) {
                        *cell = self.number(value, &[scope, &indices].concat())?;
                    }
                }
                Place::At(indices) => {
                    let indices = self.numbers(indices, scope)?;
                    let value = self.number(value, scope)?;
                    let mut is_inside = Dfa::constant(false);
                    for (cell, place) in cells.iter_mut().zip(self.cell_indices()) {
                        let is_here = self.all_equal(&indices, &place)?;
                        is_inside = self.or(&is_inside, &is_here)?;
                        *cell = self.choose(is_here, value.clone(), cell.clone())?;
                    }
                    let repeats = self.any(&earlier, |other| self.all_equal(&indices, other))?;
                    is_move = self.and(&is_move, &self.without(&is_inside, &repeats)?)?;
                    earlier.push(indices);
                }
            }
        }
        Ok((cells, is_move))
    }
}

/// A whole game. Every set reads its positions on `tracks`, which are 0, 1, 2, …
pub struct Arena<'a> {
    logic: &'a Logic<'a>,
    pub tracks: Vec<Track>,
    pub steps: Vec<Step>,
    pub ends: Ends,
}

impl<'a> Arena<'a> {
    pub fn new(logic: &'a Logic<'a>) -> Result<Arena<'a>> {
        let game = logic.rules.game;
        let Some(length) = game.layout.collection.length() else {
            return beyond("any number of heaps or cells").at(game.layout.spans[0]);
        };
        let tracks = logic.position.clone();
        logic.budget.limits.allow_tracks(tracks.len())?;
        let scope = logic.scope(game.reads_summary)?;
        let mut ends = Ends::new(logic.is_position(&Term::variables(&tracks))?);
        ends.apply(logic, &game.endings, &scope)?;
        let mut steps = Vec::new();
        for line in &game.moves {
            if line.heaps().len() <= length {
                steps.push(logic.step(line, &scope)?);
            }
        }
        let mut arena = Arena {
            logic,
            tracks,
            steps,
            ends,
        };
        let has_move = arena.some_step(|_| Ok(Dfa::constant(true)))?;
        arena.ends.apply_stuck(logic, has_move, &scope)?;
        Ok(arena)
    }

    /// The unfinished positions with a move that `test` accepts.
    pub fn some_step(&self, test: impl Fn(&Step) -> Result<Dfa>) -> Result<Dfa> {
        let logic = self.logic;
        let found = logic.any(&self.steps, |step| {
            let moves = logic.and(&step.relation, &test(step)?)?;
            self.for_any_heaps(logic.exists_all(moves, &step.results)?, step.heaps)
        })?;
        logic.and(&self.ends.unfinished, &found)
    }

    /// Lets the heaps on the first tracks be any of the heaps, by swapping each in turn with every later one.
    pub fn for_any_heaps(&self, mut set: Dfa, chosen: usize) -> Result<Dfa> {
        let heaps = self.logic.rules.game.layout.collection(&self.tracks).len();
        for i in (0..chosen).rev() {
            set = self.logic.any(i..heaps, |j| self.logic.swap(&set, i, j))?;
        }
        Ok(set)
    }

    /// The positions with an option in `set`. Any other tracks that it reads stay as they are.
    pub fn moves_into(&self, set: &Dfa) -> Result<Dfa> {
        self.some_step(|step| {
            self.logic
                .relabel(set, |track| *step.after.get(track).unwrap_or(&track))
        })
    }

    /// The entries of a measure, at the position on some tracks.
    pub fn measure(&self, entries: &[Expr], tracks: &[Track]) -> Result<Vec<Term>> {
        entries
            .iter()
            .map(|entry| self.logic.measure(entry, tracks))
            .collect()
    }

    /// The positions where an entry of the measure is below 0.
    pub fn negative(&self, measure: &[Expr]) -> Result<Dfa> {
        let are_natural = self
            .logic
            .all_at_least(&self.measure(measure, &self.tracks)?, 0)?;
        self.logic.without(&self.ends.positions, &are_natural)
    }

    /// The positions with a move on which the measure does not fall.
    pub fn no_fall(&self, measure: &[Expr]) -> Result<Dfa> {
        let before = self.measure(measure, &self.tracks)?;
        self.some_step(|step| {
            let after = self.measure(measure, &step.after)?;
            self.logic.is_below(&after, &before).map(Dfa::not)
        })
    }
}
