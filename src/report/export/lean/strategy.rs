//! Turns strategies and draws into the rows of `library/Strategy.lean`.

use super::board::{Board, Play, Sizes};
use super::data::{below, index, table};
use super::evaluate::{Answer, LOOKUP_STEPS, MAX_PIECE, Oracle, PIECE, Stuck, spend};
use num_bigint::BigUint;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// A losing position, and the node that answers each of its options, in their order.
pub type Node = (Sizes, Vec<Option<usize>>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Losing,
    Winning,
    Drawn,
}

/// A row and the digits of a move to it, or nothing where the game is finished.
type Hint = Option<(usize, Vec<u64>)>;

struct Row {
    position: Sizes,
    kind: Kind,
    hints: Vec<Hint>,
    cost: u64,
}

/// The nodes of a strategy, each after those that its replies lead to.
pub fn replies_first<R: Iterator<Item = usize>>(
    nodes: impl ExactSizeIterator<Item = R>,
) -> Option<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let indices: Vec<_> = (0..nodes.len()).map(|_| graph.add_node(())).collect();
    for (node, replies) in indices.iter().zip(nodes) {
        graph.extend_with_edges(replies.map(|reply| (indices[reply], *node)));
    }
    let order = petgraph::algo::toposort(&graph, None).ok()?;
    Some(order.into_iter().map(|node| node.index()).collect())
}

