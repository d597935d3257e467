//! The pictures that a write-up draws of the game and its evidence.

use super::{Desk, assert_says};
use std::fs;

/// The picture of this name in the write-up of a game.
fn drawn(game: &str, flags: &[&str], name: &str) -> String {
    let desk = Desk::new();
    fs::write(desk.path("own.game"), game).unwrap();
    desk.run(&[&["prove", "own.game", "-o", "c.json"], flags].concat());
    desk.publish("md", &[]);
    fs::read_to_string(desk.path(&format!("out-files/{name}.svg"))).unwrap()
}

fn lettering(svg: &str) -> Vec<&str> {
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    texts.map(|line| line.rsplit('>').next().unwrap()).collect()
}

#[test]
fn a_run_of_equal_heaps_has_a_key_wherever_it_shows() {
    // Only a reply has three equal heaps.
    let game = "heaps\nmove: n -> n - 1, 1 if n >= 2\nstart 3\n";
    let svg = drawn(game, &["--by", "strategy"], "opening");
    assert_says(&svg, &[">3×1<", "3×1 stands for 3 heaps of 1."]);
}

#[test]
fn long_positions_are_told_apart() {
    let sizes: Vec<String> = (1001..1021).map(|size| size.to_string()).collect();
    let game = format!(
        "heaps\nmove: n -> n + 100 if n in 1017..1020\nstart {}\n",
        sizes.join(" ")
    );
    let svg = drawn(&game, &["--by", "strategy"], "opening");
    let lettering = lettering(&svg);
    for size in 1017..=1020 {
        assert!(
            lettering.contains(&&*format!("{size} → {}", size + 100)),
            "{svg}"
        );
    }
    assert!(!svg.contains('…'), "{svg}");
}

#[test]
fn the_plot_of_nim_values_marks_the_period() {
    let desk = Desk::proving(&["kayles"]);
    desk.publish("md", &[]);
    let svg = fs::read_to_string(desk.path("out-files/nim-values.svg")).unwrap();
    assert_says(
        &svg,
        &[
            ">period 12<",
            "From heap 71 on they repeat with period 12: the first period is shaded.",
        ],
    );
}

const MARKING: &str = "players Ann, Ben\nboard 2 x 3 of empty, Ann, Ben\n\
    move: cell[r, c] -> mover for r in 1..2, c in 1..3 if cell[r, c] == empty\n\
    start Ann, 4 x empty, Ben; Ben\n";

/// Where the text stands, each time that it does.
fn places(svg: &str, text: &str) -> Vec<(f64, f64)> {
    let lines = svg
        .lines()
        .filter(|line| line.ends_with(&format!(">{text}</text>")));
    let number = |line: &str, nth: usize| line.split('"').nth(nth).unwrap().parse().unwrap();
    lines
        .map(|line| (number(line, 1), number(line, 3)))
        .collect()
}

#[test]
fn the_start_of_a_board_is_drawn_before_the_spoiler_in_every_format() {
    let svg = drawn(MARKING, &[], "start");
    let (ann, ben) = (places(&svg, "A")[0], places(&svg, "B")[0]);
    assert_eq!(
        ((ben.0 - ann.0).round(), (ben.1 - ann.1).round()),
        (60.0, 30.0)
    );
    assert_says(
        &svg,
        &[">Ben to move<", "blank is “empty”, A is “Ann”, B is “Ben”"],
    );

    let desk = Desk::new();
    fs::write(desk.path("own.game"), MARKING).unwrap();
    desk.run(&["prove", "own.game", "-o", "c.json"]);
    for (format, spoiler) in [
        ("html", "<details>"),
        ("md", "<details>"),
        ("typ", "#pagebreak()"),
    ] {
        let text = desk.publish(format, &[]);
        let (open, hidden) = text.split_once(spoiler).unwrap();
        assert_says(open, &["The start. In a cell"]);
        assert_says(hidden, &["The cells that a move changed are shaded."]);
    }
}

#[test]
fn the_opening_names_the_player_who_is_really_to_move() {
    let svg = drawn(MARKING, &[], "opening");
    assert_says(&svg, &[">Ben may move to<", ">Ann replies<"]);
    // The start has one of each. Four moves add a B, and their replies an A as well.
    assert_eq!([places(&svg, "A").len(), places(&svg, "B").len()], [13, 17]);
    let svg = drawn(
        &MARKING.replace("4 x empty", "Ann, 3 x empty"),
        &[],
        "opening",
    );
    assert_says(
        &svg,
        &[">Ben moves to<", ">Ann may move to<", ">Ben replies<"],
    );
}

#[test]
fn a_long_row_stays_in_one_line_with_its_state_below() {
    let game = "row 24 of free, X\nstate last\n\
        move: cell[i], last -> X, i for i in 1..2 if cell[i] == free\nstart 23 x free, X; 0\n";
    let svg = drawn(game, &[], "opening");
    let mut heights: Vec<f64> = places(&svg, "X").iter().map(|(_, y)| *y).collect();
    heights.dedup();
    assert_eq!(heights.len(), 5, "{svg}");
    assert_says(&svg, &[">last = 0<", ">last = 2<", "replies below"]);
}
