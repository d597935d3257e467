//! Parses the statements of a game file.

use super::lexer::{END, QUOTES, statements};
use super::parser::Parser;
use super::tree::*;
use crate::error::{Result, Span, malformed, require};
use crate::limits::{Budget, Limits};
use crate::meaning::{footprint, parse_number, push_sizes};
use std::collections::HashSet;

const NOT_A_SUM: &str = "only a sum game has nim-values: `heaps`, one heap in each move, and no `misere`, \
    `win if`, `lose if`, `total`, `count` or `largest`";

/// Reads the text of a game file.
pub fn parse(text: &str, limits: &Limits) -> Result<Game> {
    limits.allow_game(text.len())?;
    let (statements, budget) = (statements(text)?, Budget::new(*limits));
    let (mut game, mut above) = (Game::default(), HashSet::new());
    for tokens in &statements {
        Parser::new(tokens, &mut game, &budget).statement(&above)?;
        above.insert(&*tokens[0].key);
    }
    let last = statements.last().map_or(
        Span {
            start: 0,
            end: 0,
            line: 1,
            column: 1,
        },
        |tokens| tokens[0].span,
    );
    require!(
        above.contains("move"),
        last,
        "a game needs a `heaps` or `state` line and a `move` line"
    );
    let mut asks_values =
        |kind: &Kind| matches!(kind, Kind::Ask(Question::Nim | Question::Periodic, _));
    match game
        .claims
        .iter()
        .find_map(|claim| claim.condition.find(&mut asks_values))
    {
        Some(question) if !game.is_sum() => malformed(question.span, NOT_A_SUM),
        _ => Ok(game),
    }
}

/// Reads one entry of a measure: a number that depends on the position, with no definitions.
pub fn parse_measure(text: &str, shape: &Shape, limits: &Limits) -> Result<Expr> {
    limits.allow_game(text.len())?;
    let (mut game, budget) = (
        Game {
            shape: shape.clone(),
            ..Game::default()
        },
        Budget::new(*limits),
    );
    let [tokens] = &statements(text.trim())?[..] else {
        return malformed(None, "expected one line");
    };
    let mut parser = Parser::new(tokens, &mut game, &budget);
    parser.enter_position();
    parser
        .number()
        .and_then(|measure| parser.expect(END).and(Ok(measure)))
}

