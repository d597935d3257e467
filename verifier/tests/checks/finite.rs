//! `strategy`, `draws` and `nim_table`. Each faulty certificate fails one check, for the stated reason.

use crate::support::*;
use serde_json::{Value, json};

const SETTLES_NOTHING: &str =
    "1 coverage: it settles nothing: there is no start, no claim and no evidence for all sizes";

#[test]
fn each_check_of_a_strategy_is_made() {
    let game = format!("{TAKE_1_OR_2}start 3");
    for (nodes, expected) in [
        (
            json!([["3", [1, 1]], ["0", []]]),
            "0 verified [3] won by second;",
        ),
        (
            json!([["0", []], ["0, 3", [0, 0]]]),
            "0 verified [3] won by second;",
        ),
        (
            json!([["3", [1, 1]], ["0", []], ["3 0", [1, 1]]]),
            "1 distinct: 3 0 appears twice",
        ),
        (
            json!([["3", [1]], ["0", []]]),
            "1 replies: 3 has 2 options but 1 replies",
        ),
        (
            json!([["3", [1, 1, 1]], ["0", []]]),
            "1 replies: 3 has 2 options but 3 replies",
        ),
        (
            json!([["3", []]]),
            "1 replies: 3 has 2 options but 0 replies",
        ),
        (
            json!([["3", [1, 2]], ["0", []]]),
            "1 reply: after the move from 3 to 2, there is no node 2",
        ),
        (
            json!([["3", [1, 0]], ["0", []]]),
            "1 reply: after the move from 3 to 2, no move leads to 3",
        ),
        (
            json!([["3", [1, null]], ["0", []]]),
            "1 reply: after the move from 3 to 2, the reply is null, but the player to move has not won",
        ),
        (
            json!([["3", [1, 1]], ["0", []], ["1", [null]]]),
            "1 reply: after the move from 1 to 0, the reply is null, but the player to move has not won",
        ),
        (
            json!([["3", [1, 1]], ["0", []], ["2", [1, 1]]]),
            "1 reply: after the move from 2 to 0, no move leads to 0",
        ),
        (
            json!([["0", []]]),
            "1 coverage: the evidence does not settle start 3",
        ),
        (
            json!([]),
            "1 coverage: the evidence does not settle start 3",
        ),
        (
            json!([["", []]]),
            "2 position ``: a position needs a number; the empty one is `0`",
        ),
        (
            json!([["-3", []]]),
            "2 position `-3`: expected a whole number, found `-3`",
        ),
        (
            json!([["999999x1", []]]),
            "3 past the limit of 100000 heaps or cells in a position; --max-heaps raises it",
        ),
    ] {
        check(&game, &[strategy(nodes)], expected);
    }
}

#[test]
fn a_node_is_a_position() {
    for (shape, node) in [
        ("heaps 2", "0"),
        ("heaps 2", "0 0 0"),
        ("heaps 2 nonempty", "0 1"),
        ("state a, b where b > 0", "0 0"),
    ] {
        let game = format!("{shape}\nmove: a -> a - 1\nclaim c: true");
        check(
            &game,
            &[strategy(json!([[node, []]]))],
            &format!("1 position: {node} is not a position"),
        );
    }
}

#[test]
fn endings_decide_nodes_and_null_replies() {
    let won = "1 finished: 0 is a finished game that the player to move has won";
    for ending in [
        "misere",
        "win if total == 0",
        "win if total == 0\nlose if total == 0",
    ] {
        let game = format!("{TAKE_1_OR_2}{ending}\nstart 0\nstart 1\nstart 2");
        check(&game, &[strategy(json!([["0", []]]))], won);
        check(
            &game,
            &[strategy(json!([["1", [null]]]))],
            "0 verified [] won by first; [1] won by second; [2] won by first;",
        );
    }
    check(
        &format!("{TAKE_1_OR_2}misere\nlose if total == 0\nstart 0"),
        &[strategy(json!([["0", []]]))],
        "0 verified [] won by second;",
    );
    // A game that is over has no options, so nothing can be a reply from it.
    let over = format!("{TAKE_1_OR_2}lose if total == 2\nstart 3");
    check(
        &over,
        &[strategy(json!([["3", [1, 1]], ["0", []]]))],
        "1 reply: after the move from 3 to 2, no move leads to 0",
    );
    check(
        &over,
        &[strategy(json!([["2", []]]))],
        "0 verified [3] won by first;",
    );
}

