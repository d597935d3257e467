//! Finds a measure: a list of numbers that every move lowers, lexicographically, so that play ends.
//!
//! Each entry is a weighted sum that no move left over raises and some move lowers. The moves that leave it unchanged
//! are left over for the next entry. Taking an entry never rules out a later one, so there is no backtracking.

use super::letters::example;
use winproof_verify::automata::{Arena, Arithmetic, Dfa, Logic, Term, Track};
use winproof_verify::syntax::Comparison::{AtLeast, AtMost, Equal, Greater, Less};
use winproof_verify::syntax::{Collection, Comparison, Expr, Layout, SUMMARIES, parse_measure};
use winproof_verify::{Result, undecided};

/// How many weighted sums are considered for one entry.
const MOST_CANDIDATES: usize = 20_000;

pub fn find(logic: &Logic, board: &Arena) -> Result<Vec<String>> {
    let layout = &logic.rules.game.layout;
    let mut quantities = Vec::new();
    if layout.collection != Collection::None {
        quantities.extend(SUMMARIES.map(String::from));
    }
    quantities.extend(cells(layout));
    quantities.extend(layout.state.iter().cloned());
    if layout.state.len() > 1 {
        quantities.push(format!("max({})", layout.state.join(", ")));
    }
    let moves = board
        .steps
        .iter()
        .map(|step| logic.only_numbers(&logic.and(&step.relation, &board.ends.unfinished)?))
        .collect::<Result<_>>()?;
    let mut search = Search {
        logic,
        board,
        quantities,
        moves,
        changes: Vec::new(),
    };
    let mut measure = Vec::new();
    while measure.is_empty() || search.moves.iter().any(|moves| !moves.is_empty()) {
        let Some(entry) = search.next_entry()? else {
            if let Some(position) = position_that_moves_to_itself(logic, board)? {
                let cause = format!(
                    "a rule for all sizes needs play to end, but {position} has a move to itself"
                );
                return undecided(
                    None,
                    cause + "; a guard on the move, or a bound in `where`, can rule that out",
                );
            }
            return undecided(
                None,
                "a rule for all sizes needs a measure that every move lowers, to show that play ends, and no list of \
                 small weighted sums of the sizes is one",
            );
        };
        measure.push(entry);
    }
    Ok(measure)
}

/// The commonest reason that there is no measure, as with `n -> 2 * n` from 0.
fn position_that_moves_to_itself(logic: &Logic, board: &Arena) -> Result<Option<String>> {
    let unchanged = |(old, new): (&Track, &Track)| {
        logic.compare(&Term::variable(*old), Equal, &Term::variable(*new))
    };
    let stays =
        board.some_step(|step| logic.all(board.tracks.iter().zip(&step.after), unchanged))?;
    Ok(logic
        .smallest(&stays, &board.tracks)?
        .map(|sizes| logic.rules.spell(&sizes)))
}

pub fn parse(logic: &Logic, entry: &str) -> Result<Expr> {
    parse_measure(entry, &logic.rules.game.layout, &logic.rules.budget.limits)
}

/// The least value of `term` on a set that is not empty, unless that is beyond 61 bits either way.
pub fn least(logic: &Logic, set: &Dfa, term: &Term) -> Result<Option<i64>> {
    let reaches = |bound| -> Result<bool> {
        let part = logic.and(set, &logic.compare(term, AtMost, &Term::constant(bound))?)?;
        Ok(!logic.only_numbers(&part)?.is_empty())
    };
    let (mut too_low, mut enough) = (-1, 0);
    while reaches(too_low)? {
        if too_low <= -1 << 60 {
            return Ok(None);
        }
        (too_low, enough) = (too_low << 12, too_low);
    }
    while !reaches(enough)? {
        if enough >= 1 << 61 {
            return Ok(None);
        }
        (too_low, enough) = (enough, 2 * enough + 1);
    }
    while enough - too_low > 1 {
        let middle = too_low + (enough - too_low) / 2;
        if reaches(middle)? {
            enough = middle
        } else {
            too_low = middle
        }
    }
    Ok(Some(enough))
}

