//! The nim-values of the first heaps.

use super::canvas::{ACCENT, Canvas, HIGHLIGHT, INK, LINE, WARM, WIDTH};
use crate::report::publish::Subject;
use crate::report::publish::document::Picture;
use crate::source::words::grouped;
use winproof_verify::Evidence;

const LEFT: f64 = 38.0;
const BASE: f64 = 180.0;
const TALLEST: f64 = 135.0;
/// Past this many heaps, bars with their values give way to dots.
const MOST_BARS: usize = 24;

const MOST_HEAPS: usize = 400;

/// From the heap `start` on, the values repeat every `length` heaps.
#[derive(Clone, Copy)]
struct Period {
    start: usize,
    length: usize,
}

pub fn values(subject: &Subject) -> Picture {
    let tables = subject
        .certificate
        .evidence
        .iter()
        .filter_map(|piece| match piece {
            Evidence::NimTable { values, period, .. } => Some((values.len(), *period)),
            _ => None,
        });
    let table = tables.max_by_key(|(listed, period)| (period.is_some(), *listed));
    let (listed, length) = table.unwrap_or((1, None));
    let shown = (listed - 1 + length.unwrap_or(0)).clamp(MOST_BARS, MOST_HEAPS);
    let values: Vec<i64> = (1..=shown as i64)
        .map_while(|size| subject.nim(size))
        .collect();
    let period = length.map(|length| Period {
        start: (listed - length).max(1),
        length,
    });
    plot(&values, period)
}

/// `values` starts with that of a heap of 1.
fn plot(values: &[i64], period: Option<Period>) -> Picture {
    let mut canvas = Canvas::default();
    let largest = values.iter().copied().max().unwrap_or(0).max(1);
    let (step, unit) = (
        (WIDTH - LEFT - 14.0) / values.len() as f64,
        (TALLEST / largest as f64).min(45.0),
    );
    let has_bars = values.len() <= MOST_BARS;
    let ticks = [1, 2, 10, 20, 50]
        .into_iter()
        .find(|every| values.len() / every <= if has_bars { 12 } else { 10 })
        .unwrap_or(100);
    let repeats = period.map(|period| mark(&mut canvas, period, values.len(), step));
    canvas.path(&format!("M{LEFT} {}H{}", BASE + 4.0, WIDTH - 10.0), LINE);
    for (size, value) in (1usize..).zip(values) {
        let (x, height) = (LEFT + step * (size as f64 - 0.5), unit * *value as f64);
        let paint = if *value == 0 { WARM } else { ACCENT };
        if has_bars {
            canvas.rectangle(
                (x - 0.38 * step, BASE - height),
                (0.76 * step, height + 3.0),
                paint,
            );
            canvas.text(
                (x, BASE - height - 10.0),
                "middle",
                paint,
                &value.to_string(),
            );
        } else {
            canvas.circle((x, BASE - height), (step * 0.6).clamp(1.3, 3.0), paint);
        }
        if size % ticks == 0 {
            canvas.text((x, BASE + 17.0), "middle", INK, &size.to_string());
        }
    }
    if !has_bars {
        for value in [0, largest] {
            canvas.text(
                (LEFT - 6.0, BASE - unit * value as f64),
                "end",
                INK,
                &value.to_string(),
            );
        }
    }
    canvas.text((6.0, 10.0), "start", INK, "nim-value");
    canvas.text(
        (WIDTH / 2.0, BASE + 37.0),
        "middle",
        INK,
        "size of the heap",
    );
    let caption = format!(
        "The nim-values of the heaps up to {}. A lone heap of value 0 is a losing position.{}",
        values.len(),
        repeats.unwrap_or_default()
    );
    canvas.finish("nim-values", BASE + 50.0, caption)
}

/// Shades the first period, rules off the later ones, and returns the words for the caption.
fn mark(canvas: &mut Canvas, Period { start, length }: Period, shown: usize, step: f64) -> String {
    let repeats = format!(
        " From heap {} on they repeat with period {}",
        grouped(start),
        grouped(length)
    );
    if start + length > shown + 1 {
        return format!("{repeats}, which is beyond this picture.");
    }
    let left_of = |size: usize| LEFT + step * (size - 1) as f64;
    let (top, bottom) = (21.0, BASE + 4.0);
    let width = step * length as f64;
    canvas.rectangle((left_of(start), top), (width, bottom - top), HIGHLIGHT);
    if width >= 8.0 {
        let rule = |size: usize| format!("M{:.1} {top}V{bottom}", left_of(size));
        let rules: String = (start..=shown + 1).step_by(length).map(rule).collect();
        canvas.path(&rules, &format!("stroke-dasharray=\"2 3\" {LINE}"));
    }
    let middle = (left_of(start) + width / 2.0).clamp(115.0, WIDTH - 45.0);
    canvas.text((middle, 10.0), "middle", INK, &format!("period {length}"));
    format!("{repeats}: the first period is shaded.")
}
