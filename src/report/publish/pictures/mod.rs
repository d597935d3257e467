//! Pictures of the evidence, as SVG. Each has light colours of its own, and classes by which a page recolours it.

mod automaton;
mod map;
mod opening;
mod values;

pub use automaton::automaton;
pub use map::map;
pub use opening::opening;
pub use values::values;

use super::document::Picture;
use super::html::escape;

/// Narrow enough that the lettering can be read on a phone.
const WIDTH: f64 = 440.0;

const INK: &str = r##"class="ink" fill="#23201c""##;
const PANEL: &str = r##"class="panel" fill="#f6f0e4""##;
const ACCENT: &str = r##"class="accent" fill="#1d5f8a""##;
const WARM: &str = r##"class="warm" fill="#b4480f""##;
const LINE: &str = r##"class="line" fill="none" stroke="#6b645a""##;

type Point = (f64, f64);

#[derive(Default)]
struct Canvas {
    shapes: String,
}

impl Canvas {
    fn rectangle(&mut self, (x, y): Point, (width, height): Point, paint: &str) {
        self.shapes += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {paint}/>\n"
        );
    }

    fn circle(&mut self, (x, y): Point, radius: f64, paint: &str) {
        self.shapes +=
            &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {paint}/>\n");
    }

    fn path(&mut self, steps: &str, paint: &str) {
        self.shapes += &format!("<path d=\"{steps}\" {paint}/>\n");
    }

    /// `anchor` is `start`, `middle` or `end`. The point is halfway up the letters.
    fn text(&mut self, (x, y): Point, anchor: &str, paint: &str, text: &str) {
        let (y, text) = (y + 4.5, escape(text));
        self.shapes += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" {paint}>{text}</text>\n"
        );
    }

    /// A curve drawn towards `bend`, with a head at its end.
    fn arrow(&mut self, from: Point, bend: [Point; 2], (x, y): Point) {
        let [(x1, y1), (x2, y2)] = bend;
        self.path(
            &format!(
                "M{:.1} {:.1}C{x1:.1} {y1:.1} {x2:.1} {y2:.1} {x:.1} {y:.1}",
                from.0, from.1
            ),
            LINE,
        );
        let length = ((x - x2) * (x - x2) + (y - y2) * (y - y2)).sqrt();
        let (dx, dy) = (7.0 * (x2 - x) / length, 7.0 * (y2 - y) / length);
        let (left, right) = ((dx - dy / 2.0, dy + dx / 2.0), (dy, -dx));
        self.path(
            &format!(
                "M{x:.1} {y:.1}l{:.1} {:.1} {:.1} {:.1}z",
                left.0, left.1, right.0, right.1
            ),
            INK,
        );
    }

    fn finish(self, name: &'static str, height: f64, caption: String) -> Picture {
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height:.0}\" viewBox=\"0 0 {WIDTH} {height:.0}\" \
             role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" font-size=\"13\">\n\
             <rect width=\"100%\" height=\"100%\" class=\"paper\" fill=\"#fff\"/>\n{}</svg>\n",
            escape(&caption),
            self.shapes
        );
        Picture { name, svg, caption }
    }
}

/// Cuts text that would not fit.
fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}
