//! Rows, boards, named players and draws, which are stated over situations.

use super::merged::{assert_all_accepted, assert_all_refused};
use super::{
    assert_no_export, certificate, export, lean, prove, read, statement, with_another_reply,
};
use crate::common::program::Folder;
use serde_json::json;

const SAMPLES: [&str; 7] = [
    "board",
    "coins",
    "endless",
    "every-position",
    "few",
    "heaps",
    "splitting",
];

fn sample(name: &str) -> String {
    prove(&read(&format!("tests/fixtures/lean/any/{name}.game"))).unwrap()
}

fn noughts_and_crosses() -> String {
    prove(&read("games/noughts-and-crosses.game")).unwrap()
}

/// Whoever marks the third cell loses, unless the row is then full.
fn marks() -> String {
    let game = "players A, B\nrow of free, A, B\n\
        move: cell[i] -> mover for i in 1..length if cell[i] == free\n\
        drawn if count == length\nwin if count == 3\n\
        start 3 x free drawn\nstart 4 x free won by B\n\
        ask draws: sum n in 0..4: if drawn(n x free) then 1 else 0\n";
    prove(game).unwrap()
}

fn assert_states(certificate: &str, lines: &[&str]) {
    let file = export(certificate);
    let statement = statement(&file);
    for line in lines {
        assert!(statement.contains(line), "{line}\n{statement}");
    }
    assert!(!statement.contains("Expr") && !statement.contains("Table"));
    assert!(
        !["import ", "sorry", "native_decide", "\naxiom "]
            .iter()
            .any(|word| file.contains(word))
    );
}

#[test]
fn each_line_of_a_game_stands_under_its_source() {
    let lines = [
        "def A : Int := 1\ndef B : Int := 2\n",
        "  -- row of free, A, B\n  (∀ value ∈ position.entries, 0 ≤ value ∧ value ≤ 2) ∧\n",
        "  -- move: cell[i] -> mover for i in 1..length if cell[i] == free\n  \
         (∃ i ∈ range 1 (length position), cell position i = free_ ∧\n    \
         next = ⟨write position.entries [(i, some position.mover)], [], 3 - position.mover⟩)\n",
        "  -- drawn if count == length\n  if count position.entries = length position then some .draw else\n  \
         -- win if count == 3\n  if count position.entries = 3 then some .win else\n",
        "  start_1 : drawn ⟨copies 3 free_, [], A⟩\n",
        "  start_2 : losing ⟨copies 4 free_, [], A⟩\n",
        "  ask_draws : (sumOver (range 0 4) fun n => if drawn ⟨copies n free_, [], 1⟩ then 1 else 0) = 4\n",
    ];
    assert_states(&marks(), &lines);
}

#[test]
fn players_state_and_heaps_are_stated() {
    let of_coins = [
        "(position.mover = Alice_ ∧ ∃ i ∈ [1, length position],\n    next = ⟨write position.entries [(i, none)], \
         [hers_ position + cell position i, his_ position], 3 - position.mover⟩)",
        "  if hers_ position > his_ position then some (wonBy position Alice_) else\n",
        "  -- stuck: drawn\n  some .draw\n\n",
        "  ask3 : ¬ winning ⟨[], [0, 1], 1⟩\n",
    ];
    assert_states(&sample("coins"), &of_coins);
    // The octal code's own `n` hides the state variable of that name.
    let of_heaps = [
        "(∃ n ∈ position.entries, n = 1 ∧\n    next = ⟨sorted (heaps ([0] ++ (without position.entries n))), [Puzzle.n position], 1⟩)",
        "  -- misere\n  some .win\n",
    ];
    assert_states(&sample("heaps"), &of_heaps);
    let parity = "  claim_parity : ∀ position, isPosition position → \
        (losing position ↔ (total position.entries + n position) % 2 = 0)\n";
    assert_states(&sample("every-position"), &[parity]);
}

