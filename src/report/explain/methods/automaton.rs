//! The last resort for all sizes: a machine that reads the position in binary.

use super::{Kind, Method, SAFE, SO_YOU_WIN, openings};
use crate::engine::term::Reader;
use crate::report::explain::solved::{Solved, places, run};
use crate::report::explain::text::{and, numbered, or, table};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use winproof_verify::syntax::parse_measure;
use winproof_verify::{Automaton, Digits, Evidence};

/// The most states, and the most columns of digits, in a machine that is written out.
const MOST_STATES: usize = 24;
const MOST_LETTERS: usize = 8;

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let automaton = solved
        .certificate
        .evidence
        .iter()
        .find_map(|piece| match piece {
            Evidence::LosingSet { automaton, .. } | Evidence::FewHeaps { automaton, .. } => {
                Some(automaton)
            }
            _ => None,
        })?;
    let rule = format!("{SAFE}\n\n{}", machine(solved, words, automaton));
    let strategy = format!(
        "Always leave a safe position. When you face one that is not safe, go through your moves, and give each result \
         to the machine. Unless the game is over, it calls at least one of them safe, and any of those will do.\n\n{}",
        openings(solved, words, &|position| solved.winning_move(position))
    );
    let facts = [
        "**No move leads from one safe position to another.**".to_string(),
        "**From every other position, unless the game is over, some move leads to a safe one.**"
            .into(),
        format!(
            "**The game ends**, because {}. When it does, the position is safe exactly if the player who left it has won.",
            progress(solved, words)
        ),
    ];
    let why = format!(
        "{}{SO_YOU_WIN} The checker has proved these facts for every size at once, and not just on examples.",
        numbered(&facts)
    );
    Some(Method::new(
        solved,
        Kind::Automaton,
        Some(rule),
        strategy,
        why,
    ))
}

fn machine(solved: &Solved, words: &Words, automaton: &Automaton) -> String {
    let states = automaton.transitions.len();
    let letters = automaton.transitions[0].len();
    let end = if automaton.digits == Digits::Lsd {
        "right"
    } else {
        "left"
    };
    let mut text = format!(
        "No short formula for the safe positions was found, but a machine with {} tells them apart. \
         Write the position's numbers in binary, one above another. Starting in state 0, the machine reads one column \
         of digits at a time from the {end}, and each column sends it to a next state. ",
        counted(states, "state", "states")
    );
    if solved.game.layout.width().is_none() {
        let heaps = letters.ilog2() as usize - solved.game.layout.extras();
        let most = counted(heaps, "heap", "heaps");
        text += &format!(
            "It settles the positions of up to {most}; with fewer, put rows of 0 on top. "
        );
    }
    if solved.game.layout.mover.is_some() {
        text += &format!(
            "The last number is 1 on {}'s turn, and 2 on {}'s. ",
            words.player(0),
            words.player(1)
        );
    }
    if states > MOST_STATES || letters > MOST_LETTERS {
        text += "The state that it ends in says whether the position is safe. It is too large to print here; \
            the page that “winproof publish” writes runs it for you.\n\n";
        return text + &example(solved, words, automaton, false);
    }
    text += &format!(
        "**The position is safe exactly when the machine ends in state {}.** A column is written here from the top down.\n\n",
        or(&automaton.accepting)
    );
    let column = |letter: usize| {
        (0..letters.ilog2())
            .map(|track| (letter >> track & 1).to_string())
            .collect()
    };
    let head = ["From state".to_string()]
        .into_iter()
        .chain((0..letters).map(column));
    let row = |(state, next): (u32, &Vec<u32>)| {
        [&state]
            .into_iter()
            .chain(next)
            .map(u32::to_string)
            .collect()
    };
    let rows = (0..).zip(&automaton.transitions).map(row);
    let rows: Vec<Vec<String>> = [head.collect()].into_iter().chain(rows).collect();
    text + &table(&rows) + &example(solved, words, automaton, true)
}

fn example(solved: &Solved, words: &Words, automaton: &Automaton, is_worked: bool) -> String {
    let tracks = automaton.transitions[0].len().ilog2() as usize;
    let Some(position) = solved.example().filter(|position| position.len() == tracks) else {
        return String::new();
    };
    if !is_worked {
        return format!(
            "For example, the position with {} is safe.",
            words.position(&position)
        );
    }
    let column = |place: u32| -> String {
        position
            .iter()
            .map(|n| (n >> place & 1).to_string())
            .collect()
    };
    format!(
        "For example, with {} the columns are {}. They lead through the states {}, so that position is safe.",
        words.position(&position),
        and(places(automaton, &position).into_iter().map(column)),
        and(&run(automaton, &position)[1..])
    )
}

/// Why play ends, from the measure of the evidence for all sizes.
pub fn progress(solved: &Solved, words: &Words) -> String {
    let reader = Reader::new(solved.game);
    let said = |entry: &String| {
        let expr = parse_measure(entry, &solved.game.layout, solved.limits()).ok()?;
        Some(words.number(&reader.in_position(&expr)))
    };
    let measure = solved
        .certificate
        .evidence
        .iter()
        .find_map(|piece| match piece {
            Evidence::LosingSet { measure, .. } | Evidence::FewHeaps { measure, .. } => {
                measure.iter().map(said).collect::<Option<Vec<_>>>()
            }
            _ => None,
        });
    match measure {
        Some(entries) => format!(
            "every move lowers {}, which cannot go below 0",
            entries.join(", or keeps that the same and lowers ")
        ),
        None if solved.game.is_sum() => "every move leaves a smaller heap".into(),
        None => "every move lowers a quantity that cannot go below 0".into(),
    }
}
