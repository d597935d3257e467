//! Writes an automaton for the Walnut theorem prover, with commands that prove the game's theorems from it.

mod formula;
mod numbers;
mod obligations;
mod sum;
mod text;

use super::beyond::{self, Tool};
use crate::engine::closed_form::letters::written;
use crate::engine::closed_form::numerals;
use crate::engine::closed_form::written::Written;
use crate::source::failure::Failure;
use formula::Translator;
use sum::Sum;
use text::{all, any, call};
use winproof_verify::automata::AllSizes;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Question, parse_measure};
use winproof_verify::{Budget, Certificate, Digits, Limits, Verified, Winner, escape};

/// Walnut's folder for files of commands.
pub const COMMANDS: &str = "Command Files";
const STARTS_IN_ONE_THEOREM: usize = 30;

pub struct Export {
    /// Each file's folder in Walnut, its name and its text.
    pub files: [(&'static str, String, String); 2],
    /// The command that runs the proof in Walnut.
    pub load: String,
    /// The `eval` commands, each of which must print TRUE.
    pub theorems: Vec<String>,
}

/// The commands so far. Each name starts with `prefix`, since all share Walnut's one library.
struct Script<'a> {
    translator: Translator<'a>,
    prefix: &'a str,
    system: &'a str,
    text: String,
    theorems: Vec<String>,
}

impl Script<'_> {
    fn command(&mut self, verb: &str, name: &str, comment: &str, formula: &str) {
        let (prefix, system) = (self.prefix, self.system);
        self.text += &format!(
            "\n{}{verb} {prefix}_{name} \"?{system} {formula}\";\n",
            remark(comment)
        );
    }

    /// Walnut orders the arguments of a definition alphabetically, and drops those that the formula does not use.
    fn define(&mut self, name: &str, comment: &str, arguments: &[Sum], formula: String) {
        let used = arguments
            .iter()
            .map(|argument| format!("{argument}={argument}"));
        let formula = any([formula, format!("{0}<{0}", arguments[0])]);
        self.command(
            "def",
            name,
            comment,
            &all([formula].into_iter().chain(used)),
        );
    }

    fn prove(&mut self, name: &str, comment: &str, formula: &str) {
        self.command("eval", name, comment, formula);
        self.theorems.push(format!("{}_{name}", self.prefix));
    }
}

fn remark(text: &str) -> String {
    format!("# {}\n", escape(text))
}

/// Makes a name fit for Walnut.
pub fn prefix_for(name: &str) -> String {
    let name: String = name
        .chars()
        .map(|c| {
            if c.is_ascii_alphanumeric() {
                c.to_ascii_lowercase()
            } else {
                '_'
            }
        })
        .collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        format!("game_{name}")
    }
}

const WALNUT: Tool = Tool {
    name: "Walnut",
    kinds: &[
        "strategy",
        "draws",
        "nim_table",
        "nim_values",
        "losing_set",
        "losing_set_in",
        "nim_values_in",
    ],
    has_any_period: false,
};

