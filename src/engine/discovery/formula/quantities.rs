//! The numbers that a short rule may speak of, simplest first.

use crate::source::words::listed;
use winproof_verify::Span;
use winproof_verify::meaning::arithmetic;
use winproof_verify::syntax::Op;

pub struct Quantity {
    pub text: String,
    pub words: String,
    pub kind: Kind,
    /// The sizes that it combines.
    pub sizes: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Size,
    /// A function of one size, or an operator folded over several.
    Of(Op),
    Times(i64),
    /// The xor of the remainders.
    XorModulo(i64),
}

impl Quantity {
    pub fn value(&self, position: &[i64]) -> i64 {
        let sizes = self.sizes.iter().map(|i| position[*i]);
        let (first, apply) = (position[self.sizes[0]], |op, a, b| {
            arithmetic(op, a, b, &Span::default()).unwrap_or(0)
        });
        match self.kind {
            Kind::Size => first,
            Kind::Of(op @ (Op::Lowbit | Op::Highbit)) => apply(op, first, 0),
            Kind::Of(op) => sizes
                .skip(1)
                .fold(first, |value, size| apply(op, value, size)),
            Kind::Times(factor) => factor * first,
            Kind::XorModulo(modulus) => sizes.fold(0, |sum, size| sum ^ (size % modulus)),
        }
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.kind, Kind::Of(Op::Add | Op::Subtract))
    }

    fn new(kind: Kind, sizes: Vec<usize>, names: &[String]) -> Quantity {
        let names: Vec<&str> = sizes.iter().map(|i| &*names[*i]).collect();
        let all = listed(&names, "and");
        let symbols = |text: String| (text.clone(), text);
        let (text, words) = match kind {
            Kind::Size => symbols(all),
            Kind::Times(factor) => symbols(format!("{factor} * {all}")),
            Kind::Of(op @ (Op::Add | Op::Subtract)) => {
                symbols(names.join(&format!(" {} ", op.text())))
            }
            Kind::Of(op) => {
                let what = match op {
                    Op::Lowbit => "lowest set bit",
                    Op::Highbit => "highest set bit",
                    Op::Xor => "nim-sum (xor)",
                    Op::BitAnd => "bitwise and",
                    Op::BitOr => "bitwise or",
                    Op::Min => "smallest",
                    _ => "largest",
                };
                (
                    format!("{}({})", op.text(), names.join(", ")),
                    format!("the {what} of {all}"),
                )
            }
            Kind::XorModulo(modulus) => {
                let remainders: Vec<String> = names
                    .iter()
                    .map(|name| format!("{name} % {modulus}"))
                    .collect();
                let words = format!(
                    "the nim-sum (xor) of the remainders of {all} on division by {modulus}"
                );
                (format!("xor({})", remainders.join(", ")), words)
            }
        };
        Quantity {
            text,
            words,
            kind,
            sizes,
        }
    }
}

/// The sizes themselves come first, in order.
pub fn quantities(names: &[String]) -> Vec<Quantity> {
    let count = names.len();
    let groups = |size: usize| -> Vec<Vec<usize>> {
        let members = |mask: usize| {
            (0..count)
                .filter(|i| mask >> i & 1 == 1)
                .collect::<Vec<_>>()
        };
        (1..1usize << count)
            .map(members)
            .filter(|group| group.len() == size)
            .collect()
    };
    let (single, whole) = (
        groups(1),
        if count > 1 { groups(count) } else { Vec::new() },
    );
    let pairs = if (3..=6).contains(&count) {
        groups(2)
    } else {
        Vec::new()
    };
    let triples = groups(3);
    let triples = if (4..=6).contains(&count) {
        triples
    } else {
        Vec::new()
    };
    let two = if count == 2 { &whole } else { &pairs };
    let mut families = vec![(Kind::Size, &single)];
    families.extend([Op::Xor, Op::Add, Op::Max, Op::Min].map(|op| (Kind::Of(op), &whole)));
    families.extend([Op::Lowbit, Op::Highbit].map(|op| (Kind::Of(op), &single)));
    families.extend([
        (Kind::Of(Op::Xor), &pairs),
        (Kind::Of(Op::Add), &pairs),
        (Kind::Of(Op::Xor), &triples),
    ]);
    families.extend([Op::Subtract, Op::BitAnd].map(|op| (Kind::Of(op), two)));
    families.extend([2, 3].map(|factor| (Kind::Times(factor), &single)));
    families.extend(
        (3..=12)
            .filter(|_| count > 2)
            .map(|modulus| (Kind::XorModulo(modulus), &whole)),
    );
    let members = families
        .into_iter()
        .flat_map(|(kind, groups)| groups.iter().map(move |group| (kind, group.clone())));
    members
        .map(|(kind, sizes)| Quantity::new(kind, sizes, names))
        .collect()
}
