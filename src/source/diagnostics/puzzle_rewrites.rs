//! What people write for rows, boards, players and draws.

use super::rewrites::Rewrite;

const BOARD: &str = "a board is written `board 3 x 4`, rows first";
const ROW: &str = "a row of cells is written `row`, `row 7` or `row 7 of empty, full`";
const VALUES: &str = "`of` names what a cell can hold, with commas, as in `of empty, X, O`";
const BRACKETS: &str = "in a shape or a start, arithmetic stands in brackets";
const COPIES: &str = "nine empty cells are written `9 x empty`, with spaces and a small `x`";
const CELL: &str = "a cell is `cell[i]` in a row, and `cell[r, c]` on a board";
const EACH: &str = "to write every cell, use `cell[each i]` or `cell[each r, each c]`";
const BY: &str = "a move of one player is written `move by Alice:` or `move take by Alice:`";
const WON_BY: &str = "a named winner is written `won by Alice`";
const DRAWN: &str =
    "a game ends in a draw with `drawn if …`, or with `stuck: drawn` when there is no move";
const STUCK: &str = "`stuck:` says how the game ends when the player to move has no move";
const POSITIONS: &str = "write `in every position: …` or `in some position: …`, with a colon";
const ASK: &str = "a value to work out has a name and a colon, as in `ask wins: …`";

