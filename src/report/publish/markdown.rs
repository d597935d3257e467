//! Markdown as GitHub and most blog engines read it, with its pictures and certificate in a folder beside it.

use super::document::{Document, Node, Style, backslashed};
use super::{Published, Subject};

pub fn write(subject: &Subject, document: &Document, folder: &str) -> Published {
    let mut writer = Writer {
        subject,
        folder,
        companions: Vec::new(),
    };
    let text = format!(
        "# {}\n\n{}\n",
        escape(&document.title),
        writer.blocks(&document.body)
    );
    Published {
        text,
        companions: writer.companions,
    }
}

fn escape(text: &str) -> String {
    backslashed(&text.replace('\n', " "), "\\`*_[]{}|$~#")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn address(text: &str) -> String {
    let mut escaped = String::new();
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_href(&mut escaped, text);
    escaped.replace('(', "%28").replace(')', "%29")
}

/// A run of backticks that the code does not hold.
fn fence(code: &str, least: usize) -> String {
    "`".repeat(
        code.split(|c| c != '`')
            .map(|run| run.len() + 1)
            .max()
            .unwrap_or(0)
            .max(least),
    )
}

fn code_span(code: &str) -> String {
    let (fence, code) = (fence(code, 1), code.replace('\n', " "));
    if fence.len() > 1 {
        format!("{fence} {code} {fence}")
    } else {
        format!("`{code}`")
    }
}

/// Puts `first` before the first line, and `later` before the others.
fn indent(text: &str, first: &str, later: &str) -> String {
    let line = |(i, line): (usize, &str)| {
        format!("{}{line}", if i == 0 { first } else { later })
            .trim_end()
            .to_string()
    };
    text.split('\n')
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

struct Writer<'a> {
    subject: &'a Subject<'a>,
    folder: &'a str,
    companions: Vec<(String, Vec<u8>)>,
}

impl Writer<'_> {
    fn blocks(&mut self, nodes: &[Node]) -> String {
        nodes
            .iter()
            .map(|node| self.one(node))
            .filter(|block| !block.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn inline(&mut self, nodes: &[Node]) -> String {
        let mut text = String::new();
        for node in nodes {
            // An exclamation mark would turn the link into a picture.
            if matches!(node, Node::Link(..)) && text.ends_with('!') {
                text.insert(text.len() - 1, '\\');
            }
            let next = self.one(node);
            // Two runs of backticks would read as one, and the code after them as markup.
            if text.ends_with('`') && next.starts_with('`') {
                text.push(' ');
            }
            text += &next;
        }
        text
    }

    fn companion(&mut self, label: &str, name: String, bytes: &[u8]) -> String {
        let link = format!(
            "[{}]({})",
            escape(label),
            address(&format!("{}/{name}", self.folder))
        );
        self.companions.push((name, bytes.into()));
        link
    }

    fn one(&mut self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => code_span(code),
            // A reader that knows no TeX sees the formula as Markdown, so it must hold no tag, link or code.
            Node::Maths(formula) if formula.tex.contains(['`', '$']) => code_span(&formula.tex),
            Node::Maths(formula) => {
                let tex = formula
                    .tex
                    .replace('<', "\\lt ")
                    .replace("](", "] (")
                    .replace("]:", "] :")
                    .replace('\n', " ");
                format!(
                    "{0}{1}{0}",
                    if formula.is_display { "$$" } else { "$" },
                    tex.trim()
                )
            }
            Node::LineBreak => "\\\n".into(),
            Node::Styled(Style::Emphasis, inner) => format!("*{}*", self.inline(inner)),
            Node::Styled(Style::Strong, inner) => format!("**{}**", self.inline(inner)),
            Node::Styled(Style::Struck, inner) => format!("<del>{}</del>", self.inline(inner)),
            Node::Link(target, label) => format!("[{}]({})", self.inline(label), address(target)),
            Node::Image(image, caption) => {
                let name = format!("picture-{}.{}", self.companions.len() + 1, image.extension);
                format!("!{}", self.companion(caption, name, &image.bytes))
            }
            Node::Download => {
                let Subject {
                    file_name, json, ..
                } = self.subject;
                self.companion(file_name, file_name.clone(), json.as_bytes())
            }
            Node::Paragraph(inner) => self.inline(inner).trim().into(),
            Node::Heading(level, inner) => {
                format!("{} {}", "#".repeat(*level.max(&2)), self.inline(inner))
            }
            Node::CodeBlock(code) => format!("{0}\n{code}\n{0}", fence(code, 3)),
            Node::Quote(inner) => indent(&self.blocks(inner), "> ", "> "),
            Node::List(first, items) => {
                let item = |(i, item): (u64, &Vec<Node>)| {
                    let marker = first.map_or("- ".into(), |first| format!("{}. ", first + i));
                    indent(&self.blocks(item), &marker, &" ".repeat(marker.len()))
                };
                (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
            }
            Node::Table(rows) => {
                let mut cell = |cell: &Vec<Node>| {
                    format!(
                        "| {} ",
                        self.inline(cell).replace("\\|", "|").replace('|', "\\|")
                    )
                };
                let mut lines: Vec<String> = rows
                    .iter()
                    .map(|row| row.iter().map(&mut cell).collect())
                    .collect();
                lines.insert(1, "| --- ".repeat(rows[0].len()));
                lines.join("|\n") + "|"
            }
            Node::Rule => "***".into(),
            Node::Picture(picture) => {
                let image = self.companion(
                    picture.name,
                    format!("{}.svg", picture.name),
                    picture.svg.as_bytes(),
                );
                format!("!{image}\n\n*{}*", escape(&picture.caption))
            }
            Node::Spoiler(offer, inner) => {
                format!(
                    "<details>\n<summary>{offer}</summary>\n\n{}\n\n</details>",
                    self.blocks(inner)
                )
            }
            Node::Runner(_, run) => self.blocks(run),
            Node::Board(_) => String::new(),
        }
    }
}
