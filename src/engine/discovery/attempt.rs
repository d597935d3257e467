//! The search for a rule in one numeration, a digit at a time.

use super::bounded;
use super::diagram::Diagrams;
use super::guess::Sample;
use super::heaps::{self, Period, Values};
use super::judge::Judge;
use super::positions::Positions;
use crate::engine::closed_form::letters::written_in;
use crate::engine::closed_form::{ClosedForm, measure, written};
use winproof_verify::Result;
use winproof_verify::automata::{Arena, Logic};
use winproof_verify::meaning::Rules;

/// No table of nim-values has more heaps than this.
const MOST_HEAPS: i64 = 1 << 31;

pub struct Attempt<'a> {
    /// It reads the most significant digit first.
    pub logic: &'a Logic<'a>,
    pub judge: Judge<'a>,
    rules: Rules<'a>,
    diagrams: Diagrams<'a>,
    /// For a losing set, once the rules have been turned into automata.
    positions: Option<Positions<'a>>,
    last_period: Option<Period>,
    last_table: Option<Sample>,
    /// The digits of the last table that was asked for.
    depth: u8,
}

impl<'a> Attempt<'a> {
    /// The tables and the checks are paid for by `rules`.
    pub fn new(logic: &'a Logic<'a>, rules: &Rules<'a>) -> Attempt<'a> {
        let width = rules.game.layout.width();
        Attempt {
            logic,
            judge: Judge::new(rules.clone(), rules.budget.limits),
            rules: rules.clone(),
            diagrams: Diagrams::new(width.unwrap_or(2), logic.numeration.clone(), rules.budget),
            positions: None,
            last_period: None,
            last_table: None,
            depth: if width.is_some() { 1 } else { 2 },
        }
    }

    /// Whether no table can be larger.
    pub fn is_over(&self) -> bool {
        let next = self
            .logic
            .numeration
            .places()
            .get(usize::from(self.depth) + 1);
        let has_heaps = self.rules.game.layout.width().is_none();
        self.depth == u8::MAX || next.is_none_or(|bound| has_heaps && *bound > MOST_HEAPS)
    }

    /// Tries a table with one more digit. All attempts share the nim-values of a sum game.
    pub fn advance(&mut self, values: &mut Values) -> Result<Option<ClosedForm>> {
        self.depth += 1;
        self.diagrams.announce(self.depth);
        match self.rules.game.layout.width() {
            Some(_) => self.losing_set(),
            None => self.nim_values(values),
        }
    }

    fn losing_set(&mut self) -> Result<Option<ClosedForm>> {
        let logic = self.logic;
        let positions = match &mut self.positions {
            Some(positions) => positions,
            None => {
                let board = Arena::new(logic)?;
                let measure = measure::find(logic, &board)?;
                if let Some(losing) = bounded::losing_set(logic, &board)? {
                    let automaton = written_in(logic, &losing, board.tracks.len())?;
                    let evidence = written::evidence(logic, &automaton, Some(&measure));
                    return ClosedForm::check(self.rules.game, evidence, self.rules.budget)
                        .map(Some);
                }
                self.positions
                    .insert(Positions::new(logic, board, measure)?)
            }
        };
        let table = positions.table(&mut self.diagrams, self.depth)?;
        self.last_table = Some(table);
        let evidence = |automaton| written::evidence(logic, &automaton, Some(&positions.measure));
        self.judge.try_table(&mut self.diagrams, table, evidence)
    }

    fn nim_values(&mut self, values: &mut Values) -> Result<Option<ClosedForm>> {
        let logic = self.logic;
        if self.last_table.is_none() {
            heaps::require_descent(logic)?;
        }
        values.extend(&self.rules, self.diagrams.bound(self.depth) as usize)?;
        let table = values.table(&mut self.diagrams, self.depth)?;
        self.last_table = Some(table);
        let evidence = |automaton| written::evidence(logic, &automaton, None);
        if let Some(proved) = self.judge.try_table(&mut self.diagrams, table, evidence)? {
            return Ok(Some(proved));
        }
        // A long period shows in a far shorter table than its automaton does.
        let period = values.period();
        let last_period = std::mem::replace(&mut self.last_period, period);
        match period.filter(|_| period == last_period) {
            Some(period) => {
                let automaton = written_in(logic, &period.automaton(logic, &values.0)?, 2)?;
                self.judge.try_guess(evidence(automaton), true)
            }
            None => Ok(None),
        }
    }

    /// The largest table so far that has at most so many tuples, and the bound on its sizes.
    pub fn listed(&self, most: usize) -> Option<(Vec<Vec<i64>>, i64)> {
        let mut table = self.last_table?;
        while table.depth > 0 {
            if let Some(tuples) = self.diagrams.tuples(table.set, table.depth, most) {
                return Some((tuples, self.diagrams.bound(table.depth)));
            }
            table = table.shorter(&self.diagrams);
        }
        None
    }
}
