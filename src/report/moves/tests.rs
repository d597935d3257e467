use super::*;
use winproof_verify::parse;

fn said(game: &str, from: &str, to: &str, voice: Voice) -> Option<String> {
    let catalogue = crate::source::catalogue::games();
    let known = catalogue.into_iter().find(|(name, _)| *name == game);
    let game = parse(known.map_or(game, |(_, text)| text), &Limits::DEFAULT).unwrap();
    let budget = Budget::new(Limits::DEFAULT);
    let read = |text| Rules::new(&game, &budget).read_position(text).unwrap();
    Wording::new(&game).between(&read(from), &read(to), voice)
}

#[test]
fn moves_are_worded_from_the_rules() {
    let table = "
        marienbad | 7 | 1 | take 6
        marienbad | 3 7 | 1 3 | take 6 from the heap of 7
        marienbad | 3 7 | 3 | take the whole heap of 7
        marienbad | 9000000000000 | 5 | take 8999999999995
        bachet | 10 | 13 | add 3
        three-boxes | 1 9 11 | 1 2 9 | empty the 9, and share the 11 as 2 and 9
        delete-nim | 9 11 | 0 10 | empty the 9, take 1 from the 11, and share the rest as 0 and 10
        kayles | 7 | 1 4 | take 2, leaving 1 and 4
        grundys-game | 7 | 3 4 | split the 7 into 3 and 4
        fair-shares | 3 4 | 7 | join the 3 and the 4
        wythoff | 5 8 | 3 6 | take 2 from both the 5 and the 8
        project-euler-260 | 5 6 7 | 1 2 3 | take 4 from each of the 5, the 6 and the 7
        euclid | 3 8 | 2 3 | take 6 from the 8
        fibonacci-nim | 20 19 | 17 6 | take 3
        staircase-nim | 1 5 0 0 | 3 3 0 0 | move 2 from b to a
        chomp-2-rows | 5 4 | 2 2 | take 3 from a, and take 2 from b
        dudeney-thirty-one | 0 0 0 0 0 0 | 0 0 1 0 0 0 | add 1 to c (three)
        chopsticks | 1 2 1 1 | 3 1 1 2 | change the opponent's 1 to 3
        chopsticks | 1 3 1 1 | 1 1 2 2 | share 1 and 3 as 2 and 2
        state n // move: n -> n / k for k in 2..3 | 12 | 4 | divide by 3
        state n // move: n -> 2 * n | 12 | 24 | multiply by 2
        state n // move: n -> n | 12 | 12 | pass
        state n, ban // move: n, ban -> n - 1, k for k in 1..3 | 5 0 | 4 2 | take 1, and set ban to 2
        state n, last // move: n, last -> n - 1, n | 5 0 | 4 5 | take 1
        heaps // move: m -> k x m / k for k in 2..m if m % k == 0 | 15 | 5 5 5 | split the 15 into 3 heaps of 5
        heaps // state sum_of // move: sum_of, h -> sum_of + h, 0 | 3 4; 0 | 3; 4 | take the whole heap of 4
        heaps // state passes // move pass: passes -> passes - 1 | 3; 1 | 3; 0 | take 1 from passes (pass)
        players X, O // board 2 x 2 of empty, X, O // move: cell[2, c] -> mover for c in 1..2 | 4 x empty; O | 3 x empty, O; X | put O on b2
        board 2 x 1 of empty, full // move: cell[1, 1], cell[2, 1] -> full, full | 0 0 | 1 1 | make a1 and a2 full
        row of gap, B, W // move: cell[1], cell[2] -> gap, B | B W | gap B | move B from cell 1 to cell 2, taking W
        row of hole, peg // move: cell[1], cell[2], cell[3] -> hole, hole, peg | 1 1 0 | 0 0 1 | move peg from cell 1 to cell 3, and make cell 2 hole
        row // move: cell[i] -> cell[i] - 1 for i in 1..length | 4 4 | 4 3 | take 1 from cell 2
        row // move: cell[i] -> nothing for i in {1, length} | 5 3 | 5 | take the 3 from cell 2
        row of off, on // move cut: cell[each j] -> if j >= i then off else cell[j] for i in 1..3 if cell[i] == on | 1 1 1 | 1 0 0 | play cell 2 (cut)
        row // move reverse: cell[each i] -> cell[length + 1 - i] | 1 2 | 2 1 | play reverse";
    for row in table.trim().lines() {
        let row = row.trim().replace(" // ", "\n");
        let [game, from, to, words] = row.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        assert_eq!(
            said(game, from, to, Voice::Order).as_deref(),
            Some(words),
            "{row}"
        );
    }
}

#[test]
fn a_move_can_be_narrated() {
    assert_eq!(
        said("three-boxes", "1 9 11", "1 2 9", Voice::Narrative).unwrap(),
        "empties the 9, and shares the 11 as 2 and 9"
    );
}

#[test]
fn what_is_no_move_has_no_words() {
    assert_eq!(said("marienbad", "3 7", "1 1", Voice::Order), None);
    assert_eq!(
        said("marienbad", "9000000000000", "1 1", Voice::Order),
        None
    );
}

#[test]
fn limits_scores_and_flags_are_not_heaps() {
    use Role::*;
    for (name, roles) in [
        ("fibonacci-nim", vec![Heap, Number]),
        ("bachet", vec![Number]),
        ("chomp-3-rows", vec![Heap; 3]),
        ("nim-with-a-pass", vec![Heap, Heap, Heap, Number]),
        ("chopsticks", vec![Own(2), Own(3), Opposing(0), Opposing(1)]),
    ] {
        let catalogue = crate::source::catalogue::games();
        let (_, text) = catalogue
            .into_iter()
            .find(|game| game.0 == name)
            .expect(name);
        let game = parse(text, &Limits::DEFAULT).unwrap();
        assert_eq!(Wording::new(&game).roles, roles, "{name}");
    }
}
