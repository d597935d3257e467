//! The `numeration` line, `shift` and `lowest`, and evidence in other digits.

use crate::support::{check, outcome};
use winproof_verify::{Limits, Numeration, parse};

const ANY: &str = "heaps 1\nmove: n -> n - 1\n";

fn holds(numeration: &str, claim: &str) -> String {
    outcome(&format!("{numeration}\n{ANY}claim c: {claim}"), &[])
}

#[test]
fn place_values_follow_the_word() {
    let table: [(&[u16], [i64; 6]); 6] = [
        (&[3], [1, 3, 9, 27, 81, 243]),
        (&[1, 1], [1, 2, 3, 5, 8, 13]),
        (&[2, 1], [1, 3, 7, 17, 41, 99]),
        (&[2, 2], [1, 3, 8, 22, 60, 164]),
        (&[1, 1, 1], [1, 2, 4, 7, 13, 24]),
        (&[1, 0, 1], [1, 2, 3, 4, 6, 9]),
    ];
    for (word, places) in table {
        assert_eq!(Numeration::new(word).unwrap().places()[..6], places);
    }
    assert_eq!(Numeration::new(&[2]), Ok(Numeration::default()));
}

#[test]
fn shift_and_lowest_read_the_digits_of_the_game() {
    for (numeration, claim) in [
        ("", "shift(6) == 12 and lowest(12) == 4"),
        ("numeration 10", "shift(120) == 1200 and lowest(120) == 10"),
        // 12 is 8 + 3 + 1, and 11 is 8 + 3.
        (
            "numeration fibonacci",
            "shift(12) == 20 and lowest(11) == 3",
        ),
        (
            "NUMERATION Tribonacci",
            "shift(11) == 20 and lowest(11) == 4",
        ),
        ("def s = 2\nnumeration s, (s - 1)", "shift(2) == 6"),
        ("numeration 3", "shift(-4) == 0 == lowest(-4) == lowest(0)"),
    ] {
        assert_eq!(holds(numeration, claim), "0 verified", "{numeration}");
    }
}

#[test]
fn the_new_words_give_way_to_the_users_names() {
    let names = "def shift(lowest) = lowest + 1\ndef numeration = 4\ndef fibonacci = 3\nnumeration fibonacci";
    let claim = "shift(numeration) == 5 and lowest(18) == 9";
    assert_eq!(holds(names, claim), "0 verified");
}

#[test]
fn a_word_that_is_no_numeration_is_refused() {
    let tail = "no tail of a numeration may come after the whole in dictionary order";
    let end = "a numeration does not end in 0, and is not a single 1";
    let late = "`numeration` must come above every use of `shift` and `lowest`";
    let range = "a numeration has numbers from 0 to 65535";
    for (line, cause) in [
        ("numeration 1, 3", tail),
        ("numeration 0, 1", tail),
        ("numeration 1, 0, 1, 1", tail),
        ("numeration 1", end),
        ("numeration 0", end),
        ("numeration 2, 0", end),
        ("numeration 65536", range),
        ("numeration (0 - 2)", range),
        (
            &format!("numeration {}1", "1, ".repeat(16)),
            "a numeration has at most 16 numbers",
        ),
        (
            "numeration 65535, 1, 1, 1, 1",
            "the first place values of this numeration do not fit in 64 bits",
        ),
        ("numeration 3\nnumeration 3", "a second `numeration` line"),
        ("def f(n) = lowest(n)\nnumeration 3", late),
        ("numeration (shift(2))", late),
    ] {
        assert_eq!(holds(line, "true"), format!("2 {cause}"), "{line}");
    }
}

#[test]
fn place_values_cannot_overflow() {
    let overflow = "3 a computed number does not fit in 64 bits";
    // The last Fibonacci number that fits, and the one before.
    let fibonacci =
        "numeration fibonacci\ndef last = 7540113804746346429\ndef before = 4660046610375530309";
    let at_the_edge = "shift(before) == last == lowest(last) and lowest(9223372036854775807) == 2";
    assert_eq!(holds(fibonacci, at_the_edge), "0 verified");
    assert_eq!(holds(fibonacci, "shift(last) > 0"), overflow);
    assert_eq!(holds(fibonacci, "shift(last - 1) > 0"), overflow);
    assert_eq!(holds("", "shift(4611686018427387904) > 0"), overflow);
    assert_eq!(
        holds("numeration 65535", "shift(pow(65535, 3)) > 0"),
        overflow
    );
}

#[test]
fn the_numeration_is_part_of_the_printed_rules() {
    let text = format!("def golden = 1\nnumeration golden, 1\n{ANY}");
    let printed = |text: &str| parse(text, &Limits::DEFAULT).unwrap().show_with(Vec::new());
    assert_eq!(printed(&text)[0], "numeration 1, 1");
    assert_eq!(printed(&printed(&text).join("\n")), printed(&text));
}

