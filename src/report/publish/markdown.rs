//! Markdown as GitHub and most blog engines read it, with its pictures and certificate in a folder beside it.

use super::document::{Document, Image, Node, Note, Style, Table, words};
use super::escape::backslashed;
use super::maths::Formula;
use super::{Published, Subject};
use pulldown_cmark::Alignment;

pub struct Options<'a> {
    /// Where the text looks for its pictures and its certificate.
    pub folder: &'a str,
    /// Write `$…$` and `$$…$$`, whose backslashes GitHub eats, instead of its own forms.
    pub plain_dollars: bool,
}

pub fn write(subject: &Subject, document: &Document, options: &Options) -> Published {
    let mut writer = Writer {
        subject,
        options,
        companions: Vec::new(),
    };
    let title = writer.inline(&document.title);
    let text = format!("# {title}\n\n{}\n", writer.blocks(&document.body));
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

/// `\|` has to become a word, because in a table it stands for a plain bar.
fn with_named_bars(tex: &str) -> String {
    let between_rows = tex.split("\\\\").map(|part| part.replace("\\|", "\\Vert "));
    between_rows.collect::<Vec<_>>().join("\\\\")
}

/// A reader that knows no TeX sees a formula in plain dollars as Markdown, so it must hold no tag or link.
fn without_markup(tex: &str) -> String {
    tex.replace('<', "\\lt ")
        .replace("](", "] (")
        .replace("]:", "] :")
}

/// Gives a drawing the white ground that it was made for, unless it has a dark mode of its own.
fn on_white(image: &Image) -> Vec<u8> {
    let svg = str::from_utf8(&image.bytes).unwrap_or_default();
    match svg.rfind("</svg") {
        Some(end) if image.extension == "svg" && !svg.contains("prefers-color-scheme") => {
            let ground = "<style>:where(:root){background:#fff}</style>";
            [&svg[..end], ground, &svg[end..]].concat().into_bytes()
        }
        _ => image.bytes.clone(),
    }
}

struct Writer<'a> {
    subject: &'a Subject<'a>,
    options: &'a Options<'a>,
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
            if matches!(node, Node::Link(..) | Node::Jump(..)) && text.ends_with('!') {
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
            address(&format!("{}/{name}", self.options.folder))
        );
        self.companions.push((name, bytes.into()));
        link
    }

    fn formula(&self, formula: &Formula, is_block: bool) -> String {
        let tex = with_named_bars(&formula.tex);
        let tex = tex.trim();
        let has_dollar = tex.replace("\\$", "").contains('$');
        match (self.options.plain_dollars, is_block) {
            _ if tex.contains('`') => code_span(&formula.tex),
            (true, _) if has_dollar => code_span(&formula.tex),
            (true, true) => format!("$${}$$", without_markup(tex).trim()),
            (true, false) => format!("${}$", without_markup(tex).trim()),
            (false, true) => format!("```math\n{tex}\n```"),
            (false, false) => format!("$`{tex}`$"),
        }
    }

    /// A displayed formula is a block of its own, and a picture that stands alone has its caption below.
    fn paragraph(&mut self, nodes: &[Node]) -> String {
        if let [Node::Image(_, caption)] = nodes
            && !caption.is_empty()
        {
            return format!("{}\n\n{}", self.inline(nodes), self.inline(caption).trim());
        }
        let is_display = |node: &Node| matches!(node, Node::Maths(formula) if formula.is_display);
        let mut blocks = Vec::new();
        for part in nodes.split_inclusive(is_display) {
            match part {
                [before @ .., Node::Maths(formula)] if formula.is_display => {
                    blocks.push(self.lines(before));
                    blocks.push(self.formula(formula, true));
                }
                _ => blocks.push(self.lines(part)),
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n")
    }

    /// A line break at either end would show as a backslash.
    fn lines(&mut self, mut nodes: &[Node]) -> String {
        while let [Node::LineBreak, rest @ ..] | [rest @ .., Node::LineBreak] = nodes {
            nodes = rest;
        }
        self.inline(nodes).trim().into()
    }

    fn table(&mut self, table: &Table) -> String {
        let mut cell = |cell: &Vec<Node>| {
            let text = self.inline(cell).replace("\\|", "|");
            format!("| {} ", text.replace('|', "\\|"))
        };
        let rows = table.rows.iter();
        let mut lines: Vec<String> = rows
            .map(|row| row.iter().map(&mut cell).collect())
            .collect();
        let rule = |side: &Alignment| match side {
            Alignment::None => "| --- ",
            Alignment::Left => "| :-- ",
            Alignment::Center => "| :-: ",
            Alignment::Right => "| --: ",
        };
        lines.insert(1, table.columns.iter().map(rule).collect());
        lines.join("|\n") + "|"
    }

    /// Not Markdown's own footnote, which GitHub would move to the end of the page, out of the spoiler.
    fn note(&mut self, Note { number, body, .. }: &Note) -> String {
        let gap = if matches!(body.first(), Some(Node::Paragraph(inner)) if matches!(inner.first(), Some(Node::Text(_))))
        {
            " "
        } else {
            "\n\n"
        };
        let text = format!(
            "<sup id=\"fn_{number}\">{number}</sup>{gap}{}",
            self.blocks(body)
        );
        indent(&text, "> ", "> ")
    }

    fn one(&mut self, node: &Node) -> String {
        match node {
            Node::Text(text) => escape(text),
            Node::Code(code) => code_span(code),
            Node::Maths(formula) => self.formula(formula, false),
            Node::LineBreak => "\\\n".into(),
            Node::Styled(Style::Emphasis, inner) => format!("*{}*", self.inline(inner)),
            Node::Styled(Style::Strong, inner) => format!("**{}**", self.inline(inner)),
            Node::Styled(Style::Struck, inner) => format!("<del>{}</del>", self.inline(inner)),
            Node::Link(target, label) => format!("[{}]({})", self.inline(label), address(target)),
            Node::Jump(id, label) => format!("[{}](#{})", self.inline(label), address(id)),
            Node::NoteMark(mark) => format!("<sup>[{0}](#fn_{0})</sup>", mark.number),
            Node::Image(image, caption) => {
                let name = format!("picture-{}.{}", self.companions.len() + 1, image.extension);
                format!(
                    "!{}",
                    self.companion(&words(caption), name, &on_white(image))
                )
            }
            Node::Download => {
                let Subject {
                    file_name, json, ..
                } = self.subject;
                self.companion(file_name, file_name.clone(), json.as_bytes())
            }
            Node::Paragraph(inner) => self.paragraph(inner),
            Node::Heading { level, title, .. } => {
                format!("{} {}", "#".repeat(*level), self.inline(title))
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
            Node::Table(table) => self.table(table),
            Node::Notes(notes) => {
                let notes: Vec<String> = notes.iter().map(|note| self.note(note)).collect();
                notes.join("\n>\n")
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
            Node::Board(_) | Node::Checker => String::new(),
        }
    }
}
