//! True evidence to forge: what the solver finds, and what can be read off the judge's own tables.

use super::machines::{self, Machine};
use super::statement::TRIVIAL;
use super::subjects::{PLANNED, rules_of};
use super::tally::{ON_NUMBERS, ON_ROWS, TWO_KINDS};
use super::truth::Truth;
use super::{check, limits};
use crate::common::games::{RandomGame, Shape};
use crate::common::reference::{Collection, Position};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use winproof::{Method, Options};
use winproof_verify::{Automaton, Dictionary, Digits, End, Error, Evidence, Part, Winner};

/// Evidence that takes more steps than this to find or to check is left out.
const MOST_STEPS: u64 = 1_600_000;
const MOST_TRACKS: usize = 5;

#[derive(Clone)]
pub struct Honest {
    pub kind: &'static str,
    pub evidence: Vec<Evidence>,
    /// Enough to check it.
    pub steps: u64,
}

impl Honest {
    /// `None` if it does not verify in so many steps.
    fn new(rules: &str, evidence: Vec<Evidence>, most_steps: u64) -> Option<Honest> {
        let kind = match evidence.last()? {
            Evidence::Invariant { .. } => ON_NUMBERS,
            Evidence::RowInvariant { .. } => ON_ROWS,
            other => other.summary().kind,
        };
        let text = format!("{rules}{TRIVIAL}");
        let mut steps = 50_000;
        while let Err(error) = check(&text, &evidence, steps) {
            steps *= 2;
            if steps > most_steps || !matches!(*error, Error::Limit { .. }) {
                return None;
            }
        }
        Some(Honest {
            kind,
            evidence,
            steps,
        })
    }

    pub fn beside(&self, other: &Honest) -> Honest {
        Honest {
            kind: TWO_KINDS,
            evidence: [&self.evidence[..], &other.evidence].concat(),
            steps: self.steps + other.steps,
        }
    }
}

pub fn proofs(game: &RandomGame, truth: &Truth) -> Vec<Honest> {
    if let Some(plan) = PLANNED
        .iter()
        .position(|text| rules_of(text).rules() == game.rules())
    {
        return vec![planned(plan).clone()];
    }
    let mut found = by_the_solver(game);
    let has_draws = truth.analysis.winners.values().any(|w| *w == Winner::Draw);
    if has_draws || game.is_puzzle() {
        found.push(vec![defence(truth)]);
    }
    if game.shape == Shape::Sum {
        found.push(vec![nim_list(truth)]);
    }
    if game.automatic {
        found.extend(on_numbers(game, truth));
        found.extend(on_rows(truth));
    }
    let rules = game.rules();
    let honest = |evidence| Honest::new(&rules, evidence, MOST_STEPS);
    found.into_iter().filter_map(honest).collect()
}

fn planned(index: usize) -> &'static Honest {
    static PROOFS: [OnceLock<Honest>; PLANNED.len()] = [const { OnceLock::new() }; PLANNED.len()];
    PROOFS[index].get_or_init(|| {
        let game = winproof::parse(PLANNED[index]).unwrap();
        let proof = winproof::prove(&game, &Options::default()).unwrap();
        let rules = rules_of(PLANNED[index]).rules();
        Honest::new(&rules, proof.certificate.evidence, u64::MAX).unwrap()
    })
}

fn by_the_solver(game: &RandomGame) -> Vec<Vec<Evidence>> {
    let prove = |text: String, method| {
        let mut options = Options::default();
        (options.by, options.limits) = (Some(method), limits(MOST_STEPS));
        if game.header.contains("numeration") {
            options.limits.steps *= 4;
        }
        let proof = winproof::prove(&winproof::parse(&text).unwrap(), &options).ok()?;
        Some(proof.certificate.evidence)
    };
    let mut found = Vec::from_iter(prove(game.text(), Method::Strategy));
    if game.shape == Shape::Sum && game.falls {
        found.extend(prove(game.text(), Method::NimValues));
    }
    let has_cells = game.header.contains("row") || game.header.contains("board");
    if !has_cells && game.falls && game.automatic {
        // With no start, a quotient must have a period.
        let is_sum = game.shape == Shape::Sum;
        let for_all = is_sum.then(|| prove(game.rules(), Method::Rule)).flatten();
        found.extend(for_all.or_else(|| prove(game.text(), Method::Rule)));
    }
    found
}

/// A defence whose nodes are all the positions in play that the player to move cannot win.
fn defence(truth: &Truth) -> Evidence {
    let Truth { game, analysis, .. } = truth;
    let is_held = |position: &&Position| analysis.winners[*position] != Winner::First;
    let held = Vec::from_iter(truth.in_play.iter().filter(is_held));
    let reply = |option: &Position| {
        let mut replies = analysis.options[option].iter();
        let node = replies.find_map(|next| held.binary_search(&next).ok());
        node.map(|at| at as u32)
    };
    let node = |position: &&Position| {
        let replies = analysis.options[*position].iter().map(reply);
        (game.spell(position), replies.collect())
    };
    let nodes = held.iter().map(node).collect();
    Evidence::Defence { nodes }
}

fn nim_list(truth: &Truth) -> Evidence {
    let heaps = BTreeSet::from_iter(truth.in_play.iter().flatten().copied());
    let entry = |size| Some((size, truth.nim(size)? as u32));
    let list = heaps.into_iter().filter_map(entry).collect();
    Evidence::NimList { list }
}

