//! Proves starts and claims from `invariant` evidence, on rows of any length and on numbers.

mod declarations;
mod entries;
mod job;
mod lowering;
mod moves;
mod promises;
mod read;
mod runs;
mod scales;
mod views;

use super::expr::Expr;
use super::library::Part;
use super::method::Method;
use super::proof::Proof;
use super::rulebook::Rulebook;
use declarations::Declarations;
use job::Job;
use lowering::Subject;
use winproof_verify::Evidence;
use winproof_verify::meaning::Rules;

pub struct Invariants<'a> {
    /// Or why the evidence cannot be used.
    subject: Result<Subject<'a>, &'static str>,
    file: Declarations,
}

impl<'a> Invariants<'a> {
    pub fn new(rules: &'a Rulebook, source: &Rules, pieces: &[Evidence]) -> Self {
        Invariants {
            subject: read::subject(rules, source, pieces),
            file: Declarations::default(),
        }
    }
}

impl Method for Invariants<'_> {
    fn prove(&mut self, claim: &Expr) -> Result<String, String> {
        let subject = self.subject.as_ref().map_err(|why| of_evidence(why))?;
        let job = Job::new(subject, self.file.settings(), claim);
        let mut file = self.file.clone();
        if file.settings() != Some(job.settings) {
            file.check(&job).map_err(|why| of_evidence(&why))?;
        }
        let proof = file.claim(job, claim)?;
        self.file = file;
        Ok(proof)
    }

    fn declare(&mut self) -> Result<Proof, String> {
        let subject = self.subject.as_ref().map_err(|why| of_evidence(why))?;
        let coding = match subject.rules.layout.size {
            None => Part::RowCoding,
            Some(_) => Part::ListCoding,
        };
        Ok(Proof {
            text: self.file.take_text(),
            parts: vec![coding],
        })
    }
}

fn of_evidence(why: &str) -> String {
    format!("the `invariant` evidence: {why}")
}
