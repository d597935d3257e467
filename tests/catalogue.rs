//! Every game of the catalogue is proved as written, and the checked-in certificates are current.

use std::fs;
use std::path::{Path, PathBuf};
use winproof::{Limits, Options};
use winproof_verify::Certificate;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths
}

fn prove(text: &str, name: &Path) -> winproof::Proof {
    let proof = winproof::parse(text).and_then(|game| winproof::prove(&game, &Options::default()));
    proof.unwrap_or_else(|failure| panic!("{}: {failure}", name.display()))
}

#[test]
fn every_game_is_proved_and_its_evidence_holds_for_the_file_itself() {
    let games = files("games", "game");
    assert!(games.len() >= 51);
    for path in games {
        let text = fs::read_to_string(&path).unwrap();
        let json = prove(&text, &path).to_json();
        crate::read_back::read_back(&json);
        let mut certificate = Certificate::from_json(&json, &Limits::DEFAULT).unwrap();
        certificate.game = text.clone();
        let verified = winproof_verify::verify(&certificate, &Limits::DEFAULT).unwrap();
        let count = |keyword| {
            text.lines()
                .filter(|line| line.starts_with(keyword))
                .count()
        };
        assert_eq!(verified.claims.len(), count("claim "), "{}", path.display());
        assert!(
            verified.starts.len() >= count("start "),
            "{}",
            path.display()
        );
    }
}

#[test]
fn every_certificate_verifies() {
    let certificates = files("certificates", "json");
    assert!(certificates.len() >= 5);
    for path in certificates {
        let outcome = winproof::verify(&fs::read_to_string(&path).unwrap(), &Limits::DEFAULT);
        assert_eq!(
            outcome.err().map(|failure| failure.to_string()),
            None,
            "{}",
            path.display()
        );
    }
}

/// A certificate named after a game is what `winproof prove NAME` writes. `WINPROOF_BLESS=1` rewrites them.
#[test]
fn certificates_of_catalogue_games_are_regenerated_byte_for_byte() {
    let mut compared = 0;
    for path in files("certificates", "json") {
        let game = path
            .parent()
            .unwrap()
            .with_file_name("games")
            .join(path.file_name().unwrap())
            .with_extension("game");
        let Ok(text) = fs::read_to_string(&game) else {
            continue;
        };
        let fresh = prove(&text, &game).to_json();
        if std::env::var_os("WINPROOF_BLESS").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(
            fresh == fs::read_to_string(&path).unwrap(),
            "{} is stale",
            path.display()
        );
        compared += 1;
    }
    assert!(compared >= 5);
}
