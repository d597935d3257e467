//! What a game file means, and how it may be typed.

use crate::support::*;
use winproof_verify::meaning::Rules;
use winproof_verify::parse;
use winproof_verify::{Budget, Limits};

fn claim(condition: &str) -> String {
    let definitions = "def k = 3\ndef minus(x, y) = x - y\ndef odd(x) = x % 2 == 1\ndef smallest = -9223372036854775807 - 1\n";
    outcome(
        &format!("{definitions}{TAKE_1_OR_2}claim c: {condition}"),
        &[],
    )
}

#[test]
fn numbers_have_their_values() {
    let cases = "1 + 2 * 3 => 7; (1 + 2) * 3 => 9; 7 - 2 - 1 => 4; 24 / 4 / 2 => 3; 2 * 7 % 4 => 2; 7 / 2 * 2 => 6; 1 + 6 / 2 => 4
        -7 / 2 => -4; -7 % 3 => 2; --3 => 3; 2 - -3 => 5; 5 / 1 => 5; k => 3; minus(k, 5) => -2; minus(minus(9, 1), 2) => 6
        min(4, -2, 3) => -2; max(4, 9, 3) => 9; xor(12, 10, 1) => 7; bitand(12, 10) => 8; bitor(12, 10) => 14
        xor(-1, 5) => 5; bitand(7, -1) => 0; bitor(-8, 1) => 1; gcd(12, -18, 9) => 3; gcd(0, 0) => 0; gcd(-5, 0) => 5
        abs(-4) => 4; abs(4) => 4; isqrt(24) => 4; isqrt(25) => 5; isqrt(-9) => 0; isqrt(9223372036854775807) => 3037000499
        pow(0, 0) => 1; pow(-2, 3) => -8; pow(2, 62) => 4611686018427387904; pow(-1, 99999999999) => -1; pow(-1, 100) => 1
        pow(0, 4294967296) => 0; pow(-1, 130) => 1; pow(-1, 131) => -1; lowbit(12) => 4; highbit(12) => 8
        lowbit(0) => 0; highbit(0) => 0; lowbit(-4) => 0; highbit(-4) => 0
        if 1 < 2 then 3 else 4 + 5 => 3; 1 + if false then 2 else 3 * 4 => 13; if true then 1 else 1 / 0 => 1
        sum x in 1..4: x + 1 => 14; sum x in 3..2: 1 => 0; sum x in {2, 5, 2}: x => 7; sum x in 1..3, y in x..3: y => 14
        sum x in 9223372036854775807..9223372036854775807: 1 => 1; sum x in {2, 2}: x => 2";
    for (number, value) in cases
        .split([';', '\n'])
        .map(|case| case.split_once("=>").unwrap())
    {
        assert_eq!(
            claim(&format!(
                "({number}) == {value} and ({number}) != {value} + 1"
            )),
            "0 verified",
            "{number}"
        );
    }
}

#[test]
fn conditions_have_their_values() {
    let true_ones =
        "true; not false; true or false and false; false implies false implies false; not 1 == 2; not true or true
        false iff true implies false; false iff false; true iff true; true implies true; true or true; false or true
        1 < 2 <= 2 == 2 >= 2 > 1; 1 != 2; 1 + 1 in {5, 2}; 1 in 1..3; 3 in 1..1 + 2; odd(k)
        true or 1 / 0 == 0; false implies 1 / 0 == 0; exists x in {1, 0}: 1 / x == 1
        forall x in 1..0: false; forall x in 1..3: exists y in 1..x: y == x; if true then true else false
        true and forall x in 1..2: x > 0";
    let false_ones = "false; true and false; not false and false; true or false implies false; true iff false; false iff true
        false implies true iff false; 2 < 2; 3 <= 2; 2 > 2; 2 >= 3; 2 != 2; 1 == 2; 1 < 3 < 2; 3 in {5, 2}; 0 in 1..3; 4 in 1..3
        false and 1 / 0 == 0; 2 < 1 < 1 / 0; exists x in 1..0: true; exists x in 1..3: x > 3; odd(4)
        true and forall x in {2, 0}: 1 / x == 1; not exists x in 1..2: x == 9 or true";
    for (conditions, expected) in [
        (true_ones, "0 verified"),
        (false_ones, "1 claim c is false"),
    ] {
        conditions
            .split([';', '\n'])
            .for_each(|condition| assert_eq!(claim(condition), expected, "{condition}"));
    }
}

