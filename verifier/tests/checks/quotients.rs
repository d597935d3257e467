//! Each check of a misère quotient, and what one settles.

use crate::support::*;
use serde_json::{Value, json};

const NIM: &str = "heaps\nmove: n -> k for k in 0..n - 1\n";
const TAKE_ONE: &str = "heaps\nmove: n -> n - 1\nmisere\n";

/// Misère Nim with heaps of 1 and 2. With a for a heap of 1 and b for one of 2, the states are 1, a, b, ab, bb and abb.
pub fn small_nim() -> Value {
    let transitions = json!([
        [0, 1, 2],
        [1, 0, 3],
        [2, 3, 4],
        [3, 2, 5],
        [4, 5, 2],
        [5, 4, 3]
    ]);
    json!({"kind": "quotient", "classes": [0, 1, 2], "accepting": [1, 4], "transitions": transitions})
}

/// The player to move loses if the total is odd.
pub fn parity() -> Value {
    json!({"kind": "quotient", "classes": [0, 1, 0], "period": 2, "accepting": [1], "transitions": [[0, 1], [1, 0]]})
}

#[test]
fn a_quotient_settles_any_number_of_heaps_within_its_bound() {
    for ending in ["misere", "stuck: win", "misere\nwin if total == 0"] {
        for (statement, expected) in [
            (
                "start 2 2\nstart 1 1\nstart 0",
                "0 verified [2, 2] won by second; [1, 1] won by first; [] won by first;",
            ),
            (
                "claim c: forall n in 0..99: losing(n x 1) iff n % 2 == 1",
                "0 verified",
            ),
            ("claim c: not periodic(1, 1)", "0 verified"),
            (
                "start 3",
                "1 coverage: the evidence does not settle start 3",
            ),
            (
                "claim c: periodic(1, 2)",
                "1 coverage: the evidence does not settle periodic(1, 2)",
            ),
            (
                "claim c: forall n: not drawn(n)",
                "1 coverage: a claim about all sizes needs evidence about all sizes",
            ),
            (
                "",
                "1 coverage: it settles nothing: there is no start, no claim and no evidence for all sizes",
            ),
        ] {
            check(
                &format!("{NIM}{ending}\n{statement}"),
                &[small_nim()],
                expected,
            );
        }
    }
}

#[test]
fn only_a_misere_sum_has_a_quotient_and_it_has_no_nim_values() {
    let refusal =
        "1 shape: a quotient is evidence only for independent heaps, where a stuck player wins";
    for lines in [
        "",
        "misere\nstuck: lose",
        "misere\nstuck: drawn",
        "stuck: win if false",
        "misere\nlose if false",
        "misere\nmove: a, b -> 0",
        "misere\nmove: n -> 0 if count == 7",
        "misere\nmove: n -> 0 if mover == 1",
    ] {
        check(&format!("{NIM}{lines}\nstart 1"), &[small_nim()], refusal);
    }
    check(
        "heaps 1\nmove: n -> n - 1\nmisere\nstart 1",
        &[parity()],
        refusal,
    );
    let asked = outcome(&format!("{TAKE_ONE}claim c: nim(1) == 1"), &[parity()]);
    assert!(
        asked.starts_with("2 only a sum game has nim-values"),
        "{asked}"
    );
    check(
        TAKE_ONE,
        &[parity(), table(&[0, 1])],
        "1 shape: nim-values are evidence only for a sum game",
    );
}

#[test]
fn each_check_of_a_quotient_is_made() {
    let empty = "1 automaton: it needs a state, and 1 transitions from each";
    let ragged = "1 automaton: it needs a state, and 3 transitions from each";
    for (key, value, expected) in [
        ("transitions", json!([]), empty),
        ("transitions", json!([[]]), empty),
        ("transitions", json!([[0, 1, 1], [1, 0]]), ragged),
        (
            "transitions",
            json!([[0, 1, 9], [1, 0, 0]]),
            "1 automaton: there is no state 9",
        ),
        ("accepting", json!([6]), "1 automaton: there is no state 6"),
        ("classes", json!([0, 3]), "1 automaton: there is no class 3"),
        (
            "classes",
            json!([]),
            "1 zero: the class of heap 0 must change no state",
        ),
        (
            "classes",
            json!([1, 1]),
            "1 zero: the class of heap 0 must change no state",
        ),
        (
            "period",
            json!(0),
            "1 period: a period is 1 or more, and starts at heap 1 or later",
        ),
        (
            "period",
            json!(3),
            "1 period: a period is 1 or more, and starts at heap 1 or later",
        ),
        (
            "transitions",
            json!([
                [0, 1, 2],
                [1, 0, 2],
                [2, 3, 4],
                [3, 2, 5],
                [4, 5, 2],
                [5, 4, 3]
            ]),
            "1 commutes: from state 0, the order of classes 1 and 2 matters",
        ),
        (
            "accepting",
            json!([1, 2, 4]),
            "1 stability: beside state 2, heap 2 and one of its options are both losing",
        ),
        (
            "accepting",
            json!([0, 4]),
            "1 endings: a position of state 0, with heaps up to 0, has no move, but is called losing",
        ),
        (
            "accepting",
            json!([1]),
            "1 absorption: a position of state 4, with heaps up to 2, is called winning, but has no losing option",
        ),
    ] {
        check(
            &format!("{NIM}misere\nstart 1"),
            &[with(small_nim(), key, value)],
            expected,
        );
    }
    check(
        "heaps\nmove: n -> n\nmisere\nstart 1",
        &[small_nim()],
        "1 descent: heap 1 has a move to 1, which is not smaller",
    );
}