#[test]
fn a_step_cannot_justify_itself() {
    check(
        "heaps\nmove: n -> 3 - n if n <= 2\nstart 1",
        &[strategy(json!([["1", [0]]]))],
        "1 cycle: play from 1 need not end",
    );
    check(
        "state n\nmove: n -> n\nstart 0",
        &[strategy(json!([["0", [0]]]))],
        "1 cycle: play from 0 need not end",
    );
    let ring = "state n\nmove: n -> (n + 1) % 4\nstart 0";
    assert!(outcome(ring, &[strategy(json!([["0", [1]], ["2", [0]]]))]).starts_with("1 cycle: "));
}

#[test]
fn a_reply_that_was_right_once_does_not_vouch_for_another() {
    // Only a reply that comes after many other moves is remembered.
    let game = "state n\nmove: n -> k for k in 0..50 if n == 70\nmove: n -> 70 if n > 70\nstart 90";
    let nodes = |last| strategy(json!([["50", []], ["60", []], ["80", [0]], ["90", [last]]]));
    check(game, &[nodes(0)], "0 verified [90] won by second;");
    check(
        game,
        &[nodes(1)],
        "1 reply: after the move from 90 to 70, no move leads to 60",
    );
}

#[test]
fn a_long_strategy_does_not_exhaust_the_stack() {
    let nodes: Vec<Value> = (0..50_000)
        .map(|i| {
            json!([
                (2 * i).to_string(),
                Vec::from_iter((i > 0).then_some(i - 1))
            ])
        })
        .collect();
    check(
        "heaps\nmove: n -> n - 1\nstart 99999",
        &[strategy(json!(nodes))],
        "0 verified [99999] won by first;",
    );
}

#[test]
fn starts_and_claims_must_follow() {
    for (lines, expected) in [
        (
            "start 6 won by second\nstart 8\nstart 0",
            "0 verified [6] won by second; [8] won by first; [] won by second;",
        ),
        (
            "start 6 won by first",
            "1 start 6 is won by second, not won by first",
        ),
        (
            "start 6\nstart 7 drawn",
            "1 start 7 is won by first, not drawn",
        ),
        (
            "start 9 won by second",
            "1 coverage: the evidence does not settle start 9",
        ),
        (
            "start total 3",
            "1 coverage: the evidence does not settle start 3x1",
        ),
        (
            "claim c: forall n in -2..8: losing(n) iff n in {0, 3, 6}",
            "0 verified",
        ),
        (
            "claim c: forall n in 0..9: losing(n) iff n % 3 == 0",
            "1 coverage: the evidence does not settle losing(9)",
        ),
        (
            "claim c: not winning(1, 1)",
            "1 coverage: the evidence does not settle winning(1, 1)",
        ),
        (
            "claim c: nim(3) == 0",
            "1 coverage: the evidence does not settle nim(3)",
        ),
        (
            "claim c: periodic(3, 0)",
            "1 coverage: the evidence does not settle periodic(3, 0)",
        ),
        (
            "claim b: true\nclaim c: forall a in 1..2, b in 0..5: winning(a + b)",
            "1 claim c is false for a = 1, b = 2",
        ),
        ("claim c: losing(1)", "1 claim c is false"),
        ("", SETTLES_NOTHING),
    ] {
        check(&format!("{TAKE_1_OR_2}{lines}"), &[from_six()], expected);
    }
}

#[test]
fn empty_evidence_proves_nothing_and_unused_evidence_is_checked() {
    check(TAKE_1_OR_2, &[], SETTLES_NOTHING);
    check(TAKE_1_OR_2, &[table(&[0, 1, 2])], SETTLES_NOTHING);
    let game = format!("{TAKE_1_OR_2}start 6 won by second");
    check(
        &game,
        &[],
        "1 coverage: the evidence does not settle start 6",
    );
    check(
        &game,
        &[from_six(), strategy(json!([["9", []]]))],
        "1 replies: 9 has 2 options but 0 replies",
    );
}

