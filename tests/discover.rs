//! `winproof discover`, the rules that `prove` finds or is given, and `solve` on sizes of any length.

use crate::common::analysis::Analysis;
use crate::common::games::RandomGame;
use crate::common::program::{Run, winproof};
use num_bigint::BigUint;
use serde_json::Value;
use std::path::Path;
use winproof_verify::{Certificate, Limits, Verified, verify};

fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// A game of the catalogue with no starts and no claims.
fn rules_of(name: &str) -> String {
    let text = project_file(&format!("games/{name}.game"));
    let is_rule = |line: &&str| {
        !["start", "claim", " "]
            .iter()
            .any(|word| line.starts_with(word))
    };
    text.lines()
        .filter(is_rule)
        .map(|line| format!("{line}\n"))
        .collect()
}

/// Runs a command on a game, and reads the certificate that it wrote.
fn run(command: &str, text: &str, flags: &[&str]) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.game"), text).unwrap();
    let run = winproof(folder.path(), &[&[command, "g.game"], flags].concat());
    (
        run,
        std::fs::read_to_string(folder.path().join("g.json")).ok(),
    )
}

fn proved(command: &str, text: &str) -> (String, Certificate, Verified) {
    let (run, written) = run(command, text, &[]);
    assert_eq!(run.status, 0, "{text}\n{}", run.stderr);
    let certificate = Certificate::from_json(&written.unwrap(), &Limits::DEFAULT).unwrap();
    let verified = verify(&certificate, &Limits::DEFAULT).unwrap();
    (run.stdout, certificate, verified)
}

fn refusal(text: &str, flags: &[&str]) -> String {
    let (run, written) = run("discover", text, flags);
    assert_eq!(
        (run.status, &*run.stdout, written),
        (3, "", None),
        "{}",
        run.stderr
    );
    run.stderr
}

#[test]
fn short_rules_are_printed_and_added_as_claims() {
    for (name, formula, words) in [
        (
            "three-boxes",
            "min(a, b, c) >= 1 and lowbit(a) == lowbit(b) == lowbit(c)",
            "have the same lowest set bit",
        ),
        (
            "le-monde-950",
            "if n == 1 then 1 else if n % 2 == 1 then 0 else 2",
            "0 if n is odd, and otherwise 2",
        ),
        (
            "nim-3",
            "iff xor(a, b, c) == 0",
            "the nim-sum (xor) of a, b and c is 0",
        ),
        (
            "nim-4",
            "iff xor(a, b, c, d) == 0",
            "the nim-sum (xor) of a, b, c and d is 0",
        ),
        (
            "misere-nim",
            "if max(a, b, c) <= 1 then (a + b + c) % 2 == 1 else xor(a, b, c) == 0",
            "except that when",
        ),
        (
            "lasker-nim",
            "if n % 4 == 0 then n - 1 else if n % 4 == 3 then n + 1 else n",
            "n - 1 if n is divisible by 4",
        ),
        (
            "delete-nim",
            "iff a % 2 == 0 and b % 2 == 0",
            "a and b are both even",
        ),
        (
            "empty-and-divide",
            "iff a % 2 == 1 and b % 2 == 1",
            "a and b are both odd",
        ),
        ("chomp-2-rows", "iff a == b + 1", "a is 1 more than b"),
        (
            "take-no-more",
            "iff n == 0 or limit < lowbit(n)",
            "limit is less than the lowest set bit of n",
        ),
        ("staircase-nim", "iff a == c", "a equals c"),
        (
            "circular-nim",
            "iff a == c and b == d",
            "a equals c, and b equals d",
        ),
        (
            "subtraction-1-3-4",
            "if n % 7 == 5 then 3 else 2",
            "0, 1, 0, 1, 2, 3, 2",
        ),
        (
            "bachet",
            "iff score <= 100 and score % 11 == 1",
            "leaves remainder 1 on division by 11",
        ),
        (
            "kayles",
            "if n % 12 in {3, 9} then 8 else 2",
            "6 if n is 11, 22, 34 or 70",
        ),
    ] {
        let rules = rules_of(name);
        let (printed, certificate, verified) = proved("discover", &rules);
        let added = certificate.game.strip_prefix(&rules).unwrap().trim_end();
        assert!(
            added.starts_with("claim rule: forall ") && added.ends_with(formula),
            "{name}: {added}"
        );
        assert!(
            printed.contains(added) && printed.contains(words),
            "{name}: {printed}"
        );
        assert_eq!(verified.claims, ["rule"]);
    }
}

