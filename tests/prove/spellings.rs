//! How an easy game is spelt does not decide whether it is settled.

use crate::common::dice::Dice;
use crate::common::program::Folder;
use winproof::{Limits, Options, Proof, Winner};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/spellings");

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}.game")).unwrap()
}

#[track_caller]
fn prove(text: &str) -> Proof {
    let game = winproof::parse(text).unwrap_or_else(|failure| panic!("{text}\n{failure}"));
    winproof::prove(&game, &Options::default())
        .unwrap_or_else(|failure| panic!("{text}\n{failure}"))
}

fn kinds(proof: &Proof) -> String {
    let kinds: Vec<&str> = proof.verified.evidence.iter().map(|e| e.kind).collect();
    kinds.join(" ")
}

#[test]
fn each_kind_proves_as_written_and_solve_agrees() {
    for (name, evidence) in [
        ("race", "losing_set"),
        ("add-or-double", "losing_set"),
        ("rising-mask", "strategy"),
        ("misere-nim", "few_heaps"),
        ("misere-one-heap", "quotient"),
        ("lose-if-empty", "nim_table"),
        ("cubic-period", "nim_table"),
        ("take-up-to-1000", "nim_table"),
        ("take-up-to-half", "few_heaps"),
        ("divisors", "nim_list"),
        ("prime-powers", "strategy"),
        ("take-or-add", "strategy"),
    ] {
        let text = fixture(name);
        let proof = prove(&text);
        assert_eq!(proof.certificate.game, text, "{name}");
        assert_eq!(kinds(&proof), evidence, "{name}");
        let game = winproof::parse(&text).unwrap();
        let solutions = winproof::solve(&game, &Options::default()).unwrap();
        for (solution, (_, winner)) in solutions.iter().zip(&proof.verified.starts) {
            assert_eq!(solution.winner, *winner, "{name}");
            let has_move = !solution.winning_moves.is_empty();
            assert_eq!(has_move, *winner == Winner::First, "{name}");
        }
    }
}

/// Takes one of `amounts` from a single heap.
struct Subtraction {
    amounts: Vec<i64>,
    is_misere: bool,
}

impl Subtraction {
    /// By brute force, until a window of winners comes round again.
    fn winner(&self, size: i64) -> Winner {
        let window = *self.amounts.iter().max().unwrap() as usize;
        let mut wins: Vec<bool> = Vec::new();
        let mut seen = std::collections::HashMap::new();
        let mut size = size as usize;
        while wins.len() <= size {
            let heap = wins.len();
            if heap >= window
                && let Some(earlier) = seen.insert(wins[heap - window..].to_vec(), heap)
            {
                size = earlier + (size - earlier) % (heap - earlier);
                break;
            }
            let options = self.amounts.iter().map(|amount| *amount as usize);
            let options: Vec<usize> = options.filter_map(|k| heap.checked_sub(k)).collect();
            let is_won = options.iter().any(|option| !wins[*option]);
            wins.push(is_won || options.is_empty() && self.is_misere);
        }
        if wins[size] {
            Winner::First
        } else {
            Winner::Second
        }
    }

    /// The same game from the same start, in every spelling.
    fn spellings(&self, size: i64) -> Vec<String> {
        let listed: Vec<String> = self.amounts.iter().map(i64::to_string).collect();
        let set = format!("{{{}}}", listed.join(", "));
        let take = format!("move: n -> n - k for k in {set}");
        let least = self.amounts.iter().min().unwrap();
        let ending = if self.is_misere { "win" } else { "lose" };
        let lines: String = listed
            .iter()
            .map(|k| format!("move: n -> n - {k} if n >= {k}\n"))
            .collect();
        let mut texts = vec![
            format!("heaps 1\n{take}\nstart {size}"),
            format!("heaps\n{take}\nstart {size}"),
            format!("heaps\n{lines}start {size}"),
            format!("heaps\n{take}\n{ending} if count == 0\nstart {size}"),
            format!("heaps\n{take}\n{ending} if largest < {least}\nstart {size}"),
            format!("state s where s <= {size}\nmove: s -> s + k for k in {set}\nstart 0"),
            format!("state s\nmove: s -> s + k for k in {set} if s + k <= {size}\nstart 0"),
            format!(
                "heaps 1\nmove: s -> s + k for k in {set}\n{} if total > {size}\nstart 0",
                "win"
            ),
        ];
        if self.is_misere {
            // Passing the bound is no longer the same as having no move.
            texts.pop();
            texts.iter_mut().for_each(|text| *text += "\nmisere");
        }
        texts
    }
}

fn random_subtraction(dice: &mut Dice, most: i64) -> Subtraction {
    let amounts = (0..dice.between(1, 3)).map(|_| dice.between(1, most));
    let amounts: std::collections::BTreeSet<i64> = amounts.collect();
    Subtraction {
        amounts: amounts.into_iter().collect(),
        is_misere: dice.one_in(3),
    }
}

