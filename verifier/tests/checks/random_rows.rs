//! Compares the automata for random games on rows with playing every short row out.

use crate::invariants::{measured, part};
use crate::support::certificate;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::automata::Dfa;
use winproof_verify::automata::rows::{Case, NEXT, ROW, RowLogic};
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::{Budget, Certificate, Error, Facts, Fault, Limits, Winner, parse};

const GAMES: u64 = 60;

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// Replaces each capital letter by a random piece of its sort, where `i` is an index.
    fn fill(&mut self, text: &str) -> String {
        let mut filled = String::new();
        for symbol in text.chars() {
            let choices: &[&str] = match symbol {
                'K' => &["0", "1", "1", "2", "3"],
                'O' => &["==", "==", "!=", "<", "<=", ">", ">="],
                'I' => &[
                    "i",
                    "i",
                    "i + 1",
                    "i - 1",
                    "i - 2",
                    "1",
                    "length",
                    "length - K",
                    "min(i + 2, length)",
                    "i + cell[i]",
                ],
                'R' => &[
                    "1..length",
                    "1..length",
                    "0..length + 1",
                    "-1..length - 1",
                    "2..4",
                    "{1, length}",
                    "{2, 2, length - 1}",
                ],
                'V' => &[
                    "K",
                    "1",
                    "cell[I]",
                    "1 - cell[i]",
                    "(cell[i] + 1) % 3",
                    "mover",
                    "i % 2",
                    "xor(cell[i], 1)",
                    "largest",
                ],
                'C' => &[
                    "cell[I] O V",
                    "cell[I] O V",
                    "I O I",
                    "(i - length) % 3 O K",
                    "abs(length - i - 2) O K",
                    "count O K",
                    "count O length - K",
                    "total % 3 O K",
                    "(count + i) % 2 == 0",
                    "total O 4",
                    "(exists j in i + 1..length: cell[j] O K)",
                    "(forall j in 0..i - 1: cell[j] O cell[i])",
                    "(sum j in R: if cell[j] O K then 2 else 1) O 3",
                    "(sum j in i..i + 2: cell[j]) % 2 == 0",
                    "(C or C)",
                    "(C and not C)",
                    "(C iff C)",
                    "(C implies C)",
                    "(if C then C else C)",
                    "cell[i] in {K, cell[I]}",
                ],
                _ => {
                    filled.push(symbol);
                    continue;
                }
            };
            let choice = self.pick(choices);
            filled += &self.fill(choice);
        }
        filled
    }

    fn game(&mut self) -> String {
        let mut lines = vec![
            "players ann, ben",
            self.pick(&["row of a, b", "row of a, b", "row of a, b, c"]),
        ];
        if self.below(4) == 0 {
            lines.push("state s where s <= 1 and (s == 0 or length != K)");
            lines.push("move: cell[i], s -> V, K - s for i in R if C");
        }
        for _ in 0..=self.below(2) {
            lines.push(self.pick(&[
                "move: cell[i] -> V for i in R if cell[i] == 0 and C",
                "move: cell[i] -> 1 for i in 1..length if cell[i] == 0 and C",
                "move by ben: cell[i] -> V for i in R if C",
                "move: cell[i], cell[I] -> V, V for i in R if C",
                "move: cell[each d] -> if d O I then V else cell[d] for i in R if C",
            ]));
        }
        for _ in 0..self.below(3) {
            lines.push(self.pick(&[
                "lose if length > 2 and forall i in R: C",
                "won by ann if count == 3 and exists i in R: C",
                "drawn if total == 2 and exists i in R: C",
                "stuck: drawn if exists i in R: C",
                "stuck: win if forall i in R: C",
            ]));
        }
        lines.extend((self.below(4) == 0).then_some("misere"));
        self.fill(&lines.join("\n"))
    }
}

/// Every position of up to 8 cells, or 5 where there are three values, with its options and its result if it is over.
type Graph = BTreeMap<Position, (Vec<Position>, Option<Winner>)>;

fn short_rows(values: usize) -> Vec<Vec<i64>> {
    let longest = if values == 2 { 8 } else { 5 };
    let mut rows = vec![Vec::new()];
    let mut next = 0;
    while rows[next].len() < longest {
        for value in 0..values as i64 {
            rows.push([&rows[next][..], &[value]].concat());
        }
        next += 1;
    }
    rows
}

fn results(graph: &Graph) -> BTreeMap<&Position, Winner> {
    let mut results = BTreeMap::new();
    loop {
        let before = results.len();
        for (position, (options, finished)) in graph {
            let after = Vec::from_iter(options.iter().map(|option| results.get(option).copied()));
            let wins = after
                .contains(&Some(Winner::Second))
                .then_some(Winner::First);
            let loses = after.iter().all(|result| *result == Some(Winner::First));
            if let Some(result) = finished.or(wins).or(loses.then_some(Winner::Second)) {
                results.insert(position, result);
            }
        }
        if results.len() == before {
            let result = |position| (position, *results.get(position).unwrap_or(&Winner::Draw));
            return graph.keys().map(result).collect();
        }
    }
}

