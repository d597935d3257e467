//! One page that works offline.

use super::Subject;
use super::document::{Document, Node, Style};
use super::interactive::{self, Interactive};
use base64::prelude::{BASE64_STANDARD, Engine};

/// Makes text safe between tags and inside a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut escaped, text);
    escaped
}

pub fn write(subject: &Subject, document: &Document) -> String {
    let interactive = Interactive::new(subject);
    let writer = Writer {
        subject,
        has_board: interactive.has_board,
    };
    format!(
        include_str!("page/page.html"),
        title = escape(&document.title),
        style = [include_str!("page/style.css"), interactive::STYLE].concat(),
        body = writer.all(&document.body),
        scripts = interactive.scripts,
    )
}

struct Writer<'a> {
    subject: &'a Subject<'a>,
    has_board: bool,
}

fn figure(picture: &str, caption: &str) -> String {
    format!(
        "<span class=\"figure\">{picture}<span class=\"caption\">{}</span></span>\n",
        escape(caption)
    )
}

impl Writer<'_> {
    fn all(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.one(node)).collect()
    }

    fn within(&self, tag: &str, nodes: &[Node]) -> String {
        format!("<{tag}>{}</{tag}>", self.all(nodes))
    }

    fn one(&self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => format!("<code>{}</code>", escape(code)),
            Node::Maths(formula) => formula.mathml.clone(),
            Node::LineBreak => "<br>".into(),
            Node::Styled(Style::Emphasis, inner) => self.within("em", inner),
            Node::Styled(Style::Strong, inner) => self.within("strong", inner),
            Node::Styled(Style::Struck, inner) => self.within("del", inner),
            Node::Link(address, label) => {
                format!("<a href=\"{}\">{}</a>", escape(address), self.all(label))
            }
            Node::Image(image, caption) => {
                // As an image, an author's SVG can run no script.
                let kind = image
                    .extension
                    .replace("svg", "svg+xml")
                    .replace("jpg", "jpeg");
                let (data, alt) = (BASE64_STANDARD.encode(&image.bytes), escape(caption));
                figure(
                    &format!("<img alt=\"{alt}\" src=\"data:image/{kind};base64,{data}\">"),
                    caption,
                )
            }
            Node::Download => {
                let (name, data) = (
                    escape(&self.subject.file_name),
                    BASE64_STANDARD.encode(self.subject.json),
                );
                format!(
                    "<a id=\"certificate\" download=\"{name}\" href=\"data:application/json;base64,{data}\">{name}</a>"
                )
            }
            Node::Paragraph(inner) => self.within("p", inner) + "\n",
            Node::Heading(level, inner) => {
                self.within(&format!("h{}", level.max(&2)), inner) + "\n"
            }
            Node::CodeBlock(code) => {
                // A line of its own for each, so that one which wraps can be indented.
                let lines: String = code
                    .lines()
                    .map(|line| format!("<span>{}\n</span>", escape(line)))
                    .collect();
                format!("<pre><code>{lines}</code></pre>\n")
            }
            Node::Quote(inner) => self.within("blockquote", inner) + "\n",
            Node::List(first, items) => {
                let items: String = items.iter().map(|item| self.within("li", item)).collect();
                first.map_or(format!("<ul>{items}</ul>\n"), |first| {
                    format!("<ol start=\"{first}\">{items}</ol>\n")
                })
            }
            Node::Table(rows) => {
                let row = |(i, cells): (usize, &Vec<Vec<Node>>)| {
                    let cells = cells
                        .iter()
                        .map(|cell| self.within(if i == 0 { "th" } else { "td" }, cell));
                    format!("<tr>{}</tr>\n", cells.collect::<String>())
                };
                format!(
                    "<div class=\"wide\"><table>\n{}</table></div>\n",
                    rows.iter().enumerate().map(row).collect::<String>()
                )
            }
            Node::Rule => "<hr>\n".into(),
            Node::Picture(picture) => figure(&picture.svg, &picture.caption),
            Node::Spoiler(offer, inner) => {
                format!(
                    "<details>\n<summary>{offer}</summary>\n{}</details>\n",
                    self.all(inner)
                )
            }
            Node::Board(_) if !self.has_board => String::new(),
            Node::Board(words) => interactive::board(&self.all(words)),
            Node::Runner(sizes, run) => interactive::runner(&escape(sizes), &self.all(run)),
        }
    }
}
