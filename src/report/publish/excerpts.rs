//! Parts of a write-up that the playground shows by themselves, as HTML.

use super::document::{Document, Node, prose};
use super::interactive::Interactive;
use super::{Story, Subject, html, rules_in_words};
use crate::report::explain::explain;

pub fn solution(subject: &Subject) -> String {
    html::fragment(&prose(&explain(subject).markdown()))
}

/// A whole page, unless there is no start to play from.
pub fn board(subject: &Subject) -> Option<String> {
    if !Interactive::new(subject).has_board {
        return None;
    }
    let mut body = vec![Node::Board(Vec::new())];
    let rules = rules_in_words::describe(subject.game);
    body.extend(prose(&format!("## The rules\n\n{rules}")));
    let source = Node::Text("The board plays from ".into());
    body.push(Node::Paragraph(vec![source, Node::Download]));
    let title = vec![Node::Text("Choose a side, and try to win".into())];
    Some(html::write(subject, &Document { title, body }, None))
}

/// A story in the order of a write-up, with a mark on what is kept for after the answer.
pub fn story(story: Story) -> String {
    let mut nodes = Vec::new();
    if !story.title.is_empty() {
        nodes.push(Node::Heading {
            level: 2,
            id: "story-title".into(),
            title: story.title,
        });
    }
    nodes.extend(story.puzzle);
    if !story.solution.is_empty() {
        nodes.push(Node::Spoiler(
            "Hidden until the reader asks for the answer",
            story.solution,
        ));
    }
    nodes.extend(story.credits);
    html::fragment(&nodes)
}