/// Spells a constant plus multiples of named quantities, with what is added before what is taken away.
pub fn spell_sum(constant: i64, weights: &[i64], names: &[String]) -> String {
    let multiple = |(weight, name): (&i64, &String)| match weight.abs() {
        1 => (*weight, name.clone()),
        size => (*weight, format!("{size} * {name}")),
    };
    let terms: Vec<_> = weights
        .iter()
        .zip(names)
        .map(multiple)
        .chain([(constant, constant.abs().to_string())])
        .collect();
    let with_sign = |sign: i64| {
        terms
            .iter()
            .filter(move |(weight, _)| weight.signum() == sign)
            .map(|(_, text)| &**text)
    };
    let added =
        Some(with_sign(1).collect::<Vec<_>>().join(" + ")).filter(|added| !added.is_empty());
    with_sign(-1).fold(added.unwrap_or("0".into()), |sum, term| {
        format!("{sum} - {term}")
    })
}

/// Every list of `count` weights whose absolute values add up to `norm`, up to the limit on candidates.
pub fn weights_of_norm(count: usize, norm: i64) -> Vec<Vec<i64>> {
    if count == 0 {
        return if norm == 0 {
            vec![Vec::new()]
        } else {
            Vec::new()
        };
    }
    let firsts = (0..=norm).rev().chain(-norm..0);
    let completed = |first: i64| {
        weights_of_norm(count - 1, norm - first.abs())
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    firsts.flat_map(completed).take(MOST_CANDIDATES).collect()
}

struct Search<'a> {
    logic: &'a Logic<'a>,
    board: &'a Arena<'a>,
    quantities: Vec<String>,
    /// For each step, the moves that no entry so far lowers.
    moves: Vec<Dfa>,
    /// What some of those moves add to each quantity. They rule out most candidates without an automaton.
    changes: Vec<Vec<i64>>,
}

