use super::numbering::Numbering;
use super::*;
use winproof_verify::Error;

const PILES: &str = "heaps\nmove: n -> n - 1\nmove: n -> n - 1, 1 if n >= 2\n";

#[test]
fn numbers_survive_every_change_of_grid() {
    let growing = (0..150).flat_map(|a| (0..=a).map(move |b| vec![a, b]));
    let positions: Vec<Position> = growing
        .chain((1..20_000).map(|n| vec![n << 40, i64::MAX - n]))
        .collect();
    let mut numbering = Numbering::new(Some(2));
    for (number, position) in (0..).zip(&positions) {
        assert_eq!(numbering.number(position), number);
    }
    assert_eq!(numbering.find_quickly(&[3, 1]), Some(7));
    let mut unpacked = Vec::new();
    for (number, position) in (0..).zip(&positions) {
        assert_eq!(numbering.number(position), number);
        numbering.unpack(number, &mut unpacked);
        assert_eq!(&unpacked, position);
    }
}

#[test]
fn counting_heaps_agrees_with_numbering_positions() {
    for rules in [
        PILES,
        "heaps\nmove octal 0.137\n",
        "heaps\nmove: n -> n - k for k in {2, 5}\n",
    ] {
        for ending in ["", "misere\n"] {
            let game = parse(&format!("{rules}{ending}"), &Limits::DEFAULT).unwrap();
            let [mut counted, mut numbered] = [0, 1].map(|_| Search::new(&game, &Limits::DEFAULT));
            let roots: Vec<Position> = (1..9)
                .flat_map(|a| (a..9).map(move |b| vec![1, a, a, b]))
                .collect();
            counted.focus(&roots);
            for root in &roots {
                assert_eq!(
                    counted.winner(root).unwrap(),
                    numbered.winner(root).unwrap(),
                    "{rules}{ending}{root:?}"
                );
            }
            assert_eq!(counted.interned.solved(), 0);
        }
    }
}

#[test]
fn a_game_a_million_moves_deep_needs_no_call_stack() {
    assert_eq!(
        positions_solved("state n\nmove: n -> n - 1\n", "1000000"),
        Some(1_000_001)
    );
}

#[test]
fn search_stops_at_the_limit_on_memory() {
    let mut limits = Limits::DEFAULT;
    limits.memory = 2;
    let piles: Position = (1..=5).flat_map(|size| [size; 200]).collect();
    for (rules, root) in [
        (PILES, piles),
        ("state n\nmove: n -> n - 1\n", vec![1 << 30]),
    ] {
        let game = parse(rules, &limits).unwrap();
        let mut search = Search::new(&game, &limits);
        search.focus(std::slice::from_ref(&root));
        assert!(matches!(
            *search.winner(&root).unwrap_err(),
            Error::Limit {
                flag: "--memory",
                ..
            }
        ));
    }
}

#[test]
fn a_brief_search_is_not_begun_on_a_heap_with_too_many_partitions() {
    let game = parse("heaps\nmove octal 0.77\n", &Limits::DEFAULT).unwrap();
    let mut search = Search::new(&game, &Limits::DEFAULT);
    search.rules.meter().allow(BRIEF);
    assert!(matches!(
        *search.winner(&[90]).unwrap_err(),
        Error::Limit {
            flag: "--steps",
            ..
        }
    ));
    assert_eq!(search.solved(), 0);
    assert_eq!(search.winner(&[9]).unwrap(), Winner::First);
}