#[test]
fn each_check_of_draws_is_made() {
    // 0 is lost and 1 is won. 2 and 3 lead to each other, 3 to 1 as well, and 4 to 3 or 0.
    let game = "state n\nmove: n -> 5 - n if n in 2..3\nmove: n -> 1 if n == 3\nmove: n -> 0 if n in {1, 4}\nmove: n -> 3 if n == 4\n";
    let (zero, draws) = (
        strategy(json!([["0", []]])),
        |positions| json!({"kind": "draws", "positions": positions}),
    );
    let leaves = |from, to| {
        format!("1 leaving: {from} has a move to {to}, which is neither drawn nor proved winning")
    };
    for (line, positions, expected) in [
        ("start 2", &["2", "3"][..], "0 verified [2] drawn;"),
        (
            "claim c: not losing(2) and not winning(2)",
            &["2", "3"],
            "0 verified",
        ),
        (
            "start 2 won by first",
            &["2", "3"],
            "1 start 2 is drawn, not won by first",
        ),
        (
            "start 5",
            &["2", "3"],
            "1 coverage: the evidence does not settle start 5",
        ),
        (
            "start 2",
            &["2"],
            "1 staying: 2 has no move to another listed draw",
        ),
        (
            "start 2",
            &["2", "3", "5"],
            "1 staying: 5 has no move to another listed draw",
        ),
        ("start 2", &["2", "3", "4"], &leaves(4, 0)),
        (
            "start 2",
            &["2", "3", "2 3"],
            "1 position: 2 3 is not a position",
        ),
    ] {
        check(
            &format!("{game}{line}"),
            &[draws(positions), zero.clone()],
            expected,
        );
    }
    check(
        &format!("{game}start 2"),
        &[draws(&["2", "3"])],
        &leaves(3, 1),
    );
}

#[test]
fn each_check_of_a_table_is_made() {
    let starts_with_0 = "1 zero: the table must start with 0, the value of the empty heap";
    for game in [TAKE_1_OR_2, "heaps\nmove octal 0.33\n"] {
        for (values, expected) in [
            (&[0, 1, 2, 0, 1][..], "0 verified [1, 4] won by second;"),
            (
                &[0, 1, 2, 0],
                "1 coverage: the evidence does not settle start 1 4",
            ),
            (&[], starts_with_0),
            (&[1, 0, 2, 1, 0], starts_with_0),
            (
                &[0, 1, 2, 0, 0],
                "1 stability: heap 4 is given the value 0, but so is one of its options",
            ),
            (
                &[0, 1, 2, 0, 3],
                "1 absorption: heap 4 is given the value 3, but no option has 1",
            ),
            (
                &[0, u32::MAX],
                "3 past the limit of 1000 MB of memory; --memory raises it",
            ),
        ] {
            check(&format!("{game}start 1 4"), &[table(values)], expected);
        }
        check(
            &format!("{game}misere\nstart 1"),
            &[table(&[0, 1])],
            "1 shape: nim-values are evidence only for a sum game",
        );
        check(
            &format!("{game}claim c: not periodic(2, 0) and nim(0) == 0"),
            &[table(&[0, 1, 2, 0])],
            "0 verified",
        );
        check(
            &format!("{game}claim c: periodic(3, 0)"),
            &[table(&[0, 1, 2, 0, 1, 2, 0])],
            "1 coverage: the evidence does not settle periodic(3, 0)",
        );
    }
    check(
        "heaps\nmove: n -> n\nstart 1",
        &[table(&[0, 0])],
        "1 descent: heap 1 has a move to 1, which is not smaller",
    );
}

