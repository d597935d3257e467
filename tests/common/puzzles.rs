//! Random games with rows, boards, state beside a collection, named players and draws.

use super::dice::Dice;
use super::expressions::Scope;
use super::games::{RandomGame, Shape, clause, definitions, octal};
use super::reference::{Collection, Reference};

/// No move takes a state variable or a cell past this.
pub const MOST: i64 = 2;
const PLAYERS: [&str; 2] = ["Ann", "Ben"];

struct Puzzle {
    collection: Collection,
    /// The names of the cell values, if they have any.
    values: &'static [&'static str],
    state: &'static [&'static str],
    has_names: bool,
    /// Whether the rules may tell the players apart.
    takes_sides: bool,
    falls: bool,
}

/// One move, in pieces.
#[derive(Default)]
struct Move {
    /// Entries of the pattern, each with its result.
    changes: Vec<(String, String)>,
    ranges: Vec<String>,
    guards: Vec<String>,
}

impl RandomGame {
    /// A game of shape [`Shape::Puzzle`]. Its starts are spelt so that a claim can use them too.
    pub fn puzzle(seed: u64) -> RandomGame {
        let dice = &mut Dice::new(seed);
        let puzzle = Puzzle::new(dice);
        let automatic = dice.one_in(2);
        let (header, scope) = puzzle.header(dice, automatic);
        let mut lines =
            Vec::from_iter((0..dice.between(1, 3)).map(|_| puzzle.move_line(dice, &scope)));
        for _ in 0..dice.pick(&[0, 0, 1, 1, 2]) {
            let test = format!("{} == {}", scope.atom(dice), dice.between(0, 3));
            let (verdict, rare) = (puzzle.verdict(dice), scope.condition(dice, 1));
            let size = puzzle.state.first().unwrap_or(&"total");
            lines.push(format!(
                "{verdict} if {size} % 3 == 1 and ({test} or {rare})"
            ));
        }
        for _ in 0..dice.pick(&[0, 1, 1, 2]) {
            let condition = Vec::from_iter(dice.one_in(2).then(|| scope.condition(dice, 1)));
            lines.push(format!(
                "stuck: {}{}",
                puzzle.verdict(dice),
                clause("if", condition, "")
            ));
        }
        lines.extend(dice.one_in(4).then(|| "misere".to_string()));
        let mut game = RandomGame {
            shape: Shape::Puzzle(puzzle.collection),
            header,
            lines,
            starts: Vec::new(),
            falls: puzzle.falls,
            automatic,
        };
        let has_mover = Reference::read(&game.rules()).has_mover();
        game.starts = (0..3).map(|_| puzzle.start(dice, has_mover)).collect();
        game
    }
}

impl Puzzle {
    fn new(dice: &mut Dice) -> Puzzle {
        let length = dice.between(1, 4) as usize;
        let (rows, columns) = dice.pick(&[(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1)]);
        let collection = dice.pick(&[
            Collection::None,
            Collection::Heaps(None),
            Collection::Heaps(Some(length.min(2))),
            Collection::Row(None),
            Collection::Row(None),
            Collection::Row(Some(length)),
            Collection::Board(rows, columns),
            Collection::Board(rows, columns),
        ]);
        let has_names = !dice.one_in(4);
        let values: &[&str] = match collection {
            Collection::None | Collection::Heaps(_) => &[],
            _ if collection.length() == Some(6) => &["empty", "full"],
            _ => dice.pick(&[
                &[][..],
                &["empty", "full"],
                &["empty", "S", "O"],
                &["empty", "Ann", "Ben"],
            ]),
        };
        let variables = match collection {
            Collection::None => 2,
            Collection::Heaps(_) => dice.pick(&[0, 1, 1, 2]),
            _ => dice.pick(&[0, 0, 1]),
        };
        Puzzle {
            collection,
            values,
            state: &["s", "t"][..variables],
            has_names,
            takes_sides: dice.one_in(2),
            falls: dice.one_in(2),
        }
    }