#[test]
fn what_is_left_is_declined_by_name_and_not_offered() {
    let cases = [
        (
            "row\nmove: cell[i] -> 0 for i in 1..length if cell[i] == 1\nstart 1001 x 0\n",
            "start 1001 x 0 won by second: a position has too many heaps or cells for Lean's kernel",
        ),
        (
            "row\nstate n\nmove: n -> n - 1\nstart 0; 1\nclaim long: exists k in 1..90000: k * k == 8100000000\n",
            "claim long: it is too much work for Lean's kernel",
        ),
        (
            "row\nmove: cell[1] -> 1 if exists i in 1..length, d in 1..9: cell[i] < 0\nstart 1000 x 0\n",
            "the `strategy`, `defence` or `draws` evidence: it is too much work for Lean's kernel",
        ),
        (
            "heaps\nmove: n -> n - 1\nclaim both: nim(1) == 1 and not drawn(1)\n",
            "claim both: `nim` and `periodic` are not supported beside the question `drawn`",
        ),
    ];
    let is_offered = |certificate: &str| {
        let folder = Folder::new();
        std::fs::write(folder.path("own.json"), certificate).unwrap();
        folder
            .run("publish own.json --to typ -o -")
            .text()
            .contains("--to lean")
    };
    for (game, reason) in cases {
        let certificate = prove(game).unwrap();
        assert_no_export(&certificate, &["-o", "Proof.lean"], 3, reason);
        assert!(!is_offered(&certificate), "{game}");
    }
    assert!(is_offered(&marks()));

    let long = |replies: usize| {
        let game = format!("state n\nmove: n -> n - 1\nstart {}\n", 2 * replies);
        let node = |i: usize| json!([(2 * i).to_string(), i.checked_sub(1).as_slice()]);
        let nodes = Vec::from_iter((0..=replies).map(node));
        certificate(&game, json!([{"kind": "strategy", "nodes": nodes}]))
    };
    assert!(is_offered(&long(200_000)));
    assert!(!is_offered(&long(200_001)));
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_noughts_and_crosses() {
    assert_eq!(lean(&export(&noughts_and_crosses())), (true, String::new()));
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_every_form_of_the_language() {
    let longest = "row of off, on\nmove: cell[i] -> off for i in {1, length} if cell[i] == on\nstart on, 998 x off, on\n".to_owned()
 + "start " + &"on off ".repeat(40);
    let certificates = SAMPLES
        .map(sample)
        .into_iter()
        .chain([marks(), prove(&longest).unwrap()]);
    assert_all_accepted(
        &certificates
            .map(|certificate| export(&certificate))
            .collect::<Vec<_>>(),
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_a_changed_rule_verdict_or_certificate() {
    let file = export(&marks());
    let changed = |edits: &[(&str, &str)]| {
        edits.iter().fold(file.clone(), |file, (old, new)| {
            assert!(file.contains(old), "{old}");
            file.replace(old, new)
        })
    };
    let ending = [
        ("= 3 then some .win", "= 3 then some .lose"),
        ("(.num 3)), .fixed .win", "(.num 3)), .fixed .lose"),
    ];
    let guard = [
        ("i = free_ ∧", "i ≤ A ∧"),
        (
            "(.cmp .eq (.cell (.var 0)) (.num 0))",
            "(.cmp .le (.cell (.var 0)) (.num 1))",
        ),
    ];
    let verdict = [
        ("drawn ⟨copies 3", "losing ⟨copies 3"),
        (
            ".ask .draw (.copies (.num 3)",
            ".ask .lose (.copies (.num 3)",
        ),
    ];
    let answer = [
        ("else 0) = 4", "else 0) = 5"),
        (
            "bySum sound .eq false (.num 4)",
            "bySum sound .eq false (.num 5)",
        ),
    ];
    let counts = file.split("def strategy : Replies := ").nth(1).unwrap();
    let counts: Vec<&str> = counts.trim_start_matches('⟨').split(", ").take(2).collect();
    let [honest, all_losing] =
        [counts[1], counts[0]].map(|losing| format!("Replies := ⟨{}, {losing},", counts[0]));
    assert_all_refused(&[
        (changed(&ending[..1]), "is not definitionally equal"),
        (changed(&ending), "Replies.check"),
        (changed(&guard), "Replies.check"),
        (changed(&verdict[..1]), "is not definitionally equal"),
        (changed(&verdict), "Expr.ask Result.lose"),
        (changed(&answer), "Expr.num 5"),
        (changed(&[(&honest, &all_losing)]), "Replies.check"),
        (with_another_reply(&file), "Replies.check"),
    ]);
}
