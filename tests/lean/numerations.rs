//! Evidence in other numerations, and `shift` and `lowest`.

use super::together::{assert_judged, honest};
use super::{assert_no_export, export, prove, read, statement, take_two};

const WYTHOFF: &str = "tests/fixtures/frozen/losing_set_in.json";
const THIRDS: &str = "tests/fixtures/frozen/nim_values_in.json";

/// Claims that need no evidence, some for all sizes and some evaluated.
fn arithmetic(numeration: &str, claims: &str) -> String {
    take_two(claims).replace("heaps\\n", &format!("numeration {numeration}\\nheaps\\n"))
}

#[test]
fn the_statement_defines_the_digits_that_it_uses() {
    let file = export(&read(WYTHOFF));
    let statement = statement(&file);
    for text in [
        "\ndef place ",
        "\ndef greedy ",
        "\ndef shift ",
        "→ b = shift [1, 1] a\n",
    ] {
        assert!(statement.contains(text), "{statement}");
    }
    assert!(!statement.contains("lowest") && !statement.contains("Aut"));
}

#[test]
fn base_2_needs_no_theory_of_numerals() {
    let file = export(&take_two("claim even: forall n: lowest(shift(n)) != 1\n"));
    assert!(statement(&file).contains("lowbit (doubled n) ≠ 1") && !file.contains("Tour"));
}

#[test]
fn what_lean_lacks_in_other_numerations_is_named() {
    assert_no_export(
        &arithmetic("3", "claim bits: forall n: xor(n % 2, 1) <= shift(n) + 1\n"),
        &[],
        3,
        "claim bits: a bit function or a sum of nim-values is not supported outside base 2",
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_numerations_and_refuses_changed_ones() {
    let wythoff = honest("a losing set", &read(WYTHOFF));
    let losing_set = prove(
        "numeration 3\nheaps 1\nmove: n -> n - k for k in 1..2\nmove: n -> n / 3 if n > 0\nstart 1000000000000\n",
    ).unwrap();
    let thirds = honest("base 3", &losing_set);
    let values = honest(
        "values",
        &arithmetic(
            "fibonacci",
            "claim known: shift(12) == 20 and lowest(12) == 1 and lowest(18) == 5 and shift(-3) == 0\n",
        ),
    );
    let growth = honest(
        "growth",
        &arithmetic("2, 1", "claim grows: forall n: lowest(n) <= shift(n)\n"),
    );
    assert_judged(&[
        honest("nim-values", &read(THIRDS)),
        honest(
            "a word with a 0",
            &arithmetic("1, 0, 1", "claim low: forall n: lowest(shift(n)) != 1\n"),
        ),
        honest(
            "base 2",
            &take_two("claim even: forall n: lowest(shift(n)) != 1\n"),
        ),
        thirds.with_entry("a changed transition", ("given", 0), "is false"),
        thirds.with_entry("a changed accepting state", ("given", 1), "is false"),
        values.with("another numeration", &[["[1, 1]", "[1, 1, 1]"]], "is false"),
        growth.with(
            "a word that is no numeration",
            &[["[2, 1]", "[2, 3]"]],
            "IsNumeration [2, 3]",
        ),
        growth.with(
            "a false claim",
            &[
                ["n ≤ shift", "n < shift"],
                [".cmp .le (.fn", ".cmp .lt (.fn"],
            ],
            "follows",
        ),
        wythoff,
        thirds,
        values,
        growth,
    ]);
}
