//! The author's part of a write-up, split into what may be read before the answer and what may not.

mod catalogue;
mod comment;
mod notes;
mod parts;
mod picture;
mod text;

use super::document::{self, Node};
use crate::source::failure::Failure;
use notes::Notes;
use winproof_verify::Certificate;
use winproof_verify::syntax::Game;

#[derive(Default)]
pub struct Story {
    pub(super) title: Vec<Node>,
    pub(super) puzzle: Vec<Node>,
    pub(super) solution: Vec<Node>,
    pub(super) credits: Vec<Node>,
}

/// Gives the bytes of a picture from its path, which is relative to the story, or says why it cannot.
pub type ReadPicture<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

impl Story {
    pub fn read(text: &str, read_picture: ReadPicture) -> Result<Story, String> {
        let images = |address: &str| picture::load(address, read_picture);
        let parsed = document::parse(&text::prepared(text)?, &images)?;
        let mut story = parts::divide(parsed.nodes);

        // A note stands in the first part that refers to it, wherever it was defined.
        let mut notes = Notes::new(parsed.notes);
        notes.number(&mut story.title);
        for part in [&mut story.puzzle, &mut story.solution, &mut story.credits] {
            notes.number(part);
            part.extend(notes.take_numbered());
        }
        notes.number_the_rest();
        story.solution.extend(notes.take_numbered());
        Ok(story)
    }

    /// As much of a catalogue game's story as the certificate backs. Any other game has an empty one.
    pub fn from_catalogue(certificate: &Certificate, game: &Game) -> Result<Story, Failure> {
        let Some(text) = catalogue::story_of(game)? else {
            return Ok(Story::default());
        };
        let mut story = Story::read(text, &catalogue::picture).map_err(Failure::bad_input)?;
        if !catalogue::is_backed(text, certificate) {
            story.solution.clear();
        }
        Ok(story)
    }

    /// Where the story tells no puzzle, the comment at the top of the game's file does.
    pub(super) fn or_comment(mut self, game_text: &str) -> Story {
        if self.puzzle.is_empty() {
            let (open, hidden) = comment::introduction(game_text);
            self.puzzle = open;
            self.solution.splice(0..0, hidden);
        }
        self
    }
}
