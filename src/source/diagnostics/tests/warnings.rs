use super::source;
use crate::source::diagnostics::warnings;
use winproof_verify::Limits;

fn plain_warnings(text: &str) -> Vec<String> {
    let game = source(text);
    warnings(
        &game,
        &game.parse(&Limits::DEFAULT).unwrap(),
        &Limits::DEFAULT,
    )
    .iter()
    .map(|text| anstream::adapter::strip_str(text).to_string())
    .collect()
}

#[test]
fn names_the_part_that_is_never_met() {
    const CLAIM: &str = "heaps 2\nmove: n -> n - 1\nclaim c: ";
    for (above, line, marked, reason) in [
        (
            "heaps\n",
            "move: n -> n - 1 if n > 5 and n < 3",
            "n < 3",
            "never true",
        ),
        ("heaps\n", "move: n -> 1 if n == 0", "n == 0", "never true"),
        (
            "heaps\n",
            "move: n -> n - k for k in 3..1",
            "3..1",
            "always empty",
        ),
        (
            "heaps\n",
            "move: n -> n - k for k in n..1 if n > 1",
            "n > 1",
            "never true",
        ),
        ("heaps\n", "move: n -> 1 - 2 * n", "1 - 2 * n", "below 0"),
        (
            "heaps\n",
            "move: n -> 0 if n > total",
            "n > total",
            "never true",
        ),
        (
            "heaps\n",
            "move: n -> 0 if isqrt(n) > 1 and n % 2 == 2",
            "n % 2 == 2",
            "never true",
        ),
        ("heaps 2 nonempty\n", "move: a, b -> 0, b", "0", "below 1"),
        (
            "heaps 1\n",
            "move: a, b -> 0, 0",
            "move: a, b -> 0, 0",
            "more heaps",
        ),
        (
            "state n, turn where turn <= 1\n",
            "move: n -> n - 1 if turn == 2",
            "turn == 2",
            "never true",
        ),
        (
            "state n where n <= 9\n",
            "move: n -> n + 10",
            "move: n -> n + 10",
            "`where`",
        ),
        (
            "state n\nlose if n > 9\n",
            "move: n -> 0 if n == 10",
            "n == 10",
            "never true",
        ),
        (
            CLAIM,
            "forall n: n % 2 == 2 implies losing(n, n)",
            "n % 2 == 2",
            "never true",
        ),
        (
            CLAIM,
            "forall a, b: a < b implies losing(a, b) and b < a implies false",
            "b < a",
            "never true",
        ),
        (
            CLAIM,
            "forall n in 9..1: losing(n, n)",
            "9..1",
            "always empty",
        ),
        (
            CLAIM,
            "forall n in 1..50000: n * n == 2 implies losing(n, n)",
            "n * n == 2",
            "never true",
        ),
    ] {
        let found = plain_warnings(&format!("{above}{line}\n"));
        assert_eq!(found.len(), 1, "{line}: {found:?}");
        let [.., shown, carets] = found[0].lines().collect::<Vec<_>>()[..] else {
            panic!()
        };
        let underlined = &shown[carets.find('^').unwrap()..=carets.rfind('^').unwrap()];
        assert!(
            underlined == marked && carets.contains(reason),
            "{}",
            found[0]
        );
    }
}

#[test]
fn is_silent_about_what_is_rare_or_in_doubt() {
    for text in [
        "heaps\nmove: n -> 0 if n == 1099511627776",
        "heaps\nmove: n -> 0 if n * n == 1000000",
        "heaps\nmove: n -> 0 if count == 500 and total > largest",
        "heaps\nmove: n -> n + k for k in -30..-20",
        "heaps\nmove octal 0.0000000000000000004",
        "heaps 2\nmove: a, b -> 1, b if a == 0 and count == 1",
        "heaps\nmove: n -> n - 1\nclaim c: forall n: n > 1000000 and losing(n) implies n % 2 == 0",
        "heaps\nmove: n -> n - 1\nclaim c: forall a in 0..5, b in a + 1..5: a < b",
    ] {
        assert_eq!(plain_warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn says_that_cells_count_from_one() {
    let found = plain_warnings("row\nmove: cell[i] -> 1 for i in 0..length - 1 if cell[i] == 0");
    assert!(
        found.len() == 1 && found[0].contains("^ cells count from 1"),
        "{found:?}"
    );
    assert_eq!(
        plain_warnings("row\nmove: cell[i + 1] -> k for i in 0..length - 1, k in 0..1"),
        [""; 0]
    );
}

#[test]
fn is_silent_about_the_catalogue() {
    for (name, text) in crate::source::catalogue::games() {
        assert_eq!(plain_warnings(text), [""; 0], "{name}");
    }
}
