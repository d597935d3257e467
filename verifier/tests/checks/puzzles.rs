//! Rows, boards, named players and finished draws: what the rules mean, and the checks that they change.

use crate::support::*;
use serde_json::{Value, json};
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Limits, parse};

/// The options of a position, or who has won there.
fn options(game: &str, position: &str) -> String {
    let game = parse(game, &Limits::DEFAULT).unwrap();
    let budget = Budget::new(Limits::DEFAULT);
    let rules = Rules::new(&game, &budget);
    let (options, finished) = rules
        .options(&rules.read_position(position).unwrap())
        .unwrap();
    let spelt: Vec<_> = options.iter().map(|option| game.spell(option)).collect();
    finished.map_or(spelt.join(" | "), |winner| winner.to_string())
}

fn defence(nodes: Value) -> Value {
    json!({"kind": "defence", "nodes": nodes})
}

fn draws(positions: &[&str]) -> Value {
    json!({"kind": "draws", "positions": positions})
}

#[test]
fn moves_write_cells_state_and_turn() {
    for (game, position, expected) in [
        (
            "row\nmove: cell[i] -> cell[i] - 1 for i in 0..9",
            "1 0 2",
            "0 0 2 | 1 0 1",
        ),
        (
            "row\nmove: cell[1], cell[2] -> cell[2], cell[1]",
            "1 2",
            "2 1",
        ),
        (
            "row\nmove: cell[1], cell[2] -> nothing, nothing",
            "1 2 3",
            "3",
        ),
        ("row\nmove: cell[1], cell[3] -> nothing, 7", "1 2 3", "2 7"),
        ("row\nmove: cell[1] -> nothing", "5", "nothing"),
        (
            "row\nmove: cell[i], cell[1] -> 0, 0 for i in 1..3",
            "1 1",
            "0 0",
        ),
        (
            "row\nmove: cell[1] -> 2 + cell[0] + cell[2] + length + count",
            "0",
            "1",
        ),
        (
            "row\nmove: cell[1] -> total + 10 * count + 100 * largest",
            "3 0 1",
            "324 0 1",
        ),
        (
            "row of a, b\nmove: cell[1] -> k for k in -1..2",
            "a",
            "a | b",
        ),
        ("row\nmove: cell[each d] -> d * cell[d]", "5 5 5", "5 10 15"),
        (
            "board 2 x 3\nmove: cell[each r, each c] -> 10 * r + c",
            "6x0",
            "11 12 13 21 22 23",
        ),
        (
            "board 2 x 2\nmove: cell[r, c] -> 1 for r in 0..3, c in 2..3",
            "4x0",
            "0 0 0 1 | 0 1 0 0",
        ),
        (
            "board 2 x 2\nmove: cell[1, 1] -> 5 + cell[1, 3] + cell[2, 0]",
            "0 7 7 0",
            "3 7 7 0",
        ),
        (
            "row\nstate k\nmove: cell[1], k -> k, cell[1] - 1",
            "4; 2",
            "2; 3",
        ),
        (
            "row\nstate k where cell[1] > k\nmove: cell[1] -> v for v in 0..3",
            "2; 1",
            "2; 1 | 3; 1",
        ),
        (
            "heaps\nstate k\nmove: k, h -> k + h, 0",
            "2 5; 1",
            "2; 6 | 5; 3",
        ),
        ("heaps\nstate k\nmove: k -> k - 1", "0; 1", "0; 0"),
        ("heaps\nstate k\nmove octal 0.7", "3; 9", "1 1; 9 | 2; 9"),
        (
            "heaps 2\nstate k where total >= k\nmove: n -> n - 1",
            "1 2; 3",
            "won by second",
        ),
        (
            "heaps\nmove: n -> k x 2, 1 for k in -1..2",
            "3 9",
            "1 2 2 3 | 1 2 2 9 | 1 2 3 | 1 2 9 | 1 3 | 1 9",
        ),
        ("heaps\nmove: n -> 2 x v for v in -1..0", "3", "0"),
        (
            "players A, B\nstate n\nmove by A: n -> n - 1\nmove by B: n -> n - 2",
            "5; B",
            "3; A",
        ),
        (
            "players A, B\nstate n\nmove by B: n -> k for k in 0..1 / n",
            "0",
            "won by second",
        ),
        ("state n\nmove: n -> mover", "0; 2", "2; 1"),
        ("heaps\nstate k\nmove: k -> k - 1", "0; 0", "won by second"),
        ("state mover\nmove: mover -> mover - 1", "5", "4"),
        ("state cell\nmove: cell -> cell - 1", "5", "4"),
    ] {
        assert_eq!(options(game, position), expected, "{game}");
    }
}

