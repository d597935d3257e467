//! The nim-values of the first heaps.

use super::{ACCENT, Canvas, INK, LINE, Picture, WARM, WIDTH};

const LEFT: f64 = 38.0;
const BASE: f64 = 170.0;
const TALLEST: f64 = 135.0;
/// Past this many heaps, bars with their values give way to dots.
const MOST_BARS: usize = 24;

/// `values` starts with that of a heap of 1.
pub fn values(values: &[i64]) -> Picture {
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
        "The nim-values of the heaps up to {}. A lone heap of value 0 is a losing position.",
        values.len()
    );
    canvas.finish("nim-values", BASE + 50.0, caption)
}
