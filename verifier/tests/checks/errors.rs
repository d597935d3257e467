//! Every way in which a game file can be ill-formed, with the place and the cause.

use winproof_verify::parse;
use winproof_verify::{Error, Limits};

/// `;` stands for a line break, and `«…»` marks the place that the error must point at.
#[track_caller]
fn check(marked: &str, expected: &str) {
    let marked = marked.replace(';', "\n");
    let (before, rest) = marked.split_once('«').unwrap();
    let (place, after) = rest.split_once('»').unwrap();
    let error = parse(&[before, place, after].concat(), &Limits::DEFAULT).expect_err(&marked);
    let Error::Malformed {
        cause,
        span: Some(span),
    } = &*error
    else {
        panic!("{marked}: {error}")
    };
    assert!(cause.starts_with(expected), "{marked}: {cause}");
    assert_eq!(
        span.start..span.end,
        before.len()..before.len() + place.len(),
        "{marked}"
    );
    let line = before.split('\n').count();
    let column = 1 + before
        .trim_start_matches('\u{feff}')
        .rsplit('\n')
        .next()
        .unwrap()
        .chars()
        .count();
    assert_eq!(
        error.to_string(),
        format!("line {line}, column {column} of the game: {cause}")
    );
}

#[test]
fn nothing_can_hide_a_statement() {
    for hidden in
        "\r\0\u{b}\u{c}\u{1b}\u{7f}\u{85}\u{61c}\u{200e}\u{200f}\u{2028}\u{2029}\u{202a}\u{202e}\u{2066}\u{2069}"
            .chars()
    {
        let cause = format!("the invisible character U+{:04X}", u32::from(hidden));
        check(&format!("heaps;# é«{hidden}»misere"), &cause);
        check(&format!("game \"a«{hidden}»\""), &cause);
    }
    check(
        "heaps;move: n -> n - 1;  «misere»",
        "expected the end of the statement, found `misere`",
    );
    check(
        "# comment; «heaps»",
        "an indented line continues a statement, but none is above it",
    );
}

#[test]
fn statements() {
    for (text, cause) in [
        (
            "«»",
            "a game needs a `heaps` or `state` line and a `move` line",
        ),
        (
            "heaps;«start» 1",
            "a game needs a `heaps` or `state` line and a `move` line",
        ),
        ("\u{feff}«heap»", "expected a statement such as"),
        (
            "game «Nim»",
            "expected a title in quotation marks, found `Nim`",
        ),
        ("game «»\"Nim", "this quotation mark is never closed"),
        ("game \"a\";«game» \"b\"", "a second `game` line"),
        ("players a, b;«players» c, d", "a second `players` line"),
        ("players Zoé «Bob»", "expected `,`, found `Bob`"),
        (
            "players Zoé,«»",
            "expected the second player's name, found the end of the statement",
        ),
        ("players «\"a\"», b", "expected the first player's name"),
        ("heaps;«state» a", "a second `heaps` or `state` line"),
        ("state a;«heaps»", "a second `heaps` or `state` line"),
        (
            "«move»: n -> 0",
            "a `heaps` or `state` line must come above `move`",
        ),
        (
            "«start» 1",
            "a `heaps` or `state` line must come above `start`",
        ),
        ("heaps «0»", "a game needs at least one heap"),
        (
            "heaps «nonempty»",
            "expected a whole number, found `nonempty`",
        ),
        ("state a, «a»", "the name `a` is already in use here"),
        (
            "state a where «a + 1»",
            "expected a condition, but this is a number",
        ),
        ("heaps;win «total» == 0", "expected `if`"),
        (
            "heaps;claim a: true;claim «a»: true",
            "there is already a claim named `a`",
        ),
        ("heaps;claim «:» true", "expected a name for the claim"),
        ("heaps;claim a «true»", "expected `:`"),
    ] {
        check(text, cause);
    }
}

#[test]
fn names() {
    for (text, cause) in [
        ("def «1» = 1", "expected a name"),
        (
            "def «é» = 1",
            "`é`: names of variables and definitions use ASCII letters only",
        ),
        ("def «Won» = 1", "`Won` is a keyword or a function"),
        ("def «max» = 1", "`max` is a keyword or a function"),
        ("def «nim» = 1", "`nim` is a keyword or a function"),
        (
            "def _k = 1;def «_k» = 2",
            "the name `_k` is already in use here",
        ),
        ("def «Count» = 1", "`Count` describes the position"),
        ("state a;def «a» = 1", "`a` describes the position"),
        ("def k «1»", "expected `=`"),
        ("def f(x) = «f»(x)", "unknown name `f`"),
        ("def _k = 1;def j = _k + «_K»", "unknown name `_K`"),
        ("state a;def k = «a»", "unknown name `a`"),
        (
            "heaps;move: n -> total;def k = «total»",
            "unknown name `total`",
        ),
        ("state a;move: a -> «count»", "unknown name `count`"),
        ("state a;claim c: «a» == 0", "unknown name `a`"),
        ("def k = (sum x in 1..2: x) + «x»", "unknown name `x`"),
        ("def k = sum x in 1..«x»: 1", "unknown name `x`"),
        (
            "heaps;move: «total» -> 0",
            "the name `total` is already in use here",
        ),
        (
            "heaps;claim c: true;win if «losing»(1)",
            "`losing` may be used only in a claim",
        ),
    ] {
        check(text, cause);
    }
}

