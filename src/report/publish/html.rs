//! One page that works offline.

use super::Subject;
use super::document::{Document, Image, Node, Note, NoteMark, Style, Table, bands, words};
use super::escape::html as escape;
use super::interactive::{self, Interactive};
use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::Alignment;

/// `checker` is the script that holds the verifier, for a page that checks its own proof.
pub fn write(subject: &Subject, document: &Document, checker: Option<&str>) -> String {
    let interactive = Interactive::new(subject);
    let mut scripts = interactive.scripts;
    let mut writer = Writer {
        certificate: (&subject.file_name, subject.json),
        has_board: interactive.has_board,
        checker: "",
        own_markup: interactive::board("") + &interactive::runner("", "") + &scripts,
    };
    let mut permissions = "";
    if let Some(checker) = checker {
        writer.checker = include_str!("page/checker.html");
        writer.own_markup += writer.checker;
        scripts = format!("<script type=\"module\">\n{checker}</script>\n{scripts}");
        permissions = " 'wasm-unsafe-eval'; worker-src blob:";
    }
    format!(
        include_str!("page/page.html"),
        permissions = permissions,
        name = escape(&words(&document.title)),
        title = writer.all(&document.title),
        style = [include_str!("page/style.css"), interactive::STYLE].concat(),
        body = writer.all(&document.body),
        scripts = scripts,
    )
}

/// Prose alone, to stand within some other page.
pub fn fragment(nodes: &[Node]) -> String {
    Writer::default().all(nodes)
}

#[derive(Default)]
struct Writer<'a> {
    /// The name of its file, and its text.
    certificate: (&'a str, &'a str),
    has_board: bool,
    /// The markup of the button that checks the proof, if there is one.
    checker: &'a str,
    /// Holds the ids that the scripts rely on, which no heading may take.
    own_markup: String,
}

/// Both are HTML already.
fn figure(picture: &str, caption: &str) -> String {
    format!("<span class=\"figure\">{picture}<span class=\"caption\">{caption}</span></span>\n")
}

fn note_mark(
    NoteMark {
        number, is_first, ..
    }: &NoteMark,
) -> String {
    let id = if *is_first {
        format!(" id=\"mark:{number}\"")
    } else {
        String::new()
    };
    format!("<sup><a{id} href=\"#note:{number}\" role=\"doc-noteref\">{number}</a></sup>")
}

