//! Numbers in symbols.

use super::Words;
use crate::engine::closed_form::numerals;
use crate::engine::term::Term;
use crate::report::explain::text::{italic, literal, number};
use winproof_verify::syntax::{Op, Question};

const XOR: &str = "⊕ is the *nim-sum*: write the numbers in binary and add them without carrying, \
    so that 5 ⊕ 3 is 101 ⊕ 011 = 110, which is 6";
const FLOOR: &str = "⌊*x*⌋ is *x* rounded down to a whole number";
const MOD: &str = "“mod” gives the remainder on division, so 14 mod 4 is 2";
const AND: &str = "*x* AND *y* has a binary 1 where both numbers have";
const OR: &str = "*x* OR *y* has a binary 1 where either number has";
const LOW: &str = "low(*x*) is the largest power of 2 that divides *x*, and low(0) is 0";
const HIGH: &str = "high(*x*) is the largest power of 2 that is at most *x*, and high(0) is 0";
const GCD: &str = "gcd is the greatest common divisor";

/// How tightly a piece holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Loose,
    Sum,
    Product,
    Whole,
}

impl Words<'_> {
    pub fn maths(&self, term: &Term) -> String {
        self.piece(term).0
    }

    /// In brackets unless it is a single symbol, or has brackets of its own.
    pub fn operand(&self, term: &Term) -> String {
        self.held(term, Grip::Whole)
    }

    fn held(&self, term: &Term, needed: Grip) -> String {
        match self.piece(term) {
            (text, grip) if grip >= needed => text,
            (text, _) => format!("({text})"),
        }
    }

    fn piece(&self, term: &Term) -> (String, Grip) {
        if let Some(body) = self.inlined(term) {
            return self.piece(&body);
        }
        match term {
            Term::Number(value) if *value < 0 => (number(*value), Grip::Sum),
            Term::Number(value) => (number(*value), Grip::Whole),
            Term::Variable(name) => match self.reading(name) {
                Some(meaning) => (meaning, Grip::Product),
                None => (italic(name), Grip::Whole),
            },
            Term::Named(name, _) => (literal(name), Grip::Whole),
            Term::Cell(indices) => {
                self.note_cells_as_numbers();
                (self.cell(indices), Grip::Product)
            }
            Term::Copies(both) => {
                let [count, size] = both.each_ref().map(|part| self.operand(part));
                (format!("{count} copies of {size}"), Grip::Loose)
            }
            Term::Call(definition, arguments) if !term.is_truth() => {
                (self.named(definition, arguments), Grip::Whole)
            }
            Term::Apply(op, operands) if !term.is_truth() => self.operation(*op, operands),
            Term::If(_) | Term::Bind(..) | Term::Ask(Question::Nim, _) if !term.is_truth() => {
                (self.number(term), Grip::Loose)
            }
            _ => (self.condition(term), Grip::Loose),
        }
    }

    fn operation(&self, op: Op, operands: &[Term]) -> (String, Grip) {
        let held = |index: usize, needed| self.held(&operands[index], needed);
        let between = |symbol: &str, note| {
            self.note_that(note);
            let each = operands.iter().map(|term| self.held(term, Grip::Product));
            (each.collect::<Vec<_>>().join(symbol), Grip::Loose)
        };
        let function = |name: &str, note: Option<&'static str>| {
            note.into_iter().for_each(|note| self.note_that(note));
            let each: Vec<String> = operands.iter().map(|term| self.maths(term)).collect();
            (format!("{name}({})", each.join(", ")), Grip::Whole)
        };
        let rounded = |text: String| {
            self.note_that(FLOOR);
            (format!("⌊{text}⌋"), Grip::Whole)
        };
        match op {
            Op::Add => (
                format!("{} + {}", held(0, Grip::Sum), held(1, Grip::Product)),
                Grip::Sum,
            ),
            Op::Subtract => (
                format!("{} − {}", held(0, Grip::Sum), held(1, Grip::Product)),
                Grip::Sum,
            ),
            Op::Negate => (format!("−{}", held(0, Grip::Product)), Grip::Sum),
            Op::Multiply => (self.product(&operands[0], &operands[1]), Grip::Product),
            Op::Divide => rounded(format!(
                "{}/{}",
                held(0, Grip::Product),
                held(1, Grip::Whole)
            )),
            Op::Isqrt => rounded(format!("√{}", held(0, Grip::Whole))),
            Op::Remainder => between(" mod ", MOD),
            Op::Pow => (self.power(&operands[0], &operands[1]), Grip::Product),
            Op::Abs => (format!("∣{}∣", held(0, Grip::Loose)), Grip::Whole),
            Op::Xor => between(" ⊕ ", XOR),
            Op::BitAnd => between(" AND ", AND),
            Op::BitOr => between(" OR ", OR),
            Op::Lowbit => function("low", Some(LOW)),
            Op::Highbit => function("high", Some(HIGH)),
            Op::Shift | Op::Lowest => {
                let numeration = &self.game.numeration;
                let digits = numerals::name(numeration);
                self.note_that(&match op {
        Op::Shift => format!("shift(*x*) is the number that you get by writing *x* in {digits} and putting a 0 after it"),
        _ => format!("lowest(*x*) is the place value of the last digit that is not 0 when *x* is written in {digits}; lowest(0) is 0"),
    });
                let lesson = numerals::lesson(numeration).replacen("In", "in", 1);
                self.note_that(lesson.trim_end_matches('.'));
                function(op.text(), None)
            }
            Op::Gcd => function("gcd", Some(GCD)),
            _ => function(op.text(), None),
        }
    }

    fn product(&self, a: &Term, b: &Term) -> String {
        let is_letter = |term: &Term| matches!(term, Term::Variable(name) if name.len() == 1);
        match (a, b) {
            _ if a == b => format!("{}²", self.held(a, Grip::Whole)),
            (Term::Apply(Op::Multiply, both), _) if both[1] == *b && is_letter(b) => {
                format!("{}²", self.product(&both[0], b))
            }
            (Term::Number(0..), _) if is_letter(b) => self.maths(a) + &self.maths(b),
            _ => format!(
                "{} × {}",
                self.held(a, Grip::Product),
                self.held(b, Grip::Product)
            ),
        }
    }

    fn power(&self, base: &Term, exponent: &Term) -> String {
        let base = self.held(base, Grip::Whole);
        let typed = match exponent {
            Term::Number(value) => value.to_string(),
            Term::Variable(name) if name.len() == 1 => name.to_string(),
            _ => "?".into(),
        };
        let raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱʲᵏᵐⁿ".chars().nth("0123456789ijkmn".find(c)?);
        match typed.chars().map(raised).collect::<Option<String>>() {
            Some(raised) => base + &raised,
            None => format!("({base} to the power {})", self.held(exponent, Grip::Whole)),
        }
    }
}
