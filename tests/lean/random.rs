//! Random games and claims, exported and then checked by Lean.

use super::merged::assert_all_accepted;
use super::{export, prove, run_export};
use crate::common::dice::Dice;
use crate::common::expressions::Scope;
use crate::common::games::{RandomGame, Shape};

/// Whether the export takes a certificate. It may decline, but not fail in any other way.
fn is_for_lean(certificate: &str) -> bool {
    let (output, _) = run_export(certificate, &[]);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() || message.contains("cannot export to Lean"),
        "{message}"
    );
    output.status.success()
}

/// A random game, with each random claim or its negation, if either can be proved.
fn certificate(seed: u64) -> String {
    let (game, dice) = (RandomGame::new(seed), &mut Dice::new(seed + 1_000_000));
    let scope = |automatic| {
        Scope {
            automatic,
            ..Scope::default()
        }
        .with("x")
        .with("y")
    };
    let mut claims = vec![
        format!(
            "(sum x in -2..3, y in {{0, 5}}: {}) % 2 == 0",
            scope(false).number(dice, 3)
        ),
        format!("forall x: exists y: {}", scope(true).condition(dice, 2)),
    ];
    if game.falls && game.automatic {
        let count = if let Shape::Fixed(count) | Shape::State(count) = game.shape {
            count
        } else {
            2
        };
        claims.push(format!(
            "forall x: exists y: losing({})",
            ["x", "y", "x / 2"][..count].join(", ")
        ));
    }
    let mut text = game.text();
    let mut proved = prove(&text).unwrap();
    for (number, claim) in claims.iter().enumerate() {
        let [stated, negated] =
            ["", "not "].map(|sign| format!("{text}claim c{number}: {sign}({claim})\n"));
        let (extended, certificate) = match prove(&stated) {
            Ok(certificate) => (stated, certificate),
            Err(1) => (negated.clone(), prove(&negated).unwrap()),
            Err(status) => {
                assert_eq!(status, 3, "{stated}");
                continue;
            }
        };
        if is_for_lean(&certificate) {
            (text, proved) = (extended, certificate);
        }
    }
    proved
}

fn seeds() -> std::ops::Range<u64> {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("FIRST_SEED", 0);
    first..first + setting("SEEDS", 12)
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_random_games() {
    let files: Vec<String> = seeds().map(|seed| export(&certificate(seed))).collect();
    assert_all_accepted(&files);
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_random_puzzles() {
    let file = |seed| export(&prove(&RandomGame::puzzle(seed).text()).unwrap());
    assert_all_accepted(&seeds().map(file).collect::<Vec<_>>());
}
