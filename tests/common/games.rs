//! Random games over the whole language, as text. From any start, only finitely many positions can be reached.

use super::dice::Dice;
use super::expressions::Scope;
use super::reference::{Collection, Reference};
use quickcheck::{Arbitrary, Gen};
use std::fmt;

/// No move takes a state variable past this, or raises a total past it.
const CAP: i64 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// `heaps`, with the restrictions of a sum game.
    Sum,
    Heaps,
    Fixed(usize),
    State(usize),
    /// What [`RandomGame::puzzle`] makes: anything with cells, state beside a collection, players or draws.
    Puzzle(Collection),
}

#[derive(Clone)]
pub struct RandomGame {
    pub shape: Shape,
    /// The definitions and the shape.
    pub header: String,
    /// The moves, at least one, then endings and `misere`.
    pub lines: Vec<String>,
    /// Some positions of the game, spelt as in a `start` line.
    pub starts: Vec<String>,
    /// Whether every move lowers the total or, with plain `heaps`, leaves only smaller heaps; play then ends.
    pub falls: bool,
    /// Whether the rules stay inside what automata can express.
    pub automatic: bool,
}

impl RandomGame {
    /// A game of heaps alone or of state alone, in which both players have the same moves.
    pub fn new(seed: u64) -> RandomGame {
        let dice = &mut Dice::new(seed);
        let count = dice.between(1, 3) as usize;
        let shape = dice.pick(&[
            Shape::Sum,
            Shape::Heaps,
            Shape::Fixed(count),
            Shape::State(count),
        ]);
        let (falls, automatic) = (dice.one_in(2), dice.one_in(2));
        let (mut header, mut scope) = definitions(dice, automatic);
        let constants = scope.clone();
        let variables = &["a", "b", "c"][..count];
        match shape {
            Shape::Sum | Shape::Heaps | Shape::Puzzle(_) => header += "heaps\n",
            Shape::Fixed(_) => {
                header += &format!("heaps {count}{}\n", dice.pick(&["", "", " nonempty"]))
            }
            Shape::State(_) => {
                scope = variables.iter().fold(scope, |scope, name| scope.with(name));
                let list = variables.join(", ");
                // Every start has a first size of 3 or more, so it is a position.
                let extra = if dice.one_in(3) {
                    format!(" and (a >= 3 or {})", scope.condition(dice, 1))
                } else {
                    "".into()
                };
                header += &format!("state {list} where max(0, {list}) <= {CAP}{extra}\n");
            }
        }
        let summarised = match shape {
            Shape::Heaps | Shape::Fixed(_) => constants.with("total").with("count").with("largest"),
            _ => scope.clone(),
        };
        let mut lines = Vec::new();
        for _ in 0..dice.between(1, 3) {
            let is_octal = matches!(shape, Shape::Sum | Shape::Heaps) && dice.one_in(4);
            let scope = if dice.one_in(3) { &summarised } else { &scope };
            lines.push(if is_octal {
                octal(dice)
            } else {
                move_line(dice, shape, falls, scope)
            });
        }
        if shape != Shape::Sum {
            for _ in 0..dice.pick(&[0, 0, 1, 2]) {
                let (verdict, size) = (dice.pick(&["win", "lose"]), summarised.atom(dice));
                lines.push(format!(
                    "{verdict} if {size} == {} and {}",
                    dice.between(0, 3),
                    summarised.condition(dice, 1)
                ));
            }
            lines.extend(dice.one_in(3).then(|| "misere".to_string()));
        }
        let starts = (0..3).map(|_| start(dice, shape)).collect();
        RandomGame {
            shape,
            header,
            lines,
            starts,
            falls,
            automatic,
        }
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.shape, Shape::Puzzle(_))
    }

    /// The game with no start and no claim.
    pub fn rules(&self) -> String {
        format!("{}{}\n", self.header, self.lines.join("\n"))
    }

    /// The game with its starts, whose winners are left to find.
    pub fn text(&self) -> String {
        self.starts.iter().fold(self.rules(), |text, start| {
            text + &format!("start {start}\n")
        })
    }
}

pub fn definitions(dice: &mut Dice, automatic: bool) -> (String, Scope) {
    let (mut text, mut scope) = (
        String::new(),
        Scope {
            automatic,
            ..Scope::default()
        },
    );
    if dice.one_in(3) {
        text += &format!("def k = {}\n", dice.between(1, 3));
        scope = scope.with("k");
    }
    if dice.one_in(3) {
        text += &format!(
            "def f(x, y) = {}\n",
            scope.with("x").with("y").number(dice, 2)
        );
        scope.functions.push("f".into());
    }
    if dice.one_in(3) {
        text += &format!("def good(x) = {}\n", scope.with("x").condition(dice, 2));
        scope.tests.push("good".into());
    }
    (text, scope)
}

pub(super) fn octal(dice: &mut Dice) -> String {
    let digits: String = (0..dice.between(1, 3))
        .map(|_| dice.between(0, 7).to_string())
        .collect();
    format!("move octal {}.{digits}", dice.pick(&["", "0", "0", "4"]))
}

