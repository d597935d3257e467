//! What to do about an error.

use super::repair::{Statement, regex};
use crate::source::words::counted;
use winproof_verify::syntax::{Expr, Game, Kind, Op, SUMMARIES, StartAt};
use winproof_verify::{Error, Span};

/// Advice where no change to the one statement can be offered: a pattern for the cause, one for the statement, and the advice.
#[rustfmt::skip]
const EXPLANATIONS: &[(&str, &str, &str)] = &[
    ("invisible character U.000D", "", "lines end with LF or CRLF, never with CR alone; save the file again with either"),
    ("invisible character U.0000", "", "delete it or, if the file was saved as UTF-16, save it again as UTF-8"),
    ("invisible character", "", "delete it, or type the line again"),
    ("", r"^\{\\rtf", "the file was saved as rich text; save it again as plain text"),
    ("", "^```", "the lines of backquotes round an example are not part of the game; delete them"),
    ("", "^draw", "no ending is a draw, but endless play is: give such positions one move, to themselves"),
    ("", r"^def\b[^=]*=\s*[{\[]", "a definition cannot be a list; write the list in the range, as in `for k in {1, 3, 4}`"),
    ("", r"^state\b[^<>=]*=\s*\d", "`state` only names the variables; their first values go in a `start` line"),
    ("", r"\bis (?:a )?prime", "define it above, as `def prime(p) = p >= 2 and forall d in 2..isqrt(p): p % d != 0`, and write `prime(k)`"),
    ("but this is", r"^move\b.*(?:->|→).*,\s*(?:not|true|false)\b", "a state variable is a number; use 0 and 1 for no and yes, and `1 - turn` to switch"),
    ("expected `first` or `second`", "", "the verdict is `won by first` for the player who starts, and `won by second` for the other"),
    ("expected `in`|expected `[.][.]`", "", "each variable runs over a range with two ends, as in `for k in 1..n`; conditions follow `if`"),
    ("found the end", r"\.\.$", "a range needs its upper end, as in `1..n`"),
    ("", r"^\{", "this looks like a certificate, which `winproof-verify` checks; a game is a `.game` file"),
    ("must come above", "", "add `heaps` above it for any number of heaps, `heaps 3` for three, or `state a, b` for named numbers"),
    ("a game needs a", "", "the smallest game is the two lines `heaps` and `move: n -> n - 1`; `winproof new` writes one to start from"),
    ("the pattern has", "", "with `heaps N` or `state`, each name on the left gets one new value; only plain `heaps` can split and join"),
    ("only a sum game", "", "say who wins with `losing(…)` and `winning(…)`, which every game has"),
    ("cannot be a name", "", "choose another name"),
    ("already in use", "", "choose another name; in a pattern, names stand for different heaps, so for equal ones add `if a == b`"),
    ("already a claim", "", "give each claim its own name"),
    ("`iff` does not chain", "", "write `(A iff B) and (B iff C)` to say that all three agree"),
    ("octal code", "", "digit k adds up what may be left after k tokens are taken: 1 for nothing, 2 for one heap, 4 for two"),
    ("needs a range", "", "give it one, as in `k in 1..n`"),
    ("a state variable", "", "the left of `->` lists the variables of the `state` line that the move changes"),
    ("only in a claim", "", "rules cannot depend on who wins; write the condition out in the claim"),
    ("expected a condition", "", "compare it with something, as in `n % 2 == 1`; for one of several values, write `n in {1, 2}`"),
    ("expected a number, but", "", "`==` compares numbers and `iff` conditions; `if C then 1 else 0` turns a condition into a number"),
    ("expected `else`", "", "`if` always has an `else`; between conditions, `A implies B` needs none"),
    ("expected `[)}]`", "", "a bracket is still open"),
    ("expected `->`|expected a name", "^move", "a move names heaps, then says what they become, as in `move: n -> n - k  for k in 1..3  if k != n`"),
    ("`losing` takes|`winning` takes", "", "give one size for each heap or state variable"),
    ("", "^heaps", "`heaps 3` says how many heaps there are; their sizes go in a line such as `start 3 5 7`"),
    ("", "^players", "name the two players with one word each, as in `players Alice, Bob`"),
    ("", "^start", "a start is whole numbers, then `won by first`, `won by second`, `drawn` or nothing; for many starts, use a claim"),
    ("found `[.]`", "", "numbers are whole; write `n / 2` for a half, rounded down"),
    ("expected a statement", "", "if this line is a comment, start it with `#`"),
];

/// Advice on a file that does not parse, and the word to blame where the parser's complaint only follows from it.
pub fn on_spelling(cause: &str, span: Span, text: &str) -> (Vec<String>, Option<Span>) {
    let statement = Statement::at(span, text);
    let unknown = text
        .get(span.start..span.end)
        .filter(|_| cause.starts_with("unknown name"));
    if let Some(advice) =
        unknown.and_then(|name| out_of_scope(name, &statement.code, &text[span.start..], text))
    {
        return (vec![advice], None);
    }
    if let Some(repair) = statement
        .repair()
        .filter(|_| !cause.contains("invisible character"))
    {
        // In `if n mod 3 == 0`, the parser stops at `mod` and finds that `n` is no condition.
        let may_follow = unknown.is_some() || cause.contains("but this is");
        let culprit = statement
            .first_change(&repair)
            .filter(|change| may_follow && change.start >= span.end);
        let mended = format!("try: {}", repair.statement.replace('\n', "\n     "));
        return ([repair.advice, vec![mended]].concat(), culprit);
    }
    let explains = |(of_cause, of_statement, _): &&(&str, &str, &str)| {
        regex(of_cause).is_match(cause) && regex(of_statement).is_match(&statement.code)
    };
    let explanation = EXPLANATIONS
        .iter()
        .find(explains)
        .map(|(_, _, advice)| *advice);
    let advice = unknown.map(|name| undeclared(name, &statement.code, &text[span.end..]));
    (
        advice
            .or(explanation
                .or_else(|| statement.advice_at(span))
                .map(String::from))
            .into_iter()
            .collect(),
        None,
    )
}

