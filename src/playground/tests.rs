use crate::report::file_kind::Kind;
use crate::report::publish::Format;
use crate::report::seal::Seal;
use serde_json::{Value, json};

const GAME: &str = "game \"Ada’s <b>race</b>\"\nheaps 1\nmove: n -> n - k for k in 1..2\nstart 6\n";

fn ask(request: Value) -> Value {
    serde_json::from_str(&super::answer(&request.to_string())).unwrap()
}

fn problems(game: &str) -> Value {
    ask(json!({"ask": "inspect", "game": game}))["ok"]["problems"].take()
}

fn fixed(game: &str, choice: usize) -> String {
    let fix = &problems(game)[0]["fixes"][choice];
    let mut units = Vec::from_iter(game.encode_utf16());
    let [from, to] = ["from", "to"].map(|end| fix[end].as_u64().unwrap() as usize);
    units.splice(from..to, fix["insert"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}

#[test]
fn a_fix_changes_only_its_statement_and_keeps_comments() {
    let above = "# 🎲 é\nplayers Ann, Bob\nheaps\n";
    let cases = [
        ("mvoe: n -> n - 1 # mine\n", 0, "move: n -> n - 1 # mine\n"),
        (
            "mvoe: n -> n - k # take\n  for k in 1..2\n",
            0,
            "# take\nmove: n -> n - k\n  for k in 1..2\n",
        ),
        ("move Bob: n -> n - 1\n", 0, "move by Bob: n -> n - 1\n"),
        (
            "move: n -> n - 1\nstart 12,345\n",
            0,
            "move: n -> n - 1\nstart 12 345\n",
        ),
        (
            "move: n -> n - 1\nstart 12,345\n",
            1,
            "move: n -> n - 1\nstart 12345\n",
        ),
    ];
    for (typed, choice, meant) in cases {
        let game = fixed(&format!("{above}{typed}"), choice);
        assert_eq!(game, format!("{above}{meant}"));
        assert_eq!(problems(&game), json!([]), "{game}");
    }
}

#[test]
fn warnings_and_starts_that_are_no_position_are_found_while_typing() {
    let found = problems("heaps\nmove: n -> n - k for k in 3..1\n");
    assert_eq!(found[0]["severity"], "warning");
    assert_eq!(found[0]["place"], json!({"from": 32, "to": 36}));
    let found = problems("state a where a < 3\nmove: a -> a - 1\nstart 5\n");
    assert!(
        found[0]["message"]
            .as_str()
            .unwrap()
            .contains("not a position")
    );
    assert_eq!(problems("")[0]["severity"], "error");
}

#[test]
fn a_game_that_can_be_misread_is_not_proved() {
    for task in ["prove", "discover"] {
        let reply = ask(json!({"ask": task, "game": "heaps\nmove: n -> n - 1\nstart 12,345\n"}));
        assert_eq!(reply["failure"]["verdict"], "malformed");
        assert!(
            reply["failure"]["text"]
                .as_str()
                .unwrap()
                .contains("two ways")
        );
    }
}

#[test]
fn a_slip_keeps_the_name_of_the_files() {
    let reply = ask(json!({"ask": "inspect", "game": format!("{GAME}nonsense")}));
    assert_eq!(reply["ok"]["stem"], "adas-b-race-b");
}

#[test]
fn only_a_page_that_is_given_a_checker_has_the_button() {
    let certificate = ask(json!({"ask": "prove", "game": GAME}))["ok"]["certificate"].take();
    for checker in [None, Some("theChecker()")] {
        let story = json!({"text": "", "pictures": {}});
        let request = json!({"ask": "publish", "certificate": certificate, "story": story, "format": "html", "checker": checker});
        let reply = ask(request);
        let page = reply["ok"]["text"].as_str().unwrap();
        for part in [
            "Check this proof",
            "theChecker()",
            "wasm-unsafe-eval",
            "A sceptic",
        ] {
            assert_eq!(page.contains(part), checker.is_some(), "{part}");
        }
        assert!(
            Seal::find(Kind::WriteUp(Format::Html), page)
                .unwrap()
                .is_intact
        );
    }
}

#[test]
fn nothing_is_made_from_a_forged_certificate() {
    let certificate = json!({"format": "winproof/1", "game": GAME, "evidence": []}).to_string();
    for task in ["solution", "publish", "lean"] {
        let story = json!({"text": "", "pictures": {}});
        let reply =
            ask(json!({"ask": task, "certificate": certificate, "story": story, "format": "md"}));
        assert!(
            reply["failure"]["text"]
                .as_str()
                .unwrap()
                .contains("does not settle start 6")
        );
    }
}
