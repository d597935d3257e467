//! Rows, boards, named players and draws: Graphviz draws them, Lean takes them, and Walnut declines them.

use super::{arrows, proved, render};
use crate::common::program::Folder;
use serde_json::json;

const MARKING: &str = "players Ann, Ben\nboard 2 x 3 of empty, Ann, Ben\n\
    move: cell[r, c] -> mover for r in 1..2, c in 1..3 if cell[r, c] == empty\n\
    start Ann, 4 x empty, Ben; Ben\n";
const PURSE: &str = "row\nstate purse\nmove: cell[i], purse -> nothing, purse + cell[i] for i in {1, length}\n\
    start 5 1000; 0\n";
const PASSING: &str =
    "heaps\nstate passes\nmove: n -> n - 1\nmove: passes -> passes - 1\nstart 1 2; 1\n";

/// The texts in the first position's label, row by row.
fn first_label(dot: &str) -> Vec<Vec<&str>> {
    let line = dot
        .lines()
        .find(|line| line.starts_with("  0 [label=<"))
        .unwrap();
    let rows = line.split("</tr>").map(|row| {
        let cells = row
            .split_terminator("</td>")
            .filter(|cell| cell.contains("<td"));
        cells
            .map(|cell| cell.rsplit('>').next().unwrap())
            .collect::<Vec<_>>()
    });
    rows.filter(|row| !row.is_empty()).collect()
}

#[test]
fn a_board_is_drawn_as_a_board() {
    let run = proved(MARKING, "").run("export own.json --to dot");
    let expected = [&["A", "", ""][..], &["", "", "B"], &["Ben to move"]];
    assert_eq!(first_label(run.text()), expected);
    run.assert_says("In a cell, blank is “empty”, A is “Ann”, B is “Ben”.");
}

#[test]
fn state_is_named_beside_a_row_or_heaps() {
    let run = proved(PURSE, "").run("export own.json --to dot");
    assert_eq!(
        first_label(run.text()),
        [&["5", "1000"][..], &["purse = 0"]]
    );
    run.assert_says("label=\"nothing\\npurse = 1005\"");
    let run = proved(PASSING, "").run("export own.json --to dot");
    run.assert_says("label=\"1 2\\npasses = 1\"");
}

#[test]
fn a_finished_draw_is_grey_and_ends_the_picture() {
    let game = "state n\nmove: n -> n - 1\ndrawn if n == 0\nstart 2\n";
    let run = proved(game, "").run("export own.json --to dot");
    run.assert_says("[label=\"0\", fillcolor=gray85, style=\"filled,rounded\"]");
}

#[test]
fn a_draw_proved_by_defence_is_drawn_to_its_end() {
    // From 4 the moves are to 3, which is answered by 2, and to 0, which ends the game in a draw.
    let game =
        "state n\nmove: n -> n - 1\nmove: n -> 0 if n == 4\ndrawn if n == 0\nstart 4 drawn\n";
    let nodes = json!([["4", [null, 1]], ["2", [2]], ["0", []]]);
    let certificate = json!({"format": "winproof/1", "game": game, "evidence": [{"kind": "defence", "nodes": nodes}]});
    let folder = Folder::new();
    std::fs::write(folder.path("own.json"), certificate.to_string()).unwrap();
    let run = folder.run("export own.json --to dot");
    assert_eq!(arrows(run.text()), ["4>0", "4>3", "3>2", "2>1", "1>0"]);
    run.assert_says("[label=\"2\", fillcolor=lightyellow");
    folder
        .run("publish own.json -o own.md")
        .assert_says("opening.svg");
    let opening = folder.read("own-files/opening.svg");
    assert!(
        opening.contains(">it is a draw<") && opening.contains(">n = 2<"),
        "{opening}"
    );
}

#[test]
fn walnut_declines_by_name_each_new_form_that_lean_takes() {
    let counting =
        |lines: &str| format!("players A, B\nstate n\nmove: n -> n - 1\n{lines}\nstart 2\n");
    let cases = [
        (MARKING.into(), "a `board`"),
        (PURSE.into(), "a `row`"),
        (PASSING.into(), "`state` beside `heaps`"),
        (
            "heaps\nmove: n -> (n - 1) x 1\nstart 3\n".into(),
            "`K x V` outside a start",
        ),
        (counting("move by A: n -> n - 2"), "`move by`"),
        (counting("move: n -> n - mover"), "`mover`"),
        (counting("won by B if n == 0"), "the ending `won by`"),
        (counting("drawn if n == 0"), "the ending `drawn if`"),
        (counting("stuck: win"), "`stuck:`"),
        (
            counting("ask wins: sum k in 0..3: if winning(k) then 1 else 0"),
            "`ask`",
        ),
        (
            counting("claim decided: not drawn(2)"),
            "the question `drawn`",
        ),
    ];
    for (game, name) in cases {
        let folder = proved(&game, "");
        let run = folder.run("export own.json --to walnut -o out");
        run.assert_fails(
            3,
            &format!("cannot export to Walnut: {name} is not supported"),
        );
        assert!(!folder.path("out").exists());
        folder
            .run("export own.json --to lean")
            .assert_says("theorem start_1");
    }
}

#[test]
#[ignore = "needs dot"]
fn graphviz_draws_rows_and_boards() {
    for (game, text) in [
        (MARKING, ">Ben to move<"),
        (PURSE, ">1000<"),
        (PASSING, ">passes = 1<"),
    ] {
        assert!(
            render(&proved(game, ""), "own.json").contains(text),
            "{game}"
        );
    }
}
