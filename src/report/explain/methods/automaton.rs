//! The last resort for all sizes: a machine that reads the digits of the position.

use super::{Kind, Method, SAFE, SO_YOU_WIN, openings};
use crate::engine::closed_form::numerals;
use crate::engine::closed_form::written::Written;
use crate::engine::term::Reader;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, numbered, or, table};
use crate::report::explain::words::Words;
use crate::source::words::counted;
use winproof_verify::syntax::parse_measure;
use winproof_verify::{Digits, Evidence};

/// The most states, and the most columns of digits, in a machine that is written out.
const MOST_STATES: usize = 24;
const MOST_LETTERS: usize = 9;

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let automaton = &losing_set(solved)?;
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

fn losing_set<'a>(solved: &Solved<'a>) -> Option<Written<'a>> {
    solved
        .certificate
        .evidence
        .iter()
        .find_map(|piece| match piece {
            Evidence::FewHeaps {
                automaton, measure, ..
            } => Some(Written::binary(automaton, Some(measure))),
            _ => Written::of(piece).filter(|rule| rule.measure.is_some()),
        })
}

fn machine(solved: &Solved, words: &Words, automaton: &Written) -> String {
    let states = automaton.transitions.len();
    let letters = automaton.transitions[0].len();
    let end = if automaton.digits == Digits::Lsd {
        "right"
    } else {
        "left"
    };
    let mut text = format!(
        "No short formula for the safe positions was found, but a machine with {} tells them apart. \
         Write the position's numbers in {}, one above another. Starting in state 0, the machine reads one column \
         of digits at a time from the {end}, and each column sends it to a next state. ",
        counted(states, "state", "states"),
        numerals::name(&automaton.numeration)
    );
    if !automaton.numeration.is_binary() {
        text += &format!("{} ", numerals::lesson(&automaton.numeration));
    }
    if solved.game.layout.width().is_none() {
        let heaps = automaton.tracks() - solved.game.layout.extras();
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
    let column = |letter: usize| automaton.spell(letter);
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

fn example(solved: &Solved, words: &Words, automaton: &Written, is_worked: bool) -> String {
    let tracks = automaton.tracks();
    let Some(position) = solved.example().filter(|position| position.len() == tracks) else {
        return String::new();
    };
    if !is_worked {
        return format!(
            "For example, the position with {} is safe.",
            words.position(&position)
        );
    }
    let column = |(_, letter)| automaton.spell(letter);
    format!(
        "For example, with {} the columns are {}. They lead through the states {}, so that position is safe.",
        words.position(&position),
        and(automaton.columns(&position).into_iter().map(column)),
        and(&automaton.run(&position)[1..])
    )
}

/// Why play ends, from the measure of the evidence for all sizes.
pub fn progress(solved: &Solved, words: &Words) -> String {
    let reader = Reader::new(solved.game);
    let said = |entry: &String| {
        let expr = parse_measure(entry, &solved.game.layout, solved.limits()).ok()?;
        Some(words.number(&reader.in_position(&expr)))
    };
    let measure = losing_set(solved)
        .and_then(|rule| rule.measure?.iter().map(said).collect::<Option<Vec<_>>>());
    match measure {
        Some(entries) => format!(
            "every move lowers {}, which cannot go below 0",
            entries.join(", or keeps that the same and lowers ")
        ),
        None if solved.game.is_sum() => "every move leaves a smaller heap".into(),
        None => "every move lowers a quantity that cannot go below 0".into(),
    }
}
