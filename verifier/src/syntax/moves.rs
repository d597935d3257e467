//! Parses `move` lines.

use super::lexer::{END, is_name, statements};
use super::names::is_keyword;
use super::parser::Parser;
use super::tree::{Collection, Expr, Game, Move, Place, Range, Variable, Write};
use crate::cost;
use crate::error::{Result, Span, require};

/// What an octal digit's bits allow to be left of a heap, when K tokens are taken.
const OCTAL_MOVES: [(u8, &str); 3] = [
    (1, ": n -> 0 if n == K"),
    (2, ": n -> n - K if n > K"),
    (4, ": n -> x, n - K - x for x in 1..n - K - 1"),
];

/// One entry of a pattern.
enum Target {
    State(Variable),
    Heap(Variable),
    Cell(Place),
}

/// One index of a cell in a pattern.
enum Index {
    At(Expr),
    Each(Variable),
}

impl Parser<'_> {
    /// Reads the rest of a `move` line that is not an octal code.
    pub fn move_line(&mut self, start: Span) -> Result<()> {
        let mut line = self.move_head()?;
        self.enter_position();
        // Cells and results stand before the ranges whose variables they use, and heaps before the ranges that use them.
        let mut targets = Vec::new();
        if !self.game.layout.has_cells() {
            targets = self.pattern()?;
        }
        let resume_at = self.next;
        while !self.at("for") && !self.at(END) {
            self.take();
        }
        line.ranges = self
            .after("for", |parser| parser.list(Self::ranged))?
            .unwrap_or_default();
        let after_ranges = self.next;
        self.next = resume_at;
        if self.game.layout.has_cells() {
            targets = self.pattern()?;
        }
        self.results(targets, &mut line)?;
        if !line.ranges.is_empty() {
            self.expect("for")?;
            self.next = after_ranges;
        }
        line.guard = self.after("if", Self::condition)?;
        line.span = self.since(start);
        self.game.moves.push(line);
        self.game.octal = None;
        Ok(())
    }

    /// Reads the label, `by` with its player, and the colon.
    fn move_head(&mut self) -> Result<Move> {
        let mut line = Move::default();
        let label_at = self.next;
        if !self.at(":") {
            line.label = self.word("`:`")?.0;
        }
        if line.label.eq_ignore_ascii_case("by") && !self.at(":") && !self.at("by") {
            line.label.clear();
            self.next = label_at;
        }
        line.by = self.after("by", Self::player)?;
        self.uses_mover |= line.by.is_some();
        self.expect(":")?;
        Ok(line)
    }

    fn ranged(&mut self) -> Result<(Variable, Range)> {
        match self.binding()? {
            (variable, Some(range)) => Ok((variable, range)),
            (_, None) => self.peek().unexpected("`in`"),
        }
    }

    /// Reads up to the arrow, and that too.
    fn pattern(&mut self) -> Result<Vec<Target>> {
        let start = self.peek().span;
        let mut targets = vec![self.target(&[])?];
        while self.eat(",") {
            targets.push(self.target(&targets)?);
            self.budget.limits.allow_depth(targets.len())?;
        }
        let cells = targets
            .iter()
            .filter(|target| matches!(target, Target::Cell(_)))
            .count();
        let has_each = targets
            .iter()
            .any(|target| matches!(target, Target::Cell(Place::Each(_))));
        require!(
            !has_each || cells == 1,
            self.since(start),
            MisplacedEach,
            "`each` writes every cell, so no other `cell` stands beside it"
        );
        self.expect("->")?;
        Ok(targets)
    }

    fn target(&mut self, earlier: &[Target]) -> Result<Target> {
        let token = self.peek();
        if token.key == "cell" && self.peek_second().key == "[" {
            self.take();
            return Ok(Target::Cell(self.place(token.span)?));
        }
        let is_state = self.game.layout.state.iter().any(|name| name == token.text);
        if !is_state && self.game.layout.has_heaps() {
            return Ok(Target::Heap(self.new_variable()?));
        }
        let follows_heap = earlier
            .iter()
            .any(|target| matches!(target, Target::Heap(_)));
        require!(
            !follows_heap,
            token.span,
            PatternOrder,
            "state variables come before the heaps in a pattern"
        );
        let repeats = earlier
            .iter()
            .any(|target| matches!(target, Target::State(other) if other.name == token.text));
        match self.variable(token).filter(|_| is_state && !repeats) {
            Some(variable) => {
                self.take();
                Ok(Target::State(variable))
            }
            None if self.game.layout.has_cells() => {
                token.unexpected("a cell or a state variable, each at most once")
            }
            None => token.unexpected("a state variable, each at most once"),
        }
    }

    fn place(&mut self, start: Span) -> Result<Place> {
        let outer = self.scope.len();
        let mut at = Vec::new();
        let mut each = Vec::new();
        for index in self.indices(start, Self::index)? {
            match index {
                Index::At(expr) => at.push(expr),
                Index::Each(variable) => each.push(variable),
            }
        }
        self.scope.truncate(outer);
        require!(
            at.is_empty() || each.is_empty(),
            self.since(start),
            MisplacedEach,
            "`each` stands before both indices, or before neither"
        );
        Ok(if each.is_empty() {
            Place::At(at)
        } else {
            Place::Each(each)
        })
    }

    fn index(&mut self) -> Result<Index> {
        let second = self.peek_second();
        if is_name(second.text) && !is_keyword(&second.key) && self.eat("each") {
            return Ok(Index::Each(self.new_variable()?));
        }
        Ok(Index::At(self.number()?))
    }

    /// Reads the results, and gives each to its entry of the pattern.
    fn results(&mut self, targets: Vec<Target>, line: &mut Move) -> Result<()> {
        let start = self.peek().span;
        let names = targets.len();
        let may_vary = self.game.layout.collection == Collection::Heaps;
        let mut targets = targets.into_iter();
        let results = self.list(|parser| {
            match targets.next() {
                Some(Target::State(variable)) => {
                    line.pattern.push(variable);
                    line.assigned += 1;
                    line.results.push(parser.number()?);
                }
                Some(Target::Cell(place)) => line.writes.push(parser.write(place)?),
                Some(Target::Heap(variable)) => {
                    line.pattern.push(variable);
                    line.results.push(parser.new_heaps()?);
                }
                None => line.results.push(parser.new_heaps()?),
            }
            Ok(())
        })?;
        // With plain heaps, one result may replace several heaps.
        let mut fits = names == results.len() || (may_vary && line.results.len() > line.assigned);
        for target in targets {
            match target {
                Target::Heap(variable) => line.pattern.push(variable),
                Target::State(_) | Target::Cell(_) => fits = false,
            }
        }
        require!(
            fits,
            self.since(start),
            PatternSize,
            "the pattern has {names} name(s), but the result has {}",
            results.len()
        );
        Ok(())
    }

    fn new_heaps(&mut self) -> Result<Expr> {
        let result = self.number_or_copies()?;
        let is_allowed = !result.is_copies() || self.game.layout.collection == Collection::Heaps;
        require!(
            is_allowed,
            result.span,
            PatternSize,
            "among the results of a move, `K x V` needs plain `heaps`"
        );
        Ok(result)
    }

    fn write(&mut self, place: Place) -> Result<Write> {
        let outer = self.scope.len();
        if let Place::Each(variables) = &place {
            self.scope
                .extend(variables.iter().map(|variable| variable.name.clone()));
        }
        let span = self.peek().span;
        let value = if self.eat_unreserved("nothing") {
            None
        } else {
            Some(self.number()?)
        };
        self.scope.truncate(outer);
        let is_allowed = value.is_some() || self.game.layout.collection == Collection::Row;
        require!(
            is_allowed,
            span,
            FixedLength,
            "only a plain `row`, of no fixed length, can lose a cell"
        );
        Ok(Write { place, value })
    }

    /// Reads an octal code, adds the ordinary moves that it stands for, and returns its digits.
    pub fn octal(&mut self, start: Span) -> Result<Vec<u8>> {
        self.expect("octal")?;
        let (code, span) = self.word("an octal code such as 0.77")?;
        require!(
            self.game.layout.collection == Collection::Heaps,
            span,
            OctalCode,
            "an octal code needs plain `heaps`"
        );
        let (whole, rest) = code.split_once('.').unwrap_or_default();
        let is_octal = ["", "0", "4"].contains(&whole)
            && !rest.is_empty()
            && rest.chars().all(|c| c.is_digit(8));
        require!(
            is_octal,
            span,
            OctalCode,
            "an octal code is 0 or 4, a point, then digits from 0 to 7"
        );
        let digits: Vec<u8> = format!("{whole:0>1}{rest}")
            .bytes()
            .map(|digit| digit - b'0')
            .collect();
        self.budget.limits.allow_depth(digits.len())?;
        self.budget.keep(cost::OCTAL_DIGIT_BYTES * digits.len())?;
        let span = self.since(start);
        // The moves are read as a game of their own, where no name of the user's can be in the way of theirs.
        let mut lowered = Game::default();
        lowered.layout.collection = Collection::Heaps;
        lowered.layout.state = vec![String::new(); self.game.layout.state.len()];
        for (taken, digit) in digits.iter().enumerate() {
            for (_, form) in OCTAL_MOVES.iter().filter(|(bit, _)| digit & bit != 0) {
                let text = form.replace('K', &taken.to_string());
                let mut tokens = statements(&text)?.remove(0);
                for token in &mut tokens {
                    token.span = span;
                }
                Parser::new(&tokens, &mut lowered, self.budget, self.evaluate).move_line(span)?;
            }
        }
        self.game.moves.extend(lowered.moves);
        self.game.octal_lines.push((span, code));
        Ok(digits)
    }
}
