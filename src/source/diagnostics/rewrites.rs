//! What people write for what they mean: habits from programming, from mathematics and from prose.

/// A pattern, its replacement and the advice that goes with them.
///
/// Patterns ignore case and see one statement with no comments. In them, `@` stands for an operand and `NAMES` for a
/// list of names. Where several would mend a statement, the earliest is offered.
pub type Rewrite = (&'static str, &'static str, &'static str);

const INDENTED: &str =
    "an indented line continues the statement above it; start a new statement at the margin";
const COLON: &str = "a colon follows `move` and its name, if it has one";
const RANGE: &str =
    "a range is written `1..3`, with both ends included, or as a list such as `{1, 3, 4}`";
const EACH: &str = "each variable takes its own range, as in `a in 1..3, b in 1..3`";
const CARET: &str = "there is no `^`: a power is `pow(a, k)`, and the nim-sum is `xor(a, b)`";
const VERDICT: &str = "a start ends with `won by first`, `won by second`, `won by NAME`, `drawn`, or nothing to find out";
const ENDING: &str = "an ending is `win if …` or `lose if …`, for the player about to move";
const SHAPE: &str = "the shape is `heaps` (any number of them), `heaps 3`, `heaps 3 nonempty`, `row`, `board 3 x 3` or `state a, b`";
const CONSTANT: &str =
    "a constant or a function is defined as in `def k = 3` or `def odd(n) = n % 2 == 1`";
const CLAIM: &str = "a claim has a name and a colon, as in `claim rule: forall n: …`";
const QUANTIFIER: &str = "write `forall n: …` or `exists n: …`, with a colon";
const CHOICE: &str = "a choice is written `if C then A else B`, and always has an `else`";
const SIZES: &str =
    "a position is numbers with spaces or commas between them; `10x1` is ten heaps of size 1";

#[rustfmt::skip]
pub const REWRITES: &[Rewrite] = &[
    // Lines and comments.
    (r"(?m)^[ \t\x{a0}]+(game|players|heaps|row|board|state|def|move|mis(?:e|è)re|win|lose|drawn|won|stuck|start|claim|ask)\b", "$1", INDENTED),
    (r"\n(for|if|where|and|or|then|else|implies|iff|forall|exists|losing|winning|nim)\b", "\n    $1",
        "to continue a statement on the next line, indent that line"),
    (r"^(?://+|--|%|;|/\*)", "#", "a comment starts with `#`"),
    (r"[ \t](?://|/\*|--)[ \t]*([a-z]+ [a-z].*)", " # $1", "a comment starts with `#`"),
    (r"[;.]\s*$", "", "a statement ends with its line, and needs no mark"),
    (r"\s*;\s*(game|players|heaps|row|board|state|def|move|misere|win|lose|stuck|start|claim|ask)\b", "\n$1", "write one statement a line"),
    (r"[\x{200b}-\x{200d}\x{2060}\x{ad}\x{feff}]", "", "there is an invisible character here; delete it"),
    // Several moves in one line. These come early, so that `|` is not taken for an operator.
    (r"(?m)^(move\b[^:]*:[^>→]*[>→]\s*)([^|=<>\n]+?)\s+(?:or|\|)\s+([^=<>\n]+)$", "$1$2\n$1$3", "each kind of move takes its own line"),
    (r"^(move\b.*-\s*)(\{[^}]*\})$", "${1}k for k in $2", "the player's choice is a variable, with its range after `for`"),
    (r"^(move\b.*-\s*)[(\[]?(\w+\.\.\w+)[)\]]?$", "${1}k for k in $2", "the player's choice is a variable, with its range after `for`"),
    // Symbols.
    (r"[–—]>|⟶|➔|↦|--+>|-\s+>", "->", "the arrow of a move is `->`"),
    (r"[–—‐‑]", "-", "this is a dash, as word processors make; the minus sign is `-`"),
    (r"\s*(?:&&|∧)\s*", " and ", "write `and`"),
    (r"\s*(?:\|\||∨)\s*", " or ", "write `or`"),
    (r"(?:!|¬|~)\s*([a-z(])", "not $1", "write `not`"),
    (r"\s*(?:<==?>|<->|⇔|↔|⟺|\bif and only if\b)\s*", " iff ", "write `iff`"),
    (r"^(move\b[^>→]*?)\s*(?:==?>|⇒|\bto\b|\bbecomes\b|:=|=|>)\s*", "$1 -> ", "the arrow of a move is `->`"),
    (r"\s*(?:==?>|⇒|⟹)\s*", " implies ", "write `implies`, or `>=` for \"at least\""),
    (r"^(claim\b.*?)\s*(?:->|→)\s*", "$1 implies ", "write `implies`"),
    (r"<>|=/=|/=|~=|!==|\bis not\b", "!=", "write `!=`"),
    (r"：", ": ", "this is a full-width colon; write `:`"),
    (r"，|、", ", ", "this is a full-width comma; write `,`"),
    (r"（([^）]*)）", "($1)", "these are full-width brackets; write `(` and `)`"),
    (r"=<|⩽", "<=", "write `<=`"),
    (r"===", "==", "write `==`"),
    (r"\s*\bmod(?:ulo)?\b\s*([^\s(])", " % $1", "the remainder is written `n % 3`"),
    (r"\bmod\(([^(),]+),\s*([^(),]+)\)", "($1) % ($2)", "the remainder is written `n % 3`"),
    (r"(@)\s*(?:≡|==?)\s*(@)\s*\(mod\s+(@)\)", "$1 % $3 == $2", "the remainder is written `n % 3`"),
    (r"//|÷|\bdiv\b", "/", "division is `/`, and it rounds down"),
    (r"(@)\s*\*\*\s*(@)", "pow($1, $2)", "a power is `pow(a, k)`"),
    (r"(@)\s*\^\s*2\b", "$1 * $1", CARET),
    (r"\b(\d+)\s*\^\s*(@)", "pow($1, $2)", CARET),
    (r"(@)\s*\^\s*(\d+)", "pow($1, $2)", CARET),
    (r"(@)\s*\^\s*(@)\s*\^\s*(@)", "xor($1, $2, $3)", CARET),
    (r"(@)\s*\^\s*(@)", "xor($1, $2)", CARET),
    (r"(@)(?:\s*⊕\s*|\s+xor\s+)(@)", "xor($1, $2)", "the nim-sum is a function, `xor(a, b)`"),
    (r"(@)²", "$1 * $1", "a square is `n * n`"),
    (r"([^-][<>=]\s*\w+)\s*&\s*([^&]*[<>=])", "$1 and $2", "write `and`"),
    (r"([^-][<>=]\s*\w+)\s*\|\s*([^|]*[<>=])", "$1 or $2", "write `or`"),
    (r"(@)\s*&\s*(@)", "bitand($1, $2)", "write `and` between conditions, and `bitand(a, b)` for bits"),
    (r"\s*&\s*", " and ", "write `and` between conditions, and `bitand(a, b)` for bits"),
    (r"\|([^|]+)\|", "abs($1)", "the absolute value is `abs(x)`"),
    (r"(@)\s*\|\s*(@)(\s*[)=!<>])", "bitor($1, $2)$3", "write `or` between conditions, and `bitor(a, b)` for bits"),
    (r"(@)\s*(?:\||\bdivides\b)\s*(@)", "$2 % $1 == 0", "\"k divides n\" is written `n % k == 0`"),
    (r"\s*\|\s*", " or ", "write `or`"),
    (r"\b(\d+)([a-z(])", "$1 * $2", "a product needs its `*`, as in `2 * n`"),
    (r"\s*(?:·|⋅)\s*|\s+x\s+", " * ", "a product is written with `*`"),
    (r"\)\s*\(", ") * (", "a product needs its `*`, as in `2 * n`"),
    (r"\b(\d{1,3})[,_'](\d{3})(?:[,_'](\d{3}))?\b", "$1$2$3", "write a number with no separators"),
    (r"\b0+(\d)", "$1", "a number has no leading zero"),
    // Ranges.
    (r"\s*∈\s*", " in ", "write `in`"),
    (r"(@)\s*(?:\bnot in\b|∉)\s*", "not $1 in ", "`not` comes first, as in `not n in {1, 2}`"),
    (r"\bin\s*[\[{]\s*(\w+)\s*(?:\.\.+|…|,(?:\s*\d+\s*,)?\s*(?:\.\.+|…)\s*,)\s*([^\]}]+)[\]}]", "in $1..$2", RANGE),
    (r"\s*(?:\.\.\.+|…|\.\.=)\s*", "..", RANGE),
    (r"\b(\w+)\s*(?:\bin\b|\bfrom\b|=)\s*(\w+)\s+to\s+", "$1 in $2..", RANGE),
    (r"\b(for|forall|exists|sum)\s+(\w+)\s*=\s*", "$1 $2 in ", RANGE),
    (r"\b(for|forall|exists|sum)\s+(\w+)\s*(?:<=|≤)\s*(\w+)\s*(?:<=|≤)\s*", "$1 $3 in $2..", RANGE),
    (r"\bin\s+range\((\w+),\s*([^()]+)\)", "in $1..$2 - 1", RANGE),
    (r"\bin\s*[\[(]([^\])]*)[\])]", "in {$1}", RANGE),
    (r"\bin\s+(\d+(?:\s*,\s*\d+)+)", "in {$1}", RANGE),
    (r"\bin\s+(\d+)[-:](\w)", "in $1..$2", RANGE),
    (r"(\b(?:for|forall|exists|sum)\s+|,\s*)(\w+)(\s*,\s*NAMES\s+in\s+(\{[^}]*\}|(?:[^:,()]|\([^()]*\))+?)\s*(?:[:,]|\bif\b|$))",
        "$1$2 in $4$3", EACH),
    (r"(\bfor\s+\w+\s+in\b.*?)\s+(?:for|and)\s+(\w+\s+in\b)", "$1, $2", "one `for` takes all the ranges, with commas between them"),
    (r"\b(forall|exists)(\s+\w+\s+in\b[^:]*?)\s*,\s*(NAMES\s*:)", "$1$2: $1 $3", "variables with and without ranges take a quantifier each"),
    (r"\{(\d+(?:,\s*\d+)*)\s+(\d)", "{$1, $2", "commas stand between the values of a list"),
    // Moves.
    (r"^move\s+(NAMES\s*(?:->|→))", "move: $1", COLON),
    (r"^(move\s+[^\s:,]+)\s+(NAMES\s*(?:->|→))", "$1: $2", COLON),
    (r"^(NAMES\s*(?:->|→))", "move: $1", "a move starts with `move:`"),
    (r"^(?:move\s*:\s*octal|octal:?|move)\s*([04]?\.\d+)", "move octal $1", "an octal game is written `move octal 0.77`"),
    (r"(?s)^(move\b.*?)\s+(if\b.*?)\s+(for\b.*)", "$1 $3 $2", "in a move, `for` comes before `if`"),
    (r"(?s)^(move\b.*?),?\s+(?:where|with)\s+(\w+\s+in\b)", "$1 for $2", "the choices of a move follow `for`"),
    (r"(?s)^(move\b.*?),?\s+(?:where|when|while|provided|only if)\b", "$1 if", "the condition of a move follows `if`"),
    (r"^(move\b.*\bfor\b.*?)\s+and\b", "$1 if", "the condition of a move follows `if`"),
    (r"^(move\b.*(?:->|→)\s*)([^,]+?)\s+if\s+(.*?)\s+else\b", "${1}if $3 then $2 else", CHOICE),
    (r"^(move\b[^:]*:\s*)(\w+)\s*([-+])=\s*", "$1$2 -> $2 $3 ", "a move gives the new value, as in `n -> n - 1`"),
    (r"^(move\b[^:]*:\s*)(\d+)\s*(?:->|→)\s*([\d, ]+)$", "${1}n -> $3 if n == $2", "the left of `->` names a heap, and `if` says which sizes it may have"),
    (r",\s*(for|if)\b", " $1", "no comma comes before `for` or `if`"),
    (r"^(move\b[^:]*:\s*)\((NAMES)\)\s*(?:->|→)\s*\((.*?)\)(\s+(?:for|if)\b|\s*$)", "$1$2 -> $3$4", "the two sides of a move have no brackets"),
    (r"(->|→)\s*\((.*?,.*?)\)(\s+(?:for|if)\b|\s*$)", "$1 $2$3", "the two sides of a move have no brackets"),
    (r"^([^\[]*)(?:->|→)\s*(?:nothing|none|empty)?\s*(\bif\b.*)?$", "$1-> 0 $2", "to take a whole heap, leave 0"),
    // Other statements.
    (r"^(game|players|heaps|row|board|state|start|misere)\s*[:=]\s*", "$1 ", "only `move`, `stuck`, `claim` and `ask` take a colon, and only `def` an `=`"),
    (r#"^(?:game|title|name):?\s+["'‘«]?([^"'’»\n]+)["'’»]?$"#, "game \"$1\"", "the title is written `game \"Title\"`"),
    (r"^players\s+([^\s,]+)\s+(?:(?:and|vs\.?|&)\s+)?([^\s,]+)$", "players $1, $2", "a comma stands between the two players"),
    (r"^(?:piles?|heap|stacks?|boxes)\b", "heaps", SHAPE),
    (r"^(\d+)\s+(?:heaps?|piles?)\b", "heaps $1", SHAPE),
    (r"\bnon[- _]empty\b", "nonempty", SHAPE),
    (r"^heaps\s+([a-z]\w*(?:\s*,\s*[a-z]\w*)*)$", "state $1", SHAPE),
    (r"^state\s*\((NAMES)\)", "state $1", SHAPE),
    (r"^state\s+(\w+)\s+in\b", "state $1 where $1 in", "the condition on a state follows `where`"),
    (r"^(state\s+NAMES)\s+(?:if|with|when)\b", "$1 where", "the condition on a state follows `where`"),
    (r"^(state\s+NAMES)\s+([a-z]\w*(?:\s*,|\s+where\b|$))", "$1, $2", "commas stand between the state variables"),
    (r"^(?:let|const|define|var|fn|function)\s+", "def ", CONSTANT),
    (r"^(\w+(?:\(NAMES\))?\s*=[^=])", "def $1", CONSTANT),
    (r"^(def\s+\w+(?:\(NAMES\))?)\s*:=?\s*(?:return\s+)?", "$1 = ", CONSTANT),
    (r"^(win|lose)s?:?\s+(?:when\s+|if\s+)?", "$1 if ", ENDING),
    (r"^(win|lose) if\s*:", "$1 if", ENDING),
    (r"^(?:last\b.*\bloses|mis(?:e|è|é)re\b.*)$", "misere", "the one word `misere` makes the last move lose"),
    (r"^(?:last\b.*\bwins|normal\b.*)$", "# $0", "the last move wins unless the file says `misere`, so no line is needed"),
    (r"^start\s*[(\[{<]([^)\]}>]*)[)\]}>]", "start $1", SIZES),
    (r"^(start\b.*\d)\s*(?:\sx\s*|x\s+|\*\s*)(\d)", "${1}x$2", SIZES),
    (r"^(start\b.*\d)\s*(?:[-+/|]|\band\b)\s*(\d)", "$1 $2", SIZES),
    (r"^(start\b.*?)\b[a-z]\w*\s*=\s*(\d)", "$1$2", "a start gives just the sizes, in the order of the `state` line"),
    (r"^(start\b.*\d)\W*(?:is\s+)?drawn$", "$1 drawn", VERDICT),
    (r"^(start\b[^a-z]*(?:x\d[^a-z]*|total[^a-z]*)*\d)\W.*\b(?:lost by|loss for)\s+(?:the\s+)?first\b.*", "$1 won by second", VERDICT),
    (r"^(start\b.*\d)\W*(?:is\s+)?(?:(?:won by|wins? for|winner)\s+(?:the\s+)?(first|second)(?:\s+player)?|(first|second)(?:\s+player)?\s+wins)$",
        "$1 won by $2$3", VERDICT),
    (r"^(start\b.*\d)\W*(?:is\s+)?(?:losing|lost|loses)$", "$1 won by second", VERDICT),
    (r"^(start\b.*\d)\W*(?:is\s+)?(?:winning|won|wins)$", "$1 won by first", VERDICT),
    // Claims and expressions.
    (r"^(?:theorem|prove|assert|lemma)\b", "claim", CLAIM),
    (r"^claim\s*:?\s*((?:forall|exists|not)\b|\w+\s*\()", "claim rule: $1", CLAIM),
    (r"^claim\s*:", "claim rule:", CLAIM),
    (r"^(claim\s+[^\s:]+)\s+((?:forall|exists|not)\b|\w+\s*\(|\d)", "$1: $2", CLAIM),
    (r#"^(move|claim)\s*["“]([^"”]*)["”]"#, "$1 $2", "a name has no quotation marks"),
    (r"^((?:move|claim)\s+[^\s:]+)[ \t]+(\w+(?: \w+)*\s*:)", "${1}_$2", "a name is one word"),
    (r"\bfor\s+(?:all|every|each|any)\s+|\bfor_all\s+|∀\s*", "forall ", QUANTIFIER),
    (r"\bthere\s+(?:exists?|is)\s+|∃\s*", "exists ", QUANTIFIER),
    (r"\bforall\s+(\w+)\s*((?:[<>]=?|≥|≤)\s*\w+)\s*[:,]\s*(.*)", "forall $1: $1 $2 implies ($3)", "a condition on a variable goes before `implies`"),
    (r"\bforall\s+(NAMES)\s+(?:where|with|if)\s+([^:]+):\s*(.*)", "forall $1: $2 implies ($3)", "a condition on a variable goes before `implies`"),
    (r"\b((?:forall|exists)\s+NAMES(?:\s+in\s+\w+\.\.\w+)?)(?:\s*[,.]\s*|\s+(?:such that\s+)?)(\w+\s*[(%<>=]|not\b|\()", "$1: $2", QUANTIFIER),
    (r"\b(forall|exists)\s+(NAMES)\s+([a-z]\w*(?:\s+\w+)*\s*:)", "$1 $2, $3", "commas stand between variables"),
    (r"(?s)\b(sum\b.*:.*?)\s*((?:[=!<>]=|[=<>≤≥≠])[^=<>≤≥≠]*)$", "($1) $2", "`sum` reaches as far right as it can, so put it in brackets"),
    (r"\bcount\s+(\w+\s+in\b[^:]*:\s*)((?:losing|winning)\([^()]*\))", "sum ${1}if $2 then 1 else 0", "to count, add up `if … then 1 else 0`"),
    (r"(?s)\b(sum\b[^:]*:\s*)((?:losing|winning)\([^()]*\))", "${1}if $2 then 1 else 0", "to count, add up `if … then 1 else 0`"),
    (r"(?s)\b(if\b.*\belse\b.*?)\s*((?:[=!<>]=|[=<>≤≥≠])[^=<>≤≥≠]*)$", "($1) $2", "`if` reaches as far right as it can, so put it in brackets"),
    (r"^(claim\b.*:\s*)if\s+(.*?)\s+then\s+(.*)", "$1$2 implies $3", "with no `else`, write `A implies B`"),
    (r"\b(?:elif|elsif|elseif)\b", "else if", CHOICE),
    (r"(@)\s*\?\s*([^:]+?)\s*:", "if $1 then $2 else", CHOICE),
    (r"\b((?:losing|winning)\([^()]*\))\s*==?\s*", "$1 iff ", "`==` compares numbers; between conditions, write `iff`"),
    (r"(@)\s+is\s+even\b|\b(?:is_?)?even(\([^()]*\))", "$1$2 % 2 == 0", "\"n is even\" is written `n % 2 == 0`"),
    (r"(@)\s+is\s+odd\b|\b(?:is_?)?odd(\([^()]*\))", "$1$2 % 2 == 1", "\"n is odd\" is written `n % 2 == 1`"),
    (r"\b(\w+)\s+is\s+(losing|winning)\b", "$2($1)", "ask about a position with `losing(…)` or `winning(…)`"),
    (r"\b(?:lose|loses|lost|loss|cold)\(", "losing(", "ask about a position with `losing(…)` or `winning(…)`"),
    (r"\b(?:win|wins|won|hot)\(", "winning(", "ask about a position with `losing(…)` or `winning(…)`"),
    (r"\b(losing|winning|nim)(?:\s*\[([^\]]*)\]|\s+(\w+))", "$1($2$3)", "a function takes round brackets"),
    (r"\s*==?\s*(\d+)\s+or\s+(\d+)\s*($|\)|\b(?:and|iff|implies)\b)", " in {$1, $2} $3", "for one of several values, write `n in {1, 2}`"),
    (r"\b(?:grundy|sg|g|nimber|nim_?value)\(", "nim(", "the nim-value of a heap is `nim(n)`"),
    (r"\bsqrt\(", "isqrt(", "the square root, rounded down, is `isqrt(n)`"),
    (r"\b(?:floor|int)\(", "(", "numbers are whole, and `/` already rounds down"),
    (r"\bceil\(\s*([^()/]+?)\s*/\s*(\w+)\s*\)", "($1 + $2 - 1) / $2", "to round `a / k` up, write `(a + k - 1) / k`"),
    (r"\s+is\s+", " == ", "write `==`"),
];
