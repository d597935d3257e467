//! Finds what the formulas of a claim need: how many values to take one by one, tracks for sums, and questions about rows.

use super::lowering::{Findings, Lowering, Settings, Subject};
use crate::report::export::lean::automaton::Automaton;
use crate::report::export::lean::expr::Expr;
use crate::report::export::lean::formula::{Builder, Formula};
use crate::report::export::lean::plan::FALSE;
use std::rc::Rc;

/// Constant ranges are taken value by value up to the first length or, if that leaves gaps, up to the second.
const FEW: [i128; 2] = [16, 200];
const MAX_PLANES: usize = 4;

/// The formulas for one claim.
pub struct Job<'a> {
    pub subject: &'a Subject<'a>,
    pub settings: Settings,
    pub findings: Findings,
    pub answers: Vec<Rc<Automaton>>,
}

impl<'a> Job<'a> {
    /// Builds every formula on trial, to find the least settings that leave no gap.
    pub fn new(subject: &'a Subject<'a>, earlier: Option<Settings>, claim: &Expr) -> Job<'a> {
        let trial = |settings| {
            let job = Job {
                subject,
                settings,
                findings: Findings::default(),
                answers: Vec::new(),
            };
            job.formula(|this| this.condition(claim, &[]));
            for invariant in &subject.invariants {
                job.formula(|this| {
                    this.in_coding()
                        .closed(invariant, invariant.descent.as_ref())
                });
            }
            job
        };
        let least = earlier.unwrap_or(Settings {
            few: FEW[0],
            planes: 1,
        });
        let mut job = trial(least);
        if job.findings.gap.get().is_some() {
            let wider = trial(Settings {
                few: FEW[1],
                ..least
            });
            if wider.findings.gap.get().is_none() {
                job = wider;
            }
        }
        let planes = job.findings.largest_term.get().max(1).ilog2() as usize + 1;
        if planes > MAX_PLANES {
            job.findings
                .gap
                .set(Some("a `sum` with a term above 15 is not supported"));
        } else {
            job.settings.planes = planes.max(least.planes);
        }
        job
    }

    pub fn formula(&self, build: impl FnOnce(Lowering) -> Formula) -> Formula {
        build(Lowering {
            subject: self.subject,
            settings: self.settings,
            builder: &Builder::default(),
            findings: &self.findings,
            answers: &self.answers,
            is_sure: true,
            is_unary: false,
            here: None,
        })
    }

    /// The verifier has accepted all this, so a formula that is false has a gap.
    pub fn explain(&self, why: &'static str) -> String {
        let negative = (self.findings.has_negative_term.get())
            .then_some("a `sum` with a negative term is not supported");
        let gap = self.findings.gap.get().or(negative);
        match why {
            FALSE => gap.unwrap_or("it does not follow from the invariants alone"),
            _ => why,
        }
        .to_owned()
    }
}
