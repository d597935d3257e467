//! What each built-in operator does to numbers. Truth values are 0 and 1.

use crate::error::{Result, Span, exact, require, undecided};
use crate::syntax::{Domain, Op};

/// Applies an operator. One that has a single operand ignores `b`.
#[inline(always)]
pub fn arithmetic(op: Op, mut a: i64, mut b: i64, span: &Span) -> Result<i64> {
    match op.domain() {
        Domain::Truths | Domain::Integers => {}
        Domain::Naturals | Domain::Numerals => {
            a = a.max(0);
            b = b.max(0);
        }
        Domain::Divisor => require!(
            b >= 1,
            *span,
            Divisor,
            "the divisor is {b}, but must be 1 or more"
        ),
        Domain::Exponent => require!(
            b >= 0,
            *span,
            Other,
            "the exponent is {b}, but must be 0 or more"
        ),
    }
    let value = match op {
        Op::Iff => Some(i64::from(a == b)),
        Op::Implies => Some(i64::from(a <= b)),
        Op::Not => Some(1 - a),
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Divide => Some(a.div_euclid(b)),
        Op::Remainder => Some(a.rem_euclid(b)),
        Op::Negate => a.checked_neg(),
        Op::Abs => a.checked_abs(),
        Op::Min | Op::And => Some(a.min(b)),
        Op::Max | Op::Or => Some(a.max(b)),
        Op::Xor => Some(a ^ b),
        Op::BitAnd => Some(a & b),
        Op::BitOr => Some(a | b),
        Op::Gcd => i64::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
        Op::Pow => power(a, b),
        Op::Isqrt => Some(a.isqrt()),
        Op::Lowbit => Some(a & -a),
        Op::Highbit => Some(a.checked_ilog2().map_or(0, |place| 1 << place)),
        Op::Shift | Op::Lowest => {
            return undecided(*span, "the digits of a number depend on the game");
        }
    };
    exact(value, *span)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64, only the powers of 0, 1 and -1 fit, and they depend on the exponent's parity alone.
    let exponent = exponent.min(64 + exponent % 2);
    base.checked_pow(u32::try_from(exponent).ok()?)
}
