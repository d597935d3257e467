//! Honest exports and forgeries of them, for Lean to judge in one file.

use super::export;
use super::merged::complaints;

/// An export, and some words of Lean's refusal if it must refuse it.
pub struct Case {
    name: &'static str,
    file: String,
    refusal: Option<&'static str>,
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

pub fn assert_judged(cases: &[Case]) {
    let said = complaints(&Vec::from_iter(cases.iter().map(|case| case.file.clone())));
    for (case, said) in cases.iter().zip(said) {
        let is_right = match case.refusal {
            Some(words) => said.contains(words) && said.contains("error"),
            None => said.is_empty(),
        };
        assert!(is_right, "{}: {said}", case.name);
    }
}
