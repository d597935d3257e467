//! Walnut's connectives and quantifiers, as text.

use std::collections::BTreeSet;
use std::fmt::Display;

pub const TRUE: &str = "0=0";
pub const FALSE: &str = "0=1";

/// Walnut forgets the variables of a part that a constant overrules, so constants are worked out here.
fn joined(parts: impl IntoIterator<Item = String>, operator: &str, neutral: &str) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|part| part != neutral).collect();
    match &parts[..] {
        _ if parts.contains(&not(neutral)) => not(neutral),
        [] => neutral.into(),
        [only] => only.clone(),
        _ => format!("({})", parts.join(operator)),
    }
}

pub fn all(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " & ", TRUE)
}

pub fn any(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " | ", FALSE)
}

pub fn not(formula: &str) -> String {
    match formula {
        TRUE => FALSE.into(),
        FALSE => TRUE.into(),
        _ => format!("(~{formula})"),
    }
}

pub fn implies(condition: &str, consequence: &str) -> String {
    if [condition, consequence]
        .iter()
        .any(|part| [TRUE, FALSE].contains(part))
    {
        return any([not(condition), consequence.into()]);
    }
    format!("({condition} => {consequence})")
}

/// `quantifier` is `A` or `E`. Walnut refuses to bind a variable that the body does not use.
pub fn bind(quantifier: char, variables: &[impl Display], body: String) -> String {
    let words: BTreeSet<&str> = body
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .collect();
    let used: Vec<String> = variables
        .iter()
        .map(ToString::to_string)
        .filter(|name| words.contains(&**name))
        .collect();
    if used.is_empty() {
        body
    } else {
        format!("({quantifier} {} ({body}))", used.join(","))
    }
}

pub fn call(prefix: &str, name: &str, arguments: &[impl Display]) -> String {
    format!(
        "${prefix}_{name}({})",
        arguments
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(",")
    )
}
