//! A game in the terminal between a person and the solver.

mod named;
mod rules;
mod typed;

use crate::engine::solve::oracle::Oracle;
use crate::report::diagram;
use crate::report::moves::{Voice, Wording};
use crate::source::Source;
use crate::source::failure::Failure;
use crate::source::words::grouped;
use typed::{Reader, Request};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Winner, escape};

const MOST_MOVES_LISTED: usize = 60;

/// Where the game is shown, and where the person's lines come from.
pub trait Terminal {
    fn say(&mut self, text: &str) -> Result<(), Failure>;
    /// `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure>;
}

pub struct Session<'a> {
    source: &'a Source,
    game: &'a Game,
    limits: &'a Limits,
    oracle: Oracle<'a>,
    wording: Wording<'a>,
    terminal: &'a mut dyn Terminal,
    /// The start, then the position after each move.
    pub history: Vec<Position>,
    pub person_starts: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        source: &'a Source,
        game: &'a Game,
        limits: &'a Limits,
        start: Position,
        terminal: &'a mut dyn Terminal,
    ) -> Session<'a> {
        let oracle = Oracle::new(game, limits, None);
        Session {
            source,
            game,
            limits,
            oracle,
            wording: Wording::new(game),
            terminal,
            history: vec![start],
            person_starts: true,
        }
    }

    /// Unless `person_starts` is given, the person takes the side that loses. Returns the winner, counted from the
    /// start, or `None` if the person leaves first.
    pub fn run(&mut self, person_starts: Option<bool>) -> Result<Option<Winner>, Failure> {
        let verdict = self.consult(Oracle::winner)?;
        self.person_starts = person_starts.unwrap_or(verdict != Winner::First);
        self.introduce(verdict)?;
        loop {
            if let Some(winner) = self.consult(Oracle::finished)? {
                return self.finish(winner).map(Some);
            }
            let options = self.consult(Oracle::options)?;
            if !self.is_persons_turn() {
                self.reply(options)?;
            } else if !self.persons_move(&options)? {
                let at = self.at();
                self.terminal
                    .say(&format!("The game is left unfinished{at}."))?;
                return Ok(None);
            }
        }
    }

    fn position(&self) -> &Position {
        &self.history[self.history.len() - 1]
    }

    fn spell(&self, position: &[i64]) -> String {
        self.game.spell(position)
    }

    /// Cells are easier to read as they are drawn than as they are spelt.
    fn at(&self) -> String {
        match self.game.layout.has_cells() {
            true => String::new(),
            false => format!(" at {}", self.spell(self.position())),
        }
    }

    /// A move from the current position, as an order.
    fn order(&self, next: &[i64]) -> String {
        match self.wording.between(self.position(), next, Voice::Order) {
            Some(words) if self.game.layout.has_cells() => words,
            Some(words) => format!("move to {} ({words})", self.spell(next)),
            None => format!("move to {}", self.spell(next)),
        }
    }

    /// The person's name in the game, if the players have names.
    fn name(&self) -> Option<&str> {
        let first_starts = self.game.layout.mover(&self.history[0]) == 1;
        let players = self.game.players.as_ref()?;
        Some(&players[usize::from(first_starts != self.person_starts)])
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let diagram = diagram::draw(&self.game.layout, self.position());
        self.terminal.say(&format!("\n{diagram}"))
    }

    /// Announces the end, and counts its winner from the start.
    fn finish(&mut self, winner: Winner) -> Result<Winner, Failure> {
        if self.game.layout.has_cells() {
            self.draw()?;
        }
        let person_wins = (winner == Winner::First) == self.is_persons_turn();
        let (verdict, winner) = match (winner, person_wins == self.person_starts) {
            (Winner::Draw, _) => ("It is a draw", Winner::Draw),
            (_, starter_wins) => (
                if person_wins { "You win" } else { "I win" },
                if starter_wins {
                    Winner::First
                } else {
                    Winner::Second
                },
            ),
        };
        let at = self.at();
        self.terminal
            .say(&format!("The game is over{at}. {verdict}."))?;
        Ok(winner)
    }

    fn is_persons_turn(&self) -> bool {
        self.history.len().is_multiple_of(2) != self.person_starts
    }

    /// Asks the solver about the current position.
    fn consult<T>(
        &mut self,
        ask: fn(&mut Oracle<'a>, &[i64]) -> winproof_verify::Result<T>,
    ) -> Result<T, Failure> {
        ask(&mut self.oracle, &self.history[self.history.len() - 1])
            .map_err(|error| self.oracle.blame(&error, self.source))
    }

    fn introduce(&mut self, verdict: Winner) -> Result<(), Failure> {
        let prospect = match verdict {
            Winner::Draw => "With best play neither of us ever wins.",
            _ if (verdict == Winner::First) == self.person_starts => {
                "You can win, if you make no mistake."
            }
            _ => "I can win whatever you do.",
        };
        let order = if self.person_starts {
            "first"
        } else {
            "second"
        };
        let you = self
            .name()
            .map_or(String::new(), |name| format!("You are {}. ", escape(name)));
        let (rules, start) = (rules::text(self.game), self.spell(self.position()));
        self.terminal.say(&format!(
            "{rules}\n\n{you}We start from {start}, and you move {order}. {prospect}"
        ))?;
        self.terminal.say(&typed::help(&self.game.layout))
    }

    fn reply(&mut self, options: Vec<Position>) -> Result<(), Failure> {
        // From a lost position, leaving as much as possible gives the person the most room to go wrong.
        let total = |option: &Position| option.iter().map(|size| i128::from(*size)).sum::<i128>();
        let Some(next) = self
            .consult(Oracle::best_move)?
            .or_else(|| options.into_iter().max_by_key(total))
        else {
            return Err(Failure::undecided(
                "the solver found no move in an unfinished game",
            ));
        };
        self.terminal.say(&format!("I {}.", self.order(&next)))?;
        self.history.push(next);
        Ok(())
    }

    /// Reads lines until one changes the position. Returns false if the person leaves.
    fn persons_move(&mut self, options: &[Position]) -> Result<bool, Failure> {
        self.draw()?;
        if self
            .history
            .iter()
            .rev()
            .step_by(2)
            .skip(1)
            .any(|earlier| earlier == self.position())
        {
            self.terminal
                .say("We have been here before. Play that never ends is a draw.")?;
        }
        loop {
            let prompt = match self.game.layout.has_cells() {
                true => escape(self.name().unwrap_or("Your move")),
                false => self.spell(self.position()),
            };
            let Some(line) = self.terminal.ask(&format!("{prompt} > "))? else {
                return Ok(false);
            };
            let budget = Budget::new(*self.limits);
            let reader = Reader {
                rules: &Rules::new(self.game, &budget),
                wording: &self.wording,
                position: self.position(),
                options,
            };
            let request = reader.read(&line);
            let answer = match request {
                Ok(Request::Quit) => return Ok(false),
                Ok(Request::Move(next)) if options.contains(&next) => {
                    self.history.push(next);
                    return Ok(true);
                }
                Ok(Request::Move(next)) => {
                    format!(
                        "No legal move leads to {}. Try again; `moves` lists them.",
                        self.spell(&next)
                    )
                }
                Ok(Request::Undo) if self.history.len() > 2 => {
                    self.history.truncate(self.history.len() - 2);
                    return Ok(true);
                }
                Ok(Request::Undo) => "You have no move to take back.".into(),
                Ok(Request::Hint) => self.hint()?,
                Ok(Request::Moves) => self.list(options),
                Ok(Request::Rules) => rules::text(self.game),
                Ok(Request::Help) => typed::help(&self.game.layout),
                Err(cause) => {
                    format!("That is not a legal move: {cause}. Try again, or type `help`.")
                }
            };
            self.terminal.say(&answer)?;
        }
    }

    fn hint(&mut self) -> Result<String, Failure> {
        let Some(next) = self.consult(Oracle::best_move)? else {
            return Ok("Hint: every move loses against best play.".into());
        };
        let aim = if self.consult(Oracle::winner)? == Winner::Draw {
            "to keep the draw"
        } else {
            "to win"
        };
        Ok(format!("Hint: {aim}, {}.", self.order(&next)))
    }

    fn list(&self, options: &[Position]) -> String {
        let line = |next: &Position| {
            let order = self.order(next);
            format!("  {}", order.strip_prefix("move to ").unwrap_or(&order))
        };
        let mut lines: Vec<String> = options.iter().take(MOST_MOVES_LISTED).map(line).collect();
        if options.len() > lines.len() {
            lines.push(format!(
                "  and {} more",
                grouped(options.len() - lines.len())
            ));
        }
        lines.join("\n")
    }
}
