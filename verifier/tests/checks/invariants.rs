//! Each obligation of an `invariant`, and claims that rest on one.

use crate::support::{automaton, check, outcome, with};
use serde_json::{Value, json};
use winproof_verify::automata::rows::{ROW, RowLogic, cases};
use winproof_verify::automata::{Dfa, Formulas};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Kind;
use winproof_verify::{Budget, Limits, parse};

const VERIFIED: &str = "0 verified";
const TWO_HEAPS: &str = "heaps 2\nmove: n -> n - k for k in 1..2\n";
const TAKE_OR_ADD: &str = "state n\nmove: n -> n - k for k in 1..3\nmove: n -> n + 1 if n > 0\n";
/// Whoever fills the last cell wins.
pub const FILL: &str = "row of free, full\nmove: cell[i] -> full for i in 1..length if cell[i] == free\n\
    def blanks = sum i in 1..length: if cell[i] == free then 1 else 0\n";
/// The same, where the first player may also clear a cell.
const FILL_OR_CLEAR: &str = "players A, B\nrow of free, full\n\
    move: cell[i] -> full for i in 1..length if cell[i] == free\n\
    move by A: cell[i] -> free for i in 1..length if cell[i] == full and count < length\n\
    def blanks = sum i in 1..length: if cell[i] == free then 1 else 0\n";

fn cannot_win(names: &str, condition: &str) -> Value {
    with(
        automaton("invariant", "lsd", names, condition),
        "promise",
        json!("cannot win"),
    )
}

pub fn loses(names: &str, condition: &str, measure: &[&str]) -> Value {
    let promised = with(cannot_win(names, condition), "promise", json!("loses"));
    with(promised, "measure", json!(measure))
}

pub fn part(logic: &RowLogic, beside: &[i64], set: &Dfa) -> Value {
    let set = logic.widen(set, &[ROW]).unwrap();
    let accepting = Vec::from_iter(set.states().filter(|state| set.is_accepting(*state)));
    let from = |state| Vec::from_iter(set.letters().map(|cell| set.next(state, cell)));
    json!({"beside": beside, "accepting": accepting, "transitions": Vec::from_iter(set.states().map(from))})
}

/// The rows of a game, positions or not, where a condition holds.
pub fn rows_cannot_win(game: &str, condition: &str) -> Value {
    let text = format!("{game}\nclaim the_set: in every position: {condition}");
    let game = parse(&text, &Limits::DEFAULT).unwrap();
    let Kind::Positions(_, body) = &game.claims.last().unwrap().condition.kind else {
        unreachable!()
    };
    let budget = Budget::new(Limits::DEFAULT);
    let rules = Rules::new(&game, &budget);
    let parts = cases(&rules).unwrap().into_iter().map(|(beside, _)| {
        let logic = RowLogic::new(&rules, &beside).unwrap();
        let set = logic.condition(body, &logic.scope().unwrap()).unwrap();
        part(&logic, &beside, &set)
    });
    json!({"kind": "invariant", "promise": "cannot win", "parts": Vec::from_iter(parts)})
}

pub fn measured(evidence: Value, from: &str, order: &[usize]) -> Value {
    let promised = with(evidence, "promise", json!("loses"));
    with(with(promised, "from", json!(from)), "order", json!(order))
}

pub fn rows_lose(game: &str, condition: &str) -> Value {
    measured(rows_cannot_win(game, condition), "left", &[1, 0])
}

#[track_caller]
fn claim(game: &str, evidence: &[Value], claim: &str, expected: &str) {
    check(&format!("{game}claim c: {claim}"), evidence, expected);
}

#[track_caller]
fn is_unsettled(game: &str, evidence: &[Value], text: &str, place: &str) {
    let line = game.lines().count() + 1;
    let expected =
        format!("1 coverage: the evidence does not settle the claim on line {line}{place}");
    claim(game, evidence, text, &expected);
}

