//! The top of an exported file: the game and its theorems, in words that a Lean user can check against the game file.

use super::expr::list;
use super::forms::Form;
use super::library::{FUNCTIONS, PLAY, RESULTS};
use super::notation::{AND, Notation, endings, name};
use super::proof::Theorem;
use winproof_verify::Winner;
use winproof_verify::escape;
use winproof_verify::syntax::{Ending, Expr, Game, Move, Verdict};

/// Text from a game appears only in these comments, which nothing but the end of the line can close.
pub fn comment(text: &str) -> String {
    format!("-- {}", escape(text))
}

/// A statement of the game file on one line, without its comments.
pub fn source_line(text: &str, span: winproof_verify::Span) -> String {
    let lines = text.get(span.start..span.end).unwrap_or("").lines();
    lines
        .flat_map(|line| line.split('#').next())
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}

fn fields(theorems: &[Theorem]) -> String {
    let field = |theorem: &Theorem| {
        format!(
            "  {}\n  {} : {}\n",
            comment(&theorem.label),
            theorem.name,
            theorem.statement
        )
    };
    theorems.iter().map(field).collect()
}

/// The rules of a game that is stated over plain lists.
pub fn over_lists(game: &Game, text: &str, theorems: &[Theorem]) -> String {
    definitions(Notation::new(game, Form::Lists))
        + &rules(game, text)
        + &questions(game, &fields(theorems))
}

/// The statement, and the functions that only the library needs.
pub fn write(form: Form, rules: &str, theorems: &[Theorem]) -> (String, String) {
    let fields = fields(theorems);
    let mut body = format!("{rules}\n");
    body += &format!("/-! ## What is proved -/\n\nstructure Theorems : Prop where\n{fields}");
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    // The nim-value is defined for the `Game` of plain lists.
    let suits = |function: &&str| form == Form::Lists || !mentions(function, "Game");
    for function in FUNCTIONS.trim_end().rsplit("\n\n").filter(suits) {
        let declaration = function
            .lines()
            .find(|line| line.starts_with(char::is_lowercase));
        let function_name = declaration
            .and_then(|line| line.split(' ').nth(1))
            .unwrap_or("");
        let is_used = used
            .iter()
            .chain([&body.as_str()])
            .any(|text| mentions(text, function_name));
        if is_used { &mut used } else { &mut unused }.insert(0, function);
    }
    let [used, unused] = [used, unused].map(|functions| {
        functions
            .iter()
            .map(|f| format!("{f}\n\n"))
            .collect::<String>()
    });
    let classical = "attribute [local instance high] Classical.propDecidable\n";
    let prelude = match form {
        Form::Lists => format!("{PLAY}\n{used}"),
        Form::Situations => format!("{used}{RESULTS}\n"),
    };
    (
        format!(
            "{prelude}/-! ## The game -/\n\nnamespace Puzzle\n{classical}\n{body}\nend Puzzle\n"
        ),
        unused,
    )
}

fn mentions(text: &str, word: &str) -> bool {
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with(['-', '/']));
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'))
        .any(|used| used == word)
}

fn names<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    names.into_iter().map(|variable| name(variable)).collect()
}

