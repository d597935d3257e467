//! Our own Markdown as plain text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

/// Lines are broken at `width`, or not at all.
pub fn plain_text(markdown: &str, width: Option<usize>) -> String {
    let mut writer = Writer {
        width: width.unwrap_or(usize::MAX),
        ..Writer::default()
    };
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        writer.take(event);
    }
    writer.written.trim_end().into()
}

#[derive(Default)]
struct Writer {
    width: usize,
    written: String,
    /// The words of the paragraph or cell that is being read.
    pending: String,
    /// For each open list, the number of its next item, if it has numbers.
    lists: Vec<Option<u64>>,
    /// For each open item, the width of its marker.
    indents: Vec<usize>,
    /// The marker of an item that has no line yet.
    marker: Option<String>,
    rows: Vec<Vec<String>>,
}

impl Writer {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Code(text) => self.pending += &text,
            Event::SoftBreak => self.pending.push(' '),
            Event::Start(tag) => self.start(&tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::List(first) => {
                self.flush();
                self.lists.push(*first);
            }
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "- ".into(),
                };
                self.indents.push(marker.len());
                self.marker = Some(marker);
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::CodeBlock(_) | Tag::Table(_) => self.flush(),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Heading(_) => {
                let underline = "-".repeat(display_width(&self.pending));
                self.flush();
                self.written += &format!("{underline}\n");
            }
            TagEnd::Paragraph => {
                self.flush();
                self.blank_line();
            }
            TagEnd::Item => {
                self.flush();
                self.indents.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.blank_line();
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.pending);
                self.rows
                    .last_mut()
                    .into_iter()
                    .for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                let lines = aligned(&std::mem::take(&mut self.rows));
                self.block(&lines);
            }
            TagEnd::CodeBlock => {
                let lines = std::mem::take(&mut self.pending);
                self.block(&lines);
            }
            _ => {}
        }
    }

    fn indent(&self) -> String {
        " ".repeat(self.indents.iter().sum())
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.pending);
        if text.is_empty() {
            return;
        }
        let indent = self.indent();
        let marker = self.marker.take().unwrap_or_default();
        let first = format!("{}{marker}", &indent[marker.len()..]);
        let options = textwrap::Options::new(self.width)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(&first)
            .subsequent_indent(&indent);
        self.written += &textwrap::fill(&text, options);
        self.written.push('\n');
    }

    fn block(&mut self, lines: &str) {
        self.written += &textwrap::indent(lines, &format!("{}  ", self.indent()));
        self.blank_line();
    }

    fn blank_line(&mut self) {
        if !self.written.ends_with("\n\n") {
            self.written.push('\n');
        }
    }
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let padded = |(column, cell): (usize, &String)| {
            format!(
                "{cell}{}",
                " ".repeat(width(column) + 2 - display_width(cell))
            )
        };
        let cells: String = row.iter().enumerate().map(padded).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_wrap_under_their_words_and_tables_line_up() {
        let markdown =
            "## Go\n\n1. Take *one* or two.\n2. Stop.\n\n| Heap | 1 |\n| - | - |\n| V | 10 |\n";
        assert_eq!(
            plain_text(markdown, Some(12)),
            "Go\n--\n1. Take one\n   or two.\n2. Stop.\n\n  Heap  1\n  V     10"
        );
    }
}