impl Parser<'_> {
    /// `above` holds the keywords of the earlier statements.
    fn statement(&mut self, above: &HashSet<&str>) -> Result<()> {
        let (first, has_shape) = (
            self.take(),
            above.contains("heaps") || above.contains("state"),
        );
        let (keyword, start) = (&*first.key, first.span);
        match keyword {
            "game" | "players" if above.contains(keyword) => {
                malformed(start, format!("a second `{keyword}` line"))?
            }
            "heaps" | "state" if has_shape => malformed(start, "a second `heaps` or `state` line")?,
            "move" | "win" | "lose" | "start" | "claim" if !has_shape => malformed(
                start,
                format!("a `heaps` or `state` line must come above `{keyword}`"),
            )?,
            "game" if !self.peek().text.starts_with(QUOTES) => {
                self.peek().unexpected("a title in quotation marks")?
            }
            "game" => self.game.title = Some(self.take().text.trim_matches(QUOTES).into()),
            "players" => self.players()?,
            "heaps" if self.at(END) => self.game.shape = Shape::Heaps,
            "heaps" => self.fixed_heaps()?,
            "state" => self.state()?,
            "def" => self.def()?,
            "misere" => self.game.misere = true,
            "move" if self.at("octal") && self.tokens[2].key != ":" => {
                self.game.octal = Some(self.octal(start)?).filter(|_| !above.contains("move"))
            }
            "move" => self.move_line(start)?,
            "win" => self.ending(Winner::First)?,
            "lose" => self.ending(Winner::Second)?,
            "start" => self.start(start)?,
            "claim" => self.claim(start)?,
            _ => first.unexpected("a statement such as `heaps`, `move`, `start` or `claim`")?,
        }
        self.expect(END)
    }

    fn players(&mut self) -> Result<()> {
        let first = self.word("the first player's name")?.0;
        self.expect(",")?;
        self.game.players = Some([first, self.word("the second player's name")?.0]);
        Ok(())
    }

    fn fixed_heaps(&mut self) -> Result<()> {
        let (word, span) = self.word("the number of heaps")?;
        let count = usize::try_from(parse_number(&word, span)?).unwrap_or(usize::MAX);
        require!(count > 0, span, "a game needs at least one heap");
        self.game.shape = Shape::Fixed {
            count,
            nonempty: self.eat("nonempty"),
        };
        self.budget.limits.allow_heaps(count)
    }

    fn variables(&mut self) -> Result<Vec<Variable>> {
        self.list(|parser| parser.new_name().and_then(|name| parser.declare(name)))
    }

    fn state(&mut self) -> Result<()> {
        self.variables()?;
        self.game.shape = Shape::State {
            names: self.scope.clone(),
            condition: self.after("where", Self::condition)?,
        };
        Ok(())
    }

    fn def(&mut self) -> Result<()> {
        let (token, name) = (self.peek(), self.new_name()?);
        let is_state =
            matches!(&self.game.shape, Shape::State { names, .. } if names.contains(&name));
        let is_free = !is_state && !SUMMARIES.contains(&&*token.key);
        require!(
            is_free,
            token.span,
            "`{name}` describes the position, so it cannot name a definition"
        );
        self.after("(", |parser| {
            parser.variables().and_then(|_| parser.expect(")"))
        })?;
        let Some(body) = self.after("==", |parser| parser.expression(0))? else {
            return self.peek().unexpected("`=`");
        };
        self.game.definitions.push(Definition {
            name,
            parameters: self.scope.clone(),
            body,
        });
        Ok(())
    }

    fn move_line(&mut self, start: Span) -> Result<()> {
        let label = if self.at(":") {
            String::new()
        } else {
            self.word("`:`")?.0
        };
        self.expect(":")?;
        self.enter_position();
        let pattern = if self.game.shape.is_ordered() {
            self.changed_variables()?
        } else {
            self.variables()?
        };
        self.expect("->")?;
        // The results stand before the ranges whose variables they use, so they are read last.
        let results_at = self.next;
        self.next += self.tokens[results_at..]
            .iter()
            .take_while(|token| !["for", END].contains(&&*token.key))
            .count();
        let ranges = self
            .after("for", |parser| parser.list(Self::ranged))?
            .unwrap_or_default();
        let ranges_end = std::mem::replace(&mut self.next, results_at);
        let results = self.list(Self::number)?;
        let (names, sizes, span) = (pattern.len(), results.len(), self.since(results[0].span));
        let fits = names == sizes || self.game.shape.arity().is_none();
        require!(
            fits,
            span,
            "the pattern has {names} name(s), but the result has {sizes}"
        );
        if !ranges.is_empty() {
            self.expect("for")?;
            self.next = ranges_end;
        }
        let guard = self.after("if", Self::condition)?;
        self.game.moves.push(Move {
            label,
            pattern,
            ranges,
            guard,
            results,
            span: self.since(start),
        });
        self.game.octal = None;
        Ok(())
    }

    fn changed_variables(&mut self) -> Result<Vec<Variable>> {
        let mut changed = HashSet::new();
        self.list(|parser| {
            let token = parser.take();
            match parser.scope.iter().position(|name| name == token.text) {
                Some(slot) if changed.insert(slot) => Ok(Variable {
                    name: token.text.into(),
                    slot,
                }),
                _ => token.unexpected("a state variable, each at most once"),
            }
        })
    }

    fn ranged(&mut self) -> Result<(Variable, Range)> {
        let (variable, range) = self.binding()?;
        range.map_or_else(
            || self.peek().unexpected("`in`"),
            |range| Ok((variable, range)),
        )
    }

    /// Reads an octal code, adds the ordinary moves that it stands for, and returns its digits.
    fn octal(&mut self, start: Span) -> Result<Vec<u8>> {
        self.take();
        let (code, span) = self.word("an octal code such as 0.77")?;
        require!(
            self.game.shape.arity().is_none(),
            span,
            "an octal code needs plain `heaps`"
        );
        let (whole, rest) = code.split_once('.').unwrap_or_default();
        let is_octal = ["", "0", "4"].contains(&whole)
            && !rest.is_empty()
            && rest.chars().all(|c| c.is_digit(8));
        require!(
            is_octal,
            span,
            "an octal code is 0 or 4, a point, then digits from 0 to 7"
        );
        let digits: Vec<u8> = format!("{whole:0>1}{rest}")
            .bytes()
            .map(|digit| digit - b'0')
            .collect();
        self.budget.limits.allow_depth(digits.len())?;
        self.budget.keep(10_000 * digits.len())?;
        // The moves are read as a game of their own, where no definition can be in the way of their names.
        let (span, mut lowered) = (self.since(start), Game::default());
        for (k, digit) in digits.iter().enumerate() {
            let leaves = [
                (1, "0 if n == K"),
                (2, "n - K if n > K"),
                (4, "x, n - K - x for x in 1..n - K - 1"),
            ];
            for (_, left) in leaves.iter().filter(|(bit, _)| digit & bit != 0) {
                let text = format!(": n -> {}", left.replace('K', &k.to_string()));
                let mut tokens = statements(&text)?.remove(0);
                tokens.iter_mut().for_each(|token| token.span = span);
                Parser::new(&tokens, &mut lowered, self.budget).move_line(span)?;
            }
        }
        self.game.moves.extend(lowered.moves);
        Ok(digits)
    }

    fn ending(&mut self, winner: Winner) -> Result<()> {
        self.expect("if")?;
        self.enter_position();
        self.condition()
            .map(|condition| self.game.endings.push(Ending { winner, condition }))
    }

    fn start(&mut self, start: Span) -> Result<()> {
        let at = match self.after("total", |parser| parser.word("a number"))? {
            Some((word, span)) => StartAt::Total(parse_number(&word, span)?),
            None => StartAt::Sizes(self.sizes()?),
        };
        let winner = match self.after("won", |parser| parser.expect("by"))? {
            None => self.eat("drawn").then_some(Winner::Draw),
            Some(()) if self.eat("first") => Some(Winner::First),
            Some(()) if self.eat("second") => Some(Winner::Second),
            Some(()) => return self.peek().unexpected("`first` or `second`"),
        };
        self.game.starts.push(Start {
            at,
            winner,
            span: self.since(start),
        });
        Ok(())
    }

    fn sizes(&mut self) -> Result<Vec<i64>> {
        let mut sizes = Vec::new();
        while sizes.is_empty()
            || self.eat(",")
            || !(self.at(END) || self.at("won") || self.at("drawn"))
        {
            let (word, span) = self.word("a position")?;
            push_sizes(
                &mut sizes,
                &word,
                self.game.shape.is_ordered(),
                &self.budget.limits,
                Some(span),
            )?;
        }
        self.budget.keep(2 * footprint(&sizes)).and(Ok(sizes))
    }

    fn claim(&mut self, start: Span) -> Result<()> {
        let (name, span) = self.word("a name for the claim")?;
        let is_new = self.game.claims.iter().all(|claim| claim.name != name);
        require!(is_new, span, "there is already a claim named `{name}`");
        self.expect(":")?;
        self.condition().map(|condition| {
            self.game.claims.push(Claim {
                name,
                condition,
                span: self.since(start),
            })
        })
    }
}
