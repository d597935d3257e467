//! Looks for moves that a guess has no reply to, without building the automaton of those that it has.
//!
//! It reads a row and its option, and follows every reply at once. Of two words that lead to the same place, the one
//! with fewer replies still alive is the nearer to a counterexample, so the other is dropped.

use super::super::field::{Field, Set};
use super::super::rows::Rows;
use rustc_hash::FxHashMap;
use winproof_verify::automata::rows::{NEXT, ROW};
use winproof_verify::automata::{Dfa, Track};
use winproof_verify::{Promise, Result};

/// The state from which nothing is accepted. A minimal automaton has at most one, and no letter leaves it.
pub fn dead_state(dfa: &Dfa) -> Option<u32> {
    let is_trap = |state: u32| dfa.letters().all(|letter| dfa.next(state, letter) == state);
    dfa.states()
        .find(|state| !dfa.is_accepting(*state) && is_trap(*state))
}

/// An automaton over given tracks, with the state that accepts nothing.
pub struct Table {
    pub dfa: Dfa,
    dead: Option<u32>,
}

impl Table {
    pub fn new(rows: &Rows, set: &Dfa, tracks: &[Track]) -> Result<Table> {
        let dfa = rows.logic.widen(set, tracks)?;
        let dead = dead_state(&dfa);
        Ok(Table { dfa, dead })
    }

    pub fn of_set(rows: &Rows, set: &Set) -> Result<Vec<Table>> {
        set.iter()
            .map(|set| Table::new(rows, set, &[ROW]))
            .collect()
    }

    pub fn holds(&self, cells: &[usize]) -> bool {
        self.dfa.accepts(cells.iter().copied())
    }

    fn next(&self, state: u32, letter: usize) -> Option<u32> {
        Some(self.dfa.next(state, letter)).filter(|next| Some(*next) != self.dead)
    }
}

/// A row and one of its options, each with its case.
pub type Unanswered = [(usize, Vec<usize>); 2];

/// The case that a reply leads to, and the states of its move and of the set.
type Reply = (u32, u32, u32);

struct Node {
    /// The states of the set and of the move.
    states: (u32, u32),
    replies: Vec<Reply>,
    /// The node before, and the letter from there.
    from: (usize, usize),
}

pub struct Closure<'a> {
    rows: &'a Rows<'a>,
    /// By the cases before and after: all moves, and those that call for a reply.
    moves: Vec<Vec<Table>>,
    challenges: Vec<Vec<Table>>,
}

impl<'a> Closure<'a> {
    pub fn new(rows: &'a Rows<'a>, promise: Promise) -> Result<Closure<'a>> {
        let logic = &rows.logic;
        let mut closure = Closure {
            rows,
            moves: Vec::new(),
            challenges: Vec::new(),
        };
        for case in &rows.cases {
            let mut moves = Vec::new();
            let mut challenges = Vec::new();
            for (all, next) in case.moves.iter().zip(&rows.cases) {
                let is_settled = next.ends.bearing_out(logic, promise.before_node())?;
                let open = logic.without(all, &logic.relabel(&is_settled, |_| NEXT)?)?;
                moves.push(Table::new(rows, all, &[ROW, NEXT])?);
                challenges.push(Table::new(rows, &open, &[ROW, NEXT])?);
            }
            closure.moves.push(moves);
            closure.challenges.push(challenges);
        }
        Ok(closure)
    }

    /// Up to `wanted` of the shortest moves from `guessed` that have no reply in it or in `core`, for each pair of cases.
    pub fn unanswered(&self, guessed: &Set, core: &Set, wanted: usize) -> Result<Vec<Unanswered>> {
        let field: &dyn Field = self.rows;
        let set = Table::of_set(self.rows, &field.or(guessed, core)?)?;
        let mut found = Vec::new();
        for (case, from) in Table::of_set(self.rows, guessed)?.iter().enumerate() {
            for (next, challenge) in self.challenges[case].iter().enumerate() {
                if !from.dfa.is_empty() && !challenge.dfa.is_empty() {
                    found.extend(self.between(from, &set, [case, next], wanted)?);
                }
            }
        }
        Ok(found)
    }

    fn between(
        &self,
        from: &Table,
        set: &[Table],
        [case, next]: [usize; 2],
        wanted: usize,
    ) -> Result<Vec<Unanswered>> {
        let values = self.rows.values();
        let budget = self.rows.logic.budget;
        let challenge = &self.challenges[case][next];
        let moves = &self.moves[next];
        let mut nodes = vec![Node {
            states: (0, 0),
            replies: (0..set.len() as u32).map(|target| (target, 0, 0)).collect(),
            from: (0, 0),
        }];
        let mut by_states = FxHashMap::<(u32, u32), Vec<usize>>::default();
        let mut found = Vec::new();
        let mut bytes = 0;
        let mut index = 0;
        while index < nodes.len() && found.len() < wanted {
            let (in_set, in_move) = nodes[index].states;
            let is_complete = |&(target, in_move, in_set): &Reply| {
                moves[target as usize].dfa.is_accepting(in_move)
                    && set[target as usize].dfa.is_accepting(in_set)
            };
            if from.dfa.is_accepting(in_set)
                && challenge.dfa.is_accepting(in_move)
                && !nodes[index].replies.iter().any(is_complete)
            {
                let [row, option] = spelt(&nodes, index, values);
                found.push([(case, row), (next, option)]);
            }
            for letter in challenge.dfa.letters() {
                let in_set = from.next(in_set, letter % values);
                let Some(states) = in_set.zip(challenge.next(in_move, letter)) else {
                    continue;
                };
                let replies = advance(&nodes[index].replies, letter / values, values, moves, set);
                let rivals = by_states.entry(states).or_default();
                budget.spend(20 + (2 * values) * replies.len() + 2 * rivals.len())?;
                if !rivals
                    .iter()
                    .any(|rival| is_subset(&nodes[*rival].replies, &replies))
                {
                    rivals.push(nodes.len());
                    bytes += 100 + size_of_val(&replies[..]);
                    budget.borrow(bytes)?;
                    let from = (index, letter);
                    nodes.push(Node {
                        states,
                        replies,
                        from,
                    });
                }
            }
            index += 1;
        }
        Ok(found)
    }
}

/// The replies that are alive after one more cell of the option, in ascending order.
fn advance(
    replies: &[Reply],
    cell: usize,
    values: usize,
    moves: &[Table],
    set: &[Table],
) -> Vec<Reply> {
    let mut further = Vec::with_capacity(replies.len() + values);
    for &(target, in_move, in_set) in replies {
        for written in 0..values {
            if let Some(in_move) = moves[target as usize].next(in_move, cell + values * written)
                && let Some(in_set) = set[target as usize].next(in_set, written)
            {
                further.push((target, in_move, in_set));
            }
        }
    }
    further.sort_unstable();
    further.dedup();
    further
}

fn is_subset(few: &[Reply], many: &[Reply]) -> bool {
    let mut rest = many.iter();
    few.len() <= many.len()
        && few
            .iter()
            .all(|reply| rest.find(|other| *other >= reply) == Some(reply))
}

/// The row and the option that lead to a node.
fn spelt(nodes: &[Node], mut index: usize, values: usize) -> [Vec<usize>; 2] {
    let mut letters = Vec::new();
    while index > 0 {
        let (earlier, letter) = nodes[index].from;
        letters.push(letter);
        index = earlier;
    }
    letters.reverse();
    [1, values].map(|weight| {
        letters
            .iter()
            .map(|letter| letter / weight % values)
            .collect()
    })
}