#[test]
fn each_obligation_on_numbers() {
    let equal = |measure: &[&str]| loses("a, b", "a == b", measure);
    let drawn_at_the_end = format!("{TWO_HEAPS}stuck: drawn\n");
    let misere = format!("{TWO_HEAPS}misere\n");
    let nonempty = TWO_HEAPS.replace("heaps 2", "heaps 2 nonempty");
    let no_reply = "has a move with no reply in the set with a lower measure";
    let broken = "1 endings: 0 0 is in the set, but is a finished game that breaks the promise";
    for (game, evidence, expected) in [
        (TWO_HEAPS, equal(&["total"]), VERIFIED.into()),
        (TWO_HEAPS, equal(&["0", "largest"]), VERIFIED.into()),
        (
            TWO_HEAPS,
            loses("a, b", "a < 0", &["total"]),
            "1 domain: the set is empty".into(),
        ),
        (
            &nonempty,
            equal(&["total"]),
            "1 domain: 0 0 is in the set, but is not a position".into(),
        ),
        (&misere, equal(&["total"]), broken.into()),
        (&misere, cannot_win("a, b", "a == b"), broken.into()),
        (&drawn_at_the_end, equal(&["total"]), broken.into()),
        (
            TWO_HEAPS,
            equal(&["total - 1"]),
            "1 progress: 0 0 is in the set, and has a negative measure".into(),
        ),
        (TWO_HEAPS, equal(&["7"]), format!("1 reply: 1 1 {no_reply}")),
        (
            TWO_HEAPS,
            equal(&["total % 4", "total"]),
            format!("1 reply: 2 2 {no_reply}"),
        ),
        (
            TWO_HEAPS,
            loses("a, b", "a == b and a != 5", &["total"]),
            format!("1 reply: 6 6 {no_reply}"),
        ),
        // The moves of every heap count, wherever it stands.
        (
            TWO_HEAPS,
            cannot_win("a, b", "a == 0 and b <= 1"),
            "1 reply: 0 1 has a move with no reply in the set".into(),
        ),
        (
            TWO_HEAPS,
            equal(&[]),
            "2 the measure is an empty list".into(),
        ),
    ] {
        claim(game, &[evidence], "losing(0, 0)", &expected);
    }
    let shape =
        "1 shape: an invariant on numbers needs every position to have the same number of them";
    claim(FILL, &[equal(&["total"])], "true", shape);
}

#[test]
fn replying_for_ever_is_no_win() {
    let endless = "n == 0 or n >= 4";
    let all = "forall m: m >= 4 implies drawn(m)";
    claim(TAKE_OR_ADD, &[cannot_win("n", endless)], all, VERIFIED);
    let no_reply = "1 reply: 4 has a move with no reply in the set with a lower measure";
    claim(
        TAKE_OR_ADD,
        &[loses("n", endless, &["n"])],
        "losing(4)",
        no_reply,
    );
    is_unsettled(
        TAKE_OR_ADD,
        &[cannot_win("n", endless)],
        "forall m: m == 0 or not drawn(m) or m >= 4",
        " for m = 1",
    );

    let even = "mover == A and blanks % 2 == 0";
    let defence = [rows_cannot_win(FILL_OR_CLEAR, even)];
    claim(
        FILL_OR_CLEAR,
        &defence,
        "forall n: not winning(2 * n x free)",
        VERIFIED,
    );
    is_unsettled(
        FILL_OR_CLEAR,
        &defence,
        "forall n: losing(2 * n x free)",
        " for n = 1",
    );
    for from in ["left", "right"] {
        for order in [[0, 1], [1, 0]] {
            let evidence = [measured(defence[0].clone(), from, &order)];
            let said = outcome(&format!("{FILL_OR_CLEAR}start 4 x free"), &evidence);
            assert!(said.starts_with("1 reply: the move from "), "{said}");
            assert!(
                said.ends_with("has no reply in the set with a lower measure"),
                "{said}"
            );
        }
    }
}