    /// How many indices a cell has.
    fn indices(&self) -> usize {
        match self.collection {
            Collection::None | Collection::Heaps(_) => 0,
            Collection::Row(_) => 1,
            Collection::Board(..) => 2,
        }
    }

    /// The lines above the moves, and what moves and endings may read.
    fn header(&self, dice: &mut Dice, automatic: bool) -> (String, Scope) {
        let (mut text, mut scope) = definitions(dice, automatic);
        if self.has_names {
            text += "players Ann, Ben\n";
            scope = scope.with(dice.pick(&PLAYERS));
        }
        let values = clause(
            "of",
            self.values.iter().map(|name| name.to_string()).collect(),
            ", ",
        );
        text += &match self.collection {
            Collection::None => String::new(),
            Collection::Heaps(None) => "heaps\n".into(),
            Collection::Heaps(Some(count)) => {
                format!("heaps {count}{}\n", dice.pick(&["", "", " nonempty"]))
            }
            Collection::Row(None) => format!("row{values}\n"),
            Collection::Row(Some(length)) if dice.one_in(2) => {
                format!("row ({length} + 1 - 1){values}\n")
            }
            Collection::Row(Some(length)) => format!("row {length}{values}\n"),
            Collection::Board(rows, columns) if dice.one_in(2) => {
                format!("board {rows}x{columns}{values}\n")
            }
            Collection::Board(rows, columns) => {
                format!("def wide = {columns}\nboard {rows} x wide{values}\n")
            }
        };
        scope.indices = self.indices();
        scope
            .names
            .extend((scope.indices > 0).then(|| "length".into()));
        scope
            .names
            .extend(self.values.last().map(|name| name.to_string()));
        scope.names.extend(self.takes_sides.then(|| "mover".into()));
        let mut in_definitions = scope.clone();
        if self.collection != Collection::None {
            scope = scope.with(dice.pick(&["total", "count", "largest"]));
        }
        if !self.state.is_empty() {
            scope = self
                .state
                .iter()
                .fold(scope, |scope, name| scope.with(name));
            let list = self.state.join(", ");
            // Every start has `s` below `MOST`, so it is a position.
            let extra = match dice.one_in(3) {
                true => format!(" and (s < {MOST} or {})", scope.condition(dice, 1)),
                false => String::new(),
            };
            text += &format!("state {list} where max(0, {list}) <= {MOST}{extra}\n");
        }
        if dice.one_in(3) {
            in_definitions = in_definitions.with("x").with("y");
            text += &format!("def near(x, y) = {}\n", in_definitions.number(dice, 2));
            scope.functions.push("near".into());
        }
        (text, scope)
    }

    fn verdict(&self, dice: &mut Dice) -> String {
        match self.takes_sides && self.has_names && dice.one_in(2) {
            true => format!("won by {}", dice.pick(&PLAYERS)),
            false => dice.pick(&["win", "lose", "drawn"]).into(),
        }
    }

