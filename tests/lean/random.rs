//! Random games and claims, exported and then checked by Lean all in one file, so that the checker is proved once.

use super::{export, lean, read};
use crate::common::dice::Dice;
use crate::common::expressions::Scope;
use crate::common::games::{RandomGame, Shape};
use assert_cmd::cargo::cargo_bin_cmd;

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

/// Whether the export knows each kind of evidence in a certificate.
fn is_for_lean(certificate: &str) -> bool {
    let certificate: serde_json::Value = serde_json::from_str(certificate).unwrap();
    let mut pieces = certificate["evidence"].as_array().unwrap().iter();
    let known = ["strategy", "draws", "nim_table", "nim_values", "losing_set"];
    pieces.all(|piece| known.iter().any(|kind| piece["kind"] == *kind))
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

fn between<'a>(file: &'a str, from: &str, to: &str) -> &'a str {
    &file[file.find(from).unwrap()..file.find(to).unwrap()]
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_random_games() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("FIRST_SEED", 0);
    let files: Vec<String> = (first..first + setting("SEEDS", 12))
        .map(|seed| export(&certificate(seed)))
        .collect();
    let mut merged = between(&files[0], "set_option", "/-! ## Winning").to_owned();
    merged += &["Play", "Functions"]
        .map(|part| read(&format!("src/report/export/lean/library/{part}.lean")))
        .concat();
    merged += between(&files[0], "/-! ## The checker", "-- one check at a time");
    for file in &files {
        for part in
            between(file, "section\n/-! ###", "/-! ## The evidence").split_inclusive("\nend\n\n")
        {
            if !merged.contains(part) {
                merged += &format!("\n{part}");
            }
        }
    }
    for (seed, file) in (first..).zip(&files) {
        let statement = between(file, "/-! ## The game", "/-! ## The checker");
        let proof = &file[file.find("/-! ## The evidence").unwrap()..];
        merged +=
            &format!("{statement}{proof}end Puzzle\n").replace("Puzzle", &format!("Seed{seed}"));
    }
    let (accepted, output) = lean(&merged);
    assert!(accepted && output.is_empty(), "{output}");
}
