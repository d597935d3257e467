//! How the cost of each kind of evidence grows, when the evidence is about ten times as large.

use super::measure::{Cost, race};
use super::{growth_row, own_game, verify, winproof};

/// A game in `games/kinds/`, whose name starts with its kind; two values of its `size`; and flags for `prove`.
const CASES: [(&str, [u64; 2], &[&str]); 8] = [
    ("defence", [10, 14], &[]),
    ("nim_list", [1_000_000, 1_000_000_000], &["--by=nim-values"]),
    ("few_heaps", [5, 51], &[]),
    ("quotient", [3, 60], &[]),
    ("losing_set_in", [4, 13], &[]),
    ("nim_values_in", [5, 50], &[]),
    ("invariant-numbers", [5, 51], &[]),
    ("invariant-rows", [21, 211], &[]),
];

pub fn growth_rows() {
    for (name, sizes, flags) in CASES {
        let game = own_game(&format!("kinds/{name}"));
        let certificate = |size| format!("{name}-{size}.json");
        let proved = race(sizes.map(|size| {
            let (set, output) = (format!("size={size}"), certificate(size));
            winproof(&[&["prove", &game, "--set", &set, "-o", &output], flags].concat())
        }));
        let verified = race(sizes.map(|size| verify(&certificate(size))));
        let kind = name.split('-').next().unwrap_or(name);
        for Cost { output, .. } in &verified {
            assert!(
                output.contains(&format!("\"{kind}\"")),
                "not {kind}: {output}"
            );
        }
        let unit = match verified[0].output.contains("\"states\"") {
            true => "states",
            false => "positions",
        };
        let size = |cost: &Cost| cost.number(&format!("/evidence/0/{unit}"));
        let sizes = verified.each_ref().map(size);
        growth_row(&format!("Prove `{name}`"), unit, sizes, &proved);
        growth_row(&format!("Verify `{name}`"), unit, sizes, &verified);
    }
}
