//! Certificates that every later release must verify and publish. Add to `tests/fixtures/frozen/`, and never change what is there.

use crate::common::program::Folder;
use winproof_verify::Winner::{self, Draw, First, Second};
use winproof_verify::{Certificate, Limits, verify};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/frozen");

/// A file with the kind of its last evidence, the winners of its starts, its number of claims and its answers.
type Frozen<'a> = (&'a str, &'a str, &'a [Winner], usize, &'a [&'a str]);

const FROZEN: &[Frozen] = &[
    ("strategy", "strategy", &[Second, First], 1, &[]),
    ("row", "strategy", &[First, Second], 0, &["2"]),
    ("draws", "draws", &[Draw, First], 0, &[]),
    ("defence", "defence", &[Draw], 0, &[]),
    ("board", "defence", &[Draw, Draw], 1, &["true"]),
    ("nim_table", "nim_table", &[First], 2, &[]),
    ("nim_table_of_subtraction", "nim_table", &[First], 1, &[]),
    ("nim_list", "nim_list", &[First], 0, &[]),
    ("nim_values", "nim_values", &[First], 1, &[]),
    ("nim_values_in", "nim_values_in", &[Second], 1, &[]),
    ("losing_set", "losing_set", &[Second], 1, &[]),
    ("losing_set_on_cells", "losing_set", &[First], 1, &[]),
    ("losing_set_in", "losing_set_in", &[Second], 1, &[]),
    ("few_heaps", "few_heaps", &[First], 0, &[]),
    ("quotient", "quotient", &[Second], 1, &[]),
    ("quotient_with_no_period", "quotient", &[Second], 0, &[]),
    ("invariant", "invariant", &[Second], 2, &[]),
    ("invariant_beside_state", "invariant", &[], 1, &[]),
    ("invariant_that_draws", "invariant", &[Draw], 1, &[]),
    ("invariant_on_numbers", "invariant", &[Draw], 1, &[]),
];

#[test]
fn each_kind_of_evidence_still_verifies() {
    assert_eq!(std::fs::read_dir(FOLDER).unwrap().count(), FROZEN.len());
    for (name, kind, winners, claims, answers) in FROZEN {
        let text = std::fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap();
        let certificate = Certificate::from_json(&text, &Limits::DEFAULT).unwrap();
        let verified = verify(&certificate, &Limits::DEFAULT)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(verified.evidence.last().unwrap().kind, *kind, "{name}");
        let found = Vec::from_iter(verified.starts.iter().map(|(_, winner)| *winner));
        assert_eq!(found, *winners, "{name}");
        assert_eq!(verified.claims.len(), *claims, "{name}");
        let found = Vec::from_iter(verified.answers.iter().map(|(_, value)| value.to_string()));
        assert_eq!(found, *answers, "{name}");
    }
}

#[test]
fn each_kind_of_evidence_still_publishes() {
    let folder = Folder::new();
    for (name, ..) in FROZEN {
        std::fs::copy(format!("{FOLDER}/{name}.json"), folder.path("old.json")).unwrap();
        let page = folder.run("publish old.json --to html -o -");
        page.assert_says("winproof-verify");
    }
}
