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

#[test]
fn a_move_can_be_typed_in_words() {
    let typed = "take 9\ntake 2\nTake 2 from the heap of 3.\n";
    let run = Folder::new().typing("play nim --start 1,2,3 --json", typed);
    assert_eq!(run.json()["moves"][0], "1 1 2");
    for words in [
        "you cannot `take 9` here",
        "it could mean `take 2 from the heap of 3` or `take the whole heap of 2`",
    ] {
        assert!(run.stderr.contains(words), "{run:?}");
    }
}

const NOUGHTS_AND_CROSSES: &str = "players X, O
board 3 x 3 of empty, X, O
def line(r, c, dr, dc) = cell[r, c] > empty and cell[r, c] == cell[r + dr, c + dc] == cell[r + 2 * dr, c + 2 * dc]
move: cell[r, c] -> mover  for r in 1..3, c in 1..3  if cell[r, c] == empty
lose if exists i in 1..3: line(i, 1, 0, 1) or line(1, i, 1, 0) or line(1, 1, 1, 1) or line(1, 3, 1, -1)
stuck: drawn
start X O X, X O O, O empty empty; X
";

#[test]
fn a_board_is_drawn_and_played_by_its_cells_to_a_draw() {
    let folder = Folder::with_game(NOUGHTS_AND_CROSSES);
    let run = folder.typing("play own", "a1\nmoves\nhint\nB3\n");
    for words in [
        "You are X.",
        "     a b c\n  1  X O X\n  2  X O O\n  3  O . .\nX > ",
        "you cannot play a1",
        "  put X on c3\n",
        "Hint: to keep the draw, put X on b3.",
        "I put O on c3.",
        "  3  O X O\nThe game is over. It is a draw.",
    ] {
        run.assert_says(words);
    }
    for (typed, winner) in [("3,2", "draw"), ("put x on b3", "draw"), ("c3", "second")] {
        assert_eq!(
            folder.typing("play own --json", typed).json()["winner"],
            winner
        );
    }
}

#[test]
fn a_side_can_be_chosen_by_name() {
    let folder = Folder::with_game(&NOUGHTS_AND_CROSSES.replace("; X", "; O"));
    assert_eq!(folder.run("play own --as O --json").json()["you"], "first");
    folder.run("play own --as x").assert_says("You are X.");
    folder
        .run("play own --as Y")
        .assert_fails(2, "--as takes first, second, X or O, not `Y`");
}

#[test]
fn a_row_is_played_by_its_cells_and_values() {
    let first = |game: &str, typed: &str| {
        let run = Folder::with_game(game).typing("play own --as first --json", typed);
        (run.json()["moves"][0].clone(), run.stderr)
    };
    let letters = "row of empty, S, O\nmove: cell[i] -> v for i in 1..2, v in {S, O} if cell[i] == empty\nstart 0 0\n";
    let (position, said) = first(letters, "2\n2 s\n");
    assert_eq!(position, "empty S");
    assert!(
        said.contains("could mean `put S on cell 2` or `put O on cell 2`"),
        "{said}"
    );
    assert_eq!(first(letters, "O empty\n").0, "O empty");
    let pairs = "row of off, on\nmove: cell[i], cell[i + 1] -> on, on for i in 1..3 if cell[i] + cell[i + 1] == 0\nstart 4 x off\n";
    assert_eq!(first(pairs, "3-2\n").0, "off on on off");
    assert_eq!(first(pairs, "4\n").0, "off off on on");
}

#[test]
fn the_player_and_the_scores_need_not_be_typed() {
    let game = "players Ann, Ben\nheaps\nstate hers\nmove by Ann: hers, h -> hers + h, 0\nmove by Ben: h -> 0\nstart 3 4; 0\n";
    for typed in ["3", "4 -> 0", "3; 4", "3; 4; Ben", "take 4"] {
        let run = Folder::with_game(game).typing("play own --as Ann --json", typed);
        assert_eq!(run.json()["moves"][0], "3; 4; Ben", "{typed}");
    }
}

#[test]
fn solve_draws_a_board_and_words_its_moves() {
    let run = Folder::with_game(&NOUGHTS_AND_CROSSES.replace("; X", "; O")).run("solve own");
    run.assert_says("  3  O . .\n  winning move: to X O X X, 4 x O, empty; X (put O on b3)\n");
}