#[test]
fn a_position_is_spelt_in_words_that_read_back() {
    for (game, position, expected) in [
        ("row\nmove: cell[1] -> 0", "nothing", "won by second"),
        (
            "row of box, b\nmove: cell[1] -> b",
            "box 2xbox",
            "b box box",
        ),
        ("row of a, b\ndef b = 0\nmove: cell[1] -> 1", "a a", "1 a"),
        ("players A, B\nstate n\nmove by A: n -> 0", "1", "0; B"),
        ("players A, first\nstate n\nmove by A: n -> 0", "1", "0; 2"),
        ("players A, 1\nstate n\nmove by A: n -> 0", "1", "0; 2"),
        ("players A, B;C\nstate n\nmove by A: n -> 0", "1", "0; 2"),
    ] {
        assert_eq!(options(game, position), expected, "{game}");
    }
    let game = parse("state n\nmove: n -> 0", &Limits::DEFAULT).unwrap();
    assert_eq!(game.spell(&[1, 2, 3]), "1 2 3");
}

#[test]
fn a_start_is_read_part_by_part() {
    let pair = "players A, B\nrow of a, b\nstate j, k\nmove by A: j -> 0";
    let named = "players A, Jean-Luc\nstate n\nmove by A: n -> 0";
    for (game, start, expected) in [
        (pair, "nothing; 3 4", &[3, 4, 1][..]),
        (pair, "0 x a, b; 3 4; B", &[1, 3, 4, 2]),
        (pair, "a; b (B)", &[0, 1, 2, 1]),
        (&format!("{pair}\ndef B = 1"), "a; 3 B; B", &[0, 3, 1, 1]),
        (named, "5; Jean-Luc", &[5, 2]),
    ] {
        let game = parse(&format!("{game}\nstart {start}"), &Limits::DEFAULT).unwrap();
        let budget = Budget::new(Limits::DEFAULT);
        let starts = Rules::new(&game, &budget).starts(&game.starts[0]);
        assert_eq!(starts.unwrap(), [expected], "{start}");
    }
}

#[test]
fn a_question_that_is_left_open_is_named_with_its_parts() {
    for (game, asked, named) in [
        ("row of a, b\nmove: cell[1] -> a", "a, b", "a b"),
        ("state n\nmove: n -> mover", "7", "7; 1"),
        (
            "heaps\nstate i, j, k\nmove: n -> 0",
            "9; 1, 2 x 3",
            "9; 1 3 3",
        ),
    ] {
        let expected = format!("1 coverage: the evidence does not settle losing({named})");
        check(&format!("{game}\nclaim c: losing({asked})"), &[], &expected);
    }
}

#[test]
fn endings_come_first_then_stuck_lines_then_misere() {
    let game = "players A, B\nstate n\nmove: n -> 0 if n > 5\nmisere\nstuck: lose if n in 1..2\n\
        stuck: drawn if n in 2..3\nstuck: won by A if n == 4\nwon by B if n == 6\ndrawn if n in 6..7\nwin if n == 1";
    for (position, expected) in [
        ("0", "won by first"),
        ("1", "won by first"),
        ("2", "won by second"),
        ("3", "drawn"),
        ("4; A", "won by first"),
        ("4; B", "won by second"),
        ("6; A", "won by second"),
        ("6; B", "won by first"),
        ("7", "drawn"),
        ("8", "0; B"),
    ] {
        assert_eq!(options(game, position), expected, "{position}");
    }
}

