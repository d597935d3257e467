//! Boards, runs of cells, quotients, numerations and automata on rows that are too large.

use super::{assert_refused, limits};
use crate::common::program::{Folder, Run};
use serde_json::{Value, json};

const HEAPS: &[&str] = &["--max-heaps"];
const TRACKS: &[&str] = &["--max-tracks"];
const WORK: &[&str] = &["--steps", "--memory"];

const FOR_A_START: &[&str] = &["prove", "solve", "explain", "play", "random"];
const FOR_ALL_SIZES: &[&str] = &["prove", "discover"];

const ROW: &str =
    "row of empty, full\nmove: cell[i] -> full for i in 1..length if cell[i] == empty\n";
const TAKE_ONE: &str = "heaps\nmove: n -> n - 1\nmisere\nstart 1";

fn board(side: u64) -> String {
    format!(
        "def n = {side}\nboard n x n of empty, full\n\
         move: cell[each a, each b] -> if a >= r and b >= c then full else cell[a, b]\n  \
         for r in 1..n, c in 1..n if cell[r, c] == empty\nmisere\n"
    )
}

fn run(folder: &Folder, command: &str) -> Run {
    let limits = limits();
    let (steps, memory) = (limits.steps, limits.memory);
    folder.run(&format!("{command} --steps {steps} --memory {memory}"))
}

/// What the first command says.
#[track_caller]
fn solver_refuses(game: &str, commands: &[&str], flags: &[&str]) -> String {
    let folder = Folder::with_game(game);
    let refusal = |command| {
        let run = run(&folder, &format!("{command} own.game"));
        assert_refused(Some(run.status), &run.stderr, flags);
        assert!(!folder.path("own.json").exists());
        run.stderr
    };
    Vec::from_iter(commands.iter().map(refusal)).remove(0)
}

/// The verifier, and the commands that run it first.
#[track_caller]
fn checkers_refuse(game: &str, evidence: &[Value], flags: &[&str]) {
    let certificate =
        json!({"format": "winproof/1", "game": game, "evidence": evidence}).to_string();
    let failure = winproof::verify(&certificate, &limits()).err().expect(game);
    assert_refused(Some(failure.status().into()), &failure.to_string(), flags);
    let folder = Folder::new();
    std::fs::write(folder.path("own.json"), certificate).unwrap();
    for command in ["publish own.json", "export own.json --to dot"] {
        let run = run(&folder, command);
        assert_refused(Some(run.status), &run.stderr, flags);
    }
}

#[test]
fn too_many_cells_are_refused_however_they_are_written() {
    for game in [
        board(1000) + "start 1000000 x empty",
        board(4_000_000_000) + "claim c: in every position: losing or winning",
        "row 1000000\nmove: cell[1] -> 0\nstart (1000 * 1000) x 1".into(),
        format!("{ROW}start 1000000000 x empty"),
        format!("{ROW}start 60000 x empty, 60000 x full"),
    ] {
        checkers_refuse(&game, &[], HEAPS);
        solver_refuses(&game, FOR_A_START, HEAPS);
    }
    solver_refuses(&board(1000), &["table --up-to 2", "discover"], HEAPS);
    solver_refuses(ROW, &["solve --start 1000000000x0"], HEAPS);
    for statement in ["claim c", "ask a"] {
        let game = format!("{ROW}{statement}: losing(1000000000 x empty)");
        checkers_refuse(&game, &[], HEAPS);
        solver_refuses(&game, &["prove", "explain"], HEAPS);
    }
}

#[test]
fn raising_the_limit_on_cells_meets_that_on_memory() {
    let game = format!("{ROW}start 1000000000 x empty");
    solver_refuses(&game, &["prove --max-heaps 1000000000"], &["--memory"]);
}