#[test]
fn a_move_that_ends_in_a_draw_needs_no_reply_only_in_a_defence() {
    let game = "state n\nmove: n -> n - 1\ndrawn if n == 0\n";
    claim(
        game,
        &[cannot_win("n", "n == 1")],
        "not winning(1)",
        VERIFIED,
    );
    let no_reply = "1 reply: 1 has a move with no reply in the set with a lower measure";
    claim(game, &[loses("n", "n == 1", &["n"])], "losing(1)", no_reply);

    let game = format!("{FILL}stuck: drawn\n");
    let last = "length == 1 and count == 0";
    claim(
        &game,
        &[rows_cannot_win(&game, last)],
        "not winning(free)",
        VERIFIED,
    );
    let no_reply =
        "1 reply: the move from free to full has no reply in the set with a lower measure";
    claim(&game, &[rows_lose(&game, last)], "losing(free)", no_reply);
}

#[test]
fn each_obligation_on_rows() {
    let even = "blanks % 2 == 0";
    let plan = || rows_lose(FILL, even);
    let short = FILL.replace(
        "free, full\n",
        "free, full\nstate s where s <= 0 and length < 3\n",
    );
    let broken = "1 endings: nothing is in the set, but is a finished game that breaks the promise";
    let no_reply = "has no reply in the set with a lower measure";
    let mut elsewhere = plan();
    elsewhere["parts"][0]["beside"] = json!([1]);
    let mut incomplete = plan();
    incomplete["parts"][0]["transitions"][1] = json!([0]);
    for (game, evidence, expected) in [
        (FILL.into(), plan(), VERIFIED.into()),
        (
            FILL.into(),
            measured(plan(), "right", &[1, 0]),
            VERIFIED.into(),
        ),
        (
            FILL.into(),
            rows_lose(FILL, "length < 0"),
            "1 domain: the set is empty".into(),
        ),
        (
            FILL.into(),
            with(plan(), "parts", json!([])),
            "1 domain: the set is empty".into(),
        ),
        (
            FILL.into(),
            elsewhere,
            "1 domain: [1] cannot stand beside a row".into(),
        ),
        (
            FILL.into(),
            incomplete,
            "1 automaton: it needs a state, and 2 transitions from each".into(),
        ),
        (
            short.clone(),
            rows_lose(&short, even),
            "1 domain: free free full; 0 is in the set, but is not a position".into(),
        ),
        (format!("{FILL}misere\n"), plan(), broken.into()),
        (
            format!("{FILL}misere\n"),
            rows_cannot_win(FILL, even),
            broken.into(),
        ),
        (format!("{FILL}stuck: drawn\n"), plan(), broken.into()),
        (
            FILL.into(),
            measured(plan(), "left", &[0, 1]),
            format!("1 reply: the move from free free to free full {no_reply}"),
        ),
        (
            FILL.into(),
            measured(plan(), "left", &[]),
            format!("1 reply: the move from free free to free full {no_reply}"),
        ),
        (
            FILL.into(),
            rows_lose(FILL, "blanks == 0 or blanks == 4"),
            format!("1 reply: the move from 4 x free to 3 x free, full {no_reply}"),
        ),
        (
            TWO_HEAPS.into(),
            plan(),
            "1 shape: an invariant on rows needs a row of any length".into(),
        ),
    ] {
        claim(&game, &[evidence], "true", &expected);
    }
}

#[test]
fn a_stage_counts_for_more_than_the_row() {
    // Each token allows one cell to be cleared.
    let game = "row of free, full\nstate tokens where tokens <= 2\n\
        move: cell[i], tokens -> free, tokens - 1 for i in 1..length if cell[i] == full\n";
    let mut evidence = rows_lose(game, "tokens == 0 or tokens == 2 and count >= 2");
    let start = "losing(5 x full; 2)";
    let no_reply = "1 reply: the move from full full; 2 to free full; 1 has no reply in the set with a lower measure";
    claim(game, &[evidence.clone()], start, no_reply);
    evidence["parts"][2]["stage"] = json!(1);
    claim(game, &[evidence.clone()], start, VERIFIED);
    evidence["parts"][0]["stage"] = json!(2);
    claim(
        game,
        &[measured(evidence, "left", &[0, 1])],
        start,
        no_reply,
    );
}

