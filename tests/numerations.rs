//! Games whose rules are in other digits than binary, in every command.

use crate::common::analysis::Analysis;
use crate::common::program::Folder;
use num_bigint::BigUint;
use serde_json::json;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, Limits, Winner, verify};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn game(name: &str) -> String {
    read(&format!("tests/fixtures/numerations/{name}.game"))
}

/// With no claims, and nothing that speaks of digits.
fn rules_of(name: &str) -> String {
    let hints = ["claim", "  ", "numeration", "def golden", "def vile"];
    let text = game(name);
    let rules = text
        .lines()
        .filter(|line| !hints.iter().any(|hint| line.starts_with(hint)));
    rules.map(|line| format!("{line}\n")).collect()
}

fn proved(text: &str) -> Folder {
    let folder = Folder::with_game(text);
    folder.run("prove own.game").text();
    folder
}

/// Checks a certificate against a game, and against the tests' own analysis of everything below a start.
fn assert_right(json: &str, game: &str, start: &str) {
    let mut certificate = Certificate::from_json(json, &Limits::DEFAULT).unwrap();
    certificate.game = game.into();
    let verified = verify(&certificate, &Limits::DEFAULT).unwrap();
    let budget = Budget::new(Limits::DEFAULT);
    let rules = Rules::new(&verified.game, &budget);
    let winners = Analysis::of(&format!("{game}start {start}\n")).winners;
    assert!(winners.values().any(|winner| *winner == Winner::Second));
    for (position, winner) in winners {
        assert_eq!(
            verified.facts.winner(&rules, &position).unwrap(),
            Some(winner),
            "{position:?}"
        );
    }
}

#[test]
fn games_prove_as_written() {
    for (name, start) in [
        ("wythoff", "14 20"),
        ("wythoff-misere", "14 20"),
        ("wythoff-terminal", "14 20"),
        ("wythoff-a2", "9 14"),
        ("fibonacci-nim", "30 29"),
        ("mark-3", "100"),
    ] {
        let json = proved(&game(name)).read("own.json");
        assert!(json.contains(r#""kind": "losing_set_in""#), "{name}");
        assert_right(&json, &game(name), start);
    }
}

#[test]
fn the_two_large_certificates_prove_their_games() {
    for name in ["wythoff-value-1", "wythoff-pass"] {
        assert_right(
            &read(&format!("certificates/{name}.json")),
            &game(name),
            "16 22 1",
        );
    }
}

#[test]
fn a_wrong_rule_is_refuted_where_it_first_fails() {
    let wrong = game("wythoff").replace(
        "iff a == golden(b - a)",
        "iff a == golden(b - a) and a != 100",
    );
    Folder::with_game(&wrong)
        .run("prove own.game")
        .assert_fails(1, "100 162");
}

#[test]
fn discovery_finds_the_digits_and_says_the_rule() {
    for (name, word, words) in [
        (
            "wythoff",
            json!([1, 1]),
            "b has the digits of a with a 0 put after them",
        ),
        (
            "wythoff-terminal",
            json!([1, 1]),
            "the next difference b - a is 1 more than the last",
        ),
        (
            "fibonacci-nim",
            json!([1, 1]),
            "n is 0, or limit is less than the place value",
        ),
        (
            "wythoff-a2",
            json!([2, 1]),
            "the places are worth 1, 3, 7, 17",
        ),
        (
            "mark-3",
            json!([3]),
            "written in base 3, ends in an odd number of zeros",
        ),
    ] {
        let report = Folder::with_game(&rules_of(name))
            .run("discover own.game --json")
            .json()
            .to_string();
        assert!(
            report.contains(&format!(r#""numeration":{word}"#)),
            "{report}"
        );
        assert!(report.contains(words), "{report}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn the_costlier_games_are_proved_and_discovered() {
    for (name, start, words) in [
        ("raleigh", "5 7 9", "for one of m = 0, 1, 2"),
        ("splythoff", "14 20", "shift(shift(m))"),
        ("wythoff-s2-t1", "9 14", "ends in an even number of zeros"),
    ] {
        assert_right(&proved(&game(name)).read("own.json"), &game(name), start);
        Folder::with_game(&rules_of(name))
            .run("discover own.game")
            .assert_says(words);
    }
    for name in ["wythoff-value-1", "wythoff-pass"] {
        assert_eq!(
            proved(&game(name)).read("own.json"),
            read(&format!("certificates/{name}.json"))
        );
    }
}

#[test]
fn solve_answers_for_a_hundred_digits() {
    // The pair whose difference is k starts with (k + √(5k²)) / 2, rounded down.
    let k = BigUint::from(10u8).pow(100);
    let a = (&k + (&k * &k * 5u8).sqrt()) / 2u8;
    let b = &a + &k;
    let folder = Folder::with_game(&rules_of("wythoff"));
    let solved = |a: &BigUint, b: &BigUint| {
        folder
            .run(&format!("solve own.game --start {a},{b} --json"))
            .json()
            .to_string()
    };
    assert!(solved(&a, &b).contains(r#""winner":"second""#));
    let above = solved(&(&a + 7u8), &(&b + 7u8));
    assert!(
        above.contains(r#""winner":"first""#) && above.contains(&format!("{a} {b}")),
        "{above}"
    );
}

#[test]
fn nim_values_are_found_in_other_digits() {
    let mark = "heaps\nmove: n -> n - k for k in 1..2\nmove: n -> n / 3\n";
    let folder = Folder::with_game(mark);
    folder.run("discover own.game").assert_says("base 3");
    assert_right(&folder.read("own.json"), mark, "11 28");
}

#[test]
fn the_write_up_teaches_the_digits() {
    let folder = proved(&game("wythoff"));
    let example = "20 = 13 + 5 + 2 is written 101010";
    folder.run("explain own.json").assert_says(example);
    let page = folder
        .run("publish own.json --to md -o own.md")
        .text()
        .to_owned()
        + &folder.read("own.md");
    for words in [
        example,
        "in Fibonacci digits, one column of digits at a time",
        "map.svg",
    ] {
        assert!(page.contains(words), "no `{words}` in {page}");
    }
    folder
        .run("export own.json --to dot -o -")
        .assert_says("in Fibonacci digits");
}

#[test]
fn walnut_gets_its_own_systems_and_the_rest_are_declined() {
    for (name, system) in [("wythoff", "?msd_fib "), ("mark-3", "?msd_3 ")] {
        let folder = proved(&game(name));
        folder.run("export own.json --to walnut -o w").text();
        assert!(folder.read("w/Command Files/own.txt").contains(system));
    }
    let pell_like = proved(&game("wythoff-a2"));
    pell_like
        .run("export own.json --to walnut -o w")
        .assert_fails(3, "`numeration 2, 1` is not supported");
}
