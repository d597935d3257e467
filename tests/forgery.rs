//! Changes true certificates of random games, and demands that whatever still verifies is true by brute force.
//!
//! `WINPROOF_FORGERIES=1000000 cargo test --test all forgery:: -- --nocapture` runs more of them.

mod forge;
mod honest;
mod machines;
mod statement;
mod subjects;
mod tally;
mod truth;

use crate::common::dice::Dice;
use crate::common::games::RandomGame;
use honest::Honest;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use subjects::FAMILIES;
use tally::Tally;
use truth::Truth;
use winproof_verify::{Certificate, Evidence, FORMAT, Limits, Result, Verified, verify};

/// The steps that the forgeries of one proof share.
const STEPS_PER_PROOF: u64 = 20_000_000;
/// Each game has so many sets of changed rules, as the judge must solve each.
const VARIANTS: usize = 8;

fn limits(steps: u64) -> Limits {
    let mut limits = Limits::DEFAULT;
    limits.steps = steps;
    limits
}

fn check(game: &str, evidence: &[Evidence], steps: u64) -> Result<Verified> {
    let certificate = Certificate {
        format: FORMAT.into(),
        game: game.into(),
        evidence: evidence.to_vec(),
    };
    verify(&certificate, &limits(steps))
}

fn fingerprint(item: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    item.hash(&mut hasher);
    hasher.finish()
}

/// Some rules, which are solved only once a forgery of them verifies.
struct Variant {
    game: RandomGame,
    truth: OnceCell<Truth>,
}

impl Variant {
    fn truth(&self) -> &Truth {
        self.truth.get_or_init(|| Truth::new(&self.game))
    }
}

/// The game itself, and then others that differ from it a little.
fn variants(dice: &mut Dice, game: &RandomGame) -> Vec<Variant> {
    let variant = |changes| {
        let mut game = game.clone();
        (0..changes).for_each(|_| forge::rules(dice, &mut game));
        let truth = OnceCell::new();
        Variant { game, truth }
    };
    Vec::from_iter([0].into_iter().chain([1; VARIANTS]).map(variant))
}

#[derive(Default)]
struct Forger {
    tally: Tally,
    /// No certificate is tried, or counted, twice.
    tried: HashSet<u64>,
    /// Rules with evidence of which every consequence has been judged.
    judged: HashSet<u64>,
}

impl Forger {
    fn attack(&mut self, dice: &mut Dice, game: &RandomGame) {
        let variants = variants(dice, game);
        let proofs = honest::proofs(game, variants[0].truth());
        self.tally.games += usize::from(!proofs.is_empty());
        for proof in &proofs {
            // Nearly every game has these two, and they would crowd out the rest.
            let most = match proof.kind {
                "strategy" | "defence" => 40,
                _ => 160,
            };
            for _ in 0..(STEPS_PER_PROOF / proof.steps).clamp(12, most) {
                let other = &proofs[forge::below(dice, proofs.len())];
                if other.kind != proof.kind && other.steps <= proof.steps && dice.one_in(3) {
                    let (first, second) = dice.pick(&[(proof, other), (other, proof)]);
                    self.forge(dice, &variants, &first.beside(second));
                } else {
                    self.forge(dice, &variants, proof);
                }
            }
        }
    }

    fn forge(&mut self, dice: &mut Dice, variants: &[Variant], proof: &Honest) {
        let (changes_rules, changes) = dice.pick(&[
            (false, 0),
            (false, 0),
            (true, 0),
            (false, 1),
            (false, 1),
            (false, 1),
            (false, 2),
            (false, 3),
            (true, 1),
        ]);
        let variant = match changes_rules {
            true => &variants[1 + forge::below(dice, VARIANTS)],
            false => &variants[0],
        };
        let honest = variants[0].truth();
        let mut evidence = proof.evidence.clone();
        (0..changes).for_each(|_| forge::evidence(dice, &mut evidence, honest));
        let is_true_proof = !changes_rules && changes == 0;
        // With only a trivial claim, nothing but the evidence can fail.
        let statement = match is_true_proof || dice.one_in(4) {
            true => statement::random(dice, &variant.game, honest),
            false => statement::TRIVIAL.into(),
        };
        let rules = variant.game.rules();
        let basis = fingerprint((&rules, format!("{evidence:?}")));
        if !self.tried.insert(fingerprint((basis, &statement))) {
            return;
        }
        let text = rules + &statement;
        let outcome = check(&text, &evidence, 2 * proof.steps + 200_000);
        self.tally.add(proof.kind, &text, &outcome);
        let Ok(verified) = outcome else { return };
        let truth = variant.truth();
        let mut lie = truth.lie_in_statement(&text, &verified);
        if self.judged.insert(basis) {
            lie = lie.or(truth.lie_in_facts(&verified));
        }
        if let Some(lie) = lie {
            panic!("the verifier is wrong about {lie}:\n{text}\n{evidence:?}");
        }
    }
}

#[test]
fn whatever_still_verifies_is_true() {
    let wanted = std::env::var("WINPROOF_FORGERIES").map_or(20_000, |count| count.parse().unwrap());
    let mut forger = Forger::default();
    let turns = (0..).flat_map(|seed| FAMILIES.map(|family| (seed, family)));
    for (turn, (seed, family)) in (0..).zip(turns) {
        let dice = &mut Dice::new(!turn);
        let game = family(seed, dice);
        forger.attack(dice, &game);
        if forger.tried.len() >= wanted {
            break;
        }
    }
    println!("{}", forger.tally);
    forger.tally.assert_nothing_was_spared();
}
