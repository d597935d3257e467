//! What `winproof-verify` prints of a statement is a game file, and states the same.

use crate::common::analysis::Analysis;
use crate::common::games::RandomGame;
use crate::common::program::{Folder, programs};
use crate::common::reference::Reference;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use winproof::{Limits, Options};

/// All that the verifier prints but its first line, its indent and the evidence.
fn statement(certificate: &Path, game: Option<&Path>) -> String {
    let mut command = Command::new(programs().join("winproof-verify"));
    command
        .arg(certificate)
        .args(game.iter().flat_map(|game| [Path::new("--game"), game]));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let given = game.map(|game| fs::read_to_string(game).unwrap());
    assert!(
        output.status.success(),
        "{}{}",
        text(output.stderr),
        given.unwrap_or_default()
    );
    let printed = text(output.stdout);
    let lines = printed
        .lines()
        .skip(1)
        .filter(|line| !line.trim_start().starts_with("evidence:"));
    lines
        .map(|line| format!("{}\n", line.trim_start()))
        .collect()
}

/// The printed statement, once it has been verified by the same evidence and has printed as itself.
pub fn read_back(certificate: &str) -> String {
    let folder = Folder::new();
    let (proof, game) = (folder.path("proof.json"), folder.path("printed.game"));
    fs::write(&proof, certificate).unwrap();
    let printed = statement(&proof, None);
    fs::write(&game, &printed).unwrap();
    assert_eq!(statement(&proof, Some(&game)), printed);
    printed
}

#[test]
fn random_games_read_back() {
    for game in (0..100).flat_map(|seed| [RandomGame::new(seed), RandomGame::puzzle(seed)]) {
        let reference = Reference::read(&game.text());
        let asked = if game.is_puzzle() {
            game.starts[0].clone()
        } else {
            reference.spell(&reference.starts[0].0)
        };
        let text = format!(
            "{}ask first_start: drawn({asked}) or not winning({asked})\n",
            game.text()
        );
        let proof = winproof::prove(&winproof::parse(&text).unwrap(), &Options::default()).unwrap();
        let printed = read_back(&proof.to_json());
        let (before, after) = (Analysis::of(&text), Analysis::of(&printed));
        assert!(
            before.verdicts() == after.verdicts()
                && before.options == after.options
                && before.winners == after.winners,
            "{text}\n{printed}"
        );
    }
}

/// The three readings agree on the positions nearest to the starts.
#[test]
fn the_rules_of_catalogue_games_read_back() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "game") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let rules = |text: &str| {
            winproof_verify::parse(text, &Limits::DEFAULT)
                .unwrap()
                .show_rules()
                .join("\n")
        };
        let printed = rules(&text);
        assert_eq!(rules(&printed), printed);
        let (game, reference) = (winproof::parse(&text).unwrap(), Reference::read(&printed));
        let starts = Reference::read(&text)
            .starts
            .into_iter()
            .map(|(start, _)| start);
        let mut pending =
            BTreeSet::from_iter(starts.filter(|start| start.iter().all(|size| *size <= 100)));
        for _ in 0..10 {
            let Some(position) = pending.pop_last() else {
                break;
            };
            let options = reference.options(&position).0;
            assert_eq!(
                game.options(&position).unwrap(),
                options,
                "{}",
                path.display()
            );
            pending.extend(options);
        }
    }
}

#[test]
fn every_certificate_reads_back() {
    let mut count = 0;
    for folder in ["certificates", "tests/fixtures/frozen"] {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            read_back(&fs::read_to_string(entry.unwrap().path()).unwrap());
            count += 1;
        }
    }
    assert!(count >= 14);
}
