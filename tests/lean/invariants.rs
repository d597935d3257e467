//! Plans for every size, on rows and on numbers.

use super::merged::complaints;
use super::{assert_no_export, certificate, export, lean, prove, read, statement};
use serde_json::json;

fn sample(name: &str) -> String {
    prove(&read(&format!("tests/fixtures/lean/plans/{name}.game"))).unwrap()
}

fn take_or_add() -> String {
    prove(&read("tests/fixtures/invariants/take-or-add.game")).unwrap()
}

/// The set is read from the highest digit, and the claim needs arithmetic that is not linear.
fn near_heaps() -> String {
    let game = "heaps 2\nmove: n -> n - 2\nstart 1000001 1000000 won by second\n\
        claim near: forall a: losing(xor(a, 1), a) and winning(max(a, 1) + 2, max(1, a))\n";
    let evidence = json!([{
        "kind": "invariant", "promise": "loses", "digits": "msd", "measure": ["total"],
        "accepting": [0, 1], "transitions": [[0, 1, 1, 0], [2, 2, 2, 2], [2, 2, 2, 2]],
    }]);
    certificate(game, evidence)
}

#[test]
fn the_claims_for_every_length_are_theorems() {
    let file = export(&read("certificates/usamo-1999-5.json"));
    let statement = statement(&file);
    for line in [
        "  start_1 : losing ⟨copies 2000 empty_, [], 1⟩\n",
        "  claim_even : ∀ n ≥ (0 : Int), n ≥ 16 ∧ n % 2 = 0 → losing ⟨copies n empty_, [], 1⟩\n",
        "  claim_odd : ∀ n ≥ (0 : Int), n ≥ 7 ∧ n % 2 = 1 → winning ⟨copies n empty_, [], 1⟩\n",
    ] {
        assert!(statement.contains(line), "{line}\n{statement}");
    }
    assert!(!statement.contains("Aut") && !statement.contains("Expr"));
    for word in ["import ", "sorry", "native_decide", "\naxiom "] {
        assert!(!file.contains(word), "{word}");
    }
}

#[test]
fn replies_need_a_measure_only_if_some_move_does_not_descend() {
    assert!(export(&sample("pairs")).contains(":= Coding.losesByMoves"));
    assert!(export(&sample("passes")).contains(":= Coding.losesByRounds"));
}

#[test]
fn what_is_left_of_plans_is_declined_by_name() {
    let game = "row of off, on\nmove: cell[i] -> off for i in 1..length if cell[i] == on\n\
        claim plan: in every position: count % 2 == 0 implies losing\n";
    for (claim, reason) in [
        (
            "in every position: count == length or exists i in 1..length: cell[i] == off",
            "claim more: comparing a count with an index, `length` or another count is not supported",
        ),
        (
            "in every position: (sum i in 1..length: -cell[i]) % 2 == 0 implies losing",
            "claim more: a `sum` with a negative term is not supported",
        ),
        (
            "in every position: (sum i in 1..length: 17 * cell[i]) % 2 == 0 implies losing",
            "claim more: a `sum` with a term above 15 is not supported",
        ),
    ] {
        let certificate = prove(&format!("{game}claim more: {claim}\n")).unwrap();
        assert_no_export(&certificate, &["-o", "Proof.lean"], 3, reason);
    }
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_usamo_1999_5() {
    let file = export(&read("certificates/usamo-1999-5.json"));
    assert_eq!(lean(&file), (true, String::new()));
}

fn changed(file: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(file.to_owned(), |file, (old, new)| {
        assert!(file.contains(old), "{old}");
        file.replace(old, new)
    })
}

/// One run serves for both, as the checker takes longer to prove than any of these.
#[test]
#[ignore = "needs lean"]
fn lean_accepts_plans_and_refuses_changed_ones() {
    let honest = [
        sample("lamps"),
        sample("passes"),
        near_heaps(),
        take_or_add(),
    ];
    let honest = honest.map(|certificate| export(&certificate));
    let on_rows = [
        // The set becomes its complement.
        (
            "def aut0 : Aut := ⟨[], false, false,",
            "def aut0 : Aut := ⟨[], false, true,",
        ),
        // Play climbs in this order.
        ("dictionary _ true [1, 2]", "dictionary _ true [2, 1]"),
        // It is B who wins.
        ("copies n on_, [], B⟩", "copies n on_, [], A⟩"),
        (
            "(.num 1)) (.list []) (.num 2))",
            "(.num 1)) (.list []) (.num 1))",
        ),
    ];
    let on_numbers = [
        // A plan not to lose passes for a plan to win.
        (
            "Keeps false parts0_1 := Coding.cannotWin",
            "Keeps true parts0_1 := Coding.losesByRounds (measures _ [])",
        ),
        (
            "<| Coding.Keeps.nil, keeps0_1.append <| Coding.Keeps.nil⟩",
            "<| keeps0_1, Coding.Keeps.nil (C := coding0)⟩",
        ),
        ("↔ m ≥ 4", "↔ m ≥ 3"),
        (".cmp .le (.num 4) (.var 0)", ".cmp .le (.num 3) (.var 0)"),
    ];
    let forged = [
        changed(&export(&sample("pairs")), &on_rows),
        changed(&honest[3], &on_numbers[..2]),
        changed(&honest[3], &on_numbers[2..]),
    ];
    let said = complaints(&[&honest[..], &forged].concat());
    let (of_honest, of_forged) = said.split_at(honest.len());
    assert_eq!(of_honest.concat(), "");
    let failed_checks: [&[&str]; 3] = [
        &["product", "descends", "Expr.ask Result.win"],
        &["Coding.staged"],
        &["Expr.num 3"],
    ];
    for (said, checks) in of_forged.iter().zip(failed_checks) {
        for check in checks.iter().chain(&["is false", "sorryAx"]) {
            assert!(said.contains(check), "{check}\n{said}");
        }
    }
}