#[test]
fn a_period_needs_the_whole_test_of_guy_and_smith() {
    let periodic = |values: &[u32], period: usize| [with(table(values), "period", json!(period))];
    let parity = periodic(&[0, 1, 0], 2);
    check("heaps\nmove octal 0.3", &parity, "0 verified");
    // Beside another move, the code is no longer the whole game.
    #[cfg(feature = "automata")]
    for moves in [
        "move octal 0.3\nmove: n -> 0 if n == 99",
        "move: n -> 0 if n == 99\nmove octal 0.3",
    ] {
        check(
            &format!("heaps\n{moves}"),
            &parity,
            "1 reach: heap 99 has a move that does not leave one smaller heap whose value repeats",
        );
    }
    for (values, period) in [(&[0, 1, 0][..], 0), (&[0], 1), (&[0, 1], 2), (&[0, 1], 9)] {
        check(
            "heaps\nmove octal 0.3",
            &periodic(values, period),
            "1 period: a period is 1 or more, and starts at heap 1 or later",
        );
    }
    // Each of these keeps its false period until late in the heaps that the test covers.
    let repeats = |heap| {
        format!("1 stability: heap {heap} is given the value 0, but so is one of its options")
    };
    check(
        "heaps\nmove octal 0.000000001",
        &periodic(&[0, 0], 1),
        &repeats(9),
    );
    check(
        "heaps\nmove octal 0.0000400",
        &periodic(&[0, 0], 1),
        &repeats(7),
    );
    for (code, values, period, heap) in [
        ("0.36", &[0, 1, 0, 2][..], 3, 8),
        ("0.362", &[0, 1, 0, 2, 3, 4], 5, 12),
        ("4.0", &[0, 0], 1, 2),
    ] {
        let found = outcome(
            &format!("heaps\nmove octal {code}"),
            &periodic(values, period),
        );
        assert!(
            found.starts_with("1 ") && found.contains(&format!("heap {heap} is given")),
            "{code}: {found}"
        );
    }
    check(
        "heaps\nmove octal 0.1\nclaim c: periodic(1, 2) and nim(1) == 1",
        &periodic(&[0, 1, 0], 1),
        "0 verified",
    );
}

#[test]
fn no_mask_changes_what_an_octal_table_proves() {
    for digits in [
        &[0, 1, 6][..],
        &[0, 5, 6],
        &[0, 1, 2, 7],
        &[0, 7, 7],
        &[4, 0, 6],
        &[0, 0, 0, 7],
        &[0, 6],
    ] {
        let code: String = digits[1..].iter().map(usize::to_string).collect();
        let game = format!("heaps\nmove octal {}.{code}\nclaim c: true", digits[0]);
        let values = octal_values(digits, 300);
        for mask in [0, 1, 2, 3, 7, 60, 182, u64::MAX] {
            let masked =
                |values: &[u32]| outcome(&game, &[with(table(values), "mask", json!(mask))]);
            assert_eq!(masked(&values), "0 verified", "{game} {mask}");
            for size in (1..300).filter(|size| *size < 12 || size % 23 == 0) {
                for wrong in (0..values[size] + 4).filter(|wrong| *wrong != values[size]) {
                    let check = if wrong < values[size] {
                        "1 stability"
                    } else {
                        "1 "
                    };
                    let found = masked(&[&values[..size], &[wrong]].concat());
                    assert!(
                        found.starts_with(check)
                            && found.contains(&format!("heap {size} is given")),
                        "{game} {mask}: {found}"
                    );
                }
            }
        }
    }
}

#[test]
fn kayles_is_periodic_from_71_and_no_earlier() {
    let values = octal_values(&[0, 7, 7], 83);
    let spelt_out = "heaps\nmove: n -> a, n - k - a for k in 1..2, a in 0..n\nstart 70 82";
    check(
        spelt_out,
        &[table(&values)],
        "0 verified [70, 82] won by first;",
    );
    let claimed = |claim| format!("heaps\nmove octal 0.77\nclaim c: {claim}");
    let evidence = [with(table(&values), "period", json!(12))];
    check(
        &claimed("periodic(12, 71) and periodic(24, 9999) and nim(1200000000070) == 2"),
        &evidence,
        "0 verified",
    );
    for claim in [
        "periodic(12, 70)",
        "periodic(6, 71)",
        "periodic(0, 71)",
        "periodic(12, -9223372036854775807)",
    ] {
        check(&claimed(claim), &evidence, "1 claim c is false");
    }
    let early = outcome(
        &claimed("true"),
        &[with(table(&values[..82]), "period", json!(12))],
    );
    assert_eq!(
        early,
        "1 absorption: heap 82 is given the value 6, but no option has 2"
    );
}
