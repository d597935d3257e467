//! The rules of a game as automata: its positions, endings and moves, for all sizes at once.

use super::formula::Test;
use super::term::beyond;
use super::{Dfa, Logic, Term, Track};
use crate::cost;
use crate::error::{Error, Fault, Result};
use crate::syntax::Comparison::{AtLeast, Equal, Less};
use crate::syntax::{Ending, Expr, Move, Op, Place, Range, SUMMARIES, Variable, Verdict, Write};
use crate::winner::Winner;

impl Logic<'_> {
    /// Accepts where some choice of the `for` variables passes the guard, and gives a scope that `test` accepts.
    fn some_candidate(
        &self,
        line: &Move,
        ranges: &[(Variable, Range)],
        scope: &[Term],
        test: Test,
    ) -> Result<Dfa> {
        if let Some(((_, range), later)) = ranges.split_first() {
            let rest = |scope: &[Term]| self.some_candidate(line, later, scope, test);
            let found = self.some(Some(range), scope, &rest);
            // Automata cannot express `k * k`, but they can for each k in turn.
            if let Err(error) = &found
                && let Error::Undecided { cause, .. } = &**error
                && cause.fault == Fault::BeyondAutomata
                && let Some(values) = self.few_values(range, scope)?
            {
                return self.any(values, |value| rest(&[scope, &[value]].concat()));
            }
            return found;
        }
        let guard = self.all(&line.guard, |guard| self.condition(guard, scope))?;
        self.and(&guard, &test(scope)?)
    }

    /// Every value of a range, if it is a list or a short interval of constants.
    fn few_values(&self, range: &Range, scope: &[Term]) -> Result<Option<Vec<Term>>> {
        let [low, high] = match range {
            Range::List(items) => return self.numbers(items, scope).map(Some),
            Range::Interval(ends) => &**ends,
        };
        let ends = self.constant(low, scope)?.zip(self.constant(high, scope)?);
        let short =
            ends.filter(|(low, high)| high.saturating_sub(*low) < cost::automata::MOST_CASES);
        Ok(short.map(|(low, high)| (low..=high).map(Term::constant).collect()))
    }

    /// Where heaps are independent, accepts those on track `size` that have a move whose results `test` accepts.
    pub fn heap_moves(&self, size: Track, test: Test) -> Result<Dfa> {
        let heap = Term::variable(size);
        let mut scope = vec![Term::constant(0); SUMMARIES.len()];
        scope.push(heap.clone());
        let moves = self.any(&self.rules.game.moves, |line| {
            self.some_candidate(line, &line.ranges, &scope, &|scope| {
                let results = self.numbers(&line.results, scope)?;
                self.and(&self.all_at_least(&results, 0)?, &test(&results)?)
            })
        })?;
        self.and(&moves, &self.all_at_least(&[heap], 1)?)
    }

    /// The cells after some writes, and where those writes are all inside the board and on different cells.
    fn written(&self, writes: &[Write], scope: &[Term]) -> Result<(Vec<Term>, Dfa)> {
        let places = self.cell_indices();
        let mut cells = Term::variables(self.rules.game.layout.collection(&self.position));
        let mut is_move = Dfa::constant(true);
        let mut earlier: Vec<Vec<Term>> = Vec::new();
        for Write { place, value } in writes {
            let Some(value) = value else {
                return beyond(None, "a row that loses a cell");
            };
            match place {
                Place::Each(_) => {
                    for (cell, indices) in cells.iter_mut().zip(&places) {
                        *cell = self.number(value, &[scope, indices].concat())?;
                    }
                }
                Place::At(indices) => {
                    let indices = self.numbers(indices, scope)?;
                    let value = self.number(value, scope)?;
                    let mut is_inside = Dfa::constant(false);
                    for (cell, place) in cells.iter_mut().zip(&places) {
                        let is_here = self.all_equal(&indices, place)?;
                        is_inside = self.or(&is_inside, &is_here)?;
                        *cell = self.choose(is_here, vec![value.clone(), cell.clone()])?;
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

impl Step {
    fn new(logic: &Logic, line: &Move, scope: &[Term]) -> Result<Step> {
        let layout = &logic.rules.game.layout;
        let before = &logic.position;
        let length = layout.collection(before).len();
        let heaps = line.heaps().len();
        // Where each new number goes: state variables, heaps, cells, and then the player.
        let assigned = line.pattern[..line.assigned].iter();
        let mut changed: Vec<_> = assigned
            .map(|variable| length + variable.slot - layout.first_state_slot())
            .collect();
        changed.extend(0..heaps);
        changed.extend(if line.writes.is_empty() {
            0..0
        } else {
            0..length
        });
        changed.extend(layout.mover.as_ref().map(|_| before.len() - 1));
        let results: Vec<Track> = changed.iter().map(|_| logic.variable()).collect();
        let mut after = before.clone();
        for (place, result) in changed.iter().zip(&results) {
            after[*place] = *result;
        }

        let scope = [scope, &Term::variables(&before[..heaps])].concat();
        let mut relation = logic.some_candidate(line, &line.ranges, &scope, &|scope| {
            let mut values = logic.numbers(&line.results, scope)?;
            let mut is_move = Dfa::constant(true);
            if !line.writes.is_empty() {
                let cells;
                (cells, is_move) = logic.written(&line.writes, scope)?;
                values.extend(cells);
            }
            if layout.mover.is_some() {
                values.push(logic.apply(
                    Op::Subtract,
                    &Term::constant(3),
                    &logic.mover(line.span)?,
                    None,
                )?);
            }
            logic.and(
                &is_move,
                &logic.all_equal(&Term::variables(&results), &values)?,
            )
        })?;
        if let Some(player) = line.by {
            let is_turn =
                logic.compare(&logic.mover(line.span)?, Equal, &Term::constant(player))?;
            relation = logic.and(&relation, &is_turn)?;
        }
        relation = logic.and(&relation, &logic.is_position(&Term::variables(&after))?)?;
        let transitions = relation.states().len() * relation.letters().len();
        logic
            .rules
            .budget
            .keep(cost::automata::TRANSITION_BYTES * transitions)?;
        Ok(Step {
            relation,
            after,
            results,
            heaps,
        })
    }
}

/// A game whose positions all have the same number of sizes. Every set reads them on `tracks`, which are 0, 1, 2, …
pub struct Arena<'a> {
    logic: &'a Logic<'a>,
    pub tracks: Vec<Track>,
    pub steps: Vec<Step>,
    pub positions: Dfa,
    pub unfinished: Dfa,
    /// The finished games that the player to move has lost.
    pub lost: Dfa,
    /// The finished games that nobody has won.
    pub drawn: Dfa,
}

impl<'a> Arena<'a> {
    pub fn new(logic: &'a Logic<'a>) -> Result<Arena<'a>> {
        let game = logic.rules.game;
        let Some(length) = game.layout.collection.length() else {
            return beyond(Some(game.layout.spans[0]), "any number of heaps or cells");
        };
        let tracks = logic.position.clone();
        logic.rules.budget.limits.allow_tracks(tracks.len())?;
        let scope = logic.scope(game.reads_summary)?;
        let positions = logic.is_position(&Term::variables(&tracks))?;
        let mut arena = Arena {
            logic,
            tracks,
            steps: Vec::new(),
            unfinished: positions.clone(),
            positions,
            lost: Dfa::constant(false),
            drawn: Dfa::constant(false),
        };
        // Until it is known which positions have a move, all that no ending stops count as unfinished.
        arena.unfinished = arena.apply_endings(&game.endings, arena.positions.clone(), &scope)?;
        for line in game
            .moves
            .iter()
            .filter(|line| line.heaps().len() <= length)
        {
            arena.steps.push(Step::new(logic, line, &scope)?);
        }
        let has_move = arena.some_step(|_| Ok(Dfa::constant(true)))?;
        let stuck = logic.without(&arena.unfinished, &has_move)?;
        let ends_as_usual = arena.apply_endings(&game.stuck, stuck, &scope)?;
        if !game.misere {
            arena.lost = logic.or(&arena.lost, &ends_as_usual)?;
        }
        arena.unfinished = has_move;
        Ok(arena)
    }

    /// Tries endings in order on the `open` positions, and returns those where none applies.
    fn apply_endings(&mut self, endings: &[Ending], mut open: Dfa, scope: &[Term]) -> Result<Dfa> {
        let logic = self.logic;
        for Ending {
            verdict,
            condition,
            span,
        } in endings
        {
            let holds = logic.condition(condition, scope)?;
            let ended = logic.and(&open, &holds)?;
            match verdict {
                Verdict::ForMover(Winner::First) => {}
                Verdict::ForMover(Winner::Second) => self.lost = logic.or(&self.lost, &ended)?,
                Verdict::ForMover(Winner::Draw) => self.drawn = logic.or(&self.drawn, &ended)?,
                Verdict::WonBy(player) => {
                    let winner_moves =
                        logic.compare(&logic.mover(*span)?, Equal, &Term::constant(*player))?;
                    self.lost = logic.or(&self.lost, &logic.without(&ended, &winner_moves)?)?;
                }
            }
            open = logic.without(&open, &holds)?;
        }
        Ok(open)
    }

    /// The unfinished positions with a move that `test` accepts.
    pub fn some_step(&self, test: impl Fn(&Step) -> Result<Dfa>) -> Result<Dfa> {
        let logic = self.logic;
        let found = logic.any(&self.steps, |step| {
            let mut moves = logic.and(&step.relation, &test(step)?)?;
            for result in step.results.iter().rev() {
                moves = logic.exists(&moves, *result)?;
            }
            self.for_any_heaps(moves, step.heaps)
        })?;
        logic.and(&self.unfinished, &found)
    }

    /// Lets the heaps on the first tracks be any of the heaps, by swapping each in turn with every later one.
    fn for_any_heaps(&self, mut set: Dfa, chosen: usize) -> Result<Dfa> {
        let heaps = self.logic.rules.game.layout.collection(&self.tracks).len();
        for i in (0..chosen).rev() {
            set = self.logic.any(i..heaps, |j| {
                self.logic.relabel(&set, |track| {
                    if track == i {
                        j
                    } else if track == j {
                        i
                    } else {
                        track
                    }
                })
            })?;
        }
        Ok(set)
    }

    /// The positions with an option in `set`.
    pub fn moves_into(&self, set: &Dfa) -> Result<Dfa> {
        self.some_step(|step| self.logic.relabel(set, |track| step.after[track]))
    }

    /// The positions where an entry of the measure is below 0.
    pub fn negative(&self, measure: &[Expr]) -> Result<Dfa> {
        let logic = self.logic;
        let is_natural = |entry| {
            logic.compare(
                &logic.measure(entry, &self.tracks)?,
                AtLeast,
                &Term::constant(0),
            )
        };
        logic.without(&self.positions, &logic.all(measure, is_natural)?)
    }

    /// The positions with a move on which the measure does not fall, lexicographically.
    pub fn no_fall(&self, measure: &[Expr]) -> Result<Dfa> {
        let logic = self.logic;
        self.some_step(|step| {
            let mut falls = Dfa::constant(false);
            for entry in measure.iter().rev() {
                let old = logic.measure(entry, &self.tracks)?;
                let new = logic.measure(entry, &step.after)?;
                let falls_later = logic.and(&logic.compare(&new, Equal, &old)?, &falls)?;
                falls = logic.or(&logic.compare(&new, Less, &old)?, &falls_later)?;
            }
            Ok(falls.not())
        })
    }
}
