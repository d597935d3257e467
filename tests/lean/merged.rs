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

fn merged(prelude: &str, files: &[(usize, &String)]) -> String {
    let first = files[0].1;
    let mut merged = between(first, "set_option", "namespace Winproof").to_owned()
        + "namespace Winproof\n"
        + prelude;
    merged += between(first, "/-! ## The checker", "-- one check at a time");
    // In the library's own order, so that no part sees a name that it never sees in an export.
    let listed = read("src/report/export/lean/library.rs");
    for line in between(&listed, "\nparts! {", "\n/// The parts and").lines() {
        let Some((name, _)) = line.trim().split_once(':') else {
            continue;
        };
        let part = format!("section\n{}end\n\n", library(name));
        if files.iter().any(|(_, file)| file.contains(&part)) {
            merged += &format!("\n{part}");
        }
    }
    for (number, file) in files {
        let statement = between(file, "/-! ## The game", "/-! ## The checker");
        let proof = &file[file.find("/-! ## The evidence").unwrap()..];
        merged +=
            &format!("{statement}{proof}end Puzzle\n").replace("Puzzle", &format!("File{number}"));
    }
    merged
}
