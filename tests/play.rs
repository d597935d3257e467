//! `winproof play`, with the moves on standard input.

use crate::common::program::Folder;
use serde_json::json;

const TAKE_TWO: &str = "heaps\nmove: n -> n - k for k in 1..2\nstart 6\n";

#[test]
fn the_person_takes_the_losing_side_and_loses() {
    let folder = Folder::with_game(TAKE_TWO);
    let record =
        json!({"start": "6", "moves": ["5", "3", "1", "0"], "you": "first", "winner": "second"});
    assert_eq!(folder.typing("play own --json", "5\n1\n").json(), record);
    let run = folder.typing("play own", "5\r\n1");
    for words in [
        "I can win whatever you do.",
        "  6  ●●●●● ●\n",
        "I move to 3 (take 2).",
        "The game is over at 0. I win.",
    ] {
        run.assert_says(words);
    }
    assert_eq!(
        folder.run("play own --start 7 --json").json()["you"],
        "second"
    );
}

#[test]
fn hints_win_the_game_from_the_winning_side() {
    let run =
        Folder::with_game(TAKE_TWO).typing("play own --start 5 --as first", "hint\n3\nHINT\n0\n");
    for words in [
        "You can win",
        "Hint: to win, move to 3 (take 2).",
        "I move to 2 (take 1).",
        "Hint: to win, move to 0 (take 2).",
        "You win.",
    ] {
        run.assert_says(words);
    }
}

#[test]
fn an_illegal_move_gets_its_cause_and_a_second_chance() {
    let typed = b"1 1 1\n1 2\n0 3 4\n9 -> 1\nbanana\x1b[2J\n\xff\n99999999999x1\nhint\n(1,3,3)\n";
    let run = Folder::new().typing("play three-boxes --start 3,3,4 --as first", typed);
    for words in [
        "No legal move leads to 1 1 1.",
        "it leaves 2 sizes, and a position has 3",
        "0 3 4 is not a position",
        "there is no heap of 9",
        "expected a whole number",
        "--max-heaps",
        "> (1,3,3)\nI move to",
    ] {
        run.assert_says(words);
    }
    assert!(!run.stdout.contains('\x1b') && !run.stdout.contains("def "));
}

#[test]
fn a_move_can_name_only_what_changes() {
    let folder = Folder::new();
    let run = folder.typing("play le-monde-950 --json", "moves\n5 -> 4, 1\n");
    assert_eq!(run.json()["moves"][0], "11x1 9x2 8x3 8x4 3x5");
    assert!(
        run.stderr
            .contains("  10x1 9x2 8x3 8x4 3x5 (take 1 from the heap of 5)\n")
            && run.stderr.contains("   7x4  ●●●●\n"),
        "{run:?}"
    );
    let run = folder.typing(
        "play fibonacci-nim --start 20,19 --as first --json",
        "nothing = 1\n18 4\n",
    );
    assert!(run.stderr.contains("`nothing` is not one of"), "{run:?}");
    let folder = Folder::with_game("state a, b\nmove: a -> a - 1\nmove: b -> b - 1\nstart 2 2\n");
    assert_eq!(
        folder.typing("play own --json", "b=1\n").json()["moves"][0],
        "2 1"
    );
}

#[test]
fn undo_takes_back_a_move_and_its_reply() {
    let run = Folder::with_game(TAKE_TWO).typing("play own --json", "undo\n5\nundo\n4\nquit\n2\n");
    assert_eq!(
        run.json(),
        json!({"start": "6", "moves": ["4", "3"], "you": "first", "winner": null})
    );
    assert!(
        run.stderr.contains("no move to take back") && run.stderr.contains("left unfinished at 3"),
        "{run:?}"
    );
}

#[test]
fn misere_play_and_endings_name_the_right_winner() {
    let misere = Folder::with_game(&format!("{TAKE_TWO}misere\n"));
    misere
        .typing("play own --start 1", "0\n")
        .assert_says("The game is over at 0. I win.");
    misere
        .run("play own --start 0 --as first")
        .assert_says("The game is over at 0. You win.");
    let ending = Folder::with_game(&format!("{TAKE_TWO}lose if total == 4\n"));
    assert_eq!(
        ending.typing("play own --as first --json", "4\n").json()["winner"],
        "first"
    );
}

#[test]
fn a_draw_is_kept_and_a_win_is_not_put_off() {
    let run = Folder::new().typing("play epstein --start 2", "hint\n3\n");
    for words in [
        "neither of us ever wins",
        "to keep the draw, move to 3",
        "I move to 2 (take 1).",
        "been here before",
    ] {
        run.assert_says(words);
    }
    // Moving to 1 also keeps the win, but only moving to 5 ends the game.
    let folder = Folder::with_game(
        "state n\nmove: n -> k for k in {1, 5} if n == 2\nmove: n -> 2 if n == 1\nstart 2\n",
    );
    assert_eq!(folder.run("play own --json").json()["moves"], json!(["5"]));
}

#[test]
fn a_game_needs_a_start() {
    Folder::new()
        .run("play treblecross")
        .assert_fails(2, "--start");
}
