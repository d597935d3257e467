//! Has Lean check many exports in one file, so that the checker is proved once.

use super::{lean, read};

fn between<'a>(file: &'a str, from: &str, to: &str) -> &'a str {
    &file[file.find(from).unwrap()..file.find(to).unwrap()]
}

fn library(part: &str) -> String {
    read(&format!("src/report/export/lean/library/{part}.lean"))
}

/// The two forms of a statement each have their own `Game`, and so their own file.
pub fn assert_all_accepted(files: &[String]) {
    let functions = library("Functions");
    let general: Vec<&str> = functions
        .split("\n\n")
        .filter(|function| !function.contains("Game"))
        .collect();
    let over_lists = library("Play") + &functions;
    let over_situations = general.join("\n\n") + "\n" + &library("Results");
    for (mark, prelude) in [
        ("rules : Rules ", over_lists),
        ("rules : Rulebook ", over_situations),
    ] {
        let numbered = files.iter().enumerate();
        let alike: Vec<_> = numbered.filter(|(_, file)| file.contains(mark)).collect();
        if !alike.is_empty() {
            let (accepted, output) = lean(&merged(&prelude, &alike));
            assert!(accepted && output.is_empty(), "{output}");
        }
    }
}

fn merged(prelude: &str, files: &[(usize, &String)]) -> String {
    let first = files[0].1;
    let mut merged = between(first, "set_option", "namespace Winproof").to_owned()
        + "namespace Winproof\n"
        + prelude;
    merged += between(first, "/-! ## The checker", "-- one check at a time");
    for (_, file) in files {
        for part in
            between(file, "section\n/-! ###", "/-! ## The evidence").split_inclusive("\nend\n\n")
        {
            if !merged.contains(part) {
                merged += &format!("\n{part}");
            }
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
