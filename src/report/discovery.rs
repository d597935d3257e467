//! Finds the rule for all sizes from the moves alone, proves it, and says what it is.

use super::explain::{Solved, plain_text, plan};
use crate::engine::closed_form::ClosedForm;
use crate::engine::closed_form::numerals;
use crate::engine::closed_form::written::Written;
use crate::engine::discovery::formula::{self, Formula, fresh_name};
use crate::engine::discovery::{self, examples};
use crate::engine::invariant;
use crate::engine::prove::{Options, Proof, prove, prove_with};
use crate::engine::quotient;
use crate::source::failure::Failure;
use crate::source::words::counted;
use crate::source::{Source, edit};
use serde_json::{Value, json};
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::Game;
use winproof_verify::{Budget, Digits, Evidence, Limits, QuotientTable};

/// An automaton with no more transitions than this is printed.
const PRINTABLE: usize = 320;

const LINE_WIDTH: usize = 79;

const NO_QUOTIENT: &str = "no misère quotient with a period was found, and no limit is high enough if the quotient is \
    infinite; for a rule on a fixed number of heaps, write `heaps 1`, `heaps 2`, …";

pub struct Discovery {
    pub proof: Proof,
    /// As text and as JSON. A row whose starts and claims need no plan has none.
    pub rule: Option<(String, Value)>,
    /// The game, with any lines that state the rule added at its end.
    pub source: Source,
}

/// `advise` may add to a failure of the game's own starts and claims.
pub fn discover(
    mut source: Source,
    mut game: Game,
    limits: &Limits,
    advise: impl Fn(Failure) -> Failure,
) -> Result<Discovery, Failure> {
    if game.is_misere_sum() {
        let table = match quotient::find(&game, limits, None).map_err(source.blame()) {
            Err(failure) if failure.is_undecided() => return Err(failure.with_help(NO_QUOTIENT)),
            found => found?,
        };
        let rule = Some(about_quotient(&table));
        let proof = prove_with(&source, Evidence::Quotient { table }, limits).map_err(advise)?;
        return Ok(Discovery {
            proof,
            rule,
            source,
        });
    }
    if invariant::is_on_rows(&game) && !game.layout.values.is_empty() {
        let options = Options {
            limits: *limits,
            ..Options::default()
        };
        let proof = prove(&source, &game, &options).map_err(advise)?;
        let rule = about_plan(&proof, limits)?;
        return Ok(Discovery {
            proof,
            rule,
            source,
        });
    }
    let rule = discovery::closed_form(&game, limits).map_err(source.blame())?;
    let mut numeration_line = String::new();
    if let Some((line, extended, parsed)) = with_numeration(&source, &game, &rule, limits) {
        numeration_line = format!("  {line}\n");
        source = extended;
        game = parsed;
    }
    let mut report = match formula::find(&source.text, &game, &rule, limits)? {
        Some(Formula { claim, sentence }) => {
            let name;
            (source, name) = with_claim(source, &game, &claim, limits)?;
            (
                format!("{sentence}\n\n{numeration_line}  claim {name}: {claim}\n"),
                json!({"claim": name, "formula": claim, "words": sentence}),
            )
        }
        None => without_formula(&game, &rule, limits)?,
    };
    if let Some(found) = Written::of(&rule.evidence).filter(|found| !found.numeration.is_binary()) {
        report.1["numeration"] = json!(found.numeration.word());
    }
    let proof = prove_with(&source, rule.evidence, limits).map_err(advise)?;
    Ok(Discovery {
        proof,
        rule: Some(report),
        source,
    })
}

/// On a row of any length, what is found is a plan for the file's starts and claims.
fn about_plan(proof: &Proof, limits: &Limits) -> Result<Option<(String, Value)>, Failure> {
    let budget = Budget::new(*limits);
    let rules = Rules::new(&proof.verified.game, &budget);
    let solved = Solved::new(&proof.certificate, &proof.verified, rules)?;
    Ok(plan(&solved).map(|markdown| {
        let text = plain_text(&markdown, Some(LINE_WIDTH)) + "\n";
        (text, json!({"plan": plain_text(&markdown, None)}))
    }))
}

/// The line that names the digits of a rule, and the game with that line, unless it has one already.
fn with_numeration(
    source: &Source,
    game: &Game,
    rule: &ClosedForm,
    limits: &Limits,
) -> Option<(String, Source, Game)> {
    let found = Written::of(&rule.evidence).filter(|found| found.numeration != game.numeration)?;
    let line = format!("numeration {}", numerals::spelling(&found.numeration));
    let extended = source.with_text(edit::append(&source.text, &line));
    let parsed = extended.parse(limits).ok()?;
    (parsed.numeration == found.numeration).then_some((line, extended, parsed))
}

