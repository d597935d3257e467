//! The operators, functions and questions that are built in, for the parser and the printer to share.

use crate::winner::Winner;
use std::cmp::Ordering;

/// Declares an enum together with the spelling of each variant.
macro_rules! spelt {
    ($name:ident: $($variant:ident $text:literal),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            pub fn text(self) -> &'static str {
                match self { $($name::$variant => $text),+ }
            }

            pub fn from_text(text: &str) -> Option<$name> {
                $name::ALL.iter().copied().find(|item| item.text() == text)
            }
        }
    };
}

spelt!(Question: Losing "losing", Winning "winning", Drawn "drawn", Nim "nim", Periodic "periodic");
spelt!(Binder: Forall "forall", Exists "exists", Sum "sum");
spelt!(Comparison: Equal "==", Unequal "!=", Less "<", AtMost "<=", Greater ">", AtLeast ">=");

/// How an operator is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Between two operands. A higher number binds more tightly.
    Infix(u8),
    Prefix,
    /// A function of so many numbers.
    Function(usize),
    /// A function of two or more numbers, which are combined from the left.
    Fold,
}

/// What an operator works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Truths,
    Integers,
    /// A negative operand is read as 0.
    Naturals,
    /// The same, and it works on the digits in the game's numeration.
    Numerals,
    /// The second operand is 1 or more.
    Divisor,
    /// The second operand is 0 or more.
    Exponent,
}

macro_rules! operators {
    ($($variant:ident $text:literal $form:expr, $domain:ident;)+) => {
        spelt!(Op: $($variant $text),+);

        impl Op {
            pub fn form(self) -> Form {
                use Form::*;
                match self { $(Op::$variant => $form),+ }
            }

            #[inline]
            pub fn domain(self) -> Domain {
                match self { $(Op::$variant => Domain::$domain),+ }
            }
        }
    };
}

operators! {
    Iff       "iff"     Infix(1),    Truths;
    Implies   "implies" Infix(2),    Truths;
    Or        "or"      Infix(3),    Truths;
    And       "and"     Infix(4),    Truths;
    Not       "not"     Prefix,      Truths;
    Add       "+"       Infix(6),    Integers;
    Subtract  "-"       Infix(6),    Integers;
    Multiply  "*"       Infix(7),    Integers;
    Divide    "/"       Infix(7),    Divisor;
    Remainder "%"       Infix(7),    Divisor;
    Negate    "-"       Prefix,      Integers;
    Min       "min"     Fold,        Integers;
    Max       "max"     Fold,        Integers;
    Xor       "xor"     Fold,        Naturals;
    BitAnd    "bitand"  Fold,        Naturals;
    BitOr     "bitor"   Fold,        Naturals;
    Gcd       "gcd"     Fold,        Integers;
    Pow       "pow"     Function(2), Exponent;
    Abs       "abs"     Function(1), Integers;
    Isqrt     "isqrt"   Function(1), Naturals;
    Lowbit    "lowbit"  Function(1), Naturals;
    Highbit   "highbit" Function(1), Naturals;
    Shift     "shift"   Function(1), Numerals;
    Lowest    "lowest"  Function(1), Numerals;
}

impl Op {
    /// How tightly the operator binds between two operands, if it can stand there.
    pub fn precedence(self) -> Option<u8> {
        match self.form() {
            Form::Infix(precedence) => Some(precedence),
            Form::Prefix | Form::Function(_) | Form::Fold => None,
        }
    }
}

impl Question {
    /// The winner that makes the answer true, if the question is about a position.
    pub fn winner(self) -> Option<Winner> {
        match self {
            Question::Losing => Some(Winner::Second),
            Question::Winning => Some(Winner::First),
            Question::Drawn => Some(Winner::Draw),
            Question::Nim | Question::Periodic => None,
        }
    }
}

impl Comparison {
    pub const PRECEDENCE: u8 = 5;

    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}