/// `name` names the files and everything in them.
pub fn export(
    certificate: &Certificate,
    verified: &Verified,
    name: &str,
    limits: &Limits,
) -> Result<Export, Failure> {
    beyond::decline(certificate, &verified.game, &WALNUT)?;
    let prefix = prefix_for(name);
    let (game, budget) = (&verified.game, Budget::new(*limits));
    let rules = Rules::new(game, &budget);
    let mut pieces = certificate.evidence.iter().filter_map(Written::of);
    let stated = pieces.clone().find(|rule| rule.measure.is_some());
    let stated = stated.or_else(|| pieces.find(|rule| !rule.numeration.is_binary()));
    let too_long = |error| {
        Failure::from(error).with_help("the table of nim-values is too long to become an automaton")
    };
    let made;
    let automaton = match (stated, verified.facts.all_sizes(&rules).map_err(too_long)?) {
        (Some(automaton), _) => automaton,
        (_, Some(AllSizes::NimValues(values))) => {
            made = written(&values.set, values.digits, 2);
            Written::binary(&made, None)
        }
        _ => {
            let failure = Failure::undecided(
                "Walnut proves theorems about an automaton, and this certificate has none",
            );
            return Err(failure.with_help("`winproof discover GAME` looks for one"));
        }
    };
    let role = automaton.measure.map_or("nim", |_| "losing");
    let system = &system_of(&automaton)?;
    let translator = Translator::new(rules, &prefix, automaton.numeration.clone());
    let mut script = Script {
        translator,
        prefix: &prefix,
        system,
        text: String::new(),
        theorems: Vec::new(),
    };
    match automaton.measure {
        Some(measure) => {
            let measure = measure
                .iter()
                .map(|entry| parse_measure(entry, &game.layout, limits));
            script.losing_set(&measure.collect::<Result<Vec<_>, _>>()?)?;
        }
        None => script.nim_values()?,
    }
    script.statement(verified)?;

    let mut commands = remark(&format!(
        "A proof for these rules, from the automaton {prefix}_{role}."
    ));
    commands += &remark(&format!(
        "It holds if all {} `eval` commands print TRUE.",
        script.theorems.len()
    ));
    commands += &remark(
        "Walnut assumes that leading zeros never change an answer; winproof has checked that.",
    );
    commands += &remark(
        "In a `def`, x=x and x<x change nothing: they keep Walnut from dropping an argument.",
    );
    commands.extend(
        game.show_rules()
            .iter()
            .map(|line| format!("#   {}\n", escape(line))),
    );
    commands += &script
        .translator
        .bitwise_definitions(automaton.digits, system);
    let files = [
        (
            "Automata Library",
            format!("{prefix}_{role}.txt"),
            automaton_text(&automaton, system),
        ),
        (COMMANDS, format!("{prefix}.txt"), commands + &script.text),
    ];
    Ok(Export {
        files,
        load: format!("load {prefix}.txt;"),
        theorems: script.theorems,
    })
}

impl Script<'_> {
    /// The starts and the claims.
    fn statement(&mut self, verified: &Verified) -> winproof_verify::Result<()> {
        for (number, starts) in (1..).zip(verified.starts.chunks(STARTS_IN_ONE_THEOREM)) {
            let mut verdicts = Vec::new();
            for (start, winner) in starts {
                let sizes: Vec<Sum> = start.iter().map(|size| Sum::constant(*size)).collect();
                let question = if *winner == Winner::Second {
                    Question::Losing
                } else {
                    Question::Winning
                };
                verdicts.push(
                    self.translator
                        .atom(|helpers| self.translator.ask(question, &sizes, helpers))?,
                );
            }
            let spelt = starts
                .iter()
                .map(|(start, winner)| format!("{} {winner}", verified.game.spell(start)));
            let comment = format!("start {}", spelt.collect::<Vec<_>>().join(", "));
            self.prove(&format!("starts_{number}"), &comment, &all(verdicts));
        }
        for (number, claim) in (1..).zip(&verified.game.claims) {
            let formula = self.translator.condition(&claim.condition, &[])?;
            let comment = format!(
                "claim {}: {}",
                claim.name,
                verified.game.show(&claim.condition)
            );
            self.prove(&format!("claim_{number}"), &comment, &formula);
        }
        Ok(())
    }

    fn call(&self, name: &str, arguments: &[Sum]) -> String {
        call(self.prefix, name, arguments)
    }
}

/// Walnut's name for the digits that an automaton reads.
fn system_of(automaton: &Written) -> Result<String, Failure> {
    let order = match automaton.digits {
        Digits::Lsd => "lsd",
        Digits::Msd => "msd",
    };
    match automaton.numeration.word() {
        [base] => Ok(format!("{order}_{base}")),
        [1, 1] => Ok(format!("{order}_fib")),
        [1, 1, 1] => Ok(format!("{order}_trib")),
        // Walnut's Pell system has the place values 1, 2, 5, 12, and ours for `2, 1` has 1, 3, 7, 17.
        _ => Err(Failure::undecided(format!(
            "cannot export to Walnut: `numeration {}` is not supported, only a base, `fibonacci` or `tribonacci`",
            numerals::spelling(&automaton.numeration)
        ))),
    }
}

/// Walnut's format: the number system of each track, then each state with its output and its transitions.
fn automaton_text(automaton: &Written, system: &str) -> String {
    let tracks = automaton.tracks();
    let mut text = vec![system; tracks].join(" ") + "\n";
    for (state, row) in (0..).zip(&automaton.transitions) {
        text += &format!(
            "\n{state} {}\n",
            u8::from(automaton.accepting.contains(&state))
        );
        for (letter, next) in row.iter().enumerate() {
            text += &format!("{} -> {next}\n", automaton.digits_of(letter).join(" "));
        }
    }
    text
}
