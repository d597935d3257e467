//! The tree of a write-up. There is no node for raw markup, so no writer can pass any on.

use crate::report::publish::maths::Formula;
use pulldown_cmark::Alignment;

pub struct Document {
    pub title: Vec<Node>,
    pub body: Vec<Node>,
}

pub enum Node {
    Text(String),
    Code(String),
    Maths(Formula),
    LineBreak,
    Styled(Style, Vec<Node>),
    Link(String, Vec<Node>),
    /// A link to the heading with this id.
    Jump(String, Vec<Node>),
    NoteMark(NoteMark),
    /// A picture of the author's, with its caption.
    Image(Image, Vec<Node>),
    /// A link to the certificate.
    Download,
    Paragraph(Vec<Node>),
    Heading {
        level: usize,
        id: String,
        title: Vec<Node>,
    },
    CodeBlock(String),
    Quote(Vec<Node>),
    /// The first number, if the items are numbered.
    List(Option<u64>, Vec<Vec<Node>>),
    Table(Table),
    Notes(Vec<Note>),
    Rule,
    Picture(Picture),
    /// What the reader has to ask for, and the words that offer it.
    Spoiler(&'static str, Vec<Node>),
    /// The board, with the words that introduce it. Only a page has one.
    Board(Vec<Node>),
    /// Some sizes and their run through the automaton. On a page the reader can change them.
    Runner(String, Vec<Node>),
    /// The button that checks the proof. Only a page that holds the verifier has one.
    Checker,
}

#[derive(Clone, Copy)]
pub enum Style {
    Emphasis,
    Strong,
    Struck,
}

pub struct Table {
    pub columns: Vec<Alignment>,
    /// The first is the head. Each has a cell for every column.
    pub rows: Vec<Vec<Vec<Node>>>,
}

pub struct NoteMark {
    pub label: String,
    pub number: usize,
    /// The note links back to its first mark.
    pub is_first: bool,
}

pub struct Note {
    pub number: usize,
    pub is_marked: bool,
    pub body: Vec<Node>,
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

/// The words of some inline nodes, with no markup. A formula is as it was typed.
pub fn words(nodes: &[Node]) -> String {
    let of = |node: &Node| match node {
        Node::Text(text) | Node::Code(text) => text.clone(),
        Node::Maths(formula) => format!("${}$", formula.tex),
        Node::Styled(_, inner)
        | Node::Link(_, inner)
        | Node::Jump(_, inner)
        | Node::Image(_, inner) => words(inner),
        Node::NoteMark(_) => String::new(),
        _ => " ".into(),
    };
    nodes.iter().map(of).collect()
}

/// Calls `act` on every node, at any depth, in reading order.
pub fn visit(nodes: &mut [Node], act: &mut dyn FnMut(&mut Node)) {
    for node in nodes {
        act(node);
        let parts: Vec<&mut Vec<Node>> = match node {
            Node::Styled(_, inner)
            | Node::Link(_, inner)
            | Node::Jump(_, inner)
            | Node::Image(_, inner)
            | Node::Paragraph(inner)
            | Node::Heading { title: inner, .. }
            | Node::Quote(inner)
            | Node::Spoiler(_, inner)
            | Node::Board(inner)
            | Node::Runner(_, inner) => vec![inner],
            Node::List(_, items) => items.iter_mut().collect(),
            Node::Table(table) => table.rows.iter_mut().flatten().collect(),
            Node::Notes(notes) => notes.iter_mut().map(|note| &mut note.body).collect(),
            Node::Text(_)
            | Node::Code(_)
            | Node::Maths(_)
            | Node::LineBreak
            | Node::NoteMark(_)
            | Node::Download
            | Node::Checker
            | Node::CodeBlock(_)
            | Node::Rule
            | Node::Picture(_) => Vec::new(),
        };
        for part in parts {
            visit(part, act);
        }
    }
}
