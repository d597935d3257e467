//! `prove`: the evidence that it chooses, the statement that it writes, and what it says when it cannot prove.

mod advice;
mod spellings;

use crate::common::program::{Run, winproof};
use std::fs;
use winproof::{Limits, Method, Options};
use winproof_verify::Certificate;

const TAKE_ONE_OR_TWO: &str = "heaps\nmove: n -> n - k for k in 1..2\n";

fn run(game: &str, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.game"), game).unwrap();
    winproof(
        folder.path(),
        &[&["prove", "g.game", "-o", "-"], flags].concat(),
    )
}

fn statement(game: &str, flags: &[&str]) -> String {
    let run = run(game, flags);
    assert_eq!(run.status, 0, "{}", run.stderr);
    Certificate::from_json(&run.stdout, &Limits::DEFAULT)
        .unwrap()
        .game
}

fn kinds(game: &str, by: Option<Method>) -> String {
    let mut options = Options::default();
    options.by = by;
    let proof = winproof::prove(&winproof::parse(game).unwrap(), &options)
        .unwrap_or_else(|failure| panic!("{game}: {failure}"));
    proof
        .verified
        .evidence
        .iter()
        .map(|summary| summary.kind)
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
fn assert_refused(run: Run, status: i32, words: &str) {
    assert!(
        run.status == status && run.stderr.contains(words),
        "exit {}: {}",
        run.status,
        run.stderr
    );
    assert_eq!(run.stdout, "");
}

#[test]
fn the_evidence_suits_the_statement() {
    let sum = |rest: &str| format!("{TAKE_ONE_OR_TWO}{rest}");
    for (game, by, expected) in [
        (sum("start 7"), None, "strategy"),
        (sum("start 7"), Some(Method::NimValues), "nim_table"),
        (sum("start 7"), Some(Method::Rule), "nim_values"),
        (sum("start 1000000000000"), None, "nim_values"),
        (sum("claim c: losing(9)"), None, "nim_table"),
        (
            sum("claim c: losing(9)"),
            Some(Method::Strategy),
            "strategy",
        ),
        (
            sum("claim c: nim(10) == 1\nstart 4"),
            Some(Method::Strategy),
            "strategy nim_table",
        ),
        (sum("claim c: not periodic(2, 0)"), None, "nim_table"),
        (sum("claim c: forall n: n + n == 2 * n"), None, ""),
        (sum(""), None, "nim_values"),
        (
            "heaps\nmove: n -> isqrt(n) - 1\nstart 1000000000000000".into(),
            None,
            "strategy",
        ),
        (
            "heaps\nmove: n -> n - 2 if n % (n - 1) >= 0\nstart 4".into(),
            None,
            "strategy",
        ),
        (
            "heaps\nmove: n -> 3 - n if n <= 2\nstart 1\nstart 5".into(),
            None,
            "strategy draws",
        ),
        (
            "heaps 2\nmove: n -> k for k in 0..n - 1\nstart 1000000000 5".into(),
            None,
            "losing_set",
        ),
        (
            "state n\nmove: n -> n + 1 if n > 0\nmove: n -> 0 if n > 0\nstart 5".into(),
            None,
            "strategy",
        ),
    ] {
        assert_eq!(kinds(&game, by), expected, "{game}");
    }
}

#[test]
fn missing_verdicts_are_filled_in_and_nothing_else_changes() {
    let rules = "\u{feff}# Mine.\r\nHEAPS\r\nmove: n → n − k for k in 1..2\r\n";
    let filled = statement(
        &format!("{rules}start 6 # why?\r\nstart total 1\r\nstart total 2"),
        &[],
    );
    assert_eq!(
        filled,
        format!(
            "{rules}start 6 won by second # why?\r\nstart total 1 won by first\r\nstart total 2"
        )
    );
}

#[test]
fn start_and_set_edit_the_text() {
    let game = "def k = 2 # most\nheaps\nmove: n -> n - j for j in 1..k\nstart 3 won by second\n";
    let edited = statement(game, &["--set", "k=3", "--start", "3", "--start", "(4, 4)"]);
    assert_eq!(
        edited,
        "def k = 3 # most\nheaps\nmove: n -> n - j for j in 1..k\nstart 3 won by first\nstart 4 4 won by second\n"
    );
    assert_refused(
        run(game, &["--set", "k=3"]),
        1,
        "--start replaces the starts",
    );
    assert_refused(run(game, &["--set", "j=3"]), 2, "no constant `j`");
    assert_refused(run(game, &["--set", "k"]), 2, "NAME=VALUE");
    assert_refused(run(game, &["--set", "k=3\nmisere"]), 2, "on one line");
    assert_refused(
        run(game, &["--start=-3"]),
        2,
        "expected a position, found `-`",
    );
}

#[test]
fn a_false_claim_is_explained() {
    let sum = |claim: &str| run(&format!("{TAKE_ONE_OR_TWO}claim c: {claim}"), &[]);
    assert_refused(
        sum("forall n in 0..9: losing(n) iff n % 2 == 0"),
        1,
        "false for n = 2",
    );
    assert_refused(
        sum("forall n: losing(n) iff n % 2 == 0"),
        1,
        "at 2, the player about to move wins by moving to 0",
    );
    assert_refused(
        sum("4 == sum n in 1..9: if losing(n) then 1 else 0"),
        1,
        "the sides are 4 and 3",
    );
    assert_refused(
        sum("forall n: nim(n) == if n == 5000000000 then 0 else n % 3"),
        1,
        "first fails at heap 5000000000",
    );
    assert_refused(
        sum("forall n: n > 5000000000 implies winning(n)"),
        1,
        "false for n = 5000000001",
    );
}

#[test]
fn what_is_not_found_is_undecided_and_never_false() {
    assert_refused(
        run(
            "state n\nmove: n -> n + 1\nstart 1 drawn",
            &["--steps", "1000000"],
        ),
        3,
        "a bound such as",
    );
    let long_range =
        format!("{TAKE_ONE_OR_TWO}claim c: forall n in 1..1000000000000: losing(3 * n)");
    assert_refused(
        run(&long_range, &["--steps", "1000000"]),
        3,
        "one value at a time",
    );
    let squares = "heaps\nmove: n -> n - k * k for k in 1..isqrt(n)\nclaim c: forall n: losing(n) implies winning(n + 1)";
    assert_refused(
        run(squares, &["--steps", "1000000"]),
        3,
        "automata cannot express",
    );
}

#[test]
fn a_method_that_does_not_apply_is_bad_usage() {
    let misere = format!("{TAKE_ONE_OR_TWO}misere\nstart 4");
    assert_refused(run(&misere, &["--by", "nim-values"]), 2, "needs a sum game");
    let splitting = "heaps\nmove: n -> 1, n - 2 if count < 9\nstart 4";
    assert_refused(run(splitting, &["--by", "rule"]), 2, "needs `heaps N`");
}

#[test]
fn the_certificate_is_named_after_the_game_and_never_replaces_it() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        format!("{TAKE_ONE_OR_TWO}start 3"),
    );
    fs::write(folder.path().join("mine.game"), &game).unwrap();
    assert_refused(
        winproof(folder.path(), &["prove", "mine.game", "-o", "./mine.game"]),
        2,
        "would replace the game",
    );
    assert_refused(
        winproof(
            folder.path(),
            &["prove", "mine.game", "-o", "no/where.json"],
        ),
        2,
        "cannot write no/where.json",
    );
    assert_refused(
        winproof(folder.path(), &["prove", "le-monde950"]),
        2,
        "did you mean `le-monde-950`?",
    );
    assert_eq!(winproof(folder.path(), &["prove", "mine.game"]).status, 0);
    let mut names: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(names, ["mine.game", "mine.json"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("mine.game")).unwrap(),
        game
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_a_closed_pipe_is_not() {
    assert_refused(
        winproof(".".as_ref(), &["prove", "nim-3", "-o", "/dev/full"]),
        2,
        "cannot write /dev/full",
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_winproof"));
    let output = command
        .args(["solve", "nim-3"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );
}

/// A limit on the size of files kills the program in the middle of its write or, with the signal ignored, fails it.
#[cfg(target_os = "linux")]
#[test]
fn a_write_that_is_killed_or_fails_leaves_the_folder_as_it_was() {
    for (signal, status, name) in [
        ("-", None, "proof"),
        ("''", Some(2), "proof"),
        ("-", None, "new"),
        ("''", Some(2), "new"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("proof.json"), "earlier").unwrap();
        let script = format!(
            "trap {signal} XFSZ; ulimit -c 0; ulimit -f 1; exec \"$0\" prove three-boxes -o {name}.json --force"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_winproof")])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            status,
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(
            fs::read_to_string(folder.path().join("proof.json")).unwrap(),
            "earlier"
        );
    }
}