#[test]
fn other_rules_are_given_as_automata() {
    for (rules, states, example) in [
        (rules_of("four-boxes"), 18, "1 1 1 1 | 1 1 1 3 | 1 2 2 2"),
        (rules_of("slow-nim-misere"), 59, "0 1 1 | 0 1 2 | 1 1 1"),
        (rules_of("mark"), 10, "0 1 0 2 1 2 0 1 0 2 0 1 2 1 0 2"),
        (
            rules_of("chocolate-bar").replace("def k = 3", "def k = 1"),
            36,
            "0 0 0 | 1 0 1",
        ),
    ] {
        let (printed, certificate, verified) = proved("discover", &rules);
        assert_eq!(
            (certificate.game, verified.evidence[0].states),
            (rules, Some(states))
        );
        assert!(
            printed.contains(&format!("{states} states")) && printed.contains(example),
            "{printed}"
        );
    }
}

#[test]
fn rules_that_no_catalogue_game_has() {
    for (rules, formula) in [
        (
            "heaps 3\nmove: n -> n - k for k in 1..3\n",
            "xor(a % 4, b % 4, c % 4) == 0",
        ),
        (
            "state n\nmove: n -> n + k for k in 1..4\nlose if n >= 33\n",
            "n % 5 == 3 or n >= 33",
        ),
        (
            "state a, b where a <= b\nmove: a -> a + k for k in 1..2\n",
            "a <= b and (a - b) % 3 == 0",
        ),
        (
            "heaps 1\nmove: n -> n - x for x in 1..(n - 1) / 2\n",
            "iff n == lowbit(n)",
        ),
        ("heaps\nmove: n -> n - k for k in 1..5\n", "nim(n) == n % 6"),
        (
            "heaps\nmove: n -> n - k for k in {1, 100}\n",
            "periodic(101, 0)",
        ),
        (
            "def a = 1\nheaps 2\nmove: n -> n - a\n",
            "(a_ + b) % 2 == 0",
        ),
    ] {
        let (_, certificate, _) = proved("discover", rules);
        assert!(
            certificate.game.trim_end().ends_with(formula),
            "{}",
            certificate.game
        );
    }
}

#[test]
fn a_pattern_that_breaks_late_is_not_taken_for_the_rule() {
    let rules =
        "heaps 1\nmove: n -> n - 1\nmove: n -> 0 if n == 1048576\nstart 1048574\nstart 1048578\n";
    let (_, certificate, _) = proved("discover", rules);
    assert!(
        certificate
            .game
            .contains("1048574 won by second\nstart 1048578 won by first"),
        "{}",
        certificate.game
    );
}

#[test]
fn a_rule_that_is_already_claimed_is_not_added_again() {
    let (_, first, _) = proved("discover", &rules_of("nim-3"));
    assert_eq!(proved("discover", &first.game).1, first);
    let (_, _, verified) = proved(
        "discover",
        &(rules_of("nim-3") + "claim rule: losing(1, 2, 3)\n"),
    );
    assert_eq!(verified.claims, ["rule", "discovered_rule"]);
}

