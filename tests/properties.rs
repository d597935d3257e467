//! Random games over the whole language, against plain backward analysis.

use crate::common::analysis::Analysis;
use crate::common::dice::Dice;
use crate::common::expressions::Scope;
use crate::common::games::{RandomGame, Shape};
use crate::common::reference::Reference;
use quickcheck::{Gen, QuickCheck};
use winproof::{Failure, Limits, Method, Options, Winner};
use winproof_verify::meaning::Rules;
use winproof_verify::parse;
use winproof_verify::{Budget, Certificate, FORMAT, verify};

/// Checks a property on `count` games. `WINPROOF_SEED` picks other games, and `WINPROOF_GAMES` another number.
fn check(count: u64, property: fn(RandomGame)) {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (count, source) = (
        setting("WINPROOF_GAMES", count),
        Gen::from_size_and_seed(100, setting("WINPROOF_SEED", 950)),
    );
    QuickCheck::new()
        .rng(source)
        .tests(count)
        .max_tests(count)
        .quickcheck(property);
}

/// The solver's own choice, and each method that must succeed on this game.
fn sure_methods(game: &RandomGame) -> Vec<Option<Method>> {
    let has_values = game.shape == Shape::Sum && game.falls;
    [None, Some(Method::Strategy)]
        .into_iter()
        .chain(has_values.then_some(Some(Method::NimValues)))
        .collect()
}

fn options(by: Option<Method>) -> Options {
    let mut options = Options::default();
    options.by = by;
    options
}

/// Proves a game, and returns the starts as the verifier finds them in the written certificate.
fn proved(text: &str, options: &Options) -> Result<Vec<(Vec<i64>, Winner)>, Failure> {
    let proof = winproof::prove(&winproof::parse(text).unwrap(), options)?;
    Ok(winproof::verify(&proof.to_json(), &Limits::DEFAULT)
        .unwrap()
        .starts)
}

fn assert_status<T>(outcome: Result<T, Failure>, status: u8, words: &str, text: &str) {
    let (found, message) = outcome.err().map_or((0, String::new()), |failure| {
        (failure.status(), failure.to_string())
    });
    assert!(
        found == status && message.contains(words),
        "expected {status} and `{words}`, not {found}: {message}\n{text}"
    );
}

/// A generator of dull games would let every other property pass.
#[test]
fn random_games_are_varied() {
    let (mut winners, mut long) = (Vec::new(), 0);
    for game in (0..400).map(RandomGame::new) {
        let analysis = Analysis::of(&game.text());
        assert!(
            !game.falls
                || analysis
                    .winners
                    .values()
                    .all(|winner| *winner != Winner::Draw),
            "{game:?}"
        );
        winners.extend(analysis.verdicts().into_iter().map(|(_, winner)| winner));
        long += usize::from(analysis.options.len() >= 10);
    }
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        let count = winners.iter().filter(|found| **found == winner).count();
        assert!(count >= 100, "only {count} starts are {winner}");
    }
    assert!(long >= 200, "only {long} games reach ten positions");
}

#[test]
fn random_puzzles_are_varied() {
    let mut counts = std::collections::BTreeMap::new();
    for game in (0..400).map(RandomGame::puzzle) {
        let (analysis, reference) = (Analysis::of(&game.text()), Reference::read(&game.text()));
        assert_eq!(analysis.starts.len(), 3, "{game:?}");
        let mut count = |feature: String| *counts.entry(feature).or_insert(0) += 1;
        if analysis.options.len() < 10 {
            continue;
        }
        let words = [
            "row",
            "board",
            "heaps",
            "state",
            "each",
            "-> nothing",
            "by Ann",
            "stuck",
            "mover",
        ];
        words
            .into_iter()
            .filter(|word| game.rules().contains(word))
            .for_each(|word| count(word.into()));
        for (position, winner) in &analysis.winners {
            count(format!(
                "{winner}, {}",
                reference.options(position).1.is_some()
            ));
        }
    }
    assert!(
        counts.len() == 15 && counts.values().all(|count| *count >= 10),
        "{counts:?}"
    );
}

#[test]
fn both_move_generators_agree_with_the_reference() {
    check(1200, |game| {
        let (compiled, tree) = (
            winproof::parse(&game.text()).unwrap(),
            parse(&game.text(), &Limits::DEFAULT).unwrap(),
        );
        let budget = Budget::new(Limits::DEFAULT);
        let reference = Reference::read(&game.text());
        for (position, options) in Analysis::of(&game.text()).options {
            assert_eq!(
                Rules::new(&tree, &budget).options(&position).unwrap(),
                reference.options(&position),
                "from {position:?}"
            );
            assert_eq!(
                compiled.options(&position).unwrap(),
                options,
                "from {position:?}"
            );
        }
    });
}

