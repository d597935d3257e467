//! The solver's own arithmetic. It shares no code with the verifier's, so that a mistake in either shows.

use winproof_verify::syntax::Op;
use winproof_verify::{Error, Fault, Span};

/// Applies an operator, or gives `None` if that is an error. One that has a single operand ignores `b`.
#[inline(always)]
pub fn apply(op: Op, a: i64, b: i64) -> Option<i64> {
    let bits = |number: i64| u64::try_from(number).unwrap_or(0);
    let (x, y) = (bits(a), bits(b));
    match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Divide => (b > 0).then(|| a / b - i64::from(a % b < 0)),
        Op::Remainder => (b > 0).then(|| if a % b < 0 { a % b + b } else { a % b }),
        Op::Negate => 0i64.checked_sub(a),
        Op::Abs => i64::try_from(a.unsigned_abs()).ok(),
        Op::Min => Some(a.min(b)),
        Op::Max => Some(a.max(b)),
        Op::And | Op::BitAnd => Some((x & y) as i64),
        Op::Or | Op::BitOr => Some((x | y) as i64),
        Op::Xor => Some((x ^ y) as i64),
        Op::Not => Some(a ^ 1),
        Op::Iff => Some(a ^ b ^ 1),
        Op::Implies => Some((a ^ 1) | b),
        Op::Gcd => i64::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
        Op::Pow => power(a, b),
        Op::Isqrt => Some(x.isqrt() as i64),
        Op::Lowbit => Some(if x == 0 { 0 } else { 1 << x.trailing_zeros() }),
        Op::Highbit => Some(if x == 0 {
            0
        } else {
            1 << (63 - x.leading_zeros())
        }),
        Op::Shift | Op::Lowest => unreachable!("these go to `of_digits`"),
    }
}

/// `shift` or `lowest`, with these place values. `None` if the result is too large.
pub fn of_digits(op: Op, mut number: i64, places: &[i64]) -> Option<i64> {
    let mut shifted: i64 = 0;
    let mut lowest = 0;
    while number > 0 {
        let place = places.partition_point(|value| *value <= number) - 1;
        lowest = places[place];
        if op == Op::Shift {
            let part = places.get(place + 1)?.checked_mul(number / lowest)?;
            shifted = shifted.checked_add(part)?;
        }
        number %= lowest;
    }
    Some(if op == Op::Shift { shifted } else { lowest })
}

/// Why `apply` gave `None`.
#[cold]
pub fn fault(op: Op, b: i64, span: Span) -> Box<Error> {
    let span = Some(span);
    Box::new(match op {
        Op::Divide | Op::Remainder => Error::Malformed {
            cause: Fault::Divisor.saying(format!("the divisor is {b}, but must be 1 or more")),
            span,
        },
        Op::Pow if b < 0 => Error::Malformed {
            cause: format!("the exponent is {b}, but must be 0 or more").into(),
            span,
        },
        _ => return overflow(span),
    })
}

#[cold]
pub fn overflow(span: Option<Span>) -> Box<Error> {
    Box::new(Error::Undecided {
        cause: Fault::Overflow.saying("a computed number does not fit in 64 bits"),
        span,
    })
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a != 0 {
        (a, b) = (b % a, a);
    }
    b
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (_, ..0) => None,
        (_, 0) => Some(1),
        (-1..=1, _) => Some(if exponent % 2 == 1 { base } else { base * base }),
        _ => base.checked_pow(u32::try_from(exponent).ok()?),
    }
}
