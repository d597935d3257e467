//! A list of positions to leave, or of positions that hold a draw.

use super::{Kind, Method, SAFE, openings, the_move};
use crate::report::explain::sample::Choose;
use crate::report::explain::solved::Solved;
use crate::report::explain::text::{and, bullets, literal, numbered, or, table};
use crate::report::explain::words::Words;
use crate::report::moves::{Voice, Wording};
use crate::source::words::{counted, grouped};
use std::collections::{BTreeMap, BTreeSet};
use winproof_verify::Winner;
use winproof_verify::meaning::Position;
use winproof_verify::syntax::Collection;

/// The most numbers in a list that is printed whole.
const MOST_NUMBERS: usize = 200;
/// A list of more letters than this is printed once, a position to a line.
const LONGEST_LINE: usize = 240;
const LONGEST_CELL: usize = 44;
const MOST_POSITIONS: usize = 40;
const MOST_ENDS: usize = 3;
const EXAMPLES: usize = 8;
/// The most positions in a table of replies.
const MOST_REPLIES: usize = 48;
const MOST_FIRST_REPLIES: usize = 16;
const MOST_FIRST_MOVES: usize = 30;

fn is_short<'p>(positions: impl ExactSizeIterator<Item = &'p Position>) -> bool {
    positions.len() <= MOST_POSITIONS && positions.map(Vec::len).sum::<usize>() <= MOST_NUMBERS
}

/// A short list beats an automaton, unless the file asks about every size.
pub fn teach_if_short<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    let asks_for_all = solved
        .game
        .claims
        .iter()
        .any(|claim| claim.condition.is_unbounded());
    (!asks_for_all && is_short(solved.listed.iter())).then(|| teach(solved, words))?
}

pub fn teach<'a>(solved: &'a Solved<'a>, words: &Words) -> Option<Method<'a>> {
    if solved.listed.is_empty() && solved.held.is_empty() {
        return None;
    }
    let is_drawn = |(_, winner): &(Position, Winner)| *winner == Winner::Draw;
    let starts = &solved.verified.starts;
    let has_only_starts = solved.game.claims.is_empty() && solved.game.asks.is_empty();
    let is_all_drawn = has_only_starts && starts.iter().all(is_drawn);
    let (mut rule, mut strategy, mut why) = (None, String::new(), String::new());
    if !solved.listed.is_empty() && !is_all_drawn {
        rule = winning_list(solved, words, &mut strategy);
        why += &why_it_wins();
    }
    if !solved.held.is_empty() {
        strategy += &holding_a_draw(solved, words);
        why += "\n\nFor a draw, the checker has confirmed this: whatever your opponent does from a position on that list, \
            you can get back to the list, or the game ends and you have not lost. So a player who keeps to the list never loses. \
            Where both players can do that, neither can force a win.";
    }
    Some(Method::new(solved, Kind::List, rule, strategy, why))
}

/// Returns the rule, if the list is short, and adds the strategy.
fn winning_list(solved: &Solved, words: &Words, strategy: &mut String) -> Option<String> {
    let choose = |position: &[i64]| solved.winning_move(position);
    if !is_short(solved.listed.iter()) {
        *strategy += &format!(
            "No short rule is known to winproof here. The proof is a list of {} positions that are *safe*, meaning that the player who leaves one \
             can force a win, with a reply to every move from each. Always play that reply. It is too long to print here, \
             but the page that “winproof publish” writes plays it against you.\n\n{}{}{}",
            grouped(solved.listed.len()),
            some_examples(solved, words),
            openings(solved, words, &choose),
            first_replies(solved, words).unwrap_or_default()
        );
        return None;
    }
    let (order, any_will_do) = in_order(solved);
    let is_left = |position: &&Position| {
        let is_start = solved
            .verified
            .starts
            .iter()
            .any(|(start, _)| start == *position);
        !(is_start && solved.verified.starts.len() == 1 && solved.game.claims.is_empty())
    };
    let mut to_leave: Vec<&Position> = order.iter().copied().filter(is_left).collect();
    if to_leave.is_empty() {
        to_leave = order;
    }
    // Many different ends of the game are not worth listing.
    let ends = to_leave
        .iter()
        .filter(|at| solved.finished(at).is_some())
        .count();
    let or_win = if ends > MOST_ENDS && ends < to_leave.len() {
        to_leave.retain(|at| solved.finished(at).is_none());
        "If you can end the game with a win, do so. Otherwise"
    } else {
        "On every turn"
    };
    let is_one_players = to_leave
        .iter()
        .all(|at| words.mover(at) == words.mover(to_leave[0]));
    let said = |position: &&Position| match is_one_players {
        true => words.briefly(position),
        false => words.briefly_with_turn(position),
    };
    let list = or(to_leave.iter().map(said));
    let whose = match solved.game.layout.mover.is_some() && is_one_players {
        true => format!(
            " for {} to leave",
            words.player(1 - words.mover(to_leave[0]))
        ),
        false => String::new(),
    };
    let written = words.how_positions_are_written();
    let each: Vec<String> = to_leave.iter().map(said).collect();
    let (list, shown) = match list.len() > LONGEST_LINE {
        true => ("a position from the list".into(), bullets(&each)),
        false => (list, format!("**{}**", and(&each))),
    };
    *strategy += &format!("{or_win}, leave {list}. ");
    *strategy += match any_will_do {
        _ if to_leave.len() == 1 => "\n\n",
        true => "If you can reach several of those, any will do.\n\n",
        false => "If you can reach several of those, choose the latest in the list.\n\n",
    };
    *strategy += &openings(solved, words, &choose);
    let is_tabulated = is_one_players && !solved.game.layout.has_cells() && ends <= MOST_ENDS;
    let replies = all_replies(solved, words)
        .filter(|_| is_tabulated)
        .or_else(|| first_replies(solved, words));
    *strategy += &replies.unwrap_or_default();
    Some(format!(
        "{SAFE} {written}These are safe{whose}, and until the game ends the winner needs no others:\n\n{shown}"
    ))
}