/// The text with about half of the brackets that only group left out.
fn with_fewer_brackets(text: &str, dice: &mut Dice) -> String {
    let (mut kept, mut open) = (String::new(), Vec::new());
    for c in text.chars() {
        if c == '(' {
            open.push(kept.ends_with(|c: char| c.is_alphabetic()) || dice.one_in(2));
        }
        let is_kept = match c {
            '(' => open[open.len() - 1],
            ')' => open.pop().unwrap(),
            _ => true,
        };
        kept.push(if is_kept { c } else { ' ' });
    }
    kept
}

#[test]
fn operators_bind_as_the_grammar_says() {
    let mut compared = 0;
    for seed in 0..6000 {
        let dice = &mut Dice::new(seed);
        let condition = with_fewer_brackets(&Scope::default().condition(dice, 3), dice);
        let game = format!("heaps\nmove: n -> 0\nclaim c: {condition}");
        let certificate = Certificate {
            format: FORMAT.into(),
            game,
            evidence: Vec::new(),
        };
        // Without its brackets a formula may be ill-typed, or divide by 0.
        let status =
            verify(&certificate, &Limits::DEFAULT).map_or_else(|error| error.status(), |_| 0);
        if status < 2 {
            let is_false = Reference::read(&certificate.game)
                .false_claim(None)
                .is_some();
            assert_eq!(status == 1, is_false, "{condition}");
            compared += 1;
        }
    }
    assert!(compared >= 3000, "only {compared} formulas were compared");
}

#[test]
fn solve_finds_every_winning_move() {
    check(500, |game| {
        let (analysis, parsed) = (
            Analysis::of(&game.text()),
            winproof::parse(&game.text()).unwrap(),
        );
        for by in sure_methods(&game) {
            let solutions = winproof::solve(&parsed, &options(by)).unwrap();
            let found: Vec<_> = solutions
                .iter()
                .map(|solved| (solved.position.clone(), solved.winner))
                .collect();
            assert_eq!(found, analysis.verdicts(), "by {by:?}");
            for solved in solutions {
                assert_eq!(
                    solved.winning_moves,
                    analysis.winning_moves(&solved.position),
                    "by {by:?}"
                );
            }
        }
    });
}

#[test]
fn prove_settles_every_start() {
    check(400, |game| {
        let expected = Analysis::of(&game.text()).verdicts();
        for by in sure_methods(&game) {
            assert_eq!(
                proved(&game.text(), &options(by)).unwrap(),
                expected,
                "by {by:?}"
            );
        }
    });
}

#[test]
fn prove_settles_every_start_of_a_total() {
    check(400, |game| {
        if game.is_puzzle() {
            return;
        }
        let total: i64 = Analysis::of(&game.text()).starts[0].iter().sum();
        let text = format!("{}start total {total}\n", game.rules());
        assert_eq!(
            proved(&text, &options(None)).unwrap(),
            Analysis::of(&text).verdicts()
        );
    });
}

/// Longer games reach the parts of the search that a handful of positions never needs.
#[test]
fn larger_starts_are_settled_too() {
    check(120, |mut game| {
        if game.is_puzzle() {
            return;
        }

        let times = if matches!(game.shape, Shape::Sum | Shape::Heaps) {
            2
        } else {
            4
        };
        let scaled = |size: &str| (times * size.parse::<i64>().unwrap()).to_string();
        game.starts = vec![
            game.starts[0]
                .split(' ')
                .map(scaled)
                .collect::<Vec<_>>()
                .join(" "),
        ];
        game.header = game.header.replace(") <= 6", ") <= 24");
        let expected = Analysis::of(&game.text()).verdicts();
        for by in sure_methods(&game) {
            assert_eq!(
                proved(&game.text(), &options(by)).unwrap(),
                expected,
                "by {by:?}"
            );
        }
    });
}

#[test]
fn a_wrong_rule_for_all_sizes_is_refuted() {
    let mut refuted = 0;
    for (seed, game) in (0..400)
        .map(|seed| (seed, RandomGame::new(seed)))
        .filter(|(_, game)| game.automatic)
    {
        let (Shape::Fixed(count) | Shape::State(count)) = game.shape else {
            continue;
        };
        let names: Vec<String> = (0..count).map(|i| format!("size{i}")).collect();
        let rule = Scope {
            names: names.clone(),
            automatic: true,
            ..Scope::default()
        }
        .condition(&mut Dice::new(seed), 2);
        let claim = |variables: String| {
            format!(
                "{}claim guess: forall {variables}: losing({}) iff {rule}\n",
                game.rules(),
                names.join(", ")
            )
        };
        let small = claim(
            names
                .iter()
                .map(|name| format!("{name} in 0..3"))
                .collect::<Vec<_>>()
                .join(", "),
        );
        if proved(&small, &options(None)).is_err() {
            let text = claim(names.join(", "));
            assert_status(
                proved(&text, &options(None)),
                1,
                "claim guess is false",
                &text,
            );
            refuted += 1;
        }
    }
    assert!(refuted >= 50, "only {refuted} rules were wrong");
}

