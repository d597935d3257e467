//! The verified certificate that a write-up is about, with the file that it came from.

use crate::report::explain::Solved;
use winproof_verify::meaning::Rules;
use winproof_verify::{Certificate, Result, Verified};

pub struct Subject<'a> {
    solved: Solved<'a>,
    /// The certificate's file, and a name for it that needs no quoting in a shell.
    pub(super) json: &'a str,
    pub(super) file_name: String,
}

impl<'a> std::ops::Deref for Subject<'a> {
    type Target = Solved<'a>;

    fn deref(&self) -> &Solved<'a> {
        &self.solved
    }
}

impl<'a> Subject<'a> {
    pub fn new(
        certificate: &'a Certificate,
        verified: &'a Verified,
        rules: Rules<'a>,
        json: &'a str,
        stem: &str,
    ) -> Result<Subject<'a>> {
        let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '.', "-");
        let stem = Some(stem.trim_matches(['-', '.']))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("certificate");
        Ok(Subject {
            solved: Solved::new(certificate, verified, rules)?,
            json,
            file_name: format!("{stem}.json"),
        })
    }

    pub(super) fn spell(&self, position: &[i64]) -> String {
        self.rules.spell(position).replace('x', "×")
    }
}
