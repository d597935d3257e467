//! The Lean export. The tests that run Lean are ignored here, and run by `.ci/check-lean`.

mod any_game;
mod invariants;
mod merged;
mod numerations;
mod quotients;
mod random;
mod together;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use std::path::Path;
use std::process::{Command, Output};

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn certificate(game: &str, evidence: Value) -> String {
    json!({"format": "winproof/1", "game": game, "evidence": evidence}).to_string()
}

/// `NAME.game`, with the evidence in `NAME.json`.
fn sample(name: &str) -> String {
    let evidence =
        serde_json::from_str(&read(&format!("tests/fixtures/lean/{name}.json"))).unwrap();
    certificate(&read(&format!("tests/fixtures/lean/{name}.game")), evidence)
}

/// The certificate, or the exit status.
fn prove(game: &str) -> Result<String, i32> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("random.game"), game).unwrap();
    let arguments = ["prove", "random.game", "-o", "-", "--steps", "20000000"];
    let output = cargo_bin_cmd!("winproof")
        .current_dir(&folder)
        .args(arguments)
        .output()
        .unwrap();
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(output.status.code().unwrap())
    }
}

const TAKE_TWO: &str = "heaps\nmove: n -> n - 1\nmove: n -> n - 2\nstart 6 won by second\n";

fn take_two(more: &str) -> String {
    let nodes = json!([["6", [1, 1]], ["3", [2, 2]], ["0", []]]);
    certificate(
        &format!("{TAKE_TWO}{more}"),
        json!([{"kind": "strategy", "nodes": nodes}]),
    )
}

/// The output of the command, and the file if it wrote one.
fn run_export(certificate: &str, arguments: &[&str]) -> (Output, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.json"), certificate).unwrap();
    let mut command = cargo_bin_cmd!("winproof");
    let output = command
        .current_dir(&folder)
        .args(["export", "in.json", "--to", "lean"])
        .args(arguments)
        .output();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("in.json")).unwrap(),
        certificate
    );
    (
        output.unwrap(),
        std::fs::read_to_string(folder.path().join("Proof.lean")).ok(),
    )
}

fn export(certificate: &str) -> String {
    let (output, file) = run_export(certificate, &["-o", "Proof.lean"]);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    file.unwrap()
}

fn assert_no_export(certificate: &str, arguments: &[&str], status: i32, reason: &str) {
    let (output, file) = run_export(certificate, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        (output.status.code(), file),
        (Some(status), None),
        "{message}"
    );
    assert!(message.contains(reason), "{message}");
}

fn statement(file: &str) -> &str {
    file.split_once("\nend Puzzle\n").unwrap().0
}

#[test]
fn the_statement_comes_first_and_needs_no_table() {
    let file = export(&take_two(
        "claim thirds: forall n in 0..6: losing(n) iff n % 3 == 0\n",
    ));
    let statement = statement(&file);
    for line in [
        "  -- move: n -> n - 2\n  (∃ n, old = [n] ∧ new = [n - 2])\n",
        "  start_1 : losing [6]\n",
        "  claim_thirds : ∀ n ∈ range 0 6, losing [n] ↔ n % 3 = 0\n",
    ] {
        assert!(statement.contains(line), "{statement}");
    }
    assert!(
        statement.lines().count() < 90
            && !statement.contains("Table")
            && !statement.contains("isqrt")
    );
    assert!(
        !["import ", "sorry", "native_decide", "\naxiom "]
            .iter()
            .any(|word| file.contains(word))
    );
}

#[test]
fn text_from_the_game_stays_in_line_comments() {
    let file = export(&sample("functions"));
    let lines: Vec<&str> = file
        .lines()
        .filter(|line| line.contains("sorry") || line.contains("décidé"))
        .collect();
    assert_eq!(lines.len(), 2);
    assert!(
        lines
            .iter()
            .all(|line| line.trim_start().starts_with("-- ")),
        "{lines:?}"
    );
    assert!(file.contains("def end_ (at_ fun_ : Int) : Prop := at_ % k = fun_\n"));
}

