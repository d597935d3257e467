//! What a path leads to, and how bytes get there.

use super::staged::Staged;
use same_file::Handle;
use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Place {
    /// `-`, or any other name for standard output.
    Stdout,
    /// A terminal, a pipe, or a file that the shell has opened. It is added to, so nothing is replaced.
    Stream,
    /// A disk, which holds data but cannot be replaced in one step.
    Disk,
    /// Nothing yet.
    Vacant,
    /// A link to this path, at which there is nothing.
    BrokenLink(PathBuf),
    /// A file, with every link followed.
    File(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Place> {
        if path.as_os_str() == "-" || is_redirected_stdout(path) {
            return Ok(Place::Stdout);
        }
        let mut end = path.to_path_buf();
        for _ in 0..MOST_LINKS {
            if is_descriptor(&end) {
                return Ok(match end.ends_with("1") {
                    true => Place::Stdout,
                    false => Place::Stream,
                });
            }
            let Ok(target) = end.read_link() else { break };
            end = folder_of(&end).join(target);
        }
        let is_missing = |error: &io::Error| error.kind() == ErrorKind::NotFound;
        match end.metadata() {
            Ok(found) if found.is_file() => Ok(Place::File(end)),
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(found) if is_disk(&found) => Ok(Place::Disk),
            Ok(_) => Ok(Place::Stream),
            Err(error) if is_missing(&error) && end == path => Ok(Place::Vacant),
            Err(error) if is_missing(&error) => Ok(Place::BrokenLink(end)),
            Err(error) => Err(error),
        }
    }

    /// Writes the bytes. A file keeps its old content until the result is committed.
    pub fn stage(&self, path: &Path, bytes: &[u8]) -> io::Result<Option<Staged>> {
        match self {
            Place::Stdout => io::stdout().write_all(bytes).map(|()| None),
            Place::Stream | Place::Disk => {
                let mut stream = OpenOptions::new().append(true).open(path)?;
                stream.write_all(bytes).map(|()| None)
            }
            Place::Vacant => Staged::creating(folder_of(path), path, bytes).map(Some),
            Place::BrokenLink(end) => Staged::creating(folder_of(end), end, bytes).map(Some),
            Place::File(end) => Staged::renewing(end, bytes).map(Some),
        }
    }
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|name| !name.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Whether both are one file, by whatever links. Pipes are not opened, as that would wait.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

fn is_redirected_stdout(path: &Path) -> bool {
    let is_stdout = |file: Handle| Handle::stdout().is_ok_and(|stdout| stdout == file);
    path.is_file() && Handle::from_path(path).is_ok_and(is_stdout)
}

/// Whether the path names a file that this process was started with, as `/dev/fd/2` does.
fn is_descriptor(path: &Path) -> bool {
    let real = |folder: &Path| folder.canonicalize().ok();
    let name = path.file_name().and_then(OsStr::to_str);
    name.is_some_and(|name| name.parse::<u32>().is_ok())
        && real(Path::new("/dev/fd")).is_some_and(|folder| real(folder_of(path)) == Some(folder))
}

#[cfg(unix)]
fn is_disk(found: &std::fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_block_device(&found.file_type())
}

#[cfg(not(unix))]
fn is_disk(_: &std::fs::Metadata) -> bool {
    false
}
