//! Reading games and certificates, as files or from the catalogue, with the changes that flags ask for.

use crate::source::failure::Failure;
use crate::source::{Source, catalogue, edit};
use std::path::{Path, PathBuf};
use winproof_verify::syntax::Game;
use winproof_verify::{Certificate, Limits, Verified, escape, read_text, verify};

/// Reads a file, or else the game of that name in the catalogue.
pub fn open_game(path: &Path, limits: &Limits) -> Result<Source, Failure> {
    let name = escape(&path.display().to_string());
    let with_extension = PathBuf::from(format!("{}.game", path.display()));
    let text = match catalogue::game(name.trim_end_matches(".game")) {
        Some(text) if !path.is_file() => text.to_string(),
        _ if path.exists() => read_text(path, |bytes| limits.allow_game(bytes))?,
        _ if with_extension.is_file() => return open_game(&with_extension, limits),
        _ => {
            let failure = Failure::bad_input(format!(
                "`{name}` is neither a file nor a game in the catalogue"
            ));
            return Err(failure.with_help(
                &match catalogue::closest(name.trim_end_matches(".game")) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "`winproof list` shows the catalogue".into(),
                },
            ));
        }
    };
    Ok(Source { name, text })
}

/// The arguments of every command that takes a game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// A .game file, or the name of a game in the catalogue
    pub game: PathBuf,
    /// Replace the file's starts, as in "3 5 7", "10x1 9x2", "(3,5,7)" or "total 12" (repeatable)
    #[arg(long, value_name = "POSITION")]
    pub start: Vec<String>,
    /// Replace a constant, as in k=5 (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
}

impl GameArgs {
    /// Adds the likely cause to a failed proof, if `--set` has changed the game under the file's own statement.
    pub fn advise(&self, failure: Failure) -> Failure {
        if self.set.is_empty() || !self.start.is_empty() || failure.status() == 3 {
            return failure;
        }
        failure.with_help(
            "the file's starts and claims may not hold for the value given to --set; --start replaces the starts",
        )
    }

    /// The text with `--start` and `--set` applied, and the game that it states.
    pub fn load(&self, limits: &Limits) -> Result<(Source, Game), Failure> {
        let source = open_game(&self.game, limits)?;
        let game = source.parse(limits)?;
        if self.start.is_empty() && self.set.is_empty() {
            return Ok((source, game));
        }
        let source = edit::with_flags(&source, &game, &self.start, &self.set, limits)?;
        source.parse(limits).map(|game| (source, game))
    }
}

/// Reads a certificate and verifies it.
pub fn load_verified(path: &Path, limits: &Limits) -> Result<(Certificate, Verified), Failure> {
    let certificate = Certificate::from_json(
        &read_text(path, |bytes| limits.allow_certificate(bytes))?,
        limits,
    )?;
    let verified = verify(&certificate, limits)?;
    Ok((certificate, verified))
}
