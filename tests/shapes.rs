//! The commands on rows, boards, state beside a collection, named players and draws.

use crate::common::analysis::Analysis;
use crate::common::games::RandomGame;
use crate::common::program::{Folder, Run, winproof};
use crate::common::reference::Reference;
use serde_json::json;

const SIDES: &str = "players Alice, Bob\nstate n\nmove by Alice: n -> n - k for k in {1, 3}\nmove by Bob: n -> n - 1\n";
const NIM_BESIDE: &str =
    "heaps 2\nstate s\nmove: h -> h - k for k in 1..h\nmove: s -> s - k for k in 1..s\n";
const NIM_ROW: &str = "row 3\nmove: cell[i] -> cell[i] - k for i in 1..3, k in 1..cell[i]\n";
const FILL: &str = "board 2 x 2 of empty, full\nmove: cell[r, c] -> full for r in 1..2, c in 1..2 if cell[r, c] == empty\n";
const SEEDS: &str = "players Ann, Ben\ndef n = 3\nrow\nstate s\nmove by Ann: cell[1] -> nothing\n";

fn on(game: &str, command: &str, flags: &[&str]) -> Run {
    let folder = Folder::with_game(game);
    winproof(&folder.path(""), &[&[command, "own.game"], flags].concat())
}

#[test]
fn the_values_of_two_contest_problems() {
    let folder = Folder::new();
    folder
        .run("prove project-euler-344")
        .assert_says("\n  ask wins: 324\n");
    let answers = json!({"alice": 82, "bob": 82, "opener": 6, "other": 230});
    assert_eq!(
        folder.run("prove codeforces-1033g --json").json()["answers"],
        answers
    );
}

#[test]
fn claims_about_every_position_are_proved_and_their_opposites_refuted() {
    for (rules, claim) in [
        (SIDES, "in every position: losing iff n % 2 == 0"),
        (SIDES, "forall n: losing(n; Bob) iff n % 2 == 0"),
        (
            NIM_BESIDE,
            "in every position: losing iff xor(largest, total - largest, s) == 0",
        ),
        (NIM_BESIDE, "forall a: losing(a, 0; a)"),
        (
            NIM_ROW,
            "in every position: losing iff xor(cell[1], cell[2], cell[3]) == 0",
        ),
        (NIM_ROW, "forall a: losing(a, a, 0)"),
        (FILL, "in every position: losing iff count % 2 == 0"),
    ] {
        on(&format!("{rules}claim c: {claim}"), "prove", &[]).assert_says("claim c: true");
        let opposite = claim.replace("losing", "not losing");
        on(&format!("{rules}claim c: {opposite}"), "prove", &[])
            .assert_fails(1, "claim c is false");
    }
    let heaps = "heaps\nmove: n -> n - 1\nclaim c: in every position: losing iff total % 2 == 0";
    on(heaps, "prove", &[]).assert_fails(3, "any number of heaps");
}

#[test]
fn discover_spells_the_parts_of_a_position() {
    on(NIM_BESIDE, "discover", &[]).assert_says("losing(a, b; s) iff xor(a, b, s) == 0");
    on(NIM_ROW, "discover", &[]).assert_says("With a, b and c in the row");
    on(FILL, "discover", &[]).assert_says("A cell is 0 for empty and 1 for full.");
    let sides = on(SIDES, "discover", &[]);
    sides.assert_says("losing(n; turn) iff turn in 1..2 and n % 2 == 0");
    sides.assert_says("1 when Alice is to move");
    on(SEEDS, "discover", &[]).assert_fails(3, "a fixed number of cells");
}

#[test]
fn a_table_goes_by_what_suits_the_shape() {
    let rows = |game: &str, most: &str| on(game, "table", &["--up-to", most]).text().to_string();
    assert_eq!(
        rows(SIDES, "0"),
        "total  position  winner\n0      0; Alice  second (Bob)\n0      0; Bob    second (Alice)\n\
         2 positions, 2 of them losing for the player to move.\n"
    );
    let strip = "row of a, b\nmove: cell[1] -> nothing\n";
    for (game, most, heading, count) in [
        (FILL, "1", "count", 5),
        (FILL, "9223372036854775807", "count", 16),
        (strip, "3", "length", 15),
        (NIM_ROW, "2", "total", 10),
        (NIM_BESIDE, "2", "total", 4 * 3),
        (SEEDS, "2", "total", (1 + 3 + 6) * 3 * 2),
    ] {
        let table = rows(game, most);
        assert!(
            table.starts_with(heading) && table.contains(&format!("\n{count} positions")),
            "{table}"
        );
    }
    on(SEEDS, "table", &["--up-to", "100000", "--memory", "40"])
        .assert_fails(3, "a smaller --up-to");
}