#[test]
#[cfg(not(feature = "numerations"))]
fn without_the_feature_other_digits_are_declined() {
    let evidence = serde_json::json!({
        "kind": "nim_values_in", "numeration": [3], "digits": "msd", "accepting": [], "transitions": []
    });
    let declined = "3 this verifier was built without its `numerations` feature";
    check(ANY, &[evidence], declined);
    let claim = "forall n: shift(n) == 2 * n";
    assert!(holds("numeration 3", claim).starts_with("3 "));
}

#[cfg(feature = "numerations")]
mod all_sizes {
    use super::{check, holds, outcome};
    use crate::support::{automaton, with};
    use serde_json::{Value, json};
    use winproof_verify::automata::{Formulas, Logic, Term};
    use winproof_verify::meaning::Rules;
    use winproof_verify::{Budget, Limits, parse};

    const WYTHOFF: &str = "heaps 2\nmove: a -> a - k for k in 1..a\nmove: a, b -> a - k, b - k for k in 1..min(a, b)\n";
    const PAIRS: &str = "if a == b then a == 0 else min(a, b) == shift(abs(a - b) - 1) + 1";

    /// An automaton for a condition on `a` and `b`.
    fn written(kind: &str, numeration: &str, condition: &str) -> Value {
        let text = format!("numeration {numeration}\nstate a, b where {condition}\nmove: a -> 0");
        let game = parse(&text, &Limits::DEFAULT).unwrap();
        let budget = Budget::new(Limits::DEFAULT);
        let logic = Logic::of_game(&Rules::new(&game, &budget));
        let condition = game.layout.condition.as_ref().unwrap();
        let set = logic.condition(condition, &Term::variables(&[0, 1]));
        let set = logic.only_numbers(&set.unwrap()).unwrap();
        let accepting = Vec::from_iter(set.states().filter(|state| set.is_accepting(*state)));
        let row = |state| Vec::from_iter(set.letters().map(|letter| set.next(state, letter)));
        json!({
            "kind": kind, "numeration": game.numeration.word(), "digits": "msd",
            "accepting": accepting, "transitions": Vec::from_iter(set.states().map(row))
        })
    }

    fn losing(numeration: &str, condition: &str) -> Value {
        let set = written("losing_set_in", numeration, condition);
        with(set, "measure", json!(["total"]))
    }

    /// A losing set in Fibonacci digits for one heap.
    fn by_hand(accepting: Value, transitions: Value) -> Value {
        json!({
            "kind": "losing_set_in", "numeration": [1, 1], "digits": "msd", "measure": ["total"],
            "accepting": accepting, "transitions": transitions
        })
    }

    #[test]
    fn wythoffs_game_is_settled_and_a_slip_is_caught() {
        let starts = "start 3 5\nstart 4 5\nstart 4660046610375530309 7540113804746346429";
        check(
            &format!("{WYTHOFF}{starts}"),
            &[losing("fibonacci", PAIRS)],
            "0 verified [3, 5] won by second; [4, 5] won by first; \
             [4660046610375530309, 7540113804746346429] won by first;",
        );
        check(
            WYTHOFF,
            &[losing("fibonacci", &format!("a + b != 262 and {PAIRS}"))],
            "1 absorption: 100 162 is outside the set, and so are all its options",
        );
        check(
            WYTHOFF,
            &[losing("fibonacci", &format!("a + b == 9 or {PAIRS}"))],
            "1 stability: 0 9 is in the set, and so is one of its options",
        );
    }

    #[test]
    fn digits_that_are_no_number_gain_nothing() {
        // Only 0 is lost.
        let game = "heaps 1\nmove: n -> 0 if n > 0\nclaim c: forall n: losing(n) iff n == 0";
        check(
            game,
            &[by_hand(json!([0]), json!([[0, 1], [1, 1]]))],
            "0 verified",
        );
        // The same, but it accepts 11 too, which would be 3.
        let accepts_11 = by_hand(json!([0, 2]), json!([[0, 1], [3, 2], [3, 3], [3, 3]]));
        let words = "1 words: it accepts digits that are no number in its numeration";
        check(game, &[accepts_11], words);
        // Every number is lost. That 11 is left out makes no position winning, nor any claim false.
        let all = || by_hand(json!([0, 1]), json!([[0, 1], [0, 2], [2, 2]]));
        let stuck = "heaps 1\nmove: n -> n if false\nclaim c: ";
        check(
            &format!("{stuck}forall n: losing(n)"),
            &[all()],
            "0 verified",
        );
        for claim in [
            "exists n: winning(n)",
            "exists n: not losing(n)",
            "exists n: not n >= 0",
        ] {
            check(&format!("{stuck}{claim}"), &[all()], "1 claim c is false");
        }
    }

