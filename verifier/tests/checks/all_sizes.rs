//! `losing_set` and `nim_values`, in both digit orders. Each faulty certificate fails one check, for the stated reason.

use crate::support::*;
use serde_json::{Value, json};

const ORDERS: [&str; 2] = ["lsd", "msd"];
const NIM_2: &str = "heaps 2\nmove: n -> n - k for k in 1..n\n";
const BOXES: &str = "heaps 3 nonempty\nmove: a, b -> x, b - x for x in 1..b - 1\n";
const BOXES_RULE: &str = "a > 0 and lowbit(a) == lowbit(b) == lowbit(c)";
const COUNTDOWN: &str = "state a\nmove: a -> a - 1\n";

fn losing_set(digits: &str, names: &str, rule: &str, measure: &[&str]) -> Value {
    with(
        automaton("losing_set", digits, names, rule),
        "measure",
        json!(measure),
    )
}

#[track_caller]
fn check_set(game: &str, names: &str, rule: &str, measure: &[&str], expected: &str) {
    ORDERS
        .iter()
        .for_each(|digits| check(game, &[losing_set(digits, names, rule, measure)], expected));
}

#[track_caller]
fn check_values(game: &str, value: &str, expected: &str) {
    ORDERS.iter().for_each(|digits| {
        check(
            game,
            &[automaton("nim_values", digits, "n, v", value)],
            expected,
        )
    });
}

#[test]
fn true_losing_sets_verify() {
    let total = &["total"];
    check_set(NIM_2, "a, b", "a == b", total, "0 verified");
    check_set(
        &format!("{NIM_2}start 9 2\nstart 7 7"),
        "a, b",
        "a == b",
        total,
        "0 verified [2, 9] won by first; [7, 7] won by second;",
    );
    check_set(
        &format!("{NIM_2}misere"),
        "a, b",
        "if max(a, b) < 2 then a != b else a == b",
        total,
        "0 verified",
    );
    check_set(BOXES, "a, b, c", BOXES_RULE, total, "0 verified");
    // A pattern with more names than there are heaps is never a move.
    check_set(
        &format!("{NIM_2}move: a, b, c -> 0, 0, 0"),
        "a, b",
        "a == b",
        total,
        "0 verified",
    );
    check_set(
        &format!("{NIM_2}lose if count == 1"),
        "a, b",
        "min(a, b) == 0",
        total,
        "0 verified",
    );
    check_set(
        &format!("{NIM_2}lose if largest <= 1"),
        "a, b",
        "max(a, b) <= 1 or a == b",
        total,
        "0 verified",
    );
    check_set(
        &format!("{NIM_2}win if total == 0"),
        "a, b",
        "if max(a, b) < 2 then a != b else a == b",
        total,
        "0 verified",
    );
    check_set(
        "heaps 2\nmove: a -> 0 if a > 0",
        "a, b",
        "a == 0 iff b == 0",
        &["count"],
        "0 verified",
    );
    check_set(
        "heaps 2\nmove: a, b -> a - 1, b - 1",
        "a, b",
        "min(a, b) % 2 == 0",
        &["largest"],
        "0 verified",
    );
    check_set(
        "state a where a <= 9\nmove: a -> a + 1",
        "a",
        "a <= 9 and a % 2 == 1",
        &["9 - a"],
        "0 verified",
    );
    check_set(
        "state a\nmove: a -> a + k for k in -2..-1",
        "a",
        "a % 3 == 0",
        &["a"],
        "0 verified",
    );
    let refill = "state a, b\nmove: b -> b - 1\nmove: a, b -> a - 1, 2 if b == 0";
    check_set(
        refill,
        "a, b",
        "(a + b) % 2 == 0",
        &["a", "b"],
        "0 verified",
    );
    check_set(
        refill,
        "a, b",
        "(a + b) % 2 == 0",
        &["b", "a"],
        "1 progress: 1 0 has a move that does not lower the measure",
    );
    // The first ending that holds decides, and endings come before `misere`.
    check_set(
        &format!("{COUNTDOWN}misere\nlose if a == 0\nwin if a == 0"),
        "a",
        "a % 2 == 0",
        &["a"],
        "0 verified",
    );
    check_set(
        &format!("{COUNTDOWN}win if a == 0\nlose if a == 0"),
        "a",
        "a % 2 == 1",
        &["a"],
        "0 verified",
    );
}

