//! Writing to the terminal without panicking.

use crate::source::failure::Failure;
use std::io::{ErrorKind, Write};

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
