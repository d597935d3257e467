//! Writes a certificate as one Lean file: a readable statement, a checker proved correct, and the evidence as data.

mod all_sizes;
mod automaton;
mod board;
mod data;
mod evaluate;
mod evidence;
mod expr;
mod formula;
mod library;
mod loops;
mod lower;
mod notation;
mod obligations;
mod plan;
mod proof;
mod statement;
mod strategy;
mod theorems;
mod translate;

use all_sizes::AllSizes;
use proof::{Proof, Theorem};
use translate::Translator;
use winproof_verify::Winner;
use winproof_verify::meaning::{Position, Rules};
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Certificate, Error, Limits, Result, Verified};

/// Formulas are built by passing continuations, so the stack grows with the length of a claim.
const STACK_BYTES: usize = 256 << 20;

pub struct Export {
    pub text: String,
    pub theorems: Vec<String>,
    /// Evidence that the file does without, and why.
    pub notes: Vec<String>,
}

fn refusal(part_and_cause: String) -> Box<Error> {
    Box::new(Error::Undecided {
        cause: format!("cannot export to Lean: {part_and_cause}").into(),
        span: None,
    })
}

pub fn export(certificate: &Certificate, verified: &Verified, limits: &Limits) -> Result<Export> {
    let Verified { game, starts, .. } = verified;
    super::beyond::decline(certificate, game, "Lean")?;
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let writer = builder.spawn_scoped(scope, || write(certificate, game, starts, limits));
        let writer = writer.map_err(|error| refusal(format!("this certificate: {error}")))?;
        writer
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn write(
    certificate: &Certificate,
    game: &Game,
    starts: &[(Position, Winner)],
    limits: &Limits,
) -> Result<Export> {
    let budget = Budget::new(*limits);
    let (source, mut translator) = (Rules::new(game, &budget), Translator::new(game));
    let rules = translator
        .rules()
        .map_err(|why| refusal(format!("the rules: {why}")))?;
    let mut theorems = theorems::starts(&source, starts, &certificate.game)?;
    theorems.extend(theorems::claims(game, &certificate.game, &mut translator).map_err(refusal)?);
    let stated = theorems.len();
    let (mut evidence, others) = evidence::read(&certificate.evidence, &source, &mut translator)?;

    // Where the most general evidence is too much for Lean, the theorems may still follow from less.
    let mut failures: Vec<String> = Vec::new();
    let last_resort = (others.is_empty() || !evidence.strategies.is_empty()).then_some(None);
    let kinds: Vec<_> = others.iter().map(AllSizes::kind).collect();
    for all_sizes in others.into_iter().map(Some).chain(last_resort) {
        theorems.truncate(stated);
        theorems.extend(match &all_sizes {
            None | Some(AllSizes::Table(_)) => Vec::new(),
            Some(general) => theorems::corollaries(!matches!(general, AllSizes::LosingSet { .. })),
        });
        evidence.all_sizes = all_sizes;
        match proof::prove(&rules, &evidence, &theorems) {
            Ok(_) if theorems.is_empty() => {}
            Ok(proof) => {
                let used = evidence.all_sizes.as_ref().map(AllSizes::kind);
                let mut notes: Vec<String> = failures
                    .iter()
                    .map(|failure| format!("did without {failure}"))
                    .collect();
                let spare = kinds
                    .iter()
                    .skip(failures.len())
                    .filter(|kind| Some(**kind) != used);
                notes.extend(spare.map(|kind| format!("no theorem needs the `{kind}` evidence")));
                let text = assemble(certificate, game, &theorems, proof);
                return Ok(Export {
                    text,
                    theorems: theorems.into_iter().map(|theorem| theorem.name).collect(),
                    notes,
                });
            }
            Err(failure) if failures.contains(&failure) => {}
            Err(failure) => failures.push(failure),
        }
    }
    Err(refusal(failures.join("; and without it, ")))
}

fn assemble(certificate: &Certificate, game: &Game, theorems: &[Theorem], proof: Proof) -> String {
    let (statement, functions) = statement::write(game, &certificate.game, theorems);
    let title = statement::comment(game.title.as_deref().unwrap_or("A game"));
    let names: Vec<_> = theorems
        .iter()
        .map(|theorem| theorem.name.as_str())
        .collect();
    let fill = [
        ("$TITLE\n", title + "\n"),
        ("$STATEMENT\n", statement),
        ("$LIBRARY\n", functions + &library::text(proof.parts)),
        ("$EVIDENCE\n", proof.text),
        (
            "theorem proved : Theorems := $NAMES\n",
            format!("theorem proved : Theorems := ⟨{}⟩\n", names.join(", ")),
        ),
    ];
    let filled = |line| {
        fill.iter()
            .find(|(mark, _)| *mark == line)
            .map_or(line, |(_, text)| text.as_str())
    };
    include_str!("library/Frame.lean")
        .split_inclusive('\n')
        .map(filled)
        .collect()
}
