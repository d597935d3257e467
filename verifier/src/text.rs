//! Text that is safe to show.

pub fn joined<T>(items: impl IntoIterator<Item = T>, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(", ")
}

/// Whether a character could hide text or forge a line: controls, line separators and direction marks.
pub fn is_deceptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

const BLANK_LETTERS: &str = "\u{115f}\u{1160}\u{2800}\u{3164}\u{ffa0}";

/// Makes untrusted text safe to print on one line. Blanks could push words to the next line, so runs
/// of spaces shrink and letters that look blank are spelt out.
pub fn escape(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if is_deceptive(c) || BLANK_LETTERS.contains(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}
