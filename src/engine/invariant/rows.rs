//! Sets of rows of any length.

use super::field::{Field, Set};
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use winproof_verify::automata::rows::{Case, NEXT, REPLY, ROW, RowLogic};
use winproof_verify::automata::{Builder, Dfa, Ends};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Dictionary, End, Error, Evidence, Facts, Part, Promise, Result, undecided};

/// Rows of up to so many cells can be solved outright.
const SHORT: usize = 15;
/// Every order of the values is tried where there are no more than this.
const MOST_VALUES_PERMUTED: usize = 5;

pub struct Rows<'a> {
    pub logic: RowLogic<'a>,
    pub cases: Vec<Case>,
}

/// One part of the shape of a row: a value, and whether it may be repeated.
pub type Run = (usize, bool);

impl<'a> Rows<'a> {
    pub fn new(rules: &Rules<'a>) -> Result<Rows<'a>> {
        Ok(Rows {
            logic: RowLogic::new(rules, &[])?,
            cases: Case::all(rules)?,
        })
    }

    pub fn values(&self) -> usize {
        self.logic.radix(ROW)
    }

    /// The case of a position, and its cells.
    pub fn split(&self, position: &[i64]) -> (usize, Vec<usize>) {
        let cells = self.logic.rules.game.layout.collection(position);
        let beside = &position[cells.len()..];
        let case = self.cases.iter().position(|case| case.beside == beside);
        let cells = cells.iter().map(|cell| *cell as usize).collect();
        (case.expect("every position belongs to a case"), cells)
    }

    pub fn join(&self, case: usize, cells: &[usize]) -> Position {
        let cells = cells.iter().map(|cell| *cell as i64);
        cells.chain(self.cases[case].beside.clone()).collect()
    }

    pub fn in_case(&self, case: usize, rows: Dfa) -> Set {
        let mut set = vec![Dfa::constant(false); self.cases.len()];
        set[case] = rows;
        set
    }

    pub fn up_to(&self, length: usize) -> Result<Set> {
        let step = |&[seen]: &[usize; 1], _| [(seen + 1).min(length + 1)];
        let fits = (self.logic).explore(Vec::new(), [0], step, |&[seen]| seen <= length)?;
        Ok(vec![fits; self.cases.len()])
    }

    /// Exactly these rows.
    pub fn listing(&self, rows: &[Vec<usize>]) -> Result<Dfa> {
        // State 0 is dead, and state 1 is the root of a trie.
        let mut trie = vec![(false, vec![0; self.values()]); 2];
        for row in rows {
            let mut node = 1;
            for cell in row {
                if trie[node].1[*cell] == 0 {
                    trie[node].1[*cell] = trie.len();
                    trie.push(trie[0].clone());
                }
                node = trie[node].1[*cell];
            }
            trie[node].0 = true;
        }
        let step = |&[node]: &[usize; 1], cell: usize| [trie[node].1[cell]];
        (self.logic).explore(vec![ROW], [1], step, |&[node]| trie[node].0)
    }

    /// The rows of a shape, in which neighbouring runs have different values.
    pub fn shaped(&self, runs: &[Run]) -> Result<Dfa> {
        let step = |&[begun]: &[Option<usize>; 1], cell: usize| {
            let advance = |begun: usize| {
                if begun > 0 && runs[begun - 1] == (cell, true) {
                    return Some(begun);
                }
                (runs.get(begun)?.0 == cell).then_some(begun + 1)
            };
            [begun.and_then(advance)]
        };
        let accepts = |&[begun]: &[Option<usize>; 1]| begun == Some(runs.len());
        self.logic.explore(vec![ROW], [Some(0)], step, accepts)
    }

    /// For each case, a number that no move raises. It falls on leaving the cases that play can go round in.
    fn stages(&self) -> Vec<u32> {
        let mut graph = DiGraph::<(), ()>::new();
        let nodes = Vec::from_iter(self.cases.iter().map(|_| graph.add_node(())));
        for (from, case) in nodes.iter().zip(&self.cases) {
            for (to, moves) in nodes.iter().zip(&case.moves) {
                if !moves.is_empty() {
                    graph.add_edge(*from, *to, ());
                }
            }
        }
        let mut stages = vec![0; self.cases.len()];
        for (stage, cases) in (0..).zip(tarjan_scc(&graph)) {
            for case in cases {
                stages[case.index()] = stage;
            }
        }
        stages
    }

    fn dictionaries(&self) -> Vec<Dictionary> {
        let ascending = Vec::from_iter(0..self.values());
        let descending = Vec::from_iter(ascending.iter().rev().copied());
        let mut orders = vec![descending, ascending];
        if self.values() <= MOST_VALUES_PERMUTED {
            orders = permutations(&orders[0]);
        }
        let both_ways = |order: Vec<usize>| {
            [End::Left, End::Right].map(|from| Dictionary {
                from,
                order: order.clone(),
            })
        };
        orders.into_iter().flat_map(both_ways).collect()
    }

    fn falls_with_every_move(&self, dictionary: &Dictionary, stages: &[u32]) -> Result<bool> {
        let logic = &self.logic;
        let as_option = |track| if track == REPLY { NEXT } else { track };
        let falls = logic.relabel(&logic.precedes(dictionary)?, as_option)?;
        for (case, stage) in self.cases.iter().zip(stages) {
            for (moves, later) in case.moves.iter().zip(stages) {
                if later == stage && !logic.without(moves, &falls)?.is_empty() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn parts(&self, set: &Set, stages: &[u32]) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for ((rows, case), stage) in set.iter().zip(&self.cases).zip(stages) {
            if rows.is_empty() {
                continue;
            }
            let rows = self.logic.widen(rows, &[ROW])?;
            let from = |state| rows.letters().map(|cell| rows.next(state, cell)).collect();
            parts.push(Part {
                beside: case.beside.clone(),
                stage: *stage,
                accepting: (rows.states().filter(|state| rows.is_accepting(*state))).collect(),
                transitions: rows.states().map(from).collect(),
            });
        }
        Ok(parts)
    }
}

fn permutations(items: &[usize]) -> Vec<Vec<usize>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for first in items {
        let rest = Vec::from_iter(items.iter().copied().filter(|item| item != first));
        all.extend((permutations(&rest).into_iter()).map(|rest| [vec![*first], rest].concat()));
    }
    all
}

impl Field for Rows<'_> {
    fn builder(&self) -> &Builder<'_> {
        &self.logic
    }

