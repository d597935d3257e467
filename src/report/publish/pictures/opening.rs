//! The first moves of the strategy: each move of the loser's, and the reply.

use super::canvas::{ACCENT, Canvas, INK, LINE, WARM, WIDTH, shortened};
use super::card::{Card, key};
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use crate::report::{marks, reply};
use crate::source::words::{grouped, player};
use winproof_verify::meaning::Position;
use winproof_verify::{Result, Winner};

const MOST_ROWS: usize = 10;
/// How many starts are searched for one that the strategy covers.
const MOST_TRIED: usize = 20;
/// No further move is drawn below this.
const LOWEST: f64 = 720.0;
const MARGIN: f64 = 6.0;
/// The line that the arrows to the moves branch from.
const TRUNK: f64 = 16.0;
/// The left edges of the moves and of the replies, and their width: side by side, or with each reply below.
const BESIDE: ([f64; 2], f64) = ([36.0, 248.0], 186.0);
const BELOW: ([f64; 2], f64) = ([36.0, 66.0], 368.0);

struct Opening<'a> {
    start: &'a Position,
    /// Where the replies begin: at the start, or after the first player's winning move.
    root: Position,
    options: Vec<Position>,
    is_drawn: bool,
}

pub fn opening(subject: &Subject) -> Result<Option<Picture>> {
    let Some(Opening {
        start,
        root,
        options,
        is_drawn,
    }) = first_covered(subject)
    else {
        return Ok(None);
    };
    let replies = if is_drawn {
        holding_replies(subject, &options)
    } else {
        Some(replies(subject, &root)?)
    };
    let Some(replies) = replies else {
        return Ok(None);
    };
    let game = subject.game;
    let loser = marks::seat_to_move(&game.layout, start) ^ usize::from(root != *start);
    let heading =
        |seat: usize, verb: &str| format!("{} {verb}", shortened(marks::player(game, seat), 16));

    let mut canvas = Canvas::default();
    let mut cards = vec![Card::start(game, start, WIDTH - 2.0 * MARGIN)];
    cards[0].draw(&mut canvas, (MARGIN, MARGIN), INK);
    let mut y = MARGIN + cards[0].height();
    if root != *start {
        canvas.arrow(&[(TRUNK, y), (TRUNK, y + 28.0)]);
        canvas.text(
            (30.0, y + 14.0),
            "start",
            ACCENT,
            &heading(1 - loser, "moves to"),
        );
        let card = Card::after(game, start, &root, WIDTH - 2.0 * MARGIN);
        card.draw(&mut canvas, (MARGIN, y + 28.0), ACCENT);
        y += 28.0 + card.height();
        cards.push(card);
    }

    let is_beside = !Card::after(game, start, &root, BESIDE.1).is_cramped();
    let width = if is_beside { BESIDE.1 } else { BELOW.1 };
    let mut headings = [heading(loser, "may move to"), heading(1 - loser, "replies")];
    if !is_beside {
        headings[1] += " below";
    }
    let [moves_at, replies_at] = BESIDE.0.map(|left| (left + BESIDE.1 / 2.0, y + 19.0));
    canvas.text(moves_at, "middle", WARM, &headings[0]);
    canvas.text(replies_at, "middle", ACCENT, &headings[1]);
    let trunk_top = y;
    let mut trunk_bottom = y;
    y += 32.0;
    let mut shown = 0;
    for (option, reply) in options.iter().zip(replies) {
        let pair = [
            Card::after(game, &root, option, width),
            match reply {
                Some(reply) => Card::after(game, option, &reply, width),
                None if subject.rules.options(option)?.1 == Some(Winner::Draw) => {
                    Card::words("it is a draw", width)
                }
                None => Card::words("has already won", width),
            },
        ];
        let height = if is_beside {
            pair[0].height().max(pair[1].height())
        } else {
            pair[0].height() + pair[1].height() + 2.0 * MARGIN
        };
        if shown > 0 && y + height > LOWEST {
            break;
        }
        trunk_bottom = if is_beside {
            draw_beside(&mut canvas, &pair, y + height / 2.0)
        } else {
            draw_below(&mut canvas, &pair, y)
        };
        cards.extend(pair);
        y += height + MARGIN;
        shown += 1;
    }
    canvas.path(&format!("M{TRUNK} {trunk_top:.1}V{trunk_bottom:.1}"), LINE);

    let mut caption = vec![match options.len() {
        count if count == shown => {
            "The strategy begins: every possible move, and its reply.".into()
        }
        count => format!(
            "The strategy begins: {shown} of the {} possible moves, each with its reply.",
            grouped(count)
        ),
    }];
    let loser = player(game, loser);
    if is_drawn {
        caption.push(format!(
            "After each reply, {loser} still cannot force a win."
        ));
    } else if game.players.is_none() {
        caption.push(format!(
            "Each reply leaves {loser} in a losing position again."
        ));
    }
    caption.extend(key(game, &cards));
    Ok(Some(canvas.finish("opening", y, caption.join(" "))))
}

