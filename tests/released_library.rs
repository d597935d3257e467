//! A program written against the libraries of 0.1.0. It must go on compiling as it stands.

use winproof::{Failure, Game, Limits, Method, Options, Proof, Solution, Verified, Winner};
use winproof_verify::{
    Automaton, Certificate, Digits, Error, Evidence, FORMAT, Node, Span, Summary,
};

const GAME: &str = "heaps\nmove: n -> n - k for k in 1..2\nstart 7\nclaim c: losing(3)\n";

fn check(game: &str, evidence: Vec<Evidence>) -> winproof_verify::Result<Verified> {
    let (format, game) = (FORMAT.into(), game.into());
    let certificate = Certificate {
        format,
        game,
        evidence,
    };
    winproof_verify::verify(&certificate, &Limits::DEFAULT)
}

#[test]
fn the_solver_keeps_its_calls() -> Result<(), Failure> {
    let game: Game = winproof::parse(GAME)?;
    assert_eq!(game.options(&[2])?, [vec![], vec![1]]);
    for method in [Method::Strategy, Method::NimValues, Method::Rule] {
        let mut options = Options::default();
        (options.by, options.smallest) = (Some(method), false);
        (options.limits.steps, options.limits.memory) = (100_000_000, 500);
        let Solution {
            position,
            winner,
            winning_moves,
            is_partial,
            ..
        } = winproof::solve(&game, &options)?.remove(0);
        assert_eq!((position, winner), (vec![7], Winner::First));
        assert_eq!((winning_moves, is_partial), (vec![vec![6]], false));
        let proof: Proof = winproof::prove(&game, &options)?;
        let json = proof.to_json();
        assert_eq!(
            Certificate::from_json(&json, &options.limits).unwrap(),
            proof.certificate
        );
        let Verified {
            starts,
            claims,
            evidence,
            ..
        } = winproof::verify(&json, &options.limits)?;
        assert_eq!((starts, claims), (proof.verified.starts, vec!["c".into()]));
        assert_eq!(evidence, proof.verified.evidence);
    }
    let failure = winproof::parse("heaps").unwrap_err();
    assert_eq!(failure.status(), 2);
    Ok(())
}

#[test]
fn the_verifier_keeps_its_types() {
    let nodes: Vec<Node> = vec![("0".into(), vec![])];
    let strategy = Evidence::Strategy { nodes };
    let Summary {
        kind,
        positions,
        replies,
        states,
        period,
        ..
    } = strategy.summary();
    assert_eq!((kind, positions, replies), ("strategy", Some(1), Some(0)));
    assert_eq!((states, period), (None, None));
    let error = check(GAME, vec![strategy]).err().unwrap();
    assert!(matches!(
        *error,
        Error::Rejected {
            check: "coverage",
            ..
        }
    ));

    let (values, period, mask) = (vec![0, 1, 2, 0, 1, 2, 0, 1], None, None);
    assert!(
        check(
            GAME,
            vec![Evidence::NimTable {
                values,
                period,
                mask
            }]
        )
        .is_ok()
    );

    let (digits, accepting, transitions) = (Digits::Msd, vec![0], vec![vec![0, 1], vec![0, 1]]);
    let automaton = Automaton {
        digits,
        accepting,
        transitions,
    };
    let measure = vec!["n".into()];
    let even = vec![Evidence::LosingSet { automaton, measure }];
    let error = check("state n\nmove: n -> n - 1\nstart 4 won by first", even)
        .err()
        .unwrap();
    assert!(matches!(
        *error,
        Error::FalseStart {
            actual: Winner::Second,
            ..
        }
    ));

    let error = check("heaps\nmove: n -> m", vec![]).err().unwrap();
    assert!(matches!(
        *error,
        Error::Malformed {
            span: Some(Span {
                line: 2,
                column: 12,
                ..
            }),
            ..
        }
    ));
    assert!(error.status() == 2 && error.cause().contains("`m`"));
}
