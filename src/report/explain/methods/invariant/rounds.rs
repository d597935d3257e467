//! A plan at work on a small example: its opening, and one round with every move answered.

use super::name;
use crate::engine::invariant::{Kept, Outline};
use crate::report::diagram::symbols;
use crate::report::explain::methods::the_move;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::verbatim;
use crate::report::explain::words::Words;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Collection;
use winproof_verify::{Evidence, Promise, Winner};

/// The most moves that are shown with their replies.
const MOST_MOVES: usize = 10;
/// An opening is followed for so many rounds.
const LONGEST_OPENING: usize = 6;
/// So many options are looked at for a win at once.
const MOST_LOOKED_AT: usize = 100;

pub struct Player<'a> {
    solved: &'a Solved<'a>,
    /// The outlines, and then the certificate's own evidence.
    evidence: Vec<Evidence>,
}

impl<'a> Player<'a> {
    pub fn new(solved: &'a Solved<'a>, outlines: &[Outline]) -> Player<'a> {
        let own = Kept::among(&solved.certificate.evidence);
        let pieces = outlines.iter().map(|outline| &outline.evidence);
        let pieces = pieces.chain(own.iter().map(|kept| kept.evidence));
        Player {
            solved,
            evidence: pieces.cloned().collect(),
        }
    }

    /// A move that keeps at least this result, and ends the game if one can.
    pub fn reply(&self, position: &[i64], result: Winner) -> Option<Position> {
        let solved = self.solved;
        let options = solved.options(position)?;
        let is_win = |option: &&Position| solved.finished(option) == Some(Winner::Second);
        let wins = options.iter().take(MOST_LOOKED_AT).find(is_win);
        let planned =
            || solved.briefly(|rules| Kept::best_move(&self.evidence, rules, &options, result))?;
        wins.cloned().or_else(planned)
    }

    fn holds(&self, outline: &Outline, position: &[i64]) -> bool {
        Kept::among(std::slice::from_ref(&outline.evidence))[0].holds(&self.solved.rules, position)
    }

    /// A start of a handy size with the result that a plan is for.
    fn start(&self, outline: &Outline) -> Option<(Position, Winner)> {
        let suits =
            |winner: &Winner| (*winner == Winner::Draw) == (outline.promise == Promise::CannotWin);
        let settled =
            |start: Position| Some((start.clone(), self.solved.winner(&start).filter(suits)?));
        self.solved.named_starts().into_iter().find_map(settled)
    }

    /// Safe positions for the sample game.
    pub fn examples(&self, outlines: &[Outline]) -> Vec<Position> {
        let safe = |outline| match self.start(outline)? {
            (start, Winner::Second) => Some(start),
            (start, Winner::First) => self.reply(&start, Winner::First),
            (_, Winner::Draw) => None,
        };
        outlines.iter().filter_map(safe).collect()
    }

    /// Play from a start, up to the first position of the outline that the plan leaves.
    fn way_in(&self, outline: &Outline) -> Option<(Vec<Position>, bool)> {
        let (start, winner) = self.start(outline)?;
        let result = if winner == Winner::Draw {
            winner
        } else {
            Winner::First
        };
        let moves_first = winner == Winner::First;
        let mut line = vec![start.clone()];
        if moves_first {
            line.push(self.reply(&start, result)?);
        }
        for _ in 0..LONGEST_OPENING {
            let here = line.last()?;
            if self.holds(outline, here) {
                return Some((line, moves_first));
            }
            // The opponent holds out for as long as can be seen.
            let answered = |option: Position| Some([option.clone(), self.reply(&option, result)?]);
            let rounds =
                Vec::from_iter(self.solved.options(here)?.into_iter().filter_map(answered));
            let lasts = |[_, reply]: &&[Position; 2]| self.solved.finished(reply).is_none();
            let lasting = Vec::from_iter(rounds.iter().filter(lasts));
            let delays = lasting
                .iter()
                .find(|[_, reply]| !self.holds(outline, reply));
            line.extend((*delays.or(lasting.get(lasting.len() / 2))?).clone());
        }
        None
    }

    pub fn opening(&self, words: &Words, outline: &Outline) -> String {
        let Some((line, moves_first)) = self.way_in(outline) else {
            return String::new();
        };
        let good = name(outline.promise);
        let from = words.position(&line[0]);
        if let [_] = line[..] {
            return format!("For example, the start ({from}) is {good} already.\n\n");
        }
        if let ([start, next], false) = (&line[..], self.solved.game.layout.has_cells()) {
            return format!(
                "For example, from {from}, {}.\n\n",
                the_move(self.solved, words, start, next)
            );
        }
        let label = |turn: usize| match turn {
            0 => "start",
            _ if (turn % 2 == 1) == moves_first => "you",
            _ => "opponent",
        };
        let lines = line
            .iter()
            .enumerate()
            .map(|(turn, at)| format!("{:10}{}", label(turn), self.drawn(at)));
        let order = if moves_first { "first" } else { "second" };
        format!(
            "**The opening.** A start need not be {good}, so the first few moves go to making it so. The certificate \
             has those too, for every start that it settles. Here is one way in from {from}, where you move {order}. \
             {}\n\n{}",
            words.how_positions_are_written(),
            verbatim(&Vec::from_iter(lines).join("\n"))
        )
    }

    pub fn one_round(&self, words: &Words, outline: &Outline) -> String {
        let Some(position) = self.way_in(outline).and_then(|(mut line, _)| line.pop()) else {
            return String::new();
        };
        let options = self.solved.options(&position).unwrap_or_default();
        let result = if outline.promise == Promise::Loses {
            Winner::First
        } else {
            Winner::Draw
        };
        let stride = options.len().div_ceil(MOST_MOVES).max(1);
        let answered = |option: &Position| {
            let reply = match (self.solved.finished(option), self.reply(option, result)) {
                (None, Some(reply)) if self.solved.finished(&reply).is_some() => {
                    format!("{}   (game over)", self.drawn(&reply))
                }
                (None, reply) => self.drawn(&reply?),
                (Some(_), _) => "(game over)".into(),
            };
            Some((self.drawn(option), reply))
        };
        let rounds = Vec::from_iter(options.iter().rev().step_by(stride).filter_map(answered));
        let Some(width) = rounds
            .iter()
            .map(|(option, _)| option.chars().count())
            .max()
        else {
            return String::new();
        };
        let which = if rounds.len() == options.len() {
            "each"
        } else {
            "some"
        };
        let lines = rounds
            .iter()
            .map(|(option, reply)| format!("{option:width$}   →   {reply}"));
        format!(
            "For example, {} is {}. On the left is what {which} of your opponent's moves from it would leave, and on \
             the right what your reply leaves.\n\n{}",
            words.briefly(&position),
            name(outline.promise),
            verbatim(&Vec::from_iter(lines).join("\n"))
        )
    }

    /// A position on one line.
    fn drawn(&self, position: &[i64]) -> String {
        let game = self.solved.game;
        let layout = &game.layout;
        if layout.collection != Collection::Row {
            return game.spell(position);
        }
        let symbols = symbols(layout);
        let width = symbols
            .iter()
            .map(|symbol| symbol.chars().count())
            .max()
            .unwrap_or(1);
        let cells = layout.collection(position).iter();
        let cells = Vec::from_iter(cells.map(|cell| format!("{:width$}", symbols[*cell as usize])));
        let state = layout.state.iter().zip(layout.state(position));
        let state = state.map(|(name, value)| format!("  {name} = {value}"));
        [cells.join(" ")].into_iter().chain(state).collect()
    }
}
