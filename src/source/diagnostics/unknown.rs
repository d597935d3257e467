//! Advice on a name that the parser does not know.

use super::repair::regex;
use winproof_verify::syntax::SUMMARIES;

fn has_cells(file: &str) -> bool {
    regex(r"(?m)^(?:row|board)\b").is_match(file)
}

/// Whether the first group of some match lists the name.
fn lists(pattern: &str, text: &str, name: &str) -> bool {
    let has_name =
        |found: regex_lite::Captures| found[1].split(',').any(|known| known.trim() == name);
    regex(pattern).captures_iter(text).any(has_name)
}

/// Why a name that the file or the language has cannot be used here. `below` is the file from the name on.
pub fn out_of_scope(name: &str, statement: &str, below: &str, file: &str) -> Option<String> {
    let defines = |text: &str| lists(r"(?m)^def\s+(\w+)", text, name);
    let is_state = lists(r"(?m)^state\s+(NAMES)", file, name);
    let is_summary = SUMMARIES.contains(&name) && !regex(r"^count\s+\w+\s+in\b").is_match(below);
    let has_collection = has_cells(file) || regex(r"(?m)^heaps\b").is_match(file);
    let keyword = statement.split_whitespace().next()?.to_lowercase();
    Some(match keyword.as_str() {
        _ if defines(statement) => {
            format!("`{name}` cannot use itself; `sum`, `forall` and `exists` can loop over a range")
        }
        _ if defines(below) => format!("move `def {name}` above this line: a definition comes before its uses"),
        _ if lists(r"(?m)^players\s+(NAMES)", below, name) => "move the `players` line above this one".into(),
        _ if lists(r"(?m)^(?:row|board)\b.*\bof\s+(NAMES)", below, name) || name == "length" && has_cells(below) => {
            format!("`{name}` comes with the `row` or `board` line, so move this line below that")
        }
        _ if name == "length" && !has_cells(file) => {
            "only a row or a board has a `length`; the number of heaps that are not empty is `count`".into()
        }
        _ if lists(r"\beach\s+(\w+)", statement, name) => {
            format!("`{name}` is known only in the result of its `each`; to test the cells, write `forall` or `exists` with a range")
        }
        "def" if is_state || is_summary => {
            format!("of the position, a definition sees only `cell`, `length` and `mover`; pass `{name}` as a parameter")
        }
        "claim" | "ask" if is_state || is_summary => {
            "a claim is not about one position; name the sizes, as in `forall a, b: losing(a, b) iff …`, \
             or write `in every position: losing iff …`".into()
        }
        _ if is_summary && !has_collection => {
            format!("only heaps and cells have `{name}`; with `state` alone, work it out from the variables")
        }
        _ => return None,
    })
}

/// `before` and `after` are the file on either side of the name.
pub fn undeclared(name: &str, statement: &str, before: &str, after: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let stands = |pattern: &str| regex(pattern).is_match(line);
    let is_word = name.len() > 1 || name.starts_with(|c: char| !c.is_lowercase());
    let is_value = stands(r"(?:^start\b.*|\bx\s+|\]\s*(?:->|→|[=!]?=)\s*)$");
    match statement.get(..4).map(str::to_lowercase).as_deref() {
        _ if after.starts_with('(') => {
            format!("there is no such function; define it above, as in `def {name}(n) = …`")
        }
        _ if is_word && stands(r"\bmover\s*[=!]?=\s*$|;\s*$") && name.starts_with(char::is_uppercase) => {
            "a player is 1, 2 or a name from a line above, such as `players Alice, Bob`".into()
        }
        _ if is_word && is_value && has_cells(before) => {
            "the `row` or `board` line names what a cell can hold, as in `row of empty, full`; write each cell as a word of its own".into()
        }
        Some("move") => {
            format!("let the player choose it, as in `for {name} in 1..3`, or fix it above with `def {name} = 3`")
        }
        Some("clai") => {
            format!("introduce it with `forall {name}:` or `exists {name}:`, or fix it above with `def {name} = 3`")
        }
        Some("ask ") => {
            format!("give it a range, as in `sum {name} in 1..9:`, or fix it above with `def {name} = 3`")
        }
        Some("def ") => format!("make `{name}` a parameter, or define it above"),
        Some("star" | "row " | "boar" | "heap") => format!("fix it above with `def {name} = 3`"),
        _ if has_cells(before) => format!("to try every cell, introduce it with `exists {name} in 1..3:`"),
        _ => "an ending sees the state variables, `mover` and, with heaps, `total`, `count` and `largest`".into(),
    }
}
