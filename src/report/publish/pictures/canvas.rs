//! SVG shapes. Each has light colours of its own, and a class by which a page recolours it.

use crate::report::publish::document::Picture;
use crate::report::publish::escape::html as escape;

/// Narrow enough that the lettering can be read on a phone.
pub const WIDTH: f64 = 440.0;
/// The width of a digit, which few letters exceed.
pub const LETTER: f64 = 7.3;
pub const LINE_HEIGHT: f64 = 17.0;
const HALF_A_LETTER: f64 = 4.5;

pub const INK: &str = r##"class="ink" fill="#23201c""##;
pub const PAPER: &str = r##"class="paper" fill="#fff""##;
pub const PANEL: &str = r##"class="panel" fill="#f6f0e4""##;
pub const ACCENT: &str = r##"class="accent" fill="#1d5f8a""##;
pub const WARM: &str = r##"class="warm" fill="#b4480f""##;
pub const LINE: &str = r##"class="line" fill="none" stroke="#6b645a""##;
/// Clear enough for light and for dark paper.
pub const HIGHLIGHT: &str = r##"fill="#e0a030" fill-opacity="0.35""##;

pub type Point = (f64, f64);

#[derive(Default)]
pub struct Canvas {
    shapes: String,
}

impl Canvas {
    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, paint: &str) {
        self.shapes += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {paint}/>\n"
        );
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, paint: &str) {
        self.shapes +=
            &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {paint}/>\n");
    }

    pub fn path(&mut self, steps: &str, paint: &str) {
        self.shapes += &format!("<path d=\"{steps}\" {paint}/>\n");
    }

    /// `anchor` is `start`, `middle` or `end`. The point is halfway up the letters.
    pub fn text(&mut self, (x, y): Point, anchor: &str, paint: &str, text: &str) {
        let (y, text) = (y + HALF_A_LETTER, escape(text));
        self.shapes += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" {paint}>{text}</text>\n"
        );
    }

    /// Letters of another size, around a point.
    pub fn sized_text(&mut self, (x, y): Point, size: f64, paint: &str, text: &str) {
        let paint = format!("font-size=\"{size:.1}\" {paint}");
        self.text((x, y + 0.35 * size - HALF_A_LETTER), "middle", &paint, text);
    }

    /// A line through two points or more, with round corners and a head at its end.
    pub fn arrow(&mut self, points: &[Point]) {
        let [(start_x, start_y), ..] = *points else {
            return;
        };
        let [.., before, (x, y)] = *points else {
            return;
        };
        let mut steps = format!("M{start_x:.1} {start_y:.1}");
        for around in points.windows(3) {
            let (x, y) = around[1];
            let (in_x, in_y) = towards(around[1], around[0], 6.0);
            let (out_x, out_y) = towards(around[1], around[2], 6.0);
            steps += &format!("L{in_x:.1} {in_y:.1}Q{x:.1} {y:.1} {out_x:.1} {out_y:.1}");
        }
        self.path(&format!("{steps}L{x:.1} {y:.1}"), LINE);
        let (back_x, back_y) = towards((x, y), before, 7.0);
        let (across_x, across_y) = ((y - back_y) / 2.0, (back_x - x) / 2.0);
        let head = format!(
            "M{x:.1} {y:.1}L{:.1} {:.1} {:.1} {:.1}z",
            back_x + across_x,
            back_y + across_y,
            back_x - across_x,
            back_y - across_y
        );
        self.path(&head, INK);
    }

    pub fn finish(self, name: &'static str, height: f64, caption: String) -> Picture {
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height:.0}\" viewBox=\"0 0 {WIDTH} {height:.0}\" \
             role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n\
             <rect width=\"100%\" height=\"100%\" {PAPER}/>\n{}</svg>\n",
            escape(&caption),
            self.shapes
        );
        Picture { name, svg, caption }
    }
}

/// The point at `distance` from `from` on the way to `to`.
fn towards(from: Point, to: Point, distance: f64) -> Point {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let part = distance / across.hypot(down);
    (from.0 + part * across, from.1 + part * down)
}

/// Cuts a name that would not fit.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// Fills lines of at most `most` characters, breaking between the items where it can.
pub fn wrapped(items: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let letters: Vec<char> = item.chars().collect();
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + letters.len() <= most => {
                *line += &format!(" {item}");
            }
            _ => lines.extend(letters.chunks(most).map(String::from_iter)),
        }
    }
    lines
}
