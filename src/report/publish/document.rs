//! What a write-up is made of. There is no node for raw markup, so no writer can pass any on.

use super::maths::Formula;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

pub struct Document {
    pub title: String,
    pub body: Vec<Node>,
}

pub enum Node {
    Text(String),
    Code(String),
    Maths(Formula),
    LineBreak,
    Styled(Style, Vec<Node>),
    Link(String, Vec<Node>),
    /// A picture of the author's, with its caption.
    Image(Image, String),
    /// A link to the certificate.
    Download,
    Paragraph(Vec<Node>),
    Heading(usize, Vec<Node>),
    CodeBlock(String),
    Quote(Vec<Node>),
    /// The first number, if the items are numbered.
    List(Option<u64>, Vec<Vec<Node>>),
    /// Rows of cells. The first row is the head.
    Table(Vec<Vec<Vec<Node>>>),
    Rule,
    Picture(Picture),
    /// What the reader has to ask for, and the words that offer it.
    Spoiler(&'static str, Vec<Node>),
    /// The board, with the words that introduce it. Only a page has one.
    Board(Vec<Node>),
    /// Some sizes and their run through the automaton. On a page the reader can change them.
    Runner(String, Vec<Node>),
}

#[derive(Clone, Copy)]
pub enum Style {
    Emphasis,
    Strong,
    Struck,
}

pub struct Image {
    /// One of [`Image::EXTENSIONS`].
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Image {
    pub const EXTENSIONS: [&str; 6] = ["svg", "png", "jpg", "jpeg", "gif", "webp"];
}

/// A drawing of ours, which is safe to put inline.
pub struct Picture {
    pub name: &'static str,
    pub svg: String,
    pub caption: String,
}

/// Finds the picture at an address. Without one, the address becomes a link.
pub type Images<'a> = &'a dyn Fn(&str) -> Result<Option<Image>, String>;

/// Typst refuses much more, and the writers recurse.
const DEEPEST: usize = 24;

pub fn parse(markdown: &str, images: Images) -> Result<Vec<Node>, String> {
    let options = Options::ENABLE_MATH
        | Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    Reader {
        events: Parser::new_ext(markdown, options),
        images,
    }
    .nodes(0)
}

/// Reads Markdown of our own, in which users' words have been through [`plain`].
pub fn prose(markdown: &str) -> Vec<Node> {
    parse(markdown, &|_| Ok(None))
        .unwrap_or_else(|_| vec![Node::Paragraph(vec![Node::Text(markdown.into())])])
}

/// Escapes words for [`prose`].
pub fn plain(text: &str) -> String {
    text.chars()
        .flat_map(|c| {
            c.is_ascii_punctuation()
                .then_some('\\')
                .into_iter()
                .chain([c])
        })
        .collect()
}

/// The words of some inline nodes, with no markup.
pub fn words(nodes: &[Node]) -> String {
    let of = |node: &Node| match node {
        Node::Text(text) | Node::Code(text) | Node::Image(_, text) => text.clone(),
        Node::Maths(formula) => formula.tex.clone(),
        Node::Styled(_, inner) | Node::Link(_, inner) => words(inner),
        _ => " ".into(),
    };
    nodes.iter().map(of).collect()
}

/// Puts a backslash before each of the `special` characters, and before whatever could start a list.
pub fn backslashed(text: &str, special: &str) -> String {
    let number = text
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    let first = text.len() - number.len();
    let starts_list =
        |at: usize, c: char| at == first && (if at == 0 { "-+=" } else { "-+.)" }).contains(c);
    let escaped = |(at, c): (usize, char)| {
        (special.contains(c) || starts_list(at, c))
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.char_indices().flat_map(escaped).collect()
}

struct Reader<'a> {
    events: Parser<'a>,
    images: Images<'a>,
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
                Event::Start(tag) => self.tagged(tag, depth + 1)?,
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    Node::Text(text.into_string())
                }
                Event::Code(code) => Node::Code(code.into_string()),
                Event::InlineMath(tex) => formula(&tex, false),
                Event::DisplayMath(tex) => formula(&tex, true),
                Event::FootnoteReference(label) => Node::Text(format!("[{label}]")),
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
                return Ok(Node::List(
                    first,
                    self.each(|item| item.nodes(depth).map(blocks))?,
                ));
            }
            Tag::Table(_) => {
                return Ok(Node::Table(
                    self.each(|row| row.each(|cell| cell.nodes(depth)))?,
                ));
            }
            _ => {}
        }
        let mut inner = self.nodes(depth)?;
        Ok(match tag {
            Tag::Heading { level, .. } => Node::Heading(level as usize, inner),
            Tag::BlockQuote(_) => Node::Quote(inner),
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
                Some(image) => Node::Image(image, words(&inner)),
                None => link(&dest_url, inner),
            },
            Tag::FootnoteDefinition(label) => {
                if let Some(Node::Paragraph(first)) = inner.first_mut() {
                    first.insert(0, Node::Text(format!("[{label}] ")));
                }
                Node::Quote(inner)
            }
            _ => Node::Paragraph(inner),
        })
    }
}

fn formula(tex: &str, is_display: bool) -> Node {
    Formula::read(tex, is_display).map_or_else(|| Node::Code(tex.into()), Node::Maths)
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
    for node in nodes {
        let is_inline = matches!(
            node,
            Text(_) | Code(_) | Maths(_) | LineBreak | Styled(..) | Link(..) | Image(..)
        );
        match blocks.last_mut() {
            Some(Paragraph(before)) if is_inline => before.push(node),
            _ => blocks.push(if is_inline {
                Paragraph(vec![node])
            } else {
                node
            }),
        }
    }
    blocks
}
