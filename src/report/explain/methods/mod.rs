//! The ways to teach a solution. Each is one file, with a function that returns a [`Method`] if the evidence suits it.

mod actions;
mod automaton;
mod formula;
pub mod invariant;
mod list;
mod quotient;
mod values;

use super::sample::Choose;
use super::solved::Solved;
use super::text::literal;
use super::words::Words;
use crate::report::moves::{Voice, Wording};
use winproof_verify::Winner;
use winproof_verify::meaning::Position;

/// What a strategy rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A reply rule that the verifier has proved.
    Rule,
    Values,
    List,
    Automaton,
    /// An invariant: some positions to keep to, which are not all the safe ones.
    Plan,
}

/// A position is called *safe* if the player who leaves it wins.
pub struct Method<'a> {
    pub kind: Kind,
    /// Which positions are safe.
    pub rule: Option<String>,
    pub strategy: String,
    pub why: String,
    /// The move that the strategy makes, for the sample game.
    pub choose: Box<Choose<'a>>,
    /// Safe positions for the sample game, beyond those that the evidence suggests.
    pub examples: Vec<Position>,
    /// Whether the verifier checked more for this than the certificate holds.
    pub is_checked_afresh: bool,
}

type Teach = for<'a> fn(&'a Solved<'a>, &Words) -> Option<Method<'a>>;

/// The plainest first. A method uses `Words` only once it is sure to succeed.
const METHODS: [Teach; 8] = [
    invariant::teach,
    formula::teach,
    values::teach_one_heap,
    values::teach,
    quotient::teach,
    list::teach_if_short,
    automaton::teach,
    list::teach,
];

pub fn best<'a>(solved: &'a Solved<'a>, words: &Words) -> Method<'a> {
    let taught = METHODS.iter().find_map(|teach| teach(solved, words));
    taught.unwrap_or_else(|| {
        let strategy = "Whenever you can, move to a position that the certificate proves lost for the player to move.";
        let why = "The checker has confirmed the certificate against the rules.";
        Method::new(solved, Kind::List, None, strategy.into(), why.into())
    })
}

impl<'a> Method<'a> {
    /// A method whose moves are those that the evidence gives.
    pub fn new(
        solved: &'a Solved<'a>,
        kind: Kind,
        rule: Option<String>,
        strategy: String,
        why: String,
    ) -> Method<'a> {
        Method {
            kind,
            rule,
            strategy,
            why,
            choose: Box::new(|position| solved.winning_move(position)),
            examples: Vec::new(),
            is_checked_afresh: false,
        }
    }
}

pub const SAFE: &str = "Call a position *safe* if the player who leaves it can force a win.";

/// How the three facts of a proof give a win.
pub const SO_YOU_WIN: &str = "So once you have left a safe position, your opponent must spoil it, \
    and you can make it safe again, until the game ends and you have won.";

/// `take 3. That leaves a heap of 12`
pub fn the_move(solved: &Solved, words: &Words, from: &[i64], to: &[i64]) -> String {
    let left = words.without_turn(to);
    match Wording::new(solved.game).between(from, to, Voice::Order) {
        Some(action) if solved.game.layout.has_cells() => literal(&action),
        Some(action) => format!("{}. That leaves {left}", literal(&action)),
        None => format!("leave {left}"),
    }
}

/// A paragraph on how the winner begins from the first few starts.
pub fn openings(solved: &Solved, words: &Words, choose: &Choose) -> String {
    let starts = match (&solved.game.starts[..], solved.opening_start()) {
        ([_], Some(start)) => vec![start],
        _ => solved
            .verified
            .starts
            .iter()
            .take(4)
            .map(|(at, _)| at)
            .collect(),
    };
    let opening = |start: &Position| {
        let (from, mover) = (words.position(start), words.mover(start));
        let (first, second) = (words.player(mover), words.player(1 - mover));
        let winner = solved
            .winner(start)
            .filter(|_| solved.finished(start).is_none())?;
        let sentence = match (winner, solved.verified.starts.len()) {
            (Winner::First, _) => format!(
                "From {from}, {first} should {}.",
                the_move(solved, words, start, &choose(start)?)
            ),
            (Winner::Second, 1) => format!(
                "The start is safe already, so {first} has to spoil it, and {second} follows the strategy."
            ),
            (Winner::Second, _) => format!(
                "From {from}, which is safe already, {first} has to spoil it, and {second} follows the strategy."
            ),
            (Winner::Draw, _) => return None,
        };
        Some((winner, sentence))
    };
    let mut sentences: Vec<(Winner, String)> = starts.into_iter().filter_map(opening).collect();
    sentences.sort_by_key(|(winner, _)| *winner == Winner::Second);
    sentences.dedup_by(|(a, _), (b, _)| [*a, *b] == [Winner::Second; 2]);
    sentences
        .into_iter()
        .map(|(_, sentence)| sentence + "\n\n")
        .collect()
}
