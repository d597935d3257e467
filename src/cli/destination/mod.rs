//! The one rule for writing: a file is replaced only if winproof wrote it, as the same kind of output, or with
//! `--force`. An input is never replaced. A command claims its destination before its work, and writes to it after.

mod layout;
mod place;
mod staged;

pub use crate::report::file_kind::Kind;

use crate::cli::output::print;
use crate::report::seal::{self, Seal};
use crate::source::failure::Failure;
use place::{Place, folder_of, is_same_file};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use winproof_verify::{Limits, escape};

/// The flag of every command that writes.
#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Replace files that winproof did not write, or that have been edited; an input is never replaced
    #[arg(long)]
    force: bool,
}

/// A file that the command reads.
pub struct Input {
    path: PathBuf,
    description: String,
}

impl Input {
    pub fn at(path: &Path) -> Input {
        Input {
            path: path.into(),
            description: format!("{}, which is an input", shown(path)),
        }
    }

    /// The `role` is as in "the game file".
    pub fn called(role: &str, path: &Path) -> Input {
        Input {
            path: path.into(),
            description: format!("{role} {}", shown(path)),
        }
    }
}

/// A file that an output refers to, such as a picture beside a write-up.
pub struct Companion {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub struct Destination {
    path: PathBuf,
    is_stdout: bool,
    kind: Kind,
    is_forced: bool,
    inputs: Vec<Input>,
    /// Bytes in the largest file that is read to see whose it is.
    largest: u64,
}

impl Destination {
    /// Fails, having touched nothing, unless an output of this kind may be written at the path.
    pub fn claim(
        path: &Path,
        kind: Kind,
        force: Force,
        inputs: impl IntoIterator<Item = Input>,
        limits: &Limits,
    ) -> Result<Destination, Failure> {
        let destination = Destination {
            path: path.into(),
            is_stdout: is_stdout(path),
            kind,
            is_forced: force.force,
            inputs: inputs.into_iter().collect(),
            largest: limits.memory.saturating_mul(1 << 19),
        };
        destination.check(&[])?;
        Ok(destination)
    }

    pub fn is_stdout(&self) -> bool {
        self.is_stdout
    }

    /// The path, fit for a terminal.
    pub fn name(&self) -> String {
        shown(&self.path)
    }

    pub fn write(&self, text: String) -> Result<(), Failure> {
        self.write_with(text, &[])
    }

    /// Replaces no file until every file has passed the rule and is ready on the disk.
    pub fn write_with(&self, text: String, companions: &[Companion]) -> Result<(), Failure> {
        // The work may have been long, and files may have come since the claim.
        let places = self.check(companions)?;
        let contents = Vec::from_iter(companions.iter().map(|file| &file.bytes[..]));
        let text = seal::sealed(self.kind, text, &contents);
        if self.is_stdout() {
            return print(&text);
        }
        let files = companions
            .iter()
            .map(|file| (&file.path, file.bytes.as_slice()))
            .chain([(&self.path, text.as_bytes())]);
        let mut staged = Vec::new();
        for ((path, bytes), place) in files.zip(places) {
            std::fs::create_dir_all(folder_of(path)).map_err(unwritable(path))?;
            let file = place.stage(path, bytes).map_err(unwritable(path))?;
            staged.extend(file.map(|file| (path, file)));
        }
        for (path, file) in staged {
            file.commit().map_err(unwritable(path))?;
        }
        Ok(())
    }

    /// Applies the rule, and gives the place of each companion and then of the output.
    fn check(&self, companions: &[Companion]) -> Result<Vec<Place>, Failure> {
        let place = self.locate(&self.path)?;
        // A missing folder is more likely a slip than a wish, but Walnut's are not the user's to type.
        if self.kind != Kind::Walnut && !folder_of(&self.path).is_dir() {
            return Err(unwritable(&self.path)(ErrorKind::NotFound.into()));
        }
        let previous = self.occupant(&self.path, &place)?.map(as_text);
        if let Some(text) = &previous {
            self.check_output(text)?;
        }
        let mut places = Vec::new();
        for Companion { path, .. } in companions {
            let place = self.locate(path)?;
            if let Some(bytes) = self.occupant(path, &place)?
                && !self.is_our_companion(path, bytes, previous.as_deref(), companions)
            {
                return Err(refusal(path, "and is not as winproof wrote it"));
            }
            places.push(place);
        }
        places.push(place);
        Ok(places)
    }

