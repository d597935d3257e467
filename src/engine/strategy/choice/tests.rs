use super::dice::Dice;
use super::*;

/// The number of losing positions that play can reach, after checking that each reply is legal.
fn size(choices: &Choices, chosen: &[u32]) -> usize {
    let mut seen = vec![false; choices.options.len()];
    let mut waiting = choices.roots.clone();
    while let Some(winning) = waiting.pop() {
        let reply = chosen[winning as usize];
        assert!(choices.replies.row(winning as usize).contains(&reply));
        if !std::mem::replace(&mut seen[reply as usize], true) {
            waiting.extend(choices.options.row(reply as usize));
        }
    }
    seen.iter().filter(|&&seen| seen).count()
}

/// Winning position i leads to losing positions from i on, and those to later winning ones.
fn random_choices(dice: &mut Dice, len: usize) -> Choices {
    let (mut options, mut replies) = (Rows::default(), Rows::default());
    for i in 0..len {
        options.push((i + 1..len).filter(|_| dice.roll(3) == 0).map(|w| w as u32));
        let sure = i + dice.roll(len - i);
        replies.push(
            (i..len)
                .filter(|&l| l == sure || dice.roll(5) == 0)
                .map(|l| l as u32),
        );
    }
    Choices {
        options,
        replies,
        roots: vec![0, 1, 2],
    }
}

fn fewest_by_trying_every_set(choices: &Choices) -> usize {
    let len = choices.options.len();
    let closed = |&set: &u32| {
        let answered = |&w: &u32| {
            choices
                .replies
                .row(w as usize)
                .iter()
                .any(|l| set >> l & 1 == 1)
        };
        let mut members = (0..len).filter(|l| set >> l & 1 == 1);
        choices.roots.iter().all(answered)
            && members.all(|l| choices.options.row(l).iter().all(answered))
    };
    (0..1 << len)
        .filter(closed)
        .map(u32::count_ones)
        .min()
        .unwrap() as usize
}

#[test]
fn smallest_is_the_optimum_on_small_graphs() {
    let mut dice = Dice::new(1);
    for _ in 0..25 {
        let choices = random_choices(&mut dice, 12);
        let fewest = fewest_by_trying_every_set(&choices);
        assert_eq!(
            size(&choices, &choose(&choices, &[0; 12], Polish::Smallest)),
            fewest
        );
        assert!(size(&choices, &choose(&choices, &[0; 12], Polish::Quick)) <= fewest + 2);
    }
}

#[test]
fn the_same_graph_gives_the_same_replies() {
    let choices = random_choices(&mut Dice::new(2), 200);
    let keys: Vec<u32> = (0..200).collect();
    let chosen = choose(&choices, &keys, Polish::Quick);
    assert_eq!(chosen, choose(&choices, &keys, Polish::Quick));
    let firsts: Vec<u32> = (0..200).map(|w| choices.replies.row(w)[0]).collect();
    assert!(size(&choices, &chosen) < size(&choices, &firsts));
}

#[test]
fn a_deep_game_needs_no_call_stack() {
    let len = 200_000;
    let (mut options, mut replies) = (Rows::default(), Rows::default());
    for i in 0..len {
        options.push((i + 1..len).take(1));
        replies.push((i..len).take(2).rev());
    }
    let choices = Choices {
        options,
        replies,
        roots: vec![0],
    };
    assert_eq!(
        size(
            &choices,
            &choose(&choices, &vec![0; len as usize], Polish::Quick)
        ),
        len as usize / 2
    );
}