#[test]
fn moves() {
    for (text, cause) in [
        ("heaps;move n «->» 0", "expected `:`"),
        ("heaps;move: n «0»", "expected `->`"),
        (
            "heaps;move: n ->«»",
            "expected a number, a name or `(`, found the end of the statement",
        ),
        (
            "heaps 2;move: n -> «1, 2»",
            "the pattern has 1 name(s), but the result has 2",
        ),
        (
            "state a, b;move: a, b -> «1»",
            "the pattern has 2 name(s), but the result has 1",
        ),
        (
            "state a;move: «b» -> 0",
            "expected a state variable, each at most once",
        ),
        (
            "state a;move: a, «a» -> 0, 0",
            "expected a state variable, each at most once",
        ),
        ("heaps;move: n -> k for k«»", "expected `in`"),
        ("heaps;move: n -> k for k in 1«»", "expected `..`"),
        ("heaps;move: n -> k for k in {1«»", "expected `}`"),
        (
            "heaps;move: n -> k «if» k > 0 for k in 1..2",
            "expected `for`",
        ),
        ("heaps;move: n -> 2«n»", "expected the end of the statement"),
        (
            "heaps 1;move octal «0.7»",
            "an octal code needs plain `heaps`",
        ),
    ] {
        check(text, cause);
    }
    for code in ["0.78", "1.7", "0.", "77", "00.7", "0.7.7"] {
        check(
            &format!("heaps;move octal «{code}»"),
            "an octal code is 0 or 4, a point, then digits from 0 to 7",
        );
    }
    for extra in [
        "misere",
        "win if false",
        "move: a, b -> 0",
        "move: a -> Largest",
    ] {
        check(
            &format!("heaps;move: n -> 0;claim c: «nim(1)» == nim(1);{extra}"),
            "only a sum game has nim-values",
        );
    }
    check(
        "heaps 1;move: n -> 0;claim c: «periodic(1, 1)»",
        "only a sum game has nim-values",
    );
}

#[test]
fn starts() {
    for (text, cause) in [
        ("heaps;start«»", "expected a position"),
        ("heaps;start 1,«»", "expected a position"),
        ("heaps;start 1,«000»", "`000` has a leading zero"),
        ("heaps;start «-1»", "expected a whole number, found `-1`"),
        (
            "heaps;start «9223372036854775808»",
            "`9223372036854775808` does not fit in a signed 64-bit word",
        ),
        ("heaps;start 10 «x1»", "`x1` is not a size"),
        ("heaps;start «10x» 1", "`10x` is not a size"),
        (
            "heaps;start «0x1»",
            "`0x1`: a repeat count is 1 or more, and only for heaps",
        ),
        (
            "state a;start «1x1»",
            "`1x1`: a repeat count is 1 or more, and only for heaps",
        ),
        ("heaps;start total«»", "expected a number"),
        ("heaps;start 1 won «first»", "expected `by`"),
        (
            "heaps;start 1 won by «Bob»",
            "expected `first` or `second`, found `Bob`",
        ),
    ] {
        check(text, cause);
    }
}

#[test]
fn expressions() {
    let (number, condition) = (
        "expected a number, but this is a condition",
        "expected a condition, but this is a number",
    );
    for (text, cause) in [
        ("«1»", condition),
        ("true and «(1 + 2)»", condition),
        ("«1» or true", condition),
        ("not «1»", condition),
        ("if «1» then true else true", condition),
        ("if true then true else «1»", condition),
        ("forall x in 1..2: «x»", condition),
        ("«true» == 1", number),
        ("1 == «true»", number),
        ("1 + «true» == 1", number),
        ("-«true» == 1", number),
        ("1 in «true»..2", number),
        ("«1 in 1..2» == 1", number),
        ("«1 < 2» in 1..2", number),
        ("sum x in 1..2: «x == 3»", number),
        ("true iff true «iff» true", "`iff` does not chain"),
        ("forall n: true iff true «iff» true", "`iff` does not chain"),
        ("«1 < 2 != 3»", "`!=` is never part of a chain"),
        (
            "«forall a, b in 1..2»: true",
            "in one list, all variables have ranges or none has",
        ),
        ("0 == «sum a»: a", "a variable needs a range"),
        ("true;win if «exists a»: true", "a variable needs a range"),
        ("«min(1)» == 1", "`min` takes two or more numbers"),
        ("«abs(1, 2)» == 1", "`abs` takes 1 number(s) here, not 2"),
        ("«pow(1, 2, 3)» == 1", "`pow` takes 2 number(s) here, not 3"),
        ("«losing(1)»", "`losing` takes 2 number(s) here, not 1"),
        ("«nim()» == 0", "`nim` takes 1 number(s) here, not 0"),
        ("«f(1, 2)»", "`f` takes 1 number(s) here, not 2"),
        ("«01» == 1", "`01` has a leading zero"),
        ("(true«»", "expected `)`"),
        ("if true «true» else true", "expected `then`"),
        ("if true then true«»", "expected `else`"),
        ("«then»", "expected a number, a name or `(`, found `then`"),
        ("true «&»& true", "expected the end of the statement"),
    ] {
        check(&format!("def f(x) = true;heaps 2;claim c: {text}"), cause);
    }
}