    fn move_line(&self, dice: &mut Dice, outer: &Scope) -> String {
        if self.collection == Collection::Heaps(None) && dice.one_in(6) {
            return octal(dice);
        }
        let (mut rule, mut scope) = (Move::default(), outer.clone());
        let is_state_alone = match self.collection {
            Collection::None => true,
            _ => !self.falls && !self.state.is_empty() && dice.one_in(5),
        };
        match self.collection {
            _ if is_state_alone => {}
            Collection::Heaps(count) => self.change_heaps(dice, &mut rule, &mut scope, count),
            _ => self.change_cells(dice, &mut rule, &mut scope),
        }
        if is_state_alone || !self.state.is_empty() && dice.one_in(2) {
            let name = dice.pick(self.state);
            let value = match dice.between(0, 3) {
                _ if is_state_alone && self.falls => format!("{name} - 1"),
                0 => format!("{} % 3", scope.number(dice, 1)),
                1 => format!("{name} - 1"),
                2 => format!("{name} + 1"),
                _ => format!("({name} + 1) % 3"),
            };
            let last = if self.indices() == 0 {
                0
            } else {
                rule.changes.len() as i64
            };
            rule.changes
                .insert(dice.between(0, last) as usize, (name.into(), value));
        }
        rule.guards
            .extend(dice.one_in(4).then(|| scope.condition(dice, 2)));
        let label = dice.pick(&["", " take"]);
        let by = match self.takes_sides && self.has_names {
            true => dice.pick(&["", "", "", " by Ann", " by Ben"]),
            false => "",
        };
        let (pattern, results): (Vec<_>, Vec<_>) = rule.changes.into_iter().unzip();
        format!(
            "move{label}{by}: {} -> {}{}{}",
            pattern.join(", "),
            results.join(", "),
            clause("for", rule.ranges, ", "),
            clause("if", rule.guards, " and ")
        )
    }

    fn change_heaps(
        &self,
        dice: &mut Dice,
        rule: &mut Move,
        scope: &mut Scope,
        count: Option<usize>,
    ) {
        *scope = scope.with("a");
        rule.ranges
            .push(format!("i in {}", dice.pick(&["1..a", "1..2", "{1, 3}"])));
        *scope = scope.with("i");
        let (result, mut after) = match dice.between(0, 3) {
            0 if count.is_none() => ("i x (a - 1) / i".into(), "i * ((a - 1) / i)".into()),
            1 if count.is_none() => {
                let copies = format!("{} % 4 - 1", scope.number(dice, 1));
                (
                    format!("a - i - 1, {copies} x 1"),
                    format!("a - i - 1 + {copies}"),
                )
            }
            2 => {
                let size = scope.number(dice, 1);
                (size.clone(), size)
            }
            _ => ("a - i".to_string(), "a - i".to_string()),
        };
        rule.changes.push(("a".into(), result));
        let mut before = "a";
        if count != Some(1) && dice.one_in(4) {
            *scope = scope.with("b");
            let size = dice.pick(&["b - i", "b + 1", "b"]);
            rule.changes.push(("b".into(), size.into()));
            (before, after) = ("a + b", format!("{after} + {size}"));
        }
        rule.guards.push(format!(
            "{after} {} {before}",
            if self.falls { "<" } else { "<=" }
        ));
    }

    /// Where play must end, each move fills an empty cell or takes one out, and none empties a cell.
    fn change_cells(&self, dice: &mut Dice, rule: &mut Move, scope: &mut Scope) {
        let (at, beside) = if let Collection::Board(rows, columns) = self.collection {
            rule.ranges.push(format!(
                "i in {}..{rows}, j in 1..{}",
                dice.pick(&[1, 1, 0]),
                columns + dice.pick(&[0, 0, 1])
            ));
            *scope = scope.with("i").with("j");
            (
                "i, j",
                dice.pick(&["i + 1, j", "i, j + 1", "i, j - 1", "j, i", "i - 1, j + 1"]),
            )
        } else {
            rule.ranges.push(format!(
                "i in {}",
                dice.pick(&["1..length", "1..length", "{1, length}", "0..4"])
            ));
            *scope = scope.with("i");
            (
                "i",
                dice.pick(&["i + 1", "i - 1", "length + 1 - i", "i + 2", "1"]),
            )
        };
        if dice.one_in(4) {
            rule.ranges
                .push(format!("w in {}", dice.pick(&["1..2", "{0, 1, 2}"])));
            *scope = scope.with("w");
        }
        let (here, there) = (format!("cell[{at}]"), format!("cell[{beside}]"));
        if dice.one_in(5) {
            return self.change_each(dice, rule, scope, &here);
        }
        let mut cells = vec![(&here, &there)];
        cells.extend(dice.one_in(3).then_some((&there, &here)));
        for (cell, other) in cells {
            if self.collection == Collection::Row(None) && dice.one_in(3) {
                rule.changes.push((cell.clone(), "nothing".into()));
                continue;
            }
            rule.changes
                .push((cell.clone(), self.value(dice, scope, cell, other)));
            if self.falls {
                rule.guards
                    .push(format!("{cell} == {}", self.values.first().unwrap_or(&"0")));
            } else if dice.one_in(3) {
                rule.guards.push(format!(
                    "{other} {} {}",
                    dice.pick(&["==", "!=", "<"]),
                    dice.between(-1, 1)
                ));
            }
        }
    }