#[test]
fn each_obligation_of_a_losing_set_is_checked() {
    let total = &["total"];
    let wrong_ending = "1 endings: 0 is a finished game, and the set has its winner wrong";
    check_set(
        "state a where a < 4\nmove: a -> a - 1",
        "a",
        "a in {0, 2, 6}",
        &["a"],
        "1 domain: 6 is in the set, but is not a position",
    );
    check_set(COUNTDOWN, "a", "a % 2 == 1", &["a"], wrong_ending);
    check_set(
        &format!("{COUNTDOWN}misere"),
        "a",
        "a % 2 == 0",
        &["a"],
        wrong_ending,
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0 or a > 1000",
        &["a"],
        "1 stability: 1001 is in the set, and so is one of its options",
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0 and a < 1000",
        &["a"],
        "1 absorption: 1000 is outside the set, and so are all its options",
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0",
        &["a - 1"],
        "1 progress: 0 has a negative measure",
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0",
        &["a", "5 - a"],
        "1 progress: 6 has a negative measure",
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0",
        &["min(a, 7)"],
        "1 progress: 8 has a move that does not lower the measure",
    );
    check_set(
        "state a where a < 2\nmove: a -> 1 - a",
        "a",
        "a == 0",
        &["a"],
        "1 progress: 0 has a move that does not lower the measure",
    );
    // Unordered heaps are read in every order, and named smallest first. State variables keep their order.
    let lopsided = "a == b or (a == 5 and b == 2)";
    check_set(
        NIM_2,
        "a, b",
        lopsided,
        total,
        "1 stability: 2 5 is in the set, and so is one of its options",
    );
    let ordered = "state a, b\nmove: a -> k for k in 0..a - 1\nmove: b -> k for k in 0..b - 1";
    check_set(
        ordered,
        "a, b",
        lopsided,
        &["a + b"],
        "1 stability: 5 2 is in the set, and so is one of its options",
    );
    check_set(
        TAKE_1_OR_2,
        "a",
        "a % 3 == 0",
        total,
        "1 shape: a losing set is evidence only where every position has the same number of sizes",
    );
}

#[test]
fn a_measure_is_a_list_of_numbers_about_the_position() {
    for (measure, cause) in [
        (&[][..], "the measure is an empty list"),
        (&[""], "measure ``: expected one line"),
        (&["k"], "measure `k`: unknown name `k`"),
        (&["total"], "measure `total`: unknown name `total`"),
        (
            &["a > 0"],
            "measure `a > 0`: expected a number, but this is a condition",
        ),
        (
            &["a a"],
            "measure `a a`: expected the end of the statement, found `a`",
        ),
        (
            &["mover"],
            "measure `mover`: the game has no player to move",
        ),
        (&["a\na"], "measure `a\na`: expected one line"),
    ] {
        check_set(
            &format!("def k = 1\n{COUNTDOWN}"),
            "a",
            "a % 2 == 0",
            measure,
            &format!("2 {cause}"),
        );
    }
    let past = |what| format!("3 past the limit of {what} raises it");
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0",
        &["a"; 201],
        &past("200 levels of nesting; --max-depth"),
    );
    check_set(
        COUNTDOWN,
        "a",
        "a % 2 == 0",
        &[&"a".repeat(300_000)],
        &past("256 KB in a game; --max-game"),
    );
}

#[test]
fn the_table_of_an_automaton_is_validated() {
    for (accepting, transitions, fault) in [
        (
            json!([]),
            json!([]),
            "it needs a state, and 2 transitions from each",
        ),
        (
            json!([0]),
            json!([[0, 0], [0]]),
            "it needs a state, and 2 transitions from each",
        ),
        (
            json!([0]),
            json!([[0, 0, 0, 0]]),
            "it needs a state, and 2 transitions from each",
        ),
        (json!([0]), json!([[0, 1]]), "there is no state 1"),
        (json!([1]), json!([[0, 0]]), "there is no state 1"),
    ] {
        let evidence = json!({"kind": "losing_set", "digits": "lsd", "measure": ["a"], "accepting": accepting, "transitions": transitions});
        check(COUNTDOWN, &[evidence], &format!("1 automaton: {fault}"));
    }
}