#[test]
fn arithmetic_never_wraps_and_errors_stop_the_proof() {
    let overflows =
        "9223372036854775807 + 1; smallest - 1; -smallest; abs(smallest); gcd(smallest, 0); pow(2, 63); pow(2, 64)
        pow(-2, 65); pow(2, 4294967296); 4294967296 * 4294967296; sum x in 1..2: 9223372036854775807";
    for number in overflows.split([';', '\n']) {
        assert_eq!(
            claim(&format!("({number}) < 1")),
            "3 a computed number does not fit in 64 bits",
            "{number}"
        );
    }
    assert_eq!(
        claim("1 / 0 == 0"),
        "2 the divisor is 0, but must be 1 or more"
    );
    assert_eq!(
        claim("1 % -2 == 0"),
        "2 the divisor is -2, but must be 1 or more"
    );
    assert_eq!(
        claim("pow(1, -1) == 1"),
        "2 the exponent is -1, but must be 0 or more"
    );
    let huge = "heaps\nmove: n -> 0 if n < 0\nmisere\nstart 2x9223372036854775807\n";
    assert!(outcome(huge, &[strategy([(); 0].into())]).starts_with("0 verified"));
    check(
        &format!("{huge}win if total < 0"),
        &[strategy([(); 0].into())],
        "3 a computed number does not fit in 64 bits",
    );
}

/// The options of each start.
fn options(text: &str) -> String {
    let (game, budget) = (
        parse(text, &Limits::DEFAULT).unwrap(),
        Budget::new(Limits::DEFAULT),
    );
    let rules = Rules::new(&game, &budget);
    let start = &rules.starts(&game.starts[0]).unwrap()[0];
    rules
        .options(start)
        .unwrap()
        .0
        .iter()
        .map(|option| rules.spell(option))
        .collect::<Vec<_>>()
        .join(" | ")
}

#[test]
fn moves_give_their_options_in_order() {
    for (game, expected) in [
        ("heaps; move: n -> n - 1; start 2 1 2", "1 1 2 | 2 2"),
        (
            "heaps; move: n -> 1; move: n -> 1, 1; move: n -> 0; start 5",
            "0 | 1 | 1 1",
        ),
        ("heaps; move: n -> n - 3; start 2 4", "1 2"),
        ("heaps; move: a, b -> a + b; start 3", ""),
        (
            "heaps; move: a, b -> 10 * a + b; start 1 2 2",
            "1 22 | 2 12 | 2 21",
        ),
        (
            "heaps; move: n -> 1, 1, 1; start 10X2 1×3",
            "3x1 10x2 | 3x1 9x2 3",
        ),
        (
            "heaps; move: n -> 100 * total + 10 * count + largest if n == 1; start 1, 0, 4",
            "4 524",
        ),
        (
            "heaps 3; move: n -> 100 * TOTAL + 10 * count + largest if n == 0; start 1 0 4",
            "1 4 524",
        ),
        ("heaps 4; move: n -> n - 1; start 3x0 1", "0 0 0 0"),
        ("heaps 2 nonempty; move: n -> n - 1; start 1 3", "1 2"),
        ("state a, b; move: b, a -> a, b; start 1 2", "2 1"),
        ("state a, b; move: b -> b - a; start 1 2", "1 1"),
        ("state total, count; move: count -> total; start 5 2", "5 5"),
        (
            "state a where a != 2; move: a -> a - k for k in 1..3; start 3",
            "0 | 1",
        ),
        (
            "state a; move: a -> 10 * x + y for x in {2, 1, 2}, y in x..2; start 0",
            "11 | 12 | 22",
        ),
        (
            "state a; move: a -> 6 / k for k in 0..2 if k > 0; start 0",
            "3 | 6",
        ),
        (
            "state a; move: a -> if a > 1 then 7 else 8 if a < 5; start 3",
            "7",
        ),
        ("state a; move: a -> a - 1; win if a == 3; start 3", ""),
        ("heaps; move octal .1; start 1 2", "2"),
        ("heaps; move octal 0.02; start 2 3", "1 2"),
        ("heaps; move octal 0.04; start 6", "1 3 | 2 2"),
        ("heaps; move octal 4.0; start 4", "1 3 | 2 2"),
        ("heaps; move octal 0.77; start 3", "1 | 1 1 | 2"),
        (
            "def n = 7; def x = 7; heaps; move octal 0.04; start 6",
            "1 3 | 2 2",
        ),
        ("heaps; move octal: n -> 9; start 3", "9"),
    ] {
        assert_eq!(options(&game.replace("; ", "\n")), expected, "{game}");
    }
}

#[test]
fn the_tree_holds_the_digits_of_a_code_and_the_slots_of_variables() {
    let game = parse("heaps\nmove octal .04", &Limits::DEFAULT).unwrap();
    assert_eq!(game.octal, Some(vec![0, 0, 4]));
    assert_eq!(
        (
            game.moves[0].pattern[0].slot,
            game.moves[0].ranges[0].0.slot
        ),
        (3, 4)
    );
}

