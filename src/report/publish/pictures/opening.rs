//! The first moves of the strategy: each move of the loser's, and the reply.

use super::canvas::{ACCENT, Canvas, INK, LINE, WARM, WIDTH, shortened};
use super::card::Card;
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use crate::source::words::grouped;
use winproof_verify::Result;
use winproof_verify::meaning::Position;

const MOST_ROWS: usize = 10;
/// How many starts are searched for one that the strategy covers.
const MOST_TRIED: usize = 20;
/// No further move is drawn below this.
const LOWEST: f64 = 620.0;
const MARGIN: f64 = 6.0;
/// The line that the arrows to the moves branch from.
const TRUNK: f64 = 16.0;
const CARD: f64 = 186.0;
/// The left edges of the moves and of the replies.
const COLUMNS: [f64; 2] = [36.0, WIDTH - CARD - MARGIN];

pub fn opening(subject: &Subject) -> Result<Option<Picture>> {
    let stated = subject
        .verified
        .starts
        .iter()
        .take(MOST_TRIED)
        .map(|(position, _)| position);
    let found = subject
        .opening_start()
        .into_iter()
        .chain(stated)
        .find_map(|start| {
            // Where the first player wins, the strategy begins after the winning move.
            let root = if subject.listed.contains(start) {
                start.clone()
            } else {
                subject.winning_move(start)?
            };
            let options = subject
                .options(&root)
                .filter(|options| subject.listed.contains(&root) && !options.is_empty())?;
            Some((start, root, options))
        });
    let Some((start, root, options)) = found else {
        return Ok(None);
    };
    let replies = replies(subject, &root)?;

    let winner = usize::from(root == *start);
    let unnamed = ["First player".into(), "Second player".into()];
    let players = subject.game.players.as_ref().unwrap_or(&unnamed);
    let heading = |seat: usize, verb: &str| format!("{} {verb}", shortened(&players[seat], 16));

    let mut canvas = Canvas::default();
    let mut cards = vec![Card::position(subject, start, WIDTH - 2.0 * MARGIN)];
    cards[0].draw(&mut canvas, (MARGIN, MARGIN), INK);
    let mut y = MARGIN + cards[0].height();
    if root != *start {
        canvas.arrow(&[(TRUNK, y), (TRUNK, y + 28.0)]);
        canvas.text(
            (30.0, y + 14.0),
            "start",
            ACCENT,
            &heading(winner, "moves to"),
        );
        let card = Card::after(subject, start, &root, WIDTH - 2.0 * MARGIN);
        card.draw(&mut canvas, (MARGIN, y + 28.0), ACCENT);
        y += 28.0 + card.height();
        cards.push(card);
    }
    let (trunk_top, mut trunk_bottom) = (y, y);
    let [moves_at, replies_at] = COLUMNS.map(|left| (left + CARD / 2.0, y + 19.0));
    canvas.text(
        moves_at,
        "middle",
        WARM,
        &heading(1 - winner, "may move to"),
    );
    canvas.text(replies_at, "middle", ACCENT, &heading(winner, "replies"));
    y += 32.0;
    let mut shown = 0;
    for (option, reply) in options.iter().zip(replies) {
        let pair = [
            Card::after(subject, &root, option, CARD),
            match reply {
                Some(reply) => Card::after(subject, option, &reply, CARD),
                None => Card::words("has already won", CARD),
            },
        ];
        let height = pair[0].height().max(pair[1].height());
        if shown > 0 && y + height > LOWEST {
            break;
        }
        let middle = y + height / 2.0;
        let tails = [TRUNK, COLUMNS[0] + CARD + 2.0];
        for (i, (card, paint)) in pair.iter().zip([WARM, ACCENT]).enumerate() {
            canvas.arrow(&[(tails[i], middle), (COLUMNS[i] - 1.0, middle)]);
            card.draw(
                &mut canvas,
                (COLUMNS[i], middle - card.height() / 2.0),
                paint,
            );
        }
        cards.extend(pair);
        trunk_bottom = middle;
        y += height + MARGIN;
        shown += 1;
    }
    canvas.path(&format!("M{TRUNK} {trunk_top}V{trunk_bottom}"), LINE);

    let mut caption = vec![match options.len() {
        count if count == shown => {
            "The strategy begins: every possible move, and its reply.".into()
        }
        count => format!(
            "The strategy begins: {shown} of the {} possible moves, each with its reply.",
            grouped(count)
        ),
    }];
    if subject.game.players.is_none() {
        let loser = crate::source::words::player(subject.game, 1 - winner);
        caption.push(format!(
            "Each reply leaves {loser} in a losing position again."
        ));
    }
    caption.extend(cards.iter().find_map(Card::key));
    if cards.iter().any(|card| card.is_change) {
        caption.push("Of a long position, only what the move changed is shown.".into());
    }
    Ok(Some(canvas.finish("opening", y, caption.join(" "))))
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