    fn locate(&self, path: &Path) -> Result<Place, Failure> {
        let is_there = |input: &&Input| is_same_file(path, &input.path);
        if let Some(input) = self.inputs.iter().find(is_there) {
            let message = format!(
                "the {} would replace {}",
                self.kind.noun(),
                input.description
            );
            return Err(Failure::bad_input(message)
                .with_help("choose another name; an input is never replaced, even with --force"));
        }
        Place::of(path).map_err(unwritable(path))
    }

    /// What writing would destroy, if that is anything and `--force` has not allowed it.
    fn occupant(&self, path: &Path, place: &Place) -> Result<Option<Vec<u8>>, Failure> {
        let file = match place {
            _ if self.is_forced => return Ok(None),
            Place::Stdout | Place::Stream | Place::Vacant => return Ok(None),
            Place::Disk => return Err(refusal(path, "as a disk")),
            Place::BrokenLink(_) => return Err(refusal(path, "as a link to nothing")),
            Place::File(file) => file,
        };
        let unreadable = |_| refusal(path, "and cannot be read to see whose it is");
        if file.metadata().map_err(unreadable)?.len() > self.largest {
            return Err(refusal(path, "and is too large to see whose it is"));
        }
        let bytes = std::fs::read(file).map_err(unreadable)?;
        // An empty file, such as `mktemp` makes, has nothing to lose.
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }

    fn check_output(&self, previous: &str) -> Result<(), Failure> {
        let noun = self.kind.noun();
        let why = match Seal::find(self.kind, previous) {
            Some(seal) if seal.is_intact => return Ok(()),
            Some(_) => "and holds changes that winproof did not write".into(),
            None if layout::is_ours(self.kind, previous) => return Ok(()),
            None if self.kind == Kind::Game => "and may hold your work".into(),
            None => format!("and is not a {noun} that winproof wrote"),
        };
        Err(refusal(&self.path, &why))
    }

    /// `previous` is the output that is being replaced, which has passed the rule.
    fn is_our_companion(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        previous: Option<&str>,
        companions: &[Companion],
    ) -> bool {
        if companions.iter().any(|new| new.bytes == bytes) {
            return true;
        }
        let previous = previous.unwrap_or_default();
        let seal = Seal::find(self.kind, previous);
        if seal.as_ref().is_some_and(|seal| seal.lists(&bytes)) {
            return true;
        }
        let names = |name: Option<&std::ffi::OsStr>| {
            previous.contains(&*name.unwrap_or_default().to_string_lossy())
        };
        let text = as_text(bytes);
        match self.kind {
            Kind::Walnut => {
                seal.is_none() && names(path.file_stem()) && layout::is_walnut_automaton(&text)
            }
            _ if seal.is_some() && names(path.file_name()) => false,
            _ => layout::is_picture_or_certificate(&text),
        }
    }
}

/// Whether the path is `-`, or another name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    matches!(Place::of(path), Ok(Place::Stdout))
}

/// With the line endings that winproof writes. What is not text becomes empty, which is no layout of ours.
fn as_text(mut bytes: Vec<u8>) -> String {
    if bytes.contains(&b'\r') {
        bytes.retain(|byte| *byte != b'\r');
    }
    String::from_utf8(bytes).unwrap_or_default()
}

fn shown(path: &Path) -> String {
    escape(&path.display().to_string())
}

fn refusal(path: &Path, why: &str) -> Failure {
    Failure::bad_input(format!("{} already exists, {why}", shown(path)))
        .with_help("choose another name, or add --force to replace it")
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::bad_input(format!("cannot write {}: {}", shown(path), error.kind()))
}
