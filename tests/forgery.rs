//! Changes true certificates of random games, and demands that whatever still verifies is true by brute force.
//!
//! `WINPROOF_FORGERIES=1000000 cargo test --release forgery:: -- --nocapture` runs more of them.

mod defence;
mod forge;
mod truth;

use crate::common::dice::Dice;
use crate::common::games::{RandomGame, Shape};
use crate::common::puzzles::MOST;
use crate::common::reference::Reference;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use truth::Truth;
use winproof::{Limits, Method, Options};
use winproof_verify::{Certificate, Error, Evidence, FORMAT, verify};

const PER_PROOF: usize = 100;
const GAMES_OF_DIGITS: u64 = 6;

/// Some forgery with each of these in its statement must verify.
const FORMS: [&str; 8] = [
    "(shift(n)",
    "row",
    "board",
    "by Ann",
    "ask a:",
    "drawn(",
    "in every position",
    "in some position",
];

fn limits(steps: u64) -> Limits {
    let mut limits = Limits::DEFAULT;
    limits.steps = steps;
    limits
}

/// What the solver proves of a game by each method that works quickly.
fn honest_evidence(game: &RandomGame) -> Vec<Vec<Evidence>> {
    let mut methods = vec![Method::Strategy];
    methods.extend((game.shape == Shape::Sum && game.falls).then_some(Method::NimValues));
    methods.extend(
        (game.shape != Shape::Heaps && !game.is_puzzle() && game.falls && game.automatic)
            .then_some(Method::Rule),
    );
    let parsed = winproof::parse(&game.text()).unwrap();
    let prove = |method| {
        let mut options = Options::default();
        (options.by, options.limits) = (
            Some(method),
            limits(if game.header.contains("numeration") {
                20_000_000
            } else {
                1_000_000
            }),
        );
        Some(
            winproof::prove(&parsed, &options)
                .ok()?
                .certificate
                .evidence,
        )
    };
    methods.into_iter().filter_map(prove).collect()
}

/// Every other game is a puzzle. Some of the rest are one octal code, as those may have a period.
fn game(seed: u64, dice: &mut Dice) -> RandomGame {
    if seed % 2 == 1 {
        let mut game = RandomGame::puzzle(seed);
        let reference = Reference::read(&game.rules());
        // Evidence for all of these may prove something of every position.
        let positions = reference.positions_up_to(MOST);
        if positions.len() <= 60 {
            game.starts
                .extend(positions.iter().map(|position| reference.spell(position)));
        }
        return game;
    }
    let mut game = RandomGame::new(seed);
    if seed % 16 == 6 {
        // Values with no period need an automaton.
        let least = dice.between(1, 2);
        game.header = "heaps\n".into();
        game.lines = vec![format!("move: a -> a - k for k in {least}..a")];
        (game.shape, game.falls, game.automatic) = (Shape::Sum, true, true);
        game.starts = vec![dice.between(3, 12).to_string(), "2 5".into()];
    }
    if seed.is_multiple_of(5) {
        let digits: String = (0..dice.between(1, 4))
            .map(|_| dice.between(0, 7).to_string())
            .collect();
        (game.header, game.lines) = (
            "heaps\n".into(),
            vec![format!("move octal {}.{digits}", dice.pick(&[0, 0, 4]))],
        );
        (game.shape, game.falls, game.automatic) = (Shape::Sum, true, false);
        game.starts = vec![dice.between(3, 12).to_string(), "2 5".into()];
    }
    game
}

/// A game whose moves read digits, so that its rule can only be in those.
fn game_of_digits(seed: u64, dice: &mut Dice) -> RandomGame {
    let (shape, heaps) = [(Shape::Sum, "heaps"), (Shape::Fixed(1), "heaps 1")][seed as usize % 2];
    let numeration = ["3", "fibonacci", "2, 1"][seed as usize % 3];
    RandomGame {
        shape,
        header: format!("numeration {numeration}\n{heaps}\n"),
        lines: vec![
            "move: a -> a - lowest(a) if a > 0".into(),
            format!("move: a -> 0 if lowest(a) == {}", dice.between(1, 3)),
        ],
        starts: vec![dice.between(3, 30).to_string()],
        falls: true,
        automatic: true,
    }
}

#[test]
fn whatever_still_verifies_is_true() {
    let wanted = std::env::var("WINPROOF_FORGERIES").map_or(17_500, |count| count.parse().unwrap());
    let (mut made, mut by_kind, mut by_check) = (0, BTreeMap::new(), BTreeMap::new());
    let mut proved_forms = BTreeSet::new();
    let of_digits = (0..GAMES_OF_DIGITS).map(|seed| (seed, true));
    for (seed, reads_digits) in of_digits.chain((0..).map(|seed| (seed, false))) {
        let dice = &mut Dice::new(!seed);
        let game = if reads_digits {
            game_of_digits(seed, dice)
        } else {
            game(seed, dice)
        };
        let mut truths = HashMap::new();
        let honest = Truth::new(&game);
        let mut proofs = honest_evidence(&game);
        if game.is_puzzle() {
            proofs.push(defence::defences(&honest));
        }
        for evidence in proofs {
            for _ in 0..PER_PROOF {
                let (mut game, mut evidence) = (game.clone(), evidence.clone());
                let kind = evidence.last().map_or("none", |piece| piece.summary().kind);
                let changes = dice.pick(&[(1, 0), (0, 1), (0, 1), (0, 2), (0, 3), (1, 1)]);
                (0..changes.0).for_each(|_| forge::rules(dice, &mut game));
                (0..changes.1).for_each(|_| forge::evidence(dice, &mut evidence, &honest));
                let text = game.rules() + &forge::statement(dice, &game);
                let certificate = Certificate {
                    format: FORMAT.into(),
                    game: text,
                    evidence,
                };
                let outcome = verify(&certificate, &limits(2_000_000));
                let (forged, verified) = by_kind.entry(kind).or_insert((0, 0));
                (made, *forged, *verified) = (
                    made + 1,
                    *forged + 1,
                    *verified + usize::from(outcome.is_ok()),
                );
                match outcome.map_err(|error| *error) {
                    Ok(verified) => {
                        for form in FORMS
                            .into_iter()
                            .filter(|form| certificate.game.contains(form))
                        {
                            proved_forms.insert(form);
                        }
                        let truth = truths
                            .entry(game.rules())
                            .or_insert_with(|| Truth::new(&game));
                        assert_eq!(
                            truth.lie_in(&certificate.game, &verified),
                            None,
                            "seed {seed}:\n{}\n{:?}",
                            certificate.game,
                            certificate.evidence
                        );
                    }
                    Err(Error::Rejected { check, .. }) => *by_check.entry(check).or_insert(0) += 1,
                    Err(_) => {}
                }
            }
        }
        if made >= wanted {
            println!(
                "{made} forgeries of {} games\n(forged, verified): {by_kind:?}\nrejected by: {by_check:?}",
                seed + 1
            );
            break;
        }
    }
    // Forgeries that all failed early would show nothing.
    assert_eq!(proved_forms, FORMS.into());
    for kind in [
        "strategy",
        "defence",
        "draws",
        "nim_table",
        "losing_set",
        "nim_values",
        "losing_set_in",
        "nim_values_in",
    ] {
        assert!(
            by_kind
                .get(kind)
                .is_some_and(|(forged, verified)| 0 < *verified && verified < forged),
            "{kind}"
        );
    }
    for check in
        "finished reply cycle staying leaving period padding endings stability absorption progress descent numeration words"
            .split(' ')
    {
        assert!(
            by_check.contains_key(check),
            "no forgery got as far as `{check}`"
        );
    }
}
