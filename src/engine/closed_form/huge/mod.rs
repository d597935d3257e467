//! Who wins from sizes of any length, and by which moves, read off evidence for all sizes.

mod classes;
mod runs;
mod sums;

use super::letters::arrangements;
use num_bigint::BigUint;
use runs::Runs;
use std::collections::BTreeSet;
use winproof_verify::automata::{AllSizes, Arena, Dfa, Logic};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{
    Budget, Evidence, Facts, Limits, Result, Winner, malformed, undecided, with_fixed_heaps,
};

/// Up to this size every winning move is listed, unless there are a great many. Beyond it a sample is enough.
pub const LISTABLE: u64 = 1_000_000;
const MOST_MOVES: usize = 200_000;
const SAMPLE: usize = 20;

pub type Sizes = Vec<BigUint>;

pub struct HugeSolution {
    /// In normal form.
    pub position: Sizes,
    pub winner: Winner,
    /// In ascending order. There is one whenever the first player wins a game that is not over.
    pub winning_moves: Vec<Sizes>,
    /// Whether there may be winning moves that are not listed.
    pub is_partial: bool,
}

pub fn solve(
    game: &Game,
    evidence: &[Evidence],
    facts: &Facts,
    sizes: Sizes,
    limits: &Limits,
) -> Result<HugeSolution> {
    let position = normal(game, sizes);
    let fixed = match evidence {
        [Evidence::FewHeaps { heaps, .. }] => with_fixed_heaps(game, *heaps),
        _ => None,
    };
    let budget = Budget::new(*limits);
    let rules = Rules::new(fixed.as_ref().unwrap_or(game), &budget);
    let most = if position.iter().all(|size| *size <= LISTABLE.into()) {
        MOST_MOVES
    } else {
        SAMPLE
    };
    let mut found = Found {
        game,
        most,
        options: BTreeSet::new(),
        is_partial: false,
    };
    let is_losing = match evidence {
        [
            Evidence::NimTable {
                values,
                period: Some(period),
                ..
            },
        ] => sums::by_period(&rules, values, *period, &position, &mut found)?,
        [Evidence::Quotient { table }] => {
            classes::by_quotient(&rules, facts, table, &position, &mut found)?
        }
        _ => match &facts.all_sizes(&rules)?.or_else(|| facts.few_heaps()) {
            Some(known @ AllSizes::NimValues(values)) => sums::by_values(
                &Logic::knowing(&rules, known),
                &values.set,
                &position,
                &mut found,
            )?,
            Some(AllSizes::LosingSet(losing)) => by_losing_set(
                &Logic::written_in(&rules, losing.numeration.clone(), losing.digits),
                &losing.set,
                &losing
                    .padded(&position, BigUint::ZERO)
                    .unwrap_or(position.clone()),
                &mut found,
            )?,
            Some(AllSizes::Quotient(_)) | None => {
                return undecided(None, "the evidence does not cover all sizes");
            }
        },
    };
    let is_partial = found.is_partial || found.options.len() > most;
    let winning_moves = found.options.into_iter().take(most).collect();
    Ok(HugeSolution {
        position,
        winner: if is_losing {
            Winner::Second
        } else {
            Winner::First
        },
        winning_moves,
        is_partial,
    })
}

/// Spells sizes as a `start` line does.
pub fn spell(game: &Game, sizes: &[BigUint]) -> String {
    match sizes
        .iter()
        .map(i64::try_from)
        .collect::<std::result::Result<Vec<_>, _>>()
    {
        Ok(small) => game.spell(&small),
        Err(_) => {
            let layout = &game.layout;
            let spaced = |part: &[BigUint]| {
                part.iter()
                    .map(BigUint::to_string)
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let mut parts = vec![
                spaced(layout.collection(sizes)),
                spaced(layout.state(sizes)),
            ];
            let is_second = sizes.last() == Some(&BigUint::from(2u8));
            parts.extend(
                layout
                    .mover
                    .as_ref()
                    .map(|names| names[usize::from(is_second)].clone()),
            );
            parts.retain(|part| !part.is_empty());
            parts.join("; ")
        }
    }
}

fn normal(game: &Game, mut sizes: Sizes) -> Sizes {
    if game.layout.width().is_none() {
        sizes.retain(|size| *size != BigUint::ZERO);
    }
    if game.layout.has_heaps() {
        let heaps = game.layout.collection(&sizes).len();
        sizes[..heaps].sort();
    }
    sizes
}

/// The winning moves so far.
struct Found<'a> {
    game: &'a Game,
    most: usize,
    options: BTreeSet<Sizes>,
    is_partial: bool,
}

impl Found<'_> {
    fn add(&mut self, option: Sizes, budget: &Budget) -> Result<()> {
        let bytes: usize = option
            .iter()
            .map(|size| 48 + size.bits() as usize / 8)
            .sum();
        self.options.insert(normal(self.game, option));
        budget.spend(bytes).and(budget.keep(bytes))
    }

    /// Notes that a search for moves was cut short.
    fn note_length<T>(&mut self, moves: &[T]) {
        self.is_partial |= moves.len() > self.most;
    }
}

fn by_losing_set(
    logic: &Logic,
    losing: &Dfa,
    position: &[BigUint],
    found: &mut Found,
) -> Result<bool> {
    let board = Arena::new(logic)?;
    let given: Vec<_> = position.iter().enumerate().collect();
    let has = |set| Runs::new(logic, set, &given, &[]).map(|runs| !runs.solutions(1).is_empty());
    if position.len() != board.tracks.len() || !has(&board.ends.positions)? {
        let cause = format!(
            "the start {} is not a position of the game",
            spell(found.game, position)
        );
        return malformed(None, cause);
    }
    let is_losing = has(losing)?;
    if is_losing || !has(&board.ends.unfinished)? {
        return Ok(is_losing);
    }
    for step in &board.steps {
        let wins = logic.and(
            &step.relation,
            &logic.relabel(losing, |size| step.after[size])?,
        )?;
        for order in arrangements(logic, step)? {
            let given: Vec<_> = order
                .iter()
                .map(|size| &position[*size])
                .enumerate()
                .collect();
            let moves = Runs::new(logic, &wins, &given, &step.results)?.solutions(found.most + 1);
            found.note_length(&moves);
            for results in moves {
                let size =
                    |track: &usize| match step.results.iter().position(|result| result == track) {
                        Some(result) => results[result].clone(),
                        None => given[*track].1.clone(),
                    };
                found.add(step.after.iter().map(size).collect(), logic.rules.budget)?;
            }
        }
    }
    Ok(false)
}
