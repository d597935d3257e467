//! Misère games of any number of heaps, by their quotients.

use crate::common::dice::Dice;
use crate::common::program::Folder;
use serde_json::{Value, json};
use std::collections::HashMap;
use winproof::{Limits, Options, Winner};

fn fixture(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read_to_string(format!("{root}/tests/fixtures/misere/{name}.game")).unwrap()
}

fn quotient_of(report: &Value) -> Value {
    let mut pieces = report["evidence"].as_array().unwrap().iter();
    pieces
        .find(|piece| piece["kind"] == "quotient")
        .unwrap()
        .clone()
}

#[test]
fn the_smallest_quotient_and_its_period_are_found() {
    let kayles = include_str!("../games/misere-kayles.game").to_string();
    for (game, states, period) in [
        (fixture("le-monde-950"), 6, 2),
        (fixture("octal-75"), 8, 2),
        (fixture("octal-123"), 20, 5),
        (fixture("octal-15"), 42, 10),
        (kayles, 40, 12),
    ] {
        let report = Folder::with_game(&game).run("prove own.game --json").json();
        assert_eq!(
            quotient_of(&report),
            json!({"kind": "quotient", "states": states, "period": period})
        );
    }
}

#[test]
fn with_no_period_the_quotient_reaches_the_heaps_that_are_asked_about() {
    let game = "heaps\nmove octal 0.07\nmisere\nstart 100x20 99x17\nclaim c: forall n in 22..24: losing(n) iff n == 22";
    let report = Folder::with_game(game).run("prove own.game --json").json();
    assert_eq!(
        quotient_of(&report),
        json!({"kind": "quotient", "states": 24})
    );
}

/// Whether the player to move loses, by trying everything.
fn loses(game: &winproof::Game, heaps: Vec<i64>, known: &mut HashMap<Vec<i64>, bool>) -> bool {
    if let Some(answer) = known.get(&heaps) {
        return *answer;
    }
    let options = game.options(&heaps).unwrap();
    let answer =
        !options.is_empty() && !options.into_iter().any(|option| loses(game, option, known));
    known.insert(heaps, answer);
    answer
}

#[test]
fn random_octal_games_agree_with_brute_force_on_positions_that_were_never_named() {
    let mut dice = Dice::new(16);
    let mut compared = 0;
    for _ in 0..25 {
        let code: String = (0..3).map(|_| dice.between(0, 7).to_string()).collect();
        let rules = format!("heaps\nmove octal 0.{code}\nmisere\n");
        let mut options = Options::default();
        options.by = Some(winproof::Method::Rule);
        options.limits.steps = 3_000_000;
        let game = winproof::parse(&format!("{rules}start 50x7")).unwrap();
        let Ok(mut proof) = winproof::prove(&game, &options) else {
            continue;
        };
        proof.certificate.game = rules
            + &(0..=7)
                .map(|total| format!("start total {total}\nstart 7 6 {total}\n"))
                .collect::<String>();
        let mut known = HashMap::new();
        for (position, winner) in winproof::verify(&proof.to_json(), &Limits::DEFAULT)
            .unwrap()
            .starts
        {
            assert_eq!(
                winner == Winner::Second,
                loses(&game, position.clone(), &mut known),
                "0.{code} {position:?}"
            );
        }
        compared += 1;
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn solve_gives_winning_moves_from_many_heaps_and_from_huge_ones() {
    for (name, start) in [
        (
            "octal-123",
            (1..=100)
                .map(|size| size.to_string())
                .collect::<Vec<_>>()
                .join(","),
        ),
        ("octal-75", "1000000,999999,12".into()),
        ("octal-75", format!("3,{}", "8".repeat(40))),
        ("le-monde-950", format!("1,2,{}", "7".repeat(40))),
    ] {
        let folder = Folder::with_game(&fixture(name));
        let solve = |start: &str| {
            let run = crate::common::program::winproof(
                &folder.path(""),
                &["solve", "own.game", "--json", "--start", start],
            );
            run.json()["starts"][0].clone()
        };
        let answer = solve(&start.replace(',', " "));
        assert_eq!(answer["winner"], "first", "{name}");
        assert_eq!(
            solve(answer["winning_moves"][0].as_str().unwrap())["winner"],
            "second",
            "{name}"
        );
    }
}

#[test]
fn a_false_period_is_refuted() {
    let folder =
        Folder::with_game(&fixture("octal-75").replace("periodic(2, 8)", "periodic(2, 7)"));
    folder.run("prove own.game").assert_fails(
        1,
        "not every heap from 7 on plays like the heap that is 2 larger",
    );
}

#[test]
fn the_solution_says_how_to_play_from_the_quotient() {
    let tame = Folder::with_game(&fixture("le-monde-950")).run("explain own.game");
    tame.assert_says("except near the end");
    let wild = Folder::with_game(&fixture("octal-123"))
        .run("explain own.game --json")
        .json();
    let rule = wild["rule"].as_str().unwrap();
    assert!(
        rule.contains("ends in a safe row") && !wild.to_string().contains("nim-"),
        "{wild}"
    );
}

#[test]
fn discover_finds_the_quotient_and_walnut_declines_it() {
    let folder = Folder::with_game("heaps\nmove octal 0.75\nmisere\n");
    folder
        .run("discover own.game")
        .assert_says("a misère quotient of 8 states");
    folder
        .run("export own.json --to walnut -o out")
        .assert_fails(3, "`quotient` evidence is not supported");
}