    fn ends(&self) -> Vec<&Ends> {
        self.cases.iter().map(|case| &case.ends).collect()
    }

    fn options(&self, set: &Set) -> Result<Set> {
        let logic = &self.logic;
        let arriving_in = |target: usize| {
            let options = logic.any(self.cases.iter().zip(set), |(case, rows)| {
                logic.project(&logic.and(rows, &case.moves[target])?, ROW, None)
            })?;
            logic.relabel(&options, |_| ROW)
        };
        (0..self.cases.len()).map(arriving_in).collect()
    }

    fn moves_into(&self, from: &Set, targets: &Set) -> Result<Set> {
        let logic = &self.logic;
        let leaving = |(case, rows): (&Case, &Dfa)| {
            logic.any(case.moves.iter().zip(targets), |(moves, target)| {
                let moves = logic.and(rows, moves)?;
                let arrives = logic.relabel(target, |_| NEXT)?;
                logic.project(&logic.and(&moves, &arrives)?, NEXT, None)
            })
        };
        self.cases.iter().zip(from).map(leaving).collect()
    }

    fn first(&self, set: &Set) -> Result<Option<Position>> {
        let mut found = Vec::new();
        for (rows, case) in set.iter().zip(&self.cases) {
            if let Some(row) = self.logic.shortest(rows, &[ROW])? {
                found.push([&row[0][..], &case.beside].concat());
            }
        }
        Ok(found.into_iter().min_by_key(Vec::len))
    }

    fn only(&self, position: &[i64]) -> Result<Set> {
        let (case, cells) = self.split(position);
        Ok(self.in_case(case, self.listing(&[cells])?))
    }

    fn small(&self) -> Result<Set> {
        self.up_to(SHORT)
    }

    fn near(&self, position: &[i64]) -> Result<Set> {
        self.up_to(SHORT.min(self.split(position).1.len() + 2))
    }

    fn evidence(&self, set: &Set, promise: Promise) -> Result<Evidence> {
        if promise == Promise::CannotWin {
            let parts = self.parts(set, &vec![0; set.len()])?;
            return Ok(Evidence::RowInvariant {
                parts,
                measure: None,
            });
        }
        let stages = self.stages();
        let parts = self.parts(set, &stages)?;
        let measured = |dictionary: &Dictionary| Evidence::RowInvariant {
            parts: parts.clone(),
            measure: Some(dictionary.clone()),
        };
        let dictionaries = self.dictionaries();
        for dictionary in &dictionaries {
            if self.falls_with_every_move(dictionary, &stages)? {
                return Ok(measured(dictionary));
            }
        }
        // It is enough that a move and its reply lower the row, which the verifier can tell.
        for dictionary in &dictionaries {
            match Facts::check(&self.logic.rules, &[measured(dictionary)]) {
                Ok(_) => return Ok(measured(dictionary)),
                Err(error) if matches!(*error, Error::Rejected { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        undecided(
            None,
            "the plan has a reply to every move, but may go on for ever: in no dictionary order, from either \
             end, does every move with its reply lead to an earlier row",
        )
    }
}
