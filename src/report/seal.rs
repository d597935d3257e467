//! A comment that holds the checksums of a file and of its companions.
//! It tells a file as winproof left it from one that quotes it, or that someone has since worked on.

use super::file_kind::Kind;
use crate::report::publish::Format;

const WORDS: &str = "Written by winproof, which replaces this file until it is edited. Checksums: ";

/// How a format spells the seal, and where.
struct Comment {
    open: &'static str,
    close: &'static str,
    place: Place,
}

enum Place {
    SecondLine,
    LastLine,
}

fn comment(kind: Kind) -> Option<Comment> {
    let (open, close, place) = match kind {
        Kind::WriteUp(Format::Html) => ("<!-- ", " -->", Place::SecondLine),
        // A link that nothing refers to shows in no reader, even one that forbids HTML.
        Kind::WriteUp(Format::Markdown) => ("[//]: # (", ")", Place::LastLine),
        Kind::WriteUp(Format::Typst) => ("// ", "", Place::SecondLine),
        Kind::Lean => ("-- ", "", Place::SecondLine),
        Kind::Walnut => ("# ", "", Place::SecondLine),
        Kind::Certificate | Kind::Dot | Kind::Histogram | Kind::Game => return None,
    };
    Some(Comment { open, close, place })
}

/// Leaves out carriage returns, which Git may add.
fn checksum(parts: &[&[u8]]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        for run in part.split(|byte| *byte == b'\r') {
            hasher.update(run);
        }
    }
    format!("{:08x}", hasher.finalize())
}

/// The text with its seal, if its kind has one.
pub fn sealed(kind: Kind, mut text: String, companions: &[&[u8]]) -> String {
    let Some(Comment { open, close, place }) = comment(kind) else {
        return text;
    };
    let at = match place {
        Place::SecondLine => text.find('\n').map_or(0, |end| end + 1),
        Place::LastLine => {
            text.push('\n');
            text.len()
        }
    };
    let mut checksums = vec![checksum(&[text.as_bytes()])];
    checksums.extend(companions.iter().map(|bytes| checksum(&[bytes])));
    let line = format!("{open}{WORDS}{}{close}\n", checksums.join(" "));
    text.insert_str(at, &line);
    text
}

pub struct Seal {
    /// Whether the rest of the file is as it was written.
    pub is_intact: bool,
    companions: Vec<String>,
}

impl Seal {
    pub fn find(kind: Kind, text: &str) -> Option<Seal> {
        let Comment { open, close, place } = comment(kind)?;
        let opening = format!("\n{open}{WORDS}");
        // A story may quote a seal, so look from the end that ours is at.
        let newline = match place {
            Place::SecondLine => text.find(&opening)?,
            Place::LastLine => text.rfind(&opening)?,
        };
        let before = &text[..=newline];
        let rest = &text[newline + opening.len()..];
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let mut checksums = line.trim_end_matches(close).split(' ');
        let actual = checksum(&[before.as_bytes(), after.as_bytes()]);
        Some(Seal {
            is_intact: checksums.next() == Some(&actual),
            companions: checksums.map(String::from).collect(),
        })
    }

    pub fn lists(&self, companion: &[u8]) -> bool {
        self.companions.contains(&checksum(&[companion]))
    }
}
