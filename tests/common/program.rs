//! Runs the `winproof` program as a user would.

use assert_cmd::cargo::cargo_bin_cmd;
use std::path::{Path, PathBuf};

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with this text in `own.game`.
    pub fn with_game(text: &str) -> Folder {
        let folder = Folder::new();
        std::fs::write(folder.path("own.game"), text).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are separated by spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.typing(arguments, "")
    }

    pub fn typing(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        run(
            self.0.path(),
            &arguments.split_whitespace().collect::<Vec<_>>(),
            input.into(),
        )
    }
}

/// The folder with both programs. The verifier is another package's, so testing this one alone does not build it.
pub fn programs() -> &'static Path {
    let folder = Path::new(env!("CARGO_BIN_EXE_winproof")).parent().unwrap();
    if !folder
        .join(format!("winproof-verify{}", std::env::consts::EXE_SUFFIX))
        .exists()
    {
        let mut build = std::process::Command::new(env!("CARGO"));
        build
            .args(["build", "--package", "winproof-verify"])
            .args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(build.status().unwrap().success());
    }
    folder
}

pub fn winproof(folder: &Path, arguments: &[&str]) -> Run {
    run(folder, arguments, Vec::new())
}

fn run(folder: &Path, arguments: &[&str], input: Vec<u8>) -> Run {
    let mut command = cargo_bin_cmd!("winproof");
    let done = command
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: done.status.code().expect("no signal"),
        stdout: text(done.stdout),
        stderr: text(done.stderr),
    }
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.status, 0, "{}", self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.text()).unwrap()
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(
            self.text().contains(words),
            "no `{words}` in:\n{}",
            self.stdout
        );
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, reason: &str) {
        assert!(
            self.status == status && self.stderr.contains(reason),
            "not {status} with `{reason}`: {self:?}"
        );
    }
}