#[test]
fn a_board_just_within_the_limit_is_refused_with_true_advice() {
    let game = board(300) + "start (n * n) x empty";
    let node = json!({"kind": "strategy", "nodes": [["90000 x 0", []]]});
    checkers_refuse(&game, &[node], WORK);
    let said = solver_refuses(&game, FOR_A_START, WORK);
    assert!(!said.contains("kept growing"), "{said}");

    let game = board(300) + "claim c: in every position: losing or winning";
    let said = solver_refuses(&game, FOR_ALL_SIZES, TRACKS);
    assert!(!said.contains("a higher `--max-tracks`"), "{said}");
    assert!(said.contains("particular positions"), "{said}");
}

#[test]
fn a_huge_quotient_is_refused() {
    let (states, classes) = match limits().steps < 1_000_000_000 {
        true => (100_000, 256),
        false => (1_000_000, 2048),
    };
    let counter = (0..states).map(|state| [state, (state + 1) % states]);
    let odd = Vec::from_iter((1..states).step_by(2));
    let many_states = json!({"kind": "quotient", "classes": [0, 1], "accepting": odd, "transitions": Vec::from_iter(counter)});
    let sums = (0..classes).map(|a| Vec::from_iter((0..classes).map(|b| a ^ b)));
    let many_classes = json!({"kind": "quotient", "classes": [0, 1], "accepting": [1], "transitions": Vec::from_iter(sums)});
    checkers_refuse(TAKE_ONE, &[many_states], WORK);
    checkers_refuse(TAKE_ONE, &[many_classes], WORK);

    let nim = "heaps\nmove: n -> k for k in 0..n - 1\nmisere\nstart 30x100000 29x77777";
    solver_refuses(nim, &["prove", "solve", "discover"], WORK);
    let wild = "heaps\nmove octal 0.007\nmisere\nclaim c: periodic(5, 100)";
    solver_refuses(wild, FOR_ALL_SIZES, WORK);
}

#[test]
fn a_numeration_in_which_no_automaton_adds_is_refused() {
    let game = "numeration 3, 0, 0, 3\nheaps 1\nmove: n -> n - lowest(n) if n > 0\nclaim c: forall a, b: shift(a + b) >= a";
    checkers_refuse(game, &[], WORK);
    solver_refuses(game, FOR_ALL_SIZES, WORK);

    let wide = "numeration 65535, 65535\nheaps 1\nmove: n -> n - lowest(n) if n > 0\nclaim c: forall a: losing(a) or winning(a)";
    let set = json!({"kind": "losing_set_in", "numeration": [65535, 65535], "digits": "msd", "measure": ["total"], "accepting": [], "transitions": [[0]]});
    checkers_refuse(wide, &[set], TRACKS);
    let said = solver_refuses(wide, FOR_ALL_SIZES, TRACKS);
    assert!(
        said.starts_with("undecided: no rule for all sizes"),
        "{said}"
    );
}

#[test]
fn a_row_automaton_that_explodes_is_refused() {
    let nothing = json!({"kind": "invariant", "promise": "cannot win", "parts": [{"beside": [], "accepting": [0], "transitions": [[1, 1], [1, 1]]}]});
    let far_apart = "row of a, b\nmove: cell[i], cell[i + 30] -> b, b for i in 1..length if cell[i] == a == cell[i + 30]\n";
    for game in [
        format!(
            "{ROW}claim c: in every position: (exists i in 1..length: cell[i] == cell[i + 40] == full) implies losing or winning"
        ),
        format!(
            "{ROW}claim c: in every position: count % 1000003 == 0 and length % 999983 == 0 implies losing"
        ),
        format!("{far_apart}claim c: forall n: n > 100 implies losing(n x a) or winning(n x a)"),
    ] {
        checkers_refuse(&game, std::slice::from_ref(&nothing), WORK);
        solver_refuses(&game, FOR_ALL_SIZES, WORK);
    }
}

#[test]
fn only_one_method_fails_with_every_step() {
    let game = format!(
        "{ROW}claim c: in every position: count % 1000003 == 0 and length % 999983 == 1 implies losing or winning"
    );
    let said = solver_refuses(&game, &["prove"], WORK);
    assert!(
        said.contains("a plan for rows of any length: it used up its share"),
        "{said}"
    );
}
