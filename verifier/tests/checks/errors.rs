//! Every way in which a game file can be ill-formed, with the place and the cause.

use winproof_verify::parse;
use winproof_verify::{Error, Limits};

/// `;` stands for a line break, `¦` for a semicolon, and `«…»` marks the place that the error must point at.
#[track_caller]
fn check(marked: &str, expected: &str) {
    let marked = marked.replace(';', "\n").replace('¦', ";");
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
            "a game needs a `heaps`, `row`, `board` or `state` line and a `move` line",
        ),
        (
            "heaps;«start» 1",
            "a game needs a `heaps`, `row`, `board` or `state` line and a `move` line",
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
        ("heaps;«row»", "a second `heaps`, `row` or `board` line"),
        (
            "state a;«heaps»",
            "`heaps` must come above the `state` line",
        ),
        (
            "«move»: n -> 0",
            "a `heaps`, `row`, `board` or `state` line must come above `move`",
        ),
        (
            "«start» 1",
            "a `heaps`, `row`, `board` or `state` line must come above `start`",
        ),
        ("heaps «0»", "a game needs at least one heap"),
        (
            "heaps «nonempty»",
            "expected the number of heaps, found `nonempty`",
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
        ("players A, Zoé;def k = «Zoé»", "unknown name `Zoé`"),
        ("players a_1, b;def k = a_1 + «c»", "unknown name `c`"),
        ("players A, max;def k = max«»", "expected `(`"),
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
        "heaps 1;move: n -> 0;misere;claim c: «periodic(1, 1)»",
        "only a sum game has nim-values",
    );
}

