mod games;

use super::masks::Masks;
use super::*;
use crate::engine::solve;
use games::Writer;
use std::collections::BTreeSet;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Facts, parse};

const LIMITS: Limits = Limits::DEFAULT;

fn read(text: &str) -> (Game, Vec<Position>) {
    let game = parse(text, &LIMITS).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let starts = solve::starts(&game, &LIMITS).unwrap().concat();
    (game, starts)
}

fn masks(game: &Game, packing: &Packing) -> Outcome<Masks<2>> {
    sized::compile(
        game,
        packing,
        &mut { LIMITS.steps },
        &mut Meter::new(&LIMITS),
    )
}

fn is_packed(search: &BoardSearch) -> bool {
    can_be_grounded(search.game) && search.sizes.values().all(|size| size.search().is_some())
}

/// Compares the options of some reachable positions with the verifier's. An error there must be one here.
/// Gives those positions, and whether any met an error.
fn compare_moves(text: &str, game: &Game, starts: &[Position]) -> (Vec<Position>, bool) {
    let budget = Budget::new(LIMITS);
    let rules = Rules::new(game, &budget);
    let mut packing = Packing::new(&game.layout, game.layout.collection(&starts[0]).len());
    let mut compiled = masks(game, &packing);
    let mut pending = starts.to_vec();
    let mut seen = BTreeSet::new();
    let mut has_failed = false;
    while let Some(position) = pending.pop().filter(|_| seen.len() < 60) {
        let expected = rules.options(&position);
        if let Ok(masks) = &compiled {
            match packing
                .pack(&position)
                .and_then(|bits| masks.options(&bits))
            {
                Ok((options, winner)) => {
                    let options = options.iter().map(|bits| packing.unpack(bits)).collect();
                    assert_eq!(
                        Some(&(options, winner)),
                        expected.as_ref().ok(),
                        "{position:?} in\n{text}"
                    );
                }
                Err(Halt::Overflow { field, value }) => {
                    assert!(packing.widen(field, value));
                    compiled = self::masks(game, &packing);
                    pending.push(position);
                    continue;
                }
                Err(_) => assert!(expected.is_err(), "{position:?} in\n{text}"),
            }
        }
        has_failed |= expected.is_err();
        if let (true, Ok((options, _))) = (seen.insert(position), expected) {
            pending.extend(options);
        }
    }
    (Vec::from_iter(seen), has_failed)
}

#[test]
fn random_games_agree_with_the_plain_search_and_the_verifier() {
    let (mut packed, mut defences, mut failures) = (0, 0, 0);
    for seed in 0..300 {
        let text = Writer::game(seed);
        let (game, starts) = read(&text);
        let (positions, has_failed) = compare_moves(&text, &game, &starts);
        failures += usize::from(has_failed);
        let mut limits = LIMITS;
        limits.steps = 3_000_000;
        let mut plain = strategy::open_search(&game, &limits);
        let Ok(winners) = positions
            .iter()
            .map(|at| plain.winner(at))
            .collect::<Result<Vec<_>>>()
        else {
            continue;
        };
        let mut search = BoardSearch::new(&game, &LIMITS);
        // The two look at different positions, so either may meet an error that the other does not.
        let evidence = match search.evidence(&positions, Polish::Quick) {
            Err(_) if !is_packed(&search) => continue,
            evidence => evidence.unwrap(),
        };
        let budget = Budget::new(LIMITS);
        let rules = Rules::new(&game, &budget);
        let facts = match Facts::check(&rules, &evidence) {
            Err(_) if !is_packed(&search) && has_failed => continue,
            facts => facts.unwrap_or_else(|error| panic!("{error}\n{text}")),
        };
        packed += usize::from(is_packed(&search));
        defences += usize::from(
            evidence
                .iter()
                .any(|piece| matches!(piece, Evidence::Defence { .. })),
        );
        for (position, winner) in positions.iter().zip(winners) {
            assert_eq!(
                search.winner(position).unwrap(),
                winner,
                "{position:?} in\n{text}"
            );
            if is_packed(&search) {
                assert_eq!(
                    facts.winner(&rules, position).unwrap(),
                    Some(winner),
                    "{position:?} in\n{text}"
                );
                let next = search.winning_move(position).unwrap();
                let can_win =
                    winner == Winner::First && !rules.options(position).unwrap().0.is_empty();
                assert_eq!(next.is_some(), can_win, "{position:?} in\n{text}");
                let result = next.and_then(|next| plain.winner(&next).ok());
                assert!(
                    result.is_none_or(|winner| winner == Winner::Second),
                    "{position:?} in\n{text}"
                );
            }
        }
    }
    assert!(
        packed > 120 && defences > 30 && failures > 10,
        "{packed} {defences} {failures}"
    );
}

const LINES: &str = "players X, O\nboard 3 x 3 of empty, X, O\n\
    def line(r, c, a, b) = cell[r, c] > 0 and cell[r, c] == cell[r + a, c + b] == cell[r + 2 * a, c + 2 * b]\n\
    lose if exists i in 1..3: line(i, 1, 0, 1) or line(1, i, 1, 0) or line(1, 1, 1, 1) or line(1, 3, 1, -1)\n\
    stuck: drawn\nstart 9 x empty\n";

fn lines(value: &str, guard: &str) -> String {
    format!(
        "{LINES}move: cell[r, c] -> {value} for r in 1..3, c in 1..3, v in 1..2 if cell[r, c] == empty{guard}\n"
    )
}