impl Search<'_> {
    fn next_entry(&mut self) -> Result<Option<String>> {
        let count = self.quantities.len();
        let layout = &self.logic.rules.game.layout;
        let summed = if layout.collection == Collection::None {
            layout.state.len()
        } else {
            1
        };
        let total = |sign: i64| {
            (0..count)
                .map(|i| if i < summed { sign } else { 0 })
                .collect::<Vec<_>>()
        };
        self.changes.clear();
        if let Some(entry) = self.attempt(&total(1))? {
            return Ok(Some(entry));
        }
        (0..self.moves.len())
            .try_for_each(|step| self.note_example(step, &self.moves[step].clone()))?;
        let plain = weights_of_norm(count, 1)
            .into_iter()
            .chain([total(-1)])
            .map(|weights| (weights, true));
        let weighted = (2..=12)
            .flat_map(|norm| weights_of_norm(count, norm))
            .map(|weights| (weights, false));
        for (weights, is_plain) in plain.chain(weighted).take(MOST_CANDIDATES) {
            self.logic
                .rules
                .budget
                .spend(50 + count * self.changes.len())?;
            let mut effects = self
                .changes
                .iter()
                .map(|change| change.iter().zip(&weights).map(|(a, b)| a * b).sum());
            if effects.clone().all(|effect: i64| effect <= 0)
                && (is_plain || effects.any(|effect| effect < 0))
                && let Some(entry) = self.attempt(&weights)?
            {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    fn note_example(&mut self, step: usize, moves: &Dfa) -> Result<()> {
        let tracks = [&self.board.tracks[..], &self.board.steps[step].after].concat();
        if let Some(sizes) = example(self.logic, moves, &tracks) {
            let (before, after) = sizes.split_at(self.board.tracks.len());
            let quantities = |sizes: &[i64]| quantities_at(&self.logic.rules.game.layout, sizes);
            self.changes.push(
                quantities(after)
                    .iter()
                    .zip(quantities(before))
                    .map(|(new, old)| new - old)
                    .collect(),
            );
        }
        Ok(())
    }

    /// The moves of a step, among `moves`, after which `sum` compares so with what it was.
    fn on_which(
        &self,
        step: usize,
        moves: &Dfa,
        sum: &Expr,
        comparison: Comparison,
    ) -> Result<Dfa> {
        let logic = self.logic;
        if moves.is_empty() {
            return Ok(Dfa::constant(false));
        }
        let (old, new) = (
            logic.measure(sum, &self.board.tracks)?,
            logic.measure(sum, &self.board.steps[step].after)?,
        );
        logic.only_numbers(&logic.and(moves, &logic.compare(&new, comparison, &old)?)?)
    }

    /// Takes a weighted sum as the next entry, if it can be one.
    fn attempt(&mut self, weights: &[i64]) -> Result<Option<String>> {
        let logic = self.logic;
        let text = spell_sum(0, weights, &self.quantities);
        let (sum, mut left_over) = (parse(logic, &text)?, Vec::new());
        for step in 0..self.moves.len() {
            let not_lowered = self.on_which(step, &self.moves[step], &sum, AtLeast)?;
            let raised = self.on_which(step, &not_lowered, &sum, Greater)?;
            if !raised.is_empty() {
                return self.note_example(step, &raised).map(|()| None);
            }
            left_over.push(not_lowered);
        }
        let is_last = left_over.iter().all(Dfa::is_empty);
        let can_be_negative = weights.iter().any(|weight| *weight < 0);
        let mut lowered = Vec::new();
        if !is_last || can_be_negative {
            for (step, moves) in self.moves.iter().enumerate() {
                lowered.push(self.on_which(step, moves, &sum, Less)?);
            }
            lowered.retain(|moves| !moves.is_empty());
            if lowered.is_empty() {
                return Ok(None);
            }
        }
        let entry = if can_be_negative {
            self.counted_down(weights, &sum, &lowered)?
        } else {
            Some(text)
        };
        if entry.is_some() {
            self.moves = left_over;
        }
        Ok(entry)
    }

    /// Adds to a sum the constant that keeps it above 0 wherever a move lowers it, if there is one.
    fn counted_down(&self, weights: &[i64], sum: &Expr, lowered: &[Dfa]) -> Result<Option<String>> {
        let (logic, mut constant) = (self.logic, 0);
        for moves in lowered {
            let Some(least) = least(logic, moves, &logic.measure(sum, &self.board.tracks)?)? else {
                return Ok(None);
            };
            constant = constant.max(1 - least);
        }
        let entry = spell_sum(constant, weights, &self.quantities);
        let negative = self.board.negative(&[parse(logic, &entry)?])?;
        let is_natural = logic.only_numbers(&negative)?.is_empty();
        Ok(Some(if is_natural {
            entry
        } else {
            format!("max(0, {entry})")
        }))
    }
}

/// How a measure reads each cell of a fixed row or board.
fn cells(layout: &Layout) -> Vec<String> {
    match layout.collection {
        Collection::FixedRow { length } => (1..=length).map(|i| format!("cell[{i}]")).collect(),
        Collection::Board { rows, columns } => {
            let row = |r| (1..=columns).map(move |c| format!("cell[{r}, {c}]"));
            (1..=rows).flat_map(row).collect()
        }
        _ => Vec::new(),
    }
}

/// The values of the quantities, in the order in which `find` names them.
fn quantities_at(layout: &Layout, sizes: &[i64]) -> Vec<i64> {
    let largest = |part: &[i64]| part.iter().copied().max().unwrap_or(0);
    let entries = layout.collection(sizes);
    let mut values = Vec::new();
    if layout.collection != Collection::None {
        values.push(entries.iter().sum());
        values.push(entries.iter().map(|size| size.signum()).sum());
        values.push(largest(entries));
    }
    if layout.has_cells() {
        values.extend(entries);
    }
    values.extend(layout.state(sizes));
    if layout.state.len() > 1 {
        values.push(largest(layout.state(sizes)));
    }
    values
}
