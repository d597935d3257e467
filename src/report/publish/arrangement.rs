//! The order of a write-up: where a story's parts go, and what the spoiler hides.

use super::document::{Document, Node, link_headings, words};
use super::subject::Subject;
use super::{Story, pictures, write_up};
use winproof_verify::Result;

pub fn compose(subject: &Subject, story: Story) -> Result<Document> {
    let sections = write_up::sections(subject)?;
    let story = story.or_comment(&subject.certificate.game);
    let mut title = story.title;
    if words(&title).trim().is_empty() {
        let own = subject.game.title.as_deref();
        let own = own.filter(|title| !title.trim().is_empty());
        title = vec![Node::Text(own.unwrap_or("Who wins this game?").into())];
    }

    let mut body = story.puzzle;
    body.extend(pictures::start(subject).map(Node::Picture));
    body.extend(sections.puzzle);

    let mut hidden = sections.solution;
    hidden.extend(story.solution);
    hidden.extend(sections.evidence);
    body.push(Node::Spoiler("Show the answer and the proof", hidden));
    body.extend(sections.how_to_check);
    body.extend(story.credits);
    link_headings(&mut body);
    Ok(Document { title, body })
}