#[rustfmt::skip]
pub const PUZZLE_REWRITES: &[Rewrite] = &[
    // Shapes.
    (r"^(?:grid|matrix|table)\b", "board", BOARD),
    (r"^board\s*\(?(\w+)\s*(?:,|\*|\bby\b|\sx\s|\s)\s*(\w+)\)?(\s+of\b|$)", "board $1 x $2$3", BOARD),
    (r"^board\s+([a-z]\w*?|\d+)x(\w+)", "board $1 x $2", BOARD),
    (r"^board\s+(\w+)(\s+of\b|$)", "board $1 x $1$2", BOARD),
    (r"^(?:cells|strip|line|array|string|list)\b", "row", ROW),
    (r"^row\s+(?:of\s+)?(\d+)(?:\s+(?:cells|squares))?(\s+of\b|$)", "row $1$2", ROW),
    (r"^((?:row|board)\b.*?)\s*(?::|\bwith\b|\bin\b|\bcontaining\b)\s*", "$1 of ", VALUES),
    (r"^((?:row|board)\b.*\bof)\s*[{\[(](.*)[}\])]$", "$1 $2", VALUES),
    (r"^((?:row|board)\b.*\bof\s+NAMES)\s*(?:\s(?:or|and)\s|[|/]|\s)\s*(\w)", "$1, $2", VALUES),
    (r"^((?:row|board)\b.*\bof\s+)[._-]\s*,", "${1}empty,", VALUES),
    (r"^(row|heaps)\s+(\w+(?:\s*[-+*/]\s*\w+)+)", "$1 ($2)", BRACKETS),
    // Positions.
    (r"^(start\b.*?)\b(\w+(?:\s*[-+*/]\s*\w+)+)\s+x\s", "$1($2) x ", BRACKETS),
    (r"^(start\b.*?)\b([a-z]\w*(?:\s*[-+*/]\s*\d+)+)", "$1($2)", BRACKETS),
    (r"^(start\b.*?)\b(\d+)(?:\s*\*\s*|x|\s+x\s+)([a-z])", "$1$2 x $3", COPIES),
    (r"^(start\b.*?[a-z])\s*[/|]\s*([a-z])", "$1 $2", "a board is listed row by row, with only spaces or commas between its cells"),
    (r"^(start\b.*;\s*\w+)\s+(?:to (?:move|play)|moves|starts)\b", "$1", "after the `;`, the name alone says who is to move"),
    (r"^(start\b.*?)[\s,:]+(\w+)\s+wins$", "$1 won by $2", WON_BY),
    (r"^(start\b.*?)[\s,:]+(?:is\s+)?(?:a\s+)?(?:draw|tie|tied)$", "$1 drawn", "a start that neither player wins ends with `drawn`"),
    // Cells.
    (r"\b(?:cell|board|grid)\[([^\[\]]*)\]\[([^\[\]]*)\]", "cell[$1, $2]", CELL),
    (r"\b(?:row|board|grid|cells|square)\[", "cell[", CELL),
    (r"\bcell\(([^()]*)\)", "cell[$1]", CELL),
    (r"\[(?:all|every)\s+(\w+)\]", "[each $1]", EACH),
    (r"\[(?:each|all|every)\s+(\w+),\s*(\w+)\]", "[each $1, each $2]", EACH),
    (r"^(move\b.*\bfor)\s+each\b", "$1", "the player chooses one value of each variable after `for`; only `cell[each i]` writes them all"),
    (r"(\]\s*(?:->|→)\s*)(?:none|null|removed?|deleted?)\b", "${1}nothing", "to take a cell out of a row, write `nothing`"),
    (r"\b(?:len|length|size)\s*\(\w*\)|\b(?:row|board)\.length\b|\b(?:len|size)\b", "length", "the number of cells is `length`"),
    (r#"((?:->|→|[=!]=|,|\bof)\s*)["'](\w+)["']"#, "$1$2", "the name of a cell value or a player has no quotation marks"),
    (r"==\s*(cell\[[^\]]*\])\s*(!=|≠)", "== $1 and $1 $2", "after a chain of `==`, test one of the cells by itself"),
    // Players.
    (r"\b(?:turn|player|current_?player|to_move)\b(\s*(?:[=!]?=|,|\)|$|\b(?:for|if|and|or|then)\b))", "mover$1", "the player to move is `mover`"),
    (r"\b(?:opponent|enemy)\b", "(3 - mover)", "the players are 1 and 2, so the one who is not to move is `3 - mover`"),
    (r"^move\s+(\w+\s+)?(?:for|of)\s+(\w+)\s*:", "move ${1}by $2:", BY),
    (r"^move\s+by\s+(\w+)\s+(\w+)\s*:", "move $2 by $1:", BY),
    (r"^(move\s+(?:\w+\s+)?by\s+\w+)\s+([^:]*(?:->|→))", "$1: $2", BY),
    (r"^(\w+)\s+moves?\s*:", "move by $1:", BY),
    (r"^move\s+(cell\[)", "move: $1", "a colon follows `move` and its name, if it has one"),
    // Endings.
    (r"^(win|lose|draw|drawn)\s+(?:if|when)\s+(?:stuck|no moves?(?: left)?)$", "stuck: $1", STUCK),
    (r"^(?:stuck\s+|(?:if stuck|no moves?)\s*:\s*)(\w)", "stuck: $1", STUCK),
    (r"^(stuck\s*:\s*)?(?:draw|tie|tied)\b", "${1}drawn", DRAWN),
    (r"^(stuck\s*:\s*)(?:loses|loss|lost|losing)\b", "${1}lose", STUCK),
    (r"^(stuck\s*:\s*)?(\w+)\s+wins\b", "${1}won by $2", WON_BY),
    (r"^(stuck\s*:\s*)?(?:wins?\s+(?:by|for)|winner)\b", "${1}won by", WON_BY),
    (r"^(drawn|won\s+by\s+\w+|stuck\s*:.*)\s+when\b", "$1 if", "the condition of an ending follows `if`"),
    // Claims.
    (r"\b(?:(?:for|in)\s+(?:all|every|each)|forall)\s+positions?\s*[:,]?\s*", "in every position: ", POSITIONS),
    (r"\b(?:in\s+some|exists|there\s+is\s+a)\s+positions?\s*[:,]?\s*", "in some position: ", POSITIONS),
    (r"^(?:print|compute|find|question)\b", "ask", ASK),
    (r"^ask\s*:?\s*((?:sum|forall|exists)\b|\w+\s*\(|\()", "ask answer: $1", ASK),
    (r"^(ask\s+\w+)\s*=\s*", "$1: ", ASK),
];
