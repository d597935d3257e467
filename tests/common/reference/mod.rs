//! A second reading of the game language, written from the manual. It shares no code with the verifier or the solver,
//! which share a parser. It reads only well-formed games in their plainest spelling.

mod expression;

use expression::{Ask, Definitions, Scope, Tree, Words};
use std::collections::BTreeSet;
use winproof_verify::Winner;

pub type Position = Vec<i64>;

struct Move {
    pattern: Vec<String>,
    results: Vec<Tree>,
    ranges: Vec<Tree>,
    guard: Option<Tree>,
}

#[derive(Default)]
pub struct Reference {
    /// The number of sizes, unless the shape is plain `heaps`.
    count: Option<usize>,
    least: i64,
    /// Empty unless the shape is `state`.
    names: Vec<String>,
    domain: Option<Tree>,
    definitions: Definitions,
    moves: Vec<Move>,
    octal_codes: Vec<Vec<u32>>,
    endings: Vec<(Winner, Tree)>,
    misere: bool,
    /// Each position that a `start` line names, with the stated winner.
    pub starts: Vec<(Position, Option<Winner>)>,
    claims: Vec<(String, Tree)>,
}

impl Reference {
    pub fn read(text: &str) -> Reference {
        let mut game = Reference::default();
        for line in text.lines() {
            let words = &mut Words::new(line);
            match words.take().as_str() {
                "" => {}
                "heaps" => {
                    (game.count, game.least) =
                        (words.take().parse().ok(), words.eat("nonempty").into())
                }
                "state" => {
                    game.names = words.list(Words::take);
                    (game.count, game.domain) = (
                        Some(game.names.len()),
                        words.eat("where").then(|| words.expression()),
                    );
                }
                "def" => {
                    let (name, parameters) = (
                        words.take(),
                        words.eat("(").then(|| words.list(Words::take)),
                    );
                    words.eat(")");
                    game.definitions.insert(
                        name,
                        (parameters.unwrap_or_default(), words.then("=").expression()),
                    );
                }
                "move" if words.eat("octal") => {
                    let digits = line
                        .replace(" .", " 0.")
                        .chars()
                        .filter_map(|digit| digit.to_digit(8))
                        .collect();
                    game.octal_codes.push(digits);
                }
                "move" => {
                    while words.take() != ":" {}
                    let (pattern, results) = (
                        words.list(Words::take),
                        words.then("->").list(Words::expression),
                    );
                    let ranges = if words.eat("for") {
                        words.list(Words::binding)
                    } else {
                        Vec::new()
                    };
                    game.moves.push(Move {
                        pattern,
                        results,
                        ranges,
                        guard: words.eat("if").then(|| words.expression()),
                    });
                }
                "win" => game
                    .endings
                    .push((Winner::First, words.then("if").expression())),
                "lose" => game
                    .endings
                    .push((Winner::Second, words.then("if").expression())),
                "misere" => game.misere = true,
                "start" => game.add_starts(line),
                "claim" => game
                    .claims
                    .push((words.take(), words.then(":").expression())),
                keyword => panic!("cannot read `{keyword}` in:\n{text}"),
            }
        }
        game
    }

    fn add_starts(&mut self, line: &str) {
        let verdicts = [
            ("first", Winner::First),
            ("second", Winner::Second),
            ("drawn", Winner::Draw),
        ];
        let stated = verdicts
            .into_iter()
            .find(|(word, _)| line.ends_with(word))
            .map(|(_, winner)| winner);
        let numbers: Vec<i64> = line
            .split([' ', ','])
            .filter_map(|word| word.parse().ok())
            .collect();
        let lists = if line.contains("total") {
            compositions(numbers[0], self.count)
        } else {
            vec![numbers]
        };
        let positions: BTreeSet<Position> = lists
            .into_iter()
            .filter_map(|sizes| self.position(sizes))
            .collect();
        self.starts
            .extend(positions.into_iter().map(|position| (position, stated)));
    }

