//! The first moves of the strategy: each move of the loser's, and the reply.

use super::{ACCENT, Canvas, INK, LINE, PANEL, Picture, WARM, WIDTH, shortened};
use crate::report::publish::Subject;
use crate::source::words::grouped;
use winproof_verify::meaning::Position;
use winproof_verify::{Result, Winner};

const MOST_ROWS: usize = 10;
/// How many starts are searched for one that the strategy covers.
const MOST_TRIED: usize = 20;
const BOX: (f64, f64) = (186.0, 26.0);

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

    let mut canvas = Canvas::default();
    let label = |canvas: &mut Canvas, (x, y): (f64, f64), paint: &str, text: &str| {
        canvas.rectangle((x, y - BOX.1 / 2.0), BOX, &format!("rx=\"6\" {PANEL}"));
        canvas.text((x + BOX.0 / 2.0, y), "middle", paint, &shortened(text, 28));
    };
    let arrow = |canvas: &mut Canvas, from: f64, to: f64, y: f64| {
        canvas.arrow((from, y), [(from, y); 2], (to, y))
    };
    let (right, winner) = (WIDTH - BOX.0 - 6.0, usize::from(root == *start));
    let players = subject
        .game
        .players
        .clone()
        .unwrap_or(["First player".into(), "Second player".into()]);
    let heading = |seat: usize, verb: &str| format!("{} {verb}", shortened(&players[seat], 16));
    label(&mut canvas, (6.0, 20.0), INK, &subject.spell(start));
    let mut y = 20.0;
    if root != *start {
        canvas.arrow((16.0, 33.0), [(16.0, 33.0); 2], (16.0, 61.0));
        canvas.text((30.0, 47.0), "start", ACCENT, &heading(winner, "moves to"));
        y = 74.0;
        label(&mut canvas, (6.0, y), ACCENT, &subject.spell(&root));
    }
    let trunk = y + BOX.1 / 2.0;
    y += 32.0;
    canvas.text(
        (36.0 + BOX.0 / 2.0, y),
        "middle",
        WARM,
        &heading(1 - winner, "may move to"),
    );
    canvas.text(
        (right + BOX.0 / 2.0, y),
        "middle",
        ACCENT,
        &heading(winner, "replies"),
    );
    y -= 6.0;
    for (option, reply) in options.iter().zip(replies).take(MOST_ROWS) {
        y += 32.0;
        arrow(&mut canvas, 16.0, 35.0, y);
        label(&mut canvas, (36.0, y), WARM, &subject.spell(option));
        arrow(&mut canvas, 38.0 + BOX.0, right - 1.0, y);
        label(
            &mut canvas,
            (right, y),
            ACCENT,
            &reply.map_or("has already won".into(), |reply| subject.spell(&reply)),
        );
    }
    canvas.path(&format!("M16 {trunk}V{y}"), LINE);

    let loser = [Winner::Second, Winner::First][winner];
    let mut caption = match options.len() {
        ..=MOST_ROWS => "The strategy begins: every possible move, and its reply.".to_string(),
        count => {
            format!(
                "The strategy begins: {MOST_ROWS} of the {} possible moves, each with its reply.",
                grouped(count)
            )
        }
    };
    if subject.game.players.is_none() {
        caption += &format!(
            " Each reply leaves {} in a losing position again.",
            subject.player(loser)
        );
    }
    if subject.spell(&root).contains('×') {
        caption += " 4×5 stands for four heaps of 5.";
    }
    Ok(Some(canvas.finish("opening", y + 22.0, caption)))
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
