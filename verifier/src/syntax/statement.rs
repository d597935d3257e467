//! Parses a game file, one statement at a time.

use super::lexer::{END, QUOTES, Token, is_name, statements};
use super::names::is_keyword;
use super::parser::{Evaluate, Parser};
use super::tree::{Claim, Definition, Ending, Expr, Game, Kind, Layout, SUMMARIES, Verdict};
use crate::error::{Fault, Result, Span, malformed, require, undecided};
use crate::limits::{Budget, Limits};
use crate::numeration::Numeration;
use crate::winner::Winner;
use std::collections::HashSet;

const COLLECTIONS: [&str; 3] = ["heaps", "row", "board"];
/// The statements that need to know the whole shape of a position.
const BELOW_SHAPE: [&str; 9] = [
    "move", "win", "lose", "drawn", "won", "stuck", "start", "claim", "ask",
];

/// Reads the text of a game file. `evaluate` works out the constants in shapes and starts.
pub fn parse_with(text: &str, limits: &Limits, evaluate: Evaluate) -> Result<Game> {
    limits.allow_game(text.len())?;
    let statements = statements(text)?;
    // Any line can make the player to move a part of the position. After a wrong guess, the game is read again.
    let guess = statements.iter().any(|tokens| may_speak_of_mover(tokens));
    let (game, uses_mover) = read(&statements, guess, limits, evaluate)?;
    if uses_mover == guess {
        return Ok(game);
    }
    Ok(read(&statements, uses_mover, limits, evaluate)?.0)
}

fn may_speak_of_mover(tokens: &[Token]) -> bool {
    let has = |key| tokens.iter().any(|token| token.key == key);
    has("mover") || (has("by") && tokens[0].key != "start")
}

/// The game, and whether any of its statements speaks of the player to move.
fn read(
    statements: &[Vec<Token>],
    has_mover: bool,
    limits: &Limits,
    evaluate: Evaluate,
) -> Result<(Game, bool)> {
    let budget = Budget::new(*limits);
    let mut game = Game::default();
    game.layout.mover = has_mover.then(|| ["1", "2"].map(String::from));
    let mut above = HashSet::new();
    let mut uses_mover = false;
    let mut last = Span {
        start: 0,
        end: 0,
        line: 1,
        column: 1,
    };
    for tokens in statements {
        let mut parser = Parser::new(tokens, &mut game, &budget, evaluate);
        parser.statement(&above)?;
        uses_mover |= parser.uses_mover;
        above.insert(tokens[0].key.as_str());
        last = tokens[0].span;
    }
    require!(
        above.contains("move"),
        last,
        NoMove,
        "a game needs a `heaps`, `row`, `board` or `state` line and a `move` line"
    );
    Ok((game, uses_mover))
}

/// Reads one entry of a measure: a number that depends on the position, with no definitions.
pub fn parse_measure(text: &str, layout: &Layout, limits: &Limits) -> Result<Expr> {
    limits.allow_game(text.len())?;
    let mut game = Game {
        layout: layout.clone(),
        ..Game::default()
    };
    let budget = Budget::new(*limits);
    let [tokens] = &statements(text.trim())?[..] else {
        return malformed(None, "expected one line");
    };
    let mut parser = Parser::new(tokens, &mut game, &budget, |_, _, expr| {
        undecided(expr.span, "not part of a measure")
    });
    parser.enter_position();
    let measure = parser.number()?;
    parser.expect(END)?;
    require!(
        !parser.uses_mover || layout.mover.is_some(),
        None,
        Other,
        "the game has no player to move"
    );
    Ok(measure)
}

