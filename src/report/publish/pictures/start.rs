//! The rows or boards that play starts from. This picture is outside the spoiler, so it says nothing of who wins.

use super::canvas::{Canvas, INK, WIDTH};
use super::card::{Card, key};
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use crate::source::words::grouped;

const MOST_STARTS: usize = 6;
/// No further start is drawn below this.
const LOWEST: f64 = 440.0;
const MARGIN: f64 = 6.0;

pub fn start(subject: &Subject) -> Option<Picture> {
    let starts = &subject.verified.starts;
    if !subject.game.layout.has_cells() || starts.is_empty() {
        return None;
    }
    let cards_of = |width: f64| -> Vec<Card> {
        let first = starts.iter().take(MOST_STARTS);
        first
            .map(|(position, _)| Card::start(subject.game, position, width))
            .collect()
    };
    let narrow = |in_line: usize| (WIDTH - MARGIN) / in_line as f64 - MARGIN;
    let fits = |in_line: &usize| !cards_of(narrow(*in_line)).iter().any(Card::is_cramped);
    let in_line = (2..=starts.len().min(3)).rev().find(fits).unwrap_or(1);
    let cards = cards_of(narrow(in_line));

    let mut canvas = Canvas::default();
    let mut y = MARGIN;
    let mut shown = 0;
    for line in cards.chunks(in_line) {
        let height = line.iter().map(Card::height).fold(0.0, f64::max);
        if shown > 0 && y + height > LOWEST {
            break;
        }
        for (i, card) in line.iter().enumerate() {
            let left = MARGIN + (narrow(in_line) + MARGIN) * i as f64;
            card.draw(&mut canvas, (left, y), INK);
        }
        y += height + MARGIN;
        shown += line.len();
    }
    let mut caption = vec![match starts.len() {
        1 => "The start.".into(),
        count if count == shown => format!("The {count} starts."),
        count => format!("The first {shown} of the {} starts.", grouped(count)),
    }];
    caption.extend(key(subject.game, &cards[..shown]));
    Some(canvas.finish("start", y, caption.join(" ")))
}
