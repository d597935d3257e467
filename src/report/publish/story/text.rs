//! What is done to a story's text before it is read as Markdown.

use crate::report::publish::document::OPTIONS;
use crate::report::publish::maths::on_one_line;
use pulldown_cmark::{Event, Parser, Tag};
use std::ops::Range;

pub fn prepared(text: &str) -> Result<String, String> {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    // Empty lines in its place keep the numbers of the others.
    let settings = front_matter(&text);
    let text = "\n".repeat(settings.lines().count()) + &text[settings.len()..];
    Ok(with_formulas_joined(&without_comments(&text)?))
}

/// Blog engines keep their settings between two lines of `---` at the top. This includes both lines.
pub fn front_matter(text: &str) -> &str {
    let mut lines = text.split_inclusive('\n');
    let is_fence = |line: &str| line.trim_end() == "---";
    let opens =
        lines.next().is_some_and(is_fence) && lines.next().is_some_and(|line| line.contains(':'));
    match lines.position(is_fence) {
        Some(between) if opens => {
            let lines = text.split_inclusive('\n').take(between + 3);
            &text[..lines.map(str::len).sum()]
        }
        _ => "",
    }
}

/// Where `mark` stands, other than in code or after a backslash.
fn places_of(mark: &str, text: &str) -> Vec<usize> {
    if !text.contains(mark) {
        return Vec::new();
    }
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let code: Vec<Range<usize>> = events
        .filter_map(|(event, range)| is_code(&event).then_some(range))
        .collect();
    let is_in_code = |at: usize| {
        let next = code.get(code.partition_point(|range| range.end <= at));
        next.is_some_and(|range| range.contains(&at))
    };
    let is_escaped = |at: usize| (at - text[..at].trim_end_matches('\\').len()) % 2 == 1;
    let places = text.match_indices(mark).map(|(at, _)| at);
    places
        .filter(|at| !is_in_code(*at) && !is_escaped(*at))
        .collect()
}

fn without_comments(text: &str) -> Result<String, String> {
    let mut kept = String::new();
    let mut copied = 0;
    for start in places_of("<!--", text) {
        if start < copied {
            continue;
        }
        let Some(length) = text[start..].find("-->") else {
            let line = 1 + text[..start].matches('\n').count();
            return Err(format!(
                "the comment that opens with <!-- on line {line} has no --> to close it"
            ));
        };
        kept += &text[copied..start];
        copied = start + length + "-->".len();
    }
    Ok(kept + &text[copied..])
}

/// Puts each `$$` formula on one line, or Markdown would take a line of it that starts with `-` for a list.
fn with_formulas_joined(text: &str) -> String {
    let mut joined = String::new();
    let mut copied = 0;
    let marks = places_of("$$", text);
    for pair in marks.windows(2) {
        let (open, close) = (pair[0], pair[1]);
        if open < copied {
            continue;
        }
        let tex = &text[open + 2..close];
        if !tex.contains('\n') {
            joined += &text[copied..close + 2];
            copied = close + 2;
        } else if is_one_formula(tex) {
            let line = text[..open].rsplit('\n').next().unwrap_or_default();
            joined += &text[copied..open];
            joined += &format!("$${}$$", on_one_line(&unquoted(tex, line)));
            copied = close + 2;
        }
    }
    joined + &text[copied..]
}

/// Rather than the text between a stray `$$` and the next formula. Only a formula whose dollars have lines
/// of their own may hold an empty line.
fn is_one_formula(tex: &str) -> bool {
    let lines: Vec<&str> = tex.split('\n').map(str::trim).collect();
    let (first, inner, last) = (lines[0], &lines[1..lines.len() - 1], lines[lines.len() - 1]);
    let is_fenced = first.is_empty() && last.is_empty() && inner.first() != Some(&"");
    let has_heading = lines.iter().any(|line| line.starts_with('#'));
    !has_heading && (is_fenced || !inner.contains(&""))
}

/// Takes off each later line the `>` of the quotations that the formula's first line stands in.
fn unquoted(tex: &str, first_line: &str) -> String {
    let margin = first_line.chars().take_while(|c| matches!(c, '>' | ' '));
    let depth = margin.filter(|c| *c == '>').count();
    let mut lines: Vec<&str> = tex.split('\n').collect();
    for line in &mut lines[1..] {
        for _ in 0..depth {
            *line = line.trim_start().strip_prefix('>').unwrap_or(line);
        }
    }
    lines.join("\n")
}