/// Every row that a relation pairs with this one.
fn paired(moves: &Dfa, values: usize, row: &[i64]) -> Vec<Vec<i64>> {
    let mut partial = vec![(0, Vec::new())];
    for cell in row {
        for (state, start) in std::mem::take(&mut partial) {
            for value in 0..values {
                let next = moves.next(state, *cell as usize + values * value);
                let is_trap = moves
                    .letters()
                    .all(|letter| moves.next(next, letter) == next);
                if moves.is_accepting(next) || !is_trap {
                    partial.push((next, [&start[..], &[value as i64]].concat()));
                }
            }
        }
    }
    partial.retain(|(state, _)| moves.is_accepting(*state));
    partial.into_iter().map(|(_, option)| option).collect()
}

/// Plays out every short row, and asserts that the automata say the same of it.
fn compared_graph(text: &str, logic: &RowLogic, cases: &[Case]) -> Graph {
    let rules = &logic.rules;
    let values = logic.radix(ROW);
    let mut graph = Graph::new();
    for case in cases {
        let ends = &case.ends;
        let sets = [&ends.positions, &ends.unfinished, &ends.lost, &ends.drawn];
        let sets = sets.map(|set| logic.widen(set, &[ROW]).unwrap());
        let moves = Vec::from_iter(
            case.moves
                .iter()
                .map(|moves| logic.widen(moves, &[ROW, NEXT]).unwrap()),
        );
        for row in short_rows(values) {
            let mut position = [&row[..], &case.beside].concat();
            let mut expected = [false; 4];
            let mut options = Vec::new();
            if rules.normalise(&mut position).unwrap() {
                let finished;
                (options, finished) = rules.options(&position).unwrap();
                expected = [
                    true,
                    finished.is_none(),
                    finished == Some(Winner::Second),
                    finished == Some(Winner::Draw),
                ];
                graph.insert(position.clone(), (options.clone(), finished));
            }
            let found = sets
                .each_ref()
                .map(|set| set.accepts(row.iter().map(|cell| *cell as usize)));
            assert_eq!(found, expected, "{position:?} in\n{text}");
            let mut found = BTreeSet::new();
            for (moves, target) in moves.iter().zip(cases) {
                found.extend(
                    paired(moves, values, &row)
                        .iter()
                        .map(|row| [&row[..], &target.beside].concat()),
                );
            }
            assert_eq!(Vec::from_iter(found), options, "{position:?} in\n{text}");
        }
    }
    graph
}

fn listing(logic: &RowLogic, beside: &[i64], set: &BTreeSet<&Position>) -> Dfa {
    let longest = set.iter().map(|position| position.len()).max().unwrap_or(0);
    let step = |row: &Vec<i64>, cell: usize| match row.len() + beside.len() >= longest
        || row.contains(&-1)
    {
        true => vec![-1],
        false => [&row[..], &[cell as i64]].concat(),
    };
    let accepts = |row: &Vec<i64>| set.contains(&[&row[..], beside].concat());
    logic.explore(vec![ROW], Vec::new(), step, accepts).unwrap()
}

#[test]
fn automata_and_invariants_agree_with_brute_force() {
    let mut limits = Limits::DEFAULT;
    limits.steps = u64::MAX;
    let mut compared = 0;
    // How many sets of each promise were accepted, and how many that hold a wrong position were rejected.
    let mut accepted = [0, 0];
    let mut rejected = 0;
    for seed in 0..GAMES {
        let dice = &mut Dice(seed);
        let text = dice.game();
        let game = parse(&text, &limits).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let budget = Budget::new(limits);
        let rules = Rules::new(&game, &budget);
        let cases = match Case::all(&rules).map_err(|error| *error) {
            Err(Error::Undecided { cause, .. }) if cause.fault == Fault::BeyondAutomata => continue,
            cases => cases.unwrap(),
        };
        let logic = RowLogic::new(&rules, &[]).unwrap();
        let graph = compared_graph(&text, &logic, &cases);
        let results = results(&graph);
        compared += 1;

        let wins = seed % 2 == 0;
        let belongs =
            |result: Winner| result == Winner::Second || (!wins && result == Winner::Draw);
        let (right, wrong): (Vec<_>, Vec<_>) = graph
            .keys()
            .partition(|position| belongs(results[position]));
        let stray = (!wrong.is_empty()).then(|| wrong[dice.below(wrong.len())]);
        for stray in BTreeSet::from([None, stray]) {
            let set = BTreeSet::from_iter(right.iter().copied().chain(stray));
            let parts = cases
                .iter()
                .map(|case| part(&logic, &case.beside, &listing(&logic, &case.beside, &set)));
            let mut evidence = json!({"kind": "invariant", "promise": "cannot win", "parts": Vec::from_iter(parts)});
            if wins {
                evidence = measured(evidence, dice.pick(&["left", "right"]), &[2, 1, 0]);
            }
            let written =
                Certificate::from_json(&certificate(&text, &[evidence]), &limits).unwrap();
            let Ok(facts) = Facts::check(&rules, &written.evidence) else {
                assert!(
                    wins || stray.is_some() || set.is_empty(),
                    "a true defence was rejected in\n{text}"
                );
                rejected += usize::from(stray.is_some());
                continue;
            };
            assert_eq!(stray, None, "in\n{text}");
            accepted[usize::from(wins)] += 1;
            for (position, result) in &results {
                let known = facts.known(&rules, position).unwrap();
                assert_ne!(known.is(*result), Some(false), "{position:?} in\n{text}");
            }
        }
    }
    assert!(compared >= 40 && rejected >= 30, "{compared} {rejected}");
    assert!(accepted.iter().all(|count| *count >= 8), "{accepted:?}");
}
