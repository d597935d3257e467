//! A row after each move of a game in which the winner keeps to an invariant.

use super::canvas::{Canvas, INK, WIDTH};
use super::card::{Card, key};
use crate::engine::invariant::Kept;
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use winproof_verify::Winner;

const MOST_MOVES: usize = 6;
const MARGIN: f64 = 6.0;
/// The room on the left for saying who has moved.
const LABEL: f64 = 80.0;

pub fn rounds(subject: &Subject) -> Option<Picture> {
    let is_won = |start: &Vec<i64>| subject.winner(start).is_some_and(|won| won != Winner::Draw);
    let start = subject.named_starts().into_iter().find(is_won)?;
    let mut is_winners_turn = subject.winner(&start)? == Winner::First;
    let width = WIDTH - LABEL - MARGIN;
    let mut cards = vec![Card::after(subject.game, &start, &start, width)];
    let mut labels = vec!["start"];
    let mut position = start;
    while cards.len() <= MOST_MOVES && subject.finished(&position).is_none() {
        let options = subject.options(&position)?;
        let evidence = &subject.certificate.evidence;
        let next = match is_winners_turn {
            true => subject
                .briefly(|rules| Kept::best_move(evidence, rules, &options, Winner::First))??,
            false => options[options.len() / 2].clone(),
        };
        cards.push(Card::after(subject.game, &position, &next, width));
        labels.push(if is_winners_turn { "winner" } else { "loser" });
        is_winners_turn = !is_winners_turn;
        position = next;
    }
    let mut canvas = Canvas::default();
    let mut y = MARGIN;
    for (card, label) in cards.iter().zip(labels) {
        canvas.text((MARGIN, y + card.height() / 2.0), "start", INK, label);
        card.draw(&mut canvas, (LABEL, y), INK);
        y += card.height() + MARGIN;
    }
    let mut caption =
        vec!["The first moves of a game. Each of the winner's leads into the set.".to_string()];
    caption.extend(key(subject.game, &cards));
    Some(canvas.finish("rounds", y, caption.join(" ")))
}
