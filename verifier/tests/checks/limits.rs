//! Each limit holds exactly where it is stated, and no work or memory goes uncounted.

use crate::support::*;
use serde_json::json;
use winproof_verify::parse;
use winproof_verify::{Budget, Limits};

fn within(game: &str, evidence: &[serde_json::Value], set: impl Fn(&mut Limits)) -> String {
    let mut limits = Limits::DEFAULT;
    set(&mut limits);
    outcome_within(&certificate(game, evidence), &limits)
}

#[track_caller]
fn assert_refused(outcome: &str, flag: &str) {
    assert!(
        outcome.starts_with("3 past the limit of ")
            && outcome.ends_with(&format!("; {flag} raises it")),
        "{outcome}"
    );
}

#[test]
fn a_limit_allows_its_value_and_no_more() {
    let claim = |condition: &str| format!("{TAKE_1_OR_2}claim c: {condition}");
    let padded = |length: usize| claim("true #") + &" ".repeat(length - claim("true #").len());
    let definitions = "def f(x) = x + 1\ndef g(x) = f(x) + 1\ndef h(x) = g(x) + 1\n";
    type Set = fn(&mut Limits, u64);
    let cases: [(String, &str, Set, u64); 8] = [
        (
            padded(2048),
            "--max-game",
            |limits, value| limits.max_game = value,
            2,
        ),
        (
            padded(2049),
            "--max-game",
            |limits, value| limits.max_game = value,
            3,
        ),
        (
            padded(1 << 20),
            "--max-certificate",
            |limits, value| (limits.max_game, limits.max_certificate) = (1024, value),
            2,
        ),
        (
            claim("((((((true))))))"),
            "--max-depth",
            |limits, value| limits.max_depth = value,
            7,
        ),
        (
            claim("1 in {1, 2, 3, 4, 5, 6}"),
            "--max-depth",
            |limits, value| limits.max_depth = value,
            4,
        ),
        (
            claim("1 + 1 + 1 + 1 + 1 + 1 == 6"),
            "--max-depth",
            |limits, value| limits.max_depth = value,
            7,
        ),
        (
            format!("{definitions}{}", claim("h(0) == 3")),
            "--max-depth",
            |limits, value| limits.max_depth = value,
            8,
        ),
        (
            claim("not losing(1, 1, 1, 1, -1)"),
            "--max-heaps",
            |limits, value| limits.max_heaps = value,
            5,
        ),
    ];
    for (game, flag, set, needed) in cases {
        assert_eq!(
            within(&game, &[], |limits| set(limits, needed)),
            "0 verified",
            "{flag}"
        );
        assert_refused(&within(&game, &[], |limits| set(limits, needed - 1)), flag);
    }
    for game in [
        "heaps\nmove: n -> 0\nstart total 3",
        "heaps\nmove: n -> 1, 1\nstart 2 2",
        "heaps 3\nmove: n -> 0",
    ] {
        assert!(
            within(game, &[strategy(json!([]))], |limits| limits.max_heaps = 3)
                .starts_with("1 coverage")
        );
        assert_refused(
            &within(game, &[strategy(json!([]))], |limits| limits.max_heaps = 2),
            "--max-heaps",
        );
    }
}

#[test]
fn steps_add_up_and_never_wrap() {
    let budget = Budget::new(Limits::DEFAULT);
    assert!(budget.spend(1_999_999_999).is_ok() && budget.spend(1).is_ok());
    assert_eq!(budget.spent(), Limits::DEFAULT.steps);
    assert!(budget.spend(usize::MAX).is_err() && budget.spend(0).is_err());
}

#[test]
fn what_is_short_to_write_is_charged_at_its_full_size() {
    let nodes: Vec<_> = (1..20)
        .map(|size| json!([format!("9000x{size}"), []]))
        .collect();
    for (game, evidence) in [
        (
            format!("{TAKE_1_OR_2}{}", "start 9000x1\n".repeat(20)),
            vec![],
        ),
        (format!("{TAKE_1_OR_2}start total 40"), vec![]),
        (
            format!(
                "heaps\n{}",
                format!("move octal 0.{}\n", "7".repeat(99)).repeat(3)
            ),
            vec![],
        ),
        (TAKE_1_OR_2.into(), vec![strategy(json!(nodes))]),
        (
            "heaps\nmove: n -> k for k in 1..99999".into(),
            vec![strategy(json!([["1", []]]))],
        ),
        (TAKE_1_OR_2.into(), vec![table(&[0, 500_000])]),
    ] {
        assert_refused(
            &within(&game, &evidence, |limits| limits.memory = 2),
            "--memory",
        );
    }
}

