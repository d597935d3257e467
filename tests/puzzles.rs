//! The two Le Monde puzzles.

use crate::common::program::winproof;
use serde_json::{Value, json};
use std::path::Path;
use winproof::{Limits, Verified, Winner};

const PUZZLE_950: &str = include_str!("../games/le-monde-950.game");

/// Proves with the given arguments, and returns the size of the certificate and what the verifier makes of it.
fn proved(arguments: &[&str]) -> (usize, Verified) {
    let run = winproof(Path::new("."), &[&["prove", "-o", "-"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    (
        run.stdout.len(),
        winproof::verify(&run.stdout, &Limits::DEFAULT).unwrap(),
    )
}

fn kinds(verified: &Verified) -> Vec<&str> {
    verified
        .evidence
        .iter()
        .map(|summary| summary.kind)
        .collect()
}

#[test]
fn bob_wins_puzzle_950_with_a_small_strategy_and_the_values_of_all_sizes() {
    let (bytes, verified) = proved(&["le-monde-950"]);
    assert_eq!(
        (verified.starts[0].0.len(), verified.starts[0].1),
        (38, Winner::Second)
    );
    assert_eq!(kinds(&verified), ["strategy", "nim_values"]);
    assert_eq!(verified.claims, ["values"]);
    assert!(verified.evidence[0].positions.unwrap() <= 4500 && bytes <= 600_000);
}

#[test]
fn by_nim_values_the_certificate_is_tiny() {
    let (bytes, verified) = proved(&["le-monde-950", "--by", "nim-values"]);
    assert_eq!(
        (kinds(&verified), verified.starts[0].1),
        (vec!["nim_values"], Winner::Second)
    );
    assert!(bytes < 2000);
}

#[test]
fn large_starts_follow_from_the_nim_values() {
    for (start, winner) in [
        ("10x1 18 24 28 20", Winner::Second),
        ("1000000 999999 3", Winner::First),
    ] {
        let (_, verified) = proved(&["le-monde-950", "--start", start]);
        assert_eq!(
            (kinds(&verified), verified.starts[0].1),
            (vec!["nim_values"], winner)
        );
    }
}

#[test]
fn bob_also_wins_if_the_last_token_loses() {
    let misere = PUZZLE_950[..PUZZLE_950.find("claim").unwrap()].to_string() + "misere\n";
    let proof = winproof::prove(&winproof::parse(&misere).unwrap(), &Default::default()).unwrap();
    assert_eq!(
        (kinds(&proof.verified), proof.verified.starts[0].1),
        (vec!["strategy"], Winner::Second)
    );
}

#[test]
fn the_boxes_have_a_strategy_for_85_starts_and_a_rule_of_three_states() {
    let (_, verified) = proved(&["three-boxes"]);
    assert_eq!(
        verified
            .starts
            .iter()
            .filter(|(_, winner)| *winner == Winner::First)
            .count(),
        85
    );
    assert_eq!(kinds(&verified), ["strategy", "losing_set"]);
    assert_eq!(
        (verified.evidence[1].states, verified.claims.len()),
        (Some(3), 5)
    );
}

#[test]
fn solve_lists_every_winning_move_however_the_position_is_spelt() {
    for start in [
        "4 8 20",
        "(20,8,4)",
        "{4,8,20}",
        "[4, 20, 8]",
        "<8,4,20>",
        "4-8-20",
    ] {
        let run = winproof(
            Path::new("."),
            &["solve", "three-boxes", "--json", "--start", start],
        );
        let expected = json!({"starts": [{"position": "4 8 20", "winner": "first", "winning_moves": ["4 4 4", "4 4 20"]}]});
        assert_eq!(
            (
                run.status,
                serde_json::from_str::<Value>(&run.stdout).unwrap()
            ),
            (0, expected),
            "{start}"
        );
    }
}