#[test]
fn a_long_claim_beyond_automata_is_evaluated_in_pieces() {
    let file = export(&take_two(
        "claim squares: forall n in 1..50000: n * n >= n\n",
    ));
    assert!(file.contains("byEach sound") && file.contains("(.upTo 50000 (.upTo 4"));
    assert!(
        !file.contains("Trace"),
        "the attempt with automata leaves nothing behind"
    );
}

#[test]
fn the_report_names_each_theorem() {
    let (output, file) = run_export(&sample("octal"), &["-o", "Proof.lean", "--json"]);
    let theorems = [
        "start_1",
        "claim_period",
        "claim_rows",
        "no_draws",
        "sprague_grundy",
    ];
    let expected =
        json!({"format": "lean", "files": ["Proof.lean"], "theorems": theorems, "notes": []});
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap(),
        expected
    );
    assert_eq!(
        run_export(&sample("octal"), &[]).0.stdout,
        file.unwrap().into_bytes()
    );
}

#[test]
fn nothing_is_written_unless_all_of_it_can_be() {
    let to_file = ["-o", "Proof.lean"];
    assert_no_export(
        &take_two("").replace("[2,2]", "[2,1]"),
        &to_file,
        1,
        "rejected",
    );
    let long = take_two("claim squares: forall n in 1..9000000: n * n >= n\n");
    assert_no_export(
        &long,
        &to_file,
        3,
        "claim squares: it is too much work for Lean's kernel",
    );
    let doubling: String = (1..20)
        .map(|i| format!("def f{i}(x) = max(f{0}(x), f{0}(x))\n", i - 1))
        .collect();
    let wide = take_two(&format!(
        "def f0(x) = x\n{doubling}claim wide: true or f19(1) == 1\n"
    ));
    assert_no_export(
        &wide,
        &to_file,
        3,
        "claim wide: it is too long once its definitions are written out",
    );
    assert_no_export(
        &take_two(""),
        &["-o", "in.json"],
        2,
        "would replace the certificate",
    );
    assert_no_export(
        &take_two(""),
        &["--json"],
        2,
        "cannot share standard output",
    );
}

#[test]
fn evidence_that_is_too_much_for_lean_is_named() {
    let with_claims = read("certificates/octal-127.json");
    let too_long = "the `nim_table` evidence: its period is too long for an automaton";
    assert_no_export(
        &with_claims,
        &["-o", "Proof.lean"],
        3,
        &format!("{too_long}; and without it, claim period"),
    );
    let (output, file) = run_export(
        &with_claims.replace("\\nclaim ", "\\n# "),
        &["-o", "Proof.lean"],
    );
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        format!("note: did without {too_long}\n")
    );
    assert!(file.unwrap().contains("start_1 : losing [86]"));
}

fn lean(file: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Proof.lean"), file).unwrap();
    let output = Command::new("lean")
        .current_dir(&folder)
        .arg("Proof.lean")
        .output()
        .expect("lean is on PATH");
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}

/// Lean reads a list of more than 64 entries in another way, and the kernel's stack is not endless.
fn long_lists() -> String {
    let evens = (0..70)
        .map(|n| (2 * n).to_string())
        .collect::<Vec<_>>()
        .join(", ");
    let game = format!(
        "heaps\n{}start 601x1\nstart {evens}, 0\nclaim halves: forall n: n / 2 <= n\n\
         claim listed: forall n in 0..2: winning(n) iff not n in {{{evens}}}\n",
        "move: n -> 0 if n == 5\n".repeat(70) + "move: n -> 0 if n == 1\n"
    );
    let mut nodes = vec![json!([evens, []]), json!(["0", []])];
    nodes.extend((1..=300).map(|pairs| json!([format!("{}x1", 2 * pairs), [pairs]])));
    nodes.push(json!(["2", []]));
    certificate(&game, json!([{"kind": "strategy", "nodes": nodes}]))
}

