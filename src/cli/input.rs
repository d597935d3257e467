//! Reading games and certificates, as files or from the catalogue, with the changes that flags ask for.

use crate::cli::destination::Input;
use crate::cli::output::remark;
use crate::source::failure::Failure;
use crate::source::{Source, catalogue, edit, misread};
use std::path::{Path, PathBuf};
use winproof_verify::syntax::Game;
use winproof_verify::{Certificate, Limits, Verified, escape, read_text, verify};

/// The user's file that a name stands for, with or without its `.game`.
pub fn game_file(name: &Path) -> Option<PathBuf> {
    let mut with_extension = name.to_path_buf();
    with_extension.as_mut_os_string().push(".game");
    [name.to_path_buf(), with_extension]
        .into_iter()
        .find(|path| path.exists() && !path.is_dir())
}

/// The file that a name stands for, as something that must not be replaced.
pub fn game_input(name: &Path) -> Option<Input> {
    game_file(name).map(|file| Input::called("the game file", &file))
}

/// Reads the user's file, or else the game of that name in the catalogue.
pub fn open_game(path: &Path, limits: &Limits) -> Result<Source, Failure> {
    let name = escape(&path.display().to_string());
    let bare = name.trim_end_matches(".game");
    let built_in = catalogue::game(bare);
    if let Some(file) = game_file(path) {
        let text = read_text(&file, |bytes| limits.allow_game(bytes))?;
        let name = escape(&file.display().to_string());
        if built_in.is_some() && !path.to_string_lossy().ends_with(".game") {
            remark(&format!(
                "note: read your file {name}, not the catalogue's {bare}"
            ));
        }
        return Ok(Source { name, text });
    }
    let Some(text) = built_in else {
        return Err(not_found(path, bare));
    };
    if bare != name {
        remark(&format!(
            "note: there is no file {name}, so read the catalogue's {bare}"
        ));
    }
    Ok(Source {
        name,
        text: text.into(),
    })
}

fn not_found(path: &Path, bare: &str) -> Failure {
    let name = path.display();
    if path.is_dir() {
        return Failure::bad_input(format!(
            "cannot read {name}: it is a directory, not a game file"
        ));
    }
    let help = match catalogue::closest(bare) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`winproof list` shows the catalogue".into(),
    };
    Failure::bad_input(format!(
        "`{name}` is neither a file nor a game in the catalogue"
    ))
    .with_help(&help)
}

/// The arguments of every command that takes a game.
#[derive(clap::Args)]
pub struct GameArgs {
    /// A .game file, or the name of a game in the catalogue
    pub game: PathBuf,
    /// Replace the file's starts, as in "3 5 7", "10x1 9x2", "(3,5,7)", "total 12" or "9 x empty; Bob" (repeatable)
    #[arg(long, value_name = "POSITION")]
    pub start: Vec<String>,
    /// Replace a constant, as in k=5 (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
}

impl GameArgs {
    /// Adds the likely cause to a failed proof, if `--set` has changed the game under the file's own statement.
    pub fn advise(&self, failure: Failure) -> Failure {
        if self.set.is_empty() || !self.start.is_empty() || failure.is_undecided() {
            return failure;
        }
        failure.with_help(
            "the file's starts and claims may not hold for the value given to --set; --start replaces the starts",
        )
    }

    /// The text with `--start` and `--set` applied, and the game that it states.
    pub fn load(&self, limits: &Limits) -> Result<(Source, Game), Failure> {
        let mut source = open_game(&self.game, limits)?;
        let mut game = source.parse(limits)?;
        if !self.start.is_empty() || !self.set.is_empty() {
            source = edit::with_flags(&source, &game, &self.start, &self.set, limits)?;
            game = source.parse(limits)?;
        }
        misread::check(&source, &game, limits)?;
        misread::check_flags(&source, &game, &self.start, limits)?;
        Ok((source, game))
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
