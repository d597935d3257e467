//! Reads a game as it is typed, and says what is wrong with it.

use crate::engine::solve::starts;
use crate::source::diagnostics::{Diagnosis, Fix, doubts};
use crate::source::failure::Failure;
use crate::source::{Source, misread};
use serde_json::{Value, json};
use winproof_verify::syntax::Game;
use winproof_verify::{Limits, escape, parse};

/// The work of looking at the starts, which is done at every pause in typing.
const START_STEPS: u64 = 2_000_000;
const LONGEST_STEM: usize = 60;

/// Reads a game as the command line reads its file.
pub fn load(text: &str) -> Result<(Source, Game), Failure> {
    let limits = &Limits::DEFAULT;
    let source = Source {
        name: stem(title(text).as_deref()) + ".game",
        text: text.into(),
    };
    let game = source.parse(limits)?;
    misread::check(&source, &game, limits)?;
    Ok((source, game))
}

/// A slip further down does not lose a game its title.
fn title(text: &str) -> Option<String> {
    let of_line = |line: &str| {
        let smallest = format!("{line}\nheaps\nmove: n -> n - 1");
        parse(&smallest, &Limits::DEFAULT).ok()?.title
    };
    let is_title = |line: &&str| {
        line.get(..4)
            .is_some_and(|word| word.eq_ignore_ascii_case("game"))
    };
    let title = escape(&of_line(text.lines().find(is_title)?)?);
    Some(title).filter(|title| !title.is_empty())
}

/// A name for files that needs no quoting in a shell.
pub fn stem(title: Option<&str>) -> String {
    let title = title
        .unwrap_or_default()
        .to_lowercase()
        .replace(['\'', '’'], "");
    let title: String = title.chars().take(LONGEST_STEM).collect();
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    if words.is_empty() {
        return "game".into();
    }
    words.join("-")
}

pub fn inspect(text: &str) -> Value {
    let problems: Vec<Value> = match warnings(text) {
        Ok(found) => found
            .iter()
            .map(|doubt| problem("warning", doubt, text))
            .collect(),
        Err(failure) => {
            let diagnosis = failure.diagnosis.unwrap_or_else(|| {
                Box::new(Diagnosis {
                    title: failure.reason,
                    ..Diagnosis::default()
                })
            });
            vec![problem("error", &diagnosis, text)]
        }
    };
    let title = title(text);
    json!({"stem": stem(title.as_deref()), "title": title, "problems": problems})
}

fn warnings(text: &str) -> Result<Vec<Diagnosis>, Failure> {
    let (source, game) = load(text)?;
    let mut brief = Limits::DEFAULT;
    brief.steps = START_STEPS;
    match starts(&game, &brief).map_err(source.blame()) {
        Err(failure) if !failure.is_undecided() => Err(failure),
        _ => Ok(doubts(&game, &Limits::DEFAULT)),
    }
}

fn problem(severity: &str, diagnosis: &Diagnosis, text: &str) -> Value {
    // JavaScript counts in UTF-16.
    let index = |byte: usize| text.get(..byte).unwrap_or(text).encode_utf16().count();
    let fix = |Fix { bytes, text }: &Fix| json!({"from": index(bytes.start), "to": index(bytes.end), "insert": text});
    let message = match diagnosis.reason {
        "" => diagnosis.title.clone(),
        reason => format!("{}: {reason}", diagnosis.title),
    };
    json!({
        "severity": severity,
        "message": escape(&message),
        "place": diagnosis.span.map(|span| json!({"from": index(span.start), "to": index(span.end)})),
        "help": diagnosis.help,
        "fixes": Vec::from_iter(diagnosis.fixes.iter().map(fix)),
    })
}