#[test]
fn a_wrong_verdict_is_refuted() {
    check(200, |game| {
        let actual = Analysis::of(&game.text()).verdicts()[0].1;
        for stated in [Winner::First, Winner::Second, Winner::Draw]
            .into_iter()
            .filter(|stated| *stated != actual)
        {
            let text = format!("{}start {} {stated}\n", game.rules(), game.starts[0]);
            assert_status(
                proved(&text, &options(None)),
                1,
                &format!("is {actual}, not {stated}"),
                &text,
            );
        }
    });
}

#[test]
fn a_bounded_claim_is_proved_exactly_when_it_is_true() {
    check(200, |game| {
        let winners = Analysis::of(&game.text()).winners;
        let reference = Reference::read(&game.rules());
        let sample: Vec<_> = winners.iter().step_by(winners.len().div_ceil(20)).collect();
        for (question, winner) in [
            ("losing", Winner::Second),
            ("winning", Winner::First),
            ("drawn", Winner::Draw),
        ] {
            let term = |(position, _): &(&Vec<i64>, _)| {
                format!(
                    "(if {question}({}) then 1 else 0)",
                    reference.spell(position)
                )
            };
            let terms = sample.iter().map(term).collect::<Vec<_>>().join(" + ");
            let count = sample
                .iter()
                .filter(|(_, actual)| **actual == winner)
                .count();
            for (claimed, status, words) in [(count, 0, ""), (count + 1, 1, "claim tally is false")]
            {
                let text = format!("{}claim tally: {claimed} == {terms}\n", game.rules());
                assert_status(proved(&text, &options(None)), status, words, &text);
            }
        }
    });
}

/// A rule for all sizes need not exist, nor a game have nim-values; but whatever is answered must be right.
#[test]
fn evidence_for_all_sizes_agrees_where_it_is_found() {
    let mut found = 0;
    for game in (0..300)
        .map(RandomGame::new)
        .filter(|game| game.shape != Shape::Heaps)
    {
        let methods = [
            (Method::Rule, game.automatic),
            (Method::NimValues, game.shape == Shape::Sum && !game.falls),
        ];
        for (by, _) in methods.into_iter().filter(|(_, applies)| *applies) {
            let mut options = options(Some(by));
            options.limits.steps = 5_000_000;
            match proved(&game.text(), &options) {
                Ok(starts) => {
                    assert_eq!(starts, Analysis::of(&game.text()).verdicts(), "{game:?}");
                    found += 1;
                }
                Err(failure) => {
                    assert!(
                        failure.status() != 1 && !failure.to_string().contains("a fault"),
                        "{failure}{game:?}"
                    )
                }
            }
        }
    }
    assert!(found >= 40, "only {found} games were proved");
}

#[test]
fn a_game_as_people_type_it_reads_like_the_plain_one() {
    check(200, |game| {
        let respellings = [
            ("->", "→"),
            ("<=", "≤"),
            (">=", "≥"),
            ("!=", "≠"),
            ("==", "="),
            ("-", "−"),
            ("*", "×"),
            ("misere", "Misère"),
            ("move", "MOVE"),
            ("cell[", "Cell ["),
            ("stuck:", "Stuck :"),
            ("board", "Board"),
            ("; ", " ;"),
            ("max(", "Max ("),
            (" if ", " # guard\n\n\tIf "),
            (", ", ",\u{a0}"),
            ("\n", " \r\n"),
        ];
        let typed = respellings
            .iter()
            .fold(game.text(), |text, (plain, typed)| {
                text.replace(plain, typed)
            });
        let typed = format!("\u{feff}{}", typed.trim_end());
        let rules = |text: &str| parse(text, &Limits::DEFAULT).unwrap().show_rules();
        assert_eq!(rules(&typed), rules(&game.text()));
        assert_eq!(
            proved(&typed, &options(None)).unwrap(),
            Analysis::of(&game.text()).verdicts(),
            "{typed}"
        );
    });
}

#[test]
fn no_warning_is_given_about_a_move_that_is_played() {
    let (folder, mut warned) = (tempfile::tempdir().unwrap(), 0);
    for mut game in (0..100).flat_map(|seed| [RandomGame::new(seed), RandomGame::puzzle(seed)]) {
        let (reference, analysis) = (Reference::read(&game.text()), Analysis::of(&game.text()));
        game.starts = analysis
            .options
            .keys()
            .map(|position| reference.spell(position))
            .collect();
        let first = game.lines[0].clone();
        game.lines
            .retain(|line| *line == first || !line.starts_with("move"));
        if Reference::read(&game.rules()).has_mover() != reference.has_mover() {
            continue;
        }
        std::fs::write(folder.path().join("one.game"), game.text()).unwrap();
        let run = crate::common::program::winproof(folder.path(), &["prove", "one.game"]);
        assert!(
            run.status == 0 && !run.stdout.contains("warning"),
            "{}{game:?}",
            run.stderr
        );
        if run.stderr.contains("never be played") {
            assert!(
                Analysis::of(&game.text())
                    .options
                    .values()
                    .all(Vec::is_empty),
                "{game:?}"
            );
            warned += 1;
        }
    }
    assert!(warned >= 10, "only {warned} games had a warning");
}