fn move_line(dice: &mut Dice, shape: Shape, falls: bool, outer: &Scope) -> String {
    let mut pattern = match shape {
        Shape::Sum => vec!["a"],
        Shape::Heaps | Shape::Puzzle(_) => ["a", "b"][..dice.pick(&[1, 1, 2])].to_vec(),
        Shape::Fixed(count) | Shape::State(count) => ["a", "b", "c"][..count].to_vec(),
    };
    let mut scope = outer.clone();
    if matches!(shape, Shape::Fixed(_) | Shape::State(_)) {
        let turn = dice.between(0, pattern.len() as i64 - 1) as usize;
        pattern.rotate_left(turn);
        pattern.truncate(dice.between(1, pattern.len() as i64) as usize);
    }
    if !matches!(shape, Shape::State(_)) {
        scope = pattern.iter().fold(scope, |scope, name| scope.with(name));
    }
    let (mut ranges, mut amounts) = (Vec::new(), vec![dice.between(1, 3).to_string()]);
    for _ in 0..dice.pick(&[0, 1, 1, 1, 2]) {
        let range = if dice.one_in(3) {
            format!("1..{}", pattern[0])
        } else {
            scope.range(dice)
        };
        let name = scope.fresh();
        ranges.push(format!("{name} in {range}"));
        scope = scope.with(&name);
        amounts.extend([name.clone(), name]);
    }
    let is_free = matches!(shape, Shape::Sum | Shape::Heaps);
    let length = if is_free {
        dice.pick(&[1, 1, 2, 2, 3])
    } else {
        pattern.len()
    };
    let mut result = |i: usize| match (pattern.get(i), dice.between(0, 6)) {
        (_, 0) => scope.number(dice, 2),
        (Some(_), 1) => dice.pick(&pattern).to_string(),
        (Some(name), 2) if !falls || i > 0 => format!("{name} + {}", dice.pick(&amounts)),
        (Some(name), _) => format!("{name} - {}", dice.pick(&amounts)),
        (None, _) => dice.pick(&amounts),
    };
    let results: Vec<String> = (0..length).map(&mut result).collect();
    let (before, after) = (pattern.join(" + "), results.join(" + "));
    let mut guards: Vec<String> = dice
        .one_in(3)
        .then(|| scope.condition(dice, 2))
        .into_iter()
        .collect();
    guards.extend(match shape {
        Shape::Sum if falls => Some(format!(
            "{after} <= a and max(0, {}) < a",
            results.join(", ")
        )),
        _ if falls => Some(format!("{after} < {before}")),
        Shape::State(_) => None,

        // Heaps may grow only while the total is small.
        Shape::Heaps | Shape::Fixed(_) | Shape::Puzzle(_) => Some(format!(
            "({after} <= {before} or total + {after} <= {CAP} + {before})"
        )),
        Shape::Sum => Some(format!("{after} <= a")),
    });
    let (label, ranges, guard) = (
        dice.pick(&["", " take"]),
        clause("for", ranges, ", "),
        clause("if", guards, " and "),
    );
    format!(
        "move{label}: {} -> {}{ranges}{guard}",
        pattern.join(", "),
        results.join(", ")
    )
}

/// ` for a, b`, or nothing if there are no parts.
pub(super) fn clause(word: &str, parts: Vec<String>, joint: &str) -> String {
    match parts.is_empty() {
        true => String::new(),
        false => format!(" {word} {}", parts.join(joint)),
    }
}

fn start(dice: &mut Dice, shape: Shape) -> String {
    let (count, largest) = match shape {
        Shape::Sum | Shape::Heaps | Shape::Puzzle(_) => dice.pick(&[(1, 11), (2, 6), (3, 4)]),
        Shape::Fixed(count) | Shape::State(count) => (count, CAP),
    };
    let least = if matches!(shape, Shape::State(_)) {
        0
    } else {
        1
    };
    let sizes = (0..count).map(|i| {
        dice.between(if i == 0 { 3 } else { least }, largest)
            .to_string()
    });
    sizes.collect::<Vec<_>>().join(" ")
}

impl fmt::Debug for RandomGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{}", self.text())
    }
}

impl Arbitrary for RandomGame {
    fn arbitrary(source: &mut Gen) -> RandomGame {
        // Several draws, since quickcheck favours 0, 1 and the largest number.
        let seed = (0..4).fold(0, |seed: u64, _| {
            seed.rotate_left(17) ^ u64::arbitrary(source)
        });
        if bool::arbitrary(source) {
            RandomGame::puzzle(seed)
        } else {
            RandomGame::new(seed)
        }
    }

    /// The same game with one line or one start fewer.
    fn shrink(&self) -> Box<dyn Iterator<Item = RandomGame>> {
        let without = |items: &[String], i: usize| [&items[..i], &items[i + 1..]].concat();
        let lines = (0..self.lines.len()).map(|i| RandomGame {
            lines: without(&self.lines, i),
            ..self.clone()
        });
        let starts = (0..self.starts.len()).map(|i| RandomGame {
            starts: without(&self.starts, i),
            ..self.clone()
        });
        let has_mover = |game: &RandomGame| Reference::read(&game.rules()).has_mover();
        let is_game = |game: &RandomGame| {
            game.lines.iter().any(|line| line.starts_with("move"))
                && !game.starts.is_empty()
                && has_mover(game) == has_mover(self)
        };
        Box::new(
            lines
                .chain(starts)
                .filter(is_game)
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }
}
