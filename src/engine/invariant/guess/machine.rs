//! An unknown automaton with a fixed number of states, as variables and clauses for a SAT solver.
//!
//! A row is read from both ends to its middle, so that rows share the clauses of their halves.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;
use winproof_verify::{Budget, Result};

/// The solver is interrupted after so many conflicts, to pay for its work and let other attempts go on.
const CONFLICTS_AT_A_TIME: u32 = 300;
/// Steps for adding a clause, for propagating a literal, and for each variable in a solution.
const CLAUSE: usize = 20;
const PROPAGATION: usize = 20;
const SOLUTION: usize = 3;
const CLAUSE_BYTES: usize = 80;

#[derive(Default)]
struct Conflicts(u32);

impl Callbacks for Conflicts {
    fn on_start(&mut self) {
        self.0 = 0;
    }

    fn on_new_clause(&mut self, _: &[Lit], _: batsat::ClauseKind) {
        self.0 += 1;
    }

    fn stop(&self) -> bool {
        self.0 > CONFLICTS_AT_A_TIME
    }
}

/// An automaton that the solver has proposed.
pub struct Proposal {
    /// One for each case.
    pub starts: Vec<usize>,
    pub next: Vec<Vec<usize>>,
    pub accepting: Vec<bool>,
}

impl Proposal {
    pub fn accepts(&self, case: usize, cells: impl Iterator<Item = usize>) -> bool {
        self.accepting[cells.fold(self.starts[case], |state, cell| self.next[state][cell])]
    }
}

pub enum Outcome {
    Found(Proposal),
    Impossible,
    Interrupted,
}

/// A literal for each state.
type Choice = Vec<Lit>;

pub struct Machine {
    solver: Solver<Conflicts>,
    states: usize,
    starts: Vec<Choice>,
    next: Vec<Vec<Choice>>,
    /// For each beginning of a row, the state that it leads to. The first are the empty beginnings, one for each case.
    beginnings: Vec<Choice>,
    /// For each ending, the states from which it is accepted. The first is the empty ending.
    endings: Vec<Choice>,
    longer_beginnings: FxHashMap<(usize, usize), usize>,
    longer_endings: FxHashMap<(usize, usize), usize>,
    clauses: usize,
    /// What has been paid for.
    paid: usize,
}

impl Machine {
    /// `used` says which cases have rows to read.
    pub fn new(states: usize, values: usize, used: &[bool]) -> Machine {
        let mut machine = Machine {
            solver: Solver::new(SolverOpts::default(), Conflicts::default()),
            states,
            starts: Vec::new(),
            next: Vec::new(),
            beginnings: Vec::new(),
            endings: Vec::new(),
            longer_beginnings: FxHashMap::default(),
            longer_endings: FxHashMap::default(),
            clauses: 0,
            paid: 0,
        };
        machine.starts = used.iter().map(|_| machine.one_state()).collect();
        for _ in 0..states {
            let row = (0..values).map(|_| machine.one_state()).collect();
            machine.next.push(row);
        }
        machine.beginnings = machine.starts.clone();
        let accepting = (0..states).map(|_| machine.literal()).collect();
        machine.endings.push(accepting);
        let starts = machine
            .starts
            .iter()
            .zip(used)
            .filter(|(_, is_used)| **is_used);
        let targets = starts
            .map(|(start, _)| start)
            .chain(machine.next.iter().flatten());
        machine.number_in_order(targets.cloned().collect());
        machine
    }

    pub fn literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn clause(&mut self, mut literals: Vec<Lit>) {
        self.clauses += 1;
        self.solver.add_clause_reuse(&mut literals);
    }

    /// Literals that follow from others, so that the solver need not branch on them.
    fn derived(&mut self) -> Choice {
        let literal = |_| Lit::new(self.solver.new_var(lbool::UNDEF, false), true);
        (0..self.states).map(literal).collect()
    }