    /// What moves and endings see.
    fn scope(&self, sizes: &[i64]) -> Scope<'_> {
        let count = sizes.iter().filter(|size| **size != 0).count() as i64;
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let variables = match self.names.is_empty() {
            true => vec![
                ("total", sizes.iter().sum()),
                ("count", count),
                ("largest", largest),
            ],
            false => self
                .names
                .iter()
                .map(String::as_str)
                .zip(sizes.iter().copied())
                .collect(),
        };
        Scope {
            definitions: &self.definitions,
            variables,
            ask: &|question, _| panic!("`{question}` in the rules"),
        }
    }

    /// The position that some sizes stand for, if any.
    pub fn position(&self, mut sizes: Vec<i64>) -> Option<Position> {
        sizes.retain(|size| *size != 0 || self.count.is_some());
        if self.names.is_empty() {
            sizes.sort();
        }
        let fits = self.count.is_none_or(|count| count == sizes.len())
            && sizes.iter().all(|size| *size >= self.least);
        (fits
            && self
                .domain
                .iter()
                .all(|domain| self.scope(&sizes).holds(domain)))
        .then_some(sizes)
    }

    /// The options in ascending order, and the winner if the game is finished.
    pub fn options(&self, position: &[i64]) -> (Vec<Position>, Option<Winner>) {
        let scope = self.scope(position);
        if let Some((winner, _)) = self
            .endings
            .iter()
            .find(|(_, condition)| scope.holds(condition))
        {
            return (Vec::new(), Some(*winner));
        }
        let ordinary = self
            .moves
            .iter()
            .flat_map(|rule| self.results(rule, position));
        let octal = self
            .octal_codes
            .iter()
            .flat_map(|digits| octal_results(digits, position));
        let options: BTreeSet<Position> = ordinary
            .chain(octal)
            .filter_map(|sizes| self.position(sizes))
            .collect();
        let finished = options.is_empty().then_some(if self.misere {
            Winner::First
        } else {
            Winner::Second
        });
        (options.into_iter().collect(), finished)
    }

    fn results(&self, rule: &Move, position: &[i64]) -> Vec<Vec<i64>> {
        let mut results = Vec::new();
        for places in self.places(rule, position) {
            let mut scopes = vec![self.scope(position)];
            scopes[0].variables.extend(
                rule.pattern
                    .iter()
                    .zip(&places)
                    .map(|(name, at)| (&**name, position[*at])),
            );
            for range in &rule.ranges {
                scopes = scopes.iter().flat_map(|scope| scope.each(range)).collect();
            }
            for scope in scopes
                .iter()
                .filter(|scope| rule.guard.iter().all(|guard| scope.holds(guard)))
            {
                let (mut sizes, mut new) =
                    (position.to_vec(), scope.values(&rule.results).into_iter());
                // With plain `heaps` the result may be shorter or longer than the pattern.
                places
                    .iter()
                    .for_each(|at| sizes[*at] = new.next().unwrap_or(0));
                results.push(sizes.into_iter().chain(new).collect());
            }
        }
        results
    }

    /// Each way to give the names of a pattern different places in a position.
    fn places(&self, rule: &Move, position: &[i64]) -> Vec<Vec<usize>> {
        rule.pattern.iter().fold(vec![Vec::new()], |ways, name| {
            let fits = |at: &usize| self.names.get(*at).is_none_or(|variable| variable == name);
            let longer = |way: &Vec<usize>| {
                let free = (0..position.len()).filter(|at| fits(at) && !way.contains(at));
                free.map(|at| [&way[..], &[at]].concat())
                    .collect::<Vec<_>>()
            };
            ways.iter().flat_map(longer).collect()
        })
    }

    /// The first claim that is false, as far as small values of its unbounded variables show.
    pub fn false_claim(&self, ask: Ask) -> Option<&str> {
        let scope = Scope {
            definitions: &self.definitions,
            variables: Vec::new(),
            ask,
        };
        self.claims
            .iter()
            .find(|(_, condition)| !scope.holds(condition))
            .map(|(name, _)| name.as_str())
    }
}

fn octal_results(digits: &[u32], position: &[i64]) -> Vec<Vec<i64>> {
    let mut results = Vec::new();
    for (at, heap) in position.iter().enumerate() {
        for (rest, digit) in (0..=*heap).rev().zip(digits) {
            let whole = (digit & if rest == 0 { 1 } else { 2 } != 0).then_some(0);
            for part in whole
                .into_iter()
                .chain((1..rest).filter(|_| digit & 4 != 0))
            {
                results.push([&position[..at], &[part, rest - part], &position[at + 1..]].concat());
            }
        }
    }
    results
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