#[test]
fn giving_up_says_what_was_tried_and_writes_nothing() {
    for name in ["chomp-3-rows", "five-boxes"] {
        let said = refusal(&rules_of(name), &["--steps", "40000000"]);
        assert!(
            said.contains("for all sizes below") && said.contains("(--steps)"),
            "{said}"
        );
    }
    assert!(refusal(&rules_of("chomp-3-rows"), &["--memory", "4"]).contains("--memory"));
    let board = "board 5 x 5 of empty, X\nmove: cell[1, 1] -> X if cell[1, 1] == empty\n";
    assert!(refusal(board, &["--memory", "50"]).contains("(--max-tracks)"));
    assert!(refusal(&rules_of("treblecross"), &["--steps", "1000000"]).contains("no period"));
    assert!(refusal(&rules_of("euclid"), &[]).contains("a product of two variables"));
    let said = refusal(&rules_of("marienbad"), &["--steps", "1000000"]);
    assert!(said.contains("no misère quotient") && said.contains("a fixed number of heaps"));
    assert!(refusal("heaps\nmove: a, b -> a\n", &[]).contains("needs a fixed number of heaps"));
    assert!(
        refusal("state n where n <= 1\nmove: n -> 1 - n\n", &[]).contains("to show that play ends")
    );
    assert!(
        refusal("state n where n <= 99\nmove: n -> 2 * n\n", &[])
            .contains("but 0 has a move to itself")
    );
    assert!(refusal("heaps\nmove: n -> n + 1 if n == 4\n", &[]).contains("a heap of 4"));
}

#[test]
fn prove_discovers_what_a_claim_or_a_start_needs() {
    let facts =
        "claim odd_loses: forall a, b, c: odd(a) and odd(b) and odd(c) implies losing(a, b, c)\n";
    assert_eq!(
        proved("prove", &(rules_of("three-boxes") + facts)).2.claims,
        ["odd_loses"]
    );
    let conditional = "claim xor_rule: forall x, y, z: x <= 9 and y <= z / k implies (losing(x, y, z) iff xor(x, y, z) == 0)\n";
    assert_eq!(
        proved("prove", &(rules_of("chocolate-bar-even") + conditional))
            .2
            .claims,
        ["xor_rule"]
    );
    let (_, certificate, _) = proved(
        "prove",
        &(rules_of("nim-3") + "start 1000000000000 1000000000001 1\n"),
    );
    assert!(certificate.game.ends_with("won by second\n"));
}

#[test]
fn a_given_rule_is_read_in_any_of_its_forms() {
    for claim in [
        "forall m, n: losing(n, m) iff n == 0 or m < lowbit(n)",
        "forall n, m: n > 0 and m >= lowbit(n) iff winning(n, m)",
        "forall n, m: m >= 0 implies (losing(n, m) iff n == 0 or m < lowbit(n))",
    ] {
        // These steps are too few for discovery.
        let text = format!("{}claim rule: {claim}\n", rules_of("take-no-more"));
        assert_eq!(
            run("prove", &text, &["--steps", "150000"]).0.status,
            0,
            "{claim}"
        );
    }
    refusal(&rules_of("take-no-more"), &["--steps", "150000"]);
}

#[test]
fn a_wrong_rule_is_refuted_where_it_first_fails() {
    let text = "heaps\nmove: n -> n - 1\nmove: n -> 0 if n == 5000000000\nclaim rule: forall n: nim(n) == n % 2\n";
    let (run, written) = run("prove", text, &[]);
    assert!(
        run.status == 1 && run.stderr.contains("5000000000") && written.is_none(),
        "{}",
        run.stderr
    );
}

#[test]
fn discovered_rules_agree_with_plain_analysis() {
    let mut found = 0;
    for game in (0..150)
        .map(RandomGame::new)
        .filter(|game| game.falls && game.automatic)
    {
        let (run, written) = run("discover", &game.rules(), &["--steps", "20000000"]);
        assert!(
            [0, 3].contains(&run.status),
            "{}\n{}",
            game.rules(),
            run.stderr
        );
        let Some(written) = written else { continue };
        let certificate = Certificate {
            game: game.text(),
            ..Certificate::from_json(&written, &Limits::DEFAULT).unwrap()
        };
        assert_eq!(
            verify(&certificate, &Limits::DEFAULT).unwrap().starts,
            Analysis::of(&game.text()).verdicts()
        );
        found += 1;
    }
    assert!(found >= 20, "only {found} rules were found");
}

