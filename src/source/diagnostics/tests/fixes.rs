use super::refusal;

const HEAPS: &str = "players Alice, Bob\ndef limit = 3\nheaps\nmove: n -> n - 1\n";
const STATE: &str = "state a, b\nmove: a -> a - 1\n";

/// Checks that each statement, put below `above`, is mended as expected.
pub fn assert_mended(above: &str, cases: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (typed, meant) in cases {
        let message = refusal(&format!("{above}{typed}\n"));
        let offered = message
            .split_once("try: ")
            .map(|(_, lines)| lines.lines().map(str::trim).collect::<Vec<_>>());
        if offered != Some(meant.lines().map(str::trim).collect()) {
            wrong += &format!("{message}\nexpected: {meant}\n\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn mends_habits_from_programming_and_mathematics() {
    let cases = [
        ("n > 1 && n < 9", "n > 1 and n < 9"),
        ("n == 1 || n == 9", "n == 1 or n == 9"),
        ("n > 1 & n < 9", "n > 1 and n < 9"),
        ("n & 1 == 0", "bitand(n, 1) == 0"),
        ("!(n > 1)", "not (n > 1)"),
        ("n <> 3", "n != 3"),
        ("n =< 3", "n <= 3"),
        ("n mod 3 == 0", "n % 3 == 0"),
        ("mod(n, 3) == 0", "(n) % (3) == 0"),
        ("n ≡ 1 (mod 3)", "n % 3 == 1"),
        ("n // 2 > 1", "n / 2 > 1"),
        ("2n > 5", "2 * n > 5"),
        ("2(n + 1) > 5", "2 * (n + 1) > 5"),
        ("n^2 > 5", "n * n > 5"),
        ("n² > 5", "n * n > 5"),
        ("2^n > 5", "pow(2, n) > 5"),
        ("2**n > 5", "pow(2, n) > 5"),
        ("n ^ limit == 0", "xor(n, limit) == 0"),
        ("n xor limit == 0", "xor(n, limit) == 0"),
        ("n – 1 > 0", "n - 1 > 0"),
        ("n–1 > 0", "n-1 > 0"),
        ("|n - 5| > 1", "abs(n - 5) > 1"),
        ("3 | n", "n % 3 == 0"),
        ("n > 1,000", "n > 1000"),
        ("n is even", "n % 2 == 0"),
        ("odd(n)", "(n) % 2 == 1"),
        ("n not in {1, 2}", "not n in {1, 2}"),
        ("n in [1, 2]", "n in {1, 2}"),
        ("sqrt(n) > 2", "isqrt(n) > 2"),
        ("floor(n / 2) > 2", "(n / 2) > 2"),
        ("n > limt", "n > limit"),
        ("N > 1", "n > 1"),
        ("n > 1;", "n > 1"),
        ("2n mod 3 <> 0 && n > 1", "2 * n % 3 != 0 and n > 1"),
    ];
    for (typed, meant) in cases {
        assert_mended(
            HEAPS,
            &[(
                &format!("move: n -> 0 if {typed}"),
                &format!("move: n -> 0 if {meant}"),
            )],
        );
    }
}

#[test]
fn mends_moves() {
    assert_mended(
        HEAPS,
        &[
            ("move n -> n - 2", "move: n -> n - 2"),
            ("move take n -> n - 2", "move take: n -> n - 2"),
            ("move a, b -> a + b", "move: a, b -> a + b"),
            ("move take two: n -> n - 2", "move take_two: n -> n - 2"),
            ("moves: n -> n - 2", "move: n -> n - 2"),
            ("n -> n - 2", "move: n -> n - 2"),
            ("move: n => n - 2", "move: n -> n - 2"),
            ("move: n –> n – 2", "move: n -> n - 2"),
            (
                "move: (a, b) -> (a - 1, b - 1)",
                "move: a, b -> a - 1, b - 1",
            ),
            (
                "move: n -> n - 1 or n - 2",
                "move: n -> n - 1\nmove: n -> n - 2",
            ),
            (
                "move: n -> n - 1 | n - 2 | 0",
                "move: n -> n - 1\nmove: n -> n - 2\nmove: n -> 0",
            ),
            (
                "move: a, b -> a - 1, b or a, 0",
                "move: a, b -> a - 1, b\nmove: a, b -> a, 0",
            ),
            ("move: n -> n - {1, 2}", "move: n -> n - k for k in {1, 2}"),
            ("move: n -> n - (1..3)", "move: n -> n - k for k in 1..3"),
            (
                "move: n -> n - k for k in {1 3 4}",
                "move: n -> n - k for k in {1, 3, 4}",
            ),
            (
                "move: n -> n - k for k in 1..3 and k != n",
                "move: n -> n - k for k in 1..3 if k != n",
            ),
            (
                "move: n -> n / 2 if n > 9 else 0",
                "move: n -> if n > 9 then n / 2 else 0",
            ),
            ("move: n -= 2", "move: n -> n - 2"),
            ("move: 3 -> 1, 1", "move: n -> 1, 1 if n == 3"),
            ("move：n -> 0", "move: n -> 0"),
            ("move: n -> nothing", "move: n -> 0"),
            (
                "move: n -> n - k for k = 1 to 3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k for k in 1...3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k for k in [1..3]",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k for k in {1, ..., n}",
                "move: n -> n - k for k in 1..n",
            ),
            (
                "move: n -> n - k for k in 1, 3, 4",
                "move: n -> n - k for k in {1, 3, 4}",
            ),
            (
                "move: n -> n - k for k in 1-3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k for 1 <= k <= 3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k for k in range(1, n)",
                "move: n -> n - k for k in 1..n - 1",
            ),
            (
                "move: n -> n - k fro k in 1..3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k, for k in 1..3",
                "move: n -> n - k for k in 1..3",
            ),
            (
                "move: n -> n - k where k in 1..3",
                "move: n -> n - k for k in 1..3",
            ),
            ("move: n -> n - 2 when n > 5", "move: n -> n - 2 if n > 5"),
            (
                "move: n -> n - k if k < n for k in 1..3",
                "move: n -> n - k for k in 1..3 if k < n",
            ),
            (
                "move: n -> a, b for a, b in 1..3",
                "move: n -> a, b for a in 1..3, b in 1..3",
            ),
            (
                "move: n -> a, b for a in 1..3 for b in 1..3",
                "move: n -> a, b for a in 1..3, b in 1..3",
            ),
            (
                "move: n -> n - k\nfor k in 1..3",
                "move: n -> n - k\nfor k in 1..3",
            ),
            ("move: octal 0.77", "move octal 0.77"),
            ("  misere", "move: n -> n - 1\nmisere"),
            ("\tstart 5", "move: n -> n - 1\nstart 5"),
        ],
    );
}

#[test]
fn mends_claims() {
    assert_mended(
        HEAPS,
        &[
            (
                "claim c: sum n in 1..3: n == 6",
                "claim c: (sum n in 1..3: n) == 6",
            ),
            (
                "claim c: sum n in 1..3: losing(n) == 1",
                "claim c: (sum n in 1..3: if losing(n) then 1 else 0) == 1",
            ),
            (
                "claim c: exists a, b in 1..3: losing(a, b)",
                "claim c: exists a in 1..3, b in 1..3: losing(a, b)",
            ),
            (
                "claim c: forall a, b, c in 0..9: a < 10",
                "claim c: forall a in 0..9, b in 0..9, c in 0..9: a < 10",
            ),
            ("claim \"my rule\": losing(2)", "claim my_rule: losing(2)"),
            ("claim c: losing[2]", "claim c: losing(2)"),
            (
                "claim c: 1 == count n in 1..3: losing(n)",
                "claim c: 1 == sum n in 1..3: if losing(n) then 1 else 0",
            ),
            (
                "claim c: forall n: n % 3 == 0 or 1",
                "claim c: forall n: n % 3 in {0, 1}",
            ),
            (
                "claim c: forall a, b: a xor b xor a == b",
                "claim c: forall a, b: xor(xor(a, b), a) == b",
            ),
            (
                "claim forall n: losing(2 * n)",
                "claim rule: forall n: losing(2 * n)",
            ),
            (
                "claim: forall n: losing(2 * n)",
                "claim rule: forall n: losing(2 * n)",
            ),
            (
                "claim even forall n: losing(2 * n)",
                "claim even: forall n: losing(2 * n)",
            ),
            (
                "claim c: for all n: losing(2 * n)",
                "claim c: forall n: losing(2 * n)",
            ),
            (
                "claim c: ∀n: losing(2 * n)",
                "claim c: forall n: losing(2 * n)",
            ),
            (
                "claim c: forall n, losing(2 * n)",
                "claim c: forall n: losing(2 * n)",
            ),
            (
                "claim c: forall n in 1..9 losing(2 * n)",
                "claim c: forall n in 1..9: losing(2 * n)",
            ),
            (
                "claim c: forall n >= 1: losing(2 * n)",
                "claim c: forall n: n >= 1 implies (losing(2 * n))",
            ),
            (
                "claim c: forall n: loosing(2 * n)",
                "claim c: forall n: losing(2 * n)",
            ),
            (
                "claim c: forall n: wins(2 * n + 1)",
                "claim c: forall n: winning(2 * n + 1)",
            ),
            (
                "claim c: forall n: grundy(n) < 2",
                "claim c: forall n: nim(n) < 2",
            ),
            (
                "claim c: forall n: losing(n) <=> n % 2 == 0",
                "claim c: forall n: losing(n) iff n % 2 == 0",
            ),
            (
                "claim c: forall n: losing(n) == (n % 2 == 0)",
                "claim c: forall n: losing(n) iff (n % 2 == 0)",
            ),
            (
                "claim c: forall n: n == 2 => losing(n)",
                "claim c: forall n: n == 2 implies losing(n)",
            ),
            (
                "claim c: forall n: if n == 2 then losing(n)",
                "claim c: forall n: n == 2 implies losing(n)",
            ),
        ],
    );
}

#[test]
fn mends_other_statements() {
    assert_mended(
        HEAPS,
        &[
            ("start 5 won by alice", "start 5 won by Alice"),
            ("start 5 Bob wins", "start 5 won by Bob"),
            ("start 5 won by the second player", "start 5 won by second"),
            ("start 15 lost by first", "start 15 won by second"),
            ("start 5 draw", "start 5 drawn"),
            ("start 5 won by frist", "start 5 won by first"),
            ("start: 5", "start 5"),
            ("start (3, 5, 7)", "start 3, 5, 7"),
            ("start 1-3-5-7", "start 1 3 5 7"),
            ("start 10 * 1", "start 10x1"),
            ("start 1,000", "start 1000"),
            ("strat 5", "start 5"),
            ("misery", "misere"),
            ("last token loses", "misere"),
            ("lose when total == 1", "lose if total == 1"),
            ("let k = 3", "def k = 3"),
            ("k = 3", "def k = 3"),
            ("game My puzzle", "game \"My puzzle\""),
            ("// a comment", "# a comment"),
        ],
    );
    assert_mended(
        STATE,
        &[
            ("start a = 3, b = 4", "start 3, 4"),
            ("players Ann and Ben", "players Ann, Ben"),
        ],
    );
    for (typed, meant) in [
        ("piles 3", "heaps 3"),
        ("heaps 3 non-empty", "heaps 3 nonempty"),
        ("state a b", "state a, b"),
    ] {
        let message = refusal(&format!("{typed}\nmove: a -> a - 1\n"));
        assert!(message.ends_with(&format!("try: {meant}")), "{message}");
    }
}

#[test]
fn explains_what_no_small_change_mends() {
    for (above, typed, advice) in [
        (HEAPS, "move: n -> n - k", "`for k in 1..3`"),
        (HEAPS, "move: n -> 0 if prime(n)", "`def prime(n) = …`"),
        (
            HEAPS,
            "move: n -> n - step\ndef step = 2",
            "move `def step` above",
        ),
        (HEAPS, "def f(x) = f(x - 1)", "cannot use itself"),
        (HEAPS, "def half = total / 2", "pass `total` as a parameter"),
        (HEAPS, "claim c: losing(n)", "`forall n:`"),
        (HEAPS, "move: n -> 0 if n % 2", "compare it with something"),
        (HEAPS, "move: n -> (n - 1", "bracket is still open"),
        (HEAPS, "move: n, n -> 0", "`if a == b`"),
        (HEAPS, "move: n -> 0 if n > 1 && what(", "write `and`"),
        (HEAPS, "Take one token at a time", "start it with `#`"),
        (
            HEAPS,
            "move: n -> n - k for k >= 1",
            "a range with two ends",
        ),
        (
            HEAPS,
            "move: n -> n - k for k in 1..n if k is prime",
            "`def prime(p) = ",
        ),
        (HEAPS, "def steps = {1, 3}", "cannot be a list"),
        (STATE, "move: a, b -> a - 1, not b", "`1 - used`"),
        (
            STATE,
            "start 1 1 won by Alice",
            "`won by first` for the player who starts",
        ),
        ("", "state n = 10", "go in a `start` line"),
        ("", "{\\rtf1\\ansi heaps", "rich text"),
        (STATE, "claim c: losing(a, b)", "name the sizes"),
        (
            STATE,
            "lose if total == 0",
            "only heaps and cells have `total`",
        ),
        (STATE, "move: a -> a - 1, 1", "only plain `heaps` can split"),
        ("", "move: n -> n - 1", "add `heaps` above"),
        ("", "heaps 3 5 7", "`start 3 5 7`"),
        ("", "heaps\rmove: n -> n - 1", "never with CR alone"),
        (
            "",
            "{\n  \"format\": \"winproof/1\"\n}",
            "looks like a certificate",
        ),
    ] {
        let message = refusal(&format!("{above}{typed}\n"));
        assert!(message.contains(advice), "{message}\nexpected: {advice}");
    }
}
