//! `winproof table`.

use crate::common::program::Folder;
use serde_json::json;

#[test]
fn the_table_of_the_three_boxes() {
    let folder = Folder::new();
    let table = folder.run("table three-boxes --up-to 32 --json").json();
    let rows = table["positions"].as_array().unwrap();
    assert_eq!(
        (
            rows.len(),
            rows.iter().filter(|row| row["winner"] == "second").count()
        ),
        (950, 175)
    );
    assert_eq!(rows[0], json!({"position": "1 1 1", "winner": "second"}));
    folder
        .run("table three-boxes --up-to 32")
        .assert_says("950 positions, 175 of them losing for the player to move.");
}

#[test]
fn text_and_csv_list_the_same_rows() {
    let folder = Folder::new();
    let csv =
        "position,winner\n0,second\n1,first\n1 1,second\n2,first\n3x1,first\n1 2,first\n3,first\n";
    assert_eq!(folder.run("table nim --up-to 3 --csv").text(), csv);
    assert_eq!(
        folder.run("table wythoff --up-to 8 --losing").text(),
        "total  position  winner\n0      0 0       second\n3      1 2       second\n8      3 5       second\n\
         25 positions, 3 of them losing for the player to move.\n"
    );
}

#[test]
fn draws_are_counted() {
    let run = Folder::new().run("table epstein --up-to 5");
    run.assert_says("2      2         draw\n");
    run.assert_says("6 positions, 2 of them losing for the player to move and 2 drawn.");
}

#[test]
fn nim_values_of_single_heaps() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("table kayles --up-to 6 --nim --json").json(),
        json!({"values": [0, 1, 2, 3, 1, 4, 3]})
    );
    assert_eq!(
        folder
            .run("table le-monde-950 --up-to 3 --nim --csv")
            .text(),
        "heap,nim\n0,0\n1,1\n2,2\n3,0\n"
    );
}

#[test]
fn what_does_not_apply_is_refused_with_the_reason() {
    let folder = Folder::new();
    folder
        .run("table three-boxes --up-to 5 --nim")
        .assert_fails(2, "needs a sum game");
    folder
        .run("table nim --up-to 5 --csv --json")
        .assert_fails(2, "--csv and --json");
    folder
        .run("table nim --up-to -1")
        .assert_fails(2, "--up-to");
    folder
        .run("table nim --up-to 1000 --memory 5")
        .assert_fails(3, "a smaller --up-to");
    folder
        .run("table nim --up-to 9223372036854775807 --nim")
        .assert_fails(3, "--memory");
}

#[test]
fn every_game_of_the_catalogue_has_a_table() {
    let folder = Folder::new();
    for game in folder.run("list --json").json()["games"]
        .as_array()
        .unwrap()
    {
        let name = game["name"].as_str().unwrap();
        let text = folder.run(&format!("new - --like {name}")).stdout;
        let most = if text.contains("cell[") { 0 } else { 5 };
        let table = folder
            .run(&format!("table {name} --up-to {most} --json"))
            .json();
        assert!(!table["positions"].as_array().unwrap().is_empty(), "{name}");
    }
}
