//! A game is never silently read as another.

use crate::common::program::{Folder, winproof};

const TAKE_ONE: &str = "move: n -> n - 1\n";

#[test]
fn the_users_file_wins_over_the_catalogue_and_is_named() {
    let folder = Folder::new();
    let from_catalogue = folder.run("solve nim --start 2");
    from_catalogue.assert_says("the first player wins");
    assert_eq!(from_catalogue.stderr, "");
    let missing = folder.run("solve nim.game --start 2").stderr;
    assert!(missing.contains("no file nim.game, so read the catalogue's"));

    std::fs::create_dir(folder.path("nim")).unwrap();
    std::fs::write(folder.path("nim.game"), format!("heaps\n{TAKE_ONE}start 2")).unwrap();
    for command in ["solve nim", "prove nim"] {
        let run = folder.run(command);
        run.assert_says("the second player wins");
        assert!(run.stderr.contains("read your file nim.game"), "{run:?}");
    }
    assert_eq!(folder.run("solve nim.game").stderr, "");
}

#[test]
fn a_comma_that_may_group_thousands_is_refused_with_both_spellings() {
    let cases = [
        ("12,345", "12 345", "12345"),
        ("1,234,567", "1 234 567", "1234567"),
        ("7 12,345", "7 12 345", "7 12345"),
        ("2x1,500", "2x1 500", "2x1500"),
    ];
    for (typed, apart, joined) in cases {
        let folder = Folder::with_game(&format!("heaps\n{TAKE_ONE}start 1\nstart {typed} # big\n"));
        for command in ["prove own", "solve own", "discover own", "play own"] {
            let run = folder.run(command);
            run.assert_fails(2, "own.game:4");
            run.assert_fails(2, &format!("`start {apart}`"));
            run.assert_fails(2, &format!("`start {joined}`"));
        }
        folder
            .run("solve own --start 3")
            .assert_says("first player");
        let run = winproof(
            &folder.path(""),
            &["solve", "own", "--start", "1", "--start", typed],
        );
        run.assert_fails(2, &format!("--start \"{apart}\""));
        run.assert_fails(2, &format!("--start \"{joined}\""));
    }
    for typed in [
        "[1,500, 7]",
        "12,345 99999999999999999999",
        "100,200,300,400,500,600,700",
    ] {
        winproof(".".as_ref(), &["solve", "nim", "--start", typed]).assert_fails(2, "two ways");
    }
    let library = winproof::parse(&format!("heaps\n{TAKE_ONE}start 12,345")).unwrap_err();
    assert!(library.to_string().contains("two ways"));
}

#[test]
fn a_comma_with_one_reading_separates_heaps() {
    let cases = [
        ("heaps", "12, 345", "12 345"),
        ("heaps", "12,34", "12 34"),
        ("heaps", "5,12,345", "5 12 345"),
        ("heaps", "1234,567", "567 1234"),
        ("heaps 2", "12,345", "12 345"),
        ("state n, m", "12,345", "12 345"),
    ];
    for (shape, typed, read) in cases {
        let folder = Folder::with_game(&format!("{shape}\n{TAKE_ONE}start {typed}\n"));
        for flags in [&[][..], &["--start", typed]] {
            let run = winproof(
                &folder.path(""),
                &[&["solve", "own", "--json"], flags].concat(),
            );
            assert_eq!(run.json()["starts"][0]["position"], read);
        }
    }
    Folder::new()
        .run("solve nim --start (12,345)")
        .assert_says("12 345:");
}

#[test]
fn a_label_that_names_a_player_is_refused() {
    let game = |label| format!("players Ann, Ben\nheaps\nmove {label}: n -> n - 1\nstart 2\n");
    for (label, player) in [("Ann", "Ann"), ("ben", "Ben")] {
        let run = Folder::with_game(&game(label)).run("prove own");
        run.assert_fails(2, "own.game:3");
        run.assert_fails(2, "both players could make this move");
        run.assert_fails(2, &format!("`move by {player}:`"));
        assert_eq!(winproof::parse(&game(label)).unwrap_err().status(), 2);
    }
    let letters = "players A, B\nstate a, b\nmove a: a -> a - 1\nstart 2 0\n";
    Folder::with_game(letters)
        .run("prove own")
        .assert_says("B wins");
    Folder::with_game(&game("Annex"))
        .run("prove own")
        .assert_says("Ben wins");
}

#[test]
fn a_released_certificate_stands_whatever_it_spells() {
    let json = include_str!("fixtures/released-spellings.json");
    let verified = winproof::verify(json, &winproof::Limits::DEFAULT).unwrap();
    assert_eq!(verified.starts, [(vec![12, 345], winproof::Winner::First)]);
    let folder = Folder::new();
    std::fs::write(folder.path("old.json"), json).unwrap();
    folder.run("publish old.json").assert_says("Wrote old.html");
    folder
        .run("export old.json --to lean")
        .assert_says("theorem");
}