#[test]
fn symmetries_are_those_of_the_rules() {
    for (value, guard, symmetries) in [
        ("mover", "", 8),
        ("v", "", 16),
        ("mover", " and cell[r + 1, c] != empty", 2),
        ("mover", " and (r != 1 or c != 1)", 2),
        ("mover", " and total < 9", 8),
        ("v", " and total < 9", 8),
        (
            "mover",
            " and cell[r, c + 1] != X and cell[r + 1, c] != O",
            1,
        ),
    ] {
        let (game, _) = read(&lines(value, guard));
        let masks = masks(&game, &Packing::new(&game.layout, 9)).unwrap();
        assert_eq!(masks.symmetries.count(), symmetries, "{value}{guard}");
    }
}

#[test]
fn a_finite_draw_is_proved_by_a_small_defence() {
    let (game, starts) = read(&lines("mover", ""));
    let sizes = [Polish::Quick, Polish::Smallest].map(|polish| {
        match &open_search(&game, &LIMITS)
            .evidence(&starts, polish)
            .unwrap()[..]
        {
            [Evidence::Defence { nodes }] => nodes.iter().map(|(_, replies)| replies.len()).sum(),
            other => panic!("{other:?}"),
        }
    });
    let [quick, smallest]: [usize; 2] = sizes;
    assert!(smallest <= quick && quick < 700, "{sizes:?}");
}

#[test]
fn a_search_that_ran_out_of_steps_goes_on() {
    let (game, starts) = read(&lines("v", ""));
    let mut search = BoardSearch::new(&game, &LIMITS);
    let mut stops = 0;
    let winner = loop {
        let ceiling = search.rules().meter().allow(2000 << stops);
        let winner = search.winner(&starts[0]);
        search.rules().meter().restore(ceiling);
        match winner {
            Ok(winner) => break winner,
            Err(_) => stops += 1,
        }
    };
    assert!(stops > 3 && is_packed(&search));
    assert_eq!(winner, Winner::First);
}

/// Proves the starts, and says whether the packed search did it all.
fn prove(text: &str) -> (Vec<Winner>, bool) {
    let (game, starts) = read(text);
    let mut search = BoardSearch::new(&game, &LIMITS);
    let evidence = search.evidence(&starts, Polish::Quick).unwrap();
    let budget = Budget::new(LIMITS);
    let rules = Rules::new(&game, &budget);
    let facts = Facts::check(&rules, &evidence).unwrap();
    let winners = starts
        .iter()
        .map(|start| facts.winner(&rules, start).unwrap().unwrap());
    (winners.collect(), is_packed(&search))
}

#[test]
fn fields_widen_and_boards_take_several_words() {
    let count_down = "row 2\nmove: cell[1], cell[2] -> cell[1] - k, cell[2] + 100 for k in 1..2\n";
    let (winners, is_packed) = prove(&format!("{count_down}start 30 0\nstart 31 70000\n"));
    assert_eq!(
        (winners, is_packed),
        (vec![Winner::Second, Winner::First], true)
    );
    let walk = "row of gap, man\nmove: cell[i], cell[i + k] -> gap, man for i in 1..length, k in 1..2 if cell[i] == man\n";
    for (gaps, is_packed) in [
        (63, true),
        (66, true),
        (129, true),
        (300, true),
        (513, false),
    ] {
        let starts = format!(
            "start man, {gaps} x gap\nstart gap man, {} x gap\n",
            gaps - 1
        );
        assert_eq!(
            prove(&format!("{walk}{starts}")),
            (vec![Winner::Second, Winner::First], is_packed)
        );
    }
}

#[test]
fn repeats_huge_numbers_and_shrinking_rows_are_left_to_the_plain_search() {
    let flip = "row of off, on\nmove: cell[i] -> 1 - cell[i] for i in 2..length\nstart off\nstart 3 x off\n";
    assert_eq!(prove(flip), (vec![Winner::Second, Winner::Draw], false));
    let ends = "row\nmove: cell[i] -> nothing for i in {1, length} if cell[i] > 0\nstuck: drawn if length > 1\n";
    let starts = "start 1 1\nstart 1 0 0 1\nstart 0 0\nstart 1\n";
    let winners = vec![Winner::Second, Winner::Draw, Winner::Draw, Winner::First];
    assert_eq!(prove(&format!("{ends}{starts}")), (winners, false));
    let halve = "row 1\nmove: cell[1] -> cell[1] / 2 if cell[1] > 0\nstart 10000000000\n";
    assert_eq!(prove(halve), (vec![Winner::Second], false));
}

#[test]
fn an_error_in_the_rules_keeps_its_cause() {
    let (game, starts) =
        read("row 2\nmove: cell[1] -> cell[1] - 1 if 6 / cell[1] > 0\nstart 2 0\n");
    let error = open_search(&game, &LIMITS).winner(&starts[0]).unwrap_err();
    assert!(error.to_string().contains("the divisor is 0"), "{error}");
}

#[test]
fn a_large_strategy_spells_cells_as_numbers() {
    let text = "players V, H\nboard 5 x 5 of empty, full\nstate laid\nstart 25 x empty; 0\n\
        move: cell[r, c], cell[r + 2 - mover, c + mover - 1], laid -> full, full, laid + 1 for r in 1..5, c in 1..5 \
        if cell[r, c] == empty and cell[r + 2 - mover, c + mover - 1] == empty\n";
    let (game, starts) = read(text);
    let evidence = open_search(&game, &LIMITS)
        .evidence(&starts, Polish::Quick)
        .unwrap();
    let [Evidence::Strategy { nodes }] = &evidence[..] else {
        panic!("{evidence:?}");
    };
    assert_eq!(nodes[0].0, "25x0; 0; 1");
    assert!(nodes.len() < 3000, "{}", nodes.len());
    assert!(Facts::check(&Rules::new(&game, &Budget::new(LIMITS)), &evidence).is_ok());
}
