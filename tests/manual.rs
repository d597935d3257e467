//! Keeps the README and the pages under docs/ true, by running what they show.
//!
//! - A `game` block must prove, with no warning, unless its first line says where it is kept: `# NAME.game`,
//!   `# Add to NAME.game` or `# Replace the last line of NAME.game`. The commands that use it then judge it.
//! - In an `sh` or `console` block, each command that runs one of our programs must exit 0, or as its `# exit N`
//!   says. Those marked `# slow` are left out.
//! - In a `console` block, the words below `$ COMMAND` must be its output, however they are wrapped. `…` stands for any
//!   words. What follows a prompt of `winproof play` is typed in.
//!
//! Each page runs from top to bottom in its own folder, which holds a copy of the games and certificates.

use regex_lite::Regex;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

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

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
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
fn run(command: &str, typed: &str, folder: &Path) -> (i32, String) {
    let path = format!(
        "{}:{}",
        crate::common::program::programs().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .write_stdin(typed);
    let output = shell
        .env("PATH", path)
        .env("HOME", folder)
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
    let is_ours = command.starts_with("winproof") || command.starts_with("mkdir ");
    (is_ours && !command.contains("# slow")).then_some(command)
}

fn shows(expected: &str, actual: &str) -> bool {
    let pattern = expected.split_whitespace().map(|word| match word {
        "…" => r"(\S+ )*".into(),
        _ => regex_lite::escape(word) + " ",
    });
    let words = actual.split_whitespace().map(|word| format!("{word} "));
    let whole = Regex::new(&format!("^{}$", String::from_iter(pattern))).unwrap();
    whole.is_match(&String::from_iter(words))
}

#[test]
fn shown_output_may_be_wrapped_and_cut_but_not_changed() {
    let output = "Ada wins,\n  moving first";
    assert!(shows("Ada\nwins, moving first", output));
    assert!(shows("… wins, …", output));
    for wrong in ["Ada wins,", "wins, …", "… win …", "… first … Ada …"] {
        assert!(!shows(wrong, output), "{wrong}");
    }
}

/// What is wrong with one command, if anything.
fn command_fault(command: &str, expected: &[&str], folder: &Path) -> Option<String> {
    let prompted = expected.iter().filter_map(|line| line.split_once(" > "));
    let typed: String = prompted.map(|(_, typed)| format!("{typed}\n")).collect();
    let (status, output) = run(&ours(command)?, &typed, folder);
    let stated = command
        .split_once("# exit ")
        .map_or(0, |(_, rest)| rest[..1].parse().unwrap());
    let is_right =
        status == stated && (expected.is_empty() || shows(&expected.join("\n"), &output));
    (!is_right).then(|| format!("`{command}` exits {status}, and prints:\n{output}"))
}

fn game_fault(text: &str, folder: &Path) -> Option<String> {
    let (heading, lines) = text.split_once('\n').unwrap_or((text, ""));
    let Some((action, name)) = (heading.rsplit_once(' ')).filter(|_| heading.ends_with(".game"))
    else {
        fs::write(folder.join("block.game"), text).unwrap();
        let (status, output) = run("winproof prove block.game", "", folder);
        return (status != 0 || output.contains("warning:")).then(|| format!("{text}\n{output}"));
    };
    let file = folder.join(name);
    let so_far = || fs::read_to_string(&file).unwrap();
    let above = match action {
        "#" => heading.into(),
        "# Add to" => so_far(),
        "# Replace the last line of" => so_far().rsplit_once('\n').unwrap().0.into(),
        _ => return Some(format!("`{heading}` says nothing that the test knows")),
    };
    fs::write(&file, format!("{above}\n{lines}")).unwrap();
    None
}

fn block_faults(language: &str, text: &str, folder: &Path) -> Vec<String> {
    match language {
        "game" => Vec::from_iter(game_fault(text, folder)),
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
fn the_readme_leads_to_every_page() {
    let readme = read("README.md");
    for page in files_in("docs") {
        let name = page.file_name().unwrap().to_str().unwrap();
        let is_linked = readme.contains(&format!("](docs/{name})"));
        assert!(is_linked || !name.ends_with(".md"), "{name}");
    }
}

#[test]
fn the_gallery_has_every_certificate_beside_its_write_up() {
    let gallery = read("docs/gallery.md");
    for certificate in files_in("certificates") {
        let name = certificate.file_stem().unwrap().to_str().unwrap();
        let has_both = |row: &str| {
            row.contains(&format!("](../certificates/{name}.json)"))
                && row.contains(&format!("](write-ups/{name}.md)"))
        };
        assert!(gallery.lines().any(has_both), "{name}");
    }
}

#[test]
fn the_commands_page_has_every_flag_and_no_other() {
    let flag = Regex::new("--[a-z][a-z-]+").unwrap();
    let flags = |text: &str| {
        BTreeSet::from_iter(flag.find_iter(text).map(|found| found.as_str().to_string()))
    };
    let help = |command: &str| run(&format!("{command} --help"), "", Path::new(ROOT)).1;
    let overview = help("winproof");
    let listed = overview.lines().skip_while(|line| *line != "Commands:");
    let mut helps = help("winproof-verify");
    for line in listed.skip(1).take_while(|line| !line.is_empty()) {
        let command = line.split_whitespace().next().unwrap();
        helps += &help(&format!("winproof {command}"));
    }
    assert_eq!(flags(&read("docs/commands.md")), flags(&helps));
}

#[test]
fn the_language_page_has_every_keyword_and_function() {
    use winproof_verify::syntax::{KEYWORDS, Op, Question};
    let page = read("docs/language.md");
    assert!(page.contains(KEYWORDS));
    let functions = Op::ALL
        .iter()
        .map(|op| op.text())
        .chain(Question::ALL.iter().map(|question| question.text()));
    for name in functions {
        assert!(page.contains(&format!("`{name}")), "{name}");
    }
}
