//! `winproof publish`

use crate::cli::Common;
use crate::cli::destination::{Companion, Destination, Force, Input, Kind, is_stdout};
use crate::cli::output;
use crate::cli::story::open_story;
use crate::report::publish::{Format, MarkdownOptions, Story, Subject, publish};
use crate::source::failure::Failure;
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, escape, read_text, verify};

/// Verify a certificate and write it up: a page with a board to play on, Markdown or Typst
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winproof publish le-monde-950.json -o le-monde-950.html
  winproof publish mine.json --story mine-story.md -o post.md
  winproof publish three-boxes.json -o three-boxes.typ")]
pub struct Args {
    /// A certificate, as written by `winproof prove`
    certificate: PathBuf,
    /// Your own text, in Markdown with TeX maths [default: the catalogue's story, if the game has one]
    #[arg(long, value_name = "FILE.md")]
    story: Option<PathBuf>,
    /// Where to write: FILE.html, FILE.md or FILE.typ, or - for standard output [default: the certificate's name, with .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where the name of the output does not give it
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// In Markdown, write maths as $…$ and $$…$$, for readers other than GitHub
    #[arg(long)]
    plain_dollars: bool,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, common: &Common) -> Result<(), Failure> {
    let stem = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let extension = args
        .to
        .and_then(|format| format.to_possible_value())
        .map_or("html".into(), |name| name.get_name().to_string());
    let path = args
        .output
        .clone()
        .unwrap_or_else(|| format!("{}.{extension}", stem(&args.certificate)).into());
    let format = args.to.map_or_else(|| format_of(&path), Ok)?;
    if args.plain_dollars && format != Format::Markdown {
        return Err(Failure::bad_input(
            "--plain-dollars applies only to Markdown",
        ));
    }
    if is_stdout(&path) && (format == Format::Markdown || common.json) {
        return Err(Failure::bad_input(
            "Markdown, which has files beside it, and --json both need a file for -o",
        ));
    }
    let limits = &common.limits;
    let (story, story_files) = args.story.as_deref().map(open_story).transpose()?.unzip();
    let inputs = story_files.iter().flatten().chain([&args.certificate]);
    let inputs = inputs.map(|input| Input::at(input));
    let destination = Destination::claim(&path, Kind::WriteUp(format), args.force, inputs, limits)?;

    // The download is the very text that was verified.
    let json = read_text(&args.certificate, |bytes| limits.allow_certificate(bytes))?;
    let certificate = Certificate::from_json(&json, limits)?;
    let verified = verify(&certificate, limits)?;
    let story = story.map_or_else(|| Story::from_catalogue(&certificate, &verified.game), Ok)?;
    let budget = Budget::new(*limits);
    let subject = Subject::new(
        &certificate,
        &verified,
        Rules::new(&verified.game, &budget),
        &json,
        &stem(&args.certificate),
    )?;
    let folder_name = format!("{}-files", stem(&path));
    let markdown = MarkdownOptions {
        folder: &folder_name,
        plain_dollars: args.plain_dollars,
    };
    let published = publish(&subject, story, format, &markdown, None)?;

    let folder = path.with_file_name(folder_name);
    let companion = |(name, bytes)| Companion {
        path: folder.join(name),
        bytes,
    };
    let companions: Vec<Companion> = published.companions.into_iter().map(companion).collect();
    destination.write_with(published.text, &companions)?;
    let written: Vec<String> = std::iter::once(&path)
        .chain(companions.iter().map(|file| &file.path))
        .map(|path| path.display().to_string())
        .collect();
    match () {
        () if common.json => {
            output::print_json(&serde_json::json!({"verdict": "verified", "files": written}))
        }
        () if is_stdout(&path) => Ok(()),
        () => output::print(&format!(
            "Verified. Wrote {}\n",
            escape(&written.join(", "))
        )),
    }
}

fn format_of(path: &Path) -> Result<Format, Failure> {
    if is_stdout(path) {
        return Ok(Format::Html);
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    Format::from_str(&extension, true).map_err(|_| {
        let failure =
            Failure::bad_input(format!("{} must end in .html, .md or .typ", path.display()));
        match extension.eq_ignore_ascii_case("pdf") {
            true => failure.with_help("for a PDF, write a .typ file and run `typst compile` on it"),
            false => failure,
        }
    })
}
