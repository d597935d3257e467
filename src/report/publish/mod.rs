//! Turns a verified certificate into a write-up: one document, which three writers spell as HTML, Markdown or Typst.

mod arrangement;
mod as_written;
mod document;
mod escape;
pub mod excerpts;
mod html;
mod interactive;
mod invariant;
mod markdown;
mod maths;
mod pictures;
mod reasons;
mod rules_in_words;
mod setting;
mod story;
mod subject;
mod typst;
mod write_up;

pub use markdown::Options as MarkdownOptions;
pub use story::Story;
pub use subject::Subject;

use crate::source::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "htm")]
    Html,
    #[value(name = "md", alias = "markdown")]
    Markdown,
    #[value(name = "typ", alias = "typst")]
    Typst,
}

pub struct Published {
    pub text: String,
    /// The name and content of each file that the text refers to.
    pub companions: Vec<(String, Vec<u8>)>,
}

/// Markdown cannot hold pictures or a download, so it has companions.
/// A page checks its own proof if it is given a `checker`: a script that holds the verifier.
pub fn publish(
    subject: &Subject,
    story: Story,
    format: Format,
    markdown: &MarkdownOptions,
    checker: Option<&str>,
) -> Result<Published, Failure> {
    let document = arrangement::compose(subject, story)?;
    Ok(match format {
        Format::Html => Published {
            text: html::write(subject, &document, checker),
            companions: Vec::new(),
        },
        Format::Markdown => markdown::write(subject, &document, markdown),
        Format::Typst => Published {
            text: typst::write(subject, &document),
            companions: Vec::new(),
        },
    })
}
