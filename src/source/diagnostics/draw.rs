//! Draws one message under the lines that it is about.

use super::diagnosis::Diagnosis;
use crate::source::Source;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use winproof_verify::{Span, escape};

/// The most characters of a message that are shown. Only a quoted name or line makes one longer.
const LONGEST: usize = 400;

pub fn message(level: Level, diagnosis: &Diagnosis, source: &Source) -> String {
    let Diagnosis {
        title,
        span,
        reason,
        help,
        drawing,
        ..
    } = diagnosis;
    let mut group = Group::with_title(level.primary_title(shortened(title)));
    if let Some(span) = *span
        && let Some([before, marked, after]) = lines_around(span, &source.text)
    {
        let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source([before, marked, after].concat()).line_start(span.line);
        let caret = caret.label((!reason.is_empty()).then_some(*reason));
        group = group.element(snippet.path(escape(&source.name)).annotation(caret));
    }
    let help = help.iter().map(|text| {
        Level::HELP.message(text.lines().map(shortened).collect::<Vec<_>>().join("\n"))
    });
    let below = |line| format!("\n{}", visible(line));
    Renderer::styled()
        .term_width(120)
        .render(&[group.elements(help)])
        + &drawing.lines().map(below).collect::<String>()
}

/// The text that the span marks, and the rest of its lines on either side.
fn lines_around(span: Span, text: &str) -> Option<[String; 3]> {
    let before = text
        .get(..span.start)?
        .rsplit('\n')
        .next()?
        .trim_start_matches('\u{feff}');
    let after = text.get(span.end..)?.lines().next().unwrap_or("");
    Some([before, text.get(span.start..span.end)?, after].map(visible))
}

/// Replaces each character that could drive the terminal by one that cannot, so that columns stay right.
fn visible(text: &str) -> String {
    let is_safe =
        |c: char| matches!(c, '\n' | '\t' | ' '..='~') || !escape(&c.to_string()).starts_with('\\');
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if is_safe(c) { c } else { '\u{fffd}' })
        .collect()
}

fn shortened(line: &str) -> String {
    let all: Vec<char> = visible(&line.replace(['\n', '\t'], " ")).chars().collect();
    if all.len() <= LONGEST {
        return String::from_iter(all);
    }
    let kept = LONGEST / 4;
    format!(
        "{}…{}",
        String::from_iter(&all[..kept]),
        String::from_iter(&all[all.len() - kept..])
    )
}
