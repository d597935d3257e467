//! Misère quotients: each heap has a class, and a table says how classes combine.

use super::{Kind, Method, SAFE, SO_YOU_WIN, openings};
use crate::engine::quotient::table::Reader;
use crate::engine::quotient::tame::{self, Tame};
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, number, numbered, table};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use winproof_verify::{Evidence, QuotientTable};

const PER_ROW: usize = 12;
/// Larger tables than these are left to the certificate.
const MOST_HEAPS: usize = 120;
const MOST_STATES: usize = 50;
/// The most heaps of a start that are followed through the table one by one.
const MOST_WORKED: usize = 8;

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let quotient = solved
        .certificate
        .evidence
        .iter()
        .find_map(|piece| match piece {
            Evidence::Quotient { table } => Some(table),
            _ => None,
        })?;
    let (rule, steps) = match tame::recognise(solved.game, quotient, solved.limits()) {
        Some(tame) => nearly_normal(quotient, &tame),
        None => by_table(solved, words, quotient),
    };
    let strategy = format!(
        "{steps}\n\n{}",
        openings(solved, words, &|position| solved.winning_move(position))
    );
    let facts = [
        "**No move leads from one safe position to another.**",
        "**From every other position, either some move leads to a safe one, or there is no move at all**, and then the player who cannot move has won.",
        "**The game ends**, because every move replaces a heap by smaller ones.",
    ];
    let why = format!(
        "{}{SO_YOU_WIN} There are endlessly many positions, but they fall into just {}, and positions of one kind \
         behave alike beside any others. So the checker could confirm these facts one kind at a time. \
         Plambeck and Siegel call such a table a *misère quotient*.",
        numbered(&facts.map(String::from)),
        counted(quotient.transitions.len(), "kind", "kinds")
    );
    Some(Method::new(solved, Kind::Values, Some(rule), strategy, why))
}