pub fn definitions(notation: Notation) -> String {
    let mut text = String::new();
    for definition in &notation.game.definitions {
        let parameters = names(&definition.parameters).join(" ");
        let parameters = if parameters.is_empty() {
            parameters
        } else {
            format!(" ({parameters} : Int)")
        };
        let position = if definition.body.reads_position {
            " (position : Situation)"
        } else {
            ""
        };
        let (kind, body) = (
            if definition.body.is_truth {
                "Prop"
            } else {
                "Int"
            },
            notation.show(&definition.body),
        );
        text += &format!(
            "def {}{position}{parameters} : {kind} := {body}\n",
            name(&definition.name)
        );
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// Gives names to the entries of a list.
fn naming(list_name: &str, variables: &[String]) -> String {
    format!(
        "∃ {}, {list_name} = {} ∧ ",
        variables.join(" "),
        list(variables)
    )
}

/// Lines joined by `∨`, each under its comment.
pub fn any_of(lines: impl Iterator<Item = (String, String)>, indent: &str) -> String {
    let lines: Vec<_> = lines
        .map(|(source, line)| format!("\n{indent}{}\n{indent}({line})", comment(&source)))
        .collect();
    if lines.is_empty() {
        " False".to_owned()
    } else {
        lines.join(" ∨")
    }
}

fn rules(game: &Game, text: &str) -> String {
    let notation = Notation::new(game, Form::Lists).in_position();
    let state = names(&game.layout.state);
    let of_position = |condition: &Expr| match &state[..] {
        [] => notation.show(condition),
        _ => naming("position", &state) + &notation.at(AND, condition),
    };
    let least = *game.layout.entries().start();
    let is_position = match (&game.layout.condition, game.layout.width()) {
        (Some(condition), _) => {
            format!("(∀ size ∈ position, size ≥ 0) ∧ {}", of_position(condition))
        }
        (_, Some(count)) => {
            format!("position.length = {count} ∧ ∀ size ∈ position, size ≥ {least}")
        }
        (_, None) => "∀ size ∈ position, size ≥ 1".to_owned(),
    };
    let moves = any_of(
        game.moves
            .iter()
            .map(|rule| (source_line(text, rule.span), line(notation, rule, &state))),
        "  ",
    );
    let position = if game.reads_summary.contains(&true) {
        "position "
    } else {
        ""
    };
    let (meaning, motion) = if !game.layout.has_heaps() {
        (
            "lead from `old` to `new`, if that is a position",
            "rule position next ∧ isPosition next".to_owned(),
        )
    } else {
        let new = if game.layout.width().is_some() {
            "new"
        } else {
            "heaps new"
        };
        let motion = format!(
            "∃ old new rest, position.Perm (old ++ rest) ∧ rule {position}old new ∧\n    \
             (∀ size ∈ new, size ≥ {least}) ∧ next.Perm ({new} ++ rest)"
        );
        ("replace the heaps `old` by `new`", motion)
    };
    let source = |ending: &Ending| {
        format!(
            "{} if {}",
            if ending.verdict == Verdict::ForMover(Winner::First) {
                "win"
            } else {
                "lose"
            },
            source_line(text, ending.condition.span)
        )
    };
    let [won, lost] = endings(game).map(|lines| {
        any_of(
            lines
                .iter()
                .map(|(ending, line)| (source(ending), of_position(line))),
            "    ",
        )
    });
    format!(
        "def isPosition (position : List Int) : Prop := {is_position}\n\n\
         /-- One move may {meaning}. -/\ndef rule ({position}old new : List Int) : Prop :={moves}\n\n\
         def game : Game where\n  move position next := {motion}\n  won position :={won}\n  lost position :={lost}\n  \
         misere := {}\n\n",
        game.misere
    )
}

fn line(notation: Notation, rule: &Move, state: &[String]) -> String {
    let mut new = notation.sizes(&rule.results);
    let mut old = names(rule.pattern.iter().map(|variable| &variable.name));
    if !state.is_empty() {
        old = state.to_vec();
        let mut values = old.clone();
        for (variable, value) in rule.pattern.iter().zip(&rule.results) {
            values[variable.slot] = notation.show(value);
        }
        new = list(values);
    }
    let mut line = naming("old", &old);
    for (variable, range) in &rule.ranges {
        line += &format!("∃ {} ∈ {}, ", name(&variable.name), notation.range(range));
    }
    if let Some(guard) = &rule.guard {
        line += &format!("{} ∧ ", notation.at(AND + 1, guard));
    }
    line + "new = " + &new
}

/// Defines what claims may ask. `nim` and `periodic` appear only where a theorem has them.
fn questions(game: &Game, theorems: &str) -> String {
    let position = if game.layout.width().is_some() {
        "sizes"
    } else {
        "(heaps sizes)"
    };
    let define = |(name, kind)| {
        format!(
            "def {name} (sizes : List Int) : Prop := isPosition {position} ∧ {kind} game {position}\n"
        )
    };
    let mut text = [("winning", "Wins"), ("losing", "Loses")]
        .map(define)
        .concat();
    if game.is_misere_sum() && mentions(theorems, "periodic") {
        return text
            + "def periodic (period start : Int) : Prop := period ≥ 1 ∧ ∀ size ≥ 0, size ≥ start →\n  \
            ∀ others, losing ((size + period) :: others) ↔ losing (size :: others)\n";
    }
    if mentions(theorems, "nim") || mentions(theorems, "periodic") {
        text += "def nim (size : Int) : Int := nimValue game size.toNat\n";
    }
    if mentions(theorems, "periodic") {
        text += "def periodic (period start : Int) : Prop := period ≥ 1 ∧ ∀ size ≥ start, nim (size + period) = nim size\n";
    }
    text
}