macro_rules! accepted {
    ($($name:ident: $certificate:expr;)*) => {$(
        #[test]
        #[ignore = "needs lean"]
        fn $name() {
            assert_eq!(lean(&export(&$certificate)), (true, String::new()));
        }
    )*};
}

accepted! {
    lean_accepts_puzzle_950: read("certificates/le-monde-950.json");
    lean_accepts_the_three_boxes: read("certificates/three-boxes.json");
    lean_accepts_every_function_and_ordered_endings: sample("functions");
    lean_accepts_misere_play_with_any_number_of_heaps: sample("misere-heaps");
    lean_accepts_a_fixed_number_of_heaps: sample("fixed-heaps");
    lean_accepts_draws: sample("draws");
    lean_accepts_a_losing_set_read_from_the_lowest_digit: sample("all-sizes");
    lean_accepts_a_losing_set_read_from_the_highest_digit: sample("unordered");
    lean_accepts_a_table_of_nim_values: sample("table");
    lean_accepts_a_period: sample("octal");
    lean_accepts_copies_and_an_ask_beside_nim_values: prove(&read("tests/fixtures/lean/copies.game")).unwrap();
    lean_accepts_long_lists: long_lists();
}

/// `changed` must differ from the export, and Lean must refuse it with each of the `messages`.
fn assert_refused(certificate: &str, change: impl Fn(&str) -> String, messages: &[&str]) {
    let file = export(certificate);
    let changed = change(&file);
    assert_ne!(changed, file);
    let (accepted, output) = lean(&changed);
    assert!(
        !accepted && messages.iter().all(|message| output.contains(message)),
        "{output}"
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_a_changed_rule() {
    let readable = |file: &str| file.replace("new = [n - 2]", "new = [n - 3]");
    assert_refused(
        &take_two(""),
        readable,
        &["rules.game", "is not definitionally equal"],
    );
    let with_its_data =
        |file: &str| readable(file).replace("(.var 0) (.num 2)", "(.var 0) (.num 3)");
    assert_refused(
        &take_two(""),
        with_its_data,
        &["Strategy.check", "is false"],
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_a_changed_verdict() {
    let change = |file: &str| {
        file.replace("losing [6]", "winning [6]")
            .replace(".second [6]", ".first [6]")
    };
    assert_refused(
        &take_two(""),
        change,
        &["oracle.settles Winner.first [6]", "is false"],
    );
}

fn with_another_reply(file: &str) -> String {
    let last_digit = file
        .find("def replies")
        .map(|at| at + file[at..].find(")\n").unwrap() - 1)
        .unwrap();
    let other = if file[last_digit..].starts_with('1') {
        "2"
    } else {
        "1"
    };
    [&file[..last_digit], other, &file[last_digit + 1..]].concat()
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_a_changed_reply() {
    assert_refused(
        &take_two(""),
        with_another_reply,
        &["Strategy.check", "is false"],
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_a_changed_claim_for_all_sizes() {
    let game = take_two("claim halves: forall n: n / 2 <= n\n");
    let change = |file: &str| {
        file.replace("n / 2 ≤ n", "n / 2 < n")
            .replace(".cmp .le (.op .div", ".cmp .lt (.op .div")
    };
    assert_refused(&game, change, &["follows", "is false"]);
}

#[test]
#[ignore = "needs lean"]
fn lean_refuses_sorry_and_extra_axioms() {
    let proved_by = |file: &str, proof: &str| {
        file.replace("(byLookup sound .second [6] by_kernel) by_unfolding", proof)
    };
    let quietly = |file: &str| {
        proved_by(file, "sorry rfl").replace("warningAsError true", "warningAsError false")
    };
    assert_refused(&take_two(""), quietly, &["sorryAx"]);
    let assumed = |file: &str| proved_by(file, "(byLookup sound .second [6] trusted) by_unfolding");
    let with_axiom = |file: &str| {
        assumed(file).replace(
            "theorem start_1",
            "axiom trusted {b : Bool} : b = true\ntheorem start_1",
        )
    };
    assert_refused(&take_two(""), with_axiom, &["depends on axioms", "trusted"]);
}
