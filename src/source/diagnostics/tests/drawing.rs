use super::refusal;

#[test]
fn shows_the_file_the_line_a_caret_and_the_fix() {
    let expected = "\
error: unknown name `lowbt`
 --> test.game:2:20
  |
2 | move: n → n − 1 if lowbt(n) > 1 # even
  |                    ^^^^^
  |
  = help: did you mean `lowbit`?
  = help: try: move: n → n − 1 if lowbit(n) > 1";
    assert_eq!(
        refusal("heaps\nmove: n → n − 1 if lowbt(n) > 1 # even\n"),
        expected
    );
    assert_eq!(
        refusal("\u{feff}heaps\r\nmove: n → n − 1 if lowbt(n) > 1 # even\r\n"),
        expected
    );
}

#[test]
fn a_long_line_is_cut_round_the_caret() {
    let list = "1, ".repeat(20_000);
    let message = refusal(&format!(
        "heaps\nmove: n -> n - k for k in {{{list}oops, {list}1}}\n"
    ));
    assert!(
        message.contains("1, oops, 1") && message.contains("test.game:2:60028"),
        "{message}"
    );
    assert!(message.len() < 1000);
    assert!(refusal(&format!("heaps\nmove: n -> {}\n", "long".repeat(20_000))).len() < 2000);
}

#[test]
fn text_from_the_file_cannot_drive_the_terminal() {
    for hidden in ["\u{1b}[2J", "\r", "\u{202e}", "\u{85}", "\u{2028}", "\0"] {
        let game = super::source(&format!("heaps\nmove: n -> n - 1 # a{hidden}b\n"));
        let failure = game.parse(&winproof_verify::Limits::DEFAULT).unwrap_err();
        assert!(!failure.styled.contains(hidden), "{hidden:?}");
        assert!(failure.to_string().contains("test.game:2:21"), "{failure}");
    }
}

/// Advice is sought in text that is wrong in any way, so every cut and every gap must get a message with a place.
#[test]
fn any_damage_to_a_file_gets_a_message() {
    let text = "\u{feff}game “Misère”\r\nplayers Zoë, 李\n# é\nstate a, b\n\u{a0}where a ≤ b\nmove é: a → a − 1\nstart 1 2\n";
    for (at, c) in text.char_indices() {
        for damaged in [
            text[..at].to_string(),
            [&text[..at], &text[at + c.len_utf8()..]].concat(),
        ] {
            if let Err(failure) = super::source(&damaged).parse(&winproof_verify::Limits::DEFAULT) {
                assert!(
                    failure.to_string().contains("--> test.game"),
                    "{damaged:?}: {failure}"
                );
            }
        }
    }
}

#[test]
fn the_caret_is_on_the_word_at_fault() {
    for (statement, word, place) in [
        ("move: n -> 0 if n mod 3 == 0", "mod", "2:19"),
        ("move: n → 0 # all\r\n\r\n  if n – 1 > 0", "–", "4:8"),
        ("move: n -> n - k fro k in 1..3", "fro", "2:18"),
    ] {
        let message = refusal(&format!("heaps\n{statement}\n"));
        assert!(
            message.starts_with(&format!(
                "error: unexpected `{word}`\n --> test.game:{place}"
            )),
            "{message}"
        );
    }
}
