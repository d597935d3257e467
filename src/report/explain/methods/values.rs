//! Nim-values, for heaps that do not affect each other.

use super::{Kind, Method, SAFE, SO_YOU_WIN, actions, openings, the_move};
use crate::engine::moves::Compiled;
use crate::engine::reply::{self, Frame};
use crate::engine::sums::NimTable;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, number, numbered, or, table};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use std::collections::BTreeMap;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Budget, Evidence, Facts};

/// The heaps in one row of the table, in all of it, and in all of it if that completes a period.
const PER_ROW: usize = 12;
const USUALLY_SHOWN: i64 = 36;
const MOST_SHOWN: i64 = 96;
/// The most safe heaps that are listed instead of a table.
const MOST_LISTED: usize = 30;
/// The steps for nim-values that the certificate does without, and for checking them.
const STEPS: u64 = 50_000_000;

/// Checked nim-values: the certificate's, or else a table that reaches the heaps of its strategy.
struct Values<'a> {
    solved: &'a Solved<'a>,
    own: Option<Facts>,
    /// The last heap that has a value, unless all have.
    last: Option<i64>,
    /// The first heap from which the values repeat, and how often.
    period: Option<(i64, i64)>,
    /// The heaps that have values, if those are just the ones that play can reach.
    scattered: Vec<i64>,
}

