//! The lengths of random play as a histogram, in text and in SVG.

use crate::engine::random::Lengths;

const MOST_BARS: usize = 40;
/// A length this much less likely than the likeliest would get no visible bar, so the ends are trimmed to it.
const VISIBLE: f64 = 1e-4;

/// Some consecutive lengths, and their probability.
struct Bar {
    label: String,
    probability: f64,
}

fn highest(probabilities: impl Iterator<Item = f64>) -> f64 {
    probabilities.fold(0.0, f64::max)
}

fn bars(play: &Lengths) -> Vec<Bar> {
    let floor = VISIBLE * highest(play.lengths.values().copied());
    let visible: Vec<usize> = play
        .lengths
        .iter()
        .filter(|(_, p)| **p >= floor)
        .map(|(moves, _)| *moves)
        .collect();
    let (Some(&first), Some(&last)) = (visible.first(), visible.last()) else {
        return Vec::new();
    };
    let width = (last - first + 1).div_ceil(MOST_BARS);
    let bar = |from: usize| Bar {
        label: if width == 1 {
            from.to_string()
        } else {
            format!("{from}–{}", from + width - 1)
        },
        probability: play
            .lengths
            .range(from..from + width)
            .fold(0.0, |sum, (_, p)| sum + p),
    };
    (first..=last).step_by(width).map(bar).collect()
}

/// One line for each bar, under a heading. It is empty if no game ends.
pub fn text(play: &Lengths) -> String {
    let bars = bars(play);
    let Some(last) = bars.last() else {
        return String::new();
    };
    let (width, top) = (
        last.label.chars().count().max(5),
        highest(bars.iter().map(|bar| bar.probability)),
    );
    let mut text = format!("{:>width$}  probability\n", "moves");
    for Bar { label, probability } in &bars {
        let eighths = (probability / top * 8.0 * 48.0).round() as usize;
        let drawn = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        text += format!("{label:>width$}  {probability:.8}  {drawn}").trim_end();
        text.push('\n');
    }
    text
}

/// A picture that stands alone, narrow enough to read on a phone.
pub fn svg(play: &Lengths) -> String {
    const LEFT: f64 = 56.0;
    const BASE: f64 = 270.0;
    const WIDTH: f64 = 410.0;
    const HEIGHT: f64 = 230.0;
    let heading = match play.mean {
        Some(mean) => format!("Random play lasts {mean:.2} moves on average"),
        None => format!(
            "Random play never ends in {:.2}% of games",
            100.0 * play.endless
        ),
    };
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>\n")
    };
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 480 320\" role=\"img\" \
             font-family=\"sans-serif\" font-size=\"14\" fill=\"#222\">\n<title>{heading}</title>\n\
             <path d=\"M0 0h480v320H0z\" fill=\"#fff\"/>\n"
    );
    svg += &text(LEFT + WIDTH / 2.0, 20.0, "middle", &heading);
    svg += &text(LEFT + WIDTH / 2.0, BASE + 42.0, "middle", "moves");

    let bars = bars(play);
    let top = 100.0 * highest(bars.iter().map(|bar| bar.probability));
    let tick = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .find(|tick| top <= 5.0 * tick)
        .unwrap_or(20.0);
    let ticks = (top / tick).ceil().clamp(1.0, 5.0);
    for line in (0..=ticks as u8).map(f64::from) {
        let (y, decimals) = (BASE - HEIGHT * line / ticks, usize::from(tick < 1.0));
        svg += &format!("<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#ddd\"/>\n");
        svg += &text(
            LEFT - 8.0,
            y + 5.0,
            "end",
            &format!("{:.decimals$}%", line * tick),
        );
    }
    let pitch = WIDTH / bars.len().max(8) as f64;
    let label_every = bars.last().map_or(1.0, |bar| {
        ((bar.label.chars().count() * 9 + 8) as f64 / pitch).ceil()
    });
    for (i, Bar { label, probability }) in bars.iter().enumerate() {
        let (x, height) = (
            LEFT + pitch * i as f64,
            HEIGHT * 100.0 * probability / (tick * ticks),
        );
        svg += &format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\" fill=\"#3b7dd8\">\
                 <title>{label}: {:.2}%</title></rect>\n",
            x + 0.1 * pitch,
            BASE - height,
            0.8 * pitch,
            100.0 * probability
        );
        if i.is_multiple_of(label_every as usize) {
            svg += &text(x + pitch / 2.0, BASE + 20.0, "middle", label);
        }
    }
    svg + "</svg>\n"
}
