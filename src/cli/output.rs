//! Writing results: to the terminal without panicking, and to files whole or not at all.

use crate::source::failure::Failure;
use atomic_write_file::AtomicWriteFile;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use winproof_verify::escape;

/// Writes to standard output. A reader that has stopped listening is not a failure.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::bad_input(format!(
            "cannot write to standard output: {error}"
        ))),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let json =
        serde_json::to_string(value).map_err(|error| Failure::bad_input(error.to_string()))?;
    print(&(json + "\n"))
}

/// Writes a line to standard error.
pub fn remark(text: &str) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Whether the path is `-`, which stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether writing to one path would replace the file at the other.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Writes to a file, or to standard output.
pub fn write_file(path: &Path, text: &str) -> Result<(), Failure> {
    if is_stdout(path) {
        print(text)
    } else {
        write_bytes(path, text.as_bytes())
    }
}

/// Replaces a file in one step, so that a failure or a kill leaves what was there.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| {
        Failure::bad_input(format!(
            "cannot write {}: {}",
            escape(&path.display().to_string()),
            error.kind()
        ))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, and into a device or pipe, instead of putting a file in its place.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, bytes);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
