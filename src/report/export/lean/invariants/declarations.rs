//! Writes the Lean that proves the invariants, and each claim from them.

use super::entries::row_tracks;
use super::job::Job;
use super::lowering::{Beside, Descent, Invariant, Lowering, Part, Settings};
use crate::report::export::lean::automaton::Automaton;
use crate::report::export::lean::expr::{Expr, list, result_term};
use crate::report::export::lean::formula::Formula;
use crate::report::export::lean::plan::Planner;
use std::rc::Rc;

type Proved<T> = Result<T, String>;

/// A failed attempt works on a copy, so that it leaves nothing behind.
#[derive(Clone)]
pub struct Declarations {
    planner: Planner,
    /// What follows the planner's declarations.
    text: String,
    /// The settings of each `codingN` and `invariantsN`.
    checked: Vec<Settings>,
    /// The value of each `answersN`.
    answer_lists: Vec<String>,
}

impl Default for Declarations {
    fn default() -> Self {
        Declarations {
            planner: Planner::new(None),
            text: String::new(),
            checked: Vec::new(),
            answer_lists: Vec::new(),
        }
    }
}

impl Declarations {
    /// The settings in which the invariants were last proved.
    pub fn settings(&self) -> Option<Settings> {
        self.checked.last().copied()
    }

    pub fn take_text(&mut self) -> String {
        self.planner.take_text() + &std::mem::take(&mut self.text)
    }

    fn prove(&mut self, job: &Job, build: impl FnOnce(Lowering) -> Formula) -> Proved<String> {
        let plan = self.planner.prove(&job.formula(build));
        Ok(format!(
            "{} by_kernel",
            plan.map_err(|why| job.explain(why))?
        ))
    }

    fn shelf(&mut self, beside: &Beside, rows: &Rc<Automaton>) -> String {
        let Beside { state, mover } = beside;
        format!("⟨{state:?}, {mover}, {}⟩", self.planner.name(rows))
    }

    /// Declares a coding with the job's settings, and proves every invariant in it.
    pub fn check(&mut self, job: &Job) -> Proved<()> {
        let number = self.checked.len();
        let Settings { few, planes } = job.settings;
        let layout = &job.subject.rules.layout;
        let (most, states) = (layout.most.unwrap_or(0), &job.subject.states);
        let coding = match layout.size {
            Some(size) => format!("listCoding rules.layout {size} {few} rfl"),
            None => {
                let tracks = row_tracks(most);
                format!("rowCoding rules.layout {most} {tracks} {few} {planes} {states:?} rfl")
            }
        };
        self.text += &format!("noncomputable abbrev coding{number} := {coding}\n");
        let mut proofs = [Vec::new(), Vec::new()];
        for (index, invariant) in job.subject.invariants.iter().enumerate() {
            let name = format!("{number}_{index}");
            let parts = list(invariant.parts.iter().map(|part| self.region(part)));
            let is_strict = invariant.descent.is_some();
            let (lemma, plan) = self.closure(job, invariant)?;
            self.text += &format!(
                "noncomputable def parts{name} : coding{number}.Parts := {parts}\n\
                 theorem keeps{name} : coding{number}.Keeps {is_strict} parts{name} := {lemma} parts{name} {plan}\n"
            );
            proofs[usize::from(is_strict)].push(format!("keeps{name}.append <| "));
        }
        let [safe, losing] = proofs.map(|proofs| proofs.concat() + "Coding.Keeps.nil");
        self.text += &format!(
            "noncomputable def invariants{number} : Invariants coding{number} := ⟨_, _, {losing}, {safe}⟩\n"
        );
        self.checked.push(job.settings);
        Ok(())
    }

    fn region(&mut self, part: &Part) -> String {
        let region = match &part.beside {
            Some(beside) => format!("Shelf.region {}", self.shelf(beside, &part.automaton)),
            None => {
                let places = list(0..part.automaton.tracks);
                format!("{}.region {places}", self.planner.name(&part.automaton))
            }
        };
        format!("({}, {region})", part.stage)
    }

    /// The lemma that proves an invariant, and its last arguments.
    fn closure(&mut self, job: &Job, invariant: &Invariant) -> Proved<(String, String)> {
        let Some(descent) = &invariant.descent else {
            let plan = self.prove(job, |this| this.in_coding().closed(invariant, None))?;
            return Ok(("Coding.cannotWin".to_owned(), plan));
        };
        let order = match descent {
            Descent::Dictionary { from_left, ranks } => {
                format!("dictionary _ {from_left} {ranks:?}")
            }
            Descent::Measures(measures) => format!("measures _ {}", list(measures)),
        };
        let descends = |this: Lowering| this.in_coding().descends(descent);
        if self.clone().prove(job, descends).is_ok() {
            let plan = self.prove(job, |this| {
                descends(this).and(|| this.in_coding().closed(invariant, None))
            })?;
            return Ok((format!("Coding.losesByMoves ({order})"), plan));
        }
        let plan = self.prove(job, |this| {
            this.in_coding().closed(invariant, Some(descent))
        })?;
        Ok((format!("Coding.losesByRounds ({order})"), plan))
    }

    pub fn claim(&mut self, mut job: Job, claim: &Expr) -> Proved<String> {
        let invariants = format!("invariants{}", self.checked.len() - 1);
        let layout = &job.subject.rules.layout;
        let view = match (layout.size, layout.most) {
            (None, Some(most)) => {
                let right = self.answers(&mut job, &invariants)?;
                let (tracks, few) = (row_tracks(most), job.settings.few);
                format!("({right}.shows (most := {most}) (tracks := {tracks}) rfl rfl {few})")
            }
            _ => format!("{invariants}.onLists_shows"),
        };
        let plan = self.prove(&job, |this| this.condition(claim, &[]))?;
        Ok(format!("{invariants}.prove {view} {claim} {plan}"))
    }

    /// Finds the rows that answer each of the job's questions, and names the theorem that they do.
    fn answers(&mut self, job: &mut Job, invariants: &str) -> Proved<String> {
        let tracks = row_tracks(job.subject.rules.layout.most.unwrap_or(0));
        let questions = job.findings.questions.borrow().clone();
        let mut terms = Vec::new();
        for question in &questions {
            let formula = job.formula(|this| {
                (this.builder).with_free(tracks, |free| this.in_coding().is_answer(question, free))
            });
            let rows = Rc::new(self.planner.relation(&formula, tracks)?);
            let (shelf, result) = (
                self.shelf(&question.beside, &rows),
                result_term(question.result),
            );
            terms.push(format!("⟨{shelf}, {result}, {}⟩", question.yes));
            job.answers.push(rows);
        }
        let terms = list(terms);
        if let Some(number) = self.answer_lists.iter().position(|known| *known == terms) {
            return Ok(format!("right{number}"));
        }
        let plan = self.prove(job, |this| this.in_coding().agrees())?;
        let number = self.answer_lists.len();
        self.text += &format!(
            "noncomputable def answers{number} : List Answer := {terms}\n\
             theorem right{number} : Invariants.Right rules answers{number} := {invariants}.right rfl _ {plan}\n"
        );
        self.answer_lists.push(terms);
        Ok(format!("right{number}"))
    }
}
