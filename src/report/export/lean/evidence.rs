//! Reads the evidence of a verified certificate into the forms that Lean checks.

use super::all_sizes::{AllSizes, Periodic};
use super::automaton::{Automaton, each_letter, explore};
use super::proof::Evidence;
use super::refusal;
use super::translate::Translator;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::parse_measure;
use winproof_verify::{Digits, Evidence as Piece, Result};

/// The strategies and draws, and each way to use the other evidence, the most general first.
pub fn read(
    pieces: &[Piece],
    rules: &Rules,
    translator: &mut Translator,
) -> Result<(Evidence, Vec<AllSizes>)> {
    let (mut evidence, mut general, mut tables) = (Evidence::default(), Vec::new(), Vec::new());
    for piece in pieces {
        let refuse = |why| refusal(format!("the `{}` evidence: {why}", piece.summary().kind));
        let load = |automaton| {
            load(automaton).ok_or_else(|| refuse("its automaton is too large for Lean's kernel"))
        };
        match piece {
            Piece::Strategy { nodes } => {
                let node = |(position, replies): &winproof_verify::Node| {
                    Ok((
                        rules.read_position(position)?,
                        replies
                            .iter()
                            .map(|reply| reply.map(|r| r as usize))
                            .collect(),
                    ))
                };
                evidence
                    .strategies
                    .push(nodes.iter().map(node).collect::<Result<_>>()?);
            }
            Piece::Draws { positions } => {
                for position in positions {
                    evidence.draws.push(rules.read_position(position)?);
                }
            }
            Piece::LosingSet {
                automaton,
                measure: texts,
            } => {
                let mut measure = Vec::new();
                for text in texts {
                    let parsed = parse_measure(text, &rules.game.layout, &rules.budget.limits)?;
                    measure.push(translator.of_position(&parsed).map_err(refuse)?);
                }
                general.push(AllSizes::LosingSet {
                    automaton: load(automaton)?,
                    measure,
                });
            }
            Piece::NimValues { automaton } => general.push(AllSizes::NimValues(load(automaton)?)),
            Piece::NimTable { values, period, .. } => {
                let values: Vec<u64> = values.iter().map(|value| u64::from(*value)).collect();
                let octal = period.zip(rules.game.octal.as_deref());
                general.extend(octal.map(|(period, digits)| periodic(&values, period, digits)));
                tables.push(values);
            }
            _ => return Err(refuse("Lean cannot check this kind")),
        }
    }
    general.extend(tables.into_iter().max_by_key(Vec::len).map(AllSizes::Table));
    Ok((evidence, general))
}

fn periodic(values: &[u64], period: usize, digits: &[u8]) -> AllSizes {
    let moves = |(taken, digit): (usize, &u8)| {
        let allowed = ["clear", "shorten", "split"]
            .into_iter()
            .enumerate()
            .filter(|(bit, _)| digit >> bit & 1 == 1);
        allowed
            .map(|(_, kind)| format!(".{kind} {taken}"))
            .collect::<Vec<_>>()
    };
    AllSizes::Periodic(Periodic {
        values: values.to_vec(),
        start: values.len() - period,
        code: digits.iter().enumerate().flat_map(moves).collect(),
        most_taken: digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
    })
}

/// Lean wants leading zeros to change nothing in any state, which holds once no state is spare.
fn load(automaton: &winproof_verify::Automaton) -> Option<Automaton> {
    let rows = &automaton.transitions;
    let tracks = rows[0].len().ilog2() as usize;
    let accepting: rustc_hash::FxHashSet<_> = automaton.accepting.iter().collect();
    let successors = |state: &u32| each_letter(tracks, |letter| rows[*state as usize][letter]);
    let trace = explore(
        (automaton.digits == Digits::Msd, tracks),
        0,
        successors,
        |s| accepting.contains(s),
        Into::into,
    )?;
    Some(trace.walk.minimal().0)
}
