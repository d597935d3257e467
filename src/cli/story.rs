//! Reading an author's story, with its pictures.

use crate::report::publish::Story;
use crate::source::failure::Failure;
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use winproof_verify::{malformed, read_text};

/// Megabytes in a story, and in all of its pictures.
const LARGEST: usize = 16;

/// Reads a Markdown file, and lists every file that was read. The addresses of its pictures are relative to it.
pub fn open_story(path: &Path) -> Result<(Story, Vec<PathBuf>), Failure> {
    let too_large = format!("a story and its pictures may each hold at most {LARGEST} MB");
    let allow = |bytes| {
        if bytes <= LARGEST << 20 {
            Ok(())
        } else {
            malformed(None, too_large.as_str())
        }
    };
    let room = Cell::new((LARGEST as u64) << 20);
    let files = RefCell::new(vec![path.to_path_buf()]);
    let read_picture = |address: &str| {
        let file = path.with_file_name(address);
        let unreadable =
            |error: std::io::Error| format!("cannot read the picture {address}: {}", error.kind());
        let metadata = file.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(format!("the picture {address} is not a file"));
        }
        room.set(room.get().checked_sub(metadata.len()).ok_or(&too_large)?);
        files.borrow_mut().push(file.clone());
        std::fs::read(&file).map_err(unreadable)
    };
    let story = Story::read(&read_text(path, allow)?, &read_picture)
        .map_err(|cause| Failure::bad_input(format!("in the story {}: {cause}", path.display())))?;
    Ok((story, files.into_inner()))
}