    #[test]
    fn leading_zeros_gain_nothing() {
        let game = "heaps 1\nmove: n -> 0 if n > 0";
        let padding = "gets another answer when written with more leading zeros";
        let only_empty = by_hand(json!([0]), json!([[1, 1], [1, 1]]));
        check(game, &[only_empty], &format!("1 padding: 0 {padding}"));
        // It accepts 0, and 1 if that has a leading zero.
        let rows = json!([[1, 3], [1, 2], [3, 3], [3, 3]]);
        let padded_one = by_hand(json!([0, 1, 2]), rows);
        check(game, &[padded_one], &format!("1 padding: 1 {padding}"));
    }

    #[test]
    fn evidence_must_name_a_numeration_and_fit_it() {
        let good = || losing("fibonacci", PAIRS);
        for (key, value, expected) in [
            (
                "numeration",
                json!([1, 3]),
                "1 numeration: no tail of a numeration may come after the whole in dictionary order",
            ),
            (
                "numeration",
                json!([]),
                "1 numeration: a numeration does not end in 0, and is not a single 1",
            ),
            (
                "numeration",
                json!([2, 1]),
                "1 automaton: it needs a state, and 9 transitions from each",
            ),
            (
                "numeration",
                json!([65535]),
                "3 past the limit of 14 tracks in an automaton; --max-tracks raises it",
            ),
            (
                "numeration",
                json!([2]),
                "1 absorption: 3 5 is outside the set, and so are all its options",
            ),
            (
                "digits",
                json!("lsd"),
                "1 numeration: the most significant digit must come first",
            ),
        ] {
            check(WYTHOFF, &[with(good(), key, value)], expected);
        }
        let old_kind = with(good(), "kind", json!("losing_set"));
        assert!(outcome(WYTHOFF, &[old_kind]).contains("has a field of another kind"));
    }

    #[test]
    fn shift_and_lowest_never_take_their_meaning_from_the_evidence() {
        let pairs = || losing("fibonacci", PAIRS);
        let claim = "claim c: forall a, b: 0 < a <= b and losing(a, b) implies b == shift(a)";
        let game = |numeration: &str| format!("{numeration}\n{WYTHOFF}{claim}");
        check(&game("numeration fibonacci"), &[pairs()], "0 verified");
        let other = |name| {
            format!(
                "3 automata cannot express `{name}` in another numeration than the game's, \
                 so all sizes are out of reach"
            )
        };
        check(&game(""), &[pairs()], &other("shift"));
        check(&game("numeration tribonacci"), &[pairs()], &other("shift"));
        // Of a particular number, it is the game's: 3 and 6 in base 2, where the evidence would give 3 and 5.
        let particular = format!("{WYTHOFF}claim c: forall a: a == 3 implies losing(a, shift(3))");
        check(&particular, &[pairs()], "1 claim c is false for a = 3");

        let in_binary = automaton("losing_set", "msd", "n", "n == 0");
        let in_binary = with(in_binary, "measure", json!(["total"]));
        let in_rules = "numeration 3\nheaps 1\nmove: n -> 0 if lowest(n) > 0";
        check(in_rules, &[in_binary], &other("lowest"));
    }

    #[test]
    fn few_nim_values_are_added_by_cases() {
        let kayles_like = "numeration 3\nheaps\nmove: n -> n - k for k in 1..2\n";
        let claim = "claim c: forall a, b: losing(a, b) iff a % 3 == b % 3\nclaim d: nim(1000000000001) == 2";
        for numeration in ["3", "fibonacci"] {
            let values = written("nim_values_in", numeration, "b == a % 3");
            check(&format!("{kayles_like}{claim}"), &[values], "0 verified");
        }
        let nim = "heaps\nmove: n -> n - k for k in 1..n\nclaim c: forall a: ";
        let values = || written("nim_values_in", "fibonacci", "b == a");
        check(&format!("{nim}nim(a) == a"), &[values()], "0 verified");
        check(
            &format!("{nim}losing(a, a)"),
            &[values()],
            "3 automata cannot express `xor` of large numbers outside base 2, so all sizes are out of reach",
        );
    }

    #[test]
    fn large_constants_and_counterexamples_are_exact() {
        for numeration in ["numeration fibonacci", "numeration 2, 1", "numeration 3"] {
            let claim = "forall x, y: y == x + 1000000007 implies y != 2000000000";
            let expected = "1 claim c is false for x = 999999993, y = 2000000000";
            assert_eq!(holds(numeration, claim), expected);
        }
        let huge = "forall x: 9223372036854775807 * x != 1";
        assert!(holds("numeration fibonacci", huge).starts_with("3 "));
    }

    #[test]
    fn an_ill_behaved_numeration_runs_out_of_steps() {
        // Its root is no Pisot number, so no automaton adds.
        let game = "numeration 1, 0, 0, 0, 0, 0, 1\nheaps 1\nmove: n -> 0\nclaim c: forall a, b: a + b >= a + 1 or a + b != 2 * a + 1";
        let mut limits = Limits::DEFAULT;
        limits.steps = 2_000_000;
        let json = crate::support::certificate(game, &[]);
        let outcome = crate::support::outcome_within(&json, &limits);
        assert!(outcome.starts_with("3 past the limit"), "{outcome}");
    }
}
