//! One position in a picture.

use super::canvas::{Canvas, LETTER, LINE_HEIGHT, PANEL, Point, wrapped};
use crate::report::publish::Subject;
use crate::source::words::counted;
use winproof_verify::syntax::Collection;

/// A position that needs more lines than this is shown by what changed in it.
const FEW_LINES: usize = 2;
const MOST_LINES: usize = 8;
const MARGIN: f64 = 4.5;

pub struct Card {
    lines: Vec<String>,
    width: f64,
    pub is_change: bool,
}

impl Card {
    pub fn words(text: &str, width: f64) -> Card {
        Card::of(text.split(' ').map(String::from).collect(), width)
    }

    pub fn position(subject: &Subject, position: &[i64], width: f64) -> Card {
        match subject.game.layout.collection {
            Collection::None => {
                Card::of(named(&subject.game.layout.state, position, |_| true), width)
            }
            _ if position.is_empty() => Card::words("no heaps", width),
            _ => Card::words(&subject.spell(position), width),
        }
    }

    /// The position `to`, or only how it differs from `from` if it is long.
    pub fn after(subject: &Subject, from: &[i64], to: &[i64], width: f64) -> Card {
        let whole = Card::position(subject, to, width);
        if whole.lines.len() <= FEW_LINES || from == to {
            return whole;
        }
        let change = match subject.game.layout.collection {
            Collection::None => Card::of(
                named(&subject.game.layout.state, to, |i| from[i] != to[i]),
                width,
            ),
            _ => Card::words(&format!("{} → {}", lost(from, to), lost(to, from)), width),
        };
        Card {
            is_change: true,
            ..change
        }
    }

    fn of(items: Vec<String>, width: f64) -> Card {
        let mut lines = wrapped(items, ((width - MARGIN) / LETTER) as usize);
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES - 2..lines.len() - 1, ["…".to_string()]);
        }
        Card {
            lines,
            width,
            is_change: false,
        }
    }

    pub fn height(&self) -> f64 {
        LINE_HEIGHT * self.lines.len() as f64 + 2.0 * MARGIN
    }

    /// Explains the first `4×5` on the card, if it has one.
    pub fn key(&self) -> Option<String> {
        let mut words = self.lines.iter().flat_map(|line| line.split(' '));
        let (count, size) = words.find_map(|word| word.split_once('×'))?;
        let heaps = counted(count.parse::<usize>().ok()?, "heap", "heaps");
        Some(format!("{count}×{size} stands for {heaps} of {size}."))
    }

    pub fn draw(&self, canvas: &mut Canvas, (left, top): Point, paint: &str) {
        let size = (self.width, self.height());
        canvas.rectangle((left, top), size, &format!("rx=\"6\" {PANEL}"));
        for (i, line) in self.lines.iter().enumerate() {
            let y = top + MARGIN + LINE_HEIGHT * (i as f64 + 0.5);
            canvas.text((left + self.width / 2.0, y), "middle", paint, line);
        }
    }
}

/// `n = 17,` and `last = 2`, of the variables that are wanted.
fn named(names: &[String], values: &[i64], is_wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let wanted = (0..names.len()).filter(|i| is_wanted(*i));
    let mut items: Vec<String> = wanted
        .map(|i| format!("{} = {},", names[i], values[i]))
        .collect();
    items.last_mut().map(String::pop);
    items
}

/// The heaps of `from` that `to` lacks. Both are in ascending order.
fn lost(from: &[i64], to: &[i64]) -> String {
    let mut kept = to.iter().peekable();
    let mut gone = Vec::new();
    for size in from {
        while kept.next_if(|other| *other < size).is_some() {}
        if kept.next_if_eq(&size).is_none() {
            gone.push(size.to_string());
        }
    }
    if gone.is_empty() {
        "nothing".into()
    } else {
        gone.join(" ")
    }
}