impl Writer<'_> {
    fn all(&self, nodes: &[Node]) -> String {
        let mut html = String::new();
        let mut nodes = nodes.iter().peekable();
        while let Some(node) = nodes.next() {
            html += &match (node, nodes.peek()) {
                (Node::Maths(formula), Some(Node::Text(text))) => {
                    let rest = text.trim_start_matches([',', '.', ';', ':', '?', '!', ')']);
                    nodes.next();
                    formula.html(&text[..text.len() - rest.len()]) + &escape(rest)
                }
                _ => self.one(node),
            };
        }
        html
    }

    fn within(&self, tag: &str, nodes: &[Node]) -> String {
        format!("<{tag}>{}</{tag}>", self.all(nodes))
    }

    fn heading_id(&self, id: &str) -> String {
        if id == "certificate" || self.own_markup.contains(&format!("id=\"{id}\"")) {
            format!("section:{id}")
        } else {
            id.into()
        }
    }

    /// As an image, an author's SVG can run no script.
    fn image(&self, image: &Image, caption: &[Node]) -> String {
        let kind = image
            .extension
            .replace("svg", "svg+xml")
            .replace("jpg", "jpeg");
        let data = BASE64_STANDARD.encode(&image.bytes);
        let alt = escape(&words(caption));
        let picture = format!("<img alt=\"{alt}\" src=\"data:image/{kind};base64,{data}\">");
        figure(&picture, &self.all(caption))
    }

    /// A wide table scrolls on a screen, and has a copy in bands for print.
    fn table(&self, table: &Table) -> String {
        let whole = self.columns(table, &Vec::from_iter(0..table.columns.len()));
        let bands = bands(table);
        if bands.len() == 1 {
            return format!("<div class=\"wide\">{whole}</div>\n");
        }
        let copy: String = bands.iter().map(|band| self.columns(table, band)).collect();
        let copy = copy.replace(" id=\"mark:", " data-copy-of=\"mark:");
        format!(
            "<div class=\"wide on-screen\">{whole}</div>\n<div class=\"on-paper\">{copy}</div>\n"
        )
    }

    fn columns(&self, table: &Table, shown: &[usize]) -> String {
        let row = |(i, cells): (usize, &Vec<Vec<Node>>)| {
            let tag = if i == 0 { "th" } else { "td" };
            let cell = |column: &usize| {
                let style = match table.columns[*column] {
                    Alignment::None | Alignment::Left => "",
                    Alignment::Center => " style=\"text-align: center\"",
                    Alignment::Right => " style=\"text-align: right\"",
                };
                format!("<{tag}{style}>{}</{tag}>", self.all(&cells[*column]))
            };
            format!("<tr>{}</tr>\n", shown.iter().map(cell).collect::<String>())
        };
        let rows: String = table.rows.iter().enumerate().map(row).collect();
        format!("<table>\n{rows}</table>")
    }

    fn note(
        &self,
        Note {
            number,
            is_marked,
            body,
        }: &Note,
    ) -> String {
        let mut body = self.all(body);
        if *is_marked {
            let back = format!(
                " <a class=\"on-screen\" href=\"#mark:{number}\" role=\"doc-backlink\" aria-label=\"Back to the text\">↑</a>"
            );
            let end = body.strip_suffix("</p>\n").unwrap_or(&body).len();
            body.insert_str(end, &back);
        }
        format!("<li id=\"note:{number}\" value=\"{number}\">{body}</li>")
    }

    fn one(&self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => format!("<code>{}</code>", escape(code)),
            Node::Maths(formula) => formula.html(""),
            Node::LineBreak => "<br>".into(),
            Node::Styled(Style::Emphasis, inner) => self.within("em", inner),
            Node::Styled(Style::Strong, inner) => self.within("strong", inner),
            Node::Styled(Style::Struck, inner) => self.within("del", inner),
            Node::Link(address, label) => {
                format!("<a href=\"{}\">{}</a>", escape(address), self.all(label))
            }
            Node::Jump(id, label) => {
                format!(
                    "<a href=\"#{}\">{}</a>",
                    self.heading_id(id),
                    self.all(label)
                )
            }
            Node::NoteMark(mark) => note_mark(mark),
            Node::Image(image, caption) => self.image(image, caption),
            Node::Download => {
                let (name, json) = self.certificate;
                let name = escape(name);
                let data = BASE64_STANDARD.encode(json);
                format!(
                    "<a id=\"certificate\" download=\"{name}\" href=\"data:application/json;base64,{data}\">{name}</a>"
                )
            }
            Node::Paragraph(inner) => self.within("p", inner) + "\n",
            Node::Heading { level, id, title } => {
                let (id, title) = (self.heading_id(id), self.all(title));
                format!("<h{level} id=\"{id}\">{title}</h{level}>\n")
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
            Node::Table(table) => self.table(table),
            Node::Notes(notes) => {
                let items: String = notes.iter().map(|note| self.note(note)).collect();
                format!("<ol class=\"notes\">{items}</ol>\n")
            }
            Node::Rule => "<hr>\n".into(),
            Node::Picture(picture) => figure(&picture.svg, &escape(&picture.caption)),
            Node::Spoiler(offer, inner) => {
                format!(
                    "<p class=\"on-paper\"><em>The answer is on the next page.</em></p>\n<details>\n<summary>{offer}</summary>\n{}</details>\n",
                    self.all(inner)
                )
            }
            Node::Checker => self.checker.into(),
            Node::Board(_) if !self.has_board => String::new(),
            Node::Board(words) => interactive::board(&self.all(words)),
            Node::Runner(sizes, run) => interactive::runner(&escape(sizes), &self.all(run)),
        }
    }
}