impl<'a> Values<'a> {
    fn new(solved: &'a Solved<'a>) -> Option<Values<'a>> {
        if !solved.game.is_sum() {
            return None;
        }
        let mut values = Values {
            solved,
            own: None,
            last: None,
            period: None,
            scattered: Vec::new(),
        };
        for evidence in &solved.certificate.evidence {
            values.measure(evidence);
        }
        if solved.verified.facts.settles_every_position() {
            values.last = None;
        } else if values.last.is_none() && values.scattered.is_empty() {
            let evidence = own_table(solved)?;
            let mut limits = *solved.limits();
            limits.steps = limits.steps.min(STEPS);
            let budget = Budget::new(limits);
            values.measure(&evidence);
            values.own = Some(Facts::check(&Rules::new(solved.game, &budget), &[evidence]).ok()?);
        }
        values.last = values.last.filter(|_| values.period.is_none());
        Some(values)
    }

    fn measure(&mut self, evidence: &Evidence) {
        if let Evidence::NimList { list } = evidence {
            self.scattered = list.iter().map(|(heap, _)| *heap).collect();
        }
        let Evidence::NimTable { values, period, .. } = evidence else {
            return;
        };
        self.last = self.last.max(Some(values.len() as i64 - 1));
        if let Some(period) = *period {
            let exception = (0..values.len() - period).rfind(|n| values[*n] != values[n + period]);
            self.period = Some((exception.map_or(0, |heap| heap as i64 + 1), period as i64));
        }
    }

    fn of(&self, heap: i64) -> Option<i64> {
        let facts = self.own.as_ref().unwrap_or(&self.solved.verified.facts);
        self.solved.briefly(|rules| facts.nim(rules, heap))?
    }

    fn sum(&self, position: &[i64]) -> Option<i64> {
        position
            .iter()
            .try_fold(0, |sum, heap| Some(sum ^ self.of(*heap)?))
    }

    fn choose(&self, position: &[i64]) -> Option<Position> {
        let options = self.solved.options(position)?;
        options
            .into_iter()
            .find(|option| self.sum(option) == Some(0))
    }

    fn tables(&self) -> String {
        let shown = match self.period {
            Some((from, period)) if from + period <= MOST_SHOWN => {
                (from + period).max(PER_ROW as i64)
            }
            _ => USUALLY_SHOWN.min(self.last.unwrap_or(24)),
        };
        let is_scattered =
            self.last.is_none() && !self.solved.verified.facts.settles_every_position();
        let heaps: Vec<i64> = match is_scattered {
            true => self
                .scattered
                .iter()
                .copied()
                .take(shown as usize)
                .collect(),
            false => (1..=shown).collect(),
        };
        let two_rows = |heaps: &[i64]| {
            let row = |head: &str, cell: &dyn Fn(i64) -> i64| {
                let cells = heaps.iter().map(|heap| number(cell(*heap)));
                [head.to_string()].into_iter().chain(cells).collect()
            };
            table(&[
                row("Heap", &|heap| heap),
                row("Value", &|heap| self.of(heap).unwrap_or(0)),
            ])
        };
        let tables: String = heaps.chunks(PER_ROW).map(two_rows).collect();
        let beyond = match (self.period, self.last) {
            _ if is_scattered => format!(
                "The proof has the values of the {} that it needs.",
                counted(self.scattered.len(), "heap", "heaps")
            ),
            (Some((from, period)), _) => format!(
                "From a heap of {} on, the values repeat every {} heaps, for ever.",
                number(from.max(1)),
                number(period)
            ),
            (None, Some(last)) if last > shown => {
                format!(
                    "The proof has the values of all heaps up to {}.",
                    number(last)
                )
            }
            (None, Some(_)) => String::new(),
            (None, None) => "The proof gives the value of every heap, however large.".into(),
        };
        format!("{tables}{beyond}\n\n")
    }

    /// The nim-sum of a position, worked out, and the move that it gives.
    fn worked(&self, words: &Words, position: &[i64]) -> Option<String> {
        let each: Vec<i64> = position
            .iter()
            .map(|heap| self.of(*heap))
            .collect::<Option<_>>()?;
        let sum = self.sum(position)?;
        let mut text = format!("Take the start with {}. ", words.position(position));
        text += &match &each[..] {
            [] => return None,
            [only] => format!("Its value is {only}"),
            few if few.len() <= 8 => {
                let added: Vec<String> = few.iter().map(|value| number(*value)).collect();
                format!(
                    "The values are {}, and {} = {sum}",
                    and(&added),
                    added.join(" ⊕ ")
                )
            }
            many => {
                let mut counts = BTreeMap::new();
                many.iter()
                    .for_each(|value| *counts.entry(*value).or_insert(0) += 1);
                let part = |(value, count): (&i64, &usize)| {
                    format!("{} of value {value}", counted(*count, "heap", "heaps"))
                };
                format!(
                    "It has {}. Equal values cancel in pairs, so the nim-sum is {sum}",
                    and(counts.iter().map(part))
                )
            }
        };
        if sum == 0 {
            return Some(format!(
                "{text}. So it is safe: {} has to spoil it, and {} wins.",
                words.player(0),
                words.player(1)
            ));
        }
        text += &format!(". So {} wins", words.player(0));
        Some(match self.choose(position) {
            Some(next) => {
                let left: Vec<String> = next
                    .iter()
                    .filter_map(|heap| self.of(*heap))
                    .map(number)
                    .collect();
                let check = match left.len() {
                    2..=8 => format!(" Then {} = 0.", left.join(" ⊕ ")),
                    1 => " That has value 0.".into(),
                    _ => String::new(),
                };
                format!(
                    "{text}, and should {}.{check}",
                    the_move(self.solved, words, position, &next)
                )
            }
            None => {
                let (heap, value) = position
                    .iter()
                    .zip(&each)
                    .find(|(_, value)| *value ^ sum < **value)?;
                format!(
                    "{text}, by turning the heap of {} into something of value {}.",
                    number(*heap),
                    number(value ^ sum)
                )
            }
        })
    }

    /// How to give a heap a smaller value, if a few cases say so.
    fn moves_in_a_heap(&self, words: &Words) -> Option<String> {
        let solved = self.solved;
        let is_simple = match (self.period, self.last) {
            (Some((from, period)), _) => from + period <= PER_ROW as i64,
            (None, Some(last)) => (4..=MOST_SHOWN).contains(&last),
            (None, None) => solved.verified.facts.settles_every_position(),
        };
        let facts = self.own.as_ref().unwrap_or(&solved.verified.facts);
        let period = self.period.map(|(_, period)| period);
        let (frame, cases) = is_simple.then(|| {
            reply::for_one_heap(
                solved.certificate,
                solved.game,
                (facts, self.last),
                period,
                solved.limits(),
            )
        })??;
        let range = self
            .last
            .map_or(String::new(), |last| format!(", up to {last},"));
        let lead = format!("To give a heap of *n*{range} the smaller value *w*");
        Some(actions::cases(words, &frame, &cases, &lead) + &words.key())
    }

    /// Why a small heap has its value.
    fn derivation(&self, words: &Words) -> Option<String> {
        let derived = |heap: i64| {
            let options = self
                .solved
                .options(&[heap])
                .filter(|all| (2..=4).contains(&all.len()))?;
            let part = |option: &Position| {
                Some(format!(
                    "{} (value {})",
                    words.position(option),
                    self.sum(option)?
                ))
            };
            let parts: Vec<String> = options.iter().map(part).collect::<Option<_>>()?;
            let value = self.of(heap)?;
            let said = format!(
                "For example, from a heap of {heap} a move leaves {}, so that heap has the value {value}.",
                parts.join(", or ")
            );
            Some((value.min(2), said))
        };
        let best = (2..=12)
            .rev()
            .filter_map(derived)
            .max_by_key(|(value, _)| *value);
        best.map(|(_, said)| said)
    }
}

