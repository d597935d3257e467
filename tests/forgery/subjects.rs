//! The games whose proofs are forged. Each family suits some kinds of evidence, and play from any position stays finite.

use crate::common::dice::Dice;
use crate::common::expressions::Scope;
use crate::common::games::{RandomGame, Shape, definitions};
use crate::common::puzzles::MOST;
use crate::common::reference::{Collection, Reference};

pub type Family = fn(u64, &mut Dice) -> RandomGame;

pub const FAMILIES: [Family; 11] = [
    |seed, _| RandomGame::new(seed),
    |seed, _| RandomGame::puzzle(seed),
    |seed, _| RandomGame::puzzle(!seed),
    sum,
    misere_sum,
    no_more_heaps,
    of_digits,
    with_cycles,
    on_a_row,
    tangled,
    |seed, dice| tangled(seed + 3, dice),
];

/// Games on rows whose plans are too deep to be guessed from a table.
pub const PLANNED: [&str; 3] = [
    include_str!("../../games/le-monde-910.game"),
    include_str!("../fixtures/invariants/three-in-a-row.game"),
    include_str!("../../games/imo-shortlist-2015-c4.game"),
];

fn game(shape: Shape, header: &str, lines: Vec<String>, starts: Vec<String>) -> RandomGame {
    RandomGame {
        shape,
        header: header.into(),
        lines,
        starts,
        falls: true,
        automatic: true,
    }
}

fn one_or_two(dice: &mut Dice, line: impl Fn(&mut Dice) -> String) -> Vec<String> {
    Vec::from_iter((0..dice.between(1, 2)).map(|_| line(dice)))
}

fn heap_starts(dice: &mut Dice) -> Vec<String> {
    vec![dice.between(3, 12).to_string(), "2 5".into()]
}

fn octal(dice: &mut Dice) -> Vec<String> {
    let digits = String::from_iter((0..dice.between(1, 3)).map(|_| dice.between(0, 7).to_string()));
    vec![format!("move octal {}.{digits}", dice.pick(&[0, 0, 0, 4]))]
}

/// A move on one heap, with ranges, guards and splits that no octal code has.
fn heap_move(dice: &mut Dice) -> String {
    let (low, high) = (dice.between(1, 3), dice.between(2, 4));
    match dice.between(0, 5) {
        0 => format!("move: a -> a - {low}"),
        1 => format!("move: a -> a - k for k in {low}..{high}"),
        2 => format!("move: a -> a - k for k in 1..{low} if a % {high} != k"),
        3 => format!("move: a -> a - {high}, {low} if a > {low} + {high}"),
        4 => format!("move: a -> a - {low} if a == {}", dice.between(5, 22)),
        _ => format!("move: a -> k for k in 0..{low} if a > k and a % {high} == 0"),
    }
}

/// Values with a period, by an octal code or without one, and values that need an automaton.
fn sum(seed: u64, dice: &mut Dice) -> RandomGame {
    let lines = match seed % 4 {
        0 => vec![format!(
            "move: a -> a - k for k in {}..a",
            dice.between(1, 3)
        )],
        1 => octal(dice),
        2 => one_or_two(dice, heap_move),
        _ => vec![dice.pick(&[
            format!(
                "move: a -> k for k in 0..a - 1 if a - k != {}",
                seed % 3 + 1
            ),
            format!("move: a -> a / {}\nmove: a -> a - 1", 2 << (seed / 4 % 2)),
            "move: a -> a - k for k in 1..a / 2".into(),
            "move: a -> a - lowbit(a)\nmove: a -> a / 2".into(),
        ])],
    };
    game(Shape::Sum, "heaps\n", lines, heap_starts(dice))
}

fn misere_sum(seed: u64, dice: &mut Dice) -> RandomGame {
    let mut lines = match seed % 3 {
        0 => octal(dice),
        _ => one_or_two(dice, heap_move),
    };
    lines.push(dice.pick(&["misere", "misere", "stuck: win"]).into());
    game(Shape::Sum, "heaps\n", lines, heap_starts(dice))
}

