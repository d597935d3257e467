//! What each kind of work is charged, exactly. The charges decide which certificates fit the limits and how soon the
//! others are refused, so a change to one must be deliberate: time `tests/limits.rs` at the full limits again.

use crate::support::*;
use serde_json::{Value, json};
use winproof_verify::meaning::Rules;
use winproof_verify::parse;
use winproof_verify::{Budget, Certificate, Facts, Limits, claims};

/// The steps spent and the bytes kept, once the game has been read.
fn charged(text: &str, evidence: &[Value]) -> (u64, usize) {
    let certificate =
        Certificate::from_json(&certificate(text, evidence), &Limits::DEFAULT).unwrap();
    let (game, budget) = (
        parse(text, &Limits::DEFAULT).unwrap(),
        Budget::new(Limits::DEFAULT),
    );
    let rules = Rules::new(&game, &budget);
    let facts = Facts::check(&rules, &certificate.evidence).unwrap();
    for position in game
        .starts
        .iter()
        .flat_map(|start| rules.starts(start).unwrap())
    {
        facts.winner(&rules, &position).unwrap();
    }
    game.claims
        .iter()
        .for_each(|claim| claims::check(&rules, &facts, claim).unwrap());
    let spare = (0..31).rfold(0, |spare, bit| {
        spare + (usize::from(budget.borrow(spare + (1 << bit)).is_ok()) << bit)
    });
    (budget.spent(), (1000 << 20) - spare)
}

#[track_caller]
fn assert_charges(cases: &[(&str, &[Value], (u64, usize))]) {
    let found: Vec<_> = cases
        .iter()
        .map(|(game, evidence, _)| charged(game, evidence))
        .collect();
    assert_eq!(
        found,
        cases
            .iter()
            .map(|(_, _, expected)| *expected)
            .collect::<Vec<_>>()
    );
}

#[test]
fn finite_work_has_its_price() {
    let arithmetic = "def f(x, y, z) = gcd(x, 99) + isqrt(y)\nheaps\nmove: n -> 0\n\
        claim c: forall x in {7, 80, 900}: 0 < 1 < f(x, x, x) + (sum k in 1..3: k) and x in 1..900";
    let shared = "state n\nmove: n -> k for k in 0..m(n) if n < 20\nmove: n -> n / 10 - 10 if n > 20\nwin if n == 20";
    let shared =
        format!("def m(n) = if n > 8 then n - 1 else -1\n{shared}\nstart 10\nstart 11\nstart 12");
    let replies = json!([
        ["0", []],
        ["190", [0]],
        ["191", [0]],
        ["200", [0]],
        ["201", [0]],
        ["300", [null]]
    ]);
    let ring = "state n\nmove: n -> 5 - n if n in 2..3\nmove: n -> 1 if n in 2..3\nmove: n -> 0 if n == 1\nstart 2";
    let draws = json!({"kind": "draws", "positions": ["2", "3"]});
    let values = octal_values(&[0, 1, 6], 400);
    let kayles = with(table(&octal_values(&[0, 7, 7], 83)), "period", json!(12));
    assert_charges(&[
        (arithmetic, &[], (228, 0)),
        (
            "heaps\nmove: a, b -> a + b, 1\nstart 30x1 2 3\nstart total 5",
            &[strategy(json!([]))],
            (1962, 2368),
        ),
        ("heaps 3\nmove: n -> 0\nstart total 7", &[], (714, 1920)),
        (
            "state a, b, c\nmove: a -> 0\nstart total 3",
            &[],
            (851, 2400),
        ),
        (&shared, &[strategy(replies)], (9718, 2048)),
        (ring, &[strategy(json!([["0", []]])), draws], (434, 937)),
        (
            &format!("{TAKE_1_OR_2}start 1 2 4"),
            &[table(&[0, 1, 2, 0, 1])],
            (274, 392),
        ),
        (
            "heaps\nmove octal 0.16",
            &[with(table(&values), "mask", json!(60))],
            (6967, 9728),
        ),
        (
            "heaps\nmove octal 0.16",
            &[with(table(&values), "mask", json!(7))],
            (16_867, 9728),
        ),
        (
            "heaps\nmove octal 0.77\nclaim c: periodic(12, 71)",
            &[with(kayles, "mask", json!(14))],
            (4298, 4160),
        ),
    ]);
}

#[test]
fn work_on_puzzles_has_its_price() {
    let none = [strategy(json!([]))];
    // Calls that take a little under, just, and a little over what is worth remembering.
    let calls = "def f(n) = sum k in 1..n: k\nheaps\nmove: n -> 0\nclaim c: forall n in 96..98: f(n) == f(n)";
    let lists = "heaps\nmove: n -> 0\nclaim c: forall n in {900, 7, 900}: shift(n) > 0 and not losing(5 x -1)";
    let cells = "row\nmove: cell[i], cell[j], cell[1] -> nothing, 1, total for i in 9..10, j in 2..3\nstart 43 x 1";
    let listed = "row 3 of a, b\nmove: cell[1] -> a\nclaim c: in every position: total < 4";
    // The same three cases for a reply.
    let late = "state n\nmove: n -> k for k in 0..20 if n in 70..72\nmove: n -> k for k in 70..72 if n == 90";
    let replies = json!([["8", []], ["9", []], ["10", []], ["90", [0, 1, 2]]]);
    let heaps = json!({"kind": "nim_list", "list": [[1, 1], [2, 2], [3, 0], [4, 1], [5, 2]]});
    assert_charges(&[
        (calls, &[], (1139, 104)),
        (lists, &[], (148, 0)),
        (cells, &none, (292, 880)),
        (listed, &[], (224, 0)),
        (late, &[strategy(replies)], (2351, 1142)),
        (TAKE_1_OR_2, &[heaps], (351, 512)),
    ]);
}