#[test]
fn starts() {
    for (text, cause) in [
        ("heaps;start«»", "expected a position"),
        ("heaps;start 1,«»", "expected a position"),
        ("heaps;start 1,«000»", "`000` has a leading zero"),
        ("heaps;start «-»1", "expected a position, found `-`"),
        (
            "heaps;start «9223372036854775808»",
            "`9223372036854775808` does not fit in a signed 64-bit word",
        ),
        ("heaps;start 10 «x1»", "unknown name `x1`"),
        ("heaps;start 10x«»", "expected what is repeated"),
        ("heaps;start «(0 - 1) x 1»", "the number of copies is -1"),
        ("heaps;start total«»", "expected a number"),
        ("heaps;start 1 won «first»", "expected `by`"),
        (
            "heaps;start 1 won by «Bob»",
            "expected `first`, `second` or a player, found `Bob`",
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
        ("«in» 1..2", "expected a number, a name or `(`, found `in`"),
    ] {
        check(&format!("def f(x) = true;heaps 2;claim c: {text}"), cause);
    }
}

#[test]
fn shapes() {
    for (text, cause) in [
        ("row «0»", "a game needs at least one cell"),
        ("board 2 x «0»", "a game needs at least one column"),
        ("board 3 «3»", "expected `x`, as in `board 3 x 4`"),
        ("«row of one»", "`of` names two or more values"),
        ("row of a, «a»", "the name `a` is already in use"),
        ("row of a, «x»", "`x` has a meaning in a row or board"),
        (
            "row of «nothing», a",
            "`nothing` has a meaning in a row or board",
        ),
        (
            "players X, O;row of «X», O",
            "`X` is player 1, but would be cell value 0",
        ),
        ("row of a, X;players «X», O", "`X` is a cell value too"),
        ("row;state «Count»", "`Count` describes the collection"),
        ("row;state a;«state» b", "a second `state` line"),
        (
            "heaps;misere;win if true;«state» a",
            "`state` must come above every move",
        ),
        (
            "heaps;def k = «cell»[1]",
            "only a `row` or a `board`, declared above, has cells",
        ),
        ("heaps;def k = «length»", "unknown name `length`"),
        (
            "def k = «mover»",
            "`mover` reads a position, and there is none here",
        ),
        ("row;def k = «cell[1, 2]»", "in a row, a cell is `cell[i]`"),
        (
            "board 2x2;def k = «cell[1]»",
            "on a board, a cell is `cell[r, c]`",
        ),
        ("row;def k = length;start «k»", "`k` reads a position"),
    ] {
        check(text, cause);
    }
}

#[test]
fn moves_and_endings_of_puzzles() {
    for (text, cause) in [
        (
            "heaps;move by «Ann»: n -> 0",
            "`Ann` is not one of two different names",
        ),
        (
            "players A, A;heaps;won by «A» if true",
            "`A` is not one of two different names",
        ),
        (
            "heaps;stuck: «pass»",
            "expected `win`, `lose`, `drawn` or `won by`",
        ),
        ("heaps;drawn«»", "expected `if`"),
        (
            "heaps;state k;move: n, «k» -> 0, 0",
            "state variables come before the heaps",
        ),
        (
            "heaps;state k;move: k, n -> «0»",
            "the pattern has 2 name(s), but the result has 1",
        ),
        (
            "row;move: cell[1], cell[2] -> «0»",
            "the pattern has 2 name(s), but the result has 1",
        ),
        ("row;move: «n» -> 0", "expected a cell or a state variable"),
        (
            "heaps 2;move: a, b -> 0, «2 x 1»",
            "among the results of a move, `K x V` needs plain `heaps`",
        ),
        (
            "row;move: «cell[each i], cell[1]» -> 0, 0",
            "`each` writes every cell",
        ),
        (
            "board 2x2;move: «cell[each r, 1]» -> 0",
            "`each` stands before both indices",
        ),
        ("row;move: cell[each d] -> 0 if «d» > 0", "unknown name `d`"),
        (
            "row;state k;move: cell[each d], k -> 0, «d»",
            "unknown name `d`",
        ),
        (
            "row 2;move: cell[1] -> «nothing»",
            "only a plain `row`, of no fixed length, can lose a cell",
        ),
    ] {
        check(text, cause);
    }
}

#[test]
fn positions_in_starts_and_claims() {
    let game = "players Ann, Ben;heaps;state k;move: n -> 0";
    for (text, cause) in [
        ("«start 1»", "the state variables are missing"),
        ("«start 1¦ 2 3»", "the game has 1 state variable(s), not 2"),
        (
            "start 1¦ «Ben»",
            "`Ben` is a player, but this is the place of a state variable",
        ),
        (
            "start 1¦ 2¦ «Ben»",
            "a position of this game has no further part",
        ),
        (
            "«start total» 3",
            "`start total` needs heaps alone or state variables alone",
        ),
        (
            "claim c: «losing(1¦ 2, 3)»",
            "`losing` takes 1 number(s) here, not 2",
        ),
        ("claim c: drawn(1¦ «Ben»)", "`Ben` is a player"),
        (
            "claim c: drawn(1¦ 2¦ «Ben»)",
            "a position of this game has no further part",
        ),
        (
            "claim c: forall n: losing(1¦ «n» x 0)",
            "beside a collection, the number of state variables is a constant",
        ),
        (
            "claim c: losing(1¦ «2 x 0»)",
            "the game does not have so many state variables",
        ),
        ("claim c: losing«»", "expected `(`"),
        ("claim c: «mover» == 1", "`mover` reads a position"),
        (
            "claim c: in every position: «in some position»: true",
            "`in every position` and `in some position` do not nest",
        ),
        (
            "claim c: forall k: «in every position»: true",
            "the name `k` describes the position",
        ),
        (
            "win if «in some position»: true",
            "only a claim can speak of every position",
        ),
        ("ask a: «exists n»: true", "a variable needs a range"),
        ("ask a: 1;ask «a»: 2", "there is already an `ask` named `a`"),
        ("start 1¦ (2) «Ben»", "`Ben` is a player"),
        (
            "claim c: losing(1¦ «(if losing(1¦ 0) then 1 else 0)» x 0)",
            "beside a collection, the number of state variables is a constant",
        ),
        (
            "claim c: losing(1¦ «(if in some position: true then 1 else 0)» x 0)",
            "beside a collection, the number of state variables is a constant",
        ),
    ] {
        check(&format!("{game};{text}"), cause);
    }
    for extra in ["stuck: win", "drawn if false", "move: n -> mover"] {
        check(
            &format!("heaps;move: n -> 0;ask a: «nim(1)»;{extra}"),
            "only a sum game has nim-values",
        );
    }
}
