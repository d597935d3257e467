//! A variable that a formula brings in never shares a track with the position that it speaks of.

use crate::support::*;

/// No position has a move, so all of them are losing. There is none with `k == 0`.
fn claiming(condition: &str, claim: &str) -> String {
    format!("heaps\nstate k where {condition}\nmove: n -> n if false\nclaim c: {claim}")
}

const ALL_LOSING: &str = r#"{"kind": "few_heaps", "heaps": 2, "digits": "lsd", "measure": ["total"], "accepting": [1],
    "transitions": [[0, 0, 0, 0, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1]]}"#;

#[test]
fn a_variable_in_where_is_not_taken_for_a_heap_or_a_state_variable() {
    let evidence = [serde_json::from_str(ALL_LOSING).unwrap()];
    let conditions = [
        "exists j in 0..k: j == 1",
        "not (forall j in 0..k: j < 1)",
        "xor(k, 0) >= 1",
        "highbit(k + k) >= 2",
    ];
    for condition in conditions {
        for names in ["a", "a, b", "a, b, c", "a, b, c, d"] {
            let outcome = |body| {
                let claim = format!("forall {names}: {body}");
                outcome(&claiming(condition, &claim), &evidence)
            };
            assert!(outcome("winning(a, a; 0)").starts_with("1 claim c is false for a = 0"));
            assert_eq!(outcome("not winning(a, 1; 0)"), "0 verified", "{condition}");
            assert_eq!(
                outcome("losing(a, 1; a) iff a > 0"),
                "0 verified",
                "{condition}"
            );
        }
    }
}