/// A paragraph with the smallest listed positions that are not the end of the game.
fn some_examples(solved: &Solved, words: &Words) -> String {
    let layout = &solved.game.layout;
    if layout.has_cells() {
        return String::new();
    }
    let mut listed: Vec<&Position> = solved.listed.iter().collect();
    listed.sort_by_cached_key(|position| {
        (
            position.iter().map(|n| i128::from(*n)).sum::<i128>(),
            *position,
        )
    });
    let unfinished = listed
        .into_iter()
        .filter(|position| solved.finished(position).is_none());
    let shown: Vec<String> = unfinished
        .take(EXAMPLES)
        .map(|position| words.briefly_with_turn(position))
        .collect();
    match shown.is_empty() {
        true => String::new(),
        false => format!(
            "{}Some of the smallest on the list are {}.\n\n",
            words.how_positions_are_written(),
            and(shown)
        ),
    }
}

/// The listed positions in an order to print, and whether play ends whichever of them the winner moves to.
fn in_order<'s>(solved: &'s Solved) -> (Vec<&'s Position>, bool) {
    let mut rising: Vec<&Position> = solved.listed.iter().collect();
    rising.sort_by_key(|position| {
        (
            position.iter().map(|n| i128::from(*n)).sum::<i128>(),
            *position,
        )
    });
    let falling: Vec<&Position> = rising.iter().rev().copied().collect();
    let mut ranked = rising.clone();
    ranked.sort_by_key(|position| solved.ranks[*position]);
    let rounds = rounds(solved);
    let is_followed = |order: &Vec<&Position>| {
        let place = |position: &Position| order.iter().position(|other| *other == position);
        let mut rounds = rounds.iter().flatten();
        rounds.all(|(from, to)| place(from) < place(to))
    };
    let orders = [&falling, &rising, &ranked];
    match orders.map(|order| rounds.is_some() && is_followed(order)) {
        [true, ..] => (falling, true),
        [false, false, false] => (ranked, false),
        _ => (rising, true),
    }
}

/// Every pair of listed positions that a move and a reply connect.
fn rounds(solved: &Solved) -> Option<BTreeSet<(Position, Position)>> {
    let mut pairs = BTreeSet::new();
    for from in solved.listed.iter() {
        let options = solved.options(from).filter(|all| all.len() <= 1000)?;
        for option in options {
            let replies = solved.options(&option)?.into_iter();
            let listed = replies.filter(|to| solved.listed.contains(to));
            pairs.extend(listed.map(|to| (from.clone(), to)));
        }
    }
    Some(pairs)
}

/// A table of what to leave from each position that the winner can face.
fn all_replies(solved: &Solved, words: &Words) -> Option<String> {
    let mut faced = BTreeSet::new();
    for position in solved.listed.iter() {
        faced.extend(solved.options(position)?);
    }
    let numbers: usize = faced.iter().map(Vec::len).sum();
    (faced.len() <= MOST_REPLIES && numbers <= MOST_NUMBERS).then_some(())?;
    replies(solved, words, faced)
        .map(|table| format!("Here is a reply to everything that you can face:\n\n{table}"))
}

