//! A newcomer's mistakes with rows, boards, players and draws.

use super::fixes::assert_mended;
use super::refusal;

const BOARD: &str = "players X, O\ndef n = 3\nboard n x n of empty, X, O\n\
    move: cell[r, c] -> mover for r in 1..n, c in 1..n\n";
const ROW: &str = "players Ann, Ben\nrow\nmove: cell[1] -> nothing\n";
const PURSE: &str = "players Ann, Ben\nheaps\nstate hers\nmove by Ann: hers, h -> hers + h, 0\n";

#[test]
fn mends_shapes() {
    assert_mended(
        "def n = 3\n",
        &[
            ("board 3, 4", "board 3 x 4"),
            ("board 3 by 4", "board 3 x 4"),
            ("board 3 X 4 of a, b", "board 3 x 4 of a, b"),
            ("board n*n", "board n x n"),
            ("board nxn", "board n x n"),
            ("board 8", "board 8 x 8"),
            ("grid 3x3", "board 3x3"),
            ("borad 3x3", "board 3x3"),
            ("board 3x3 with empty, X, O", "board 3x3 of empty, X, O"),
            ("board 3x3 of {empty, X, O}", "board 3x3 of empty, X, O"),
            ("board 3x3 of empty X O", "board 3x3 of empty, X, O"),
            ("board 3x3 of ., X, O", "board 3x3 of empty, X, O"),
            ("row of 7 cells", "row 7"),
            ("row 2 * n + 1", "row (2 * n + 1)"),
            ("strip 7", "row 7"),
        ],
    );
}

#[test]
fn mends_moves_and_endings() {
    assert_mended(
        BOARD,
        &[
            ("move: cell[1][2] -> X", "move: cell[1, 2] -> X"),
            ("move: board[1, 2] -> X", "move: cell[1, 2] -> X"),
            ("move: cell(1, 2) -> X", "move: cell[1, 2] -> X"),
            ("move: cell[1, 2] = X", "move: cell[1, 2] -> X"),
            ("move cell[1, 2] -> X", "move: cell[1, 2] -> X"),
            ("move: cell[1, 2] -> player", "move: cell[1, 2] -> mover"),
            ("move: cell[1, 2] -> emtpy", "move: cell[1, 2] -> empty"),
            (
                "move: cell[1, 2] -> opponent",
                "move: cell[1, 2] -> (3 - mover)",
            ),
            (
                "move: cell[each r, c] -> X",
                "move: cell[each r, each c] -> X",
            ),
            ("move: cell[1, 2] -> \"X\"", "move: cell[1, 2] -> X"),
            (
                "lose if cell[1, 1] == cell[1, 2] != empty",
                "lose if cell[1, 1] == cell[1, 2] and cell[1, 2] != empty",
            ),
            ("draw if count == 9", "drawn if count == 9"),
            ("drawn when count == 9", "drawn if count == 9"),
            ("draw if no moves", "stuck: drawn"),
            ("stuck drawn", "stuck: drawn"),
            ("stuck: tie", "stuck: drawn"),
            ("stuck: loses", "stuck: lose"),
            ("stuck: O wins", "stuck: won by O"),
            ("X wins if count == 9", "won by X if count == 9"),
            ("win for X if count == 9", "won by X if count == 9"),
        ],
    );
    assert_mended(
        ROW,
        &[
            (
                "move: cell[i] -> 0 for i in 1..len(row)",
                "move: cell[i] -> 0 for i in 1..length",
            ),
            (
                "move: cell[i] -> 0 for i in 1..lenght",
                "move: cell[i] -> 0 for i in 1..length",
            ),
            (
                "move: cell[i] -> 0 for each i in 1..3",
                "move: cell[i] -> 0 for i in 1..3",
            ),
            ("move: cell[all i] -> 0", "move: cell[each i] -> 0"),
            ("move: cell[2] -> none", "move: cell[2] -> nothing"),
            ("move for Ann: cell[2] -> 0", "move by Ann: cell[2] -> 0"),
            ("move by ann: cell[2] -> 0", "move by Ann: cell[2] -> 0"),
            (
                "move by Ann wipe: cell[2] -> 0",
                "move wipe by Ann: cell[2] -> 0",
            ),
            ("move by Ann cell[2] -> 0", "move by Ann: cell[2] -> 0"),
            ("Ann moves: cell[2] -> 0", "move by Ann: cell[2] -> 0"),
            (
                "move: cell[2] -> 0 if turn == Ann",
                "move: cell[2] -> 0 if mover == Ann",
            ),
        ],
    );
}

