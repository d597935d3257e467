//! One Typst file, which holds its pictures and attaches the certificate to the PDF.

use super::Subject;
use super::document::{Document, Image, Node, Note, Style, Table, bands, words};
use super::escape::{backslashed, typst_string as string};
use pulldown_cmark::Alignment;

pub fn write(subject: &Subject, document: &Document) -> String {
    let writer = Writer { subject };
    let template = include_str!("template.typ");
    let title = string(&words(&document.title));
    let headline = writer.content(&document.title);
    let body = writer.all(&document.body);
    let (name, json) = (string(&subject.file_name), string(subject.json));
    format!(
        "{template}#set document(title: {title}, date: none)\n\n#headline{headline}\n\n{body}\
         #pdf.attach({name}, bytes({json}), mime-type: \"application/json\", description: \"The certificate\")\n"
    )
}

fn escape(text: &str) -> String {
    backslashed(
        &text.replace(['\n', '\u{85}', '\u{2028}', '\u{2029}'], " "),
        "\\`*_[]$~#<>@/-+=",
    )
}

/// `caption` is content.
fn figure(bytes: &str, width: &str, alt: &str, caption: &str) -> String {
    let (alt, caption) = match alt {
        "" => ("none".into(), "none"),
        _ => (string(alt), caption),
    };
    format!("#figure(picture(bytes({bytes}), {width}, {alt}), caption: {caption});")
}

/// Headings have labels of their own kind, so that none is also a note's.
fn label(kind: &str, name: impl std::fmt::Display) -> String {
    format!("label({})", string(&format!("{kind}:{name}")))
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

    fn image(&self, image: &Image, caption: &[Node]) -> String {
        let bytes = match str::from_utf8(&image.bytes) {
            Ok(text) => string(text),
            Err(_) => {
                let numbers: String = image.bytes.iter().map(|byte| format!("{byte},")).collect();
                format!("({numbers})")
            }
        };
        figure(&bytes, "72%", &words(caption), &self.content(caption))
    }

    fn band(&self, table: &Table, shown: &[usize]) -> String {
        let side = |column: &usize| match table.columns[*column] {
            Alignment::None | Alignment::Left => "left,",
            Alignment::Center => "center,",
            Alignment::Right => "right,",
        };
        let sides: String = shown.iter().map(side).collect();
        let rows = table.rows.iter();
        let cells = self.contents(rows.flat_map(|row| shown.iter().map(|column| &row[*column])));
        format!(
            "#align(center, block(breakable: {}, table(columns: {}, align: ({sides}),\n{cells})))\n\n",
            table.rows.len() > 8,
            shown.len()
        )
    }

    fn note(&self, Note { number, body, .. }: &Note) -> String {
        let (label, body) = (label("note", number), self.all(body));
        format!(
            "  enum.item({number})[#metadata(none)#{label};{}],\n",
            body.trim_end()
        )
    }

    /// Each inline call ends in a semicolon, so that the words after it cannot continue it.
    fn one(&self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => format!("#raw({});", string(code)),
            Node::Maths(formula) => formula.typst(),
            Node::LineBreak => "#linebreak();".into(),
            Node::Styled(Style::Emphasis, inner) => format!("#emph{};", self.content(inner)),
            Node::Styled(Style::Strong, inner) => format!("#strong{};", self.content(inner)),
            Node::Styled(Style::Struck, inner) => format!("#strike{};", self.content(inner)),
            Node::Link(address, label) => {
                format!("#link({}){};", string(address), self.content(label))
            }
            Node::Jump(id, words) => {
                format!("#link({}){};", label("section", id), self.content(words))
            }
            Node::NoteMark(mark) => {
                format!(
                    "#link({})[#super[{}]];",
                    label("note", mark.number),
                    mark.number
                )
            }
            Node::Image(image, caption) => self.image(image, caption),
            Node::Download => format!(
                "#raw({});, attached to this PDF",
                string(&self.subject.file_name)
            ),
            Node::Paragraph(inner) => self.all(inner) + "\n\n",
            Node::Heading { level, id, title } => format!(
                "#heading(level: {}){}#{}\n\n",
                level - 1,
                self.content(title),
                label("section", id)
            ),
            Node::CodeBlock(code) => format!("#raw(block: true, {})\n\n", string(code)),
            Node::Quote(inner) => format!("#quote(block: true){}\n\n", self.content(inner)),
            Node::List(None, items) => format!("#list(\n{})\n\n", self.contents(items)),
            Node::List(Some(first), items) => {
                format!("#enum(start: {first},\n{})\n\n", self.contents(items))
            }
            Node::Table(table) => bands(table)
                .iter()
                .map(|band| self.band(table, band))
                .collect(),
            Node::Notes(notes) => {
                let items: String = notes.iter().map(|note| self.note(note)).collect();
                format!("#notes(\n{items})\n\n")
            }
            Node::Rule => "#line(length: 100%, stroke: 0.4pt)\n\n".into(),
            Node::Picture(picture) => {
                let caption = &picture.caption;
                figure(&string(&picture.svg), "68%", caption, &string(caption)) + "\n\n"
            }
            Node::Spoiler(_, inner) => {
                format!(
                    "#emph[The answer is on the next page.]\n#pagebreak()\n\n{}",
                    self.all(inner)
                )
            }
            Node::Runner(_, run) => self.all(run),
            Node::Board(_) | Node::Checker => String::new(),
        }
    }
}
