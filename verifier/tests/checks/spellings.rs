//! The checks that let a game be proved however it is spelt: idle endings, lists of heaps, few heaps, long periods.

use crate::support::{check, table};
use serde_json::{Value, json};

const TAKE_2_OR_3: &str = "heaps\nmove: n -> n - k for k in 2..3\n";
const NOT_A_SUM: &str = "1 shape: nim-values are evidence only for a sum game";

#[test]
fn an_ending_is_idle_only_where_no_move_exists_and_the_winner_is_the_usual_one() {
    let values = [table(&[0, 0, 1, 1, 2, 0])];
    let game = |ending| format!("{TAKE_2_OR_3}{ending}\nclaim c: losing(2, 3)");
    for ending in [
        "lose if total == 0",
        "lose if count < 1",
        "lose if 0 == count or largest <= 1",
        "lose if 2 > total",
        "def least = 2\nlose if largest < least\nclaim d: nim(4) == 2",
        "stuck: lose",
        "stuck: lose if total > 5",
        "lose if total <= 1\nstuck: lose if 1 / total == 1",
    ] {
        check(&game(ending), &values, "0 verified");
    }
    for ending in [
        "win if total == 0",
        "lose if total == 0\nwin if total == 1",
        "lose if total == 0\nmisere",
        "stuck: win",
        "lose if total == 2",
        "lose if largest <= 2",
        "lose if 3 > largest",
        "lose if count == 1",
        "lose if total != 0",
        "lose if total >= 1",
        "lose if 0 < total",
        "lose if total == largest",
        "lose if total == 0 or total == 4",
        "lose if total == 4 or total == 0",
        "lose if total % 2 == 0",
        "lose if 2 > total >= 0",
        "lose if total == 0\nmove: n -> 0 if count == 9",
        "lose if total == 0\nmove: n -> k for k in 9..count",
        "lose if total == 0\nmove: n -> total - 9",
        "lose if total == 0\nmove: a, b -> a + b - 9",
    ] {
        check(&game(ending), &values, NOT_A_SUM);
    }
}

const HALVE: &str = "heaps\nmove: n -> n / 2\nmove: n -> n / 2, n / 2 if n % 2 == 0\n";

fn list(heaps: Value) -> [Value; 1] {
    [json!({"kind": "nim_list", "list": heaps})]
}

#[test]
fn a_list_settles_the_sums_of_its_heaps_and_no_others() {
    let heaps = list(json!([[1, 1], [2, 2], [4, 1], [9, 0]]));
    check(
        &format!("{HALVE}start 1 4 9\nclaim c: nim(2) == 2"),
        &heaps,
        "0 verified [1, 4, 9] won by second;",
    );
    check(
        &format!("{HALVE}start 1 3"),
        &heaps,
        "1 coverage: the evidence does not settle start 1 3",
    );
    check(
        &format!("{HALVE}claim c: periodic(3, 1)"),
        &heaps,
        "1 coverage: the evidence does not settle periodic(3, 1)",
    );
}

#[test]
fn each_check_of_a_list_refuses() {
    let game = format!("{HALVE}start 1");
    for (heaps, reason) in [
        (
            json!([[0, 0]]),
            "order: the heaps must rise from 1, but 0 follows 0",
        ),
        (
            json!([[1, 1], [1, 1]]),
            "order: the heaps must rise from 1, but 1 follows 1",
        ),
        (
            json!([[1, 1], [4, 1]]),
            "descent: heap 4 has a move that leaves 2, which is not listed before it",
        ),
        (
            json!([[1, 0]]),
            "stability: heap 1 is given the value 0, but so is one of its options",
        ),
        (
            json!([[1, 2]]),
            "absorption: heap 1 is given the value 2, but no option has 1",
        ),
    ] {
        check(&game, &list(heaps), &format!("1 {reason}"));
    }
    check(
        &format!("{game}\nmisere"),
        &list(json!([[1, 1]])),
        NOT_A_SUM,
    );
}

#[cfg(feature = "automata")]
mod all_sizes {
    use super::*;
    use crate::support::{automaton, with};

    const MISERE_NIM: &str = "heaps\nmove: n -> k for k in 0..n - 1\nmisere\n";

    fn few(names: &str, losing: &str) -> [Value; 1] {
        let set = automaton("few_heaps", "msd", names, losing);
        let set = with(set, "heaps", json!(names.split(',').count()));
        [with(set, "measure", json!(["total"]))]
    }

    fn two_heaps() -> [Value; 1] {
        few("a, b", "a + b == 1 or (a == b and a > 1)")
    }

    #[test]
    fn a_set_for_few_heaps_settles_no_more_than_so_many() {
        let cases = [
            (
                "start 7 7\nstart 1",
                "0 verified [7, 7] won by second; [1] won by second;",
            ),
            ("claim c: forall n: losing(n) iff n == 1", "0 verified"),
            (
                "claim c: forall n: losing(n + 2, n + 2) and not winning(n, -1)",
                "0 verified",
            ),
            (
                "claim c: forall n: winning(n, n)",
                "1 claim c is false for n = 2",
            ),
            (
                "start 1 1 1",
                "1 coverage: the evidence does not settle start 3x1",
            ),
            (
                "claim c: forall n: not losing(n, 1, 1) or true",
                "1 coverage: a claim asks about more heaps than the evidence reads",
            ),
            (
                "claim c: in every position: not losing or count <= 2",
                "3 automata cannot express every position of any number of heaps or cells, so all sizes are out of reach",
            ),
            (
                "",
                "1 coverage: it settles nothing: there is no start, no claim and no evidence for all sizes",
            ),
        ];
        for (statement, expected) in cases {
            check(&format!("{MISERE_NIM}{statement}"), &two_heaps(), expected);
        }
    }

