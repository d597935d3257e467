//! Bytes that are ready on the disk, and appear at their path in one step or not at all.

use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

/// The step that is left.
pub struct Staged(Box<dyn FnOnce() -> io::Result<()>>);

impl Staged {
    /// For a path whose content is at stake. The commit waits for the disk, so that a power cut leaves the old or the new.
    pub fn replacing(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        Ok(Staged(Box::new(|| file.commit())))
    }

    /// For a file that may hold these bytes already, and then needs only a new date.
    pub fn renewing(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        let has_length = path.metadata()?.len() == bytes.len() as u64;
        if has_length
            && std::fs::read(path).is_ok_and(|old| old == bytes)
            && let Ok(file) = File::options().write(true).open(path)
        {
            // Only a file's owner may set its date.
            return Ok(Staged(Box::new(move || {
                file.set_modified(SystemTime::now()).or(Ok(()))
            })));
        }
        Staged::replacing(path, bytes)
    }

    /// For a path with nothing to lose, where waiting for the disk would take as long as a small proof.
    #[cfg(target_os = "linux")]
    pub fn creating(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        use nix::fcntl::{AT_FDCWD, AtFlags, OFlag};
        use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

        let mut options = File::options();
        options.write(true).custom_flags(OFlag::O_TMPFILE.bits());
        // Some file systems have no files without a name.
        let Ok(mut file) = options.open(folder) else {
            return Staged::replacing(path, bytes);
        };
        file.write_all(bytes)?;
        let path = path.to_path_buf();
        Ok(Staged(Box::new(move || {
            let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
            let follow = AtFlags::AT_SYMLINK_FOLLOW;
            Ok(nix::unistd::linkat(
                AT_FDCWD, &*unnamed, AT_FDCWD, &path, follow,
            )?)
        })))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn creating(_: &Path, path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        Staged::replacing(path, bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        self.0()
    }
}
