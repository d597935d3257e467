//! `winproof random`, against published figures and games small enough to work out on paper.

use crate::common::program::{Folder, Run};
use serde_json::{Value, json};

/// Runs on a catalogue game, or on the text of one.
fn run(game: &str, flags: &str) -> Run {
    Folder::with_game(game).run(&format!(
        "random {} {flags}",
        if game.contains('\n') { "own" } else { game }
    ))
}

fn report(game: &str, flags: &str) -> Value {
    run(game, &format!("--json {flags}")).json()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= within,
        "{found} is not {expected}"
    );
}

const BLOG: &str = "--amounts binomial --deal multinomial";

#[test]
fn the_branching_process_of_the_three_boxes() {
    let found = report("three-boxes", BLOG);
    assert_near(&found["mean"], 6.32283598268, 1e-11);
    for (moves, probability) in [("5", 0.19901929), ("6", 0.24351757), ("7", 0.20882878)] {
        assert_near(&found["lengths"][moves], probability, 1e-8);
    }
    let text = run("three-boxes", BLOG).stdout;
    assert!(
        text.contains(&format!("    6  0.24351757  {}\n", "█".repeat(48))),
        "{text}"
    );
    assert!(
        text.contains("Mean: 6.32283598268 moves (exact)."),
        "{text}"
    );
}

#[test]
fn samples_follow_the_seed_and_agree_with_the_exact_answer() {
    let sampled = |seed| {
        report(
            "three-boxes",
            &format!("{BLOG} --samples 10000 --seed {seed}"),
        )
    };
    assert_eq!(sampled(1), sampled(1));
    assert_ne!(sampled(1)["lengths"], sampled(2)["lengths"]);
    assert_near(&sampled(1)["mean"], 6.32283598268, 0.05);
    for game in ["kayles", "chopsticks", "misere-nim", "wythoff"] {
        let (exact, sampled) = (report(game, ""), report(game, "--samples 1500"));
        let mean = exact["mean"].as_f64().unwrap();
        assert_near(&sampled["mean"], mean, 0.06 * mean);
        assert_near(
            &sampled["first_wins"],
            exact["first_wins"].as_f64().unwrap(),
            0.04,
        );
    }
}

#[test]
fn independent_heaps_give_what_the_whole_chain_gives() {
    for rules in [
        "move octal 0.137",
        "move: n -> n - k for k in 1..n\nmove: n -> k, n - k for k in 1..n - 1\nmisere",
    ] {
        let game = format!("heaps\n{rules}\nstart 3 3 7\nstart 0\n");
        // An ending that never holds is enough to tie the heaps together.
        let [quick, whole] = [game.clone(), game + "lose if false\n"]
            .map(|game| report(&game, "--amounts binomial"));
        assert_near(
            &quick["first_wins"],
            whole["first_wins"].as_f64().unwrap(),
            1e-12,
        );
        assert_near(&quick["mean"], whole["mean"].as_f64().unwrap(), 1e-12);
        for (moves, probability) in whole["lengths"].as_object().unwrap() {
            assert_near(
                &quick["lengths"][moves],
                probability.as_f64().unwrap(),
                1e-12,
            );
        }
    }
    // Of the 100 tokens, the 62 that are not last in their pile are each set aside half of the time.
    assert_near(&report("le-monde-950", "")["mean"], 131.0, 1e-9);
    assert_near(
        &report("heaps\nmove: n -> k for k in 0..1\nstart 1\n", "")["mean"],
        2.0,
        1e-12,
    );
}

#[test]
fn equal_heaps_count_separately() {
    // Emptying a heap of 1 goes on; touching the heap of 5 ends the game.
    let found = report(
        "heaps\nmove: n -> n - 1\nlose if largest == 4\nstart 1 1 5\n",
        "",
    );
    assert_near(&found["lengths"]["1"], 1.0 / 3.0, 1e-15);
}

#[test]
fn a_line_is_chosen_before_its_result_and_only_if_it_has_one() {
    let game = "state n\nmove: n -> 0 if n == 9\nmove: n -> k for k in 1..3 if n == 9\nmove: n -> 0 if n == 99\n\
                move: n -> n - 1 if n < 9\nstart 9\n";
    let found = report(game, "");
    assert_near(&found["lengths"]["1"], 0.5, 1e-15);
    assert_near(&found["lengths"]["4"], 1.0 / 6.0, 1e-15);
    assert_eq!(
        report(game, "--amounts binomial")["lengths"],
        json!({"1": 0.5, "2": 0.125, "3": 0.25, "4": 0.125})
    );
}

#[test]
fn an_octal_code_is_one_line() {
    // From a heap of 3 the results are 2, then 1 1, then 1.
    let found = report(
        "heaps\nmove octal 0.77\nlose if total < 3 and count == 2\nstart 3\n",
        "",
    );
    assert_near(&found["lengths"]["1"], 1.0 / 3.0, 1e-15);
    let lopsided = report(
        "heaps\nmove octal 0.77\nlose if total < 5 and count == 1\nstart 5\n",
        "",
    );
    assert_near(&lopsided["lengths"]["1"], 2.0 / 7.0, 1e-15);
}

#[test]
fn a_deal_into_named_heaps_is_multinomial() {
    let found = report(
        "state a, b\nmove: a -> a - 1\nstart total 2\n",
        "--deal multinomial",
    );
    assert_eq!(found["lengths"], json!({"0": 0.25, "1": 0.5, "2": 0.25}));
    assert_eq!(found["first_wins"], 0.5);
}

#[test]
fn play_that_can_repeat_still_has_a_mean() {
    let game = "state n\nmove: n -> k for k in 0..1 if n == 1\nstart 1\n";
    let found = report(game, "");
    assert_near(&found["mean"], 2.0, 1e-12);
    assert_eq!(
        (&found["repeats"], &found["endless"]),
        (&json!(true), &json!(0.0))
    );
    assert!(run(game, "").stdout.contains("Play need not end"));
}

#[test]
fn play_that_gets_trapped_has_no_mean() {
    let game = "state n\nmove: n -> k for k in {0, 2} if n == 1\nmove: n -> n if n == 2\nstart 1\n";
    for (flags, within) in [("", 0.0), ("--samples 1000", 0.06)] {
        let found = report(game, flags);
        assert_eq!(found["mean"], Value::Null);
        assert_near(&found["endless"], 0.5, within);
        assert!(run(game, flags).stdout.contains("goes on for ever"));
    }
}

#[test]
fn what_does_not_apply_is_refused_with_the_reason() {
    let runaway = "state n\nmove: n -> n + 1\nstart 1\n";
    for (game, flags, status, reason) in [
        (runaway, "--steps 100000", 3, "--samples"),
        (
            runaway,
            "--steps 100000 --samples 5",
            3,
            "very long or never ends",
        ),
        ("treblecross", "", 2, "--start"),
        ("nim", "--deal multinomial", 2, "fixed number of heaps"),
        ("wythoff", "--deal multinomial", 2, "`start total`"),
        ("nim", "-o nim.game", 2, ".svg"),
    ] {
        run(game, flags).assert_fails(status, reason);
    }
}

#[test]
fn the_picture_has_a_bar_for_each_length() {
    let svg = run(
        "state a, b\nmove: a -> a - 1\nstart total 2\n",
        "--deal multinomial -o -",
    )
    .stdout;
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert_eq!(svg.matches("<rect").count(), 3);
    assert!(
        svg.contains("<title>1: 50.00%</title>") && svg.contains("1.00 moves on average"),
        "{svg}"
    );
}
