//! The rules of a game as automata: its positions, endings and moves, for all sizes at once.

use super::formula::Test;
use super::{Dfa, Linear, Logic, Term, Track};
use crate::error::Result;
use crate::syntax::Comparison::{AtLeast, Equal, Less};
use crate::syntax::{Expr, Kind, Move, Op, Range, Shape, Variable, Winner};

impl Logic<'_> {
    /// Accepts where some choice of the `for` variables passes the guard and gives results that `test` accepts.
    fn some_result(
        &self,
        rule: &Move,
        ranges: &[(Variable, Range)],
        scope: &[Term],
        test: Test,
    ) -> Result<Dfa> {
        if let Some(((_, range), later)) = ranges.split_first() {
            return self.some(Some(range), scope, &|scope| {
                self.some_result(rule, later, scope, test)
            });
        }
        let guard = self.all(&rule.guard, |guard| self.condition(guard, scope))?;
        let results = self.numbers(&rule.results, scope)?;
        self.and(
            &self.and(&guard, &self.all_at_least(&results, 0)?)?,
            &test(&results)?,
        )
    }

    /// In a sum game, accepts the heaps on track `size` that have a move whose results `test` accepts.
    pub fn heap_moves(&self, size: Track, test: Test) -> Result<Dfa> {
        let scope = [
            Term::constant(0),
            Term::constant(0),
            Term::constant(0),
            Term::variable(size),
        ];
        let moves = self.any(&self.rules.game.moves, |rule| {
            self.some_result(rule, &rule.ranges, &scope, test)
        })?;
        self.and(&moves, &self.all_at_least(&scope[3..], 1)?)
    }

    /// What moves, endings and measures see of the position on `tracks`. Summaries that nothing `reads` are left 0.
    fn scope(&self, tracks: &[Track], reads: [bool; 3]) -> Result<Vec<Term>> {
        if self.rules.game.shape.is_ordered() {
            return Ok(Term::variables(tracks));
        }
        let (mut count, mut largest) = (Term::constant(0), Term::constant(0));
        for size in Term::variables(tracks) {
            if reads[1] {
                count = self.apply(
                    Op::Add,
                    &count,
                    &self.apply(Op::Min, &Term::constant(1), &size, None)?,
                    None,
                )?;
            }
            if reads[2] {
                largest = self.apply(Op::Max, &size, &largest, None)?;
            }
        }
        Ok(vec![Linear::sum(tracks).into(), count, largest])
    }

    pub(super) fn is_position(&self, sizes: &[Term]) -> Result<Dfa> {
        let variables = Term::variables(&Vec::from_iter(0..sizes.len()));
        match &self.rules.game.shape {
            Shape::State {
                condition: Some(condition),
                ..
            } => self.feed(&self.condition(condition, &variables)?, sizes),
            shape => self.all_at_least(
                sizes,
                matches!(shape, Shape::Fixed { nonempty: true, .. }).into(),
            ),
        }
    }

    /// One entry of a measure, at the position on `tracks`.
    pub fn measure(&self, entry: &Expr, tracks: &[Track]) -> Result<Term> {
        let reads = [0, 1, 2]
            .map(|slot| entry.contains(|kind| matches!(kind, Kind::Variable(v) if v.slot == slot)));
        self.number(entry, &self.scope(tracks, reads)?)
    }
}

/// One move line, as a relation between a position and the next. Unordered heaps are taken from the first tracks.
pub struct Step {
    pub relation: Dfa,
    /// The tracks of the next position. A size that the move leaves alone keeps its track.
    pub after: Vec<Track>,
    /// The tracks of the results.
    pub results: Vec<Track>,
}

/// A game of `heaps N` or `state`. Every set reads the sizes on `tracks`, which are 0, 1, 2, …
pub struct Board<'a> {
    logic: &'a Logic<'a>,
    pub tracks: Vec<Track>,
    pub steps: Vec<Step>,
    pub positions: Dfa,
    pub unfinished: Dfa,
    /// The finished games that the player to move has lost.
    pub lost: Dfa,
}

