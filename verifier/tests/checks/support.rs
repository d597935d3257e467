//! Writes small certificates by hand, and says in one line what the verifier makes of them.

use serde_json::{Value, json};
use winproof_verify::{Certificate, Limits, verify};

pub const TAKE_1_OR_2: &str = "heaps\nmove: n -> n - 1\nmove: n -> n - 2\n";

pub fn certificate(game: &str, evidence: &[Value]) -> String {
    json!({"format": "winproof/1", "game": game, "evidence": evidence}).to_string()
}

pub fn strategy(nodes: Value) -> Value {
    json!({"kind": "strategy", "nodes": nodes})
}

pub fn table(values: &[u32]) -> Value {
    json!({"kind": "nim_table", "values": values})
}

/// The strategy from 6 in [`TAKE_1_OR_2`].
pub fn from_six() -> Value {
    strategy(json!([["6", [1, 1]], ["3", [2, 2]], ["0", []]]))
}

/// The exit status, then the reason or what each start is.
pub fn outcome_within(json: &str, limits: &Limits) -> String {
    match Certificate::from_json(json, limits).and_then(|certificate| verify(&certificate, limits))
    {
        Ok(verified) => {
            let starts = verified
                .starts
                .iter()
                .map(|(at, winner)| format!(" {at:?} {winner};"));
            format!("0 verified{}", starts.collect::<String>())
        }
        Err(error) => format!("{} {}", error.status(), error.cause()),
    }
}

pub fn outcome(game: &str, evidence: &[Value]) -> String {
    outcome_within(&certificate(game, evidence), &Limits::DEFAULT)
}

#[track_caller]
pub fn check(game: &str, evidence: &[Value], expected: &str) {
    assert_eq!(
        outcome(game, evidence),
        expected,
        "\n{game}\n{}",
        json!(evidence)
    );
}

/// An automaton for a condition on the named numbers, as evidence of the given kind.
#[cfg(feature = "automata")]
pub fn automaton(kind: &str, digits: &str, names: &str, condition: &str) -> Value {
    use winproof_verify::automata::{Formulas, Logic, Term};
    use winproof_verify::meaning::Rules;
    use winproof_verify::parse;

    let first = names.split(',').next().unwrap();
    let game = parse(
        &format!("state {names} where {condition}\nmove: {first} -> 0"),
        &Limits::DEFAULT,
    )
    .unwrap();
    let (names, condition) = (&game.layout.state, game.layout.condition.as_ref().unwrap());
    let budget = winproof_verify::Budget::new(Limits::DEFAULT);
    let logic = Logic::new(
        &Rules::new(&game, &budget),
        serde_json::from_value(json!(digits)).unwrap(),
    );
    let scope: Vec<Term> = (0..names.len()).map(Term::variable).collect();
    let every_track = logic
        .explore((0..names.len()).collect(), [0], |_, _| [0], |_| true)
        .unwrap();
    let dfa = logic
        .combine(
            &logic.condition(condition, &scope).unwrap(),
            &every_track,
            |a, _| a,
        )
        .unwrap();
    let accepting: Vec<u32> = dfa
        .states()
        .filter(|state| dfa.is_accepting(*state))
        .collect();
    let transitions: Vec<Vec<u32>> = dfa
        .states()
        .map(|s| dfa.letters().map(|l| dfa.next(s, l)).collect())
        .collect();
    json!({"kind": kind, "digits": digits, "accepting": accepting, "transitions": transitions})
}

pub fn with(mut evidence: Value, key: &str, value: Value) -> Value {
    evidence[key] = value;
    evidence
}

/// The values of an octal game, straight from the definition.
pub fn octal_values(digits: &[usize], count: usize) -> Vec<u32> {
    let mut values = vec![0];
    for size in 1..count {
        let mut options = std::collections::BTreeSet::new();
        for (taken, digit) in digits.iter().enumerate().take(size + 1) {
            let rest = size - taken;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                options.insert(values[rest]);
            }
            options.extend(
                (1..rest)
                    .filter(|_| digit & 4 != 0)
                    .map(|part| values[part] ^ values[rest - part]),
            );
        }
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    values
}
