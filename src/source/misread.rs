//! Refuses spellings that are valid but may well mean another game than their author's.
//! Only the solver does so: a certificate means what the language says, however it is spelt.

use super::Source;
use super::diagnostics::Fix;
use super::edit::{self, plain_position};
use super::failure::Failure;
use regex_lite::Regex;
use std::sync::LazyLock;
use winproof_verify::meaning::Rules;
use winproof_verify::syntax::{Collection, Expr, Game, Kind, Question, Start, StartAt};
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
        let spaced = position.replace(';', "; ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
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

    pub fn refuse_flag(&self, typed: &str, game: &Game) -> Failure {
        let sizes = sizes_in_words(game);
        let apart = plain_position(&self.apart);
        let joined = plain_position(&self.joined);
        Failure::bad_input(format!("--start {} can be read in two ways", typed.trim()))
            .with_help(&format!(
                "if the comma separates {sizes}, write --start \"{apart}\""
            ))
            .with_help(&format!(
                "if it groups thousands, write --start \"{joined}\""
            ))
    }
}

fn sizes_in_words(game: &Game) -> &'static str {
    if game.layout.has_cells() {
        "cells"
    } else {
        "heaps"
    }
}

/// Checks the text of a game.
pub fn check(source: &Source, game: &Game, limits: &Limits) -> Result<(), Failure> {
    check_labels(source, game)?;
    check_names(source, game)?;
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
        Some((index, readings)) => Err(readings.refuse_flag(&typed[index], game)),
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
        format!(
            "if the comma separates {}, write `{apart}`",
            sizes_in_words(game)
        ),
        format!("if it groups thousands, write `{joined}`"),
    ];
    let cause = "this start can be read in two ways";
    let span = game.starts[index].span;
    let fix = |reading: &String| Fix {
        bytes: span.start..span.end,
        text: reading.clone(),
    };
    refuse(source, span, cause, help)
        .map_err(|failure| failure.with_fix(fix(apart)).with_fix(fix(joined)))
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
        let colon = source.text[rule.span.start..].find(':').unwrap_or(0);
        let fix = Fix {
            bytes: rule.span.start..rule.span.start + colon,
            text: format!("move by {player}"),
        };
        return refuse(source, rule.span, &cause, help).map_err(|failure| failure.with_fix(fix));
    }
    Ok(())
}

/// The names of players and of cell values are numbers, so they also pass where no number was meant.
fn check_names(source: &Source, game: &Game) -> Result<(), Failure> {
    if game.layout.collection == Collection::None {
        return Ok(());
    }
    for start in &game.starts {
        let statement = without_comments(source, start.span);
        let collection = statement.split(';').next().unwrap_or_default();
        let words = collection
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty());
        let words: Vec<&str> = words
            .take_while(|word| !word.eq_ignore_ascii_case("won"))
            .skip(1)
            .collect();
        for (at, word) in words.iter().enumerate() {
            let is_count = words
                .get(at + 1)
                .is_some_and(|next| ["x", "×"].contains(next));
            if *word != "x" && game.definition(word).is_none() {
                check_name(source, game, start.span, word, is_count)?;
            }
        }
    }
    let mut claims = game.claims.iter().chain(&game.asks);
    claims.try_for_each(|claim| check_questions(source, game, &claim.condition))
}

fn check_questions(source: &Source, game: &Game, expr: &Expr) -> Result<(), Failure> {
    if let Kind::Ask(Question::Losing | Question::Winning | Question::Drawn, sizes) = &expr.kind {
        for size in game.layout.collection(sizes) {
            let first = if let Kind::Copies(both) = &size.kind {
                &both[0]
            } else {
                size
            };
            if let Some(name) = &first.name {
                check_name(source, game, size.span, name, size.is_copies())?;
            }
        }
    }
    let mut children = expr.kind.children().into_iter();
    children.try_for_each(|child| check_questions(source, game, child))
}

/// Checks a word among the heaps or cells of a position. It `is_count` if it stands before `x`.
fn check_name(
    source: &Source,
    game: &Game,
    span: Span,
    word: &str,
    is_count: bool,
) -> Result<(), Failure> {
    let layout = &game.layout;
    let Some(number) = game.named_constant(word) else {
        return Ok(());
    };
    let as_number = format!("if the number is meant, write {number}");
    if is_count {
        let cause = format!("this is {number} copies, since `{word}` stands for {number}");
        return refuse(
            source,
            span,
            &cause,
            [
                format!("the count comes first, as in `9 x {word}`"),
                as_number,
            ],
        );
    }
    let may_be_mark = layout.has_cells() && layout.values.is_empty();
    if may_be_mark || layout.values.iter().any(|value| value == word) {
        return Ok(());
    }
    let cause = format!(
        "`{word}` is a player, but here it would be one more of the {}",
        sizes_in_words(game)
    );
    let meant = match layout.mover {
        Some(_) => "the player to move comes last, after a `;`, and a winner after `won by`",
        None => "both players have the same moves, so leave it out; a winner follows `won by`",
    };
    refuse(source, span, &cause, [meant.into(), as_number])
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
