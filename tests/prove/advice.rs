//! Each piece of advice after "undecided", tested by following it.

use crate::common::program::{Folder, Run};

const SQUARES: &str = "heaps\nmove: n -> n - k * k for k in 1..isqrt(n)\n";

fn prove(text: &str, flags: &str) -> Run {
    Folder::with_game(text).run(&format!("prove own.game {flags}"))
}

/// The lines of help in a refusal.
#[track_caller]
fn help(run: &Run) -> String {
    assert_eq!(run.status, 3, "{run:?}");
    let lines = run.stderr.lines().filter(|line| line.starts_with("help: "));
    lines.collect::<Vec<_>>().join("\n")
}

/// The first text in backquotes that starts so.
#[track_caller]
fn quoted(help: &str, start: &str) -> String {
    let mut quotes = help.split('`').skip(1).step_by(2);
    let found = quotes.find(|quote| quote.starts_with(start));
    found
        .unwrap_or_else(|| panic!("no `{start}` in {help}"))
        .into()
}

/// Asserts that the flags which a refusal advises are enough. Gives the refusal.
#[track_caller]
fn follow_flags(text: &str, starved: &str) -> Run {
    let refusal = prove(text, starved);
    prove(text, &quoted(&help(&refusal), "--")).assert_says("Proved");
    refusal
}

#[test]
fn a_table_that_more_work_would_finish_gets_a_flag() {
    let refusal = follow_flags(&format!("{SQUARES}start 9000 10000"), "--steps 100000");
    refusal.assert_fails(3, "no method settled who wins 9000 10000");
    refusal.assert_fails(3, "tried: a table of nim-values: it ");
    refusal.assert_fails(3, "tried: an automaton for all sizes: line 2, column ");
    refusal.assert_fails(3, "should be enough, as there are up to 10,000 heaps");
}

#[test]
fn a_search_that_more_work_would_finish_gets_a_flag() {
    let text = "state a, b\nmove: a -> a - k * k for k in 1..isqrt(a)\n\
        move: a, b -> a - 1, b - k * k for k in 1..isqrt(b)\nstart 150 200";
    let refusal = follow_flags(text, "--steps 20000");
    refusal.assert_fails(3, "tried: a search: it met ");
    refusal.assert_fails(3, "should be enough, as there are up to 30,351 positions");
    let solved = Folder::with_game(text).run("solve own.game --steps 20000");
    assert_eq!(help(&solved), help(&refusal));
}

#[test]
fn a_stated_period_tells_how_much_work_is_needed() {
    let text = "heaps\nmove octal 0.156\nclaim c: periodic(349, 3479)";
    follow_flags(text, "--steps 100000").assert_fails(3, "show no period up to heap");
}

#[test]
fn a_finite_game_is_never_told_to_add_a_bound() {
    let race = "state s where s <= 10000000\nmove: s -> s + k for k in 1..10\nstart 0";
    // The search stops before it sees how far the sizes grow, and after.
    for starved in ["--steps 50000", "--steps 1000000"] {
        let refusal = follow_flags(race, starved);
        assert!(!refusal.stderr.contains("bound"), "{}", refusal.stderr);
    }
}

#[test]
fn a_bound_settles_a_game_that_keeps_growing() {
    let game = |bound: &str| format!("state n {bound}\nmove: n -> n + 1 + isqrt(n) % 2\nstart 1");
    let help = help(&prove(&game(""), "--steps 1000000"));
    prove(&game(&quoted(&help, "where")), "--steps 1000000").assert_says("Proved");
}

#[test]
fn a_rule_that_is_not_found_can_be_stated() {
    let text = "state n\nmove: n -> n - k for k in 1..100\nstart 1000000000000\n";
    let limit = "--steps 12000000";
    let claim = quoted(&help(&prove(text, limit)), "claim");
    let claim = claim.replace('…', "n % 101 == 0");
    prove(&format!("{text}{claim}"), limit).assert_says("claim rule: true");
}

#[test]
fn a_long_row_can_be_given_a_plan_or_a_winner() {
    let rules =
        "row of empty, full\nmove: cell[i] -> full for i in 1..length if cell[i] == empty\n";
    let text = format!("{rules}start 100 x empty");
    let limit = "--steps 200000000";
    let help = help(&prove(&text, limit));
    let plan = quoted(&help, "claim").replace('…', "count % 2 == length % 2");
    prove(&format!("{text}\n{plan}"), limit).assert_says("claim plan: true");
    let winner = quoted(&help, "won by second");
    prove(&format!("{text} {winner}"), limit).assert_says("a plan for every size");
}

#[test]
fn a_claim_beyond_automata_can_be_given_a_range() {
    let game = |forall: &str| format!("{SQUARES}claim c: {forall}");
    let holds = "losing(n) implies winning(n + 1)";
    let limit = "--steps 1000000";
    let help = help(&prove(&game(&format!("forall n: {holds}")), limit));
    assert!(
        help.contains("beyond winproof") && !help.contains("--"),
        "{help}"
    );
    let ranged = quoted(&help, "forall").replace('…', holds);
    prove(&game(&ranged), limit).assert_says("claim c: true");
}

#[test]
fn a_long_range_can_be_dropped_only_where_a_rule_would_decide_it() {
    let ranged = "claim c: forall n in 0..1000000000: winning(3 * n + 1) or n >= 0";
    let simple = "heaps\nmove: n -> n - k for k in 1..2\n";
    let limit = "--steps 10000000";
    let advice = quoted(&help(&prove(&format!("{simple}{ranged}"), limit)), "forall");
    let claim = advice.replace('…', "winning(3 * n + 1)");
    prove(&format!("{simple}claim c: {claim}"), limit).assert_says("claim c: true");
    assert!(!help(&prove(&format!("{SQUARES}{ranged}"), limit)).contains("implies"));
}

#[test]
fn independent_heaps_can_be_spelt_as_plain_heaps() {
    let plain = format!("{SQUARES}start 500 600 700 800");
    let limit = "--steps 5000000";
    let help = help(&prove(&plain.replace("heaps", "heaps 4"), limit));
    assert!(help.contains("write plain `heaps`"), "{help}");
    prove(&plain, limit).assert_says("Proved");
}

#[test]
fn a_hopeless_start_gets_no_flag() {
    let limit = "--steps 1000000";
    let help = help(&prove(&format!("{SQUARES}start 100000000000000"), limit));
    assert!(
        help.contains("beyond winproof") && !help.contains("--"),
        "{help}"
    );
    prove(&format!("{SQUARES}start 1000"), limit).assert_says("Proved");
}