    fn one_state(&mut self) -> Choice {
        let choice: Choice = (0..self.states).map(|_| self.literal()).collect();
        self.clause(choice.clone());
        for (i, first) in choice.iter().enumerate() {
            for second in &choice[..i] {
                self.clause(vec![!*first, !*second]);
            }
        }
        choice
    }

    /// Of the automata that differ only in the names of their states, allows the one that names them as it meets them.
    fn number_in_order(&mut self, targets: Vec<Choice>) {
        for (i, target) in targets.iter().enumerate() {
            for state in 1..self.states {
                let earlier = targets[..i].iter().map(|earlier| earlier[state - 1]);
                self.clause(earlier.chain([!target[state]]).collect());
            }
        }
    }

    fn beginning(&mut self, case: usize, cells: &[usize]) -> usize {
        cells.iter().fold(case, |shorter, cell| {
            if let Some(known) = self.longer_beginnings.get(&(shorter, *cell)) {
                return *known;
            }
            let reached = self.derived();
            for from in 0..self.states {
                for (to, is_reached) in reached.iter().enumerate() {
                    let (was_there, goes) =
                        (self.beginnings[shorter][from], self.next[from][*cell][to]);
                    self.clause(vec![!was_there, !goes, *is_reached]);
                }
            }
            self.longer_beginnings
                .insert((shorter, *cell), self.beginnings.len());
            self.beginnings.push(reached);
            self.beginnings.len() - 1
        })
    }

    fn ending(&mut self, cells: &[usize]) -> usize {
        cells.iter().rfold(0, |shorter, cell| {
            if let Some(known) = self.longer_endings.get(&(shorter, *cell)) {
                return *known;
            }
            let accepted = self.derived();
            for (from, is_accepted) in accepted.iter().enumerate() {
                for to in 0..self.states {
                    let (goes, rest) = (self.next[from][*cell][to], self.endings[shorter][to]);
                    self.clause(vec![!goes, !rest, *is_accepted]);
                    self.clause(vec![!goes, rest, !*is_accepted]);
                }
            }
            self.longer_endings
                .insert((shorter, *cell), self.endings.len());
            self.endings.push(accepted);
            self.endings.len() - 1
        })
    }

    /// A literal that is true exactly when the automaton accepts a row.
    pub fn accepts(&mut self, case: usize, cells: &[usize]) -> Lit {
        let (first, second) = cells.split_at((2 * cells.len()).div_ceil(3));
        let beginning = self.beginning(case, first);
        let ending = self.ending(second);
        let accepts = self.literal();
        for state in 0..self.states {
            let (is_there, rest) = (
                self.beginnings[beginning][state],
                self.endings[ending][state],
            );
            self.clause(vec![!is_there, !rest, accepts]);
            self.clause(vec![!is_there, rest, !accepts]);
        }
        accepts
    }

    pub fn bytes(&self) -> usize {
        CLAUSE_BYTES * self.clauses
    }

    pub fn solve(&mut self, budget: &Budget) -> Result<Outcome> {
        let answer = self.solver.solve_limited(&[]);
        let owed = CLAUSE * self.clauses + PROPAGATION * self.solver.num_propagations() as usize;
        budget.spend(owed - self.paid + SOLUTION * self.solver.num_vars() as usize)?;
        self.paid = owed;
        if answer != lbool::TRUE {
            let is_impossible = answer == lbool::FALSE;
            return Ok(if is_impossible {
                Outcome::Impossible
            } else {
                Outcome::Interrupted
            });
        }
        let is_true = |literal: &Lit| self.solver.value_lit(*literal) == lbool::TRUE;
        let chosen = |choice: &Choice| choice.iter().position(is_true).expect("a clause says so");
        Ok(Outcome::Found(Proposal {
            starts: self.starts.iter().map(chosen).collect(),
            next: (self.next.iter())
                .map(|row| row.iter().map(chosen).collect())
                .collect(),
            accepting: self.endings[0].iter().map(is_true).collect(),
        }))
    }
}
