//! A place in the tokens of one statement, and the names that are in scope there.

use super::lexer::{END, QUOTES, Token};
use super::tree::*;
use crate::error::{Result, Span, malformed, require};
use crate::limits::Budget;

pub const KEYWORDS: &str = "game players heaps nonempty state where def move octal misere win lose start won by \
    first second drawn claim for in if then else forall exists sum iff implies or and not true false";

pub struct Parser<'a> {
    pub tokens: &'a [Token<'a>],
    pub next: usize,
    /// What has been read so far.
    pub game: &'a mut Game,
    /// Counts the memory of what is short to write: repeated heaps and octal codes.
    pub budget: &'a Budget,
    /// The variables in scope, by slot.
    pub scope: Vec<String>,
    /// Whether the first slots hold `total`, `count` and `largest`.
    pub has_summaries: bool,
    pub nesting: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token<'a>], game: &'a mut Game, budget: &'a Budget) -> Parser<'a> {
        Parser {
            tokens,
            next: 0,
            game,
            budget,
            scope: Vec::new(),
            has_summaries: false,
            nesting: 0,
        }
    }

    pub fn peek(&self) -> &'a Token<'a> {
        &self.tokens[self.next]
    }

    pub fn at(&self, key: &str) -> bool {
        self.peek().key == key
    }

    /// Never passes `END`, so there is always a next token.
    pub fn take(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.key != END);
        token
    }

    pub fn eat(&mut self, key: &str) -> bool {
        self.at(key).then(|| self.take()).is_some()
    }

    pub fn expect(&mut self, key: &str) -> Result<()> {
        if self.eat(key) {
            Ok(())
        } else {
            self.peek().unexpected(&described(key))
        }
    }

    /// From `start` to the end of the last token read.
    pub fn since(&self, start: Span) -> Span {
        Span {
            end: self.tokens[self.next - 1].span.end,
            ..start
        }
    }

    /// Reads up to the next space, comma or colon, as one word: `Jean-Luc`, `10x1`, `0.77`.
    pub fn word(&mut self, what: &str) -> Result<(String, Span)> {
        let (mut word, start) = (String::new(), self.peek().span);
        let stops = |token: &Token| {
            [END, ",", ":"].contains(&&*token.key) || token.text.starts_with(QUOTES)
        };
        while !stops(self.peek()) && self.peek().span.start == start.start + word.len() {
            word += self.take().text;
        }
        if word.is_empty() {
            self.peek().unexpected(what)
        } else {
            Ok((word, self.since(start)))
        }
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

    /// Brings into scope what moves and endings see of a position.
    pub fn enter_position(&mut self) {
        (self.scope, self.has_summaries) = match &self.game.shape {
            Shape::State { names, .. } => (names.clone(), false),
            _ => (SUMMARIES.map(String::from).to_vec(), true),
        };
    }

    pub fn definition(&self, name: &str) -> Option<usize> {
        self.game
            .definitions
            .iter()
            .position(|definition| definition.name == name)
    }

    /// Reads a name that is neither reserved nor in use.
    pub fn new_name(&mut self) -> Result<String> {
        let Token { text, key, span } = self.peek();
        if !is_name(text) {
            return self.peek().unexpected("a name");
        }
        let is_reserved =
            is_keyword(key) || Op::from_text(key).is_some() || Question::from_text(key).is_some();
        let is_free = self.scope.iter().all(|name| name != text) && self.definition(text).is_none();
        require!(
            text.is_ascii(),
            *span,
            "`{text}`: names of variables and definitions use ASCII letters only"
        );
        require!(
            !is_reserved,
            *span,
            "`{text}` is a keyword or a function, so it cannot be a name"
        );
        require!(is_free, *span, "the name `{text}` is already in use here");
        Ok(self.take().text.into())
    }

    pub fn declare(&mut self, name: String) -> Result<Variable> {
        self.scope.push(name.clone());
        self.budget.limits.allow_depth(self.scope.len())?;
        Ok(Variable {
            name,
            slot: self.scope.len() - 1,
        })
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

pub fn is_keyword(key: &str) -> bool {
    KEYWORDS.split(' ').any(|word| word == key)
}

impl Token<'_> {
    pub fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        malformed(
            self.span,
            format!("expected {wanted}, found {}", described(self.text)),
        )
    }
}

fn described(text: &str) -> String {
    if text.trim().is_empty() {
        "the end of the statement".into()
    } else {
        format!("`{text}`")
    }
}
