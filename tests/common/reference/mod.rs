//! A second reading of the game language, written from the manual. It shares no code with the verifier or the solver,
//! which share a parser. It reads only well-formed games in their plainest spelling.

mod expression;
mod moves;
mod shape;
mod value;

pub use shape::Collection;
pub use value::Answers;

use expression::{Tree, Words};
use moves::{Move, octal_results};
use std::collections::BTreeSet;
use value::{Names, Scope};
use winproof_verify::Winner;

pub type Position = Vec<i64>;

enum Verdict {
    ForMover(Winner),
    WonBy(i64),
}

struct Ending {
    verdict: Verdict,
    condition: Option<Tree>,
}

#[derive(Default)]
pub struct Reference {
    names: Names,
    domain: Option<Tree>,
    moves: Vec<Move>,
    octal_codes: Vec<Vec<u32>>,
    endings: Vec<Ending>,
    stuck: Vec<Ending>,
    misere: bool,
    /// Each position that a `start` line names, with the stated winner.
    pub starts: Vec<(Position, Option<Winner>)>,
    claims: Vec<(String, Tree)>,
    asks: Vec<(String, Tree)>,
}

/// One line for each statement, with no comments.
fn statements(text: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for line in text.lines().filter_map(|line| line.split('#').next()) {
        match statements.last_mut() {
            _ if line.trim().is_empty() => {}
            Some(above) if line.starts_with(' ') => *above += line,
            _ => statements.push(line.into()),
        }
    }
    statements
}

impl Reference {
    pub fn read(text: &str) -> Reference {
        let mut game = Reference::default();
        let mut statements = statements(text);
        // Any line may give positions another part, so starts come last.
        statements.sort_by_key(|line| line.starts_with("start"));
        for line in statements {
            game.add(&line);
        }
        game
    }

    fn add(&mut self, line: &str) {
        let words = &mut Words::new(line);
        self.names.shape.has_mover |= words.has("mover");
        if ["win", "lose", "drawn", "won"].contains(&words.peek()) {
            let ending = self.ending(words);
            return self.endings.push(ending);
        }
        match words.take().as_str() {
            "game" => {}
            "players" => self
                .names
                .constants
                .extend(words.list(Words::take).into_iter().zip(1..)),
            "heaps" => {
                self.names.shape.collection = Collection::Heaps(words.take().parse().ok());
                self.names.shape.least = words.eat("nonempty").into();
            }
            "row" => {
                let length = (!["", "of"].contains(&words.peek())).then(|| self.length(words));
                self.add_cells(Collection::Row(length), words);
            }
            "board" => {
                let board = Collection::Board(self.length(words), self.length(words.then("x")));
                self.add_cells(board, words);
            }
            "state" => {
                self.names.shape.state = words.list(Words::take);
                self.domain = words.eat("where").then(|| words.expression());
            }
            "def" => {
                let name = words.take();
                let parameters = words.eat("(").then(|| words.list(Words::take));
                words.eat(")");
                let body = words.then("=").expression();
                self.names
                    .definitions
                    .insert(name, (parameters.unwrap_or_default(), body));
            }
            "move" if words.eat("octal") => {
                let code = line.replace(" .", " 0.");
                self.octal_codes
                    .push(code.chars().filter_map(|digit| digit.to_digit(8)).collect());
            }
            "move" => {
                let rule = Move::read(words);
                self.names.shape.has_mover |= rule.by.is_some();
                self.moves.push(rule);
            }
            "stuck" => {
                let ending = self.ending(words.then(":"));
                self.stuck.push(ending);
            }
            "numeration" => {
                self.names.numeration = match words.peek() {
                    "fibonacci" => vec![1, 1],
                    "tribonacci" => vec![1, 1, 1],
                    _ => words.list(|words| words.take().parse().unwrap()),
                }
            }
            "misere" => self.misere = true,
            "start" => self.add_starts(words),
            "claim" => self
                .claims
                .push((words.take(), words.then(":").expression())),
            "ask" => self.asks.push((words.take(), words.then(":").expression())),
            _ => panic!("cannot read `{line}`"),
        }
    }

    fn length(&self, words: &mut Words) -> usize {
        self.names.scope().value(&words.constant()) as usize
    }

    fn add_cells(&mut self, collection: Collection, words: &mut Words) {
        self.names.shape.collection = collection;
        if words.eat("of") {
            let values = words.list(Words::take);
            self.names.shape.values = Some(values.len() as i64);
            self.names.constants.extend(values.into_iter().zip(0..));
        }
    }

    fn verdict(&self, words: &mut Words) -> Option<Verdict> {
        let word = if words.eat("won") {
            words.then("by").take()
        } else {
            words.take()
        };
        Some(match word.as_str() {
            "" => return None,
            "win" | "first" => Verdict::ForMover(Winner::First),
            "lose" | "second" => Verdict::ForMover(Winner::Second),
            "drawn" => Verdict::ForMover(Winner::Draw),
            player => Verdict::WonBy(self.names.constants[player]),
        })
    }

