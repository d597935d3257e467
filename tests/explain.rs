//! `winproof explain`: the answer, the rule and the strategy in words.

use crate::common::program::Folder;
use serde_json::Value;

fn solution(name: &str) -> String {
    format!(
        "{}/tests/fixtures/solutions/{name}.game",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn explained(game: &str) -> Value {
    let folder = Folder::new();
    let run = crate::common::program::winproof(&folder.path(""), &["explain", game, "--json"]);
    assert_eq!(
        std::fs::read_dir(folder.path("")).unwrap().count(),
        0,
        "it writes no file"
    );
    run.json()
}

fn own(text: &str) -> Value {
    Folder::with_game(text)
        .run("explain own.game --json")
        .json()
}

#[track_caller]
fn assert_has(explanation: &Value, key: &str, words: &str) {
    let text = explanation[key].as_str().unwrap_or_default();
    assert!(text.contains(words), "no `{words}` in the {key}:\n{text}");
}

#[test]
fn a_short_list_is_printed_whole() {
    let marbles = explained(&solution("fifty-marbles"));
    assert_eq!(marbles["kind"], "list");
    assert_has(&marbles, "answer", "Bodil wins");
    assert_has(&marbles, "strategy", "leave 38, 30, 24, 18, 12, 6 or 0");
}

#[test]
fn a_claim_becomes_a_sentence_in_the_players_names() {
    let bob = explained(&solution("what-about-bob"));
    assert_has(
        &bob,
        "answer",
        "Alice wins unless n leaves 0, 11 or 22 on division by 32",
    );
    assert_has(&bob, "answer", "Every position is settled");
    assert_has(
        &bob,
        "rule",
        "last = 4, and n leaves 0, 4, 11 or 22 on division by 32",
    );
    let biscuits = explained(&solution("biscuits-and-cakes"));
    assert_has(
        &biscuits,
        "answer",
        "Alice wins exactly when biscuits is odd",
    );
    assert_has(
        &explained("aime-2024-i-3"),
        "answer",
        "exactly 809 values of n from 1 to 2024",
    );
}

#[test]
fn games_with_a_formula_get_a_reply_rule() {
    let race = solution("race-to-512");
    for (game, instruction) in [
        ("bachet", "if your opponent adds k, add 11 − k"),
        (&race, "the next power of 2 above n"),
        ("nim-3", "a > b ⊕ c"),
        ("three-boxes", "throw away heap a, and split heap"),
        ("subtraction-1-3-4", "on division by 7, take"),
        ("take-no-more", "take low(n) from n"),
        ("marienbad", "b ⊕ c ⊕ d ⊕ 1"),
    ] {
        let explanation = explained(game);
        assert_eq!(explanation["kind"], "rule", "{game}");
        let strategy = explanation["strategy"].as_str().unwrap().to_lowercase();
        assert!(strategy.contains(instruction), "{game}: {strategy}");
    }
}

#[test]
fn a_rule_for_a_range_says_so() {
    let small = own("heaps 1\nmove: n -> n - k for k in 1..3\nstart 40\n");
    assert_has(&small, "rule", "n is a multiple of 4");
    assert_has(&small, "rule", "at most 40");
    assert!(!small.to_string().contains("every size"), "{small}");
}

#[test]
fn a_pattern_that_small_positions_suggest_is_not_printed_if_it_fails_later() {
    let late = own("heaps 1\nmove: n -> n - k for k in 1..2\nmove: n -> 0 if n == 3000\n");
    assert!(!late.to_string().contains("if your opponent"), "{late}");
    assert!(
        !late.to_string().contains("when n is a multiple of 3."),
        "{late}"
    );
}

#[test]
fn where_play_can_repeat_no_reply_rule_is_given() {
    // Stalling keeps a win in hand for ever, without winning.
    let game = "state n where n <= 40\nmove: n -> n - 1 if n % 2 == 1\nmove: n -> n + 1 if n % 2 == 0 and n > 0\n\
        move: n -> 0 if n % 2 == 1\nstart 39\n";
    let stalling = own(game);
    assert_eq!(stalling["kind"], "list");
    assert_has(&stalling, "strategy", "leave 0");
}

#[test]
fn nim_values_come_with_the_starts_sum_and_its_move() {
    let kayles = explained("kayles");
    assert_eq!(kayles["kind"], "values");
    assert_has(
        &kayles,
        "rule",
        "From a heap of 71 on, the values repeat every 12 heaps",
    );
    assert_has(&kayles, "strategy", "1 ⊕ 6 = 7");
    assert_has(&kayles, "strategy", "That leaves heaps of 1, 3 and 7");
}

#[test]
fn a_draw_is_an_answer_with_a_strategy() {
    let chopsticks = explained("chopsticks");
    assert_has(&chopsticks, "answer", "It is a draw");
    assert_has(&chopsticks, "strategy", "To hold a draw");
    assert_eq!(chopsticks["rule"], Value::Null);
}

#[test]
fn a_certificate_reads_like_its_game_and_like_its_write_up() {
    let folder = Folder::new();
    folder.run("prove bachet -o proof").text();
    let text = folder.run("explain proof").text().to_string();
    assert_eq!(text, folder.run("explain bachet").text());
    folder.run("publish proof -o out.md").text();
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let from_the_answer = &text[text.find("The answer").unwrap()..];
    assert!(letters(&folder.read("out.md")).contains(&letters(from_the_answer)));
    folder
        .run("explain proof --start 3")
        .assert_fails(2, "this is a certificate");
}

#[test]
fn nothing_is_explained_that_is_false() {
    let folder = Folder::with_game("heaps\nmove: n -> n - 1\nstart 2 won by first\n");
    let run = folder.run("explain own.game");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    folder.run("prove bachet").text();
    let forged = folder
        .read("bachet.json")
        .replace("won by first", "won by second");
    std::fs::write(folder.path("forged.json"), forged).unwrap();
    let run = folder.run("explain forged.json");
    assert_eq!((run.status, &*run.stdout), (1, ""));
}

#[test]
fn none_of_the_game_language_is_printed() {
    let folder = Folder::new();
    for game in [
        "three-boxes",
        "mark",
        "euclid",
        "project-euler-301",
        "dawsons-chess",
        "epstein",
    ] {
        let run = folder.run(&format!("explain {game}"));
        for syntax in [
            "forall", " iff ", "losing(", "nim(", "==", "..", "%", "xor(", "lowbit", "*", "\\",
        ] {
            assert!(
                !run.text().contains(syntax),
                "{game} has `{syntax}`:\n{}",
                run.stdout
            );
        }
    }
}

#[test]
fn users_words_stay_text() {
    let game =
        "game \"<b>*x*</b> | # y\"\nplayers *Ann*, <i>_Ben\nheaps 1\nmove: n -> n - 1\nstart 4\n";
    let run = Folder::with_game(game).run("explain own.game");
    run.assert_says("<b>*x*</b> | # y");
    run.assert_says("<i>_Ben can force a win, whatever *Ann* does");
}

#[test]
fn octal_rules_say_which_heaps_a_move_needs() {
    let folder = Folder::new();
    folder.run("prove dawsons-chess").text();
    folder.run("publish dawsons-chess.json -o out.md").text();
    let text = folder.read("out.md");
    for words in [
        "Take a whole heap of exactly 1 token",
        "Take 2 tokens from a heap.",
        "cargo install",
    ] {
        assert!(text.contains(words), "no `{words}` in:\n{text}");
    }
}

#[test]
fn simple_nim_values_come_with_the_move_in_one_heap() {
    assert_has(
        &explained("nim"),
        "strategy",
        "the smaller value w, leave exactly w tokens",
    );
    assert_has(&explained("lasker-nim"), "strategy", "split the heap into");
}

#[test]
fn each_player_can_have_moves_and_a_rule_of_their_own() {
    let unequal = own(
        "players Ann, Ben\nheaps 1\nmove by Ann: n -> n - k for k in {1, 3}\nmove by Ben: n -> n - k for k in {1, 5}\nstart 41; Ben\n",
    );
    assert_has(&unequal, "answer", "Ben wins, moving first");
    assert_has(&unequal, "rule", "n is even");
    assert_eq!(unequal["kind"], "rule");
}

const NOUGHTS: &str = "players X, O\nboard 2 x 2 of empty, X, O\n\
    move mark: cell[r, c] -> mover for r in 1..2, c in 1..2 if cell[r, c] == empty\n\
    lose if cell[1, 1] > empty and cell[1, 1] == cell[2, 2]\nstuck: drawn\nstart 4 x empty\n\
    ask wins: sum v in 0..2: if winning(v, 3 x empty) then 1 else 0\n";

#[test]
fn a_board_is_drawn_and_its_draws_and_questions_are_answered() {
    let run = Folder::with_game(NOUGHTS).run("explain own.game");
    run.assert_says("It is a draw. From the 2 × 2 board with every cell empty");
    run.assert_says("number of values of v from 0 to 2 for which X wins");
    run.assert_says("1  . .");
    run.assert_says("The game is over, and it is a draw.");
}

#[test]
fn the_rules_of_a_board_are_in_words() {
    let folder = Folder::with_game(NOUGHTS);
    folder.run("prove own.game").text();
    folder.run("publish own.json -o out.md").text();
    let text = folder.read("out.md");
    for words in [
        "Each cell is empty, X or O.",
        "Pick a cell (*r*, *c*), such that",
        "cell (1, 1) is X or O",
        "Then it is a **draw**.",
    ] {
        assert!(text.contains(words), "no `{words}` in:\n{text}");
    }
}

#[test]
fn stretches_of_safe_numbers_are_given_by_their_ends() {
    let product = own("state p\nmove: p -> p * k for k in 2..9\nlose if p >= 1000\nstart 1\n");
    assert_has(&product, "rule", "p is from 56 to 111");
    assert_has(&product, "rule", "p ≥ 1000");
}