#[test]
fn padding_is_checked() {
    let fault = "gets another answer when written with more leading zeros";
    for digits in ORDERS {
        // Right on every word but the empty one.
        let even = if digits == "lsd" {
            json!([[1, 2], [1, 1], [2, 2]])
        } else {
            json!([[1, 2], [1, 2], [1, 2]])
        };
        let set = json!({"kind": "losing_set", "digits": digits, "measure": ["a"], "accepting": [1], "transitions": even});
        check(
            COUNTDOWN,
            std::slice::from_ref(&set),
            &format!("1 padding: 0 {fault}"),
        );
        check(
            COUNTDOWN,
            &[with(set, "accepting", json!([0, 1]))],
            "0 verified",
        );
        let same = json!([[1, 2, 2, 1], [1, 2, 2, 1], [2, 2, 2, 2]]);
        let values =
            json!({"kind": "nim_values", "digits": digits, "accepting": [1], "transitions": same});
        let nim = "heaps\nmove: n -> k for k in 0..n - 1";
        check(
            nim,
            std::slice::from_ref(&values),
            &format!("1 padding: heap 0 {fault}"),
        );
        check(
            nim,
            &[with(values, "accepting", json!([0, 1]))],
            "0 verified",
        );
    }
}

#[test]
fn claims_are_decided_against_a_losing_set() {
    for (claim, expected) in [
        (
            "forall a, b, c: losing(a, b, c) iff a > 0 and lowbit(a) == lowbit(b) == lowbit(c)",
            "0 verified",
        ),
        (
            "forall a: a >= 1 implies losing(a, a, 3 * a) and winning(a, a, 2 * a)",
            "0 verified",
        ),
        (
            "forall a: not losing(-a, 1, 1) and not winning(1, 2, -1 - a)",
            "0 verified",
        ),
        ("exists a: a > 99 and losing(a, 4, 4)", "0 verified"),
        (
            "losing(1, 3, 4611686018427387905) and not winning(0, 1, 2) and not losing(-1, 1, 1)",
            "0 verified",
        ),
        (
            "forall a, b, c: winning(a, b, c) or losing(a, b, c)",
            "1 claim c is false for a = 0, b = 0, c = 0",
        ),
        (
            "forall a, b: a > 0 and b > 0 implies losing(a, b, 1)",
            "1 claim c is false for a = 1, b = 2",
        ),
        (
            "forall a, b: not (a == 3 and b == 0 or b == 9)",
            "1 claim c is false for a = 3, b = 0",
        ),
        (
            "forall a: a != 1099511627776",
            "1 claim c is false for a = 1099511627776",
        ),
        (
            "forall a: a / 4 < 4611686018427387904",
            "3 a check or claim fails, but first at sizes that do not fit in 64 bits",
        ),
        ("exists a: losing(1, 2, a)", "1 claim c is false"),
    ] {
        check_set(
            &format!("{BOXES}claim c: {claim}"),
            "a, b, c",
            BOXES_RULE,
            &["total"],
            expected,
        );
    }
}

/// Where one side wins everywhere, the winning set does not depend on every size.
#[test]
fn claims_follow_from_a_set_that_is_empty_or_everything() {
    let game = "state a, b where b <= 1\nmove: a -> a - 1\nwin if true\nclaim c: forall a, b: winning(a, b) iff ";
    check_set(
        &format!("{game}b <= 1"),
        "a, b",
        "false",
        &["a"],
        "0 verified",
    );
    check_set(
        &format!("{game}a <= 1"),
        "a, b",
        "false",
        &["a"],
        "1 claim c is false for a = 0, b = 2",
    );
    check_set(
        &format!("{NIM_2}lose if true\nclaim c: forall a, b: not winning(a, b)"),
        "a, b",
        "true",
        &["0"],
        "0 verified",
    );
}

#[test]
fn each_obligation_of_nim_values_is_checked() {
    check_values(TAKE_1_OR_2, "v == n % 3", "0 verified");
    check_values("heaps\nmove octal 0.7", "v == n % 2", "0 verified");
    check_values(
        TAKE_1_OR_2,
        "v == n % 3 and n < 50",
        "1 function: heap 50 has no value",
    );
    check_values(
        TAKE_1_OR_2,
        "v == n % 3 or (n == 9 and v == 7)",
        "1 function: heap 9 has two values",
    );
    check_values(
        "heaps\nmove: n -> n - 2 if n > 2",
        "v == if n == 0 then 1 else (n - 1) / 2 % 2",
        "1 zero: heap 0 must have the value 0",
    );
    let grows = "heaps\nmove: n -> n - 1\nmove: n -> n + 1 if n == 8";
    check_values(
        grows,
        "v == n % 2",
        "1 descent: heap 8 has a move that leaves a heap that is not smaller",
    );
    let stays = "heaps\nmove: n -> n - 1\nmove: n -> 1, n if n == 8";
    check_values(
        stays,
        "v == n % 2",
        "1 descent: heap 8 has a move that leaves a heap that is not smaller",
    );
    check_values(
        TAKE_1_OR_2,
        "v == n % 2",
        "1 stability: heap 2 has an option with its own value",
    );
    check_values(
        TAKE_1_OR_2,
        "v == n % 4",
        "1 absorption: heap 3 lacks an option with some smaller value",
    );
    for extra in [
        "misere",
        "lose if false",
        "move: a, b -> 0 if false",
        "move: a -> 0 if count < 0",
    ] {
        check_values(
            &format!("{TAKE_1_OR_2}{extra}"),
            "v == n % 3",
            "1 shape: nim-values are evidence only for a sum game",
        );
    }
}