    #[test]
    fn a_set_for_few_heaps_gives_no_nim_values() {
        let game = "heaps\nmove: n -> n - 1\nclaim c: forall n: nim(n) == n % 2";
        let expected = "1 coverage: a claim about all sizes needs evidence about all sizes";
        check(game, &few("n", "n % 2 == 0"), expected);
    }

    #[test]
    fn a_set_for_few_heaps_is_checked_as_a_losing_set() {
        let wrong = few("a, b", "a == b");
        let expected = "1 endings: 0 0 is a finished game, and the set has its winner wrong";
        check(MISERE_NIM, &wrong, expected);
    }

    #[test]
    fn the_number_of_heaps_must_never_grow() {
        let expected = "1 shape: a set for few heaps is evidence only for plain `heaps`, where no move leaves more heaps than it takes";
        for game in [
            "heaps\nmove: n -> 1, n - 2",
            "heaps\nmove: n -> 2 x (n - 1)",
            "heaps 2\nmove: n -> n - 1",
        ] {
            check(game, &two_heaps(), expected);
        }
        let [none] = two_heaps();
        check(
            MISERE_NIM,
            &[with(none.clone(), "heaps", json!(0))],
            expected,
        );
        let too_many = "3 past the limit of 14 tracks in an automaton; --max-tracks raises it";
        check(
            MISERE_NIM,
            &[with(none, "heaps", json!(u32::MAX))],
            too_many,
        );
    }

    #[test]
    fn a_heap_that_is_gone_cannot_be_chosen_or_counted() {
        // With `heaps 2`, the empty heap could be merged for ever.
        let merge = "heaps\nmove: a, b -> a + b\nstart 3 4\nstart 7";
        let [set] = few("a, b", "a == 0 or b == 0");
        check(
            merge,
            &[with(set, "measure", json!(["count"]))],
            "0 verified [3, 4] won by first; [7] won by second;",
        );
    }

    fn periodic(values: &[u32], period: usize) -> [Value; 1] {
        [with(table(values), "period", json!(period))]
    }

    #[test]
    fn a_period_holds_for_ever_where_the_amounts_repeat() {
        let claims = "claim c: forall n: nim(n) == n % 3\nclaim d: periodic(3, 0)";
        for moves in [
            "n -> n - k for k in 1..2",
            "n -> m for m in 0..n - 1 if n - m <= 2",
            "n -> n - k * k for k in 1..2\nmove: n -> n - pow(2, k) for k in {1}",
        ] {
            let game = format!("heaps\nmove: {moves}\n{claims}");
            check(&game, &periodic(&[0, 1, 2, 0], 3), "0 verified");
        }
    }

    #[test]
    fn a_claim_sees_every_digit_of_a_value_in_the_table() {
        let game =
            "heaps\nmove: n -> n - k for k in 1..6\nclaim c: forall n: n < 99 or nim(n) != 6";
        let values = periodic(&[0, 1, 2, 3, 4, 5, 6, 0], 7);
        check(game, &values, "1 claim c is false for n = 104");
    }

    #[test]
    fn only_a_short_range_is_tried_value_by_value() {
        let game = |last| format!("heaps\nmove: n -> 0 for k in 1..{last} if k * k < 0");
        check(&game(2000), &periodic(&[0, 0], 1), "0 verified");
        let declined =
            "3 automata cannot express a product of two variables, so all sizes are out of reach";
        check(&game(2001), &periodic(&[0, 0], 1), declined);
    }

    #[test]
    fn each_check_of_a_period_refuses() {
        let reach = "has a move that does not leave one smaller heap whose value repeats";
        let amounts = "has moves that take other amounts than those of the heap a period larger";
        for (extra, reason) in [
            ("n -> n - 99", format!("reach: heap 99 {reach}")),
            ("n -> n if n == 99", format!("reach: heap 99 {reach}")),
            (
                "n -> 1, n - 2 if n == 99",
                format!("reach: heap 99 {reach}"),
            ),
            (
                "n -> n - 3 if n == 99",
                format!("amounts: heap 96 {amounts}"),
            ),
            (
                "n -> n - k * k for k in 1..2 if n == 99",
                format!("amounts: heap 96 {amounts}"),
            ),
            (
                "n -> n - k * k for k in {1, 2} if n == 99",
                format!("amounts: heap 96 {amounts}"),
            ),
            ("n -> n - 3 if n == 8", format!("amounts: heap 5 {amounts}")),
            ("n -> n - 3 if n == 7", format!("amounts: heap 7 {amounts}")),
            (
                "n -> n - 3 if n == 4",
                "stability: heap 4 is given the value 1, but so is one of its options".into(),
            ),
        ] {
            let game = format!("heaps\nmove: n -> n - k for k in 1..2\nmove: {extra}");
            check(&game, &periodic(&[0, 1, 2, 0], 3), &format!("1 {reason}"));
        }
        // This table says that the values repeat only from heap 2.
        let game = "heaps\nmove: n -> n - k for k in 1..2\nmove: n -> 1 if n == 99";
        check(
            game,
            &periodic(&[0, 1, 2, 0, 1], 3),
            &format!("1 reach: heap 99 {reach}"),
        );
    }
}
