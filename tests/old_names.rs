//! No word of rows, boards, players and draws is reserved: as a name, each reads like any other.

use winproof::{Limits, Options, Winner};

const WORDS: &str = "row board of cell length each nothing mover stuck every some position ask x X numeration shift lowest \
    Row Cell MOVER Nothing Length";

/// `@` stands for the name.
const GAMES: &[&str] = &[
    "state @, b\nmove: @ -> @ - 1\nmove: b, @ -> b - 2, @ + 1 if @ < 3\nlose if @ == 4 - b\nstart 3 4\nstart 2 5",
    "state a, @ where @ <= a\nmove: a -> @ if @ < a\nmove: @ -> @ - 1\nstart total 5\nclaim c: losing(0, 0)",
    "heaps\nmove: @ -> @ - 1\nmove: @, b -> @ - 2, b if @ > b\nstart 3 4\nstart 2x5",
    "heaps\nmove: n, @ -> @\nstart 1 2 3\nstart 4 4",
    "heaps\nmove: n -> @, n - @ - 1 for @ in 1..2\nstart 7\nstart 4",
    "heaps 2\nmove: n -> n - k for @ in 1..2, k in @..@ + 1\nstart 3 9\nstart 1 1",
    "def @ = 0\nheaps\nmove: n -> @\nmove: n -> n - 2, @\nstart 3 4\nclaim c: losing(@) and losing(@, @)",
    "heaps\ndef @ = 2\nmove: n -> n - @ if n in @..9\nstart 6\nstart 4\nclaim c: nim(@) == 1",
    "def @(a) = a / 2\nstate n\nmove: n -> @(n) if @ (n) < n\nstart 9\nstart 4",
    "def @(a, b) = a < b\nstate n\nmove: n -> n - 2 if @(1, n)\nstart 9\nstart 2",
    "state n\ndef half(@) = @ / 2\nmove: n -> half(n) if n > 0\nstart 9\nclaim c: winning(half(2))",
    "state n\nmove: n -> n - 1\nclaim c: forall @: losing(@) iff @ % 2 == 0\nstart 3",
    "heaps\nmove: n -> n - 1\nclaim c: forall @ in 1..3: losing(@, @) and 1 in @ - 2..@\nstart 3",
    "state n\nmove: n -> n - 1\nclaim c: forall k in 0..2: losing(2 * k)\nclaim @: true\nstart 3",
    "state n\nmove @: n -> n - 1\nmove by: n -> n - 2\nstart 3\nstart 4",
    "state n\nmove: n -> n -\n  (sum @ in 1..1:\n  @)\nstart 3",
    "players @, Bob\nstate n\nmove: n -> n - 1\nstart 3 won by first",
    "players Ann, @\nheaps\nmove: @ -> @ - 1\nstart 3 won by first\nstart 2 won by second",
    "players @, @\nstate @\nmove: @ -> @ - 1\nstart 3",
    "players @, Bob\ndef @ = 3\nheaps\nmove: n -> n - @\nstart 2\nstart 3",
    "state n\nmove: n -> n - 1\nclaim c: forall @ in 0..0: losing(@)\nplayers Ann, @\nstart 3",
];

fn starts(text: &str) -> Vec<(Vec<i64>, Winner)> {
    let proof = winproof::parse(text).and_then(|game| winproof::prove(&game, &Options::default()));
    let proof = proof.unwrap_or_else(|failure| panic!("{failure}\n{text}"));
    winproof::verify(&proof.to_json(), &Limits::DEFAULT)
        .unwrap()
        .starts
}

#[test]
fn a_new_word_may_name_a_variable_a_definition_a_label_or_a_player() {
    for game in GAMES {
        let expected = starts(&game.replace('@', "plain"));
        for word in WORDS.split_whitespace() {
            let text = game.replace('@', word);
            assert_eq!(starts(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_player_may_have_any_name() {
    for players in [
        "first, second",
        "second, first",
        "2, 1",
        "by, won",
        "min, total",
        "n, k",
        "Zoë, 乙",
        "losing, drawn",
    ] {
        let text = format!(
            "players {players}\nheaps\nmove: n -> n - min(k, 2) for k in 1..2 if total > 0\n\
             start 2 won by first\nstart 3 won by second\nclaim c: losing(3)"
        );
        assert_eq!(
            starts(&text),
            [(vec![2], Winner::First), (vec![3], Winner::Second)],
            "{text}"
        );
    }
}