/// Heaps that affect each other, and never grow in number.
fn no_more_heaps(_: u64, dice: &mut Dice) -> RandomGame {
    let small = dice.between(1, 3);
    let alone = [
        "move: a -> a - k for k in 1..a".to_string(),
        format!("move: a -> a - k for k in 1..{small}"),
        format!("move: a -> a - {small} if a == largest"),
        "move: a -> a / 2".into(),
    ];
    let together = [
        format!("move: a, b -> a - 1, b - {small}"),
        format!("move: a, b -> a + b - {small}"),
        "move: a, b -> b".into(),
        "move: a -> a - 1 if count == 2".into(),
        format!("win if total == {small}"),
        format!("lose if count == 1 and largest > {small}"),
    ];
    let mut lines = vec![dice.pick(&alone), dice.pick(&together)];
    lines.extend(dice.one_in(3).then(|| "misere".into()));
    game(Shape::Heaps, "heaps\n", lines, heap_starts(dice))
}

/// A game whose moves read digits, so that its rule can only be in those.
fn of_digits(seed: u64, dice: &mut Dice) -> RandomGame {
    let (shape, heaps) = [(Shape::Sum, "heaps"), (Shape::Fixed(1), "heaps 1")][seed as usize % 2];
    let numeration = ["3", "fibonacci", "3", "fibonacci", "2, 1"][seed as usize % 5];
    let small = dice.between(1, 5);
    let second = [
        format!("move: a -> 0 if lowest(a) == {small}"),
        format!("move: a -> a - 1 if lowest(a) >= {small}"),
        format!("move: a -> {} if a > {small}", small - 1),
    ];
    let lines = vec![
        "move: a -> a - lowest(a) if a > 0".into(),
        dice.pick(&second),
    ];
    let header = format!("numeration {numeration}\n{heaps}\n");
    game(shape, &header, lines, vec![dice.between(3, 30).to_string()])
}

/// One number with no bound, which play may raise again or leave as it is.
fn with_cycles(_: u64, dice: &mut Dice) -> RandomGame {
    let amounts = dice.pick(&["1..2", "1..3", "{1, 4}", "{2, 3}", "{1}", "{1, 3, 4}"]);
    let mut lines = vec![format!("move: a -> a - k for k in {amounts}")];
    lines.extend(one_or_two(dice, |dice| {
        let (modulus, small) = (dice.between(2, 4), dice.between(0, 6));
        let condition = format!("a % {modulus} == {}", small % modulus);
        dice.pick(&[
            format!("move: a -> bitor(a, 1) if a % 2 == 0 and {condition}"),
            format!("move: a -> a if {condition}"),
            format!("move: a -> a if a == {small}"),
            format!("drawn if a == {small}"),
            format!("win if a == {small}"),
        ])
    }));
    let starts = vec![dice.between(3, 30).to_string()];
    RandomGame {
        falls: false,
        ..game(Shape::State(1), "state a\n", lines, starts)
    }
}

/// A condition for which automata need tracks of their own.
fn tangle(dice: &mut Dice, scope: &Scope) -> String {
    let (binder, high) = (dice.pick(&["exists", "forall"]), dice.pick(&scope.names));
    match dice.one_in(2) {
        true => scope.condition(dice, 2),
        false => {
            let body = scope.with("j").condition(dice, 1);
            let joint = dice.pick(&["and", "or"]);
            format!("({binder} j in 0..{high}: j == 1 {joint} {body})")
        }
    }
}

/// Plain moves and a state variable beside each collection, with tangled conditions wherever one may stand.
fn tangled(seed: u64, dice: &mut Dice) -> RandomGame {
    let (take, fill) = (
        "a -> a - i for i in 1..2 if",
        "cell[i] -> full for i in 1..length if cell[i] == empty and",
    );
    let (collection, shape, change) = [
        (Collection::Heaps(None), "heaps", take),
        (Collection::Heaps(Some(1)), "heaps 1", take),
        (Collection::Row(None), "row of empty, full", fill),
        (Collection::Heaps(None), "heaps", take),
        (Collection::Row(Some(2)), "row 2 of empty, full", fill),
        (Collection::Heaps(Some(2)), "heaps 2 nonempty", take),
        (
            Collection::Board(2, 1),
            "board 2 x 1 of empty, full",
            "cell[i, 1] -> full for i in 1..2 if cell[i, 1] == empty and",
        ),
    ][seed as usize % 7];
    let (defined, scope) = definitions(dice, true);
    let mut scope = scope.with("s").with("s");
    let bound = match collection {
        Collection::Heaps(_) if !dice.one_in(4) => format!(" and largest <= {MOST}"),
        _ => String::new(),
    };
    match collection {
        Collection::Row(None) => scope.indices = 1,
        _ => scope = scope.with(dice.pick(&["total", "count", "largest"])),
    }
    let mut condition = |one_in| match dice.one_in(one_in) {
        true => tangle(dice, &scope),
        false => "true".into(),
    };
    let domain = format!("s <= {MOST}{bound} and (s == 1 or {})", condition(1));
    let mut lines = vec![
        format!("move: {change} {}", condition(3)),
        format!("move: s -> s - 1 if {}", condition(3)),
    ];
    let ending = condition(3);
    let verdict = dice.pick(&["win", "lose", "stuck: win", "stuck: drawn"]);
    lines.extend((ending != "true").then(|| format!("{verdict} if s == 0 and {ending}")));
    let header = format!("{defined}{shape}\nstate s where {domain}\n");
    let start = match collection {
        Collection::Heaps(Some(1)) => "2; 1",
        Collection::Heaps(_) => "2, 2; 1",
        _ => "0, 0; 1",
    };
    game(
        Shape::Puzzle(collection),
        &header,
        lines,
        vec![start.into()],
    )
}