/// Why a name that the file or the language has cannot be used here. `below` is the file from the name on.
fn out_of_scope(name: &str, statement: &str, below: &str, file: &str) -> Option<String> {
    let defines = |text: &str| {
        let definitions = regex(r"(?m)^def\s+(\w+)");
        definitions
            .captures_iter(text)
            .any(|found| &found[1] == name)
    };
    let state = regex(r"(?m)^state\s+(NAMES)").captures(file);
    let is_state = state
        .as_ref()
        .is_some_and(|found| found[1].split(',').any(|known| known.trim() == name));
    let is_summary = SUMMARIES.contains(&name) && !regex(r"^count\s+\w+\s+in\b").is_match(below);
    let keyword = statement.split_whitespace().next()?.to_lowercase();
    Some(match keyword.as_str() {
        _ if defines(statement) => {
            format!("`{name}` cannot use itself; `sum`, `forall` and `exists` can loop over a range")
        }
        _ if defines(below) => format!("move `def {name}` above this line: a definition comes before its uses"),
        "def" if is_state || is_summary => {
            format!("a definition does not see the position; pass `{name}` as a parameter")
        }
        "claim" if is_state || is_summary => {
            "a claim is not about one position; name the sizes, as in `forall a, b: losing(a, b) iff …`".into()
        }
        _ if is_summary && state.is_some() => {
            format!("only heaps have `{name}`; with `state`, work it out from the variables")
        }
        _ => return None,
    })
}

fn undeclared(name: &str, statement: &str, after: &str) -> String {
    match statement.get(..4).map(str::to_lowercase).as_deref() {
        _ if after.starts_with('(') => {
            format!("there is no such function; define it above, as in `def {name}(n) = …`")
        }
        Some("move") => {
            format!(
                "let the player choose it, as in `for {name} in 1..3`, or fix it above with `def {name} = 3`"
            )
        }
        Some("clai") => {
            format!(
                "introduce it with `forall {name}:` or `exists {name}:`, or fix it above with `def {name} = 3`"
            )
        }
        Some("def ") => format!("make `{name}` a parameter, or define it above"),
        _ => "an ending sees the state variables or, with heaps, `total`, `count` and `largest`"
            .into(),
    }
}

/// Advice on a game that parses.
pub fn on_meaning(error: &Error, game: &Game) -> Vec<String> {
    let advice = match error {
        Error::Malformed {
            span: Some(span), ..
        } => bad_start(*span, game).or_else(|| bad_divisor(*span, game)),
        Error::Undecided {
            span: Some(_),
            cause,
        } if cause.contains("automata") => {
            let advice = "give each variable of the claim a range, as in `forall n in 0..1000:`, to prove it that far";
            game.claims
                .iter()
                .any(|claim| claim.condition.is_unbounded())
                .then(|| advice.into())
        }
        _ => None,
    };
    advice.into_iter().collect()
}

/// What sizes must be like to be a position.
fn requirement(game: &Game, sizes: &[i64]) -> String {
    match (&game.layout.condition, game.layout.width()) {
        (_, Some(count)) if count != sizes.len() && !sizes.is_empty() => {
            format!(
                "a position has {}, and this has {}",
                counted(count, "number", "numbers"),
                sizes.len()
            )
        }
        (Some(condition), _) => {
            let names = &game.layout.state;
            format!(
                "a position is `{}` where `{}`",
                names.join(", "),
                game.show(condition)
            )
        }
        _ => "with `nonempty`, every heap holds 1 or more".into(),
    }
}

fn bad_start(span: Span, game: &Game) -> Option<String> {
    Some(
        match &game.starts.iter().find(|start| start.span == span)?.at {
            StartAt::Sizes(sizes) => requirement(game, sizes),
            StartAt::Total(_) => requirement(game, &[]),
        },
    )
}

fn find<'a>(expr: &'a Expr, test: &impl Fn(&Expr) -> bool) -> Option<&'a Expr> {
    if test(expr) {
        Some(expr)
    } else {
        expr.kind
            .children()
            .into_iter()
            .find_map(|child| find(child, test))
    }
}

fn bad_divisor(span: Span, game: &Game) -> Option<String> {
    let divisor_in = |part: &Expr| match &find(part, &|expr| expr.span == span)?.kind {
        Kind::Apply(Op::Divide | Op::Remainder, operands) => Some(game.show(&operands[1])),
        _ => None,
    };
    let mut ranges = game
        .moves
        .iter()
        .flat_map(|rule| &rule.ranges)
        .flat_map(|(_, range)| range.parts());
    if let Some(divisor) = ranges.find_map(divisor_in) {
        return Some(format!(
            "a range is worked out before the `if`, which cannot protect it; divide by `max(1, {divisor})`, \
            and rule the case out with `if {divisor} >= 1`"
        ));
    }
    let moves = game
        .moves
        .iter()
        .flat_map(|rule| rule.results.iter().chain(&rule.guard));
    let others = moves.chain(game.endings.iter().map(|ending| &ending.condition));
    let others = others.chain(game.definitions.iter().map(|definition| &definition.body));
    let divisor = others
        .chain(game.claims.iter().map(|claim| &claim.condition))
        .find_map(divisor_in)?;
    Some(format!(
        "test `{divisor} >= 1` first: `and`, `implies` and `if` stop early, and so protect what follows"
    ))
}