#[test]
fn a_total_names_every_position_once() {
    for (shape, total, expected) in [
        ("heaps", 4, "[[1, 1, 1, 1], [1, 1, 2], [1, 3], [2, 2], [4]]"),
        ("heaps", 0, "[[]]"),
        ("heaps 2", 4, "[[0, 4], [1, 3], [2, 2]]"),
        ("heaps 2 nonempty", 6, "[[1, 5], [2, 4], [3, 3]]"),
        ("heaps 3 nonempty", 6, "[[1, 1, 4], [1, 2, 3], [2, 2, 2]]"),
        ("state a", 7, "[[7]]"),
        (
            "state a, b, c where b != 1",
            2,
            "[[0, 0, 2], [0, 2, 0], [1, 0, 1], [2, 0, 0]]",
        ),
    ] {
        let game = parse(
            &format!("{shape}\nmove: a -> 0\nstart total {total}"),
            &Limits::DEFAULT,
        )
        .unwrap();
        let starts = Rules::new(&game, &Budget::new(Limits::DEFAULT))
            .starts(&game.starts[0])
            .unwrap();
        assert_eq!(format!("{starts:?}"), expected);
    }
    check(
        "heaps 3 nonempty\nmove: a -> 1\nstart total 2",
        &[],
        "2 no position has total 2",
    );
    check(
        "heaps 3\nmove: a -> 1\nstart 1 2",
        &[],
        "2 this start is not a position of the game",
    );
}

fn printed(text: &str) -> String {
    let game = parse(text, &Limits::DEFAULT).unwrap_or_else(|error| panic!("{text}: {error}"));
    let claims = game
        .claims
        .iter()
        .map(|claim| format!("claim {}: {}", claim.name, game.show(&claim.condition)));
    game.show_rules()
        .into_iter()
        .chain(claims)
        .map(|line| line + "\n")
        .collect()
}

const CLEAN: &str = "game \"Été #1\"
players Jean-Luc, 花子
def k = 3
def f(x, y) = if (x in {1, k}) then -(y) else (sum z in 1..(x + 1): z * min(z, 2))
state a, B where 0 <= a <= 9
move ход: a, B -> a - (2 * x), y for x in 1..a, y in {0, B} if (x != 2) and not(a >= f(x, y))
move: B -> 0
win if a == 1
lose if false
misere
claim règle: forall n: exists m in 0..n: true implies losing(n, m)
";

#[test]
fn rules_print_as_they_were_read() {
    assert_eq!(printed(CLEAN), CLEAN);
    for shape in ["heaps", "heaps 2", "heaps 2 nonempty"] {
        let text = format!("{shape}\nmove: n -> n - 1 if count > 1\n");
        assert_eq!(printed(&text), text);
    }
}

#[test]
fn a_player_may_be_called_x_beside_copies_of_a_state_variable() {
    let text = "players x, o\nheaps\nstate a, b\nmove by x: n -> 0\nstart 3; 2 x 1; o\n";
    let game = parse(text, &Limits::DEFAULT).unwrap();
    let budget = Budget::new(Limits::DEFAULT);
    let starts = Rules::new(&game, &budget).starts(&game.starts[0]);
    assert_eq!(starts.unwrap(), [[3, 1, 1, 2]]);
}

#[test]
fn puzzles_print_as_they_were_read() {
    for text in [
        "players X, O\nboard 2 x 3 of free, X, O\nstate j, k\n\
         move by O: cell[r, 1] -> O for r in 1..2 if cell[r, 1] == free\n\
         won by X if mover == O\nstuck: drawn\n\
         claim c: losing(6 x free; 1, 2; X)\nclaim d: in every position: drawn\nclaim e: in some position: winning\n",
        "state a, b\nmove: a -> mover\nclaim c: winning(1, 2; 2)\n",
        "heaps\nmove octal 0.77\nmove: n -> 0\nclaim c: nim(1) == 1\n",
        "heaps\nstate k\nmove: n -> 0\nclaim c: drawn(1, 2; 3)\n",
    ] {
        assert_eq!(printed(text), text);
    }
}

#[test]
fn a_file_reads_the_same_as_people_type_it() {
    let respellings = [
        ("\n", "\r\n"),
        ("game", "\u{feff}GAME"),
        ("\n", "  # a \"comment\n\n  \t\n# another\n"),
        (" if ", "\n# between\n\n\tIf "),
        (" for ", "\n\u{a0}FOR\u{a0}"),
        (", ", ","),
        (" -> ", "\t→"),
        ("misere", "Misère"),
        ("misere", "mise\u{300}re"),
        ("min", "MIN"),
        ("losing", "Losing"),
        ("\"Été #1\"", "“Été #1”"),
        ("\"Été #1\"", "„Été \u{3000} #1“"),
        ("==", "="),
        (" <= ", "≤"),
        (" >= ", "≥"),
        (" != ", "≠"),
        (" - ", "−"),
        (" * ", "×"),
        ("m)\n", "m)"),
    ];
    for (clean, typed) in respellings {
        assert!(CLEAN.contains(clean));
        assert_eq!(printed(&CLEAN.replace(clean, typed)), CLEAN, "{typed:?}");
    }
}

#[test]
#[cfg(not(feature = "automata"))]
fn without_automata_a_claim_for_all_sizes_is_declined() {
    assert_eq!(
        claim("forall n: n > 5"),
        "3 a claim about all sizes needs automata"
    );
}