#[track_caller]
fn assert_won_by(text: &str, winner: Winner) {
    let proof = prove(text);
    assert_eq!(proof.verified.starts[0].1, winner, "{text}");
    let game = winproof::parse(text).unwrap();
    let solutions = winproof::solve(&game, &Options::default()).unwrap();
    assert_eq!(solutions[0].winner, winner, "{text}");
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WINPROOF_RESPELLINGS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn a_random_game_too_large_to_search_has_one_winner_however_it_is_spelt() {
    for seed in seeds(2) {
        let mut dice = Dice::new(seed);
        let game = random_subtraction(&mut dice, 9);
        let size = 1_000_000_000 + dice.between(0, 1000);
        for text in game.spellings(size) {
            assert_won_by(&text, game.winner(size));
        }
    }
}

#[test]
fn a_random_game_that_automata_cannot_read_has_one_winner_however_it_is_spelt() {
    for seed in seeds(2) {
        let mut dice = Dice::new(seed);
        let game = random_subtraction(&mut dice, 9);
        let size = dice.between(100, 200);
        let listed: Vec<String> = game.amounts.iter().map(i64::to_string).collect();
        let set = format!("{{{}}}", listed.join(", "));
        let misere = if game.is_misere { "misere" } else { "" };
        let mut texts = vec![
            // The size is the root of the heap.
            format!(
                "heaps\nmove: n -> pow(isqrt(n) - 1000 * k, 2) for k in {set} if isqrt(n) >= 1000 * k\nstart {}",
                size * size * 1_000_000
            ),
            format!(
                "state s\nmove: s -> pow(isqrt(s) + k, 2) for k in {set} if isqrt(s) + k <= {size}\nstart 0"
            ),
        ];
        if game.winner(size) == Winner::First {
            // The first player may also begin a climb that never ends.
            texts.push(format!(
                "state n, climb\nmove: n -> n - k for k in {set} if climb == 0\n\
                 move: climb -> climb + 1 + isqrt(climb) % 2 if n == {size}\nstart {size} 0"
            ));
        }
        for text in texts {
            assert_won_by(&format!("{text}\n{misere}"), game.winner(size));
        }
    }
}

#[test]
fn a_long_period_is_found_however_the_amounts_are_spelt() {
    let game = Subtraction {
        amounts: (1..=12).map(|k| k * k).collect(),
        is_misere: false,
    };
    let as_list: Vec<String> = game.amounts.iter().map(i64::to_string).collect();
    for moves in [
        "n - k * k for k in 1..12".to_string(),
        format!("n - k for k in {{{}}} if k <= n", as_list.join(", ")),
        "n - k for k in 1..144 if isqrt(k) * isqrt(k) == k".to_string(),
    ] {
        let text = format!("heaps\nmove: n -> {moves}\nstart 1000000000000");
        assert_won_by(&text, game.winner(1_000_000_000_000));
    }
}

#[test]
fn an_ending_that_says_nothing_new_leaves_a_sum_game() {
    let grundy = "heaps\nmove: n -> a, n - a for a in 1..n - 1 if 2 * a < n\n";
    let start = "start 100 200 300 400 500";
    let plain = prove(&format!("{grundy}{start}"));
    for ending in ["total == 0", "count < 1", "largest <= 2", "3 > total"] {
        let proof = prove(&format!("{grundy}lose if {ending}\n{start}"));
        assert_eq!(proof.verified.starts, plain.verified.starts);
        assert_eq!(kinds(&proof), "nim_table");
    }
}

#[test]
fn evidence_for_few_heaps_leaves_starts_with_more_to_other_evidence() {
    let text = fixture("take-up-to-half") + "start 2000 3000 4000\n";
    let proof = prove(&text);
    assert_eq!(kinds(&proof), "nim_table few_heaps");
    winproof::verify(&proof.to_json(), &Limits::DEFAULT).unwrap();
}

#[test]
fn a_false_rule_for_few_heaps_is_refuted() {
    let text = fixture("misere-nim") + "claim c: forall a, b: losing(a, b) iff a == b\n";
    Folder::with_game(&text)
        .run("prove own.game")
        .assert_fails(1, "claim c is false for a = 0, b = 0");
}

#[test]
fn solve_lists_the_winning_moves_of_few_huge_heaps() {
    let huge = format!("1{}", "0".repeat(30));
    Folder::with_game(&fixture("misere-nim"))
        .run(&format!("solve own.game --start {huge},1"))
        .assert_says("winning move: to 1\n");
}

#[test]
fn lean_and_walnut_decline_the_evidence_by_name() {
    for (name, form) in [
        ("misere-nim", "`few_heaps` evidence"),
        ("divisors", "`nim_list` evidence"),
        ("lose-if-empty", "evidence beside an ending"),
        (
            "cubic-period",
            "a `period` of moves that are not an octal code",
        ),
    ] {
        let folder = Folder::with_game(&fixture(name));
        folder.run("prove own.game").text();
        let is_for_lean = name == "cubic-period";
        for format in &["lean", "walnut"][usize::from(is_for_lean)..] {
            let run = folder.run(&format!("export own.json --to {format}"));
            run.assert_fails(3, form);
        }
        folder.run("publish own.json").text();
    }
}

#[test]
fn lean_and_walnut_decline_a_move_that_was_read_value_by_value() {
    let folder =
        Folder::with_game("heaps 1\nmove: n -> n - k * k for k in 1..2\nstart 1000000000000");
    folder.run("prove own.game").assert_says("automaton");
    for format in ["lean", "walnut"] {
        let run = folder.run(&format!("export own.json --to {format}"));
        run.assert_fails(3, "cannot");
    }
}

#[test]
fn solve_says_when_an_option_could_not_be_settled() {
    let text = "state n, climb\nmove: n -> n - 1 if climb == 0\n\
        move: climb -> climb + 1 + isqrt(climb) % 2 if n == 5\nstart 5 0";
    let folder = Folder::with_game(text);
    let run = folder.run("solve own.game --steps 10000000");
    run.assert_says("winning move: to 4 0");
    run.assert_says("there may be other winning moves");
}