    fn change_each(&self, dice: &mut Dice, rule: &mut Move, scope: &Scope, here: &str) {
        let (pattern, cell, inner, tests) = match self.indices() {
            1 => (
                "cell[each d]",
                "cell[d]",
                scope.with("d"),
                ["d == i", "d >= i", "abs(d - i) <= 1"],
            ),
            _ => (
                "cell[each d, each e]",
                "cell[d, e]",
                scope.with("d").with("e"),
                ["d == i", "e == j", "d >= i and e >= j"],
            ),
        };
        let value = self.value(dice, &inner, cell, here);
        rule.changes.push((
            pattern.into(),
            format!("(if {} then {value} else {cell})", dice.pick(&tests)),
        ));
        rule.guards
            .extend(self.falls.then(|| format!("{here} == 0")));
    }

    /// Something to write in a cell. It may be more or less than a cell can hold.
    fn value(&self, dice: &mut Dice, scope: &Scope, cell: &str, other: &str) -> String {
        let value = match dice.between(0, 6) {
            0 if self.takes_sides => return "mover".into(),
            1 if !self.values.is_empty() => return dice.pick(&self.values[1..]).into(),
            2 if scope.names.contains(&"w".into()) => "w".into(),
            0..=2 => format!("1 - {cell}"),
            3 => format!("{cell} {} 1", dice.pick(&["+", "+", "-"])),
            4 => other.into(),
            _ => scope.number(dice, 1),
        };
        match (self.falls, self.values.is_empty()) {
            (true, _) => format!("max(1, min({MOST}, {value}))"),
            (false, true) => format!("min({MOST}, {value})"),
            (false, false) => value,
        }
    }

    fn start(&self, dice: &mut Dice, has_mover: bool) -> String {
        let length = self
            .collection
            .length()
            .unwrap_or(dice.pick(&[0, 2, 3, 3, 4, 4]));
        let mut parts = Vec::new();
        match self.collection {
            Collection::None => {}
            Collection::Heaps(count) => {
                let heaps = (0..count.unwrap_or(length.clamp(1, 2)))
                    .map(|_| dice.between(1, 5).to_string());
                parts.push(heaps.collect::<Vec<_>>().join(", "));
            }
            _ if length == 0 => parts.push("nothing".into()),
            _ => {
                let names = if self.values.is_empty() {
                    &["0", "1", "2"]
                } else {
                    self.values
                };
                let copies = dice.between(0, length as i64) as usize;
                let mut cells =
                    Vec::from_iter((copies..length).map(|_| dice.pick(names).to_string()));
                cells.insert(
                    dice.between(0, cells.len() as i64) as usize,
                    format!("{copies} x {}", names[0]),
                );
                parts.push(cells.join(", "));
            }
        }
        match self.state.len() {
            0 => {}
            1 => parts.push(dice.between(0, MOST - 1).to_string()),
            _ if dice.one_in(4) => parts.push("2 x 1".into()),
            _ => parts.push(format!("{}, {MOST}", dice.between(0, MOST - 1))),
        }
        if has_mover && !dice.one_in(3) {
            parts.push(
                dice.pick(if self.has_names {
                    &PLAYERS
                } else {
                    &["1", "2"]
                })
                .into(),
            );
        }
        parts.join("; ")
    }
}