impl Parser<'_> {
    /// `above` holds the keywords of the earlier statements.
    fn statement(&mut self, above: &HashSet<&str>) -> Result<()> {
        let first = self.take();
        let keyword = first.key.as_str();
        self.keyword = keyword;
        let start = first.span;
        let has_shape = self.check_order(keyword, above, start)?;
        match keyword {
            "game" => self.title()?,
            "players" => self.players()?,
            "numeration" => self.numeration(start)?,
            "heaps" | "row" | "board" => self.collection(keyword, start)?,
            "state" => self.state(start)?,
            "def" => self.def(has_shape, start)?,
            "misere" => self.game.misere = true,
            "move"
                if self.at("octal") && !matches!(self.peek_second().key.as_str(), ":" | "by") =>
            {
                let digits = self.octal(start)?;
                self.game.octal = (!above.contains("move")).then_some(digits);
            }
            "move" => self.move_line(start)?,
            "win" | "lose" | "drawn" | "won" => {
                let ending = self.ending(first, true, start)?;
                self.game.endings.push(ending);
            }
            "stuck" => {
                self.expect(":")?;
                let word = self.take();
                let ending = self.ending(word, false, start)?;
                self.game.stuck.push(ending);
            }
            "start" => self.start(start)?,
            "claim" | "ask" => self.claim(keyword, start)?,
            _ => first.unexpected("a statement such as `heaps`, `move`, `start` or `claim`")?,
        }
        self.expect(END)
    }

    /// Refuses a statement that is out of place. Returns whether a shape stands above it.
    fn check_order(&self, keyword: &str, above: &HashSet<&str>, at: Span) -> Result<bool> {
        let is_below = |keywords: &[&str]| keywords.iter().any(|keyword| above.contains(keyword));
        let has_shape = is_below(&COLLECTIONS) || above.contains("state");
        let is_repeat = ["game", "players", "numeration", "state"].contains(&keyword)
            && above.contains(keyword);
        require!(!is_repeat, at, Other, "a second `{keyword}` line");
        if COLLECTIONS.contains(&keyword) {
            require!(
                !is_below(&COLLECTIONS),
                at,
                Other,
                "a second `heaps`, `row` or `board` line"
            );
            require!(
                !above.contains("state"),
                at,
                Other,
                "`{keyword}` must come above the `state` line"
            );
        }
        let is_late = keyword == "state" && is_below(&BELOW_SHAPE);
        require!(
            !is_late,
            at,
            Other,
            "`state` must come above every move, ending, start and claim"
        );
        let is_early = BELOW_SHAPE.contains(&keyword) && !has_shape;
        require!(
            !is_early,
            at,
            NoShape,
            "a `heaps`, `row`, `board` or `state` line must come above `{keyword}`"
        );
        Ok(has_shape)
    }

    fn title(&mut self) -> Result<()> {
        if !self.peek().text.starts_with(QUOTES) {
            return self.peek().unexpected("a title in quotation marks");
        }
        self.game.title = Some(self.take().text.trim_matches(QUOTES).into());
        Ok(())
    }

    fn players(&mut self) -> Result<()> {
        let first = self.word("the first player's name")?;
        self.expect(",")?;
        let second = self.word("the second player's name")?;
        for (name, span) in [&first, &second] {
            let is_value = self.game.layout.values.contains(name);
            require!(
                !is_value,
                *span,
                PlayerValue,
                "`{name}` is a cell value too, so `players` must come above the shape"
            );
        }
        let names = [first.0, second.0];
        let can_spell = |name: &String| {
            is_name(name) && !is_keyword(&name.to_lowercase()) && !name.contains(';')
        };
        if self.game.layout.mover.is_some() && names[0] != names[1] && names.iter().all(can_spell) {
            self.game.layout.mover = Some(names.clone());
        }
        self.game.players = Some(names);
        Ok(())
    }

    fn numeration(&mut self, start: Span) -> Result<()> {
        let word = if self.eat_unreserved("fibonacci") {
            vec![1, 1]
        } else if self.eat_unreserved("tribonacci") {
            vec![1, 1, 1]
        } else {
            self.list(Self::numeration_entry)?
        };
        require!(
            !self.game.reads_digits,
            start,
            Other,
            "`numeration` must come above every use of `shift` and `lowest`"
        );
        self.game.numeration =
            Numeration::new(&word).or_else(|why| malformed(self.since(start), why))?;
        Ok(())
    }

    fn numeration_entry(&mut self) -> Result<u16> {
        let start = self.peek().span;
        let entry = self.constant("a base, a list of numbers, `fibonacci` or `tribonacci`")?;
        u16::try_from(entry).or_else(|_| {
            malformed(
                self.since(start),
                "a numeration has numbers from 0 to 65535",
            )
        })
    }

    fn def(&mut self, has_shape: bool, start: Span) -> Result<()> {
        let token = self.peek();
        let name = self.new_name()?;
        let describes_position =
            self.game.layout.state.contains(&name) || SUMMARIES.contains(&token.key.as_str());
        require!(
            !describes_position,
            token.span,
            ReservedName,
            "`{name}` describes the position, so it cannot name a definition"
        );
        if self.eat("(") {
            self.list(Self::new_variable)?;
            self.expect(")")?;
        }
        if !self.eat("==") {
            return self.peek().unexpected("`=`");
        }
        self.has_position = has_shape;
        let body = self.expression(0)?;
        let definition = Definition {
            name,
            parameters: self.scope.clone(),
            body,
            span: self.since(start),
        };
        self.game.definitions.push(definition);
        Ok(())
    }

    /// Reads the rest of an ending that starts with `word`.
    fn ending(&mut self, word: &Token, needs_condition: bool, start: Span) -> Result<Ending> {
        let verdict = match word.key.as_str() {
            "win" => Verdict::ForMover(Winner::First),
            "lose" => Verdict::ForMover(Winner::Second),
            "drawn" => Verdict::ForMover(Winner::Draw),
            "won" => {
                self.expect("by")?;
                self.uses_mover = true;
                Verdict::WonBy(self.player()?)
            }
            _ => return word.unexpected("`win`, `lose`, `drawn` or `won by`"),
        };
        self.enter_position();
        let condition = if needs_condition || !self.at(END) {
            self.expect("if")?;
            self.condition()?
        } else {
            self.node(Kind::Constant(1), true, start)?
        };
        Ok(Ending {
            verdict,
            condition,
            span: self.since(start),
        })
    }

    /// Reads the rest of a `claim` or an `ask` line.
    fn claim(&mut self, keyword: &str, start: Span) -> Result<()> {
        let is_claim = keyword == "claim";
        let (name, span) = self.word("a name for the claim")?;
        let others = if is_claim {
            &self.game.claims
        } else {
            &self.game.asks
        };
        if others.iter().any(|other| other.name == name) {
            let what = if is_claim { "a claim" } else { "an `ask`" };
            return malformed(
                span,
                Fault::ClaimTwice.saying(format!("there is already {what} named `{name}`")),
            );
        }
        self.expect(":")?;
        let condition = if is_claim {
            self.condition()?
        } else {
            self.expression(0)?
        };
        let claim = Claim {
            name,
            condition,
            span: self.since(start),
        };
        if is_claim {
            self.game.claims.push(claim);
        } else {
            self.game.asks.push(claim);
        }
        Ok(())
    }
}
