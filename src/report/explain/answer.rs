//! The answer to the question that the file asks: its starts, then its claims.

use super::claims;
use super::solved::Solved;
use super::text::{and, bullets, capitalised, number, table};
use super::words::Words;
use crate::source::words::{counted, grouped};
use std::collections::BTreeMap;
use winproof_verify::Winner;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::{Start, StartAt};

/// The most starts that are listed one by one.
const MOST_STARTS: usize = 12;

const NIM_VALUE: &str = "The *nim-value* of a heap is a number that sums up how it plays. \
    The player to move loses a single heap exactly when its nim-value is 0.\n\n";

pub fn answer(solved: &Solved, words: &Words) -> String {
    let mut text = starts(solved, words);
    let sentences = claims::sentences(solved, words);
    if !sentences.is_empty() {
        let unless = if sentences
            .iter()
            .any(|sentence| sentence.contains(" moves first"))
        {
            " unless it says otherwise"
        } else {
            ""
        };
        let order = match solved.game.players {
            Some(_) => format!(", with {} moving first{unless}", words.player(0)),
            None => String::new(),
        };
        match (text.is_empty(), sentences.len()) {
            (true, 1) => {}
            (true, _) => text += &format!("With best play{order}:\n\n"),
            (false, _) => text += &format!("More is proved{order}:\n\n"),
        }
        let is_alone = text.is_empty() && !order.is_empty();
        text += &bullets(&sentences);
        if is_alone {
            text += &format!("That is{}. ", &order[1..]);
        }
        text += &format!("\n\n{}", words.key());
    }
    if claims::speak_of_nim_values(solved.game) {
        text += NIM_VALUE;
    }
    if solved.verified.facts.settles_every_position() {
        text += "Every position is settled, however large. The player who moves second wins from those that the rule below \
            calls safe, and the player who moves first wins from all others.";
    }
    text
}

/// Who moves first from a start, and who wins it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Win { winner: usize, moves_first: bool },
    Draw,
}

impl Verdict {
    fn of(words: &Words, (position, winner): &(Position, Winner)) -> Verdict {
        let moves_first = *winner == Winner::First;
        match winner {
            Winner::Draw => Verdict::Draw,
            _ => Verdict::Win {
                winner: words.mover(position) ^ usize::from(!moves_first),
                moves_first,
            },
        }
    }

    fn said(self, solved: &Solved, words: &Words) -> String {
        let Verdict::Win {
            winner,
            moves_first,
        } = self
        else {
            return "It is a draw".into();
        };
        let order = match (&solved.game.players, moves_first) {
            (None, _) => "",
            (_, true) => ", moving first",
            (_, false) => ", moving second",
        };
        format!("{} wins{order}", words.leading_player(winner))
    }
}

fn starts(solved: &Solved, words: &Words) -> String {
    let starts = &solved.verified.starts;
    let mut by_verdict: BTreeMap<Verdict, Vec<&Position>> = BTreeMap::new();
    for start in starts {
        by_verdict
            .entry(Verdict::of(words, start))
            .or_default()
            .push(&start.0);
    }
    let written = words.how_positions_are_written();
    let key = match solved.game.layout.has_cells()
        && starts
            .iter()
            .any(|(at, _)| words.position(at).contains('['))
    {
        true => format!("{written}\n\n"),
        false => String::new(),
    };
    match by_verdict.keys().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [verdict] => one_winner(solved, words, *verdict) + &key,
        _ if starts.len() > MOST_STARTS => {
            let line = |(verdict, those): (&Verdict, &Vec<&Position>)| {
                some_starts(solved, words, *verdict, those)
            };
            let lines: Vec<String> = by_verdict.iter().map(line).collect();
            format!("It depends on the start. {written}\n\n{}", bullets(&lines))
        }
        _ => {
            let row = |start: &(Position, Winner)| {
                vec![
                    capitalised(&words.position(&start.0)),
                    Verdict::of(words, start).said(solved, words),
                ]
            };
            let head = vec!["Start".into(), "With best play".into()];
            let rows: Vec<Vec<String>> = [head].into_iter().chain(starts.iter().map(row)).collect();
            format!("It depends on the start.\n\n{}{key}", table(&rows))
        }
    }
}

fn one_winner(solved: &Solved, words: &Words, verdict: Verdict) -> String {
    let starts = &solved.verified.starts;
    let from = match (&solved.game.starts[..], starts.len()) {
        (
            [
                Start {
                    at: StartAt::Total(total),
                    ..
                },
            ],
            2..,
        ) => format!(
            "each of the {} positions whose numbers add up to {}",
            grouped(starts.len()),
            number(*total)
        ),
        (_, ..=4) => {
            let each: Vec<String> = starts.iter().map(|(at, _)| words.position(at)).collect();
            each.join(", and from ")
        }
        (_, ..=MOST_STARTS) => format!(
            "each of {}",
            and(starts.iter().map(|(at, _)| words.briefly(at)))
        ),
        (_, count) => format!("each of the {} starts", grouped(count)),
    };
    let how = match verdict {
        _ if starts.iter().all(|(at, _)| solved.finished(at).is_some()) => {
            "the game is over before it begins".into()
        }
        Verdict::Draw => "neither player can force a win".into(),
        Verdict::Win { winner, .. } => {
            format!(
                "{} can force a win, whatever {} does",
                words.player(winner),
                words.player(1 - winner)
            )
        }
    };
    format!(
        "**{}.** From {from}, {how}.\n\n",
        verdict.said(solved, words)
    )
}

fn some_starts(solved: &Solved, words: &Words, verdict: Verdict, those: &[&Position]) -> String {
    let (shown, which) = if those.len() > MOST_STARTS {
        (3, ", such as")
    } else {
        (MOST_STARTS, ":")
    };
    let shown = and(those
        .iter()
        .take(shown)
        .map(|position| words.briefly(position)));
    let count = counted(those.len(), "start", "starts");
    format!(
        "**{}** from {count}{which} {shown}.",
        verdict.said(solved, words)
    )
}