/// 0 is a finished draw, 1 a finished win and 2 a finished loss. From 3 on, each has its own move or two.
const ENDS: &str = "state n\ndrawn if n == 0\nwin if n == 1\nlose if n == 2\nmove: n -> n - 3 if n in 3..5\n\
    move: n -> k for k in {0, 1} if n == 6\nmove: n -> 15 - n if n in 7..8\n";

#[test]
fn a_finished_draw_is_no_loss_and_no_win() {
    for (start, evidence, expected) in [
        (
            "0",
            strategy(json!([["0", []]])),
            "1 finished: 0 is a finished game that the player to move has drawn",
        ),
        (
            "3",
            strategy(json!([["3", [null]]])),
            "1 reply: after the move from 3 to 0, the reply is null, but the player to move has not won",
        ),
        (
            "0",
            strategy(json!([])),
            "1 coverage: the evidence does not settle start 0",
        ),
        ("0", draws(&["0"]), "0 verified [0] drawn;"),
        ("3", draws(&["3", "0"]), "0 verified [3] drawn;"),
        (
            "1",
            draws(&["1"]),
            "1 staying: 1 has no move to another listed draw",
        ),
        (
            "2",
            draws(&["2"]),
            "1 staying: 2 has no move to another listed draw",
        ),
    ] {
        check(&format!("{ENDS}start {start}"), &[evidence], expected);
    }
}

#[test]
fn each_check_of_a_defence_is_made() {
    for (nodes, expected) in [
        (
            json!([["1", []]]),
            "1 finished: 1 is a finished game that the player to move has won",
        ),
        (
            json!([["5", [null]]]),
            "1 reply: after the move from 5 to 2, the reply is null, but the player to move has not won or drawn",
        ),
        (
            json!([["7", [null]]]),
            "1 reply: after the move from 7 to 8, the reply is null, but the player to move has not won or drawn",
        ),
        (
            json!([["7", [1]], ["0", []]]),
            "1 reply: after the move from 7 to 8, no move leads to 0",
        ),
        (
            json!([["6", [null]]]),
            "1 replies: 6 has 2 options but 1 replies",
        ),
        (json!([["0", []], ["0", []]]), "1 distinct: 0 appears twice"),
    ] {
        check(&format!("{ENDS}start 0"), &[defence(nodes)], expected);
    }
}

#[test]
fn a_defence_rules_out_one_result_and_leaves_the_others_open() {
    let open = |asked| format!("1 coverage: the evidence does not settle {asked}");
    let one_sided = || defence(json!([["7", [0]], ["4", [null]]]));
    for (statement, expected) in [
        (
            "claim c: not winning(7) and not losing(8) and not winning(4)",
            "0 verified".into(),
        ),
        ("claim c: drawn(7)", open("drawn(7)")),
        ("claim c: not drawn(7)", open("drawn(7)")),
        ("claim c: losing(4)", open("losing(4)")),
        ("claim c: not losing(4)", open("losing(4)")),
        ("claim c: winning(8)", open("winning(8)")),
        ("ask a: winning(8)", open("winning(8)")),
        ("claim c: winning(7)", "1 claim c is false".into()),
        ("start 7", open("start 7")),
    ] {
        check(&format!("{ENDS}{statement}"), &[one_sided()], &expected);
    }
    let both_sides = defence(json!([
        ["7", [0]],
        ["8", [1]],
        ["6", [null, null]],
        ["0", []]
    ]));
    let game = format!("{ENDS}start 7\nstart 6\nstart 0");
    check(
        &game,
        &[both_sides],
        "0 verified [7] drawn; [6] drawn; [0] drawn;",
    );
}