#[test]
fn what_is_short_to_write_is_refused_before_it_is_expanded() {
    let repeated = format!("{TAKE_1_OR_2}start 99999999999x1");
    assert_refused(&outcome(&repeated, &[]), "--max-heaps");
    assert_refused(
        &within(&repeated, &[], |limits| limits.max_heaps = u64::MAX),
        "--memory",
    );
    let asked = format!("{TAKE_1_OR_2}claim c: losing(99999999999 x 1)");
    assert_refused(&outcome(&asked, &[]), "--max-heaps");
    let node = strategy(json!([["99999999999x1", []]]));
    assert_refused(&outcome(TAKE_1_OR_2, &[node]), "--max-heaps");
    // Each result fits in a megabyte, but not both.
    let copies = "heaps\nmove: n -> 100000 x 1, 100000 x 1\nstart 1";
    let small = |limits: &mut Limits| (limits.max_heaps, limits.memory) = (u64::MAX, 1);
    assert_refused(&within(copies, &[strategy(json!([]))], small), "--memory");
    assert_refused(
        &outcome(&format!("heaps\nmove octal 0.{}", "7".repeat(200)), &[]),
        "--max-depth",
    );
}

#[test]
fn the_parser_counts_repeated_heaps_twice_as_each_start_is_copied() {
    let mut limits = Limits::DEFAULT;
    limits.memory = 1;
    let parses = |heaps| parse(&format!("{TAKE_1_OR_2}start {heaps}x1"), &limits).is_ok();
    assert_eq!([65_000, 66_000].map(parses), [true, false]);
}

/// `v0, v1, …`
fn names(count: usize) -> String {
    Vec::from_iter((0..count).map(|i| format!("v{i}"))).join(", ")
}

#[test]
fn the_parser_counts_each_copy_of_an_expression() {
    let mut limits = Limits::DEFAULT;
    limits.memory = 1;
    let parses = |width: usize| {
        let shape = format!("heaps\nstate {}\nmove: n -> 0", names(100));
        parse(
            &format!("{shape}\nclaim c: losing(1; 100 x ({:width$}))", 0),
            &limits,
        )
        .is_ok()
    };
    assert_eq!([50, 51].map(parses), [true, false]);
}

#[test]
fn lists_that_are_searched_as_they_grow_are_short() {
    let cells = ["cell[1]"; 201].join(", ");
    for game in [
        format!("row of {}\nmove: cell[1] -> 0", names(202)),
        format!("row\nmove: {cells} -> {cells}"),
    ] {
        assert_refused(&outcome(&game, &[]), "--max-depth");
    }
}

#[test]
#[cfg(feature = "automata")]
fn automata_are_limited_in_tracks_memory_and_steps() {
    use winproof_verify::automata::{Arena, Logic};
    use winproof_verify::{Digits, meaning::Rules};
    let claim = |condition: &str| format!("{TAKE_1_OR_2}claim c: forall a, b, c: {condition}");
    assert_eq!(
        within(&claim("a < b + c or a >= b + c"), &[], |limits| limits
            .max_tracks =
            3),
        "0 verified"
    );
    for condition in ["a < b + c or true", "a < b or b < c or true"] {
        assert_refused(
            &within(&claim(condition), &[], |limits| limits.max_tracks = 2),
            "--max-tracks",
        );
    }
    let names = (0..60).map(|i| format!("x{i}")).collect::<Vec<_>>();
    let wide = claim(&format!(
        "forall {}: {} >= 0",
        names.join(", "),
        names.join(" + ")
    ));
    assert_refused(&outcome(&wide, &[]), "--max-tracks");
    let (game, budget) = (
        parse("heaps 15\nmove: n -> 0", &Limits::DEFAULT).unwrap(),
        Budget::new(Limits::DEFAULT),
    );
    let logic = Logic::new(&Rules::new(&game, &budget), Digits::Lsd);
    assert!(Arena::new(&logic).is_err_and(|error| error.cause().contains("--max-tracks")));
    let every = "heaps 15\nmove: n -> 0\nclaim c: in every position: true";
    assert_refused(&outcome(every, &[]), "--max-tracks");
    assert_refused(&outcome(&claim("losing(201 x a)"), &[]), "--max-depth");
    let set = json!({"kind": "losing_set", "digits": "lsd", "measure": ["0"], "accepting": [], "transitions": []});
    assert_refused(&outcome("heaps 64\nmove: n -> 0", &[set]), "--max-tracks");
    assert_refused(
        &within(&claim("a % 1000000007 >= 0"), &[], |limits| {
            limits.memory = 2
        }),
        "--memory",
    );
    assert_refused(
        &within(&claim("a % 1000000007 >= 0"), &[], |limits| {
            limits.steps = 100_000
        }),
        "--steps",
    );
}

#[test]
#[cfg(feature = "numerations")]
fn a_track_counts_by_the_bits_in_its_digit() {
    // Two digits in base 3 take four bits.
    let game = format!("numeration 3\n{TAKE_1_OR_2}claim c: forall a, b: a < b or a >= b");
    let allowing = |tracks| within(&game, &[], |limits| limits.max_tracks = tracks);
    assert_eq!(allowing(4), "0 verified");
    assert_refused(&allowing(3), "--max-tracks");
}
