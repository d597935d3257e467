//! Parses the positions in starts and in questions.

use super::lexer::{END, Token};
use super::parser::Parser;
use super::tree::{Collection, Expr, Kind, Start, StartAt, Verdict};
use crate::cost::{self, footprint};
use crate::error::{Result, Span, fit, require};
use crate::winner::Winner;

/// The parts of a position as they are written. Any may be empty.
struct Parts<T> {
    collection: Vec<T>,
    state: Vec<T>,
    player: Option<T>,
}

impl Parser<'_> {
    /// Reads parts with `;` between them. Only the player may be left out.
    fn parts<T>(
        &mut self,
        start: Span,
        mut sizes: impl FnMut(&mut Self) -> Result<Vec<T>>,
        player: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Parts<T>> {
        let has_collection = self.game.layout.collection != Collection::None;
        let mut parts = Parts {
            collection: Vec::new(),
            state: Vec::new(),
            player: None,
        };
        if has_collection
            && !(self.game.layout.collection == Collection::Row && self.eat_unreserved("nothing"))
        {
            parts.collection = sizes(self)?;
        }
        if !self.game.layout.state.is_empty() {
            let is_there = !has_collection || self.eat(";");
            require!(
                is_there,
                self.since(start),
                PositionParts,
                "the state variables are missing; they follow a `;`"
            );
            let first = self.next;
            parts.state = sizes(self)?;
            self.refuse_player(first)?;
        }
        if self.eat(";") {
            let has_player = self.game.layout.mover.is_some();
            require!(
                has_player,
                self.peek().span,
                PositionParts,
                "a position of this game has no further part"
            );
            parts.player = Some(player(self)?);
        }
        Ok(parts)
    }

    /// Refuses the name of a player among the tokens that have been read from `first` on.
    fn refuse_player(&self, first: usize) -> Result<()> {
        let mut brackets = 0;
        for Token { text, span, .. } in &self.tokens[first..self.next] {
            brackets += i64::from(*text == "(") - i64::from(*text == ")");
            let is_player = self.game.player(text).is_some() && !self.is_in_use(text);
            // A player may be called `x`, which here is that of `K x V`.
            let is_constant = self.game.named_constant(text).is_some() && *text != "x";
            let is_misplaced = brackets == 0 && is_player && is_constant;
            require!(
                !is_misplaced,
                *span,
                PositionParts,
                "`{text}` is a player, but this is the place of a state variable"
            );
        }
        Ok(())
    }

    fn check_count(&self, name: &str, wanted: usize, found: usize, start: Span) -> Result<()> {
        require!(
            wanted == found,
            self.since(start),
            PositionParts,
            "`{name}` takes {wanted} number(s) here, not {found}"
        );
        Ok(())
    }

    /// Reads a number, or `K x V`.
    pub fn number_or_copies(&mut self) -> Result<Expr> {
        let count = self.number()?;
        if !self.peek().is_times {
            return Ok(count);
        }
        self.take();
        let start = count.span;
        let value = self.number()?;
        self.node(Kind::Copies(Box::new([count, value])), false, start)
    }

    /// Reads the brackets after `losing`, `winning` or `drawn`, as one list.
    pub fn asked_position(&mut self, name: &Token) -> Result<Vec<Expr>> {
        self.expect("(")?;
        let sizes = |parser: &mut Self| {
            if parser.at(")") {
                Ok(Vec::new())
            } else {
                parser.list(Self::number_or_copies)
            }
        };
        let Parts {
            collection,
            mut state,
            mut player,
        } = self.parts(name.span, sizes, Self::number)?;
        self.expect(")")?;
        let layout = &self.game.layout;
        if layout.collection != Collection::None {
            // In one list, the state can be told from the collection only by its known length.
            state = self.without_copies(state)?;
        }
        if let Collection::FixedHeaps { count, .. } = layout.collection
            && !collection.iter().any(Expr::is_copies)
        {
            self.check_count(name.text, count, collection.len(), name.span)?;
        }
        if !state.iter().any(Expr::is_copies) {
            self.check_count(name.text, layout.state.len(), state.len(), name.span)?;
        }
        if layout.mover.is_some() && player.is_none() {
            player = Some(self.node(Kind::Constant(1), false, name.span)?);
        }
        Ok(collection.into_iter().chain(state).chain(player).collect())
    }

    /// Writes out each `K x V` among the state variables.
    fn without_copies(&self, items: Vec<Expr>) -> Result<Vec<Expr>> {
        let mut written = Vec::new();
        for item in items {
            let Kind::Copies(both) = &item.kind else {
                written.push(item);
                continue;
            };
            let [count, value] = &**both;
            require!(
                count.is_fixed(),
                count.span,
                Other,
                "beside a collection, the number of state variables is a constant"
            );
            let count = usize::try_from((self.evaluate)(self.game, self.budget, count)?)
                .unwrap_or(usize::MAX);
            let fits = count <= self.game.layout.state.len().saturating_sub(written.len());
            require!(
                fits,
                item.span,
                PositionParts,
                "the game does not have so many state variables"
            );
            self.budget
                .keep(count * cost::TREE_BYTES * (value.span.end - value.span.start))?;
            written.resize(written.len() + count, value.clone());
        }
        Ok(written)
    }

    /// Reads the rest of a `start` line.
    pub fn start(&mut self, start: Span) -> Result<()> {
        let at = if self.eat("total") {
            let has_totals = self.game.layout.has_totals();
            require!(
                has_totals,
                self.since(start),
                NoTotals,
                "`start total` needs heaps alone or state variables alone"
            );
            StartAt::Total(self.constant("a number")?)
        } else {
            StartAt::Sizes(self.start_position(start)?)
        };
        let mover = match &at {
            StartAt::Sizes(sizes) => self.game.layout.mover(sizes),
            StartAt::Total(_) => 1,
        };
        let winner = self.start_verdict()?.map(|verdict| verdict.winner(mover));
        self.game.starts.push(Start {
            at,
            winner,
            span: self.since(start),
        });
        Ok(())
    }

    fn start_position(&mut self, start: Span) -> Result<Vec<i64>> {
        let Parts {
            collection,
            state,
            player,
        } = self.parts(start, Self::start_sizes, Self::start_player)?;
        let layout = &self.game.layout;
        layout.check_state(&state, Some(self.since(start)))?;
        let mut sizes = [collection, state].concat();
        if layout.mover.is_some() {
            sizes.push(player.unwrap_or(1));
        }
        self.budget.keep(2 * footprint(&sizes))?;
        Ok(sizes)
    }

    fn start_sizes(&mut self) -> Result<Vec<i64>> {
        let mut sizes = Vec::new();
        loop {
            let start = self.peek().span;
            let mut count = 1;
            let mut value = self.constant("a position")?;
            if self.eat_times() {
                count = value;
                value = self.constant("what is repeated, as in `10 x 1`")?;
            }
            require!(
                count >= 0,
                self.since(start),
                NegativeCopies,
                "the number of copies is {count}, but must be 0 or more"
            );
            let length = sizes.len().saturating_add(fit(count)?);
            self.budget.allow_sizes(length)?;
            sizes.resize(length, value);
            let goes_on =
                self.eat(",") || ![END, ";", "won", "drawn"].contains(&self.peek().key.as_str());
            if !goes_on {
                return Ok(sizes);
            }
        }
    }

    /// Reads the `x` between two constants, where `×` will do too.
    pub fn eat_times(&mut self) -> bool {
        let is_there = self.peek().is_times || self.peek().text == "×";
        if is_there {
            self.take();
        }
        is_there
    }

    fn start_player(&mut self) -> Result<i64> {
        let before = self.next;
        let (word, _) = self.word("a player")?;
        if let Some(player) = self
            .game
            .layout
            .player_spelt(&word)
            .filter(|_| !self.is_in_use(&word))
        {
            return Ok(player);
        }
        self.next = before;
        self.constant("a player")
    }

    fn start_verdict(&mut self) -> Result<Option<Verdict>> {
        if !self.eat("won") {
            return Ok(self.eat("drawn").then_some(Verdict::ForMover(Winner::Draw)));
        }
        self.expect("by")?;
        let token = self.peek();
        let (word, _) = self.word("`first`, `second` or a player")?;
        match (word.to_lowercase().as_str(), self.game.player(&word)) {
            ("first", _) => Ok(Some(Verdict::ForMover(Winner::First))),
            ("second", _) => Ok(Some(Verdict::ForMover(Winner::Second))),
            (_, Some(player)) => Ok(Some(Verdict::WonBy(player))),
            (_, None) => token.unexpected("`first`, `second` or a player"),
        }
    }
}