fn row_condition(dice: &mut Dice, last: &str) -> String {
    let small = dice.between(1, 3);
    dice.pick(&[
        format!("cell[{small}] == {last}"),
        format!("cell[length] == {last}"),
        format!("count % 2 == {}", small % 2),
        format!("length % 2 == {}", small % 2),
        format!("count == {small}"),
        format!("total >= {small}"),
        format!("(exists j in 1..length: cell[j] == {last} and cell[j + 1] == {last})"),
        format!("(sum j in 1..length: if cell[j] == empty then 1 else 0) == {small}"),
    ])
}

fn row_move(dice: &mut Dice, mark: &str) -> String {
    let fill = format!("cell[i] -> {mark} for i in 1..length if cell[i] == empty");
    let condition = row_condition(dice, "1");
    dice.pick(&[
        fill.clone(),
        fill.clone(),
        format!("{fill} and {condition}"),
        format!("{fill} and cell[i - 1] != empty"),
        format!("{fill} and cell[i - 1] != {mark} and cell[i + 1] != {mark}"),
        format!("cell[i] -> {mark} for i in {{1, length}} if cell[i] == empty"),
        format!("cell[i], cell[i + 1] -> {mark}, {mark} for i in 1..length if cell[i] == empty"),
        format!("cell[each d] -> if d >= i then {mark} else cell[d] for i in 1..length if cell[i] == empty"),
        "cell[i], cell[i + 1] -> cell[i + 1], cell[i] for i in 1..length if cell[i] != cell[i + 1]".into(),
        "cell[1] -> empty if cell[1] == 1".into(),
    ])
}

/// A row of any length, with rules that automata can express.
fn on_a_row(seed: u64, dice: &mut Dice) -> RandomGame {
    if seed % 8 == 2 {
        return rules_of(PLANNED[seed as usize / 8 % PLANNED.len()]);
    }
    let (values, mark) = match seed % 3 {
        0 => ("empty, Ann, Ben", "mover"),
        _ => ("empty, full", "full"),
    };
    let mut header = format!("players Ann, Ben\nrow of {values}\n");
    let mut lines = one_or_two(dice, |dice| {
        let by = dice.pick(&["", "", "", "", "", "", " by Ann"]);
        format!("move{by}: {}", row_move(dice, mark))
    });
    if seed % 6 == 1 {
        header += "state s where s <= 1\n";
        lines.push("move: s -> s - 1".into());
    }
    let verdict = dice.pick(&["win", "lose", "drawn", "won by Ben"]);
    let condition = row_condition(dice, "1");
    lines.extend(dice.pick(&[
        None,
        None,
        Some("misere".into()),
        Some("stuck: drawn".into()),
        Some(format!("{verdict} if {condition}")),
        Some(format!("stuck: {verdict} if {condition}")),
    ]));
    row_game(&header, lines)
}

pub fn rules_of(text: &str) -> RandomGame {
    let lines = |beginnings: &[&str]| {
        let is_wanted = |line: &&str| beginnings.iter().any(|word| line.starts_with(word));
        Vec::from_iter(text.lines().filter(is_wanted).map(String::from))
    };
    let header = lines(&["players", "row"]).join("\n") + "\n";
    row_game(&header, lines(&["move", "lose", "stuck"]))
}

fn row_game(header: &str, lines: Vec<String>) -> RandomGame {
    let mut game = game(Shape::Puzzle(Collection::Row(None)), header, lines, vec![]);
    let state = if header.contains("state") { "; 1" } else { "" };
    let mover = match Reference::read(&game.rules()).has_mover() {
        true => "; 2",
        false => "",
    };
    game.starts = vec![format!("3 x 0{state}"), format!("1, 3 x 0{state}{mover}")];
    game
}
