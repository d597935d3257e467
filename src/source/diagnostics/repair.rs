//! Looks for a few small changes that make a statement parse. The parser is the judge, so what is offered is valid.

use super::diagnosis::Fix;
use super::puzzle_rewrites::PUZZLE_REWRITES;
use super::rewrites::{REWRITES, Rewrite};
use crate::source::text::without_comment;
use regex_lite::Regex;
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::LazyLock;
use winproof_verify::parse;
use winproof_verify::syntax::{KEYWORDS, Op, Question, SUMMARIES};
use winproof_verify::{Error, Fault, Limits, Span};

/// Bounds on the search: the changes to one statement, its bytes, the statements tried, and the bytes parsed.
const MOST_CHANGES: usize = 4;
const LONGEST: usize = 600;
const MOST_TRIALS: usize = 300;
const MOST_BYTES: usize = 4 << 20;

/// The longer words of the language that are not keywords.
const UNRESERVED: [&str; 9] = [
    "board", "cell", "length", "each", "nothing", "mover", "stuck", "every", "position",
];

pub fn regex(pattern: &str) -> Regex {
    let operand = r"(?:\b\w+(?:\([^()]*\))?|\([^()]*\))";
    let pattern = pattern
        .replace('@', operand)
        .replace("NAMES", r"\w+(?:\s*,\s*\w+)*");
    Regex::new(&format!("(?i){pattern}")).expect("the patterns are fixed, and a test compiles them")
}

fn rewrites() -> impl Iterator<Item = &'static Rewrite> {
    PUZZLE_REWRITES.iter().chain(REWRITES)
}

static PATTERNS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| rewrites().map(|rewrite| regex(rewrite.0)).collect());
static SWALLOWED_BY: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^move\s+(?:\S*_)?by_|^move\s+\S*_by\s"));
static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r"\b[a-z_]\w*"));

/// A statement as it could be written, and what was changed in it.
#[derive(Clone)]
pub struct Repair {
    pub statement: String,
    pub advice: Vec<String>,
}

/// The statement in which an error lies.
pub struct Statement<'a> {
    file: &'a str,
    bytes: Range<usize>,
    /// Its lines, without comments.
    pub code: String,

    /// What a misspelt word may have meant: the words of the language, and the names above and in the statement.
    words: BTreeSet<&'a str>,
}

impl<'a> Statement<'a> {
    pub fn at(span: Span, file: &'a str) -> Statement<'a> {
        let continues = regex(
            r"^(?:[\s\x{a0}]|(?:for|if|where|and|or|then|else|implies|iff|forall|exists|losing|winning|nim)\b)",
        );
        let body = file.trim_start_matches('\u{feff}');
        let mut at = file.len() - body.len();
        let mut bytes = at..at;
        for line in body.split_inclusive('\n') {
            let code = without_comment(line);
            if !code.is_empty() {
                if bytes.is_empty() || !continues.is_match(code) {
                    if at > span.start {
                        break;
                    }
                    bytes.start = at;
                }
                bytes.end = at + code.len();
            }
            at += line.len();
        }
        let lines = file[bytes.clone()]
            .lines()
            .map(without_comment)
            .filter(|line| !line.is_empty());
        let code = lines.collect::<Vec<_>>().join("\n");
        let names = file[..bytes.end]
            .lines()
            .flat_map(|line| WORD.find_iter(without_comment(line)));
        let names = names
            .map(|name| name.as_str())
            .filter(|name| Some(*name) != file.get(span.start..span.end));
        let words = language_words().chain(SUMMARIES).chain(names).collect();
        Statement {
            file,
            bytes,
            code,
            words,
        }
    }

    /// The file up to this statement.
    pub fn above(&self) -> &'a str {
        &self.file[..self.bytes.start]
    }

    /// The fewest changes after which the parser has nothing against this statement.
    pub fn repair(&self) -> Option<Repair> {
        let mut pending = VecDeque::from([Repair {
            statement: self.code.clone(),
            advice: Vec::new(),
        }]);
        let mut seen = BTreeSet::from([self.code.clone()]);
        let trials = MOST_TRIALS.min(MOST_BYTES / self.file.len().max(1));
        while let Some(earlier) = pending.pop_front() {
            if earlier.advice.len() == MOST_CHANGES || earlier.statement.len() > LONGEST {
                continue;
            }
            for (statement, advice) in self.changes(&earlier.statement) {
                if !seen.insert(statement.clone()) {
                    continue;
                }
                let mut repair = Repair {
                    statement,
                    advice: [&earlier.advice[..], &[advice]].concat(),
                };
                if self.parses_as(&repair.statement) {
                    repair.advice.dedup();
                    return Some(repair);
                }
                if seen.len() > trials {
                    return None;
                }
                pending.push_back(repair);
            }
        }
        None
    }

