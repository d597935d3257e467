//! Turns a verified certificate into a write-up: one document, which three writers spell as HTML, Markdown or Typst.

mod arrangement;
mod as_written;
mod document;
mod html;
mod interactive;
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

/// Markdown cannot hold pictures or a download, so it refers to companions in `folder`.
pub fn publish(
    subject: &Subject,
    story: Story,
    format: Format,
    folder: &str,
) -> Result<Published, Failure> {
    let document = arrangement::compose(subject, story)?;
    Ok(match format {
        Format::Html => Published {
            text: html::write(subject, &document),
            companions: Vec::new(),
        },
        Format::Markdown => markdown::write(subject, &document, folder),
        Format::Typst => Published {
            text: typst::write(subject, &document),
            companions: Vec::new(),
        },
    })
}
