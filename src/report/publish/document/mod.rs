//! What a write-up is made of, and how Markdown becomes that.

mod anchors;
mod node;
mod read;
mod table;

pub use anchors::link_headings;
pub use node::{Document, Image, Node, Note, NoteMark, Picture, Style, Table, visit, words};
pub use read::{OPTIONS, parse};
pub use table::bands;

/// Reads Markdown of our own, in which users' words have been through `explain::text::literal`.
pub fn prose(markdown: &str) -> Vec<Node> {
    match parse(markdown, &|_| Ok(None)) {
        Ok(parsed) => parsed.nodes,
        Err(_) => vec![Node::Paragraph(vec![Node::Text(markdown.into())])],
    }
}
