//! The moves of an octal code.

use crate::source::words::counted;

/// A digit's bits allow taking a whole heap (1), leaving one heap (2) and leaving two (4).
pub fn moves(digits: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    for (taken, digit) in digits.iter().enumerate() {
        let tokens = counted(taken, "token", "tokens");
        let may_split = "If you like, split the rest of it into two heaps.";
        if matches!(digit, 1 | 5) {
            lines.push(format!("Take a whole heap of exactly {tokens}."));
        }
        lines.extend(match digit {
            4 if taken == 0 => Some("Split a heap into two heaps.".into()),
            2 => Some(format!("Take {tokens} from a heap of more than {taken}.")),
            3 => Some(format!("Take {tokens} from a heap.")),
            4 | 5 => Some(format!(
                "Take {tokens} from a heap of at least {}, and split the rest of it into two heaps.",
                taken + 2
            )),
            6 => Some(format!("Take {tokens} from a heap of more than {taken}. {may_split}")),
            7 => Some(format!("Take {tokens} from a heap. {may_split}")),
            _ => None,
        });
    }
    if lines.is_empty() {
        lines.push("There is no move at all.".into());
    }
    lines
}