#[test]
#[cfg(feature = "quotients")]
fn a_quotient_has_its_price() {
    use crate::quotients::{parity, small_nim};
    // The state is the total modulo 600, so a set of states is ten words long.
    let next = |state: u32, class: u32| (state + class) % 600;
    let wide = json!({
        "kind": "quotient", "classes": Vec::from_iter(0..19),
        "accepting": Vec::from_iter((1..600).step_by(2)),
        "transitions": Vec::from_iter((0..600).map(|state| Vec::from_iter((0..19).map(|class| next(state, class)))))
    });
    let odd = "heaps\nmove: n -> n - k for k in 1..n if k % 2 == 1\nmisere";
    let claim = "claim c: forall a, b: losing(a, b) iff (a + b) % 2 == 1";
    assert_charges(&[
        (
            "heaps\nmove: n -> k for k in 0..n - 1\nmisere",
            &[small_nim()],
            (577, 1296),
        ),
        (odd, &[wide], (570_983, 242_368)),
        ("heaps\nmove octal 0.303\nmisere", &[parity()], (1353, 1232)),
        (&format!("{odd}\n{claim}"), &[parity()], (62_141, 1472)),
    ]);
}

#[test]
#[cfg(feature = "automata")]
fn work_on_all_sizes_has_its_price() {
    let set = |digits| {
        with(
            automaton("losing_set", digits, "a, b", "a == b"),
            "measure",
            json!(["total"]),
        )
    };
    let nim = "heaps 2\nmove: n -> n - k for k in 1..n\nstart 5 9\nclaim c: forall a: losing(a + 1, max(a, 0) + 1)";
    let claims = "claim c: periodic(3, 0) and nim(100) == 1\nclaim d: forall n: nim(n) == n % 3";
    assert_charges(&[
        (nim, &[set("lsd")], (15_272, 1456)),
        (nim, &[set("msd")], (19_040, 1472)),
        (
            &format!("{TAKE_1_OR_2}{claims}"),
            &[automaton("nim_values", "msd", "n, v", "v == n % 3")],
            (81_699, 0),
        ),
        (
            &format!("{TAKE_1_OR_2}{claims}"),
            &[with(table(&[0, 1, 2, 0]), "period", json!(3))],
            (33_940, 680),
        ),
        // A claim that asks nothing does not turn the table into an automaton.
        (
            "heaps\nmove octal 0.3\nclaim c: forall n: n >= 0",
            &[with(table(&[0, 1, 0]), "period", json!(2))],
            (297, 184),
        ),
    ]);
}

#[test]
#[cfg(feature = "invariants")]
fn an_invariant_has_its_price() {
    use crate::invariants::{FILL, loses, rows_lose};
    let heaps = "heaps 2\nmove: n -> n - k for k in 1..2\nstart 5 5";
    let rows = format!("{FILL}start 6 x free\nclaim c: forall n: losing(2 * n x free)");
    let beside =
        "row of a, b\nstate k where k <= 2\nmove: k -> 0\nclaim c: in every position: k < 3";
    assert_charges(&[
        (
            heaps,
            &[loses("a, b", "a == b", &["total"])],
            (76_338, 2376),
        ),
        (&rows, &[rows_lose(FILL, "blanks % 2 == 0")], (53_773, 1592)),
        (beside, &[], (3198, 900)),
    ]);
}

#[test]
#[cfg(feature = "numerations")]
fn other_digits_have_their_price() {
    let claim = |condition| format!("numeration fibonacci\n{TAKE_1_OR_2}claim c: {condition}");
    assert_charges(&[
        (&claim("exists a, b: a == 2 * b + 3"), &[], (19_058, 0)),
        // The second constant is large enough to be read on a track.
        (&claim("exists a: a == 40"), &[], (13_532, 0)),
        (&claim("exists a: a == 41"), &[], (16_911, 0)),
    ]);
}

/// The steps spent show how many states fitted in the memory, and that the later ones cost more.
#[test]
#[cfg(feature = "automata")]
fn a_huge_automaton_has_its_price() {
    let game = parse(
        &format!("{TAKE_1_OR_2}claim c: forall n: n % 1000000007 >= 0"),
        &Limits::DEFAULT,
    )
    .unwrap();
    let mut limits = Limits::DEFAULT;
    limits.memory = 20;
    let budget = Budget::new(limits);
    let refusal = claims::check(
        &Rules::new(&game, &budget),
        &Facts::default(),
        &game.claims[0],
    )
    .unwrap_err();
    assert_eq!(
        (refusal.cause().contains("--memory"), budget.spent()),
        (true, 3_912_766)
    );
}