fn own_table(solved: &Solved) -> Option<Evidence> {
    let starts = solved.verified.starts.iter().map(|(position, _)| position);
    let largest = solved.listed.iter().chain(starts).flatten().max()?;
    let mut limits = *solved.limits();
    limits.steps = limits.steps.min(STEPS);
    let mut table = NimTable::new(solved.game);
    table
        .value(&mut Compiled::new(solved.game, &limits), *largest)
        .ok()?;
    Some(table.evidence())
}

/// Where there is only ever one heap, the heaps of value 0 are all that matter.
pub fn teach_one_heap<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let frame = Frame::new(solved.verified)?;
    let values = Values::new(solved).filter(|_| frame.names.len() == 1)?;
    let last = values.last?;
    let safe = (0..=last).filter(|heap| values.of(*heap) == Some(0));
    let safe: Vec<String> = safe.take(MOST_LISTED + 1).map(number).collect();
    if safe.len() > MOST_LISTED {
        return None;
    }
    let rule = format!(
        "{SAFE}\n\n**Up to {}, the safe heaps are {}.**",
        number(last),
        and(&safe)
    );
    let strategy = format!(
        "On every turn, leave a heap of {}. If you can reach several of those, any will do.\n\n{}",
        or(safe.iter().rev()),
        openings(solved, words, &|position| values.choose(position))
    );
    let facts = [
        "**No move leads from one safe heap to another.**",
        "**From every other heap, some move leads to a safe one.**",
        "**The game ends**, because every move leaves a smaller heap. A player who cannot move is facing a safe heap, and loses.",
    ];
    let why = format!(
        "{}{SO_YOU_WIN} You can find the list yourself by working upwards from 0: \
         a heap is safe if no move leads from it to a smaller safe heap.",
        numbered(&facts.map(String::from))
    );
    let heaps = (1..=last).filter(|heap| values.of(*heap) == Some(0));
    Some(Method {
        examples: heaps.map(|heap| vec![heap]).collect(),
        ..values.into_method(Kind::List, rule, strategy, why)
    })
}

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let values = Values::new(solved)?;
    let rule = format!(
        "{SAFE} Give each heap a number, its *nim-value*:\n\n{}\
         **A position is safe exactly when the nim-sum of its heaps' values is 0.** To find a nim-sum, written ⊕, \
         put the values in binary and add them without carrying: 5 ⊕ 3 is 101 ⊕ 011 = 110, which is 6. Equal values cancel.",
        values.tables()
    );
    let steps = [
        "Work out the nim-sum *s* of all the heaps' values. If it is not 0, you can win.",
        "Find a heap, of value *v*, for which *v* ⊕ *s* is less than *v*. There is always one.",
        "Move in that heap so that what is left of it has the value *v* ⊕ *s*. There is always such a move, and the nim-sum is then 0.",
    ];
    let moves = values.moves_in_a_heap(words);
    let starts = || solved.verified.starts.iter().map(|(position, _)| position);
    let is_instructive =
        |position: &&Position| position.len() > 1 && values.sum(position) != Some(0);
    let mut worked: Vec<&Position> = starts()
        .take(1)
        .chain(starts().find(is_instructive))
        .collect();
    worked.dedup();
    let worked: Vec<String> = worked
        .into_iter()
        .filter_map(|start| values.worked(words, start))
        .collect();
    let strategy = format!(
        "Always leave a nim-sum of 0.\n\n{}{}{}",
        numbered(&steps.map(String::from)),
        moves.as_deref().unwrap_or_default(),
        worked.join("\n\n")
    );
    let facts = [
        "**No move leads from one safe position to another.** A move changes the value of just one heap, and that changes the nim-sum.",
        "**From every other position, some move leads to a safe one.** The highest binary 1 of *s* comes from some value *v*, \
         and then *v* ⊕ *s* is less than *v*. That heap can be given any smaller value.",
        "**The game ends**, because every move replaces a heap by smaller ones. A player who cannot move is facing heaps of value 0, which are safe.",
    ];
    let why = format!(
        "The value of a heap is the first of 0, 1, 2, … that it *cannot* be turned into in one move, \
         where several heaps count as their nim-sum. So a move can give a heap any smaller value, but never the same one. {}\n\n{}{SO_YOU_WIN} \
         This is the theorem of Sprague and Grundy, and the checker has confirmed the values.",
        values.derivation(words).unwrap_or_default(),
        numbered(&facts.map(String::from))
    );
    let mut method = values.into_method(Kind::Values, rule, strategy, why);
    method.is_checked_afresh |= moves.is_some();
    Some(method)
}

impl<'a> Values<'a> {
    fn into_method(self, kind: Kind, rule: String, strategy: String, why: String) -> Method<'a> {
        Method {
            kind,
            rule: Some(rule),
            strategy,
            why,
            examples: Vec::new(),
            is_checked_afresh: self.own.is_some(),
            choose: Box::new(move |position| self.choose(position)),
        }
    }
}
