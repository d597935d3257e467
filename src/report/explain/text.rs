//! Small pieces of Markdown.

use crate::source::words::listed;

/// Escapes a user's words.
pub fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A user's name for something, with spaces for its underscores.
pub fn spaced(name: &str) -> String {
    match name.trim_matches('_') {
        "" => literal(name),
        inner if inner.len() == name.len() => literal(&name.replace('_', " ")),
        _ => literal(name),
    }
}

/// A variable, in italics.
pub fn italic(name: &str) -> String {
    // Markdown does not always see emphasis that starts or ends in punctuation.
    match name.starts_with('_') || name.ends_with('_') {
        true => literal(name),
        false => format!("*{}*", literal(name)),
    }
}

/// Its digits are not grouped, as lists of numbers have commas of their own.
pub fn number(value: i64) -> String {
    value.to_string().replace('-', "−")
}

pub fn and(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, "and")
}

pub fn or(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, "or")
}

/// Starts a sentence with words of ours. A variable keeps its case, as it starts with `*`.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|c| c.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// One item is a paragraph, and more are a list.
pub fn bullets(items: &[String]) -> String {
    match items {
        [only] => format!("{only}\n\n"),
        _ => {
            items
                .iter()
                .map(|item| format!("- {item}\n"))
                .collect::<String>()
                + "\n"
        }
    }
}

/// An item may have several paragraphs.
pub fn numbered(items: &[String]) -> String {
    let item = |(index, text): (usize, &String)| {
        let marker = format!("{}. ", index + 1);
        let indent = format!("\n{}", " ".repeat(marker.len()));
        format!("{marker}{}\n", text.trim_end().replace('\n', &indent))
    };
    items.iter().enumerate().map(item).collect::<String>() + "\n"
}

/// The first row is the head.
pub fn table(rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let rule = line(&vec!["---".to_string(); rows[0].len()]);
    let body: String = rows[1..].iter().map(|row| line(row)).collect();
    format!("{}{rule}{body}\n", line(&rows[0]))
}

/// Text that keeps its layout, such as a board.
pub fn verbatim(text: &str) -> String {
    let fence = "`".repeat(3 + text.matches('`').count());
    format!("{fence}\n{}\n{fence}\n\n", text.trim_end())
}