/// The first start that has replies to show.
fn first_covered<'a>(subject: &Subject<'a>) -> Option<Opening<'a>> {
    let stated = &subject.verified.starts;
    let best = subject.opening_start();
    let best = stated.iter().find(|(position, _)| Some(position) == best);
    let mut tried = best.into_iter().chain(stated.iter().take(MOST_TRIED));
    tried.find_map(|(start, winner)| {
        let root = match winner {
            Winner::First => subject.winning_move(start)?,
            Winner::Second | Winner::Draw => start.clone(),
        };
        let is_drawn = *winner == Winner::Draw;
        let options = subject.options(&root)?;
        let is_covered = (is_drawn || subject.listed.contains(&root)) && !options.is_empty();
        is_covered.then_some(Opening {
            start,
            root,
            options,
            is_drawn,
        })
    })
}

/// The replies to the first options of a drawn position, if each can be found. A finished game needs none.
fn holding_replies(subject: &Subject, options: &[Position]) -> Option<Vec<Option<Position>>> {
    let reply_to = |option: &Position| {
        let replies = subject.options(option)?;
        if replies.is_empty() {
            return Some(None);
        }
        let best = reply::best(&subject.verified.facts, &subject.rules, replies);
        best.ok()?.map(Some)
    };
    options.iter().take(MOST_ROWS).map(reply_to).collect()
}

/// Draws a move and its reply, and returns the height at which they leave the trunk.
fn draw_beside(canvas: &mut Canvas, pair: &[Card; 2], middle: f64) -> f64 {
    let (lefts, width) = BESIDE;
    let tails = [TRUNK, lefts[0] + width + 2.0];
    for (i, (card, paint)) in pair.iter().zip([WARM, ACCENT]).enumerate() {
        canvas.arrow(&[(tails[i], middle), (lefts[i] - 1.0, middle)]);
        card.draw(canvas, (lefts[i], middle - card.height() / 2.0), paint);
    }
    middle
}

fn draw_below(canvas: &mut Canvas, [option, reply]: &[Card; 2], top: f64) -> f64 {
    let ([left, indented], _) = BELOW;
    let (middle, bottom) = (top + option.height() / 2.0, top + option.height());
    canvas.arrow(&[(TRUNK, middle), (left - 1.0, middle)]);
    option.draw(canvas, (left, top), WARM);
    let (elbow, level) = (left + 10.0, bottom + MARGIN / 2.0 + reply.height() / 2.0);
    canvas.arrow(&[(elbow, bottom), (elbow, level), (indented - 1.0, level)]);
    reply.draw(canvas, (indented, bottom + MARGIN / 2.0), ACCENT);
    middle
}

/// The first replies to the options of a listed position.
fn replies(subject: &Subject, position: &Position) -> Result<Vec<Option<Position>>> {
    for nodes in subject.strategies() {
        for (text, replies) in nodes {
            if subject.rules.read_position(text)? == *position {
                let target = |reply: &Option<u32>| {
                    reply.map(|node| subject.rules.read_position(&nodes[node as usize].0))
                };
                return replies
                    .iter()
                    .take(MOST_ROWS)
                    .map(|reply| target(reply).transpose())
                    .collect();
            }
        }
    }
    Ok(Vec::new())
}