#[test]
fn a_stuck_position_does_not_speak_for_one_with_moves() {
    let all_won =
        json!({"kind": "quotient", "classes": [0, 0], "accepting": [], "transitions": [[0]]});
    let expected = "1 absorption: a position of state 0, with heaps up to 1, is called winning, but has no losing option";
    check(&format!("{TAKE_ONE}start 1"), &[all_won], expected);
    let stuck_heap = with(parity(), "classes", json!([0, 1, 1]));
    let expected =
        "1 endings: a position of state 1, with heaps up to 1, has no move, but is called losing";
    check(
        "heaps\nmove octal 0.0\nmisere\nstart 1",
        &[stuck_heap],
        expected,
    );
}

#[test]
fn a_position_does_not_speak_for_one_with_other_options() {
    // Heaps 2 and 3 get one state, but only heap 2 has a losing option.
    let game = "heaps\nmove: n -> k for k in 0..n - 1 if n < 3\nmove: n -> 1, 2 if n == 3\nmisere\nstart 1";
    let expected = "1 absorption: a position of state 2, with heaps up to 3, is called winning, but has no losing option";
    check(
        game,
        &[with(small_nim(), "classes", json!([0, 1, 2, 2]))],
        expected,
    );
}

#[test]
fn a_period_is_checked_for_all_sizes() {
    check(TAKE_ONE, &[parity()], "0 verified");
    check("heaps\nmove octal 0.3\nmisere", &[parity()], "0 verified");
    let ranged = "heaps\nmove: n -> n - k for k in 1..2 if k == 1\nmisere";
    check(ranged, &[parity()], "0 verified");
    let unlike = "has options of other classes than those of the heap a period larger";
    let unstable = |size| {
        format!("1 stability: beside state 0, heap {size} and one of its options are both losing")
    };
    for (more, expected) in [
        (
            "move: n -> n - 2 if n == 1000",
            format!("1 period: heap 998 {unlike}"),
        ),
        (
            "move: n -> n - k for k in 1..2 if n == 1000",
            format!("1 period: heap 998 {unlike}"),
        ),
        // Heaps up to 5 are checked one by one, and the options repeat from heap 4.
        (
            "move: n -> n - 2 if n == 4",
            format!("1 period: heap 4 {unlike}"),
        ),
        ("move: n -> n - 2 if n == 3", unstable(3)),
        ("move: n -> n - 2 if n >= 5 and n % 2 == 1", unstable(5)),
        (
            "move: n -> n + 1 if n > 1000",
            "1 descent: heap 1001 has a move that leaves a heap that is not smaller".into(),
        ),
        (
            "move: n -> 2 x 1 if n > 1000",
            "1 period: heap 1001 has a move that leaves too many heaps".into(),
        ),
    ] {
        check(&format!("{TAKE_ONE}{more}"), &[parity()], &expected);
    }
    // The first heap that can lose ten tokens is far beyond the table.
    let late = outcome("heaps\nmove octal 0.3000000002\nmisere", &[parity()]);
    assert!(
        late.starts_with("1 stability: beside state 0, heap 11"),
        "{late}"
    );
}

#[test]
fn claims_for_all_sizes_follow_from_a_period() {
    for (claim, expected) in [
        (
            "forall a, b, c: losing(a, b, c) iff (a + b + c) % 2 == 1",
            "0 verified",
        ),
        (
            "forall n: not drawn(n) and not losing(n - 3) iff n % 2 == 1 or n < 3",
            "0 verified",
        ),
        (
            "forall a, b: winning(a, b + 1)",
            "1 claim c is false for a = 0, b = 0",
        ),
        (
            "periodic(2, 0) and periodic(4, -5) and not periodic(3, 1000) and not periodic(0, 0)",
            "0 verified",
        ),
    ] {
        check(
            &format!("{TAKE_ONE}claim c: {claim}"),
            &[parity()],
            expected,
        );
    }
}

#[test]
fn different_classes_that_play_alike_do_not_refute_a_period() {
    let mut doubled = with(parity(), "transitions", json!([[0, 1, 1], [1, 0, 0]]));
    doubled = with(
        with(doubled, "classes", json!([0, 1, 0, 2, 0])),
        "period",
        json!(4),
    );
    check(
        &format!("{TAKE_ONE}claim c: not periodic(2, 1)"),
        &[doubled],
        "1 claim c is false",
    );
}

#[test]
fn a_state_that_no_position_has_does_not_tell_classes_apart() {
    let transitions = json!([
        [0, 1, 1],
        [1, 0, 0],
        [2, 3, 4],
        [3, 5, 5],
        [4, 5, 5],
        [5, 5, 5]
    ]);
    let quotient = json!({"kind": "quotient", "classes": [0, 1, 0, 2, 0], "period": 4, "accepting": [1, 3], "transitions": transitions});
    check(
        &format!("{TAKE_ONE}claim c: periodic(2, 1)"),
        &[quotient],
        "0 verified",
    );
}

#[test]
fn the_summary_gives_the_states_and_the_period() {
    let evidence: winproof_verify::Evidence = serde_json::from_value(parity()).unwrap();
    assert_eq!(
        evidence.summary().to_string(),
        "quotient (states: 2, period: 2)"
    );
}