    /// The edit that makes a repair. Comments between the lines of the statement move above it.
    pub fn fix(&self, repair: &Repair) -> Fix {
        let lines = self.file[self.bytes.clone()].lines();
        let comments = lines.map(|line| line[without_comment(line).len()..].trim());
        let kept = comments.filter(|comment| !comment.is_empty());
        Fix {
            bytes: self.bytes.clone(),
            text: Vec::from_iter(kept.chain([&repair.statement[..]])).join("\n"),
        }
    }

    /// The advice for a symbol that is no part of the language, for when the whole statement cannot be mended.
    pub fn advice_at(&self, span: Span) -> Option<&'static str> {
        let (before, rest) = (self.file.get(..span.start)?, self.file.get(span.start..)?);
        let before: Vec<char> = before
            .chars()
            .rev()
            .take_while(|c| *c != '\n')
            .take(20)
            .collect();
        let before = String::from_iter(before.into_iter().rev());
        let near =
            before.clone() + &String::from_iter(rest.chars().take_while(|c| *c != '\n').take(20));
        let covers = |pattern: &Regex| {
            pattern
                .find_iter(&near)
                .any(|found| found.range().contains(&before.len()))
        };
        let is_local = |pattern: &str| !pattern.starts_with('^') && !pattern.ends_with('$');
        let mut all = PATTERNS.iter().zip(rewrites());
        all.find(|(pattern, rewrite)| is_local(rewrite.0) && covers(pattern))
            .map(|(_, rewrite)| rewrite.2)
    }

    /// The word or symbol of the file at which a repair first departs from it.
    pub fn first_change(&self, repair: &Repair) -> Option<Span> {
        let lines = self.file[self.bytes.clone()].split_inclusive('\n').scan(
            self.bytes.start,
            |at, line| {
                Some((
                    std::mem::replace(at, *at + line.len()),
                    without_comment(line),
                ))
            },
        );
        let mut pairs = lines
            .filter(|(_, line)| !line.is_empty())
            .zip(repair.statement.lines());
        let ((at, typed), meant) = pairs.find(|((_, typed), meant)| typed != meant)?;
        let shared = typed
            .bytes()
            .zip(meant.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let token = regex(r"\w+|[^\w\s(]+|\(")
            .find_iter(typed)
            .find(|token| token.end() > shared)?;
        let (line, column) = (
            1 + self.file[..at].matches('\n').count(),
            1 + typed[..token.start()].chars().count(),
        );
        Some(Span {
            start: at + token.start(),
            end: at + token.end(),
            line,
            column,
        })
    }

    fn parses_as(&self, statement: &str) -> bool {
        let file = [
            &self.file[..self.bytes.start],
            statement,
            &self.file[self.bytes.end..],
        ]
        .concat();
        let inside = self.bytes.start..=self.bytes.start + statement.len();
        match parse(&file, &Limits::DEFAULT).map_err(|error| *error) {
            Ok(_) => true,
            Err(Error::Malformed {
                span: Some(span),
                cause,
            }) => cause.fault == Fault::NoMove || !inside.contains(&span.start),
            Err(_) => false,
        }
    }

    /// Every single change to a statement, the likeliest first.
    fn changes(&self, statement: &str) -> Vec<(String, String)> {
        let mut changes: Vec<(String, String)> = Vec::new();
        for (pattern, (_, replacement, advice)) in PATTERNS.iter().zip(rewrites()) {
            changes.push((
                pattern
                    .replace_all(statement, *replacement)
                    .trim_end()
                    .into(),
                advice.to_string(),
            ));
        }
        // A label that swallowed `by` would give the move to both players.
        changes.retain(|(changed, _)| !SWALLOWED_BY.is_match(changed));
        for word in WORD
            .find_iter(statement)
            .filter(|word| !language_words().any(|known| known == word.as_str()))
        {
            for meant in self.near(word.as_str()) {
                let respelt =
                    [&statement[..word.start()], meant, &statement[word.end()..]].concat();
                changes.push((respelt, format!("did you mean `{meant}`?")));
            }
        }
        changes
    }

    /// The few known words that are a slip away, nearest first. One letter is no slip for another.
    fn near(&self, word: &str) -> Vec<&'a str> {
        let most = if word.len() == 1 {
            0
        } else {
            (word.len() / 3).max(1)
        };
        let distance =
            |known: &str| strsim::osa_distance(&word.to_lowercase(), &known.to_lowercase());
        let others = self
            .words
            .iter()
            .filter(|known| **known != word && known.len().abs_diff(word.len()) <= most);
        let mut near: Vec<_> = others.map(|known| (distance(known), *known)).collect();
        near.retain(|(distance, known)| *distance <= most.min(known.len() - 1));
        near.sort();
        near.into_iter().take(3).map(|(_, known)| known).collect()
    }
}

pub fn language_words<'a>() -> impl Iterator<Item = &'a str> {
    let functions = Op::ALL
        .iter()
        .map(|op| op.text())
        .chain(Question::ALL.iter().map(|question| question.text()));
    KEYWORDS.split(' ').chain(functions).chain(UNRESERVED)
}
