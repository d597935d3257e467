//! Plays by an invariant that the verifier has accepted.

use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Collection, parse_measure};
use winproof_verify::{Dictionary, End, Evidence, Numeration, Part, Promise, Result, Winner};

/// One piece of evidence of the kind `invariant`.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub evidence: &'a Evidence,
    pub promise: Promise,
}

fn holds_row(part: &Part, cells: &[i64]) -> bool {
    let step = |state: u32, cell: &i64| part.transitions[state as usize][*cell as usize];
    part.accepting.contains(&cells.iter().fold(0, step))
}

impl<'a> Kept<'a> {
    /// The invariants among some evidence, with those that win first.
    pub fn among(evidence: &'a [Evidence]) -> Vec<Kept<'a>> {
        let read = |evidence: &'a Evidence| {
            let has_measure = match evidence {
                Evidence::Invariant { measure, .. } => measure.is_some(),
                Evidence::RowInvariant { measure, .. } => measure.is_some(),
                _ => return None,
            };
            let promise = if has_measure {
                Promise::Loses
            } else {
                Promise::CannotWin
            };
            Some(Kept { evidence, promise })
        };
        let mut all = Vec::from_iter(evidence.iter().filter_map(read));
        all.sort_by_key(|kept| kept.promise != Promise::Loses);
        all
    }

    /// The part that holds a row.
    fn part(&self, rules: &Rules, position: &[i64]) -> Option<&'a Part> {
        let Evidence::RowInvariant { parts, .. } = self.evidence else {
            return None;
        };
        let (cells, beside) = position.split_at(rules.game.layout.collection(position).len());
        let holding = parts
            .iter()
            .filter(|part| part.beside == beside && holds_row(part, cells));
        holding.min_by_key(|part| part.stage)
    }

    pub fn holds(&self, rules: &Rules, position: &[i64]) -> bool {
        let Evidence::Invariant { automaton, .. } = self.evidence else {
            return self.part(rules, position).is_some();
        };
        let word = Numeration::default().encode(position, automaton.digits);
        let step = |state: u32, letter: usize| automaton.transitions[state as usize][letter];
        automaton
            .accepting
            .contains(&word.into_iter().fold(0, step))
    }

    /// The measure of a position in the set, as a list in lexicographic order.
    fn measure(&self, rules: &Rules, position: &[i64]) -> Result<Vec<i64>> {
        let layout = &rules.game.layout;
        let entries = layout.collection(position);
        match self.evidence {
            Evidence::RowInvariant {
                measure: Some(Dictionary { from, order }),
                ..
            } => {
                let rank = |cell: &i64| order.iter().position(|value| *value as i64 == *cell);
                let rank = |cell| rank(cell).map_or(-1, |rank| rank as i64);
                let mut ranks = Vec::from_iter(entries.iter().map(rank));
                if *from == End::Right {
                    ranks.reverse();
                }
                let stage = self.part(rules, position).map_or(0, |part| part.stage);
                Ok([vec![stage.into()], ranks].concat())
            }
            Evidence::Invariant {
                measure: Some(measure),
                ..
            } => {
                let mut slots = variables(rules, position);
                let value = |text: &String| {
                    let entry = parse_measure(text, layout, &rules.budget.limits)?;
                    rules.at(position).value(&entry, &mut slots)
                };
                measure.iter().map(value).collect()
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The option in the set with the least measure. Whoever always takes that makes progress.
    pub fn reply(&self, rules: &Rules, options: &[Position]) -> Result<Option<Position>> {
        let mut best = None;
        for option in options.iter().filter(|option| self.holds(rules, option)) {
            let measured = (self.measure(rules, option)?, option);
            if best.as_ref().is_none_or(|best| measured < *best) {
                best = Some(measured);
            }
        }
        Ok(best.map(|(_, option)| option.clone()))
    }

    /// A move that keeps this result by the invariants among some evidence, if they have one.
    pub fn best_move(
        evidence: &[Evidence],
        rules: &Rules,
        options: &[Position],
        result: Winner,
    ) -> Result<Option<Position>> {
        for kept in Kept::among(evidence) {
            if (kept.promise == Promise::Loses || result == Winner::Draw)
                && let Some(reply) = kept.reply(rules, options)?
            {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}

/// The variables that a condition on a position reads: the summaries of a collection, and then the state.
pub fn variables(rules: &Rules, position: &[i64]) -> Vec<i64> {
    let layout = &rules.game.layout;
    let entries = layout.collection(position);
    let mut slots = Vec::new();
    if layout.collection != Collection::None {
        slots.push(
            entries
                .iter()
                .fold(0_i64, |total, entry| total.saturating_add(*entry)),
        );
        slots.push(entries.iter().map(|entry| entry.signum()).sum());
        slots.push(entries.iter().copied().max().unwrap_or(0));
    }
    slots.extend(layout.state(position));
    slots
}
