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
