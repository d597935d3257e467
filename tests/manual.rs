//! Keeps the README and the pages under docs/ true, by running what they show.
//!
//! - A `game` block must prove, with no warning. One that starts with `# NAME.game` is saved under that name.
//! - In an `sh` or `console` block, each command that runs one of our programs must exit 0, or as its `# exit N`
//!   says. Those marked `# slow` are left out.
//! - In a `console` block, the lines below `$ COMMAND` must be its output. `…` stands for any lines.
//!
//! Each page runs from top to bottom in its own folder, which holds a copy of the games and certificates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let mut files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

fn pages() -> Vec<PathBuf> {
    let all = [files_in("."), files_in("docs")].concat();
    all.into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// The fenced blocks of a page, each as its language and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
}

/// The exit status, and both outputs as a terminal shows them.
fn run(command: &str, folder: &Path) -> (i32, String) {
    let path = format!(
        "{}:{}",
        crate::common::program::programs().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .stdin(Stdio::null());
    let output = shell
        .env("PATH", path)
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

/// The command with `cargo run` replaced by the program, if it is one to run.
fn ours(command: &str) -> Option<String> {
    let command = match command
        .split_once(" -- ")
        .filter(|(cargo, _)| cargo.starts_with("cargo run"))
    {
        Some((cargo, rest)) if cargo.contains("winproof-verify") => {
            format!("winproof-verify {rest}")
        }
        Some((_, rest)) => format!("winproof {rest}"),
        None => command.to_string(),
    };
    let is_ours = command.starts_with("winproof") && !command.contains("# slow");
    // These wait for a person, or write to the reader's own settings.
    let is_personal = ["winproof play", "winproof completions"]
        .iter()
        .any(|start| command.starts_with(start));
    (is_ours && !is_personal).then_some(command)
}

fn shows(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        [gap, rest @ ..] if gap.trim() == "…" => {
            (0..=actual.len()).any(|skipped| shows(rest, &actual[skipped..]))
        }
        [line, rest @ ..] => {
            actual
                .first()
                .is_some_and(|first| first.trim_end() == line.trim_end())
                && shows(rest, &actual[1..])
        }
    }
}

/// What is wrong with one command, if anything.
fn command_fault(command: &str, expected: &[&str], folder: &Path) -> Option<String> {
    let (status, output) = run(&ours(command)?, folder);
    let stated = command
        .split_once("# exit ")
        .map_or(0, |(_, rest)| rest[..1].parse().unwrap());
    let is_right = status == stated
        && (expected.is_empty() || shows(expected, &output.lines().collect::<Vec<_>>()));
    (!is_right).then(|| format!("`{command}` exits {status}, and prints:\n{output}"))
}

fn block_faults(language: &str, text: &str, folder: &Path) -> Vec<String> {
    match language {
        "game" => {
            let name = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|name| name.ends_with(".game"));
            fs::write(
                folder.join(name.unwrap_or("block.game")),
                format!("{text}\n"),
            )
            .unwrap();
            // A named game is judged by the commands that use it, since it may be wrong on purpose.
            let outcome = name
                .is_none()
                .then(|| run("winproof prove block.game", folder));
            let fault =
                outcome.filter(|(status, output)| *status != 0 || output.contains("warning:"));
            fault
                .map(|(_, output)| format!("{text}\n{output}"))
                .into_iter()
                .collect()
        }
        "sh" => text
            .lines()
            .filter_map(|command| command_fault(command, &[], folder))
            .collect(),
        "console" => {
            let lines: Vec<&str> = text.lines().collect();
            let exchanges = lines.chunk_by(|_, next| !next.starts_with("$ "));
            exchanges
                .filter_map(|lines| {
                    command_fault(lines[0].strip_prefix("$ ")?, &lines[1..], folder)
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_games_prove_and_the_commands_run() {
    let mut faults = String::new();
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for copied in ["games", "certificates", "tests/fixtures/numerations"] {
            fs::create_dir_all(folder.path().join(copied)).unwrap();
            for file in files_in(copied) {
                fs::copy(
                    &file,
                    folder.path().join(copied).join(file.file_name().unwrap()),
                )
                .unwrap();
            }
        }
        for (language, text) in blocks(&fs::read_to_string(&page).unwrap()) {
            for fault in block_faults(language, text, folder.path()) {
                faults += &format!("{}: {fault}\n", page.display());
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

/// The fragment that links to a heading.
fn anchor(heading: &str) -> String {
    let words = heading
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .replace(' ', "-");
    words
        .chars()
        .filter(|c| c.is_alphanumeric() || "-_".contains(*c))
        .collect()
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text
            .split("\n```")
            .step_by(2)
            .flat_map(|part| part.split('`').step_by(2))
            .collect();
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = |text: String| {
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line) == fragment)
            };
            if !target.exists()
                || !(fragment.is_empty() || fs::read_to_string(&target).is_ok_and(has_heading))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_language_page_has_every_keyword_and_function() {
    use winproof_verify::syntax::{KEYWORDS, Op, Question};
    let page = fs::read_to_string(format!("{ROOT}/docs/language.md")).unwrap();
    assert!(page.contains(KEYWORDS));
    let functions = Op::ALL
        .iter()
        .map(|op| op.text())
        .chain(Question::ALL.iter().map(|question| question.text()));
    for name in functions {
        assert!(page.contains(&format!("`{name}")), "{name}");
    }
}
