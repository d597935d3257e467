//! First drafts of ten puzzles, in tests/fixtures/newcomer. Following the advice, one message at a time, leads each to its proof.

use std::fs;

/// Some text of the draft, what it becomes, and what the message must say. `OFFERED` means that it offers the new text.
type Stumble = (&'static str, &'static str, &'static str);
const OFFERED: &str = "";

fn follow(name: &str, stumbles: &[Stumble]) {
    let folder = tempfile::tempdir().unwrap();
    let prove = |text: &str| {
        fs::write(folder.path().join("draft.game"), text).unwrap();
        crate::common::program::winproof(folder.path(), &["prove", "draft.game"])
    };
    let mut text = fs::read_to_string(format!(
        "{}/tests/fixtures/newcomer/{name}.game",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    for (typed, meant, advice) in stumbles {
        let message = prove(&text).stderr;
        let offered = message
            .split_once("try: ")
            .map_or("", |(_, offered)| offered);
        let helps = if *advice == OFFERED {
            offered.contains(meant.trim())
        } else {
            message.contains(advice)
        };
        assert!(
            helps && text.contains(typed),
            "{message}\nshould lead from `{typed}` to `{meant}`"
        );
        text = text.replacen(typed, meant, 1);
    }
    let run = prove(&text);
    assert_eq!(
        (run.status, run.stderr.contains("warning")),
        (0, false),
        "{text}\n{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn matches() {
    follow(
        "matches",
        &[
            ("//", "#", OFFERED),
            ("game Matches", "game \"Matches\"", OFFERED),
            ("Ada and Ben", "Ada, Ben", OFFERED),
            ("piles", "heaps", OFFERED),
            (
                "take n -> n - k for k = 1 to 3",
                "take: n -> n - k for k in 1..3",
                OFFERED,
            ),
            (
                "  misere",
                "misere",
                "an indented line continues the statement above",
            ),
        ],
    );
}

#[test]
fn race() {
    follow(
        "race",
        &[
            ("score if", "score where", OFFERED),
            (
                "=> score + k for k in [1..6]",
                "-> score + k for k in 1..6",
                OFFERED,
            ),
            ("lose when", "lose if", OFFERED),
            ("first wins", "won by first", OFFERED),
            (
                "claim: forall n in 0..50: losing(n) <=> n mod 7",
                "claim rule: forall n in 0..50: losing(n) iff n % 7",
                OFFERED,
            ),
        ],
    );
}

#[test]
fn chalkboard() {
    follow(
        "chalkboard",
        &[
            ("n mod d == 0 && d", "n % d == 0 and d", OFFERED),
            ("1,000", "1000", OFFERED),
            ("even wins:", "even_wins:", OFFERED),
            ("n is even", "n % 2 == 0", OFFERED),
        ],
    );
}

#[test]
fn powers() {
    follow(
        "powers",
        &[
            (
                "move: n -> n - 2^k for k in 0..top\ndef top = 6",
                "def top = 6\nmove: n -> n - 2^k for k in 0..top",
                "move `def top` above",
            ),
            ("2^k", "pow(2, k)", OFFERED),
            ("loosing(n) iff 3 | n", "losing(n) iff n % 3 == 0", OFFERED),
        ],
    );
}

#[test]
fn king() {
    follow(
        "king",
        &[
            ("x y", "x, y", OFFERED),
            ("x – 1", "x - 1", OFFERED),
            ("(x, y) -> (x - 1, y - 1)", "x, y -> x - 1, y - 1", OFFERED),
            ("(7, 7)", "7, 7", OFFERED),
            ("for all", "forall", OFFERED),
            ("0 && y", "0 and y", OFFERED),
        ],
    );
}

#[test]
fn counting() {
    follow(
        "counting",
        &[
            ("n - k", "n - k for k in 1..2", "`for k in 1..3`"),
            (
                "sum n in 1..30: if losing(n) then 1 else 0",
                "(sum n in 1..30: if losing(n) then 1 else 0)",
                OFFERED,
            ),
            ("a, b in 1..3", "a in 1..3, b in 1..3", OFFERED),
            ("2b", "2 * b", OFFERED),
        ],
    );
}

#[test]
fn multiples() {
    follow(
        "multiples",
        &[
            (
                "24 15 0",
                "24 15",
                "a position has 2 numbers, and this has 3",
            ),
            ("b / a", "b / max(1, a)", "`max(1, a)`"),
        ],
    );
}

#[test]
fn jars() {
    follow(
        "jars",
        &[
            ("\nfor k", "\n    for k", "indent that line"),
            ("2k", "2 * k", OFFERED),
            ("the second player", "second", OFFERED),
            ("|a - b|", "abs(a - b)", OFFERED),
        ],
    );
}

#[test]
fn plates() {
    follow(
        "plates",
        &[
            ("non-empty", "nonempty", OFFERED),
            ("1...b", "1..b", OFFERED),
            (
                "a % 2 == 0 implies winning(a, b)",
                "losing(a, b) iff a % 2 == 1 and b % 2 == 1",
                "0 0 is not a position",
            ),
        ],
    );
}

#[test]
fn products() {
    follow(
        "products",
        &[
            ("gaol", "goal", OFFERED),
            ("9..2", "2..9", "move `times` can never be played"),
            ("p <= 99 ", "p <= 999 ", "its condition is never true"),
        ],
    );
}