/// A, B, …, Z, AA, AB, …, and a dash for a class that changes nothing.
fn letter(quotient: &QuotientTable, class: u32) -> String {
    if class == quotient.classes[0] {
        return "–".into();
    }
    let mut rest = class + u32::from(class < quotient.classes[0]);
    let mut letters = Vec::new();
    while rest > 0 {
        letters.push(char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    letters.into_iter().rev().collect()
}

/// What each heap is given, as rows of a table, and how that goes on.
fn heap_tables(quotient: &QuotientTable, head: &str, cell: impl Fn(u32) -> String) -> String {
    let last = quotient.classes.len() - 1;
    let shown = if quotient.period.is_some() {
        last.max(PER_ROW)
    } else {
        last
    };
    let heaps: Vec<i64> = (1..=shown.min(MOST_HEAPS) as i64).collect();
    let class = |heap: i64| Reader(quotient).class(heap).unwrap_or_default();
    let mut text = String::new();
    for heaps in heaps.chunks(PER_ROW) {
        let sizes = heaps.iter().map(|heap| number(*heap));
        let cells = heaps.iter().map(|heap| cell(class(*heap)));
        text += &table(&[
            ["Heap".into()].into_iter().chain(sizes).collect(),
            [head.into()].into_iter().chain(cells).collect(),
        ]);
    }
    if last > MOST_HEAPS {
        text += &format!(
            "The certificate goes on to a heap of {}. ",
            number(last as i64)
        );
    }
    text + &match quotient.period {
        Some(period) => format!(
            "From a heap of {} on, this repeats every {}, for ever.",
            number((last + 1 - period) as i64),
            if period == 1 {
                "heap".into()
            } else {
                counted(period, "heap", "heaps")
            }
        ),
        None => format!(
            "The proof covers any number of heaps, each of up to {}.",
            number(last as i64)
        ),
    }
}

fn nearly_normal(quotient: &QuotientTable, tame: &Tame) -> (String, String) {
    let value = |class: u32| {
        let mark = if tame.is_small[class as usize] {
            " (small)"
        } else {
            ""
        };
        format!("{}{mark}", tame.values[class as usize])
    };
    let rule = format!(
        "{SAFE} Give each heap a value, and call some heaps *small*:\n\n{}\n\n\
         **If every heap is small, a position is safe exactly when an odd number of them have the value 1. \
         Otherwise it is safe exactly when the nim-sum of its heaps' values is 0.** To find a nim-sum, put the values \
         in binary and add them without carrying: 101 and 011 make 110. Equal values cancel.",
        heap_tables(quotient, "Value", value)
    );
    let steps = "Play as in normal play, where the last move wins, except near the end: always leave a nim-sum of 0, \
        until your move would leave only small heaps. Then leave an odd number of heaps of value 1 instead.";
    (rule, steps.into())
}

fn by_table(solved: &Solved, words: &Words, quotient: &QuotientTable) -> (String, String) {
    let reader = Reader(quotient);
    let classes =
        (0..quotient.transitions[0].len() as u32).filter(|class| *class != quotient.classes[0]);
    let mut rule = format!(
        "{SAFE} Give each heap a letter, its *class*. A heap with a dash makes no difference to who wins.\n\n{}\n\n\
         To combine the heaps, start at row 0 of a table. For each heap, in any order, look in the column of its class: \
         that is the row to go on from.",
        heap_tables(quotient, "Class", |class| letter(quotient, class))
    );
    if quotient.transitions.len() <= MOST_STATES {
        let heads = classes.clone().map(|class| letter(quotient, class));
        let mut rows = vec![["Row".into()].into_iter().chain(heads).collect()];
        for state in 0..quotient.transitions.len() as u32 {
            let head = if reader.is_losing(state) {
                format!("{state} (safe)")
            } else {
                state.to_string()
            };
            let cells = classes
                .clone()
                .map(|class| reader.next(state, class).to_string());
            rows.push([head].into_iter().chain(cells).collect());
        }
        let safe = and(quotient.accepting.iter().map(u32::to_string));
        rule += &format!(
            "\n\n{}**A position is safe exactly when it ends in a safe row**: {safe}.",
            table(&rows)
        );
    } else {
        rule += &format!(
            " The table has {}, and is in the certificate. **A position is safe exactly when it ends in one of its {}.**",
            counted(quotient.transitions.len(), "row", "rows"),
            counted(quotient.accepting.len(), "safe row", "safe rows")
        );
    }
    let steps = [
        "Choose a heap, and combine all the others. That gives a row.",
        "For each move in the chosen heap, go on from that row with whatever the move leaves.",
        "If you end in a safe row, make that move. If you never do, try another heap.",
    ];
    let example = worked(solved, words, quotient).unwrap_or_default();
    (
        rule,
        format!(
            "Always leave a safe position.\n\n{}{example}",
            numbered(&steps.map(String::from))
        ),
    )
}

/// The first short start, followed through the table.
fn worked(solved: &Solved, words: &Words, quotient: &QuotientTable) -> Option<String> {
    let reader = Reader(quotient);
    let mut starts = solved.verified.starts.iter().map(|(position, _)| position);
    let start = starts.find(|start| (1..=MOST_WORKED).contains(&start.len()))?;
    let mut state = 0;
    let mut steps = Vec::new();
    for heap in start {
        let class = reader.class(*heap)?;
        state = reader.next(state, class);
        let heap = number(*heap);
        steps.push(match class == quotient.classes[0] {
            true => format!("the {heap} changes nothing"),
            false => format!(
                "the {heap} (class {}) leads to row {state}",
                letter(quotient, class)
            ),
        });
    }
    let verdict = if reader.is_losing(state) {
        "safe"
    } else {
        "not safe"
    };
    Some(format!(
        "For example, take {}. From row 0, {}. So it is {verdict}.",
        words.position(start),
        and(steps)
    ))
}
