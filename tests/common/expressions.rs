//! Random expressions over the whole language. None can fail: divisors are positive, and values stay small.

use super::dice::Dice;

#[derive(Clone, Default)]
pub struct Scope {
    /// Variables and constants.
    pub names: Vec<String>,
    /// Definitions from two numbers to a number.
    pub functions: Vec<String>,
    /// Definitions from one number to a truth value.
    pub tests: Vec<String>,
    /// Whether to stay inside what automata can express.
    pub automatic: bool,
    /// How many indices a cell has, or 0 where there is none to read.
    pub indices: usize,
}

impl Scope {
    pub fn with(&self, name: &str) -> Scope {
        Scope {
            names: [&self.names[..], &[name.to_string()]].concat(),
            ..self.clone()
        }
    }

    /// A name that is not in scope.
    pub fn fresh(&self) -> String {
        format!("v{}", self.names.len())
    }

    pub fn atom(&self, dice: &mut Dice) -> String {
        if self.indices > 0 && dice.one_in(3) {
            let indices = Vec::from_iter((0..self.indices).map(|_| self.atom(dice)));
            format!("cell[{}]", indices.join(", "))
        } else if self.names.is_empty() || dice.one_in(3) {
            dice.between(0, 4).to_string()
        } else {
            dice.pick(&self.names)
        }
    }

    pub fn number(&self, dice: &mut Dice, depth: u32) -> String {
        if depth == 0 || dice.one_in(5) {
            return self.atom(dice);
        }
        let (a, b) = (self.number(dice, depth - 1), self.number(dice, depth - 1));
        match dice.between(0, if self.automatic { 9 } else { 14 }) {
            0 => format!("({a} + {b})"),
            1 => format!("({a} - {b})"),
            2 => format!("({} * {a})", dice.between(2, 3)),
            3 => format!("({a} {} {})", dice.pick(&["/", "%"]), dice.between(1, 4)),
            4 => format!(
                "{}({a}, {b})",
                dice.pick(&["min", "max", "xor", "bitand", "bitor"])
            ),
            5 => format!(
                "{}({a}, {b}, {})",
                dice.pick(&["min", "max", "xor"]),
                self.atom(dice)
            ),
            6 => format!("{}({a})", dice.pick(&["abs", "lowbit", "highbit"])),
            7 => format!("(if {} then {a} else {b})", self.condition(dice, depth - 1)),
            8 if !self.functions.is_empty() => format!("{}({a}, {b})", dice.pick(&self.functions)),
            8 | 9 => format!("(-{a} + {b})"),
            10 => format!("({a} % 7 * {b})"),
            11 => format!("({a} {} max(1, {b}))", dice.pick(&["/", "%"])),
            12 => dice.pick(&[format!("gcd({a}, {b})"), format!("isqrt({a})")]),
            13 => format!("pow({a} % 5 - 2, {b} % 3)"),
            _ => {
                let name = self.fresh();
                format!(
                    "(sum {name} in {}: {})",
                    self.range(dice),
                    self.with(&name).number(dice, depth - 1)
                )
            }
        }
    }

    pub fn condition(&self, dice: &mut Dice, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let (a, b) = (self.number(dice, inner), self.number(dice, inner));
        match dice.between(0, if depth == 0 { 5 } else { 11 }) {
            0..=2 => format!("{a} {} {b}", dice.pick(&["==", "!=", "<", "<=", ">", ">="])),
            3 => format!(
                "{a} {} {b} <= {}",
                dice.pick(&["<", "<=", "=="]),
                self.atom(dice)
            ),
            4 => format!("{a} in {}", self.range(dice)),
            5 if !self.tests.is_empty() => format!("{}({a})", dice.pick(&self.tests)),
            5 => format!("{a} % 2 == {}", dice.between(0, 1)),
            6 | 7 => {
                let (left, right) = (self.condition(dice, inner), self.condition(dice, inner));
                format!(
                    "({left} {} {right})",
                    dice.pick(&["and", "or", "implies", "iff"])
                )
            }
            8 => format!("(not {})", self.condition(dice, inner)),
            9 => format!(
                "(if {a} < {b} then {} else {})",
                self.condition(dice, inner),
                dice.pick(&["true", "false"])
            ),
            _ => {
                let (name, binder) = (self.fresh(), dice.pick(&["forall", "exists"]));
                format!(
                    "({binder} {name} in {}: {})",
                    self.range(dice),
                    self.with(&name).condition(dice, inner)
                )
            }
        }
    }

    /// A short range, which may be empty, repeat a value or start below 0.
    pub fn range(&self, dice: &mut Dice) -> String {
        match dice.between(0, 4) {
            0 => format!(
                "{{{}, {}, {}}}",
                dice.between(1, 4),
                dice.between(1, 4),
                self.atom(dice)
            ),
            1 => format!("{}..{}", dice.between(-1, 1), dice.between(1, 3)),
            2 if !self.functions.is_empty() => format!("0..min(6, {})", self.number(dice, 1)),
            _ => format!("1..min(9, {})", self.atom(dice)),
        }
    }
}
