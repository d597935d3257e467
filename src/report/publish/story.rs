//! The author's part of a write-up, split into what may be read before the answer and what may not.

use super::document::{self, Image, Node, words};
use crate::source::catalogue;
use crate::source::failure::Failure;
use winproof_verify::Limits;
use winproof_verify::syntax::{Game, parse};

#[derive(Default)]
pub struct Story {
    pub(super) title: Option<String>,
    pub(super) puzzle: Vec<Node>,
    pub(super) solution: Vec<Node>,
    pub(super) credits: Vec<Node>,
}

const CREDITS: [&str; 5] = [
    "credits",
    "sources",
    "references",
    "acknowledgements",
    "acknowledgments",
];

impl Story {
    /// The story of the catalogue game whose rules, starts and claims this game has, or else an empty one.
    pub fn from_catalogue(game: &Game) -> Result<Story, Failure> {
        let starts = |game: &Game| {
            game.starts
                .iter()
                .map(|start| format!("{:?}", start.at))
                .collect::<Vec<_>>()
        };
        let claims = |game: &Game| {
            game.claims
                .iter()
                .map(|claim| game.show(&claim.condition))
                .collect::<Vec<_>>()
        };
        let (rules, proved) = (game.show_rules(), claims(game));
        for (name, text) in catalogue::games() {
            let Some(story) = catalogue::story(name) else {
                continue;
            };
            let known = parse(text, &Limits::DEFAULT)?;
            // A discovered rule may bring definitions of its own.
            let ours = known.show_rules();
            let has_rules = rules
                .iter()
                .filter(|line| !line.starts_with("def ") || ours.contains(line))
                .eq(&ours);
            if has_rules
                && starts(&known) == starts(game)
                && claims(&known).iter().all(|claim| proved.contains(claim))
            {
                let picture = |name: &str| {
                    catalogue::picture(name)
                        .map(<[u8]>::to_vec)
                        .ok_or(format!("no picture {name}"))
                };
                return Story::read(story, &picture).map_err(Failure::bad_input);
            }
        }
        Ok(Story::default())
    }

    /// Reads Markdown. `read_picture` gives the bytes at the address of a picture.
    pub fn read(
        text: &str,
        read_picture: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Story, String> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
        let images = |address: &str| {
            // A picture from the web would not show offline, so it becomes a link.
            if address.contains(':') || address.starts_with("//") {
                return Ok(None);
            }
            let typed = address
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .to_lowercase();
            let Some(extension) = Image::EXTENSIONS.into_iter().find(|known| *known == typed)
            else {
                return Err(format!(
                    "the picture {address} must end in one of {}",
                    Image::EXTENSIONS.join(", ")
                ));
            };
            Ok(Some(Image {
                extension,
                bytes: read_picture(address)?,
            }))
        };
        Ok(Story::divide(document::parse(
            without_front_matter(&text),
            &images,
        )?))
    }

    fn divide(nodes: Vec<Node>) -> Story {
        let (mut story, mut nodes) = (Story::default(), nodes.into_iter().peekable());
        if let Some(Node::Heading(_, title)) =
            nodes.next_if(|node| matches!(node, Node::Heading(1, _)))
        {
            story.title = Some(words(&title)).filter(|title| !title.is_empty());
        }
        story.puzzle.extend(nodes.next());
        let mut part = &mut story.puzzle;
        for mut node in nodes {
            if let Node::Heading(level @ ..=2, heading) = &mut node {
                *level = 2;
                let is_credits = CREDITS.contains(&words(heading).to_lowercase().trim());
                part = if is_credits {
                    &mut story.credits
                } else {
                    &mut story.solution
                };
            }
            part.push(node);
        }
        story
    }
}

/// Blog engines keep their settings between two lines of `---` at the top.
fn without_front_matter(text: &str) -> &str {
    let parts = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    parts
        .filter(|(settings, _)| {
            settings
                .lines()
                .next()
                .is_some_and(|line| line.contains(':'))
        })
        .map_or(text, |(_, rest)| rest)
}