#[test]
fn sizes_that_are_no_position_have_no_winner() {
    let game =
        "players A, B\nrow 2 of a, b\nstate k where k < 2\nmove by A: k -> 0\nstuck: drawn\n";
    for sizes in [
        "0; 0",
        "0, 0, 0; 0",
        "0, 2; 0",
        "0, -1; 0",
        "0, 0; -1",
        "0, 0; 2",
        "0, 0; 0; 3",
        "0, 0; 0; 0",
        "-1 x 0, 0, 0; 0",
    ] {
        let claim = format!("claim c: not (drawn({sizes}) or losing({sizes}) or winning({sizes}))");
        check(&format!("{game}{claim}"), &[], "0 verified");
    }
    for (text, expected) in [
        ("a; 0", "1 position: a; 0 is not a position"),
        ("a a; 0; 3", "1 position: a a; 0; 3 is not a position"),
        (
            "a a",
            "2 position `a a`: a position needs a number; the empty one is `0`",
        ),
        (
            "0; 0 0",
            "2 position `0; 0 0`: the game has 1 state variable(s), not 2",
        ),
        (
            "a a; 0; A; A",
            "2 position `a a; 0; A; A`: a position of this game has no further part",
        ),
        (
            "2x; 0",
            "2 position `2x; 0`: `2x` is not a size; ten heaps of size 1 are written `10x1`",
        ),
        (
            "x1; 0",
            "2 position `x1; 0`: `x1` is not a size; ten heaps of size 1 are written `10x1`",
        ),
        (
            "a c; 0",
            "2 position `a c; 0`: expected a whole number, found `c`",
        ),
    ] {
        check(&format!("{game}start a a; 0"), &[draws(&[text])], expected);
    }
}

#[test]
fn a_named_verdict_follows_the_player_to_move() {
    let game = "players A, B\nstate n\nmove by A: n -> n - 1\n";
    let lost = || strategy(json!([["0; B", []]]));
    check(
        &format!("{game}start 0; B won by A\nstart 1 won by A"),
        &[lost()],
        "0 verified [0, 2] won by second; [1, 1] won by first;",
    );
    check(
        &format!("{game}start 0; B won by B"),
        &[lost()],
        "1 start 0; B is won by second, not won by first",
    );
}

#[test]
fn few_positions_are_listed_whether_or_not_play_reaches_them() {
    let game = "row 2 of a, b\nmove: cell[i] -> b for i in 1..2 if cell[i] == a\n";
    let evidence = || strategy(json!([["a a", [1, 1]], ["b b", []]]));
    for (claim, expected) in [
        ("in every position: losing iff count != 1", "0 verified"),
        ("in some position: winning and cell[1] == b", "0 verified"),
        (
            "in every position: losing",
            "1 claim c is false in position a b",
        ),
        (
            "forall k in 0..2: in every position: total != k + 2",
            "1 claim c is false for k = 0 in position b b",
        ),
        (
            "forall k in 7..7: in every position: Count == count and LARGEST == largest",
            "0 verified",
        ),
        ("in some position: drawn", "1 claim c is false"),
    ] {
        check(&format!("{game}claim c: {claim}"), &[evidence()], expected);
    }
    let bounded =
        "state a, b where a <= 3 and 1 <= b < 3\nmove: a -> 0\nclaim c: in every position: a * b";
    check(&format!("{bounded} <= 6"), &[], "0 verified");
    check(
        &format!("{bounded} < 6"),
        &[],
        "1 claim c is false in position 3 2",
    );
}

