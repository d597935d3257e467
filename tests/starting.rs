//! What a newcomer runs first: `list`, `new`, `completions` and `--help`.

use crate::common::program::Folder;
use serde_json::json;

#[test]
fn the_list_has_every_game_in_order_of_title() {
    let folder = Folder::new();
    let list = folder.run("list --json").json();
    let games = list["games"].as_array().unwrap();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    assert_eq!(
        games.len(),
        files
            .filter(|file| file.as_ref().unwrap().path().extension().unwrap() == "game")
            .count()
    );
    assert!(games.is_sorted_by_key(|game| game["title"].as_str().unwrap().to_lowercase()));
    assert!(games.contains(&json!({"name": "three-boxes", "title": "Three boxes of chocolates"})));
    assert_eq!(
        folder.run("list WYTHOFF").text(),
        "wythoff  Wythoff's game\n"
    );
    folder
        .run("list backgammon")
        .assert_fails(2, "no game in the catalogue");
}

#[test]
fn a_new_game_proves_as_it_stands_and_with_each_suggested_line() {
    let folder = Folder::new();
    folder
        .run("new mine")
        .assert_says("winproof prove mine.game");
    let text = folder.read("mine.game");
    assert!(text.contains("\ngame \"mine\"\n"));
    assert_eq!(
        folder.run("solve mine.game --json").json()["starts"][0]["winning_moves"],
        json!(["20"])
    );
    for line in [
        "move split",
        "move merge",
        "move by",
        "misere",
        "stuck",
        "lose if",
        "won by",
        "claim",
        "ask",
    ] {
        let edited = text.replace(&format!("\n# {line}"), &format!("\n{line}"));
        assert_ne!(edited, text);
        Folder::with_game(&edited)
            .run("prove own.game")
            .assert_says("own.json");
    }
}

#[test]
fn a_copy_gets_its_own_title_and_replaces_nothing() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("new a\"b.game --like wythoff --json").json(),
        json!({"file": "a\"b.game"})
    );
    let original = folder.run("new - --like wythoff");
    let copy = original
        .text()
        .replace("game \"Wythoff's game\"", "game \"a'b\"");
    assert_eq!(folder.read("a\"b.game"), copy);
    folder.run("new a\"b").assert_fails(2, "already exists");
    assert_eq!(folder.read("a\"b.game"), copy);
    folder
        .run("new other --like wytoff")
        .assert_fails(2, "did you mean `wythoff`");
    assert!(!folder.path("other.game").exists());
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new()
            .run(&format!("completions {shell}"))
            .assert_says("up-to");
    }
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let folder = Folder::new();
    let help = folder.run("--help");
    let listed = help
        .text()
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|c| *c != "help")
        .collect();
    assert!(commands.contains(&"table"));
    for command in commands {
        folder
            .run(&format!("{command} --help"))
            .assert_says(&format!("\n  winproof {command}"));
    }
}
