//! Has Lean check many exports in one file, so that the checker is proved once.

use super::{lean, read};

fn between<'a>(file: &'a str, from: &str, to: &str) -> &'a str {
    &file[file.find(from).unwrap()..file.find(to).unwrap()]
}

fn library(part: &str) -> String {
    read(&format!("src/report/export/lean/library/{part}.lean"))
}

/// The two forms of a statement each have their own `Game`, and so their own file.
fn preludes() -> [(&'static str, String); 2] {
    let functions = library("Functions");
    let general: Vec<&str> = functions
        .split("\n\n")
        .filter(|function| !function.contains("Game"))
        .collect();
    [
        ("rules : Rules ", library("Play") + &functions),
        (
            "rules : Rulebook ",
            general.join("\n\n") + "\n" + &library("Results"),
        ),
    ]
}

/// What Lean says of each file. It must say nothing of the checker.
pub fn complaints(files: &[String]) -> Vec<String> {
    let mut said = vec![String::new(); files.len()];
    let mut checked = 0;
    for (mark, prelude) in preludes() {
        let numbered = files.iter().enumerate();
        let alike: Vec<_> = numbered.filter(|(_, file)| file.contains(mark)).collect();
        if alike.is_empty() {
            continue;
        }
        checked += alike.len();
        let text = merged(&prelude, &alike);
        let (accepted, output) = lean(&text);
        assert_eq!(accepted, output.is_empty(), "{output}");
        let mut about = None;
        for line in output.split_inclusive('\n') {
            if let Some(place) = line.strip_prefix("Proof.lean:") {
                let above = text
                    .lines()
                    .take(place.split(':').next().unwrap().parse().unwrap());
                about = above
                    .filter_map(|line| line.strip_prefix("namespace File"))
                    .last();
            }
            said[about.expect(&output).parse::<usize>().unwrap()] += line;
        }
    }
    assert_eq!(checked, files.len());
    said
}

pub fn assert_all_accepted(files: &[String]) {
    assert_eq!(complaints(files).concat(), "");
}

/// Lean must refuse each file, with its message.
pub fn assert_all_refused(cases: &[(String, &str)]) {
    let files: Vec<String> = cases.iter().map(|(file, _)| file.clone()).collect();
    for (said, (_, message)) in complaints(&files).iter().zip(cases) {
        assert!(
            said.contains(message) && said.contains("sorryAx"),
            "{message}\n{said}"
        );
    }
}

fn section(part: &str) -> String {
    format!("section\n{}end\n\n", library(part))
}

/// The wanted parts, in the library's own order. `is_wanted` is given each with those that it needs.
fn checker(prelude: &str, mut is_wanted: impl FnMut(&str, &str) -> bool) -> String {
    let frame = library("Frame");
    let mut text = between(&frame, "set_option", "$STATEMENT").to_owned() + prelude;
    text += between(&frame, "/-! ## The checker", "$LIBRARY");
    let listed = read("src/report/export/lean/library.rs");
    for line in between(&listed, "\nparts! {", "\n/// The parts and").lines() {
        if let Some((name, needs)) = line.trim().split_once(':')
            && is_wanted(name, needs)
        {
            text += &section(name);
        }
    }
    text
}

/// A part leaves some variables unbound, so a definition in any part before it could take their place.
#[test]
#[ignore = "needs lean"]
fn every_part_is_proved_beside_all_that_can_come_before_it() {
    for ((_, prelude), other_form) in preludes().into_iter().zip(["Rulebook", "Rules"]) {
        let mut left_out = vec![other_form.to_owned()];
        let text = checker(&prelude, |name, needs| {
            let mut names = needs.split([' ', ';']).chain([name]);
            let fits = names.all(|name| !left_out.iter().any(|other| other == name));
            left_out.extend((!fits).then(|| name.to_owned()));
            fits
        });
        assert!(text.contains(&section("Tours")) && !text.contains(&section(other_form)));
        assert_eq!(lean(&text), (true, String::new()));
    }
}

fn merged(prelude: &str, files: &[(usize, &String)]) -> String {
    let is_used = |part: &str| files.iter().any(|(_, file)| file.contains(part));
    let mut merged = checker(prelude, |name, _| is_used(&section(name)));
    for (number, file) in files {
        let statement = between(file, "/-! ## The game", "/-! ## The checker");
        let proof = &file[file.find("/-! ## The evidence").unwrap()..];
        merged +=
            &format!("{statement}{proof}end Puzzle\n").replace("Puzzle", &format!("File{number}"));
    }
    merged
}