impl<'a> Board<'a> {
    pub fn new(logic: &'a Logic<'a>) -> Result<Board<'a>> {
        let game = logic.rules.game;
        let tracks: Vec<Track> = (0..game.shape.arity().unwrap_or(0)).collect();
        logic.rules.budget.limits.allow_tracks(tracks.len())?;
        let scope = logic.scope(&tracks, game.reads_summary)?;
        let positions = logic.is_position(&Term::variables(&tracks))?;
        let (mut open, mut lost) = (positions.clone(), Dfa::constant(false));
        for ending in &game.endings {
            let holds = logic.condition(&ending.condition, &scope)?;
            if ending.winner == Winner::Second {
                lost = logic.or(&lost, &logic.and(&open, &holds)?)?;
            }
            open = logic.without(&open, &holds)?;
        }
        let playable = game
            .moves
            .iter()
            .filter(|rule| rule.pattern.len() <= tracks.len());
        let steps = playable
            .map(|rule| Step::new(logic, rule, &tracks, &scope))
            .collect::<Result<_>>()?;
        // Until it is known which positions have a move, all that no ending stops count as unfinished.
        let mut board = Board {
            logic,
            tracks,
            steps,
            unfinished: open,
            positions,
            lost,
        };
        let unfinished = board.some_step(|_| Ok(Dfa::constant(true)))?;
        if !game.misere {
            board.lost = logic.or(&board.lost, &logic.without(&board.unfinished, &unfinished)?)?;
        }
        Ok(Board {
            unfinished,
            ..board
        })
    }

    /// The unfinished positions with a move that `test` accepts.
    pub fn some_step(&self, test: impl Fn(&Step) -> Result<Dfa>) -> Result<Dfa> {
        let logic = self.logic;
        let found = logic.any(&self.steps, |step| {
            let moves = logic.and(&step.relation, &test(step)?)?;
            let found = step
                .results
                .iter()
                .try_rfold(moves, |set, result| logic.exists(&set, *result))?;
            if logic.rules.game.shape.is_ordered() {
                Ok(found)
            } else {
                self.for_any_heaps(found, step.results.len())
            }
        })?;
        logic.and(&self.unfinished, &found)
    }

    /// Lets the heaps on the first tracks be any of the heaps, by swapping each in turn with every later one.
    fn for_any_heaps(&self, set: Dfa, chosen: usize) -> Result<Dfa> {
        (0..chosen).try_rfold(set, |set, i| {
            let swapped = |j| {
                move |track| {
                    if track == i || track == j {
                        i + j - track
                    } else {
                        track
                    }
                }
            };
            self.logic.any(i..self.tracks.len(), |j| {
                self.logic.relabel(&set, swapped(j))
            })
        })
    }

    /// The positions with an option in `set`.
    pub fn moves_into(&self, set: &Dfa) -> Result<Dfa> {
        self.some_step(|step| self.logic.relabel(set, |track| step.after[track]))
    }

    /// The positions where an entry of the measure is below 0.
    pub fn negative(&self, measure: &[Expr]) -> Result<Dfa> {
        let logic = self.logic;
        let natural = |entry| {
            logic.compare(
                &logic.measure(entry, &self.tracks)?,
                AtLeast,
                &Term::constant(0),
            )
        };
        logic.without(&self.positions, &logic.all(measure, natural)?)
    }

    /// The positions with a move on which the measure does not fall, lexicographically.
    pub fn no_fall(&self, measure: &[Expr]) -> Result<Dfa> {
        let logic = self.logic;
        self.some_step(|step| {
            let falls = measure
                .iter()
                .try_rfold(Dfa::constant(false), |later_falls, entry| {
                    let (old, new) = (
                        logic.measure(entry, &self.tracks)?,
                        logic.measure(entry, &step.after)?,
                    );
                    let falls_later =
                        logic.and(&logic.compare(&new, Equal, &old)?, &later_falls)?;
                    logic.or(&logic.compare(&new, Less, &old)?, &falls_later)
                });
            Ok(falls?.not())
        })
    }
}

impl Step {
    fn new(logic: &Logic, rule: &Move, tracks: &[Track], scope: &[Term]) -> Result<Step> {
        let (mut scope, mut after) = (scope.to_vec(), tracks.to_vec());
        let results: Vec<Track> = rule.results.iter().map(|_| logic.variable()).collect();
        for (i, (variable, result)) in rule.pattern.iter().zip(&results).enumerate() {
            if logic.rules.game.shape.is_ordered() {
                after[variable.slot] = *result;
            } else {
                after[i] = *result;
                scope.push(Term::variable(tracks[i]));
            }
        }
        let are_results = |values: &[Term]| {
            logic.all(Term::variables(&results).iter().zip(values), |(a, b)| {
                logic.compare(a, Equal, b)
            })
        };
        let gives = logic.some_result(rule, &rule.ranges, &scope, &are_results)?;
        let relation = logic.and(&gives, &logic.is_position(&Term::variables(&after))?)?;
        logic
            .rules
            .budget
            .keep(4 * relation.states().len() * relation.letters().len())?;
        Ok(Step {
            relation,
            after,
            results,
        })
    }
}