#[test]
fn positions_are_few_only_where_constants_bound_them() {
    let too_many = "3 the positions of this game are too many to list";
    for (shape, expected) in [
        (
            "heaps 1\nstate a, b where total <= 1 and a <= 2 and b <= 3",
            "0 verified",
        ),
        (
            "state a, b where a <= 2 and b <= a + 1 and b <= 3",
            "0 verified",
        ),
        ("state a, b where a <= 2 and b <= a + 1", too_many),
        ("state a, b where a <= 2 and b >= 3", too_many),
        ("state a, b where a <= 2048 and b <= 2047", too_many),
    ] {
        let ask = "ask q: 1 / (if in some position: a * b == 6 then 1 else 0)";
        check(&format!("{shape}\nmove: a -> 0\n{ask}"), &[], expected);
    }
}

#[test]
#[cfg(feature = "automata")]
fn automata_know_cells_state_and_turns() {
    let set = |names, condition, measure: &[&str]| {
        with(
            automaton("losing_set", "lsd", names, condition),
            "measure",
            json!(measure),
        )
    };
    let stairs = "row 2\nmove: cell[i], cell[i - 1] -> cell[i] - k, cell[i - 1] + k for i in 2..2, k in 1..cell[i]\n\
        move: cell[1] -> k for k in 0..cell[1] - 1\nclaim c: in every position: losing iff cell[1] == 0";
    check(
        stairs,
        &[set("a, b", "a == 0", &["cell[1] + 2 * cell[2]"])],
        "0 verified",
    );
    check(
        stairs,
        &[set("a, b", "a == 0", &["total"])],
        "1 progress: 0 1 has a move that does not lower the measure",
    );

    let turns = "players A, B\nstate n\nmove by A: n -> n - 1\nmove by B: n -> n - 2\n";
    let losing = || {
        set(
            "n, p",
            "p == 1 and n % 3 == 0 or p == 2 and n % 3 != 2",
            &["n"],
        )
    };
    check(
        &format!("{turns}claim c: forall n: winning(n; B) iff n % 3 == 2"),
        &[losing()],
        "0 verified",
    );
    check(
        &format!("{turns}claim c: in every position: winning or mover == A"),
        &[losing()],
        "1 claim c is false in position 0; B",
    );
    check(
        &format!("{turns}claim c: exists n: drawn(n)"),
        &[losing()],
        "1 claim c is false",
    );
    check(
        &format!("{turns}stuck: won by B"),
        &[losing()],
        "1 endings: 0; B is a finished game, and the set has its winner wrong",
    );
    check(
        &format!("{turns}stuck: drawn if n == 1"),
        &[losing()],
        "1 endings: 1; B is a finished draw, which a losing set cannot describe",
    );

    let beside = "heaps 2\nstate k where k <= 0\nmove: n -> m for m in 0..n - 1\nclaim c: forall n: losing(2 x n; 0)";
    check(
        beside,
        &[set("a, b, k", "a == b and k == 0", &["total"])],
        "0 verified",
    );
    let counter = "heaps 1\nstate k\nmove: k -> k - 1";
    check(counter, &[set("n, k", "k % 2 == 0", &["k"])], "0 verified");
    let edges = "row 2\nmove: cell[1] -> 0\nclaim c: in every position: cell[total + 3] == -1 and cell[length] < 5";
    check(edges, &[], "1 claim c is false in position 0 5");
    let any_heaps = "heaps\nmove: n -> 0\nclaim c: in every position: total >= 0";
    check(
        any_heaps,
        &[],
        "3 automata cannot express every position of any number of heaps or cells, so all sizes are out of reach",
    );
}

#[test]
fn a_costly_definition_is_worked_out_once_unless_it_reads_the_position() {
    let mut limits = Limits::DEFAULT;
    limits.steps = 200_000;
    let game = "def f(n) = sum k in 1..1000: n\nheaps\nmove: n -> 0\nclaim c: forall i in 1..1000: f(i % 2) == 1000 * (i % 2)";
    assert_eq!(
        outcome_within(&certificate(game, &[]), &limits),
        "0 verified"
    );
    let game = "row 1 of a, b\ndef f = sum k in 1..1000: cell[1]\nmove: cell[1] -> a\nclaim c: in every position: f == 1000 * total";
    check(game, &[], "0 verified");
}