#[test]
fn the_checked_in_chocolate_bars_are_found_again() {
    for (k, states) in [(3, 87), (5, 161)] {
        let kept = project_file(&format!("certificates/chocolate-bar-{k}.json"));
        let kept = Certificate::from_json(&kept, &Limits::DEFAULT).unwrap();
        let (_, fresh, _) = proved("discover", &kept.game);
        assert!(kept.game.contains(&format!("def k = {k}\n")));
        assert_eq!(
            (fresh.game, fresh.evidence.last()),
            (kept.game, kept.evidence.last())
        );
        assert_eq!(kept.evidence.last().unwrap().summary().states, Some(states));
    }
}

#[test]
fn json_is_one_object_with_the_rule() {
    let report = |name| {
        serde_json::from_str::<Value>(&run("discover", &rules_of(name), &["--json"]).0.stdout)
            .unwrap()
    };
    let (nim, mark) = (report("nim"), report("mark"));
    assert_eq!(
        (&nim["verdict"], &nim["rule"]["formula"]),
        (&"proved".into(), &"forall n: nim(n) == n".into())
    );
    assert_eq!(
        (&mark["rule"]["states"], &mark["rule"]["first_values"][3]),
        (&10.into(), &2.into())
    );
}

fn solved(name: &str, start: &str, flags: &[&str]) -> Value {
    let (run, _) = run(
        "solve",
        &rules_of(name),
        &[&["--json", "--start", start], flags].concat(),
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str::<Value>(&run.stdout).unwrap()["starts"][0].take()
}

#[test]
fn sizes_of_a_hundred_digits_get_a_winning_move() {
    let (a, b) = (BigUint::from(7u8).pow(118), BigUint::from(10u8).pow(100));
    for (name, start) in [
        ("three-boxes", format!("{a} {b} 12")),
        ("chocolate-bar", format!("{a} 5 {b}")),
        ("staircase-nim", format!("3 {b} {a} 0")),
        ("lasker-nim", format!("3x{a} {b} 5")),
        ("le-monde-950", format!("{b} 4 2")),
        ("kayles", format!("{a}")),
        ("nim-3", "9223372036854775807 5 7".into()),
    ] {
        let answer = solved(name, &start, &[]);
        assert_eq!(answer["winner"], "first", "{name}");
        assert_eq!(
            solved(name, answer["winning_moves"][0].as_str().unwrap(), &[])["winner"],
            "second",
            "{name}"
        );
    }
    let answer = solved("nim-3", &format!("({a}, {b}, {})", &b * 8u8), &[]);
    let mut sizes = [a.clone(), b.clone(), &a ^ &b];
    sizes.sort();
    assert_eq!(
        answer["winning_moves"],
        serde_json::json!([sizes.map(|size| size.to_string()).join(" ")])
    );
    assert_eq!(
        solved("three-boxes", &format!("{a} {a} {b}"), &[])["partial"],
        true
    );
}

#[test]
fn moves_read_off_a_rule_are_those_that_a_search_finds() {
    for (name, start) in [
        ("three-boxes", "3 10 204"),
        ("chomp-2-rows", "230 17"),
        ("take-no-more", "216 210"),
        ("delete-nim", "7 301"),
        ("lasker-nim", "3 207"),
        ("mark", "5 250"),
    ] {
        let by_rule = solved(name, start, &["--by", "rule"]);
        assert_ne!(by_rule["winning_moves"], serde_json::json!([]), "{name}");
        let explicitly = if name == "lasker-nim" {
            "nim-values"
        } else {
            "strategy"
        };
        assert_eq!(
            by_rule,
            solved(name, start, &["--by", explicitly]),
            "{name}"
        );
    }
}

#[test]
fn a_huge_start_that_is_no_position_is_bad_input() {
    let huge = "1".repeat(40);
    for (name, start, cause) in [
        ("chomp-2-rows", format!("1 {huge}"), "not a position"),
        ("nim-3", format!("1 {huge}"), "has 3 sizes"),
    ] {
        let (run, _) = run("solve", &rules_of(name), &["--start", &start]);
        assert!(
            run.status == 2 && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}
