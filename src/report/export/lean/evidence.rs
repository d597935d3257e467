//! Reads the evidence of a verified certificate into the forms that Lean checks.

use super::all_sizes::AllSizes;
use super::automaton::{Automaton, each_letter, explore};
use super::period::HeapTable;
use super::proof::Evidence;
use super::quotient::Quotient;
use super::refusal;
use super::tour::{Column, Numerals};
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
    let mut bounded_quotients = Vec::new();
    let octal = rules.game.octal.as_deref();
    for piece in pieces {
        let refuse = |why| refusal(format!("the `{}` evidence: {why}", piece.summary().kind));
        let word = match piece {
            Piece::LosingSetIn { numeration, .. } | Piece::NimValuesIn { numeration, .. } => {
                &numeration[..]
            }
            _ => &[2],
        };
        let load = |automaton| {
            load(automaton, word)
                .ok_or_else(|| refuse("its automaton is too large for Lean's kernel"))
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
            }
            | Piece::LosingSetIn {
                automaton,
                measure: texts,
                ..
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
            Piece::NimValues { automaton } | Piece::NimValuesIn { automaton, .. } => {
                general.push(AllSizes::NimValues(load(automaton)?))
            }
            Piece::NimTable { values, period, .. } => {
                let table = HeapTable::new(values, *period, octal);
                tables.push(table.values.clone());
                general.extend(table.repeats().then_some(AllSizes::Periodic(table)));
            }
            Piece::Quotient { table: given } => {
                let smallest = |period| {
                    Quotient::smallest(given, HeapTable::new(&given.classes, period, octal))
                        .map(AllSizes::Quotient)
                        .ok_or_else(|| refuse("it has too many states for Lean's kernel"))
                };
                if given.period.is_some() {
                    general.push(smallest(given.period)?);
                }
                bounded_quotients.push(smallest(None)?);
            }
            _ => return Err(refuse("Lean cannot check this kind")),
        }
    }
    general.extend(tables.into_iter().max_by_key(Vec::len).map(AllSizes::Table));
    general.extend(bounded_quotients);
    Ok((evidence, general))
}

/// Lean wants leading zeros to change nothing in any state, which holds once no state is spare.
pub fn load(automaton: &winproof_verify::Automaton, word: &[u16]) -> Option<Automaton> {
    let rows = &automaton.transitions;
    let numerals = Numerals(word);
    let tracks = rows[0].len().ilog(numerals.radix()) as usize;
    let accepting: rustc_hash::FxHashSet<_> = automaton.accepting.iter().collect();
    if word != [2] {
        let step = |state: &u32, column: &Column| {
            Some(rows[*state as usize][numerals.letter(column.digits.iter().copied())])
        };
        let tour = numerals.tour(tracks, 0, step, |state| accepting.contains(state))?;
        return Some(tour.result);
    }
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