/// The positions that are solved, and keep a promise: `"loses"` or else `"cannot win"`.
fn keeping(truth: &Truth, loses: bool) -> BTreeSet<Position> {
    let keeps = |winner| winner == Winner::Second || !loses && winner == Winner::Draw;
    let solved = truth.analysis.winners.iter();
    let kept = solved.filter(|(_, winner)| keeps(**winner));
    kept.map(|(position, _)| position.clone()).collect()
}

fn in_every_order(mut set: BTreeSet<Position>, heaps: usize) -> BTreeSet<Position> {
    for at in (0..heaps).flat_map(|_| 1..heaps) {
        for mut position in set.clone() {
            position.swap(at - 1, at);
            set.insert(position);
        }
    }
    set
}

/// Guesses at invariants and a losing set, for positions of a fixed length.
fn on_numbers(game: &RandomGame, truth: &Truth) -> Vec<Vec<Evidence>> {
    let shape = truth.game.shape();
    let (heaps, mut measure) = match shape.collection {
        Collection::Heaps(None) if !game.is_puzzle() => return Vec::new(),
        Collection::Row(None) => return Vec::new(),
        Collection::None => (0, Vec::new()),
        Collection::Heaps(count) => (count.unwrap_or(2), vec!["total".into()]),
        _ => (0, vec!["9 - count".into()]),
    };
    measure.extend((!shape.state.is_empty()).then(|| shape.state.join(" + ")));
    let extras = shape.state.len() + usize::from(shape.has_mover);
    let tracks = shape.collection.length().unwrap_or(heaps) + extras;
    if tracks > MOST_TRACKS {
        return Vec::new();
    }
    let padded = |position: Position| {
        Some([vec![0; tracks.checked_sub(position.len())?], position].concat())
    };
    let automaton = |loses| {
        let set = in_every_order(
            keeping(truth, loses)
                .into_iter()
                .filter_map(padded)
                .collect(),
            heaps,
        );
        let members = Vec::from_iter((0..40).map(|n| set.contains(&vec![n])));
        let is_unbounded = tracks == 1 && !game.is_puzzle() && !game.header.contains("where");
        let (digits, (accepting, transitions)) = match machines::of_period(&members) {
            Some(periodic) if is_unbounded => (Digits::Msd, periodic),
            _ => (Digits::Lsd, machines::of_numbers(set, tracks)),
        };
        Automaton {
            digits,
            accepting,
            transitions,
        }
    };
    if shape.collection == Collection::Heaps(None) {
        let automaton = automaton(true);
        return vec![vec![Evidence::FewHeaps {
            heaps,
            automaton,
            measure,
        }]];
    }
    let invariant = |loses: bool| Evidence::Invariant {
        automaton: automaton(loses),
        measure: loses.then(|| measure.clone()),
    };
    let mut guesses = promises(truth, invariant);
    if game.is_puzzle() && game.falls {
        let automaton = automaton(true);
        guesses.push(vec![Evidence::LosingSet { automaton, measure }]);
    }
    guesses
}

/// Guesses at invariants on rows of every length, and those that hold only the rows that are solved.
fn on_rows(truth: &Truth) -> Vec<Vec<Evidence>> {
    let shape = truth.game.shape();
    let (Collection::Row(None), Some(values)) = (shape.collection, shape.values) else {
        return Vec::new();
    };
    let values = values as usize;
    let invariant = |loses: bool, machine: &dyn Fn(&BTreeSet<Position>) -> Machine| {
        let mut sets: BTreeMap<Position, BTreeSet<Position>> = BTreeMap::new();
        for position in keeping(truth, loses) {
            let (row, state, mover) = shape.split(&position);
            let beside = sets.entry([state, mover].concat());
            beside.or_default().insert(row.to_vec());
        }
        let part = |(beside, set): (Position, BTreeSet<Position>)| {
            let (accepting, transitions) = machine(&set);
            Part {
                stage: beside[..shape.state.len()].iter().sum::<i64>() as u32,
                beside,
                accepting,
                transitions,
            }
        };
        let order = (0..values).rev().collect();
        let from = End::Left;
        Evidence::RowInvariant {
            parts: sets.into_iter().map(part).collect(),
            measure: loses.then_some(Dictionary { from, order }),
        }
    };
    let endless = |set: &_| machines::like_rows(set, values, truth.longest_row());
    let short = |set: &BTreeSet<Position>| {
        let rows = set.iter().filter(|row| row.len() <= 3);
        machines::of_rows(&rows.cloned().collect(), values)
    };
    let mut guesses = promises(truth, |loses| invariant(loses, &endless));
    guesses.extend(promises(truth, |loses| invariant(loses, &short)));
    guesses
}

/// An invariant that wins and, where there are draws, one that holds them, alone and with the first.
fn promises(truth: &Truth, invariant: impl Fn(bool) -> Evidence) -> Vec<Vec<Evidence>> {
    if keeping(truth, true) == keeping(truth, false) {
        return vec![vec![invariant(true)]];
    }
    let (loses, cannot_win) = (invariant(true), invariant(false));
    vec![vec![loses, cannot_win.clone()], vec![cannot_win]]
}
