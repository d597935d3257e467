//! Sorts a story's blocks into the puzzle, the solution and the credits. What is not known to be harmless is hidden.

use super::Story;
use crate::report::publish::document::{Node, words};

const OF_THE_PUZZLE: [&str; 12] = [
    "puzzle",
    "problem",
    "question",
    "statement",
    "introduction",
    "task",
    "challenge",
    "exercise",
    "game",
    "rules",
    "setup",
    "story",
];
const OF_THE_SOLUTION: [&str; 9] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "proof",
    "hint",
    "hints",
    "spoiler",
    "strategy",
];
const OF_THE_CREDITS: [&str; 13] = [
    "credit",
    "credits",
    "source",
    "sources",
    "reference",
    "references",
    "acknowledgement",
    "acknowledgements",
    "acknowledgment",
    "acknowledgments",
    "thanks",
    "bibliography",
    "attribution",
];

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Puzzle,
    /// With the level of the heading that began the section.
    Solution(usize),
    Credits,
}

pub fn divide(nodes: Vec<Node>) -> Story {
    let mut story = Story::default();
    let mut nodes = nodes.into_iter().peekable();
    if let Some(Node::Heading { title, .. }) = nodes.next_if(is_title) {
        story.title = title;
    }
    let mut part = Part::Puzzle;
    for mut node in nodes {
        if let Node::Heading { level, title, .. } = &mut node {
            *level = (*level).max(2);
            part = after_heading(part, *level, &words(title));
        } else if !matches!(part, Part::Solution(_)) && begins_solution(&node) {
            part = Part::Solution(usize::MAX);
        }
        match part {
            Part::Puzzle => story.puzzle.push(node),
            Part::Solution(_) => story.solution.push(node),
            Part::Credits => story.credits.push(node),
        }
    }
    story
}

fn is_title(node: &Node) -> bool {
    let Node::Heading {
        level: 1, title, ..
    } = node
    else {
        return false;
    };
    let title = words(title);
    let opening = key_words(&title).into_iter().next();
    let is_solution = opening.is_some_and(|word| OF_THE_SOLUTION.contains(&&*word));
    !is_solution && !has_only(&title, &OF_THE_CREDITS)
}

fn after_heading(part: Part, level: usize, title: &str) -> Part {
    match part {
        Part::Solution(section) if level > section => part,
        _ if has_only(title, &OF_THE_CREDITS) => Part::Credits,
        Part::Puzzle if has_only(title, &OF_THE_PUZZLE) => Part::Puzzle,
        _ => Part::Solution(level),
    }
}

/// Whether a block that is no heading opens as `**Solution.**`, `Answer:` or `<details>` do.
fn begins_solution(node: &Node) -> bool {
    match node {
        Node::Paragraph(inner) => {
            let text = words(inner);
            let lead = match inner.first() {
                Some(Node::Styled(_, lead)) => words(lead),
                _ => text.split(['.', ':', '—']).next().unwrap_or("").into(),
            };
            let is_tag = |tag: &&str| text.trim_start().to_lowercase().starts_with(*tag);
            has_only(&lead, &OF_THE_SOLUTION) || ["<details", "<h2", "<h3"].iter().any(is_tag)
        }
        Node::Heading { title, .. } => !has_only(&words(title), &OF_THE_PUZZLE),
        Node::Quote(inner) => inner.iter().any(begins_solution),
        Node::List(_, items) => items.iter().flatten().any(begins_solution),
        _ => false,
    }
}

/// The words of a title, less its numbers, its punctuation and its little words.
fn key_words(title: &str) -> Vec<String> {
    let all = title.split(|c: char| !c.is_alphabetic());
    all.map(str::to_lowercase)
        .filter(|word| !["", "the", "a", "and", "of"].contains(&&**word))
        .collect()
}

fn has_only(title: &str, known: &[&str]) -> bool {
    let words = key_words(title);
    !words.is_empty() && words.iter().all(|word| known.contains(&&**word))
}