#[test]
fn a_plan_speaks_only_of_its_own_player() {
    // A may fill one cell and B one or two, so B wins from three cells or more, whoever starts.
    let game = "players A, B\nrow of free, full\n\
        move: cell[i] -> full for i in 1..length if cell[i] == free\n\
        move by B: cell[i], cell[j] -> full, full for i in 1..length, j in 1..length if cell[i] + cell[j] == 0\n\
        def blanks = sum i in 1..length: if cell[i] == free then 1 else 0\n";
    let plan = [rows_lose(game, "mover == A and blanks % 2 == 0")];
    claim(
        game,
        &plan,
        "forall n: losing(2 * n x free; A) and winning(2 * n + 1 x free; B)",
        VERIFIED,
    );
    is_unsettled(
        game,
        &plan,
        "forall n: n > 1 implies losing(2 * n + 1 x free; A)",
        " for n = 2",
    );
    claim(
        game,
        &plan,
        "forall n: losing(2 * n x free; B)",
        "1 claim c is false for n = 1",
    );
    let no_reply = "1 reply: the move from free free; B to full full; A has no reply in the set with a lower measure";
    claim(
        game,
        &[rows_lose(game, "mover == B and blanks % 2 == 0")],
        "true",
        no_reply,
    );
}

/// `(1, 4)` is losing and `(1, 5)` winning, but a set of equal heaps says nothing of either.
#[test]
fn outside_the_set_nothing_is_known_of_numbers() {
    let plan = [loses("a, b", "a == b", &["total"])];
    for text in [
        "forall a: losing(a, a) and not winning(a, a) and not drawn(a, a)",
        "forall a: winning(a, a + 2) and not losing(a + 1, a)",
        "forall a: losing(a, a) iff winning(a, a + 1)",
        "forall a: losing(a, a) or losing(a, a + 3)",
        "forall a: not losing(a, -1) and not winning(a, -1) and not drawn(a, -1)",
        "forall a: (if losing(a, a) then 1 else 0) + (if losing(a, a + 1) then 1 else 0) == 1",
        "forall a: exists b: b > a and winning(a, b)",
        "in every position: total == 2 * largest implies losing",
        "in some position: winning and total > 1000",
    ] {
        claim(TWO_HEAPS, &plan, text, VERIFIED);
    }
    for text in [
        "not losing(a, a + 3)",
        "winning(a, a + 3)",
        "not winning(a, a + 4)",
        "not drawn(a, a + 3)",
        "losing(a, a + 3) iff false",
        "losing(a, a + 3) iff losing(a, a + 4)",
        "not (losing(a, a + 3) iff losing(a, a))",
        "losing(a, a + 3) implies false",
        "not (losing(a, a) implies losing(a, a + 3))",
        "if losing(a, a + 3) then false else true",
        "(if losing(a, a + 3) then 1 else 0) == 0",
        "not (if losing(a, a + 3) then 1 else 0) == 1",
        "1 + (if losing(a, a + 3) then 1 else 0) + (if losing(a, a) then 1 else 0) in {2}",
        "losing(a, if losing(a, a + 3) then a + 1 else a)",
        "forall k in 1..(if losing(a, a + 3) then 1 else 0): false",
        "not exists k in 3..3: losing(a, a + k)",
    ] {
        is_unsettled(TWO_HEAPS, &plan, &format!("forall a: {text}"), " for a = 0");
    }
    let exactly = "in every position: losing iff total == 2 * largest";
    is_unsettled(TWO_HEAPS, &plan, exactly, " in position 0 3");
    is_unsettled(
        TWO_HEAPS,
        &plan,
        "not in some position: losing and total < 2 * largest",
        "",
    );
    claim(
        TWO_HEAPS,
        &plan,
        "forall a: a < 5 or winning(a, a)",
        "1 claim c is false for a = 5",
    );
    claim(
        TWO_HEAPS,
        &plan,
        "not losing(0, 3)",
        "1 coverage: the evidence does not settle losing(0, 3)",
    );
    let sum = "forall a: (sum k in 0..3: if losing(a, a + k) then 1 else 0) == 1";
    let said = outcome(&format!("{TWO_HEAPS}claim c: {sum}"), &plan);
    assert!(said.starts_with("3 automata cannot express "), "{said}");
}

