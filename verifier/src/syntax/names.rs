//! Which names are in scope, and what each stands for.

use super::lexer::{Token, is_name};
use super::parser::Parser;
use super::tree::{Collection, Game, SUMMARIES, Variable};
use crate::error::{Fault, Result, malformed, require};

pub const KEYWORDS: &str = "game players heaps nonempty state where def move octal misere win lose start won by \
    first second drawn claim for in if then else forall exists sum iff implies or and not true false";

/// This list never grows. Any other word of the language gives way to a variable or a definition of its name.
const RESERVED_FUNCTIONS: &str =
    "min max xor bitand bitor gcd pow abs isqrt lowbit highbit losing winning nim periodic";

/// Every name in a game comes here. The first two tests spare most of them the last.
fn is_among(key: &str, words: &str) -> bool {
    key.len() > 1 && words.contains(key) && words.split(' ').any(|word| word == key)
}

pub fn is_keyword(key: &str) -> bool {
    is_among(key, KEYWORDS)
}

fn is_reserved(key: &str) -> bool {
    is_keyword(key) || is_among(key, RESERVED_FUNCTIONS)
}

/// Whether a word could name a variable.
pub fn is_legal_name(word: &str) -> bool {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name(word) && is_plain && !is_reserved(&word.to_lowercase())
}

impl Game {
    /// 1 or 2, for the name of exactly one of the players.
    pub fn player(&self, name: &str) -> Option<i64> {
        let [first, second] = self.players.as_ref()?;
        match (first == name, second == name) {
            (true, false) => Some(1),
            (false, true) => Some(2),
            (true, true) | (false, false) => None,
        }
    }

    /// The number that the name of a cell value or of a player stands for.
    pub fn named_constant(&self, name: &str) -> Option<i64> {
        let value = (0..)
            .zip(&self.layout.values)
            .find(|(_, value)| *value == name);
        let player = self.player(name).filter(|_| is_legal_name(name));
        value.map(|(number, _)| number).or(player)
    }

    pub fn definition(&self, name: &str) -> Option<usize> {
        self.definitions
            .iter()
            .position(|definition| definition.name == name)
    }
}

impl Parser<'_> {
    /// Brings into scope what moves and endings see of a position.
    pub fn enter_position(&mut self) {
        if self.game.layout.collection != Collection::None {
            self.summaries_at = Some(self.scope.len());
            self.scope.extend(SUMMARIES.map(String::from));
        }
        self.scope.extend(self.game.layout.state.iter().cloned());
        self.has_position = true;
    }

    /// The variable that a token names. Only the summaries ignore case.
    pub fn variable(&self, token: &Token) -> Option<Variable> {
        let named = self.scope.iter().position(|name| name == token.text);
        let summary = SUMMARIES.iter().position(|name| *name == token.key);
        let slot = named.or_else(|| Some(self.summaries_at? + summary?))?;
        Some(Variable {
            name: self.scope[slot].clone(),
            slot,
        })
    }

    pub fn is_in_use(&self, name: &str) -> bool {
        self.scope.iter().any(|other| other == name) || self.game.definition(name).is_some()
    }

    /// Reads a word that is not reserved, if it is there and nothing has taken its name.
    pub fn eat_unreserved(&mut self, key: &str) -> bool {
        !self.is_in_use(self.peek().text) && self.eat(key)
    }

    pub fn legal_name(&mut self) -> Result<String> {
        let Token {
            text, key, span, ..
        } = self.peek();
        if !is_name(text) {
            return self.peek().unexpected("a name");
        }
        require!(
            text.is_ascii(),
            *span,
            Other,
            "`{text}`: names of variables and definitions use ASCII letters only"
        );
        require!(
            !is_reserved(key),
            *span,
            ReservedName,
            "`{text}` is a keyword or a function, so it cannot be a name"
        );
        Ok(self.take().text.into())
    }

    /// Reads a name that is neither reserved nor in use.
    pub fn new_name(&mut self) -> Result<String> {
        let span = self.peek().span;
        let name = self.legal_name()?;
        require!(
            !self.is_in_use(&name),
            span,
            NameInUse,
            "the name `{name}` is already in use here"
        );
        Ok(name)
    }

    pub fn declare(&mut self, name: String) -> Result<Variable> {
        let slot = self.scope.len();
        self.scope.push(name.clone());
        self.budget.limits.allow_depth(self.scope.len())?;
        Ok(Variable { name, slot })
    }

    pub fn new_variable(&mut self) -> Result<Variable> {
        let name = self.new_name()?;
        self.declare(name)
    }

    /// Reads the name of a player, as 1 or 2.
    pub fn player(&mut self) -> Result<i64> {
        let (name, span) = self.word("the name of a player")?;
        match self.game.player(&name) {
            Some(player) => Ok(player),
            None => malformed(
                span,
                Fault::NotAPlayer.saying(format!(
                    "`{name}` is not one of two different names in a `players` line above"
                )),
            ),
        }
    }
}
