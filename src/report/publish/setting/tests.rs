use crate::report::moves::{Voice, Wording};
use crate::report::publish::interactive::GAME_SCRIPTS;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::parse;
use winproof_verify::{Budget, Limits};

/// What the catalogue may lack.
const ODDITIES: [&str; 8] = [
"numeration 2, 1
    state a, b
    move: a, b -> shift(a - 2), lowest(b - 1) if a < 999",
    "state a, b
    def f(x) = if x in {1, 3} or x in 5..6 iff not x > 2 then -x else sum i in 1..x: i
    move: a -> abs(f(a - 2) / 3) + (b - 7) % 4 + gcd(a - 5, b) + pow(-1, 65 + a) + pow(a, 2) if a < 999
    move: b -> xor(a - 3, b) + bitand(a, b) + bitor(a, k) + isqrt(a * b) + lowbit(a) + highbit(b - 1) for k in {a, b, -1}
    move: a, b -> 9007199254740993 - a, min(a, b) if a != b implies exists i in 0..a: forall j in 1..i: j < b <= max(i, 3)
    win if a == 4
    lose if a >= b + 4",
    "players Ann, Ben
    heaps
    state mine, theirs where total + mine + theirs != 17
    move by Ann: mine, theirs, h -> theirs, mine + h, 0
    move by Ben: mine, theirs, h -> theirs, mine, (k - 2) x h / k, h % k for k in 1..4
    move: mine, theirs, a, b -> theirs, mine, a + b - count
    won by Ben if largest == 2
    stuck: drawn if mine == theirs
    stuck: won by Ann
    start 3 7 9; 0 0
    start 4 4 6; 1 0; Ben",
    "row
    state score
    move: cell[i], score -> nothing, score + cell[i] for i in {1, length}
    move: cell[i], cell[j] -> nothing, cell[j] - cell[i] for i in 0..length, j in 1..length + 1
    move reverse: cell[each i] -> cell[length + 1 - i]
    stuck: win if score % 2 == 0
    start 5 3 4 0 5; 0",
    "players White, Black
    board 3 x 4 of empty, White, Black
    def ahead = if mover == White then -1 else 1
    move: cell[r, c], cell[r + ahead, c + d] -> empty, mover for r in 1..3, c in 1..4, d in -1..1 if cell[r, c] == mover
    move by Black: cell[2, c] -> cell[2, c] + 1 for c in 1..4
    won by White if exists c in 1..4: cell[1, c] == White
    drawn if cell[2, 4] == Black and cell[2, 5] == -1 and count < 7
    start 4 x Black, 4 x empty, 4 x White",
    "board 3 x 4 of eaten, there
    move bite: cell[each r, each c] -> if r >= i and c >= j then eaten else cell[r, c] for i in 1..3, j in 1..4 if cell[i, j] == there
    misere
    start 12 x there",
    "row 7 of hole, peg
    state last where last != 3 or cell[1] == peg
    move: cell[i], cell[i + d], cell[i + 2 * d], last -> hole, hole, peg, i for i in 1..7, d in {-1, 1} if cell[i] == peg
    move: last -> k for k in 0..3
    start peg peg hole, 4 x peg; 0",
    "heaps 3 nonempty
    move: a, b -> a - mover, b + 1
    start 4 5 6",
];

/// The small positions, and some that play reaches from the starts.
fn positions(rules: &Rules) -> BTreeSet<Position> {
    let game = rules.game;
    let totals = (0..=12).filter(|_| game.layout.has_totals());
    let mut positions: BTreeSet<Position> = totals
        .flat_map(|total| rules.with_total(total).unwrap())
        .collect();
    if !positions.is_empty() && game.layout.mover.is_none() {
        return positions;
    }
    let starts = game
        .starts
        .iter()
        .take(3)
        .flat_map(|start| rules.starts(start).unwrap());
    let mut seed = 1_usize;
    for start in starts.take(3).flat_map(|start| vec![start; 12]) {
        let mut position = start;
        for _ in 0..30 {
            let (mut options, _) = rules.options(&position).unwrap();
            if options.len() > 200 {
                break;
            }
            positions.insert(position);
            seed = seed * 48_271 % 2_147_483_647;
            let Some(choice) = seed.checked_rem(options.len()) else {
                break;
            };
            position = options.swap_remove(choice);
        }
    }
    positions
}

fn case(name: &str, text: &str) -> Value {
    let lines: Vec<&str> = text
        .lines()
        .map(|line| if name == text { line.trim() } else { line })
        .collect();
    let game = parse(&lines.join("\n"), &Limits::DEFAULT).expect(name);
    let budget = Budget::new(Limits::DEFAULT);
    let (rules, wording) = (Rules::new(&game, &budget), Wording::new(&game));
    let described = |position: &Position| {
        let (options, finished) = rules.options(position).unwrap();
        let moves = if options.is_empty() {
            Vec::new()
        } else {
            wording.moves(position).unwrap()
        };
        let worded = |option: &Position| {
            let played = moves
                .iter()
                .find(|played| played.to == *option)
                .expect(name);
            json!([
                rules.spell(option),
                wording.word(played, position, Voice::Narrative)
            ])
        };
        json!([
            rules.spell(position),
            options.iter().map(worded).collect::<Value>(),
            finished
        ])
    };
    let positions: Value = positions(&rules).iter().map(described).collect();
    json!({"name": name, "game": super::game(&game), "positions": positions})
}

#[test]
#[ignore = "needs node"]
fn the_page_finds_the_same_options_as_the_verifier() {
    let games = crate::source::catalogue::games().into_iter();
    let games = games.chain(ODDITIES.map(|text| (text, text)));
    let cases: Value = games.map(|(name, text)| case(name, text)).collect();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/compare-options.js");
    assert_cmd::Command::new("node")
        .arg(script)
        .write_stdin(json!({"scripts": GAME_SCRIPTS, "cases": cases}).to_string())
        .assert()
        .success();
}