#[test]
fn tables_and_random_play_of_random_puzzles_are_right() {
    for game in (0..40).map(RandomGame::puzzle) {
        let reference = Reference::read(&game.rules());
        let table = on(&game.text(), "table", &["--up-to", "2", "--json"]).json();
        let rows = table["positions"].as_array().unwrap();
        let read = |row: &serde_json::Value| {
            reference
                .read_position(row["position"].as_str().unwrap())
                .unwrap()
        };
        let analysis = Analysis::from(&reference, rows.iter().map(read).collect());
        for (row, (_, winner)) in rows.iter().zip(analysis.verdicts()) {
            assert_eq!(row["winner"], json!(winner), "{row}{game:?}");
        }
        let play = on(&game.text(), "random", &["--json"]).json();
        let sum: f64 = ["first_wins", "second_wins", "draws", "endless"]
            .iter()
            .map(|key| play[key].as_f64().unwrap())
            .sum();
        assert!((sum - 1.0).abs() < 1e-9, "{play}{game:?}");
    }
}

#[test]
fn random_play_counts_finished_draws() {
    let play = |flags: &[&str]| {
        let game = "players X, O\nrow 2 of empty, X, O\nmove: cell[i] -> mover for i in 1..2 if cell[i] == empty\n\
                    stuck: won by O if cell[1] == O\nstuck: drawn\nstart 2 x empty; O";
        on(game, "random", flags)
    };
    play(&[]).assert_says("O wins 50.00% of games, and X 0.00%. 50.00% end in a draw.");
    let sampled = play(&["--samples", "400", "--json"]).json();
    assert_eq!(
        (&sampled["mean"], &sampled["endless"]),
        (&json!(2.0), &json!(0.0))
    );
    assert!((sampled["draws"].as_f64().unwrap() - 0.5).abs() < 0.1);
    play(&["--deal", "multinomial"]).assert_fails(2, "`heaps N` alone");
}

#[test]
fn the_player_to_move_is_dealt_no_tokens() {
    let game = "players A, B\nheaps 2\nmove by A: n -> 0 if n > 0\nstart total 2";
    let one_heap = game.replace("move by A", "lose if count == 1\nmove by A");
    let play = on(&one_heap, "random", &["--deal", "multinomial", "--json"]).json();
    assert_eq!(play["lengths"], json!({"0": 0.5, "1": 0.5}));
}

#[test]
fn start_takes_parts_names_lists_and_arithmetic() {
    for (typed, meant) in [
        ("1 2;0;Ben", "1 2; 0; Ben"),
        ("(1,2); (0)", "1 2; 0; Ann"),
        ("[1, 2; 0; Ben]", "1 2; 0; Ben"),
        ("[[1,0],[0,1]];5", "1 0 0 1; 5; Ann"),
        ("1-2-3; 0", "1 2 3; 0; Ann"),
        ("1, (n - 1) x 0; (n + 1)", "1 0 0 0; 5; Ann"),
        ("(pow(2, n) - 14) x (n - 1); 0", "3 3; 0; Ann"),
        ("((5-3) x 7, max(1, n); 0)", "7 7 4; 0; Ann"),
        ("nothing; 0", "nothing; 0; Ann"),
    ] {
        let solved = on(
            SEEDS,
            "solve",
            &["--start", typed, "--set", "n=4", "--json"],
        )
        .json();
        assert_eq!(solved["starts"][0]["position"], meant, "{typed}");
    }
}

#[test]
fn a_start_that_may_mean_another_is_refused() {
    let heaps = "players Ann, Ben\nheaps\nmove by Ann: n -> 0\n";
    let strip = "row of empty, full\nmove: cell[1] -> nothing\n";
    for (game, typed, reason) in [
        (SEEDS, "12,345;0", "separates cells"),
        (heaps, "3 5 Ben", "`Ben` is a player"),
        (strip, "empty x 9", "`9 x empty`"),
        (strip, "101", "never 101"),
        (FILL, "3 x empty", "4 cells, row by row, and this has 3"),
        (SIDES, "3; 0", "1 or 2"),
    ] {
        on(game, "solve", &["--start", typed]).assert_fails(2, reason);
    }
    on(&format!("{heaps}claim c: losing(3, Ben)"), "prove", &[]).assert_fails(2, "after a `;`");
    on(&format!("{strip}ask a: losing(empty x 2)"), "prove", &[])
        .assert_fails(2, "the count comes first");
}
