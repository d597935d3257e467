//! Certificates that every later release must verify. Add to `tests/fixtures/frozen/`, and never change what is there.

use winproof_verify::{Certificate, Limits, Winner, verify};

#[test]
fn each_kind_of_evidence_still_verifies() {
    use Winner::*;
    for (kind, winners, claims) in [
        ("strategy", &[Second, First][..], 1),
        ("draws", &[Draw, First], 0),
        ("nim_table", &[First], 2),
        ("losing_set", &[Second], 1),
        ("nim_values", &[First], 1),
        ("defence", &[Draw], 0),
        ("quotient", &[Second], 1),
        ("nim_list", &[First], 0),
        ("few_heaps", &[First], 0),
        ("losing_set_in", &[Second], 1),
        ("nim_values_in", &[Second], 1),
        ("invariant", &[Second], 2),
    ] {
        let text = std::fs::read_to_string(format!(
            "{}/tests/fixtures/frozen/{kind}.json",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        let certificate = Certificate::from_json(&text, &Limits::DEFAULT).unwrap();
        let verified = verify(&certificate, &Limits::DEFAULT)
            .unwrap_or_else(|error| panic!("{kind}: {error}"));
        assert_eq!(verified.evidence.last().unwrap().kind, kind);
        assert_eq!(
            verified
                .starts
                .iter()
                .map(|(_, winner)| *winner)
                .collect::<Vec<_>>(),
            winners
        );
        assert_eq!(verified.claims.len(), claims);
    }
}