#[test]
fn invariants_add_up_if_they_read_digits_in_the_same_order() {
    let equal = || loses("a, b", "a == b", &["total"]);
    let wider = |digits| {
        let set = automaton("invariant", digits, "a, b", "(a - b) % 3 == 0");
        with(
            with(set, "promise", json!("loses")),
            "measure",
            json!(["total"]),
        )
    };
    let text = "forall a: losing(a, a + 3)";
    claim(TWO_HEAPS, &[equal(), wider("lsd")], text, VERIFIED);
    claim(TWO_HEAPS, &[wider("msd"), equal()], text, VERIFIED);
    is_unsettled(TWO_HEAPS, &[equal(), wider("msd")], text, " for a = 0");
}

/// The plan leaves out the rows with a free first cell and more than one cell, whoever wins them.
#[test]
fn outside_the_set_nothing_is_known_of_rows() {
    let plan = [rows_lose(FILL, "blanks % 2 == 0 and cell[1] != free")];
    for text in [
        "forall n: losing(full, 2 * n x free) and winning(2 * n + 1 x free)",
        "forall k, m: k >= 1 implies (losing(k x full, m x free) iff m % 2 == 0)",
        "forall n, v: v > 1 implies (losing(full, n x v) iff n == 0)",
        "forall n: not losing(full, -1 - n x free) and not winning(full, -1 - n x free)",
        "in every position: cell[1] == full implies (winning iff blanks % 2 == 1) and not drawn",
        "in some position: winning and length > 20",
        "(in every position: count <= length) and not in some position: total > count",
    ] {
        claim(FILL, &plan, text, VERIFIED);
    }
    for text in [
        "not losing(2 * n + 2 x free)",
        "winning(2 * n + 2 x free)",
        "losing(2 * n + 2 x free)",
        "losing(2 * n + 2 x free) iff false",
        "losing(2 * n + 2 x free) implies false",
        "(if losing(2 * n + 2 x free) then 1 else 0) == 0",
    ] {
        is_unsettled(FILL, &plan, &format!("forall n: {text}"), " for n = 0");
    }
    for text in [
        "losing implies cell[1] != free",
        "losing iff blanks % 2 == 0 and cell[1] != free",
        "cell[1] != free or not losing",
        "cell[1] != free or (sum i in 1..length: if losing then 1 else 0) == 0",
    ] {
        is_unsettled(
            FILL,
            &plan,
            &format!("in every position: {text}"),
            " in position free free",
        );
    }
    is_unsettled(
        FILL,
        &plan,
        "not in some position: losing and cell[1] == free",
        "",
    );
    is_unsettled(FILL, &plan, "in some position: winning and blanks == 2", "");
    claim(
        FILL,
        &plan,
        "in every position: length < 2 or losing",
        "1 claim c is false in position free full",
    );
    let no_evidence = "1 coverage: a claim about all sizes needs evidence about all sizes";
    claim(
        FILL,
        &[],
        "in every position: losing or winning or drawn",
        no_evidence,
    );
    check(
        &format!("{FILL}start 4 x free"),
        &plan,
        "1 coverage: the evidence does not settle start 4 x free",
    );
    check(
        &format!("{FILL}start full, 5000 x free won by first"),
        &plan,
        "1 start full, 5000 x free is won by second, not won by first",
    );
}

