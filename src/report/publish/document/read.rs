//! Markdown to nodes.

use super::node::{Image, Node, NoteMark, Style, Table, words};
use crate::report::publish::maths::Formula;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

pub const OPTIONS: Options = Options::ENABLE_MATH
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);

/// Typst refuses much more, and the writers recurse.
const DEEPEST: usize = 24;

/// Finds the picture at an address. Without one, the address becomes a link.
type Images<'a> = &'a dyn Fn(&str) -> Result<Option<Image>, String>;

pub struct Parsed {
    pub nodes: Vec<Node>,
    /// The label and the text of each footnote, wherever it was defined.
    pub notes: Vec<(String, Vec<Node>)>,
}

pub fn parse(markdown: &str, images: Images) -> Result<Parsed, String> {
    let mut reader = Reader {
        events: Parser::new_ext(markdown, OPTIONS),
        images,
        notes: Vec::new(),
    };
    Ok(Parsed {
        nodes: reader.nodes(0)?,
        notes: reader.notes,
    })
}

struct Reader<'a> {
    events: Parser<'a>,
    images: Images<'a>,
    notes: Vec<(String, Vec<Node>)>,
}

impl Reader<'_> {
    /// Reads to the end of the innermost open tag.
    fn nodes(&mut self, depth: usize) -> Result<Vec<Node>, String> {
        if depth > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} levels deep"));
        }
        let mut nodes = Vec::new();
        while let Some(event) = self.events.next() {
            let node = match event {
                Event::End(_) => break,
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    let body = self.nodes(depth + 1)?;
                    self.notes.push((label.to_lowercase(), body));
                    continue;
                }
                Event::Start(tag) => self.tagged(tag, depth + 1)?,
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    Node::Text(text.into_string())
                }
                Event::Code(code) => Node::Code(code.into_string()),
                Event::InlineMath(tex) => formula(without_backticks(&tex), false),
                Event::DisplayMath(tex) => formula(&tex, true),
                Event::FootnoteReference(label) => Node::NoteMark(NoteMark {
                    label: label.to_lowercase(),
                    number: 0,
                    is_first: false,
                }),
                Event::SoftBreak | Event::TaskListMarker(_) => Node::Text(" ".into()),
                Event::HardBreak => Node::LineBreak,
                Event::Rule => Node::Rule,
            };
            match (nodes.last_mut(), node) {
                (Some(Node::Text(before)), Node::Text(text)) => *before += &text,
                (_, node) => nodes.push(node),
            }
        }
        Ok(nodes)
    }

    /// Reads the items of a list, the rows of a table or the cells of a row.
    fn each<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let mut all = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            all.push(read(self)?);
        }
        Ok(all)
    }

    fn tagged(&mut self, tag: Tag, depth: usize) -> Result<Node, String> {
        match tag {
            Tag::List(first) => {
                let items = self.each(|item| item.nodes(depth).map(blocks))?;
                return Ok(Node::List(first, items));
            }
            Tag::Table(columns) => {
                let mut rows = self.each(|row| row.each(|cell| cell.nodes(depth)))?;
                for row in &mut rows {
                    row.resize_with(columns.len(), Vec::new);
                }
                return Ok(Node::Table(Table { columns, rows }));
            }
            _ => {}
        }
        let inner = self.nodes(depth)?;
        Ok(match tag {
            Tag::Heading { level, .. } => Node::Heading {
                level: level as usize,
                id: String::new(),
                title: inner,
            },
            Tag::BlockQuote(_) => Node::Quote(inner),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) if language.trim() == "math" => {
                Node::Paragraph(vec![formula(&words(&inner), true)])
            }
            Tag::CodeBlock(_) => Node::CodeBlock(words(&inner).trim_end().into()),
            Tag::Emphasis => Node::Styled(Style::Emphasis, inner),
            Tag::Strong => Node::Styled(Style::Strong, inner),
            Tag::Strikethrough => Node::Styled(Style::Struck, inner),
            Tag::Link {
                link_type: LinkType::Email,
                dest_url,
                ..
            } => link(&format!("mailto:{dest_url}"), inner),
            Tag::Link { dest_url, .. } => link(&dest_url, inner),
            Tag::Image { dest_url, .. } => match (self.images)(&dest_url)? {
                Some(image) => Node::Image(image, inner),
                None => link(&dest_url, inner),
            },
            _ => Node::Paragraph(inner),
        })
    }
}

/// GitHub's form of a formula has backticks inside the dollars.
fn without_backticks(tex: &str) -> &str {
    let inner = tex.strip_prefix('`').and_then(|tex| tex.strip_suffix('`'));
    inner.unwrap_or(tex)
}

fn formula(tex: &str, is_display: bool) -> Node {
    Formula::read(tex, is_display).map_or_else(|| Node::Code(tex.trim().into()), Node::Maths)
}

/// Only web, mail and relative addresses become links. Any other stays text.
fn link(address: &str, mut label: Vec<Node>) -> Node {
    let scheme = address
        .split(['/', '?', '#'])
        .next()
        .and_then(|head| head.split_once(':'));
    let is_safe = scheme
        .is_none_or(|(scheme, _)| ["http", "https", "mailto"].contains(&&*scheme.to_lowercase()));
    if !is_safe || address.is_empty() || address.contains(char::is_control) {
        return Node::Text(format!("{} ({address})", words(&label)));
    }
    if label.is_empty() {
        label.push(Node::Text(address.into()));
    }
    Node::Link(address.into(), label)
}

/// Gathers the loose words of a tight list item into paragraphs.
fn blocks(nodes: Vec<Node>) -> Vec<Node> {
    use Node::*;
    let mut blocks = Vec::new();
    let mut is_gathering = false;
    for node in nodes {
        let is_inline = matches!(
            node,
            Text(_)
                | Code(_)
                | Maths(_)
                | LineBreak
                | Styled(..)
                | Link(..)
                | Image(..)
                | NoteMark(_)
        );
        match blocks.last_mut() {
            Some(Paragraph(before)) if is_inline && is_gathering => before.push(node),
            _ if is_inline => blocks.push(Paragraph(vec![node])),
            _ => blocks.push(node),
        }
        is_gathering = is_inline;
    }
    blocks
}