#[test]
fn mends_starts_and_claims() {
    assert_mended(
        BOARD,
        &[
            ("start n * n x empty", "start (n * n) x empty"),
            ("start X, n * n - 1 x empty", "start X, (n * n - 1) x empty"),
            ("start 9xempty", "start 9 x empty"),
            ("start 9 * empty", "start 9 x empty"),
            ("start 9 x empty draw", "start 9 x empty drawn"),
            ("start 9 x empty X wins", "start 9 x empty won by X"),
            ("start 9 x empty; O to move", "start 9 x empty; O"),
            ("start X O X / O X O / X O X", "start X O X O X O X O X"),
            (
                "claim c: for all positions: not losing",
                "claim c: in every position: not losing",
            ),
            (
                "claim c: forall positions: not losing",
                "claim c: in every position: not losing",
            ),
            (
                "claim c: in some position losing",
                "claim c: in some position: losing",
            ),
            ("claim c: draw(9 x empty)", "claim c: drawn(9 x empty)"),
            ("ask: drawn(9 x empty)", "ask answer: drawn(9 x empty)"),
            ("ask a = drawn(9 x empty)", "ask a: drawn(9 x empty)"),
        ],
    );
}

#[test]
fn explains_what_no_small_change_mends() {
    let mut wrong = String::new();
    for (above, typed, advice) in [
        (
            "",
            "row of 0, 1",
            "leave it out for cells that hold numbers",
        ),
        ("", "row 3 5 7", "`start 3 5 7`"),
        ("", "board 3 x 3 of empty, x, o", "a capital `X`"),
        ("", "row n", "`def n = 3`"),
        (
            "players X, O\n",
            "row of X, O",
            "list one other value first",
        ),
        (
            "row of empty, X, O\n",
            "players X, O",
            "move this line above",
        ),
        (
            "",
            "def open(i) = cell[i] == 0\nrow",
            "only below the `row`",
        ),
        ("", "def last = length\nrow", "move this line below"),
        ("row\n", "move by Ann: cell[1] -> 0", "`players Alice, Bob`"),
        (
            "row\n",
            "move: cell[1] -> 0 if mover == Ann",
            "`players Alice, Bob`",
        ),
        ("row\n", "move: cell[1] -> full", "`row of empty, full`"),
        ("row\n", "move: n -> n - 1", "`move: cell[i] -> 1"),
        ("heaps\n", "move: cell[1] -> 0", "make the shape `row`"),
        ("heaps\n", "move: n -> 0 if length > 1", "is `count`"),
        (ROW, "move: cell[1] -> 0, 0", "no move inserts a cell"),
        (ROW, "move: cell[1, 2] -> 0", "a row has one index"),
        (
            ROW,
            "move: cell[each d] -> 0 if d > 1",
            "only in the result of its `each`",
        ),
        (
            ROW,
            "move: cell[each d] -> 0 for d in 1..3",
            "a new name and no range",
        ),
        (
            ROW,
            "move: cell[each d], cell[1] -> 0, 1",
            "choose with `if`",
        ),
        (
            ROW,
            "won by first if total == 0",
            "`win` and `lose` speak of",
        ),
        (ROW, "lose if cell[i] == 2", "`exists i in"),
        (ROW, "drawn", "`stuck:`"),
        (ROW, "start 1 2; Ben", "does not say whose turn it is"),
        (ROW, "start total 3", "its own line"),
        (ROW, "start (1 - 2) x 3", "K copies of V"),
        (ROW, "claim c: cell[1] == 0", "`in every position:`"),
        (ROW, "claim c: losing", "say which position"),
        (BOARD, "start X O _ _", "names what a cell can hold"),
        (
            BOARD,
            "move: cell[1, 1] -> nothing",
            "a `row` with no length",
        ),
        (BOARD, "start 3 x X; 3 x O; 3 x X", "`9 x empty`"),
        (
            PURSE,
            "start 3 4 0",
            "its heaps, then `;` and `hers`, then `;` and the player to move, `Ann` or `Ben`",
        ),
        (PURSE, "claim c: losing(3, 4; Ben)", "then `;` and `hers`"),
        (PURSE, "move: h, hers -> 0, hers + h", "write them first"),
    ] {
        let message = refusal(&format!("{above}{typed}\n"));
        if !message.contains(advice) {
            wrong += &format!("{message}\nexpected: {advice}\n\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_line_out_of_place_gets_no_advice_on_its_words() {
    let message = refusal("state s\nrow 3\nmove: s -> 0\n");
    assert!(
        message.contains("must come above") && !message.contains("help"),
        "{message}"
    );
}
