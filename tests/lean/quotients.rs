//! Misère quotients, and periods of moves that are no octal code.

use super::together::{assert_judged, honest};
use super::{assert_no_export, certificate, export, prove, run_export, statement};
use serde_json::json;

const SET_ASIDE: &str = "heaps\nmove: n -> n - 1\nmove: n -> n - 1, 1 if n >= 2\nmisere\n\
    start 10x1 9x2 8x3 7x4 4x5 won by second\nstart 1000001 3\nclaim period: periodic(2, 2)\n\
    claim sharp: not periodic(2, 1) and not periodic(0, 5)\nclaim twins: forall n: losing(n + 2, 2) iff losing(n + 4, 2)\n";

const TAKE_ONE: &str = "heaps\nmove octal 0.3\nmisere\nstart 2 1 won by second\n";

/// Only the total matters. State 2 is like 0 and class 2 like 0, and no position has state 3.
fn take_one(more: &str, period: Option<u32>) -> String {
    let mut quotient = json!({"kind": "quotient", "classes": [0, 1, 2], "accepting": [1],
        "transitions": [[0, 1, 2], [1, 2, 1], [2, 1, 2], [3, 3, 3]]});
    if let Some(period) = period {
        quotient["period"] = json!(period);
    }
    certificate(&format!("{TAKE_ONE}{more}"), json!([quotient]))
}

#[test]
fn periodic_is_stated_without_nim_values() {
    let file = export(&take_one("claim period: periodic(2, 0)\n", Some(2)));
    let statement = statement(&file);
    for line in [
        "  ∀ others, losing ((size + period) :: others) ↔ losing (size :: others)\n",
        "  claim_period : periodic 2 0\n",
        "  no_draws : ",
    ] {
        assert!(statement.contains(line), "{statement}");
    }
    assert!(!statement.contains("nim"), "{statement}");
}

#[test]
fn a_quotient_without_a_period_says_nothing_of_all_positions() {
    let (output, file) = run_export(&take_one("", None), &["-o", "Proof.lean", "--json"]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["theorems"], json!(["start_1"]));
    assert!(!file.unwrap().contains("Trace"));
    assert_no_export(
        &take_one("claim uneven: not periodic(1, 0)\n", None),
        &[],
        3,
        "claim uneven: it needs evidence for all sizes",
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_quotients_and_periods_and_refuses_changed_ones() {
    let bounded = honest("no period", &take_one("", None));
    let octal = honest(
        "an octal code",
        &take_one("claim period: periodic(2, 0)\n", Some(2)),
    );
    let subtraction = certificate(
        "heaps\nmove: n -> n - k for k in 1..2\nstart 1000000 5\nclaim period: periodic(3, 0)\n",
        json!([{"kind": "nim_table", "values": [0, 1, 2, 0], "period": 3}]),
    );
    let subtraction = honest("a period of nim-values", &subtraction);
    assert_judged(&[
        honest("other moves", &prove(SET_ASIDE).unwrap()),
        honest(
            "splits",
            &prove("heaps\nmove octal 0.75\nmisere\nstart 1000000 999999 12\n").unwrap(),
        ),
        bounded.with_entry("a changed class", ("quotient", 0), "checkState"),
        bounded.with_entry("a changed transition", ("quotient", 1), "checkState"),
        bounded.with_entry("a changed losing state", ("quotient", 2), "checkState"),
        bounded.with(
            "normal play",
            &[
                ["misere := true", "misere := false"],
                ["[], true⟩", "[], false⟩"],
            ],
            "checkHeap",
        ),
        bounded.with(
            "a changed verdict",
            &[["losing [", "winning ["], ["sound .second", "sound .first"]],
            "oracle.settles",
        ),
        octal.with(
            "a false period",
            &[
                ["periodic 2 0", "periodic 3 0"],
                [".periodic (.num 2)", ".periodic (.num 3)"],
            ],
            "follows",
        ),
        octal.with_entry("a changed automaton", ("given", 0), "is false"),
        subtraction.with_entry("a changed nim-value", ("values", 0), "checkHeap"),
        bounded,
        octal,
        subtraction,
    ]);
}