#[test]
fn starts_and_claims_follow_from_nim_values() {
    for (line, expected) in [
        (
            "start 1 1000000000000",
            "0 verified [1, 1000000000000] won by second;",
        ),
        (
            "start 1 2 won by second",
            "1 start 1 2 is won by first, not won by second",
        ),
        (
            "claim c: nim(9223372036854775807) == 1 and nim(8) == 2 and nim(-4) == 0",
            "0 verified",
        ),
        (
            "claim c: forall n: nim(n - 5) == max(n - 5, 0) % 3",
            "0 verified",
        ),
        (
            "claim c: forall a, b: losing(a, b) iff (a - b) % 3 == 0",
            "0 verified",
        ),
        (
            "claim c: forall a, b: winning(a, b) iff (a - b) % 3 != 0",
            "0 verified",
        ),
        (
            "claim c: forall a: losing() and not losing(-1 - a) and not winning(1, -1 - a)",
            "0 verified",
        ),
        (
            "claim c: periodic(3, 0) and periodic(6, 9) and not periodic(2, 9) and not periodic(3, -1)",
            "0 verified",
        ),
        (
            "claim c: forall p: periodic(p, 0) iff p % 3 == 0 and p > 0",
            "0 verified",
        ),
        (
            "claim c: forall n: nim(n) < 2",
            "1 claim c is false for n = 2",
        ),
    ] {
        let game = format!("heaps\nmove octal 0.33\n{line}");
        check_values(&game, "v == n % 3", expected);
        check(
            &game,
            &[with(table(&[0, 1, 2, 0]), "period", json!(3))],
            expected,
        );
    }
    let nim = "heaps\nmove: n -> k for k in 0..n - 1\nclaim c: nim(4611686018427387909) == 4611686018427387909";
    check_values(nim, "v == n", "0 verified");
}

#[test]
fn a_claim_for_all_sizes_needs_evidence_for_all_sizes() {
    let game = format!("{TAKE_1_OR_2}claim c: forall n: losing(3 * n)");
    for evidence in [vec![], vec![from_six()], vec![table(&[0, 1, 2, 0])]] {
        check(
            &game,
            &evidence,
            "1 coverage: a claim about all sizes needs evidence about all sizes",
        );
    }
    check(
        &game,
        &[
            from_six(),
            automaton("nim_values", "msd", "n, v", "v == n % 3"),
        ],
        "0 verified",
    );
}

#[test]
fn what_automata_cannot_express_is_undecided() {
    for (number, what) in [
        ("n * n", "a product of two variables"),
        (
            "5 / (n + 1)",
            "a divisor that is not a constant of 1 or more",
        ),
        ("n % 0", "a divisor that is not a constant of 1 or more"),
        ("gcd(n, 2)", "`gcd` of a variable"),
        ("isqrt(n)", "`isqrt` of a variable"),
        ("pow(2, n)", "`pow` of a variable"),
        ("(sum k in 1..n: k)", "`sum`"),
    ] {
        let expected = format!("3 automata cannot express {what}, so all sizes are out of reach");
        check(
            &format!("{COUNTDOWN}claim c: forall n: {number} >= 0"),
            &[],
            &expected,
        );
    }
    let constants = "forall n: n * pow(2, 3) == (sum k in 1..3: k) * n + n * gcd(4, 6)";
    check(
        &format!("{COUNTDOWN}claim c: {constants}"),
        &[],
        "0 verified",
    );
    let nested = "forall n: (exists m: m > 3) and gcd(if n > 1 then 2 else 4, 6) == 2 and cubed(n, 2) == 9 * n";
    let cubed = "def cubed(n, k) = n * (sum j in 1..k: pow(j, 3))";
    check(
        &format!("{cubed}\n{COUNTDOWN}claim c: {nested}"),
        &[],
        "0 verified",
    );
    let overflow = "forall n: 4611686018427387904 * (4 * n) == 0";
    check(
        &format!("{COUNTDOWN}claim c: {overflow}"),
        &[],
        "3 a computed number does not fit in 64 bits",
    );
}
