//! Refuses spellings that are valid but may well mean another game than their author's.
//! Only the solver does so: a certificate means what the language says, however it is spelt.

use super::Source;
use super::edit::{self, plain_position};
use super::failure::Failure;
use regex_lite::Regex;
use std::sync::LazyLock;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Game, Start, StartAt};
use winproof_verify::{Budget, Limits, Span, malformed};

/// A word such as `12,345` or `2x1,500`, with what ends it.
static GROUPED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(\d+[xX×])?([1-9]\d{0,2}(?:,\d{3})+)((?:[xX×]\d+)?[,;]?)$";
    Regex::new(pattern).expect("the pattern is fixed")
});

/// The two ways to read a position in which commas may group thousands.
pub struct Readings {
    apart: String,
    joined: String,
    /// As `joined`, with the largest size in the place of any that does not fit in 64 bits.
    fitted: String,
}

impl Readings {
    fn of(position: &str) -> Option<Readings> {
        if !position.contains(',') {
            return None;
        }
        let words: Vec<&str> = position.split_whitespace().collect();
        if !words.iter().any(|word| GROUPED.is_match(word)) {
            return None;
        }
        let respell = |number: fn(String) -> String| {
            let respelt = words.iter().map(|word| match GROUPED.captures(word) {
                Some(parts) => {
                    let repeat = parts.get(1).map_or("", |repeat| repeat.as_str());
                    format!("{repeat}{}{}", number(parts[2].into()), &parts[3])
                }
                None => word.to_string(),
            });
            respelt.collect::<Vec<_>>().join(" ")
        };
        Some(Readings {
            apart: respell(|number| number.replace(',', " ")),
            joined: respell(|number| number.replace(',', "")),
            fitted: respell(|number| {
                let size = number.replace(',', "").parse();
                size.unwrap_or(i64::MAX).to_string()
            }),
        })
    }

    /// In brackets, commas are those of a list, unless spaces do that job: `(12,345)` is clear, `(12,345, 6)` is not.
    pub fn of_flag(typed: &str) -> Option<Readings> {
        let typed = typed.trim();
        let inner = edit::unbracketed(typed).trim();
        if inner != typed && !inner.contains(char::is_whitespace) {
            return None;
        }
        Readings::of(inner)
    }

    pub fn refuse_flag(&self, typed: &str) -> Failure {
        let apart = plain_position(&self.apart);
        let joined = plain_position(&self.joined);
        Failure::bad_input(format!("--start {} can be read in two ways", typed.trim()))
            .with_help(&format!(
                "if the comma separates heaps, write --start \"{apart}\""
            ))
            .with_help(&format!(
                "if it groups thousands, write --start \"{joined}\""
            ))
    }
}

/// Checks the text of a game.
pub fn check(source: &Source, game: &Game, limits: &Limits) -> Result<(), Failure> {
    check_labels(source, game)?;
    check_starts(source, game, limits)
}

/// Checks the values of `--start`, which `source` and `game` already hold.
pub fn check_flags(
    source: &Source,
    game: &Game,
    typed: &[String],
    limits: &Limits,
) -> Result<(), Failure> {
    let readings: Vec<_> = typed.iter().map(|typed| Readings::of_flag(typed)).collect();
    let statement = |readings: &Readings| format!("start {}", plain_position(&readings.fitted));
    match first_ambiguous(source, game, &readings, statement, limits) {
        Some((index, readings)) => Err(readings.refuse_flag(&typed[index])),
        None => Ok(()),
    }
}

fn check_starts(source: &Source, game: &Game, limits: &Limits) -> Result<(), Failure> {
    let read = |start: &Start| {
        let readings = Readings::of(&without_comments(source, start.span))?;
        (readings.fitted == readings.joined).then_some(readings)
    };
    let readings: Vec<_> = game.starts.iter().map(read).collect();
    let statement = |readings: &Readings| readings.joined.clone();
    let Some((index, readings)) = first_ambiguous(source, game, &readings, statement, limits)
    else {
        return Ok(());
    };
    let Readings { apart, joined, .. } = readings;
    let help = [
        format!("if the comma separates heaps, write `{apart}`"),
        format!("if it groups thousands, write `{joined}`"),
    ];
    let cause = "this start can be read in two ways";
    refuse(source, game.starts[index].span, cause, help)
}

/// The first start that is a position both as it stands and as `statement` respells it.
fn first_ambiguous<'a>(
    source: &Source,
    game: &Game,
    readings: &'a [Option<Readings>],
    statement: impl Fn(&Readings) -> String,
    limits: &Limits,
) -> Option<(usize, &'a Readings)> {
    let doubtful: Vec<(usize, &Readings)> = (0..)
        .zip(readings)
        .filter_map(|(index, readings)| Some((index, readings.as_ref()?)))
        .collect();
    if doubtful.is_empty() {
        return None;
    }
    let edits = doubtful
        .iter()
        .map(|(index, readings)| (game.starts[*index].span, statement(readings)));
    let respelt = source.with_text(edit::replace(&source.text, edits.collect()));
    let other = respelt.parse(limits).ok()?;
    let budget = Budget::new(*limits);
    let rules = Rules::new(game, &budget);
    let is_position = |start: &Start| match &start.at {
        StartAt::Sizes(sizes) => rules.normalise(&mut sizes.clone()).unwrap_or(false),
        StartAt::Total(_) => false,
    };
    doubtful
        .into_iter()
        .find(|(index, _)| is_position(&game.starts[*index]) && is_position(&other.starts[*index]))
}

/// A label that names a player looks as if it kept the move for that player.
fn check_labels(source: &Source, game: &Game) -> Result<(), Failure> {
    for rule in &game.moves {
        let label = &rule.label;
        // With players A and B, a small `a` is far more likely a heap.
        let is_word = label.chars().count() > 1;
        let is_label = |player: &&String| {
            *player == label || (is_word && player.to_lowercase() == label.to_lowercase())
        };
        let Some(player) = game.players.iter().flatten().find(is_label) else {
            continue;
        };
        let statement = without_comments(source, rule.span);
        let heading = statement.split(':').next().unwrap_or_default();
        if heading
            .split_whitespace()
            .any(|word| word.eq_ignore_ascii_case("by"))
        {
            continue;
        }
        let cause = format!("`{label}` is only a label here, so both players could make this move");
        let help = [
            format!("if only {player} may make it, write `move by {player}:`"),
            "if both may, give it a label that is not the name of a player".into(),
        ];
        return refuse(source, rule.span, &cause, help);
    }
    Ok(())
}

fn without_comments(source: &Source, span: Span) -> String {
    let lines = source.text[span.start..span.end].lines();
    let code: Vec<&str> = lines.map(super::text::without_comment).collect();
    code.join(" ")
}

fn refuse(source: &Source, span: Span, cause: &str, help: [String; 2]) -> Result<(), Failure> {
    let advised = |failure: Failure| failure.with_help(&help[0]).with_help(&help[1]);
    malformed(span, cause)
        .map_err(source.blame())
        .map_err(advised)
}
