//! Parses the lines that say what a position is.

use super::lexer::END;
use super::parser::Parser;
use super::tree::{Collection, SUMMARIES};
use crate::error::{Result, Span, require};

/// A cell value with one of these names could not be told from the word itself.
const NOT_A_VALUE: [&str; 7] = [
    "nothing", "cell", "length", "mover", "total", "count", "largest",
];

impl Parser<'_> {
    /// Reads the rest of a `heaps`, `row` or `board` line.
    pub fn collection(&mut self, keyword: &str, start: Span) -> Result<()> {
        let is_plain = self.at(END) || self.at("of");
        let collection = match keyword {
            "heaps" if self.at(END) => Collection::Heaps,
            "heaps" => Collection::FixedHeaps {
                count: self.extent("the number of heaps", "heap")?,
                nonempty: self.eat("nonempty"),
            },
            "row" if is_plain => Collection::Row,
            "row" => Collection::FixedRow {
                length: self.extent("the number of cells", "cell")?,
            },
            "board" => self.board()?,
            other => unreachable!("`{other}` is no collection"),
        };
        self.game.layout.collection = collection;
        self.budget
            .limits
            .allow_heaps(collection.length().unwrap_or(0))?;
        if self.game.layout.has_cells() && self.eat("of") {
            self.list(Self::value_name)?;
            let is_choice = self.game.layout.values.len() >= 2;
            require!(
                is_choice,
                self.since(start),
                Other,
                "`of` names two or more values that a cell can hold"
            );
        }
        self.game.layout.spans[0] = self.since(start);
        Ok(())
    }

    fn board(&mut self) -> Result<Collection> {
        let rows = self.extent("the number of rows", "row")?;
        if !self.eat_times() {
            return self.peek().unexpected("`x`, as in `board 3 x 4`");
        }
        Ok(Collection::Board {
            rows,
            columns: self.extent("the number of columns", "column")?,
        })
    }

    fn extent(&mut self, what: &'static str, noun: &str) -> Result<usize> {
        let start = self.peek().span;
        let count = self.constant(what)?;
        require!(
            count > 0,
            self.since(start),
            Other,
            "a game needs at least one {noun}"
        );
        Ok(usize::try_from(count).unwrap_or(usize::MAX))
    }

    fn value_name(&mut self) -> Result<()> {
        let token = self.peek();
        let name = self.legal_name()?;
        let is_clear = !token.is_times && !NOT_A_VALUE.contains(&token.key.as_str());
        require!(
            is_clear,
            token.span,
            ReservedName,
            "`{name}` has a meaning in a row or board, so it cannot name a value"
        );
        let values = &self.game.layout.values;
        require!(
            !values.contains(&name),
            token.span,
            NameInUse,
            "the name `{name}` is already in use here"
        );
        let number = values.len();
        if let Some(player) = self.game.player(&name) {
            let agrees = usize::try_from(player) == Ok(number);
            require!(
                agrees,
                token.span,
                PlayerValue,
                "`{name}` is player {player}, but would be cell value {number}"
            );
        }
        self.budget.limits.allow_depth(number)?;
        self.game.layout.values.push(name);
        Ok(())
    }

    /// Reads the rest of a `state` line.
    pub fn state(&mut self, start: Span) -> Result<()> {
        self.enter_position();
        self.game.layout.state = self.list(|parser| {
            let token = parser.peek();
            let is_summary =
                parser.summaries_at.is_some() && SUMMARIES.contains(&token.key.as_str());
            require!(
                !is_summary,
                token.span,
                ReservedName,
                "`{}` describes the collection, so it cannot name a state variable",
                token.text
            );
            Ok(parser.new_variable()?.name)
        })?;
        self.game.layout.condition = self.after("where", Self::condition)?;
        self.game.layout.spans[1] = self.since(start);
        Ok(())
    }
}