    fn ending(&mut self, words: &mut Words) -> Ending {
        let verdict = self.verdict(words).unwrap();
        self.names.shape.has_mover |= matches!(verdict, Verdict::WonBy(_));
        Ending {
            verdict,
            condition: words.eat("if").then(|| words.expression()),
        }
    }

    fn add_starts(&mut self, words: &mut Words) {
        let lists = if words.eat("total") {
            let count = match self.names.shape.collection {
                Collection::None => Some(self.names.shape.state.len()),
                heaps => heaps.length(),
            };
            compositions(words.take().parse().unwrap(), count)
        } else {
            Vec::from_iter(self.names.scope().joined(&words.parts()))
        };
        let verdict = self.verdict(words);
        let positions: BTreeSet<Position> = lists
            .into_iter()
            .filter_map(|sizes| self.position(sizes))
            .collect();
        for position in positions {
            let stated = verdict
                .as_ref()
                .map(|verdict| self.winner(verdict, &position));
            self.starts.push((position, stated));
        }
    }

    fn winner(&self, verdict: &Verdict, position: &[i64]) -> Winner {
        let mover = self.names.shape.split(position).2.first().unwrap_or(&1);
        match verdict {
            Verdict::ForMover(winner) => *winner,
            Verdict::WonBy(player) if player == mover => Winner::First,
            Verdict::WonBy(_) => Winner::Second,
        }
    }

    pub fn shape(&self) -> &shape::Shape {
        &self.names.shape
    }

    pub fn has_mover(&self) -> bool {
        self.names.shape.has_mover
    }

    /// The position that some sizes stand for, if any.
    pub fn position(&self, sizes: Vec<i64>) -> Option<Position> {
        let position = self.names.shape.normal(&sizes)?;
        let is_allowed = |domain| self.names.scope().at(&position).holds(domain);
        self.domain.iter().all(is_allowed).then_some(position)
    }

    /// The position that is written so in a `start` line, if any.
    pub fn read_position(&self, text: &str) -> Option<Position> {
        self.position(self.names.scope().joined(&Words::new(text).parts())?)
    }

    /// A position in numbers alone, as a start, a claim and evidence can all write it.
    pub fn spell(&self, position: &[i64]) -> String {
        self.names.shape.spell(position)
    }

    /// Every position with no unnamed number, and no length that is free, above `most`.
    pub fn positions_up_to(&self, most: i64) -> Vec<Position> {
        let lists = self.names.shape.lists(most).into_iter();
        Vec::from_iter(BTreeSet::from_iter(
            lists.filter_map(|sizes| self.position(sizes)),
        ))
    }

    /// The options in ascending order, and the winner if the game is finished.
    pub fn options(&self, position: &[i64]) -> (Vec<Position>, Option<Winner>) {
        let scope = self.names.scope().at(position);
        let first_of = |endings: &[Ending]| {
            let applies = |ending: &&Ending| {
                ending
                    .condition
                    .iter()
                    .all(|condition| scope.holds(condition))
            };
            endings
                .iter()
                .find(applies)
                .map(|ending| self.winner(&ending.verdict, position))
        };
        if let Some(winner) = first_of(&self.endings) {
            return (Vec::new(), Some(winner));
        }
        let (heaps, state, mover) = self.names.shape.split(position);
        let ordinary = self.moves.iter().flat_map(|rule| rule.results(&scope));
        let octal = self
            .octal_codes
            .iter()
            .flat_map(|digits| octal_results(digits, heaps));
        let other_player = Vec::from_iter(mover.iter().map(|player| 3 - player));
        let options: BTreeSet<Position> = ordinary
            .chain(octal.map(|heaps| [&heaps, state].concat()))
            .filter_map(|sizes| self.position([sizes, other_player.clone()].concat()))
            .collect();
        let usual = if self.misere {
            Winner::First
        } else {
            Winner::Second
        };
        let finished = options
            .is_empty()
            .then(|| first_of(&self.stuck).unwrap_or(usual));
        (options.into_iter().collect(), finished)
    }

    fn knowing<'a>(&'a self, answers: Option<&'a dyn Answers>) -> Scope<'a> {
        Scope {
            answers,
            ..self.names.scope()
        }
    }

    /// The first claim that is false, as far as small values of its unbounded variables show.
    pub fn false_claim(&self, answers: Option<&dyn Answers>) -> Option<&str> {
        let is_false = |(_, condition): &&(String, Tree)| !self.knowing(answers).holds(condition);
        self.claims
            .iter()
            .find(is_false)
            .map(|(name, _)| name.as_str())
    }

    /// The value of each `ask` line.
    pub fn asked(&self, answers: &dyn Answers) -> Vec<i64> {
        let scope = self.knowing(Some(answers));
        self.asks
            .iter()
            .map(|(_, asked)| scope.value(asked))
            .collect()
    }
}

/// Every list of sizes with a total: of the given length, or else of any length and with no zero.
fn compositions(total: i64, count: Option<usize>) -> Vec<Vec<i64>> {
    if count.map_or(total == 0, |count| count == 0) {
        return Vec::from_iter((total == 0).then(Vec::new));
    }
    let starting = |first: i64| {
        compositions(total - first, count.map(|count| count - 1))
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (i64::from(count.is_none())..=total)
        .flat_map(starting)
        .collect()
}
