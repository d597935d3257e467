//! TeX formulas, as MathML and as Typst. Both are written from one tree, so a formula is right in both or in neither.

mod fonts;
mod mathml;
mod read;
mod term;
mod typst;

pub use read::on_one_line;

use term::Term;

pub struct Formula {
    /// On one line, with no comments.
    pub tex: String,
    pub is_display: bool,
    terms: Vec<Term>,
}

/// In ems. A formula that fits a phone's line is never broken.
const NARROW: f64 = 14.0;

impl Formula {
    /// `None` if the TeX is not understood, and so should be shown as it was typed.
    pub fn read(tex: &str, is_display: bool) -> Option<Formula> {
        let tex = on_one_line(tex);
        let terms = read::terms(&tex).filter(|terms| !terms.is_empty())?;
        Some(Formula {
            tex,
            is_display,
            terms,
        })
    }

    /// Browsers break no line inside `<math>`, so a long formula is several. It keeps the `punctuation` after it.
    pub fn html(&self, punctuation: &str) -> String {
        let pieces = self.pieces();
        let element = |piece: &&[Term]| {
            let math = mathml::write(piece, self.is_display);
            match term::width(piece) {
                ..=NARROW => math,
                width => format!("<span class=\"long\" style=\"--ems: {width:.0}\">{math}</span>"),
            }
        };
        let mut elements: Vec<String> = pieces.iter().map(element).collect();
        if let Some(last) = elements.last_mut().filter(|_| !punctuation.is_empty()) {
            *last = format!("<span class=\"unbroken\">{last}{punctuation}</span>");
        }
        if self.is_display {
            format!("<span class=\"display\">{}</span>", elements.join("<wbr>"))
        } else {
            elements.join("<wbr>")
        }
    }

    /// `fit` and `long-formula` are in the template.
    pub fn typst(&self) -> String {
        let pieces = self.pieces();
        let is_short = term::width(&self.terms) <= 2.0 * NARROW;
        let fitted = |piece: &&[Term]| match self.is_display {
            true => format!("#fit($display({} \"\")$);", typst::write(piece)),
            false => format!("#fit(${} \"\"$);", typst::write(piece)),
        };
        let broken = || {
            let fitted: Vec<String> = pieces.iter().map(fitted).collect();
            fitted.join("#sym.zws;")
        };
        match (is_short, self.is_display) {
            (true, true) => format!("$ {} $", typst::write(&self.terms)),
            (true, false) => format!("${}$", typst::write(&self.terms)),
            (false, true) => format!("#long-formula[{}];", broken()),
            (false, false) => broken(),
        }
    }

    /// An estimate, in ems, of the widest part that cannot be broken.
    pub fn least_width(&self) -> f64 {
        let widths = self.pieces().into_iter().map(term::width);
        widths.fold(0.0, f64::max)
    }

    fn pieces(&self) -> Vec<&[Term]> {
        if term::width(&self.terms) <= NARROW {
            return vec![&self.terms];
        }
        term::pieces(&self.terms)
    }
}

#[cfg(test)]
mod tests;
