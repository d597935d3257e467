//! A game in the terminal between a person and the solver.

mod board;
mod typed;

use crate::engine::solve::oracle::Oracle;
use crate::report::moves::{Voice, Wording};
use crate::source::Source;
use crate::source::failure::Failure;
use crate::source::words::grouped;
use typed::Request;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Limits, Winner};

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
            let (position, persons_turn) = (self.position().clone(), self.is_persons_turn());
            if let Some(winner) = self.consult(Oracle::finished)? {
                let person_wins = (winner == Winner::First) == persons_turn;
                let verdict = if person_wins { "You win" } else { "I win" };
                self.terminal.say(&format!(
                    "The game is over at {}. {verdict}.",
                    self.spell(&position)
                ))?;
                return Ok(Some(if person_wins == self.person_starts {
                    Winner::First
                } else {
                    Winner::Second
                }));
            }
            let options = self.consult(Oracle::options)?;
            if !persons_turn {
                self.reply(options)?;
            } else if !self.persons_move(&options)? {
                self.terminal.say(&format!(
                    "The game is left unfinished at {}.",
                    self.spell(&position)
                ))?;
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

    /// The move from the current position, in brackets.
    fn change(&self, next: &[i64]) -> String {
        let words = Wording::new(self.game).between(self.position(), next, Voice::Order);
        words.map_or(String::new(), |words| format!(" ({words})"))
    }

    fn is_persons_turn(&self) -> bool {
        self.history.len().is_multiple_of(2) != self.person_starts
    }

    /// Asks the solver about the current position.
    fn consult<T>(
        &mut self,
        ask: fn(&mut Oracle<'a>, &[i64]) -> winproof_verify::Result<T>,
    ) -> Result<T, Failure> {
        ask(&mut self.oracle, &self.history[self.history.len() - 1]).map_err(self.source.blame())
    }

    fn introduce(&mut self, verdict: Winner) -> Result<(), Failure> {
        let prospect = match verdict {
            Winner::Draw => "With best play neither of us ever wins.",
            _ if (verdict == Winner::First) == self.person_starts => {
                "You can win, if you make no mistake."
            }
            _ => "I can win whatever you do.",
        };
        let (order, start) = (
            if self.person_starts {
                "first"
            } else {
                "second"
            },
            self.spell(self.position()),
        );
        let rules = self.rules();
        self.terminal.say(&format!(
            "{rules}\n\nWe start from {start}, and you move {order}. {prospect}"
        ))?;
        self.terminal.say(&typed::help(&self.game.layout))
    }

    fn rules(&self) -> String {
        let stuck = if self.game.misere { "wins" } else { "loses" };
        format!(
            "{}\nA player who cannot move {stuck}.",
            board::rules(self.game)
        )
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
        let change = self.change(&next);
        self.terminal
            .say(&format!("I move to {}{change}.", self.spell(&next)))?;
        self.history.push(next);
        Ok(())
    }

    /// Reads lines until one changes the position. Returns false if the person leaves.
    fn persons_move(&mut self, options: &[Position]) -> Result<bool, Failure> {
        self.terminal.say(&format!(
            "\n{}",
            board::draw(&self.game.layout, self.position())
        ))?;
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
            let Some(line) = self
                .terminal
                .ask(&format!("{} > ", self.spell(self.position())))?
            else {
                return Ok(false);
            };
            let budget = Budget::new(*self.limits);
            let answer = match typed::read(&line, self.position(), &Rules::new(self.game, &budget))
            {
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
                Ok(Request::Rules) => self.rules(),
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
        let change = self.change(&next);
        Ok(format!(
            "Hint: {aim}, move to {}{change}.",
            self.spell(&next)
        ))
    }

    fn list(&self, options: &[Position]) -> String {
        let line = |next: &Position| format!("  {}{}", self.spell(next), self.change(next));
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