#[test]
fn a_false_claim_names_the_shortest_row() {
    let game = "row of a, b, c\nmove: cell[1] -> a\n";
    for (text, row) in [
        ("length != 3", "3 x a"),
        ("count != 2", "b b"),
        ("largest != 2", "c"),
        ("total % 3 != 1", "b"),
        ("length < 1 or cell[2] != -1", "a"),
        ("cell[1] / 2 != 1", "c"),
        ("xor(cell[1], 3) != 1", "c"),
    ] {
        let expected = format!("1 claim c is false in position {row}");
        claim(game, &[], &format!("in every position: {text}"), &expected);
    }
    let beside = "row of a, b\nstate j, k where j <= 1 and k <= 3\nmove: cell[1] -> a\n";
    let expected = "1 claim c is false in position nothing; 1 3";
    claim(beside, &[], "in every position: j + k < 4", expected);
}

#[test]
fn what_automata_cannot_say_of_a_row_is_named() {
    for (text, what) in [
        (
            "forall i in 1..length: cell[i] == cell[length + 1 - i]",
            "a comparison of amounts that grow separately along the row",
        ),
        (
            "count <= blanks",
            "a comparison of amounts that grow separately along the row",
        ),
        (
            "forall i in 1..length: 2 * i != length",
            "a comparison of amounts that grow separately along the row",
        ),
        (
            "forall i in 1..2 * length: i > 0",
            "a range that may reach far outside the row",
        ),
        (
            "forall i in 1..total: i > 0",
            "a range that may reach far outside the row",
        ),
        (
            "length / 2 >= 0",
            "`/` of an amount that grows along the row",
        ),
        (
            "6 % cell[1] >= 0",
            "a divisor that is not a constant of 1 or more",
        ),
        ("(sum i in 1..length: i) >= 0", "a sum of indices or counts"),
        ("forall i: cell[i] < 2", "a variable with no range in a row"),
    ] {
        let expected = format!("3 automata cannot express {what}, so all sizes are out of reach");
        claim(FILL, &[], &format!("in every position: {text}"), &expected);
    }
    let plan = [rows_lose(FILL, "blanks % 2 == 0")];
    for (game, what) in [
        (
            format!("{FILL}move: cell[1] -> nothing\n"),
            "a row that loses a cell",
        ),
        (
            "row\nmove: cell[1] -> 0\n".into(),
            "a row whose cells have no bound",
        ),
        (
            "row of a, b\nstate s\nmove: s -> s - 1\n".into(),
            "`s` beside a row, unless `where` says `s <=` a constant",
        ),
    ] {
        let expected = format!("3 automata cannot express {what}, so all sizes are out of reach");
        claim(&game, &plan, "true", &expected);
    }
}

#[test]
fn a_promise_has_exactly_its_own_keys() {
    let on_numbers = cannot_win("a, b", "a == b");
    let on_rows = rows_cannot_win(FILL, "blanks % 2 == 0");
    for (evidence, reason) in [
        (
            with(on_numbers.clone(), "promise", json!("wins")),
            "unknown promise `wins`",
        ),
        (
            with(on_numbers.clone(), "promise", json!("loses")),
            "missing field `measure`",
        ),
        (
            with(on_numbers, "measure", json!(["total"])),
            "has a field of another kind",
        ),
        (
            with(on_rows.clone(), "promise", json!("loses")),
            "missing field `from`",
        ),
        (
            with(on_rows.clone(), "order", json!([0, 1])),
            "has a field of another kind",
        ),
        (
            with(on_rows, "digits", json!("lsd")),
            "has a field of another kind",
        ),
    ] {
        let said = outcome(FILL, &[evidence]);
        assert!(
            said.starts_with("2 not a certificate") && said.contains(reason),
            "{said}"
        );
    }
}
