//! Unicode's mathematical alphabets, which are how MathML has bold, script and blackboard letters.

use pulldown_latex::event::Font;

/// Letters that Unicode had before its alphabets, which have gaps in their place.
const OLDER: [(Font, &str, &str); 4] = [
    (Font::Italic, "h", "ℎ"),
    (Font::Script, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    (Font::Fraktur, "CHIRZ", "ℭℌℑℜℨ"),
    (Font::DoubleStruck, "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

/// A character that the font lacks stays as it is.
pub fn in_font(font: Font, c: char) -> char {
    let older = OLDER.iter().filter(|(of, ..)| *of == font);
    let mut pairs = older.flat_map(|(_, plain, styled)| plain.chars().zip(styled.chars()));
    if let Some((_, styled)) = pairs.find(|(plain, _)| *plain == c) {
        return styled;
    }
    // Where the font's A, 0 and Alpha are.
    let (latin, digits, greek) = match font {
        Font::UpRight => return c,
        Font::Bold => (0x1D400, Some(0x1D7CE), Some(0x1D6A8)),
        Font::Italic => (0x1D434, None, Some(0x1D6E2)),
        Font::BoldItalic | Font::BoldSymbol => (0x1D468, Some(0x1D7CE), Some(0x1D71C)),
        Font::Script => (0x1D49C, None, None),
        Font::BoldScript => (0x1D4D0, None, None),
        Font::Fraktur => (0x1D504, None, None),
        Font::DoubleStruck => (0x1D538, Some(0x1D7D8), None),
        Font::DoubleStruckItalic => return in_font(Font::DoubleStruck, c),
        Font::BoldFraktur => (0x1D56C, None, None),
        Font::SansSerif => (0x1D5A0, Some(0x1D7E2), None),
        Font::BoldSansSerif => (0x1D5D4, Some(0x1D7EC), Some(0x1D756)),
        Font::SansSerifItalic => (0x1D608, None, None),
        Font::SansSerifBoldItalic => (0x1D63C, None, Some(0x1D790)),
        Font::Monospace => (0x1D670, Some(0x1D7F6), None),
    };
    let after = |first: char| u32::from(c) - u32::from(first);
    let code = match c {
        'A'..='Z' => Some(latin + after('A')),
        'a'..='z' => Some(latin + 26 + after('a')),
        '0'..='9' => digits.map(|zero| zero + after('0')),
        'Α'..='Ω' => greek.map(|alpha| alpha + after('Α')),
        'α'..='ω' => greek.map(|alpha| alpha + 26 + after('α')),
        _ => None,
    };
    code.and_then(char::from_u32).unwrap_or(c)
}
