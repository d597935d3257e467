//! Reading the JSON of a certificate.

use crate::support::*;
use serde_json::Value;
use winproof_verify::Limits;

const CLEAN: &str = r#"{"format":"winproof/1","game":"heaps\nmove: n -> n - 1\nstart 2\n","evidence":[{"kind":"strategy","nodes":[["2",[1]],["0",[]]]}]}"#;

#[test]
fn layout_and_the_order_of_keys_change_nothing() {
    // A `Value` sorts its keys, which moves `evidence` first.
    let indented = format!("{:#}", serde_json::from_str::<Value>(CLEAN).unwrap());
    let kind_last = CLEAN
        .replace(r#""kind":"strategy","#, "")
        .replace("]}]", r#"],"kind":"strategy"}]"#);
    let saved_on_windows = format!(
        "\u{feff}\r\n{}\r\n",
        indented.replace('\n', "\r\n").replace("\\n", "\\r\\n")
    );
    for text in [
        CLEAN,
        &indented,
        &kind_last,
        &saved_on_windows,
        &CLEAN.replace("->", "-\\u003e"),
    ] {
        assert_eq!(
            outcome_within(text, &Limits::DEFAULT),
            "0 verified [2] won by second;",
            "{text}"
        );
    }
}

#[test]
fn anything_unknown_repeated_or_out_of_range_is_refused() {
    for (clean, changed, cause) in [
        (
            "winproof/1",
            "winproof/2",
            "unknown format `winproof/2`; this verifier reads `winproof/1`",
        ),
        (r#""format":"winproof/1","#, "", "missing field `format`"),
        (
            r#""game""#,
            r#""verified":true,"game""#,
            "unknown field `verified`",
        ),
        (r#""game""#, r#""game":"","game""#, "duplicate field `game`"),
        (
            r#""game""#,
            r#""g\u0061me":"","game""#,
            "duplicate field `game`",
        ),
        (
            r#""nodes""#,
            r#""nodes":[],"nodes""#,
            "duplicate field `nodes`",
        ),
        (
            r#""nodes""#,
            r#""period":null,"nodes""#,
            "invalid type: null",
        ),
        (
            r#""strategy""#,
            r#""nim_values","digits":{"lsd":null}"#,
            "invalid type: map, expected a string",
        ),
        (
            r#"{"kind":"strategy","nodes":[["2",[1]],["0",[]]]}"#,
            r#"["strategy",[["2",[1]],["0",[]]]]"#,
            "invalid type: sequence, expected an object",
        ),
        (
            r#""nodes""#,
            r#""parts":[[[],0,[0],[[0,0]]]],"nodes""#,
            "invalid type: sequence, expected an object",
        ),
        (
            r#""nodes""#,
            r#""from":{"left":null},"nodes""#,
            "invalid type: map, expected a string",
        ),
        (
            r#""strategy""#,
            r#""invariant","promise":"loses","parts":[],"from":"top""#,
            "`from` is `left` or `right`, not `top`",
        ),
        (r#""kind":"strategy","#, "", "missing field `kind`"),
        (
            r#""nodes""#,
            r#""kind":"draws","nodes""#,
            "duplicate field `kind`",
        ),
        (
            r#""nodes""#,
            r#""count":2,"nodes""#,
            "unknown field `count`",
        ),
        (
            r#""nodes""#,
            r#""period":2,"nodes""#,
            "`strategy` evidence has a field of another kind",
        ),
        ("strategy", "oracle", "unknown kind of evidence `oracle`"),
        ("strategy", "draws", "missing field `positions`"),
        ("strategy", "nim_table", "missing field `values`"),
        ("strategy", "losing_set", "missing field `digits`"),
        (
            r#""strategy""#,
            r#""nim_values","digits":"LSD""#,
            "unknown variant `LSD`",
        ),
        ("[1]", "[-1]", "invalid value: integer `-1`"),
        ("[1]", "[4294967297]", "invalid value: integer `4294967297`"),
        ("[1]", "[1.0]", "invalid type: floating point"),
        ("[1]", "[1],0", "trailing characters"),
        ("]}]}", "]}]}{}", "trailing characters"),
        ("]}]}", "]", "EOF while parsing"),
        ("[1]", &"[".repeat(100), "invalid type: sequence"),
        (CLEAN, "", "a certificate is a JSON object"),
        (
            CLEAN,
            r#"["winproof/1","heaps\nmove: n -> 0\nclaim c: true",[]]"#,
            "a certificate is a JSON object",
        ),
    ] {
        let found = outcome_within(&CLEAN.replace(clean, changed), &Limits::DEFAULT);
        assert!(
            found.starts_with("2 ") && found.contains(cause),
            "{cause}: {found}"
        );
    }
}

#[test]
fn deep_nesting_names_its_limit_and_brackets_in_strings_do_not_count() {
    let too_deep = "3 past the limit of 200 levels of nesting; --max-depth raises it";
    let in_string = format!(r#"{{"game": "\\ \" {}", "#, "[".repeat(300));
    for (text, expected) in [
        (
            "[".repeat(200),
            "2 not a certificate: a certificate is a JSON object",
        ),
        ("[".repeat(201), too_deep),
        (r#"{"a":"#.repeat(201), too_deep),
        (CLEAN.replace("[1]", &"[".repeat(100_000)), too_deep),
        (
            format!(r#"{{"game": "\\", "evidence": {}"#, "[".repeat(200)),
            too_deep,
        ),
        (in_string, "2 not a certificate: EOF"),
        ("]}".repeat(9) + &"[]{}".repeat(300), "2 not a certificate"),
    ] {
        let found = outcome_within(&text, &Limits::DEFAULT);
        assert!(found.starts_with(expected), "{expected}: {found}");
    }
}