/// Adds a claim to the text, unless it is there already, and gives its name.
fn with_claim(
    source: Source,
    game: &Game,
    claim: &str,
    limits: &Limits,
) -> Result<(Source, String), Failure> {
    let wanted = if game.claims.iter().any(|claim| claim.name == "rule") {
        "discovered_rule"
    } else {
        "rule"
    };
    let name = fresh_name(wanted, game.claims.iter().map(|claim| &claim.name));
    let extended = source.with_text(edit::append(
        &source.text,
        &format!("claim {name}: {claim}"),
    ));
    let parsed = extended.parse(limits)?;
    let added = parsed
        .claims
        .last()
        .map(|claim| parsed.show(&claim.condition));
    Ok(
        match game
            .claims
            .iter()
            .find(|claim| Some(game.show(&claim.condition)) == added)
        {
            Some(same) => (source, same.name.clone()),
            None => (extended, name),
        },
    )
}

fn about_quotient(table: &QuotientTable) -> (String, Value) {
    let states = table.transitions.len();
    let period = table.period.unwrap_or_default();
    let from = table.classes.len() - period;
    let text = format!(
        "The rule is a misère quotient of {}. From heap {from} on, the heaps repeat with period {period}.\n\
         `winproof explain` shows how to play from it.\n",
        counted(states, "state", "states")
    );
    (
        text,
        json!({"states": states, "period": period, "from": from}),
    )
}

/// Describes a rule by its automaton and its first few answers.
fn without_formula(
    game: &Game,
    rule: &ClosedForm,
    limits: &Limits,
) -> Result<(String, Value), Failure> {
    let (mut text, mut json) = (String::new(), json!({}));
    if let Some(automaton) = &Written::of(&rule.evidence) {
        let (order, digits) = if automaton.digits == Digits::Lsd {
            ("least", "lsd")
        } else {
            ("most", "msd")
        };
        let read = if game.is_sum() {
            "a heap and its nim-value"
        } else {
            "the sizes"
        };
        let states = automaton.transitions.len();
        text = format!(
            "No short formula was found. The rule is an automaton of {},\nwhich reads {read} in {}, {order} \
             significant digit first.\n\n{}",
            counted(states, "state", "states"),
            numerals::name(&automaton.numeration),
            drawn(automaton)
        );
        json = json!({"states": states, "digits": digits});
        if !automaton.numeration.is_binary() {
            text += &format!("{}\n\n", numerals::lesson(&automaton.numeration));
        }
    }
    if game.is_sum() {
        let values = examples::first_values(game, &rule.facts, limits)?;
        let spelt: Vec<String> = values.iter().map(i64::to_string).collect();
        text += &format!(
            "The nim-values of heaps 0, 1, 2, … are:\n  {} …\n",
            spelt.join(" ")
        );
        json["first_values"] = json!(values);
    } else {
        let positions = examples::first_losing(game, &rule.facts, limits)?;
        let spelt: Vec<String> = positions
            .iter()
            .map(|position| game.spell(position))
            .collect();
        if !spelt.is_empty() {
            text += "The first losing positions, by total:\n";
            text.extend(
                spelt
                    .chunks(6)
                    .map(|row| format!("  {}\n", row.join(" | "))),
            );
        }
        json["first_losing"] = json!(spelt);
    }
    Ok((text, json))
}

/// The table of transitions, if it is small.
fn drawn(automaton: &Written) -> String {
    let accepting = &automaton.accepting;
    let transitions = &automaton.transitions;
    let letters = transitions[0].len();
    if letters > 16 || letters * transitions.len() > PRINTABLE {
        return String::new();
    }
    let line = |label: String, cells: Vec<String>| {
        format!(
            "  {label:>6}{}\n",
            cells
                .iter()
                .map(|cell| format!("{cell:>5}"))
                .collect::<String>()
        )
    };
    let digits = |letter| automaton.spell(letter);
    let rows = (0..).zip(transitions).map(|(state, row)| {
        let mark = if accepting.contains(&state) { "*" } else { "" };
        line(
            format!("{mark}{state}"),
            row.iter().map(u32::to_string).collect(),
        )
    });
    let table =
        line("state".into(), (0..letters).map(digits).collect()) + &rows.collect::<String>();
    table
        + "  It starts in state 0, reads one digit of each number at a time, and accepts in the states marked *.\n\n"
}
