//! Plans for all sizes: given, found and wrong.

use crate::common::program::Folder;
use winproof::{Limits, Options, Proof};
use winproof_verify::Winner;

const LE_MONDE: &str = include_str!("../games/le-monde-910.game");
const USAMO: &str = include_str!("../games/usamo-1999-5.game");
const THREE: &str = include_str!("fixtures/invariants/three-in-a-row.game");
const MIRROR: &str = include_str!("fixtures/invariants/mirror.game");
const TAKE_OR_ADD: &str = include_str!("fixtures/invariants/take-or-add.game");

fn attempt(text: &str) -> Result<Proof, winproof::Failure> {
    winproof::prove(&winproof::parse(text).unwrap(), &Options::default())
}

#[track_caller]
fn proved(text: &str) -> Proof {
    let proof = attempt(text).unwrap_or_else(|failure| panic!("{failure}"));
    assert!(
        proof
            .verified
            .evidence
            .iter()
            .any(|piece| piece.kind == "invariant")
    );
    winproof::verify(&proof.to_json(), &Limits::DEFAULT)
        .unwrap_or_else(|failure| panic!("{failure}"));
    proof
}

#[track_caller]
fn fails(text: &str, status: u8, parts: &[&str]) {
    let failure = attempt(text).err().expect("it is not proved");
    let said = failure.to_string();
    assert_eq!(failure.status(), status, "{said}");
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
}

fn without(text: &str, beginnings: &[&str]) -> String {
    let is_kept = |line: &&str| !beginnings.iter().any(|start| line.starts_with(start));
    Vec::from_iter(text.lines().filter(is_kept)).join("\n")
}

#[test]
fn games_on_numbers_need_no_whole_rule() {
    let winners = |text| {
        Vec::from_iter(
            proved(text)
                .verified
                .starts
                .iter()
                .map(|(_, winner)| *winner),
        )
    };
    assert_eq!(winners(MIRROR), [Winner::Second, Winner::First]);
    assert_eq!(winners(TAKE_OR_ADD), [Winner::Draw]);
    // Play can repeat, but not against the plan.
    let cyclic = "state n\nmove: n -> n - k for k in 1..3\nmove: n -> n + 1 if n % 4 == 1\nmove: n -> n if n % 4 == 2\n";
    proved(&format!(
        "{cyclic}claim rule: forall n: losing(n) iff n % 4 == 0"
    ));
}

#[test]
fn plans_are_found_from_the_rules_alone() {
    proved(THREE);
    proved(&without(LE_MONDE, &["claim plan", "def "]));
    proved(&without(USAMO, &["claim plan"]));
    let with_passes = "row of free, full\nstate passes where passes <= 2\n\
        move: cell[i] -> full for i in 1..length if cell[i] == free\nmove: passes -> passes - 1\n";
    proved(&format!(
        "{with_passes}claim c: forall n, p: p <= 2 implies (losing(n x free; p) iff (n + p) % 2 == 0)"
    ));
}

#[test]
fn a_plan_that_is_not_closed_is_undecided_and_a_wrong_one_false() {
    let narrow = USAMO.replace(
        "trap and quiet",
        "trap and cell[1] == S and cell[2] == empty and quiet",
    );
    let drawn = [
        "claim plan is not closed",
        "before  S . O . S . . S",
        "after   S . O O S . . S",
    ];
    fails(&narrow, 3, &drawn);
    let wide = LE_MONDE.replace(" and count % 2 == 0", "");
    fails(&wide, 1, &["claim plan is false in position free B; A"]);
    fails(
        &USAMO.replace("n >= 16", "n >= 14"),
        1,
        &["claim even is false for n = 14"],
    );
}

#[test]
fn a_rule_beyond_automata_is_named_at_its_place() {
    let game = "row of a, b\nmove: cell[i], cell[length + 1 - i] -> b, b for i in 1..length if cell[i] == a\n";
    fails(
        &format!("{game}claim c: forall n: losing(4 * n x a)"),
        3,
        &["automata cannot express", ":2:"],
    );
    let wrong = format!("{game}claim c: in every position: length == 2 implies losing");
    fails(&wrong, 1, &["claim c is false in position a a"]);
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
    }
    assert!(!text.contains("the losing positions"), "{text}");
}

#[test]
fn a_given_plan_is_told_in_the_files_words_and_a_found_one_as_a_pattern() {
    let given = Folder::with_game(&without(LE_MONDE, &["start"]));
    let told = [
        "Call a position good if all of these hold",
        "alternating",
        "The opening",
        "There is always a reply",
    ];
    assert_says(given.run("explain own.game").text(), &told);

    let found = Folder::with_game(&without(USAMO, &["claim plan", "start"]));
    let pattern = [
        "It contains “S empty empty S”",
        "The number of cells that are empty is even",
    ];
    assert_says(found.run("discover own.game").text(), &pattern);
    assert_says(
        found.run("export own.json --to dot -o -").text(),
        &["the player to move loses. Of others it says nothing"],
    );
    let run = found.run("export own.json --to walnut -o out");
    assert_eq!(run.status, 3);
    assert_says(&run.stderr, &["a `row` is not supported"]);
    assert_says(
        found.run("export own.json --to lean").text(),
        &["theorem claim_even"],
    );
}

#[test]
fn solve_answers_from_the_plan_where_no_search_could() {
    let folder = Folder::with_game(&LE_MONDE.replace("2026 x free won by B", "A, 299 x free; B"));
    assert_says(
        folder.run("solve own.game --steps 100000000").text(),
        &["A, 298 x free, B; A"],
    );
}

#[test]
fn solve_gives_the_mirror_move() {
    let solved = Folder::with_game(MIRROR).run("solve own.game --steps 200000000");
    assert_says(solved.text(), &["winning move: to 1000000000 1000000000"]);
}
