//! The order of a write-up: where a story's parts go, and what the spoiler hides.

use super::document::{Document, Node, prose};
use super::subject::Subject;
use super::{Story, write_up};
use winproof_verify::Result;

pub fn compose(subject: &Subject, story: Story) -> Result<Document> {
    let sections = write_up::sections(subject)?;
    let title = story
        .title
        .or(subject.game.title.clone())
        .filter(|title| !title.trim().is_empty());

    let mut body = story.puzzle;
    if body.is_empty() {
        body = introduction(&subject.certificate.game);
    }
    body.extend(sections.puzzle);

    let mut hidden = sections.solution;
    hidden.extend(story.solution);
    hidden.extend(sections.evidence);
    body.push(Node::Spoiler("Show the answer and the proof", hidden));
    body.extend(sections.how_to_check);
    body.extend(story.credits);
    Ok(Document {
        title: title.unwrap_or("Who wins this game?".into()),
        body,
    })
}

/// Stands in for a story. The comment at the top of a game usually says what its numbers mean.
fn introduction(text: &str) -> Vec<Node> {
    let mut nodes = prose(
        "Here is a game for two players, with no luck and nothing hidden. Who wins when both play perfectly?",
    );
    let comment = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map_while(|line| line.strip_prefix('#'));
    let comment = comment
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    // The file that `winproof new` writes opens with a comment about `#` itself.
    if !comment.is_empty() && !comment.contains('#') {
        nodes.extend(prose(
            "A comment in its file, which is no part of the proof, describes it:",
        ));
        nodes.push(Node::Quote(vec![Node::Paragraph(vec![Node::Text(
            comment,
        )])]));
    }
    nodes
}
