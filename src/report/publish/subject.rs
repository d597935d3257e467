//! The verified certificate that a write-up is about, and the questions that its sections share.

use super::document::plain;
use crate::source::words::{self, counted, listed};
use std::collections::HashSet;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::{Collection, Game};
use winproof_verify::{
    Automaton, Budget, Certificate, Digits, Evidence, Limits, Node, Result, Verified, Winner,
};

/// The work of listing the moves of a position that a browser can still do at once.
const FEW_MOVES_STEPS: u64 = 2_000_000;

pub struct Subject<'a> {
    pub(super) certificate: &'a Certificate,
    pub(super) verified: &'a Verified,
    pub(super) game: &'a Game,
    pub(super) rules: Rules<'a>,
    /// The certificate's file, and a name for it that needs no quoting in a shell.
    pub(super) json: &'a str,
    pub(super) file_name: String,
    /// Every position that a strategy lists as losing.
    pub(super) listed: HashSet<Position>,
}

impl<'a> Subject<'a> {
    pub fn new(
        certificate: &'a Certificate,
        verified: &'a Verified,
        rules: Rules<'a>,
        json: &'a str,
        stem: &str,
    ) -> Result<Subject<'a>> {
        let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '.', "-");
        let stem = Some(stem.trim_matches(['-', '.']))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("certificate");
        let listed = strategies(certificate)
            .flatten()
            .map(|(text, _)| rules.read_position(text))
            .collect::<Result<_>>()?;
        Ok(Subject {
            certificate,
            verified,
            game: &verified.game,
            rules,
            json,
            file_name: format!("{stem}.json"),
            listed,
        })
    }

    pub(super) fn strategies(&self) -> impl Iterator<Item = &'a [Node]> {
        strategies(self.certificate)
    }

    /// The first automaton in the evidence, and whether it gives nim-values instead of losing positions.
    pub(super) fn automaton(&self) -> Option<(&'a Automaton, bool)> {
        self.certificate
            .evidence
            .iter()
            .find_map(|piece| match piece {
                Evidence::LosingSet { automaton, .. } => Some((automaton, false)),
                Evidence::NimValues { automaton } => Some((automaton, true)),
                _ => None,
            })
    }

    pub(super) fn nim(&self, size: i64) -> Option<i64> {
        self.verified.facts.nim(&self.rules, size).ok().flatten()
    }

    /// Whether the evidence names these sizes as a losing position. No moves are generated, so this is quick.
    pub(super) fn is_losing(&self, sizes: &[i64]) -> bool {
        let mut position = sizes.to_vec();
        if !self.rules.normalise(&mut position).unwrap_or(false) {
            return false;
        }
        self.listed.contains(&position)
            || match self.automaton() {
                Some((automaton, false)) => run(automaton, &position)
                    .last()
                    .is_some_and(|state| automaton.accepting.contains(state)),
                _ => {
                    self.game.is_sum()
                        && position
                            .iter()
                            .try_fold(0, |sum, size| Some(sum ^ self.nim(*size)?))
                            == Some(0)
                }
            }
    }

    /// The options of a position, unless there are too many to show. A start may have billions.
    pub(super) fn options(&self, position: &[i64]) -> Option<Vec<Position>> {
        let mut limits = Limits::DEFAULT;
        limits.steps = FEW_MOVES_STEPS;
        Rules::new(self.game, &Budget::new(limits))
            .options(position)
            .ok()
            .map(|(options, _)| options)
    }

    /// An option that the evidence names as losing, if possible one that a strategy goes on from.
    pub(super) fn winning_move(&self, position: &[i64]) -> Option<Position> {
        let options = self.options(position)?;
        let listed = options.iter().find(|option| self.listed.contains(*option));
        listed
            .or_else(|| options.iter().find(|option| self.is_losing(option)))
            .cloned()
    }

    /// A losing position that is small enough to follow, and large enough to be worth playing.
    pub(super) fn example(&self) -> Option<Position> {
        let count = self.game.layout.width().unwrap_or(3);
        let side = (2..=21usize).rev().find(|side| {
            side.checked_pow(count.min(64) as u32)
                .is_some_and(|all| all <= 10_000)
        })?;
        let sizes = |code: usize| {
            (0..count)
                .map(|i| (code / side.pow(i as u32) % side) as i64)
                .collect::<Position>()
        };
        let variety = |sizes: &Position| {
            let states = self
                .automaton()
                .filter(|(_, gives_values)| !gives_values)
                .map(|(automaton, _)| {
                    run(automaton, sizes)[1..]
                        .iter()
                        .collect::<HashSet<_>>()
                        .len()
                });
            (
                sizes
                    .iter()
                    .filter(|size| **size > 0)
                    .collect::<HashSet<_>>()
                    .len(),
                states,
                sizes.iter().sum::<i64>(),
            )
        };
        let mut best = (0..side.pow(count as u32))
            .map(sizes)
            .filter(|sizes| self.is_losing(sizes))
            .max_by_key(variety)?;
        self.rules.normalise(&mut best).ok()?.then_some(best)
    }

    /// The start to show first: of the many that one total stands for, one with a few heaps of like size.
    pub(super) fn opening_start(&self) -> Option<&'a Position> {
        let mut starts = self.verified.starts.iter().map(|(position, _)| position);
        if self.game.starts.len() == 1 {
            starts.max_by_key(|position| (position.len().min(3), position.iter().min()))
        } else {
            starts.next()
        }
    }

    pub(super) fn spell(&self, position: &[i64]) -> String {
        self.rules.spell(position).replace('x', "×")
    }

    /// A position in a sentence: `10 heaps of 1 and 9 of 2`.
    pub(super) fn describe(&self, position: &[i64]) -> String {
        let runs: Vec<&[i64]> = position.chunk_by(i64::eq).collect();
        match self.game.layout.collection {
            Collection::None => listing(
                self.game
                    .layout
                    .state
                    .iter()
                    .zip(position)
                    .map(|(name, size)| format!("*{}* = {size}", plain(name))),
            ),
            _ if position.is_empty() => "no heaps".into(),
            _ if position.len() == 1 => format!("one heap of {}", position[0]),
            _ if runs.iter().all(|run| run.len() < 4) => {
                format!("heaps of {}", listing(position.iter().map(i64::to_string)))
            }
            _ => listing(
                runs.iter()
                    .map(|run| format!("{} of {}", counted(run.len(), "heap", "heaps"), run[0])),
            ),
        }
    }

    /// Who a winner is, as Markdown for the middle of a sentence.
    pub(super) fn player(&self, seat: Winner) -> String {
        plain(&words::player(
            self.game,
            usize::from(seat == Winner::Second),
        ))
    }

    /// The same, to start a sentence. A name keeps its case.
    pub(super) fn leading_player(&self, seat: Winner) -> String {
        let player = self.player(seat);
        if self.game.players.is_some() {
            player
        } else {
            player.replacen('t', "T", 1)
        }
    }
}

fn strategies(certificate: &Certificate) -> impl Iterator<Item = &[Node]> {
    certificate.evidence.iter().filter_map(|piece| match piece {
        Evidence::Strategy { nodes } => Some(&nodes[..]),
        _ => None,
    })
}

/// The binary places that hold some numbers, in the order that an automaton reads them.
pub fn places(automaton: &Automaton, numbers: &[i64]) -> Vec<u32> {
    let rising = 0..=numbers
        .iter()
        .filter_map(|number| number.checked_ilog2())
        .max()
        .unwrap_or(0);
    if automaton.digits == Digits::Lsd {
        rising.collect()
    } else {
        rising.rev().collect()
    }
}

/// The states that a verified automaton passes through, from state 0.
pub fn run(automaton: &Automaton, numbers: &[i64]) -> Vec<u32> {
    let mut states = vec![0];
    for (step, place) in places(automaton, numbers).into_iter().enumerate() {
        let letter = numbers.iter().rfold(0, |letter, number| {
            2 * letter + usize::from(number >> place & 1 == 1)
        });
        states.push(automaton.transitions[states[step] as usize][letter]);
    }
    states
}

/// `a, b and c`.
pub fn listing(items: impl IntoIterator<Item = String>) -> String {
    listed(items, "and")
}
