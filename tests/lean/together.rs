//! Has Lean check several exports in one file, so that the checker is proved once.

use super::{export, lean, read};
use crate::common::program::Folder;

/// An export, and some words of Lean's refusal if it must refuse it.
pub struct Case {
    name: &'static str,
    file: String,
    refusal: Option<&'static str>,
}

pub fn proved(game: &str) -> String {
    let folder = Folder::with_game(game);
    folder.run("prove own.game").text();
    folder.read("own.json")
}

pub fn honest(name: &'static str, certificate: &str) -> Case {
    Case {
        name,
        file: export(certificate),
        refusal: None,
    }
}

impl Case {
    fn forged(&self, name: &'static str, file: String, refusal: &'static str) -> Case {
        Case {
            name,
            file,
            refusal: Some(refusal),
        }
    }

    /// Each text must be there, and is replaced wherever it is.
    pub fn with(&self, name: &'static str, changes: &[[&str; 2]], refusal: &'static str) -> Case {
        let mut file = self.file.clone();
        for [old, new] in changes {
            assert!(file.contains(old), "{name}: there is no `{old}`");
            file = file.replace(old, new);
        }
        self.forged(name, file, refusal)
    }

    /// Flips a bit of the first entry of a table, which is the one with this number in a definition.
    pub fn with_entry(
        &self,
        name: &'static str,
        (definition, table): (&str, usize),
        refusal: &'static str,
    ) -> Case {
        let start = self
            .file
            .find(&format!("noncomputable def {definition} "))
            .unwrap();
        let number = start + self.file[start..].match_indices("0x").nth(table).unwrap().0;
        let last = number + self.file[number..].find(')').unwrap() - 1;
        let digit = u8::from_str_radix(&self.file[last..=last], 16).unwrap() ^ 1;
        let file = format!("{}{digit:x}{}", &self.file[..last], &self.file[last + 1..]);
        self.forged(name, file, refusal)
    }
}

fn between<'a>(file: &'a str, from: &str, to: &str) -> &'a str {
    &file[file.find(from).unwrap()..file.find(to).unwrap()]
}

pub fn assert_judged(cases: &[Case]) {
    let first = &cases[0].file;
    let mut merged = between(first, "set_option", "/-! ## Winning").to_owned();
    for part in ["Play", "Functions"] {
        merged += &read(&format!("src/report/export/lean/library/{part}.lean"));
    }
    merged += between(first, "/-! ## The checker", "-- one check at a time");
    for Case { file, .. } in cases {
        let library = between(file, "section\n/-! ###", "/-! ## The evidence");
        for part in library.split_inclusive("\nend\n\n") {
            if !merged.contains(part) {
                merged += &format!("\n{part}");
            }
        }
    }
    let mut first_lines = Vec::new();
    for (number, Case { file, .. }) in cases.iter().enumerate() {
        first_lines.push(merged.lines().count() + 1);
        let statement = between(file, "/-! ## The game", "/-! ## The checker");
        let proof = &file[file.find("/-! ## The evidence").unwrap()..];
        merged +=
            &format!("{statement}{proof}end Puzzle\n").replace("Puzzle", &format!("Case{number}"));
    }

    let (is_accepted, output) = lean(&merged);
    assert_eq!(is_accepted, output.is_empty());
    let mut said = vec![String::new(); cases.len()];
    for message in output.split("Proof.lean:").skip(1) {
        let line: usize = message.split(':').next().unwrap().parse().unwrap();
        let case = first_lines.iter().rposition(|first| *first <= line);
        said[case.unwrap_or_else(|| panic!("in the checker: {message}"))] += message;
    }
    for (case, said) in cases.iter().zip(said) {
        let is_right = match case.refusal {
            Some(words) => said.contains(words) && said.contains("error"),
            None => said.is_empty(),
        };
        assert!(is_right, "{}: {said}", case.name);
    }
}