/// The same for the loser's first move only.
fn first_replies(solved: &Solved, words: &Words) -> Option<String> {
    let start = solved.opening_start()?;
    let (safe, loser) = match solved.winner(start)? {
        Winner::First => (solved.winning_move(start)?, 1 - words.mover(start)),
        Winner::Second => (start.clone(), words.mover(start)),
        Winner::Draw => return None,
    };
    if solved.game.layout.has_cells() {
        let which = if safe == *start { "first" } else { "next" };
        let table = replies_as_moves(solved, &safe, &|position| solved.winning_move(position))?;
        let loser = words.player(loser);
        let from = match solved.verified.starts.len() {
            1 => "Here".into(),
            _ => format!("From {}, here", words.position(start)),
        };
        return Some(format!(
            "{from} is a reply to each {which} move that {loser} can make:\n\n{table}"
        ));
    }
    let faced = solved.options(&safe)?;
    let numbers: usize = faced.iter().map(Vec::len).sum();
    (faced.len() <= MOST_FIRST_REPLIES && numbers <= MOST_NUMBERS).then_some(())?;
    Some(format!(
        "{}Here is a reply to each move that {} can make from {}:\n\n{}",
        words.how_positions_are_written(),
        words.player(loser),
        words.briefly(&safe),
        replies(solved, words, faced.into_iter().collect())?
    ))
}

/// On a row or a board, moves are easier to read than positions.
fn replies_as_moves(solved: &Solved, from: &[i64], choose: &Choose) -> Option<String> {
    let wording = Wording::new(solved.game);
    let mut options = solved
        .options(from)
        .filter(|all| all.len() <= MOST_FIRST_MOVES)?;
    options.retain(|option| solved.finished(option).is_none());
    let row = |option: &Position| {
        let theirs = wording.between(from, option, Voice::Narrative)?;
        let yours = wording.between(option, &choose(option)?, Voice::Order)?;
        Some(vec![literal(&theirs), literal(&yours)])
    };
    let mut rows: Vec<Vec<String>> = options.iter().rev().map(row).collect::<Option<_>>()?;
    rows.insert(0, vec!["If your opponent".into(), "Then".into()]);
    let key = match solved.game.layout.collection {
        Collection::Board { .. } => {
            "Columns are lettered from the left, and rows numbered from the top.\n\n"
        }
        _ => "",
    };
    (rows.len() > 1).then(|| table(&rows) + key)
}

fn replies(solved: &Solved, words: &Words, faced: BTreeSet<Position>) -> Option<String> {
    let mut by_reply: BTreeMap<Position, Vec<String>> = BTreeMap::new();
    for position in faced
        .iter()
        .rev()
        .filter(|at| solved.finished(at).is_none())
    {
        let those = by_reply.entry(solved.winning_move(position)?).or_default();
        those.push(words.briefly(position));
    }
    let mut rows = vec![vec!["If you face".into(), "Leave".into()]];
    for (reply, those) in by_reply.iter().rev() {
        let widest = those.iter().map(|text| text.len() + 2).max().unwrap_or(1);
        let per_row = (LONGEST_CELL / widest).max(1);
        rows.extend(
            those
                .chunks(per_row)
                .map(|some| vec![or(some), words.briefly(reply)]),
        );
    }
    (rows.len() > 1).then(|| table(&rows))
}

fn why_it_wins() -> String {
    let facts = [
        "**Every move from a safe position on the list has a reply that leads back to the list**, unless that move loses the game at once.",
        "**If the game ends at a position on the list, the player who left it has won.**",
        "**The replies never go round in a circle**, so the game does end.",
    ];
    format!(
        "{}So once you have left a position on the list, you can leave another on every turn, until you have won. \
         The checker has tried every legal move from every position on the list.",
        numbered(&facts.map(String::from))
    )
}

fn holding_a_draw(solved: &Solved, words: &Words) -> String {
    let mut text = String::from(
        "To hold a draw, always leave a position from which your opponent cannot force a win. ",
    );
    if is_short(solved.held.iter()) {
        let in_order: BTreeSet<&Position> = solved.held.iter().collect();
        let list = and(in_order
            .iter()
            .map(|position| words.briefly_with_turn(position)));
        text += &format!(
            "{}These will do: {list}.",
            words.how_positions_are_written()
        );
    } else {
        let count = counted(solved.held.len(), "such position", "such positions");
        text += &format!(
            "The proof lists {count}, too many to print here, but the page that “winproof publish” writes keeps to them against you."
        );
    }
    let mut starts = solved.verified.starts.iter();
    let Some((start, _)) = starts.find(|(_, winner)| *winner == Winner::Draw) else {
        return text;
    };
    let choose = |position: &[i64]| solved.drawing_moves(position)?.into_iter().next();
    let (from, mover) = (words.position(start), words.mover(start));
    if let Some(next) = choose(start) {
        let action = the_move(solved, words, start, &next);
        text += &format!(
            "\n\nFrom {from}, one way for {} to keep the draw is to {action}.",
            words.player(mover)
        );
    }
    if let Some(table) = replies_as_moves(solved, start, &choose) {
        text += &format!(
            " Here is how {} can answer each first move:\n\n{table}",
            words.player(1 - mover)
        );
    }
    text
}
