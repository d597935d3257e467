//! Words for a move on heaps.

use super::phrase::Fact::{After, Ambiguous, Before, Copies, One, Pieces};
use super::phrase::{
    Fact, Phrase, Sum, by_sign, if_all_zero, if_positive, if_zero, nothing, say, steps, things,
    verb,
};
use super::reading::comes_from;
use winproof_verify::syntax::{Expr, Move};

pub fn phrase(rule: &Move, keeps_empty_heaps: bool) -> Phrase {
    let places: Vec<usize> = (rule.assigned..rule.pattern.len()).collect();
    let results: Vec<usize> = (rule.assigned..rule.results.len()).collect();
    let feeds = |place: usize, result: usize| {
        comes_from(rule, &rule.results[result], rule.pattern[place].slot)
    };
    let size = |result: &usize| {
        let (size, copies) = (After(*result), Copies(*result));
        let several = say![copies, " heaps of ", size];
        let one = if_positive(copies, say![size], nothing());
        let heaps = if_positive(copies - One, several, one);
        match (keeps_empty_heaps, rule.results[*result].is_copies()) {
            (true, _) => say![size],
            (false, true) => if_positive(size, heaps, nothing()),
            (false, false) => if_positive(size, say![size], nothing()),
        }
    };
    let left = Left {
        total: Fact::Left.into(),
        sizes: things(results.iter().map(size)),
    };
    let has_copies = rule.results.iter().any(Expr::is_copies);
    if let [only] = places[..] {
        return one_heap(Before(only), &left);
    }
    if !has_copies && places == results && places.iter().all(|place| feeds(*place, *place)) {
        return each_by_itself(&places);
    }
    let (used, emptied): (Vec<usize>, Vec<usize>) = places
        .iter()
        .partition(|place| results.iter().any(|result| feeds(**place, *result)));
    let empty = say![verb("empty"), named(&emptied)];
    match used[..] {
        [] => if_zero(left.total.clone(), empty, replace(&places, &left)),
        [only] => steps([empty].into_iter().chain(share(only, &left))),
        _ => {
            let all: Sum = places.iter().map(|place| Before(*place)).collect();
            let shared = say![verb("share"), named(&places), " as ", left.sizes];
            let joined = say![verb("join"), named(&places)];
            let kept = if results.len() == 1 && !has_copies {
                joined
            } else {
                shared
            };
            if_zero(all - left.total.clone(), kept, replace(&places, &left))
        }
    }
}

/// What a move puts back.
struct Left {
    total: Sum,
    sizes: Phrase,
}

fn named(places: &[usize]) -> Phrase {
    things(places.iter().map(|place| say!["the ", Before(*place)]))
}

fn replace(places: &[usize], left: &Left) -> Phrase {
    say![verb("replace"), named(places), " with ", left.sizes]
}

fn one_heap(size: Fact, left: &Left) -> Phrase {
    let which = |word: &str| if_positive(Ambiguous, say![word, " the heap of ", size], nothing());
    let taken = size - left.total.clone();
    let take = say![verb("take"), taken, which(" from")];
    let whole = say![verb("take"), "the whole heap of ", size];
    let in_one_piece = by_sign(
        taken.clone(),
        say![verb("add"), left.total.clone() - size, which(" to")],
        steps([]),
        if_zero(
            left.total.clone(),
            if_positive(Ambiguous, whole, take.clone()),
            take.clone(),
        ),
    );
    let in_pieces = by_sign(
        taken,
        say![verb("replace"), "the ", size, " with ", left.sizes],
        say![verb("split"), "the ", size, " into ", left.sizes],
        say![take, ", leaving ", left.sizes],
    );
    if_positive(Pieces - One, in_pieces, in_one_piece)
}

fn share(place: usize, left: &Left) -> [Phrase; 2] {
    let size = Before(place);
    let taken = size - left.total.clone();
    let take = say![verb("take"), taken, " from the ", size];
    [
        if_positive(taken.clone(), take, nothing()),
        by_sign(
            taken,
            replace(&[place], left),
            say![verb("share"), "the ", size, " as ", left.sizes],
            say![verb("share"), "the rest as ", left.sizes],
        ),
    ]
}

fn each_by_itself(places: &[usize]) -> Phrase {
    let name = |place: usize| say!["the ", Before(place)];
    let names: Vec<(usize, Phrase)> = places.iter().map(|place| (*place, name(*place))).collect();
    changes(&names, [])
}

/// What happens to some named heaps, each of which has the result at its own place, and then some further steps.
pub fn changes(heaps: &[(usize, Phrase)], further: impl IntoIterator<Item = Phrase>) -> Phrase {
    let further: Vec<Phrase> = further.into_iter().collect();
    let then = |first: Vec<Phrase>| steps(first.into_iter().chain(further.clone()));
    let taken = |place: usize| Before(place) - After(place);
    let added = |place: usize| After(place) - Before(place);
    let change = |(place, name): &(usize, Phrase)| {
        by_sign(
            taken(*place),
            say![verb("add"), added(*place), " to ", *name],
            nothing(),
            say![verb("take"), taken(*place), " from ", *name],
        )
    };
    let separately = then(heaps.iter().map(change).collect());
    let from_each = |place: usize, word: &str| {
        let names = things(heaps.iter().map(|(_, name)| name.clone()));
        let take = say![verb("take"), taken(place), word, names];
        if_positive(taken(place), then(vec![take]), separately.clone())
    };
    match heaps {
        [(a, first), (b, second)] => {
            let moved = |amount: Sum, from: &Phrase, to: &Phrase| {
                then(vec![say![
                    verb("move"),
                    amount,
                    " from ",
                    *from,
                    " to ",
                    *to
                ]])
            };
            let transfer = by_sign(
                taken(*a),
                moved(taken(*b), second, first),
                then(vec![]),
                moved(taken(*a), first, second),
            );
            let alike = from_each(*a, " from both ");
            let otherwise = if_zero(taken(*a) - taken(*b), alike, separately.clone());
            if_zero(taken(*a) + taken(*b), transfer, otherwise)
        }
        [(first, _), others @ ..] if !others.is_empty() => {
            let alike = others
                .iter()
                .map(|(other, _)| taken(*first) - taken(*other));
            if_all_zero(
                alike,
                from_each(*first, " from each of "),
                separately.clone(),
            )
        }
        _ => separately,
    }
}
