//! Advice where no change to the one statement can be offered.

use super::repair::regex;
use winproof_verify::Fault::{self, *};

/// Any fault at all.
const ANY: &[Fault] = &[];
const MISTYPED: &[Fault] = &[NotACondition, NotANumber];

/// Some faults, a pattern for the statement, and the advice. The first row that fits is used.
#[rustfmt::skip]
const EXPLANATIONS: &[(&[Fault], &str, &str)] = &[
    (&[Invisible('\r')], "", "lines end with LF or CRLF, never with CR alone; save the file again with either"),
    (&[Invisible('\0')], "", "delete it or, if the file was saved as UTF-16, save it again as UTF-8"),
    (ANY, r"^\{\\rtf", "the file was saved as rich text; save it again as plain text"),
    (ANY, "^```", "the lines of backquotes round an example are not part of the game; delete them"),
    (ANY, r"^def\b[^=]*=\s*[{\[]", "a definition cannot be a list; write the list in the range, as in `for k in {1, 3, 4}`"),
    (ANY, r"^state\b[^<>=]*=\s*\d", "`state` only names the variables; their first values go in a `start` line"),
    (ANY, r"\bis (?:a )?prime", "define it above, as `def prime(p) = p >= 2 and forall d in 2..isqrt(p): p % d != 0`, and write `prime(k)`"),
    (MISTYPED, r"^move\b.*(?:->|→).*,\s*(?:not|true|false)\b", "a state variable is a number; use 0 and 1 for no and yes, and `1 - used` to switch"),
    (&[Expected("`first`, `second` or a player")], "",
        "the verdict is `won by first` for the player who starts, `won by second` for the other, or a name from a `players` line above"),
    (&[Expected("`in`"), Expected("..")], "", "each variable runs over a range with two ends, as in `for k in 1..n`; conditions follow `if`"),
    (&[Expected("a number, a name or `(`")], r"\.\.$", "a range needs its upper end, as in `1..n`"),
    (ANY, r"^\{", "this looks like a certificate, which `winproof-verify` checks; a game is a `.game` file"),
    (&[NoShape], "", "add `heaps` above it for any number of heaps, `heaps 3` for three, `row` or `board 3 x 3` for cells, or `state a, b` for named numbers"),
    (&[NoMove], "", "the smallest game is the two lines `heaps` and `move: n -> n - 1`; `winproof new` writes one to start from"),
    (&[PatternSize], r"\bcell\s*\[", "each cell or state variable on the left gets one new value, as in `cell[i], cell[i + 1] -> 0, 0`; no move inserts a cell"),
    (&[PatternSize], "", "with `heaps N` or `state`, each name on the left gets one new value; only plain `heaps` can split and join"),
    (&[PatternOrder], "", "write them first on both sides, as in `move: score, h -> score + h, 0`"),
    (&[NotASum], "", "say who wins with `losing(…)` and `winning(…)`, which every game has"),
    (&[ReservedName], r"^(?:row|board)\b", "choose another name, such as `empty` or a capital `X`"),
    (&[ReservedName], "", "choose another name"),
    (&[NameInUse], r"^move\b[^\[]*$", "choose another name; in a pattern, names stand for different heaps, so for equal ones add `if a == b`"),
    (&[NameInUse], r"\beach\b", "`each` brings its own variable, so give it a new name and no range"),
    (&[NameInUse], "", "choose another name"),
    (&[ClaimTwice], "", "give each claim, and each `ask`, its own name"),
    (&[IffChain], "", "write `(A iff B) and (B iff C)` to say that all three agree"),
    (&[OctalCode, Expected("an octal code such as 0.77")], "",
        "digit k adds up what may be left after k tokens are taken: 1 for nothing, 2 for one heap, 4 for two"),
    (&[NeedsRange], "", "give it one, as in `k in 1..n`"),
    (&[Expected("a state variable, each at most once")], "", "the left of `->` lists the variables of the `state` line that the move changes"),
    (&[Expected("a cell or a state variable, each at most once")], "",
        "the left of `->` lists what the move changes, as in `move: cell[i] -> 1  for i in 1..length`"),
    (&[OnlyInClaim], "", "rules cannot depend on who wins; write the condition out in the claim"),
    (&[NoPosition], r"^(?:claim|ask)\b", "a claim is not about one position; put `in every position:` before this, or spell one out, as in `losing(n x 0)`"),
    (&[NoPosition, NoCells], r"^def\b", "a definition can read the position only below the `row`, `board`, `heaps` or `state` line"),
    (&[NoPosition], "", "only a constant can stand here; name one above, as in `def n = 9`"),
    (&[NoCells], "", "for numbers that keep their places, make the shape `row`, `row 7` or `board 3 x 3`"),
    (&[CellIndices], "", "a row has one index; a board has two, the row and then the column; all count from 1"),
    (&[MisplacedEach], "", "write every cell at once, and choose with `if`, as in `cell[each d] -> if d == k then 0 else cell[d]`"),
    (&[FixedLength], "", "to empty the cell, write 0 or the name of that value; to close the gap, declare a `row` with no length"),
    (&[PlayerValue], "^players", "move this line above the `row` or `board` line"),
    (&[PlayerValue], "", "values count from 0 and the players are 1 and 2, so list one other value first, as in `of empty, X, O`"),
    (&[NotAPlayer], r"^(?:stuck\s*:\s*)?won\s+by\s+(?:first|second|mover)\b",
        "`win` and `lose` speak of the player about to move; `won by` takes a name from a line such as `players Alice, Bob`"),
    (&[NotAPlayer], "", "name the two players above, as in `players Alice, Bob`"),
    (&[NestedPositions], "", "make two claims, or spell the second position out, as in `losing(1, 2)`"),
    (&[NoTotals], "", "give each start its own line, or ask about many positions in a claim"),
    (&[NegativeCopies], "", "`K x V` is K copies of V; check the constants that K uses"),
    (&[NotACondition], "", "compare it with something, as in `n % 2 == 1`; for one of several values, write `n in {1, 2}`"),
    (&[NotANumber], "", "`==` compares numbers and `iff` conditions; `if C then 1 else 0` turns a condition into a number"),
    (&[Expected("else")], "", "`if` always has an `else`; between conditions, `A implies B` needs none"),
    (&[Expected(")"), Expected("}"), Expected("]")], "", "a bracket is still open"),
    (&[Expected("(")], r"^(?:claim|ask)\b.*\b(?:losing|winning|drawn)\s*(?:[^(\s]|$)",
        "say which position, as in `losing(3, 5)`; only under `in every position:` are there no brackets"),
    (&[Expected("->")], r"^move\b.*\bcell\b", "a move names cells, then says what they become, as in `move: cell[i] -> 1  for i in 1..length  if cell[i] == 0`"),
    (&[Expected("->"), Expected("a name")], "^move", "a move names heaps, then says what they become, as in `move: n -> n - k  for k in 1..3  if k != n`"),
    (&[PositionParts], "", "a position is its heaps or cells, its state variables and the player to move, with `;` between the parts that the game has"),
    (ANY, "^heaps", "`heaps 3` says how many heaps there are; their sizes go in a line such as `start 3 5 7`"),
    (ANY, r"^(?:row|board)\b.*\bof\b", "`of` names the values 0, 1, … with words, as in `of empty, X, O`; leave it out for cells that hold numbers"),
    (ANY, r"^row\b", "`row 7` says how many cells there are; what they hold goes in a line such as `start 3 5 7`"),
    (ANY, r"^board\b", "`board 3 x 4` has 3 rows and 4 columns; what the cells hold goes in a line such as `start 12 x 0`"),
    (ANY, r"^stuck\b", "write `stuck: win`, `stuck: lose`, `stuck: drawn` or `stuck: won by NAME`, with or without `if …`"),
    (&[Expected("if")], r"^(?:win|lose|drawn|won)\b", "an ending needs its condition; for a player with no move, start the line with `stuck:`"),
    (ANY, "^players", "name the two players with one word each, as in `players Alice, Bob`"),
    (ANY, "^start", "a start is numbers or cell values, as in `3 5 7` or `9 x empty`, then `won by …`, `drawn` or nothing; for many starts, use a claim"),
    (ANY, r"\d\.\d", "numbers are whole; write `n / 2` for a half, rounded down"),
    (&[Expected("a statement such as `heaps`, `move`, `start` or `claim`")], "", "if this line is a comment, start it with `#`"),
];

pub fn explanation(fault: Fault, statement: &str) -> Option<&'static str> {
    if matches!(fault, Invisible(c) if !['\r', '\0'].contains(&c)) {
        return Some("delete it, or type the line again");
    }
    let fits = |(faults, pattern, _): &&(&[Fault], &str, &str)| {
        (faults.is_empty() || faults.contains(&fault)) && regex(pattern).is_match(statement)
    };
    EXPLANATIONS.iter().find(fits).map(|(_, _, advice)| *advice)
}
