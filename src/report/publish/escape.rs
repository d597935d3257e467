//! Makes users' words safe in each format.

/// For use between tags and inside a quoted attribute.
pub fn html(text: &str) -> String {
    let mut escaped = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut escaped, text);
    escaped
}

/// A string literal, in which nothing is markup.
pub fn typst_string(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\r', "\\r")
        .replace('\n', "\\n");
    format!("\"{escaped}\"")
}

/// Puts a backslash before each of the `special` characters, and before whatever could start a list.
pub fn backslashed(text: &str, special: &str) -> String {
    let number = text
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let first = text.len() - number.len();
    let starts_list =
        |at: usize, c: char| at == first && (if at == 0 { "-+=" } else { "-+.)" }).contains(c);
    let escaped = |(at, c): (usize, char)| {
        (special.contains(c) || starts_list(at, c))
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.char_indices().flat_map(escaped).collect()
}