pub struct Rows<'a> {
    board: Board<'a>,
    rows: Vec<Row>,
    numbers: FxHashMap<Sizes, usize>,
    asked: BTreeSet<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(board: Board<'a>) -> Self {
        Rows {
            board,
            rows: Vec::new(),
            numbers: FxHashMap::default(),
            asked: BTreeSet::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Replies must lead to earlier rows, which shows Lean that play ends.
    pub fn add_strategy(&mut self, nodes: &[Node]) -> Answer<()> {
        let replies = nodes
            .iter()
            .map(|(_, replies)| replies.iter().flatten().copied());
        for node in replies_first(replies).ok_or(Stuck::Unknown)? {
            let (position, replies) = &nodes[node];
            if self.numbers.contains_key(position) {
                continue;
            }
            let (plays, cost) = self.plays(position)?;
            let options: BTreeSet<&Sizes> = plays.iter().map(|play| &play.leaves).collect();
            let mut answers = FxHashMap::default();
            for (option, reply) in options.into_iter().zip(replies) {
                let answer =
                    |reply: usize| self.move_to(option, |_, target| *target == nodes[reply].0);
                answers.insert(option, reply.map(answer).transpose()?);
            }
            let some_move = plays
                .first()
                .filter(|_| self.board.rules.misere)
                .map(|play| Some((0, play.digits.clone())));
            let hints = some_move
                .into_iter()
                .chain(plays.iter().map(|play| answers[&play.leaves].clone()))
                .collect();
            let row = self.add_row(position, Kind::Losing);
            self.set_hints(row, hints, cost)?;
        }
        Ok(())
    }

    pub fn add_draws(&mut self, positions: &[Sizes]) -> Answer<()> {
        let rows: Vec<usize> = positions
            .iter()
            .map(|position| self.add_row(position, Kind::Drawn))
            .collect();
        for (row, position) in rows.into_iter().zip(positions) {
            let mut hints = vec![Some(self.move_to(position, |kind, _| kind == Kind::Drawn)?)];
            let (plays, cost) = self.plays(position)?;
            for play in plays {
                hints.push(match self.numbers.get(&play.leaves) {
                    Some(&target) if self.rows[target].kind == Kind::Drawn => {
                        Some((target, Vec::new()))
                    }
                    _ => self.winning_hint(&play.leaves)?,
                });
            }
            self.set_hints(row, hints, cost)?;
        }
        Ok(())
    }

    fn add_row(&mut self, position: &Sizes, kind: Kind) -> usize {
        self.numbers.insert(position.clone(), self.rows.len());
        self.rows.push(Row {
            position: position.clone(),
            kind,
            hints: Vec::new(),
            cost: 0,
        });
        self.rows.len() - 1
    }

    fn set_hints(&mut self, row: usize, hints: Vec<Hint>, cost: u64) -> Answer<()> {
        let following = LOOKUP_STEPS * (hints.len() as u64 + 1);
        (self.rows[row].hints, self.rows[row].cost) = (hints, cost + following);
        if cost + following > MAX_PIECE {
            Err(Stuck::Work)
        } else {
            spend(&mut self.board.steps_left, following)
        }
    }

    /// The moves where the game goes on, and the steps taken to list them.
    fn plays(&mut self, position: &[i64]) -> Answer<(Vec<Play>, u64)> {
        let before = self.board.steps_left;
        let plays = if self.board.ending(position)?.is_some() {
            Vec::new()
        } else {
            self.board.plays(position)?
        };
        Ok((plays, before - self.board.steps_left))
    }

    /// Lean is told the move, so finding it is not counted as work.
    fn move_to(
        &mut self,
        position: &[i64],
        wanted: impl Fn(Kind, &Sizes) -> bool,
    ) -> Answer<(usize, Vec<u64>)> {
        let (plays, cost) = self.plays(position)?;
        self.board.steps_left += cost;
        let hint = |play: Play| {
            let row = *self.numbers.get(&play.leaves)?;
            wanted(self.rows[row].kind, &play.leaves).then_some((row, play.digits))
        };
        plays.into_iter().find_map(hint).ok_or(Stuck::Unknown)
    }

    fn winning_hint(&mut self, position: &[i64]) -> Answer<Hint> {
        let won = match self.board.ending(position)? {
            Some(won) => won,
            None => self.board.rules.misere && self.board.plays(position)?.is_empty(),
        };
        if won {
            Ok(None)
        } else {
            self.move_to(position, |kind, _| kind == Kind::Losing)
                .map(Some)
        }
    }

    fn runs(&self, position: &[i64]) -> Vec<(u64, u64)> {
        let ordered = self.board.rules.shape.ordered();
        position
            .chunk_by(|a, b| a == b && !ordered)
            .map(|run| (run[0].unsigned_abs(), run.len() as u64))
            .collect()
    }

    /// Declares `strategy` and `strategy_checked`.
    pub fn to_lean(&self) -> String {
        let runs: Vec<_> = self
            .rows
            .iter()
            .map(|row| self.runs(&row.position))
            .collect();
        let hints = || self.rows.iter().flat_map(|row| &row.hints);
        let above =
            |numbers: &mut dyn Iterator<Item = u64>| u128::from(numbers.max().unwrap_or(0)) + 1;
        let base = above(&mut hints().flatten().flat_map(|(_, digits)| digits).copied());
        let size_base = above(&mut runs.iter().flatten().map(|run| run.0));
        let count_base = above(&mut runs.iter().flatten().map(|run| run.1));
        let key = |runs: &Vec<(u64, u64)>| {
            runs.iter().rev().fold(BigUint::ZERO, |key, (size, count)| {
                (key * size_base + *size) * count_base + *count
            })
        };
        let rows = self.rows.len();
        let number = |hint: &Hint| {
            hint.as_ref().map_or(BigUint::ZERO, |(row, digits)| {
                digits
                    .iter()
                    .rev()
                    .fold(BigUint::ZERO, |number, digit| number * base + *digit)
                    * rows
                    + *row
                    + 1_u8
            })
        };
        let firsts = self.rows.iter().scan(0, |next, row| {
            Some(std::mem::replace(next, *next + row.hints.len()))
        });
        let tables = [
            table(runs.iter().map(key)),
            table(self.rows.iter().map(|row| row.kind as u8)),
            table(firsts),
            table(hints().map(number)),
            index(
                self.asked
                    .iter()
                    .map(|&row| (key(&runs[row]), row as u64))
                    .collect::<BTreeMap<_, _>>(),
            ),
        ];
        let names = ["positions", "kinds", "firsts", "replies", "asked"];
        let mut text = String::new();
        for (name, data) in names.iter().zip(tables) {
            text += &format!(
                "noncomputable def {name} : {} := {data}\n",
                if *name == "asked" { "Index" } else { "Table" }
            );
        }
        let (names, pieces) = (
            names.join(", "),
            below(self.rows.iter().map(|row| row.cost), PIECE),
        );
        text += &format!(
            "noncomputable def strategy : Strategy := ⟨{rows}, {base}, {size_base}, {count_base}, {names}⟩\n"
        );
        text + &format!(
            "theorem strategy_checked : Below (strategy.check rules) strategy.rows := {pieces}\n"
        )
    }
}

impl Oracle for Rows<'_> {
    /// Adds a row for a winning position when it is first asked for.
    fn verdict(&mut self, wins: bool, sizes: &[i64]) -> Answer<bool> {
        let Some(position) = self.board.position(sizes)? else {
            return Ok(false);
        };
        if !self.numbers.contains_key(&position) {
            let hint = self.winning_hint(&position)?;
            let row = self.add_row(&position, Kind::Winning);
            self.set_hints(row, vec![hint], 0)?;
        }
        let row = self.numbers[&position];
        self.asked.insert(row);
        Ok(self.rows[row].kind == if wins { Kind::Winning } else { Kind::Losing })
    }
}
