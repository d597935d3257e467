//! Writes a certificate as one Lean file: a readable statement, a checker proved correct, and the evidence as data.

mod all_sizes;
mod automaton;
mod board;
mod data;
mod evaluate;
mod evidence;
mod expr;
mod forms;
mod formula;
mod general;
mod invariants;
mod library;
mod lookup;
mod loops;
mod lower;
mod method;
mod notation;
mod numerals;
mod obligations;
mod period;
mod plan;
mod proof;
mod quotient;
mod rulebook;
mod statement;
mod strategy;
mod theorems;
mod tour;
mod translate;
mod unary;

use super::beyond::{self, Tool};
use all_sizes::AllSizes;
use forms::Form;
use notation::Notation;
use proof::{Proof, Theorem};
use theorems::Lister;
use translate::Translator;
use winproof_verify::meaning::Rules;
use winproof_verify::{Budget, Certificate, Error, Limits, Result, Verified};

/// Formulas are built by passing continuations, so the stack grows with the length of a claim.
const STACK_BYTES: usize = 256 << 20;

const OVER_LISTS: Tool = Tool {
    name: "Lean",
    kinds: &[
        "strategy",
        "draws",
        "nim_table",
        "nim_values",
        "losing_set",
        "losing_set_in",
        "nim_values_in",
        "quotient",
    ],
    has_any_period: true,
};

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
    if cfg!(target_family = "wasm") {
        return write(certificate, verified, limits);
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let writer = builder.spawn_scoped(scope, || write(certificate, verified, limits));
        let writer = writer.map_err(|error| refusal(format!("this certificate: {error}")))?;
        writer
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn write(certificate: &Certificate, verified: &Verified, limits: &Limits) -> Result<Export> {
    let game = &verified.game;
    let budget = Budget::new(*limits);
    let source = Rules::new(game, &budget);
    let beyond_lists = forms::beyond_lists(certificate, game);
    let form = beyond_lists.map_or(Form::Lists, |_| Form::Situations);
    let mut translator = Translator::new(game, form);
    let mut lister = Lister {
        rules: &source,
        text: &certificate.game,
        notation: Notation::new(game, form),
        translator: &mut translator,
    };
    let theorems = lister
        .theorems(verified)
        .map_err(|why| match beyond_lists {
            Some(cause) if why.ends_with("not supported") => {
                refusal(format!("{why} beside {cause}"))
            }
            _ => refusal(why),
        })?;
    match beyond_lists {
        Some(cause) => over_situations(certificate, &source, translator, theorems, cause),
        None => over_lists(certificate, &source, translator, theorems),
    }
}

/// `cause` is what keeps the game from being stated over plain lists.
fn over_situations(
    certificate: &Certificate,
    source: &Rules,
    mut translator: Translator,
    theorems: Vec<Theorem>,
    cause: &str,
) -> Result<Export> {
    let rules = translator
        .rulebook()
        .map_err(|why| refusal(format!("the rules: {why}")))?;
    let prover = general::proof::Prover::new(&rules, source, &certificate.evidence)?;
    let mut failures: Vec<String> = (prover.unusable.iter())
        .map(|kind| format!("the `{kind}` evidence: it is not supported beside {cause}"))
        .collect();
    let notes = failures
        .iter()
        .map(|failure| format!("did without {failure}"))
        .collect();
    match prover.prove(&theorems) {
        Ok(_) if theorems.is_empty() => {}
        Ok(proof) => {
            let rules = general::statement::rules(source.game, &certificate.game);
            return Ok(assemble(
                source,
                Form::Situations,
                &rules,
                theorems,
                proof,
                notes,
            ));
        }
        Err(failure) => failures.push(failure),
    }
    if failures.is_empty() {
        failures.push("this certificate: it has no start, claim or `ask`".into());
    }
    Err(refusal(failures.join("; and without it, ")))
}

fn over_lists(
    certificate: &Certificate,
    source: &Rules,
    mut translator: Translator,
    mut theorems: Vec<Theorem>,
) -> Result<Export> {
    let game = source.game;
    beyond::decline_evidence(certificate, game, &OVER_LISTS)?;
    let rules = translator
        .rules()
        .map_err(|why| refusal(format!("the rules: {why}")))?;
    let stated = theorems.len();
    let (mut evidence, others) = evidence::read(&certificate.evidence, source, &mut translator)?;

    // Where the most general evidence is too much for Lean, the theorems may still follow from less.
    let mut failures: Vec<String> = Vec::new();
    let last_resort = (others.is_empty() || !evidence.strategies.is_empty()).then_some(None);
    let kinds: Vec<_> = others.iter().map(AllSizes::kind).collect();
    for all_sizes in others.into_iter().map(Some).chain(last_resort) {
        theorems.truncate(stated);
        theorems.extend(match &all_sizes {
            Some(general) if general.is_complete() => {
                theorems::corollaries(general.has_nim_values())
            }
            _ => Vec::new(),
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
                let rules = statement::over_lists(game, &certificate.game, &theorems);
                return Ok(assemble(
                    source,
                    Form::Lists,
                    &rules,
                    theorems,
                    proof,
                    notes,
                ));
            }
            Err(failure) if failures.contains(&failure) => {}
            Err(failure) => failures.push(failure),
        }
    }
    Err(refusal(failures.join("; and without it, ")))
}

fn assemble(
    source: &Rules,
    form: Form,
    rules: &str,
    theorems: Vec<Theorem>,
    proof: Proof,
    notes: Vec<String>,
) -> Export {
    let (statement, functions) = statement::write(form, rules, &theorems);
    let title = statement::comment(source.game.title.as_deref().unwrap_or("A game"));
    let names: Vec<String> = theorems.into_iter().map(|theorem| theorem.name).collect();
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
    let text = include_str!("library/Frame.lean")
        .split_inclusive('\n')
        .map(filled)
        .collect();
    Export {
        text,
        theorems: names,
        notes,
    }
}
