//! One Typst file, which holds its pictures and attaches the certificate to the PDF.

use super::Subject;
use super::document::{Document, Node, Style, backslashed};

pub fn write(subject: &Subject, document: &Document) -> String {
    let (title, name, json) = (
        string(&document.title),
        string(&subject.file_name),
        string(subject.json),
    );
    let (template, body) = (
        include_str!("template.typ"),
        Writer { subject }.all(&document.body),
    );
    format!(
        "{template}#set document(title: {title}, date: none)\n\n#headline({title})\n\n{body}\
         #pdf.attach({name}, bytes({json}), mime-type: \"application/json\", description: \"The certificate\")\n"
    )
}

/// A string literal, in which nothing is markup.
pub fn string(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\r', "\\r")
            .replace('\n', "\\n")
    )
}

fn escape(text: &str) -> String {
    backslashed(
        &text.replace(['\n', '\u{85}', '\u{2028}', '\u{2029}'], " "),
        "\\`*_[]$~#<>@/-+=",
    )
}

/// An author's picture may be any size, so it is scaled to fit.
fn figure(bytes: &str, width: &str, caption: &str) -> String {
    let caption = if caption.is_empty() {
        "none".into()
    } else {
        string(caption)
    };
    format!("#figure(image(bytes({bytes}), width: {width}, alt: {caption}), caption: {caption});")
}

struct Writer<'a> {
    subject: &'a Subject<'a>,
}

impl Writer<'_> {
    fn all(&self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.one(node)).collect()
    }

    fn content(&self, nodes: &[Node]) -> String {
        format!("[{}]", self.all(nodes).trim_end())
    }

    fn contents<'n>(&self, each: impl IntoIterator<Item = &'n Vec<Node>>) -> String {
        each.into_iter()
            .map(|nodes| format!("  {},\n", self.content(nodes)))
            .collect()
    }

    /// Each inline call ends in a semicolon, so that the words after it cannot continue it.
    fn one(&self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => format!("#raw({});", string(code)),
            Node::Maths(formula) if formula.is_display => format!("$ {} $", formula.typst),
            Node::Maths(formula) => format!("${}$", formula.typst),
            Node::LineBreak => "#linebreak();".into(),
            Node::Styled(Style::Emphasis, inner) => format!("#emph{};", self.content(inner)),
            Node::Styled(Style::Strong, inner) => format!("#strong{};", self.content(inner)),
            Node::Styled(Style::Struck, inner) => format!("#strike{};", self.content(inner)),
            Node::Link(address, label) => {
                format!("#link({}){};", string(address), self.content(label))
            }
            Node::Image(image, caption) => {
                let numbers = || {
                    format!(
                        "({})",
                        image
                            .bytes
                            .iter()
                            .map(|byte| format!("{byte},"))
                            .collect::<String>()
                    )
                };
                figure(
                    &str::from_utf8(&image.bytes).map_or_else(|_| numbers(), string),
                    "72%",
                    caption,
                )
            }
            Node::Download => format!(
                "#raw({});, attached to this PDF",
                string(&self.subject.file_name)
            ),
            Node::Paragraph(inner) => self.all(inner) + "\n\n",
            Node::Heading(level, inner) => format!(
                "#heading(level: {}){}\n\n",
                level.max(&2) - 1,
                self.content(inner)
            ),
            Node::CodeBlock(code) => format!("#raw(block: true, {})\n\n", string(code)),
            Node::Quote(inner) => format!("#quote(block: true){}\n\n", self.content(inner)),
            Node::List(None, items) => format!("#list(\n{})\n\n", self.contents(items)),
            Node::List(Some(first), items) => {
                format!("#enum(start: {first},\n{})\n\n", self.contents(items))
            }
            Node::Table(rows) => {
                let (columns, cells) = (rows[0].len(), self.contents(rows.iter().flatten()));
                format!(
                    "#align(center, block(breakable: {}, table(columns: {columns}, align: left,\n{cells})))\n\n",
                    rows.len() > 8
                )
            }
            Node::Rule => "#line(length: 100%, stroke: 0.4pt)\n\n".into(),
            Node::Picture(picture) => {
                figure(&string(&picture.svg), "68%", &picture.caption) + "\n\n"
            }
            Node::Spoiler(_, inner) => {
                format!(
                    "#emph[The answer is on the next page.]\n#pagebreak()\n\n{}",
                    self.all(inner)
                )
            }
            Node::Runner(_, run) => self.all(run),
            Node::Board(_) => String::new(),
        }
    }
}
