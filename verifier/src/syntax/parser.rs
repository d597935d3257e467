//! A place in the tokens of one statement.

use super::lexer::{END, QUOTES, Token};
use super::tree::{Expr, Game};
use crate::error::{Fault, Result, Span, malformed};
use crate::limits::Budget;

/// Gives the value of an expression that has no free variable and does not read the position.
pub type Evaluate = fn(&Game, &Budget, &Expr) -> Result<i64>;

pub struct Parser<'a> {
    pub tokens: &'a [Token<'a>],
    pub next: usize,
    /// The word that the statement starts with. A measure has none.
    pub keyword: &'a str,
    /// What has been read so far.
    pub game: &'a mut Game,
    pub budget: &'a Budget,
    pub evaluate: Evaluate,
    /// The variables in scope, by slot.
    pub scope: Vec<String>,
    /// The slot of `total`, if the summaries are in scope.
    pub summaries_at: Option<usize>,
    /// Whether there is a position here, for `cell`, `length` and `mover` to read.
    pub has_position: bool,
    /// Whether the statement makes the player to move a part of the position.
    pub uses_mover: bool,
    pub nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(
        tokens: &'a [Token<'a>],
        game: &'a mut Game,
        budget: &'a Budget,
        evaluate: Evaluate,
    ) -> Parser<'a> {
        Parser {
            tokens,
            next: 0,
            keyword: "",
            game,
            budget,
            evaluate,
            scope: Vec::new(),
            summaries_at: None,
            has_position: false,
            uses_mover: false,
            nesting: 0,
        }
    }

    pub fn peek(&self) -> &'a Token<'a> {
        &self.tokens[self.next]
    }

    /// The token after the next one, or `END`.
    pub fn peek_second(&self) -> &'a Token<'a> {
        self.tokens.get(self.next + 1).unwrap_or(self.peek())
    }

    pub fn at(&self, key: &str) -> bool {
        self.peek().key == key
    }

    /// Never passes `END`, so there is always a next token.
    pub fn take(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        if token.key != END {
            self.next += 1;
        }
        token
    }

    pub fn eat(&mut self, key: &str) -> bool {
        let is_there = self.at(key);
        if is_there {
            self.take();
        }
        is_there
    }

    pub fn expect(&mut self, key: &'static str) -> Result<()> {
        if self.eat(key) {
            return Ok(());
        }
        self.peek().instead_of(key, &described(key))
    }

    /// From `start` to the end of the last token read.
    pub fn since(&self, start: Span) -> Span {
        Span {
            end: self.tokens[self.next - 1].span.end,
            ..start
        }
    }

    /// Reads up to the next space, comma or colon, as one word: `Jean-Luc`, `0.77`.
    pub fn word(&mut self, what: &'static str) -> Result<(String, Span)> {
        let start = self.peek().span;
        let mut word = String::new();
        let stops = |token: &Token| {
            [END, ",", ":"].contains(&&*token.key) || token.text.starts_with(QUOTES)
        };
        while !stops(self.peek()) && self.peek().span.start == start.start + word.len() {
            word += self.take().text;
        }
        if word.is_empty() {
            return self.peek().unexpected(what);
        }
        Ok((word, self.since(start)))
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a part that `key` introduces, if it is there.
    pub fn after<T>(
        &mut self,
        key: &str,
        part: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.eat(key).then(|| part(self)).transpose()
    }
}

impl Token<'_> {
    pub fn unexpected<T>(&self, wanted: &'static str) -> Result<T> {
        self.instead_of(wanted, wanted)
    }

    fn instead_of<T>(&self, wanted: &'static str, shown: &str) -> Result<T> {
        let words = format!("expected {shown}, found {}", described(self.text));
        malformed(self.span, Fault::Expected(wanted).saying(words))
    }
}

fn described(text: &str) -> String {
    if text.trim().is_empty() {
        "the end of the statement".into()
    } else {
        format!("`{text}`")
    }
}
