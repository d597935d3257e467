//! What is made from a certificate. Each request verifies it anew, as `winproof publish` does.

use super::editing::stem;
use crate::report::export::lean;
use crate::report::file_kind::Kind;
use crate::report::publish::{self, Format, MarkdownOptions, Story, Subject, excerpts};
use crate::report::seal::sealed;
use crate::source::failure::Failure;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, Limits, Verified, escape, verify};

#[derive(serde::Deserialize)]
pub struct Proved {
    certificate: String,
}

/// An author's story.
#[derive(serde::Deserialize)]
pub struct Told {
    text: String,
    /// Each in base 64, by the name of its file.
    pictures: BTreeMap<String, String>,
}

#[derive(serde::Deserialize)]
pub struct WriteUp {
    #[serde(flatten)]
    proved: Proved,
    story: Told,
    /// The extension of the file.
    format: String,
    checker: Option<String>,
}

impl Proved {
    fn verified(&self) -> Result<(Certificate, Verified), Failure> {
        let certificate = Certificate::from_json(&self.certificate, &Limits::DEFAULT)?;
        let verified = verify(&certificate, &Limits::DEFAULT)?;
        Ok((certificate, verified))
    }

    /// Gives `work` the subject of a write-up, and the stem of its files.
    fn with_subject(
        &self,
        work: impl FnOnce(&Subject, &str) -> Result<Value, Failure>,
    ) -> Result<Value, Failure> {
        let (certificate, verified) = self.verified()?;
        let budget = Budget::new(Limits::DEFAULT);
        let rules = Rules::new(&verified.game, &budget);
        let stem = stem(verified.game.title.as_deref());
        let subject = Subject::new(&certificate, &verified, rules, &self.certificate, &stem)?;
        work(&subject, &stem)
    }

    pub fn solution(&self) -> Result<Value, Failure> {
        self.with_subject(|subject, _| {
            Ok(json!({"words": excerpts::solution(subject), "board": excerpts::board(subject)}))
        })
    }

    pub fn lean(&self) -> Result<Value, Failure> {
        let (certificate, verified) = self.verified()?;
        let export = lean::export(&certificate, &verified, &Limits::DEFAULT)?;
        let notes = Vec::from_iter(export.notes.iter().map(|note| escape(note)));
        Ok(json!({"text": sealed(Kind::Lean, export.text, &[]), "notes": notes}))
    }
}

impl Told {
    fn read(&self) -> Result<Story, Failure> {
        let read_picture = |address: &str| {
            // A story that was written on a disk may keep its pictures in a folder.
            let name = address.rsplit('/').next().unwrap_or(address);
            let missing = || format!("the picture {name} has not been added");
            let picture = self.pictures.get(name).ok_or_else(missing)?;
            BASE64_STANDARD.decode(picture).map_err(|_| missing())
        };
        Story::read(&self.text, &read_picture)
            .map_err(|cause| Failure::bad_input(format!("in the story: {cause}")))
    }

    pub fn preview(&self) -> Result<Value, Failure> {
        Ok(json!(excerpts::story(self.read()?)))
    }
}

impl WriteUp {
    pub fn publish(&self) -> Result<Value, Failure> {
        let format = Format::from_str(&self.format, false).map_err(Failure::bad_input)?;
        self.proved.with_subject(|subject, stem| {
            let story = match self.story.text.trim() {
                "" => Story::from_catalogue(subject.certificate, subject.game)?,
                _ => self.story.read()?,
            };
            let folder = format!("{stem}-files");
            let markdown = MarkdownOptions {
                folder: &folder,
                plain_dollars: false,
            };
            let checker = self.checker.as_deref();
            let published = publish::publish(subject, story, format, &markdown, checker)?;
            let contents = Vec::from_iter(published.companions.iter().map(|(_, bytes)| &bytes[..]));
            let text = sealed(Kind::WriteUp(format), published.text, &contents);
            let companion = |(name, bytes): &(String, Vec<u8>)| {
                (format!("{folder}/{name}"), BASE64_STANDARD.encode(bytes))
            };
            let companions = BTreeMap::from_iter(published.companions.iter().map(companion));
            Ok(json!({"text": text, "companions": companions}))
        })
    }
}
