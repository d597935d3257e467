//! A map of the small losing positions.

use super::canvas::{ACCENT, Canvas, INK, PANEL, WIDTH, shortened};
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use std::collections::BTreeSet;
use winproof_verify::syntax::Collection;

const CORNER: (f64, f64) = (48.0, 10.0);
const SPAN: f64 = WIDTH - 72.0;
/// How far to look for a third size that makes a losing position.
const DEPTH: i64 = 128;
/// Fewer marks than this make no picture.
const FEWEST: usize = 4;
/// From cool to warm, each visible on light and on dark paper.
const RAMP: [[usize; 3]; 5] = [
    [96, 165, 205],
    [42, 157, 120],
    [226, 180, 40],
    [226, 106, 44],
    [176, 48, 120],
];

pub fn map(subject: &Subject) -> Option<Picture> {
    let layout = &subject.game.layout;
    if !layout.has_totals() || layout.mover.is_some() {
        return None;
    }
    let is_complete = subject.verified.facts.settles_every_position();
    let note = if is_complete {
        ""
    } else {
        " Only what the certificate states is marked, so a blank may be losing too."
    };
    let arity = layout.width().unwrap_or(2);
    let name = |i: usize| match layout.collection {
        Collection::None => shortened(&layout.state[i], 24),
        _ => ["one heap", "another heap", "a third heap"][i].to_string(),
    };
    if arity == 1 {
        return strip(subject, note);
    }
    let least = *layout.entries().start();
    let largest_listed = subject
        .listed
        .iter()
        .filter(|position| position.len() <= arity)
        .flat_map(|position| position.iter().take(2))
        .max();
    let side = match largest_listed {
        Some(largest) if !is_complete && subject.nim(1).is_none() => {
            largest.saturating_add(1 - least).clamp(8, 32)
        }
        _ => 32,
    };
    let depth = if arity > 2 {
        least..least + DEPTH
    } else {
        least..least + 1
    };
    let third = |x: i64, y: i64| {
        depth.clone().find(|z| {
            subject.is_losing(
                &[x, y, *z]
                    .into_iter()
                    .chain(std::iter::repeat(least))
                    .take(arity)
                    .collect::<Vec<_>>(),
            )
        })
    };
    if arity > 8 {
        return None;
    }
    let cells = (0..side * side).map(|cell| (cell % side, cell / side));
    let marks: Vec<(i64, i64, i64)> = cells
        .filter_map(|(x, y)| Some((x, y, third(least + x, least + y)?)))
        .collect();
    if marks.len() < FEWEST {
        return None;
    }

    let (mut canvas, step) = (Canvas::default(), SPAN / side as f64);
    let thirds: Vec<i64> = marks
        .iter()
        .map(|mark| mark.2)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    canvas.rectangle(CORNER, (SPAN, SPAN), PANEL);
    for (rank, z) in thirds.iter().enumerate() {
        let square = |(x, y, _): &(i64, i64, i64)| {
            let (left, top) = (
                CORNER.0 + step * *x as f64 + 0.5,
                CORNER.1 + SPAN - step * (y + 1) as f64 + 0.5,
            );
            format!("M{left:.1} {top:.1}h{0:.1}v{0:.1}h-{0:.1}z", step - 1.0)
        };
        let paint = if arity > 2 {
            colour(rank, thirds.len())
        } else {
            ACCENT.into()
        };
        canvas.path(
            &marks
                .iter()
                .filter(|mark| mark.2 == *z)
                .map(square)
                .collect::<String>(),
            &paint,
        );
    }
    let bottom = CORNER.1 + SPAN;
    for i in (0..side).filter(|i| *i == 0 || (i + least) % 4 == 0) {
        let (along, size) = (step * (i as f64 + 0.5), (i + least).to_string());
        canvas.text((CORNER.0 + along, bottom + 11.0), "middle", INK, &size);
        canvas.text((CORNER.0 - 5.0, bottom - along), "end", INK, &size);
    }
    canvas.text(
        (CORNER.0 + SPAN / 2.0, bottom + 30.0),
        "middle",
        INK,
        &name(0),
    );
    canvas.text(
        (-CORNER.1 - SPAN / 2.0, 12.0),
        "middle",
        &format!("transform=\"rotate(-90)\" {INK}"),
        &name(1),
    );
    if arity == 2 {
        return Some(canvas.finish(
            "map",
            bottom + 44.0,
            format!("Each square is a losing position of two sizes.{note}"),
        ));
    }
    legend(&mut canvas, &thirds, bottom + 48.0);
    let others = if arity > 3 {
        format!(" The other sizes are {least}.")
    } else {
        String::new()
    };
    let caption = format!(
        "A square is coloured when some size of {}, up to {}, makes a losing position. The colour gives the least such size.{others}{note}",
        name(2),
        depth.end - 1
    );
    Some(canvas.finish("map", bottom + 88.0, caption))
}

fn colour(rank: usize, count: usize) -> String {
    let along = 100 * (RAMP.len() - 1) * rank / (count - 1).max(1);
    let (from, to, part) = (RAMP[along / 100], RAMP[along.div_ceil(100)], along % 100);
    let [red, green, blue] = [0, 1, 2].map(|i| (from[i] * (100 - part) + to[i] * part) / 100);
    format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"")
}

fn legend(canvas: &mut Canvas, sizes: &[i64], top: f64) {
    let step = SPAN / sizes.len() as f64;
    for (rank, size) in sizes.iter().enumerate() {
        let left = CORNER.0 + step * rank as f64;
        canvas.rectangle((left, top), (step, 12.0), &colour(rank, sizes.len()));
        if rank % sizes.len().div_ceil(10) == 0 {
            canvas.text(
                (left + step / 2.0, top + 24.0),
                "middle",
                INK,
                &size.to_string(),
            );
        }
    }
}

/// Positions of one number, in rows of twelve.
fn strip(subject: &Subject, note: &str) -> Option<Picture> {
    let losing: Vec<i64> = (0..120)
        .filter(|size| subject.is_losing(&[*size]))
        .collect();
    let rows = losing.last().filter(|_| losing.len() >= FEWEST)? / 12 + 1;
    let mut canvas = Canvas::default();
    for size in 0..12 * rows {
        let (x, y) = (
            5.0 + 36.0 * (size % 12) as f64,
            5.0 + 28.0 * (size / 12) as f64,
        );
        let (paint, lettering) = if losing.contains(&size) {
            (ACCENT, PANEL)
        } else {
            (PANEL, INK)
        };
        canvas.rectangle((x, y), (34.0, 26.0), paint);
        canvas.text((x + 17.0, y + 13.0), "middle", lettering, &size.to_string());
    }
    Some(canvas.finish(
        "map",
        8.0 + 28.0 * rows as f64,
        format!("The losing positions are highlighted.{note}"),
    ))
}
