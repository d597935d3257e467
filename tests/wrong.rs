//! Each file in tests/fixtures/wrong is refused in the right way, with its counterexample or cause, and nothing is written.

use std::fs;

/// What the message for each file must hold.
const REFUSALS: &[(&str, &[&str])] = &[
    (
        "bad-divisor-zero",
        &[".game:3:22", "the divisor is 0", "test `n - 1 >= 1` first"],
    ),
    (
        "bad-empty-total",
        &[".game:4:1", "no position has total 2", "`nonempty`"],
    ),
    ("bad-iff-chain", &[".game:4:50", "`iff` does not chain"]),
    (
        "bad-indented-misere",
        &[
            ".game:4:3",
            "an indented line continues the statement above",
        ],
    ),
    (
        "bad-nim-in-misere",
        &[".game:5:25", "only a sum game has nim-values"],
    ),
    ("bad-octal-digit", &[".game:3:12", "digits from 0 to 7"]),
    (
        "bad-recursive-def",
        &[".game:2:34", "`f` cannot use itself"],
    ),
    (
        "bad-start-not-a-position",
        &[".game:4:1", "not a position", "`nonempty`"],
    ),
    ("false-draw-as-win", &["start 1 is drawn"]),
    ("false-ending-before-misere", &["start 0 is won by second"]),
    ("false-ending-order", &["start 1 is won by first"]),
    ("false-first-at-1024", &["n = 1024"]),
    (
        "false-first-at-2-to-the-40",
        &["first fails at 1099511627776"],
    ),
    ("false-kayles-period-too-early", &["nim(70)", "nim(82)"]),
    ("false-misere-nim-all-ones", &["a = 0, b = 0"]),
    (
        "false-misere-stuck-with-tokens",
        &["start 1 is won by first"],
    ),
    ("false-not-a-position", &["0 0 0 is not a position"]),
    ("false-octal-with-extra-move", &["nim(998)", "nim(1000)"]),
    (
        "false-one-start-of-a-total",
        &["start 3 3 is won by second"],
    ),
    ("false-period-from-zero", &["nim(2)", "nim(3)"]),
    ("false-win-as-draw", &["start 1 is won by first"]),
    (
        "bad-ask-unbounded",
        &[".game:4:10", "a variable needs a range", "`k in 1..n`"],
    ),
    (
        "bad-each-in-guard",
        &[
            ".game:3:34",
            "`d` is known only in the result of its `each`",
        ],
    ),
    (
        "bad-nested-positions",
        &[".game:4:29", "do not nest", "make two claims"],
    ),
    (
        "bad-nothing-in-fixed-row",
        &[".game:3:18", "can lose a cell", "a `row` with no length"],
    ),
    (
        "bad-position-read-in-claim",
        &[
            ".game:5:10",
            "`open` reads a position",
            "`in every position:`",
        ],
    ),
    (
        "bad-value-and-player-differ",
        &[
            ".game:3:10",
            "`X` is player 1, but would be cell value 0",
            "`of empty, X, O`",
        ],
    ),
    (
        "false-cell-written-twice",
        &["start 1 is won by second", "the game is already over"],
    ),
    (
        "false-drawn-non-position",
        &["claim three is false", "1 1 1 is not a position"],
    ),
    (
        "false-first-is-the-mover",
        &["start 1; Bob is won by first", "Bob wins"],
    ),
    (
        "false-gap-closed-too-soon",
        &["start 1 2 3 is won by first", "by moving to 3"],
    ),
    (
        "false-misere-before-stuck",
        &["claim decided is false", "holds the draw"],
    ),
    (
        "false-negative-copies",
        &["k = -1", "a number of copies is negative"],
    ),
    (
        "false-results-from-new-position",
        &["start 1 2 is won by first", "by moving to 2 1"],
    ),
    (
        "false-row-keeps-zeros",
        &["start 1 0 1 is won by second", "the game is already over"],
    ),
    (
        "false-stuck-for-both",
        &["start 1; Alice is won by first", "Alice wins"],
    ),
    (
        "false-turn-forgotten",
        &["claim both is false", "at 1; Bob, the game is already over"],
    ),
    (
        "false-write-outside",
        &["start 1 is won by second", "the game is already over"],
    ),
];

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/wrong");

#[test]
fn each_file_is_refused_with_its_reason() {
    assert_eq!(
        fs::read_dir(FOLDER).unwrap().count(),
        REFUSALS.len(),
        "every file needs its row"
    );
    let mut faults = String::new();
    for (name, expected) in REFUSALS {
        let folder = tempfile::tempdir().unwrap();
        let (game, earlier) = (
            format!("{FOLDER}/{name}.game"),
            folder.path().join("earlier.json"),
        );
        fs::write(&earlier, "an earlier proof").unwrap();
        let status = if name.starts_with("bad") { 2 } else { 1 };
        let run = crate::common::program::winproof(folder.path(), &["prove", &game]);
        if run.status != status
            || !run.stdout.is_empty()
            || expected.iter().any(|part| !run.stderr.contains(part))
        {
            faults += &format!(
                "{name} exits {}, and should say {expected:?}:\n{}{}\n",
                run.status, run.stdout, run.stderr
            );
        }
        assert_eq!(
            crate::common::program::winproof(
                folder.path(),
                &["prove", &game, "-o", "earlier.json", "--force"]
            )
            .status,
            run.status
        );
        assert_eq!(
            fs::read_to_string(&earlier).unwrap(),
            "an earlier proof",
            "{name}"
        );
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().count(),
            1,
            "{name} leaves a file"
        );
    }
    assert!(faults.is_empty(), "{faults}");
}

/// A false statement may be out of one method's reach, but no method may prove it.
#[test]
fn no_method_proves_one() {
    let folder = tempfile::tempdir().unwrap();
    for (name, _) in REFUSALS {
        for by in ["strategy", "nim-values", "rule"] {
            let run = crate::common::program::winproof(
                folder.path(),
                &["prove", &format!("{FOLDER}/{name}.game"), "--by", by],
            );
            assert!(
                matches!(run.status, 1..=3),
                "{name} by {by} exits {}: {}",
                run.status,
                run.stderr
            );
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
